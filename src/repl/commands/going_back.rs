//! `:undo`, `:rewind` and `:reset`.

use super::{Answer, Refusal, Request};
use crate::diagnostic::{grouped, quoted};
use crate::repl::Repl;
use crate::repl::timeline::{Entry, Progress};

impl Repl {
    pub(super) fn undo(&mut self, request: &Request) -> Answer {
        self.require_no_block()?;
        let count = match (request.argument.as_str(), request.argument.parse::<usize>()) {
            ("", _) => 1,
            (_, Ok(count @ 1..)) => count,
            (other, _) => {
                let message = format!("{} is not a number of entries", quoted(other));
                return Err(Refusal::new(message, "write `:undo`, or a count as in `:undo 3`"));
            }
        };
        match self.timeline.entries().len() {
            0 => Err(Refusal::plain("there is nothing to undo")),
            length if length < count => Err(Refusal::new(
                format!("cannot undo {} entries out of {}", grouped(count), grouped(length)),
                "`:list` shows what is in force, and `:reset` forgets it all",
            )),
            length => self.take_back_to(length - count),
        }
    }

    pub(super) fn rewind(&mut self, request: &Request) -> Answer {
        self.require_no_block()?;
        let second: u32 = request.argument.parse().map_err(|_| {
            let message = format!("{} is not a second of the battle", quoted(&request.argument));
            Refusal::new(message, "give a whole number from 0, as in `:rewind 2`")
        })?;
        let length = self.entries_before(second)?;
        if length == self.timeline.entries().len() {
            return Ok(self.screen.note(&format!("second {second} has had no order yet"))?);
        }
        self.take_back_to(length)?;
        match self.timeline.progress().map_or(0, |progress| second - progress.clock) {
            0 => {}
            _ if self.is_in_counted_case() => {
                self.screen.note("a counted case cannot wait: its next order runs the clock")?;
            }
            seconds => _ = self.enter_line(format!("WAIT {seconds}").as_bytes(), &mut &[][..])?,
        }
        Ok(())
    }

    pub(super) fn reset(&mut self, _: &Request) -> Answer {
        self.timeline.truncate(0)?;
        self.drop_draft();
        Ok(self.screen.note("every entry is forgotten")?)
    }

    /// The most entries that leave the latest battle open, and before its orders of this second.
    fn entries_before(&self, second: u32) -> Result<usize, Refusal> {
        let (start, now) = (self.timeline.start_of_battle().zip(self.timeline.progress()))
            .ok_or_else(Refusal::no_battle)?;
        if second > now.clock {
            return Err(Refusal::new(
                format!("the battle has not reached second {second}"),
                format!("its clock stands at {}, and `:rewind` only goes back", now.clock),
            ));
        }
        let is_early = |it: Progress| {
            it.is_open && it.clock <= second && it.latest_order.is_none_or(|at| at < second)
        };
        let of_battle = &self.timeline.entries()[start..];
        match of_battle.partition_point(|entry| entry.progress.is_some_and(is_early)) {
            0 => Err(Refusal::new(
                format!(
                    "one entry, {}, both opened the battle and played second {second}",
                    quoted(&of_battle[0].title)
                ),
                "only whole entries are taken back; paste a file to make an entry of each line",
            )),
            early => Ok(start + early),
        }
    }

    fn take_back_to(&mut self, length: usize) -> Answer {
        let undone = self.timeline.truncate(length)?;
        self.drop_draft();
        if self.open_battle().is_none() {
            // A battle that ended earlier is no news.
            self.known_board = self.board();
        }
        let title = |entry: &Entry| quoted(&entry.title);
        let what = match &undone[..] {
            [] => return Ok(()),
            [only] => title(only),
            [first, .., last] => {
                format!(
                    "{} entries, from {} to {}",
                    grouped(undone.len()),
                    title(first),
                    title(last)
                )
            }
        };
        Ok(self.screen.note(&format!("took back {what}"))?)
    }
}
