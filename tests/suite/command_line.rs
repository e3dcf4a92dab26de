//! The binary's arguments, streams and exit statuses.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Folder, finish, pipe};

#[test]
fn a_script_comes_from_files_text_or_a_pipe() {
    let folder = Folder::new().with("a.rbc", "LET $a = 1\nPRINT $a").with("plain", "PRINT 2");
    assert_eq!(folder.rbc(&["a.rbc", "./plain"]).output(), "1\n2\n");
    assert_eq!(folder.pipe(&["run", "plain", "-"], "PRINT 3").output(), "2\n3\n");
    assert_eq!(folder.rbc(&["-e", "A 0 0 0", "-e", "PRINT time()"]).output(), "0\nA\n");
    assert_eq!(folder.pipe(&["--color", "never", "run"], "PRINT 4").output(), "4\n");
    assert_eq!(folder.rbc(&[]).output(), "");
}

#[test]
fn each_file_runs_on_its_own_and_the_worst_status_wins() {
    let folder = Folder::new()
        .with("a.rbc", "LET $a = 1")
        .with("b.rbc", "PRINT $a")
        .with("c.rbc", "PRINT c");
    let wrong = folder.rbc(&["a.rbc", "b.rbc", "c.rbc"]);
    assert_eq!((wrong.status, wrong.stdout.as_str()), (1, "c\n"));
    let missing = folder.rbc(&["b.rbc", "none.rbc", "c.rbc"]);
    assert_eq!(missing.stdout, "c\n");
    assert!(missing.complaint(2).contains("error: cannot read `none.rbc`"));
}

#[test]
fn wrong_usage_is_status_2_and_says_what_to_do() {
    for (arguments, advice) in [
        (&["chek"][..], "did you mean `rbc check`?"),
        (&["input"], "`rbc run input`"),
        (&["--seed", "1", "check"], "start with `rbc check`"),
        (&["--encoding", "klingon"], "windows-1252"),
        (&["--rounding", "up"], "half-up"),
        (&["run", "."], "cannot read `.`: it is a folder"),
        (&["explain", "unknown_tnak"], "did you mean `unknown_tank`?"),
    ] {
        let complaint = pipe(arguments, "").complaint(2);
        assert!(complaint.contains(advice), "{complaint}");
    }
}

#[test]
fn help_version_and_completions() {
    assert!(pipe(&["--help"], "").output().contains("rbc judge.in"));
    assert_eq!(pipe(&["--version"], "").output(), format!("rbc {}\n", env!("CARGO_PKG_VERSION")));
    assert!(pipe(&["completions", "bash"], "").output().contains("--deny-warnings"));
}

#[test]
fn the_script_flags_take_effect() {
    let tie = "1 paper 2 rock\nREPEAT 15 { 1 rock 2 paper }";
    assert_eq!(pipe(&["--rounding", "half-up"], tie).output(), "0.063\n0.938\n");
    assert!(pipe(&["--max-steps", "14"], tie).complaint(1).contains("--max-steps"));
    let roll = "PRINT random(1, 1000000)";
    assert_eq!(
        pipe(&["--seed", "-3"], roll).output(),
        pipe(&[], format!("SEED -3\n{roll}")).output()
    );
}

#[test]
fn colour_needs_a_terminal_or_a_flag() {
    let has_colour = |arguments: &[&str], setting: &str| {
        finish(Folder::new().command(arguments).env(setting, "1"), b"?")
            .complaint(1)
            .contains('\x1b')
    };
    assert!(!has_colour(&[], "UNRELATED"));
    assert!(has_colour(&[], "CLICOLOR_FORCE"));
    assert!(!has_colour(&["--color", "never"], "CLICOLOR_FORCE"));
    assert!(has_colour(&["check", "--color", "always"], "NO_COLOR"));
}

