//! What becomes of a file that rbc is told to write.

mod ownership;
#[cfg(unix)]
mod unix;

use std::fs::{self, File};

use crate::support::Folder;

const PAGE: &str = "<!doctype html>";

fn with_battle() -> Folder {
    Folder::new().with("a.rbc", "A 0 0 0\n")
}

fn is_page(text: &str) -> bool {
    text.to_lowercase().starts_with(PAGE) && text.trim_end().ends_with("</html>")
}

#[test]
fn a_file_that_the_run_reads_is_not_replaced() {
    let folder = with_battle().with("b.rbc", "INCLUDE \"empty\"\nB 0 0 0").with("empty", "");
    fs::hard_link(folder.path("a.rbc"), folder.path("hard")).unwrap();
    for (command, script, output) in [
        ("export", "a.rbc", "a.rbc"),
        ("export", "b.rbc", "empty"),
        ("replay", "a.rbc", "hard"),
        ("replay", "b.rbc", "empty"),
    ] {
        let complaint = folder.rbc(&[command, script, "-o", output]).complaint(2);
        assert!(complaint.contains(" overwrite"), "{complaint}");
        assert_eq!([folder.read("a.rbc"), folder.read("empty")], ["A 0 0 0\n", ""]);
    }
}

#[test]
fn results_are_not_added_to_the_script() {
    let folder = with_battle();
    let script = File::options().append(true).open(folder.path("a.rbc")).unwrap();
    let run = folder.command(&["a.rbc"]).stdout(script).output().unwrap();
    assert_eq!((run.status.code(), folder.read("a.rbc").as_str()), (Some(2), "A 0 0 0\n"));
}

#[test]
fn nothing_is_left_of_the_old_contents() {
    let folder = with_battle().with("short", "old").with("long", "old".repeat(100_000));
    for name in ["new", "short", "long"] {
        folder.rbc(&["replay", "a.rbc", "-o", name]).complaint(0);
        assert!(is_page(&folder.read(name)), "{name}");
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 4, "files were left");
}
