//! Each shot's way over the field, from its firing to its end.

use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;

use super::waypoint::{Waypoint, numbered_events};
use crate::diagnostic::Span;
use crate::report::recording::Recording;
use crate::solvers::battle::{Action, Event, Shot, Sixths};

#[derive(Serialize)]
pub(super) struct Flight {
    tank: usize,
    facing: u16,
    from: Waypoint,
    to: Waypoint,
    /// The entry of its `SHOOT`.
    fired: usize,
    /// The entry in which it hits or leaves the field; `None` if it flies on in an open battle.
    gone: Option<usize>,
}

impl Flight {
    pub(super) fn duration(&self) -> Range<u64> {
        self.from.time..self.to.time
    }
}

/// The flights, in order of firing.
pub(super) fn flights(battle: &Recording, end: Sixths) -> Vec<Flight> {
    let endings = endings(battle);
    let firings = numbered_events(battle).filter_map(|(entry, event)| match *event {
        Event::Obeyed { action: Action::Shoot, second, tank, after, .. } => {
            Some((entry, second, tank, after))
        }
        _ => None,
    });
    let flights = firings.zip(0..).map(|((entry, fired, by, tank), number)| {
        let from = Waypoint::new(Sixths::new(fired, 0), tank.place_after(0));
        let (gone, to) = endings.get(&number).copied().unzip();
        let to = to.unwrap_or_else(|| {
            let shot = Shot { number, by, fired, from: tank.at, heading: tank.heading, order: () };
            shot.place_at(end).map_or(from, |at| Waypoint::new(end, at))
        });
        Flight { tank: by.index(), facing: tank.heading.degrees(), from, to, fired: entry, gone }
    });
    flights.collect()
}

/// The entry and place at which shots end, by their numbers.
fn endings(battle: &Recording) -> HashMap<u64, (usize, Waypoint)> {
    let mut endings = HashMap::new();
    for (entry, event) in numbered_events(battle) {
        let (shots, at): (&[Shot<Span>], _) = match event {
            Event::ShotLeft { shot, at, .. } => (std::slice::from_ref(shot), *at),
            Event::Hit(hit) => (&hit.shots, hit.at),
            _ => continue,
        };
        let ending = (entry, Waypoint::new(event.time(), at));
        endings.extend(shots.iter().map(|shot| (shot.number, ending)));
    }
    endings
}
