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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Integer(i64),
    Boolean(bool),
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

    pub(super) fn list(items: Vec<Self>) -> Result<Self, Excess> {
        let (mut size, mut depth) = (items.len(), 1);
        for item in &items {
            if let Self::List(inner) = item {
                (size, depth) = (size.saturating_add(inner.size), depth.max(inner.depth + 1));
            }
        }
        match (size, depth) {
            _ if size > LIST_LIMIT => Err(Excess::Items),
            _ if depth > NESTING_LIMIT => Err(Excess::Depth),
            _ => {
                let weight = Weight::of(size_of_val(&items[..]));
                within_memory(Self::List(Rc::new(List { items, size, depth, weight })))
            }
        }
    }

    pub(super) fn has_type_of(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// Appends a text to a text or a list to a list, and leaves any other pair as it is.
    pub(super) fn join(&mut self, tail: &Self) -> Result<(), Excess> {
        match (self, tail) {
            (Self::Text(text), Self::Text(tail)) => {
                let text = Rc::make_mut(text);
                Limited(&mut text.string, TEXT_LIMIT)
                    .write_str(&tail.string)
                    .or(Err(Excess::Text))?;
                text.weight = Weight::of(text.string.capacity());
            }
            (Self::List(list), Self::List(tail)) if list.size + tail.size > LIST_LIMIT => {
                return Err(Excess::Items);
            }
            (Self::List(list), Self::List(tail)) => {
                let list = Rc::make_mut(list);
                list.items.extend_from_slice(&tail.items);
                (list.size, list.depth) = (list.size + tail.size, list.depth.max(tail.depth));
                list.weight = Weight::of(list.items.capacity() * size_of::<Self>());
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
            Self::Boolean(_) => "a truth value",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
        }
    }
}

/// The alternate form quotes text.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(f, "{integer}"),
            Self::Boolean(truth) => f.write_str(if *truth { "TRUE" } else { "FALSE" }),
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
