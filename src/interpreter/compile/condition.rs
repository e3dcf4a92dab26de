//! Conditions, which become jumps.

use super::expression::short_text;
use super::{Compiler, Label};
use crate::interpreter::bytecode::{Command, Instruction, JumpTest, Operand, Register};
use crate::syntax::Comparator::{self, Equal, In, NotEqual, NotIn};
use crate::syntax::{Expr, ExprKind, Operator};

impl Compiler<'_> {
    /// Jumps to the label if the condition is `when`, and otherwise goes on.
    pub(super) fn branch(&mut self, condition: &Expr, when: bool, label: Label) {
        let (span, mark) = (&condition.span, self.registers.mark());
        self.assembler.count_work_if_due(span);
        match &condition.kind {
            &ExprKind::Boolean(value) if value == when => self.assembler.jump(label, span),
            ExprKind::Boolean(_) => {}
            ExprKind::Not(times, operand) => self.branch(operand, when != (times % 2 == 1), label),
            ExprKind::And(operands) => self.short_circuit(operands, false, when, label),
            ExprKind::Or(operands) => self.short_circuit(operands, true, when, label),
            ExprKind::Compare(comparator, sides) => {
                self.comparison(*comparator, sides, when, label);
            }
            _ => {
                let value = self.operand(condition).register;
                self.assembler.emit(Instruction::JumpIf { value, when, target: label.0 }, span);
            }
        }
        self.registers.free_since(mark);
    }

    pub(super) fn truth_value(&mut self, condition: &Expr, to: Register) {
        let [is_false, end] = [(); 2].map(|()| self.assembler.label());
        self.branch(condition, false, is_false);
        self.assembler.emit(Instruction::Boolean { to, value: true }, &condition.span);
        self.assembler.jump(end, &condition.span);
        self.assembler.place(is_false);
        self.assembler.emit(Instruction::Boolean { to, value: false }, &condition.span);
        self.assembler.place(end);
    }

    /// The text is evaluated only if the condition fails.
    pub(super) fn expect(&mut self, condition: &Expr, text: Option<&Expr>) {
        let (mut parts, failed) = (Vec::new(), self.assembler.label());
        let (mark, end) = (self.registers.mark(), self.assembler.label());
        // Each part leaves its sides here, so that the text is compiled only once.
        let (sides, after_sides) =
            ([(); 2].map(|()| self.registers.temporary()), self.registers.mark());
        let which = self.registers.temporary();
        conjuncts(condition, &mut parts);
        for (part, value) in parts.iter().zip(0..) {
            self.assembler.emit(Instruction::Integer { to: which, value }, &part.span);
            match &part.kind {
                ExprKind::Compare(comparator, written) => {
                    self.expression(&written[0], sides[0]);
                    self.expression(&written[1], sides[1]);
                    self.compare(*comparator, sides.map(Register::read), written, false, failed);
                }
                _ => self.branch(part, false, failed),
            }
        }
        self.assembler.jump(end, &condition.span);

        self.assembler.place(failed);
        let text = text.map(|text| self.temporary(text));
        for (part, right) in parts.iter().zip(0..) {
            let (unequal, other) = (JumpTest::new(Equal, false), self.assembler.label());
            self.assembler.emit(
                Instruction::CompareInteger { left: which, right, test: unequal, target: other.0 },
                &part.span,
            );
            let (comparison, written) = match &part.kind {
                ExprKind::Compare(comparator, written) => {
                    (Some((*comparator, sides)), &written[..])
                }
                _ => (None, &[][..]),
            };
            let fail = Instruction::Command(Command::Fail { comparison, text });
            self.assembler.emit_with(fail, &part.span, written.iter().map(|side| &side.span));
            self.assembler.place(other);
        }
        self.assembler.place(end);
        self.registers.free_since(after_sides);
        self.assembler.emit(Instruction::Clear(self.registers.row_since(mark)), &condition.span);
    }

    /// `deciding` is the value of an operand after which no other is evaluated.
    fn short_circuit(&mut self, operands: &[Expr], deciding: bool, when: bool, label: Label) {
        let (last, others) = operands.split_last().expect("there are operands");
        let end = self.assembler.label();
        let before = self.assembler.begin_branch();
        for operand in others {
            self.branch(operand, deciding, if when == deciding { label } else { end });
        }
        self.assembler.end_branch(before, &last.span);
        self.branch(last, when, label);
        self.assembler.place(end);
    }

    fn comparison(&mut self, comparator: Comparator, sides: &[Expr; 2], when: bool, label: Label) {
        if matches!(comparator, Equal | NotEqual)
            && self.remainder_test(comparator, sides, when, label).is_some()
        {
            return;
        }
        let (left, test, target) =
            (self.operand(&sides[0]), JumpTest::new(comparator, when), label.0);
        let is_search = matches!(comparator, In | NotIn);
        let instruction = match (&sides[1].kind, short_text(&sides[1])) {
            (_, Some(right)) if !is_search => {
                Instruction::CompareShort { left, right, test, target }
            }
            (&ExprKind::Integer(right), _) if !is_search => {
                Instruction::CompareInteger { left: left.register, right, test, target }
            }
            _ => {
                let operands = [left, self.operand(&sides[1])];
                return self.compare(comparator, operands, sides, when, label);
            }
        };
        self.emit_comparison(instruction, sides);
    }

    /// `n % 2 == 0` and the like, which is the test of many loops.
    fn remainder_test(
        &mut self,
        comparator: Comparator,
        sides: &[Expr; 2],
        when: bool,
        Label(target): Label,
    ) -> Option<()> {
        let ExprKind::Arithmetic(first, rest) = &sides[0].kind else { return None };
        let [(Operator::Remainder, written)] = &rest[..] else { return None };
        let small = |number: &Expr| u32::try_from(number.literal_integer()?.value).ok();
        let (divisor, remainder) = (small(written)?, small(&sides[1])?);
        let (left, to, test) =
            (self.operand(first), self.registers.temporary(), JumpTest::new(comparator, when));
        let when = when == (comparator == Equal);
        self.assembler.emit(
            Instruction::QuickRemainder { left: left.register, divisor, remainder, when, target },
            &first.span,
        );
        let division = Instruction::CalculateInteger {
            operator: Operator::Remainder,
            to,
            left,
            right: divisor.into(),
        };
        self.assembler.emit_with(division, &first.span.through(&written.span), [&written.span]);
        self.emit_comparison(
            Instruction::CompareInteger { left: to, right: remainder.into(), test, target },
            sides,
        );
        Some(())
    }

    fn compare(
        &mut self,
        comparator: Comparator,
        [left, right]: [Operand; 2],
        sides: &[Expr; 2],
        when: bool,
        Label(target): Label,
    ) {
        let instruction = match comparator {
            In | NotIn => Instruction::Contains {
                item: left,
                collection: right,
                when: when == (comparator == In),
                target,
            },
            _ => {
                Instruction::Compare { left, right, test: JumpTest::new(comparator, when), target }
            }
        };
        self.emit_comparison(instruction, sides);
    }

    fn emit_comparison(&mut self, instruction: Instruction, [left, right]: &[Expr; 2]) {
        self.assembler.emit_with(
            instruction,
            &left.span.through(&right.span),
            [&left.span, &right.span],
        );
    }
}

/// The parts between `AND`s, so that a failure can name the one that is false.
fn conjuncts<'e>(condition: &'e Expr, parts: &mut Vec<&'e Expr>) {
    match &condition.kind {
        ExprKind::And(operands) => operands.iter().for_each(|operand| conjuncts(operand, parts)),
        _ => parts.push(condition),
    }
}
