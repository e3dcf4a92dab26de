//! Other people's programs: building and running them, finding their mistakes, and grading them.

pub(crate) mod class;
pub(crate) mod data;
pub(crate) mod exercise;
pub(crate) mod grade;
pub(crate) mod program;
pub(crate) mod reports;
mod shrink;
pub(crate) mod solution;
pub(crate) mod stress;
pub(crate) mod submissions;
