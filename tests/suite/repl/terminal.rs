//! Keys, pastes and signals, through a pseudo-terminal.

use rexpect::process::{Signal, WaitStatus};
use rexpect::session::{PtySession, spawn_command};

use crate::support::Folder;

const UP: &str = "\x1b[A";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const BOTH_KINDS: [&str; 2] = ["xterm", "dumb"];
/// Only a test that fails waits this long.
const PATIENCE_MS: u64 = 60_000;

struct Terminal(PtySession);

impl Terminal {
    fn open(folder: &Folder, kind: &str) -> Self {
        let mut command = folder.command(&["--color=never"]);
        command.env("TERM", kind);
        let mut terminal = Self(spawn_command(command, Some(PATIENCE_MS)).unwrap());
        terminal.press("", &["Ctrl-D quits", "rbc> "]);
        terminal
    }

    /// Waits for each text in turn, and gives all that was shown up to the last.
    #[track_caller]
    fn press(&mut self, keys: &str, awaited: &[&str]) -> String {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        awaited.iter().map(|text| self.0.exp_string(text).unwrap() + text).collect()
    }

    fn status(mut self) -> WaitStatus {
        self.0.exp_eof().unwrap();
        self.0.process().wait().unwrap()
    }
}

#[test]
fn ctrl_d_closes_the_case_of_a_paste() {
    for kind in BOTH_KINDS {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, kind);
        terminal.press("Tiger 0 0 90\rLynx 0 60 0\rTiger SHOOT\rWAIT 2\r", &["t = 2 s", "t=2> "]);
        terminal.press(CTRL_D, &["Lynx is hit", "\nTiger\r\n"]);
        assert!(matches!(terminal.status(), WaitStatus::Exited(_, 0)));
    }
}

#[test]
fn a_bracketed_paste_is_answered_with_one_board() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "xterm");
    let paste = "\x1b[200~A\t0\t0\t90\rB 0 60 0\rA SHOOT\rWAIT 2\x1b[201~\r";
    let shown = terminal.press(paste, &["t = 2 s"]);
    assert!(shown.contains("A starts at (0, 0)") && !shown.contains("t = 0 s"), "{shown}");
}

#[test]
fn tab_completes() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "xterm");
    terminal.press("Tiger 0 0 90\r", &["battle t=0> "]);
    terminal.press("tig\tsh\t\r", &["Tiger SHOOT: a shot is fired"]);
}

#[test]
fn ctrl_c_drops_and_stops_but_never_quits() {
    for kind in BOTH_KINDS {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, kind);
        terminal.press("START\r", &["message> "]);
        terminal.press(CTRL_C, &["the unfinished message is dropped", "rbc> "]);
        let endless = "LET $n = 0\rWHILE TRUE {\r$n = $n + 1\rIF $n == 1 { PRINT 6 * 7 }\r}\r";
        terminal.press(endless, &["42\r\n"]);
        terminal.press(CTRL_C, &["interrupted by Ctrl-C", "rbc> "]);
        terminal.press("\"n is {$n}\"\r", &["n is 0"]);
    }
}

#[test]
fn history_survives_two_windows_and_a_kill() {
    let folder = Folder::new();
    let mut windows = [(); 2].map(|()| Terminal::open(&folder, "xterm"));
    windows[0].press("111 * 2\r", &["222", "rbc> "]);
    windows[1].press("REPEAT 1 {\rPRINT 111 * 3\r}\r", &["333", "rbc> "]);
    windows[0].press("111 * 4\r", &["444", "rbc> "]);
    for mut window in windows {
        window.0.process_mut().signal(Signal::SIGKILL).unwrap();
    }
    let mut terminal = Terminal::open(&folder, "xterm");
    terminal.press(&format!("{UP}{UP}\r"), &["333", "rbc> "]);
    assert!(folder.read(".history").starts_with("111 * 2\nREPEAT 1 {\n"));
}

#[test]
fn a_history_that_cannot_be_written_is_one_warning() {
    let folder = Folder::new().with(".history/in the way", "");
    let mut terminal = Terminal::open(&folder, "xterm");
    let shown = terminal.press("111 * 2\r111 * 3\r", &["222", "333"]);
    assert_eq!(shown.matches("warning: cannot keep the history").count(), 1, "{shown}");
}

#[test]
fn other_signals_still_end_it() {
    for signal in [Signal::SIGTERM, Signal::SIGHUP] {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, "xterm");
        terminal.0.process_mut().signal(signal).unwrap();
        assert!(matches!(terminal.status(), WaitStatus::Signaled(_, by, _) if by == signal));
    }
}
