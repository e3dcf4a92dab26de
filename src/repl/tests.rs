//! What a pipe cannot do: paste, press Ctrl-C, or act between two lines.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{DiskStorage, Repl, Stream, input};
use crate::diagnostic::Palette;
use crate::language::Language;
use crate::session::Options;

/// Stands for a user who presses Ctrl-C on seeing this word.
const ALARM: &str = "alarm";

pub(super) struct Conversation {
    pub(super) repl: Repl,
    viewer: Viewer,
}

#[derive(Clone)]
struct Viewer {
    seen: Rc<RefCell<String>>,
    interrupt: Arc<AtomicBool>,
}

impl Write for Viewer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        self.interrupt.fetch_or(text.contains(ALARM), Ordering::Relaxed);
        self.seen.borrow_mut().push_str(&text);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Conversation {
    pub(super) fn new() -> Self {
        let options = Options::new().allow_includes();
        let viewer = Viewer { seen: Rc::default(), interrupt: options.settings.interrupt.clone() };
        let stream = || Stream { writer: Box::new(viewer.clone()), palette: Palette::Plain };
        Self { repl: Repl::new(options, stream(), stream(), Box::new(DiskStorage)), viewer }
    }

    pub(super) fn paste(&mut self, text: &str) -> String {
        input::enter(&mut self.repl, text.as_bytes()).unwrap();
        self.repl.show_board_and_tip().unwrap();
        self.viewer.seen.take()
    }
}

#[test]
fn a_paste_gets_one_board_and_a_short_answer() {
    let orders = "1 A TURN 90; TURN -90\r\n".repeat(999);
    let answer =
        Conversation::new().paste(&format!("2 1000\rA 0 0 90\nB 0 50 0\n{orders}2 A SHOOT"));
    assert_eq!(answer.matches("  y  t = ").count(), 1);
    assert!(answer.lines().count() < 30, "{answer}");
    let ending = "  4 1/2 s: B is hit at (0, 50) by A's shot of 2 s (line 1003)\n  \
                  the battle is over: A is the only tank alive\nA\n  1993 more events not shown";
    assert!(answer.contains(ending), "{answer}");
}

#[test]
fn a_paste_goes_on_after_a_bad_line_but_not_within_a_bad_block() {
    let mut conversation = Conversation::new();
    let answer = conversation.paste(
        "PRINT 1\nPRNT 2\nREPEAT 2 {\nPRNT 3\nPRINT 4\n}\nSTART SHIFT x\nPRINT 5\nEND\nPRINT 6",
    );
    assert!(answer.ends_with("6\n  3 statements of the paste failed and changed nothing\n"));
    assert_eq!(conversation.paste(":list"), "  1 │ PRINT 1\n  2 │ PRINT 6\n");
}

#[test]
fn a_file_with_an_error_counts_as_a_failure_of_its_paste() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.rbc");
    std::fs::write(&path, "PRINT 1 / 0").unwrap();
    let answer = Conversation::new().paste(&format!(":load {}\nPRINT 6", path.display()));
    assert!(answer.ends_with("6\n  1 statement of the paste failed and changed nothing\n"));
}

#[test]
fn a_pause_at_a_failed_test_is_no_failure_of_its_paste() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tests.rbc");
    std::fs::write(&path, "TEST \"t\" { EXPECT FALSE }\n".repeat(25)).unwrap();
    let paste = format!(":debug {}\n{}", path.display(), ":c\n".repeat(25));
    assert_eq!(Conversation::new().paste(&paste).matches("paused at the error").count(), 25);
}

#[test]
fn a_paste_of_something_else_stops_at_the_limit_of_errors() {
    let answer = Conversation::new().paste(&"not a script\n".repeat(100));
    assert_eq!(answer.matches("error[").count(), 20);
    assert!(answer.ends_with("  the paste stops here, with 80 lines not run\n"));
}

