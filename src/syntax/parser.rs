//! The parser that files, the REPL and every tool share. It takes one line at a time.

use std::sync::Arc;

use super::ast::{Broken, Intent, Statement, StatementKind};
use super::blocks::{Blocks, Braces, Opens};
use super::build::{Builder, Parsed};
use super::data::Data;
use super::fast;
use super::folded::Folded;
use super::grammar::{Context, Dialect, Pair, Rule, parse, parse_line};
use super::message::{Message, OpenMessage, Verdict};
use super::mistakes::{self, Failure};
use super::nesting::{self, Flaw};
use super::vocabulary::NESTING_LIMIT;
use crate::diagnostic::{BorrowedLine, Diagnostic, Locate, SourceFile};
use crate::solvers::caesar::Cipher;
use crate::source::{Ending, RawLine};

/// What a line turned out to be.
#[derive(Debug)]
pub(crate) enum Reading<'a> {
    /// An empty line, or only a comment.
    Blank,
    /// A data line at the top level.
    Data(Data<'a>),
    /// A top-level statement that is complete with this line.
    Statement(Statement),
    /// A line of a block that is still open.
    InBlock,
    /// A line of a message that is still open.
    Text,
    /// The `END` of a message; `None` if the message was faulty.
    Message(Option<Message>),
}

/// What must still come before a statement is whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awaiting {
    Nothing,
    EndOfMessage,
    EndOfBlock,
}

#[derive(Debug)]
pub(crate) struct Parser {
    dialect: Dialect,
    blocks: Blocks,
    message: Option<OpenMessage>,
}

impl Parser {
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self { dialect, blocks: Blocks::default(), message: None }
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub(crate) fn awaiting(&self) -> Awaiting {
        match self.message {
            Some(_) => Awaiting::EndOfMessage,
            None if self.blocks.depth() > 0 => Awaiting::EndOfBlock,
            None => Awaiting::Nothing,
        }
    }

    pub(crate) fn read<'a>(
        &mut self,
        raw: &RawLine<'a>,
        file: &Arc<SourceFile>,
        context: Context,
        errors: &mut Vec<Diagnostic>,
    ) -> Reading<'a> {
        let line = BorrowedLine { file, number: raw.number, bytes: raw.bytes };
        if raw.ending == Ending::TooLong {
            return self.pass_over(line, errors);
        }
        if let Some(reading) = self.read_message(line, errors) {
            return reading;
        }
        if self.blocks.depth() > 0 {
            return self.read_statement(line, Context::default(), errors);
        }
        if let Some(data) = fast::data(raw.bytes, context.keywords) {
            Reading::Data(data)
        } else if raw.bytes.is_empty() {
            Reading::Blank
        } else if fast::is_bare_word(raw.bytes, "START") {
            let indent = raw.bytes.len() - raw.bytes.trim_ascii_start().len();
            let span = line.span((indent..indent + "START".len()).into());
            self.message = Some(OpenMessage::new(span.clone(), Some(Cipher::CONTEST)));
            Reading::Statement(Statement::new(span, StatementKind::Start(Cipher::CONTEST)))
        } else {
            self.read_statement(line, context, errors)
        }
    }

    /// Reports what the end of the file leaves open, and gives a block that is still to be checked.
    pub(crate) fn finish(&mut self, errors: &mut Vec<Diagnostic>) -> Option<Statement> {
        errors.extend(self.message.take().map(|message| message.unfinished()));
        self.blocks.finish(errors)
    }

    fn read_message(
        &mut self,
        line: BorrowedLine,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Reading<'static>> {
        let message = self.message.as_mut()?;
        match message.read(line, errors) {
            Verdict::Text => {
                if let Some(error) = mistakes::invalid_text(line) {
                    errors.push(error);
                    message.spoil();
                }
                Some(Reading::Text)
            }
            Verdict::End(closing) => Some(Reading::Message(self.message.take()?.close(closing))),
            Verdict::Outside(error) => {
                errors.push(error);
                self.message = None;
                None
            }
        }
    }

    fn pass_over(&mut self, line: BorrowedLine, errors: &mut Vec<Diagnostic>) -> Reading<'static> {
        let error = mistakes::line_too_long(line);
        let span = error.span().clone();
        errors.push(error);
        if let Some(message) = &mut self.message {
            message.spoil();
            return Reading::Text;
        }
        let broken =
            Broken { intent: Intent::Unknown(None), variables: Vec::new(), body: Vec::new() };
        let statement = Statement::new(span, StatementKind::Broken(broken));
        reading(
            self.blocks
                .add_broken(statement, Braces { closes: false, opens: Opens::No, are_many: false }),
        )
    }

    fn read_statement(
        &mut self,
        line: BorrowedLine,
        context: Context,
        errors: &mut Vec<Diagnostic>,
    ) -> Reading<'static> {
        let folded = Folded::new(line.to_line());
        let parsed = match mistakes::invalid_code(line, &folded) {
            Some(error) => Err(Failure::Known(error)),
            None => self.parse(&folded, context),
        };
        match parsed {
            Ok(None) => Reading::Blank,
            Ok(Some(parsed)) => {
                if let Some((span, cipher)) = parsed.start() {
                    // In a block it is a mistake, which still takes its text.
                    let cipher = (self.blocks.depth() == 0).then_some(cipher);
                    self.message = Some(OpenMessage::new(span.clone(), cipher));
                }
                reading(self.blocks.add(parsed, errors))
            }
            Err(_) if folded.text().trim() == "{" && self.blocks.take_late_brace() => {
                Reading::InBlock
            }
            Err(failure) => {
                let mistake = mistakes::diagnose(&folded, context, failure);
                // Past the limit, the first block too many has been reported for all.
                if self.blocks.depth() <= NESTING_LIMIT {
                    errors.push(mistake.error);
                }
                if mistake.broken.intent == Intent::Start {
                    self.message = Some(OpenMessage::new(mistake.span.clone(), None));
                }
                let statement = Statement::new(mistake.span, StatementKind::Broken(mistake.broken));
                reading(self.blocks.add_broken(statement, mistake.braces))
            }
        }
    }

    fn parse(&self, folded: &Folded, context: Context) -> Result<Option<Parsed>, Failure> {
        let text = folded.text();
        if let Err((flaw @ (Flaw::DeepBlock | Flaw::DeepExpression), at)) =
            nesting::check(text, self.blocks.depth())
        {
            return Err(Failure::Known(mistakes::unbalanced(folded, flaw, at)));
        }
        let pair = parse_line(text, context.keywords)
            .or_else(|stuck| self.lone_expression(text).map(Some).ok_or(Failure::StuckAt(stuck)))?;
        // At the prompt a call alone is an expression too, so that its value is shown.
        let pair = pair.map(|pair| match pair.as_rule() {
            Rule::call => self.lone_expression(text).unwrap_or(pair),
            _ => pair,
        });
        pair.map(|pair| Builder(folded).line(pair)).transpose().map_err(Failure::Known)
    }

    /// A word alone is more likely a misspelt keyword than a text to be shown.
    fn lone_expression<'t>(&self, text: &'t str) -> Option<Pair<'t>> {
        if self.dialect != Dialect::Prompt || self.blocks.depth() > 0 {
            return None;
        }
        let expression = parse(Rule::prompt_line, text).ok()??;
        let first =
            expression.clone().into_inner().flatten().find(|it| it.clone().into_inner().is_empty());
        first.is_none_or(|first| first.as_rule() != Rule::word).then_some(expression)
    }
}

fn reading(completed: Option<Statement>) -> Reading<'static> {
    completed.map_or(Reading::InBlock, Reading::Statement)
}
