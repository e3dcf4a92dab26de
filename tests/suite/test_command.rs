//! `rbc test`.

use crate::support::Folder;

fn without_time(report: &str) -> String {
    report.split("; finished in").next().unwrap().replace('\\', "/")
}

#[test]
fn failures_come_with_a_diff_or_a_diagnostic_and_a_summary() {
    let folder = Folder::new()
        .with("a/good.in", "2 1\n1 rock 2 paper\n0\n")
        .with("a/good.ans", "\u{feff}0.000 \r\n1.000\r\n\r\n")
        .with("a/lonely.in", "?")
        .with(".hidden/skipped.rbc", "?")
        .with("expects.rbc", "EXPECT 1 + 1 == 3")
        .with("passes.rbc", "EXPECT TRUE\nPRINT anything")
        .with("prints.rbc", "FOR $i IN 1 TO 3 { PRINT $i }")
        .with("prints.out", "1\ntwo\n3\n");
    let finished = folder.rbc(&["test"]);
    assert_eq!(finished.status, 1);
    insta::assert_snapshot!(without_time(&finished.stdout));
    assert!(
        folder
            .rbc(&["test", "a", "passes.rbc"])
            .output()
            .contains("ok. 2 passed; 0 failed; 1 ignored")
    );
}

#[test]
fn finding_nothing_is_not_a_pass() {
    assert!(Folder::new().rbc(&["test"]).complaint(2).contains("no tests were found"));
    assert!(Folder::new().rbc(&["test", "none"]).complaint(2).contains("cannot read `none`"));
    let bot = Folder::new().with("bot.rbc", "$me MOVE");
    assert!(bot.rbc(&["test"]).complaint(2).contains("no tests were found"));
    let unanswered = Folder::new().with("a.in", "0");
    for arguments in [&["test"][..], &["test", "a.in"]] {
        assert!(unanswered.rbc(arguments).complaint(2).contains("no tests were found"));
    }
}

/// The report on a script whose output does not match this answer.
#[track_caller]
fn diff_of(script: &str, answer: &str) -> String {
    let folder = Folder::new().with("a.rbc", script).with("a.out", answer);
    let run = folder.rbc(&["test", "--max-steps", "0"]);
    assert_eq!(run.status, 1, "{run:#?}");
    let (_, diff) = run.stdout.split_once("+++ output\n").unwrap();
    diff.split("\ntest result").next().unwrap().to_owned()
}

#[test]
fn output_may_be_neither_shorter_nor_longer_than_its_answer() {
    assert_eq!(diff_of("PRINT 1", "1\n\n2\n"), "@@ -1,3 +1 @@\n 1\n-\n-2\n");
    assert_eq!(diff_of("PRINT 1\nPRINT 2", "1"), "@@ -1 +1,2 @@\n 1\n+2\n");
    assert_eq!(diff_of("PRINT 1", ""), "@@ -0,0 +1 @@\n+1\n");
    assert_eq!(diff_of("", "1"), "@@ -1 +0,0 @@\n-1\n");
}

#[test]
fn a_difference_deep_in_a_long_output_is_shown_at_its_line() {
    let numbers = (1..=90_000).filter(|&number| number != 20_000).map(|it| it.to_string());
    assert_eq!(
        diff_of("FOR $i IN 1 TO 90000 { PRINT $i }", &numbers.collect::<Vec<_>>().join("\n")),
        "@@ -19997,6 +19997,7 @@\n 19997\n 19998\n 19999\n+20000\n 20001\n 20002\n 20003\n\
         … the rest was not compared\n"
    );
}

#[test]
fn endless_output_fails_its_test() {
    let diff = diff_of("WHILE TRUE { PRINT again }", "again");
    assert!(diff.ends_with("+again\n… and more differences\n"), "{diff}");
}

#[test]
fn an_answer_may_have_longer_lines_than_a_script() {
    let script = "LET $t = x\nREPEAT 21 { $t = $t + $t }\nPRINT $t";
    let folder = Folder::new().with("a.rbc", script).with("a.out", "x".repeat(1 << 21));
    assert!(folder.rbc(&["test"]).output().contains("ok. 1 passed"));
}

