//! Makes failing input as small and plain as it can be while it stays legal and still fails.
//!
//! An edit is kept only if it lowers the input's complexity, so shrinking always ends.

mod battle;
mod message;
mod tournament;

use std::cmp::Ordering;
use std::ops::Range;

use crate::contest::case::{AmbiguityPolicy, ContestCase};

/// A long list is cut into about this many chunks, so that one that must stay long costs few runs.
const MAX_CHUNKS: usize = 128;

/// Shrinking must end now, with the best input so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halt;

pub(super) trait Shrink: Clone {
    /// The input with the lower complexity is the better one to show.
    fn complexity(&self) -> impl Ord + use<Self>;

    /// Attempts each kind of edit once.
    fn simplify(shrinker: &mut Shrinker<Self>) -> Result<(), Halt>;
}

pub(super) struct Shrinker<'a, T> {
    best: T,
    still_fails: &'a mut dyn FnMut(&T) -> Result<bool, Halt>,
}

#[derive(PartialEq, Eq)]
enum EditVerdict {
    Kept,
    Refused,
    /// The change made no difference to the complexity.
    Pointless,
}

/// Offers `still_fails` ever simpler input, and gives the last that it has accepted. Also tells
/// whether shrinking ran to its end.
///
/// All the input is legal and unambiguous, and once it is ordinary it stays so.
pub(super) fn shrink<C: ContestCase + Shrink>(
    start: &[C],
    mut still_fails: impl FnMut(&[C]) -> Result<bool, Halt>,
) -> (Vec<C>, bool) {
    let is_unusual = |cases: &[C]| cases.iter().any(|case| case.oddity().is_some());
    let mut may_be_unusual = is_unusual(start);
    let mut if_allowed = |cases: &Vec<C>| {
        let is_kept = !cases.is_empty()
            && cases.iter().all(|case| case.is_legal(AmbiguityPolicy::Avoided))
            && (may_be_unusual || !is_unusual(cases))
            && still_fails(cases)?;
        may_be_unusual &= !is_kept || is_unusual(cases);
        Ok(is_kept)
    };
    let mut shrinker = Shrinker { best: start.to_vec(), still_fails: &mut if_allowed };
    let ending = shrinker.repeat(Shrink::simplify);
    (shrinker.best, ending.is_ok())
}

/// Like [`shrink`], for a test that never halts it.
pub(super) fn simplest<C: ContestCase + Shrink>(
    start: &[C],
    mut shows: impl FnMut(&[C]) -> bool,
) -> Vec<C> {
    shrink(start, |cases| Ok(shows(cases))).0
}

impl<T: Shrink> Shrinker<'_, T> {
    /// Keeps the edit if the input gets simpler and still fails, and tells whether it did.
    fn attempt(&mut self, edit: impl FnOnce(&mut T)) -> Result<bool, Halt> {
        Ok(self.try_edit(edit)? == EditVerdict::Kept)
    }

    /// Attempts an edit on all of a list's items; where it is refused, on each half, and so on.
    fn attempt_in_chunks(
        &mut self,
        items: usize,
        edit: impl Fn(&mut T, Range<usize>),
    ) -> Result<(), Halt> {
        let finest = (items / MAX_CHUNKS).max(1);
        let mut chunks = Vec::from_iter((items > 0).then_some(0..items));
        while let Some(chunk) = chunks.pop() {
            let outcome = self.try_edit(|input| edit(input, chunk.clone()))?;
            if outcome == EditVerdict::Refused && chunk.len() > finest {
                // The later half goes first, so that an edit may remove its items.
                let middle = chunk.start.midpoint(chunk.end);
                chunks.extend([chunk.start..middle, middle..chunk.end]);
            }
        }
        Ok(())
    }

    fn try_edit(&mut self, edit: impl FnOnce(&mut T)) -> Result<EditVerdict, Halt> {
        let mut edited = self.best.clone();
        edit(&mut edited);
        Ok(match edited.complexity().cmp(&self.best.complexity()) {
            Ordering::Less if (self.still_fails)(&edited)? => {
                self.best = edited;
                EditVerdict::Kept
            }
            Ordering::Equal => EditVerdict::Pointless,
            Ordering::Less | Ordering::Greater => EditVerdict::Refused,
        })
    }

    /// Runs `pass` until it gains nothing.
    fn repeat(&mut self, pass: impl Fn(&mut Self) -> Result<(), Halt>) -> Result<(), Halt> {
        loop {
            let before = self.best.complexity();
            pass(self)?;
            if self.best.complexity() == before {
                return Ok(());
            }
        }
    }
}

/// Several cases stay where a mistake needs them, as when state is left from one to the next.
impl<C: Shrink> Shrink for Vec<C> {
    fn complexity(&self) -> impl Ord + use<C> {
        (self.len(), self.iter().map(C::complexity).collect::<Vec<_>>())
    }

    fn simplify(shrinker: &mut Shrinker<Self>) -> Result<(), Halt> {
        shrinker.attempt_in_chunks(shrinker.best.len(), |cases, chunk| drop(cases.drain(chunk)))?;
        for index in (0..shrinker.best.len()).rev() {
            let best = shrinker.best[index].clone();
            let still_fails =
                &mut |case: &C| shrinker.attempt(|cases| cases[index].clone_from(case));
            C::simplify(&mut Shrinker { best, still_fails })?;
        }
        Ok(())
    }
}
