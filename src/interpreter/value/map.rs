//! Maps, which keep their keys in order of insertion.

use std::cell::Cell;
use std::hash::{BuildHasher, Hasher};
use std::mem;
use std::rc::Rc;

use foldhash::fast::{FoldHasher, RandomState};
use hashbrown::HashTable;

use super::list::Shape;
use super::memory::HEADER;
use super::text::LongText;
use super::{LimitExceeded, MemoryCount, Meter, ShortText, Text, Value, cost, equal};

/// Up to this many keys are searched one by one.
const MAX_UNHASHED: usize = 8;
/// A map with up to this many keys counts as a record.
const MAX_FIELDS: usize = 16;
/// A map with more keys than this does not fit into the processor's cache.
const MAX_CACHED: usize = 50_000;
/// The rough size of a key, with its share of the hash table.
const KEY_BYTES: usize = 48;

#[derive(Clone, Debug)]
pub(crate) struct Map {
    /// All the maps that one literal makes share these, until one gains or loses a key.
    keys: Rc<Keys>,
    pub(super) values: Vec<Value>,
    pub(super) shape: Shape,
}

#[derive(Clone, Debug, Default)]
struct Keys {
    /// A removed key leaves [`Value::Nothing`] here and among the values, so that no others move.
    slots: Vec<Value>,
    removed: usize,
    /// The table is empty in a small map.
    table: HashTable<Entry>,
    hasher: RandomState,
    /// The position that the table has last given. A key is often looked up twice in a row.
    latest: Cell<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u32,
    position: u32,
}

impl Value {
    /// Builds a map. A repeated key keeps its first place and takes its last value.
    pub(crate) fn map(
        entries: impl IntoIterator<Item = (Self, Self)>,
        meter: &mut Meter,
    ) -> Result<Self, LimitExceeded> {
        meter.allocate(3 * HEADER)?;
        let mut map = Rc::new(Map { keys: Rc::default(), values: Vec::new(), shape: Shape::EMPTY });
        for (key, value) in entries {
            Map::insert(&mut map, key, value, meter)?;
        }
        Ok(Self::Map(map))
    }

    /// The entries of a map whose keys are texts.
    pub(crate) fn members(&self) -> impl Iterator<Item = (Text<'_>, &Self)> {
        let entries = if let Self::Map(map) = self { Some(map.entries()) } else { None };
        entries.into_iter().flatten().filter_map(|(key, value)| Some((key.as_text()?, value)))
    }

    /// A key may be any value that is no map and holds none.
    pub(crate) fn can_be_key(&self, meter: &mut Meter) -> Result<bool, LimitExceeded> {
        fn holds_map(value: &Value) -> bool {
            matches!(value, Value::Map(_))
                || value.shape().depth > 1 && value.contents().any(holds_map)
        }
        meter.spend(self.shape().size * cost::ITEM).map(|()| !holds_map(self))
    }
}

