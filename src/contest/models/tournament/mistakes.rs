//! The mistakes in solutions for tournaments, in a student's words.

use super::flaw::Notation;
use super::flaw::TournamentFlaw::{self, Reads};
use crate::contest::models::mistake::{Family, KnownMistake};
use crate::language::{tr, trn};
use crate::solvers::tournament::{Move, Verdict};

type TournamentMistakes = Vec<KnownMistake<TournamentFlaw>>;

const WINNERS: [(Move, Move); 3] =
    [(Move::Rock, Move::Scissors), (Move::Scissors, Move::Paper), (Move::Paper, Move::Rock)];

pub(super) fn all() -> TournamentMistakes {
    let mut list = TournamentMistakes::new();
    for add in [reading, judging, counting, averages, notation, layout] {
        add(&mut list);
    }
    list
}

fn reading(list: &mut TournamentMistakes) {
    let right = tr!("Each of the n·(n−1)/2 pairs plays k times, so there are k·n·(n−1)/2 matches.");
    let mut counts = Family::new(
        list,
        "wrong_match_count",
        tr!("the program reads the wrong number of matches"),
        right,
    );
    counts
        .add("reads_k_matches", [Reads(|_, k| k)], tr!("the program reads k matches"))
        .add(
            "reads_one_round",
            [Reads(|n, _| n * (n - 1) / 2)],
            tr!("the program reads n·(n−1)/2 matches, whatever k is"),
        )
        .add(
            "reads_twice_the_matches",
            [Reads(|n, k| k * n * (n - 1))],
            tr!("the program reads k·n·(n−1) matches"),
        )
        .add(
            "halves_too_early",
            [
                Reads(|n, k| (n - 1) / 2 * n * k),
                Reads(|n, k| k / 2 * n * (n - 1)),
                Reads(|n, k| n / 2 * (n - 1) * k),
            ],
            tr!("the program divides by 2 before it multiplies, which rounds down, and so reads too few matches"),
        );
    for (flaw, formula) in [
        (Reads(|n, _| n), "n"),
        (Reads(|n, k| k * n * (n + 1) / 2), "k·n·(n+1)/2"),
        (Reads(|n, k| k * n), "k·n"),
        (Reads(|n, k| k * n / 2), "k·n/2"),
        (Reads(|n, k| k * (n - 1)), "k·(n−1)"),
    ] {
        counts.add(
            "wrong_match_count",
            [flaw],
            &tr!("the program reads {formula} matches", formula),
        );
    }
    Family::new(
        list,
        "reads_one_digit",
        tr!("the program reads only the first digit of a player's number"),
        tr!("The numbers go up to 100."),
    )
    .forms([TournamentFlaw::ReadsOneDigit]);
    Family::new(
        list,
        "only_first_case",
        tr!("the program stops after the first tournament"),
        tr!("Continue until the line `0`."),
    )
    .forms([TournamentFlaw::OnlyFirstCase]);
    let right =
        tr!("The last line is a single `0`: read n, stop if it is 0, and only then read k.");
    Family::new(
        list,
        "expects_two_zeros",
        tr!("the program expects two numbers on the last line"),
        right,
    )
    .forms([TournamentFlaw::NeedsTwoZeros]);
    let right = tr!("It has no matches, and its answer is `-`. Only n = 0 ends the input.");
    Family::new(
        list,
        "one_player",
        tr!("the program mishandles a tournament of one player"),
        right,
    )
    .unusual()
    .forms([TournamentFlaw::LostAtOnePlayer])
    .add(
        "stops_at_one_player",
        [TournamentFlaw::QuitsAtOnePlayer],
        tr!("the program stops at a tournament of one player"),
    );
}

