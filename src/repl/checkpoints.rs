//! Snapshots of the interpreter: close together near the present, ever sparser further back.
//!
//! Of n entries only about log₂ n have one, as each may keep large values alive.

use crate::interpreter::Interpreter;

/// Snapshots by the number of entries before them, in rising order. The first is that of none.
#[derive(Clone, Debug)]
pub(super) struct Checkpoints(Vec<(usize, Interpreter)>);

impl Checkpoints {
    pub(super) fn new(start: &Interpreter) -> Self {
        Self(vec![(0, start.clone())])
    }

    pub(super) fn latest(&self) -> (usize, &Interpreter) {
        let (position, snapshot) = self.0.last().expect("the first checkpoint is always kept");
        (*position, snapshot)
    }

    pub(super) fn up_to(&self, position: usize) -> Self {
        Self(self.0.iter().take_while(|(at, _)| *at <= position).cloned().collect())
    }

    /// Takes a snapshot at `position`, if one is wanted there in a timeline of this `length`.
    pub(super) fn offer(&mut self, position: usize, length: usize, state: &Interpreter) {
        if is_wanted(position, length) {
            self.0.retain(|(at, _)| is_wanted(*at, length));
            self.0.push((position, state.clone()));
        }
    }
}

/// A position lasts twice as long as the greatest power of two that divides it.
fn is_wanted(position: usize, length: usize) -> bool {
    position == 0 || (length - position) >> position.trailing_zeros() < 2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wanted(length: usize) -> Vec<usize> {
        (0..=length).filter(|&position| is_wanted(position, length)).collect()
    }

    #[test]
    fn few_snapshots_are_kept() {
        assert_eq!(wanted(100), [0, 64, 80, 88, 96, 98, 99, 100]);
        assert_eq!(wanted(10_000).len(), 15);
    }

    #[test]
    fn going_back_replays_little_more_than_it_undoes() {
        for length in 1..300 {
            let wanted = wanted(length);
            for target in 0..=length {
                let start = wanted.iter().rfind(|&&position| position <= target).unwrap();
                assert!(target - start <= 3 * (length - target), "{target} of {length}");
            }
        }
    }
}
