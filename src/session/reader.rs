//! Takes a file's lines through the parser and the analysis to the interpreter.
//!
//! After the first error the script no longer runs, and the analysis goes on alone. Cases of plain
//! lines without an error of their own are still played, for what only playing shows.

use std::io::{self, Read};
use std::rc::Rc;
use std::sync::Arc;

use super::include::{self, file_at};
use super::options::Options;
use super::saved_duels;
use crate::analysis::{Analysis, Bindings};
use crate::cases::{CaseLine, CaseTransition};
use crate::diagnostic::{BorrowedLine, Code, Locate, SourceFile};
use crate::interpreter::{
    BotCode, Interpreter, LineRole, Needs, RunError, ScriptFiles, SeenLine, Settings, Sink,
    WORK_OF_FILE,
};
use crate::source::{Decoded, Encoding, LINE_LIMIT, LineReader, Next, RawLine, StoredLines};
use crate::syntax::fast::Unread;
use crate::syntax::{
    Closing, Data, Dialect, Expr, MessageReader, ParsedLine, Parser, Spanned, Statement,
    StatementKind, binary_file, with_stack,
};

/// Why reading stopped, through no fault of the script.
#[derive(Debug)]
pub(crate) enum Abort {
    Input(io::Error),
    Output(io::Error),
}

impl Abort {
    /// For a caller to whom it is the same which side failed.
    pub(crate) fn into_cause(self) -> io::Error {
        let (Self::Input(error) | Self::Output(error)) = self;
        error
    }
}

/// All that the statements so far have declared and done. A clone of it is a snapshot.
#[derive(Clone, Debug)]
pub(crate) struct ScriptState {
    pub(crate) analysis: Analysis,
    pub(crate) interpreter: Interpreter,
    /// If the file is a bot's, its statements go here and do not run.
    pub(super) bot: Option<BotCode>,
    /// The interpreter has had every line of the current case.
    is_playing: bool,
}

impl ScriptState {
    pub(crate) fn new(settings: &Settings, lints: bool) -> Self {
        Self {
            analysis: Analysis::new(lints),
            interpreter: Interpreter::new(settings),
            bot: None,
            is_playing: true,
        }
    }

    pub(super) fn of_bot(settings: &Settings, lints: bool) -> Self {
        let (analysis, bot) = (Analysis::of_bot(lints), Some(BotCode::new(settings)));
        Self { analysis, bot, ..Self::new(settings, lints) }
    }
}

pub(super) struct Reader<'a> {
    pub(super) state: &'a mut ScriptState,
    options: &'a Options,
    pub(super) sink: Sink<'a>,
    pub(super) files: &'a mut dyn ScriptFiles,
    /// Whether the lines come from a file that the prompt loads.
    pub(super) is_loading: bool,
    /// If this is `Some`, an `INCLUDE` only opens its file, and the caller reads the lines.
    pub(super) opened: Option<Vec<OpenFile>>,
}

/// A file that is read a line at a time, so that its reading can be paused and cloned.
#[derive(Clone)]
pub(super) struct OpenFile {
    pub(super) file: Arc<SourceFile>,
    pub(super) lines: Rc<StoredLines>,
    pub(super) lines_read: u64,
}

