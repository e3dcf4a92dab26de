//! Words clap's errors about the arguments, which it can only give in English.

use std::error::Error;
use std::num::ParseIntError;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::failure::Failure;
use crate::diagnostic::{listed, quoted};
use crate::language::tr;

/// `command` is the command whose help the user should read, such as `rbc stress`.
pub(super) fn failure(error: &clap::Error, command: &str) -> Failure {
    let context = |kind| match error.get(kind) {
        Some(ContextValue::String(word)) => Some(quoted(word)),
        Some(ContextValue::Strings(words)) if !words.is_empty() => {
            Some(listed(words.iter().map(|word| quoted(word))))
        }
        _ => None,
    };
    let [argument, value, other] =
        [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::PriorArg]
            .map(|kind| context(kind).unwrap_or_default());
    let message = match error.kind() {
        ErrorKind::InvalidValue if value == quoted("") => tr!("{argument} needs a value", argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            tr!("invalid value {value} for {argument}", value, argument)
        }
        ErrorKind::UnknownArgument => tr!("unexpected argument {argument}", argument),
        ErrorKind::InvalidSubcommand => tr!(
            "{word} is not a command",
            word = context(ContextKind::InvalidSubcommand).unwrap_or_default()
        ),
        ErrorKind::ArgumentConflict if argument == other => {
            tr!("{argument} can be given only once", argument)
        }
        ErrorKind::ArgumentConflict => {
            tr!("{argument} cannot be used with {other}", argument, other)
        }
        ErrorKind::MissingRequiredArgument => tr!("the command also needs {argument}", argument),
        ErrorKind::InvalidUtf8 => tr!("an argument is not valid UTF-8").to_owned(),
        _ => tr!("the arguments do not fit the command").to_owned(),
    };
    let suggestions =
        [ContextKind::SuggestedArg, ContextKind::SuggestedValue, ContextKind::SuggestedSubcommand];
    let help = if let Some(reason) = error.source() {
        if reason.is::<ParseIntError>() {
            tr!("expected a whole number").to_owned()
        } else {
            reason.to_string()
        }
    } else if let Some(name) = suggestions.into_iter().find_map(context) {
        tr!("did you mean {name}?", name)
    } else if let Some(values) = context(ContextKind::ValidValue) {
        tr!("the values are {values}", values)
    } else {
        tr!("`{command} --help` shows how to use it", command)
    };
    Failure::usage(message, help)
}
