//! Lines to the AST. The grammar in `grammar/rbc.pest` is the only definition of the syntax.
//!
//! Parsing cannot fail: a bad line is a diagnostic and a [`Broken`] statement that says what the
//! line was meant to be. Nothing here knows what a statement does.

mod ast;
mod blocks;
mod build;
mod data;
pub(crate) mod fast;
mod folded;
mod grammar;
pub(crate) mod help;
mod message;
mod mistakes;
mod name;
mod nesting;
mod parser;
mod tokens;
mod vocabulary;

pub(crate) use ast::*;
pub(crate) use data::*;
pub(crate) use grammar::{Context, Dialect, Keywords};
pub(crate) use message::Message;
pub(crate) use mistakes::binary_file;
pub(crate) use name::check_name;
pub(crate) use parser::{Awaiting, Parser, Reading};
pub(crate) use tokens::{Token, TokenKind, tokens};
pub(crate) use vocabulary::{
    ACTIONS, KEYWORDS, NESTING_LIMIT, OPERATOR_WORDS, TEXT_LIMIT, is_keyword, is_operator_word,
};
