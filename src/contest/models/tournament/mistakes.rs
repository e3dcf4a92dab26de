//! The mistakes in solutions for tournaments, in a student's words.

use super::flaw::{MatchCount, Notation, TournamentFlaw};
use crate::contest::models::mistake::{Family, KnownMistake};
use crate::diagnostic::counted;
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
    let right = "Each of the n·(n−1)/2 pairs meets k times, so there are k·n·(n−1)/2 matches.";
    let mut counts =
        Family::new(list, "wrong_match_count", "read the wrong number of matches", right);
    counts
        .add("reads_k_matches", [TournamentFlaw::Reads(MatchCount::Meetings)], "read k matches")
        .add(
            "reads_one_round",
            [TournamentFlaw::Reads(MatchCount::Pairs)],
            "read n·(n−1)/2 matches, whatever k is",
        )
        .add(
            "reads_twice_the_matches",
            [TournamentFlaw::Reads(MatchCount::Twice)],
            "read k·n·(n−1) matches",
        )
        .add(
            "halves_too_early",
            [MatchCount::HalvesOpponents, MatchCount::HalvesMeetings, MatchCount::HalvesPlayers]
                .map(TournamentFlaw::Reads),
            "divide by 2 before it multiplies, which loses a half, and so read too few matches",
        );
    for (count, formula) in [
        (MatchCount::Players, "n"),
        (MatchCount::WithSelf, "k·n·(n+1)/2"),
        (MatchCount::PlayersTimesMeetings, "k·n"),
        (MatchCount::HalfPlayersTimesMeetings, "k·n/2"),
        (MatchCount::OpponentsTimesMeetings, "k·(n−1)"),
    ] {
        counts.add(
            "wrong_match_count",
            [TournamentFlaw::Reads(count)],
            &format!("read {formula} matches"),
        );
    }
    Family::new(
        list,
        "reads_one_digit",
        "read only the first digit of a player's number",
        "The numbers go up to 100.",
    )
    .forms([TournamentFlaw::ReadsOneDigit]);
    Family::new(
        list,
        "only_first_case",
        "stop after the first tournament",
        "Go on until the line `0`.",
    )
    .forms([TournamentFlaw::OnlyFirstCase]);
    let right = "The last line is a single `0`: read n, stop if it is 0, and only then read k.";
    Family::new(list, "expects_two_zeros", "need two numbers on the last line", right)
        .forms([TournamentFlaw::NeedsTwoZeros]);
    let right = "It has no matches, and its answer is `-`. Only n = 0 ends the input.";
    Family::new(list, "one_player", "go wrong on a tournament of one player", right)
        .unusual()
        .forms([TournamentFlaw::LostAtOnePlayer])
        .add(
            "stops_at_one_player",
            [TournamentFlaw::QuitsAtOnePlayer],
            "stop at a tournament of one player",
        );
}

fn judging(list: &mut TournamentMistakes) {
    let right =
        "Rock beats scissors, scissors beat paper and paper beats rock, whoever shows them.";
    let mut family =
        Family::new(list, "wrong_winner", "give some matches to the wrong player", right);
    family.add("winners_reversed", [TournamentFlaw::Reversed], "swap wins and losses").add(
        "compares_names",
        [TournamentFlaw::Alphabetical],
        "let the move win that comes later in the alphabet",
    );
    family.add(
        "moves_never_equal",
        [Verdict::Draw, Verdict::Win, Verdict::Loss].map(TournamentFlaw::Always),
        "give every match the same result, as when texts are compared with `==` in C or Java",
    );
    for (strong, weak) in WINNERS {
        let (winner, loser) = (strong.name(), weak.name());
        family.add(
            "wrong_winner",
            [TournamentFlaw::JudgesBothWays(strong, weak, Verdict::Loss)],
            &format!("let {loser} beat {winner}"),
        );
        let does = format!("not count matches of {winner} against {loser}");
        family.add(
            "wrong_winner",
            [TournamentFlaw::JudgesBothWays(strong, weak, Verdict::Draw)],
            &does,
        );
        for (first, second, wrong) in [(strong, weak, Verdict::Loss), (weak, strong, Verdict::Win)]
        {
            let line =
                format!("the first player shows {} and the second {}", first.name(), second.name());
            let does = format!("let {loser} win when {line}");
            family.add("wrong_winner", [TournamentFlaw::Judges(first, second, wrong)], &does);
            let does = format!("not count a match in which {line}");
            family.add(
                "wrong_winner",
                [TournamentFlaw::Judges(first, second, Verdict::Draw)],
                &does,
            );
        }
    }
    let right = "A draw counts for nobody: the average is wins / (wins + losses).";
    let (win, loss, none) = ([1, 0], [0, 1], [0, 0]);
    Family::new(list, "draws_counted", "count draws", right)
        .add(
            "draws_as_losses",
            [TournamentFlaw::Draw([loss; 2])],
            "divide by all of a player's matches, draws too",
        )
        .add(
            "draws_as_wins",
            [TournamentFlaw::Draw([win; 2])],
            "count a draw as a win for both players",
        )
        .add("draws_as_halves", [TournamentFlaw::Draw([[1, 1]; 2])], "count a draw as half a win")
        .add(
            "draws_to_first",
            [TournamentFlaw::Draw([win, loss])],
            "give a draw to the first player of the line",
        )
        .add(
            "draws_to_second",
            [TournamentFlaw::Draw([loss, win])],
            "give a draw to the second player of the line",
        )
        .forms([[win, none], [none, win], [loss, none], [none, loss]].map(TournamentFlaw::Draw));
}

