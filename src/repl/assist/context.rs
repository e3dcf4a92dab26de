//! The state in which the line that is being typed will run.

use std::ops::Deref;
use std::rc::Rc;

use crate::interpreter::Interpreter;
use crate::repl::script::KeptLine;
use crate::repl::shorthand::free_tanks;
use crate::repl::timeline::Timeline;
use crate::runner::Session;
use crate::syntax::{Awaiting, Game};

/// How far back in an unfinished block its variables are looked for.
const RECENT_LINES: usize = 200;

pub(super) struct PromptContext {
    pub(super) state: SharedState,
    pub(super) awaiting: Awaiting,
    /// The latest lines of the unfinished block, which may declare variables.
    pub(super) pending: String,
}

impl PromptContext {
    pub(super) fn of(timeline: &Timeline) -> Self {
        let recent = timeline.draft().iter().rev().take(RECENT_LINES).rev();
        let pending = recent.map(KeptLine::text).collect::<Vec<_>>().join("\n");
        Self {
            state: SharedState(timeline.session().clone()),
            awaiting: timeline.awaiting(),
            pending,
        }
    }

    /// Whether an action needs no tank.
    pub(super) fn has_one_free_tank(&self) -> bool {
        let cases = &self.state.cases;
        let battle = cases.battle().filter(|_| cases.open_game() == Some(Game::Battle));
        battle.is_some_and(|battle| free_tanks(battle).len() == 1)
    }
}

/// The line editor must own its helper, and a copy of the state for each line would be slow.
pub(super) struct SharedState(Rc<Session>);

impl Deref for SharedState {
    type Target = Interpreter;

    fn deref(&self) -> &Interpreter {
        &self.0.state().interpreter
    }
}