fn judging(list: &mut TournamentMistakes) {
    let right =
        tr!("Rock beats scissors, scissors beat paper and paper beats rock, whoever shows them.");
    let mut family = Family::new(
        list,
        "wrong_winner",
        tr!("the program gives some matches to the wrong player"),
        right,
    );
    family
        .add(
            "winners_reversed",
            [TournamentFlaw::Reversed],
            tr!("the program swaps wins and losses"),
        )
        .add(
            "compares_names",
            [TournamentFlaw::Alphabetical],
            tr!("the program decides the winner by the alphabetical order of the moves"),
        );
    family.add(
        "moves_never_equal",
        [Verdict::Draw, Verdict::Win, Verdict::Loss].map(TournamentFlaw::Always),
        tr!("the program gives every match the same result, as when strings are compared with \
            `==` in C or Java"),
    );
    for (strong, weak) in WINNERS {
        let (winner, loser) = (strong.noun(), weak.noun());
        family.add(
            "wrong_winner",
            [TournamentFlaw::JudgesBothWays(strong, weak, Verdict::Loss)],
            &tr!("the program lets {loser} beat {winner}", loser, winner),
        );
        let mistake =
            tr!("the program does not count matches of {winner} against {loser}", winner, loser);
        family.add(
            "wrong_winner",
            [TournamentFlaw::JudgesBothWays(strong, weak, Verdict::Draw)],
            &mistake,
        );
        for (first, second, wrong) in [(strong, weak, Verdict::Loss), (weak, strong, Verdict::Win)]
        {
            let (one, other) = (first.noun(), second.noun());
            let mistake = tr!(
                "the program lets {loser} win when the first player shows {one} and the second {other}",
                loser,
                one,
                other
            );
            family.add("wrong_winner", [TournamentFlaw::Judges(first, second, wrong)], &mistake);
            let mistake = tr!(
                "the program does not count a match in which the first player shows {one} and the second {other}",
                one,
                other
            );
            family.add(
                "wrong_winner",
                [TournamentFlaw::Judges(first, second, Verdict::Draw)],
                &mistake,
            );
        }
    }
    let right = tr!("A draw counts for nobody: the average is wins / (wins + losses).");
    let (win, loss, none) = ([1, 0], [0, 1], [0, 0]);
    Family::new(list, "draws_counted", tr!("the program counts draws"), right)
        .add(
            "draws_as_losses",
            [TournamentFlaw::Draw([loss; 2])],
            tr!("the program divides by all of a player's matches, including draws"),
        )
        .add(
            "draws_as_wins",
            [TournamentFlaw::Draw([win; 2])],
            tr!("the program counts a draw as a win for both players"),
        )
        .add(
            "draws_as_halves",
            [TournamentFlaw::Draw([[1, 1]; 2])],
            tr!("the program counts a draw as half a win"),
        )
        .add(
            "draws_to_first",
            [TournamentFlaw::Draw([win, loss])],
            tr!("the program counts a draw as a win for the first player of the line"),
        )
        .add(
            "draws_to_second",
            [TournamentFlaw::Draw([loss, win])],
            tr!("the program counts a draw as a win for the second player of the line"),
        )
        .forms([[win, none], [none, win], [loss, none], [none, loss]].map(TournamentFlaw::Draw));
}

fn counting(list: &mut TournamentMistakes) {
    let right =
        tr!("Each match that is not a draw adds a win for one player and a loss for the other.");
    let mut family = Family::new(
        list,
        "result_not_counted",
        tr!("the program does not count some wins or losses"),
        right,
    );
    family
        .add(
            "second_player_ignored",
            [TournamentFlaw::OnlyFirstCounted],
            tr!("the program counts a match only for the first player of its line"),
        )
        .add(
            "last_meeting_only",
            [TournamentFlaw::LastMeetingOnly],
            tr!("the program keeps only the last match of each pair"),
        );
    for (side, player) in
        [tr!("the first player"), tr!("the second player")].into_iter().enumerate()
    {
        for (verdict, mistake) in [
            (Verdict::Win, tr!("the program does not count the win of {player} of a line", player)),
            (
                Verdict::Loss,
                tr!("the program does not count the loss of {player} of a line", player),
            ),
        ] {
            family.add("result_not_counted", [TournamentFlaw::Uncounted(side, verdict)], &mistake);
        }
        for (one, other) in
            WINNERS.into_iter().flat_map(|(one, other)| [(one, other), (other, one)])
        {
            let mistake = tr!(
                "the program does not count the result of {player} of a line when the first shows \
            {one} and the second {other}",
                player,
                one = one.noun(),
                other = other.noun()
            );
            let flaw = TournamentFlaw::UncountedFor(one, other, side);
            family.add("result_not_counted_once", [flaw], &mistake);
        }
    }
    Family::new(
        list,
        "counter_overflow",
        tr!("the program counts in a type whose maximum is 255"),
        tr!("A player can win 9,900 matches."),
    )
    .forms([TournamentFlaw::ByteCounters]);
    let right = tr!("Set the wins and losses of players 1 to n to 0 before each tournament.");
    Family::new(
        list,
        "state_kept",
        tr!("the program keeps counts from the previous tournament"),
        right,
    )
    .add(
        "counts_kept",
        [TournamentFlaw::Kept([true, true])],
        tr!("the program keeps the wins and losses of earlier tournaments"),
    )
    .add(
        "wins_kept",
        [TournamentFlaw::Kept([true, false])],
        tr!("the program keeps the wins of earlier tournaments"),
    )
    .add(
        "losses_kept",
        [TournamentFlaw::Kept([false, true])],
        tr!("the program keeps the losses of earlier tournaments"),
    )
    .add(
        "last_player_kept",
        [TournamentFlaw::LastPlayerKept],
        tr!("the program resets the counts of all players except the last"),
    );
}

