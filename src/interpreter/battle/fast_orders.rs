//! Plays runs of plain orders straight from the fast readers.

use std::io;

use super::{BattleCase, SHOT_LIMIT};
use crate::diagnostic::Span;
use crate::interpreter::event::Detail;
use crate::interpreter::sink::Sink;
use crate::syntax::Spanned;
use crate::syntax::fast::{self, LinesTaken, Unread};

impl BattleCase {
    /// Plays up to `most` orders. Also gives the time of the order that last ran the clock, if one did.
    pub(in crate::interpreter) fn run_orders(
        &mut self,
        unread: Unread,
        most: u64,
        sink: &mut Sink,
    ) -> io::Result<(LinesTaken, Option<(i64, Span)>)> {
        Ok(match self.detail {
            // The fast path does not check the rules of a duel.
            _ if self.duel.is_some() => Default::default(),
            Detail::Results => self.run_all_orders(unread, most),
            Detail::Hits => (self.run_unobserved_orders(unread, most), None),
            Detail::Warnings | Detail::Events => {
                (self.run_observed_orders(unread, most, sink)?, None)
            }
        })
    }

    /// Stops before an order that runs the clock.
    fn run_observed_orders(
        &mut self,
        mut unread: Unread,
        most: u64,
        sink: &mut Sink,
    ) -> io::Result<LinesTaken> {
        let (names, mut passed_on) = (self.short_names.clone(), Ok(()));
        let taken =
            fast::order_run(unread.bytes, most, &names, &fast::ACTIONS, |time, tank, action| {
                let is_tracked = self.may_cause_wanted_event(tank, action);
                let events =
                    self.events.as_mut().filter(|events| events.shots_kept() < SHOT_LIMIT)?;
                (time == self.engine.clock() && passed_on.is_ok()).then_some(())?;
                if is_tracked {
                    events.order(&mut self.engine, tank, action, unread.next_action());
                    passed_on = self.pass_events_on(sink);
                } else {
                    self.engine.order(tank, action);
                    unread.next_line();
                }
                Some(())
            });
        passed_on.map(|()| taken)
    }

    /// Stops before an order that fires a shot or runs the clock.
    fn run_unobserved_orders(&mut self, unread: Unread, most: u64) -> LinesTaken {
        let engine = &mut self.engine;
        fast::order_run(
            unread.bytes,
            most,
            &self.short_names,
            &fast::EFFECTS,
            |time, tank, action| {
                let fires = action.fires && engine.tank(tank).alive;
                (time == engine.clock() && !fires).then(|| engine.order(tank, action))
            },
        )
    }

    fn run_all_orders(&mut self, unread: Unread, most: u64) -> (LinesTaken, Option<(i64, Span)>) {
        let Self { engine, second_start, .. } = self;
        let taken = fast::order_run(
            unread.bytes,
            most,
            &self.short_names,
            &fast::EFFECTS,
            #[inline(always)]
            |time, tank, action| {
                if time != engine.clock() {
                    engine.run_to(time.into(), &mut ()).ok()?;
                    if let Some(start) = second_start {
                        start.copy_from(engine);
                    }
                }
                engine.order(tank, action);
                Some(())
            },
        );
        let second = self.engine.clock();
        let time = (second != self.clock.second)
            .then(|| (second.into(), unread.first_order_at(second, &taken)));
        if let Some((value, span)) = &time {
            self.clock
                .run_to(Spanned { value: *value, extent: span.extent }, &span.line)
                .expect("the engine took the time");
        }
        (taken, time)
    }
}
