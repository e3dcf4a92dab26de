//! The rules of tournaments.

use rbc::{Options, Rounding};

use crate::script::{assert_clean, errors, printed, printed_with, prints, refuses, warnings};
use crate::support::pipe;

prints! {
    paper_beats_rock: "1 paper 2 rock\n2 rock 1 paper" => "1.000\n0.000\n";
    scissors_beat_paper: "1 scissors 2 paper\n2 paper 1 scissors" => "1.000\n0.000\n";
    rock_beats_scissors: "1 rock 2 scissors\n2 Scissors 1 ROCK" => "1.000\n0.000\n";
    equal_moves_draw: "1 rock 2 rock\n1 paper 2 paper\n1 scissors 2 scissors" => "-\n-\n";
    draws_do_not_count: "1 rock 2 rock\n1 rock 2 paper\n1 paper 2 rock\n1 paper 2 rock" => "0.667\n0.333\n";
    numbered_players_run_to_the_highest: "4 rock 2 paper" => "-\n1.000\n-\n0.000\n";
    a_given_count_prints_every_player: "TOURNAMENT 1 + 2\n1 rock 2 paper" => "0.000\n1.000\n-\n";
    named_players_print_in_order_of_appearance: "zoe rock 李 paper\nZoe rock zoe rock" => "zoe 0.000\n李 1.000\nZoe -\n";
    a_player_may_be_named_like_a_move: "rock paper paper rock" => "rock 1.000\npaper 0.000\n";
}

refuses! {
    the_two_players_differ: "7 rock 07 paper" => ["1 self_match"];
    numbers_and_names_do_not_mix: "a rock b rock\n1 rock b rock\nEND\n1 rock b rock" => ["2 mixed_players", "4 mixed_players"];
    a_counted_tournament_has_no_names: "2 1\na rock b rock" => ["2 mixed_players"];
    players_run_from_one_to_n: "2 3\n0 rock 1 rock\n1 rock 3 rock\n-1 rock 2 rock" => ["2 unknown_player", "3 unknown_player", "4 unknown_player"];
}

fn one_player_wins(wins: u32, of: u32) -> String {
    format!("REPEAT {wins} {{ 1 paper 2 rock }}\nREPEAT {} {{ 1 rock 2 paper }}", of - wins)
}

#[test]
fn a_mistake_in_a_long_run_of_named_matches_is_found_on_its_line() {
    let run = "ann\trock bo Paper\n".repeat(600);
    let script = format!("{run}bo rock bo rock\n{run}WAIT rock bo rock\n{run}");
    assert_eq!(errors(script), ["601 self_match", "1202 keyword_as_name"]);
    assert_eq!(printed(format!("{run}PRINT wins(bo)\nEND QUIET")), "600\n");
}

#[test]
fn rounding_is_that_of_printf_on_a_double() {
    assert_eq!(printed(one_player_wins(1, 16)), "0.062\n0.938\n");
    assert_eq!(printed(one_player_wins(3, 80)), "0.037\n0.963\n");
}

#[test]
fn half_up_rounds_the_exact_fraction() {
    let options = Options::new().rounding(Rounding::HalfUp);
    assert_eq!(printed_with(one_player_wins(1, 16), &options), "0.063\n0.938\n");
    assert_eq!(printed_with(one_player_wins(3, 80), &options), "0.038\n0.963\n");
}

#[test]
fn only_an_average_that_the_roundings_print_differently_warns() {
    assert_eq!(warnings(one_player_wins(1, 16)), ["1 rounding_tie"]);
    assert_clean(one_player_wins(1, 8));
}

#[test]
fn an_empty_line_stands_only_between_results_that_follow_each_other() {
    let script = "1 1\n1 1\n0\nTOURNAMENT\nEND\nTOURNAMENT 1\nEND\nPRINT x\n1 0";
    assert_eq!(pipe(&[], script).output(), "-\n\n-\n\n-\nx\n-\n");
}
