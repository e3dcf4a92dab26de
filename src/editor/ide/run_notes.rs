//! What each line did when the script ran.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::text::{Place, Position, line_index};
use crate::diagnostic::{SourceFile, Span, clipped};
use crate::interpreter::{BattleView, Outcome, ScriptEvent};
use crate::language::tr;
use crate::session::Listener;
use crate::solvers::battle::{Action, Event, Sixths, Tank, TankId};

/// In characters.
pub(super) const LONGEST_RESULT: usize = 200;

#[derive(Default)]
pub(super) struct RunNotes {
    files: Vec<FileNotes>,
    /// The `END` of the next outcome.
    ending: Option<Span>,
}

/// By line.
pub(super) struct FileNotes {
    file: Arc<SourceFile>,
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
    pub(super) fn of_file(&self, file: &SourceFile) -> Option<&FileNotes> {
        self.files.iter().find(|notes| notes.file.is_same_as(file))
    }

    fn file_mut(&mut self, file: &Arc<SourceFile>) -> &mut FileNotes {
        let index =
            self.files.iter().position(|notes| notes.file.is_same_as(file)).unwrap_or_else(|| {
                self.files.push(FileNotes {
                    file: file.clone(),
                    orders: BTreeMap::new(),
                    results: BTreeMap::new(),
                    messages: BTreeMap::new(),
                });
                self.files.len() - 1
            });
        &mut self.files[index]
    }

    fn order_mut(&mut self, order: &Span) -> Option<&mut OrderNote> {
        self.file_mut(&order.line.file).orders.get_mut(&line_index(order.line_number()))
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
        let note = self.file_mut(&file).orders.entry(range.start.line).or_insert_with(new);
        (note.runs, note.end) = (note.runs + usize::from(start == note.start), note.end.max(end));
        if note.runs == 1 && note.shots == 0 {
            note.effect = effect;
        }
        note.shots += usize::from(matches!(effect, Some((Action::Shoot, _))));
    }

    fn result(&mut self, file: &Arc<SourceFile>, end: Position, text: impl FnOnce() -> String) {
        let new = || ResultNote {
            end: end.column,
            runs: 0,
            text: clipped(&text(), LONGEST_RESULT).into(),
        };
        self.file_mut(file).results.entry(end.line).or_insert_with(new).runs += 1;
    }

    /// A case that closes without an `END` has its result on its first line.
    fn case(&mut self, outcome: &Outcome) {
        let Some(case) = outcome.case() else { return };
        let Place { file, range } =
            Place::of(&self.ending.take().unwrap_or_else(|| case.opener.clone()));
        match outcome {
            Outcome::Message(message) => {
                self.file_mut(&file).messages.insert(range.start.line, message.text.clone());
            }
            _ => self.result(&file, range.end, || {
                let lines = outcome.to_string();
                tr!(
                    "result: {result}",
                    result = lines.lines().take(LONGEST_RESULT).collect::<Vec<_>>().join(", ")
                )
            }),
        }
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
            ScriptEvent::Printing(value, span) => {
                let text = || {
                    value.as_text().map_or_else(
                        || value.preview(),
                        |text| clipped(&text, LONGEST_RESULT).into(),
                    )
                };
                // A plain text would only be repeated.
                let inner = span.text().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                if inner.is_none_or(|content| content.contains(['"', '{'])) {
                    let Place { file, range } =
                        Place::of(&span.part(span.text().len()..span.text().len()));
                    self.result(&file, range.end, || tr!("prints {text}", text = text()));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
