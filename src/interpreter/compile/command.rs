//! The statements that act on cases or print.

use super::call::Delivery;
use super::{Compiler, narrow};
use crate::diagnostic::{Locate, Span};
use crate::interpreter::bytecode::{Command, Instruction, Operand, Register, Requirement};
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

    pub(super) fn with_integer(
        &mut self,
        command: fn(Register) -> Command,
        value: &Expr,
        span: &Span,
    ) {
        let command = command(self.operand(value).register);
        self.assembler.emit_with(Instruction::Command(command), span, [&value.span]);
    }

    pub(super) fn tournament(&mut self, players: Option<&Expr>, span: &Span) {
        match players {
            Some(players) => {
                self.with_integer(|count| Command::OpenTournament(Some(count)), players, span);
            }
            None => self.emit_command(Command::OpenTournament(None), span),
        }
    }

    pub(super) fn tank(&mut self, fields: &[Expr; 4], span: &Span) {
        use Requirement::{Integer, NewTank};
        self.with_fields(Command::Tank, fields, [NewTank, Integer, Integer, Integer], span);
    }

    pub(super) fn rps_match(&mut self, fields: &[Expr; 4], span: &Span) {
        use Requirement::{Move, Player};
        self.with_fields(Command::Match, fields, [Player, Move, Player, Move], span);
    }

    pub(super) fn order(&mut self, Order { time, tank, actions }: &Order, span: &Span) {
        let second = time
            .as_ref()
            .map(|time| self.field(time, Requirement::Integer, tank.is_simple()).register);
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

    pub(super) fn bot(&mut self, tank: &Expr, bot: &Expr, span: &Span) {
        let command = Command::Bot([self.operand(tank), self.operand(bot)]);
        self.assembler.emit_with(Instruction::Command(command), span, [&tank.span, &bot.span]);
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

    fn with_fields(
        &mut self,
        command: fn([Operand; 4]) -> Command,
        fields: &[Expr; 4],
        requirements: [Requirement; 4],
        span: &Span,
    ) {
        let operands = std::array::from_fn(|at| {
            self.field(&fields[at], requirements[at], fields[at + 1..].iter().all(Expr::is_simple))
        });
        self.assembler.emit_with(
            Instruction::Command(command(operands)),
            span,
            fields.iter().map(|field| &field.span),
        );
    }

    /// A wrong field must fail before a later one has any effect. The command itself checks all.
    fn field(&mut self, field: &Expr, requirement: Requirement, is_rest_simple: bool) -> Operand {
        if is_rest_simple { self.operand(field) } else { self.required(field, requirement).take() }
    }
}
