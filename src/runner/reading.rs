//! Takes a file's lines through the parser to the interpreter.

use std::io::{self, Read};
use std::sync::Arc;

use super::gate::Gate;
use super::listeners::Role;
use super::session::Abort;
use crate::diagnostic::{BorrowedLine, Code, SourceFile};
use crate::interpreter::{Interpreter, Resolved, Sink};
use crate::source::{Decoded, Encoding, LineReader, Next, RawLine};
use crate::syntax::{Awaiting, Parser, Reading, Statement, binary_file};

/// Native stack for one statement at the deepest nesting, and for parsing it.
const STATEMENT_STACK: usize = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };

pub(super) struct Reader<'a, 'l> {
    pub(super) interpreter: &'a mut Interpreter,
    pub(super) gate: Gate<'a, 'l>,
}

impl Reader<'_, '_> {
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
        let mut scratch = Vec::new();
        stacker::maybe_grow(STATEMENT_STACK, 2 * STATEMENT_STACK, || {
            while !self.gate.ledger.gave_up {
                if parser.awaiting() == Awaiting::Nothing && self.gate.listeners.auditor.is_none() {
                    self.take_run(&mut lines, file, &mut scratch).map_err(Abort::Output)?;
                }
                match lines.next() {
                    Next::Line(raw) => self.line(parser, file, &raw).map_err(Abort::Output)?,
                    Next::Starved => {
                        self.gate.listeners.report.flush().map_err(Abort::Output)?;
                        lines.fill().map_err(Abort::Input)?;
                    }
                    Next::End => break,
                }
            }
            Ok(lines.lines_read())
        })
    }

    pub(super) fn end_script(&mut self, parser: &mut Parser) -> io::Result<()> {
        self.end_file(parser)?;
        let ended = self.interpreter.cases.end_script(&mut self.gate);
        self.gate.settle(ended)?;
        if let Some(error) = self.gate.listeners.auditor.as_mut().and_then(|it| it.end_of_script())
        {
            self.gate.diagnostic(error);
        }
        self.gate.release_warnings();
        self.gate.listeners.report.flush()
    }

    /// A message or a block ends with its file.
    pub(super) fn end_file(&mut self, parser: &mut Parser) -> io::Result<()> {
        stacker::maybe_grow(STATEMENT_STACK, 2 * STATEMENT_STACK, || {
            let mut errors = Vec::new();
            let unclosed = parser.finish(&mut errors);
            for error in errors {
                self.gate.diagnostic(error);
            }
            unclosed.map_or(Ok(()), |statement| self.statement(statement).map(drop))
        })
    }

    /// Lets the fast path take as many lines as it will.
    fn take_run(
        &mut self,
        lines: &mut LineReader<impl Read>,
        file: &Arc<SourceFile>,
        scratch: &mut Vec<u8>,
    ) -> io::Result<()> {
        let (cases, lines_read) = (&mut self.interpreter.cases, lines.lines_read());
        let run = if cases.open_game().is_none() && self.gate.listeners.report.takes_message_lines()
        {
            let (run, text) = cases.run_messages(lines.unread(), scratch);
            if run.lines > 0 && !self.gate.has_failed() {
                self.gate.listeners.report.message_lines(text)?;
            }
            run
        } else {
            cases.run_lines(lines.unread(), file, lines_read)
        };
        lines.consume(run.bytes, run.lines);
        Ok(())
    }

    fn line(
        &mut self,
        parser: &mut Parser,
        file: &Arc<SourceFile>,
        raw: &RawLine,
    ) -> io::Result<()> {
        let line = BorrowedLine { file, number: raw.number, bytes: raw.bytes };
        let mut errors = Vec::new();
        let reading = parser.read(raw, file, self.interpreter.cases.context(), &mut errors);
        if !errors.is_empty() && raw.looks_binary() {
            self.gate.diagnostic(binary_file(line));
            self.gate.ledger.gave_up = true;
            return Ok(());
        }
        for error in errors {
            if error.kind() == Code::EmptyMessage {
                self.interpreter.cases.note_faulty_message();
            }
            self.gate.diagnostic(error);
        }
        match reading {
            Reading::Data(data) => {
                let result = self.interpreter.run_data(&data, &line, &mut self.gate);
                self.gate.settle(result)?;
                self.audit(line, raw, Role::Data(&data));
            }
            Reading::Statement(statement) => {
                let resolved = self.statement(statement)?;
                self.audit(line, raw, Role::of(resolved.kind()));
            }
            Reading::Message(message) => {
                if let Some(message) = message {
                    self.interpreter.cases.close_message(message, &mut self.gate)?;
                }
                self.audit(line, raw, Role::EndOfMessage);
            }
            Reading::Blank => self.audit(line, raw, Role::Blank),
            Reading::InBlock => self.audit(line, raw, Role::Script),
            Reading::Text => self.audit(line, raw, Role::MessageText),
        }
        self.gate.release_warnings();
        Ok(())
    }

    fn statement(&mut self, statement: Statement) -> io::Result<Resolved> {
        let resolved = self.interpreter.resolve(statement, &mut self.gate);
        let result = match resolved.included_path() {
            Some(path) => self.include(&resolved, path),
            None if self.gate.has_failed() => {
                self.interpreter.run_after_error(&resolved, &mut self.gate)
            }
            None => self.interpreter.run(&resolved, &mut self.gate),
        };
        self.gate.settle(result).map(|()| resolved)
    }

    #[inline]
    fn audit(&mut self, line: BorrowedLine, raw: &RawLine, role: Role) {
        if let Some(auditor) = &mut self.gate.listeners.auditor {
            let mut errors = Vec::new();
            auditor.line(line, raw, role, &mut |error| errors.push(error));
            for error in errors {
                self.gate.diagnostic(error);
            }
        }
    }
}
