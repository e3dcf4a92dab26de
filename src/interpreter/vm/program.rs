//! A script's compiled functions, and the top-level statement that is running.

use std::rc::Rc;

use foldhash::HashMap;

use super::handlers::link;
use super::stack::Position;
use super::threaded::{Routine, Routines};
use crate::analysis::Bindings;
use crate::analysis::builtins::Builtin;
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{Code, CodeId};
use crate::interpreter::compile::{self, Definition, Definitions};
use crate::interpreter::value::{ShortText, Value};
use crate::syntax::{Function, NAME_LIMIT};

#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    pub(super) routines: Routines,
    /// This routine has no instructions, and stands in for the statement while none is running.
    idle: Rc<Routine>,
    pub(super) definitions: Definitions,
    /// The functions whose names do not fit into [`Routines::by_short_name`].
    by_long_name: HashMap<Rc<str>, u32>,
    /// The memory that all the functions take.
    pub(super) bytes: usize,
}

/// A top-level statement that any machine can run, after those that came before it.
#[derive(Clone, Debug)]
pub(in crate::interpreter) enum Compiled {
    Statement(Rc<Routine>),
    /// A `DEF`, with the index and the new code of each function that it changes.
    Function(Rc<Definition>, Vec<(usize, Rc<Routine>)>),
}

impl Program {
    #[inline]
    pub(super) fn code(&self, id: CodeId) -> &Code {
        &self.routines.get(id).code
    }

    /// The source of the instruction that is running at a position.
    pub(super) fn span_at(&self, position: Position) -> &Span {
        &self.code(position.function).sites[position.running()].span
    }

    /// The function that is running at a position, unless that lies in the top-level statement.
    pub(super) fn function_at(&self, position: Position) -> Option<&Rc<Function>> {
        Some(&self.definitions.get(position.function.0 as usize)?.syntax)
    }

    pub(super) fn statement(&self) -> &Code {
        &self.routines.statement.code
    }

    pub(super) fn end_statement(&mut self) {
        self.routines.statement = self.idle.clone();
    }

    /// The function that a value names.
    pub(super) fn find(&self, name: &Value) -> Option<u32> {
        match name {
            Value::Short(name) => self.routines.by_short_name.get(name),
            _ => {
                self.by_long_name.get(&*name.as_text().filter(|text| text.length() <= NAME_LIMIT)?)
            }
        }
        .copied()
    }

    /// Compiles the function, and defines it.
    pub(super) fn define(&mut self, function: &Rc<Function>, bindings: Bindings) -> Compiled {
        let (index, signature) = bindings.defines.clone().expect("the statement is a `DEF`");
        // The functions so far may call the built-in function that this one replaces.
        let replaces_builtin =
            self.definitions.get(index).is_none() && Builtin::named(&function.name).is_some();
        self.definitions.shared_globals.extend(bindings.globals());
        let definition =
            Rc::new(Definition { syntax: function.clone(), signature, index, bindings });
        self.install(&definition, &[]);
        let compile = |function: &Definition| {
            (function.index, link(compile::function(function, &self.definitions)))
        };
        let codes = if replaces_builtin {
            self.definitions.iter().map(compile).collect()
        } else {
            vec![compile(&definition)]
        };
        self.install(&definition, &codes);
        Compiled::Function(definition, codes)
    }

    /// Defines a function that has been compiled.
    pub(super) fn install(&mut self, definition: &Rc<Definition>, codes: &[(usize, Rc<Routine>)]) {
        let (name, index) = (&definition.syntax.name, definition.index);
        let number = index.try_into().expect("names are limited");
        match ShortText::new(name) {
            Some(name) => self.routines.by_short_name.insert(name, number),
            None => self.by_long_name.insert(name.clone(), number),
        };
        let functions = &mut self.definitions.functions;
        functions.resize(functions.len().max(index + 1), None);
        self.routines.functions.resize_with(functions.len(), Rc::default);
        let earlier = functions[index].replace(definition.clone());
        self.bytes =
            self.bytes + definition.bytes() - earlier.map_or(0, |replaced| replaced.bytes());
        for (index, code) in codes {
            self.routines.functions[*index] = code.clone();
        }
    }
}
