//! One tank, and what an order does to it.

use std::fmt;

use super::geometry::{Crossing, Heading, Point, Turn};

/// A tank's place in the order of declaration. Tanks start on different crossings, so it is small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TankId(pub(crate) u8);

impl TankId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Move,
    Stop,
    Shoot,
    Turn(Turn),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move => f.write_str("MOVE"),
            Self::Stop => f.write_str("STOP"),
            Self::Shoot => f.write_str("SHOOT"),
            Self::Turn(turn) => write!(f, "TURN {}", turn.degrees()),
        }
    }
}

/// An action spelt out so that obeying it takes no branch: orders come in no pattern that a
/// processor could predict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effect {
    turn: Turn,
    starts: bool,
    may_move: bool,
    pub(crate) fires: bool,
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self {
            turn: if let Action::Turn(turn) = action { turn } else { Turn::NONE },
            starts: action == Action::Move,
            may_move: action != Action::Stop,
            fires: action == Action::Shoot,
        }
    }
}

/// A tank at a whole second. A destroyed one stays, still, where its last second began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tank {
    pub(crate) at: Crossing,
    pub(crate) heading: Heading,
    pub(crate) moving: bool,
    pub(crate) alive: bool,
}

impl Tank {
    #[inline]
    pub(super) fn obey(&mut self, effect: Effect) {
        self.heading = self.heading.turned(effect.turn);
        self.moving = (self.moving | effect.starts) & effect.may_move & self.alive;
    }

    /// Whether it is moving with the wall right ahead.
    #[inline]
    pub(crate) fn presses_on_wall(self) -> bool {
        self.moving & (self.at.track(self.heading).ahead == self.at)
    }

    /// Where it will stand when the coming second ends.
    #[inline]
    pub(super) fn destination(self) -> Crossing {
        std::hint::select_unpredictable(self.moving, self.at.track(self.heading).ahead, self.at)
    }

    /// Where it is this many sixths into the coming second.
    pub(crate) fn place_after(self, sixths: u8) -> Point {
        self.at.advanced(self.heading, if self.moving { sixths } else { 0 })
    }
}
