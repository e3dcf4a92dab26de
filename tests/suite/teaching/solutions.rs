//! `rbc grade KIND`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::{grades, rows};
use crate::building::SOLUTIONS;
use crate::stress::{AMPLE, PLANTED};
use crate::support::{Finished, Folder, has_tool};

const FLAGS: &str = "--format json --seconds 0.001";

/// Two files of data, of which only the second has a letter that wraps round.
fn class(scripts: &[(&str, &str)]) -> Folder {
    let mut folder = (Folder::new().with("data/1.in", "START\nMJQQT\nEND\nENDOFINPUT\n"))
        .with("data/2.in", "START\nBTWQI\nEND\nENDOFINPUT\n");
    for (name, script) in scripts {
        let (name, planted) = (format!("class/{name}"), format!("'{}' message", *PLANTED));
        folder = folder.with(&name, format!("#!/bin/sh\n{}\n", script.replace("SOLVE", &planted)));
        fs::set_permissions(folder.path(&name), Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

fn grade(folder: &Folder, flags: &str) -> Finished {
    folder.shell(&format!("rbc grade message class {FLAGS} --timeout {AMPLE} {flags}"))
}

#[test]
fn the_options_of_scripts_are_refused() {
    for flag in ["--set a=1", "--rounding half-up", "--max-steps 9", "--max-errors 9"] {
        let run = grade(&Folder::new(), flag);
        assert!(run.status == 2 && run.stderr.contains("is for an exercise"), "{run:?}");
    }
}

#[test]
fn each_solution_gets_a_verdict_a_score_and_a_report() {
    let folder = class(&[
        ("crashes", "kill -SEGV $$"),
        ("floods", "exec yes"),
        ("right", "exec SOLVE"),
        ("wrong", "exec SOLVE NoWrapAround"),
    ])
    .with("class/unbuilt.rs", "fn main() { x }");
    let run = grade(&folder, "--data data --reports out --jobs 3");
    assert_eq!(
        grades(&run),
        [
            "crashes crash 0/2",
            "floods endless_output 0/2",
            "right clean 2/2",
            "unbuilt build_failed 0/2",
            "wrong wrong_answer 1/2",
        ]
    );
    let summary = |row: usize| rows(&run)[row]["summary"].as_str().unwrap().to_owned();
    assert!(summary(3).contains("cannot find value `x`") && summary(4).starts_with("seems to "));
    run.output();
    assert!(folder.read("out/unbuilt.txt").contains("fn main() { x }"));
    let report = folder.read("out/wrong.txt");
    for part in ["score: 1/2\n", "data/2.in  wrong answer\n", "\ncause: ", "\nright answer:\n"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn a_solution_that_never_ends_is_stopped() {
    let folder = class(&[("loops", "exec sleep 1000")]);
    let run = folder.shell(&format!("rbc grade message class {FLAGS} --data data --timeout 0.05"));
    assert_eq!(grades(&run), ["loops timeout 0/2"]);
    run.output();
}

#[test]
fn without_data_the_score_is_that_on_generated_data() {
    let folder = class(&[("right", "exec SOLVE"), ("short", "exec SOLVE RoomFor99Messages")]);
    let run = grade(&folder, "");
    assert_eq!(grades(&run), ["right clean 10/10", "short wrong_answer 7/10"]);
    folder.rbc(&["gen", "message", "--out", "made", "--layout", "icpc"]).output();
    assert_eq!(grades(&grade(&folder, "--data made")), grades(&run));
}

#[test]
fn a_failure_on_the_data_alone_is_reported() {
    let script =
        r#"input=$(cat); case $input in *BTWQI*) exit 3;; esac; printf '%s\n' "$input" | SOLVE"#;
    let folder = class(&[("odd", script)]);
    assert_eq!(grades(&grade(&folder, "--data data --reports out")), ["odd crash 1/2"]);
    assert!(folder.read("out/odd.txt").contains("\nBTWQI\n"));
}

#[test]
fn a_report_shows_each_way_of_failing_and_keeps_the_seed_secret() {
    let script = r#"input=$(cat); case $input in *MJQQT*) exit 3;; esac
        printf '%s\n' "$input" | SOLVE NoWrapAround"#;
    let folder = class(&[("odd\u{1b}", script), ("windows", "")])
        .with("class/windows", "#!/usr/bin/env sh\r\ncat\r\n");
    let run = grade(&folder, "--data data --reports out --seed 4711");
    assert_eq!(rows(&run)[1]["verdict"], "not_graded");
    let report = folder.read("out/odd-.txt");
    assert!(report.contains("not wrap A to E") && report.contains("\nMJQQT\n"), "{report}");
    assert!(!report.contains("--seed"), "{report}");
}

#[test]
fn data_is_checked_before_anyone_is_graded() {
    let folder = class(&[("a", "exec SOLVE"), ("b", "exec SOLVE")]).with("data/1.out", "BYE\n");
    let run = grade(&folder, "--data data");
    assert_eq!(grades(&run), ["a clean 2/2", "b clean 2/2"]);
    assert_eq!(run.complaint(0).matches("warning: `data/1.out` differs").count(), 1);
    let complaint = grade(&folder.with("data/3.in", "START\n"), "--data data").complaint(2);
    assert!(complaint.contains("`data/3.in` is no input"), "{complaint}");
}

#[test]
fn a_class_may_write_in_every_language() {
    let (mut folder, mut expected) = (class(&[]), Vec::new());
    for (_, extension, source) in SOLUTIONS.into_iter().filter(|it| has_tool(it.0)) {
        folder = folder.with(&format!("class/{extension}.{extension}"), source);
        expected.push(format!("{extension} clean 2/2"));
    }
    assert_eq!(grades(&grade(&folder, "--data data")), expected);
}

#[test]
fn a_missing_compiler_is_named_once_and_costs_nobody_a_score() {
    let folder = class(&[("c", "exec SOLVE")]).with("class/a.java", "").with("class/b.java", "");
    let flags = format!("{FLAGS} --timeout {AMPLE} --data data --reports out");
    let run = folder.shell(&format!(r#"PATH=nowhere "$0" grade message class {flags}"#));
    assert_eq!(grades(&run), ["a not_graded null/null", "b not_graded null/null", "c clean 2/2"]);
    assert_eq!((run.stdout + &run.stderr).matches("javac").count(), 1);
    assert_eq!(run.status, 2);
    assert!(!folder.path("out/a.txt").exists() && folder.path("out/c.txt").exists());
}

#[test]
fn ctrl_c_keeps_the_grades_so_far() {
    // The second stands in for the teacher at the keyboard.
    let scripts = [("a", "exec SOLVE"), ("b", "kill -TERM $PPID; sleep 1000"), ("c", "exec SOLVE")];
    let folder = class(&scripts);
    let run = grade(&folder, "--data data --jobs 1 --reports out");
    assert_eq!(grades(&run), ["a clean 2/2", "b not_graded null/null", "c not_graded null/null"]);
    assert_eq!(run.complaint(2), "error: 2 of 3 submissions could not be graded\n");
    assert!(folder.read("out/a.txt").contains("no mistake found"));
}

#[test]
fn a_terminal_shows_the_progress() {
    let folder = class(&[("a", "sleep 0.2; exec SOLVE")]);
    let flags = ["--data", "data", "--seconds", "0.001", "--timeout", AMPLE];
    let mut command = folder.command(&[&["grade", "message", "class"], &flags[..]].concat());
    command.env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(300_000)).unwrap();
    terminal.exp_string("0/1 graded").unwrap();
    terminal.exp_string("2/2").unwrap();
}
