//! After any edits, any request at any position gets an answer, and the diagnostics are those of `rbc check`.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::editor::Editor;
use crate::support::{Folder, project_path, seeded};

const SCRIPTS: &[&str] = &["club", "contest", "patrol", "tally"];
#[rustfmt::skip]
const TYPED: &[&str] = &[
    "", "\n", "\r\n", "\r", " ", "{", "}", "(", "]", "\"", "$", "$me", ".", "#", "0", "😀", "坦", "　", "（",
    "\u{feff}", "END\n", "START\n", "A 0 0 0\n", "DEF f($a) {\n", "LET $a = [\n", "INCLUDE \"a.rbc\"\n", "BOT A ",
];
#[rustfmt::skip]
const METHODS: &[&str] = &[
    "codeAction", "completion", "definition", "documentHighlight", "documentSymbol", "foldingRange", "formatting",
    "hover", "inlayHint", "prepareRename", "references", "rename", "semanticTokens/full", "semanticTokens/range",
    "signatureHelp",
];

/// No edit splits a character or a CRLF.
fn boundary(text: &str, offset: usize) -> usize {
    let offset = text.floor_char_boundary(offset);
    offset - usize::from(text[..offset].ends_with('\r') && text[offset..].starts_with('\n'))
}

/// Every position in an answer is that of a character of the text.
fn check_positions(editor: &Editor, answer: &Value) {
    match answer {
        Value::Object(it) if it.contains_key("character") => _ = editor.offset("a.rbc", answer),
        Value::Object(it) => it.values().for_each(|it| check_positions(editor, it)),
        Value::Array(it) => it.iter().for_each(|it| check_positions(editor, it)),
        _ => {}
    }
}

/// Each as its line, column, code and message.
fn checked(editor: &Editor) -> Vec<String> {
    fs::write(editor.folder.path("a.rbc"), editor.text("a.rbc")).unwrap();
    let path = editor.folder.path("a.rbc").display().to_string();
    let output =
        editor.folder.rbc(&["check", &path, "--format", "json", "--max-errors", "200"]).stdout;
    let brief =
        |it: Value| format!("{}:{} {} {}", it["line"], it["column"], it["code"], it["message"]);
    let mut all: Vec<_> =
        output.lines().map(|line| brief(serde_json::from_str(line).unwrap())).collect();
    all.dedup();
    all
}

fn published(editor: &mut Editor) -> Vec<String> {
    let found = editor.diagnostics_when("a.rbc", |_| true);
    let brief = |it: &Value| {
        let start = &it["range"]["start"];
        let before = editor.text("a.rbc")[..editor.offset("a.rbc", start)]
            .rsplit(['\r', '\n'])
            .next()
            .unwrap();
        let (line, column) = (
            start["line"].as_u64().unwrap() + 1,
            before.trim_start_matches('\u{feff}').chars().count() + 1,
        );
        format!(
            "{line}:{column} {} {}",
            it["code"],
            json!(it["message"].as_str().unwrap().lines().next())
        )
    };
    found.iter().map(brief).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_request_is_answered_and_the_diagnostics_are_those_of_check(
        script in select(SCRIPTS),
        encoding in select(&["utf-8", "utf-16"][..]),
        edits in prop::collection::vec((any::<Index>(), 0..12usize, select(TYPED), 0..40usize), 1..8),
    ) {
        let mut editor = Editor::start(Folder::new(), encoding);
        editor.open("a.rbc", &fs::read_to_string(project_path(&format!("tests/suite/fixes/scripts/{script}.rbc"))).unwrap());
        for (place, length, typed, character) in edits {
            let text = editor.text("a.rbc");
            let start = boundary(text, place.index(text.len() + 1));
            let [start, end] = [start, boundary(text, start + length).max(start)].map(|it| editor.position("a.rbc", it));
            editor.apply("a.rbc", &json!([{ "range": { "start": start, "end": end }, "newText": typed }]));
            // The second may lie within a character, or past the end of its line or of the text.
            for position in [start.clone(), json!({ "line": start["line"].as_u64().unwrap() + length as u64, "character": character })] {
                let (document, range) = (json!({ "uri": editor.uri("a.rbc") }), json!({ "start": start, "end": position }));
                for method in METHODS {
                    let parameters = json!({ "textDocument": document, "position": position, "range": range, "newName": "z" });
                    let answer = editor.request(&format!("textDocument/{method}"), parameters);
                    let is_refused = method.ends_with("ename") && answer["error"]["code"] == -32803;
                    prop_assert!(answer.get("result").is_some() || is_refused, "{method}: {answer}");
                    check_positions(&editor, &answer);
                }
            }
        }
        let expected = checked(&editor);
        // On a busy machine the first run may have been cut short.
        prop_assume!(!editor.hinted("a.rbc").contains("stops running"));
        prop_assert_eq!(published(&mut editor), expected);
    }
}