impl Map {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.values.len() - self.keys.removed
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.keys.slots.iter().zip(&self.values).filter(|(key, _)| !matches!(key, Value::Nothing))
    }

    /// A map with the keys of this model, which has only plain values and no removed key.
    #[inline]
    pub(crate) fn with_values(
        &self,
        values: Vec<Value>,
        meter: &mut Meter,
    ) -> Result<Value, LimitExceeded> {
        let shape = self.shape.holding_all(&values, meter)?;
        meter.allocate(HEADER + size_of_val(&*values))?;
        Ok(Value::Map(Rc::new(Self { keys: self.keys.clone(), values, shape })))
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it only chooses a function")]
    pub(crate) fn get(
        &self,
        key: &Value,
        meter: &mut Meter,
    ) -> Result<Option<&Value>, LimitExceeded> {
        Ok(self.find(key, meter)?.map(|position| &self.values[position]))
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it only chooses a function")]
    pub(super) fn find(
        &self,
        key: &Value,
        meter: &mut Meter,
    ) -> Result<Option<usize>, LimitExceeded> {
        if self.values.len() > MAX_CACHED {
            meter.spend_unchecked(3 * cost::ALLOCATION);
        }
        match *key {
            Value::Short(text) => Ok(self.keys.find_short(text)),
            Value::Integer(number) => Ok(self.keys.find_integer(number)),
            Value::Long(ref text) if text.is_brief() => Ok(self.keys.find_brief(text)),
            _ => self.keys.find_large(key, meter),
        }
    }

    /// The keys of a record, which is a small map.
    #[inline]
    pub(super) fn fields(&self) -> Option<&[Value]> {
        Some(&self.keys.slots[..]).filter(|keys| keys.len() <= MAX_FIELDS)
    }

    pub(super) fn insert(
        map: &mut Rc<Self>,
        key: Value,
        value: Value,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let Some(position) = map.find(&key, meter)? else {
            return Self::add(map, key, value, meter);
        };
        let shape = map.shape.without(&map.values[position]).holding(&value, 1, meter)?;
        let map = Self::for_writing(map, meter)?;
        (map.values[position], map.shape) = (value, shape);
        Ok(())
    }

    /// Adds an entry, whose key must be new.
    pub(super) fn add(
        map: &mut Rc<Self>,
        key: Value,
        value: Value,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let shape = map.shape.longer_by(1)?.holding(&key, 1, meter)?.holding(&value, 1, meter)?;
        meter.allocate(2 * KEY_BYTES)?;
        let map = Self::for_writing(map, meter)?;
        Keys::for_writing(&mut map.keys, meter)?.push(key, meter)?;
        map.values.push(value);
        map.shape = shape;
        Ok(())
    }

    pub(super) fn merge(
        map: &mut Rc<Self>,
        tail: &Self,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        // Near the limit it may fail halfway, so there the work is done on a copy.
        let original = map.shape.longer_by(tail.shape.size).is_err().then(|| map.clone());
        meter.spend(tail.len() * cost::ALLOCATION)?;
        let mut entries = tail.entries();
        let merged = entries
            .try_for_each(|(key, value)| Self::insert(map, key.clone(), value.clone(), meter));
        if let (Err(_), Some(original)) = (merged, original) {
            *map = original;
        }
        merged
    }

    pub(crate) fn remove(
        map: &mut Rc<Self>,
        key: &Value,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let Some(position) = map.find(key, meter)? else { return Ok(()) };
        let map = Self::for_writing(map, meter)?;
        let keys = Keys::for_writing(&mut map.keys, meter)?;
        keys.remove(position, meter)?;
        map.shape.size -= 1 + key.shape().size + mem::take(&mut map.values[position]).shape().size;
        if keys.removed > keys.slots.len() / 2 {
            keys.close_gaps();
            map.values.retain(|value| !matches!(value, Value::Nothing));
        }
        Ok(())
    }

    /// The map itself, or a copy in its place if it is shared.
    #[inline]
    pub(super) fn for_writing<'a>(
        map: &'a mut Rc<Self>,
        meter: &mut Meter,
    ) -> Result<&'a mut Self, LimitExceeded> {
        if Rc::strong_count(map) > 1 {
            meter.spend(map.values.len() * cost::COPY)?;
            meter.allocate(HEADER + size_of_val(&*map.values))?;
        }
        Ok(Rc::make_mut(map))
    }

    /// The first key at or after a position, and the position after it.
    pub(super) fn key_from(&self, position: usize) -> Option<(Value, usize)> {
        let mut keys = self.keys.slots.iter().enumerate().skip(position);
        keys.find(|(_, key)| !matches!(key, Value::Nothing)).map(|(at, key)| (key.clone(), at + 1))
    }

    pub(super) fn slots(&self) -> [&[Value]; 2] {
        [&self.keys.slots, &self.values]
    }

    pub(super) fn count_memory(&self, count: &mut MemoryCount) {
        count.bytes += HEADER + (self.values.capacity() - self.values.len()) * size_of::<Value>();
        count.add(&self.values);
        if count.is_new(&self.keys) {
            count.bytes += 2 * HEADER + self.keys.slots.len() * (KEY_BYTES - size_of::<Value>());
            count.add(&self.keys.slots);
        }
    }
}

