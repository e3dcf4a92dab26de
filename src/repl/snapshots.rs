//! A cache of earlier interpreter states, which shortens replays and never changes a result.
//!
//! A snapshot costs as much as the state is large: it is cloned, and then copied on the next write.
//! So one is taken only after the entries since the last have run for longer than that would take.

use std::time::Duration;

use crate::interpreter::MEMORY_LIMIT;

const MAX_SNAPSHOTS: usize = 8;
const MIN_INTERVAL: Duration = Duration::from_millis(10);
/// Longer than it takes to copy the largest state, and short enough to replay after a mistake.
pub(super) const MAX_INTERVAL: Duration = Duration::from_millis(250);
/// More than it takes to count and to copy a byte of values.
const NANOSECONDS_PER_BYTE: u64 = 2;

struct Snapshot<State> {
    /// The number of script lines or of the debugger's stops before it.
    position: usize,
    state: State,
    /// The memory that its values take, if no other state shares them.
    bytes: usize,
}

pub(super) struct Snapshots<State> {
    /// In rising order of position.
    states: Vec<Snapshot<State>>,
    /// The longest time between two snapshots of a small state.
    interval: Duration,
    work_in_all: Duration,
    work_since_latest: Duration,
}

impl<State: Clone> Snapshots<State> {
    pub(super) fn new(interval: Duration) -> Self {
        Self {
            states: Vec::new(),
            interval,
            work_in_all: Duration::ZERO,
            work_since_latest: Duration::ZERO,
        }
    }

    pub(super) fn count_work(&mut self, work: Duration) {
        self.work_in_all += work;
        self.work_since_latest += work;
    }

    pub(super) fn is_due(&self) -> bool {
        self.time_left().is_zero()
    }

    /// Copying a state is faster than building it, so the work in all bounds a snapshot's cost.
    pub(super) fn time_left(&self) -> Duration {
        let bytes = self.states.last().map_or(0, |latest| latest.bytes) as u64;
        let longest =
            Duration::from_nanos(bytes * NANOSECONDS_PER_BYTE).clamp(self.interval, MAX_INTERVAL);
        (self.work_in_all / 4).clamp(MIN_INTERVAL, longest).saturating_sub(self.work_since_latest)
    }

    /// Replaces any at or after the position. Together they keep within the limit on memory.
    pub(super) fn take(&mut self, position: usize, state: &State, bytes: usize) {
        let states = &mut self.states;
        states.retain(|snapshot| snapshot.position < position);
        // Undo seldom goes far, so the gaps may grow with their distance from the present.
        let gap_without = |&index: &usize| {
            let before = index.checked_sub(1).map_or(0, |before| states[before].position);
            let after = states[index + 1].position;
            (after - before).saturating_mul(16) / (position - after)
        };
        if states.len() == MAX_SNAPSHOTS
            && let Some(index) = (0..MAX_SNAPSHOTS - 1).min_by_key(gap_without)
        {
            states.remove(index);
        }
        while !states.is_empty()
            && bytes + states.iter().map(|snapshot| snapshot.bytes).sum::<usize>() > MEMORY_LIMIT
        {
            states.remove(0);
        }
        states.push(Snapshot { position, state: state.clone(), bytes });
        self.work_since_latest = Duration::ZERO;
    }

    /// Drops those after the position, which must have one unless it is the start.
    pub(super) fn truncate(&mut self, position: usize) {
        self.states.retain(|snapshot| snapshot.position <= position);
        self.work_since_latest = Duration::ZERO;
    }

    /// The position of the latest state that passes the test, or else 0.
    pub(super) fn latest_position_where(&self, test: impl Fn(&State) -> bool) -> usize {
        self.states
            .iter()
            .rfind(|snapshot| test(&snapshot.state))
            .map_or(0, |snapshot| snapshot.position)
    }

    pub(super) fn latest_up_to(&self, position: usize) -> Option<(usize, State)> {
        self.states
            .iter()
            .rfind(|snapshot| snapshot.position <= position)
            .map(|snapshot| (snapshot.position, snapshot.state.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copying_stays_a_small_share_of_the_work() {
        let mut snapshots = Snapshots::new(MAX_INTERVAL);
        let (entry, mut copying) = (Duration::from_micros(20), Duration::ZERO);
        for position in 1..=200_000 {
            snapshots.count_work(entry);
            if snapshots.is_due() {
                snapshots.take(position as usize, &(), 0);
                // Each entry has added to the state, which the next entry must copy.
                copying += entry / 100 * position;
                snapshots.count_work(entry / 100 * position);
            }
        }
        assert!(copying < entry * 200_000 / 4, "{copying:?}");
        assert_eq!(snapshots.states.len(), MAX_SNAPSHOTS);
        assert!(snapshots.latest_up_to(200_000).unwrap().0 > 180_000);
        assert!(snapshots.latest_up_to(100_000).is_some());
    }
}
