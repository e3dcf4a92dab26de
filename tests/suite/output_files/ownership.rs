//! rbc changes only files that are its own.

use super::with_battle;
use crate::support::{Folder, RBC};

const FOREIGN: [(&str, &str); 8] = [
    ("settings.in", "CC = \"gcc\"\n"),
    ("hello.py", "print(\"a\")\n"),
    ("a.js", "let x = 1\n"),
    ("marks.txt", "Alice,90,80,90\n"),
    ("Makefile.in", "CFLAGS += -O2\n"),
    ("config.h.in", "// a note\n#undef DEBUG\n"),
    ("points.in", "2 1\n1.0 2.0\n3.0  4.0\n"),
    ("README.md", "# Title\n\n\n\n# More\n"),
];

fn with_foreign_files() -> Folder {
    FOREIGN.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
}

#[track_caller]
fn assert_unchanged(folder: &Folder) {
    assert_eq!(FOREIGN.map(|(name, _)| folder.read(name)), FOREIGN.map(|(_, text)| text));
}

#[test]
fn only_contest_input_is_fixed_among_the_in_files_of_a_folder() {
    let folder = with_foreign_files().with("judge.in", "2 1\r\n1 rok 2 paper\r\n0\r\n");
    let run = folder.rbc(&["check", "--fix", "."]);
    assert!(
        run.complaint(0)
            .contains("skipped because they are not input for one of the three problems")
    );
    assert_eq!(folder.read("judge.in"), "2 1\r\n1 rock 2 paper\r\n0\r\n");
    // Here the user says that all are a judge's files, so none may pass as legal.
    let run = folder.rbc(&["check", "--contest", "--fix", "--unsafe-fixes", "."]);
    assert!(run.complaint(1).contains("points.in"));
    assert_unchanged(&folder);
}

#[test]
fn a_pattern_that_names_other_files_changes_none_of_them() {
    let folder = with_foreign_files().with("game.txt", "PRINT 1\nPRINT 2\nprnt  3\n");
    let names = FOREIGN.map(|(name, _)| name);
    for command in [&["check", "--fix"][..], &["fmt"]] {
        let complaint = folder.rbc(&[command, &names].concat()).complaint(2);
        assert!(complaint.contains("was not changed, because it may not be an rbc script"));
        folder.rbc(&[command, &["game.txt"]].concat()).complaint(0);
        assert_unchanged(&folder);
    }
    assert_eq!(folder.read("game.txt"), "PRINT 1\nPRINT 2\nPRINT 3\n");
}

#[test]
fn another_problems_data_is_no_test() {
    let folder = with_foreign_files().with("points.out", "2.83\n").with("a.rbc", "EXPECT TRUE");
    assert!(folder.rbc(&["test"]).output().contains("1 passed; 0 failed; 4 ignored"));
    assert_eq!(folder.rbc(&["test", "points.in"]).status, 1);
}

#[test]
fn no_output_replaces_a_script_or_a_program() {
    let kept = [("keep.rbc", "PRINT 1"), ("keep.cpp", "int main() {}"), ("keep", "#!/bin/sh")];
    for (name, text) in kept {
        let folder = with_battle().with(name, text);
        for command in [
            &["replay", "a.rbc", "-o", name][..],
            &["export", "a.rbc", "-o", name],
            &["stress", "message", "--save", name, "--", RBC, "--version"],
            &["league", "battle", "hunter", "sitter", "--page", name],
            &["league", "battle", "hunter", "sitter", "--game", "1", "--export", name],
        ] {
            assert!(folder.rbc(command).complaint(2).contains(" overwrite"), "{command:?}");
        }
        folder.pipe(&["repl"], format!("A 0 0 0\n:replay! {name}\n"));
        assert_eq!(folder.read(name), text);
    }
}
