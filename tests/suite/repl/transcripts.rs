//! Whole conversations. Each file in `transcripts/` is typed again and must come out the same.

use std::fs;

use unicode_width::UnicodeWidthStr;

use super::{assert_fresh, converse, retype};
use crate::support::{Folder, project_path};

#[test]
fn every_transcript_comes_out_the_same() {
    let files = fs::read_dir(project_path("tests/suite/repl/transcripts")).unwrap();
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        assert_fresh(&path, |transcript| retype(&Folder::new(), &[], transcript));
    }
}

#[test]
fn help_and_the_fullest_board_fit_a_small_terminal() {
    let crowd =
        "FOR $n IN 0 TO 168 { TANK \"戦車戦車戦車戦車戦車{$n}\" ($n % 13 * 10) ($n / 13 * 10) 0 }";
    for input in
        [":help", ":help commands", ":help functions", ":help operators", ":help debugger", crowd]
    {
        let shown = converse(&Folder::new(), &[], &format!("{input}\n:reset"));
        let answer: Vec<_> =
            shown.lines().skip(1).take_while(|it| !it.ends_with(":reset")).collect();
        let screen = answer.rsplit(|line| line.contains("not shown")).next().unwrap();
        assert!((5..=22).contains(&screen.len()), "{shown}");
        assert!(screen.iter().all(|line| line.width() <= 80), "{shown}");
    }
}

#[test]
fn text_stays_text() {
    let input =
        "LET $a = \"\x1b[2J\"\n$a\n:status\n:help $a\n:list\n:undo\n:\x1b\n:load \x1b\nSTART\n\x1b";
    let shown = converse(&Folder::new(), &[], input);
    assert!(!shown.contains('\x1b') && shown.contains("\n<U+001B>[2J\n"), "{shown}");
}

#[test]
fn results_go_to_standard_output_and_errors_to_standard_error() {
    let finished = Folder::new().pipe(&["repl"], b"PRINT \xff\n:nonsense\n6 * 7\n");
    assert!(finished.stdout.ends_with("rbc> :nonsense\nrbc> 6 * 7\n42\n"), "{finished:?}");
    let errors = finished.complaint(0);
    assert!(errors.contains("invalid_encoding") && errors.contains("is not a command"));
}

#[test]
fn explain_gives_the_page_of_the_last_error() {
    let folder = Folder::new();
    let page = folder.rbc(&["explain", "unknown_variable"]).output();
    assert!(converse(&folder, &[], "1 / 0\n$missing\n1 + 1\n:explain").ends_with(&page));
}

#[test]
fn undo_reaches_far_back_into_a_long_conversation() {
    let additions = "$sum = $sum + random(1, 6)\n".repeat(1000);
    let input =
        format!("LET $sum = 0\n{additions}:undo 701\n:undo\n$sum = $sum + random(1, 6)\n$sum");
    let script = "LET $sum = 0\nREPEAT 299 { $sum = $sum + random(1, 6) }\nPRINT $sum";
    let folder = Folder::new();
    let expected = format!("rbc> $sum\n{}", folder.pipe(&["run"], script).output());
    assert!(converse(&folder, &[], &input).ends_with(&expected));
}
