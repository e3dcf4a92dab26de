//! The long stretches in which nothing happens or moves. The page hurries through them, since a
//! battle may stand still for a billion seconds.

use serde::Serialize;

use super::flight::Flight;
use super::track::TankTrack;
use crate::report::recording::Recording;
use crate::solvers::battle::Sixths;

const SECOND: u64 = 6;
/// A shorter wait is played as it is.
const SHORTEST: u64 = 5 * SECOND;

/// A wait that the player shortens. It starts and ends on whole seconds.
#[derive(Serialize)]
pub(super) struct IdlePeriod {
    from: u64,
    to: u64,
}

/// In order of time.
pub(super) fn idle_periods(
    battle: &Recording,
    tanks: &[TankTrack],
    shots: &[Flight],
    end: Sixths,
) -> Vec<IdlePeriod> {
    let instants = battle.events.iter().map(|event| event.time().0).chain([end.0]);
    let mut busy: Vec<_> = instants
        .map(|time| time..time)
        .chain(tanks.iter().flat_map(TankTrack::drives))
        .chain(shots.iter().map(Flight::duration))
        .collect();
    busy.sort_unstable_by_key(|stretch| stretch.start);

    let (mut periods, mut still_since) = (Vec::new(), 0_u64);
    for stretch in busy {
        // The first still second is left for the eye, and for an explosion to fade.
        let from = still_since.next_multiple_of(SECOND) + SECOND;
        if stretch.start >= from + SHORTEST {
            periods.push(IdlePeriod { from, to: stretch.start });
        }
        still_since = still_since.max(stretch.end);
    }
    periods
}
