//! A script's compiled functions, and the top-level statement that is running.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::analysis::builtins::Builtin;
use crate::analysis::{Bindings, Signature};
use crate::interpreter::bytecode::Code;
use crate::interpreter::compile::{self, Definitions, Stops};
use crate::interpreter::value::{ShortText, Value};
use crate::syntax::{Function, NAME_LIMIT};

/// About what a statement or an expression of a function takes, with its code and its source.
const NODE_SIZE: usize = 160;

/// Which code is running: a function's [index](crate::analysis::Callee), or the statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CodeId(pub(super) u32);

impl CodeId {
    pub(super) const STATEMENT: Self = Self(u32::MAX);
}

#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    statement: Rc<Code>,
    /// One that is mentioned but not defined has empty code.
    codes: Vec<Rc<Code>>,
    definitions: Vec<Option<Rc<Definition>>>,
    short_names: HashMap<ShortText, u32>,
    long_names: HashMap<Rc<str>, u32>,
    shared_globals: HashSet<usize>,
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
    Statement(Rc<Code>),
    /// With the new code of each function that it changes, by index.
    Function(Rc<Definition>, Vec<(usize, Rc<Code>)>),
}

impl Program {
    pub(super) fn new(stops: Stops) -> Self {
        Self { stops, ..Self::default() }
    }

    #[inline]
    pub(super) fn code(&self, CodeId(index): CodeId) -> &Code {
        self.codes.get(index as usize).unwrap_or(&self.statement)
    }

    /// The function's code, if it is defined with so many parameters.
    #[inline]
    pub(super) fn callable(&self, function: u32, arguments: u32) -> Option<&Code> {
        self.codes
            .get(function as usize)
            .map(Rc::as_ref)
            .filter(|code| code.parameters == Some(arguments))
    }

    pub(super) fn statement(&self) -> &Code {
        &self.statement
    }

    pub(super) fn set_statement(&mut self, code: Rc<Code>) {
        self.statement = code;
    }

    /// The function that a value names.
    pub(super) fn find(&self, name: &Value) -> Option<u32> {
        match name {
            Value::Short(name) => self.short_names.get(name),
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
        let changed = if replaces_builtin { 0..self.codes.len() } else { index..index + 1 };
        let codes: Vec<_> = (self.definitions[changed].iter().flatten())
            .map(|compiled| {
                (
                    compiled.index,
                    Rc::new(compile::function(&compiled.syntax, &compiled.bindings, self)),
                )
            })
            .collect();
        self.install(&definition, &codes);
        CompiledKind::Function(definition, codes)
    }

    /// Defines a function that has been compiled.
    pub(super) fn install(&mut self, definition: &Rc<Definition>, codes: &[(usize, Rc<Code>)]) {
        let (name, index) = (&definition.syntax.name, definition.index);
        let number = index.try_into().expect("names are limited");
        match ShortText::new(name) {
            Some(name) => self.short_names.insert(name, number),
            None => self.long_names.insert(name.clone(), number),
        };
        self.definitions.resize(self.definitions.len().max(index + 1), None);
        self.codes.resize_with(self.definitions.len(), Rc::default);
        let earlier = self.definitions[index].replace(definition.clone());
        self.bytes =
            self.bytes + definition.bytes() - earlier.map_or(0, |replaced| replaced.bytes());
        for (index, code) in codes {
            self.codes[*index] = code.clone();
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
}
