//! What the names in a statement refer to.

use std::rc::Rc;

use super::builtins::{Builtin, Expected};
use crate::diagnostic::Span;
use crate::syntax::NameId;

/// Where a variable's value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Global(usize),
    Local(usize),
}

/// What a called name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Callee {
    /// The index of the script's own function, which it has from the name's first mention.
    pub(crate) function: usize,
    /// The built-in function of this name, which is called until the script defines its own.
    pub(crate) builtin: Option<Builtin>,
}

/// What a call must know of a function.
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub(crate) span: Span,
    /// Such as `aim($me, $heading)`.
    pub(crate) usage: String,
    pub(crate) parameters: Vec<Expected>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Binding {
    Variable(Slot),
    Function(Callee),
}

/// The meaning of each name in one top-level statement. A statement with an error lacks some, and
/// must not run.
#[derive(Debug, Default)]
pub(crate) struct Bindings {
    /// By [`NameId`].
    names: Vec<Option<Binding>>,
    /// How many local variables it declares.
    pub(super) locals: usize,
    /// The number of statements and expressions, as a measure of size.
    pub(crate) nodes: usize,
    /// The function that it defines, and that function's place.
    pub(crate) defines: Option<(usize, Rc<Signature>)>,
    /// The words in it that are text, but would name a variable with a `$`.
    pub(crate) bare_words: Vec<Span>,
}

impl Bindings {
    pub(crate) fn slot(&self, id: NameId) -> Slot {
        self.slot_if_known(id).expect("the statement has no error")
    }

    pub(crate) fn slot_if_known(&self, NameId(id): NameId) -> Option<Slot> {
        let Some(Binding::Variable(slot)) = *self.names.get(id)? else { return None };
        Some(slot)
    }

    pub(crate) fn callee(&self, NameId(id): NameId) -> Callee {
        let Some(Binding::Function(callee)) = self.names[id] else { unreachable!("it is a call") };
        callee
    }

    /// The top-level variable of each name that is one.
    pub(crate) fn globals(&self) -> impl Iterator<Item = usize> {
        self.names.iter().filter_map(|binding| match binding {
            Some(Binding::Variable(Slot::Global(index))) => Some(*index),
            _ => None,
        })
    }

    pub(super) fn bind(&mut self, NameId(id): NameId, binding: Binding) {
        self.names.resize(self.names.len().max(id + 1), None);
        self.names[id] = Some(binding);
    }
}
