//! Where lines come from: a line editor, a terminal that cannot hold one, or a pipe.

mod delayed;
mod disk;
mod editor;
mod history;
mod keyboard;
mod pipe;
mod plain;
mod typeahead;

use std::env;
use std::io::{self, IsTerminal};

pub(crate) use disk::DiskStorage;
use editor::LineEditor;
use history::History;
use keyboard::{Input, Keyboard};
use plain::PlainTerminal;

use super::input;
use super::state::Repl;
use crate::diagnostic::{Failure, io_reason};
use crate::language::{Prose, msg, tr};
use crate::session::Options;
use crate::source::interrupt::catch_interrupt_keys;

const BANNER: Prose = msg!(
    "\
Type `:fight` to start a duel against a bot, or `:help rules` to read the rules.
Or place two tanks of your own and watch a shot fly, with these lines:
    A 0 0 90
    B 0 60 0
    A SHOOT
    WAIT 2
    END
`:help` shows more, Tab completes, and Ctrl-D quits. 中文：`:lang zh`
"
);
/// The values of `TERM` that promise no way to move the cursor.
const PLAIN_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

/// At a terminal, makes Ctrl-C stop the running entry rather than the process.
pub(crate) fn catch_ctrl_c(options: &Options) -> io::Result<()> {
    if io::stdin().is_terminal() {
        catch_interrupt_keys(options.settings.interrupt.clone())?;
    }
    Ok(())
}

/// Answers standard input to its end. Gives `false` if it stopped because that is not text.
pub(crate) fn answer_stdin(mut repl: Repl) -> Result<bool, Failure> {
    if io::stdin().is_terminal() {
        read_terminal(&mut repl)?;
    } else if !pipe::answer_piped_lines(&mut repl)? {
        return Ok(false);
    }
    repl.finish()?;
    Ok(true)
}

fn read_terminal(repl: &mut Repl) -> Result<(), Failure> {
    if repl.timeline.entries().is_empty() && repl.debugger.is_none() {
        repl.screen.show(&format!("rbc {}\n{BANNER}", env!("CARGO_PKG_VERSION")))?;
    }
    let mut history = History::of_user();
    let is_plain =
        env::var("TERM").is_ok_and(|term| PLAIN_TERMINALS.contains(&&*term.to_lowercase()));
    if !is_plain && io::stdout().is_terminal() {
        let editor = LineEditor::new(repl.screen.palette(), &history.read());
        let answered = editor.and_then(|mut editor| answer_all(repl, &mut editor, &mut history));
        let Err(reason) = answered else { return Ok(()) };
        repl.screen.warning(&tr!("continuing without line editing: {reason}", reason))?;
    }
    answer_all(repl, &mut PlainTerminal::new(), &mut history)
}

fn answer_all(
    repl: &mut Repl,
    keyboard: &mut dyn Keyboard,
    history: &mut History,
) -> Result<(), Failure> {
    while !repl.has_quit {
        match keyboard.read(repl)? {
            Input::Text(text) => answer(&text, repl, keyboard, history)?,
            Input::Cancel => repl.cancel()?,
            Input::End => repl.quit()?,
        }
    }
    Ok(())
}

fn answer(
    text: &[u8],
    repl: &mut Repl,
    keyboard: &mut dyn Keyboard,
    history: &mut History,
) -> Result<(), Failure> {
    let mut remember = |entry: &str, repl: &mut Repl| {
        keyboard.remember(entry);
        history.append(entry).or_else(|(path, error)| {
            let (path, reason) = (path.display(), io_reason(&error));
            repl.screen.warning(&tr!("cannot save the history in `{path}`: {reason}", path, reason))
        })
    };
    let continues_block = !repl.timeline.draft().is_empty();
    // The text is remembered before it runs, in case that never ends.
    remember(String::from_utf8_lossy(text).trim_end_matches(['\r', '\n']), repl)?;
    input::enter(repl, text)?;
    if let Some(block) = repl.finished_block.take().filter(|_| continues_block) {
        // A whole block can then be called up and corrected, even if it failed.
        remember(&block, repl)?;
    }
    Ok(())
}
