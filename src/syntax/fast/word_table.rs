//! A hash table of short words, for lookups that take a few instructions.

use super::window::{PACKED, Packed, pack};

/// More than a battle has tanks, so that every search ends at an empty slot.
const SLOTS: usize = 256;
/// What the empty word packs to.
const EMPTY: Packed = [0; 2];
/// Fibonacci hashing, which gives each action its own slot.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Debug)]
pub(crate) struct WordTable<T> {
    keys: [Packed; SLOTS],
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
            let slot = self.probe(key[0], key[1]);
            (self.keys[slot], self.values[slot]) = (key, Some(value));
        }
    }

    pub(crate) fn find(&self, word: &str) -> Option<T> {
        self.get(key_of(word)?)
    }

    #[inline]
    pub(super) fn get(&self, [low, high]: Packed) -> Option<T> {
        let home = Self::home(low, high);
        let is_home = self.keys[home][0] == low && self.keys[home][1] == high;
        self.values[if is_home { home } else { self.probe(low, high) % SLOTS }]
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the shift leaves less than `SLOTS`")]
    fn home(low: u64, high: u64) -> usize {
        (low.wrapping_add(high).wrapping_mul(MULTIPLIER) >> (64 - SLOTS.ilog2())) as usize
    }

    /// The key's slot, or the empty one where it would go.
    #[cold]
    #[inline]
    fn probe(&self, low: u64, high: u64) -> usize {
        let mut slot = Self::home(low, high);
        while self.keys[slot] != [low, high] && self.keys[slot] != EMPTY {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}

fn key_of(word: &str) -> Option<Packed> {
    let mut bytes = [0; PACKED];
    bytes.get_mut(..word.len())?.copy_from_slice(word.as_bytes());
    // A final NUL would pack as if it were not there.
    pack(&bytes, word.len()).filter(|_| !word.ends_with('\0'))
}