#[test]
fn ctrl_c_takes_back_a_loop_and_its_whole_paste() {
    let mut conversation = Conversation::new();
    conversation.paste("LET $n = 0");
    let answer = conversation.paste(
        "$n = random(2, 9)\nWHILE TRUE {\n$n = random(1, 9)\nPRINT \"al\" + \"arm\"\n}\nPRINT after",
    );
    assert!(answer.contains("interrupted by Ctrl-C"), "{answer}");
    assert!(answer.ends_with("all its statements are undone\n"), "{answer}");
    let probe = "REPEAT 2 { PRINT random($n, 1000) }";
    assert_eq!(conversation.paste(probe), Conversation::new().paste(&probe.replace("$n", "0")));
}

#[test]
fn ctrl_c_takes_back_a_paste_that_holds_an_undo() {
    let mut conversation = Conversation::new();
    conversation.paste("PRINT 1\nPRINT 2");
    conversation.paste(&format!(":undo\nPRINT 3\nPRINT 4\nPRINT {ALARM}"));
    assert_eq!(conversation.paste(":list"), "  1 │ PRINT 1\n");
}

#[test]
fn each_list_of_help_fits_a_small_terminal() {
    for topic in ["", "statements", "functions", "operators", "commands", "fight"] {
        for language in Language::ALL {
            let page = language.scope(|| Conversation::new().paste(&format!(":help {topic}")));
            assert!(page.lines().count() <= 22, "{page}");
            assert!(page.lines().all(|line| textwrap::core::display_width(line) <= 80), "{page}");
        }
    }
}

#[test]
fn ctrl_c_during_a_replay_changes_nothing() {
    let mut conversation = Conversation::new();
    conversation.paste(&format!("LET $n = 0\n{}", "REPEAT 1 { $n = $n + 1 }\n".repeat(15)));
    conversation.viewer.interrupt.store(true, Ordering::Relaxed);
    conversation.repl.timeline.truncate(3).unwrap_err();
    assert_eq!(
        conversation.paste("$n\n:undo 13\n$n").lines().step_by(2).collect::<Vec<_>>(),
        ["15", "2"]
    );
}

#[test]
fn ctrl_c_drops_an_unfinished_message_or_block() {
    for (unfinished, noun) in [("START\nMJQQT", "message"), ("IF TRUE {\nA MOVE", "block")] {
        let mut conversation = Conversation::new();
        conversation.paste("LET $n = 1");
        conversation.paste(unfinished);
        conversation.repl.cancel().unwrap();
        let expected = format!("  the unfinished {noun} is discarded\n  1 │ LET $n = 1\n");
        assert_eq!(conversation.paste(":list"), expected);
    }
}

#[test]
fn save_spares_its_own_file_once_someone_has_edited_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rbc");
    let (mut conversation, save) = (Conversation::new(), format!(":save {}", path.display()));
    conversation.paste(&format!("PRINT 1\n{save}"));
    std::fs::write(&path, "PRINT 2\n").unwrap();
    assert!(conversation.paste(&save).contains("has changed since it was saved here"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "PRINT 2\n");
}

#[test]
fn ctrl_c_takes_back_an_entry_without_a_loop() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.rbc");
    std::fs::write(&path, format!("PRINT {ALARM}\n{}", "1 rock 2 paper\n".repeat(1000))).unwrap();
    let path = path.display().to_string().replace('\\', "/");
    for entry in [format!(":load {path}"), format!("INCLUDE \"{path}\""), format!("PRINT {ALARM}")]
    {
        let mut conversation = Conversation::new();
        let answer = conversation.paste(&entry);
        assert_eq!(answer.matches("interrupted by Ctrl-C").count(), 1, "{answer}");
        assert_eq!(conversation.paste(":list"), "  no statements have been entered\n");
    }
}

#[test]
fn ctrl_c_cuts_long_output_short() {
    let mut conversation = Conversation::new();
    conversation.paste(&format!("LET $t = {ALARM}\nREPEAT 18 {{ $t = $t + $t }}"));
    assert!(conversation.paste("$t").len() < 100_000);
}

