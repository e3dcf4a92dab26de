//! Plays the cases: every tank, match and order comes through here, whether pest, the fast path or
//! a script made it.
//!
//! It does not recover from errors. After one, it must be given a whole new case or nothing.

use std::io;

use super::battle::BattleCase;
use super::outcome::{Case, MessageOutcome, Outcome};
use super::sink::{Detail, Fault, ScriptEvent, Sink};
use super::tournament::TournamentCase;
use super::value::{Meter, Value};
use super::warnings;
use crate::cases::{CaseLine, CaseMistake, CaseTracker, Header};
use crate::diagnostic::{Diagnostic, Extent, Locate, Span};
use crate::solvers::battle::TankId;
use crate::solvers::caesar::{Cipher, Direction};
use crate::solvers::crack::likeliest_shift;
use crate::solvers::tournament::Rounding;
use crate::syntax::fast::{self, LinesTaken, Unread};
use crate::syntax::{
    ActionSyntax, CipherChoice, Closing, Data, Field, Game, LineKind, Message, Name,
};

#[derive(Clone, Debug)]
pub(crate) struct Cases {
    rounding: Rounding,
    detail: Detail,
    tracker: CaseTracker,
    /// The open battle, or else the last closed one.
    battle: Option<BattleCase>,
    tournament: Option<TournamentCase>,
    /// How many cases have begun.
    begun: u64,
    latest_message: Option<Value>,
}

/// The tank that a computed order is for, and its case: an angle may call a function that ends the
/// battle. It is one number, so that a register can hold it.
#[derive(Clone, Copy)]
pub(super) struct OrderedTank(pub(super) i64);

impl Cases {
    pub(super) fn new(rounding: Rounding, detail: Detail) -> Self {
        Self {
            rounding,
            detail,
            tracker: CaseTracker::default(),
            battle: None,
            tournament: None,
            begun: 0,
            latest_message: None,
        }
    }

    /// The open battle, or else the last closed one.
    pub(crate) fn battle(&self) -> Option<&BattleCase> {
        self.battle.as_ref()
    }

    /// The open tournament, or else the last closed one.
    pub(crate) fn tournament(&self) -> Option<&TournamentCase> {
        self.tournament.as_ref()
    }

    pub(crate) fn open_game(&self) -> Option<Game> {
        self.tracker.open_game()
    }

    /// Whether a header has promised lines that are still to come.
    pub(crate) fn is_counting(&self) -> bool {
        self.tracker.is_counting()
    }

    /// Drops the open case without a result, so that nothing can be asked about it either.
    pub(crate) fn abandon(&mut self) {
        match std::mem::take(&mut self.tracker).open_game() {
            Some(Game::Battle) => self.battle = None,
            Some(Game::Tournament) => self.tournament = None,
            None => {}
        }
    }

    /// Goes on with a copy of the open battle, of which nothing is reported.
    pub(super) fn imagine(&mut self, span: &Span) -> Result<(), Diagnostic> {
        if self.open_game() != Some(Game::Battle) {
            return Err(CaseMistake::NoBattle(span.clone()).into());
        }
        self.battle_mut().imagine();
        Ok(())
    }

    pub(super) fn stop_imagining(&mut self) {
        self.battle_mut().stop_imagining();
    }

    pub(super) fn is_imagining(&self) -> bool {
        self.battle.as_ref().is_some_and(BattleCase::is_imagined)
    }

    pub(super) fn latest_message(&self) -> Option<&Value> {
        self.latest_message.as_ref()
    }

    /// Runs a tank, a match, a header, a terminator or a plain order.
    pub(crate) fn data(
        &mut self,
        data: &Data,
        line: &dyn Locate,
        extent: Extent,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let span = &|| line.span(extent);
        let closes = self.enter(CaseLine::of(data), span, sink)?;
        match data {
            Data::Header(_) | Data::Terminator(_) => {}
            Data::Tank(tank) => self.battle_mut().place(tank, span(), sink)?,
            Data::Match(sides) => {
                let verdict = self.tournament_mut().play(sides, line)?;
                if self.detail == Detail::Events {
                    sink.event(ScriptEvent::MatchPlayed(sides, verdict))?;
                }
            }
            Data::Order(order) => {
                let battle = self.battle_mut();
                let tank = battle.address(order.time, &order.tank, line, sink)?;
                order
                    .actions
                    .iter()
                    .try_for_each(|&action| battle.command(tank, action, line, sink))?;
            }
        }
        Ok(self.close(closes, Closing::Print, sink)?)
    }

