//! The trace: what happened in each case, told as it happens.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::event_facts::{EventFacts, EventKind};
use super::narrative::Narrator;
use super::recording::Recording;
use super::table::{Cell, Column, Table};
use crate::diagnostic::{Palette, Span, visible};
use crate::interpreter::{
    BattleKind, BattleOutcome, BattleView, Case, MessageOutcome, Outcome, ScriptEvent,
    TournamentOutcome,
};
use crate::language::{padded, tr};
use crate::session::{Listener, ReportCost};
use crate::solvers::battle::{Event, Sixths};
use crate::solvers::caesar::Direction;

const HEADING: Style = Style::new().bold();
const WIDEST_BOT: usize = 24;
const PRINTED: Style = AnsiColor::Cyan.on_default();

pub(crate) struct TraceReport<W> {
    out: W,
    palette: Palette,
    only_case: Option<u64>,
    is_in_wanted_battle: bool,
    has_written: bool,
    /// The width of the column of line numbers, which grows to fit the file names of bots.
    line_width: usize,
    /// The number of the script's latest case, whether told or not.
    pub(crate) cases: u64,
}

impl<W: Write> TraceReport<W> {
    /// The trace needs [`Detail::Events`](crate::interpreter::Detail).
    pub(crate) fn new(out: W, palette: Palette, only_case: Option<u64>) -> Self {
        Self {
            out,
            palette,
            only_case,
            is_in_wanted_battle: false,
            has_written: false,
            line_width: 9,
            cases: 0,
        }
    }

    /// Tells a battle that has been recorded, as far as it has come.
    pub(crate) fn retell(&mut self, recording: &Recording) -> io::Result<()> {
        self.event(ScriptEvent::BattleOpened(&recording.case, recording.kind))?;
        recording.retell(self)?;
        recording.outcome.as_ref().map_or(Ok(()), |outcome| self.result(outcome))
    }

    /// Tells the events of a battle whose heading and result the caller has its own words for.
    pub(crate) fn retell_events(&mut self, recording: &Recording) -> io::Result<()> {
        let lines =
            recording.events.iter().filter_map(|event| EventFacts::of(event).running_line());
        let widths = lines.map(|line| Narrator::new(recording.view()).line(line).width());
        self.line_width = widths.fold(self.line_width, usize::max);
        self.is_in_wanted_battle = true;
        recording.retell(self)
    }

    /// Writes the case's heading, and tells whether the case is wanted.
    fn begin(&mut self, case: &Case, kind: &str) -> io::Result<bool> {
        self.cases = case.number();
        if self.only_case.is_some_and(|only| only != case.number()) {
            return Ok(false);
        }
        if std::mem::replace(&mut self.has_written, true) {
            writeln!(self.out)?;
        }
        let heading = tr!(
            "case {number}: {kind} at {file}:{line}",
            number = case.number(),
            kind,
            file = case.file(),
            line = case.line()
        );
        writeln!(self.out, "{}", self.palette.paint(HEADING, visible(&heading)))?;
        Ok(true)
    }

    fn row(
        &mut self,
        time: Option<Sixths>,
        line: &str,
        style: Style,
        text: &str,
    ) -> io::Result<()> {
        let time = time.map(|time| tr!("{time} s", time)).unwrap_or_default();
        let text = self.palette.paint(style, visible(text));
        let indent = padded("", 10_usize.saturating_sub(time.width()));
        writeln!(self.out, "{indent}{time}  {}  {text}", padded(&visible(line), self.line_width))
    }

    fn battle_event(&mut self, battle: BattleView, event: &Event<Span>) -> io::Result<()> {
        if let Event::HandedOver { bot, .. } = event {
            self.line_width =
                self.line_width.max(bot.chars().count().min(WIDEST_BOT) + ":99".len());
        }
        let (narrator, facts) = (Narrator::new(battle), EventFacts::of(event));
        let style = match facts.kind {
            EventKind::Start | EventKind::Order | EventKind::Bot => Style::new(),
            EventKind::Print => PRINTED,
            EventKind::Ignored | EventKind::Miss => Style::new().dimmed(),
            EventKind::Hit => AnsiColor::Red.on_default().bold(),
            EventKind::Wall | EventKind::WallTurn | EventKind::Meeting => {
                AnsiColor::Yellow.on_default()
            }
        };
        let line = facts.running_line().map(|line| narrator.line(line)).unwrap_or_default();
        self.row(Some(event.time()), &line, style, &narrator.event(event))
    }

    fn result(&mut self, battle: &BattleOutcome) -> io::Result<()> {
        if !std::mem::take(&mut self.is_in_wanted_battle) {
            return Ok(());
        }
        let (result, reason) =
            (self.palette.paint(HEADING, battle.result()), Narrator::reason(battle));
        writeln!(self.out, "{}", tr!("result: {result} ({reason})", result, reason))
    }

