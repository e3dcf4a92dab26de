//! Equality and order. Shared values can be far larger than their memory, so both count their work.

use std::cmp::Ordering;

use super::{LimitExceeded, Meter, Value, cost};

/// Long texts are compared in pieces of this many bytes.
const PIECE: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub(crate) enum OrderError {
    /// The names of two types that have no order between them.
    Unordered([&'static str; 2]),
    LimitExceeded(LimitExceeded),
}

impl From<LimitExceeded> for OrderError {
    fn from(exceeded: LimitExceeded) -> Self {
        Self::LimitExceeded(exceeded)
    }
}

/// Whether two values of one type are equal, if that takes no work to tell.
#[inline]
pub(crate) fn quick_equal(one: &Value, other: &Value) -> Option<bool> {
    match (one, other) {
        (Value::Integer(one), Value::Integer(other)) => Some(one == other),
        (Value::Short(one), Value::Short(other)) => Some(one == other),
        (Value::Short(_), Value::Long(_)) | (Value::Long(_), Value::Short(_)) => Some(false),
        (Value::Long(one), Value::Long(other)) => one.is_brief().then(|| one.equals(other)),
        (Value::Boolean(one), Value::Boolean(other)) => Some(one == other),
        _ => None,
    }
}

/// Values of different types are unequal.
#[inline]
pub(crate) fn equal(one: &Value, other: &Value, meter: &mut Meter) -> Result<bool, LimitExceeded> {
    if !one.is_plain() {
        meter.spend_unchecked(cost::INDIRECTION);
    }
    quick_equal(one, other).map_or_else(|| have_equal_contents(one, other, meter), Ok)
}

fn have_equal_contents(
    one: &Value,
    other: &Value,
    meter: &mut Meter,
) -> Result<bool, LimitExceeded> {
    if one.is_same_allocation(other) {
        return Ok(true);
    }
    if !one.has_type_of(other) || one.length() != other.length() {
        return Ok(false);
    }
    match (one, other) {
        (Value::List(one), Value::List(other)) => {
            for (one, other) in one.items.iter().zip(&other.items) {
                meter.spend(cost::COMPARISON)?;
                if !equal(one, other, meter)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        (Value::Map(one), Value::Map(other)) => {
            for (key, value) in one.entries() {
                meter.spend(cost::ALLOCATION)?;
                match other.get(key, meter)? {
                    Some(other) if equal(value, other, meter)? => {}
                    _ => return Ok(false),
                }
            }
            Ok(true)
        }
        _ => Ok(order_of_texts(one, other, meter)? == Some(Ordering::Equal)),
    }
}

/// Texts go by code point, and lists by their first unequal items.
#[inline]
pub(crate) fn order(one: &Value, other: &Value, meter: &mut Meter) -> Result<Ordering, OrderError> {
    match (one, other) {
        (Value::Integer(one), Value::Integer(other)) => Ok(one.cmp(other)),
        (Value::Short(one), Value::Short(other)) => Ok(one.order(*other)),
        (Value::List(one), Value::List(other)) => order_of_lists(&one.items, &other.items, meter),
        _ => order_of_texts(one, other, meter)?
            .ok_or_else(|| OrderError::Unordered([one.type_name(), other.type_name()])),
    }
}

fn order_of_lists(
    one: &[Value],
    other: &[Value],
    meter: &mut Meter,
) -> Result<Ordering, OrderError> {
    meter.spend(cost::INDIRECTION)?;
    for (one, other) in one.iter().zip(other) {
        meter.spend(cost::COMPARISON)?;
        match order(one, other, meter) {
            Ok(Ordering::Equal) => {}
            Err(OrderError::Unordered(_)) if equal(one, other, meter)? => {}
            decided => return decided,
        }
    }
    Ok(one.len().cmp(&other.len()))
}

fn order_of_texts(
    one: &Value,
    other: &Value,
    meter: &mut Meter,
) -> Result<Option<Ordering>, LimitExceeded> {
    let (Some(one), Some(other)) = (one.as_text(), other.as_text()) else { return Ok(None) };
    let (one, other) = (one.utf8(), other.utf8());
    for (one, other) in one.chunks(PIECE).zip(other.chunks(PIECE)) {
        meter.spend(2 * cost::INDIRECTION + one.len() / 2)?;
        if let decided @ (Ordering::Less | Ordering::Greater) = one.cmp(other) {
            return Ok(Some(decided));
        }
    }
    Ok(Some(one.len().cmp(&other.len())))
}

/// The items in the rising order of their keys, with equal ones as they were.
pub(crate) fn sort_by_keys(
    items: &[Value],
    keys: &[Value],
    meter: &mut Meter,
) -> Result<Vec<Value>, OrderError> {
    let rounds = keys.len().checked_ilog2().unwrap_or(0) as usize;
    meter.spend(2 * cost::ALLOCATION + keys.len() * rounds * cost::COMPARISON)?;
    let integer = |(at, key): (usize, &Value)| match *key {
        Value::Integer(key) => Some((key, at)),
        _ => None,
    };
    if let Some(mut integers) = keys.iter().enumerate().map(integer).collect::<Option<Vec<_>>>() {
        integers.sort_by_key(|&(key, _)| key);
        return Ok(integers.into_iter().map(|(_, at)| items[at].clone()).collect());
    }
    let mut positions: Vec<_> = (0..keys.len()).collect();
    let mut is_less = |one: usize, other: usize| {
        // The keys are read out of order, which is slow.
        meter.spend(5 * cost::INDIRECTION)?;
        Ok(order(&keys[one], &keys[other], meter)?.is_lt())
    };
    merge_sort(&mut positions, &mut Vec::new(), &mut is_less)?;
    Ok(positions.into_iter().map(|at| items[at].clone()).collect())
}

/// The standard sort cannot stop for an error, and may panic if the order changes after one.
fn merge_sort(
    items: &mut [usize],
    scratch: &mut Vec<usize>,
    is_less: &mut impl FnMut(usize, usize) -> Result<bool, OrderError>,
) -> Result<(), OrderError> {
    let middle = items.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    merge_sort(&mut items[..middle], scratch, is_less)?;
    merge_sort(&mut items[middle..], scratch, is_less)?;
    scratch.clear();
    scratch.extend_from_slice(&items[..middle]);
    let mut right = middle;
    for (placed, &left) in scratch.iter().enumerate() {
        while right < items.len() && is_less(items[right], left)? {
            items[placed + right - middle] = items[right];
            right += 1;
        }
        items[placed + right - middle] = left;
    }
    Ok(())
}
