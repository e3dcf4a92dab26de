//! The rules of battles.

use rbc::{Options, Outcome};

use crate::script::{prints, refuses, warnings};

/// Each hit as its tank, time in sixths of a second, and shooters.
fn hits(script: &str) -> Vec<String> {
    let output = rbc::run(script, &Options::new());
    let [Outcome::Battle(battle)] = output.outcomes() else { panic!("{output:?}") };
    let hits = battle.destroyed().map(|hit| {
        let by: Vec<_> = hit.by().map(|shot| shot.tank()).collect();
        format!("{} at {:.0}/6 by {}", hit.tank(), hit.time() * 6.0, by.join("+"))
    });
    hits.collect()
}

macro_rules! hits {
    ($($name:ident: $script:expr => $hits:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(hits($script), $hits);
        }
    )*};
}

const NONE: [&str; 0] = [];

hits! {
    a_hit_falls_at_a_third: "A 0 50 0\nB 10 50 180\nB MOVE\nA SHOOT" => ["B at 2/6 by A"];
    a_hit_falls_at_a_half: "A 0 50 0\nB 10 50 180\nA SHOOT" => ["B at 3/6 by A"];
    a_hit_falls_at_two_thirds: "A 0 50 0\nB 20 50 180\nB MOVE\nA SHOOT" => ["B at 4/6 by A"];
    a_shot_catches_a_fleeing_tank: "A 0 50 0\nB 30 50 0\nB MOVE\nA SHOOT" => ["B at 18/6 by A"];
    a_tank_drives_into_a_shot_from_the_side: "A 0 50 0\nB 40 30 90\nB MOVE\nA SHOOT" => ["B at 12/6 by A"];
    a_shot_is_spent_on_the_first_tank: "A 0 0 0\nB 30 0 0\nC 40 0 0\nA SHOOT" => ["B at 9/6 by A"];
    a_wreck_stops_no_shot: "A 0 0 0\nB 10 0 0\nC 40 0 0\nA SHOOT\n1 A SHOOT" => ["B at 3/6 by A", "C at 18/6 by A"];
    shots_that_arrive_together_all_explode:
        "A 30 50 0\nB 50 30 90\nC 50 50 0\nD 90 50 0\nE 50 90 0\nA SHOOT\nB SHOOT" => ["C at 6/6 by A+B"];
    a_shot_does_not_hit_as_it_is_fired: "A 0 0 0\nB 10 0 180\nB MOVE\n1 B STOP\nA SHOOT" => NONE;
    a_tank_does_not_catch_its_own_shot: "A 0 0 0\nA MOVE; SHOOT" => NONE;
    a_shot_hits_on_the_boundary: "A 10 0 0\nB 120 0 0\nA SHOOT" => ["B at 33/6 by A"];
    a_shot_is_gone_beyond_the_boundary: "A 110 0 0\nB 120 10 270\nB MOVE\nA SHOOT" => NONE;
    shots_pass_each_other_and_outlive_their_tanks: "A 0 0 0\nB 80 0 180\nA SHOOT\n3 B SHOOT" => ["B at 24/6 by A", "A at 42/6 by B"];
    hits_come_before_the_orders_of_their_second: "A 0 0 0\nB 40 0 180\nA SHOOT\n2 B SHOOT" => ["B at 12/6 by A"];
    where_tanks_meet_the_first_declared_is_hit: "B 40 10 270\nC 40 0 0\nA 20 0 0\nB MOVE\nA SHOOT" => ["B at 6/6 by A"];
}

