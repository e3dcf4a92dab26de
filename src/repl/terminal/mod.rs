//! Where lines come from: a line editor, a terminal that cannot hold one, or a pipe.

mod editor;
mod history;
mod lull;
mod plain;

use std::env;
use std::io::{self, BufRead, IsTerminal};

use editor::LineEditor;
use history::History;
use plain::PlainTerminal;
use signal_hook::consts::SIGINT;

use super::{Flow, Repl};
use crate::diagnostic::io_reason;
use crate::runner::Abort;

const GREETING: &str = concat!(
    "rbc ",
    env!("CARGO_PKG_VERSION"),
    ". To place two tanks and watch a shot fly, type these five lines:\n",
    "    A 0 0 90      B 0 60 0      A SHOOT      WAIT 2      END\n",
    "`:help` shows more, Tab completes, and Ctrl-D quits.\n",
);
/// The values of `TERM` that promise no way to move the cursor.
const PLAIN_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

enum Input {
    /// A line, or the lines of a paste.
    Text(Vec<u8>),
    /// Ctrl-C.
    Cancel,
    /// Ctrl-D.
    End,
}

trait Keyboard {
    /// Shows the REPL's afterword and its prompt, and waits.
    fn read(&mut self, repl: &mut Repl) -> Result<Input, Abort>;

    /// Lets the user call the text up again.
    fn remember(&mut self, _text: &str) {}
}

/// Talks with whoever is at standard input, until they leave.
pub(crate) fn converse(mut repl: Repl) -> Result<(), Abort> {
    if io::stdin().is_terminal() {
        talk(&mut repl)?;
    } else {
        transcribe(&mut repl)?;
    }
    repl.finish().map_err(Abort::Output)
}

fn talk(repl: &mut Repl) -> Result<(), Abort> {
    signal_hook::flag::register(SIGINT, repl.options.settings.interrupt.clone())
        .map_err(Abort::Input)?;
    if repl.timeline.entries().is_empty() {
        repl.screen.show(GREETING).map_err(Abort::Output)?;
    }
    let mut history = History::of_user();
    let is_plain = env::var("TERM").is_ok_and(|it| PLAIN_TERMINALS.contains(&&*it.to_lowercase()));
    let mut keyboard: Box<dyn Keyboard> = if is_plain || !io::stdout().is_terminal() {
        Box::new(PlainTerminal::new())
    } else {
        Box::new(LineEditor::new(repl.screen.palette()).map_err(Abort::Input)?)
    };
    history.read().iter().for_each(|entry| keyboard.remember(entry));
    loop {
        let flow = match keyboard.read(repl)? {
            Input::Text(text) => answer(&text, repl, &mut *keyboard, &mut history),
            Input::Cancel => repl.cancel().map(|()| Flow::Stay),
            Input::End => Ok(Flow::Quit),
        };
        if flow.map_err(Abort::Output)? == Flow::Quit {
            return Ok(());
        }
    }
}

fn answer(
    text: &[u8],
    repl: &mut Repl,
    keyboard: &mut dyn Keyboard,
    history: &mut History,
) -> io::Result<Flow> {
    let mut remember = |entry: &str, repl: &mut Repl| {
        keyboard.remember(entry);
        history.append(entry).or_else(|(path, error)| {
            let (path, reason) = (path.display(), io_reason(&error));
            repl.screen.warning(&format!("cannot keep the history in `{path}`: {reason}"))
        })
    };
    let (typed, begun) = (String::from_utf8_lossy(text), repl.draft.text());
    // Before it runs, in case that never ends.
    remember(typed.trim_end_matches(['\r', '\n']), repl)?;
    let flow = repl.enter(text)?;
    if !begun.is_empty() && repl.draft.len() == 0 && !typed.trim_start().starts_with(':') {
        // A whole block can then be called up and mended, even if it failed.
        remember(&format!("{begun}\n{}", typed.trim_end()), repl)?;
    }
    Ok(flow)
}

/// Shows each line of a pipe after its prompt, so that the output reads as if it had been typed.
fn transcribe(repl: &mut Repl) -> Result<(), Abort> {
    repl.show_afterword().map_err(Abort::Output)?;
    for line in io::stdin().lock().split(b'\n') {
        let line = line.map_err(Abort::Input)?;
        let echo = repl.prompt() + String::from_utf8_lossy(&line).trim_end_matches('\r');
        repl.screen.lines(&format!("{}\n", echo.trim_end())).map_err(Abort::Output)?;
        if repl.enter(&line).map_err(Abort::Output)? == Flow::Quit {
            break;
        }
        repl.show_afterword().map_err(Abort::Output)?;
    }
    Ok(())
}
