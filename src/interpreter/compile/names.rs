//! Gives equal names in a script one allocation, so that comparing them compares two addresses.

use std::cell::RefCell;

use foldhash::HashMap;

use crate::interpreter::value::{Meter, ShortText, Value};

/// A longer text is hardly the name of a field.
const MAX_BYTES: usize = 32;
/// The names are kept to the end of the script, and do not count against its memory.
const MAX_NAMES: usize = 1000;

#[derive(Debug, Default)]
pub(super) struct Names(RefCell<HashMap<Box<str>, Value>>);

impl Names {
    /// The value of a literal text.
    pub(super) fn text(&self, text: &str) -> Value {
        if let Some(short) = ShortText::new(text) {
            return Value::Short(short);
        }
        let mut names = self.0.borrow_mut();
        names.get(text).cloned().unwrap_or_else(|| {
            let value = Value::text(text, &mut Meter::unlimited())
                .expect("a line is shorter than the limit");
            if text.len() <= MAX_BYTES && names.len() < MAX_NAMES {
                names.insert(text.into(), value.clone());
            }
            value
        })
    }
}
