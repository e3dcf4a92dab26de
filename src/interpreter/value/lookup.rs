//! Finds the items of lists and maps for the machine's handlers, which report no errors.

#![expect(clippy::inline_always, reason = "the key's type is often known where they are called")]

use std::cell::Cell;
use std::rc::Rc;

use super::{Meter, Value, cost, position_of};

/// Where an instruction has last found a record's field, which is tried first.
pub(crate) type FieldHint = Cell<u8>;

/// How far to go in looking for an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lookup {
    /// Takes only an index from the start of a list.
    Index,
    /// Also takes a field that is where the hint says. Like the above, this calls no function.
    IndexOrField,
    /// Finds any item that exists. Finding a field is no work here either.
    Anything,
}

impl Lookup {
    /// Gives the item's position among the list's items or the map's values, and the item.
    #[inline(always)]
    pub(crate) fn find<'v>(
        self,
        container: &'v Value,
        key: &Value,
        hint: &FieldHint,
        meter: &mut Meter,
    ) -> Option<(usize, &'v Value)> {
        let at = |items: &'v [Value], position| Some((position, items.get(position)?));
        match (self, container, key) {
            (Self::Anything, Value::List(list), &Value::Integer(index)) => {
                at(&list.items, position_of(index, list.items.len())?)
            }
            (_, Value::List(list), &Value::Integer(index)) => {
                at(&list.items, index.cast_unsigned().try_into().ok()?)
            }
            (Self::IndexOrField, Value::Map(map), _) => {
                let position = hint.get().into();
                if key.is_same_name(map.fields()?.get(position)?)? {
                    at(&map.values, position)
                } else {
                    None
                }
            }
            (Self::Anything, Value::Map(map), _) => {
                if map.fields().is_none() || key.as_text().is_none() {
                    meter.spend_unchecked(cost::COSTLY_INSTRUCTION);
                }
                let position = map.find(key, meter).ok()??;
                hint.set(position.to_le_bytes()[0]);
                at(&map.values, position)
            }
            _ => None,
        }
    }
}

impl Value {
    /// The item at a position, if nothing else holds this value.
    ///
    /// Only a value that is no container may be written there, and only in place of another.
    #[inline(always)]
    pub(crate) fn unshared_item(&mut self, position: usize) -> Option<&mut Self> {
        match self {
            Self::List(list) => Rc::get_mut(list)?.items.get_mut(position),
            Self::Map(map) => Rc::get_mut(map)?.values.get_mut(position),
            _ => None,
        }
    }
}
