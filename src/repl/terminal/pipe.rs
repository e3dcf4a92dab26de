//! Input that is not a terminal, which is read as a file is.

use super::keyboard::unreadable_input;
use crate::diagnostic::{Failure, clipped};
use crate::language::tr;
use crate::repl::input;
use crate::repl::state::Repl;
use crate::source::{Decoded, Ending, FileSet, LineReader, Next, RawLine};

/// The characters that are shown of a line that is too long to run.
const SHOWN: usize = 40;

/// Shows each line after its prompt, so that the output reads as if it had been typed. Gives
/// `false` if it stopped because the input is not text.
pub(super) fn answer_piped_lines(repl: &mut Repl) -> Result<bool, Failure> {
    repl.input_file = FileSet::of_stdin();
    repl.show_board_and_tip()?;
    let input = repl.options.loader.open_stdin();
    let input = input.and_then(|input| Decoded::new(input, repl.options.encoding));
    let mut lines = LineReader::new(input.map_err(unreadable_input)?, 0);
    while !repl.has_quit {
        match lines.next() {
            Next::Line(line) => {
                let has_failed = !answer(repl, &line)?;
                if has_failed && line.looks_binary() {
                    repl.screen.note(tr!("the input is not text, so reading stops here"))?;
                    return Ok(false);
                }
                // Every further line would fail too, and there may be no end to them.
                if has_failed && repl.timeline.script().is_full() {
                    return Err(Failure::new(tr!("no more entries can be kept")));
                }
            }
            Next::Starved => lines.fill().map_err(unreadable_input)?,
            Next::End => break,
        }
    }
    Ok(true)
}

/// Tells whether the line has worked.
fn answer(repl: &mut Repl, line: &RawLine) -> Result<bool, Failure> {
    let text = String::from_utf8_lossy(line.bytes);
    let shown = clipped(&text, if line.ending == Ending::TooLong { SHOWN } else { usize::MAX });
    repl.screen.lines(&format!("{}\n", (repl.prompt() + &shown).trim_end()))?;
    let has_worked = input::enter(repl, line.bytes)?;
    if !repl.has_quit {
        repl.show_board_and_tip()?;
    }
    Ok(has_worked)
}
