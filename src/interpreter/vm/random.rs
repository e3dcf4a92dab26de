//! A script's random numbers. The stream of a seed is the same in every release.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Random(SplitMix64);

impl Random {
    pub(crate) fn seeded(seed: i64) -> Self {
        Self(SplitMix64::seed_from_u64(seed.cast_unsigned()))
    }

    /// The seed of another stream, which is unrelated to that of any other `parts`.
    pub(crate) fn derived_seed(seed: i64, parts: impl IntoIterator<Item = u64>) -> i64 {
        let mix = |seed: i64, part: u64| (Self::seeded(seed).0.next_u64() ^ part).cast_signed();
        mix(parts.into_iter().fold(seed, mix), 0)
    }

    /// Like [`Self::derived_seed`], for a bot: from its numbers it could work back to `seed`, and so
    /// foretell those of its foe.
    pub(crate) fn one_way_seed(seed: i64, parts: &[u64]) -> i64 {
        let start = Sha256::new().chain_update(seed.to_le_bytes());
        let hash =
            parts.iter().fold(start, |hash, part| hash.chain_update(part.to_le_bytes())).finalize();
        i64::from_le_bytes(*hash.first_chunk().expect("the hash has 32 bytes"))
    }

    /// A number from 0 to `most`, each as likely as any other.
    pub(crate) fn up_to(&mut self, most: u64) -> u64 {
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
