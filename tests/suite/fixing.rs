//! What `rbc check` reads, and how it applies and shows fixes.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, finish, json_lines, pipe, with_edits};

const TYPOS: &str = "Owl  0 0 90 # 坦克\n\nFox 0 40 0\n2 Olw SHOT\nPRNT \"坦\"+ x";
const FIXED: &str = "Owl  0 0 90 # 坦克\n\nFox 0 40 0\n2 Owl SHOOT\nPRINT \"坦\"+ x";

/// The `--encoding` that a file needs, and its bytes for a text.
type WayToSave = (&'static str, fn(&str) -> Vec<u8>);

pub(crate) const WAYS_TO_SAVE: [WayToSave; 8] = [
    ("utf-8", |text| text.into()),
    ("utf-8", |text| format!("{text}\n").replace('\n', "\r\n").into()),
    ("utf-8", |text| format!("{text}\n").replace('\n', "\r").into()),
    ("utf-8", |text| format!("\u{feff}{text}\n\x1a").into()),
    ("utf-8", |text| [b"# caf\xe9\r\n", text.as_bytes()].concat()),
    ("gbk", |text| encoding_rs::GBK.encode(&text.replace('\n', "\r\n")).0.into()),
    ("utf-8", |text| utf16(text, u16::to_le_bytes)),
    ("gbk", |text| utf16(text, u16::to_be_bytes)),
];

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(order).collect()
}

#[test]
fn fix_changes_the_mistakes_and_no_other_byte() {
    for (encoding, save) in WAYS_TO_SAVE {
        let folder = Folder::new().with("a.rbc", save(TYPOS));
        let fix = || folder.rbc(&["check", "--fix", "--encoding", encoding, "a.rbc"]);
        assert_eq!(fix().complaint(0), "a.rbc: fixed 3 mistakes\n");
        assert_eq!(fs::read(folder.path("a.rbc")).unwrap(), save(FIXED));
        assert_eq!(fix().output(), "");
    }
}

#[test]
#[cfg(unix)]
fn patch_makes_of_the_diff_what_fix_would_write() {
    for (encoding, save) in WAYS_TO_SAVE.into_iter().filter(|(_, save)| !save("a").contains(&0)) {
        let folder = Folder::new().with("my game.rbc", save(TYPOS));
        let diff = format!("rbc check --diff --encoding {encoding} 'my game.rbc' >changes");
        assert_eq!(folder.shell(&diff).complaint(1), "my game.rbc: would fix 3 mistakes\n");
        assert_eq!(fs::read(folder.path("my game.rbc")).unwrap(), save(TYPOS));
        if !crate::support::has_tool("patch") {
            continue;
        }
        folder.shell("patch --batch --binary --fuzz 0 -p0 <changes").output();
        assert_eq!(fs::read(folder.path("my game.rbc")).unwrap(), save(FIXED));
    }
}

#[test]
fn the_diff_of_utf16_is_readable() {
    let shown = pipe(&["check", "--diff"], utf16(TYPOS, u16::to_le_bytes)).stdout;
    assert!(shown.contains("\n+2 Owl SHOOT\r\n"), "{shown}");
}

#[test]
fn what_cannot_be_fixed_is_reported_at_its_place_in_the_new_text() {
    let folder = Folder::new().with("a.rbc", "PRNT 1/0\n");
    let checked = folder.rbc(&["check", "--fix", "--format", "short", "a.rbc"]);
    assert_eq!((checked.status, folder.read("a.rbc").as_str()), (1, "PRINT 1/0\n"));
    assert!(checked.stdout.contains("division_by_zero") && checked.stdout.lines().count() == 1);
}

#[test]
fn a_guess_is_applied_only_on_request() {
    let script = "My battle\nOwl 0 0 90\n";
    let left = pipe(&["check", "--fix"], script);
    assert_eq!((left.status, left.stdout.as_str()), (1, script));
    let guessed = pipe(&["check", "--fix", "--unsafe-fixes"], script);
    assert_eq!((guessed.status, guessed.stdout.as_str()), (0, "# My battle\nOwl 0 0 90\n"));
    assert!(pipe(&["check", "--unsafe-fixes"], script).complaint(2).contains("--fix"));
}

