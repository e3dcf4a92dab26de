//! The list beside the field: each tank's start and each event, in the words of the trace.

use serde::Serialize;

use super::quotation::Quotations;
use crate::diagnostic::{Span, clipped, visible};
use crate::language::InEachLanguage;
use crate::report::event_facts::{EventFacts, EventKind};
use crate::report::narrative::Narrator;
use crate::report::recording::Recording;
use crate::report::short_paths::ShortPaths;
use crate::solvers::battle::Event;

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
    kind: EventKind,
    tank: usize,
    /// The second tank of a meeting.
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<usize>,
    text: InEachLanguage<String>,
    /// An index into the quotations, if a line of the script caused the event.
    quotation: Option<usize>,
}

impl Log {
    pub(super) fn of(battle: &Recording) -> Self {
        let orders = battle.events.iter().filter_map(|event| EventFacts::of(event).running_line());
        let paths = ShortPaths::of(battle.tanks.iter().map(|placed| &placed.line).chain(orders));
        let narrator = Narrator::new(battle.view()).with_short_paths(&paths);
        let mut quotations = Quotations::default();
        // What a league does itself has no line.
        let mut quote = |span: &Span| {
            let place = || narrator.line(span);
            (span.line_number() > 0).then(|| quotations.add(span, &place))
        };

        let mut entries = Vec::new();
        for (tank, placed) in battle.tanks.iter().enumerate() {
            entries.push(LogEntry {
                time: 0,
                kind: EventKind::Start,
                tank,
                other: None,
                text: InEachLanguage::new(|| Narrator::placement(&battle.names[tank], placed.tank)),
                quotation: quote(&placed.line),
            });
        }
        for event in &battle.events {
            let facts = EventFacts::of(event);
            entries.push(LogEntry {
                time: event.time().0,
                // The page has no styles of its own for these two kinds.
                kind: match facts.kind {
                    EventKind::WallTurn => EventKind::Wall,
                    EventKind::Bot => EventKind::Order,
                    kind => kind,
                },
                tank: facts.tank.index(),
                other: match event {
                    Event::Met { tanks: [_, second], .. } => Some(second.index()),
                    _ => None,
                },
                text: InEachLanguage::new(|| shown(&narrator.event(event))),
                quotation: facts.running_line().and_then(&mut quote),
            });
        }
        Self { entries, quotations }
    }
}

/// A print keeps its line breaks.
fn shown(text: &str) -> String {
    clipped(text, TEXT_LIMIT).split('\n').map(visible).collect::<Vec<_>>().join("\n")
}