/// A folder with a bot that prints `first`, and the bot's path.
fn bot_file() -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.rbc");
    std::fs::write(&path, "WHILE TRUE {\nPRINT first\nWAIT 1\n}").unwrap();
    (folder, path)
}

#[test]
fn undo_keeps_a_bot_as_it_was_read_and_a_new_duel_reads_it_again() {
    let ((_folder, path), mut conversation) = (bot_file(), Conversation::new());
    conversation.paste(&format!(":fight {}\nWAIT\nWAIT", path.display()));
    std::fs::write(&path, "PRINT second").unwrap();
    assert!(conversation.paste(":undo\nWAIT").contains("1 s: Foe prints: first"));
    assert!(conversation.paste(":fight\nWAIT").contains("0 s: Foe prints: second"));
    std::fs::remove_file(&path).unwrap();
    assert!(conversation.paste(":trace").contains("Foe prints: second"));
    assert!(conversation.paste(":undo 2\n:rewind 1\nWAIT").contains("1 s: Foe prints: first"));
    assert!(conversation.paste(":fight").contains("cannot read"));
    assert!(conversation.paste("WAIT").contains("2 s: Foe prints: first"));
}

#[test]
fn save_warns_of_a_bot_that_has_changed_and_never_replaces_one() {
    let ((folder, path), mut conversation) = (bot_file(), Conversation::new());
    let save = format!(":save {}", folder.path().join("duel.rbc").display());
    assert!(!conversation.paste(&format!(":fight {}\n{save}", path.display())).contains("warning"));
    std::fs::write(&path, "PRINT second").unwrap();
    assert!(conversation.paste(&save).contains("has changed since it was read"));
    assert!(conversation.paste(&format!(":save! {}", path.display())).contains("cannot write"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "PRINT second");
}

#[test]
fn a_corrected_bot_can_be_fought_after_its_fault() {
    let ((_folder, path), mut conversation) = (bot_file(), Conversation::new());
    std::fs::write(&path, "WAIT 1\nPRINT 1 / (time() - 1)").unwrap();
    let answer = conversation.paste(&format!(":fight {}\nMOVE; WAIT\nWAIT", path.display()));
    assert!(answer.contains("a bot that fails loses the duel"), "{answer}");
    std::fs::write(&path, "PRINT fine").unwrap();
    assert!(conversation.paste(":fight\nWAIT").contains("Foe prints: fine"));
    assert!(conversation.paste(":list").contains("# Player MOVE"));
}

#[test]
fn ctrl_c_takes_back_a_wait_and_blames_no_bot() {
    let mut conversation = Conversation::new();
    conversation.paste("A 0 0 0\nB 50 50 0\nBOT B sitter");
    let answer = conversation.paste(&format!("IF TRUE {{\nPRINT {ALARM}\nWAIT 999999999\n}}"));
    assert!(answer.contains("interrupted by Ctrl-C") && !answer.contains("fails"), "{answer}");
    assert_eq!(conversation.repl.prompt(), "battle t=0> ");
}

#[test]
fn a_saved_duel_can_be_pasted() {
    let mut conversation = Conversation::new();
    conversation.paste(":fight sitter\nWAIT 99");
    let list = conversation.paste(":list");
    let lines: Vec<_> = list.lines().map(|row| row.split_once("│ ").unwrap().1).collect();
    let answer = Conversation::new().paste(&lines.join("\n"));
    assert!(answer.contains("a draw: both survive") && !answer.contains("error"), "{answer}");
}

#[test]
fn the_debugger_says_when_it_has_run_the_old_text_of_a_file() {
    let (folder, mut conversation) = (tempfile::tempdir().unwrap(), Conversation::new());
    let path = folder.path().join("a.rbc");
    std::fs::write(&path, "PRINT 1 / 0").unwrap();
    conversation.paste(&format!(":debug {}", path.display()));
    assert!(!conversation.paste(":continue").contains("has changed"));
    std::fs::write(&path, "PRINT 1 / 1").unwrap();
    assert!(conversation.paste(":continue").contains("a file has changed"));
}