#[test]
fn an_answer_with_no_end_of_line_in_sight_is_refused() {
    let folder = Folder::new().with("a.rbc", "PRINT 1").with("b.rbc", "");
    std::fs::File::create(folder.path("a.out")).unwrap().set_len(65 << 20).unwrap();
    let run = folder.rbc(&["test"]);
    assert!(run.stdout.contains("`a.out`: a line is longer than the limit of 64 MiB"), "{run:#?}");
    assert!(run.stdout.contains("FAILED. 1 passed; 1 failed"), "{run:#?}");
}

#[test]
fn an_answer_is_in_the_encoding_of_its_script_or_as_rbc_printed_it() {
    for (answer, status) in [(&b"\xd6\xd0"[..], 0), ("中".as_bytes(), 0), (b"\xd6\xd1", 1)] {
        let folder = Folder::new().with("a.rbc", b"PRINT \xd6\xd0").with("a.out", answer);
        assert_eq!(folder.rbc(&["test", "--encoding", "gbk"]).status, status, "{answer:?}");
    }
}

#[test]
fn an_answer_is_found_in_any_letter_case() {
    for (script, answer) in [("A.RBC", "A.OUT"), ("B.IN", "B.Ans"), ("c.rbc", "C.out")] {
        let folder = Folder::new().with(script, "PRINT 1").with(answer, "2");
        assert_eq!(folder.rbc(&["test"]).status, 1, "{script}");
        assert_eq!(folder.rbc(&["test", script]).status, 1, "{script}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn tests_that_differ_only_in_letter_case_keep_their_own_answers() {
    let folder = Folder::new().with("a.rbc", "PRINT 1").with("A.rbc", "PRINT 2");
    assert!(
        folder.with("a.out", "1").with("A.out", "2").rbc(&["test"]).output().contains("2 passed")
    );
}

#[test]
fn a_closed_pipe_hides_neither_an_early_failure_nor_a_late_one() {
    let passing = || Folder::new().with("b.rbc", "").with("c.rbc", "");
    assert_eq!(passing().status_with_closed_pipe(&["test"]), 0);
    for failing in ["a.rbc", "z.rbc"] {
        assert_eq!(passing().with(failing, "EXPECT FALSE").status_with_closed_pipe(&["test"]), 1);
    }
}

#[test]
#[cfg(unix)]
fn a_test_or_an_answer_that_cannot_be_read_fails() {
    for setup in ["ln -s gone a.out", "mkfifo a.ans", "ln -s gone b.rbc"] {
        let run = Folder::new().with("a.rbc", "").shell(&format!("{setup}; rbc test"));
        assert!(
            run.stdout.contains("; 1 failed") && run.stdout.contains("cannot read"),
            "{run:#?}"
        );
        assert_eq!(run.status, 2);
    }
}

#[test]
#[cfg(unix)]
fn an_unreadable_folder_is_named_and_the_other_tests_run() {
    let folder = Folder::new().with("all/locked/a.rbc", "").with("all/z.rbc", "");
    folder.shell("chmod -R a+rX all; chmod 0 all/locked").output();
    let run = folder.rbc_unprivileged(&["test", "all"]);
    folder.shell("chmod 755 all/locked").output();
    assert!(run.stdout.contains("test all/z.rbc ... ok"), "{run:#?}");
    assert_eq!(run.complaint(2), "error: cannot read `all/locked`: permission denied\n");
}

#[test]
fn an_answer_stands_for_its_script() {
    let folder = Folder::new().with("a.rbc", "PRINT 1").with("a.out", "1").with("lone.ans", "");
    for paths in [&["a.out"][..], &["./a.out"], &["a.out", "a.rbc"], &[".", "a.out"]] {
        let report = folder.rbc(&[&["test"], paths].concat()).output();
        assert!(report.starts_with("running 1 file\ntest a.rbc ... ok\n"), "{paths:?}: {report}");
    }
    let complaint = folder.rbc(&["test", "lone.ans"]).complaint(2);
    assert!(complaint.starts_with("error: `lone.ans` is an answer file without a script"));
}
