//! What the page shows of a run or a check, besides its output.

use serde::Serialize;

use crate::diagnostic::visible;
use crate::report::{Recording, Scene};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RunResult {
    /// One sentence, which is safe to show.
    pub(super) summary: String,
    pub(super) is_fine: bool,
    pub(super) points: Vec<Point>,
    pub(super) battles: Vec<PackedBattle>,
    /// An index into the battles.
    pub(super) first_shown: usize,
}

/// A test or an opponent, in the list under the summary.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Point {
    is_fine: bool,
    name: String,
    detail: String,
}

impl Point {
    pub(super) fn new(is_fine: bool, name: &str, detail: &str) -> Self {
        Self { is_fine, name: visible(name).into(), detail: visible(detail).into() }
    }
}

#[derive(Serialize)]
pub(super) struct PackedBattle {
    pub(super) label: String,
    pub(super) scene: String,
}

impl RunResult {
    pub(super) fn new(is_fine: bool, summary: impl Into<String>) -> Self {
        Self {
            summary: summary.into(),
            is_fine,
            points: Vec::new(),
            battles: Vec::new(),
            first_shown: 0,
        }
    }

    pub(super) fn with_battles(self, battles: &[Recording]) -> Self {
        let pack = |battle| PackedBattle {
            label: Scene::label_of(battle),
            scene: Scene::of(battle).packed(),
        };
        let first_shown = battles.iter().position(|battle| battle.failure.is_some()).unwrap_or(0);
        Self { battles: battles.iter().map(pack).collect(), first_shown, ..self }
    }
}
