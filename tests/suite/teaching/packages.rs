//! `rbc gen --layout icpc`. `.ci/packages` tries the packages with Kattis's own tools.

use std::fs::File;
use std::io::read_to_string;

use super::{FLAGS, grades};
use crate::stress::AMPLE;
use crate::support::{Folder, has_tool};

fn generate(folder: &Folder, kind: &str, out: &str) -> String {
    folder.rbc(&["gen", kind, "--files", "1", "--unusual", "--layout", "icpc", "-o", out]).output()
}

fn check_package(kind: &str) {
    let folder = Folder::new();
    generate(&folder, kind, "p");
    folder.rbc(&["check", "--contest", "--deny-warnings", "p/data"]).output();
    let sample = folder.read("p/data/sample/1.in");
    assert_eq!(folder.rbc(&["p/data/sample/1.in"]).output(), folder.read("p/data/sample/1.ans"));
    for statement in
        ["problem_statement/problem.en.md", "problem_statement/problem.zh.md", "problem.html"]
    {
        assert!(folder.read(&format!("p/{statement}")).contains(&sample), "{statement}");
    }
    let latex = folder.read("p/problem_statement/problem.zh.tex");
    assert!(latex.contains("输入") && !latex.contains(['`', '%', '&', '_', '#']), "{latex}");
    if has_tool("g++") {
        let command =
            format!("grade {kind} p/submissions --data p --no-sandbox --timeout {AMPLE} {FLAGS}");
        let run = folder.rbc(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(grades(&run), ["accepted clean 4/4"]);
    }
}

#[test]
fn the_message_package_agrees_with_itself() {
    check_package("message");
}

#[test]
fn the_tournament_package_agrees_with_itself() {
    check_package("tournament");
}

#[test]
fn the_battle_package_agrees_with_itself() {
    check_package("battle");
}

#[test]
fn a_zip_has_the_files_of_the_folder_at_its_top() {
    let folder = Folder::new();
    assert_eq!(generate(&folder, "message", "p"), generate(&folder, "message", "p.zip"));
    let mut zip = zip::ZipArchive::new(File::open(folder.path("p.zip")).unwrap()).unwrap();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).unwrap();
        let unpacked = folder.read(&format!("p/{}", entry.name().unwrap()));
        assert_eq!(read_to_string(entry).unwrap(), unpacked);
    }
    let metadata = read_to_string(zip.by_name("problem.yaml").unwrap()).unwrap();
    assert!(metadata.contains("\nvalidator_flags: case_sensitive space_change_sensitive\n"));
    assert_eq!(folder.read("p/.timelimit"), "2\n");
    assert!(folder.read("p/testdata/config.yaml").contains("\ntime: 2s\n"));

    generate(&folder, "message", "p.zip");
    let complaint = folder.rbc(&["gen", "message", "-o", "p.zip"]).complaint(2);
    assert!(complaint.contains("`p.zip` exists already"), "{complaint}");
}

#[test]
fn flat_data_comes_with_its_time_limit() {
    let table = Folder::new().rbc(&["gen", "tournament", "--files", "1", "-o", "data"]).output();
    assert!(table.contains("set the judge's time limit to 10 s"), "{table}");
}
