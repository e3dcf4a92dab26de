//! Judge data is legal, fair to correct solutions, and fails every planted mistake.

use std::fs;
use std::path::Path;

use crate::stress::planted;
use crate::support::Folder;

/// `right` are the variants that are correct, and `unusual` the mistakes that only unusual input shows.
fn check_data(kind: &str, right: &[&str], unusual: &[&str]) {
    let folder = Folder::new();
    let table = folder.rbc(&["gen", kind, "--out", "data", "--unusual"]).output();
    folder.rbc(&["check", "--contest", "--deny-warnings", "data"]).output();
    let words: Vec<_> = table.lines().last().unwrap().split(' ').collect();
    assert!(matches!(words[..], ["12", .., caught, "of", all, _, _] if caught == all), "{table}");
    assert!(table.lines().count() == 16 && table.contains(" more\n"), "{table}");

    let files: Vec<_> = (1..=12)
        .map(|number| ["in", "out"].map(|it| folder.read(&format!("data/{number}.{it}"))))
        .collect();
    let fails = |variant: &[&str], [input, answer]: &[String; 2]| {
        planted(&[&[kind], variant].concat(), input).as_ref() != Some(answer)
    };
    for variant in right.chunks(1).chain([&[][..]]) {
        assert!(!files.iter().any(|file| fails(variant, file)), "{variant:?}");
    }
    let (ordinary, odd) = files.split_at(10);
    assert!(ordinary[0][0].lines().count() < 60 && ordinary[9][0].len() > 10_000);
    for mistake in planted(&[kind, "--list"], "").unwrap().split_whitespace() {
        let failed = ordinary.iter().filter(|file| fails(&[mistake], file)).take(2).count();
        if unusual.contains(&mistake) {
            assert!(failed == 0 && odd.iter().any(|file| fails(&[mistake], file)), "{mistake}");
        } else {
            assert_eq!(failed, 2, "{mistake}");
        }
    }
}

#[test]
fn message_data_is_fair_and_strong() {
    check_data("message", &[], &["StopsAtTerminatorInText", "SkipsTextWithEnd"]);
}

#[test]
fn tournament_data_is_fair_and_strong() {
    check_data("tournament", &["RoundsHalfUp"], &["StopsAtOnePlayer"]);
}

#[test]
fn battle_data_is_fair_and_strong() {
    check_data("battle", &["StopsOnArrival", "StopsWheneverFacingWall"], &["AddsOneCircle"]);
}

fn names_in(folder: &Path) -> String {
    let entries = fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn both_layouts_hold_the_same_data() {
    let folder = Folder::new();
    folder.rbc(&["gen", "message", "--files", "3", "--out", "a/b"]).output();
    folder.rbc(&["gen", "message", "--files", "3", "--out", "c", "--layout", "icpc"]).output();
    assert_eq!(names_in(&folder.path("a/b")), "1.in 1.out 2.in 2.out 3.in 3.out");
    assert_eq!(names_in(&folder.path("c/data/sample")), "1.ans 1.in");
    assert_eq!(names_in(&folder.path("c/data/secret")), "1.ans 1.in 2.ans 2.in 3.ans 3.in");
    assert_eq!(folder.read("a/b/3.out"), folder.read("c/data/secret/3.ans"));
}

#[test]
fn a_single_file_is_secret_and_catches_every_ordinary_mistake() {
    let folder = Folder::new();
    let arguments = ["gen", "message", "--files", "1", "--out", ".", "--layout", "icpc"];
    let table = folder.rbc(&[&arguments[..], &["--mistakes"]].concat()).output();
    assert_eq!(names_in(&folder.path("data/secret")), "1.ans 1.in");
    let mistakes = table.split("\n\n").next().unwrap().lines().skip(1);
    let mut catchers: Vec<_> = mistakes.map(|it| it.split_whitespace().nth(1).unwrap()).collect();
    catchers.sort_unstable();
    catchers.dedup();
    assert_eq!(catchers, ["--unusual", "1"]);
}

#[test]
fn a_folder_with_other_files_is_left_as_it_is() {
    for other in ["notes.txt", "1.in", "11.in", "old/1.in"] {
        let folder = Folder::new().with(&format!("data/{other}"), "mine");
        let complaint = folder.rbc(&["gen", "message", "--out", "data"]).complaint(2);
        assert!(complaint.starts_with("error: `data` contains other files"), "{complaint}");
        folder.rbc(&["gen", "message", "--out", "missing/../data"]).complaint(2);
        assert_eq!(folder.read(&format!("data/{other}")), "mine");
        assert!(!folder.path("data/2.in").exists());
    }
}

#[test]
fn the_same_data_may_be_written_again() {
    let folder = Folder::new().with("data/.gitkeep", "");
    let generate = |seed| folder.rbc(&["gen", "message", "--out", "data", "--seed", seed]);
    assert_eq!(generate("1").output(), generate("1").output());
    generate("2").complaint(2);
}

#[test]
fn the_options_of_printed_input_and_of_data_do_not_mix() {
    for flags in [
        &["--files", "3"][..],
        &["--unusual"],
        &["--layout", "icpc", "--cases", "3"],
        &["--out", "data", "--size", "max"],
        &["--out", "data", "--files", "0"],
    ] {
        Folder::new().rbc(&[&["gen", "battle"], flags].concat()).complaint(2);
    }
}
