//! Lines to the AST. The grammar in `grammar/rbc.pest` is the only definition of the syntax.
//!
//! Parsing cannot fail: a bad line gives diagnostics, and either the statement that their fixes make of
//! it or a [`Broken`] one. Nothing here knows what a statement does.

mod action_line;
mod ast;
mod blocks;
mod brackets;
mod build;
mod canonical;
mod data;
pub(crate) mod fast;
pub(crate) mod forms;
mod grammar;
mod layout;
mod message;
mod message_reader;
mod mistakes;
mod name;
mod nesting;
mod normalized_line;
mod parser;
mod tokens;
mod vocabulary;

pub(crate) use action_line::actions_in;
pub(crate) use ast::*;
pub(crate) use canonical::Canonical;
pub(crate) use data::*;
pub(crate) use forms::is_keyword;
pub(crate) use grammar::{Context, Dialect, Keywords, KnownNames};
pub(crate) use layout::{LayoutRole, Row, lay_out};
pub(crate) use message::Message;
pub(crate) use message_reader::MessageReader;
pub(crate) use mistakes::{
    FACINGS_HELP, MOVES_HELP, TURNS_HELP, keywords_like, turn_towards, with_english_actions,
    {binary_file, invalid_text},
};
pub(crate) use name::{as_field, as_text, check_name, reads_back, variables_in};
pub(crate) use nesting::with_stack;
pub(crate) use normalized_line::{NormalizedLine, ascii_for};
pub(crate) use parser::{Awaiting, ParsedLine, Parser};
pub(crate) use tokens::{Token, TokenKind, range_of, tokens};
pub(crate) use vocabulary::{
    ACTIONS, NAME_LIMIT, NESTING_LIMIT, OPERATOR_WORDS, TEXT_LIMIT, is_action, is_operator_word,
};
