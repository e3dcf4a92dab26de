//! The start of a statement as a row of fields, in which a call or a bracket counts as one.

use crate::syntax::{Token, TokenKind, is_keyword};

pub(super) struct Fields<'a> {
    /// The first token of each field or operator; for a call, its `(`.
    pub(super) heads: Vec<Token<'a>>,
    /// The brackets that are still open.
    pub(super) open: Vec<Bracket<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Bracket<'a> {
    /// The function that it calls.
    pub(super) callee: Option<&'a str>,
    /// The number of commas directly within the bracket.
    pub(super) commas: usize,
}

impl<'a> Fields<'a> {
    /// Only the tokens after the last brace count, as a statement begins there.
    pub(super) fn of(tokens: &[Token<'a>]) -> Self {
        let brace = tokens.iter().rposition(|token| token.is("{") || token.is("}"));
        let mut fields = Self { heads: Vec::new(), open: Vec::new() };
        let mut previous: Option<Token> = None;
        for &token in &tokens[brace.map_or(0, |at| at + 1)..] {
            let touched =
                previous.replace(token).filter(|before| before.range().end == token.start);
            let is_outermost = fields.open.is_empty();
            let continues_field = if token.is("(") || token.is("[") {
                let touched =
                    touched.filter(|before| !is_keyword(before.text) && !before.is("TURN"));
                let callee =
                    touched.filter(|before| before.kind == TokenKind::Word && token.is("("));
                if is_outermost && callee.is_some() {
                    fields.heads.pop();
                }
                fields.open.push(Bracket { callee: callee.map(|word| word.text), commas: 0 });
                let is_indexed = |before: Token| before.kind == TokenKind::Word || before.is("]");
                touched.is_some_and(|before| {
                    before.kind == TokenKind::Variable || token.is("[") && is_indexed(before)
                })
            } else if token.is(")") || token.is("]") {
                fields.open.pop().is_some()
            } else if token.is(",") {
                fields.open.last_mut().into_iter().for_each(|bracket| bracket.commas += 1);
                true
            } else {
                token.is(".") || touched.is_some_and(|before| before.is("."))
            };
            if is_outermost && !continues_field {
                fields.heads.push(token);
            }
        }
        fields
    }
}

/// The function whose arguments are being typed after these tokens, and the index of the one at hand.
pub(crate) fn open_call<'a>(tokens: &[Token<'a>]) -> Option<(&'a str, usize)> {
    Fields::of(tokens).open.iter().rev().find_map(|bracket| Some((bracket.callee?, bracket.commas)))
}
