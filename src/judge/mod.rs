//! What a judge needs: the contests' own rules, and input that keeps them.

mod canonical;
mod contest;
mod export;
mod rules;

pub(crate) use contest::ContestRules;
pub(crate) use export::Export;
