//! Reads and changes the items of lists, maps and texts, at any depth.

use smallvec::SmallVec;

use super::list::Shape;
use super::{LimitExceeded, List, Map, Meter, Value, position_of};

#[derive(Clone, Copy, Debug)]
pub(crate) enum LookupError {
    NoItems,
    /// The index of a list or a text is no integer.
    NotAnIndex,
    /// The key holds a map.
    NotAKey,
    Missing,
    LimitExceeded(LimitExceeded),
}

impl From<LimitExceeded> for LookupError {
    fn from(exceeded: LimitExceeded) -> Self {
        Self::LimitExceeded(exceeded)
    }
}

/// Where an item lies in a value: its position at each level.
#[derive(Default)]
pub(crate) struct Path(SmallVec<[usize; 4]>);

impl Value {
    pub(crate) fn item(&self, key: &Self, meter: &mut Meter) -> Result<Self, LookupError> {
        match (self.as_text(), key) {
            (Some(_), &Self::Integer(index)) => {
                self.character_at(index).ok_or(LookupError::Missing)
            }
            (Some(_), _) => Err(LookupError::NotAnIndex),
            (None, _) => Path::default().enter(self, key, meter).cloned(),
        }
    }

    #[inline(never)]
    pub(crate) fn character_at(&self, index: i64) -> Option<Self> {
        let text = self.as_text()?;
        text.character_at_byte(text.byte_of(position_of(index, text.length())?)).map(Self::Short)
    }
}

impl Path {
    /// Goes one level down into a list or a map.
    pub(crate) fn enter<'a>(
        &mut self,
        container: &'a Value,
        key: &Value,
        meter: &mut Meter,
    ) -> Result<&'a Value, LookupError> {
        let (items, position) = match (container, key) {
            (Value::List(list), &Value::Integer(index)) => {
                (&list.items, position_of(index, list.items.len()))
            }
            (Value::List(_), _) => return Err(LookupError::NotAnIndex),
            (Value::Map(_), _) if !key.can_be_key(meter)? => return Err(LookupError::NotAKey),
            (Value::Map(map), _) => (&map.values, map.find(key, meter)?),
            _ => return Err(LookupError::NoItems),
        };
        let position = position.ok_or(LookupError::Missing)?;
        self.0.push(position);
        Ok(&items[position])
    }

    /// Puts a value in place of the item.
    pub(crate) fn set(
        &self,
        root: &mut Value,
        value: Value,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        self.shape_without_item(root).holding(&value, self.0.len(), meter)?;
        change_at(root, &self.0, meter, |item, _| {
            *item = value;
            Ok(())
        })
    }

    /// Gives a new key to the item, which is a map.
    pub(crate) fn add_key(
        &self,
        root: &mut Value,
        (key, value): (Value, Value),
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let levels = self.0.len() + 1;
        root.shape().longer_by(1)?.holding(&key, levels, meter)?.holding(&value, levels, meter)?;
        change_at(root, &self.0, meter, |item, meter| match item {
            Value::Map(map) => Map::add(map, key, value, meter),
            _ => unreachable!("only a map lacks a key"),
        })
    }

    /// Puts `head + tail` in place of the item. If `head` is that item, it grows in place.
    pub(crate) fn set_joined(
        &self,
        root: &mut Value,
        (head, tail): (Value, &Value),
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let with_head = self.shape_without_item(root).holding(&head, self.0.len(), meter)?;
        if with_head.holding(tail, self.0.len(), meter).is_err() {
            // Two maps may have keys in common, and fit after all.
            let mut sum = head;
            return sum.join(tail, meter).and_then(|()| self.set(root, sum, meter));
        }
        change_at(root, &self.0, meter, |item, meter| {
            item.become_changed(head, |head| head.join(tail, meter))
        })
    }

    fn shape_without_item(&self, root: &Value) -> Shape {
        let item = self.0.iter().fold(root, |container, &position| match container {
            Value::List(list) => &list.items[position],
            Value::Map(map) => &map.values[position],
            _ => unreachable!("the path was found in this value"),
        });
        root.shape().without(item)
    }
}

/// Copies what is shared on the way down, and corrects the shapes on the way up.
fn change_at(
    value: &mut Value,
    positions: &[usize],
    meter: &mut Meter,
    change: impl FnOnce(&mut Value, &mut Meter) -> Result<(), LimitExceeded>,
) -> Result<(), LimitExceeded> {
    let Some((&position, deeper)) = positions.split_first() else { return change(value, meter) };
    let (items, shape) = match value {
        Value::List(list) => {
            List::for_writing(list, 0, meter).map(|owned| (&mut owned.items, &mut owned.shape))?
        }
        Value::Map(map) => {
            Map::for_writing(map, meter).map(|owned| (&mut owned.values, &mut owned.shape))?
        }
        _ => unreachable!("the path was found in this value"),
    };
    let before = items[position].shape();
    let result = change_at(&mut items[position], deeper, meter, change);
    let after = items[position].shape();
    *shape = Shape {
        size: shape.size - before.size + after.size,
        depth: shape.depth.max(after.depth + 1),
    };
    result
}
