//! What happens in a battle. `Tag` is whatever the caller uses to tell orders apart.

use std::sync::Arc;

use super::geometry::{Crossing, Heading, Point, Sixths};
use super::tank::{Action, Tank, TankId};

#[derive(Clone, Debug)]
pub(crate) struct Shot<Tag> {
    /// Counts the battle's shots from 0.
    pub(crate) number: u64,
    pub(crate) by: TankId,
    pub(crate) fired: u32,
    pub(crate) from: Crossing,
    pub(crate) heading: Heading,
    pub(crate) order: Tag,
}

#[derive(Clone, Debug)]
pub(crate) struct Hit<Tag> {
    pub(crate) time: Sixths,
    pub(crate) tank: TankId,
    pub(crate) at: Point,
    /// Every shot that exploded, in order of firing.
    pub(crate) shots: Vec<Shot<Tag>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Event<Tag> {
    /// A living tank obeys, and is then as `after`. Each `SHOOT` makes the next [`Shot`].
    Obeyed {
        second: u32,
        tank: TankId,
        action: Action,
        order: Tag,
        after: Tank,
    },
    /// An order goes to a destroyed tank.
    Ignored {
        second: u32,
        tank: TankId,
        action: Action,
        order: Tag,
    },
    StoppedAtWall {
        second: u32,
        tank: TankId,
        at: Crossing,
    },
    /// The tank would stand here if touching the wall stopped it, but `turn` came in time.
    DroveOnFromWall {
        second: u32,
        tank: TankId,
        at: Crossing,
        turn: Tag,
    },
    /// The shot is on the boundary at `time`, and gone right after.
    ShotLeft {
        time: Sixths,
        at: Point,
        shot: Shot<Tag>,
    },
    Hit(Hit<Tag>),
    /// Two tanks share a place for the first time. `order` last set one of them on its course.
    Met {
        time: Sixths,
        tanks: [TankId; 2],
        at: Point,
        order: Tag,
    },
    /// From now on the tank takes its orders from this bot.
    HandedOver {
        second: u32,
        tank: TankId,
        bot: Arc<str>,
        line: Tag,
    },
    /// The tank's bot prints.
    Printed {
        second: u32,
        tank: TankId,
        text: Arc<str>,
        line: Tag,
    },
}

impl<Tag> Event<Tag> {
    pub(crate) fn time(&self) -> Sixths {
        match *self {
            Self::Obeyed { second, .. }
            | Self::Ignored { second, .. }
            | Self::HandedOver { second, .. }
            | Self::Printed { second, .. }
            | Self::StoppedAtWall { second, .. }
            | Self::DroveOnFromWall { second, .. } => Sixths::new(second, 0),
            Self::ShotLeft { time, .. } | Self::Hit(Hit { time, .. }) | Self::Met { time, .. } => {
                time
            }
        }
    }
}
