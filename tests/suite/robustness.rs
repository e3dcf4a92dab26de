//! No input makes rbc panic, and every span lies inside its line.

use std::fs;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rbc::Options;

use crate::script::{errors, printed};
use crate::support::{pipe, project_path, seeded};

const PIECES: [&str; 40] = [
    "",
    " ",
    "\n",
    "\r",
    "\t",
    "\"",
    "\\",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "$",
    "#",
    ";",
    ",",
    "-",
    "=",
    ".",
    "0",
    "\n0 0\n",
    "\n1 2\n",
    "99999999999999999999",
    "\nEND\n",
    "\nSTART\n",
    "\n} ELSE {\n",
    "TURN",
    "TANK ",
    "rock",
    "é",
    "坦",
    "（",
    "１",
    "\u{202e}",
    "\u{feff}",
    "\x1b[2J",
    "\0",
    "\x1a",
    "\u{2003}",
];

static SCRIPTS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let folders = ["scripts", "scripts/bots/battle", "tests/mistakes"]
        .map(|it| fs::read_dir(project_path(it)).unwrap());
    let mut paths: Vec<_> =
        folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "rbc"));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
});

fn damaged_script() -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((any::<Index>(), 0..6usize, select(&PIECES[..])), 1..6);
    (any::<Index>(), edits).prop_map(|(script, edits)| {
        let mut script = script.get(&SCRIPTS).clone();
        for (at, removed, piece) in edits {
            let at = at.index(script.len() + 1);
            script.splice(at..script.len().min(at + removed), piece.bytes());
        }
        script
    })
}

fn check(script: &[u8]) {
    let output = rbc::run(script, &Options::new().max_steps(500).with_warnings());
    let text = String::from_utf8_lossy(script).replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\n', '\r']).collect();
    let is_utf16 = script.starts_with(b"\xff\xfe") || script.starts_with(b"\xfe\xff");
    for diagnostic in output.diagnostics() {
        let (columns, rendered) = (diagnostic.columns(), diagnostic.render());
        assert!(!rendered.contains(['\x1b', '\r', '\0', '\u{202e}']), "{rendered}");
        assert!(rendered.contains('╭') && !rendered.contains("Failed to read"), "{rendered}");
        if !is_utf16 {
            let line = lines[usize::try_from(diagnostic.line()).unwrap() - 1];
            assert!(columns.start >= 1 && columns.start <= columns.end, "{rendered}");
            assert!(columns.end <= line.chars().count() + 1, "{rendered}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn arbitrary_bytes(bytes in prop::collection::vec(any::<u8>(), 0..80)) {
        check(&bytes);
    }

    #[test]
    fn arbitrary_pieces(pieces in prop::collection::vec(select(&PIECES[..]), 0..12)) {
        check(pieces.concat().as_bytes());
    }

    #[test]
    fn damaged_scripts(script in damaged_script()) {
        check(&script);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The contest's rules and the trace are not part of the library.
    #[test]
    fn damaged_scripts_under_the_other_commands(script in damaged_script()) {
        for command in [&["check", "--contest"][..], &["trace", "-"]] {
            let finished = pipe(&[command, &["--max-steps", "500"]].concat(), &script);
            prop_assert!(finished.status <= 2 && !finished.stdout.contains('\x1b'), "{finished:?}");
        }
    }
}

#[test]
fn an_error_far_along_a_line_is_shown_in_a_window() {
    let script = format!("PRINT [{}$x, {}1]", "1, ".repeat(30_000), "1, ".repeat(100));
    let rendered = rbc::run(script, &Options::new()).diagnostics()[0].render();
    assert!(rendered.contains(":1:90008]") && rendered.len() < 1000, "{rendered}");
}

#[test]
fn a_very_long_first_word_is_judged_as_a_short_one_is() {
    let word = "w".repeat(5000);
    assert_eq!(errors(format!("{word}?")), ["1 unknown_statement"]);
    assert_eq!(errors(format!("{word} 0 0 0")), errors(format!("{} 0 0 0", &word[..90])));
    assert_eq!(printed(format!("A 0 0 0\n{}1 A MOVE\nPRINT time()", "0".repeat(5000))), "1\nA\n");
}
