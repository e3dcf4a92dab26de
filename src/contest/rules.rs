//! The three contest problems, and the limits that their input keeps.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::language::tr;
use crate::syntax::{Game, Terminator};

pub(crate) const MAX_MESSAGES: usize = 100;
pub(crate) const MESSAGE_LENGTH: RangeInclusive<usize> = 1..=200;
pub(crate) const PLAYERS: RangeInclusive<usize> = 1..=100;
/// How often each pair of players meets.
pub(crate) const MEETINGS: RangeInclusive<usize> = 1..=100;
pub(crate) const TANKS: RangeInclusive<usize> = 1..=10;
pub(crate) const ORDERS: RangeInclusive<usize> = 1..=1000;
pub(crate) const LAST_SECOND: u32 = 30;
/// In letters.
pub(crate) const NAME_LENGTH: RangeInclusive<usize> = 1..=10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    Message,
    Tournament,
    Battle,
}

impl From<Game> for Problem {
    fn from(game: Game) -> Self {
        match game {
            Game::Battle => Self::Battle,
            Game::Tournament => Self::Tournament,
        }
    }
}

impl Problem {
    pub(crate) const ALL: [Self; 3] = [Self::Message, Self::Tournament, Self::Battle];

    /// The name that commands use comes first, and then the others by which it is known.
    pub(crate) fn names(self) -> &'static [&'static str] {
        match self {
            Self::Message => &["message", "caesar", "1298", "poj1298", "凯撒密码"],
            Self::Tournament => {
                &["tournament", "rps", "2654", "poj2654", "10903", "uva10903", "石头剪子布"]
            }
            Self::Battle => &["battle", "robocode", "2729", "poj2729", "坦克大战"],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.names()[0]
    }

    /// Takes any of its names, in any letter case.
    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|problem| problem.names().iter().any(|name| name.eq_ignore_ascii_case(word)))
    }

    /// The word for one of its cases in prose.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Message => tr!("message"),
            Self::Tournament => tr!("tournament"),
            Self::Battle => tr!("battle"),
        }
    }

    /// The most cases in one file, where the contest sets a limit.
    pub(crate) fn most_cases(self) -> Option<u64> {
        (self == Self::Message).then_some(MAX_MESSAGES as u64)
    }

    pub(crate) fn terminator(self) -> Terminator {
        match self {
            Self::Message => Terminator::EndOfInput,
            Self::Tournament => Terminator::Zero,
            Self::Battle => Terminator::TwoZeros,
        }
    }
}

/// How long a solution may take for an input of so many bytes. Java and Python need the extra time.
pub(crate) const fn time_limit(bytes: usize) -> Duration {
    const BYTES_PER_EXTRA_SECOND: usize = 25_000;
    let extra = bytes / BYTES_PER_EXTRA_SECOND;
    Duration::from_secs(2 + if extra < 8 { extra as u64 } else { 8 })
}

/// Whether a message may hold the byte: it is printable, and not a lower-case letter.
pub(crate) fn is_message_byte(byte: u8) -> bool {
    (byte == b' ' || byte.is_ascii_graphic()) && !byte.is_ascii_lowercase()
}

pub(crate) fn is_tank_name(name: &str) -> bool {
    NAME_LENGTH.contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphabetic())
}
