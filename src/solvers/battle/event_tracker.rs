//! The observer that explains a battle: it remembers who fired what, and tells [`Event`]s.
//!
//! It decides nothing. The engine says which tanks are hit and when.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use super::engine::{Battle, Impact, Observer, living};
use super::event::{Event, Hit, Shot};
use super::geometry::{LAST_LINE, Point, Sixths};
use super::shots::SPEED;
use super::tank::{Action, Tank, TankId};

/// The sixths of a second at which two tanks can first meet.
const MEETING_SIXTHS: [u8; 2] = [3, 6];
/// The shots in a shared batch.
const BATCH: usize = 128;

/// The orders behind a tank's present course.
#[derive(Clone, Debug)]
struct Course<Tag> {
    /// The latest `MOVE` or `TURN`, and its rank among all orders.
    set_by: Option<(u64, Tag)>,
    /// A `TURN` of this second that took the tank off the wall while it was moving.
    saved_by: Option<Tag>,
}

#[derive(Clone, Debug)]
pub(crate) struct EventTracker<Tag> {
    orders_seen: u64,
    shots_fired: u64,
    /// The number of shots in flight and of those that have hit.
    shots_kept: usize,
    in_flight: Vec<Shot<Tag>>,
    /// Full batches of shots that come before `in_flight`. Clones share them, so that a snapshot
    /// stays cheap however many shots are fired in one second.
    full_batches: Vec<Rc<[Shot<Tag>]>>,
    courses: Vec<Course<Tag>>,
    met: BTreeSet<[TankId; 2]>,
    events: VecDeque<Event<Tag>>,
}

impl<Tag: Clone> EventTracker<Tag> {
    pub(crate) fn new() -> Self {
        Self {
            orders_seen: 0,
            shots_fired: 0,
            shots_kept: 0,
            in_flight: Vec::new(),
            full_batches: Vec::new(),
            courses: Vec::new(),
            met: BTreeSet::new(),
            events: VecDeque::new(),
        }
    }

    /// Gives the order to the battle, and notes it.
    pub(crate) fn order(&mut self, battle: &mut Battle, tank: TankId, action: Action, order: Tag) {
        let (second, before) = (battle.clock(), battle.tank(tank));
        if !before.alive {
            self.events.push_back(Event::Ignored { second, tank, action, order });
            return;
        }
        battle.order(tank, action);
        self.note_course(tank, before, action, &order);
        if action == Action::Shoot {
            self.in_flight.push(Shot {
                number: self.shots_fired,
                by: tank,
                fired: second,
                from: before.at,
                heading: before.heading,
                order: order.clone(),
            });
            (self.shots_fired, self.shots_kept) = (self.shots_fired + 1, self.shots_kept + 1);
            if self.in_flight.len() >= BATCH {
                self.full_batches.push(self.in_flight.drain(..).collect());
            }
        }
        self.events.push_back(Event::Obeyed {
            second,
            tank,
            action,
            order,
            after: battle.tank(tank),
        });
    }

    pub(crate) fn shots_kept(&self) -> usize {
        self.shots_kept
    }

    /// Takes the earliest event that has not been taken.
    pub(crate) fn next_event(&mut self) -> Option<Event<Tag>> {
        self.events.pop_front()
    }

    fn note_course(&mut self, tank: TankId, before: Tank, action: Action, order: &Tag) {
        if self.courses.len() <= tank.index() {
            self.courses.resize(tank.index() + 1, Course { set_by: None, saved_by: None });
        }
        self.orders_seen += 1;
        let course = &mut self.courses[tank.index()];
        match action {
            Action::Move | Action::Stop => course.saved_by = None,
            Action::Turn(_) if before.presses_on_wall() => course.saved_by = Some(order.clone()),
            Action::Turn(_) | Action::Shoot => {}
        }
        if matches!(action, Action::Move | Action::Turn(_)) {
            course.set_by = Some((self.orders_seen, order.clone()));
        }
    }

    fn note_meetings(&mut self, second: u32, tanks: &[Tank], impacts: &[Impact]) {
        for sixth in MEETING_SIXTHS {
            let gone = |id| impacts.iter().any(|impact| impact.tank == id && impact.sixth < sixth);
            let present: Vec<_> = living(tanks)
                .filter(|&(id, _)| !gone(id))
                .map(|(id, tank)| (id, tank.place_after(sixth)))
                .collect();
            for (index, &(first, at)) in present.iter().enumerate() {
                for &(other, _) in present[index + 1..].iter().filter(|(_, place)| *place == at) {
                    let pair = [first, other];
                    if let Some(order) = self.latest_course(pair, tanks)
                        && self.met.insert(pair)
                    {
                        let time = Sixths::new(second, sixth);
                        self.events.push_back(Event::Met { time, tanks: pair, at, order });
                    }
                }
            }
        }
    }

    fn latest_course(&self, pair: [TankId; 2], tanks: &[Tank]) -> Option<Tag> {
        let moving = pair.into_iter().filter(|id| tanks[id.index()].moving);
        let orders = moving.filter_map(|id| self.courses.get(id.index())?.set_by.as_ref());
        orders.max_by_key(|(rank, _)| rank).map(|(_, order)| order.clone())
    }
}

impl<Tag: Clone> Observer for EventTracker<Tag> {
    fn second_begins(&mut self, second: u32, tanks: &[Tank]) {
        for ((tank, state), course) in (0..=u8::MAX).map(TankId).zip(tanks).zip(&mut self.courses) {
            let (at, saved_by) = (state.at, course.saved_by.take());
            if state.presses_on_wall() {
                self.events.push_back(Event::StoppedAtWall { second, tank, at });
            } else if let Some(turn) = saved_by {
                self.events.push_back(Event::DroveOnFromWall { second, tank, at, turn });
            }
        }
    }

    fn second_passes(&mut self, second: u32, tanks: &[Tank], impacts: &[Impact]) {
        if !self.full_batches.is_empty() {
            self.in_flight.splice(..0, std::mem::take(&mut self.full_batches).concat());
        }
        let first_new = self.events.len();
        self.note_meetings(second, tanks, impacts);
        for &Impact { tank, sixth } in impacts {
            let (time, at) = (Sixths::new(second, sixth), tanks[tank.index()].place_after(sixth));
            let shots = self.in_flight.extract_if(.., |shot| shot.place_at(time) == Some(at));
            self.events.push_back(Event::Hit(Hit { time, tank, at, shots: shots.collect() }));
        }
        let end = Sixths::new(second + 1, 0);
        for shot in self.in_flight.extract_if(.., |shot| shot.reaches_boundary() < end) {
            let time = shot.reaches_boundary();
            let at = shot.place_at(time).expect("the boundary is on the field");
            self.shots_kept -= 1;
            self.events.push_back(Event::ShotLeft { time, at, shot });
        }
        self.events.make_contiguous()[first_new..].sort_by_key(Event::time);
    }
}

impl<Tag> Shot<Tag> {
    fn reaches_boundary(&self) -> Sixths {
        let progress = self.from.track(self.heading).progress;
        Sixths::new(self.fired, (LAST_LINE - progress) * 6 / SPEED)
    }

    pub(crate) fn place_at(&self, time: Sixths) -> Option<Point> {
        let flown = u8::try_from(time.0 - Sixths::new(self.fired, 0).0).ok()?;
        (time <= self.reaches_boundary()).then(|| self.from.advanced(self.heading, flown * SPEED))
    }
}
