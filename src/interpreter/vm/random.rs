//! A script's random numbers. The stream of a seed is the same in every release.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Random(SplitMix64);

impl Random {
    pub(super) fn seeded(seed: i64) -> Self {
        Self(SplitMix64::seed_from_u64(seed.cast_unsigned()))
    }

    /// A number from 0 to `most`, each as likely as any other.
    pub(super) fn up_to(&mut self, most: u64) -> u64 {
        let Some(choices) = most.checked_add(1) else { return self.0.next_u64() };
        // The draws above the last whole multiple would favour the low numbers.
        let fair = u64::MAX - choices.wrapping_neg() % choices;
        loop {
            let draw = self.0.next_u64();
            if draw <= fair {
                return draw % choices;
            }
        }
    }
}
