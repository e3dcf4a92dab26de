//! Shrinks a message: first its length, then its characters.

use super::{Halt, Shrink, Shrinker};
use crate::contest::case::MessageInput;

/// The letters that may stand in for others, plainest first. The cipher wraps only the first.
const PLAIN: [&str; 2] = ["A", "F"];

impl Shrink for MessageInput {
    fn complexity(&self) -> impl Ord + use<> {
        let others = PLAIN.map(|letter| self.text.len() - self.text.matches(letter).count());
        (self.text.len(), others)
    }

    fn simplify(shrinker: &mut Shrinker<Self>) -> Result<(), Halt> {
        shrinker.attempt_in_chunks(shrinker.best.text.len(), |case, chunk| {
            case.text.replace_range(chunk, "");
        })?;
        PLAIN.into_iter().try_for_each(|letter| {
            shrinker.attempt_in_chunks(shrinker.best.text.len(), |case, chunk| {
                case.text.replace_range(chunk.clone(), &letter.repeat(chunk.len()));
            })
        })
    }
}
