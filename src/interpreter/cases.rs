//! Plays the cases: every tank, match and order comes through here, whether pest, the fast path or
//! a script made it.
//!
//! [`Cases`] does not recover from errors. After one, it must be given a whole new case or nothing.

use std::{io, mem};

use super::Settings;
use super::battle::BattleCase;
use super::bot_turn::BotTurn;
use super::drivers::{Drivers, ScriptDriver};
use super::event::{BattleKind, Detail, ScriptEvent};
use super::outcome::{BattleOutcome, Case, MessageOutcome, Outcome};
use super::sink::{RunError, Sink};
use super::tournament::TournamentCase;
use super::value::{Meter, Value, cost};
use super::warnings;
use crate::cases::{CaseLine, CaseMistake, CaseTracker, Header, battle_rules};
use crate::diagnostic::{Code, Diagnostic, Extent, Locate, Span, quoted};
use crate::language::tr;
use crate::solvers::battle::TankId;
use crate::solvers::caesar::{Cipher, Direction};
use crate::solvers::crack::likeliest_shift;
use crate::solvers::tournament::Rounding;
use crate::syntax::fast::{LinesTaken, Unread};
use crate::syntax::{
    ActionSyntax, CipherChoice, Closing, Data, Game, LineKind, Message, MessageReader, Name,
    Spanned,
};

/// The work of opening and closing a case.
const NEW_CASE: u64 = 10 * cost::ALLOCATION as u64;
/// The work that each player adds to that of a tournament.
const PLAYER: u64 = 2 * cost::ITEM as u64;

#[derive(Clone, Debug)]
pub(crate) struct Cases {
    rounding: Rounding,
    detail: Detail,
    is_debugged: bool,
    tracker: CaseTracker,
    /// The open battle, or else the last closed one.
    battle: Option<BattleCase>,
    tournament: Option<TournamentCase>,
    /// How many cases have begun.
    begun: u64,
    latest_message: Option<Value>,
    /// The bots of the open battle.
    drivers: Drivers,
    /// `None` unless these are the cases of a bot.
    bot: Option<BotSide>,
    /// The work that the script has not been charged with yet. The battle has a count of its own.
    new_work: u64,
}

/// A bot's battle is a copy, whose clock only the real one runs.
#[derive(Clone, Debug, Default)]
struct BotSide {
    tank: Option<TankId>,
    turn: BotTurn,
}

/// The tank that a computed order is for, and its case: an angle may call a function that ends the
/// battle. It is one number, so that a register can hold it.
#[derive(Clone, Copy)]
pub(super) struct OrderedTank(pub(super) i64);

