//! `--set`.

use crate::support::{Folder, pipe};

fn printed(argument: &str) -> serde_json::Value {
    let line = pipe(&["--set", argument, "--format", "json"], "PRINT $v").output();
    serde_json::from_str::<serde_json::Value>(&line).unwrap()["value"].take()
}

#[test]
fn a_value_is_an_integer_if_it_reads_as_one() {
    for integer in [0, 41, -7, i64::MIN, i64::MAX] {
        assert_eq!(printed(&format!("v={integer}")), integer);
    }
    assert_eq!(printed("$v=7"), 7);
}

#[test]
fn any_other_value_is_a_text_that_never_runs() {
    let controls: String =
        ('\x01'..=' ').chain(['\x7f', '\u{85}', '\u{202e}', '\u{feff}']).collect();
    let plain = ["", " 1", "1.5", "9223372036854775808", "TRUE", "a=b", "１２", "C:\\new\\", "# x"];
    let padded = ["007", "+7", "-0"];
    let code = ["{1 / 0}", "\"", "\"\nPRINT 2\r\n", "$v", "[1, 2]", "}{", "((((("];
    for text in plain.into_iter().chain(padded).chain(code).chain([controls.as_str()]) {
        assert_eq!(printed(&format!("v={text}")), text);
    }
}

#[test]
fn every_command_that_runs_scripts_takes_it_and_the_last_one_wins() {
    let folder = Folder::new().with("a.rbc", "EXPECT $n == 2\nTANK $who 0 0 0\n0 $who SHOOT");
    let commands = ["", "run", "check", "test", "trace", "export", "replay -o -", "repl"];
    for command in commands {
        let line = format!("{command} --set n=1 --set who=Fox --set n=2 a.rbc");
        let finished = folder.rbc(&line.split_whitespace().collect::<Vec<_>>());
        assert_eq!(finished.output().contains("Fox"), !matches!(command, "check" | "test"));
    }
}

#[test]
fn a_bad_argument_is_a_usage_error_that_says_why() {
    for (argument, reason) in [
        ("a.rbc", "the `=` is missing"),
        ("=1", "there is no name before"),
        ("1st=1", "`1st` is not a valid name"),
        ("a b=1", "`a b` is not a valid name"),
        ("ｎ=1", "full-width"),
        (&format!("{}=1", "n".repeat(65)), "more than the limit of 64"),
    ] {
        let complaint = pipe(&["--set", argument], "").complaint(2);
        assert!(complaint.contains(reason), "{complaint}");
    }
}

#[test]
fn no_diagnostic_or_fix_points_at_the_declaration() {
    let folder = Folder::new().with("a.rbc", "PRINT $rounsd\nPRINT $rounsd\n");
    folder.rbc(&["check", "--fix", "--set", "rounds=3", "--set", "unused=1", "a.rbc"]).complaint(0);
    assert_eq!(folder.read("a.rbc"), "PRINT $rounds\nPRINT $rounds\n");
    assert_eq!(folder.rbc(&["check", "--set", "rounds=3", "--set", "n=1", "a.rbc"]).output(), "");
}
