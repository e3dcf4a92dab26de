//! Every planted mistake is found and shrunk, and no correct solution is blamed.

use super::{AMPLE, PLANTED, planted, stress};
use crate::support::{Folder, RBC, pipe};

/// These need over a hundred lines, which a debug build is slow to shrink.
const BULKY: [&str; 7] = [
    "RoomFor100Shots",
    "RoomFor500Shots",
    "RingOf256Shots",
    "RoomFor999Orders",
    "RoomFor99Messages",
    "RoomFor99Players",
    "ByteCounters",
];
/// A release build tries several times as many in the default ten seconds.
const MOST_CASES: u32 = 5000;

fn mistakes(kind: &str) -> Vec<String> {
    planted(&[kind, "--list"], "").unwrap().split_whitespace().map(String::from).collect()
}

/// The shrunk input, once it is seen to be legal, found soon, and fair to correct solutions.
fn find(kind: &str, mistake: &str) -> String {
    let folder = Folder::new();
    let flags = ["--timeout", AMPLE, "--save", "found.in"];
    let run = stress(&folder, kind, &flags, &[&PLANTED, kind, mistake]);
    assert_eq!(run.status, 1, "{mistake}: {run:#?}");
    let (_, rest) = run.stdout.split_once("found within ").unwrap();
    let cases: u32 = rest.split(' ').next().unwrap().replace(',', "").parse().unwrap();
    assert!(cases <= MOST_CASES, "{mistake} took {cases} cases");

    let input = folder.read("found.in");
    let checked = folder.rbc(&["check", "--contest", "--deny-warnings", "found.in"]);
    assert_eq!(checked.status, 0, "{mistake}: {checked:#?}");
    let answer = Some(pipe(&[], &input).output());
    assert_eq!(planted(&[kind], &input), answer, "{mistake}");
    assert_ne!(planted(&[kind, mistake], &input), answer, "{mistake}");
    input
}

fn median_lines(kind: &str, at_least: usize) -> usize {
    let mistakes = mistakes(kind).into_iter().filter(|it| !BULKY.contains(&it.as_str()));
    let mut lines: Vec<_> = mistakes.map(|it| find(kind, &it).lines().count()).collect();
    assert!(lines.len() >= at_least);
    lines.sort_unstable();
    lines[lines.len() / 2]
}

#[test]
fn battle_mistakes_are_found_and_shrunk() {
    assert!(median_lines("battle", 15) <= 8);
}

#[test]
fn tournament_mistakes_are_found_and_shrunk() {
    assert!(median_lines("tournament", 3) <= 8);
}

#[test]
fn message_mistakes_are_found_and_shrunk() {
    assert!(median_lines("message", 3) <= 8);
}

#[test]
#[ignore = "slow in a debug build; run it with --release"]
fn mistakes_that_need_bulky_input_are_found() {
    for kind in super::KINDS {
        for mistake in mistakes(kind).iter().filter(|it| BULKY.contains(&it.as_str())) {
            assert!(find(kind, mistake).lines().count() > 100, "{mistake}");
        }
    }
}

#[test]
fn state_left_between_cases_keeps_two_of_them() {
    assert_eq!(find("tournament", "LossesKept"), "2 1\n1 rock 2 paper\n1 1\n0\n");
}

#[test]
fn names_and_text_stay_only_as_odd_as_the_mistake_needs() {
    assert_eq!(find("message", "SkipsTextWithEnd"), "START\nEND\nEND\nENDOFINPUT\n");
    assert_eq!(find("message", "LineOf199").lines().nth(1), Some("A".repeat(200).as_str()));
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
