//! The values of scripts.
//!
//! Texts, lists and maps are shared between their holders and copied on a write, so changing one
//! variable never changes another. A value with one holder changes in place. A change that fails
//! leaves its value as it was.

#![expect(clippy::inline_always, reason = "a call would cost more than the instruction")]

mod arithmetic;
mod compare;
mod list;
mod lookup;
mod map;
mod memory;
mod meter;
mod path;
mod print;
mod search;
mod text;

use std::hint::{black_box, cold_path};
use std::mem;
use std::ops::Range;
use std::rc::Rc;

pub(super) use arithmetic::calculate;
pub(super) use compare::{OrderError, equal, order, quick_equal, sort_by_keys};
pub(super) use list::{LIST_LIMIT, List};
pub(super) use lookup::{FieldHint, Lookup};
pub(super) use map::Map;
pub(crate) use memory::MEMORY_LIMIT;
pub(super) use memory::MemoryCount;
pub(super) use meter::{LimitExceeded, Meter, cost};
pub(super) use path::{LookupError, Path};
pub(super) use search::search;
pub(super) use text::{ShortText, Text};

use list::Shape;
use text::LongText;

use crate::language::tr;

/// Every payload is one word, so a value travels in two registers.
///
/// The variants up to `Nothing` are *plain*: they own no memory.
#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    Integer(i64),
    Boolean(Truth),
    /// Every text that fits has this form, so it never equals a `Long` one.
    Short(ShortText),
    /// What an empty register holds. No script ever sees it.
    #[default]
    Nothing,
    Long(Rc<LongText>),
    List(Rc<List>),
    Map(Rc<Map>),
}

/// A `bool` of a word's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Truth(u64);

