//! The REPL, through the real binary. Fed by a pipe, it prints a transcript.
//!
//! With `RBC_UPDATE_TRANSCRIPTS=1`, stored transcripts are rewritten rather than compared.

mod bots;
mod debugger;
mod encodings;
mod files;
mod limits;
mod manual;
mod saving;
mod slips;
#[cfg(unix)]
mod terminal;
mod transcripts;

use std::io::{Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::{env, fs};

use crate::support::Folder;

/// What a terminal would show: prompts, typed lines, answers and errors, in their order.
fn converse(folder: &Folder, flags: &[&str], input: &str) -> String {
    let (mut screen, writer) = std::io::pipe().unwrap();
    let mut child = (folder.command(&["repl"]).args(flags).stdin(Stdio::piped()))
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let (mut keyboard, mut shown) = (child.stdin.take().unwrap(), String::new());
    std::thread::scope(|scope| {
        // After `:quit` it reads no more.
        scope.spawn(move || drop(keyboard.write_all(input.as_bytes())));
        screen.read_to_string(&mut shown).unwrap();
    });
    assert!(child.wait().unwrap().success(), "{shown}");
    shown
}

/// What follows the prompt, if the line has one.
fn typed(line: &str) -> Option<&str> {
    let (prompt, rest) = line.split_once('>')?;
    let is_prompt = matches!(prompt, "rbc" | "tournament" | "message" | "debug" | "...")
        || prompt.starts_with("battle t=")
        || prompt.starts_with("战斗 t=");
    is_prompt.then(|| rest.strip_prefix(' ').unwrap_or(rest))
}

/// Types the transcript's lines again.
fn retype(folder: &Folder, flags: &[&str], transcript: &str) -> String {
    let input: String = transcript.lines().filter_map(typed).flat_map(|it| [it, "\n"]).collect();
    converse(folder, flags, &input)
}

/// Checks that the file's transcripts are as `refresh` makes them anew.
fn assert_fresh(path: &Path, refresh: impl FnOnce(&str) -> String) {
    let stored = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let fresh = refresh(&stored);
    if env::var_os("RBC_UPDATE_TRANSCRIPTS").is_some() {
        fs::write(path, fresh).unwrap();
    } else {
        let changes = similar::TextDiff::from_lines(&stored, &fresh).unified_diff().to_string();
        assert!(changes.is_empty(), "{} is out of date:\n{changes}", path.display());
    }
}
