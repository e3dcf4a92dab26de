//! The generators' random choices.

use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// An integer type, of which only values from 0 up are drawn.
pub(crate) trait Integer: Copy + TryFrom<u64> + TryInto<u64> {}

impl<T: Copy + TryFrom<u64> + TryInto<u64>> Integer for T {}

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn seeded(seed: i64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.cast_unsigned()))
    }

    /// The ranges here are so short that the remainder's bias cannot be seen.
    pub(crate) fn within<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high): (u64, u64) = (convert(*range.start()), convert(*range.end()));
        convert(low + self.0.next_u64() % (high - low + 1))
    }

    /// Like [`Self::within`], but half of the time one of the two ends, where mistakes show.
    pub(crate) fn favouring_ends<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        if self.one_in(2) { self.pick(&[*range.start(), *range.end()]) } else { self.within(range) }
    }

    pub(crate) fn one_in(&mut self, chances: u32) -> bool {
        self.within(1..=chances) == 1
    }

    pub(crate) fn index<T>(&mut self, items: &[T]) -> usize {
        self.within(0..=items.len() - 1)
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items)]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.within(0..=last));
        }
    }
}

fn convert<T>(count: impl TryInto<T>) -> T {
    count.try_into().ok().expect("counts are small and not negative")
}