impl Value {
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        !matches!(self, Self::Long(_) | Self::List(_) | Self::Map(_))
    }

    #[inline]
    pub(super) fn is_container(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_))
    }

    /// An assignment that calls nothing if the old value is plain.
    #[inline(always)]
    pub(super) fn set(&mut self, new: Self) {
        #[cold]
        #[inline(never)]
        fn replace(slot: &mut Value, new: Value) {
            *slot = new;
        }
        if self.is_plain() { mem::forget(mem::replace(self, new)) } else { replace(self, new) }
    }

    /// A clone that tests for a plain value first, where `clone` would jump through a table.
    #[inline(always)]
    pub(super) fn copy(&self) -> Self {
        if let Some(plain) = self.copy_if_plain() {
            return plain;
        }
        // This keeps the two matches from being merged into a jump through a table.
        black_box(());
        match self {
            Self::List(list) => Self::List(list.clone()),
            Self::Map(map) => Self::Map(map.clone()),
            Self::Long(text) => Self::Long(text.clone()),
            _ => Self::Nothing,
        }
    }

    /// Copies a plain value other than `Nothing`. Those all have a payload, and so need no branch.
    #[inline(always)]
    pub(super) fn copy_if_plain(&self) -> Option<Self> {
        match *self {
            Self::Integer(integer) => Some(Self::Integer(integer)),
            Self::Boolean(truth) => Some(Self::Boolean(truth)),
            Self::Short(text) => Some(Self::Short(text)),
            _ => None,
        }
    }

    /// Leaves a plain value, and calls nothing if it is one already.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        if !self.is_plain() {
            self.set(Self::Nothing);
        }
    }

    #[inline(always)]
    pub(super) fn truth(&self) -> Option<bool> {
        if let Self::Boolean(truth) = *self { Some(truth.into()) } else { None }
    }

    /// Counts and lengths stay far below where this saturates.
    #[inline]
    pub(super) fn count(count: impl TryInto<i64>) -> Self {
        Self::Integer(count.try_into().unwrap_or(i64::MAX))
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Integer(_) => tr!("an integer"),
            Self::Boolean(_) => tr!("a boolean"),
            Self::Nothing => tr!("nothing"),
            Self::Short(_) | Self::Long(_) => tr!("a string"),
            Self::List(_) => tr!("a list"),
            Self::Map(_) => tr!("a map"),
        }
    }

    pub(super) fn has_type_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Short(_) | Self::Long(_), Self::Short(_) | Self::Long(_)) => true,
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }

    /// The characters of a text, the items of a list or the keys of a map.
    #[inline]
    pub(super) fn length(&self) -> Option<usize> {
        match self {
            Self::List(list) => Some(list.items().len()),
            Self::Map(map) => Some(map.len()),
            _ => self.as_text().map(|text| text.length()),
        }
    }

    /// The length of anything but a short text, whose characters would have to be counted.
    #[inline(always)]
    pub(super) fn stored_length(&self) -> Option<usize> {
        if self.is_plain() { None } else { self.length() }
    }

    /// The next item of a `FOR` loop, and the position after it. The first position is 0.
    #[inline]
    pub(super) fn item_from(&self, position: usize) -> Option<(Self, usize)> {
        match self {
            Self::List(list) => Some((list.items().get(position)?.copy(), position + 1)),
            Self::Map(map) => map.key_from(position),
            _ => {
                let character = self.as_text()?.character_at_byte(position)?;
                Some((Self::Short(character), position + character.len()))
            }
        }
    }

    /// Makes this what `change` makes of `start`. If `start` is this value, it changes in place.
    #[inline]
    pub(super) fn become_changed<E>(
        &mut self,
        mut start: Self,
        change: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.is_same_allocation(&start) {
            drop(start);
            return change(self);
        }
        change(&mut start).map(|()| self.set(start))
    }

    /// Whether `+` joins the two.
    pub(super) fn can_join(&self, tail: &Self) -> bool {
        self.has_type_of(tail) && (self.is_container() || self.as_text().is_some())
    }

    /// `+` on two values that [`Self::can_join`].
    pub(super) fn join(&mut self, tail: &Self, meter: &mut Meter) -> Result<(), LimitExceeded> {
        match (&mut *self, tail) {
            (Self::List(list), Self::List(tail)) => List::extend(list, tail, meter),
            (Self::Map(map), Self::Map(tail)) => Map::merge(map, tail, meter),
            _ => self.append_text(tail.as_text().expect("it can be joined"), meter),
        }
    }

    /// Keeps these items of a list, or these characters of a text.
    pub(super) fn keep(
        &mut self,
        range: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        if let Self::List(list) = self {
            List::keep(list, range, meter)
        } else {
            self.keep_text(range, meter)
        }
    }

    /// Compares two short texts, or finds that two long ones are one allocation.
    #[inline(always)]
    pub(super) fn quick_equal_texts(&self, other: &Self) -> Option<bool> {
        match (self, other) {
            (Self::Short(one), Self::Short(other)) => Some(one == other),
            (Self::Long(one), Self::Long(other)) if Rc::ptr_eq(one, other) => Some(true),
            _ => None,
        }
    }

    pub(super) fn is_same_allocation(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Long(one), Self::Long(other)) => Rc::ptr_eq(one, other),
            (Self::List(one), Self::List(other)) => Rc::ptr_eq(one, other),
            (Self::Map(one), Self::Map(other)) => Rc::ptr_eq(one, other),
            _ => false,
        }
    }

    #[inline]
    fn shape(&self) -> Shape {
        match self {
            Self::List(list) => list.shape,
            Self::Map(map) => map.shape,
            _ => Shape::SCALAR,
        }
    }

    /// The items of a list, or the keys and values of a map.
    fn contents(&self) -> impl Iterator<Item = &Self> {
        let parts: [&[Self]; 2] = match self {
            Self::List(list) => [list.items(), &[]],
            Self::Map(map) => map.slots(),
            _ => [&[], &[]],
        };
        parts.into_iter().flatten()
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::Boolean(Truth(truth.into()))
    }
}

impl From<Truth> for bool {
    #[inline]
    fn from(Truth(word): Truth) -> Self {
        word != 0
    }
}

/// An index as a position among so many items. A negative one counts from the end.
#[inline]
pub(super) fn position_of(index: i64, length: usize) -> Option<usize> {
    let within = |index: i64| {
        usize::try_from(index.cast_unsigned()).ok().filter(|&position| position < length)
    };
    within(index).or_else(|| {
        cold_path();
        within(index.wrapping_add_unsigned(length as u64)).filter(|_| index < 0)
    })
}

/// The positions from one index through another, as far as there are any.
pub(super) fn positions_through(first: i64, last: i64, length: usize) -> Range<usize> {
    let clip = |index: i64, past: i64| {
        let index = if index < 0 { index.wrapping_add_unsigned(length as u64) } else { index };
        usize::try_from(index.saturating_add(past).max(0)).unwrap_or(length).min(length)
    };
    let start = clip(first, 0);
    start..clip(last, 1).max(start)
}
