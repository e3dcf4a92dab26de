//! The model solution for tournaments.

mod flaw;
mod mistakes;

use std::sync::LazyLock;

use flaw::{Notation, TournamentFlaw};
use foldhash::HashMap;

use super::mistake::KnownMistake;
use super::solution::{Modelled, Outlook, Reply, Solution, setting};
use crate::contest::case::TournamentInput;
use crate::language::{tr, trn};
use crate::solvers::tournament::{Hand, Move, Verdict};
use crate::syntax::Terminator;

type TournamentSolution = Solution<TournamentInput>;
type WinsAndLosses = [u32; 2];

impl Modelled for TournamentInput {
    type Flaw = TournamentFlaw;
    /// By the players' numbers, which count from 1.
    type Memory = Vec<WinsAndLosses>;

    const WORK_OF_A_LINE: usize = 1;

    fn mistakes() -> &'static [KnownMistake<TournamentFlaw>] {
        static ALL: LazyLock<Vec<KnownMistake<TournamentFlaw>>> = LazyLock::new(mistakes::all);
        &ALL
    }

    fn reply(&self, solution: &mut TournamentSolution) -> Reply {
        if self.players == 1 && solution.has(TournamentFlaw::QuitsAtOnePlayer) {
            solution.has_quit = true;
            return Reply::exact("");
        }
        solution.has_quit = solution.has(TournamentFlaw::OnlyFirstCase);
        reset(solution, self.players);
        count(solution, &self.matches);

        let (first, more) =
            setting!(solution.flaws, TournamentFlaw::Players(first, more) => (first, more))
                .unwrap_or((1, 0));
        let tallies = &solution.memory[first..][..self.players.saturating_add_signed(more)];
        let mut numbered: Vec<_> = (first..).zip(tallies).collect();
        if solution.has(TournamentFlaw::SortedAsText) {
            numbered.sort_by_cached_key(|(number, _)| number.to_string());
        } else if solution.has(TournamentFlaw::InOrderOfAppearance) {
            let hands = self.matches.as_flattened();
            numbered.sort_by_cached_key(|(number, _)| {
                hands.iter().position(|hand| hand.player + 1 == *number)
            });
        }
        let mut text = gap(solution).to_owned();
        for (_, &tally) in numbered {
            text += &line(solution, tally, self.meetings);
        }
        let outlook = if matches_read(solution, self) != self.matches.len()
            || self.players == 1 && solution.has(TournamentFlaw::LostAtOnePlayer)
        {
            Outlook::Lost
        } else if solution.has(TournamentFlaw::CrashesOnUndefined) && tallies.contains(&[0, 0]) {
            Outlook::Crashes
        } else {
            Outlook::Exact
        };
        Reply { text, outlook }
    }

    fn last_reply(solution: &TournamentSolution, terminator: Terminator) -> Reply {
        let is_expected = terminator == Self::terminator_expected_by(solution);
        Reply {
            text: String::new(),
            outlook: if is_expected { Outlook::Exact } else { Outlook::Lost },
        }
    }

    fn terminator_expected_by(solution: &TournamentSolution) -> Terminator {
        let needs_two = solution.has(TournamentFlaw::NeedsTwoZeros);
        if needs_two { Terminator::TwoZeros } else { Terminator::Zero }
    }

    fn features(&self) -> Vec<String> {
        let answer = self.reply(&mut Solution::new([])).text;
        let mut features = vec![
            trn!(
                self.players,
                "there is exactly {count} player",
                "there are exactly {count} players"
            ),
            trn!(
                self.meetings,
                "each pair plays exactly {count} time",
                "each pair plays exactly {count} times"
            ),
        ];
        features.extend(answer.lines().map(|line| tr!("a player's answer is `{line}`", line)));
        let mut add = |is_met: &dyn Fn(&[Hand; 2]) -> bool, text: String| {
            features.extend(self.matches.iter().any(is_met).then_some(text));
        };
        add(&|[one, other]| one.shows == other.shows, tr!("a match is a draw").into());
        add(
            &|[one, other]| one.player > other.player,
            tr!("a line has the higher number first").into(),
        );
        for moves in Move::ALL.map(|one| Move::ALL.map(|other| [one, other])).as_flattened() {
            let [one, other] = moves.map(Move::noun);
            let text =
                tr!("the first player of a line shows {one} and the second {other}", one, other);
            add(&|hands| hands.map(|hand| hand.shows) == *moves, text);
        }
        features
    }

    fn rewritten_for(mut self, solution: &TournamentSolution) -> Self {
        let count = matches_read(solution, &self);
        if count != self.matches.len() {
            self.matches = self.matches.iter().copied().cycle().take(count).collect();
            self.break_ties();
        }
        self
    }
}

