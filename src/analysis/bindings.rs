//! What the names in a statement refer to.

use std::rc::Rc;

use crate::builtins::{Builtin, Expected};
use crate::diagnostic::Span;
use crate::syntax::NameId;

/// Where a variable's value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Global(usize),
    Local(usize),
}

/// A function's place in the table of its kind. A defined one has it from its first mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    Builtin(Builtin),
    Defined(usize),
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
    /// The local variables that the statement needs, or its function if it is a `DEF`.
    pub(crate) frame_size: usize,
    /// Its statements and expressions, as a measure of its size.
    pub(crate) nodes: usize,
    /// The function that it defines, and that function's place.
    pub(crate) defines: Option<(usize, Rc<Signature>)>,
    /// The words in it that are text, but would name a variable with a `$`.
    pub(crate) bare_words: Vec<Span>,
}

impl Bindings {
    #[inline]
    pub(crate) fn slot(&self, NameId(id): NameId) -> Slot {
        let Some(Binding::Variable(slot)) = self.names[id] else {
            unreachable!("it is a known variable")
        };
        slot
    }

    #[inline]
    pub(crate) fn callee(&self, NameId(id): NameId) -> Callee {
        let Some(Binding::Function(callee)) = self.names[id] else { unreachable!("it is a call") };
        callee
    }

    pub(super) fn bind(&mut self, NameId(id): NameId, binding: Binding) {
        self.names.resize(self.names.len().max(id + 1), None);
        self.names[id] = Some(binding);
    }
}
