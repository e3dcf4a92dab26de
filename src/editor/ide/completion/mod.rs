//! What may be typed next in a statement, at the prompt and in an editor alike.

mod choices;
mod expectation;
mod fields;
mod paths;
mod scope;

pub(crate) use choices::{choices, starts_in_any_case};
pub(crate) use expectation::{Opening, Wanted, opening_at_end};
pub(crate) use fields::open_call;
pub(crate) use paths::paths_starting_with;
pub(crate) use scope::{OwnFunction, Scope};
