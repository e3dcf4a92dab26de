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

/// A tank at a whole second. A destroyed one stays, still, where its last second began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tank {
    pub(crate) at: Crossing,
    pub(crate) heading: Heading,
    pub(crate) moving: bool,
    pub(crate) alive: bool,
}

impl Tank {
    /// Has no branches: orders come in no pattern that a processor could predict.
    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "lazy operators are branches")]
    pub(super) fn obey(&mut self, action: Action) {
        let turn = if let Action::Turn(turn) = action { turn } else { Turn::NONE };
        let (starts, stops) = (matches!(action, Action::Move), matches!(action, Action::Stop));
        self.heading = self.heading.turned(turn);
        self.moving = (self.moving | starts) & !stops & self.alive;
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
