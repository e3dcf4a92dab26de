//! The state machine that says which case a line belongs to.
//!
//! The tracker takes every line, wrong or not: a wrong one gives a [`CaseMistake`], and the state
//! goes on as the line would have it.

use std::mem;
use std::rc::Rc;

use super::header::Header;
use super::mistake::CaseMistake;
use crate::diagnostic::Span;
use crate::syntax::{Data, Game, LineKind, Spanned};

/// What a line is to the cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaseLine {
    Header([Spanned<u64>; 2]),
    Terminator,
    Start,
    /// `BATTLE` or `TOURNAMENT`.
    Open(Game),
    /// `DUEL`, which opens a battle.
    OpenDuel,
    End,
    /// A data line as a contest file may have it.
    Plain(LineKind),
    UntimedOrder,
    Computed(LineKind),
    /// `WAIT` or `BOT`, which need an open battle.
    InBattle,
    OtherStatement,
    EndOfIncludedFile,
    EndOfScript,
}

impl CaseLine {
    pub(crate) fn of(data: &Data) -> Self {
        match data {
            Data::Header(counts) => Self::Header(*counts),
            Data::Terminator(_) => Self::Terminator,
            Data::Tank(_) => Self::Plain(LineKind::Tank),
            Data::Match(_) => Self::Plain(LineKind::Match),
            Data::Order(order) if order.time.is_none() => Self::UntimedOrder,
            Data::Order(_) => Self::Plain(LineKind::Order),
        }
    }

    /// Whether no case goes on past it.
    pub(crate) fn is_boundary(self) -> bool {
        use CaseLine::{End, EndOfScript, Header, Open, OpenDuel, Start, Terminator};
        matches!(self, Header(_) | Terminator | Start | Open(_) | OpenDuel | End | EndOfScript)
    }
}

/// What a line does to the open case. Its effects happen in the order of these fields.
#[derive(Debug, Default)]
pub(crate) struct CaseTransition {
    pub(crate) mistake: Option<Box<CaseMistake>>,
    /// The header before the line was a whole tournament without matches.
    pub(crate) empty_tournament: Option<Rc<Header>>,
    /// The line begins a case, which is counted if it has a header.
    pub(crate) opens: Option<(Game, Option<Rc<Header>>)>,
    /// The line is the last of its case, or its `END`.
    pub(crate) closes: Option<Game>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CaseTracker(State);

#[derive(Clone, Debug, Default)]
enum State {
    #[default]
    BetweenCases,
    /// The next line tells what it is the header of.
    AfterHeader {
        header: Rc<Header>,
        follows_battle: bool,
    },
    Counted(Count),
    /// A counted case closed on the last line, so another data line is one too many.
    AfterCounted(Rc<Header>, Game),
    /// The span is that of the line that opened it.
    Open(Game, Span),
}

#[derive(Clone, Debug)]
struct Count {
    header: Rc<Header>,
    game: Game,
    tanks_left: u128,
    /// Orders or matches.
    lines_left: u128,
}

impl CaseTracker {
    pub(crate) fn open_game(&self) -> Option<Game> {
        match self.0 {
            State::Counted(Count { game, .. }) | State::Open(game, _) => Some(game),
            _ => None,
        }
    }

    pub(crate) fn is_between_cases(&self) -> bool {
        matches!(self.0, State::BetweenCases)
    }

    /// Whether a header has promised lines that are still to come.
    pub(crate) fn is_counting(&self) -> bool {
        matches!(self.0, State::AfterHeader { .. } | State::Counted(_))
    }

    /// The kind of line that the counted case takes next.
    pub(crate) fn next_counted(&self) -> Option<LineKind> {
        if let State::Counted(count) = &self.0 { Some(count.next().0) } else { None }
    }

    /// How many more matches or timed orders would change nothing here but a count.
    pub(crate) fn plain_lines_ahead(&self) -> u64 {
        match &self.0 {
            State::Counted(Count { tanks_left: 0, lines_left, .. }) => {
                (lines_left - 1).try_into().unwrap_or(u64::MAX)
            }
            State::Open(..) => u64::MAX,
            _ => 0,
        }
    }

