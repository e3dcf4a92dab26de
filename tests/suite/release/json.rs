//! Compares JSON with what a release printed, and allows the changes that a later release may make.

use std::mem::discriminant;
use std::path::MAIN_SEPARATOR;

use serde_json::{Map, Value, json};

use crate::support::json_lines;

/// Whether the output has the stored objects in their order. It may have further errors.
pub(super) fn json_output_agrees(new: &str, old: &str) -> bool {
    let mut expected = json_lines(old).into_iter().peekable();
    let has_nothing_else = json_lines(new)
        .iter()
        .all(|new| expected.next_if(|old| extends(new, old)).is_some() || new["kind"] == "error");
    has_nothing_else && expected.next().is_none()
}

/// Whether the output of `check` has the stored diagnostics. It may have others too.
pub(super) fn check_output_agrees(new: &str, old: &str) -> bool {
    let new = json_lines(new);
    json_lines(old).iter().all(|old| new.iter().any(|new| extends(new, old)))
}

/// Whether `new` has every key of `old`, and every value that is promised to stay the same.
pub(super) fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(object)) => object.iter().all(|(key, old)| {
            new.get(key).is_some_and(|new| match key.as_str() {
                "help" => new.is_string() || new.is_null(),
                "file" => new.as_str().map(with_slashes).as_deref() == old.as_str(),
                "value" => new == old,
                _ if is_prose(object, key) || is_generated(object, key) => {
                    discriminant(new) == discriminant(old)
                }
                _ => extends(new, old),
            })
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

/// Whether the key holds prose, which may be reworded or translated.
fn is_prose(object: &Map<String, Value>, key: &str) -> bool {
    let kind = object.get("kind").and_then(Value::as_str);
    let is_cause = object.contains_key("id");
    match key {
        "message" | "summary" | "reason" | "details" | "first_fault" | "notes" => true,
        "text" => is_cause || matches!(kind, Some("event" | "game" | "code" | "bot")),
        _ => false,
    }
}

/// Whether the key describes generated input, which is the same only within one release.
fn is_generated(object: &Map<String, Value>, key: &str) -> bool {
    let is_finding = object.contains_key("causes");
    match key {
        "cases" | "catches" => true,
        "input" | "expected" | "got" => is_finding,
        _ => false,
    }
}

fn with_slashes(path: &str) -> String {
    path.replace(MAIN_SEPARATOR, "/")
}

#[test]
fn prose_may_be_reworded_but_results_may_not() {
    let agrees = |kind: &str, key: &str, new: Value| {
        extends(&json!({ "kind": kind, key: new, "added": 1 }), &json!({ "kind": kind, key: "a" }))
    };
    for (kind, key) in [("event", "text"), ("game", "reason"), ("standing", "first_fault")] {
        assert!(agrees(kind, key, json!("b")), "{kind}");
        assert!(!agrees(kind, key, json!(null)), "{kind}");
    }
    for kind in ["message", "print", "bot_print"] {
        assert!(agrees(kind, "text", json!("a")), "{kind}");
        assert!(!agrees(kind, "text", json!("b")), "{kind}");
    }
}

#[test]
fn only_errors_may_be_added_to_the_output() {
    let [print, error] = ["print", "error"].map(|kind| format!("{}\n", json!({ "kind": kind })));
    assert!(json_output_agrees(&format!("{print}{error}"), &print));
    assert!(!json_output_agrees(&format!("{print}{print}"), &print));
    assert!(!json_output_agrees(&print, &format!("{print}{error}")));
}
