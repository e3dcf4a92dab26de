//! Finds the items of lists and maps for the machine's handlers, which report no errors.

#![expect(clippy::inline_always, reason = "the key's type is often known where they are called")]

use std::cell::Cell;
use std::rc::Rc;

use super::{LimitExceeded, List, Map, Meter, Value, cost, position_of};

/// Where an instruction has last found a record's field, which is tried first.
///
/// The games of a league share their bots' code, and with it the hints. So the work that is counted
/// must never depend on a hint.
pub(crate) type FieldHint = Cell<u8>;

/// How far to go in looking for an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lookup {
    /// Takes only an index from the start of a list.
    InList,
    /// Also takes a field that is where the hint says. These two lookups call no function.
    InListOrRecord,
    /// Finds any item that exists. It counts no work for a key that a hint could have found.
    Anywhere,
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
            (Self::Anywhere, Value::List(list), &Value::Integer(index)) => {
                at(&list.items, position_of(index, list.items.len())?)
            }
            (_, Value::List(list), &Value::Integer(index)) => {
                at(&list.items, index.cast_unsigned().try_into().ok()?)
            }
            (Self::InListOrRecord, Value::Map(map), _) => {
                let position = hint.get().into();
                if key.quick_equal_texts(map.fields()?.get(position)?)? {
                    at(&map.values, position)
                } else {
                    None
                }
            }
            (Self::Anywhere, Value::Map(map), _) => {
                let position = match (map.fields(), key) {
                    (Some(_), Value::Short(_)) => map.find(key, meter).ok()??,
                    (Some(keys), Value::Long(_))
                        if let Some(position) =
                            keys.iter().position(|field| field.is_same_allocation(key)) =>
                    {
                        position
                    }
                    _ => {
                        meter.spend_unchecked(cost::COSTLY_INSTRUCTION);
                        map.find(key, meter).ok()??
                    }
                };
                hint.set(position.to_le_bytes()[0]);
                at(&map.values, position)
            }
            _ => None,
        }
    }
}

impl Value {
    /// Whether this is a list with such an index, or a map that may have such a key.
    #[inline]
    pub(crate) fn can_set(&self, key: &Self, meter: &mut Meter) -> bool {
        match (self, key) {
            (Self::List(list), &Self::Integer(index)) => {
                position_of(index, list.items.len()).is_some()
            }
            (Self::Map(_), _) => key.can_be_key(meter) == Ok(true),
            _ => false,
        }
    }

    /// Sets an item for which [`Self::can_set`] holds.
    #[inline]
    pub(crate) fn set_item(
        &mut self,
        key: Self,
        item: Self,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        match (self, key) {
            (Self::Map(map), key) => Map::insert(map, key, item, meter),
            (Self::List(list), Self::Integer(index))
                if let Some(position) = position_of(index, list.items.len()) =>
            {
                List::set(list, position, item, meter)
            }
            _ => unreachable!("the item can be set"),
        }
    }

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
