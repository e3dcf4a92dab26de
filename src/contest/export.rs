//! The battles that a script played, as contest input.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use super::check::limits;
use super::rules::{LAST_SECOND, Problem};
use crate::diagnostic::{Code, Diagnostic, Severity, Span, quoted};
use crate::interpreter::{BattleOutcome, BattleView, Outcome, ScriptEvent};
use crate::language::tr;
use crate::session::{DEFAULT_MAX_ERRORS, Listener, Needs};
use crate::solvers::battle::{Event, Sixths};
use crate::syntax::{Canonical, Game, reads_back};

/// The most bytes in the orders of one battle, which are held until it closes.
const SIZE_LIMIT: usize = 256 << 20;

/// Why a battle cannot be written at all.
pub(crate) enum Unexportable {
    /// The tank's name holds characters that a data line folds to ASCII.
    FullWidthName(String),
    TooManyOrders {
        case: u64,
    },
}

/// Writes each battle when it closes, since its header must count its lines.
pub(crate) struct Exporter<W> {
    out: W,
    tanks: String,
    orders: String,
    size_limit: usize,
    order_count: u64,
    /// An order has been given after the last second. Only the first such order is reported.
    is_late: bool,
    /// When the exported battle closes. A last `WAIT` may have made the script's own run longer.
    ends: Sixths,
    meeting: Option<(Sixths, Span)>,
    /// The first reason of each kind for which `--contest` would refuse the open battle.
    refusals: Vec<Diagnostic>,
    pub(crate) battles: u64,
    /// The refusals of the battles that have been written.
    pub(crate) warnings: Vec<Diagnostic>,
    /// Why the run was ended. The runner sees only an error in writing.
    pub(crate) obstacle: Option<Unexportable>,
}

impl<W: Write> Exporter<W> {
    pub(crate) fn new(out: W) -> Self {
        let (tanks, orders, refusals, warnings) = Default::default();
        Self {
            out,
            tanks,
            orders,
            size_limit: SIZE_LIMIT,
            order_count: 0,
            is_late: false,
            ends: Sixths(0),
            meeting: None,
            refusals,
            battles: 0,
            warnings,
            obstacle: None,
        }
    }

    pub(crate) fn terminate(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}", Canonical::Terminator(Problem::Battle.terminator()))?;
        self.out.flush()
    }

    fn stop(&mut self, obstacle: Unexportable) -> io::Result<()> {
        Err(io::Error::other(self.obstacle.insert(obstacle).to_string()))
    }

    /// Takes an error that `check --contest` will find in the export.
    fn refuse(&mut self, error: Option<Diagnostic>) {
        let is_new = |error: &Diagnostic| {
            !self.refusals.iter().any(|earlier| earlier.message() == error.message())
        };
        if let Some(error) = error.filter(is_new) {
            let warning = error.with_severity(Severity::Warning);
            self.refusals.push(
                warning.with_help(tr!("`rbc check --contest` will reject the exported file")),
            );
        }
    }

    fn battle_event(&mut self, battle: BattleView, event: &Event<Span>) {
        match *event {
            Event::Obeyed { second, tank, action, ref order, .. }
            | Event::Ignored { second, tank, action, ref order } => {
                _ = writeln!(
                    self.orders,
                    "{}",
                    Canonical::order(second, battle.name(tank), action)
                );
                self.order_count += 1;
                self.ends = event.time();
                if !std::mem::replace(&mut self.is_late, second > LAST_SECOND) {
                    self.refuse(limits::order_time(second.into(), || order.clone()));
                }
            }
            Event::Met { time, ref order, .. } => {
                _ = self.meeting.get_or_insert((time, order.clone()));
            }
            Event::Hit(ref hit) => self.ends = Sixths(hit.time.0.next_multiple_of(6)),
            Event::ShotLeft { time, .. } => self.ends = Sixths((time.0 + 1).next_multiple_of(6)),
            _ => {}
        }
    }

    fn battle(&mut self, battle: &BattleOutcome) -> io::Result<()> {
        let (opener, tanks) = (&battle.case.opener, battle.names.len() as u64);
        if let Some((_, order)) = self.meeting.take().filter(|&(time, _)| time <= self.ends) {
            self.refuse(Some(Diagnostic::error(
                Code::ContestTanksMeet,
                order,
                tr!("two tanks meet"),
            )));
        }
        if battle.winner().is_some() && battle.survivors.len() > 1 {
            let message =
                tr!("contest input has no centre rule, so the exported duel has no winner");
            self.refusals.push(Diagnostic::warning(Code::ContestLimit, opener.clone(), message));
        }
        if tanks == 0 {
            // Its header would be the terminator.
            let message =
                tr!("a battle without tanks cannot be written as contest input, and is left out");
            self.refusals.push(Diagnostic::warning(Code::ContestLimit, opener.clone(), message));
        } else {
            for error in limits::counts(Game::Battle, [tanks, self.order_count], opener) {
                self.refuse(Some(error));
            }
            write!(
                self.out,
                "{}\n{}{}",
                Canonical::Header(tanks, self.order_count),
                self.tanks,
                self.orders
            )?;
            self.battles += 1;
        }
        for refusal in self.refusals.drain(..) {
            let is_known = |warning: &Diagnostic| {
                warning.span().is_on_line_of(refusal.span()) && warning.kind() == refusal.kind()
            };
            if self.warnings.len() <= DEFAULT_MAX_ERRORS && !self.warnings.iter().any(is_known) {
                self.warnings.push(refusal);
            }
        }
        Ok(())
    }
}

