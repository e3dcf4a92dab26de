//! A client that keeps its documents as an editor does, and counts in UTF-16 unless it is told not to.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Folder;

pub(super) struct Editor {
    pub(super) folder: Folder,
    server: Child,
    /// A thread reads them, so that a server which does not answer fails the test.
    messages: Receiver<Value>,
    counts_bytes: bool,
    /// The text and the version of each open file.
    texts: HashMap<String, (String, i64)>,
    /// The latest `publishDiagnostics` of each URI.
    published: HashMap<String, Value>,
    requests: i64,
}

impl Editor {
    /// It has not said `initialize` yet.
    pub(super) fn connect(folder: Folder) -> Self {
        let mut command = folder.command(&["lsp", "--stdio"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let ((sender, messages), (texts, published)) = (mpsc::channel(), Default::default());
        thread::spawn(move || {
            while let Some(message) = read_message(&mut output) {
                _ = sender.send(message);
            }
        });
        Self { folder, server, messages, counts_bytes: false, texts, published, requests: 0 }
    }

    pub(super) fn start(folder: Folder, encoding: &str) -> Self {
        let mut editor = Self::connect(folder);
        let parameters = json!({ "parameterInformation": { "labelOffsetSupport": true } });
        let capabilities = json!({
            "general": { "positionEncodings": [encoding] },
            "textDocument": {
                "hover": { "contentFormat": ["markdown"] },
                "codeAction": { "codeActionLiteralSupport": {} },
                "signatureHelp": { "signatureInformation": parameters },
            },
        });
        let answer = editor.request("initialize", json!({ "capabilities": capabilities }));
        assert_eq!(answer["result"]["capabilities"]["positionEncoding"], encoding);
        editor.counts_bytes = encoding == "utf-8";
        editor.notify("initialized", &json!({}));
        editor
    }

    /// With this text open as `a.rbc`.
    pub(super) fn with(text: &str) -> Self {
        let mut editor = Self::start(Folder::new(), "utf-16");
        editor.open("a.rbc", text);
        editor
    }

    pub(super) fn uri(&self, name: &str) -> String {
        let path = self.folder.path(name).display().to_string().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub(super) fn text(&self, name: &str) -> &str {
        &self.texts[name].0
    }

    pub(super) fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(super) fn send(&mut self, body: &[u8]) {
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub(super) fn notify(&mut self, method: &str, parameters: &Value) {
        self.send(
            json!({ "jsonrpc": "2.0", "method": method, "params": parameters })
                .to_string()
                .as_bytes(),
        );
    }

    pub(super) fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_mins(5)).expect("no message came");
        if message["method"] == "textDocument/publishDiagnostics" {
            self.published.insert(
                message["params"]["uri"].as_str().unwrap().into(),
                message["params"].clone(),
            );
        }
        message
    }

    /// Gives the whole response.
    pub(super) fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.requests += 1;
        let mut request = json!({ "jsonrpc": "2.0", "id": self.requests, "method": method });
        request["params"] = parameters;
        self.send(request.to_string().as_bytes());
        loop {
            let message = self.receive();
            if message["id"] == self.requests && message["method"].is_null() {
                return message;
            }
        }
    }

    pub(super) fn open(&mut self, name: &str, text: &str) {
        self.texts.insert(name.into(), (text.into(), 1));
        self.published.remove(&self.uri(name));
        let document =
            json!({ "uri": self.uri(name), "languageId": "rbc", "version": 1, "text": text });
        self.notify("textDocument/didOpen", &json!({ "textDocument": document }));
    }

    pub(super) fn close(&mut self, name: &str) {
        self.texts.remove(name);
        self.notify("textDocument/didClose", &json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Applies a list of LSP's text edits, and tells the server.
    pub(super) fn apply(&mut self, name: &str, edits: &Value) {
        let mut edits = edits.as_array().unwrap().clone();
        edits.sort_by_key(|it| self.offset(name, &it["range"]["start"]));
        for edit in edits.iter().rev() {
            let [start, end] = ["start", "end"].map(|it| self.offset(name, &edit["range"][it]));
            let (text, version) = self.texts.get_mut(name).unwrap();
            text.replace_range(start..end, edit["newText"].as_str().unwrap());
            *version += 1;
            let version = *version;
            let document = json!({ "version": version, "uri": self.uri(name) });
            let changes = json!([{ "range": edit["range"], "text": edit["newText"] }]);
            self.notify(
                "textDocument/didChange",
                &json!({ "textDocument": document, "contentChanges": changes }),
            );
        }
    }

    pub(super) fn replace(&mut self, name: &str, old: &str, new: &str) {
        let start = self.text(name).find(old).unwrap();
        let range = json!({ "start": self.position(name, start), "end": self.position(name, start + old.len()) });
        self.apply(name, &json!([{ "range": range, "newText": new }]));
    }

    /// Waits until the file's diagnostics are of its present version, and `is_awaited` holds of them.
    pub(super) fn diagnostics_when(
        &mut self,
        name: &str,
        is_awaited: impl Fn(&[Value]) -> bool,
    ) -> Vec<Value> {
        let version = json!(self.texts.get(name).map(|it| it.1));
        loop {
            let published =
                self.published.get(&self.uri(name)).filter(|it| it["version"] == version);
            match published.map(|it| it["diagnostics"].as_array().unwrap()) {
                Some(found) if is_awaited(found) => return found.clone(),
                _ => _ = self.receive(),
            }
        }
    }

    /// Each as its code and the text that it marks.
    pub(super) fn diagnostics(&mut self, name: &str) -> Vec<String> {
        let found = self.diagnostics_when(name, |_| true);
        let brief = |it: &Value| {
            format!("{} {}", &it["code"].as_str().unwrap()[5..], self.marked(name, &it["range"]))
        };
        found.iter().map(brief).collect()
    }

    /// The response to a request about the whole file, with the cursor at the `|` of a part of its text.
    pub(super) fn respond(
        &mut self,
        method: &str,
        name: &str,
        cursor: &str,
        mut more: Value,
    ) -> Value {
        let offset =
            self.text(name).find(&cursor.replace('|', "")).unwrap() + cursor.find('|').unwrap();
        let whole = json!({ "start": self.position(name, 0), "end": self.position(name, self.text(name).len()) });
        (more["textDocument"], more["position"], more["range"]) =
            (json!({ "uri": self.uri(name) }), self.position(name, offset), whole);
        self.request(&format!("textDocument/{method}"), more)
    }

    /// The result of such a request about `a.rbc`.
    #[track_caller]
    pub(super) fn ask(&mut self, method: &str, cursor: &str) -> Value {
        let response = self.respond(method, "a.rbc", cursor, json!({}));
        assert!(response["error"].is_null(), "{response}");
        response["result"].clone()
    }

    /// The lines that have hints, with each hint in its place between « and ».
    pub(super) fn hinted(&mut self, name: &str) -> String {
        let (hints, mut text) =
            (self.respond("inlayHint", name, "|", json!({})), self.text(name).to_owned());
        for hint in hints["result"].as_array().unwrap().iter().rev() {
            text.insert_str(
                self.offset(name, &hint["position"]),
                &format!(" «{}»", hint["label"].as_str().unwrap()),
            );
        }
        text.lines().filter(|it| it.contains('«')).flat_map(|it| [it, "\n"]).collect()
    }

    pub(super) fn marked(&self, name: &str, range: &Value) -> &str {
        &self.text(name)[self.offset(name, &range["start"])..self.offset(name, &range["end"])]
    }

    pub(super) fn position(&self, name: &str, offset: usize) -> Value {
        let before = self.text(name)[..offset].replace("\r\n", "\n").replace('\r', "\n");
        let line = before.rsplit('\n').next().unwrap();
        let character = if self.counts_bytes { line.len() } else { line.encode_utf16().count() };
        json!({ "line": before.matches('\n').count(), "character": character })
    }

    /// It fails unless the position is exactly that of a character.
    pub(super) fn offset(&self, name: &str, position: &Value) -> usize {
        let (text, mut start) = (self.text(name), 0);
        for _ in 0..position["line"].as_u64().unwrap() {
            start += text[start..].find(['\r', '\n']).unwrap();
            start += if text[start..].starts_with("\r\n") { 2 } else { 1 };
        }
        let end = text[start..].find(['\r', '\n']).map_or(text.len(), |it| start + it);
        let length =
            |it: &str| if self.counts_bytes { it.len() } else { it.encode_utf16().count() };
        let is_it =
            |&at: &usize| text.get(start..at).is_some_and(|it| position["character"] == length(it));
        (start..=end).find(is_it).unwrap_or_else(|| panic!("{position} is not in {text:?}"))
    }

    pub(super) fn exit_status(mut self) -> i32 {
        self.server.stdin = None;
        self.server.wait().unwrap().code().unwrap()
    }
}

/// `None` once the server has ended.
fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        output.read_line(&mut header).ok().filter(|&length| length > 0)?;
    }
    let mut body =
        vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
    output.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
