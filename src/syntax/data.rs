//! The data lines, which hold literals only. pest and the fast path both yield these.

use std::borrow::Cow;
use std::fmt;

use smallvec::SmallVec;

use crate::diagnostic::Extent;
use crate::language::tr;
use crate::solvers::tournament::Move;

/// A value, and the part of its line that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spanned<T> {
    pub(crate) value: T,
    pub(crate) extent: Extent,
}

pub(crate) type Name<'a> = Spanned<Cow<'a, str>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Data<'a> {
    Header([Spanned<u64>; 2]),
    Terminator(Spanned<Terminator>),
    Tank(TankLine<'a>),
    Match([Side<'a>; 2]),
    Order(OrderLine<'a>),
}

impl Data<'_> {
    /// A header, unless both counts are 0.
    pub(super) fn pair(counts: [Spanned<u64>; 2]) -> Self {
        match counts {
            [Spanned { value: 0, extent }, Spanned { value: 0, extent: last }] => {
                Self::Terminator(Spanned {
                    value: Terminator::TwoZeros,
                    extent: extent.through(last),
                })
            }
            _ => Self::Header(counts),
        }
    }

    /// From the first field to the last.
    pub(crate) fn extent(&self) -> Extent {
        match self {
            Self::Header([first, second]) => first.extent.through(second.extent),
            Self::Terminator(terminator) => terminator.extent,
            Self::Tank(tank) => tank.name.extent.through(tank.facing.extent),
            Self::Match([first, second]) => first.player.extent.through(second.shows.extent),
            Self::Order(order) => {
                let first = order.time.map_or(order.tank.extent, |time| time.extent);
                order.actions.last().map_or(first, |last| first.through(last.extent))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terminator {
    Zero,
    TwoZeros,
    EndOfInput,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TankLine<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) x: Spanned<i64>,
    pub(crate) y: Spanned<i64>,
    pub(crate) facing: Spanned<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Player<'a> {
    Number(i64),
    Name(Cow<'a, str>),
}

impl fmt::Display for Player<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Side<'a> {
    pub(crate) player: Spanned<Player<'a>>,
    pub(crate) shows: Spanned<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OrderLine<'a> {
    pub(crate) time: Option<Spanned<i64>>,
    pub(crate) tank: Name<'a>,
    pub(crate) actions: SmallVec<[Spanned<ActionSyntax<Spanned<i64>>>; 1]>,
}

/// An action as it is written: the angle is not yet known to be a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActionSyntax<Angle> {
    Move,
    Stop,
    Shoot,
    Turn(Angle),
}

impl<Angle> ActionSyntax<Angle> {
    /// The same action with its angle converted.
    pub(crate) fn try_map<T, E>(
        &self,
        convert: impl FnOnce(&Angle) -> Result<T, E>,
    ) -> Result<ActionSyntax<T>, E> {
        Ok(match self {
            Self::Move => ActionSyntax::Move,
            Self::Stop => ActionSyntax::Stop,
            Self::Shoot => ActionSyntax::Shoot,
            Self::Turn(angle) => ActionSyntax::Turn(convert(angle)?),
        })
    }

    /// The action without an angle that has this name, in any letter case.
    pub(super) fn named(word: &[u8]) -> Option<Self> {
        [("MOVE", Self::Move), ("STOP", Self::Stop), ("SHOOT", Self::Shoot)]
            .into_iter()
            .find_map(|(name, action)| name.as_bytes().eq_ignore_ascii_case(word).then_some(action))
    }
}

/// The data lines that make up a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    Tank,
    Order,
    Match,
}

impl LineKind {
    pub(crate) fn game(self) -> Game {
        match self {
            Self::Tank | Self::Order => Game::Battle,
            Self::Match => Game::Tournament,
        }
    }

    /// The English word, which in upper case is the keyword of a computed tank or match.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tank => "tank",
            Self::Order => "order",
            Self::Match => "match",
        }
    }

    /// The word for such a line in prose.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Tank => tr!("tank line"),
            Self::Order => tr!("order"),
            Self::Match => tr!("match"),
        }
    }
}

/// The kinds of case that stay open over several statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Game {
    Battle,
    Tournament,
}

impl Game {
    /// The name that commands and JSON use.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Battle => "battle",
            Self::Tournament => "tournament",
        }
    }

    /// The word for it in prose.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Battle => tr!("battle"),
            Self::Tournament => tr!("tournament"),
        }
    }
}
