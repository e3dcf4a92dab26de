//! One script from its first line to its end, which may arrive in pieces.

use std::io::{self, Read};
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use super::files::{FileCache, LoadedFiles};
use super::listeners::{Both, OnDiagnostic};
use super::options::{Options, Preset};
use super::reader::{Abort, Reader, ScriptState};
use crate::analysis::{Analysis, Diagnostics, FileRole, Tally};
use crate::diagnostic::{BorrowedLine, Diagnostic, SourceFile};
use crate::interpreter::{Listener, MEMORY_LIMIT, Sink};
use crate::source::{Encoding, Ending, LINE_LIMIT, RawLine, StoredLines};
use crate::syntax::{
    Awaiting, Dialect, Expr, ParsedLine, Parser, Statement, StatementKind, with_stack,
};

#[derive(Debug)]
pub(crate) struct Session {
    options: Options,
    parser: Parser,
    state: ScriptState,
    diagnostics: Diagnostics,
    files: FileCache,
}

/// The mistakes of a whole script.
pub(crate) struct Findings {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) tally: Tally,
}

impl Session {
    pub(crate) fn new(options: Options, dialect: Dialect) -> Self {
        let state = ScriptState::new(&options.settings, options.warnings);
        let (parser, diagnostics) = (Parser::new(Dialect::Script), options.new_diagnostics());
        let files = FileCache::new(options.clone(), dialect == Dialect::Prompt);
        let mut session = Self { options, parser, state, diagnostics, files };
        for preset in session.options.presets.clone() {
            session.declare(&preset);
        }
        session.parser = Parser::new(dialect);
        session.state.analysis.set_at_prompt(dialect == Dialect::Prompt);
        session
    }

    /// The variable is also read once. One that is never read gets warnings and fixes at its
    /// declaration, which is in no file.
    fn declare(&mut self, preset: &Preset) {
        let lines = format!("{}\n${name} = ${name}\n", preset.statement(), name = preset.name);
        self.feed(&SourceFile::named("--set"), 0, lines.as_bytes(), &mut ())
            .expect("reading from memory cannot fail");
    }

    /// Runs a whole script.
    pub(crate) fn run(
        options: &Options,
        file: &Arc<SourceFile>,
        input: &mut dyn Read,
        listener: &mut dyn Listener,
    ) -> Result<Tally, Abort> {
        let mut session = Self::new(options.clone(), Dialect::Script);
        let (mut start, mut encoding) = (Vec::new(), options.encoding);
        if options.recognises_role {
            input.take(FileRole::LENGTH).read_to_end(&mut start).map_err(Abort::Input)?;
            session.diagnostics.tally.role = FileRole::of(file, &start, options);
            if session.diagnostics.tally.role.is_bot() {
                session.state = ScriptState::of_bot(&options.settings, options.warnings);
                encoding = encoding.unless_utf8(&start);
            }
        }
        // A terminal would wait again after the end of its input.
        let has_more = !options.recognises_role || start.len() as u64 == FileRole::LENGTH;
        let input = &mut start.chain(input.take(if has_more { u64::MAX } else { 0 }));
        session.with_reader(listener, |reader, parser| {
            // What was found before the input or the output failed is still shown.
            reader.read(parser, file, input, encoding, 0).inspect_err(|_| reader.sink.show_all())
        })?;
        session.finish(listener).map_err(Abort::Output)
    }

    /// Runs a whole script, and gives its diagnostics as data.
    pub(crate) fn collect(
        options: &Options,
        file: &Arc<SourceFile>,
        input: &mut dyn Read,
        listener: &mut dyn Listener,
    ) -> io::Result<Findings> {
        let mut diagnostics = Vec::new();
        let keep = &mut OnDiagnostic(|found: &Diagnostic| diagnostics.push(found.clone()));
        let tally = Self::run(options, file, input, &mut Both(listener, keep))
            .map_err(Abort::into_cause)?;
        Ok(Findings { diagnostics, tally })
    }

    /// Runs whole lines that follow line `lines_read`, and returns the number of the last.
    pub(crate) fn feed(
        &mut self,
        file: &Arc<SourceFile>,
        lines_read: u64,
        mut lines: &[u8],
        listener: &mut dyn Listener,
    ) -> io::Result<u64> {
        // Whoever feeds lines learns from their diagnostics alone whether a test has failed.
        self.diagnostics.tally.failed_tests_shown = 0;
        self.with_reader(listener, |reader, parser| {
            reader.read(parser, file, &mut lines, Encoding::default(), lines_read)
        })
        .map_err(Abort::into_cause)
    }

    /// Ends the script, which closes an open case.
    pub(crate) fn finish(&mut self, listener: &mut dyn Listener) -> io::Result<Tally> {
        self.with_reader(listener, |reader, parser| {
            reader.end_script(parser).map(|()| reader.sink.diagnostics.tally)
        })
    }

