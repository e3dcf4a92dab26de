//! A message as contest input.

use std::fmt;

use super::{AmbiguityPolicy, ContestCase};
use crate::contest::rules::{MESSAGE_LENGTH, Problem, is_message_byte};
use crate::language::tr;

#[derive(Clone, Debug)]
pub(crate) struct MessageInput {
    pub(crate) text: String,
}

impl ContestCase for MessageInput {
    const PROBLEM: Problem = Problem::Message;

    fn lines(&self) -> usize {
        3
    }

    fn is_legal(&self, _: AmbiguityPolicy) -> bool {
        MESSAGE_LENGTH.contains(&self.text.len()) && self.text.bytes().all(is_message_byte)
    }

    fn oddity(&self) -> Option<&'static str> {
        if self.text.trim().is_empty() {
            return Some(tr!("a message that has only spaces"));
        }
        let has_keyword = self.text.contains("START") || self.text.contains("END");
        has_keyword.then_some(tr!("a keyword in the text of a message"))
    }
}

impl fmt::Display for MessageInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "START\n{}\nEND", self.text)
    }
}
