//! The parser that files, the REPL and every tool share. It takes one line at a time.

use std::cell::Cell;

use super::ast::{Broken, CipherChoice, Intent, Statement, StatementKind};
use super::blocks::{Blocks, Braces, Opens};
use super::brackets::OpenStatement;
use super::build::{Builder, Parsed, Piece};
use super::data::Data;
use super::fast;
use super::forms::is_keyword;
use super::grammar::{Context, Dialect, Keywords, Pair, Rule, parse, parse_line};
use super::message::{Message, MessageLine, OpenMessage};
use super::mistakes::{self, BlockComment, Rejection, StandIn};
use super::nesting::{self, NestingError};
use super::normalized_line::NormalizedLine;
use super::tokens::{Token, TokenKind, code_tokens};
use super::vocabulary::NESTING_LIMIT;
use crate::diagnostic::{BorrowedLine, Diagnostic, Locate};
use crate::source::Ending;

/// The result of parsing one line.
#[derive(Debug)]
pub(crate) enum ParsedLine<'a> {
    /// An empty line, or only a comment.
    Blank,
    /// A data line at the top level.
    Data(Data<'a>),
    /// A top-level statement that is complete with this line.
    Statement(Statement),
    /// A line of a block, or of brackets, that are still open.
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
    ClosingBracket,
}

#[derive(Debug)]
pub(crate) struct Parser {
    dialect: Dialect,
    /// Off only in tests, which compare the fast readers with pest.
    pub(crate) uses_fast_readers: bool,
    blocks: Blocks,
    open_statement: Option<OpenStatement>,
    message: Option<OpenMessage>,
    comment: Option<BlockComment>,
    /// A message was reported as unfinished or misplaced, and its text and `END` may yet follow.
    may_be_in_message: bool,
    /// The variables and calls of the top-level statement so far.
    names: usize,
}

