//! `TEST` and `IMAGINE`, as each command and the library show them.

use serde_json::json;

use crate::support::{Folder, json_lines, pipe};

const SHARED_HELPER: &str = r#"DEF positive($n) { EXPECT $n > 0 }
TEST "one" { positive(1) }
TEST "zero" { positive(0) }
TEST "minus" { positive(-1) }
PRINT after
"#;

/// Its first battle is one that `check --contest` would refuse.
const DROPPED_BATTLE: &str = r#"TEST "drops" {
  Lost1 0 0 0
  Lost2 20 0 180
  Lost1 MOVE
  40 Lost2 SHOOT
  IMAGINE { EXPECT FALSE }
}
TEST "stays open" {
  Ant 0 0 0
  Ant SHOOT
}
"#;

#[test]
fn each_test_is_listed_and_counted() {
    let folder = Folder::new()
        .with("answered.rbc", "TEST \"fine\" { PRINT 1 }")
        .with("answered.out", "1")
        .with("broken.rbc", "TEST \"\x1b\" { }\nPRINT 1 / 0\nTEST never { }")
        .with("helper.rbc", SHARED_HELPER)
        .with("plain.rbc", "EXPECT TRUE");
    let finished = folder.rbc(&["test"]);
    assert_eq!(finished.status, 1);
    insta::assert_snapshot!(finished.stdout.split("; finished in").next().unwrap());
}

#[test]
fn tests_that_fail_at_one_place_are_all_reported_and_the_results_go_on() {
    for command in ["run", "check"] {
        let finished = pipe(&[command], SHARED_HELPER);
        assert_eq!(finished.stdout, if command == "run" { "after\n" } else { "" });
        let errors = finished.complaint(1);
        assert!(errors.contains("`zero` fails") && errors.contains("`minus` fails"), "{errors}");
    }
}

#[test]
fn the_limit_on_errors_neither_stops_tests_nor_lets_them_hide_an_error() {
    let script = "REPEAT 5 {\nTEST t { EXPECT FALSE }\n}\nPRINT after\nPRINT 1 / 0";
    let finished = pipe(&["run", "--max-errors", "2"], script);
    assert_eq!(finished.stdout, "after\n");
    let errors = finished.complaint(1);
    assert_eq!(errors.matches("`t` fails").count(), 2);
    assert!(errors.contains("1 / 0") && errors.contains("more failed tests than the 2 shown"));
    let listed = Folder::new().with("a.rbc", script).rbc(&["test", "--max-errors", "2"]).stdout;
    assert!(listed.contains("0 passed; 6 failed"), "{listed}");
}

#[test]
fn json_tells_each_result_after_its_error() {
    let lines = json_lines(&pipe(&["run", "--format", "json"], SHARED_HELPER).stdout);
    let kinds: Vec<_> = lines.iter().map(|it| &it["kind"]).collect();
    assert_eq!(kinds, ["test", "error", "test", "error", "test", "print"]);
    assert_eq!(lines[0], json!({ "kind": "test", "name": "one", "passed": true }));
    assert_eq!(lines[2], json!({ "kind": "test", "name": "zero", "passed": false }));
}

#[test]
fn the_library_tells_of_a_failed_test_in_every_piece_that_has_one() {
    let mut runner = rbc::Runner::new("a.rbc", &rbc::Options::new().max_errors(1));
    for _ in 0..3 {
        let output = runner.feed("TEST t { EXPECT FALSE }\nPRINT after");
        assert_eq!((output.is_ok(), output.outcomes().len()), (false, 1));
    }
    assert!(runner.feed("TEST t { EXPECT TRUE }").is_ok());
}

#[test]
fn a_dropped_battle_is_replayed_but_not_exported() {
    let export = pipe(&["export", "-"], DROPPED_BATTLE);
    assert_eq!(export.stdout, "1 1\nAnt 0 0 0\n0 Ant SHOOT\n0 0\n");
    assert!(!export.complaint(1).contains("reject the exported file"));
    let page = pipe(&["replay", "-", "-o", "-"], DROPPED_BATTLE);
    assert_eq!(page.status, 1);
    assert!(page.stdout.contains("\"Ant\"") && page.stdout.contains("Lost1"));
    let alone = pipe(&["replay", "-", "-o", "-", "--case", "1"], DROPPED_BATTLE);
    assert!(alone.status == 1 && alone.stdout.contains("Case 1 · the test `drops` fails"));
}

#[test]
fn a_failure_is_shown_only_with_the_latest_battle_of_its_test() {
    let replay =
        |case: &str, script: &str| pipe(&["replay", "-", "-o", "-", "--case", case], script);
    let is_blamed = |case, script| replay(case, script).stdout.contains("· the test `");
    assert!(!is_blamed("1", "Ant 0 0 0\nEND\nTEST sums { EXPECT FALSE }"));
    let two = "TEST two {\nAnt 0 0 0\nEND\nBee 0 0 0\nEXPECT FALSE\n}";
    assert_eq!([is_blamed("1", two), is_blamed("2", two)], [false, true]);
    assert!(replay("3", two).complaint(1).contains("has 2 cases"));
}

#[test]
fn the_trace_tells_how_far_a_dropped_battle_came() {
    let trace = pipe(&["trace", "-"], DROPPED_BATTLE);
    assert_eq!(trace.status, 1);
    insta::assert_snapshot!(trace.stdout);
}

#[test]
fn nothing_can_be_asked_about_a_dropped_case() {
    for (opener, question) in [("Ant 0 0 0", "alive(Ant)"), ("ann rock bo paper", "wins(bo)")] {
        let finished =
            pipe(&[], format!("TEST t {{\n{opener}\nEXPECT FALSE\n}}\nPRINT {question}"));
        assert_eq!(finished.stdout, "");
        assert_eq!(finished.complaint(1).matches("error[").count(), 2);
    }
}

#[test]
fn nothing_that_is_imagined_shows() {
    let script = |body: &str| format!("Ant 0 0 0\nBee 40 0 0\n{body}\nAnt MOVE\nWAIT 1");
    let body = "IMAGINE {\nCat 0 50 0\nAnt SHOOT; MOVE\n35 Bee MOVE\n}";
    for command in ["run --format json -", "check -", "trace -", "export -", "replay - -o -"] {
        let arguments: Vec<_> = command.split(' ').collect();
        let [with, without] = [body, "\n\n\n\n"].map(|it| pipe(&arguments, script(it)).output());
        assert_eq!(with, without, "{command}");
    }
}

#[test]
fn a_test_on_one_line_is_marked_apart_from_its_error() {
    let complaint = pipe(&[], "TEST t { EXPECT 1 == 2 }").complaint(1);
    assert!(complaint.contains("· ───┬──          ┬    ┬\n"), "{complaint}");
}
