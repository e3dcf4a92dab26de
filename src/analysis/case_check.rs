//! Follows the cases through the top-level lines of the text, and holds each line to their rules.

use indexmap::IndexMap;

use super::names::Names;
use super::recovery::{Effects, Recovery};
use super::wording;
use crate::cases::battle_rules::{self, Clock, PlacedTank};
use crate::cases::{CaseLine, CaseMistake, CaseTracker, CaseTransition, Players};
use crate::diagnostic::{Code, Diagnostic, Locate, Span};
use crate::solvers::battle::Crossing;
use crate::syntax::{
    Broken, Data, Expr, Game, Intent, Keywords, LineKind, Name, OrderLine, Spanned, TankLine,
};

/// A battle has room for 169 tanks. More names than this are mistakes, and are not kept.
const MAX_NAMES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(super) struct CaseCheck {
    pub(super) tracker: CaseTracker,
    /// What is wrong with the latest line. The analysis takes these after each one.
    pub(super) mistakes: Vec<Diagnostic>,
    /// Counts the cases, to tell the tanks of one from those of another.
    case: u64,
    tanks: IndexMap<Box<str>, PlacedTank, foldhash::fast::RandomState>,
    clock: Clock,
    players: Players,
    recovery: Recovery,
    /// A case was reported as left open or never opened, and its `END` may still come. Unlike
    /// `recovery`, this outlasts a boundary.
    expects_stray_end: bool,
    /// The case with the stray `END` is a battle, whose orders may go on as well.
    has_interrupted_battle: bool,
}

impl CaseCheck {
    /// In a battle whose tanks the text does not show.
    pub(super) fn within_battle(opener: &Span) -> Self {
        let mut check = Self::default();
        check.tracker.step(CaseLine::Open(Game::Battle), &|| opener.clone());
        check.recovery.unknown_tanks = true;
        check
    }

    pub(super) fn keywords(&self) -> Keywords {
        match self.tracker.is_counting() {
            true if !self.recovery.unknown_boundaries => Keywords::Free,
            false if !self.recovery.may_be_counted => Keywords::Reserved,
            _ => Keywords::Either,
        }
    }

    pub(super) fn likely_line(&self) -> Option<LineKind> {
        self.tracker.next_counted().or(match self.tracker.open_game()? {
            Game::Tournament => Some(LineKind::Match),
            Game::Battle if self.tanks.is_empty() && !self.recovery.unknown_tanks => {
                Some(LineKind::Tank)
            }
            Game::Battle => Some(LineKind::Order),
        })
    }

    pub(super) fn is_certain(&self) -> bool {
        !self.recovery.unknown_boundaries && self.recovery.possible_tank_names.is_empty()
    }

    pub(super) fn has_tank(&self, name: &str) -> bool {
        self.tanks.contains_key(name)
    }

    pub(super) fn plain_lines_ahead(&self) -> u64 {
        // The first match settles how the players are known, so it must be seen here.
        let is_unsettled = match self.tracker.open_game() {
            Some(Game::Tournament) => matches!(self.players, Players::Unsettled),
            Some(Game::Battle) | None => false,
        };
        if is_unsettled || self.recovery.rewound_to.is_some() {
            0
        } else {
            self.tracker.plain_lines_ahead()
        }
    }

    pub(super) fn skip_plain_lines(
        &mut self,
        lines: u64,
        time: Option<(Spanned<i64>, &dyn Locate)>,
    ) {
        self.tracker.skip_plain_lines(lines);
        if let Some((time, line)) = time {
            self.run_clock(time, line);
        }
    }