impl OpenFile {
    pub(super) fn new(
        file: Arc<SourceFile>,
        input: &mut dyn Read,
        encoding: Encoding,
    ) -> io::Result<Self> {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        Ok(Self {
            file,
            lines: Rc::new(StoredLines::new(&bytes, encoding, LINE_LIMIT)?),
            lines_read: 0,
        })
    }
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        state: &'a mut ScriptState,
        options: &'a Options,
        sink: Sink<'a>,
        files: &'a mut dyn ScriptFiles,
    ) -> Self {
        Self { state, options, sink, files, is_loading: false, opened: None }
    }

    /// Reads to the end of the input, and returns the number of its last line.
    pub(super) fn read(
        &mut self,
        parser: &mut Parser,
        file: &Arc<SourceFile>,
        input: &mut dyn Read,
        encoding: Encoding,
        lines_read: u64,
    ) -> Result<u64, Abort> {
        let mut lines =
            LineReader::new(Decoded::new(input, encoding).map_err(Abort::Input)?, lines_read);
        let mut messages = MessageReader::default();
        parser.uses_fast_readers = self.options.uses_fast_readers && self.state.bot.is_none();
        with_stack(|| {
            while !self.sink.diagnostics.gave_up {
                if parser.allows_fast_readers() {
                    self.take_plain_lines(&mut lines, file, &mut messages)
                        .map_err(Abort::Output)?;
                }
                match lines.next() {
                    Next::Line(raw) => self.line(parser, file, &raw).map_err(Abort::Output)?,
                    Next::Starved => {
                        self.sink.listener.flush().map_err(Abort::Output)?;
                        lines.fill().map_err(Abort::Input)?;
                    }
                    Next::End => break,
                }
            }
            Ok(lines.lines_read())
        })
    }

    /// Reads a file whose last case may stay open, if it is of the open form.
    pub(super) fn read_included(
        &mut self,
        file: &Arc<SourceFile>,
        input: &mut dyn Read,
    ) -> Result<Parser, Abort> {
        let mut parser = Parser::new(Dialect::Script);
        self.read(&mut parser, file, input, self.options.encoding, 0)?;
        self.end_of_input(&mut parser, CaseLine::EndOfIncludedFile).map_err(Abort::Output)?;
        Ok(parser)
    }

    pub(super) fn end_script(&mut self, parser: &mut Parser) -> io::Result<()> {
        self.end_of_input(parser, CaseLine::EndOfScript)?;
        if let Some(error) = self.sink.listener.end_of_script() {
            self.sink.diagnostics.report_if_first_on_line(error);
        }
        if !self.sink.diagnostics.gave_up && parser.dialect() == Dialect::Script {
            self.state.analysis.finish(&mut self.sink.diagnostics);
        }
        self.sink.show_all();
        self.sink.listener.flush()
    }

    /// A message, a block or a counted case ends with its file.
    pub(super) fn end_of_input(&mut self, parser: &mut Parser, end: CaseLine) -> io::Result<()> {
        self.end_brackets(parser)?;
        let (errors_before, mut errors) = (self.sink.diagnostics.errors_found, Vec::new());
        let unclosed = parser.finish(&mut errors);
        self.sink.diagnostics.extend(errors);
        if let Some(block) = unclosed {
            with_stack(|| self.analyse(&block));
        }
        let transition = self.state.analysis.end_of_input(end, &mut self.sink.diagnostics);
        if !self.may_run(&transition, LineClass::Plain, errors_before) {
            return Ok(());
        }
        let result = self.state.interpreter.cases.end_of_input(end, &mut self.sink);
        self.note_result(result)
    }

    /// Ends a statement whose bracket is never closed, if there is one.
    pub(super) fn end_brackets(&mut self, parser: &mut Parser) -> io::Result<()> {
        if parser.lines_in_brackets() == 0 {
            return Ok(());
        }
        with_stack(|| {
            let (errors_before, mut errors) = (self.sink.diagnostics.errors_found, Vec::new());
            let statement = parser.end_brackets(self.state.analysis.context(), &mut errors);
            self.sink.diagnostics.extend(errors);
            if let Some(statement) = statement {
                self.statement(&statement, parser, errors_before)?;
            }
            self.sink.end_line();
            Ok(())
        })
    }

    /// Lets the fast path take as many lines as it will.
    fn take_plain_lines(
        &mut self,
        lines: &mut LineReader<impl Read>,
        file: &Arc<SourceFile>,
        messages: &mut MessageReader,
    ) -> io::Result<()> {
        let ScriptState { analysis, interpreter: Interpreter { cases, .. }, is_playing, .. } =
            self.state;
        let taken =
            if analysis.tracker().is_between_cases() && self.sink.listener.needs() == Needs::Text {
                let (taken, text) = cases.run_messages(lines.unread(), messages);
                if taken.lines > 0 {
                    analysis.skip_messages();
                    if !self.sink.diagnostics.has_failed() {
                        self.sink.listener.message_lines(text)?;
                    }
                }
                taken
            } else if *is_playing {
                let lines_read = lines.lines_read();
                let unread = Unread { bytes: lines.unread(), file, lines_read };
                let ahead = analysis.plain_lines_ahead();
                let accepted = self.sink.listener.accept_plain_lines(unread.bytes, ahead);
                let (taken, time) = cases.run_plain_lines(unread, accepted, &mut self.sink)?;
                self.sink.end_line();
                debug_assert!(self.sink.listener.needs() < Needs::Lines || accepted == taken.lines);
                let time = time.as_ref().map(|(value, span)| {
                    (Spanned { value: *value, extent: span.extent }, &span.line as &dyn Locate)
                });
                analysis.skip_plain_lines(taken.lines, time);
                taken
            } else {
                return Ok(());
            };
        lines.consume(taken.bytes, taken.lines);
        if file.included_by.is_some() {
            self.state.interpreter.machine.count_reading(taken.bytes * include::WORK_OF_PLAIN_BYTE);
        }
        Ok(())
    }

    pub(super) fn line(
        &mut self,
        parser: &mut Parser,
        file: &Arc<SourceFile>,
        raw: &RawLine,
    ) -> io::Result<()> {
        let bytes = if self.is_loading {
            saved_duels::upgraded(raw.bytes, parser.awaiting())
        } else {
            raw.bytes
        };
        let line = &BorrowedLine::new(file, raw.number, bytes);
        if parser.is_cut_short_by(line) {
            self.end_brackets(parser)?;
        }
        let (errors_before, mut errors) = (self.sink.diagnostics.errors_found, Vec::new());
        let parsed = parser.read(line, raw.ending, self.state.analysis.context(), &mut errors);
        let is_broken = !errors.is_empty();
        if file.included_by.is_some() {
            self.state.interpreter.machine.count_reading(include::work_of_line(raw, &parsed));
        }
        if is_broken && raw.looks_binary() {
            self.sink.diagnostics.report(binary_file(line));
            self.sink.diagnostics.gave_up = true;
            self.sink.end_line();
            return Ok(());
        }
        self.sink.diagnostics.extend(errors);
        let (role, transition) = match &parsed {
            ParsedLine::Data(data) => (LineRole::Data(data), self.data(data, line, errors_before)?),
            ParsedLine::Statement(statement) => {
                (LineRole::of(statement), self.statement(statement, parser, errors_before)?)
            }
            ParsedLine::Message(message) => {
                let is_plain =
                    message.as_ref().is_some_and(|message| message.closing == Closing::Print);
                (LineRole::EndOfMessage { is_plain }, CaseTransition::default())
            }
            ParsedLine::Text => (LineRole::MessageText, CaseTransition::default()),
            ParsedLine::InBlock => (LineRole::Script, CaseTransition::default()),
            ParsedLine::Blank if is_broken => (LineRole::Broken, CaseTransition::default()),
            ParsedLine::Blank => (LineRole::Blank, CaseTransition::default()),
        };
        if self.sink.listener.needs() == Needs::Lines {
            let battle = self.state.interpreter.cases.battle().filter(|_| self.state.is_playing);
            let mut errors = Vec::new();
            self.sink.listener.line(
                &SeenLine {
                    line,
                    raw,
                    role,
                    transition: &transition,
                    is_counting: self.state.analysis.tracker().is_counting(),
                    is_in_brackets: parser.lines_in_brackets() > 0,
                    battle: battle.map(|battle| (battle.view(), &battle.engine)),
                },
                &mut errors,
            );
            for error in errors {
                self.sink.diagnostics.report_if_first_on_line(error);
            }
        }
        if let ParsedLine::Message(Some(message)) = parsed {
            self.state.interpreter.cases.message(message, &mut self.sink)?;
        }
        self.sink.end_line();
        Ok(())
    }

    fn data(
        &mut self,
        data: &Data,
        line: &BorrowedLine,
        errors_before: usize,
    ) -> io::Result<CaseTransition> {
        let transition = self.state.analysis.data(data, line, &mut self.sink.diagnostics);
        if self.may_run(&transition, LineClass::of_data(data), errors_before) {
            let result =
                self.state.interpreter.cases.data(data, line, data.extent(), &mut self.sink);
            self.note_result(result)?;
        }
        Ok(transition)
    }

    fn statement(
        &mut self,
        statement: &Statement,
        parser: &mut Parser,
        errors_before: usize,
    ) -> io::Result<CaseTransition> {
        let (bindings, transition) = self.analyse(statement);
        if let Some(bot) = &mut self.state.bot {
            if !self.sink.diagnostics.has_failed() {
                bot.add(statement, bindings);
            }
            return Ok(transition);
        }
        let result = match (
            &statement.kind,
            self.may_run(&transition, LineClass::of(statement), errors_before),
        ) {
            (StatementKind::Include(path), may_run) => {
                let included = self.include(path, may_run.then_some(bindings), parser);
                included.inspect_err(|_| self.state.analysis.miss_include())
            }
            (_, true) => {
                self.state.interpreter.run(statement, bindings, &mut self.sink, self.files)
            }
            (_, false) => Ok(()),
        };
        self.note_result(result).map(|()| transition)
    }

    fn analyse(&mut self, statement: &Statement) -> (Bindings, CaseTransition) {
        let (bindings, transition) =
            self.state.analysis.statement(statement, &mut self.sink.diagnostics);
        self.sink.listener.statement(statement, &bindings);
        (bindings, transition)
    }

    /// After an error the file is still read if its path is plain, for its mistakes and its names.
    fn include(
        &mut self,
        path: &Expr,
        bindings: Option<Bindings>,
        parser: &mut Parser,
    ) -> Result<(), RunError> {
        let written = match (bindings, path.literal_text()) {
            (Some(bindings), _) => {
                self.state.interpreter.included_path(path, &bindings, &mut self.sink, self.files)?
            }
            (None, Some(written)) => written.to_string(),
            (None, None) => {
                self.state.analysis.miss_include();
                return Ok(());
            }
        };
        let (span, options) = (&path.span, self.options);
        let path = include::locate(&written, span, options);
        let file = file_at(&path, Some(span.clone()), &*options.loader);
        include::check_chain(&file, span)?;
        self.state.interpreter.machine.count_reading(WORK_OF_FILE);
        self.state.interpreter.machine.check_work(span).inspect_err(|error| {
            // Each of the files that led here may have more to include.
            self.sink.diagnostics.report(error.clone());
            self.sink.diagnostics.gave_up = true;
        })?;
        let input = options.loader.open(&path).map_err(Abort::Input);
        let read = input.and_then(|mut input| match &mut self.opened {
            Some(opened) => OpenFile::new(file, &mut input, options.encoding)
                .map(|file| opened.push(file))
                .map_err(Abort::Input),
            None => {
                self.read_included(&file, &mut input).map(|included| parser.resume_after(&included))
            }
        });
        match read {
            Ok(()) => {}
            Err(Abort::Input(error)) => {
                return Err(
                    include::unreadable(Code::IncludeFailed, options, &path, span, &error).into()
                );
            }
            Err(Abort::Output(error)) => return Err(error.into()),
        }
        Ok(())
    }

    /// Whether the interpreter gets a line that the analysis has just seen.
    #[inline]
    fn may_run(
        &mut self,
        transition: &CaseTransition,
        class: LineClass,
        errors_before: usize,
    ) -> bool {
        if !self.sink.diagnostics.has_failed() {
            return true;
        }
        let opens_unasked =
            matches!(transition.opens, Some((_, None))) && self.state.analysis.knows_case();
        if class == LineClass::Script || self.sink.diagnostics.errors_found > errors_before {
            self.state.is_playing = false;
        } else if class == LineClass::Opener || opens_unasked {
            self.state.interpreter.cases.abandon();
            self.state.is_playing = true;
        }
        self.state.is_playing
    }

    #[inline]
    pub(super) fn note_result(&mut self, result: Result<(), RunError>) -> io::Result<()> {
        self.state.is_playing &= result.is_ok();
        result
            .or_else(|stop| stop.into_diagnostic().map(|error| self.sink.diagnostics.report(error)))
    }
}

/// What a line is to the interpreter after an error.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineClass {
    /// A case can be played from here.
    Opener,
    /// The line acts on its case, with literals only.
    Plain,
    /// The line may need variables or functions, which have not been kept up.
    Script,
}

impl LineClass {
    fn of_data(data: &Data) -> Self {
        if matches!(data, Data::Header(_)) { Self::Opener } else { Self::Plain }
    }

    fn of(statement: &Statement) -> Self {
        match &statement.kind {
            StatementKind::Data(data) => Self::of_data(data),
            StatementKind::Start(_)
            | StatementKind::Battle
            | StatementKind::Duel
            | StatementKind::Tournament(None) => Self::Opener,
            StatementKind::Tournament(Some(count)) if count.literal_integer().is_some() => {
                Self::Opener
            }
            StatementKind::Wait(seconds) if seconds.literal_integer().is_some() => Self::Plain,
            StatementKind::End(_) => Self::Plain,
            _ => Self::Script,
        }
    }
}
