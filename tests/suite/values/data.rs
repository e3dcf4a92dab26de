//! The functions that read data and lay out tables.

use super::{assert_errors, assert_values};
use crate::script::printed;
use crate::support::Folder;

#[test]
fn strings_are_trimmed_replaced_and_padded() {
    assert_values(&[
        ("trim(\" \\t a b\u{3000}\\n\")", "a b"),
        (r#"replace("aaa", "aa", "b")"#, "ba"),
        (r#"replace("ab", "", "-")"#, "-a-b-"),
        (r#"pad_left(坦克, 6) + "|""#, "  坦克|"),
        (r#"pad_right([1, a], 8) + "|""#, "[1, a]  |"),
        ("pad_left(12345, 2) + pad_right(6, -1)", "123456"),
        (
            "[type(1), type(TRUE), type(a), type([]), type([:])]",
            "[integer, boolean, text, list, map]",
        ),
    ]);
    assert_errors(&[("trim(1)", "wrong_type"), ("pad_left(1, a)", "wrong_type")]);
    assert_eq!(
        printed("PRINT 1\nPRINT\nIF TRUE { PRINT }\nPRINT # nothing\nPRINT 2"),
        "1\n\n\n\n2\n"
    );
}

#[test]
fn a_decimal_is_exact_and_rounds_halves_away_from_zero() {
    assert_values(&[
        ("decimal(1, 16, 3)", "0.063"),
        ("decimal(-1, 16, 3)", "-0.063"),
        ("decimal(5, -2, 0)", "-3"),
        ("decimal(-1, 1000, 2)", "0.00"),
        ("decimal(9999, 1000, 2)", "10.00"),
        ("decimal(1, 3, 25)", "0.3333333333333333333333333"),
        ("decimal(-9223372036854775807 - 1, -1, 1)", "9223372036854775808.0"),
    ]);
    assert_errors(&[("decimal(1, 0, 2)", "division_by_zero")]);
}

/// The manual promises this algorithm, and `random` is pinned elsewhere.
#[test]
fn shuffle_is_the_fisher_yates_shuffle_on_random() {
    let by_hand = "SEED 7\nLET $l = [1, 2, 3, 4, 5, 6, 7, 8]\nFOR $i IN 7 TO 1 STEP -1 {\n\
        LET $j = random(0, $i)\nLET $kept = $l[$i]\n$l[$i] = $l[$j]\n$l[$j] = $kept\n}\nPRINT $l";
    assert_eq!(printed("SEED 7\nPRINT shuffle([1, 2, 3, 4, 5, 6, 7, 8])"), printed(by_hand));
    assert_values(&[("shuffle([])", "[]")]);
}

#[test]
fn a_file_is_read_from_beside_the_script_however_it_was_saved() {
    let utf16: Vec<u8> =
        "\u{feff}坦克\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new().with("in/a.rbc", "PRINT split(read(\"data.txt\"), \"\\n\")\n");
    for (bytes, encoding) in [
        ("\u{feff}坦克\r\nb\r\n".as_bytes(), "utf-8"),
        (&utf16, "utf-8"),
        (b"\xcc\xb9\xbf\xcb\rb\r", "gbk"),
    ] {
        std::fs::write(folder.path("in/data.txt"), bytes).unwrap();
        assert_eq!(
            folder.rbc(&["run", "in/a.rbc", "--encoding", encoding]).output(),
            "[坦克, b, ]\n"
        );
    }
    let complaint = folder.rbc(&["run", "in/a.rbc"]).complaint(1);
    assert!(complaint.contains("--encoding"), "{complaint}");
    let complaint = folder.rbc(&["run", "-e", "PRINT read(\"none.txt\")"]).complaint(1);
    assert!(complaint.contains("none.txt"), "{complaint}");
}

#[test]
fn a_bot_cannot_read_a_file_by_any_means() {
    for call in ["read(\"secret.txt\")", "$f(\"secret.txt\")", "sort([\"secret.txt\"], read)"] {
        let folder = Folder::new()
            .with("secret.txt", "the answers")
            .with("bot.rbc", format!("LET $f = read\nPRINT {call}\n$me STOP\n"))
            .with("a.rbc", "A 0 0 0\nB 50 0 0\nBOT A \"bot.rbc\"\nEND\n");
        let run = folder.rbc(&["run", "a.rbc"]);
        assert!(run.status == 1 && run.stderr.contains("rbc::bot_rule"), "{run:?}");
        assert!(!(run.stdout + &run.stderr).contains("the answers"));
    }
}