    /// Moves to the line's case, and reports what is wrong with its place.
    pub(super) fn step(&mut self, line: CaseLine, span: &dyn Fn() -> Span) -> CaseTransition {
        let was_counting = self.tracker.is_counting();
        let mut transition = self.tracker.step(line, span);
        let mistake = transition.mistake.take();
        let is_explained = mistake.as_deref().is_some_and(|mistake| match mistake {
            CaseMistake::NothingToEnd { .. } if self.expects_stray_end => true,
            CaseMistake::NoBattle(_) if self.has_interrupted_battle => true,
            _ => self.recovery.explains(mistake),
        });
        let is_boundary =
            line.is_boundary() || (line == CaseLine::EndOfIncludedFile && was_counting);
        if is_boundary {
            self.forget_case();
        } else if transition.opens.is_some() && !was_counting {
            self.clear_record();
        }
        if let Some((Game::Tournament, Some(header))) = &transition.opens {
            self.fix_players(header.counts[0].value.cast_signed(), header.span_of(LineKind::Tank));
        }
        if let Some(mistake) = mistake {
            self.recover_from(&mistake, line, is_explained);
            if !is_explained {
                self.mistakes.push((*mistake).into());
            }
        }
        transition
    }

    fn recover_from(&mut self, mistake: &CaseMistake, line: CaseLine, is_explained: bool) {
        match mistake {
            CaseMistake::AlreadyOpen { game, .. }
            | CaseMistake::MisplacedTerminator { game, .. } => {
                self.expects_stray_end |= !is_explained;
                self.has_interrupted_battle = match game {
                    Game::Battle => !is_explained,
                    Game::Tournament => false,
                };
            }
            CaseMistake::NothingToEnd { .. } => {
                (self.expects_stray_end, self.has_interrupted_battle) = (false, false);
            }
            CaseMistake::MissingTime { .. } => {}
            _ if line.is_boundary() => {}
            // The line may belong to another case. If the mistake is explained, code that did
            // not run may have opened that case, and no header is missing.
            _ => {
                self.has_interrupted_battle = false;
                self.recovery.may_be_counted |=
                    !is_explained && !matches!(mistake, CaseMistake::NoBattle(_));
                self.recovery.lose_track();
            }
        }
    }

    pub(super) fn forget_case(&mut self) {
        self.clear_record();
        self.recovery = Recovery::default();
    }

    fn clear_record(&mut self) {
        self.tanks.clear();
        (self.case, self.clock, self.players) =
            (self.case + 1, Clock::default(), Players::Unsettled);
    }

    /// Forgets what code with these effects may have changed, since the analysis does not run it.
    pub(super) fn invalidate(&mut self, effects: Effects) {
        let may_open = self.tracker.open_game().is_none()
            && (effects.has(Effects::TANKS) || effects.has(Effects::MATCHES));
        // Among counted lines no code may stand, which is reported as such.
        if (effects.has(Effects::BOUNDARIES) || may_open) && !self.tracker.is_counting() {
            self.tracker = CaseTracker::default();
            self.clear_record();
            self.recovery.lose_track();
            self.recovery.may_be_stale = false;
        }
        self.recovery.unknown_tanks |= effects.has(Effects::TANKS);
        self.recovery.unknown_clock |= effects.has(Effects::CLOCK);
    }

    /// Stops trusting where cases begin and end, since a broken line may mean something else.
    pub(super) fn invalidate_boundaries(&mut self, transition: &CaseTransition) {
        self.recovery.unknown_boundaries |= matches!(transition.opens, Some((_, None)));
        self.expects_stray_end |= transition.closes.is_some();
    }

    pub(super) fn data(
        &mut self,
        data: &Data,
        line: &dyn Locate,
        names: &mut Names,
    ) -> CaseTransition {
        let span = &|| line.span(data.extent());
        if let Data::Header([Spanned { value: 0, extent }, _]) = data {
            let transition = self.unreadable_header(span);
            self.mistakes.push(CaseMistake::EmptyHeader(line.span(*extent)).into());
            return transition;
        }
        let transition = self.step(CaseLine::of(data), span);
        match data {
            Data::Header(_) | Data::Terminator(_) => {}
            Data::Tank(tank) => self.tank(tank, line, span(), names),
            Data::Order(order) => self.order(order, line, names),
            Data::Match(sides) => {
                if self.recovery.may_be_stale {
                    self.players = Players::Unsettled;
                }
                self.mistakes.extend(self.players.check_match(sides, line).err());
            }
        }
        transition
    }

