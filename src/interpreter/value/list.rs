//! Lists, and the limits that they share with maps.

use std::ops::Range;
use std::rc::Rc;

use super::memory::HEADER;
use super::{LimitExceeded, Meter, Value, cost};
use crate::syntax::NESTING_LIMIT;

/// The most items in a list or a map, nested ones counted.
pub(crate) const LIST_LIMIT: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub(super) items: Vec<Value>,
    pub(super) shape: Shape,
}

/// What the limits need to know of a value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// The number of items, nested ones included.
    pub(super) size: usize,
    /// The nesting depth may be too high, since it is not lowered when the deepest item goes.
    pub(super) depth: usize,
}

impl Shape {
    pub(super) const SCALAR: Self = Self { size: 0, depth: 0 };
    pub(super) const EMPTY: Self = Self { size: 0, depth: 1 };

    /// The shape with a value added so many levels down, not counting the item that it makes.
    #[inline]
    pub(super) fn holding(
        self,
        value: &Value,
        levels: usize,
        meter: &mut Meter,
    ) -> Result<Self, LimitExceeded> {
        let Self { size, mut depth } = value.shape();
        if depth + levels > NESTING_LIMIT {
            meter.spend(2 * size * cost::ITEM)?;
            depth = true_depth(value);
        }
        if depth + levels > NESTING_LIMIT {
            return Err(LimitExceeded::Depth);
        }
        Self { size: self.size, depth: self.depth.max(depth + levels) }.longer_by(size)
    }

    /// The shape with the contents of an item taken out.
    #[inline]
    pub(super) fn without(self, item: &Value) -> Self {
        Self { size: self.size - item.shape().size, ..self }
    }

    #[inline]
    pub(super) fn longer_by(self, items: usize) -> Result<Self, LimitExceeded> {
        let size = self.size.saturating_add(items);
        if size > LIST_LIMIT { Err(LimitExceeded::Items) } else { Ok(Self { size, ..self }) }
    }

    /// The shape with the contents of these items added.
    #[inline]
    pub(super) fn holding_all(
        self,
        items: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, LimitExceeded> {
        let mut nested = items.iter().filter(|item| item.is_container());
        nested.try_fold(self, |shape, item| shape.holding(item, 1, meter))
    }

    #[inline]
    fn of(items: &[Value], meter: &mut Meter) -> Result<Self, LimitExceeded> {
        Self::EMPTY.longer_by(items.len())?.holding_all(items, meter)
    }
}

#[cold]
fn true_depth(value: &Value) -> usize {
    value.contents().map(true_depth).max().unwrap_or(0) + usize::from(value.is_container())
}

impl Value {
    #[inline]
    pub(crate) fn list(items: Vec<Self>, meter: &mut Meter) -> Result<Self, LimitExceeded> {
        let shape = Shape::of(&items, meter)?;
        meter.allocate(HEADER + items.capacity() * size_of::<Self>())?;
        Ok(Self::List(Rc::new(List { items, shape })))
    }
}

impl List {
    #[inline]
    pub(crate) fn items(&self) -> &[Value] {
        &self.items
    }

    pub(super) fn spare_bytes(&self) -> usize {
        (self.items.capacity() - self.items.len()) * size_of::<Value>()
    }

    /// The list with room for more items, after a copy if it is shared.
    #[inline]
    pub(super) fn for_writing<'a>(
        list: &'a mut Rc<Self>,
        more: usize,
        meter: &mut Meter,
    ) -> Result<&'a mut Self, LimitExceeded> {
        if Rc::strong_count(list) > 1 || list.items.len() + more > list.items.capacity() {
            Self::reallocate(list, more, meter)?;
        }
        Ok(Rc::get_mut(list).expect("it has one holder"))
    }

    #[inline(never)]
    fn reallocate(
        list: &mut Rc<Self>,
        more: usize,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        if let Some(list) = Rc::get_mut(list) {
            list.items.reserve(more);
        } else {
            meter.spend(list.items.len() * cost::COPY)?;
            let mut items = Vec::with_capacity(list.items.len() + more);
            items.extend_from_slice(&list.items);
            *list = Rc::new(Self { items, shape: list.shape });
        }
        meter.allocate(HEADER + list.items.capacity() * size_of::<Value>())
    }

    #[inline]
    pub(crate) fn push(
        list: &mut Rc<Self>,
        item: Value,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let shape = list.shape.longer_by(1)?.holding(&item, 1, meter)?;
        let list = Self::for_writing(list, 1, meter)?;
        list.items.push(item);
        list.shape = shape;
        Ok(())
    }

    #[inline]
    pub(super) fn set(
        list: &mut Rc<Self>,
        position: usize,
        item: Value,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let shape = list.shape.without(&list.items[position]).holding(&item, 1, meter)?;
        let list = Self::for_writing(list, 0, meter)?;
        list.items[position].set(item);
        list.shape = shape;
        Ok(())
    }

    pub(super) fn extend(
        list: &mut Rc<Self>,
        tail: &Self,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let size = list.shape.longer_by(tail.shape.size)?.size;
        meter.spend(tail.items.len() * cost::COPY)?;
        let list = Self::for_writing(list, tail.items.len(), meter)?;
        list.items.extend_from_slice(&tail.items);
        list.shape = Shape { size, depth: list.shape.depth.max(tail.shape.depth) };
        Ok(())
    }

    pub(crate) fn remove(
        list: &mut Rc<Self>,
        position: usize,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        meter.spend(size_of_val(&list.items[position..]) / 2)?;
        let list = Self::for_writing(list, 0, meter)?;
        list.shape.size -= 1 + list.items.remove(position).shape().size;
        Ok(())
    }

    pub(super) fn keep(
        list: &mut Rc<Self>,
        range: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        if let Some(list) = Rc::get_mut(list).filter(|_| range.start == 0) {
            let dropped = list.items.drain(range.end..);
            list.shape.size -= dropped.map(|item| 1 + item.shape().size).sum::<usize>();
        } else {
            let items = list.items[range].to_vec();
            meter.spend(items.len() * (cost::COPY + cost::ITEM / 2))?;
            meter.allocate(HEADER + size_of_val(&*items))?;
            *list = Rc::new(Self { shape: Shape::of(&items, meter)?, items });
        }
        Ok(())
    }

    pub(crate) fn repeated(&self, times: usize, meter: &mut Meter) -> Result<Value, LimitExceeded> {
        let shape =
            Shape { size: 0, ..self.shape }.longer_by(self.shape.size.saturating_mul(times))?;
        let length = self.items.len() * times;
        let items = match &self.items[..] {
            [only] => vec![only.clone(); length],
            items => (0..length).map(|at| items[at % items.len()].clone()).collect(),
        };
        meter.spend(length * cost::COPY)?;
        meter.allocate(HEADER + length * size_of::<Value>())?;
        Ok(Value::List(Rc::new(Self { items, shape })))
    }
}
