//! `--format json` of the commands that are not about results, diagnostics or solutions alone.

use serde_json::{Value, json};

use crate::support::{Folder, json_lines};

/// The objects, and the exit status.
fn objects(folder: &Folder, arguments: &[&str]) -> (Vec<Value>, i32) {
    let finished = folder.rbc(&[arguments, &["--format", "json", "--color", "always"]].concat());
    assert!(!finished.stdout.contains("\\u001b"), "{}", finished.stdout);
    (json_lines(&finished.stdout), finished.status)
}

/// The values of these keys in each object.
fn columns(objects: &[Value], keys: &[&str]) -> Value {
    objects.iter().map(|it| keys.iter().map(|&key| it[key].clone()).collect::<Value>()).collect()
}

#[test]
fn trace_tells_the_events_of_the_wanted_case_before_its_result() {
    let script = "1 rock 2 paper\nEND\nPRINT 1\nA 0 0 90\nB 0 10 270\nA MOVE\nB SHOOT\n2 A STOP\nEND QUIET\n";
    let folder = Folder::new().with("a.rbc", script);
    let (events, _) = objects(&folder, &["trace", "a.rbc", "--case", "2"]);
    let expected = json!([
        ["event", "start", 0, "A", 0, 4],
        ["event", "start", 0, "B", 10, 5],
        ["event", "order", 0, "A", 0, 6],
        ["event", "order", 0, "B", 10, 7],
        ["event", "hit", 1.0 / 3.0, "A", 10.0 / 3.0, 7],
        ["event", "ignored", 2, "A", null, 8],
        ["battle", null, null, null, null, 4],
    ]);
    assert_eq!(columns(&events, &["kind", "event", "time", "tank", "y", "line"]), expected);
    let (all, _) = objects(&folder, &["trace", "a.rbc"]);
    assert_eq!(columns(&all[..2], &["kind"]), json!([["tournament"], ["print"]]));
    assert_eq!(all[2..], events);
    assert_eq!(objects(&folder, &["trace", "a.rbc", "--case", "3"]), (Vec::new(), 2));
}

#[test]
fn test_lists_each_test_and_sums_up() {
    let folder = Folder::new()
        .with("a.rbc", "TEST \"one\" { EXPECT TRUE }\nTEST \"two\" { EXPECT 1 == 2 }")
        .with("b.in", "0\n")
        .with("c.rbc", "PRINT 1")
        .with("c.out", "2\n");
    let (rows, status) = objects(&folder, &["test", "a.rbc", "b.in", "c.rbc"]);
    let expected = json!([
        ["test", "a.rbc", "one", true],
        ["test", "a.rbc", "two", false],
        ["ignored", "b.in", null, null],
        ["test", "c.rbc", null, false],
        ["summary", null, null, 1],
    ]);
    assert_eq!((columns(&rows, &["kind", "file", "name", "passed"]), status), (expected, 1));
    assert!(rows[3]["details"].as_str().unwrap().ends_with("-2\n+1\n"), "{}", rows[3]);
    assert_eq!(rows[4], json!({ "kind": "summary", "passed": 1, "failed": 2, "ignored": 1 }));
}

#[test]
fn fmt_tells_of_each_file_and_changes_none() {
    let folder = Folder::new()
        .with("a.rbc", "PRINT 1\n")
        .with("b.rbc", "print 1\n")
        .with("c.rbc", "PRINT (1\n");
    let (files, status) = objects(&folder, &["fmt", "--check", "a.rbc", "b.rbc", "c.rbc"]);
    let expected = json!([["a.rbc", true], ["b.rbc", false], ["c.rbc", false]]);
    assert_eq!((columns(&files, &["file", "formatted"]), status), (expected, 1));
    assert_eq!(files[2]["errors"][0]["line"], 1);
    assert_eq!(objects(&folder, &["fmt", "b.rbc"]), (Vec::new(), 2));
    assert_eq!(folder.read("b.rbc"), "print 1\n");
}

#[test]
fn explain_and_bots_hold_what_they_print_as_text() {
    let folder = Folder::new();
    for (command, name, rows_of_heading) in [("explain", "unknown_tank", 0), ("bots", "sitter", 1)]
    {
        let (one, _) = objects(&folder, &[command, name]);
        assert_eq!(columns(&one, &["text"]), json!([[folder.rbc(&[command, name]).output()]]));
        let rows = folder.rbc(&[command]).output().lines().count() - rows_of_heading;
        assert_eq!(objects(&folder, &[command]).0.len(), rows);
    }
}

#[test]
fn gen_names_its_files_and_what_they_catch() {
    let folder = Folder::new();
    let (files, _) = objects(&folder, &["gen", "message", "--output", "data", "--files", "2"]);
    assert_eq!(
        columns(&files, &["input", "answer"]),
        json!([["1.in", "1.out"], ["2.in", "2.out"]])
    );
    assert_eq!(files[1]["cases"], folder.read("data/2.out").lines().count());
    assert!(files[1]["catches"].as_array().unwrap().contains(&json!("no_wrap")), "{}", files[1]);
}

#[test]
fn check_knows_its_default_format_by_both_names() {
    let said =
        |format| Folder::new().rbc(&["check", "-e", "PRNT 1", "--format", format]).complaint(1);
    assert_eq!(said("human"), said("text"));
}