    pub(super) fn tournament(&mut self, span: &Span, players: Option<&Expr>) -> CaseTransition {
        let transition = self.step(CaseLine::Open(Game::Tournament), &|| span.clone());
        if let Some(count) = players.and_then(Expr::literal_integer) {
            self.fix_players(count.value, span.line.span(count.extent));
        }
        transition
    }

    /// The walker has checked its fields, and declared its name.
    pub(super) fn computed_tank(
        &mut self,
        span: &Span,
        fields: &[Expr; 4],
        names: &mut Names,
    ) -> CaseTransition {
        let transition = self.step(CaseLine::Computed(LineKind::Tank), &|| span.clone());
        match fields[0].literal_text() {
            Some(name) => {
                self.place(&fields[0].field((&**name).into()), None, span.clone(), names);
            }
            None => self.recovery.unknown_tanks = true,
        }
        transition
    }

    pub(super) fn computed_order(&mut self, span: &Span, time: Option<&Expr>) -> CaseTransition {
        let transition = self.step(CaseLine::Computed(LineKind::Order), &|| span.clone());
        match time.map(Expr::literal_integer) {
            Some(Some(time)) => self.run_clock(time, &span.line),
            Some(None) => self.recovery.unknown_clock = true,
            None => {}
        }
        transition
    }

    pub(super) fn wait(&mut self, span: &Span, seconds: &Expr) -> CaseTransition {
        let transition = self.step(CaseLine::InBattle, &|| span.clone());
        match seconds.literal_integer() {
            Some(seconds) => self.mistakes.extend(self.clock.wait(seconds, &span.line).err()),
            None => self.recovery.unknown_clock = true,
        }
        transition
    }

    pub(super) fn test(&mut self, span: &Span) -> CaseTransition {
        let was_counting = self.tracker.is_counting();
        let transition = self.step(CaseLine::OtherStatement, &|| span.clone());
        if let Some(game) = self.tracker.open_game().filter(|_| self.is_certain() && !was_counting)
        {
            self.mistakes.push(wording::test_in_case(span, game));
        }
        transition
    }

    /// Does what a line that did not parse was meant to.
    pub(super) fn broken(&mut self, broken: &Broken, span: &Span) -> CaseTransition {
        let line = match broken.intent {
            Intent::Header => return self.unreadable_header(&|| span.clone()),
            Intent::Unknown | Intent::Several => None,
            Intent::Line(kind) => Some(CaseLine::Plain(kind)),
            Intent::Terminator => Some(CaseLine::Terminator),
            Intent::Start => Some(CaseLine::Start),
            Intent::End => Some(CaseLine::End),
            Intent::Open(game) => Some(CaseLine::Open(game)),
            _ => Some(CaseLine::OtherStatement),
        };
        let transition = line.map(|line| self.step(line, &|| span.clone())).unwrap_or_default();
        self.invalidate_boundaries(&transition);
        let recovery = &mut self.recovery;
        if matches!(broken.intent, Intent::Unknown | Intent::Line(LineKind::Tank)) {
            let has_room = recovery.possible_tank_names.len() < MAX_NAMES;
            recovery.unknown_tanks |= !has_room || (broken.words.is_empty() && line.is_some());
            recovery.possible_tank_names.extend(broken.words.iter().filter(|_| has_room).cloned());
        }
        match broken.intent {
            Intent::Unknown if self.tracker.is_counting() => recovery.uncounted_lines += 1,
            // It may have been an `END`.
            Intent::Unknown if self.tracker.open_game().is_some() => {
                (recovery.unknown_boundaries, recovery.may_be_stale) = (true, true);
            }
            // With a number in it, it may have been a header.
            Intent::Unknown if span.text().contains(char::is_numeric) => {
                (recovery.unknown_boundaries, recovery.may_be_counted) = (true, true);
            }
            Intent::Unknown => self.expects_stray_end = true,
            Intent::End | Intent::Several => recovery.lose_track(),
            _ => {}
        }
        transition
    }

