//! Flags, exit statuses, JSON keys and diagnostic codes.

use serde_json::json;

use super::json::extends;
use super::transcript::{assert_as_stored, assert_transcript, words};
use super::{RELEASES, copy_of, read, stored};
use crate::support::{json_lines, pipe};

#[test]
fn commands_give_the_same_output_and_status() {
    for release in RELEASES {
        assert_transcript(release, "commands.txt", "files");
    }
}

/// Only Linux is tested, because `grade` and `league` cannot confine programs on other systems.
#[cfg(target_os = "linux")]
#[test]
fn programs_get_the_same_input_and_results() {
    use crate::support::{has_sandbox, has_tool};
    if has_sandbox() && has_tool("gcc") && has_tool("python3") {
        assert_transcript("2", "programs.txt", "files");
    }
}

#[test]
fn every_command_that_runs_scripts_heeds_the_shared_options() {
    const NEEDED: &str = "options.rbc --seed 7 --rounding half-up --encoding gbk";
    let folder = copy_of("1", "files");
    for command in ["", "run", "repl", "check", "test", "trace", "replay -o -", "export"] {
        let failed = i32::from(command != "repl"); // The prompt goes on after an error.
        for entry in [
            format!("{NEEDED} --max-steps 15 --color auto\n! error[rbc::\n! \x1b"),
            format!("{NEEDED} --max-steps 14 --color never\n~ step_limit\n! \x1b\n? {failed}"),
            format!("two_errors.rbc --max-errors 1\n~ off_grid\n! invalid_angle\n? {failed}"),
            format!("two_errors.rbc --max-errors 0 --color always\n~ off_grid\n~ \x1b\n? {failed}"),
        ] {
            assert_as_stored("1", &folder, &format!("{command} {entry}"));
        }
    }
}

#[test]
fn each_code_is_still_given_and_explained() {
    for release in RELEASES {
        let folder = copy_of(release, "files");
        for row in read(stored(release, "diagnostics.txt")).lines().skip(1) {
            let cells: Vec<_> = row.splitn(5, '|').map(str::trim).collect();
            let [code, severity, line, arguments, input] = cells[..] else { panic!("{row}") };
            let (code, line) = (format!("rbc::{code}"), line.parse::<u64>().unwrap());
            let wanted = json!({ "code": code, "severity": severity, "line": line });
            let command = format!("check --format json {arguments}");
            let run = folder.pipe(&words(&command), input.replace('⏎', "\n") + "\n");
            assert!(
                json_lines(&run.stdout).iter().any(|object| extends(object, &wanted)),
                "{row}\n{run:#?}"
            );
            assert_eq!(run.status, i32::from(severity == "error"), "{row}");
            assert!(folder.rbc(&["explain", &code]).output().contains(&code));
        }
    }
}

/// These codes need an input that is too large to store, or Ctrl-C, which `terminal.rs` presses.
#[test]
fn the_codes_without_a_stored_input_remain() {
    let long_line = "PRINT 1 ".repeat(200_000);
    assert!(pipe(&["check"], long_line).complaint(1).contains("rbc::line_too_long"));
    for code in ["rbc::line_too_long", "rbc::block_too_long", "rbc::name_limit", "rbc::interrupted"]
    {
        assert!(pipe(&["explain", code], "").output().contains(code));
    }
}
