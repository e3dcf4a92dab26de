//! Runs scripts as tests: their `TEST`s and `EXPECT`s, and their output against an answer file.

mod compare;
mod discover;
mod mismatch;
mod run;

pub(crate) use discover::{TestCase, tests_among};
pub(crate) use run::FileResult;
