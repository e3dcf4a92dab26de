//! `:undo`, `:rewind` and `:reset`.

use super::request::{CommandResult, Request, no_battle, require_no_block};
use crate::diagnostic::{Failure, grouped, quoted};
use crate::language::tr;
use crate::repl::progress::Progress;
use crate::repl::state::Repl;
use crate::repl::timeline::Entry;

pub(super) fn undo(repl: &mut Repl, request: &Request) -> CommandResult {
    require_no_block(repl)?;
    let count = request.count()?;
    if count >= repl.timeline.entries().len() {
        repl.timeline.split_first_file()?;
    }
    match repl.timeline.entries().len() {
        0 => Err(Failure::new(tr!("there is nothing to undo"))),
        length if length < count => Err(Failure::usage(
            tr!(
                "cannot undo {count} entries out of {total}",
                count = grouped(count),
                total = grouped(length)
            ),
            tr!("`:list` shows the entries, and `:reset` forgets them all"),
        )),
        length => take_back_to(repl, length - count),
    }
}

pub(super) fn rewind(repl: &mut Repl, request: &Request) -> CommandResult {
    require_no_block(repl)?;
    let second: u32 = request.argument.parse().map_err(|_| {
        let message = tr!("{word} is not a second of the battle", word = quoted(&request.argument));
        Failure::usage(message, tr!("give a whole number, as in `:rewind 2`"))
    })?;
    if repl.timeline.start_of_battle() == Some(0) {
        repl.timeline.split_first_file()?;
    }
    let length = entries_before(repl, second)?;
    if length == repl.timeline.entries().len() {
        return Ok(repl
            .screen
            .note(&tr!("no order has been given in second {second} yet", second))?);
    }
    take_back_to(repl, length)?;
    match repl.timeline.progress().map_or(0, |progress| second - progress.clock) {
        0 => {}
        _ if repl.timeline.is_in_counted_case() => {
            repl.screen
                .note(tr!("a case with a header cannot wait: its next order sets the time"))?;
        }
        seconds => repl.run_line(format!("WAIT {seconds}").as_bytes(), &mut &[][..])?,
    }
    Ok(())
}

pub(super) fn reset(repl: &mut Repl, request: &Request) -> CommandResult {
    if !request.has_colon {
        // In a shell the word only clears the terminal.
        let help = tr!("write `:reset` to forget all entries, which cannot be undone");
        return Err(Failure::usage(tr!("`reset` needs its colon"), help));
    }
    repl.timeline.truncate(0)?;
    repl.written_files.note_reset();
    Ok(repl.screen.note(tr!("all entries are forgotten"))?)
}

/// The most entries that leave the latest battle open, and before its orders of this second.
fn entries_before(repl: &Repl, second: u32) -> Result<usize, Failure> {
    let (start, now) =
        (repl.timeline.start_of_battle().zip(repl.timeline.progress())).ok_or_else(no_battle)?;
    if second > now.clock {
        return Err(Failure::usage(
            tr!("the battle has not reached second {second}", second),
            tr!("the clock is at {second}, and `:rewind` only goes back", second = now.clock),
        ));
    }
    let is_early = |progress: &Progress| {
        progress.is_open
            && progress.clock <= second
            && progress.latest_order.is_none_or(|at| at < second)
    };
    let of_battle = &repl.timeline.entries()[start..];
    match of_battle.partition_point(|entry| entry.progress.as_ref().is_some_and(is_early)) {
        0 => Err(Failure::usage(
            tr!(
                "one entry, {entry}, both opened the battle and played second {second}",
                entry = quoted(&repl.timeline.title(&of_battle[0])),
                second
            ),
            tr!("only whole entries can be undone; paste a file to make each line an entry"),
        )),
        early => Ok(start + early),
    }
}

pub(super) fn take_back_to(repl: &mut Repl, length: usize) -> CommandResult {
    let title = |entry: &Entry| quoted(&repl.timeline.title(entry));
    let undone = match &repl.timeline.entries()[length..] {
        [] => return Ok(()),
        [only] => title(only),
        all @ [first, .., last] => {
            tr!(
                "{count} entries, from {first} to {last}",
                count = grouped(all.len()),
                first = title(first),
                last = title(last)
            )
        }
    };
    repl.timeline.truncate(length)?;
    if repl.timeline.open_battle().is_none() {
        // A battle that ended earlier need not be drawn again.
        repl.known_view = repl.view();
    }
    Ok(repl.screen.note(&tr!("undone: {undone}", undone))?)
}
