//! What needs a terminal: the history and Ctrl-C.

use rexpect::session::spawn_command;

use super::{read, stored};
use crate::support::Folder;

/// Only a test that fails waits this long.
const PATIENCE_MS: u64 = 60_000;

/// Starts the prompt, and after each group of keys waits for its text.
fn converse(folder: &Folder, steps: &[(&str, &str)]) {
    let mut command = folder.command(&["--color=never", "--max-steps=0"]);
    command.env("TERM", "xterm");
    let mut terminal = spawn_command(command, Some(PATIENCE_MS)).unwrap();
    terminal.exp_string("\x1b[?2004h").unwrap(); // Bracketed paste is on: the editor reads keys.
    for (keys, awaited) in steps {
        terminal.send(keys).unwrap();
        terminal.flush().unwrap();
        terminal.exp_string(awaited).unwrap();
    }
}

#[test]
fn entries_of_the_history_are_found_and_run_whole() {
    for (release, sought, result) in [
        ("1", "* 2", "222"),
        ("1", "FOR", "333"),
        ("1", "400", "406"),
        ("1", "ENCODE", "inw\\sjb\\\r\n\\s\r\n"),
        ("2", "sum(", "555"),
        ("2", "TEST", "666"),
    ] {
        let history = read(stored(release, "prompt/history"));
        let folder = Folder::new().with(".history", &history);
        converse(&folder, &[(&format!("\x12{sought}\r"), result)]); // Ctrl-R
        assert!(folder.read(".history").starts_with(&history));
    }
}

#[test]
fn ctrl_c_gives_its_code() {
    let endless = "FOR $i IN 1 TO 9000000000000 { IF $i == 1 { PRINT 1111 * 7 } }\r";
    converse(&Folder::new(), &[(endless, "7777"), ("\x03", "rbc::interrupted")]);
}
