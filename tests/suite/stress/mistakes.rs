//! Every planted mistake is named and shrunk, and no correct solution is blamed.

use super::{AMPLE, PLANTED, causes, examine, planted};
use crate::support::{Folder, RBC, pipe};

/// Each planted mistake, and the id of its cause.
const MESSAGE: &str = "NoWrapAround no_wrap, WrapsOneTooMany wraps_f,
    ShiftsBracket shifts_beyond_letters, ShiftsDigits shifts_digits,
    SkipsLeadingBlanks trims_leading_blanks, SqueezesBlanks squeezes_blanks,
    LineOf199 line_buffer_too_small, RoomFor99Messages too_few_messages,
    StopsAtTerminatorInText terminator_in_text, SkipsTextWithEnd keyword_in_text,
    TextAsFormat text_as_format, TableSlip wrong_letter, DigitsWrapRound shifts_digits,
    NegativeIndex wraps_outside_alphabet";
const TOURNAMENT: &str = "DrawsCount draws_as_losses, ZeroForNoResult zero_for_no_result,
    DashForNoWins dash_for_no_wins, Truncates truncates, NoEmptyLine no_empty_line,
    LossesKept losses_kept, RoomFor99Players too_few_players, StopsAtOnePlayer stops_at_one_player,
    ByteCounters counter_overflow, ReadsOneDigit reads_one_digit, ScissorsBeatRock wrong_winner,
    SortsAsText players_sorted_as_text, PrintsAsTheyAppear players_as_they_appear";
const BATTLE: &str = "WholeSeconds whole_second_steps, HalfSeconds half_second_steps,
    ThirdSeconds third_second_steps, DeadTanksShoot dead_tanks_shoot,
    WrecksBlockShots wrecks_block_shots, ShotsPierce shots_pierce,
    OnlyOneShotExplodes only_one_shot_explodes, ShotsDieWithTheirTank shots_die_with_their_tank,
    ShotsCollide shots_collide, NoHitsOnBoundary no_hits_on_boundary, HitsNearby hits_nearby,
    OrdersBeforeHits orders_before_hits, WallKeepsEngineOn wall_keeps_engine_on, NoWall no_wall,
    NoDrivingAlongWall no_driving_along_wall, TurnStops turn_stops, ShootStops shoot_stops,
    MoveToggles move_toggles, NoNegativeTurns turn_sign_dropped,
    TurnsAreQuarters turns_are_quarters, OneShotASecond one_shot_a_second,
    EndsAtLastOrder ends_at_last_order, EndsFiveSecondsLater ends_soon_after_last_order,
    EndsAtSecond30 ends_at_second_30, EndsAtOneSurvivor ends_at_one_survivor,
    LastToDieWins last_to_die_wins, ShotsKept shots_kept, MotionKept motion_kept,
    NamesKept names_kept, RoomFor9Tanks too_few_tanks, RoomFor100Shots too_few_shots,
    RoomFor500Shots too_few_shots, RingOf256Shots too_few_shots, RoomFor999Orders too_few_orders,
    NamesIgnoreCase names_ignore_case, NamesOf9Letters names_cut_short,
    NamesMatchByPrefix names_by_prefix, NamesBySum names_by_sum, AngleLeftUnread angle_left_unread,
    AngleNeverRead angle_never_read, NegativeDirectionStands negative_direction,
    OneOrderASecond one_order_a_second, EndsSecondAtOneSurvivor ends_at_one_survivor,
    AddsOneCircle full_turn";

fn table(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    text.split(',').map(|entry| entry.trim().split_once(' ').unwrap())
}

/// The shrunk input, once it is seen to have the right cause, to be legal, and to be fair to
/// correct solutions.
fn find(kind: &str, mistake: &str) -> String {
    let folder = Folder::new();
    let examination = examine(&folder, kind, &["--save", "found.in"], &[&PLANTED, kind, mistake]);
    let mut all = [MESSAGE, TOURNAMENT, BATTLE].into_iter().flat_map(table);
    let (_, cause) = all.find(|(name, _)| *name == mistake).unwrap();
    assert_eq!(causes(&examination), [cause], "{mistake}: {examination:#}");

    let input = folder.read("found.in");
    let checked = folder.rbc(&["check", "--contest", "--deny-warnings", "found.in"]);
    assert_eq!(checked.status, 0, "{mistake}: {checked:#?}");
    let answer = Some(pipe(&[], &input).output());
    assert_eq!(planted(&[kind], &input), answer, "{mistake}");
    assert_ne!(planted(&[kind, mistake], &input), answer, "{mistake}");
    input
}

