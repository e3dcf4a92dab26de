//! What the names in a statement refer to.

use std::rc::Rc;

use super::builtins::{Builtin, Expected};
use crate::diagnostic::{Code, Diagnostic, Span, suggest};
use crate::language::tr;
use crate::syntax::{CallTarget, Expr, ExprKind, NameId};

/// No script has so many functions.
const UNDEFINED_FUNCTION: usize = 1 << 30;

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
    /// For an expression that a debugger shows. The `variables` are by [`Slot::Global`], and
    /// `function` gives the index of a function that is defined.
    pub(crate) fn of_expression(
        expression: &Expr,
        variables: &[&str],
        function: &dyn Fn(&str) -> Option<usize>,
    ) -> Result<Self, Diagnostic> {
        let (mut bindings, mut unknown) = (Self::default(), None);
        expression.visit(&mut |part| {
            let (name, id, span) = match &part.kind {
                ExprKind::Variable(name, id) => (name, *id, &part.span),
                ExprKind::Call(call) if call.target == CallTarget::Variable => {
                    (&call.name, call.id, &call.name_span)
                }
                ExprKind::Call(call) => {
                    let function = function(&call.name).unwrap_or(UNDEFINED_FUNCTION);
                    let callee = Callee { function, builtin: Builtin::named(&call.name) };
                    return bindings.bind(call.id, Binding::Function(callee));
                }
                _ => return,
            };
            match variables.iter().position(|known| *known == &**name) {
                Some(index) => bindings.bind(id, Binding::Variable(Slot::Global(index))),
                None => _ = unknown.get_or_insert_with(|| not_in_scope(name, span, variables)),
            }
        });
        unknown.map_or(Ok(bindings), Err)
    }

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

fn not_in_scope(name: &str, span: &Span, variables: &[&str]) -> Diagnostic {
    let message = tr!("no variable named `${name}` has a value here", name);
    let error = Diagnostic::error(Code::UnknownVariable, span.clone(), message);
    match suggest(
        name,
        variables.iter().filter(|known| !known.is_empty()).map(|&known| (known, ())),
    ) {
        Some(meant) => error.respelling(name, &meant),
        None => error.with_help(tr!("`:where` shows the variables in scope")),
    }
}
