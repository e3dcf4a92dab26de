//! The three contest problems as a judge has them: their rules, input that keeps the rules, the
//! right answers, and models of wrong solutions. Nothing here starts a process.

pub(crate) mod case;
pub(crate) mod check;
pub(crate) mod comparison;
#[cfg(feature = "terminal")]
mod data_set;
mod export;
pub(crate) mod generate;
pub(crate) mod models;
#[cfg(feature = "terminal")]
pub(crate) mod package;
#[cfg(feature = "terminal")]
pub(crate) mod reference;
pub(crate) mod right_answer;
pub(crate) mod rules;
mod statement;

pub(crate) use check::{ContestRules, in_judge_form};
pub(crate) use comparison::{Comparison, OtherReadings, lenient_lines};
#[cfg(feature = "terminal")]
pub(crate) use data_set::{DataRecipe, DataSet, GeneratedFile};
pub(crate) use export::Exporter;
pub(crate) use generate::{Recipe, Size};
pub(crate) use right_answer::RightAnswer;
pub(crate) use rules::Problem;
#[cfg(feature = "terminal")]
pub(crate) use rules::time_limit;
