//! The wording of the errors that only running shows.

mod bots;
mod items;
mod limits;
mod statements;
mod values;

pub(super) use bots::*;
pub(super) use items::*;
pub(super) use limits::*;
pub(super) use statements::*;
pub(super) use values::*;

use crate::diagnostic::{Code, Diagnostic, Span, clipped};
use crate::interpreter::value::Value;
use crate::language::tr;

/// The most characters of a value under a caret.
const LABEL: usize = 32;

fn brief(value: &Value) -> String {
    clipped(&value.preview(), LABEL).into_owned()
}

fn label(value: &Value) -> String {
    tr!("this is {value}", value = brief(value))
}

fn invalid(span: &Span, message: &str, help: &str) -> Diagnostic {
    Diagnostic::error(Code::InvalidValue, span.clone(), message).with_help(help)
}
