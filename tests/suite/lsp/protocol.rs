//! The server's life, and messages that are wrong.

use serde_json::{Value, json};

use super::editor::Editor;
use crate::support::Folder;

#[test]
fn it_serves_between_initialize_and_shutdown() {
    let mut editor = Editor::connect(Folder::new());
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    assert_eq!(editor.request("initialize", Value::Null)["result"]["serverInfo"]["name"], "rbc");
    assert_eq!(editor.request("textDocument/unheardOf", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.notify("exit", &Value::Null);
    assert_eq!(editor.exit_status(), 0);
    assert_eq!(Editor::with("WHILE TRUE { }").exit_status(), 1);
}

#[test]
fn every_request_before_the_end_is_answered() {
    let mut editor = Editor::with("WHILE TRUE { }");
    let parameters = json!({ "textDocument": { "uri": editor.uri("a.rbc") } });
    for id in 100..150 {
        let request =
            json!({ "id": id, "method": "textDocument/foldingRange", "params": parameters });
        editor.send(request.to_string().as_bytes());
    }
    editor.send(br#"{"id":150,"method":"shutdown"}"#);
    editor.notify("exit", &Value::Null);
    let answers =
        std::iter::repeat_with(|| editor.receive()).filter(|it| it.get("result").is_some());
    assert_eq!(answers.take(51).last().unwrap()["id"], 150);
    assert_eq!(editor.exit_status(), 0);
}

#[test]
fn no_malformed_message_ends_it() {
    let mut editor = Editor::with("PRINT 1");
    let uri = editor.uri("a.rbc");
    for body in [&b"{"[..], b"", b"\xff\xfe", b"[1]", b"{\"id\":1}", &b"[".repeat(100_000)] {
        editor.send(body);
        while editor.receive()["error"].is_null() {}
    }
    for bytes in [
        "garbage\r\n\r\n",
        "Content-Length: many\r\n\r\n{}",
        "Content-Length: 99999999999999999999\r\n\r\n",
        "Content-Length: 999999999999\r\n\r\n",
        "content-length: 2\nContent-Type: none\n\n{\"more\": 1}",
    ] {
        editor.write(bytes.as_bytes());
        assert!(editor.ask("hover", "|PRINT").is_object(), "{bytes}");
    }
    editor.notify(
        "textDocument/didChange",
        &json!({ "textDocument": { "uri": uri }, "contentChanges": 7 }),
    );
    editor.notify("textDocument/didOpen", &json!([]));
    editor.notify("textDocument/didClose", &json!("a.rbc"));
    let wrong =
        json!({ "textDocument": { "uri": uri }, "position": { "line": -1, "character": 0 } });
    assert_eq!(editor.request("textDocument/hover", wrong)["error"]["code"], -32602);
    let closed = json!({ "textDocument": { "uri": "file:///closed.rbc" } });
    assert_eq!(
        editor.request("textDocument/foldingRange", closed).get("result"),
        Some(&Value::Null)
    );
    assert_eq!(editor.hinted("a.rbc"), "PRINT 1 «prints 1»\n");
}

#[test]
fn half_a_character_in_an_edit_keeps_the_texts_in_step() {
    let mut editor = Editor::with("PRINT \"\u{fffd}😀\" + $x");
    let document = json!({ "uri": editor.uri("a.rbc"), "version": 2 });
    let change = json!({ "method": "textDocument/didChange", "params": {
        "textDocument": document, "contentChanges": [{ "text": "PRINT \"HALF\" + $y" }],
    }});
    editor.send(change.to_string().replace("HALF", "\\ud83d\\ud83d\\ude00").as_bytes());
    let published =
        std::iter::repeat_with(|| editor.receive()).find(|it| it["params"]["version"] == 2);
    assert_eq!(published.unwrap()["params"]["diagnostics"][0]["range"]["start"]["character"], 14);
}

#[test]
fn a_buffer_without_a_file_is_served() {
    let mut editor = Editor::start(Folder::new(), "utf-16");
    let document = json!({ "uri": "untitled:Untitled-1", "version": 1, "text": "PRNIT 1" });
    editor.notify("textDocument/didOpen", &json!({ "textDocument": document }));
    let published = editor.receive()["params"].clone();
    assert_eq!(
        (&published["uri"], &published["diagnostics"][0]["severity"]),
        (&document["uri"], &json!(1))
    );
}

fn bare_editor(parameters: Value, text: &str) -> Editor {
    let mut editor = Editor::connect(Folder::new());
    editor.request("initialize", parameters);
    editor.open("a.rbc", text);
    editor
}

#[test]
fn an_editor_gets_only_the_forms_that_it_has_announced() {
    let text = "LET $count = 1\nPRINT max($cuont, 2)\nDEF f() { }\n";
    let mut editor = bare_editor(json!({ "capabilities": {} }), text);
    assert_eq!(editor.ask("hover", "m|ax")["contents"]["kind"], "plaintext");
    let help = editor.ask("signatureHelp", "max(|");
    assert!(help["signatures"][0]["parameters"][0]["label"].is_string(), "{help}");
    let symbols = editor.ask("documentSymbol", "|LET");
    assert!(symbols[0]["location"].is_object() && symbols[0]["children"].is_null(), "{symbols}");
    let offer = &editor.ask("codeAction", "$cu|ont")[0];
    assert_eq!([&offer["title"], &offer["command"]], ["Write `$count`", "rbc.applyEdit"]);
}