fn matches_read(solution: &TournamentSolution, case: &TournamentInput) -> usize {
    let (n, k) = (case.players, case.meetings);
    setting!(solution.flaws, TournamentFlaw::Reads(count) => count(n, k))
        .unwrap_or(k * n * (n - 1) / 2)
}

fn reset(solution: &mut TournamentSolution, players: usize) {
    let kept = setting!(solution.flaws, TournamentFlaw::Kept(kept) => kept).unwrap_or_default();
    let size = solution.memory.len().max(players + 2);
    let cleared = if solution.has(TournamentFlaw::LastPlayerKept) { players } else { size };
    solution.memory.resize(size, [0, 0]);
    for tally in &mut solution.memory[..cleared] {
        *tally = [0, 1].map(|column| if kept[column] { tally[column] } else { 0 });
    }
}

fn count(solution: &mut TournamentSolution, matches: &[[Hand; 2]]) {
    let gains = Move::ALL.map(|one| Move::ALL.map(|other| gains(solution, one, other)));
    let has_one_digit = solution.has(TournamentFlaw::ReadsOneDigit);
    let latest: Option<Vec<_>> = solution.has(TournamentFlaw::LastMeetingOnly).then(|| {
        let pair =
            |[one, other]: [Hand; 2]| (one.player.min(other.player), one.player.max(other.player));
        let by_pair: HashMap<_, _> = matches.iter().map(|&hands| (pair(hands), hands)).collect();
        by_pair.into_values().collect()
    });
    for hands in latest.as_deref().unwrap_or(matches) {
        let gains = gains[hands[0].shows as usize][hands[1].shows as usize];
        for (hand, [wins, losses]) in hands.iter().zip(gains) {
            let number = hand.player + 1;
            let number =
                if has_one_digit { number / 10_usize.pow(number.ilog10()) } else { number };
            solution.memory[number][0] += wins;
            solution.memory[number][1] += losses;
        }
    }
}

/// What a match adds to the tallies of its two players.
fn gains(solution: &TournamentSolution, one: Move, other: Move) -> [WinsAndLosses; 2] {
    let opposite = |verdict| match verdict {
        Verdict::Win => Verdict::Loss,
        Verdict::Draw => Verdict::Draw,
        Verdict::Loss => Verdict::Win,
    };
    let misjudged = solution.flaws.iter().find_map(|&flaw| match flaw {
        TournamentFlaw::Judges(a, b, verdict) | TournamentFlaw::JudgesBothWays(a, b, verdict)
            if (a, b) == (one, other) =>
        {
            Some(verdict)
        }
        TournamentFlaw::JudgesBothWays(a, b, verdict) if (b, a) == (one, other) => {
            Some(opposite(verdict))
        }
        TournamentFlaw::Always(verdict) => Some(verdict),
        TournamentFlaw::Reversed => Some(other.against(one)),
        TournamentFlaw::Alphabetical if one.name() > other.name() => Some(Verdict::Win),
        TournamentFlaw::Alphabetical if one.name() < other.name() => Some(Verdict::Loss),
        _ => None,
    });
    let verdict = misjudged.unwrap_or(one.against(other));
    // Half a point for a draw is a win and a loss, where a decided match counts twice.
    let has_halves =
        solution.flaws.iter().any(|flaw| matches!(flaw, TournamentFlaw::Draw([[1, 1], [1, 1]])));
    let point = if has_halves { 2 } else { 1 };
    [(0, verdict), (1, opposite(verdict))].map(|(side, verdict)| {
        let is_uncounted = solution.flaws.iter().any(|flaw| match *flaw {
            TournamentFlaw::Uncounted(player, result) => (player, result) == (side, verdict),
            TournamentFlaw::UncountedFor(a, b, player) => (a, b, player) == (one, other, side),
            TournamentFlaw::OnlyFirstCounted => side == 1,
            _ => false,
        });
        match verdict {
            _ if is_uncounted => [0, 0],
            Verdict::Win => [point, 0],
            Verdict::Loss => [0, point],
            Verdict::Draw => setting!(solution.flaws, TournamentFlaw::Draw(gains) => gains[side])
                .unwrap_or_default(),
        }
    })
}

