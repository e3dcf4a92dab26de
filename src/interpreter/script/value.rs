//! Values. Texts and lists are shared, and grow in place only while they have one owner.

use std::fmt::{self, Write};
use std::rc::Rc;

use super::memory::{self, Weight};
use crate::diagnostic::clipped;
use crate::syntax::{NESTING_LIMIT, TEXT_LIMIT};

/// The most items in a list, nested ones counted.
pub(super) const LIST_LIMIT: usize = 1_000_000;
/// The most characters of a value that a message shows.
const SHOWN: usize = 200;

/// The limit that a value would pass.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Excess {
    Text,
    Items,
    Depth,
    Memory,
}

/// Every payload is one word, so a value travels in two registers. A `bool` would put it in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Integer(i64),
    False,
    True,
    Text(Rc<Text>),
    List(Rc<List>),
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub(super) string: String,
    weight: Weight,
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub(super) items: Vec<Value>,
    /// Nested items too.
    size: usize,
    depth: usize,
    weight: Weight,
}

impl Value {
    /// What a slot holds before it is assigned.
    pub(super) const VACANT: Self = Self::Integer(0);

    pub(super) fn text(string: impl Into<String>) -> Result<Self, Excess> {
        let string = string.into();
        let weight = Weight::of(string.capacity());
        within_memory(Self::Text(Rc::new(Text { string, weight })))
    }

    pub(super) fn list(items: impl IntoIterator<Item = Self>) -> Result<Self, Excess> {
        let items = items.into_iter();
        let room = Vec::with_capacity(items.size_hint().0);
        let mut list = List { items: room, size: 0, depth: 1, weight: Weight::of(0) };
        list.append(items).map(|()| Self::List(Rc::new(list)))
    }

    pub(super) fn has_type_of(&self, other: &Self) -> bool {
        matches!(
            (self, other),
            (Self::Integer(_), Self::Integer(_))
                | (Self::False | Self::True, Self::False | Self::True)
                | (Self::Text(_), Self::Text(_))
                | (Self::List(_), Self::List(_))
        )
    }

    /// Appends a text to a text or a list to a list, and leaves any other pair as it is.
    pub(super) fn join(&mut self, tail: &Self) -> Result<(), Excess> {
        match (self, tail) {
            (Self::Text(text), Self::Text(tail)) => {
                let text = Rc::make_mut(text);
                Limited(&mut text.string, TEXT_LIMIT)
                    .write_str(&tail.string)
                    .or(Err(Excess::Text))?;
                text.weight.set(text.string.capacity());
            }
            (Self::List(list), Self::List(tail)) => {
                Rc::make_mut(list).append(tail.items.iter().cloned())?;
            }
            _ => {}
        }
        within_memory(())
    }

    /// Appends the value as `PRINT` shows it.
    pub(super) fn print_to(&self, text: &mut String) -> Result<(), Excess> {
        write!(Limited(text, TEXT_LIMIT), "{self}").or(Err(Excess::Text))
    }

    /// The start of the value, with text in quotes so that its type shows.
    pub(crate) fn preview(&self) -> String {
        let mut start = String::new();
        let ellipsis =
            if write!(Limited(&mut start, 4 * SHOWN), "{self:#}").is_err() { "…" } else { "" };
        clipped(&(start + ellipsis), SHOWN).into_owned()
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Integer(_) => "an integer",
            Self::False | Self::True => "a truth value",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl List {
    /// Takes the items if the list stays within its limits.
    pub(super) fn append(&mut self, items: impl IntoIterator<Item = Value>) -> Result<(), Excess> {
        for item in items {
            self.size += 1;
            if let Value::List(inner) = &item {
                (self.size, self.depth) = (self.size + inner.size, self.depth.max(inner.depth + 1));
            }
            match self {
                _ if self.size > LIST_LIMIT => return Err(Excess::Items),
                _ if self.depth > NESTING_LIMIT => return Err(Excess::Depth),
                _ => self.items.push(item),
            }
        }
        self.weight.set(self.items.capacity() * size_of::<Value>());
        within_memory(())
    }
}

/// The alternate form quotes text.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(f, "{integer}"),
            Self::False => f.write_str("FALSE"),
            Self::True => f.write_str("TRUE"),
            Self::Text(text) if f.alternate() => write!(f, "\"{}\"", text.string),
            Self::Text(text) => f.write_str(&text.string),
            Self::List(list) => {
                f.write_char('[')?;
                for (index, item) in list.items.iter().enumerate() {
                    f.write_str(if index > 0 { ", " } else { "" })?;
                    item.fmt(f)?;
                }
                f.write_char(']')
            }
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.string == other.string
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl Eq for Text {}
impl Eq for List {}

fn within_memory<T>(value: T) -> Result<T, Excess> {
    if memory::is_exhausted() { Err(Excess::Memory) } else { Ok(value) }
}

/// A string that takes what fits in so many bytes, and then fails.
pub(super) struct Limited<'a>(pub(super) &'a mut String, pub(super) usize);

impl Write for Limited<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let room = self.1.saturating_sub(self.0.len());
        if more.len() <= room {
            self.0.push_str(more);
            return Ok(());
        }
        let end = (0..=room).rev().find(|&end| more.is_char_boundary(end)).unwrap_or(0);
        self.0.push_str(&more[..end]);
        Err(fmt::Error)
    }
}
