//! Values as text, and as JSON.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use super::{LimitExceeded, Meter, Value, cost};
use crate::diagnostic::clipped;
use crate::syntax::TEXT_LIMIT;

/// The most characters of a value that a message shows.
const SHOWN: usize = 200;

impl Value {
    /// Appends the value as `PRINT` shows it.
    pub(crate) fn print_to(
        &self,
        text: &mut String,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        if text.len() < TEXT_LIMIT - SHOWN {
            match *self {
                Self::Integer(integer) => text.push_str(itoa::Buffer::new().format(integer)),
                Self::Short(short) => short.push_to(text),
                _ => return self.print_limited(text, meter),
            }
            return meter.spend(cost::ALLOCATION);
        }
        self.print_limited(text, meter)
    }

    fn print_limited(&self, text: &mut String, meter: &mut Meter) -> Result<(), LimitExceeded> {
        let (before, mut limited) = (text.len(), Limited(text, TEXT_LIMIT));
        let written = match self.as_text() {
            Some(own) => limited.write_str(&own),
            None => write!(limited, "{self}"),
        };
        meter.spend(text.len() - before + (1 + self.shape().size) * cost::ALLOCATION)?;
        written.or(Err(LimitExceeded::Text))
    }

    /// The value as `PRINT` shows it, but cut at the limit on a text's size.
    pub(crate) fn printed(&self) -> String {
        let mut text = String::new();
        _ = self.print_to(&mut text, &mut Meter::unlimited());
        text
    }

    /// The start of the value, with text in quotes so that its type shows.
    pub(crate) fn preview(&self) -> String {
        self.preview_within(SHOWN)
    }

    /// A preview of at most so many characters and an ellipsis.
    pub(crate) fn preview_within(&self, limit: usize) -> String {
        let mut start = String::new();
        let is_cut = write!(Limited(&mut start, 4 * limit), "{self:#}").is_err();
        clipped(&(start + if is_cut { "…" } else { "" }), limit).into_owned()
    }
}

/// The alternate form quotes text.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = |index| if index > 0 { ", " } else { "" };
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Boolean(truth) => f.write_str(if (*truth).into() { "TRUE" } else { "FALSE" }),
            Self::Nothing | Self::Short(_) | Self::Long(_) => {
                let (text, quote) = (self.as_text(), if f.alternate() { "\"" } else { "" });
                write!(f, "{quote}{}{quote}", text.as_deref().unwrap_or_default())
            }
            Self::List(list) => {
                f.write_char('[')?;
                for (index, item) in list.items.iter().enumerate() {
                    f.write_str(separator(index))?;
                    item.fmt(f)?;
                }
                f.write_char(']')
            }
            Self::Map(map) => {
                f.write_str(if map.len() == 0 { "[:" } else { "[" })?;
                for (index, (key, value)) in map.entries().enumerate() {
                    f.write_str(separator(index))?;
                    key.fmt(f)?;
                    f.write_str(": ")?;
                    value.fmt(f)?;
                }
                f.write_char(']')
            }
        }
    }
}

/// A map is an object if all its keys are texts, and otherwise a list of `[key, value]` pairs.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Integer(integer) => serializer.serialize_i64(*integer),
            Self::Boolean(truth) => serializer.serialize_bool((*truth).into()),
            Self::Nothing | Self::Short(_) | Self::Long(_) => {
                self.as_text().as_deref().serialize(serializer)
            }
            Self::List(list) => list.items.serialize(serializer),
            Self::Map(map) if map.entries().all(|(key, _)| key.as_text().is_some()) => {
                serializer.collect_map(map.entries())
            }
            Self::Map(map) => serializer.collect_seq(map.entries()),
        }
    }
}

/// A string that takes what fits in so many bytes, and then fails.
struct Limited<'a>(&'a mut String, usize);

impl Write for Limited<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let fitting = more.floor_char_boundary(self.1.saturating_sub(self.0.len()));
        self.0.push_str(&more[..fitting]);
        if fitting == more.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