impl Parser {
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            uses_fast_readers: true,
            blocks: Blocks::default(),
            open_statement: None,
            message: None,
            comment: None,
            may_be_in_message: false,
            names: 0,
        }
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub(crate) fn awaiting(&self) -> Awaiting {
        match self.message {
            Some(_) => Awaiting::EndOfMessage,
            None if self.open_statement.is_some() => Awaiting::ClosingBracket,
            None if self.blocks.depth() > 0 => Awaiting::EndOfBlock,
            None => Awaiting::Nothing,
        }
    }

    /// The blocks that are open.
    pub(crate) fn depth(&self) -> usize {
        self.blocks.depth()
    }

    /// Whether the next line may be read without this parser's knowing.
    pub(crate) fn allows_fast_readers(&self) -> bool {
        self.uses_fast_readers
            && self.awaiting() == Awaiting::Nothing
            && !self.may_be_in_message
            && self.comment.is_none()
    }

    /// The lines so far of the statement whose bracket is open.
    pub(crate) fn lines_in_brackets(&self) -> usize {
        self.open_statement.as_ref().map_or(0, OpenStatement::lines)
    }

    /// Whether a bracket is open, and this next line shows that it is never closed.
    #[inline]
    pub(crate) fn is_cut_short_by(&self, line: &BorrowedLine) -> bool {
        self.open_statement.as_ref().is_some_and(|open| open.is_cut_short_by(line))
    }

    /// Reports a bracket that is open, and gives the top-level statement that ends with it. It is
    /// called before a line that cuts the statement short, and at the end of the file.
    pub(crate) fn end_brackets(
        &mut self,
        context: Context,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Statement> {
        let ParsedLine::Statement(statement) = self.read_joined(context, errors) else {
            return None;
        };
        Some(statement)
    }

    pub(crate) fn read<'a>(
        &mut self,
        line: &BorrowedLine<'a>,
        ending: Ending,
        mut context: Context,
        errors: &mut Vec<Diagnostic>,
    ) -> ParsedLine<'a> {
        if ending == Ending::TooLong {
            return self.skip_long_line(line, errors);
        }
        if let Some(reading) = self.read_message(line, errors) {
            return reading;
        }
        if let Some(comment) = &mut self.comment {
            errors.extend(comment.add(line).inspect(|_| self.comment = None));
            return ParsedLine::Blank;
        }
        if self.allows_fast_readers()
            && let Some(reading) = self.read_quickly(line, context.keywords)
        {
            self.blocks.note_plain_line();
            return reading;
        }
        let is_within_limits = self.blocks.count_line(line.bytes.len());
        if let Some(open) = &mut self.open_statement {
            open.add(line);
            return if open.is_closed() {
                self.read_joined(context, errors)
            } else {
                ParsedLine::InBlock
            };
        }
        if self.blocks.depth() == 0 {
            self.names = 0;
        } else if is_within_limits || memchr::memchr2(b'{', b'}', line.bytes).is_some() {
            context.keywords = Keywords::Reserved;
        } else {
            return ParsedLine::InBlock;
        }
        self.read_statement(line, context, errors)
    }

    /// Reports what the end of the file leaves open, and gives a block that is still to be checked.
    pub(crate) fn finish(&mut self, errors: &mut Vec<Diagnostic>) -> Option<Statement> {
        self.may_be_in_message = self.message.is_some();
        self.blocks.stray_closers = self.blocks.depth();
        errors.extend(self.message.take().map(|message| message.unfinished()));
        errors.extend(self.comment.take().map(|comment| comment.error()));
        self.blocks.finish(errors)
    }

    /// What an included file left open has been reported, so closing it here is no second error.
    pub(crate) fn resume_after(&mut self, included: &Self) {
        self.may_be_in_message = included.may_be_in_message;
        self.blocks.stray_closers += included.blocks.stray_closers;
    }

    fn read_quickly<'a>(
        &mut self,
        line: &BorrowedLine<'a>,
        keywords: Keywords,
    ) -> Option<ParsedLine<'a>> {
        if let Some(data) = fast::data(line.bytes, keywords) {
            return Some(ParsedLine::Data(data));
        }
        fast::is_bare_word(line.bytes, "START").then(|| {
            let indent = line.bytes.len() - line.bytes.trim_ascii_start().len();
            let span = line.span((indent..indent + "START".len()).into());
            self.message = Some(OpenMessage::new(span.clone(), Some(CipherChoice::CONTEST)));
            ParsedLine::Statement(Statement::new(span, StatementKind::Start(CipherChoice::CONTEST)))
        })
    }

    fn read_message(
        &mut self,
        line: &BorrowedLine,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<ParsedLine<'static>> {
        let message = self.message.as_mut()?;
        match message.read(line, errors) {
            MessageLine::Text => {
                if let Some(error) = mistakes::invalid_text(line) {
                    errors.push(error);
                    message.discard();
                }
                Some(ParsedLine::Text)
            }
            MessageLine::End(closing) => {
                Some(ParsedLine::Message(self.message.take()?.close(closing)))
            }
            MessageLine::Outside(error) => {
                errors.push(error);
                (self.message, self.may_be_in_message) = (None, true);
                None
            }
        }
    }

    fn skip_long_line(
        &mut self,
        line: &BorrowedLine,
        errors: &mut Vec<Diagnostic>,
    ) -> ParsedLine<'static> {
        let error = mistakes::line_too_long(line);
        let statement = Broken::statement(error.span().clone(), Intent::Unknown, Vec::new());
        errors.push(error);
        if let Some(message) = &mut self.message {
            message.discard();
            return ParsedLine::Text;
        }
        self.blocks.count_line(0);
        let braces = Braces { closes: false, opens: Opens::No, are_many: false };
        reading(self.blocks.add_broken(statement, braces, errors))
    }

    fn read_statement(
        &mut self,
        line: &BorrowedLine,
        context: Context,
        errors: &mut Vec<Diagnostic>,
    ) -> ParsedLine<'static> {
        // The prompt answers each line at once.
        self.comment = BlockComment::begin(line).filter(|_| self.dialect == Dialect::Script);
        if line.bytes.is_empty() || self.comment.is_some() {
            return ParsedLine::Blank;
        }
        let folded = NormalizedLine::new(line.owned().clone());
        let parsed = match mistakes::invalid_code(line, &folded) {
            Some(error) => Err(Rejection::Error(error)),
            None => self.parse(&folded, context.keywords),
        };
        if let Err(Rejection::StuckAt(_)) = parsed {
            self.open_statement = OpenStatement::begin(line, &folded);
        }
        if self.open_statement.is_some() {
            ParsedLine::InBlock
        } else {
            self.accept_or_recover(&folded, parsed, context, errors)
        }
    }

    fn read_joined(
        &mut self,
        mut context: Context,
        errors: &mut Vec<Diagnostic>,
    ) -> ParsedLine<'static> {
        let Some((folded, error)) = self.open_statement.take().map(OpenStatement::join) else {
            return ParsedLine::Blank;
        };
        if self.blocks.depth() > 0 {
            context.keywords = Keywords::Reserved;
        }
        let parsed = match error {
            Some(error) => Err(Rejection::Error(error)),
            None => self.parse(&folded, context.keywords),
        };
        self.accept_or_recover(&folded, parsed, context, errors)
    }

    fn accept_or_recover(
        &mut self,
        folded: &NormalizedLine,
        parsed: Result<Option<Parsed>, Rejection>,
        context: Context,
        errors: &mut Vec<Diagnostic>,
    ) -> ParsedLine<'static> {
        match parsed {
            Ok(None) => ParsedLine::Blank,
            Ok(Some(parsed)) => self.accept(parsed, false, errors),
            Err(_) if self.may_be_in_message => ParsedLine::Text,
            Err(_) if folded.text().trim() == "{" && self.blocks.take_late_brace() => {
                ParsedLine::InBlock
            }
            Err(rejection) => self.recover(folded, context, rejection, errors),
        }
    }

    fn accept(
        &mut self,
        parsed: Parsed,
        is_brace_a_guess: bool,
        errors: &mut Vec<Diagnostic>,
    ) -> ParsedLine<'static> {
        let Parsed { piece, left_open, starts_nested_message } = parsed;
        let may_be_in_message =
            std::mem::replace(&mut self.may_be_in_message, starts_nested_message);
        match &piece {
            Piece::Statement(Statement { kind: StatementKind::End(_), .. })
                if may_be_in_message =>
            {
                return ParsedLine::Message(None);
            }
            Piece::Statement(Statement { span, kind: StatementKind::Start(cipher), .. }) => {
                // In a block it is a mistake, which still takes its text.
                let cipher = (self.blocks.depth() == 0).then_some(*cipher);
                self.message = Some(OpenMessage::new(span.clone(), cipher));
            }
            _ => {}
        }
        let opens = match (left_open, is_brace_a_guess) {
            (false, _) => Opens::No,
            (true, true) => Opens::Perhaps,
            (true, false) => Opens::Yes,
        };
        reading(self.blocks.add(piece, opens, errors))
    }

    /// Reports a line that does not parse, and goes on with what it was meant to be.
    fn recover(
        &mut self,
        line: &NormalizedLine,
        context: Context,
        rejection: Rejection,
        errors: &mut Vec<Diagnostic>,
    ) -> ParsedLine<'static> {
        // Past the limit, the first block too many has been reported for all.
        let dropped = &mut Vec::new();
        let found = if self.blocks.depth() <= NESTING_LIMIT { &mut *errors } else { dropped };
        match mistakes::diagnose(
            line,
            context,
            self.blocks.position(),
            self.dialect,
            rejection,
            found,
        ) {
            StandIn::Repaired { line, safety, adds_brace } => {
                match self.parse(&line, context.keywords) {
                    Ok(Some(mut parsed)) => {
                        if let Piece::Statement(statement) = &mut parsed.piece {
                            statement.repair = Some(safety);
                        }
                        self.accept(parsed, adds_brace, errors)
                    }
                    Ok(None) => ParsedLine::Blank,
                    // A number or a name in it is past its limit.
                    Err(rejection) => self.recover(&line, context, rejection, errors),
                }
            }
            StandIn::Broken(statement, braces) => {
                if let StatementKind::Broken(Broken { intent: Intent::Start, .. }) = statement.kind
                {
                    self.message = Some(OpenMessage::new(statement.span.clone(), None));
                }
                reading(self.blocks.add_broken(statement, braces, errors))
            }
        }
    }

    fn parse(
        &mut self,
        line: &NormalizedLine,
        keywords: Keywords,
    ) -> Result<Option<Parsed>, Rejection> {
        let text = line.text();
        if nesting::may_be_too_deep(text, self.blocks.depth())
            && let Err((flaw @ (NestingError::DeepBlock | NestingError::DeepExpression), at)) =
                nesting::check(text, self.blocks.depth())
        {
            return Err(Rejection::TooDeep(flaw, at));
        }
        let pair = parse_line(text, keywords).or_else(|stuck| {
            self.lone_expression(text).map(Some).ok_or(Rejection::StuckAt(stuck))
        })?;
        // At the prompt a call alone is an expression too, so that its value is shown.
        let pair = pair.map(|pair| match pair.as_rule() {
            Rule::call => self.lone_expression(text).unwrap_or(pair),
            _ => pair,
        });
        let names = Cell::from_mut(&mut self.names);
        pair.map(|pair| Builder { line, names }.line(pair)).transpose().map_err(Rejection::Error)
    }

    fn lone_expression<'t>(&self, text: &'t str) -> Option<Pair<'t>> {
        if self.dialect != Dialect::Prompt || self.blocks.depth() > 0 {
            return None;
        }
        let expression = parse(Rule::prompt_line, text).ok()??;
        (!may_be_statement(text)).then_some(expression)
    }
}

/// `ENDD`, `PRNT -1` and `Owl.move` are likelier mistakes than texts to be shown.
fn may_be_statement(expression: &str) -> bool {
    let tokens = code_tokens(expression);
    let is_word = |token: &&Token| {
        token.kind == TokenKind::Word && !["TRUE", "FALSE", "NOT"].iter().any(|word| token.is(word))
    };
    tokens.first().filter(is_word).is_some_and(|word| {
        tokens.get(1).is_none_or(|next| match next.text {
            "(" => false,
            "[" if next.start > word.range().end => true,
            text => is_keyword(word.text) || text == "-" || text == ".",
        })
    })
}

fn reading(completed: Option<Statement>) -> ParsedLine<'static> {
    completed.map_or(ParsedLine::InBlock, ParsedLine::Statement)
}
