//! What `rbc stress` shows.

use super::{PLANTED, stress};
use crate::support::{Folder, language_of, project_path};

#[test]
fn the_manual_shows_the_real_report() {
    for page in ["docs/students.md", "docs/students.zh.md"].map(project_path) {
        let flags = ["--lang", language_of(&page), "--save", "wrong.in"];
        let run = stress(&Folder::new(), "battle", &flags, &[&PLANTED, "battle", "HalfSeconds"]);
        let (report, command) = run.stdout.rsplit_once(" --seconds ").unwrap();
        assert!(command.ends_with(" battle HalfSeconds\n"), "{command}");
        let manual = std::fs::read_to_string(&page).unwrap().replace('\r', "");
        assert!(manual.contains(&format!("```text\n{report} robocode.cpp\n```")), "{report}");
        assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    }
}

#[test]
fn the_trace_is_of_the_case_that_differs() {
    let run = stress(&Folder::new(), "battle", &[], &[&PLANTED, "battle", "ShotsKept"]);
    assert!(run.stdout.starts_with("wrong answer: line 2 is "), "{run:#?}");
    assert!(run.stdout.contains("what should happen:\ncase 2: battle at input:"), "{run:#?}");
    assert!(!run.stdout.contains("case 1: "), "{run:#?}");
}

#[cfg(unix)]
mod with_a_shell {
    use std::process::Command;

    use super::*;
    use crate::support::{RBC, finish};

    #[test]
    fn only_exact_minds_line_ends() {
        let command = ["sh", "-c", r#""$0" battle | sed 's/$/ /'; echo"#, &PLANTED];
        let lenient = [&["stress", "battle", "--seconds", "0.1", "--"], &command[..]].concat();
        assert!(Folder::new().rbc(&lenient).output().starts_with("no mistake found in "));

        let report = stress(&Folder::new(), "battle", &["--exact"], &command).stdout;
        let verdict = r"wrong answer: line 1 is `NO WINNER! \n`, but should be `NO WINNER!\n`";
        assert_eq!(report.lines().next(), Some(verdict));
    }

    #[test]
    fn the_programs_output_cannot_steer_the_terminal() {
        let script = r"printf '\033[2J\377\n'; printf '\007' >&2";
        let report = stress(&Folder::new(), "message", &[], &["sh", "-c", script]).stdout;
        assert!(report.contains("the program's answer:\n<U+001B>[2J\u{fffd}\n"), "{report}");
        assert!(!report.contains(['\x1b', '\x07']), "{report}");
    }

    #[test]
    fn the_repeat_command_gives_the_same_report() {
        let flags = ["--seed", "-5", "--timeout", "99.5", "--exact"];
        let command = ["echo", "it's", "$HOME *", ""];
        let report = stress(&Folder::new(), "message", &flags, &command).stdout;
        let repeat = report.lines().last().unwrap();
        assert_eq!(
            repeat,
            r"rbc stress message --seed -5 --seconds 300 --timeout 99.5 --exact -- echo 'it'\''s' '$HOME *' ''"
        );
        let script = repeat.replacen("rbc", r#""$0" --color never"#, 1);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, RBC]).env("RBC_LANG", "en");
        assert_eq!(finish(&mut shell, b"").stdout, report);
    }

    #[test]
    fn the_repeat_command_keeps_bytes_that_a_terminal_cannot_show() {
        use std::os::unix::ffi::OsStrExt;
        let argument = b"a\x1b[2J'\xff%\t\xe2\x80\xae\r\n";
        let folder = Folder::new();
        let mut command =
            folder.command(&["stress", "message", "--", "sh", "-c", r#"printf %s "$0" >seen"#]);
        let report = finish(command.arg(std::ffi::OsStr::from_bytes(argument)), b"").stdout;
        let (_, repeat) = report.split_once("to repeat this run:\n").unwrap();
        assert!(!repeat.contains(['\x1b', '\u{202e}', '\r']), "{repeat:?}");
        assert_eq!(folder.shell(&format!("rm seen; {repeat}")).stdout, report);
        assert_eq!(std::fs::read(folder.path("seen")).unwrap(), argument);
    }

    #[test]
    fn a_terminal_gets_a_progress_bar() {
        let folder = Folder::new();
        let mut command = folder.command(&["stress", "message", "--seconds", "300", "--", RBC]);
        command.env("TERM", "xterm");
        let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
        terminal.exp_string("searching").unwrap();
        terminal.send_control('c').unwrap();
        terminal.exp_string("interrupted, with no mistake found in ").unwrap();
    }
}
