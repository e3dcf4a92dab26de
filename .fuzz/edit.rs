//! Any text goes through the checker, the fixer and the formatter, as an editor would send it.
//!
//! Neither changes what a working script does, and formatting twice is formatting once.

#![no_main]

use serde_json::{Value, json};

const FILE: &str = "a.rbc";

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Editors also end a line at a lone CR, which `rewritten` does not.
    if text.contains('\r') {
        return;
    }
    let (formatted, fixed) = (rewritten(text, "format"), rewritten(text, "fixAll"));
    if formatted != text {
        assert_eq!(rewritten(&formatted, "format"), formatted);
    }
    if let Some(before) = results(text) {
        assert_eq!(results(&formatted).as_ref(), Some(&before), "{formatted}");
        assert_eq!(results(&fixed).as_ref(), Some(&before), "{fixed}");
    }
});

/// The text after the edits that the request gives, each of which replaces whole lines.
fn rewritten(text: &str, kind: &str) -> String {
    let mut playground = rbc::Playground::new(|_| {});
    playground.set_file(FILE, Some(text.into()));
    let answer = playground.answer(&json!({ "kind": kind, "file": FILE }).to_string()).unwrap();
    let answer: Value = serde_json::from_str(&answer).unwrap();
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for edit in answer["edits"].as_array().into_iter().flatten().rev() {
        let [start, end] = ["start", "end"].map(|side| {
            let position = &edit["range"][side];
            let line = usize::try_from(position["line"].as_u64().unwrap()).unwrap();
            line + usize::from(position["character"] != 0)
        });
        lines.splice(start..end, [edit["newText"].as_str().unwrap()]);
    }
    lines.concat()
}

/// What the script prints, if it has no error.
fn results(script: &str) -> Option<Vec<String>> {
    let output = rbc::run(script, &rbc::Options::new().max_steps(50));
    output.is_ok().then(|| output.outcomes().iter().map(ToString::to_string).collect())
}
