//! Results as JSON, one object a line. A released key keeps its name and its meaning.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::diagnostics::DiagnosticObject;
use crate::diagnostic::{Diagnostic, visible};
use crate::interpreter::{Case, Destruction, Outcome, ScriptEvent, TournamentOutcome, Value};
use crate::session::{Listener, ReportCost};
use crate::solvers::battle::{Sixths, Tank};
use crate::solvers::caesar::Direction;

pub(crate) struct JsonReport<W>(pub(crate) W);

impl<W: Write> Listener for JsonReport<W> {
    fn cost(&self) -> ReportCost {
        ReportCost::JSON
    }

    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        OutcomeObject::of(outcome).map_or(Ok(()), |object| write_json_line(&mut self.0, &object))
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        match event {
            ScriptEvent::Printing(value, _) => write_json_line(
                &mut self.0,
                &OutcomeObject::Print { text: value.to_string(), value },
            ),
            ScriptEvent::TestEnded { name, error, .. } => {
                write_json_line(&mut self.0, &OutcomeObject::Test { name, passed: error.is_none() })
            }
            _ => Ok(()),
        }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        _ = write_json_line(&mut self.0, &OutcomeObject::Error(DiagnosticObject::of(diagnostic)));
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes compact JSON that is safe to show on a terminal.
pub(crate) fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, EscapeHidden))?;
    writeln!(out)
}

/// Also escapes the control and direction characters that JSON allows in a string.
struct EscapeHidden;

impl serde_json::ser::Formatter for EscapeHidden {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if visible(text) == text {
            return out.write_all(text.as_bytes());
        }
        text.split_inclusive(|_| true).try_for_each(|character| {
            if visible(character) == character {
                out.write_all(character.as_bytes())
            } else {
                character.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))
            }
        })
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum OutcomeObject<'a> {
    Message {
        #[serde(flatten)]
        origin: Origin<'a>,
        shift: i64,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        encode: bool,
        text: &'a str,
    },
    Tournament {
        #[serde(flatten)]
        origin: Origin<'a>,
        #[serde(serialize_with = "standings")]
        players: &'a TournamentOutcome,
    },
    Battle {
        #[serde(flatten)]
        origin: Origin<'a>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        duel: bool,
        winner: Option<&'a str>,
        survivors: Vec<&'a str>,
        destroyed: Vec<Destroyed<'a>>,
        tanks: Vec<Survivor<'a>>,
    },
    Print {
        text: String,
        value: &'a Value,
    },
    Test {
        name: &'a str,
        passed: bool,
    },
    Error(DiagnosticObject<'a>),
}

impl<'a> OutcomeObject<'a> {
    /// `None` for a `PRINT`, which is written from its value.
    fn of(outcome: &'a Outcome) -> Option<Self> {
        let origin =
            |case: &'a Case| Origin { case: case.number(), file: case.file(), line: case.line() };
        Some(match outcome {
            Outcome::Message(message) => Self::Message {
                origin: origin(&message.case),
                shift: message.cipher.shift,
                encode: message.cipher.direction == Direction::Encode,
                text: message.text(),
            },
            Outcome::Tournament(players) => {
                Self::Tournament { origin: origin(&players.case), players }
            }
            Outcome::Battle(battle) => Self::Battle {
                origin: origin(&battle.case),
                duel: battle.is_duel(),
                winner: battle.winner(),
                survivors: battle.survivors().collect(),
                destroyed: battle.destroyed().map(Destroyed::of).collect(),
                tanks: battle
                    .survivors
                    .iter()
                    .map(|&(id, tank)| Survivor::of(battle.name(id), tank))
                    .collect(),
            },
            Outcome::Print(_) => return None,
        })
    }
}

#[derive(Serialize)]
struct Origin<'a> {
    case: u64,
    file: &'a str,
    line: u64,
}

#[derive(Serialize)]
struct PlayerObject {
    #[serde(rename = "player")]
    name: String,
    wins: u64,
    losses: u64,
    draws: u64,
    average: Option<f64>,
}

fn standings<S: Serializer>(
    tournament: &TournamentOutcome,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(tournament.standings().map(|standing| PlayerObject {
        name: standing.player(),
        wins: standing.wins(),
        losses: standing.losses(),
        draws: standing.draws(),
        average: standing.average(),
    }))
}

#[derive(Serialize)]
struct Survivor<'a> {
    tank: &'a str,
    x: u8,
    y: u8,
    facing: u16,
}

impl<'a> Survivor<'a> {
    fn of(name: &'a str, tank: Tank) -> Self {
        Self { tank: name, x: tank.at.x(), y: tank.at.y(), facing: tank.heading.degrees() }
    }
}

#[derive(Serialize)]
struct Destroyed<'a> {
    tank: &'a str,
    time: Exact,
    x: Exact,
    y: Exact,
    by: Vec<ShotObject<'a>>,
}

impl<'a> Destroyed<'a> {
    fn of(destruction: Destruction<'a>) -> Self {
        let by = destruction.by().map(|shooter| ShotObject {
            tank: shooter.tank(),
            fired: shooter.fired(),
            line: shooter.line(),
        });
        let hit = destruction.hit;
        Self {
            tank: destruction.tank(),
            time: Exact(hit.time),
            x: Exact(hit.at.x),
            y: Exact(hit.at.y),
            by: by.collect(),
        }
    }
}

#[derive(Serialize)]
struct ShotObject<'a> {
    tank: &'a str,
    fired: u32,
    line: u64,
}

/// A time or a coordinate, which is written as an integer if it is whole.
pub(super) struct Exact(pub(super) Sixths);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Sixths(sixths) if sixths % 6 == 0 => serializer.serialize_u64(sixths / 6),
            fraction => serializer.serialize_f64(fraction.to_f64()),
        }
    }
}
