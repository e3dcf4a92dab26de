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
    pub(super) battles: Vec<PackedBattle>,
}

#[derive(Serialize)]
pub(super) struct PackedBattle {
    pub(super) label: String,
    pub(super) scene: String,
}

impl RunResult {
    pub(super) fn new(is_fine: bool, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), is_fine, battles: Vec::new() }
    }

    pub(super) fn with_battles(self, battles: &[Recording]) -> Self {
        let pack = |battle: &Recording| {
            let result = battle.outcome.as_ref().map_or("not finished", |it| it.result());
            let label = format!("Case {} · {}", battle.case.number(), visible(result));
            PackedBattle { label, scene: Scene::of(battle).packed() }
        };
        Self { battles: battles.iter().map(pack).collect(), ..self }
    }
}