fn gap(solution: &TournamentSolution) -> &'static str {
    let (first, later) =
        setting!(solution.flaws, TournamentFlaw::Gaps(first, later) => (first, later))
            .unwrap_or(("", "\n"));
    match solution.answered {
        0 => first,
        1 if solution.has(TournamentFlaw::NoFirstGap) => "",
        2.. if solution.has(TournamentFlaw::OneGapOnly) => "",
        _ => later,
    }
}

fn line(solution: &TournamentSolution, [wins, losses]: WinsAndLosses, meetings: usize) -> String {
    let wins = if solution.has(TournamentFlaw::ByteCounters) { wins % 256 } else { wins };
    let undefined = setting!(solution.flaws, TournamentFlaw::Undefined(text) => text);
    if wins == 0 && solution.has(TournamentFlaw::DashWithoutWins)
        || losses == 0 && solution.has(TournamentFlaw::DashWithoutLosses)
    {
        return "-\n".into();
    }
    let divisor = if solution.has(TournamentFlaw::DividesByMeetings) {
        u32::try_from(meetings).unwrap_or(u32::MAX)
    } else if solution.has(TournamentFlaw::DividesByLosses) {
        losses
    } else {
        wins + losses
    };
    let text = match (wins + losses, undefined) {
        (0, Some("")) => return String::new(),
        (0, Some(text)) if text != "0" => text.into(),
        (0, None) => "-".into(),
        (0, _) => average(solution, 0, 1),
        _ if divisor == 0 => "inf".into(),
        _ if solution.has(TournamentFlaw::IntegerDivision) => average(solution, wins / divisor, 1),
        _ => average(solution, wins, divisor),
    };
    text + if solution.has(TournamentFlaw::EmptyLineAfterPlayer) { "\n\n" } else { "\n" }
}

fn average(solution: &TournamentSolution, wins: u32, divisor: u32) -> String {
    let value = f64::from(wins) / f64::from(divisor);
    let (wins, divisor) = (u64::from(wins), u64::from(divisor));
    let thousandths = |count: u64| format!("{}.{:03}", count / 1000, count % 1000);
    let shortest = |text: String, whole: &str| match text.trim_end_matches('0').strip_suffix('.') {
        Some(number) => format!("{number}{whole}"),
        None => text.trim_end_matches('0').to_owned(),
    };
    // Formatting a float is slow, so only a tie is left to it, where its rounding error decides.
    let rounded = (2000 * wins + divisor) / (2 * divisor);
    let is_tie = 2000 * wins + divisor == 2 * divisor * rounded;
    let right = if is_tie { format!("{value:.3}") } else { thousandths(rounded) };
    let Some(notation) = setting!(solution.flaws, TournamentFlaw::Prints(notation) => notation)
    else {
        return right;
    };
    match notation {
        Notation::Truncated => thousandths(1000 * wins / divisor),
        Notation::RoundedUp => format!("{:.3}", value + 0.0005),
        Notation::RoundedTwice => thousandths(((20_000 * wins + divisor) / (2 * divisor) + 5) / 10),
        Notation::Decimals(count) => format!("{value:.count$}"),
        Notation::Significant(digits) => {
            let zeros = [0.1, 0.01, 0.001].into_iter().filter(|&place| value < place).count();
            shortest(format!("{value:.*}", digits + zeros), "")
        }
        Notation::Shortest(whole) => shortest(right, whole),
        Notation::Unrounded => format!("{value:?}"),
        Notation::NoLeadingZero => right.trim_start_matches('0').into(),
        Notation::Unpadded => format!("{}.{}", rounded / 1000, rounded % 1000),
        Notation::Percent => format!("{:.3}", 100.0 * value),
        Notation::Comma => right.replace('.', ","),
    }
}
