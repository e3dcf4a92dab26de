//! A hash table of up to 255 short words, for lookups that take a few instructions.

use super::window::{PACKED, pack};

const SLOTS: usize = 1024;
const EMPTY: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(crate) struct WordTable<T> {
    slots: Box<[u8; SLOTS]>,
    entries: Vec<(u128, T)>,
}

impl<T> Default for WordTable<T> {
    fn default() -> Self {
        Self { slots: Box::new([EMPTY; SLOTS]), entries: Vec::new() }
    }
}

impl<T: Copy> WordTable<T> {
    /// A word that is too long, or one too many, is left out, and its lines go the slower way.
    pub(crate) fn insert(&mut self, word: &str, value: T) {
        let bytes =
            std::array::from_fn::<_, PACKED, _>(|at| *word.as_bytes().get(at).unwrap_or(&0));
        let index = u8::try_from(self.entries.len()).ok().filter(|&index| index != EMPTY);
        let Some((key, index)) = pack(bytes, word.len()).zip(index) else { return };
        let mut slot = first_slot(key);
        while self.slots[slot] != EMPTY {
            slot = (slot + 1) % SLOTS;
        }
        self.slots[slot] = index;
        self.entries.push((key, value));
    }

    #[inline]
    pub(super) fn get(&self, key: u128) -> Option<T> {
        let mut slot = first_slot(key);
        loop {
            let &(found, value) = self.entries.get(usize::from(self.slots[slot]))?;
            if found == key {
                return Some(value);
            }
            slot = (slot + 1) % SLOTS;
        }
    }
}

/// Fibonacci hashing of the key's two halves.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the halves are wanted")]
fn first_slot(key: u128) -> usize {
    let folded = (key as u64).wrapping_add((key >> 64) as u64);
    (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize
}
