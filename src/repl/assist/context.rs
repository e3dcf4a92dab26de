//! The state in which the line that is being typed will run.

use std::ops::Deref;
use std::rc::Rc;

use crate::interpreter::Interpreter;
use crate::repl::script::KeptLine;
use crate::repl::timeline::Timeline;
use crate::runner::Session;
use crate::syntax::Awaiting;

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
}

/// The line editor must own its helper, and a copy of the state for each line would be slow.
pub(super) struct SharedState(Rc<Session>);

impl Deref for SharedState {
    type Target = Interpreter;

    fn deref(&self) -> &Interpreter {
        &self.0.state().interpreter
    }
}