fn averages(list: &mut TournamentMistakes) {
    let right = tr!("The average is wins / (wins + losses), with floating-point division.");
    Family::new(list, "wrong_average", tr!("the program calculates the average wrongly"), right)
        .add(
            "integer_division",
            [TournamentFlaw::IntegerDivision],
            tr!("the program uses integer division, which gives only 0 or 1"),
        )
        .add(
            "divides_by_k",
            [TournamentFlaw::DividesByMeetings],
            tr!("the program divides the wins by k"),
        )
        .add(
            "divides_by_losses",
            [TournamentFlaw::DividesByLosses],
            tr!("the program divides the wins by the losses"),
        );
    let right = tr!("Print `-` if wins + losses is 0, and only then.");
    Family::new(list, "wrong_dash", tr!("the program prints `-` for the wrong players"), right)
        .add(
            "prints_nan",
            ["-1.#IO", "-nan(ind)", "NaN", "nan", "-nan"].map(TournamentFlaw::Undefined),
            tr!(
                "the program divides 0 by 0 for a player who has only draws, and prints the result"
            ),
        )
        .add(
            "divides_by_zero",
            [TournamentFlaw::CrashesOnUndefined],
            tr!("the program divides by 0 for a player who has only draws, and crashes"),
        )
        .add(
            "zero_for_no_result",
            ["0.000", "0"].map(TournamentFlaw::Undefined),
            tr!("the program prints an average of 0 for a player who has only draws"),
        )
        .add(
            "no_line_for_no_result",
            ["", " "].map(TournamentFlaw::Undefined),
            tr!("the program prints nothing for a player who has only draws"),
        )
        .add(
            "dash_for_no_wins",
            [TournamentFlaw::DashWithoutWins],
            tr!("the program prints `-` for every player without a win"),
        )
        .add(
            "dash_for_no_losses",
            [TournamentFlaw::DashWithoutLosses],
            tr!("the program prints `-` for every player without a loss"),
        );
}

