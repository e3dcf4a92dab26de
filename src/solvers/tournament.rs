//! Rock-paper-scissors: who wins a match, and each player's win average.

use std::fmt;

use crate::language::tr;

/// How many matches two bots play in one series.
pub(crate) const SERIES_MATCHES: u64 = 1000;

/// Each move beats the one before it, and the first beats the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Move {
    Rock,
    Paper,
    Scissors,
}

impl Move {
    pub(crate) const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    /// The word for it in prose.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Rock => tr!("rock"),
            Self::Paper => tr!("paper"),
            Self::Scissors => tr!("scissors"),
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Rock => "rock",
            Self::Paper => "paper",
            Self::Scissors => "scissors",
        }
    }

    /// The move with this name, in any letter case.
    pub(crate) fn named(name: impl AsRef<[u8]>) -> Option<Self> {
        let name = name.as_ref();
        // The exact comparison is much the faster, and is nearly always enough.
        let is_spelt = |known: &[u8]| known == name || known.eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(|known| is_spelt(known.name().as_bytes()))
    }

    #[inline]
    pub(crate) fn against(self, other: Self) -> Verdict {
        use Verdict::{Draw, Loss, Win};
        const BY_DISTANCE: [Verdict; 5] = [Win, Loss, Draw, Win, Loss];
        BY_DISTANCE[2 + self as usize - other as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Win,
    Draw,
    Loss,
}

/// How a win average is rounded to three decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rounding {
    /// As C's `printf("%.3f")` rounds a double: 1/16 is `0.062`.
    #[default]
    Printf,
    /// As school rounds the exact fraction: 1/16 is `0.063`.
    HalfUp,
}

/// One player's matches, counted by verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record([u64; 3]);

impl Record {
    pub(crate) fn count(self, verdict: Verdict) -> u64 {
        self.0[verdict as usize]
    }

    #[expect(clippy::cast_precision_loss, reason = "the contest's solutions divide doubles")]
    pub(crate) fn average(self, rounding: Rounding) -> Average {
        let wins = self.count(Verdict::Win);
        let decided = wins + self.count(Verdict::Loss);
        Average((decided > 0).then(|| match rounding {
            Rounding::Printf => wins as f64 / decided as f64,
            Rounding::HalfUp => {
                let (wins, decided) = (u128::from(wins), u128::from(decided));
                ((2000 * wins + decided) / (2 * decided)) as f64 / 1000.0
            }
        }))
    }

    /// Whether the average lies exactly between two thousandths.
    pub(crate) fn is_rounding_tie(self) -> bool {
        let wins = u128::from(self.count(Verdict::Win));
        let decided = wins + u128::from(self.count(Verdict::Loss));
        decided > 0 && 2000 * wins % (2 * decided) == decided
    }

    /// The thousandths just below and just above the average, if it is a rounding tie.
    pub(crate) fn averages_at_tie(self) -> Option<[Average; 2]> {
        let above = self.average(Rounding::HalfUp).0.filter(|_| self.is_rounding_tie())?;
        Some([(above - 0.001).abs(), above].map(|average| Average(Some(average))))
    }
}

/// A win average. It displays as the contest prints it: three decimals, or `-` for none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Average(Option<f64>);

impl fmt::Display for Average {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(average) => write!(f, "{average:.3}"),
            None => f.write_str("-"),
        }
    }
}

/// One side of a match. Players count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hand {
    pub(crate) player: usize,
    pub(crate) shows: Move,
}

/// A match needs two different players of the tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BadPairing;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tournament {
    records: Vec<Record>,
}

impl Tournament {
    /// Adds players until there are at least this many.
    pub(crate) fn admit(&mut self, players: usize) {
        if players > self.records.len() {
            self.records.resize(players, Record::default());
        }
    }

    /// Returns the first player's verdict. A refused match changes nothing.
    #[inline]
    pub(crate) fn play(&mut self, first: Hand, second: Hand) -> Result<Verdict, BadPairing> {
        let [one, other] =
            self.records.get_disjoint_mut([first.player, second.player]).or(Err(BadPairing))?;
        let verdict = first.shows.against(second.shows);
        one.0[verdict as usize] += 1;
        other.0[Verdict::Loss as usize - verdict as usize] += 1;
        Ok(verdict)
    }

    pub(crate) fn records(&self) -> &[Record] {
        &self.records
    }
}

/// Each pair of players once, the lower first.
pub(crate) fn pairs(players: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..players).flat_map(move |low| (low + 1..players).map(move |high| [low, high]))
}

/// The matches of a tournament in which each pair meets `meetings` times.
pub(crate) fn matches_in_round_robin(players: u64, meetings: u64) -> u128 {
    let players = u128::from(players);
    (players * players.saturating_sub(1) / 2).saturating_mul(meetings.into())
}