impl<W: Write> Listener for Exporter<W> {
    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.event(ScriptEvent::ClosedQuietly(outcome))
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        match event {
            ScriptEvent::BattleOpened(..) => {
                // A failed test may have dropped the battle before this one.
                (self.tanks, self.orders, self.order_count, self.is_late) = Default::default();
                (self.ends, self.meeting, self.refusals) = (Sixths(0), None, Vec::new());
            }
            ScriptEvent::TankPlaced { name, tank, line, .. } => {
                _ = writeln!(self.tanks, "{}", Canonical::tank(name, tank.at, tank.heading));
                if !reads_back(name) {
                    return self.stop(Unexportable::FullWidthName(name.to_string()));
                }
                self.refuse(limits::tank_name(name, || line.clone()));
            }
            ScriptEvent::Battle(battle, event) => {
                self.battle_event(battle, event);
                if self.orders.len() > self.size_limit {
                    return self.stop(Unexportable::TooManyOrders { case: battle.case.number() });
                }
            }
            ScriptEvent::ClosedQuietly(Outcome::Battle(battle)) => self.battle(battle)?,
            ScriptEvent::ClosedQuietly(_)
            | ScriptEvent::ClockRan(_)
            | ScriptEvent::Printing(..)
            | ScriptEvent::Ending(_)
            | ScriptEvent::TestBegan
            | ScriptEvent::TestEnded { .. }
            | ScriptEvent::MatchPlayed(..) => {}
        }
        Ok(())
    }

    fn needs(&self) -> Needs {
        Needs::Text
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Unexportable {
    pub(crate) fn help(&self) -> &'static str {
        match self {
            Self::FullWidthName(_) => {
                tr!("a tank line would read them as ASCII characters; rename the tank")
            }
            Self::TooManyOrders { .. } => tr!("is a `WAIT` missing in a loop? Orders take no time"),
        }
    }
}

impl fmt::Display for Unexportable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FullWidthName(name) => write!(
                f,
                "{}",
                tr!(
                    "cannot export the tank {name}: its name contains full-width characters",
                    name = quoted(name)
                )
            ),
            Self::TooManyOrders { case } => write!(
                f,
                "{}",
                tr!(
                    "cannot export case {case}: its orders exceed the limit of {limit} MiB",
                    case,
                    limit = SIZE_LIMIT >> 20
                )
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::SourceFile;
    use crate::interpreter::Detail;
    use crate::session::{Options, Session};

    #[test]
    fn endless_orders_end_at_the_size_limit() {
        let script = "A 0 0 0\nWHILE TRUE { A STOP }";
        let mut exporter = Exporter::new(Vec::new());
        exporter.size_limit = 1000;
        let (options, file) = (Options::new().detail(Detail::Events), SourceFile::named("loop"));
        assert!(Session::run(&options, &file, &mut script.as_bytes(), &mut exporter).is_err());
        assert!(matches!(exporter.obstacle, Some(Unexportable::TooManyOrders { case: 1 })));
        assert_eq!(exporter.out, b"");
    }
}
