//! The line editor: rustyline, with the [`Assistant`] behind it.
//!
//! Without rustyline's `signal-hook` feature, a resize would cut short the reading of a paste.

use std::borrow::Cow;
use std::time::{Duration, Instant};
use std::{io, mem};

use anstyle::{AnsiColor, Style};
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{
    Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Context, Editor, Event,
    EventContext, EventHandler, Helper, KeyEvent, RepeatCount,
};

use super::delayed::DelayedText;
use super::history::CAPACITY;
use super::keyboard::{Input, Keyboard, unreadable_input};
use super::typeahead;
use crate::diagnostic::{Failure, Palette};
use crate::language::tr;
use crate::repl::assist::{Assistant, Completion};
use crate::repl::state::Repl;

/// A line that is complete this soon after its prompt was pasted, not typed.
const PASTE_TIME: Duration = Duration::from_millis(30);
/// rustyline panics on listing more than 65,535.
const MAX_CHOICES: usize = 10_000;

pub(super) struct LineEditor {
    editor: Editor<EditorHelper, MemHistory>,
    config: Config,
    delayed: DelayedText,
    is_in_paste: bool,
}

impl LineEditor {
    pub(super) fn new(palette: Palette, entries: &[String]) -> Result<Self, Failure> {
        let colour =
            if palette == Palette::Colour { ColorMode::Forced } else { ColorMode::Disabled };
        let builder = Config::builder().max_history_size(CAPACITY).map_err(editor_failure)?;
        let config = builder.completion_type(CompletionType::List).color_mode(colour).build();
        let history = MemHistory::with_config(&config);
        let mut editor = Self::with_history(config, history)?;
        for entry in entries {
            editor.remember(entry);
        }
        Ok(editor)
    }

    fn with_history(config: Config, history: MemHistory) -> Result<Self, Failure> {
        let mut editor = Editor::with_history(config.clone(), history).map_err(editor_failure)?;
        let delayed = DelayedText::default();
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(delayed.clone())));
        Ok(Self { editor, config, delayed, is_in_paste: false })
    }

    fn read_line(&mut self, repl: &mut Repl) -> io::Result<rustyline::Result<String>> {
        let (palette, prompt) = (repl.screen.palette(), repl.prompt());
        let prompt = (&prompt, palette.paint(Style::new().bold(), &prompt));
        let held_back = if self.is_in_paste || typeahead::is_waiting() {
            repl.board_and_tip()
        } else {
            repl.show_board_and_tip()?;
            String::new()
        };
        let (assistant, began) = (Assistant::new(repl), Instant::now());
        self.editor.set_helper(Some(EditorHelper { assistant, palette, began }));
        let line = if held_back.is_empty() {
            self.editor.readline(&prompt)
        } else {
            let text = format!("\r{:1$}\r{held_back}{2}", "", prompt.0.len(), prompt.1);
            let (line, was_shown) =
                self.delayed.show_during(&text, || self.editor.readline(&prompt));
            if was_shown {
                repl.mark_board_and_tip_shown();
            }
            line
        };
        self.editor.set_helper(None);
        self.is_in_paste = began.elapsed() < PASTE_TIME;
        Ok(line)
    }
}

impl Keyboard for LineEditor {
    fn read(&mut self, repl: &mut Repl) -> Result<Input, Failure> {
        if repl.options.is_interrupted() {
            // Ctrl-C has made the terminal drop the end of any paste, so a line may be cut short.
            // Only a new editor forgets what the old one has read ahead.
            *self = Self::with_history(self.config.clone(), mem::take(self.editor.history_mut()))?;
            repl.clear_interrupt();
        }
        loop {
            match self.read_line(repl)? {
                Ok(line) => return Ok(Input::Text(line.into_bytes())),
                Err(ReadlineError::Interrupted) => return Ok(Input::Cancel),
                Err(ReadlineError::Eof) => return Ok(Input::End),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    typeahead::discard_paste().map_err(unreadable_input)?;
                    let message =
                        tr!("the line is not UTF-8, so it is discarded with the rest of any paste");
                    let help = tr!(
                        "set the terminal's encoding to UTF-8, or `:load` a file with `--encoding`"
                    );
                    repl.screen.error(message, Some(help))?;
                }
                Err(error) => return Err(editor_failure(error)),
            }
        }
    }

    fn remember(&mut self, text: &str) {
        // A history in memory cannot fail.
        _ = self.editor.add_history_entry(text);
    }
}

impl ConditionalEventHandler for DelayedText {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, _: &EventContext) -> Option<Cmd> {
        self.cancel();
        // These would take the next key literally, which spoils the paste that often follows.
        let quotes = ['V', 'Q'].iter().any(|&key| event.get(0) == Some(&KeyEvent::ctrl(key)));
        (cfg!(unix) && quotes).then_some(Cmd::Noop)
    }
}

fn editor_failure(error: ReadlineError) -> Failure {
    match error {
        ReadlineError::Io(error) => unreadable_input(error),
        other => unreadable_input(io::Error::other(other)),
    }
}

struct EditorHelper {
    assistant: Assistant,
    palette: Palette,
    /// When the prompt appeared.
    began: Instant,
}

impl EditorHelper {
    /// Drawing the line again for each key of a paste would make it slow.
    fn is_typed(&self) -> bool {
        self.began.elapsed() >= PASTE_TIME
    }
}

/// A hint may be a form such as `x y facing`, which no key should insert.
struct HintText(String);

impl Helper for EditorHelper {}

impl Validator for EditorHelper {}

impl Completer for EditorHelper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let Completion { start, mut choices } = self.assistant.complete(&line[..at]);
        if choices.len() > MAX_CHOICES {
            // They are sorted, so with the last one they keep their common prefix.
            choices.drain(MAX_CHOICES - 1..choices.len() - 1);
        }
        let pair = |choice: String| Pair { display: choice.trim_end().into(), replacement: choice };
        Ok((start, choices.into_iter().map(pair).collect()))
    }
}

impl Hinter for EditorHelper {
    type Hint = HintText;

    /// Without colour a hint would look like typed text.
    fn hint(&self, line: &str, at: usize, _: &Context) -> Option<HintText> {
        let is_wanted = self.palette == Palette::Colour && at == line.len() && self.is_typed();
        is_wanted.then(|| self.assistant.hint(line).map(HintText)).flatten()
    }
}

impl Hint for HintText {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Highlighter for EditorHelper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        self.assistant.highlight(line).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.palette.paint(AnsiColor::BrightBlack.on_default(), hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind == CmdKind::ForcedRefresh || kind != CmdKind::MoveCursor && self.is_typed()
    }
}