impl Keys {
    fn for_writing<'a>(
        keys: &'a mut Rc<Self>,
        meter: &mut Meter,
    ) -> Result<&'a mut Self, LimitExceeded> {
        if Rc::strong_count(keys) > 1 {
            meter.spend(keys.slots.len() * cost::ALLOCATION)?;
            meter.allocate(2 * HEADER + keys.slots.len() * KEY_BYTES)?;
        }
        Ok(Rc::make_mut(keys))
    }

    #[inline(never)]
    fn find_short(&self, text: ShortText) -> Option<usize> {
        self.find_by(
            |hasher| hasher.write_u64(text.0),
            |key| matches!(*key, Value::Short(other) if other == text),
        )
    }

    #[inline(never)]
    fn find_integer(&self, number: i64) -> Option<usize> {
        self.find_by(
            |hasher| hasher.write_i64(number),
            |key| matches!(*key, Value::Integer(other) if other == number),
        )
    }

    #[inline(never)]
    fn find_brief(&self, text: &LongText) -> Option<usize> {
        self.find_by(
            |hasher| hasher.write(Text::Long(text).utf8()),
            |key| matches!(key, Value::Long(key) if key.equals(text)),
        )
    }

    /// Finds any key, and counts the work of hashing and comparing it.
    #[inline(never)]
    fn find_large(&self, key: &Value, meter: &mut Meter) -> Result<Option<usize>, LimitExceeded> {
        if self.table.is_empty() {
            return first_equal(0..self.slots.len(), &self.slots, key, meter);
        }
        let hash = self.hash(key, meter)?;
        let alike = self.table.iter_hash(spread(hash)).filter(|entry| entry.hash == hash);
        first_equal(alike.map(|entry| entry.position as usize), &self.slots, key, meter)
    }

    /// `feed` must do for the key what [`Self::hash`] does.
    #[inline]
    fn find_by(
        &self,
        feed: impl FnOnce(&mut FoldHasher),
        is_key: impl Fn(&Value) -> bool,
    ) -> Option<usize> {
        if self.table.is_empty() {
            return self.slots.iter().position(is_key);
        }
        if self.slots.get(self.latest.get()).is_some_and(&is_key) {
            return Some(self.latest.get());
        }
        let mut hasher = self.hasher.build_hasher();
        feed(&mut hasher);
        let hash = shorten(hasher.finish());
        let is_entry =
            |entry: &Entry| entry.hash == hash && is_key(&self.slots[entry.position as usize]);
        self.latest.set(self.table.find(spread(hash), is_entry)?.position as usize);
        Some(self.latest.get())
    }

    fn hash(&self, key: &Value, meter: &mut Meter) -> Result<u32, LimitExceeded> {
        fn feed(
            key: &Value,
            hasher: &mut FoldHasher,
            meter: &mut Meter,
        ) -> Result<(), LimitExceeded> {
            match key {
                Value::Integer(number) => hasher.write_i64(*number),
                Value::Short(text) => hasher.write_u64(text.0),
                Value::List(list) => {
                    meter.spend(list.items.len() * cost::COMPARISON)?;
                    hasher.write_usize(list.items.len());
                    list.items.iter().try_for_each(|item| feed(item, hasher, meter))?;
                }
                _ => match key.as_text() {
                    Some(text) => meter.spend(text.len()).map(|()| hasher.write(text.utf8()))?,
                    None => hasher.write_u8((key.truth() == Some(true)).into()),
                },
            }
            Ok(())
        }

        let mut hasher = self.hasher.build_hasher();
        feed(key, &mut hasher, meter).map(|()| shorten(hasher.finish()))
    }

    fn push(&mut self, key: Value, meter: &mut Meter) -> Result<(), LimitExceeded> {
        if self.table.is_empty() && self.slots.len() >= MAX_UNHASHED {
            let mut table = HashTable::with_capacity(2 * MAX_UNHASHED);
            let present =
                self.slots.iter().enumerate().filter(|(_, slot)| !matches!(slot, Value::Nothing));
            for (position, key) in present {
                enter(&mut table, self.hash(key, meter)?, position);
            }
            self.table = table;
        }
        if !self.table.is_empty() {
            let hash = self.hash(&key, meter)?;
            enter(&mut self.table, hash, self.slots.len());
        }
        self.slots.push(key);
        Ok(())
    }

    fn remove(&mut self, position: usize, meter: &mut Meter) -> Result<(), LimitExceeded> {
        let hash = spread(self.hash(&self.slots[position], meter)?);
        if let Ok(entry) = self.table.find_entry(hash, |entry| entry.position as usize == position)
        {
            entry.remove();
        }
        self.slots[position] = Value::Nothing;
        self.removed += 1;
        Ok(())
    }

    fn close_gaps(&mut self) {
        let (mut moved_to, mut present) = (Vec::with_capacity(self.slots.len()), 0);
        self.slots.retain(|key| {
            let is_present = !matches!(key, Value::Nothing);
            moved_to.push(present);
            present += u32::from(is_present);
            is_present
        });
        self.table.shrink_to_fit(|entry| spread(entry.hash));
        for entry in &mut self.table {
            entry.position = moved_to[entry.position as usize];
        }
        self.removed = 0;
    }
}

fn first_equal(
    positions: impl Iterator<Item = usize>,
    keys: &[Value],
    key: &Value,
    meter: &mut Meter,
) -> Result<Option<usize>, LimitExceeded> {
    for position in positions {
        if equal(&keys[position], key, meter)? {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

fn enter(table: &mut HashTable<Entry>, hash: u32, position: usize) {
    let position = position.try_into().expect("a map's size is limited");
    table.insert_unique(spread(hash), Entry { hash, position }, |entry| spread(entry.hash));
}

#[inline]
fn shorten(hash: u64) -> u32 {
    (hash >> 32) as u32
}

/// The table takes bits from both ends of a hash.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
