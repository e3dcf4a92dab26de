//! Looks for an item in a list, a key in a map, or a part in a text.

use memchr::arch::all::packedpair::Pair;

use super::{LimitExceeded, Meter, Value, cost, equal};

impl Value {
    /// The operator `IN`. It gives `None` for operands of the wrong types.
    #[inline]
    pub(crate) fn contains(
        &self,
        wanted: &Self,
        meter: &mut Meter,
    ) -> Option<Result<bool, LimitExceeded>> {
        let position = match (self, wanted) {
            (Self::Map(map), _) => map.find(wanted, meter),
            (Self::List(_), _)
            | (Self::Short(_) | Self::Long(_), Self::Short(_) | Self::Long(_)) => {
                search(self, wanted, meter)
            }
            _ => return None,
        };
        Some(position.map(|position| position.is_some()))
    }
}

/// The position of an item in a list, or the byte offset of a part in a text. `Ok(None)` if it is
/// not there, and the caller has checked the types.
pub(crate) fn search(
    collection: &Value,
    wanted: &Value,
    meter: &mut Meter,
) -> Result<Option<usize>, LimitExceeded> {
    if let Value::List(list) = collection {
        for (position, item) in list.items().iter().enumerate() {
            if equal(item, wanted, meter)? {
                return meter.spend(position * cost::COMPARISON).map(|()| Some(position));
            }
        }
        return meter.spend(list.items().len() * cost::COMPARISON).map(|()| None);
    }
    let (text, part) = collection.as_text().zip(wanted.as_text()).expect("both are texts");
    let (text, part) = (text.utf8(), part.utf8());
    if part.len() > text.len() {
        return Ok(None);
    }
    let found = match *part {
        [byte] => memchr::memchr(byte, text),
        _ => memchr::memmem::find(text, part),
    };
    let searched = found.map_or(text, |offset| &text[..offset]);
    meter.spend(work_of_search(searched, part)).map(|()| found)
}

/// A search skips quickly to each place that has the part's rarest byte, and is slow only there.
fn work_of_search(text: &[u8], part: &[u8]) -> usize {
    let Some(rarest) = Pair::new(part).map(|pair| part[usize::from(pair.index1())]) else {
        return text.len();
    };
    let preparation = 2 * cost::ALLOCATION + part.len() * cost::CHARACTER;
    let stops = memchr::memchr_iter(rarest, text).count();
    preparation + text.len() + text.len().min(5 * stops) * cost::CHARACTER
}
