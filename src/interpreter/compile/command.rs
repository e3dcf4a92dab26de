//! The statements that act on cases or print.

use super::call::Delivery;
use super::{Compiler, narrow};
use crate::diagnostic::{Locate, Span};
use crate::interpreter::bytecode::{Command, Instruction, Operand};
use crate::syntax::{ActionSyntax, Data, Expr, ExprKind, Order};

impl Compiler<'_> {
    pub(super) fn emit_command(&mut self, command: Command, span: &Span) {
        self.assembler.emit(Instruction::Command(command), span);
    }

    pub(super) fn data(&mut self, data: &Data<'static>, span: &Span) {
        let index = narrow(self.assembler.code.data.len());
        self.assembler.code.data.push(data.clone());
        self.emit_command(Command::Data(index), span);
    }

    /// Evaluates the fields from left to right. The command checks their values when it runs.
    pub(super) fn command_with<const N: usize>(
        &mut self,
        fields: [&Expr; N],
        command: impl FnOnce([Operand; N]) -> Command,
        span: &Span,
    ) {
        let command = Instruction::Command(command(fields.map(|field| self.operand(field))));
        self.assembler.emit_with(command, span, fields.map(|field| &field.span));
    }

    pub(super) fn order(&mut self, Order { time, tank, actions }: &Order, span: &Span) {
        let second = time.as_ref().map(|time| self.operand(time).register);
        let (name, to) = (self.operand(tank), self.registers.temporary());
        let find = Instruction::Command(Command::FindTank { to, time: second, tank: name });
        self.assembler.emit_with(find, span, [tank].into_iter().chain(time).map(|part| &part.span));
        let mark = self.registers.mark();
        for written in actions {
            let (action, angle) = match &written.value {
                ActionSyntax::Move => (ActionSyntax::Move, None),
                ActionSyntax::Stop => (ActionSyntax::Stop, None),
                ActionSyntax::Shoot => (ActionSyntax::Shoot, None),
                ActionSyntax::Turn(angle) => {
                    (ActionSyntax::Turn(self.operand(angle).register), Some(&angle.span))
                }
            };
            let order = Instruction::Command(Command::Order { tank: to, action });
            self.assembler.emit_with(order, &span.line.span(written.extent), angle);
            self.registers.free_since(mark);
        }
    }

    pub(super) fn print(&mut self, value: &Expr) {
        let operand = self.operand(value);
        self.emit_command(Command::Print(operand), &value.span);
    }

    /// At the prompt, a call that returns nothing shows nothing.
    pub(super) fn show(&mut self, value: &Expr) {
        let ExprKind::Call(call) = &value.kind else { return self.print(value) };
        let to = self.registers.temporary();
        self.call(call, Delivery::IfAny(to));
        self.emit_command(Command::Print(to.take()), &value.span);
    }
}
