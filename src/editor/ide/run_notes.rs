//! What each line did when the script ran.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::text::{ByFile, Place, line_index};
use crate::diagnostic::{Span, clipped};
use crate::interpreter::{BattleView, Outcome, ScriptEvent, Value};
use crate::language::tr;
use crate::session::Listener;
use crate::solvers::battle::{Action, Event, Sixths, Tank, TankId};

/// The greatest length of a result in a hint, in characters.
pub(super) const LONGEST_RESULT: usize = 200;

#[derive(Default)]
pub(super) struct RunNotes {
    pub(super) files: ByFile<FileNotes>,
    /// The `END` of the next outcome.
    ending: Option<Span>,
}

/// The notes of one file, by line.
#[derive(Default)]
pub(super) struct FileNotes {
    pub(super) orders: BTreeMap<usize, OrderNote>,
    pub(super) results: BTreeMap<usize, ResultNote>,
    /// What each message gives, by the line of its `START`.
    pub(super) messages: BTreeMap<usize, String>,
}

pub(super) struct OrderNote {
    /// The tank in the order's first run.
    pub(super) tank: Arc<str>,
    /// Where the first action starts and the last one ends.
    start: usize,
    pub(super) end: usize,
    pub(super) runs: usize,
    /// What the order's first run did, unless the tank was destroyed: the second, and the shot or
    /// else the last action with the tank's state after it.
    pub(super) second: u32,
    pub(super) effect: Option<(Action, Tank)>,
    pub(super) shots: usize,
    pub(super) misses: usize,
    pub(super) hits: usize,
    pub(super) first_hit: Option<(Arc<str>, Sixths)>,
}

/// What a line has printed or closed.
pub(super) struct ResultNote {
    pub(super) end: usize,
    pub(super) runs: usize,
    /// The result of the line's first run.
    pub(super) text: String,
}

impl RunNotes {
    fn order_mut(&mut self, order: &Span) -> Option<&mut OrderNote> {
        self.files.get_or_default(&order.line.file).orders.get_mut(&line_index(order.line_number()))
    }

    fn battle_event(&mut self, battle: BattleView, event: &Event<Span>) {
        let name = |tank: TankId| &battle.names[tank.index()];
        match *event {
            Event::Obeyed { second, tank, action, ref order, after } => {
                self.order(order, name(tank), second, Some((action, after)));
            }
            Event::Ignored { second, tank, ref order, .. } => {
                self.order(order, name(tank), second, None);
            }
            Event::ShotLeft { ref shot, .. } => {
                self.order_mut(&shot.order).into_iter().for_each(|note| note.misses += 1);
            }
            Event::Hit(ref hit) => {
                for shot in &hit.shots {
                    let Some(note) = self.order_mut(&shot.order) else { continue };
                    note.hits += 1;
                    // Of several shots in one line, the one to tell of is the first that hits.
                    if let (Some((_, tank)), 1, 1) = (&mut note.effect, note.runs, note.hits) {
                        tank.heading = shot.heading;
                    }
                    note.first_hit.get_or_insert((name(hit.tank).clone(), hit.time));
                }
            }
            _ => {}
        }
    }

    fn order(&mut self, span: &Span, tank: &Arc<str>, second: u32, effect: Option<(Action, Tank)>) {
        let Place { file, range } = Place::of(span);
        let (start, end) = (range.start.column, range.end.column);
        let new = || OrderNote {
            tank: tank.clone(),
            start,
            end,
            runs: 0,
            second,
            effect,
            shots: 0,
            misses: 0,
            hits: 0,
            first_hit: None,
        };
        let note =
            self.files.get_or_default(&file).orders.entry(range.start.line).or_insert_with(new);
        (note.runs, note.end) = (note.runs + usize::from(start == note.start), note.end.max(end));
        if note.runs == 1 && note.shots == 0 {
            note.effect = effect;
        }
        note.shots += usize::from(matches!(effect, Some((Action::Shoot, _))));
    }

    /// Notes a result at the end of this place.
    fn result(&mut self, Place { file, range }: Place, text: impl FnOnce() -> String) {
        let (line, end) = (range.end.line, range.end.column);
        let new = || ResultNote { end, runs: 0, text: clipped(&text(), LONGEST_RESULT).into() };
        self.files.get_or_default(&file).results.entry(line).or_insert_with(new).runs += 1;
    }

    /// A case that closes without an `END` has its result on its first line.
    fn case(&mut self, outcome: &Outcome) {
        let Some(case) = outcome.case() else { return };
        let place = Place::of(self.ending.take().as_ref().unwrap_or(&case.opener));
        if let Outcome::Message(message) = outcome {
            let messages = &mut self.files.get_or_default(&place.file).messages;
            messages.insert(place.line(), message.text.clone());
        } else {
            self.result(place, || {
                let text = outcome.to_string();
                let lines: Vec<_> = text.lines().take(LONGEST_RESULT).collect();
                tr!("result: {result}", result = lines.join(", "))
            });
        }
    }

    fn print(&mut self, value: &Value, span: &Span) {
        // A hint would only repeat a plain string.
        let written = span.text();
        let inner = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        if inner.is_some_and(|content| !content.contains(['"', '{'])) {
            return;
        }
        self.result(Place::of(&span.part(written.len()..written.len())), || {
            let text = value.as_text().map(|text| clipped(&text, LONGEST_RESULT).into_owned());
            tr!("prints {text}", text = text.unwrap_or_else(|| value.preview()))
        });
    }
}

impl Listener for RunNotes {
    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.case(outcome);
        Ok(())
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        match event {
            ScriptEvent::Battle(battle, event) => self.battle_event(battle, event),
            ScriptEvent::Ending(span) => self.ending = Some(span.clone()),
            ScriptEvent::TestEnded { .. } => self.ending = None,
            ScriptEvent::ClosedQuietly(outcome) => self.case(outcome),
            ScriptEvent::Printing(value, span) => self.print(value, span),
            _ => {}
        }
        Ok(())
    }
}
