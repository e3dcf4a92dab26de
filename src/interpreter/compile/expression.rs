//! Expressions that give a value.

use std::borrow::Borrow;

use super::call::Delivery;
use super::{Compiler, Location, Names};
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{Instruction, Operand, Register, Requirement, Row};
use crate::interpreter::value::{Meter, ShortText, Value, calculate};
use crate::syntax::{Expr, ExprKind, NameId, Operator, TextPart};

/// Longer lists, maps and texts are built in pieces of this many items.
const PIECE: usize = 24;

impl Compiler<'_> {
    /// A register that holds the value: the variable's own, or a new one.
    pub(super) fn operand(&mut self, expression: &Expr) -> Operand {
        if let ExprKind::Variable(_, id) = expression.kind
            && let Some(operand) = self.variable_operand(id)
        {
            return operand;
        }
        if let Some(register) = self.loop_literal(expression) {
            return register.read();
        }
        let is_constant_text = expression.literal_text().is_some();
        Operand { register: self.temporary(expression), is_last_use: !is_constant_text }
    }

    pub(super) fn variable_operand(&self, id: NameId) -> Option<Operand> {
        let Location::Register(register) = self.location(id) else { return None };
        Some(self.registers.read_variable(register))
    }

    pub(super) fn location(&self, id: NameId) -> Location {
        self.registers.find(self.bindings.slot(id)).expect("a variable is declared before its use")
    }

    /// Puts the value in the next free register.
    pub(super) fn temporary(&mut self, expression: &Expr) -> Register {
        let to = self.registers.temporary();
        self.expression(expression, to);
        to
    }

    /// Like [`Self::temporary`], for a value that must meet a requirement.
    pub(super) fn required(&mut self, expression: &Expr, requirement: Requirement) -> Register {
        let (to, mark) = (self.registers.temporary(), self.registers.mark());
        if matches!((requirement, &expression.kind), (Requirement::Integer, ExprKind::Integer(_))) {
            self.expression(expression, to);
        } else {
            let from = self.operand(expression);
            self.assembler.emit(Instruction::Require { to, from, requirement }, &expression.span);
        }
        self.registers.free_since(mark);
        to
    }

    /// Only the last instruction writes to `to`, so the expression may read a variable there.
    pub(super) fn expression(&mut self, expression: &Expr, to: Register) {
        let (span, mark) = (&expression.span, self.registers.mark());
        self.assembler.count_work_if_due(span);
        if let Some(value) = constant(expression, &self.definitions.names) {
            self.load(value, to, span);
        } else if let Some(spilled) = self.registers.make_room() {
            self.assembler.emit(Instruction::Spill(spilled), span);
            let from = self.temporary(expression).take();
            self.assembler.emit(Instruction::Copy { to: Register::LAST, from }, span);
            self.assembler.emit(Instruction::Unspill(spilled), span);
            self.assembler.emit(Instruction::Copy { to, from: Register::LAST.take() }, span);
        } else {
            self.compute(expression, to);
        }
        self.registers.free_since(mark);
    }

    pub(super) fn load(&mut self, value: Value, to: Register, span: &Span) {
        let instruction = match value {
            Value::Integer(value) => Instruction::Integer { to, value },
            Value::Boolean(truth) => Instruction::Boolean { to, value: truth.into() },
            Value::Short(text) => Instruction::Short { to, text },
            _ => Instruction::Constant { to, index: self.assembler.constant(value) },
        };
        self.assembler.emit(instruction, span);
    }

    fn compute(&mut self, expression: &Expr, to: Register) {
        let span = &expression.span;
        match &expression.kind {
            ExprKind::Integer(_)
            | ExprKind::Boolean(_)
            | ExprKind::Word(_)
            | ExprKind::Quoted(_) => {
                unreachable!("a literal is a constant")
            }
            &ExprKind::Variable(_, id) => {
                let instruction = match self.location(id) {
                    Location::Memory(address) => Instruction::Load { to, address },
                    Location::Register(register) => {
                        Instruction::Copy { to, from: self.registers.read_variable(register) }
                    }
                };
                self.assembler.emit(instruction, span);
            }
            ExprKind::Template(parts) => self.template(parts, to, span),
            ExprKind::List(items) => self.in_pieces(items, to, span, |compiler, items, to| {
                let items = compiler.row(items);
                compiler.assembler.emit(Instruction::List { to, items }, span);
            }),
            ExprKind::Map(entries) => self.in_pieces(entries, to, span, |compiler, entries, to| {
                compiler.map(entries, to, span);
            }),
            ExprKind::Call(call) => self.call(call, Delivery::Needed(to)),
            ExprKind::Index(base, selectors) => self.select(base, selectors, to),
            ExprKind::Negate(times, operand) => {
                let from = self.operand(operand).register;
                self.assembler.emit_with(Instruction::Negate { to, from }, span, [&operand.span]);
                // The first minus sign has checked the integer, so the second cannot fail.
                if times % 2 == 0 {
                    self.assembler.emit(Instruction::Negate { to, from: to }, span);
                }
            }
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest, to),
            ExprKind::Not(..) | ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) => {
                self.truth_value(expression, to);
            }
        }
    }

    pub(super) fn row<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> Row {
        let mark = self.registers.mark();
        for expression in expressions {
            self.temporary(expression);
        }
        self.registers.row_since(mark)
    }

    /// Builds a list or a map as the sum of its pieces.
    fn in_pieces<T>(
        &mut self,
        items: &[T],
        to: Register,
        span: &Span,
        build: impl Fn(&mut Self, &[T], Register),
    ) {
        if items.len() <= PIECE {
            return build(self, items, to);
        }
        let [whole, piece] = [(); 2].map(|()| self.registers.temporary());
        let mark = self.registers.mark();
        for (index, items) in items.chunks(PIECE).enumerate() {
            build(self, items, if index == 0 { whole } else { piece });
            self.registers.free_since(mark);
            if index > 0 {
                let sum = Instruction::Calculate {
                    operator: Operator::Add,
                    to: whole,
                    left: whole.take(),
                    right: piece.take(),
                };
                self.assembler.emit(sum, span);
            }
        }
        self.assembler.emit(Instruction::Copy { to, from: whole.take() }, span);
    }

    fn map(&mut self, entries: &[[Expr; 2]], to: Register, span: &Span) {
        let model = constant_map(entries, &self.definitions.names, |_, _| Some(false.into()));
        if let Some(model) = model.filter(|model| model.length() == Some(entries.len())) {
            let values = self.row(entries.iter().map(|[_, value]| value));
            let model = self.assembler.constant(model);
            self.assembler.emit(Instruction::Record { to, values, model }, span);
        } else {
            let instruction = Instruction::Map { to, entries: self.row(entries.as_flattened()) };
            self.assembler.emit_with(instruction, span, entries.iter().map(|[key, _]| &key.span));
        }
    }

    fn template(&mut self, parts: &[TextPart], to: Register, span: &Span) {
        let mark = self.registers.mark();
        for part in parts {
            // The text so far becomes the first part of the rest.
            if let parts @ Row { first, count } = self.registers.row_since(mark)
                && usize::from(count) == PIECE
            {
                self.assembler.emit(Instruction::Format { to: first, parts }, span);
                self.registers.free_since(mark);
                self.registers.temporary();
            }
            match part {
                TextPart::Literal(text) if text.is_empty() => {}
                TextPart::Literal(text) => {
                    let to = self.registers.temporary();
                    self.load(self.definitions.names.text(text), to, span);
                }
                TextPart::Value(value) => _ = self.temporary(value),
            }
        }
        self.assembler
            .emit(Instruction::Format { to, parts: self.registers.row_since(mark) }, span);
    }

    /// Applies one or more operations to `first`, from left to right.
    pub(super) fn arithmetic(
        &mut self,
        first: &Expr,
        mut rest: &[(Operator, impl Borrow<Expr>)],
        to: Register,
    ) {
        let (between, mark) = (self.registers.temporary(), self.registers.mark());
        let target = |rest: &[_]| if rest.is_empty() { to } else { between };
        let mut left = match (&first.kind, rest) {
            (&ExprKind::Integer(left), [(Operator::Multiply, factor), others @ ..]) => {
                let (right, to) = (self.operand(factor.borrow()), target(others));
                let span = first.span.through(&factor.borrow().span);
                self.assembler.emit(Instruction::IntegerTimes { to, left, right }, &span);
                rest = others;
                between.take()
            }
            _ => self.operand(first),
        };
        while let Some((operator, right)) = rest.split_off_first() {
            self.operation(left, *operator, right.borrow(), target(rest), &first.span);
            self.registers.free_since(mark);
            left = between.take();
        }
    }

    /// `start` is where the left operand begins.
    pub(super) fn operation(
        &mut self,
        left: Operand,
        operator: Operator,
        operand: &Expr,
        to: Register,
        start: &Span,
    ) {
        self.assembler.count_work_if_due(start);
        let instruction = match (operator, &operand.kind) {
            (_, &ExprKind::Integer(right)) => {
                Instruction::CalculateInteger { operator, to, left, right }
            }
            (Operator::Add, ExprKind::List(items)) if items.len() == 1 => {
                Instruction::AddItem { to, list: left, item: self.operand(&items[0]) }
            }
            _ => Instruction::Calculate { operator, to, left, right: self.operand(operand) },
        };
        self.assembler.emit_with(instruction, &start.through(&operand.span), [&operand.span]);
    }
}

