//! Splits a typed line or a paste into commands and lines of the language, and runs them.

use super::commands::{self, Request};
use super::state::Repl;
use crate::diagnostic::Failure;
use crate::language::{tr, trn};

/// Runs a line or a paste, and tells whether every line of it has worked.
pub(super) fn enter(repl: &mut Repl, input: &[u8]) -> Result<bool, Failure> {
    repl.clear_interrupt();
    let lines = split_lines(input);
    let (mut rest, mut failures) = (&lines[..], 0);
    // The number of script lines from before this input. An `:undo` in it may leave fewer.
    let mut earlier = repl.timeline.kept_lines();
    while let Some(line) = rest.split_off_first() {
        let earlier_errors = repl.screen.error_count;
        let result = match Request::of(line, repl) {
            Some(request) => commands::run(repl, &request),
            None if repl.debugger.is_some() => commands::show_value(repl, line),
            None => Ok(repl.run_line(line, &mut rest)?),
        };
        result.or_else(|failure| repl.screen.failure(failure))?;
        earlier = earlier.min(repl.timeline.kept_lines());
        failures += usize::from(repl.screen.error_count > earlier_errors);
        let has_too_many = failures > 0 && failures == repl.options.max_errors;
        if repl.has_quit || repl.options.is_interrupted() || has_too_many {
            break;
        }
    }
    repl.show_omissions()?;
    if repl.has_quit {
        return Ok(true);
    }
    let is_paste_of_statements = lines.len() > 1 && repl.debugger.is_none();
    if is_paste_of_statements && repl.options.is_interrupted() {
        if repl.timeline.script().lines().len() > earlier {
            repl.timeline.roll_back_to(earlier);
        }
        repl.screen.note(tr!("the paste stops here, and all its statements are undone"))?;
    } else if !rest.is_empty() {
        repl.screen.note(&trn!(
            rest.len(),
            "the paste stops here, with {count} line not run",
            "the paste stops here, with {count} lines not run"
        ))?;
    } else if is_paste_of_statements && failures > 0 {
        repl.screen.note(&trn!(
            failures,
            "{count} statement of the paste failed and changed nothing",
            "{count} statements of the paste failed and changed nothing"
        ))?;
    }
    Ok(failures == 0)
}

/// Lines end as they do in a file, and the last needs no line end.
fn split_lines(mut input: &[u8]) -> Vec<&[u8]> {
    let mut lines = Vec::new();
    while let Some(end) = memchr::memchr2(b'\n', b'\r', input) {
        lines.push(&input[..end]);
        input = input[end..].strip_prefix(b"\r\n").unwrap_or(&input[end + 1..]);
    }
    if !input.is_empty() || lines.is_empty() {
        lines.push(input);
    }
    lines
}
