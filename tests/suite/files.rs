//! Files as people save them give the results of clean ones.

use crate::script::errors;
use crate::support::pipe;

/// Long enough to cross read blocks, and for the fast path's runs to take part.
fn clean() -> (String, String) {
    let data = format!(
        "2 400\n{}2 401\nTiger 0 0 0\nLynx 50 0 90\n{}10 Tiger SHOOT\n0 0\n",
        "1 rock 2 paper\n2 scissors 1 rock\n".repeat(200),
        "1 Lynx TURN -90\n".repeat(400),
    );
    (data, "0.500\n0.500\nTiger\n".to_owned())
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

#[test]
fn any_file_may_be_saved_in_these_ways() {
    let (data, results) = clean();
    let text = "START\nF é\nEND\nSTART\nG H\nEND\n".repeat(100) + &data;
    let expected = "A é\nB C\n".repeat(100) + &results;
    let mixed =
        text.lines().zip(["\n", "\r\n", "\r"].iter().cycle()).flat_map(|(line, end)| [line, end]);
    for (name, saved) in [
        ("LF", text.clone().into_bytes()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("mixed", mixed.collect::<String>().into()),
        ("no final line end", text.trim_end().into()),
        ("marks of joined files", text.replace("START", "\u{feff}START").into()),
        ("Ctrl-Z", format!("{text}\x1a").into()),
        ("UTF-16LE", utf16(&text, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes)),
        ("any bytes in a comment", [b"#\xff\n", text.as_bytes(), b"0 # \xe9"].concat()),
    ] {
        assert_eq!(pipe(&[], saved).output(), expected, "{name}");
    }
}

#[test]
fn data_may_be_typed_in_these_ways() {
    let (data, expected) = clean();
    let widen = |c: char| {
        if c.is_ascii_graphic() { char::from_u32(u32::from(c) + 0xFEE0).unwrap() } else { c }
    };
    for (name, typed) in [
        ("tabs", data.replace(' ', "\t")),
        ("commas", data.replace(' ', ", ").replace('\n', ",,\n,,,\n")),
        ("trailing semicolons", data.replace('\n', ";\n")),
        ("indented", data.replace('\n', "  \n   ")),
        ("other spaces", data.replace(' ', "\u{a0}\u{3000}")),
        ("zeros and signs", data.replace(" 0", " +00").replace("1 ", "001 ")),
        ("full-width", data.chars().map(widen).collect()),
        ("other minus signs", data.replacen('-', "−", 200).replace('-', "–")),
        ("other case", data.replace("rock", "ROCK").replace("TURN", "Turn")),
    ] {
        assert_eq!(pipe(&[], typed).output(), expected, "{name}");
    }
}

#[test]
fn quoted_text_is_not_folded() {
    assert_eq!(pipe(&[], "ＰＲＩＮＴ \"１−\"").output(), "１−\n");
}

#[test]
fn another_encoding_must_be_named() {
    let gbk = b"\xcc\xb9\xbf\xcb 0 0 0\n";
    assert!(pipe(&[], gbk).complaint(1).contains("--encoding"));
    assert_eq!(pipe(&["--encoding", "gbk"], gbk).output(), "坦克\n");
    assert!(
        pipe(&["--encoding", "gbk"], b"START\n\xcc\nEND").complaint(1).contains("invalid_encoding")
    );
}

#[test]
fn an_encoding_may_be_named_by_its_code_page() {
    for (labels, bytes) in [
        ("cp936 936 CP936 54936", b"\xd6\xd0".as_slice()),
        ("cp950 950", b"\xa4\xa4"),
        ("cp932 932", b"\x92\x86"),
        ("cp949 euc-kr", b"\xf1\xe9"),
        ("cp65001 utf-8", "中".as_bytes()),
    ] {
        for label in labels.split(' ') {
            let script = [b"PRINT ", bytes].concat();
            assert_eq!(pipe(&["--encoding", label], script).output(), "中\n", "{label}");
        }
    }
}

#[test]
fn broken_utf16_is_not_passed_over() {
    let half_a_pair =
        [utf16("START\nA", u16::to_le_bytes), vec![0, 0xD8], utf16("\nEND", u16::to_le_bytes)]
            .concat();
    assert_eq!(errors(half_a_pair), ["2 invalid_encoding"]);
}

#[test]
fn a_picture_is_one_error() {
    let png =
        [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01".as_slice(), &b"\xfe\n".repeat(100)].concat();
    assert_eq!(errors(png), ["1 binary_file"]);
}

#[test]
fn lines_are_numbered_through_runs_of_the_fast_path() {
    let script = format!(
        "{}A 0 0 0\n{}4 A STOP\n{}",
        "START\nF\nEND\n".repeat(999),
        "5 A MOVE\n".repeat(999),
        "#\n".repeat(99)
    );
    let complaint = pipe(&[], script).complaint(1);
    assert!(
        complaint.contains("<stdin>:3998:1") && complaint.contains("2999 │ 5 A MOVE"),
        "{complaint}"
    );
}