fn counting(list: &mut TournamentMistakes) {
    let right = "Each decided match adds a win for one player and a loss for the other.";
    let mut family =
        Family::new(list, "result_not_counted", "not count some wins or losses", right);
    family
        .add(
            "second_player_ignored",
            [TournamentFlaw::OnlyFirstCounted],
            "count a match only for the first player of its line",
        )
        .add(
            "last_meeting_only",
            [TournamentFlaw::LastMeetingOnly],
            "keep only the last match of each pair",
        );
    for (side, player) in ["first", "second"].into_iter().enumerate() {
        for (verdict, noun) in [(Verdict::Win, "win"), (Verdict::Loss, "loss")] {
            let does = format!("not count the {noun} of the {player} player of a line");
            family.add("result_not_counted", [TournamentFlaw::Uncounted(side, verdict)], &does);
        }
        for (one, other) in
            WINNERS.into_iter().flat_map(|(one, other)| [(one, other), (other, one)])
        {
            let line = format!("the first shows {} and the second {}", one.name(), other.name());
            let does = format!("not count the result of the {player} player of a line when {line}");
            let flaw = TournamentFlaw::UncountedFor(one, other, side);
            family.add("result_not_counted_once", [flaw], &does);
        }
    }
    Family::new(
        list,
        "counter_overflow",
        "count in a type that holds only 255",
        "A player can win 9,900 matches.",
    )
    .forms([TournamentFlaw::ByteCounters]);
    let right = "Set the wins and losses of players 1 to n to 0 before each tournament.";
    Family::new(list, "state_kept", "keep counts from the tournament before", right)
        .add(
            "counts_kept",
            [TournamentFlaw::Kept([true, true])],
            "keep the wins and losses of the tournaments before",
        )
        .add(
            "wins_kept",
            [TournamentFlaw::Kept([true, false])],
            "keep the wins of the tournaments before",
        )
        .add(
            "losses_kept",
            [TournamentFlaw::Kept([false, true])],
            "keep the losses of the tournaments before",
        )
        .add(
            "last_player_kept",
            [TournamentFlaw::LastPlayerKept],
            "clear the counts of all players but the last",
        );
}

fn averages(list: &mut TournamentMistakes) {
    let right = "The average is wins / (wins + losses), divided as floating-point numbers.";
    Family::new(list, "wrong_average", "work out the average wrongly", right)
        .add(
            "integer_division",
            [TournamentFlaw::IntegerDivision],
            "divide whole numbers, which gives only 0 or 1",
        )
        .add("divides_by_k", [TournamentFlaw::DividesByMeetings], "divide the wins by k")
        .add(
            "divides_by_losses",
            [TournamentFlaw::DividesByLosses],
            "divide the wins by the losses",
        );
    let right = "Print `-` if wins + losses is 0, and only then.";
    Family::new(list, "wrong_dash", "go wrong on who gets a `-`", right)
        .add(
            "prints_nan",
            ["-1.#IO", "-nan(ind)", "NaN", "nan", "-nan"].map(TournamentFlaw::Undefined),
            "divide 0 by 0 for a player who has only draws, and print the result",
        )
        .add(
            "divides_by_zero",
            [TournamentFlaw::CrashesOnUndefined],
            "divide by 0 for a player who has only draws, and crash",
        )
        .add(
            "zero_for_no_result",
            ["0.000", "0"].map(TournamentFlaw::Undefined),
            "print an average of 0 for a player who has only draws",
        )
        .add(
            "no_line_for_no_result",
            ["", " "].map(TournamentFlaw::Undefined),
            "print nothing for a player who has only draws",
        )
        .add(
            "dash_for_no_wins",
            [TournamentFlaw::DashWithoutWins],
            "print `-` for every player without a win",
        )
        .add(
            "dash_for_no_losses",
            [TournamentFlaw::DashWithoutLosses],
            "print `-` for every player without a loss",
        );
}

