//! The wording of a script's mistakes.

mod limits;
mod values;

pub(super) use limits::*;
pub(super) use values::*;