    /// The first half of a computed order: finds its tank and runs the clock.
    pub(super) fn address(
        &mut self,
        time: Option<Field<i64>>,
        name: &Name,
        span: &Span,
        sink: &mut dyn Sink,
    ) -> Result<OrderedTank, Fault> {
        self.enter(CaseLine::Computed(LineKind::Order), &|| span.clone(), sink)?;
        let tank = self.battle_mut().address(time, name, &span.line, sink)?;
        Ok(OrderedTank(self.begun.cast_signed() << 8 | i64::from(tank.0)))
    }

    /// The second half of a computed order, once for each action.
    pub(super) fn command(
        &mut self,
        OrderedTank(to): OrderedTank,
        action: Field<ActionSyntax<Field<i64>>>,
        line: &dyn Locate,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        if self.open_game().is_none() || self.begun.cast_signed() != to >> 8 {
            return Err(Diagnostic::from(CaseMistake::NoBattle(line.span(action.extent))).into());
        }
        self.battle_mut().command(TankId(to.to_le_bytes()[0]), action, line, sink)
    }

    pub(crate) fn wait(
        &mut self,
        seconds: Field<i64>,
        span: &Span,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        self.enter(CaseLine::Wait, &|| span.clone(), sink)?;
        self.battle_mut().wait(seconds, &span.line, sink)
    }

    pub(crate) fn open_tournament(
        &mut self,
        players: Option<Field<i64>>,
        span: &Span,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        self.statement(CaseLine::Open(Game::Tournament), span, sink)?;
        let Some(players) = players else { return Ok(()) };
        Ok(self.tournament_mut().fix_players(players.value, span.line.span(players.extent))?)
    }

    /// Takes a statement that does no more to the cases than its kind says.
    pub(crate) fn statement(
        &mut self,
        line: CaseLine,
        span: &Span,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        self.enter(line, &|| span.clone(), sink).map(drop)
    }

    pub(crate) fn end(
        &mut self,
        closing: Closing,
        span: &Span,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let closes = self.enter(CaseLine::End, &|| span.clone(), sink)?;
        Ok(self.close(closes, closing, sink)?)
    }

    /// Takes the end of an included file, or of the script.
    pub(crate) fn end_of_input(&mut self, end: CaseLine, sink: &mut dyn Sink) -> Result<(), Fault> {
        let closes =
            self.enter(end, &|| unreachable!("the end of the input has no place"), sink)?;
        Ok(self.close(closes, Closing::Print, sink)?)
    }

    pub(crate) fn message(&mut self, message: Message, sink: &mut dyn Sink) -> io::Result<()> {
        let Message { start, cipher, text: original, closing } = message;
        let is_cracked = cipher == CipherChoice::Crack;
        let cipher = match cipher {
            CipherChoice::Given(cipher) => cipher,
            CipherChoice::Crack => {
                Cipher { direction: Direction::Decode, shift: likeliest_shift(&original).into() }
            }
        };
        let (case, text) = (self.begin_case(start), cipher.apply(&original));
        self.latest_message = Value::text(&*text, &mut Meter::unlimited()).ok();
        self.deliver(
            Outcome::Message(MessageOutcome { case, cipher, is_cracked, original, text }),
            closing,
            sink,
        )
    }

    /// Lets the fast path play up to `most` matches or orders. It stops before any line that would
    /// fail or close the case. Also gives the time of the order that last ran the clock.
    pub(crate) fn run_plain_lines(
        &mut self,
        unread: Unread,
        most: u64,
    ) -> (LinesTaken, Option<(i64, Span)>) {
        let most = most.min(self.tracker.plain_lines_ahead());
        let (taken, time) = match self.open_game() {
            Some(Game::Tournament) if most > 0 => {
                (self.tournament_mut().run_matches(unread, most), None)
            }
            Some(Game::Battle) if most > 0 => self.battle_mut().run_orders(unread, most),
            _ => Default::default(),
        };
        self.tracker.skip_plain_lines(taken.lines);
        (taken, time)
    }

