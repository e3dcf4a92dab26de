//! A hash table of short words, for lookups that take a few instructions.

use super::window::{PACKED, pack};

/// More than a battle has tanks, so a search always ends at an empty slot.
const SLOTS: usize = 256;
/// What the empty word packs to.
const EMPTY: u128 = 0;

#[derive(Clone, Debug)]
pub(crate) struct WordTable<T> {
    keys: [u128; SLOTS],
    values: [Option<T>; SLOTS],
}

impl<T: Copy> Default for WordTable<T> {
    fn default() -> Self {
        Self { keys: [EMPTY; SLOTS], values: [None; SLOTS] }
    }
}

impl<T: Copy> WordTable<T> {
    /// A word that is too long is left out, and its lines go the slower way.
    pub(crate) fn insert(&mut self, word: &str, value: T) {
        if let Some(key) = key_of(word) {
            let slot = self.slot_of(key);
            (self.keys[slot], self.values[slot]) = (key, Some(value));
        }
    }

    pub(crate) fn find(&self, word: &str) -> Option<T> {
        self.get(key_of(word)?)
    }

    #[inline]
    pub(super) fn get(&self, key: u128) -> Option<T> {
        self.values[self.slot_of(key)]
    }

    /// Fibonacci hashing of the key's two halves, then linear probing.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the halves are wanted")]
    fn slot_of(&self, key: u128) -> usize {
        let folded = (key as u64).wrapping_add((key >> 64) as u64);
        let mut slot =
            (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize;
        while self.keys[slot] != key && self.keys[slot] != EMPTY {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}

fn key_of(word: &str) -> Option<u128> {
    let mut bytes = [0; PACKED];
    bytes.get_mut(..word.len())?.copy_from_slice(word.as_bytes());
    // A final NUL would pack as if it were not there.
    pack(bytes, word.len()).filter(|_| !word.ends_with('\0'))
}
