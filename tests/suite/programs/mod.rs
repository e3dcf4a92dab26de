//! Running other people's programs, on every system.

use std::fs::File;
use std::sync::LazyLock;

use crate::stress::AMPLE;
use crate::support::{Finished, Folder, RBC, example, wait_for};

pub(crate) static PUPPET: LazyLock<String> =
    LazyLock::new(|| example("puppet", "tests/suite/programs/puppet.rs"));

/// One short search, in which the puppet takes these steps.
fn stress(folder: &Folder, flags: &[&str], steps: &[&str]) -> Finished {
    let search = ["stress", "message", "--seconds", "0.001"];
    folder.rbc(&[&search, flags, &["--", &PUPPET], steps].concat())
}

#[track_caller]
fn report_on(steps: &[&str]) -> String {
    let run = stress(&Folder::new(), &["--timeout", AMPLE], steps);
    assert_eq!((run.status, run.stderr.as_str()), (1, ""), "{run:#?}");
    run.stdout
}

/// The system takes a moment to release the locks of a process that has ended.
#[track_caller]
fn assert_unlocked(folder: &Folder) {
    let file = File::open(folder.path("lock")).unwrap();
    wait_for(|| file.try_lock().is_ok());
}

#[test]
fn what_a_solution_has_started_ends_with_it() {
    let folder = Folder::new().with("lock", "");
    let steps = ["leave-child", "lock", "solve", RBC];
    let report = stress(&folder, &["--timeout", AMPLE], &steps).output();
    assert!(report.starts_with("no mistake found in "), "{report}");
    assert_unlocked(&folder);
}

#[test]
fn what_a_solution_has_started_ends_when_it_is_cut_off() {
    let folder = Folder::new().with("lock", "");
    let run = stress(&folder, &["--timeout", AMPLE], &["leave-child", "lock", "flood"]);
    assert!(run.stdout.starts_with("endless output: "), "{run:#?}");
    assert_unlocked(&folder);
}

#[test]
#[cfg(windows)]
fn a_solution_ends_when_rbc_is_killed() {
    let folder = Folder::new().with("lock", "");
    let search = ["stress", "message", "--timeout", AMPLE, "--", &PUPPET, "lock", "lock", "hang"];
    let mut rbc = folder.command(&search).spawn().unwrap();
    wait_for(|| File::open(folder.path("lock")).unwrap().try_lock().is_err());
    assert_eq!(rbc.try_wait().unwrap(), None);
    rbc.kill().unwrap();
    rbc.wait().unwrap();
    assert_unlocked(&folder);
}

#[test]
fn a_hang_is_a_time_out() {
    let run = stress(&Folder::new(), &["--timeout", "0.2"], &["hang"]);
    assert!(
        run.stdout.starts_with("timeout: the program was still running after 0.2 s\n"),
        "{run:#?}"
    );
}

#[test]
fn an_abort_is_told_in_words() {
    let report = report_on(&["abort"]);
    let end = if cfg!(windows) {
        "crashed because of an abort (0xC0000409)"
    } else {
        "was ended by signal 6 (SIGABRT)"
    };
    assert!(report.starts_with(&format!("crash: the program {end}")), "{report}");
    assert!(report.contains("the program aborted"), "{report}");
}

#[test]
#[cfg(windows)]
fn the_crash_codes_of_windows_are_told_in_words() {
    for (code, end) in [
        ("C0000005", "crashed because of an access violation (0xC0000005)"),
        ("C00000FD", "crashed because of a stack overflow (0xC00000FD)"),
        ("C0001234", "crashed because of an exception (0xC0001234)"),
        ("FFFFFFFF", "ended with exit status -1"),
    ] {
        let report = report_on(&["exit", code]);
        assert!(report.starts_with(&format!("crash: the program {end}\n")), "{report}");
    }
}

#[test]
fn crlf_is_exact_only_on_windows() {
    let run = stress(&Folder::new(), &["--exact", "--timeout", AMPLE], &["solve", RBC]);
    let verdict = if cfg!(windows) { "no mistake found in " } else { "wrong answer: " };
    assert!(run.stdout.starts_with(verdict), "{run:#?}");
}

#[test]
#[cfg(windows)]
fn a_report_shows_no_carriage_returns() {
    let report = report_on(&["say", "hello", "warn", "one", "warn", "two", "exit", "3"]);
    assert!(report.contains("\nhello\n") && report.contains("\none\ntwo\n"), "{report}");
}

#[test]
fn a_program_plays_a_series_as_a_bot() {
    let folder = Folder::new()
        .with_program("class/steady", &[&PUPPET, "throw", "paper"])
        .with_program("class/quits", &[&PUPPET, "warn", "gone", "exit", "3"]);
    let flags = ["--games", "1", "--timeout", "60", "--format", "csv", "--no-sandbox"];
    let run = folder.rbc(&[&["league", "tournament", "class", "stone"], &flags[..]].concat());
    assert!(run.stdout.contains("\n1,steady,"), "{run:#?}");
    assert!(run.stderr.contains("exit status 3 before it answered\n  gone\n"), "{run:#?}");
}

#[test]
#[cfg(windows)]
fn the_repeat_command_gives_the_same_report_in_cmd() {
    use std::os::windows::process::CommandExt;
    let report = report_on(&["say", r"my class\", "say", r#"a&b "c" d"#, "say", "", "say", "(x)"]);
    let repeat = report.lines().last().unwrap().replacen("rbc", &format!("\"{RBC}\""), 1);
    let mut cmd = std::process::Command::new("cmd");
    cmd.raw_arg(format!("/s /c \"{repeat}\""));
    assert_eq!(crate::support::finish(&mut cmd, b"").stdout, report);
}
