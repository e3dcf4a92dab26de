//! What the running `IMAGINE` blocks have done. No events are tracked in them, so a debugger plays
//! these lines again when it is asked for a trace.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::solvers::battle::{Action, Crossing, Heading, TankId};

/// Further lines are not kept, since a loop can give more orders than memory holds.
pub(super) const MAX_IMAGINED_LINES: usize = 100_000;

#[derive(Clone, Debug)]
pub(crate) enum ImaginedLine {
    Tank { name: Arc<str>, at: Crossing, heading: Heading, line: Span },
    Order { second: u32, tank: TankId, action: Action, line: Span },
}