#[test]
fn a_result_is_flushed_before_waiting_for_more_input() {
    let folder = Folder::new();
    let mut child =
        folder.command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines();
    for (case, result) in [("1 1\nA 0 0 0\n0 A STOP\n", "A"), ("START\rG\rEND\r", "B")] {
        input.write_all(case.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), result);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_script_quietly() {
    let folder = Folder::new();
    let mut command = folder.command(&["--max-steps", "0", "-e", "WHILE TRUE { PRINT 1 }"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_status_2() {
    let folder = Folder::new().with("a.rbc", "A 0 0 0").with("b.in", "?");
    for command in [
        "--help",
        "--version",
        "help check",
        "a.rbc",
        "a.rbc --format json",
        "check --format short b.in",
        "completions fish",
        "explain",
        "export a.rbc",
        "gen message",
        "replay a.rbc -o -",
        "stress message -- true",
        "test",
        "trace a.rbc",
    ] {
        let complaint = folder.shell(&format!("rbc {command} >/dev/full")).complaint(2);
        assert!(complaint.contains("cannot write the output: no space"), "{command}: {complaint}");
    }
}

#[test]
fn the_help_lists_every_command_once_in_a_group() {
    let folder = Folder::new();
    let (help, fish) =
        (folder.rbc(&["--help"]).output(), folder.rbc(&["completions", "fish"]).output());
    let offers = fish.split(r#"needs_command" -a ""#).skip(1);
    let commands: Vec<_> = offers.filter_map(|offer| offer.split('"').next()).collect();
    assert!(commands.contains(&"league") && help.contains("\nPlay with bots:\n  bots "), "{help}");
    for command in commands.into_iter().filter(|&it| it != "help") {
        assert_eq!(help.matches(&format!("\n  {command} ")).count(), 1, "{command}: {help}");
        let own_help = folder.rbc(&["help", command]).output();
        assert!(own_help.contains(&format!(" {command} ")) && !own_help.contains("Play with bots"));
    }
}

#[test]
#[cfg(windows)]
fn a_pattern_stands_for_its_files_on_windows_too() {
    let folder = Folder::new().with("a.rbc", "PRINT 1").with("b.RBC", "PRINT 2");
    let folder = folder.with("._a.rbc", "PRINT 0");
    assert_eq!(folder.rbc(&["run", ".*.rbc"]).output(), "0\n");
    assert_eq!(folder.rbc(&["run", "*.rbc"]).output(), "1\n2\n");
    let unmatched = "cannot read `*.in`: the file name is not valid, or no file matches it";
    assert!(folder.rbc(&["*.in"]).complaint(2).contains(unmatched));
    assert_eq!(folder.rbc(&["-e", "PRINT 2*3"]).output(), "6\n");
    let folder = folder.with("class [1]/c.rbc", "PRINT 3");
    assert_eq!(folder.rbc(&[r"class [1]\?.rbc"]).output(), "3\n");
}

#[test]
fn an_option_has_one_name_in_every_command() {
    let folder = Folder::new().with("a.rbc", "A  0 0 0\n");
    for name in ["-o", "--out", "--output"] {
        for command in ["replay a.rbc", "export a.rbc", "gen message --files 1"] {
            let path = format!("{}{name}", &command[..3]);
            let arguments: Vec<_> = command.split(' ').chain([name, &path]).collect();
            assert_eq!(folder.rbc(&arguments).status, 0, "{arguments:?}");
            assert!(folder.path(&path).exists(), "{path}");
        }
    }
    assert!(folder.rbc(&["fmt", "--diff", "a.rbc"]).stdout.ends_with("\n+A 0 0 0\n"));
}

#[test]
fn output_can_go_to_the_null_device() {
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let run = Folder::new().with("a.rbc", "A 0 0 0").rbc(&["replay", "a.rbc", "-o", null]);
    assert_eq!(run.status, 0, "{run:#?}");
}

#[test]
fn a_closed_pipe_does_not_hide_an_error() {
    let folder = Folder::new().with("a.rbc", "A 0 0 0\nEND\nEXPECT FALSE\n");
    for command in ["run", "run --format json", "check --format short", "trace", "export", "test"] {
        let arguments: Vec<_> = command.split(' ').chain(["a.rbc"]).collect();
        assert_eq!(folder.status_with_closed_pipe(&arguments), 1, "{command}");
    }
    assert_eq!(folder.status_with_closed_pipe(&["--help"]), 0);
}

#[test]
fn json_escapes_what_a_terminal_would_obey() {
    let text = "a\u{9b}坦\u{202e}\u{7f}";
    let escaped = r"a\u009b坦\u202e\u007f";
    let output = pipe(&["--format", "json"], format!("PRINT \"{text}\"")).output();
    assert_eq!(
        output,
        format!(r#"{{"kind":"print","text":"{escaped}","value":"{escaped}"}}"#) + "\n"
    );
    let output = Folder::new().with(text, "?").rbc(&["check", "--format", "json", text]).stdout;
    assert!(output.contains(&format!(r#""file":"{escaped}""#)), "{output}");
}

#[test]
fn a_wrong_argument_cannot_steer_the_terminal() {
    for arguments in ["--@", "run --@", "--seed @", "gen @", "help @", "@", "explain @", "run @"] {
        let arguments = format!("--color always {}", arguments.replace('@', "\x1b[2J\u{202e}"));
        let complaint = pipe(&arguments.split(' ').collect::<Vec<_>>(), "").complaint(2);
        assert!(complaint.contains("<U+001B>[2J<U+202E>"), "{complaint:?}");
        assert!(!complaint.contains("\x1b[2J") && !complaint.contains('\u{202e}'), "{complaint:?}");
    }
}

#[test]
fn only_check_warns_and_only_on_request_fails_for_it() {
    let script = "LET $n = 1\nPRINT n";
    assert_eq!(pipe(&[], script).output(), "n\n");
    assert!(pipe(&["check"], script).complaint(0).contains("warning[rbc::bare_word]"));
    assert_eq!(pipe(&["check", "--deny-warnings"], script).status, 1);
}

#[test]
fn check_has_a_short_and_a_json_format_with_columns_in_characters() {
    let script = "坦克 0 0 0\n坦克 TURN 45";
    assert_eq!(
        pipe(&["check", "--format", "short"], script).stdout,
        "<stdin>:2:9: error[rbc::invalid_angle]: a turn must be a multiple of 90 degrees, not 45\n"
    );
    assert_eq!(
        pipe(&["check", "--format", "json"], "Puma 0 0 0\n10 Pmua STOP").stdout,
        concat!(
            r#"{"severity":"error","code":"rbc::unknown_tank","message":"no tank is named `Pmua`","#,
            r#""file":"<stdin>","line":2,"column":4,"end_line":2,"end_column":8,"#,
            r#""help":"did you mean `Puma`?","fix":{"safe":true,"edits":["#,
            r#"{"line":2,"column":4,"end_line":2,"end_column":8,"text":"Puma"}]}}"#,
            "\n"
        )
    );
}

#[test]
fn a_line_says_when_errors_are_left_out() {
    let limited = pipe(&["check", "--format", "short", "--max-errors", "2"], "?\n?\n?\n");
    assert_eq!(limited.stdout.lines().count(), 2);
    assert!(limited.complaint(1).contains("there are more errors"));
    assert_eq!(
        pipe(&["check", "--format", "short", "--max-errors", "3"], "?\n?\n?\n").complaint(1),
        ""
    );
}