    /// Runs a file as if it were included here, except that a failed test is only a warning: the
    /// file is still wanted, to find out why the test fails.
    pub(crate) fn load(
        &mut self,
        file: &Arc<SourceFile>,
        input: &mut dyn Read,
        listener: &mut dyn Listener,
    ) -> Result<(), Abort> {
        self.diagnostics.excuses_tests = true;
        let read = self.with_reader(listener, |reader, _| {
            reader.is_loading = true;
            reader.read_included(file, input).map(|_| reader.sink.show_all())
        });
        self.diagnostics.excuses_tests = false;
        read
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    pub(crate) fn awaiting(&self) -> Awaiting {
        self.parser.awaiting()
    }

    /// The lines so far of a statement whose bracket is open.
    pub(crate) fn lines_in_brackets(&self) -> usize {
        self.parser.lines_in_brackets()
    }

    /// Whether that bracket would be left unclosed if the line came next.
    pub(crate) fn is_cut_short_by(&self, file: &Arc<SourceFile>, line: &[u8]) -> bool {
        self.parser.is_cut_short_by(&BorrowedLine::new(file, 1, line))
    }

    /// Reports that bracket, and ends its statement.
    pub(crate) fn end_brackets(&mut self, listener: &mut dyn Listener) -> io::Result<()> {
        self.with_reader(listener, Reader::end_brackets)
    }

    /// Changes how the next lines are read. No message or block may be open, if it is a change.
    pub(crate) fn set_dialect(&mut self, dialect: Dialect) {
        if self.parser.dialect() != dialect {
            self.parser = Parser::new(dialect);
        }
    }

    /// The expression that the line, or the lines of one statement, would show if they came next. Nothing runs.
    pub(crate) fn lone_expression(&self, file: &Arc<SourceFile>, line: &[u8]) -> Option<Expr> {
        if self.awaiting() != Awaiting::Nothing {
            return None;
        }
        self.parse_ahead(file, line, |reading| match reading {
            ParsedLine::Statement(Statement { kind: StatementKind::Show(value), .. }) => {
                Some(value)
            }
            _ => None,
        })?
    }

    /// Whether the line would begin a statement without a syntax error. Nothing runs.
    pub(crate) fn parses(&self, file: &Arc<SourceFile>, line: &[u8]) -> bool {
        self.parse_ahead(file, line, |_| ()).is_some()
    }

    fn parse_ahead<T>(
        &self,
        file: &Arc<SourceFile>,
        line: &[u8],
        inspect: impl FnOnce(ParsedLine) -> T,
    ) -> Option<T> {
        if line.len() > LINE_LIMIT {
            return None;
        }
        let (mut parser, mut errors) = (Parser::new(self.parser.dialect()), Vec::new());
        let mut reading = ParsedLine::Blank;
        for line in line.split(|&byte| byte == b'\n') {
            let line = BorrowedLine::new(file, 1, line);
            reading = parser.read(&line, Ending::Lf, self.state.analysis.context(), &mut errors);
        }
        errors.is_empty().then(|| inspect(reading))
    }

    /// Reads a line that a debugger is to evaluate. The error is `None` if it is another statement.
    pub(crate) fn expression(
        file: &Arc<SourceFile>,
        line: &[u8],
    ) -> Result<Expr, Option<Diagnostic>> {
        let (line, mut errors) = (BorrowedLine::new(file, 1, line), Vec::new());
        let (mut parser, analysis) = (Parser::new(Dialect::Prompt), Analysis::new(false));
        let ending = if line.bytes.len() > LINE_LIMIT { Ending::TooLong } else { Ending::Lf };
        let parsed = with_stack(|| {
            let parsed = parser.read(&line, ending, analysis.context(), &mut errors);
            if parser.lines_in_brackets() > 0 {
                parser.end_brackets(analysis.context(), &mut errors);
            }
            parsed
        });
        match (parsed, errors.into_iter().next()) {
            (ParsedLine::Statement(Statement { kind: StatementKind::Show(value), .. }), None) => {
                Ok(value)
            }
            (_, error) => Err(error),
        }
    }

    /// The lines on which a statement may start. They are not in a message or in open brackets.
    pub(crate) fn statement_lines<'l>(
        file: &Arc<SourceFile>,
        lines: &'l StoredLines,
    ) -> Vec<RawLine<'l>> {
        let (mut parser, analysis) = (Parser::new(Dialect::Script), Analysis::new(false));
        let all = (1..=lines.count()).filter_map(|number| lines.get(number));
        let starts = all.filter(|raw| {
            let is_start = matches!(parser.awaiting(), Awaiting::Nothing | Awaiting::EndOfBlock);
            let line = BorrowedLine::new(file, raw.number, raw.bytes);
            parser.read(&line, raw.ending, analysis.context(), &mut Vec::new());
            is_start && raw.has_code()
        });
        with_stack(|| starts.collect())
    }

    pub(crate) fn without_memory_limit<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.state.interpreter.machine.set_memory_limit(usize::MAX);
        let result = run(self);
        self.state.interpreter.machine.set_memory_limit(MEMORY_LIMIT);
        result
    }

    pub(crate) fn state(&self) -> &ScriptState {
        &self.state
    }

    /// Goes on from a snapshot, with no unfinished message or block and nothing reported.
    pub(crate) fn restore(&mut self, snapshot: ScriptState) {
        self.parser = Parser::new(self.parser.dialect());
        self.state = snapshot;
        self.take_tally();
    }

    /// Gives the files that were read so far. The next lines take theirs from `files`, or read them.
    pub(crate) fn replace_files(
        &mut self,
        files: Option<Rc<LoadedFiles>>,
    ) -> Option<Rc<LoadedFiles>> {
        mem::replace(&mut self.files.loaded, files)
    }

    /// What has been reported since the last call, which the session then forgets.
    pub(crate) fn take_tally(&mut self) -> Tally {
        mem::replace(&mut self.diagnostics, self.options.new_diagnostics()).tally
    }

    fn with_reader<'a, T>(
        &'a mut self,
        listener: &'a mut dyn Listener,
        read: impl FnOnce(&mut Reader<'a>, &mut Parser) -> T,
    ) -> T {
        let sink = Sink::new(mem::take(&mut self.diagnostics), listener);
        let mut reader = Reader::new(&mut self.state, &self.options, sink, &mut self.files);
        let result = read(&mut reader, &mut self.parser);
        self.diagnostics = reader.sink.diagnostics;
        result
    }
}