    /// Takes up to [`Self::plain_lines_ahead`] lines at once.
    pub(crate) fn skip_plain_lines(&mut self, lines: u64) {
        if let State::Counted(count) = &mut self.0 {
            count.lines_left -= u128::from(lines);
        }
    }

    /// `span` gives the line's place. It is not asked at the end of a file.
    pub(crate) fn step(&mut self, line: CaseLine, span: &dyn Fn() -> Span) -> CaseTransition {
        let mut transition = CaseTransition::default();
        let mistake = match line {
            CaseLine::Plain(kind) | CaseLine::Computed(kind) => {
                self.data(line, kind, span, &mut transition)
            }
            CaseLine::UntimedOrder => self.data(line, LineKind::Order, span, &mut transition),
            CaseLine::InBattle | CaseLine::OtherStatement => self.statement(line, span),
            CaseLine::EndOfIncludedFile if matches!(self.0, State::Open(..)) => None,
            _ => self.boundary(line, span, &mut transition),
        };
        CaseTransition { mistake: mistake.map(Box::new), ..transition }
    }

    fn data(
        &mut self,
        line: CaseLine,
        kind: LineKind,
        span: &dyn Fn() -> Span,
        transition: &mut CaseTransition,
    ) -> Option<CaseMistake> {
        let game = kind.game();
        let mistake = match &mut self.0 {
            State::Open(open, _) if *open == game => return None,
            State::Open(open, opener) => {
                return Some(CaseMistake::WrongCase {
                    line: span(),
                    kind,
                    opener: opener.clone(),
                    game: *open,
                    is_counted: false,
                });
            }
            State::Counted(count) => {
                let mistake = count.take(line, kind, span);
                if count.tanks_left == 0 && count.lines_left == 0 {
                    transition.closes = Some(count.game);
                    self.0 = State::AfterCounted(count.header.clone(), count.game);
                }
                return mistake;
            }
            State::AfterHeader { header, .. } => {
                transition.opens = Some((game, Some(header.clone())));
                self.0 = State::Counted(Count::new(header.clone(), game));
                return self.data(line, kind, span, transition);
            }
            State::AfterCounted(header, counted) => {
                let is_tank = kind == LineKind::Tank && header.promised(LineKind::Order) == 0;
                let kind = if is_tank && *counted == game { kind } else { body_of(*counted) };
                Some(CaseMistake::TooManyLines { line: span(), kind, header: header.clone() })
            }
            State::BetweenCases => (kind == LineKind::Order).then(|| CaseMistake::NoBattle(span())),
        };
        (self.0, transition.opens) = (State::Open(game, span()), Some((game, None)));
        mistake
    }

    fn statement(&mut self, line: CaseLine, span: &dyn Fn() -> Span) -> Option<CaseMistake> {
        let (header, missing) = match &self.0 {
            State::AfterHeader { header, .. } => (header.clone(), 1),
            State::Counted(count) => (count.header.clone(), count.tanks_left + count.lines_left),
            State::Open(Game::Battle, _) => return None,
            state => {
                if let State::AfterCounted(..) = state {
                    self.0 = State::BetweenCases;
                }
                return (line == CaseLine::InBattle).then(|| CaseMistake::NoBattle(span()));
            }
        };
        Some(CaseMistake::NotADataLine { line: span(), header, missing })
    }

