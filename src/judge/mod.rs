//! What a judge needs: the contests' own rules, input that keeps them, and a way to try solutions.

mod canonical;
mod case;
mod comparison;
mod contest;
#[cfg(feature = "terminal")]
mod data_set;
mod export;
mod generate;
mod models;
#[cfg(feature = "terminal")]
mod reference;
mod right_answer;
mod rules;
mod shrink;
#[cfg(feature = "terminal")]
pub(crate) mod stress;

pub(crate) use canonical::Canonical;
pub(crate) use comparison::{Comparison, OtherReadings, lenient_lines};
pub(crate) use contest::{ContestRules, holds_contest_input, in_judge_form};
#[cfg(feature = "terminal")]
pub(crate) use data_set::{DataRecipe, DataSet, GeneratedFile};
pub(crate) use export::Exporter;
pub(crate) use generate::{Recipe, Size};
pub(crate) use right_answer::RightAnswer;
pub(crate) use rules::Problem;
