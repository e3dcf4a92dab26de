//! How soon `rbc lsp` answers an editor.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use crate::job::peak_memory_of;
use crate::workloads::many_uses;

struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    version: u32,
}

/// `script` is one of 1,000 lines, and `contest` a file of 10 MB.
pub(crate) fn measure(script: &str, contest: &str) -> io::Result<()> {
    let mut editor = Editor::start()?;
    let looping = format!("WHILE TRUE {{ }}\n{script}");
    for (name, text) in [("lsp: an edit", script), ("  with an endless loop", &looping)] {
        editor.open("script", text)?;
        println!("{name:26}{:7.1} ms", editor.median_edit(100)?);
    }
    editor.open("script", script)?;
    editor.median_edit(1000)?;
    let early = peak_memory_of(&editor.server);
    editor.median_edit(10_000)?;
    if let Some((early, late)) = early.zip(peak_memory_of(&editor.server)) {
        println!("  10,000 more edits take {:.2}× the memory ({late:.1} MB)", late / early);
    }
    let [few, many] = [editor.rename(10_000)?, editor.rename(40_000)?];
    println!("{:26}{many:7.1} ms", "lsp: renaming 40,000 uses");
    println!("  four times the size takes {:.1}× the time", many / few);
    let started = Instant::now();
    editor.open("contest", contest)?;
    editor.await_diagnostics("contest")?;
    println!("{:26}{:7.1} ms", "lsp: opening 10 MB", started.elapsed().as_secs_f64() * 1e3);
    editor.edit("contest")?;
    println!("{:26}{:7.1} ms", "  another edit meanwhile", editor.median_edit(11)?);
    editor.server.kill()
}

impl Editor {
    fn start() -> io::Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rbc"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(server.stdout.take().expect("it is piped"));
        let mut editor = Self { server, output, version: 0 };
        editor.send(&json!({ "id": 0, "method": "initialize", "params": {} }))?;
        Ok(editor)
    }

    fn open(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.version += 1;
        let document = json!({ "uri": name, "version": self.version, "text": text });
        self.send(
            &json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        )
    }

    /// Adds a blank to the first line.
    fn edit(&mut self, name: &str) -> io::Result<()> {
        self.version += 1;
        let end = json!({ "line": 0, "character": u32::MAX });
        let parameters = json!({
            "textDocument": { "uri": name, "version": self.version },
            "contentChanges": [{ "range": { "start": end, "end": end }, "text": " " }],
        });
        self.send(&json!({ "method": "textDocument/didChange", "params": parameters }))
    }

    /// From an edit of the script to its diagnostics, in milliseconds.
    fn median_edit(&mut self, edits: usize) -> io::Result<f64> {
        let mut times = Vec::new();
        for _ in 0..edits {
            let started = Instant::now();
            self.edit("script")?;
            self.await_diagnostics("script")?;
            times.push(started.elapsed().as_secs_f64() * 1e3);
        }
        Ok(*times.select_nth_unstable_by(edits / 2, f64::total_cmp).1)
    }

    /// From opening a line with so many uses of a variable to the edits that rename it, in milliseconds.
    fn rename(&mut self, uses: usize) -> io::Result<f64> {
        let started = Instant::now();
        self.open("uses", &many_uses(uses))?;
        let parameters = json!({
            "textDocument": { "uri": "uses" },
            "position": { "line": 0, "character": "LET $".len() },
            "newName": "car",
        });
        self.send(&json!({ "id": uses, "method": "textDocument/rename", "params": parameters }))?;
        while self.receive()?["id"] != uses {}
        Ok(started.elapsed().as_secs_f64() * 1e3)
    }

    fn await_diagnostics(&mut self, name: &str) -> io::Result<()> {
        loop {
            let parameters = &self.receive()?["params"];
            if parameters["uri"] == name && parameters["version"] == self.version {
                return Ok(());
            }
        }
    }

    fn receive(&mut self) -> io::Result<Value> {
        let mut header = String::new();
        self.output.read_line(&mut header)?;
        let length = header.rsplit(' ').next().and_then(|it| it.trim().parse::<usize>().ok());
        let mut body = vec![0; "\r\n".len() + length.ok_or(io::ErrorKind::UnexpectedEof)?];
        self.output.read_exact(&mut body)?;
        Ok(serde_json::from_slice(&body)?)
    }

    fn send(&mut self, message: &Value) -> io::Result<()> {
        let (body, input) = (message.to_string(), self.server.stdin.as_mut().expect("it is piped"));
        input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
    }
}