impl Cases {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            rounding: settings.rounding,
            detail: settings.detail,
            is_debugged: settings.has_stops,
            tracker: CaseTracker::default(),
            battle: None,
            tournament: None,
            begun: 0,
            latest_message: None,
            drivers: Drivers::new(),
            bot: None,
            new_work: 0,
        }
    }

    pub(super) fn of_bot(settings: &Settings) -> Self {
        Self { bot: Some(BotSide::default()), ..Self::new(settings) }
    }

    /// Gives a bot the field of the second that it is about to play.
    pub(super) fn copy_field(&mut self, real: &BattleCase, tank: TankId) {
        if self.battle.is_none() {
            self.tracker.step(CaseLine::Open(Game::Battle), &|| real.case.opener.clone());
            self.bot = Some(BotSide { tank: Some(tank), ..BotSide::default() });
        }
        self.battle.get_or_insert_with(|| real.for_bot()).copy_field(real, tank);
    }

    /// The tank of the bot whose cases these are.
    pub(crate) fn own_tank(&self) -> Option<TankId> {
        self.bot.as_ref()?.tank
    }

    /// What the bot whose cases these are has done since its turn began.
    pub(super) fn turn_mut(&mut self) -> Option<&mut BotTurn> {
        self.bot.as_mut().map(|bot| &mut bot.turn)
    }

    /// The same, for a debugger to see.
    pub(crate) fn turn(&self) -> Option<&BotTurn> {
        self.bot.as_ref().map(|bot| &bot.turn)
    }

    pub(super) fn take_turn(&mut self) -> BotTurn {
        self.turn_mut().map(mem::take).unwrap_or_default()
    }

    /// The later second to which a bot has set its clock. It cannot go on before.
    #[inline]
    pub(super) fn awaited_second(&self) -> Option<u32> {
        let battle = self.bot.as_ref().and(self.battle.as_ref())?;
        Some(battle.target_second()).filter(|&second| second > battle.engine.clock())
    }

    /// The work that bots have done since the last call.
    pub(super) fn take_work_of_bots(&mut self) -> u64 {
        self.drivers.take_work()
    }

    /// The work of playing the cases since the last call, apart from that of bots.
    pub(super) fn take_work(&mut self) -> u64 {
        let of_battle = self.battle.as_mut().map_or(0, |battle| mem::take(&mut battle.new_work));
        mem::take(&mut self.new_work) + of_battle
    }

    /// How many cases have begun.
    pub(crate) fn begun(&self) -> u64 {
        self.begun
    }

    /// The open battle, or else the last closed one.
    pub(crate) fn battle(&self) -> Option<&BattleCase> {
        self.battle.as_ref()
    }

    pub(crate) fn open_battle(&self) -> Option<&BattleCase> {
        match self.open_game()? {
            Game::Battle => self.battle.as_ref(),
            Game::Tournament => None,
        }
    }

    /// Whether the error is the fault of a bot in the open battle.
    pub(crate) fn is_fault_of_bot(&self, error: &Diagnostic) -> bool {
        error.kind() != Code::TankHasBot && self.drivers.lines().any(|line| error.cites(line))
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
        self.drivers.clear();
        match mem::take(&mut self.tracker).open_game() {
            Some(Game::Battle) => self.battle = None,
            Some(Game::Tournament) => {
                self.count_players();
                self.tournament = None;
            }
            None => {}
        }
    }

    /// Goes on with a copy of the open battle, of which nothing is reported.
    pub(super) fn imagine(&mut self, span: &Span) -> Result<(), Diagnostic> {
        match self.open_game() {
            Some(Game::Battle) => {
                let keeps_lines = self.is_debugged;
                self.battle_mut().imagine(keeps_lines);
            }
            Some(Game::Tournament) | None => return Err(CaseMistake::NoBattle(span.clone()).into()),
        }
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

    /// Runs a tank, a match, a header, a terminator or a plain order. A bot's order for a later
    /// second only sets its clock, and must be given again then.
    pub(crate) fn data(
        &mut self,
        data: &Data,
        line: &dyn Locate,
        extent: Extent,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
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
                let tank = self.ordered_tank(order.time, &order.tank, line, sink)?;
                if self.awaited_second().is_none() {
                    order
                        .actions
                        .iter()
                        .try_for_each(|&action| self.order(tank, action, line, sink))?;
                }
            }
        }
        self.close(closes, Closing::Print, sink)
    }

    /// The first half of a computed order: finds its tank and runs the clock.
    pub(super) fn begin_computed_order(
        &mut self,
        time: Option<Spanned<i64>>,
        name: &Name,
        span: &Span,
        sink: &mut Sink,
    ) -> Result<OrderedTank, RunError> {
        self.enter(CaseLine::Computed(LineKind::Order), &|| span.clone(), sink)?;
        let tank = self.ordered_tank(time, name, &span.line, sink)?;
        Ok(OrderedTank(self.begun.cast_signed() << 8 | i64::from(tank.0)))
    }

    /// The second half of a computed order, once for each action.
    pub(super) fn computed_action(
        &mut self,
        OrderedTank(to): OrderedTank,
        action: Spanned<ActionSyntax<Spanned<i64>>>,
        line: &dyn Locate,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        if self.open_game().is_none() || self.begun.cast_signed() != to >> 8 {
            return Err(Diagnostic::from(CaseMistake::NoBattle(line.span(action.extent))).into());
        }
        let tank = TankId(to.to_le_bytes()[0]);
        // The angle may have called a function that hands the tank to a bot.
        self.check_may_order(tank, || line.span(action.extent))?;
        self.order(tank, action, line, sink)
    }

    /// The first half of a `BOT` line: finds its tank.
    pub(super) fn tank_for_bot(
        &mut self,
        name: &Name,
        span: &Span,
        sink: &mut Sink,
    ) -> Result<TankId, RunError> {
        self.statement(CaseLine::InBattle, span, sink)?;
        self.ordered_tank(None, name, &span.line, sink)
    }

    pub(super) fn hand_over(
        &mut self,
        tank: TankId,
        (name, driver): (&str, Box<dyn ScriptDriver>),
        line: &Span,
        meter: &Meter,
        sink: &mut Sink,
    ) -> io::Result<()> {
        self.drivers.add(tank, driver, line.clone(), meter);
        self.battle_mut().hand_over(tank, name, line, sink)
    }

    pub(crate) fn wait(
        &mut self,
        seconds: Spanned<i64>,
        span: &Span,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        self.enter(CaseLine::InBattle, &|| span.clone(), sink)?;
        self.battle_mut().wait(seconds, &span.line)?;
        self.catch_up(sink)
    }

    pub(crate) fn open_tournament(
        &mut self,
        players: Option<Spanned<i64>>,
        span: &Span,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        self.statement(CaseLine::Open(Game::Tournament), span, sink)?;
        let Some(players) = players else { return Ok(()) };
        Ok(self.tournament_mut().fix_players(players.value, span.line.span(players.extent))?)
    }

    /// Takes a statement that does no more to the cases than its kind says.
    pub(crate) fn statement(
        &mut self,
        line: CaseLine,
        span: &Span,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        self.enter(line, &|| span.clone(), sink).map(drop)
    }

    pub(crate) fn end(
        &mut self,
        closing: Closing,
        span: &Span,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        let closes = self.enter(CaseLine::End, &|| span.clone(), sink)?;
        sink.event(ScriptEvent::Ending(span))?;
        self.close(closes, closing, sink)
    }

    /// Takes the end of an included file, or of the script.
    pub(crate) fn end_of_input(&mut self, end: CaseLine, sink: &mut Sink) -> Result<(), RunError> {
        let closes =
            self.enter(end, &|| unreachable!("the end of the input has no place"), sink)?;
        self.close(closes, Closing::Print, sink)
    }

    pub(crate) fn message(&mut self, message: Message, sink: &mut Sink) -> io::Result<()> {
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
            &Outcome::Message(MessageOutcome { case, cipher, is_cracked, original, text }),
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
        sink: &mut Sink,
    ) -> io::Result<(LinesTaken, Option<(i64, Span)>)> {
        let most = most.min(self.tracker.plain_lines_ahead());
        let (taken, time) = match self.open_game() {
            Some(Game::Tournament) if most > 0 => {
                (self.tournament_mut().run_matches(unread, most), None)
            }
            Some(Game::Battle) if most > 0 && self.drivers.is_empty() => {
                self.battle_mut().run_orders(unread, most, sink)?
            }
            _ => Default::default(),
        };
        self.tracker.skip_plain_lines(taken.lines);
        Ok((taken, time))
    }

    /// Lets the fast path decode the messages at the start of `input`, and gives their lines of text.
    pub(crate) fn run_messages<'s>(
        &mut self,
        input: &[u8],
        reader: &'s mut MessageReader,
    ) -> (LinesTaken, &'s [u8]) {
        let (taken, text) = reader.take(if self.tracker.is_between_cases() { input } else { &[] });
        self.begun += taken.lines / 3;
        if let [lines @ .., b'\n'] = text {
            let last = &lines[memchr::memrchr(b'\n', lines).map_or(0, |at| at + 1)..];
            self.latest_message =
                Value::text(String::from_utf8_lossy(last), &mut Meter::unlimited()).ok();
        }
        (taken, text)
    }

    /// Finds an order's tank, and runs the clock to its time.
    fn ordered_tank(
        &mut self,
        time: Option<Spanned<i64>>,
        name: &Name,
        line: &dyn Locate,
        sink: &mut Sink,
    ) -> Result<TankId, RunError> {
        let span = || line.span(name.extent);
        self.new_work += self.battle_mut().work_of_finding_tank() as u64;
        let tank =
            self.battle_mut().tank_named(&name.value, span).map_err(|error| match self.bot {
                Some(_) => error
                    .with_fix(None)
                    .with_help(tr!("a bot's own tank is `$me`, and `foes()` gives the others")),
                None => error,
            })?;
        self.check_may_order(tank, span)?;
        if let Some(time) = time {
            self.battle_mut().set_clock(time, line)?;
            self.catch_up(sink)?;
        }
        Ok(tank)
    }

    /// Inside `IMAGINE` no bot acts, and any tank may be ordered.
    #[inline]
    fn check_may_order(&self, tank: TankId, span: impl FnOnce() -> Span) -> Result<(), Diagnostic> {
        let battle = self.battle.as_ref().expect("a battle is open");
        match self.own_tank() {
            _ if battle.is_imagined() => Ok(()),
            Some(own) if own != tank => Err(not_own_tank(battle.name(tank), span())),
            _ => self.drivers.check_free(battle, tank, span),
        }
    }

    #[inline]
    fn order(
        &mut self,
        tank: TankId,
        written: Spanned<ActionSyntax<Spanned<i64>>>,
        line: &dyn Locate,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        let (action, span) =
            (battle_rules::action(written.value, line)?, || line.span(written.extent));
        let battle = self.battle.as_mut().expect("a battle is open");
        if let Some(bot) = self.bot.as_mut().filter(|_| !battle.is_imagined()) {
            bot.turn.order(action, span())?;
        }
        battle.order(tank, action, span, sink)
    }

    /// Plays the battle up to the second that its clock is set to.
    #[inline]
    fn catch_up(&mut self, sink: &mut Sink) -> Result<(), RunError> {
        let battle = self.battle.as_mut().expect("a battle is open");
        match battle.target_second() {
            second if second == battle.engine.clock() => Ok(()),
            second if battle.is_imagined() => Ok(battle.play_to(second, sink)?),
            _ if self.bot.is_some() => Ok(()),
            second => self.drivers.play_to(second, battle, sink),
        }
    }

    /// Moves to the line's case, and gives the game to close once the line has run.
    #[inline]
    fn enter(
        &mut self,
        line: CaseLine,
        span: &dyn Fn() -> Span,
        sink: &mut Sink,
    ) -> Result<Option<Game>, RunError> {
        let transition = self.tracker.step(line, span);
        if let Some(mistake) = transition.mistake {
            return Err(Diagnostic::from(*mistake).into());
        }
        if let Some(header) = transition.empty_tournament {
            self.begin_tournament(Some(&header), span)?;
            self.close(Some(Game::Tournament), Closing::Print, sink)?;
        }
        match transition.opens {
            Some((Game::Battle, Some(header))) => {
                self.begin_battle(BattleKind::Counted, header.span.clone(), sink)?;
            }
            Some((Game::Battle, None)) if line == CaseLine::OpenDuel => {
                self.begin_battle(BattleKind::Duel, span(), sink)?;
            }
            Some((Game::Battle, None)) => self.begin_battle(BattleKind::Open, span(), sink)?,
            Some((Game::Tournament, header)) => self.begin_tournament(header.as_deref(), span)?,
            None => {}
        }
        Ok(transition.closes)
    }

    #[cold]
    fn begin_battle(&mut self, kind: BattleKind, opener: Span, sink: &mut Sink) -> io::Result<()> {
        let case = self.begin_case(opener);
        let battle = self.battle.insert(BattleCase::new(case, self.detail, kind));
        if self.detail == Detail::Events {
            sink.event(ScriptEvent::BattleOpened(&battle.case, kind))?;
        }
        Ok(())
    }

    #[cold]
    fn begin_tournament(
        &mut self,
        header: Option<&Header>,
        span: &dyn Fn() -> Span,
    ) -> Result<(), RunError> {
        let case = self.begin_case(header.map_or_else(span, |header| header.span.clone()));
        let tournament = self.tournament.insert(TournamentCase::new(case, self.rounding));
        let Some(header) = header else { return Ok(()) };
        Ok(tournament
            .fix_players(header.counts[0].value.cast_signed(), header.span_of(LineKind::Tank))?)
    }

    fn close(
        &mut self,
        game: Option<Game>,
        closing: Closing,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        let outcome = match game {
            None => return Ok(()),
            Some(Game::Battle) => Outcome::Battle(self.close_battle(sink)?),
            Some(Game::Tournament) => {
                self.count_players();
                let outcome = self.tournament_mut().outcome();
                if self.detail >= Detail::Warnings
                    && let Some(warning) = warnings::rounding_tie(&outcome)
                {
                    sink.warning(warning);
                }
                Outcome::Tournament(outcome)
            }
        };
        Ok(self.deliver(&outcome, closing, sink)?)
    }

    fn close_battle(&mut self, sink: &mut Sink) -> Result<BattleOutcome, RunError> {
        let battle = self.battle.as_mut().expect("a battle is open");
        let outcome = battle
            .check_end()
            .and_then(|()| self.drivers.play_out(battle, sink))
            .and_then(|()| battle.close(sink));
        // After an error the battle is no longer open, and has no result to be asked about.
        outcome.inspect_err(|_| self.battle = None)
    }

    fn deliver(&self, outcome: &Outcome, closing: Closing, sink: &mut Sink) -> io::Result<()> {
        match (closing, self.detail) {
            (Closing::Print, _) => sink.outcome(outcome),
            (Closing::Quiet, Detail::Events) => sink.event(ScriptEvent::ClosedQuietly(outcome)),
            (Closing::Quiet, _) => Ok(()),
        }
    }

    fn count_players(&mut self) {
        self.new_work +=
            self.tournament.as_ref().map_or(0, TournamentCase::player_count) as u64 * PLAYER;
    }

    fn begin_case(&mut self, opener: Span) -> Case {
        self.new_work += NEW_CASE;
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

#[cold]
fn not_own_tank(name: &str, span: Span) -> Diagnostic {
    let message =
        tr!("a bot can only give orders to its own tank, not to {name}", name = quoted(name));
    Diagnostic::error(Code::BotRule, span, message).with_help(tr!(
        "the bot's own tank is `$me`; inside `IMAGINE` it can give orders to any tank"
    ))
}
