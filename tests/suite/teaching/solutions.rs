//! `rbc grade KIND`. Most solutions here call a program outside their folder, so they need
//! `--no-sandbox`.

use std::path::MAIN_SEPARATOR;

use super::{FLAGS, data, grades, rows};
use crate::programs::PUPPET;
use crate::stress::{AMPLE, PLANTED};
use crate::support::{Finished, Folder, has_tool};

/// Each student has a variant of the planted solution. The empty one is right.
fn class(variants: &[(&str, &str)]) -> Folder {
    variants.iter().fold(data(), |folder, (name, variant)| {
        let command: Vec<_> =
            [&PLANTED, "message"].into_iter().chain(variant.split_whitespace()).collect();
        folder.with_program(&format!("class/{name}"), &command)
    })
}

/// In a script, `SOLVE` is the planted solution.
#[cfg(unix)]
fn class_of_scripts(scripts: &[(&str, &str)]) -> Folder {
    scripts.iter().fold(data(), |folder, (name, script)| {
        let script = script.replace("SOLVE", &format!("'{}' message", *PLANTED));
        folder.with_shell_script(&format!("class/{name}"), &script)
    })
}

fn grade(folder: &Folder, flags: &str) -> Finished {
    grade_within(AMPLE, folder, flags)
}

fn grade_within(timeout: &str, folder: &Folder, flags: &str) -> Finished {
    let command = format!("grade message class --no-sandbox {FLAGS} --timeout {timeout} {flags}");
    folder.rbc(&command.split_whitespace().collect::<Vec<_>>())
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
    let folder = class(&[("right", ""), ("wrong", "NoWrapAround")])
        .with_program("class/crashes", &[&PUPPET, "abort"])
        .with_program("class/floods", &[&PUPPET, "flood"]);
    let run = grade(&folder, "--data data --reports out --jobs 3");
    assert_eq!(
        grades(&run),
        [
            "crashes crash 0/2",
            "floods endless_output 0/2",
            "right clean 2/2",
            "wrong wrong_answer 1/2"
        ]
    );
    assert!(rows(&run)[3]["summary"].as_str().unwrap().starts_with("the program "));
    run.output();
    let report = folder.read("out/wrong.txt");
    let row = format!("data{MAIN_SEPARATOR}2.in  wrong answer\n");
    for part in ["score: 1/2\n", &row, "\ncause: ", "\ncorrect answer:\n"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn a_source_that_does_not_build_gets_the_compilers_message() {
    if has_tool("rustc") {
        let folder = data().with("class/unbuilt.rs", "fn main() { x }");
        let run = grade(&folder, "--data data --reports out");
        assert_eq!(grades(&run), ["unbuilt build_failed 0/2"]);
        assert!(rows(&run)[0]["summary"].as_str().unwrap().contains("cannot find value `x`"));
        run.output();
        assert!(folder.read("out/unbuilt.txt").contains("fn main() { x }"));
    }
}

#[test]
fn a_solution_that_never_ends_is_stopped() {
    let folder = data().with_program("class/loops", &[&PUPPET, "hang"]);
    let run = grade_within("0.05", &folder, "--data data");
    assert_eq!(grades(&run), ["loops timeout 0/2"]);
    run.output();
}

#[test]
fn without_data_the_score_is_that_on_generated_data() {
    let folder = class(&[("right", ""), ("short", "RoomFor99Messages")]);
    let run = grade(&folder, "");
    assert_eq!(grades(&run), ["right clean 10/10", "short wrong_answer 7/10"]);
    folder.rbc(&["gen", "message", "--out", "made", "--layout", "icpc"]).output();
    assert_eq!(grades(&grade(&folder, "--data made/data/secret")), grades(&run));
}

#[test]
#[cfg(unix)]
fn a_failure_on_the_data_alone_is_reported() {
    let script =
        r#"input=$(cat); case $input in *BTWQI*) exit 3;; esac; printf '%s\n' "$input" | SOLVE"#;
    let folder = class_of_scripts(&[("odd", script)]);
    assert_eq!(grades(&grade(&folder, "--data data --reports out")), ["odd crash 1/2"]);
    assert!(folder.read("out/odd.txt").contains("\nBTWQI\n"));
}

#[test]
#[cfg(unix)]
fn a_report_shows_each_way_of_failing_and_keeps_the_seed_secret() {
    let script = r#"input=$(cat); case $input in *MJQQT*) exit 3;; esac
        printf '%s\n' "$input" | SOLVE NoWrapAround"#;
    let folder = class_of_scripts(&[("odd\u{1b}", script), ("windows", "")])
        .with("class/windows", "#!/usr/bin/env sh\r\ncat\r\n");
    let run = grade(&folder, "--data data --reports out --seed 4711");
    assert_eq!(rows(&run)[1]["verdict"], "not_graded");
    let report = folder.read("out/odd-.txt");
    assert!(report.contains("not wrap A to E") && report.contains("\nMJQQT\n"), "{report}");
    assert!(!report.contains("--seed"), "{report}");
}

#[test]
fn data_is_checked_before_anyone_is_graded() {
    let folder = class(&[("a", ""), ("b", "")]).with("data/1.out", "BYE\n");
    let run = grade(&folder, "--data data");
    assert_eq!(grades(&run), ["a clean 2/2", "b clean 2/2"]);
    let warning = format!("warning: `data{MAIN_SEPARATOR}1.out` differs");
    assert_eq!(run.complaint(0).matches(&warning).count(), 1);
    let complaint = grade(&folder.with("data/3.in", "START\n"), "--data data").complaint(2);
    assert!(complaint.contains(&format!("`data{MAIN_SEPARATOR}3.in` is not input")), "{complaint}");
}

#[test]
#[cfg(unix)]
fn a_missing_compiler_is_named_once_and_costs_nobody_a_score() {
    let folder = class(&[("c", "")]).with("class/a.java", "").with("class/b.java", "");
    let flags = format!("{FLAGS} --timeout {AMPLE} --data data --reports out --no-sandbox");
    let run = folder.shell(&format!(r#"PATH=nowhere "$0" grade message class {flags}"#));
    assert_eq!(grades(&run), ["a not_graded null/null", "b not_graded null/null", "c clean 2/2"]);
    assert_eq!((run.stdout + &run.stderr).matches("javac").count(), 1);
    assert_eq!(run.status, 2);
    assert!(!folder.path("out/a.txt").exists() && folder.path("out/c.txt").exists());
}

#[test]
#[cfg(unix)]
fn a_signal_keeps_the_grades_so_far() {
    // The second stands in for the teacher at the keyboard.
    let scripts = [("a", "exec SOLVE"), ("b", "kill -TERM $PPID; sleep 1000"), ("c", "exec SOLVE")];
    let folder = class_of_scripts(&scripts);
    let run = grade(&folder, "--data data --jobs 1 --reports out");
    assert_eq!(grades(&run), ["a clean 2/2", "b not_graded null/null", "c not_graded null/null"]);
    assert_eq!(run.complaint(2), "error: 2 of 3 submissions could not be graded\n");
    assert!(folder.read("out/a.txt").contains("no mistake found"));
}

#[test]
#[cfg(unix)]
fn a_terminal_shows_the_progress() {
    let folder = class_of_scripts(&[("a", "sleep 0.2; exec SOLVE")]);
    let flags = ["--data", "data", "--seconds", "0.001", "--timeout", AMPLE, "--no-sandbox"];
    let mut command = folder.command(&[&["grade", "message", "class"], &flags[..]].concat());
    command.env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(300_000)).unwrap();
    terminal.exp_string("0/1 graded").unwrap();
    terminal.exp_string("2/2").unwrap();
}
