//! What a judge needs: the contests' own rules, input that keeps them, and a way to try solutions.

mod canonical;
mod case;
mod comparison;
mod contest;
#[cfg(feature = "terminal")]
mod data_set;
mod export;
mod generate;
#[cfg(feature = "terminal")]
mod models;
#[cfg(feature = "terminal")]
mod reference;
mod rules;
mod shrink;
#[cfg(feature = "terminal")]
pub(crate) mod stress;

pub(crate) use canonical::Canonical;
pub(crate) use comparison::Comparison;
pub(crate) use contest::{ContestForm, ContestRules};
#[cfg(feature = "terminal")]
pub(crate) use data_set::{DataRecipe, DataSet, GeneratedFile};
pub(crate) use export::Exporter;
pub(crate) use generate::{Recipe, Size};
pub(crate) use rules::Problem;
