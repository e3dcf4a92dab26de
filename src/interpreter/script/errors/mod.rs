//! The wording of a script's mistakes.

mod limits;
mod names;
mod values;

pub(super) use limits::*;
pub(super) use names::*;
pub(super) use values::*;