#[test]
fn text_is_checked_and_its_fixed_form_is_printed() {
    let check =
        |flags: &[&str]| pipe(&[&["check", "-e", "PRINT 1", "-e", "PRNT 2"], flags].concat(), "");
    assert!(check(&[]).complaint(1).contains("<text>:2:1"));
    assert_eq!(check(&["--fix"]).stdout, "PRINT 1\nPRINT 2\n");
    assert!(
        check(&["--fix", "--format", "json"]).complaint(2).contains("both go to standard output")
    );
}

#[test]
fn folders_are_searched_and_only_the_files_found_or_named_are_changed() {
    let folder = (Folder::new().with("class/a.rbc", "INCLUDE \"../lib.rbc\"\nPRNT 1\n"))
        .with("class/week/b.IN", "2 1\n1 rokc 2 paper\n")
        .with("class/notes.txt", "PRNT 1\n")
        .with("lib.rbc", "PRNT 0\n")
        .with("empty/notes.txt", "");
    assert!(folder.rbc(&["check", "--fix", "class"]).complaint(1).contains("lib.rbc:1:1"));
    assert_eq!(
        ["class/a.rbc", "class/week/b.IN", "class/notes.txt", "lib.rbc"].map(|it| folder.read(it)),
        ["INCLUDE \"../lib.rbc\"\nPRINT 1\n", "2 1\n1 rock 2 paper\n", "PRNT 1\n", "PRNT 0\n"]
    );
    assert!(folder.rbc(&["check", "empty"]).complaint(2).contains("no scripts were found"));
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_written_whole_stays_as_it_was() {
    let comments = "# a long file\n".repeat(500);
    for (command, line) in [("check --fix", "PRNT 1\n"), ("fmt", "print(1)\n")] {
        let script = format!("{line}{comments}");
        let folder = Folder::new().with("a.rbc", &script);
        let complaint = folder.shell(&format!("ulimit -f 2; rbc {command} a.rbc")).complaint(2);
        assert!(complaint.starts_with("error: cannot write `a.rbc`"), "{complaint}");
        assert_eq!(folder.read("a.rbc"), script);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[test]
fn the_edits_in_json_make_what_fix_does() {
    for (script, is_safe) in [
        ("坦克 0 0 0\n\t坦克 SHOT # 开火\n", true),
        ("Owl 0 0 0\nOwl 3 MOVE\n", true),
        ("Owl 0 0 0\nOwl MOVE 30\n", false),
        ("PRINT 1\nEND\nPRINT 2\n", false),
    ] {
        let fix = &json_lines(&pipe(&["check", "--format", "json"], script).stdout)[0]["fix"];
        assert_eq!(fix["safe"], is_safe, "{script}");
        let fixed = pipe(&["check", "--fix", "--unsafe-fixes"], script).stdout;
        assert_eq!(with_edits(script, fix), fixed);
    }
    let error = &json_lines(&pipe(&["check", "--format", "json"], "PRINT 1 / 0").stdout)[0];
    assert_eq!(error.get("fix"), Some(&Value::Null));
}

#[test]
fn run_prints_its_error_in_json_after_the_results_before_it() {
    let script = "PRINT 1\nPRNT 2\nPRINT 3\n";
    let ran = pipe(&["run", "--format", "json"], script);
    let mut error = json_lines(&pipe(&["check", "--format", "json"], script).stdout).remove(0);
    error["kind"] = "error".into();
    assert_eq!(
        json_lines(&ran.stdout),
        [serde_json::json!({"kind": "print", "text": "1", "value": 1}), error]
    );
    assert!(ran.complaint(1).contains("no statement starts with `PRNT`"));
}

#[test]
fn no_graphics_gives_plain_sentences() {
    let folder = Folder::new();
    let shown = |command, setting| {
        let mut command = folder.command(&[command, "--color", "always"]);
        finish(command.env("NO_GRAPHICS", setting), b"Owl 0 0 0\nOwl 10 0 0\n").stderr
    };
    for command in ["check", "run", "repl"] {
        let plain = shown(command, "1");
        assert!(plain.is_ascii() && !plain.contains('\x1b'), "{plain}");
        assert!(plain.contains("line 2, column 1") && plain.contains("line 1"), "{plain}");
        assert!(shown(command, "0").contains('╭'));
    }
}
