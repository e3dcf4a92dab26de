//! Input that is not a terminal, which is read as a file is.

use std::io;

use crate::diagnostic::clipped;
use crate::language::tr;
use crate::repl::commands::InputResult;
use crate::repl::input;
use crate::repl::state::Repl;
use crate::session::Abort;
use crate::source::{Decoded, Ending, FileSet, LineReader, Next, RawLine};

/// The characters that are shown of a line that is too long to run.
const SHOWN: usize = 40;

/// Shows each line after its prompt, so that the output reads as if it had been typed. Gives
/// `false` if it stopped because the input is not text.
pub(super) fn answer_piped_lines(repl: &mut Repl) -> Result<bool, Abort> {
    repl.input_file = FileSet::of_stdin();
    repl.show_board_and_tip().map_err(Abort::Output)?;
    let input = repl.options.loader.open_stdin();
    let input = input.and_then(|input| Decoded::new(input, repl.options.encoding));
    let mut lines = LineReader::new(input.map_err(Abort::Input)?, 0);
    loop {
        match lines.next() {
            Next::Line(line) => match answer(repl, &line).map_err(Abort::Output)? {
                InputResult::Failed if line.looks_binary() => {
                    let noted =
                        repl.screen.note(tr!("the input is not text, so reading stops here"));
                    return noted.map(|()| false).map_err(Abort::Output);
                }
                // Every further line would fail too, and there may be no end to them.
                InputResult::Failed if repl.timeline.script().is_full() => {
                    return Err(Abort::Input(io::Error::other(tr!("no more entries can be kept"))));
                }
                InputResult::Quit => return Ok(true),
                InputResult::Done | InputResult::Failed => {}
            },
            Next::Starved => lines.fill().map_err(Abort::Input)?,
            Next::End => return Ok(true),
        }
    }
}

fn answer(repl: &mut Repl, line: &RawLine) -> io::Result<InputResult> {
    let text = String::from_utf8_lossy(line.bytes);
    let shown = clipped(&text, if line.ending == Ending::TooLong { SHOWN } else { usize::MAX });
    repl.screen.lines(&format!("{}\n", (repl.prompt() + &shown).trim_end()))?;
    let flow = input::enter(repl, line.bytes)?;
    if flow != InputResult::Quit {
        repl.show_board_and_tip()?;
    }
    Ok(flow)
}
