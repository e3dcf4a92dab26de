//! `rbc stress --input`.

use super::{PLANTED, causes, examine, stress};
use crate::support::{Folder, RBC};

const WITHOUT_WRAP: &str = "START\nMJQQT\nEND\nENDOFINPUT\n";
const WITH_WRAP: &str = "START\nMJQQT\nEND\nSTART\nMJQQT, BTWQI\nEND\nENDOFINPUT\n";

#[test]
fn a_file_that_fails_is_shrunk_and_its_mistake_named() {
    let folder = Folder::new().with("data/1.in", WITHOUT_WRAP).with("data/2.in", WITH_WRAP);
    let command = [&PLANTED, "message", "NoWrapAround"];
    let examination = examine(&folder, "message", &["--input", "data"], &command);
    assert_eq!(causes(&examination), ["no_wrap"]);
    assert_eq!(examination["findings"][0]["input"], "START\nA\nEND\nENDOFINPUT\n");
    assert!(examination["findings"][0]["file"].as_str().unwrap().ends_with("2.in"));

    let passed = examine(&folder, "message", &["--input", "data/1.in"], &command);
    assert_eq!((&passed["verdict"], &passed["cases"]), (&"clean".into(), &1.into()));
}

#[test]
fn a_failure_on_a_full_turn_points_to_the_angle() {
    let folder =
        Folder::new().with("1.in", "2 2\nA 0 60 0\nB 0 0 0\n0 A TURN -450\n0 A SHOOT\n0 0\n");
    let command = [&PLANTED, "battle", "AddsOneCircle"];
    let report = stress(&folder, "battle", &["--input", "1.in"], &command).stdout;
    let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("fails on a turn by 360 degrees or more"), "{report}");
}

#[test]
fn an_answer_that_is_not_rbcs_is_mentioned_first() {
    let folder = Folder::new().with("1.in", WITHOUT_WRAP).with("1.ans", "HALLO\n");
    let report = stress(&folder, "message", &["--input", "1.in"], &[RBC]).output();
    assert!(report.starts_with("warning: `1.ans` differs from rbc's answer to `1.in`"), "{report}");
    assert!(report.contains("\nno mistake found in 1 case (1 file)\n"), "{report}");
}

#[test]
fn a_rounding_tie_is_not_held_against_the_program() {
    let matches = "1 rock 2 paper\n".repeat(15);
    let folder = Folder::new().with("1.in", format!("2 16\n{matches}1 paper 2 rock\n0\n"));
    let command = [&PLANTED, "tournament", "RoundsHalfUp"];
    let examination = examine(&folder, "tournament", &["--input", "."], &command);
    assert_eq!(examination["verdict"], "clean");
    assert!(examination["notes"][0].as_str().unwrap().contains("rounding tie"), "{examination}");
    for wrong in [&["echo", "0.064\n0.938"][..], &["true"]].into_iter().filter(|_| cfg!(unix)) {
        assert_eq!(
            examine(&folder, "tournament", &["--input", "."], wrong)["verdict"],
            "wrong_answer"
        );
    }
}

#[test]
fn only_another_reading_of_the_wall_rule_excuses_another_answer() {
    let input = "2 4\nA 10 0 180\nB 0 50 270\n0 A MOVE\n1 A TURN 180\n2 B SHOOT\n2 B STOP\n0 0\n";
    let folder = Folder::new().with("1.in", input);
    let examined = |command: &[&str]| examine(&folder, "battle", &["--input", "."], command);
    for reading in ["StopsOnArrival", "StopsWheneverFacingWall"] {
        let examination = examined(&[&PLANTED, "battle", reading]);
        assert_eq!(examination["verdict"], "clean");
        assert!(examination["notes"][0].as_str().unwrap().contains("wall rule"), "{examination}");
    }
    if cfg!(unix) {
        assert_eq!(examined(&["echo", "A"])["verdict"], "wrong_answer");
    }
}

#[test]
fn a_file_beyond_the_contests_limits_is_shown_as_it_is() {
    let input = format!("START\n{}\nEND\nENDOFINPUT\n", "F".repeat(201));
    let folder = Folder::new().with("1.in", &input);
    let examination =
        examine(&folder, "message", &["--input", "1.in"], &[&PLANTED, "message", "LineOf199"]);
    assert_eq!(examination["findings"][0]["input"], input);
    assert!(examination["notes"][0].as_str().unwrap().contains("not legal"), "{examination}");
}

#[test]
fn what_is_no_input_is_refused() {
    let folder = Folder::new().with("1.in", WITH_WRAP).with("bad.txt", "2 1\n").with("none/a", "");
    for (flags, complaint) in [
        ("--input 1.in", "`1.in` is not input for the battle problem: it contains a message"),
        ("--input bad.txt", "`bad.txt` is not input for the battle problem: "),
        ("--input none", "`none` contains no `.in` file"),
        ("--input missing", "cannot read `missing`"),
    ] {
        let flags: Vec<_> = flags.split(' ').collect();
        let stderr = stress(&folder, "battle", &flags, &[RBC]).complaint(2);
        assert!(stderr.contains(complaint), "{stderr}");
    }
    let stderr = stress(&folder, "message", &["--input", ".", "--save", "1.in"], &[RBC]);
    assert!(stderr.complaint(2).contains(" overwrite"));
}

#[test]
fn rbc_test_with_a_program_points_to_stress() {
    let folder = Folder::new().with("data/1.in", WITHOUT_WRAP).with("data/1.out", "HELLO\n");
    let complaint = folder.rbc(&["test", "data", "--", "./a.out"]).complaint(2);
    assert!(complaint.contains("`rbc stress KIND --input data -- ./a.out`"), "{complaint}");
    for path in ["data", "data/1.in", "data/1.out"] {
        assert_eq!(folder.rbc(&["test", "--", path]).status, 0, "{path}");
    }
}
