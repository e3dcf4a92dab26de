//! A line of actions without a tank's name, as a program answers in a duel.

use std::cell::Cell;
use std::sync::Arc;

use super::build::Builder;
use super::data::{ActionSyntax, Spanned};
use super::grammar::{Pair, Rule, parse};
use super::normalized_line::NormalizedLine;
use crate::diagnostic::Line;

/// `None` if the line is anything else. It may be empty.
pub(crate) fn actions_in(line: &Arc<Line>) -> Option<Vec<Spanned<ActionSyntax<Spanned<i64>>>>> {
    let line = &NormalizedLine::new(line.clone());
    let builder = Builder { line, names: &Cell::new(0) };
    let actions = parse(Rule::action_line, line.text()).ok()?.into_iter();
    actions.flat_map(Pair::into_inner).map(|action| builder.plain_action(&action).ok()).collect()
}
