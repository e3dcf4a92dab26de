//! Splits a typed line or a paste into commands and lines of the language, and runs them.

use std::io;

use super::commands::{self, InputResult, Request};
use super::state::Repl;
use crate::language::{tr, trn};

/// Gives [`InputResult::Failed`] if any line failed.
pub(super) fn enter(repl: &mut Repl, input: &[u8]) -> io::Result<InputResult> {
    repl.clear_interrupt();
    let lines = split_lines(input);
    let (mut rest, mut failures) = (&lines[..], 0);
    // The script lines from before this input. An `:undo` in it may leave fewer.
    let mut earlier = repl.timeline.kept_lines();
    while let Some(line) = rest.split_off_first() {
        let flow = match Request::of(line, repl) {
            Some(request) => commands::run(repl, &request)?,
            None if repl.debugger.is_some() => commands::enter_in_debugger(repl, line)?,
            None if repl.run_line(line, &mut rest)? => InputResult::Done,
            None => InputResult::Failed,
        };
        if flow == InputResult::Quit {
            return repl.show_omissions().map(|()| flow);
        }
        earlier = earlier.min(repl.timeline.kept_lines());
        failures += usize::from(flow == InputResult::Failed);
        if repl.is_interrupted() || failures == repl.options.max_errors && failures > 0 {
            break;
        }
    }
    repl.show_omissions()?;
    if repl.is_interrupted() && lines.len() > 1 && repl.debugger.is_none() {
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
    } else if failures > 0 && lines.len() > 1 {
        repl.screen.note(&trn!(
            failures,
            "{count} statement of the paste failed and changed nothing",
            "{count} statements of the paste failed and changed nothing"
        ))?;
    }
    Ok(if failures > 0 { InputResult::Failed } else { InputResult::Done })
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
