//! What the compiler must know of the script so far.

use std::rc::Rc;

use foldhash::HashSet;

use super::names::Names;
use crate::analysis::{Bindings, Signature};
use crate::syntax::Function;

/// The rough size in bytes of a function's statement or expression, with its code and its source.
const NODE_SIZE: usize = 160;

#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    /// A function that is mentioned but not defined has `None` at its index.
    pub(crate) functions: Vec<Option<Rc<Definition>>>,
    /// The indices of the top-level variables that any function uses.
    pub(crate) shared_globals: HashSet<usize>,
    pub(crate) stops: Stops,
    pub(super) names: Rc<Names>,
}

/// A function that the script has defined.
#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) syntax: Rc<Function>,
    pub(crate) signature: Rc<Signature>,
    pub(crate) index: usize,
    pub(crate) bindings: Bindings,
}

/// Which statements a debugger can stop before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stops {
    #[default]
    None,
    /// All but the top-level statement, since the debugger of a script stops before it reads that.
    Nested,
    All,
}

impl Definitions {
    pub(crate) fn get(&self, function: usize) -> Option<&Definition> {
        self.functions.get(function)?.as_deref()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Definition> {
        self.functions.iter().filter_map(Option::as_deref)
    }
}

impl Definition {
    pub(crate) fn bytes(&self) -> usize {
        self.bindings.nodes * NODE_SIZE
    }
}
