//! The line editor: rustyline, with the [`Assistant`] behind it.

use std::borrow::Cow;
use std::io;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{ColorMode, CompletionType, Config, Context, Editor, ExternalPrinter, Helper};

use super::history::CAPACITY;
use super::lull::show_in_lull;
use super::{Input, Keyboard};
use crate::diagnostic::Palette;
use crate::repl::Repl;
use crate::repl::assist::{Assistant, Completion};
use crate::runner::Abort;

/// A line that is complete this soon after its prompt was not typed there.
const FASTER_THAN_FINGERS: Duration = Duration::from_millis(30);

pub(super) struct LineEditor {
    editor: Editor<Aid, MemHistory>,
    printer: Box<dyn ExternalPrinter + Send>,
    is_in_paste: bool,
}

impl LineEditor {
    pub(super) fn new(palette: Palette) -> io::Result<Self> {
        let colour =
            if palette == Palette::Colour { ColorMode::Forced } else { ColorMode::Disabled };
        let builder = Config::builder().max_history_size(CAPACITY).map_err(into_io)?;
        let config = builder.completion_type(CompletionType::List).color_mode(colour).build();
        let history = MemHistory::with_config(&config);
        let mut editor = Editor::with_history(config, history).map_err(into_io)?;
        let printer = Box::new(editor.create_external_printer().map_err(into_io)?);
        Ok(Self { editor, printer, is_in_paste: false })
    }

    fn read_line(&mut self, repl: &mut Repl) -> io::Result<rustyline::Result<String>> {
        let (palette, prompt) = (repl.screen.palette(), repl.prompt());
        let prompt = (&prompt, palette.paint(Style::new().bold(), &prompt));
        if !self.is_in_paste {
            repl.show_afterword()?;
        }
        let held_back = if self.is_in_paste { repl.afterword() } else { String::new() };
        let (assistant, began) = (repl.assistant(), Instant::now());
        self.editor.set_helper(Some(Aid { assistant, palette, began }));
        let (line, was_shown) =
            show_in_lull(&mut *self.printer, held_back, || self.editor.readline(&prompt));
        if was_shown {
            repl.note_afterword_as_seen();
        }
        self.is_in_paste = began.elapsed() < FASTER_THAN_FINGERS;
        Ok(line)
    }
}

impl Keyboard for LineEditor {
    fn read(&mut self, repl: &mut Repl) -> Result<Input, Abort> {
        loop {
            match self.read_line(repl).map_err(Abort::Output)? {
                Ok(line) => return Ok(Input::Text(line.into_bytes())),
                Err(ReadlineError::Interrupted) => return Ok(Input::Cancel),
                Err(ReadlineError::Eof) => return Ok(Input::End),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    let help = Some("set the terminal's encoding to UTF-8");
                    repl.screen.error("the line is not UTF-8", help).map_err(Abort::Output)?;
                }
                Err(error) => return Err(Abort::Input(into_io(error))),
            }
        }
    }

    fn remember(&mut self, text: &str) {
        // A history in memory cannot fail.
        _ = self.editor.add_history_entry(text);
    }
}

fn into_io(error: ReadlineError) -> io::Error {
    match error {
        ReadlineError::Io(error) => error,
        other => io::Error::other(other),
    }
}

struct Aid {
    assistant: Assistant,
    palette: Palette,
    /// When the prompt appeared.
    began: Instant,
}

impl Aid {
    /// Drawing the line again for each key of a paste would make it crawl.
    fn is_for_fingers(&self) -> bool {
        self.began.elapsed() >= FASTER_THAN_FINGERS
    }
}

/// A hint may be a form such as `x y facing`, which no key should insert.
struct Advice(String);

impl Helper for Aid {}

impl Validator for Aid {}

impl Completer for Aid {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let Completion { start, choices } = self.assistant.complete(&line[..at]);
        let pair = |choice: String| Pair { display: choice.trim_end().into(), replacement: choice };
        Ok((start, choices.into_iter().map(pair).collect()))
    }
}

impl Hinter for Aid {
    type Hint = Advice;

    /// Without colour a hint would look like typed text.
    fn hint(&self, line: &str, at: usize, _: &Context) -> Option<Advice> {
        let is_wanted =
            self.palette == Palette::Colour && at == line.len() && self.is_for_fingers();
        is_wanted.then(|| self.assistant.hint(line).map(Advice)).flatten()
    }
}

impl Hint for Advice {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Highlighter for Aid {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        self.assistant.highlight(line).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.palette.paint(AnsiColor::BrightBlack.on_default(), hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind == CmdKind::ForcedRefresh || kind != CmdKind::MoveCursor && self.is_for_fingers()
    }
}
