//! Keys, pastes and signals, through a pseudo-terminal.

use std::io::{Read, Write};
use std::thread;
use std::time::Duration;

use rexpect::process::{Signal, WaitStatus};
use rexpect::session::{PtySession, spawn_command};

use crate::support::Folder;

const UP: &str = "\x1b[A";
const CTRL_C: &str = "\x03";
const CTRL_BACKSLASH: &str = "\x1c";
const PASTE: [&str; 2] = ["\x1b[200~", "\x1b[201~"];
const CTRL_V: &str = "\x16";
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

    /// Gives the editor a moment to be waiting in a read, which is when a signal could cut it short.
    fn resize(&mut self) {
        thread::sleep(Duration::from_millis(100));
        self.0.process_mut().signal(Signal::SIGWINCH).unwrap();
        thread::sleep(Duration::from_millis(100));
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
    terminal.press("Ti\tsh\t\r", &["Tiger SHOOT: a shot is fired"]);
}

#[test]
fn ctrl_c_drops_and_stops_but_never_quits() {
    for kind in BOTH_KINDS {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, kind);
        terminal.press("START\r", &["message> "]);
        terminal.press(CTRL_C, &["the unfinished message is discarded", "rbc> "]);
        terminal.press("LET $n = 0\r", &["rbc> "]);
        for key in [CTRL_C, CTRL_BACKSLASH] {
            let endless = "WHILE TRUE {\r$n = $n + 1\rIF $n == 1 { PRINT 6 * 7 }\r}\r";
            terminal.press(endless, &["42\r\n"]);
            terminal.press(key, &["interrupted by Ctrl-C", "rbc> "]);
            terminal.press("\"n is {$n}\"\r", &["n is 0", "rbc> "]);
        }
    }
}

#[test]
fn ctrl_c_stops_a_run_and_stays_in_the_debugger() {
    let endless = "LET $n = 0\nWHILE TRUE {\n$n += 1\nIF $n == 1 { PRINT 6 * 7 }\n}\n";
    let folder = Folder::new().with("a.rbc", endless);
    let mut terminal = Terminal::open(&folder, "xterm");
    terminal.press(":debug a.rbc\r", &["a.rbc:1", "debug> "]);
    terminal.press(":continue\r", &["42\r\n"]);
    terminal.press(CTRL_C, &["paused by Ctrl-C", "debug> "]);
    terminal.press("\"it ran: {$n > 0}\"\r", &["it ran: TRUE", "debug> "]);
}

#[test]
fn a_paste_may_have_more_rows_than_the_editor_can_count() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "xterm");
    let [start, end] = PASTE;
    terminal.press(&format!("{start}{}111 * 2{end}\r", "\r".repeat(70_000)), &["222"]);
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
    assert_eq!(shown.matches("warning: cannot save the history").count(), 1, "{shown}");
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

#[test]
fn the_example_of_the_banner_can_be_pasted() {
    let folder = Folder::new();
    let mut terminal = Terminal(spawn_command(folder.command(&[]), Some(PATIENCE_MS)).unwrap());
    terminal.press("", &["lines:\r\n"]);
    let example = terminal.0.exp_string("`:help`").unwrap();
    assert!(folder.pipe(&["repl"], example).output().contains("only tank alive\nA\n"));
}

