//! Where each tank and each shot is at any time, and when nothing moves.

use serde::Serialize;

use crate::diagnostic::Span;
use crate::report::event_facts::EventFacts;
use crate::report::recording::Recording;
use crate::solvers::battle::{Action, Event, Point, Shot, Sixths, Tank, TankId};

const SECOND: u64 = 6;
/// A shorter wait is played in full.
const SHORTEST_IDLE_PERIOD: u64 = 5 * SECOND;

#[derive(Serialize)]
pub(super) struct Motion<'a> {
    end: u64,
    /// In order of declaration.
    tanks: Vec<TankTrack<'a>>,
    /// In order of firing, so that a shot's number is its index.
    shots: Vec<Flight>,
    /// In order of time.
    idle: Vec<IdlePeriod>,
}

/// Where something is at a time.
#[derive(Clone, Copy, Serialize)]
struct Waypoint {
    time: u64,
    x: u64,
    y: u64,
}

/// A tank's way over the field, as keyframes between which it moves evenly or not at all.
#[derive(Serialize)]
struct TankTrack<'a> {
    name: &'a str,
    /// The first is the start, and the last the hit or the end of the battle.
    keyframes: Vec<Keyframe>,
    /// The entry of the hit that destroys the tank.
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

/// A shot's way over the field, from its firing to its end.
#[derive(Serialize)]
struct Flight {
    tank: usize,
    facing: u16,
    from: Waypoint,
    to: Waypoint,
    /// The entry of the `SHOOT`.
    fired: usize,
    /// The entry in which the shot hits or leaves the field; `None` if it flies on in an open battle.
    gone: Option<usize>,
}

/// Whole seconds in which nothing happens or moves. The page hurries through them, since a battle
/// may stand still for a billion seconds.
#[derive(Serialize)]
struct IdlePeriod {
    from: u64,
    to: u64,
}

impl<'a> Motion<'a> {
    pub(super) fn of(battle: &'a Recording) -> Self {
        let last_second = battle.outcome.as_ref().map_or(battle.clock, |outcome| outcome.ended);
        let end = Sixths::new(last_second, 0);
        let placed = battle.names.iter().zip(&battle.tanks);
        let mut tanks: Vec<_> =
            placed.map(|(name, placed)| TankTrack::new(name, placed.tank)).collect();
        let mut shots = Vec::new();
        // The log opens with one entry for each tank.
        for (entry, event) in (tanks.len()..).zip(&battle.events) {
            let (time, EventFacts { tank, at: Some(at), .. }) =
                (event.time(), EventFacts::of(event))
            else {
                continue;
            };
            let track = &mut tanks[tank.index()];
            match *event {
                Event::Obeyed { second, action, after, .. } => {
                    track.tank = after;
                    track.mark(entry, time, at);
                    if action == Action::Shoot {
                        shots.push(Flight::new(entry, second, tank, after, end));
                    }
                }
                Event::StoppedAtWall { at: wall, .. } => {
                    track.tank = Tank { at: wall, moving: false, ..track.tank };
                    track.mark(entry, time, at);
                }
                Event::Hit(_) => {
                    track.hit = Some(entry);
                    track.mark(entry, time, at);
                }
                _ => {}
            }
            for shot in ended_shots(event) {
                if let Some(flight) =
                    usize::try_from(shot.number).ok().and_then(|index| shots.get_mut(index))
                {
                    (flight.to, flight.gone) = (Waypoint::new(time, at), Some(entry));
                }
            }
        }
        for track in tanks.iter_mut().filter(|track| track.hit.is_none()) {
            track.mark(battle.tanks.len() + battle.events.len(), end, track.place_at(end));
        }
        let idle = idle_periods(battle, &tanks, &shots, end);
        Self { end: end.0, tanks, shots, idle }
    }
}

impl Waypoint {
    fn new(time: Sixths, at: Point) -> Self {
        Self { time: time.0, x: at.x.0, y: at.y.0 }
    }
}

impl<'a> TankTrack<'a> {
    fn new(name: &'a str, tank: Tank) -> Self {
        let mut track = Self { name, keyframes: Vec::new(), hit: None, tank };
        track.mark(0, Sixths(0), tank.at.into());
        track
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

impl Flight {
    /// The flight as far as the `end` of the recording, which holds until an event ends the shot.
    fn new(entry: usize, second: u32, by: TankId, tank: Tank, end: Sixths) -> Self {
        let (start, heading) = (Sixths::new(second, 0), tank.heading);
        let shot = Shot { number: 0, by, fired: second, from: tank.at, heading, order: () };
        let from = Waypoint::new(start, tank.at.into());
        let to = shot.place_at(end.max(start)).map_or(from, |at| Waypoint::new(end, at));
        Self { tank: by.index(), facing: heading.degrees(), from, to, fired: entry, gone: None }
    }
}

/// The shots that hit or leave the field in this event.
fn ended_shots(event: &Event<Span>) -> &[Shot<Span>] {
    match event {
        Event::ShotLeft { shot, .. } => std::slice::from_ref(shot),
        Event::Hit(hit) => &hit.shots,
        _ => &[],
    }
}

fn idle_periods(
    battle: &Recording,
    tanks: &[TankTrack],
    shots: &[Flight],
    end: Sixths,
) -> Vec<IdlePeriod> {
    let instants = battle.events.iter().map(Event::time).chain([end]);
    let mut busy: Vec<_> = instants.map(|Sixths(time)| time..time).collect();
    busy.extend(shots.iter().map(|shot| shot.from.time..shot.to.time));
    for [from, to] in tanks.iter().flat_map(|track| track.keyframes.array_windows()) {
        let (from, to) = (from.waypoint, to.waypoint);
        if (from.x, from.y) != (to.x, to.y) {
            busy.push(from.time..to.time);
        }
    }
    busy.sort_unstable_by_key(|stretch| stretch.start);

    let (mut periods, mut still_since) = (Vec::new(), 0_u64);
    for stretch in busy {
        // The first still second is left for the eye, and for an explosion to fade.
        let from = still_since.next_multiple_of(SECOND) + SECOND;
        if stretch.start >= from + SHORTEST_IDLE_PERIOD {
            periods.push(IdlePeriod { from, to: stretch.start });
        }
        still_since = still_since.max(stretch.end);
    }
    periods
}