    /// Lets the fast path decode the messages at the start of `input`, and gives their lines of text.
    pub(crate) fn run_messages<'s>(
        &mut self,
        input: &[u8],
        scratch: &'s mut Vec<u8>,
    ) -> (LinesTaken, &'s [u8]) {
        let (taken, text) =
            fast::message_run(if self.tracker.is_between_cases() { input } else { &[] }, scratch);
        Cipher::CONTEST.apply_in_place(text);
        self.begun += taken.lines / 3;
        if let [lines @ .., b'\n'] = &*text {
            let last = &lines[memchr::memrchr(b'\n', lines).map_or(0, |at| at + 1)..];
            self.latest_message =
                Value::text(String::from_utf8_lossy(last), &mut Meter::unlimited()).ok();
        }
        (taken, text)
    }

    /// Moves to the line's case, and gives the game to close once the line has run.
    #[inline]
    fn enter(
        &mut self,
        line: CaseLine,
        span: &dyn Fn() -> Span,
        sink: &mut dyn Sink,
    ) -> Result<Option<Game>, Fault> {
        let step = self.tracker.step(line, span);
        if let Some(mistake) = step.mistake {
            return Err(Diagnostic::from(*mistake).into());
        }
        if let Some(header) = step.empty_tournament {
            self.open(Game::Tournament, Some(&header), span, sink)?;
            self.close(Some(Game::Tournament), Closing::Print, sink)?;
        }
        if let Some((game, header)) = step.opens {
            self.open(game, header.as_deref(), span, sink)?;
        }
        Ok(step.closes)
    }

    #[cold]
    fn open(
        &mut self,
        game: Game,
        header: Option<&Header>,
        span: &dyn Fn() -> Span,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let case = self.begin_case(header.map_or_else(span, |header| header.span.clone()));
        if game == Game::Battle {
            let battle = self.battle.insert(BattleCase::new(case, self.detail, header.is_some()));
            if self.detail == Detail::Events {
                sink.event(ScriptEvent::BattleOpened(&battle.case))?;
            }
            return Ok(());
        }
        let tournament = self.tournament.insert(TournamentCase::new(case, self.rounding));
        let Some(header) = header else { return Ok(()) };
        Ok(tournament
            .fix_players(header.counts[0].value.cast_signed(), header.span_of(LineKind::Tank))?)
    }

    fn close(
        &mut self,
        game: Option<Game>,
        closing: Closing,
        sink: &mut dyn Sink,
    ) -> io::Result<()> {
        let outcome = match game {
            None => return Ok(()),
            Some(Game::Battle) => Outcome::Battle(self.battle_mut().close(sink)?),
            Some(Game::Tournament) => {
                let outcome = self.tournament_mut().outcome();
                if self.detail == Detail::Events
                    && let Some(warning) = warnings::rounding_tie(&outcome)
                {
                    sink.warning(warning);
                }
                Outcome::Tournament(outcome)
            }
        };
        self.deliver(outcome, closing, sink)
    }

    fn deliver(&self, outcome: Outcome, closing: Closing, sink: &mut dyn Sink) -> io::Result<()> {
        match (closing, self.detail) {
            (Closing::Print, _) => sink.outcome(outcome),
            (Closing::Quiet, Detail::Events) => sink.event(ScriptEvent::ClosedQuietly(&outcome)),
            (Closing::Quiet, Detail::Results) => Ok(()),
        }
    }

    fn begin_case(&mut self, opener: Span) -> Case {
        self.begun += 1;
        Case { number: self.begun, opener }
    }

    fn battle_mut(&mut self) -> &mut BattleCase {
        self.battle.as_mut().expect("a battle is open")
    }

    fn tournament_mut(&mut self) -> &mut TournamentCase {
        self.tournament.as_mut().expect("a tournament is open")
    }
}
