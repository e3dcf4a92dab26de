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
}
