//! The brackets of a line that does not parse, and the items between their commas.

use std::ops::Range;

use crate::syntax::forms::is_keyword;
use crate::syntax::tokens::{Token, TokenKind};

/// A pair of brackets or braces, with places that are indices of tokens.
pub(super) struct Bracket {
    pub(super) open: usize,
    pub(super) close: usize,
    /// The bracket follows a value or a name, and so holds an index or arguments.
    pub(super) is_suffix: bool,
    pub(super) items: Vec<Item>,
}

pub(super) struct Item {
    pub(super) tokens: Range<usize>,
    /// The colons that are in no inner bracket.
    pub(super) colons: Vec<usize>,
}

/// The brackets that are closed, in the order in which they open.
pub(super) fn brackets(tokens: &[Token]) -> Vec<Bracket> {
    let (mut open, mut closed) = (Vec::<Bracket>::new(), Vec::new());
    let item_at = |start| Item { tokens: start..start, colons: Vec::new() };
    for (at, token) in tokens.iter().enumerate() {
        if let Some(item) = open.last_mut().and_then(|bracket| bracket.items.last_mut()) {
            item.tokens.end = at;
            item.colons.extend(token.is(":").then_some(at));
        }
        match token.text {
            "(" | "[" | "{" => {
                let is_suffix = at > 0 && takes_suffix(tokens[at - 1], *token);
                open.push(Bracket { open: at, close: at, is_suffix, items: vec![item_at(at + 1)] });
            }
            "," if let Some(bracket) = open.last_mut() => bracket.items.push(item_at(at + 1)),
            ")" | "]" | "}" => closed.extend(open.pop().map(|mut bracket| {
                bracket.items.pop_if(|last| last.tokens.is_empty());
                Bracket { close: at, ..bracket }
            })),
            _ => {}
        }
    }
    closed.sort_by_key(|bracket| bracket.open);
    closed
}

fn takes_suffix(before: Token, opener: Token) -> bool {
    let is_statement = before.kind == TokenKind::Word && is_keyword(before.text);
    before.ends_operand() && !is_statement && before.range().end == opener.start
}
