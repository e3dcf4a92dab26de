//! The battles that a script played, as contest input.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::mem;

use super::check::limits;
use super::rules::{LAST_SECOND, Problem};
use crate::diagnostic::{Code, Diagnostic, Failure, Severity, Span, quoted};
use crate::interpreter::{BattleOutcome, BattleView, Outcome, ScriptEvent};
use crate::language::tr;
use crate::session::{DEFAULT_MAX_ERRORS, Listener, Needs};
use crate::solvers::battle::{Event, Sixths};
use crate::syntax::{Canonical, Game, reads_back};

/// The most bytes in the orders of one battle, which are held until it closes.
const SIZE_LIMIT: usize = 256 << 20;

/// Writes each battle when it closes, since its header must count its lines.
pub(crate) struct Exporter<W> {
    out: W,
    open: OpenBattle,
    size_limit: usize,
    pub(crate) battles: u64,
    /// The refusals of the battles that have been written.
    pub(crate) warnings: Vec<Diagnostic>,
    /// Why a battle could not be written at all. The session sees only an error in writing.
    pub(crate) obstacle: Option<Failure>,
}

#[derive(Default)]
struct OpenBattle {
    tanks: String,
    orders: String,
    order_count: u64,
    /// An order has been given after the last second. Only the first such order is reported.
    is_late: bool,
    /// When the exported battle closes, in sixths of a second. A last `WAIT` may have made the
    /// script's own run longer.
    ends: u64,
    meeting: Option<(Sixths, Span)>,
    /// The first reason of each kind for which `--contest` would refuse the battle.
    refusals: Vec<Diagnostic>,
}

impl OpenBattle {
    /// Takes an error that `check --contest` will find in the export.
    fn refuse(&mut self, error: Option<Diagnostic>) {
        let is_new = |error: &Diagnostic| {
            !self.refusals.iter().any(|earlier| earlier.message() == error.message())
        };
        if let Some(error) = error.filter(is_new) {
            let help = tr!("`rbc check --contest` will reject the exported file");
            self.refusals.push(error.with_severity(Severity::Warning).with_help(help));
        }
    }

    fn note(&mut self, battle: BattleView, event: &Event<Span>) {
        match *event {
            Event::Obeyed { second, tank, action, ref order, .. }
            | Event::Ignored { second, tank, action, ref order } => {
                let line = Canonical::order(second, battle.name(tank), action);
                _ = writeln!(self.orders, "{line}");
                self.order_count += 1;
                self.ends = event.time().0;
                if !mem::replace(&mut self.is_late, second > LAST_SECOND) {
                    self.refuse(limits::order_time(second.into(), || order.clone()));
                }
            }
            Event::Met { time, ref order, .. } => {
                self.meeting.get_or_insert((time, order.clone()));
            }
            Event::Hit(ref hit) => self.ends = hit.time.0.next_multiple_of(6),
            Event::ShotLeft { time, .. } => self.ends = (time.0 + 1).next_multiple_of(6),
            _ => {}
        }
    }
}

impl<W: Write> Exporter<W> {
    pub(crate) fn new(out: W) -> Self {
        let (open, warnings) = Default::default();
        Self { out, open, size_limit: SIZE_LIMIT, battles: 0, warnings, obstacle: None }
    }

    pub(crate) fn terminate(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}", Canonical::Terminator(Problem::Battle.terminator()))?;
        self.out.flush()
    }

    fn stop(&mut self, message: String, help: &str) -> io::Result<()> {
        self.obstacle = Some(Failure::usage(&message, help));
        Err(io::Error::other(message))
    }

    fn write_battle(&mut self, battle: &BattleOutcome) -> io::Result<()> {
        let mut open = mem::take(&mut self.open);
        let (opener, tanks) = (&battle.case.opener, battle.names.len() as u64);
        let warning = |message| Diagnostic::warning(Code::ContestLimit, opener.clone(), message);
        if let Some((_, order)) = open.meeting.take().filter(|(time, _)| time.0 <= open.ends) {
            let error = Diagnostic::error(Code::ContestTanksMeet, order, tr!("two tanks meet"));
            open.refuse(Some(error));
        }
        if battle.winner().is_some() && battle.survivors.len() > 1 {
            let message =
                tr!("contest input has no centre rule, so the exported duel has no winner");
            open.refusals.push(warning(message));
        }
        if tanks == 0 {
            // The battle's header would be the terminator.
            let message =
                tr!("a battle without tanks cannot be written as contest input, and is left out");
            open.refusals.push(warning(message));
        } else {
            for error in limits::counts(Game::Battle, [tanks, open.order_count], opener) {
                open.refuse(Some(error));
            }
            let header = Canonical::Header(tanks, open.order_count);
            write!(self.out, "{header}\n{}{}", open.tanks, open.orders)?;
            self.battles += 1;
        }
        for refusal in open.refusals {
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
            // A failed test may have dropped the battle before this one.
            ScriptEvent::BattleOpened(..) => self.open = OpenBattle::default(),
            ScriptEvent::TankPlaced { name, tank, line, .. } => {
                _ = writeln!(self.open.tanks, "{}", Canonical::tank(name, tank.at, tank.heading));
                if !reads_back(name) {
                    let message = tr!(
                        "cannot export the tank {name}: its name contains full-width characters",
                        name = quoted(name)
                    );
                    let help =
                        tr!("a tank line would read them as ASCII characters; rename the tank");
                    return self.stop(message, help);
                }
                self.open.refuse(limits::tank_name(name, || line.clone()));
            }
            ScriptEvent::Battle(battle, event) => {
                self.open.note(battle, event);
                if self.open.orders.len() > self.size_limit {
                    let message = tr!(
                        "cannot export case {case}: its orders exceed the limit of {limit} MiB",
                        case = battle.case.number(),
                        limit = SIZE_LIMIT >> 20
                    );
                    let help = tr!("is a `WAIT` missing in a loop? Orders take no time");
                    return self.stop(message, help);
                }
            }
            ScriptEvent::ClosedQuietly(Outcome::Battle(battle)) => self.write_battle(battle)?,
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
        assert!(exporter.obstacle.unwrap().to_string().starts_with("cannot export case 1"));
        assert_eq!(exporter.out, b"");
    }
}
