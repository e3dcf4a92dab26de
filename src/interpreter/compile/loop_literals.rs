//! Keeps the literals of a loop in registers, which saves an instruction for each use.

use super::Compiler;
use super::expression::constant;
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{Register, Row};
use crate::interpreter::value::{Value, quick_equal};
use crate::syntax::Expr;

const MAX_LITERALS: u8 = 8;

pub(super) struct LoopLiterals {
    registers: Row,
    values: Vec<Value>,
}

impl Compiler<'_> {
    /// Compiles a loop, with the loads of its literals ahead of it unless another loop surrounds it.
    pub(super) fn with_loop_literals(&mut self, span: &Span, compile: impl FnOnce(&mut Self)) {
        let reserved = self.loop_literals.is_none().then(|| self.registers.reserve(MAX_LITERALS));
        let Some(Some(registers)) = reserved else { return compile(self) };
        let start = self.assembler.point();
        self.loop_literals = Some(LoopLiterals { registers, values: Vec::new() });
        compile(self);
        let values = self.loop_literals.take().map(|literals| literals.values).unwrap_or_default();
        let count = values.len();
        for (value, offset) in values.into_iter().zip(0..) {
            self.load(value, registers.first.plus(offset), span);
        }
        self.assembler.move_back(count, start);
    }

    /// The register that holds this value, if it is a literal of the loop at hand.
    pub(super) fn loop_literal(&mut self, expression: &Expr) -> Option<Register> {
        let LoopLiterals { registers, values } =
            self.loop_literals.as_mut().filter(|_| expression.is_simple())?;
        let value = constant(expression, &self.definitions.names)?;
        let known = values.iter().position(|literal| quick_equal(literal, &value) == Some(true));
        let offset = u8::try_from(known.unwrap_or(values.len()))
            .ok()
            .filter(|&index| index < registers.count)?;
        values.extend(known.is_none().then_some(value));
        Some(registers.first.plus(offset))
    }
}