#[test]
fn a_long_paste_runs_in_a_slow_terminal() {
    let folder = Folder::new();
    let mut command = folder.command(&["--color=never"]);
    command.env("TERM", "xterm");
    let mut process = rexpect::process::PtyProcess::new(command).unwrap();
    process.set_kill_timeout(Some(1000));
    let (mut screen, mut keys) =
        (process.get_file_handle().unwrap(), process.get_file_handle().unwrap());
    let (sender, finished) = std::sync::mpsc::channel();
    thread::spawn(move || {
        let (mut shown, mut block) = (Vec::new(), [0; 4096]);
        while let Ok(length @ 1..) = screen.read(&mut block) {
            shown.extend(&block[..length]);
            thread::sleep(Duration::from_millis(80));
        }
        sender.send(shown)
    });
    let orders = "A TURN 90\rPRINT 1\r".repeat(400);
    let paste = format!("A 0 0 0\r{orders}A TURN 90\rPRINT facing(A) * 1001\r:quit\r");
    thread::spawn(move || keys.write_all(paste.as_bytes()));
    let shown = finished.recv_timeout(Duration::from_millis(PATIENCE_MS)).expect("a deadlock");
    let shown = String::from_utf8_lossy(&shown);
    assert_eq!(shown.matches("now faces").count(), 401);
    assert!(shown.contains("90090"));
}

#[test]
fn a_resize_loses_nothing() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "xterm");
    terminal.press(&format!("LET $n = 111\r{CTRL_V}"), &["rbc> "]);
    terminal.resize();
    terminal.press(&format!("{}$n = $n * 2\r", PASTE[0]), &[]);
    terminal.resize();
    let shown = terminal.press(&format!("PRINT \"<{{$n}}>\"{}\r", PASTE[1]), &[">\r\n"]);
    assert!(shown.ends_with("<222>\r\n"), "{shown}");
}

#[test]
fn nothing_runs_of_a_paste_that_is_not_utf8() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "xterm");
    terminal.press("LET $n = 111\r", &["rbc> "]);
    for lines in [1, 300] {
        let half = "$n = $n + 1\r".repeat(lines);
        let paste = [
            PASTE[0].as_bytes(),
            half.as_bytes(),
            b"# \xcc\xb9\xbf\xcb\r",
            half.as_bytes(),
            PASTE[1].as_bytes(),
        ];
        terminal.0.process().get_file_handle().unwrap().write_all(&paste.concat()).unwrap();
        terminal.press("", &["not UTF-8", "rbc> "]);
        let shown = terminal.press("PRINT \"<{$n}>\"\r", &[">\r\n", "rbc> "]);
        assert!(shown.contains("<111>"), "{shown}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_fifo_cannot_hang_the_prompt() {
    use rustix::fs::{CWD, Mode, mkfifoat};
    let folder = Folder::new();
    let fifo = folder.path("fifo");
    mkfifoat(CWD, &fifo, Mode::RWXU).unwrap();
    let mut terminal = Terminal::open(&folder, "xterm");
    terminal.press("PRINT 111 * 3\r", &["333", "rbc> "]);
    terminal.press(":save! fifo\r", &["no program is reading that FIFO", "rbc> "]);
    terminal.press(":undo\r", &["undone", "rbc> "]);
    terminal.press(":load fifo\r", &[]);
    let mut writer = std::fs::File::create(fifo).unwrap();
    writer.write_all(b"PRINT 111 * 2\n").unwrap();
    terminal.press("", &["222"]);
    terminal.press(CTRL_C, &["interrupted by Ctrl-C", "rbc> "]);
    terminal.press(":list\r", &["no statements have been entered"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_failing_editor_gives_way_to_the_plain_prompt() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "echo $$; exec \"$0\"", env!("CARGO_BIN_EXE_rbc")]);
    command.env("TERM", "xterm").env("RBC_HISTORY", "").env("RBC_LANG", "en");
    let mut terminal = Terminal(spawn_command(command, Some(PATIENCE_MS)).unwrap());
    let pid = Pid::from_raw(terminal.0.read_line().unwrap().parse().unwrap());
    terminal.press("", &["rbc> "]);
    // The editor needs two new file descriptors for each line.
    prlimit(pid, Resource::Nofile, Rlimit { current: Some(4), maximum: Some(4) }).unwrap();
    terminal.press("LET $n = 111\r", &["continuing without line editing", "rbc> "]);
    terminal.press("$n * 2\r", &["222"]);
}
