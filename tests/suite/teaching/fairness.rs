//! No student is blamed for the data or the machine, and no student's report is lost.

use super::{FLAGS, data, grades};
use crate::building::SOLUTIONS;
use crate::fixing::WAYS_TO_SAVE;
use crate::stress::{AMPLE, PLANTED};
use crate::support::{Finished, Folder, has_tool};

fn arguments(rest: &str) -> String {
    format!("grade {rest} {FLAGS} --timeout {AMPLE} --no-sandbox")
}

fn grade(folder: &Folder, rest: &str) -> Finished {
    folder.rbc(&arguments(rest).split(' ').collect::<Vec<_>>())
}

#[test]
fn programs_get_the_data_as_a_judge_would_hold_it() {
    let untidy = "2  1\n1 Rock 2 paper \n\n0";
    let folder = WAYS_TO_SAVE.iter().zip(1..).fold(Folder::new(), |folder, ((_, save), number)| {
        folder.with(&format!("data/{number}.in"), save(untidy))
    });
    let answer: Vec<_> =
        "\u{feff}0.000\r\n1.000".encode_utf16().flat_map(u16::to_le_bytes).collect();
    // This program fails unless its input is exactly in the judge's form.
    let strict = [crate::support::RBC, "check", "--contest"];
    let folder = (folder.with("data/1.out", answer).with_program("class/strict", &strict))
        .with_program("class/right", &[&PLANTED, "tournament"]);
    let run = grade(&folder, "tournament class --data data");
    assert_eq!(grades(&run), ["right clean 8/8", "strict wrong_answer 0/8"]);
    run.output();
    let run = grade(&folder, "tournament class --data data --reports out");
    assert!(!folder.read("out/strict.txt").contains("crash"), "{run:#?}");
    let stress = ["stress", "tournament", "--input", "data", "--", &PLANTED, "tournament"];
    assert!(folder.rbc(&stress).output().starts_with("no mistake found"));
}

#[test]
fn data_that_breaks_the_contests_rules_is_refused_before_grading() {
    let folder = (data().with("data/3.in", format!("START\r\n{}\r\nEND\r\n", "A".repeat(201))))
        .with_program("class/right", &[&PLANTED, "message"]);
    let run = grade(&folder, "message class --data data");
    assert_eq!(run.stdout, "");
    let complaint = run.complaint(2);
    assert!(complaint.contains("3.in` is not legal contest input") && complaint.contains("200"));
}

#[test]
fn a_python_source_in_gbk_is_read_whatever_its_first_comment_says() {
    if !has_tool("python3") {
        return;
    }
    let starts =
        [("a", "# decoding 解码"), ("b", "# coding: utf-8 解码"), ("c", "# coding=gbk\n解码 = 1")];
    let folder = starts.iter().fold(data(), |folder, (name, start)| {
        let source = format!("{start}\n{}", SOLUTIONS[3].2);
        folder.with(&format!("class/{name}.py"), encoding_rs::GBK.encode(&source).0)
    });
    let run = grade(&folder, "message class --data data");
    assert_eq!(grades(&run), ["a clean 2/2", "b clean 2/2", "c clean 2/2"]);
}

#[test]
fn a_report_replaces_only_that_of_the_same_file() {
    let right = [&PLANTED, "message"];
    let folder = data().with_program("ann/mine", &right).with_program("bob/mine", &right);
    for _ in 0..2 {
        grade(&folder, "message ann --data data --reports out").output();
    }
    let report = folder.read("out/mine.txt");
    let complaint = grade(&folder, "message bob --data data --reports out").complaint(2);
    assert!(complaint.contains("which may be about another file"), "{complaint}");
    assert_eq!(folder.read("out/mine.txt"), report);
}