fn notation(list: &mut TournamentMistakes) {
    let right = "Round to the nearest thousandth and print three decimals, as `%.3f` does.";
    let shortest = [Notation::Shortest(""), Notation::Shortest(".0")];
    let mut family =
        Family::new(list, "wrong_notation", "print the average in another form", right);
    family
        .add(
            "truncates",
            [TournamentFlaw::Prints(Notation::Truncated)],
            "cut the average off after three decimals",
        )
        .add(
            "rounds_up",
            [TournamentFlaw::Prints(Notation::RoundedUp)],
            "add 0.0005 to an average that is then rounded anyway",
        )
        .add(
            "rounds_twice",
            [TournamentFlaw::Prints(Notation::RoundedTwice)],
            "round to four decimals first, and then to three",
        )
        .add(
            "no_fixed_notation",
            [6, 4, 3].map(|digits| TournamentFlaw::Prints(Notation::Significant(digits))),
            "print significant digits and not decimals, as `cout` does without `fixed`",
        )
        .add(
            "drops_trailing_zeros",
            shortest.map(TournamentFlaw::Prints),
            "leave out the zeros at the end, as printing `round(x, 3)` does",
        )
        .add(
            "not_rounded",
            [TournamentFlaw::Prints(Notation::Unrounded)],
            "print the average with all its digits",
        )
        .add(
            "no_leading_zero",
            [TournamentFlaw::Prints(Notation::NoLeadingZero)],
            "leave out the 0 before the point",
        )
        .add(
            "decimals_not_padded",
            [TournamentFlaw::Prints(Notation::Unpadded)],
            "print the thousandths without their leading zeros",
        )
        .add("prints_percent", [TournamentFlaw::Prints(Notation::Percent)], "print a percentage")
        .add(
            "decimal_comma",
            [TournamentFlaw::Prints(Notation::Comma)],
            "print a comma for the point, as some locales do",
        );
    for count in [1, 2, 6, 4] {
        let does = format!("print {}", counted(count, "decimal"));
        family.add("wrong_decimals", [TournamentFlaw::Prints(Notation::Decimals(count))], &does);
    }
}

fn layout(list: &mut TournamentMistakes) {
    let right = "Print a line for each of the players 1 to n.";
    Family::new(list, "wrong_players", "print other players than it should", right)
        .add("players_from_zero", [TournamentFlaw::Players(0, 0)], "print the players 0 to n−1")
        .add("last_player_missing", [TournamentFlaw::Players(1, -1)], "leave out the last player")
        .add(
            "first_player_missing",
            [TournamentFlaw::Players(2, -1), TournamentFlaw::Players(2, 0)],
            "leave out the first player",
        )
        .add(
            "extra_player",
            [TournamentFlaw::Players(0, 1), TournamentFlaw::Players(1, 1)],
            "print one player too many",
        );
    let does = "sort the players' numbers as texts, so that 10 comes before 2";
    Family::new(list, "players_sorted_as_text", does, right).forms([TournamentFlaw::SortedAsText]);
    let does = "print the players in the order of their first matches, as from a `dict`";
    Family::new(list, "players_as_they_appear", does, right)
        .forms([TournamentFlaw::InOrderOfAppearance]);
    let right = "One empty line stands between two tournaments, and none anywhere else.";
    Family::new(list, "wrong_empty_lines", "put empty lines in the wrong places", right)
        .add("no_empty_line", [TournamentFlaw::Gaps("", "")], "print no empty line between tournaments")
        .add("empty_line_first", [TournamentFlaw::Gaps("\n", ""), TournamentFlaw::Gaps("\n", "\n")], "print an empty line before the first tournament")
        .add("two_empty_lines", [TournamentFlaw::Gaps("", "\n\n")], "print two empty lines between tournaments")
        .add("one_empty_line_only", [TournamentFlaw::OneGapOnly], "print the empty line only after the first tournament")
        .add("empty_line_late", [TournamentFlaw::NoFirstGap], "print no empty line after the first tournament, as when it follows each answer but the first")
        .add("empty_line_after_player", [TournamentFlaw::EmptyLineAfterPlayer], "print an empty line after each player");
}
