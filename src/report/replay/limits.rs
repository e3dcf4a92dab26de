//! How much a page may hold before it is too long to follow and slow to open.

use std::fmt;

use crate::diagnostic::grouped;
use crate::report::Recording;

/// About five times what the longest contest battle can have.
const EVENTS_IN_A_BATTLE: usize = 10_000;
const EVENTS_ON_A_PAGE: usize = 100_000;
const BATTLES_ON_A_PAGE: usize = 1_000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum TooLarge {
    LongBattle { case: u64 },
    ManyEvents,
    ManyBattles,
}

/// What a page holds so far. Placing a tank counts as an event.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    battles: usize,
    events: usize,
}

impl Size {
    /// The size with one more battle, if that fits.
    pub(super) fn with(self, battle: &Recording) -> Result<Self, TooLarge> {
        let events = battle.tanks.len() + battle.events.len();
        let size = Self { battles: self.battles + 1, events: self.events + events };
        if events > EVENTS_IN_A_BATTLE {
            Err(TooLarge::LongBattle { case: battle.case.number() })
        } else if size.events > EVENTS_ON_A_PAGE {
            Err(TooLarge::ManyEvents)
        } else if size.battles > BATTLES_ON_A_PAGE {
            Err(TooLarge::ManyBattles)
        } else {
            Ok(size)
        }
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (subject, limit, things) = match self {
            Self::LongBattle { case } => (format!("case {case} has"), EVENTS_IN_A_BATTLE, "events"),
            Self::ManyEvents => ("the battles have".to_owned(), EVENTS_ON_A_PAGE, "events"),
            Self::ManyBattles => ("there are".to_owned(), BATTLES_ON_A_PAGE, "battles"),
        };
        write!(f, "{subject} more than {} {things}, too many for a useful replay", grouped(limit))
    }
}