    fn boundary(
        &mut self,
        line: CaseLine,
        span: &dyn Fn() -> Span,
        transition: &mut CaseTransition,
    ) -> Option<CaseMistake> {
        let is_end_of_input = matches!(line, CaseLine::EndOfScript | CaseLine::EndOfIncludedFile);
        let follows_battle = matches!(self.0, State::AfterCounted(_, Game::Battle));
        let next = match line {
            CaseLine::Header(counts) => State::AfterHeader {
                header: Rc::new(Header { span: span(), counts }),
                follows_battle,
            },
            CaseLine::Open(game) => {
                transition.opens = Some((game, None));
                State::Open(game, span())
            }
            CaseLine::OpenDuel => {
                transition.opens = Some((Game::Battle, None));
                State::Open(Game::Battle, span())
            }
            _ => State::BetweenCases,
        };
        Some(match (mem::replace(&mut self.0, next), line) {
            (State::BetweenCases, CaseLine::End) => {
                CaseMistake::NothingToEnd { line: span(), header: None }
            }
            (State::AfterCounted(header, _), CaseLine::End) => {
                CaseMistake::NothingToEnd { line: span(), header: Some(header) }
            }
            (State::BetweenCases | State::AfterCounted(..), _) => return None,
            // A header with no lines is a tournament without matches, where it can be nothing else.
            (State::AfterHeader { header, follows_battle }, _) => {
                let is_open_form =
                    matches!(line, CaseLine::Open(_) | CaseLine::OpenDuel | CaseLine::End);
                if header.promised(LineKind::Match) > 0 || follows_battle || is_open_form {
                    return Some(CaseMistake::NoLines(header));
                }
                transition.empty_tournament = Some(header);
                return None;
            }
            (State::Counted(count), _) => count.shortfall((!is_end_of_input).then(span)),
            (State::Open(game, _), CaseLine::End | CaseLine::EndOfScript) => {
                transition.closes = Some(game);
                return None;
            }
            (State::Open(game, opener), CaseLine::Terminator) => {
                CaseMistake::MisplacedTerminator { line: span(), opener, game }
            }
            (State::Open(game, opener), _) => {
                CaseMistake::AlreadyOpen { line: span(), opener, game }
            }
        })
    }
}

impl Count {
    fn new(header: Rc<Header>, game: Game) -> Self {
        let tanks_left = match game {
            Game::Battle => header.promised(LineKind::Tank),
            Game::Tournament => 0,
        };
        Self { lines_left: header.promised(body_of(game)), header, game, tanks_left }
    }

    /// The kind of line that is due, and how many of it.
    fn next(&self) -> (LineKind, u128) {
        match self.tanks_left {
            0 => (body_of(self.game), self.lines_left),
            tanks => (LineKind::Tank, tanks),
        }
    }

    fn shortfall(&self, next: Option<Span>) -> CaseMistake {
        let (kind, missing) = self.next();
        CaseMistake::TooFewLines { header: self.header.clone(), kind, missing, next }
    }

    fn take(
        &mut self,
        line: CaseLine,
        kind: LineKind,
        span: &dyn Fn() -> Span,
    ) -> Option<CaseMistake> {
        let header = || self.header.clone();
        let left = if kind == LineKind::Tank { self.tanks_left } else { self.lines_left };
        let mistake = match line {
            _ if kind.game() != self.game => {
                let (opener, game) = (self.header.span.clone(), self.game);
                Some(CaseMistake::WrongCase { line: span(), kind, opener, game, is_counted: true })
            }
            _ if kind == LineKind::Order && self.tanks_left > 0 => {
                Some(self.shortfall(Some(span())))
            }
            _ if left == 0 => {
                return Some(CaseMistake::TooManyLines { line: span(), kind, header: header() });
            }
            CaseLine::Computed(_) => Some(CaseMistake::NotADataLine {
                line: span(),
                header: header(),
                missing: u128::MAX,
            }),
            CaseLine::UntimedOrder => {
                Some(CaseMistake::MissingTime { line: span(), header: header() })
            }
            _ => None,
        };
        if kind == LineKind::Order || self.tanks_left == 0 {
            self.lines_left = self.lines_left.saturating_sub(1);
        } else {
            self.tanks_left -= 1;
        }
        mistake
    }
}

/// The kind of the lines after any tanks.
fn body_of(game: Game) -> LineKind {
    match game {
        Game::Battle => LineKind::Order,
        Game::Tournament => LineKind::Match,
    }
}
