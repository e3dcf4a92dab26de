//! The list beside the field: each tank's start and each event, in the words of the trace.

use serde::Serialize;

use super::paths::Paths;
use super::quotation::Quotations;
use crate::diagnostic::{Span, clipped, visible};
use crate::language::InEachLanguage;
use crate::report::narrative::Narrator;
use crate::report::recording::Recording;
use crate::solvers::battle::{Event, Shot, TankId};

/// The characters of an entry's text. One hit may list thousands of shots.
const TEXT_LIMIT: usize = 2000;

#[derive(Serialize)]
pub(super) struct Log {
    entries: Vec<LogEntry>,
    #[serde(flatten)]
    quotations: Quotations,
}

#[derive(Serialize)]
struct LogEntry {
    time: u64,
    kind: EntryKind,
    tank: usize,
    /// The second tank of a meeting.
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<usize>,
    text: InEachLanguage<String>,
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
        let orders = battle.events.iter().filter_map(|event| classify(event).2);
        let paths = Paths::of(battle.tanks.iter().map(|placed| &placed.line).chain(orders));
        let mut quotations = Quotations::default();
        // What a league does itself has no line.
        let mut quote = |span: &Span| {
            let place = || paths.shortened(narrator.line(span), [span]);
            (span.line_number() > 0).then(|| quotations.add(span, &place))
        };

        let mut entries = Vec::new();
        for (tank, placed) in battle.tanks.iter().enumerate() {
            entries.push(LogEntry {
                time: 0,
                kind: EntryKind::Start,
                tank,
                other: None,
                text: InEachLanguage::new(|| Narrator::placement(&battle.names[tank], placed.tank)),
                quotation: quote(&placed.line),
            });
        }
        for event in &battle.events {
            let (kind, tank, order) = classify(event);
            let cited = ended_shots(event).iter().map(|shot| &shot.order);
            let text = || shown(&paths.shortened(narrator.event(event), cited.clone()));
            entries.push(LogEntry {
                time: event.time().0,
                kind,
                tank: tank.index(),
                other: match event {
                    Event::Met { tanks: [_, second], .. } => Some(second.index()),
                    _ => None,
                },
                text: InEachLanguage::new(text),
                quotation: order.and_then(&mut quote),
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

fn ended_shots(event: &Event<Span>) -> &[Shot<Span>] {
    match event {
        Event::ShotLeft { shot, .. } => std::slice::from_ref(shot),
        Event::Hit(hit) => &hit.shots,
        _ => &[],
    }
}

/// A print keeps its line breaks.
fn shown(text: &str) -> String {
    clipped(text, TEXT_LIMIT).split('\n').map(visible).collect::<Vec<_>>().join("\n")
}
