//! Assignments. A variable that gets a changed form of its own value is changed in place.

use super::expression::is_plain_arithmetic;
use super::registers::bit;
use super::{Compiler, Location, narrow};
use crate::analysis::builtins::Builtin;
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{Instruction, Operand, Register, Requirement};
use crate::syntax::{
    Assignment, CallTarget, Expr, ExprKind, NESTING_LIMIT, Operator, Pattern, Variable,
};

/// A list of up to so many items is not built only to be unpacked.
const MAX_PARALLEL: usize = 8;

impl Compiler<'_> {
    pub(super) fn declaration(&mut self, pattern: &Pattern, value: &Expr) {
        self.declare(pattern);
        for variable in pattern.variables() {
            self.note_change(variable);
        }
        let mark = self.registers.mark();
        match (pattern, &value.kind) {
            (Pattern::Variable(variable), _) => self.assign(variable, value, None),
            (Pattern::List(_, patterns), ExprKind::List(items)) if is_parallel(patterns, items) => {
                self.assign_in_parallel(patterns, items);
            }
            _ => {
                let list = self.temporary(value);
                self.unpack(pattern, list, &value.span);
            }
        }
        self.registers.free_since(mark);
    }

    /// Compiles `[$a, $b] = [$b, $a]` without a list. The last value goes straight to its variable.
    fn assign_in_parallel(&mut self, patterns: &[Pattern], items: &[Expr]) {
        let ([others @ .., Pattern::Variable(last)], [earlier @ .., last_item]) = (patterns, items)
        else {
            unreachable!("each item has its variable")
        };
        let values = self.row(earlier);
        self.assign(last, last_item, None);
        for ((pattern, item), offset) in others.iter().zip(earlier).zip(0..) {
            self.unpack(pattern, values.first.plus(offset), &item.span);
        }
    }

    pub(super) fn declare(&mut self, pattern: &Pattern) {
        for variable in pattern.variables() {
            self.registers.find_or_declare(self.bindings.slot(variable.id));
        }
    }

    /// Moves a value into the variables of a pattern. `source` is where it comes from.
    pub(super) fn unpack(&mut self, pattern: &Pattern, from: Register, source: &Span) {
        let (span, items) = match pattern {
            Pattern::List(span, items) => (span, items),
            Pattern::Variable(variable) => {
                let (location, from) = (self.location(variable.id), from.take());
                self.registers.note_owner(location);
                let instruction = match location {
                    Location::Register(to) => Instruction::Copy { to, from },
                    Location::Memory(address) => Instruction::Store { address, from },
                };
                return self.assembler.emit(instruction, &variable.span);
            }
        };
        let (mark, requirement) = (self.registers.mark(), Requirement::Length(narrow(items.len())));
        self.assembler.emit_with(
            Instruction::Require { to: from, from: from.take(), requirement },
            span,
            [source],
        );
        for (item, index) in items.iter().zip(0..) {
            self.assembler.count_work_if_due(span);
            let from = Operand { register: from, is_last_use: index + 1 == narrow(items.len()) };
            let own = self.register_of(item);
            let to = own.unwrap_or_else(|| self.registers.temporary());
            self.assembler.emit(Instruction::ItemAt { to, from, index: index.into() }, span);
            match own {
                Some(register) => self.registers.note_owner(Location::Register(register)),
                None => self.unpack(item, to, source),
            }
            self.registers.free_since(mark);
        }
    }

    /// The register of a pattern that is a single variable, if that has one.
    pub(super) fn register_of(&self, pattern: &Pattern) -> Option<Register> {
        let Pattern::Variable(variable) = pattern else { return None };
        self.variable_operand(variable.id).map(|operand| operand.register)
    }

    pub(super) fn assignment(
        &mut self,
        Assignment { variable, keys, operator, value }: &Assignment,
    ) {
        self.note_change(variable);
        match keys[..] {
            [] => self.assign(variable, value, *operator),
            // No value is nested deeper, so running fails before it gets to a further key.
            _ => self.assign_item(
                variable,
                &keys[..keys.len().min(NESTING_LIMIT + 1)],
                value,
                *operator,
            ),
        }
    }

    /// Lets the expressions take the values of variables that are dead afterwards, where they read
    /// them just once. Only a `TEST` could see the variables after an error in between.
    pub(super) fn allow_last_uses<'e>(
        &mut self,
        expressions: impl IntoIterator<Item = &'e Expr>,
        dead: u128,
    ) {
        let (mut read, mut read_again) = (0, 0);
        for expression in expressions {
            expression.visit(&mut |part| {
                let id = match &part.kind {
                    ExprKind::Variable(_, id) => *id,
                    ExprKind::Call(call) if call.target == CallTarget::Variable => call.id,
                    _ => return,
                };
                let variable = self.variable_operand(id).map_or(0, |operand| bit(operand.register));
                read_again |= read & variable;
                read |= variable;
            });
        }
        self.registers.last_uses = if self.is_in_test() { 0 } else { dead & !read_again };
    }

    fn assign(&mut self, variable: &Variable, value: &Expr, operator: Option<Operator>) {
        let (own, location) = (variable.as_expression(), self.location(variable.id));
        let (first, rest): (_, Vec<_>) = match (operator, &value.kind) {
            (Some(operator), _) => (&own, vec![(operator, value)]),
            (_, ExprKind::Arithmetic(first, rest)) if self.is_read_of(first, variable) => {
                (first, rest.iter().map(|(operator, term)| (*operator, term)).collect())
            }
            _ => (value, Vec::new()),
        };
        let is_plain = is_plain_arithmetic(first, &rest);
        if !is_plain {
            self.registers.note_owner(location);
        }
        let address = match location {
            Location::Memory(address) => address,
            Location::Register(to) => {
                self.allow_last_uses(rest.iter().map(|term| term.1).chain([first]), bit(to));
                self.formula(first, &rest, to, is_plain || self.registers.last_uses != 0);
                self.registers.last_uses = 0;
                return;
            }
        };
        let (to, span) = (self.registers.temporary(), &variable.span);
        self.formula(first, &rest, to, is_plain);
        if !is_plain && self.assembler.last().is_some_and(changes_in_place) {
            self.assembler.insert_before_last(Instruction::Borrow { to, address }, span);
        }
        self.assembler.emit(Instruction::Store { address, from: to.take() }, span);
    }

    /// Applies the operations, if there are any, to `first`. `has_one_holder` says that no variable
    /// keeps the first value while they run.
    fn formula(
        &mut self,
        first: &Expr,
        rest: &[(Operator, &Expr)],
        to: Register,
        has_one_holder: bool,
    ) {
        let is_sum = rest.iter().all(|&(operator, _)| operator == Operator::Add);
        match *rest {
            [] => self.expression(first, to),
            [_, .., (operator, last)] if is_sum && !has_one_holder => {
                let [left, right] = self.head_and_tail(first, rest.iter().map(|term| term.1));
                let sum = Instruction::Calculate { operator, to, left, right };
                self.assembler.emit(sum, &first.span.through(&last.span));
            }
            _ => self.arithmetic(first, rest, to),
        }
    }

    /// Two values with the sum of all these, of which a list or a text that comes first is one.
    pub(super) fn head_and_tail<'e>(
        &mut self,
        first: &Expr,
        rest: impl Iterator<Item = &'e Expr>,
    ) -> [Operand; 2] {
        let (head, tail, mark) =
            (self.temporary(first), self.registers.temporary(), self.registers.mark());
        let mut span = first.span.clone();
        self.assembler.emit(Instruction::Integer { to: tail, value: 0 }, &span);
        for operand in rest {
            self.assembler.count_work_if_due(&span);
            let right = self.operand(operand);
            span = span.through(&operand.span);
            self.assembler.emit_with(
                Instruction::AddLater { head, tail, right },
                &span,
                [&operand.span],
            );
            self.registers.free_since(mark);
        }
        [head.take(), tail.take()]
    }

    fn is_read_of(&self, expression: &Expr, variable: &Variable) -> bool {
        let slot = self.bindings.slot(variable.id);
        matches!(expression.kind, ExprKind::Variable(_, id) if self.bindings.slot(id) == slot)
    }
}

/// Whether a few items each go to a variable of their own.
fn is_parallel(patterns: &[Pattern], items: &[Expr]) -> bool {
    let is_named = |pattern: &Pattern| match pattern {
        Pattern::Variable(variable) => &*variable.name != "_",
        Pattern::List(..) => false,
    };
    (1..=MAX_PARALLEL).contains(&items.len())
        && patterns.len() == items.len()
        && patterns.iter().all(is_named)
}

/// Whether the instruction changes the value in its `to` register, if that is its first operand.
fn changes_in_place(instruction: Instruction) -> bool {
    use Instruction::{AddItem, Calculate, Format, Slice};
    matches!(
        instruction,
        Calculate { operator: Operator::Add, .. }
            | AddItem { .. }
            | Format { .. }
            | Slice { .. }
            | Instruction::Builtin { builtin: Builtin::Remove, .. }
    )
}