    fn unreadable_header(&mut self, span: &dyn Fn() -> Span) -> CaseTransition {
        let transition = self.step(CaseLine::Start, span);
        (self.recovery.unknown_boundaries, self.recovery.may_be_counted) = (true, true);
        transition
    }

    fn fix_players(&mut self, count: i64, span: Span) {
        match Players::fixed(count, span) {
            Ok(players) => self.players = players,
            Err(error) => {
                self.recovery.unknown_boundaries = true;
                self.mistakes.push(error);
            }
        }
    }

    fn tank(&mut self, tank: &TankLine, line: &dyn Locate, span: Span, names: &mut Names) {
        let placement = battle_rules::placement(tank, line);
        let place = placement.as_ref().ok().map(|&(at, _)| at);
        self.mistakes.extend(placement.err());
        self.place(&tank.name, place, span, names);
    }

    /// A tank that is refused still declares its name.
    fn place(&mut self, name: &Name, at: Option<Spanned<Crossing>>, line: Span, names: &mut Names) {
        let name_span = || line.line.span(name.extent);
        let placed = self.tanks.iter().map(|(name, tank)| (&**name, tank));
        let conflict = battle_rules::check_new_tank(name, at, &line.line, placed, &self.clock);
        // While the clock or the tanks are unknown, only a repeated name is certain to fail.
        let is_known = !self.recovery.unknown_clock && !self.recovery.unknown_tanks;
        if let Err(conflict) = conflict
            && (is_known || conflict.kind() == Code::DuplicateTank)
        {
            if !self.recovery.may_be_stale {
                self.mistakes.push(conflict);
            }
            if self.clock.second > 0 {
                // It may be the first tank of the next battle, after a forgotten `END`.
                (self.clock, self.recovery.may_be_stale) = (Clock::default(), true);
            }
        }
        names.declare_tank(&name.value, name_span, self.case);
        self.recovery.unknown_tanks |= self.tanks.len() == MAX_NAMES;
        if self.tanks.len() < MAX_NAMES {
            let placed = PlacedTank { line, at: at.map(|at| at.value) };
            self.tanks.entry((*name.value).into()).or_insert(placed);
        }
    }

    fn order(&mut self, order: &OrderLine, line: &dyn Locate, names: &mut Names) {
        let (name, span) = (&*order.tank.value, || line.span(order.tank.extent));
        if !self.has_tank(name) && !self.recovery.possible_tank_names.contains(name) {
            if self.recovery.unknown_tanks {
                names.use_tank(name, span, false);
            } else {
                let known: Vec<_> = self.tanks.keys().map(AsRef::as_ref).collect();
                self.mistakes.push(names.unknown_tank(name, span(), &known));
            }
        }
        if let Some(time) = order.time {
            self.run_clock(time, line);
        }
        for action in &order.actions {
            self.mistakes.extend(battle_rules::action(action.value, line).err());
        }
    }

    fn run_clock(&mut self, time: Spanned<i64>, line: &dyn Locate) {
        let recovery = &mut self.recovery;
        if (0..self.clock.second.into()).contains(&time.value) {
            let was_reported =
                recovery.rewound_to.replace(time.value).is_some_and(|to| to <= time.value);
            if was_reported || recovery.unknown_clock || recovery.may_be_stale {
                return;
            }
        }
        match self.clock.run_to(time, line) {
            Ok(()) => (recovery.rewound_to, recovery.unknown_clock) = (None, false),
            Err(error) => self.mistakes.push(error),
        }
    }
}