    fn message(&mut self, message: &MessageOutcome) -> io::Result<()> {
        let shift = message.cipher.shift;
        let kind = match message.cipher.direction {
            _ if message.is_cracked => tr!("message, cracked with shift {shift},", shift),
            Direction::Decode => tr!("message, decoded with shift {shift},", shift),
            Direction::Encode => tr!("message, encoded with shift {shift},", shift),
        };
        let (cipher_text, plain_text) = match message.cipher.direction {
            Direction::Decode => (&message.original, &message.text),
            Direction::Encode => (&message.text, &message.original),
        };
        if self.begin(&message.case, &kind)? {
            for (cipher, plain) in cipher_text.split('\n').zip(plain_text.split('\n')) {
                for (label, text) in [(tr!("cipher"), cipher), (tr!("plain"), plain)] {
                    writeln!(self.out, "  {}  {}", padded(label, 6), visible(text))?;
                }
            }
        }
        Ok(())
    }

    fn tournament(&mut self, tournament: &TournamentOutcome) -> io::Result<()> {
        if self.begin(&tournament.case, tr!("tournament"))? {
            write_standings(&mut self.out, tournament)?;
        }
        Ok(())
    }

    fn test(&mut self, name: &str, has_passed: bool) -> io::Result<()> {
        if std::mem::take(&mut self.is_in_wanted_battle) {
            let note = tr!("no result: the test fails, and its battle is discarded");
            writeln!(self.out, "{note}")?;
        } else if self.only_case.is_some() {
            return Ok(());
        }
        self.has_written = true;
        writeln!(self.out, "TEST {} ... {}", visible(name), test_verdict(has_passed, self.palette))
    }

    fn any_outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        match outcome {
            Outcome::Message(message) => self.message(message),
            Outcome::Tournament(tournament) => self.tournament(tournament),
            Outcome::Battle(battle) => self.result(battle),
            Outcome::Print(_) if !self.is_in_wanted_battle && self.only_case.is_some() => Ok(()),
            Outcome::Print(text) if !self.is_in_wanted_battle => {
                self.has_written = true;
                writeln!(self.out, "PRINT {}", self.palette.paint(PRINTED, visible(text)))
            }
            Outcome::Print(text) => self.row(None, "PRINT", PRINTED, text),
        }
    }
}

impl<W: Write> Listener for TraceReport<W> {
    fn cost(&self) -> ReportCost {
        ReportCost::NARRATIVE
    }

    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.any_outcome(outcome)
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        match event {
            ScriptEvent::BattleOpened(case, kind) => {
                let noun = match kind {
                    BattleKind::Counted | BattleKind::Open => tr!("battle"),
                    BattleKind::Duel => tr!("duel"),
                };
                self.is_in_wanted_battle = self.begin(case, noun)?;
                Ok(())
            }
            ScriptEvent::TankPlaced { battle, name, tank, line } if self.is_in_wanted_battle => {
                let line = Narrator::new(battle).line(line);
                self.row(Some(Sixths(0)), &line, Style::new(), &Narrator::placement(name, tank))
            }
            ScriptEvent::Battle(battle, event) if self.is_in_wanted_battle => {
                self.battle_event(battle, event)
            }
            ScriptEvent::ClosedQuietly(outcome) => self.any_outcome(outcome),
            ScriptEvent::TestEnded { name, error, .. } => self.test(name, error.is_none()),
            _ => Ok(()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The line that says how a test has ended.
pub(crate) fn test_line(name: &str, has_passed: bool, palette: Palette) -> String {
    let (name, verdict) = (visible(name), test_verdict(has_passed, palette));
    tr!("test {name} ... {verdict}", name, verdict) + "\n"
}

pub(crate) fn test_verdict(has_passed: bool, palette: Palette) -> String {
    let (colour, word) =
        if has_passed { (AnsiColor::Green, tr!("ok")) } else { (AnsiColor::Red, tr!("FAILED")) };
    palette.paint(colour.on_default(), word)
}

/// A table of wins, losses, draws and averages.
pub(crate) fn write_standings(
    out: &mut impl Write,
    tournament: &TournamentOutcome,
) -> io::Result<()> {
    let numbers = [tr!("wins"), tr!("losses"), tr!("draws"), tr!("average")].map(Column::Number);
    let mut table =
        Table::new([Column::Text(tr!("player")), numbers[0], numbers[1], numbers[2], numbers[3]]);
    for standing in tournament.standings() {
        let [wins, losses, draws] =
            [standing.wins(), standing.losses(), standing.draws()].map(|count| count.to_string());
        let average = standing.printed_average().to_string();
        table.push([&*standing.player(), &wins, &losses, &draws, &average].map(Cell::from));
    }
    table.to_text(Palette::Plain).lines().try_for_each(|line| writeln!(out, "  {line}"))
}
