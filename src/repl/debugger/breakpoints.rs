//! The lines at which a run pauses, and their conditions.

use std::fmt;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use crate::cases::BuiltInBot;
use crate::diagnostic::{Code, Diagnostic, Failure, SourceFile, Span};
use crate::interpreter::{Inspection, Interpreter, Stop, Value};
use crate::language::tr;
use crate::session::{FileCache, Options, Session, file_at};
use crate::source::{LINE_LIMIT, StoredLines};
use crate::syntax::{Expr, TokenKind, tokens, with_stack};

#[derive(Clone)]
pub(in crate::repl) struct Breakpoint {
    file: Arc<SourceFile>,
    line: u64,
    condition: Option<Rc<Expr>>,
}

impl Breakpoint {
    /// The file at `path`, or the built-in bot of that name, gets a breakpoint at the first
    /// statement from `line` on.
    pub(in crate::repl) fn new(
        path: &Path,
        line: u64,
        condition: Option<Expr>,
        options: &Options,
    ) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        let file = if let Some(bot) = path.to_str().and_then(BuiltInBot::named) {
            bytes.extend(bot.text.as_bytes());
            SourceFile::named(bot.name)
        } else {
            let read =
                options.loader.open(path).and_then(|mut input| input.read_to_end(&mut bytes));
            read.map_err(|error| Failure::unreadable(path, &error))?;
            file_at(path, None, &*options.loader)
        };
        let lines = StoredLines::new(&bytes, options.encoding.unless_utf8(&bytes), LINE_LIMIT)?;
        let mut rest =
            Session::statement_lines(&file, &lines).into_iter().filter(|raw| raw.number >= line);
        // A `FOR` stops before its variable gets the round's value, which a condition would be about.
        let is_passed_over =
            |line: &[u8]| is_only_braces(line) || condition.is_some() && opens_for_loop(line);
        let Some(found) = rest.find(|raw| !is_passed_over(raw.bytes)) else {
            let message =
                tr!("`{file}` has no statement in line {line} or after it", file = file.name, line);
            return Err(Failure::new(message));
        };
        Ok(Self { line: found.number, file, condition: condition.map(Rc::new) })
    }

    pub(in crate::repl) fn has_place_of(&self, other: &Self) -> bool {
        self.line == other.line && self.file.is_same_as(&other.file)
    }

    pub(super) fn is_at(&self, span: &Span) -> bool {
        self.line == span.line.number && self.file.is_same_as(&span.line.file)
    }

    pub(super) fn holds_at(&self, stop: &Stop, options: &Options) -> Result<bool, Diagnostic> {
        if self.condition.is_none() {
            return Ok(true);
        }
        self.holds_in(&Interpreter::at(&Inspection::at(stop)), options)
    }

    pub(super) fn holds_in(
        &self,
        state: &Interpreter,
        options: &Options,
    ) -> Result<bool, Diagnostic> {
        let Some(condition) = &self.condition else { return Ok(true) };
        match value_in(state, condition, options)? {
            Value::Boolean(truth) => Ok(truth.into()),
            other => {
                let message =
                    tr!("the condition is {value}, and not TRUE or FALSE", value = other.preview());
                Err(Diagnostic::error(Code::WrongType, condition.span.clone(), message))
            }
        }
    }
}

/// A breakpoint displays as the argument of `:break` that would set it.
impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.name, self.line)?;
        self.condition.iter().try_for_each(|condition| write!(f, " IF {}", condition.span.text()))
    }
}

pub(super) fn value_in(
    state: &Interpreter,
    expression: &Expr,
    options: &Options,
) -> Result<Value, Diagnostic> {
    let files = &mut FileCache::new(options.clone(), false);
    with_stack(|| state.look_at(expression, &options.settings.interrupt, files))
}

fn opens_for_loop(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let mut code = tokens(&text).into_iter().filter(|token| token.kind != TokenKind::Comment);
    code.next().is_some_and(|first| first.is("FOR"))
        && code.next_back().is_some_and(|last| last.is("{"))
}

/// Whether the line is `}` or `} ELSE {`, where nothing runs.
fn is_only_braces(line: &[u8]) -> bool {
    tokens(&String::from_utf8_lossy(line)).iter().all(|token| {
        token.kind == TokenKind::Comment || matches!(token.text, "{" | "}") || token.is("ELSE")
    })
}
