//! The prompt has the limits of a file, and one of its own on what it keeps.

use super::converse;
use crate::support::Folder;

/// `fill()` replaces 288 MiB of values, which is more than half of the limit.
const FILL: &str = "LET $text = x\nREPEAT 23 { $text = $text + $text }\nLET $all = []\n\
                    DEF fill($n) {\n$all = []\nREPEAT 36 { $all = $all + [\"{$n}{$text}\"] }\n}\n";

#[test]
fn what_undo_keeps_does_not_count_against_the_memory_limit() {
    // The failing line forces a snapshot.
    let input = format!("{FILL}fill(1)\n1 / 0\nfill(2)\nfill(3)\n:undo\nlen($all)");
    let shown = converse(&Folder::new(), &[], &input);
    assert_eq!(shown.matches("error").count(), 1, "{shown}");
    assert!(shown.ends_with("  undone: `fill(3)`\nrbc> len($all)\n36\n"), "{shown}");
}

#[test]
fn the_memory_limit_still_holds_after_a_replay() {
    let input =
        format!("{FILL}fill(1)\n:undo\nWHILE TRUE {{ $all = $all + [\"1{{$text}}\"] }}\n$all");
    let shown = converse(&Folder::new(), &[], &input);
    assert!(shown.contains("rbc::memory_limit") && shown.ends_with("$all\n[]\n"), "{shown}");
}

#[test]
fn a_file_too_large_to_keep_is_refused() {
    let folder = Folder::new().with("blank.rbc", "\n".repeat(4_000_001));
    let shown = converse(&folder, &[], "PRINT 1\n:load blank.rbc\n:list");
    assert_eq!(shown.matches("error").count(), 1, "{shown}");
    assert!(shown.contains("exceed the limit of 4,000,000 lines"), "{shown}");
    assert!(shown.ends_with(":list\n  1 │ PRINT 1\n"), "{shown}");
}

#[test]
#[cfg(unix)]
fn endless_binary_input_ends_as_it_does_for_run() {
    let zeros = std::fs::File::open("/dev/zero").unwrap();
    let output = Folder::new().command(&["repl"]).stdin(zeros).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stdout.len() < 1000);
    assert!(String::from_utf8_lossy(&output.stderr).contains("not a text file"), "{output:?}");
}
