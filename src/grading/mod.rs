//! Other people's programs: building and running them, finding their mistakes, and grading them.

pub(crate) mod program;
mod shrink;
pub(crate) mod stress;
