//! What a script keeps from one top-level statement to the next.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use indexmap::IndexMap;

use super::memory::Weight;
use super::random::Random;
use super::value::Value;
use crate::analysis::{Bindings, Signature};
use crate::syntax::Function;

#[derive(Clone, Debug)]
pub(crate) struct Environment {
    /// By [`Slot::Global`](crate::analysis::Slot).
    pub(super) globals: IndexMap<Rc<str>, Value>,
    /// By [`Callee::Defined`](crate::analysis::Callee).
    pub(super) functions: Vec<Option<Rc<DefinedFunction>>>,
    pub(super) random: Random,
    pub(super) max_steps: u64,
    pub(super) steps_left: u64,
    pub(super) interrupt: Arc<AtomicBool>,
}

#[derive(Debug)]
pub(super) struct DefinedFunction {
    pub(super) syntax: Rc<Function>,
    pub(super) signature: Rc<Signature>,
    pub(super) bindings: Rc<Bindings>,
    pub(super) _weight: Weight,
}

/// The steps and random numbers that a script has used up.
#[derive(PartialEq, Eq)]
pub(crate) struct Consumption(u64, Random);

impl Environment {
    /// A `max_steps` of 0 is no limit.
    pub(crate) fn new(seed: i64, max_steps: u64, interrupt: Arc<AtomicBool>) -> Self {
        let max_steps = if max_steps == 0 { u64::MAX } else { max_steps };
        let (globals, functions) = Default::default();
        Self {
            globals,
            functions,
            random: Random::seeded(seed),
            max_steps,
            steps_left: max_steps,
            interrupt,
        }
    }

    /// The top-level variables, without their `$`.
    pub(crate) fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.globals.iter().map(|(name, value)| (&**name, value))
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().flatten().map(|function| &*function.syntax)
    }

    pub(crate) fn consumption(&self) -> Consumption {
        Consumption(self.steps_left, self.random.clone())
    }
}