fn notation(list: &mut TournamentMistakes) {
    let right = tr!("Round to the nearest thousandth and print three decimals, as `%.3f` does.");
    let shortest = [Notation::Shortest(""), Notation::Shortest(".0")];
    let mut family = Family::new(
        list,
        "wrong_notation",
        tr!("the program prints the average in the wrong format"),
        right,
    );
    family
        .add(
            "truncates",
            [TournamentFlaw::Prints(Notation::Truncated)],
            tr!("the program truncates the average after three decimals instead of rounding"),
        )
        .add(
            "rounds_up",
            [TournamentFlaw::Prints(Notation::RoundedUp)],
            tr!("the program adds 0.0005 to an average that is then rounded anyway"),
        )
        .add(
            "rounds_twice",
            [TournamentFlaw::Prints(Notation::RoundedTwice)],
            tr!("the program rounds to four decimals first, and then to three"),
        )
        .add(
            "no_fixed_notation",
            [6, 4, 3].map(|digits| TournamentFlaw::Prints(Notation::Significant(digits))),
            tr!("the program prints significant digits instead of decimals, as `cout` does without `fixed`"),
        )
        .add(
            "drops_trailing_zeros",
            shortest.map(TournamentFlaw::Prints),
            tr!("the program leaves out trailing zeros, as printing `round(x, 3)` does"),
        )
        .add(
            "not_rounded",
            [TournamentFlaw::Prints(Notation::Unrounded)],
            tr!("the program prints the average with all its digits"),
        )
        .add(
            "no_leading_zero",
            [TournamentFlaw::Prints(Notation::NoLeadingZero)],
            tr!("the program leaves out the 0 before the decimal point"),
        )
        .add(
            "decimals_not_padded",
            [TournamentFlaw::Prints(Notation::Unpadded)],
            tr!("the program prints the thousandths without their leading zeros"),
        )
        .add("prints_percent", [TournamentFlaw::Prints(Notation::Percent)], tr!("the program prints a percentage"))
        .add(
            "decimal_comma",
            [TournamentFlaw::Prints(Notation::Comma)],
            tr!("the program prints a comma as the decimal point, as some locales do"),
        );
    for count in [1, 2, 6, 4] {
        let mistake = trn!(
            count,
            "the program prints {count} decimal",
            "the program prints {count} decimals"
        );
        family.add("wrong_decimals", [TournamentFlaw::Prints(Notation::Decimals(count))], &mistake);
    }
}

fn layout(list: &mut TournamentMistakes) {
    let right = tr!("Print a line for each of the players 1 to n.");
    Family::new(list, "wrong_players", tr!("the program prints the wrong players"), right)
        .add(
            "players_from_zero",
            [TournamentFlaw::Players(0, 0)],
            tr!("the program prints the players 0 to n−1"),
        )
        .add(
            "last_player_missing",
            [TournamentFlaw::Players(1, -1)],
            tr!("the program leaves out the last player"),
        )
        .add(
            "first_player_missing",
            [TournamentFlaw::Players(2, -1), TournamentFlaw::Players(2, 0)],
            tr!("the program leaves out the first player"),
        )
        .add(
            "extra_player",
            [TournamentFlaw::Players(0, 1), TournamentFlaw::Players(1, 1)],
            tr!("the program prints one player too many"),
        );
    let mistake =
        tr!("the program sorts the players' numbers as strings, so that 10 comes before 2");
    Family::new(list, "players_sorted_as_text", mistake, right)
        .forms([TournamentFlaw::SortedAsText]);
    let mistake =
        tr!("the program prints the players in the order of their first matches, as from a `dict`");
    Family::new(list, "players_as_they_appear", mistake, right)
        .forms([TournamentFlaw::InOrderOfAppearance]);
    let right = tr!("Print one empty line between two tournaments, and none anywhere else.");
    Family::new(
        list,
        "wrong_empty_lines",
        tr!("the program puts empty lines in the wrong places"),
        right,
    )
    .add(
        "no_empty_line",
        [TournamentFlaw::Gaps("", "")],
        tr!("the program prints no empty line between tournaments"),
    )
    .add(
        "empty_line_first",
        [TournamentFlaw::Gaps("\n", ""), TournamentFlaw::Gaps("\n", "\n")],
        tr!("the program prints an empty line before the first tournament"),
    )
    .add(
        "two_empty_lines",
        [TournamentFlaw::Gaps("", "\n\n")],
        tr!("the program prints two empty lines between tournaments"),
    )
    .add(
        "one_empty_line_only",
        [TournamentFlaw::OneGapOnly],
        tr!("the program prints the empty line only after the first tournament"),
    )
    .add(
        "empty_line_late",
        [TournamentFlaw::NoFirstGap],
        tr!("the program prints no empty line after the first tournament, as when it prints one \
            after every answer except the first"),
    )
    .add(
        "empty_line_after_player",
        [TournamentFlaw::EmptyLineAfterPlayer],
        tr!("the program prints an empty line after each player"),
    );
}
