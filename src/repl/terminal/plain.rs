//! A terminal without a line editor. It echoes and erases by itself, and hands over whole lines.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::keyboard::{Input, Keyboard, unreadable_input};
use crate::diagnostic::Failure;
use crate::repl::state::Repl;

/// Lines that come closer together than this are one paste. It is also how soon Ctrl-C is seen.
const GAP: Duration = Duration::from_millis(15);

/// A thread does the reading, since Ctrl-C does not end a read.
pub(super) struct PlainTerminal(Receiver<io::Result<Vec<u8>>>);

impl PlainTerminal {
    pub(super) fn new() -> Self {
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in io::stdin().lock().split(b'\n') {
                let has_failed = line.is_err();
                if sender.send(line).is_err() || has_failed {
                    break;
                }
            }
        });
        Self(lines)
    }
}

impl Keyboard for PlainTerminal {
    fn read(&mut self, repl: &mut Repl) -> Result<Input, Failure> {
        repl.clear_interrupt();
        repl.show_board_and_tip()?;
        repl.screen.show(&repl.prompt())?;
        let mut text = Vec::new();
        let key = loop {
            match self.0.recv_timeout(GAP) {
                Ok(line) => text.extend(line.map_err(unreadable_input)?.into_iter().chain([b'\n'])),
                Err(_) if !text.is_empty() => return Ok(Input::Text(text)),
                Err(RecvTimeoutError::Disconnected) => break Input::End,
                Err(RecvTimeoutError::Timeout) if repl.options.is_interrupted() => {
                    break Input::Cancel;
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        repl.screen.show("\n")?;
        Ok(key)
    }
}