fn median_lines<'a>(kind: &str, mistakes: impl IntoIterator<Item = &'a str>) -> usize {
    let mut lines: Vec<_> = mistakes.into_iter().map(|it| find(kind, it).lines().count()).collect();
    lines.sort_unstable();
    lines[lines.len() / 2]
}

#[test]
fn battle_mistakes_are_named_and_shrunk() {
    let mistakes = ["DeadTanksShoot", "EndsAtSecond30", "ShotsKept", "RoomFor100Shots", "NoWall"];
    assert!(median_lines("battle", mistakes) <= 8);
}

#[test]
fn an_unread_angle_is_named_though_the_program_then_crashes() {
    assert!(find("battle", "AngleNeverRead").contains(" TURN "));
}

/// A shot that stands destroys its own tank, and orders that are put off may never be reached.
#[test]
fn the_side_effects_of_a_mistake_get_no_name_of_their_own() {
    assert!(median_lines("battle", ["NegativeDirectionStands", "OneOrderASecond"]) <= 8);
}

#[test]
fn an_early_end_is_named_though_survivors_are_counted_only_at_whole_seconds() {
    assert!(median_lines("battle", ["EndsSecondAtOneSurvivor"]) <= 8);
}

#[test]
fn tournament_mistakes_are_named_and_shrunk() {
    assert_eq!(find("tournament", "PrintsAsTheyAppear").lines().count(), 3);
    assert!(
        median_lines("tournament", ["DrawsCount", "Truncates", "NoEmptyLine", "SortsAsText"]) <= 8
    );
}

#[test]
fn message_mistakes_are_named_and_shrunk() {
    assert!(median_lines("message", table(MESSAGE).map(|(name, _)| name)) <= 8);
}

#[test]
#[ignore = "it is slow, so only `.ci/run` includes it"]
fn every_planted_mistake_is_named() {
    for kind in super::KINDS {
        assert!(
            median_lines(kind, planted(&[kind, "--list"], "").unwrap().split_whitespace()) <= 8
        );
    }
}

#[test]
fn state_left_between_cases_keeps_two_of_them() {
    assert_eq!(find("tournament", "LossesKept"), "2 1\n1 paper 2 rock\n2 1\n1 rock 2 rock\n0\n");
}

#[test]
fn names_and_text_stay_only_as_odd_as_the_mistake_needs() {
    assert_eq!(find("message", "SkipsTextWithEnd"), "START\nEND\nEND\nENDOFINPUT\n");
    assert_eq!(find("message", "LineOf199").lines().nth(1).map(str::len), Some(200));
    let input = find("battle", "NamesIgnoreCase");
    let names: Vec<_> = input.lines().skip(1).take(2).map(|it| it.split(' ').next()).collect();
    assert!(names.iter().all(|name| name.unwrap().len() == 1), "{input}");
}

#[test]
fn correct_solutions_raise_no_alarm() {
    let solutions: [(&str, &[&str]); 5] = [
        ("message", &[&PLANTED, "message"]),
        ("tournament", &[&PLANTED, "tournament", "RoundsHalfUp"]),
        ("battle", &[&PLANTED, "battle", "StopsOnArrival"]),
        ("battle", &[&PLANTED, "battle", "StopsWheneverFacingWall"]),
        ("battle", &[RBC]),
    ];
    for (kind, command) in solutions {
        let flags = ["stress", kind, "--exact", "--seconds", "1", "--timeout", AMPLE, "--"];
        let output = Folder::new().rbc(&[&flags, command].concat()).output();
        assert!(output.starts_with("no mistake found in "), "{output}");
    }
}
