//! A league's table: each bot's score, and how sure it is.

#![expect(clippy::cast_precision_loss, reason = "the counts stay far below 2^53")]

use super::schedule::League;
use super::tally::{Counts, Meeting, Results};
use crate::syntax::Game;

/// 95% of a normal distribution lies within so many standard deviations.
const Z: f64 = 1.959_964;

pub(crate) struct LeagueRow {
    /// Bots with equal scores share a rank.
    pub(crate) rank: usize,
    /// An index into the league's entrants.
    pub(crate) bot: usize,
    pub(crate) score: f64,
    /// The 95% interval of the score. One series for each pair gives none.
    pub(crate) interval: Option<[f64; 2]>,
    pub(crate) counts: Counts,
    pub(crate) faults: u64,
}

/// One row for each entrant, with the best first.
pub(crate) fn standings(league: &League, results: &Results) -> Vec<LeagueRow> {
    let mut meetings = vec![Vec::new(); league.entrants.len()];
    for (bots, sides) in league.pairs.iter().zip(&results.meetings) {
        bots.iter().zip(sides).for_each(|(&bot, &meeting)| meetings[bot].push(meeting));
    }
    let mut rows: Vec<_> = meetings
        .iter()
        .enumerate()
        .map(|(bot, played)| LeagueRow::of(bot, played, league))
        .collect();
    let name = |row: &LeagueRow| &league.entrants[row.bot].name;
    rows.sort_by(|one, other| other.score.total_cmp(&one.score).then(name(one).cmp(name(other))));
    for index in 0..rows.len() {
        rows[index].rank = 1 + rows.partition_point(|row| row.score > rows[index].score);
    }
    rows
}

impl LeagueRow {
    /// The row of a bot that has had these meetings. It has no rank yet.
    pub(crate) fn of(bot: usize, meetings: &[Meeting], league: &League) -> Self {
        let (mut counts, games) =
            (Counts::default(), meetings.len() as f64 * f64::from(league.games));
        for meeting in meetings {
            counts.add(meeting.counts);
        }
        let (score, interval) = match league.game {
            Game::Battle => {
                let score = (counts.wins as f64 + counts.draws as f64 / 2.0) / games;
                (score, Some(wilson_interval(score, games)))
            }
            Game::Tournament => {
                let score = counts.lead() as f64 / games;
                (
                    score,
                    margin(meetings, league.games).map(|spread| [score - spread, score + spread]),
                )
            }
        };
        let faults = meetings.iter().map(|meeting| meeting.faults).sum();
        Self { rank: 0, bot, score, interval, counts, faults }
    }
}

/// Unlike the textbook interval, it does not shrink to nothing at a score of 0 or 1.
fn wilson_interval(share: f64, trials: f64) -> [f64; 2] {
    let weight = Z * Z / trials;
    let reach = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
    [-reach, reach].map(|offset| ((share + weight / 2.0 + offset) / (1.0 + weight)).clamp(0.0, 1.0))
}

/// The margin of error of the mean lead. The opponents are fixed, so only the spread against each
/// of them counts.
fn margin(meetings: &[Meeting], games: u32) -> Option<f64> {
    let (opponents, each) = (meetings.len() as f64, f64::from(games));
    let spread =
        |meeting: &Meeting| meeting.squares as f64 - (meeting.counts.lead() as f64).powi(2) / each;
    let freedom = opponents * (each - 1.0);
    let variance = meetings.iter().map(spread).sum::<f64>().max(0.0) / freedom;
    (games > 1).then(|| student_t(freedom) * (variance / (opponents * each)).sqrt())
}

/// The 97.5% quantile for so many degrees of freedom, by the Cornish–Fisher expansion from three on.
fn student_t(freedom: f64) -> f64 {
    match freedom {
        ..1.5 => 12.706,
        ..2.5 => 4.303,
        _ => Z + 2.3723 / freedom + 2.8225 / freedom.powi(2) + 2.5559 / freedom.powi(3),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(value: f64, expected: f64) {
        assert!((value - expected).abs() < 0.005, "{value} is not {expected}");
    }

    #[test]
    fn the_intervals_are_those_of_the_tables() {
        for (value, expected) in wilson_interval(0.5, 20.0).into_iter().zip([0.299, 0.701]) {
            assert_near(value, expected);
        }
        assert_near(wilson_interval(1.0, 20.0)[0], 0.839);
        assert_near(student_t(5.0), 2.571);
        assert_near(student_t(30.0), 2.042);
        // Leads of 10, 20 and 30 have a standard deviation of 10.
        let counts = Counts { wins: 60, ..Counts::default() };
        let meeting = Meeting { counts, faults: 0, squares: 1400 };
        assert_near(margin(&[meeting], 3).unwrap(), 4.303 * 10.0 / 3f64.sqrt());
        assert_eq!(margin(&[meeting], 1), None);
    }
}
