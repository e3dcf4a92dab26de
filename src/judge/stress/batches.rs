//! The endless supply of input, small cases first. Nothing but the seed decides it.

use crate::judge::case::AmbiguityPolicy;
use crate::judge::generate::{Dice, Generate, Size};

/// The first batches, so that a plain mistake is met on plain input.
const OPENING: [(Size, u64); 4] =
    [(Size::Small, 1), (Size::Small, 4), (Size::Small, 16), (Size::Small, 64)];
/// The batches that follow, round and round.
const CYCLE: [Size; 8] = {
    use Size::{Max, Mixed, Small};
    [Small, Mixed, Small, Mixed, Max, Small, Mixed, Mixed]
};
const MOST_CASES: u64 = 256;
/// A batch ends with the case that takes it to this many lines.
pub(super) const FULL_BATCH: usize = 5000;

pub(super) fn batches<C: Generate>(seed: i64) -> impl Iterator<Item = Vec<C>> {
    let mut dice = Dice::seeded(seed);
    let most = C::PROBLEM.most_cases().unwrap_or(MOST_CASES);
    let plan = OPENING.into_iter().chain(CYCLE.into_iter().map(move |size| (size, most)).cycle());
    plan.map(move |(size, cases)| {
        let (mut batch, mut lines) = (Vec::new(), 0);
        while (batch.len() as u64) < cases && lines < FULL_BATCH {
            let case = C::generate(&mut dice, size, AmbiguityPolicy::Avoided);
            lines += case.lines();
            batch.push(case);
        }
        batch
    })
}
