//! The list beside the field: each tank's start and each event, in the words of the trace.

use indexmap::IndexSet;
use serde::{Serialize, Serializer};

use super::quotation::Quotation;
use crate::diagnostic::{Span, clipped, visible};
use crate::report::narrative::Narrator;
use crate::report::recording::Recording;
use crate::solvers::battle::{Event, TankId};

/// The characters of an entry's text. One hit may list thousands of shots.
const TEXT_LIMIT: usize = 500;

#[derive(Serialize)]
pub(super) struct Log {
    entries: Vec<LogEntry>,
    /// Each stands here once, as the orders of a loop share their lines.
    #[serde(serialize_with = "in_order")]
    quotations: IndexSet<Quotation>,
}

#[derive(Serialize)]
struct LogEntry {
    time: u64,
    kind: EntryKind,
    tank: usize,
    text: String,
    /// An index into the quotations, if a line of the script caused the event.
    quotation: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum EntryKind {
    Start,
    Order,
    Ignored,
    Wall,
    Miss,
    Hit,
    Meeting,
    Print,
}

impl Log {
    pub(super) fn of(battle: &Recording) -> Self {
        let narrator = Narrator(battle.view());
        let mut quotations = IndexSet::new();
        let mut quote = |span| quotations.insert_full(Quotation::of(span, narrator)).0;

        let mut entries = Vec::new();
        for (tank, placed) in battle.tanks.iter().enumerate() {
            let text = Narrator::placement(&battle.names[tank], placed.tank);
            // A league places its tanks without a line.
            let quotation = (placed.line.line_number() > 0).then(|| quote(&placed.line));
            entries.push(LogEntry { time: 0, kind: EntryKind::Start, tank, text, quotation });
        }
        for event in &battle.events {
            let (kind, tank, order) = classify(event);
            entries.push(LogEntry {
                time: event.time().0,
                kind,
                tank: tank.index(),
                text: visible(&clipped(&narrator.event(event), TEXT_LIMIT)).into_owned(),
                quotation: order.map(&mut quote),
            });
        }
        Self { entries, quotations }
    }
}

/// The event's kind, the tank that it is about, and the order that it is.
fn classify(event: &Event<Span>) -> (EntryKind, TankId, Option<&Span>) {
    match event {
        Event::Obeyed { tank, order, .. } => (EntryKind::Order, *tank, Some(order)),
        Event::Ignored { tank, order, .. } => (EntryKind::Ignored, *tank, Some(order)),
        Event::StoppedAtWall { tank, .. } | Event::DroveOnFromWall { tank, .. } => {
            (EntryKind::Wall, *tank, None)
        }
        Event::ShotLeft { shot, .. } => (EntryKind::Miss, shot.by, None),
        Event::HandedOver { tank, line, .. } => (EntryKind::Order, *tank, Some(line)),
        Event::Printed { tank, line, .. } => (EntryKind::Print, *tank, Some(line)),
        Event::Hit(hit) => (EntryKind::Hit, hit.tank, None),
        Event::Met { tanks: [first, _], .. } => (EntryKind::Meeting, *first, None),
    }
}

fn in_order<S: Serializer>(set: &IndexSet<Quotation>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(set)
}
