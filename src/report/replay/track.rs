//! Each tank's way over the field, as keyframes between which it moves evenly or not at all.

use std::ops::Range;

use serde::Serialize;

use super::waypoint::{Waypoint, numbered_events};
use crate::report::recording::Recording;
use crate::solvers::battle::{Event, Point, Sixths, Tank};

#[derive(Serialize)]
pub(super) struct TankTrack<'a> {
    name: &'a str,
    /// The first is the start, and the last the hit or the end of the battle.
    keyframes: Vec<Keyframe>,
    /// The entry of the hit that destroys it.
    hit: Option<usize>,
    /// The tank as of the latest keyframe.
    #[serde(skip)]
    tank: Tank,
}

#[derive(Serialize)]
struct Keyframe {
    entry: usize,
    #[serde(flatten)]
    waypoint: Waypoint,
    facing: u16,
}

/// The tracks, in order of declaration.
pub(super) fn tracks(battle: &Recording, end: Sixths) -> Vec<TankTrack<'_>> {
    let mut tracks: Vec<_> = battle
        .names
        .iter()
        .zip(&battle.tanks)
        .map(|(name, placed)| TankTrack::new(name, placed.tank))
        .collect();
    for (entry, event) in numbered_events(battle) {
        match *event {
            Event::Obeyed { tank, after, .. } => {
                tracks[tank.index()].change(entry, event.time(), after);
            }
            Event::StoppedAtWall { tank, at, .. } => {
                let track = &mut tracks[tank.index()];
                track.change(entry, event.time(), Tank { at, moving: false, ..track.tank });
            }
            Event::Hit(ref hit) => {
                let track = &mut tracks[hit.tank.index()];
                track.hit = Some(entry);
                track.mark(entry, hit.time, hit.at);
            }
            _ => {}
        }
    }
    let past_the_log = battle.tanks.len() + battle.events.len();
    for track in tracks.iter_mut().filter(|track| track.hit.is_none()) {
        track.mark(past_the_log, end, track.place_at(end));
    }
    tracks
}

impl<'a> TankTrack<'a> {
    fn new(name: &'a str, tank: Tank) -> Self {
        let mut track = Self { name, keyframes: Vec::new(), hit: None, tank };
        track.mark(0, Sixths(0), tank.place_after(0));
        track
    }

    /// The times during which the tank drives.
    pub(super) fn drives(&self) -> impl Iterator<Item = Range<u64>> {
        let waypoints = self.keyframes.iter().map(|keyframe| keyframe.waypoint);
        let legs = waypoints.clone().zip(waypoints.skip(1));
        legs.filter(|(from, to)| !from.is_at_place_of(*to)).map(|(from, to)| from.time..to.time)
    }

    fn change(&mut self, entry: usize, time: Sixths, tank: Tank) {
        self.tank = tank;
        self.mark(entry, time, tank.place_after(0));
    }

    fn mark(&mut self, entry: usize, time: Sixths, at: Point) {
        let (waypoint, facing) = (Waypoint::new(time, at), self.tank.heading.degrees());
        self.keyframes.push(Keyframe { entry, waypoint, facing });
    }

    /// Where the tank is at a later time, with no event in between.
    fn place_at(&self, time: Sixths) -> Point {
        let since = self.keyframes.last().map_or(0, |keyframe| keyframe.waypoint.time);
        // Only a standing tank goes longer than this without an event: a wall stops any other.
        self.tank.place_after(u8::try_from(time.0 - since).unwrap_or(0))
    }
}
