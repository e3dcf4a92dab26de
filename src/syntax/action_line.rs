//! A line of actions without a tank's name, as a program answers in a duel.

use std::cell::Cell;
use std::sync::Arc;

use super::build::Builder;
use super::data::{ActionSyntax, Field};
use super::folded::Folded;
use super::grammar::{Pair, Rule, parse};
use crate::diagnostic::Line;

/// `None` if the line is anything else. It may be empty.
pub(crate) fn actions_in(line: &Arc<Line>) -> Option<Vec<Field<ActionSyntax<Field<i64>>>>> {
    let line = &Folded::new(line.clone());
    let builder = Builder { line, names: &Cell::new(0) };
    let actions = parse(Rule::action_line, line.text()).ok()?.into_iter();
    actions.flat_map(Pair::into_inner).map(|it| builder.plain_action(&it).ok()).collect()
}
