//! `grade` and `league` on what course sites give. Most of these grade an exercise, which is quick.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{FLAGS, data, grades, rows};
use crate::stress::AMPLE;
use crate::support::{Finished, Folder, has_tool, json_lines};

pub(super) const TASK: &str = "TEST hits {\n BATTLE\n A 0 0 0\n B 50 0 0\n BOT A $answer\n END QUIET\n EXPECT winner() == A\n}\n";
pub(super) const RIGHT: &[u8] = b"0 $me SHOOT\n";
const WRONG: &[u8] = b"0 $me STOP\n";

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        let options = SimpleFileOptions::default().compression_level(Some(1));
        if let Some(target) = contents.strip_prefix(b"link:") {
            zip.add_symlink(*name, str::from_utf8(target).unwrap(), options).unwrap();
        } else {
            zip.start_file(*name, options).unwrap();
            zip.write_all(contents).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// Replaces bytes in a finished zip, which is the only way to get a name that is not UTF-8.
fn patched(mut zip: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    for start in memchr::memmem::find_iter(&zip.clone(), old) {
        zip[start..start + new.len()].copy_from_slice(new);
    }
    zip
}

/// Writes `value` at this offset in the first entry's header of the central directory.
fn with_field(mut zip: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let start = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap() + offset;
    zip[start..start + value.len()].copy_from_slice(value);
    zip
}

fn with_download(entries: &[(&str, &[u8])]) -> Folder {
    Folder::new().with("task.rbc", TASK).with("class.zip", zip(entries))
}

fn grade(folder: &Folder, arguments: &str) -> Finished {
    folder.rbc(&format!("grade task.rbc --format json {arguments}").split(' ').collect::<Vec<_>>())
}

/// Each as `student: summary`.
fn reasons(run: &Finished) -> Vec<String> {
    let text = |row: &serde_json::Value, key: &str| row[key].as_str().unwrap().to_owned();
    rows(run)
        .iter()
        .map(|row| format!("{}: {}", text(row, "student"), text(row, "summary")))
        .collect()
}

#[test]
fn moodle_has_a_folder_for_each_student() {
    let folder = with_download(&[
        ("张三_11_assignsubmission_file/hw3.rbc", RIGHT),
        ("张三_11_assignsubmission_file/报告.docx", b"words"),
        ("张三_11_assignsubmission_onlinetext/onlinetext.html", b"hello"),
        (
            "李四_12_assignsubmission_file/work.zip",
            &zip(&[("x/hw3.rbc", WRONG), ("x/test.rbc", RIGHT)]),
        ),
        ("王五_13_assignsubmission_onlinetext/onlinetext.html", b"sorry"),
    ]);
    let run = grade(&folder, "class.zip --reports out");
    assert_eq!(
        grades(&run),
        [
            "张三_11_assignsubmission_file clean 1/1",
            "李四_12_assignsubmission_file/hw3 wrong_answer 0/1",
            "李四_12_assignsubmission_file/test clean 1/1",
            "王五_13_assignsubmission_onlinetext not_graded null/null",
        ]
    );
    let file = rows(&run)[1]["file"].as_str().unwrap().replace('\\', "/");
    assert_eq!(file, "class.zip/李四_12_assignsubmission_file/work.zip/x/hw3.rbc");
    assert!(folder.read("out/张三_11_assignsubmission_file.txt").contains("score: 1/1"));
    // The reports are known again, although the files were unpacked somewhere else.
    assert_eq!(grades(&grade(&folder, "class.zip --reports out")), grades(&run));
}

#[test]
fn a_zip_of_zips_may_have_names_in_gbk() {
    let inner = patched(zip(&[("WORK\\WORK.rbc", RIGHT)]), b"WORK", b"\xd7\xf7\xd2\xb5");
    let outer = zip(&[("hw/01NAME.zip", &inner), ("hw/02OTHR.zip", &inner)]);
    let outer = patched(patched(outer, b"NAME", b"\xd5\xc5\xc8\xfd"), b"OTHR", b"\xc0\xee\xcb\xc4");
    let folder = Folder::new().with("task.rbc", TASK).with("class.zip", outer);
    let run = grade(&folder, "class.zip --encoding gbk");
    assert_eq!(grades(&run), ["01张三 clean 1/1", "02李四 clean 1/1"]);
    assert!(run.output().contains("作业.rbc"));

    let run = grade(&folder, "class.zip");
    assert_eq!(grades(&run), ["01\u{fffd}D5C5C8FD clean 1/1", "02\u{fffd}C0EECBC4 clean 1/1"]);
    assert!(run.complaint(0).contains("`--encoding gbk`"));
}

#[test]
fn a_class_is_found_however_it_is_wrapped() {
    let [ann, bob] = [RIGHT, WRONG].map(|answer| zip(&[("hw/a.rbc", answer), ("hw/x/a.png", b"")]));
    let both = zip(&[("ann.zip", &ann), ("bob.zip", &bob)]);
    let folder =
        with_download(&[("class/ann.rbc", RIGHT), ("class/bob.rbc", WRONG), ("__MACOSX/x", b"")])
            .with("downloads/hw.zip", both)
            .with("zips/ann.zip", ann)
            .with("zips/bob.zip", bob)
            .with("unpacked/hw/ann/a.rbc", RIGHT)
            .with("unpacked/hw/bob/deep/a.rbc", WRONG);
    for class in ["class.zip", "downloads", "zips", "zips/ann.zip zips/bob.zip", "unpacked"] {
        let run = grade(&folder, class);
        assert_eq!(grades(&run), ["ann clean 1/1", "bob wrong_answer 0/1"], "{class}");
        run.output();
    }
    assert_eq!(grades(&grade(&folder, "class.zip downloads/hw.zip")).len(), 4);
}

#[test]
fn every_student_has_a_row() {
    let folder = with_download(&[
        ("ann.rar", b"Rar!"),
        ("bob.rbc.txt", RIGHT),
        ("cy/essay.pdf", b""),
        ("dee.zip", &zip(&[])),
        ("eve.pdf", b""),
        ("eve.rbc", RIGHT),
        ("fay/work.7z", b""),
        ("list.xlsx", b""),
    ]);
    let run = grade(&folder, "class.zip");
    assert_eq!(
        reasons(&run),
        [
            "ann: rbc cannot open the archive `ann.rar`; unpack it, or ask for a zip",
            "bob: `bob.rbc.txt` is named as a text file; remove `.txt` from its name",
            "cy: expected an `.rbc` file, but found only `essay.pdf`",
            "dee: no file was handed in",
            "eve: ",
            "fay: rbc cannot open the archive `work.7z`; unpack it, or ask for a zip",
        ]
    );
    let complaint = run.complaint(2);
    assert!(complaint.contains("list.xlsx` and `") && complaint.contains("5 of 6"), "{complaint}");
}

#[test]
fn a_bad_zip_costs_only_its_own_row() {
    let good = zip(&[("a.rbc", RIGHT)]);
    let nested = (0..3).fold(good.clone(), |inner, _| zip(&[("a.zip", &inner)]));
    let huge = zip(&[("a.rbc", &vec![b'\n'; 17 << 20])]);
    let (flags, checksum, size) = (8, 16, 24);
    let bad: [(&[u8], &str); 10] = [
        (&good[..good.len() - 30], "the zip is damaged"),
        (&with_field(good.clone(), checksum, b"oops"), "the zip is damaged"),
        (&with_field(good.clone(), flags, &[1]), "protected by a password"),
        (&huge, "exceeds the limit of 16 MiB"),
        (&with_field(huge.clone(), size, &[9, 0, 0, 0]), "the zip is damaged"),
        (&nested, "more than 3 zips are nested"),
        (&zip(&[("../../escaped.rbc", RIGHT)]), "`../../escaped.rbc`, which leads out"),
        (&zip(&[("a.rbc", RIGHT), ("/escaped.rbc", RIGHT)]), "`/escaped.rbc`, which leads out"),
        (&zip(&[("x\\..\\..\\escaped.rbc", RIGHT)]), "which leads out"),
        (&zip(&[("a.rbc", b"link:../task.rbc")]), "the symbolic link `a.rbc`"),
    ];
    let names: Vec<_> = (0..bad.len()).map(|number| format!("{number}.zip")).collect();
    let mut entries: Vec<_> =
        names.iter().zip(bad).map(|(name, (zip, _))| (&name[..], zip)).collect();
    entries.extend([
        ("good.zip", &good[..]),
        ("link/a.rbc", b"link:x"),
        ("out/../../a.rbc", RIGHT),
    ]);
    let folder = with_download(&entries).with("scratch/.keep", "");
    let mut command = folder.command(&["grade", "task.rbc", "class.zip", "--format", "json"]);
    let run = crate::support::finish(command.env("TMPDIR", folder.path("scratch")), b"");
    let reasons = reasons(&run);
    for (reason, (_, expected)) in reasons.iter().zip(bad) {
        assert!(reason.contains(expected), "{reason}");
    }
    assert_eq!(
        grades(&run)[bad.len()..],
        ["good clean 1/1", "link not_graded null/null", "out not_graded null/null"]
    );
    assert_eq!(std::fs::read_dir(folder.path("scratch")).unwrap().count(), 1);
    assert!(!folder.path("escaped.rbc").exists());
}

#[test]
fn what_is_not_code_does_not_count_against_the_limits() {
    let large = vec![0; 17 << 20];
    let work = zip(&[
        ("a.rbc", RIGHT),
        ("demo.mp4", &large),
        (".vs/b.rbc", &large),
        ("venv/c", b"link:x"),
    ]);
    assert_eq!(
        grades(&grade(&with_download(&[("ann.zip", &work)]), "class.zip")),
        ["ann clean 1/1"]
    );
}

#[test]
fn a_damaged_download_is_an_error() {
    let folder = Folder::new().with("task.rbc", TASK).with("class.zip", "PK");
    let complaint = grade(&folder, "class.zip").complaint(2);
    assert!(
        complaint.starts_with("error: cannot read `class.zip`: the zip is damaged"),
        "{complaint}"
    );
}

#[test]
fn helper_files_come_along_and_get_no_row() {
    if !(has_tool("gcc") && has_tool("python3")) {
        return;
    }
    let c_main: &[u8] = b"#include <stdio.h>\n#include \"shift.h\"\nint main(void) { char s[256];\n\
        while (fgets(s, 256, stdin) && *s == 'S' && fgets(s, 256, stdin)) {\n\
        for (char *c = s; *c; c++) putchar(shift(*c)); if (!fgets(s, 256, stdin)) break; } return 0; }\n";
    let header: &[u8] = b"int shift(int c);\n";
    let c_helper: &[u8] =
        b"int shift(int c) { return c < 'A' || c > 'Z' ? c : 'A' + (c - 'A' + 21) % 26; }\n";
    let python_main: &[u8] = b"from shift import shift\nwhile input() == 'START':\n    print(''.join(map(shift, input())))\n    input()\n";
    let python_helper: &[u8] =
        b"def shift(c):\n    return chr((ord(c) - 70) % 26 + 65) if c.isupper() else c\n";
    // Canvas puts all files in one folder, and renames them.
    let download = zip(&[
        ("ann_101_9001_main.c", c_main),
        ("ann_101_9002_shift-1.h", header),
        ("ann_101_9003_shift.c", c_helper),
        (
            "bob_LATE_102_9004_hw.zip",
            &zip(&[("hw/main.py", python_main), ("hw/shift.py", python_helper)]),
        ),
        ("bob_LATE_102_9005_report.pdf", b""),
        ("cy_103_9006_main.c", c_main),
    ]);
    let folder = data().with("class.zip", download);
    let command =
        format!("grade message class.zip --data data --no-sandbox --timeout {AMPLE} {FLAGS}");
    assert_eq!(
        grades(&folder.rbc(&command.split(' ').collect::<Vec<_>>())),
        [
            "ann_101_9001_main clean 2/2",
            "bob_LATE_102_9004_hw clean 2/2",
            "cy_103_9006_main build_failed 0/2"
        ]
    );
}

#[test]
fn a_league_plays_a_download_and_repeats_a_game_from_it() {
    let faulty = zip(&[("bot.rbc", b"$me SHOOT; SHOOT\n")]);
    let folder = with_download(&[("ann/bot.rbc", RIGHT), ("ann b.zip", &faulty), ("cy.rar", b"")]);
    let run = folder.rbc(&[
        "league",
        "battle",
        "class.zip",
        "--games",
        "2",
        "--format",
        "json",
        "-o",
        "a.csv",
    ]);
    assert!(folder.read("a.csv").ends_with("\r\n,cy,,,,,,,\r\n"));
    let bots: Vec<_> = json_lines(&run.stdout).iter().map(|row| row["bot"].clone()).collect();
    assert_eq!(bots, ["ann", "ann b"]);
    let complaint = run.complaint(2).replace('\\', "/");
    assert!(
        complaint.contains("`cy` cannot take part: rbc cannot open the archive"),
        "{complaint}"
    );
    assert!(complaint.contains("class.zip/ann b.zip/bot.rbc:1:"), "{complaint}");

    let bots = ["class.zip/ann/bot.rbc", "class.zip/ann b.zip/bot.rbc"];
    assert!(
        bots.iter().all(|bot| complaint.split("to see that game").nth(1).unwrap().contains(bot))
    );
    let game = folder.rbc(&[&["league", "battle", "--game", "1"], &bots[..]].concat());
    assert!(game.status == 0 && game.stdout.contains("result: ann"), "{game:?}");
    let complaint =
        folder.rbc(&["league", "battle", "class.zip", "--page", "class.zip"]).complaint(2);
    assert!(
        complaint.contains("`class.zip` is a zip, which rbc will not overwrite"),
        "{complaint}"
    );
}

#[test]
fn no_student_is_lost_in_a_wrapper_or_a_section() {
    let [right, wrong] = [RIGHT, WRONG].map(|answer| zip(&[("a.rbc", answer)]));
    let wrapped =
        [("hw/ann.rbc", RIGHT), ("hw/bob.rar", b""), ("hw/cy.docx", b""), ("note.txt", b"")];
    assert_eq!(
        grades(&grade(&with_download(&wrapped), "class.zip")),
        ["ann clean 1/1", "bob not_graded null/null", "cy not_graded null/null"]
    );
    let sections: [(_, &[u8]); 4] =
        [("1/ann.zip", &right), ("1/bob.zip", b"PK"), ("2/ann.zip", &wrong), ("2/cy.rar", b"")];
    assert_eq!(
        grades(&grade(&with_download(&sections), "class.zip")),
        [
            "1/ann clean 1/1",
            "1/bob not_graded null/null",
            "2/ann wrong_answer 0/1",
            "2/cy not_graded null/null"
        ]
    );
    let folder =
        with_download(&[("a.rbc", RIGHT), ("b.rbc", RIGHT), ("c.pdf", b""), ("d.rbc", RIGHT)])
            .with("eve.zip", right);
    let names = reasons(&grade(&folder, "class.zip eve.zip"));
    let names: Vec<_> = names.iter().map(|row| row.split(':').next().unwrap()).collect();
    assert_eq!(names, ["class/a", "class/b", "class/c", "class/d", "eve"]);
}

#[test]
fn what_may_be_the_real_work_is_never_passed_over() {
    let folder = with_download(&[
        ("Zoë/a.rbc", RIGHT),
        ("Zoë/task.rbc", TASK.as_bytes()),
        ("bob/final.rar", b""),
        ("bob/try.rbc", WRONG),
        ("cy.class", b""),
        ("dee_123_link.html", b""),
    ]);
    assert_eq!(
        grades(&grade(&folder, "class.zip --encoding gbk")),
        [
            "Zoë clean 1/1",
            "bob/try wrong_answer 0/1",
            "bob/final not_graded null/null",
            "cy not_graded null/null",
            "dee_123_link not_graded null/null",
        ]
    );
}

#[test]
fn a_project_is_built_as_its_ide_would_build_it() {
    if !(has_tool("gcc") && has_tool("javac") && has_tool("python3")) {
        return;
    }
    let c_main = |header: &str| {
        format!(
            "#include <stdio.h>\n#include \"{header}\"\nint main(void) {{ char s[256];\n\
            while (fgets(s, 256, stdin) && *s == 'S' && fgets(s, 256, stdin)) {{\n\
            for (char *c = s; *c; c++) putchar(shift(*c)); if (!fgets(s, 256, stdin)) break; }} }}\n"
        )
    };
    let header: &[u8] = b"int shift(int c);\n";
    let c_helper: &[u8] = b"#include \"shift.h\"\n\
        int shift(int c) { return c < 'A' || c > 'Z' ? c : 'A' + (c - 'A' + 21) % 26; }\n";
    let java_main: &[u8] = b"package cn.app;\nimport cn.util.*;\npublic class App {\n\
        public static void main(String[] a) { var in = new java.util.Scanner(System.in);\n\
        while (in.nextLine().equals(\"START\")) { System.out.println(Shift.of(in.nextLine())); in.nextLine(); } } }\n";
    let java_helper: &[u8] = b"package cn.util;\npublic class Shift { public static String of(String s) {\n\
        char[] t = s.toCharArray(); for (int i = 0; i < t.length; i++)\n\
        if (t[i] >= 'A' && t[i] <= 'Z') t[i] = (char) ('A' + (t[i] - 'A' + 21) % 26); return new String(t); } }\n";
    let python: &[u8] = b"while input() == 'START':\n    \
        print(''.join(chr((ord(c) - 70) % 26 + 65) if c.isupper() else c for c in input()))\n    input()\n";
    let download = zip(&[
        ("ann/src/main.c", c_main("Shift.H").as_bytes()),
        ("ann/src/letters.c", c_helper),
        ("ann/include/shift.h", header),
        ("bob/src/cn/app/App.java", java_main),
        ("bob/src/cn/util/Shift.java", java_helper),
        ("cy/main.c", c_main("../ann/include/shift.h").as_bytes()),
        ("dee/main.py", python),
        ("dee/test_main.py", b"import main\n"),
        ("eve/gen.py", python),
        ("eve/hw.c", b"int mian(void) { return 0; }\n"),
    ]);
    let folder = data().with("class.zip", download);
    let command =
        format!("grade message class.zip --data data --no-sandbox --timeout {AMPLE} {FLAGS}");
    assert_eq!(
        grades(&folder.rbc(&command.split(' ').collect::<Vec<_>>())),
        [
            "ann clean 2/2",
            "bob clean 2/2",
            "cy build_failed 0/2",
            "dee/main clean 2/2",
            "dee/test_main clean 2/2",
            "eve/gen clean 2/2",
            "eve/hw build_failed 0/2",
        ]
    );
}

#[test]
fn names_that_only_look_like_canvas_share_no_program() {
    if !has_tool("python3") {
        return;
    }
    let right = "while input() == 'START':\n    \
        print(''.join(chr((ord(c) - 70) % 26 + 65) if c.isupper() else c for c in input()))\n    input()\n";
    let folder = data()
        .with("class/cs_101_2027001_ann.py", "import bob\n")
        .with("class/cs_101_2027002_bob.py", right);
    let command = format!("grade message class --data data --no-sandbox --timeout {AMPLE} {FLAGS}");
    assert_eq!(
        grades(&folder.rbc(&command.split(' ').collect::<Vec<_>>())),
        ["cs_101_2027001_ann crash 0/2", "cs_101_2027002_bob clean 2/2"]
    );
}
