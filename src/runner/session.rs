//! One script from its first line to its end, which may arrive in pieces.

use std::io::{self, Read};
use std::sync::Arc;

use super::gate::{Gate, Ledger, Tally};
use super::listeners::Listeners;
use super::options::Options;
use super::reading::Reader;
use crate::diagnostic::SourceFile;
use crate::interpreter::Interpreter;
use crate::source::{Encoding, LineReader, Next};
use crate::syntax::{Awaiting, Dialect, Expr, Parser, Reading, Statement, StatementKind};

/// Why reading stopped, through no fault of the script.
#[derive(Debug)]
pub(crate) enum Abort {
    Input(io::Error),
    Output(io::Error),
}

#[derive(Debug)]
pub(crate) struct Session {
    options: Options,
    parser: Parser,
    interpreter: Interpreter,
    ledger: Ledger,
}

impl Session {
    pub(crate) fn new(options: Options, dialect: Dialect) -> Self {
        let interpreter = Interpreter::new(&options.settings);
        Self { options, parser: Parser::new(dialect), interpreter, ledger: Ledger::default() }
    }

    /// Runs a whole script.
    pub(crate) fn run(
        options: &Options,
        file: &Arc<SourceFile>,
        input: &mut dyn Read,
        listeners: &mut Listeners,
    ) -> Result<Tally, Abort> {
        let mut session = Self::new(options.clone(), Dialect::Script);
        let (mut reader, parser) = session.reader(listeners);
        reader.read(parser, file, input, options.encoding, 0)?;
        session.finish(listeners).map_err(Abort::Output)
    }

    /// Runs whole lines that follow line `lines_read`, and returns the number of the last.
    pub(crate) fn feed(
        &mut self,
        file: &Arc<SourceFile>,
        lines_read: u64,
        mut lines: &[u8],
        listeners: &mut Listeners,
    ) -> io::Result<u64> {
        let (mut reader, parser) = self.reader(listeners);
        let read = reader.read(parser, file, &mut lines, Encoding::default(), lines_read);
        read.map_err(|(Abort::Input(error) | Abort::Output(error))| error)
    }

    /// Ends the script, which closes an open case.
    pub(crate) fn finish(&mut self, listeners: &mut Listeners) -> io::Result<Tally> {
        let (mut reader, parser) = self.reader(listeners);
        reader.end_script(parser)?;
        Ok(self.ledger.tally)
    }

    /// Runs a file as if it were included here.
    pub(crate) fn load(
        &mut self,
        file: &Arc<SourceFile>,
        input: &mut dyn Read,
        listeners: &mut Listeners,
    ) -> Result<(), Abort> {
        let (mut reader, _) = self.reader(listeners);
        reader.read_included(file, input)?;
        reader.gate.release_warnings();
        Ok(())
    }

    pub(crate) fn awaiting(&self) -> Awaiting {
        self.parser.awaiting()
    }

    /// Changes how the next lines are read. No message or block may be open, if it is a change.
    pub(crate) fn set_dialect(&mut self, dialect: Dialect) {
        if self.parser.dialect() != dialect {
            self.parser = Parser::new(dialect);
        }
    }

    /// The expression that the line would show if it came next. Nothing runs.
    pub(crate) fn lone_expression(&self, file: &Arc<SourceFile>, line: &[u8]) -> Option<Expr> {
        self.parse_ahead(file, line, |reading| match reading {
            Reading::Statement(Statement { kind: StatementKind::Show(it), .. }) => Some(it),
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
        inspect: impl FnOnce(Reading) -> T,
    ) -> Option<T> {
        if self.awaiting() != Awaiting::Nothing {
            return None;
        }
        let mut lines = LineReader::new(line, 0);
        loop {
            let raw = match lines.next() {
                Next::Line(raw) => raw,
                Next::Starved => {
                    lines.fill().ok()?;
                    continue;
                }
                Next::End => return None,
            };
            let (mut parser, mut errors) = (Parser::new(self.parser.dialect()), Vec::new());
            let reading = parser.read(&raw, file, self.interpreter.cases.context(), &mut errors);
            return errors.is_empty().then(|| inspect(reading));
        }
    }

    /// All that the statements so far have done. A clone of it is a snapshot.
    pub(crate) fn interpreter(&self) -> &Interpreter {
        &self.interpreter
    }

    /// Goes on from a snapshot, with no unfinished message or block and nothing reported.
    pub(crate) fn restore(&mut self, snapshot: Interpreter) {
        self.parser = Parser::new(self.parser.dialect());
        self.interpreter = snapshot;
        self.take_tally();
    }

    /// What has been reported since the last call, which the session then forgets.
    pub(crate) fn take_tally(&mut self) -> Tally {
        std::mem::take(&mut self.ledger).tally
    }

    fn reader<'a, 'l>(
        &'a mut self,
        listeners: &'a mut Listeners<'l>,
    ) -> (Reader<'a, 'l>, &'a mut Parser) {
        let gate = Gate { options: &self.options, ledger: &mut self.ledger, listeners };
        (Reader { interpreter: &mut self.interpreter, gate }, &mut self.parser)
    }
}