/// Whether the expression's value, if it has one, is certain to be an integer or a truth value.
pub(super) fn is_plain(expression: &Expr) -> bool {
    match &expression.kind {
        ExprKind::Arithmetic(first, rest) => is_plain_arithmetic(first, rest),
        ExprKind::Integer(_)
        | ExprKind::Boolean(_)
        | ExprKind::Negate(..)
        | ExprKind::Not(..)
        | ExprKind::Compare(..)
        | ExprKind::And(_)
        | ExprKind::Or(_) => true,
        _ => false,
    }
}

/// Whether the result is plain. Some operations give an integer or fail, whatever is on their left.
pub(super) fn is_plain_arithmetic(first: &Expr, rest: &[(Operator, impl Borrow<Expr>)]) -> bool {
    is_plain(first)
        || rest.iter().any(|(operator, right)| match operator {
            Operator::Add => is_plain(right.borrow()),
            Operator::Multiply => false,
            Operator::Subtract | Operator::Divide | Operator::Remainder => true,
        })
}

pub(super) fn short_text(expression: &Expr) -> Option<ShortText> {
    ShortText::new(expression.literal_text()?)
}

/// The value of a literal, or of arithmetic on literals. One that is an error is left to fail when it runs.
pub(super) fn constant(expression: &Expr, names: &Names) -> Option<Value> {
    match &expression.kind {
        ExprKind::Integer(value) => Some(Value::Integer(*value)),
        ExprKind::Boolean(value) => Some(Value::from(*value)),
        ExprKind::Word(text) | ExprKind::Quoted(text) => Some(names.text(text)),
        ExprKind::List(items) => Value::list(
            items.iter().map(|item| constant(item, names)).collect::<Option<_>>()?,
            &mut Meter::unlimited(),
        )
        .ok(),
        ExprKind::Map(entries) => constant_map(entries, names, constant),
        ExprKind::Arithmetic(..) => constant_integer(expression).map(Value::Integer),
        _ => None,
    }
}

fn constant_integer(expression: &Expr) -> Option<i64> {
    match &expression.kind {
        &ExprKind::Integer(value) => Some(value),
        ExprKind::Arithmetic(first, rest) => {
            rest.iter().try_fold(constant_integer(first)?, |left, (operator, right)| {
                calculate(*operator, left, constant_integer(right)?)
            })
        }
        _ => None,
    }
}

fn constant_map(
    entries: &[[Expr; 2]],
    names: &Names,
    value_of: fn(&Expr, &Names) -> Option<Value>,
) -> Option<Value> {
    let meter = &mut Meter::unlimited();
    let entries = entries.iter().map(|[key, value]| {
        Some((
            constant(key, names).filter(|key| key.can_be_key(meter) == Ok(true))?,
            value_of(value, names)?,
        ))
    });
    Value::map(entries.collect::<Option<Vec<_>>>()?, meter).ok()
}