#[test]
fn a_report_does_not_show_the_teachers_folders() {
    let folder = data().with_program("class/wrong", &[&PLANTED, "message", "NoWrapAround"]);
    let [class, data] = ["class", "data"].map(|name| folder.path(name).display().to_string());
    let command = arguments("message --reports out");
    folder.rbc(&command.split(' ').chain([&class, "--data", &data]).collect::<Vec<_>>()).output();
    let (report, root) = (folder.read("out/wrong.txt"), folder.path(""));
    let root = root.file_name().unwrap().to_str().unwrap();
    assert!(report.contains("2.in") && !report.contains(root), "{report}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_low_limit_costs_nobody_a_score_or_a_report() {
    if !has_tool("g++") {
        return;
    }
    // The header takes more memory than the trial program does, and the table more room on disk.
    let source = format!("#include <regex>\nint table[50000] = {{1}};\n{}", SOLUTIONS[1].2);
    let folder = data().with("class/ann.cpp", source);
    let command = arguments("message class --data data --reports out --jobs 1");
    folder.shell(&format!("rbc {command}")).output();
    let report = folder.read("out/ann.txt");
    for limit in ["-f 8", "-f 200", "-d 50000"] {
        let run = folder.shell(&format!("ulimit {limit}; rbc {command}"));
        assert_eq!(grades(&run), ["ann not_graded null/null"], "{limit}: {run:#?}");
        assert!(run.stdout.contains(&format!("ulimit {}", &limit[..2])), "{run:#?}");
        assert_eq!((run.status, &folder.read("out/ann.txt")), (2, &report));
    }
}

#[test]
#[cfg(unix)]
fn a_runtime_that_cannot_run_the_compilers_output_is_not_the_students_fault() {
    if !has_tool("javac") {
        return;
    }
    let old_java = "echo 'Error: the class file is of a newer version' >&2; exit 1";
    let folder =
        data().with("class/ann.java", SOLUTIONS[2].2).with_shell_script("bin/java", old_java);
    let with_old_java = |command: &str| folder.shell(&format!("PATH=$PWD/bin:$PATH rbc {command}"));
    let run = with_old_java(&arguments("message class --data data"));
    assert_eq!(grades(&run), ["ann not_graded null/null"]);
    for run in [run, with_old_java("stress message class/ann.java")] {
        assert!(
            run.complaint(2).contains("a correct Java program fails on this machine: Error: the")
        );
    }
}

#[test]
#[cfg(unix)]
fn a_link_in_a_folder_and_a_missing_interpreter_are_not_graded() {
    let folder =
        data().with("data/1.out", "secret").with("script", "#!/usr/bin/env no-such-tool\n");
    let setup = "mkdir class; ln -s ../data/1.out class/link.c; install -m 755 script class/script";
    folder.shell(setup).output();
    let run = grade(&folder, "message class --data data");
    assert_eq!(grades(&run), ["link not_graded null/null", "script not_graded null/null"]);
    let league = folder.rbc(&["league", "battle", "class", "hunter", "sitter", "--no-sandbox"]);
    assert_eq!(league.complaint(2).matches("cannot take part").count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_gbk_are_right_even_if_they_are_valid_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let task = crate::support::project_path("scripts/exercise/crossfire/task.rbc");
    let folder = Folder::new().with("class/.keep", "");
    for name in ["毛颖.rbc", "魏巍.rbc", "李四.rbc"] {
        let name = encoding_rs::GBK.encode(name).0;
        std::fs::write(folder.path("class").join(std::ffi::OsStr::from_bytes(&name)), "").unwrap();
    }
    let flags = ["class", "--encoding", "gbk", "--format", "json"];
    let run = folder.rbc(&[&["grade", task.to_str().unwrap()], &flags[..]].concat());
    let names =
        super::rows(&run).into_iter().map(|row| format!("{} {}", row["student"], row["file"]));
    let expected = ["李四", "毛颖", "魏巍"].map(|name| format!("\"{name}\" \"class/{name}.rbc\""));
    assert!(names.eq(expected), "{run:#?}");
}

#[test]
fn a_report_on_an_answer_does_not_show_the_teachers_folders() {
    let task = "TEST \"lives\" {\nAnn 0 0 0\nBOT Ann $answer\nEND QUIET\nEXPECT FALSE\n}";
    let folder = (Folder::new().with("secret/task.rbc", task).with("secret/class/a.rbc", ""))
        .with("secret/class/b.rbc", "PRINT 1 / 0");
    folder.rbc(&["grade", "secret/task.rbc", "secret/class", "--reports", "out"]).output();
    let reports = folder.read("out/a.txt") + &folder.read("out/b.txt");
    assert!(reports.contains("[task.rbc:5") && reports.contains("b.rbc:1"), "{reports}");
    assert!(!reports.contains("secret"), "{reports}");
}