prints! {
    the_only_survivor_wins: "A 0 0 90\nB 0 70 0\nA SHOOT" => "A\n";
    two_survivors_are_no_winner: "A 0 0 90\nB 10 70 0\nA SHOOT" => "NO WINNER!\n";
    an_empty_battle_has_no_winner: "BATTLE\nEND" => "NO WINNER!\n";
    a_second_move_changes_nothing: "A 0 0 0\nA MOVE\n1 A MOVE\n3 A STOP; STOP\nWAIT 2\nPRINT x(A)" => "30\nA\n";
    a_moving_tank_keeps_moving_as_it_turns: "A 0 0 0\nA MOVE\n2 A TURN 450\nWAIT 1\nPRINT [x(A), y(A)]" => "[20, 10]\nA\n";
    a_sign_may_touch_turn: "A 0 0 0\nA TURN-90\nPRINT facing(A)" => "270\nA\n";
    a_turn_on_arrival_at_the_wall_drives_on: "A 20 0 180\nA MOVE\n2 A TURN -90\nWAIT 3\nPRINT y(A)" => "30\nA\n";
    a_turn_a_second_later_stands: "A 20 0 180\nA MOVE\n3 A TURN -90\nWAIT 3\nPRINT [y(A), moving(A)]" => "[0, FALSE]\nA\n";
    tanks_pass_through_each_other: "A 0 0 0\nB 10 0 180\nA MOVE\nB MOVE\nWAIT 1\nPRINT [x(A), x(B)]\nEND QUIET" => "[10, 0]\n";
    a_shot_on_the_boundary_is_still_in_flight: "A 100 0 0\nA SHOOT\nEND QUIET\nPRINT time()" => "2\n";
    closing_does_not_wait_for_moving_tanks: "A 0 0 0\n4 A MOVE\nEND QUIET\nPRINT [time(), x(A)]" => "[4, 0]\n";
    a_tank_may_join_after_orders_of_second_zero: "A 0 0 0\n0 A SHOOT\nB 60 0 0" => "A\n";
    idle_seconds_cost_nothing: "A 0 0 0\nB 120 120 0\nA MOVE\n1000000000 A TURN 90; SHOOT" => "A\n";
    names_are_case_sensitive_words_of_any_script: "a 0 0 0\nA 10 10 0\n坦克_2 0 10 0\n坦克_2 SHOOT; TURN -90; SHOOT" => "坦克_2\n";
}

refuses! {
    tanks_stand_on_crossings: "A 5 0 0\nB 0 130 0\nC -10 0 0\nD 0 0 360" => ["1 off_grid", "2 off_grid", "3 off_grid", "4 invalid_angle"];
    an_angle_is_checked_for_a_destroyed_tank: "A 0 0 0\nB 10 0 0\nA SHOOT\n2 B TURN 1" => ["4 invalid_angle"];
    wait_moves_the_clock_that_orders_keep_to: "A 0 0 0\nWAIT 5\n4 A MOVE" => ["3 time_backwards"];
    the_clock_has_a_limit: "A 0 0 0\n1000000001 A MOVE" => ["2 clock_limit"];
}

#[test]
fn a_hit_names_all_of_many_shots_in_order() {
    let script = "A 0 50 0\nB 50 0 90\nC 50 50 0\nREPEAT 300 {\nA SHOOT\nB SHOOT\n}";
    assert_eq!(hits(script), [format!("C at 15/6 by {}", ["A+B"; 300].join("+"))]);
}

#[test]
fn the_wall_warns_only_where_the_reading_matters() {
    assert_eq!(warnings("A 20 0 180\nA MOVE\n2 A TURN -90\nWAIT 1"), ["3 wall_turn"]);
    assert_eq!(warnings("A 20 0 180\nA MOVE\n2 A TURN -90; MOVE\nWAIT 1"), NONE);
    assert_eq!(warnings("A 20 0 180\nA MOVE\n3 A TURN -90\nWAIT 1"), NONE);
}

#[test]
fn tanks_that_cross_between_seconds_meet() {
    assert_eq!(warnings("A 0 0 0\nB 10 0 180\nA MOVE\nB MOVE\nWAIT 1"), ["4 tanks_meet"]);
    assert_eq!(warnings("A 0 0 0\nB 10 0 0\nA MOVE; SHOOT\nWAIT 2"), NONE);
}

#[test]
fn an_ignored_order_warns_once_and_only_in_the_open_form() {
    assert_eq!(warnings("A 0 0 0\nB 10 0 0\nA SHOOT\nREPEAT 3 { 1 B MOVE }"), ["4 order_ignored"]);
    assert_eq!(warnings("2 2\nA 0 0 0\nB 10 0 0\n0 A SHOOT\n1 B MOVE"), NONE);
}
