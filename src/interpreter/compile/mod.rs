//! Compiles an analysed statement or function to [bytecode](super::bytecode).
//!
//! Compiling cannot fail: the analysis has found no error, and what does not fit the registers is spilled.
//! Operands are evaluated from left to right. A variable in a register is read only when its
//! instruction runs, which is the same, since no call can reach the registers of its caller.

mod assembler;
mod assignment;
mod call;
mod command;
mod condition;
mod debugging;
mod definitions;
mod expression;
mod items;
mod loop_literals;
mod names;
mod registers;
mod statement;

use assembler::{Assembler, Label};
pub(super) use definitions::{Definition, Definitions, Stops};
use loop_literals::LoopLiterals;
use names::Names;
use registers::{Mark, Registers};

use super::bytecode::{Code, Instruction, Location, Register, Scope};
use super::value::ShortText;
use crate::analysis::Bindings;
use crate::diagnostic::Span;
use crate::syntax::{Expr, Function, Statement};

struct Compiler<'a> {
    bindings: &'a Bindings,
    definitions: &'a Definitions,
    assembler: Assembler,
    registers: Registers,
    /// What surrounds the code at hand, outermost first.
    enclosures: Vec<Enclosure>,
    /// The literals that the outermost loop at hand loads once, before it begins.
    loop_literals: Option<LoopLiterals>,
    /// The code begins with [`Instruction::OpenSpills`].
    has_spills: bool,
    scope: Scope,
}

/// A statement that a jump out of it must take care of.
#[derive(Clone, Copy)]
enum Enclosure {
    /// `body` is where the variables of its block begin.
    Loop {
        next_round: Label,
        exit: Label,
        body: Mark,
    },
    Imagine,
    Test,
}

pub(super) fn statement(
    statement: &Statement,
    bindings: &Bindings,
    definitions: &Definitions,
) -> Code {
    Compiler::compile(bindings, definitions, None, &statement.span, |compiler| {
        if definitions.stops == Stops::All {
            compiler.stop(&statement.span);
        }
        compiler.statement(statement);
        compiler.assembler.emit(Instruction::Finish, &statement.span);
    })
}

/// The code leaves the value in the last register.
pub(super) fn expression(
    expression: &Expr,
    bindings: &Bindings,
    definitions: &Definitions,
) -> Code {
    Compiler::compile(bindings, definitions, None, &expression.span, |compiler| {
        compiler.expression(expression, Register::LAST);
        compiler.assembler.emit(Instruction::Finish, &expression.span);
    })
}

pub(super) fn function(definition: &Definition, definitions: &Definitions) -> Code {
    let Definition { syntax: function, bindings, .. } = definition;
    Compiler::compile(bindings, definitions, Some(function), &function.span, |compiler| {
        compiler.bring_into_scope(&function.parameters);
        compiler.statements(&function.body);
        compiler.leave_function(None, &function.span);
    })
}

impl<'a> Compiler<'a> {
    fn compile(
        bindings: &'a Bindings,
        definitions: &'a Definitions,
        function: Option<&Function>,
        span: &Span,
        body: impl Fn(&mut Self),
    ) -> Code {
        let attempt = |spills: Option<u32>| {
            let mut compiler = Self {
                bindings,
                definitions,
                assembler: Assembler::default(),
                registers: Registers::default(),
                enclosures: Vec::new(),
                loop_literals: None,
                has_spills: spills.is_some(),
                scope: None,
            };
            let arguments = compiler.place_first_variables(function);
            if let Some(variables) = spills {
                compiler.assembler.emit(Instruction::OpenSpills { arguments, variables }, span);
            }
            body(&mut compiler);
            compiler
        };
        // Only compiling tells whether anything is spilled, and nearly always nothing is.
        let mut compiler = attempt(None);
        if let spills @ Some(_) = compiler.registers.spills_needed() {
            compiler = attempt(spills);
        }
        Code {
            parameters: function.map(|function| narrow(function.parameters.len())),
            short_name: function.and_then(|function| ShortText::new(&function.name)),
            globals_in_registers: compiler.registers.globals,
            bare_words: bindings.bare_words.clone(),
            ..compiler.assembler.finish()
        }
    }

    /// Gives places to a function's parameters, or to the top-level variables that a statement can
    /// keep in registers. It returns the number of spilled arguments.
    fn place_first_variables(&mut self, function: Option<&Function>) -> u32 {
        if let Some(function) = function {
            let slots =
                function.parameters.iter().map(|parameter| self.bindings.slot(parameter.id));
            return self.registers.declare_parameters(slots);
        }
        for global in
            self.bindings.globals().filter(|id| !self.definitions.shared_globals.contains(id))
        {
            self.registers.keep_in_register(global);
        }
        0
    }

    fn is_in_test(&self) -> bool {
        self.enclosures.iter().any(|enclosure| matches!(enclosure, Enclosure::Test))
    }
}

/// The limits on a block's size and on names keep every count and index far below 2³².
fn narrow(count: usize) -> u32 {
    count.try_into().expect("a statement's size is limited")
}
