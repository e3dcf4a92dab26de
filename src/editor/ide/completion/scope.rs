//! What is known where a line is typed: at the prompt from the state, in an editor from the text.

use crate::syntax::{Function, Game};

pub(crate) trait Scope {
    fn open_game(&self) -> Option<Game>;

    /// Whether a header has promised the line.
    fn is_counting(&self) -> bool;

    fn is_in_block(&self) -> bool;

    /// Whether the open battle, or else the last one, has such a tank, alive or not.
    fn has_tank(&self, name: &str) -> bool;

    /// The tanks that may be asked about.
    fn tanks(&self) -> Vec<String>;

    /// The tanks that may be given orders.
    fn free_tanks(&self) -> Vec<String> {
        self.tanks()
    }

    /// Whether an action needs no tank before it.
    fn takes_bare_actions(&self) -> bool {
        false
    }

    fn players(&self) -> Vec<String>;

    fn functions(&self) -> Vec<OwnFunction>;

    /// The variables in scope, each with its `$`.
    fn variables(&self) -> Vec<String>;

    /// The keys that start with `word`, in the map that a variable and further keys lead to.
    fn keys(&self, path: &[String], word: &str) -> Vec<String>;

    /// The paths that begin as typed. That of a folder ends with a separator.
    fn paths(&self, typed: &str) -> Vec<String>;
}

/// A function that the script defines.
#[derive(Clone)]
pub(crate) struct OwnFunction {
    pub(crate) name: String,
    /// The number of parameters.
    pub(crate) arity: usize,
    /// The name with the parameters, such as `aim($me, $heading)`.
    pub(crate) usage: String,
}

impl OwnFunction {
    pub(crate) fn of(function: &Function) -> Self {
        let (name, arity) = (function.name.to_string(), function.parameters.len());
        Self { name, arity, usage: function.signature() }
    }
}
