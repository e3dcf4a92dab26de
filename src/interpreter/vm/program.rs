//! A script's compiled functions, and the top-level statement that is running.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::handlers::link;
use super::threaded::{Routine, Routines};
use crate::analysis::builtins::Builtin;
use crate::analysis::{Bindings, Signature};
use crate::interpreter::bytecode::{Code, CodeId};
use crate::interpreter::compile::{self, Definitions, Names, Stops};
use crate::interpreter::value::{ShortText, Value};
use crate::syntax::{Function, NAME_LIMIT};

/// About what a statement or an expression of a function takes, with its code and its source.
const NODE_SIZE: usize = 160;

#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    pub(super) routines: Routines,
    /// This routine has no instructions, and stands in for the statement while none is running.
    idle: Rc<Routine>,
    definitions: Vec<Option<Rc<Definition>>>,
    long_names: HashMap<Rc<str>, u32>,
    shared_globals: HashSet<usize>,
    names: Rc<Names>,
    bytes: usize,
    pub(super) stops: Stops,
}

#[derive(Debug)]
pub(super) struct Definition {
    pub(super) syntax: Rc<Function>,
    pub(super) signature: Rc<Signature>,
    index: usize,
    bindings: Bindings,
}

impl Definition {
    pub(super) fn bytes(&self) -> usize {
        self.bindings.nodes * NODE_SIZE
    }
}

/// A top-level statement that any machine can run, after those that came before it.
#[derive(Clone, Debug)]
pub(in crate::interpreter) struct Compiled(pub(super) CompiledKind);

#[derive(Clone, Debug)]
pub(super) enum CompiledKind {
    Statement(Rc<Routine>),
    /// With the new code of each function that it changes, by index.
    Function(Rc<Definition>, Vec<(usize, Rc<Routine>)>),
}

impl Program {
    pub(super) fn new(stops: Stops) -> Self {
        Self { stops, ..Self::default() }
    }

    #[inline]
    pub(super) fn code(&self, id: CodeId) -> &Code {
        &self.routines.get(id).code
    }

    pub(super) fn statement(&self) -> &Code {
        &self.routines.statement.code
    }

    pub(super) fn set_statement(&mut self, code: Rc<Routine>) {
        self.routines.statement = code;
    }

    pub(super) fn end_statement(&mut self) {
        self.routines.statement = self.idle.clone();
    }

    /// The function that a value names.
    pub(super) fn find(&self, name: &Value) -> Option<u32> {
        match name {
            Value::Short(name) => self.routines.by_short_name.get(name),
            _ => self.long_names.get(&*name.as_text().filter(|text| text.length() <= NAME_LIMIT)?),
        }
        .copied()
    }

    pub(super) fn definition(&self, function: u32) -> Option<&Definition> {
        self.definitions.get(function as usize)?.as_deref()
    }

    pub(super) fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter_map(Option::as_deref)
    }

    pub(super) fn name(&self, CodeId(function): CodeId) -> &str {
        &self.definition(function).expect("it has been called").syntax.name
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Compiles the function, and defines it.
    pub(super) fn define(&mut self, function: &Rc<Function>, bindings: Bindings) -> CompiledKind {
        let (index, signature) = bindings.defines.clone().expect("the statement is a `DEF`");
        // The functions so far may call the built-in function that this one replaces.
        let replaces_builtin =
            self.parameters(index).is_none() && Builtin::named(&function.name).is_some();
        self.shared_globals.extend(bindings.globals());
        let definition =
            Rc::new(Definition { syntax: function.clone(), signature, index, bindings });
        self.install(&definition, &[]);
        let changed =
            if replaces_builtin { 0..self.routines.functions.len() } else { index..index + 1 };
        let codes: Vec<_> = (self.definitions[changed].iter().flatten())
            .map(|compiled| {
                (
                    compiled.index,
                    Rc::new(link(compile::function(&compiled.syntax, &compiled.bindings, self))),
                )
            })
            .collect();
        self.install(&definition, &codes);
        CompiledKind::Function(definition, codes)
    }

    /// Defines a function that has been compiled.
    pub(super) fn install(&mut self, definition: &Rc<Definition>, codes: &[(usize, Rc<Routine>)]) {
        let (name, index) = (&definition.syntax.name, definition.index);
        let number = index.try_into().expect("names are limited");
        match ShortText::new(name) {
            Some(name) => self.routines.by_short_name.insert(name, number),
            None => self.long_names.insert(name.clone(), number),
        };
        self.definitions.resize(self.definitions.len().max(index + 1), None);
        self.routines.functions.resize_with(self.definitions.len(), Rc::default);
        let earlier = self.definitions[index].replace(definition.clone());
        self.bytes =
            self.bytes + definition.bytes() - earlier.map_or(0, |replaced| replaced.bytes());
        for (index, code) in codes {
            self.routines.functions[*index] = code.clone();
        }
    }
}

impl Definitions for Program {
    fn parameters(&self, function: usize) -> Option<usize> {
        Some(self.definitions.get(function)?.as_ref()?.syntax.parameters.len())
    }

    fn is_shared(&self, global: usize) -> bool {
        self.shared_globals.contains(&global)
    }

    fn stops(&self) -> Stops {
        self.stops
    }

    fn names(&self) -> &Names {
        &self.names
    }
}
