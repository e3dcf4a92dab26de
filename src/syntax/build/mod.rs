//! pest's pairs to the AST. The only errors left here are numbers and names past their limits.

mod data;
mod expression;
mod statement;

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::ast::{Conditional, NameId, Statement, StatementKind, Variable};
use super::data::Spanned;
use super::grammar::{Pair, Rule};
use super::name::check_name_length;
use super::normalized_line::NormalizedLine;
use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::language::tr;

type Built<T> = Result<T, Diagnostic>;

/// What one line holds.
pub(super) struct Parsed {
    pub(super) piece: Piece,
    /// The line ends with the `{` of a block.
    pub(super) left_open: bool,
    /// The line has a `START` in a one-line block, which is a mistake.
    pub(super) starts_nested_message: bool,
}

pub(super) enum Piece {
    Statement(Statement),
    /// A `}`, with the `ELSE` branches after it.
    Closer(Span, Conditional),
}

#[derive(Clone, Copy)]
pub(super) struct Builder<'a> {
    pub(super) line: &'a NormalizedLine,
    /// The next [`NameId`] of the top-level statement.
    pub(super) names: &'a Cell<usize>,
}

impl Builder<'_> {
    pub(super) fn line(self, pair: Pair) -> Built<Parsed> {
        let text = &self.line.text()[range(&pair)];
        let starts_nested_message = text.ends_with('}')
            && pair.clone().into_inner().flatten().any(|inner| inner.as_rule() == Rule::start);
        let piece = match pair.as_rule() {
            Rule::closer => Piece::Closer(self.span(&pair), self.conditional(pair)?),
            Rule::expression => Piece::Statement(Statement::new(
                self.span(&pair),
                StatementKind::Show(self.expression(pair)?),
            )),
            _ => Piece::Statement(self.statement(pair)?),
        };
        Ok(Parsed { piece, left_open: text.ends_with('{'), starts_nested_message })
    }

    fn span(self, pair: &Pair) -> Span {
        self.line.span(range(pair))
    }

    /// Like [`Self::span`], for a pair that never ends in a blank.
    fn exact_span(self, text: pest::Span) -> Span {
        self.line.span(text.start()..text.end())
    }

    fn field<T>(self, pair: &Pair, value: T) -> Spanned<T> {
        Spanned { value, extent: self.line.extent(range(pair)) }
    }

    fn integer(self, pair: &Pair) -> Built<i64> {
        pair.as_str().parse().map_err(|_| too_large(self.span(pair)))
    }

    fn name<'p>(self, pair: &Pair<'p>) -> Built<&'p str> {
        let name = pair.as_str();
        check_name_length(name, || self.span(pair)).map(|()| name)
    }

    fn variable(self, pair: Pair) -> Built<Variable> {
        let span = self.exact_span(pair.as_span());
        let name: Rc<str> = self.name(&Parts::of(pair).required())?.into();
        Ok(Variable { span, name, id: self.next_name() })
    }

    fn next_name(self) -> NameId {
        NameId(self.names.replace(self.names.get() + 1))
    }
}

/// The parts of a pair, in the order that the grammar gives them.
#[derive(Clone)]
struct Parts<'p> {
    next: Option<Pair<'p>>,
    rest: pest::iterators::Pairs<'p, Rule>,
}

impl<'p> Iterator for Parts<'p> {
    type Item = Pair<'p>;

    fn next(&mut self) -> Option<Pair<'p>> {
        std::mem::replace(&mut self.next, self.rest.next())
    }
}

impl<'p> Parts<'p> {
    fn of(pair: Pair<'p>) -> Self {
        let mut rest = pair.into_inner();
        Self { next: rest.next(), rest }
    }

    fn required(&mut self) -> Pair<'p> {
        self.next().expect("the grammar requires this part")
    }

    fn take_if(&mut self, rule: Rule) -> Option<Pair<'p>> {
        self.take_when(|next| next.as_rule() == rule)
    }

    fn take_when(&mut self, is_wanted: impl FnOnce(&Pair) -> bool) -> Option<Pair<'p>> {
        if self.peek().is_some_and(is_wanted) { self.next() } else { None }
    }

    fn peek(&self) -> Option<&Pair<'p>> {
        self.next.as_ref()
    }

    /// The part that follows a keyword, if the keyword is next.
    fn take_after(&mut self, marker: Rule) -> Option<Pair<'p>> {
        self.take_if(marker).map(|_| self.required())
    }
}

/// A pair's range, without the blanks and separators that pest took while looking for more.
fn range(pair: &Pair) -> Range<usize> {
    let span = pair.as_span();
    let text = span.as_str().trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    span.start()..span.start() + text.len()
}

fn too_large(span: Span) -> Diagnostic {
    let message = tr!("the number {number} is too large", number = quoted(span.text()));
    Diagnostic::error(Code::NumberTooLarge, span, message).with_help(tr!(
        "integers are from {lowest} to {highest}",
        lowest = i64::MIN,
        highest = i64::MAX
    ))
}
