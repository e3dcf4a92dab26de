//! What a script keeps from one top-level statement to the next.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use indexmap::IndexMap;

use super::errors;
use super::random::Random;
use super::value::Value;
use crate::diagnostic::Diagnostic;
use crate::interpreter::Settings;
use crate::syntax::Function;

#[derive(Clone, Debug)]
pub(crate) struct Environment {
    /// By [`Slot::Global`](crate::syntax::Slot).
    pub(super) globals: IndexMap<Rc<str>, Value>,
    /// By [`Callee::Defined`](crate::syntax::Callee). A name has its place from its first mention.
    pub(super) functions: IndexMap<Rc<str>, Option<Rc<Function>>>,
    pub(super) random: Random,
    pub(super) max_steps: u64,
    pub(super) steps_left: u64,
    pub(super) interrupt: Arc<AtomicBool>,
    /// Off once a file that may declare variables could not be read.
    pub(super) checks_variables: bool,
}

impl Environment {
    pub(crate) fn new(settings: &Settings) -> Self {
        let max_steps = if settings.max_steps == 0 { u64::MAX } else { settings.max_steps };
        Self {
            globals: IndexMap::new(),
            functions: IndexMap::new(),
            random: Random::seeded(settings.seed),
            max_steps,
            steps_left: max_steps,
            interrupt: settings.interrupt.clone(),
            checks_variables: true,
        }
    }

    /// The top-level variables, without their `$`.
    pub(crate) fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.globals.iter().map(|(name, value)| (&**name, value))
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.values().filter_map(Option::as_deref)
    }

    /// Whether a step was taken or a random number drawn since the `earlier` snapshot.
    pub(crate) fn has_advanced_from(&self, earlier: &Self) -> bool {
        self.steps_left != earlier.steps_left || self.random != earlier.random
    }

    pub(crate) fn stop_checking_variables(&mut self) {
        self.checks_variables = false;
    }

    /// For a data line, which the resolver may never have seen.
    pub(crate) fn hint_at_dollar(&self, error: Diagnostic) -> Diagnostic {
        let word = error.span().clone();
        if self.globals.contains_key(word.text()) {
            errors::hint_at_dollar(error, &word)
        } else {
            error
        }
    }
}
