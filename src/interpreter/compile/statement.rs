//! Statements, blocks and loops.

use super::call::Delivery;
use super::{Compiler, Enclosure, Label, Mark};
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{Command, Instruction, Register, Requirement, Row};
use crate::syntax::{Conditional, Expr, Pattern, Rounds, Statement, StatementKind};

/// The labels of a loop.
#[derive(Clone, Copy)]
struct Loop {
    body: Label,
    /// The test for another round, which stands after the body.
    test: Label,
    exit: Label,
}

impl Compiler<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.stop(&statement.span);
            self.statement(statement);
        }
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        let (span, mark) = (&statement.span, self.registers.mark());
        self.assembler.count_work_if_due(span);
        match &statement.kind {
            // The variables of a `LET` last until the end of the block.
            StatementKind::Let(pattern, value) => {
                self.declaration(pattern, value);
                return self.bring_into_scope(pattern.variables());
            }
            StatementKind::Assign(assignment) => self.assignment(assignment),
            StatementKind::Unpack(pattern, value) => {
                // The pattern can declare only a `$_`, which ends with the statement.
                self.declaration(pattern, value);
                self.clear_since(mark, span);
            }
            StatementKind::If(conditional) => self.conditional(conditional, span),
            StatementKind::Loop(rounds, body) => {
                let (spilled, scope) = (self.registers.make_room(), self.scope);
                spilled.inspect(|&row| self.assembler.emit(Instruction::Spill(row), span));
                self.with_loop_literals(span, |compiler| compiler.repetition(rounds, body, span));
                spilled.inspect(|&row| self.assembler.emit(Instruction::Unspill(row), span));
                self.scope = scope;
            }
            StatementKind::Break | StatementKind::Continue => {
                self.leave_round(matches!(statement.kind, StatementKind::Break), span);
            }
            StatementKind::Return(value) => self.leave_function(value.as_ref(), span),
            StatementKind::Call(call) => self.call(call, Delivery::Dropped),
            StatementKind::Expect(condition, text) => self.expect(condition, text.as_ref()),
            StatementKind::Imagine(body) => {
                self.emit_command(Command::Imagine, span);
                self.enclosed(Enclosure::Imagine, body, span);
            }
            // Errors in the block point at the test too, so its place leaves the block out.
            StatementKind::Test(name, body) => self.test(name, body, &span.through(&name.span)),
            StatementKind::Data(data) => self.data(data, span),
            StatementKind::End(closing) => self.emit_command(Command::End(*closing), span),
            StatementKind::Battle => self.emit_command(Command::OpenBattle, span),
            StatementKind::Duel => self.emit_command(Command::OpenDuel, span),
            StatementKind::Tournament(None) => {
                self.emit_command(Command::OpenTournament(None), span);
            }
            StatementKind::Tournament(Some(players)) => {
                self.command_with([players], |[count]| Command::OpenTournament(Some(count)), span);
            }
            StatementKind::Tank(fields) => {
                self.command_with(fields.each_ref(), Command::Tank, span);
            }
            StatementKind::Match(fields) => {
                self.command_with(fields.each_ref(), Command::Match, span);
            }
            StatementKind::Order(order) => self.order(order, span),
            StatementKind::Wait(seconds) => self.command_with([seconds], Command::Wait, span),
            StatementKind::Bot(tank, bot) => self.command_with([tank, bot], Command::Bot, span),
            StatementKind::Seed(seed) => self.command_with([seed], Command::Seed, span),
            StatementKind::Print(value) => self.print(value),
            StatementKind::Show(value) => self.show(value),
            StatementKind::Start(_)
            | StatementKind::Include(_)
            | StatementKind::Def(_)
            | StatementKind::Broken(_) => {
                unreachable!(
                    "the analysis refuses it in a block, and at the top level it has no code"
                )
            }
        }
        self.registers.free_since(mark);
    }

    pub(super) fn leave_function(&mut self, value: Option<&Expr>, span: &Span) {
        let used = self.registers.next().0;
        self.allow_last_uses(value, u128::MAX);
        let value = value.map(|value| self.operand(value).register);
        self.registers.last_uses = 0;
        self.leave_enclosures(0, span);
        if self.has_spills {
            self.assembler.emit(Instruction::CloseSpills, span);
        }
        let nothing = Instruction::ReturnNothing { used };
        self.assembler
            .emit(value.map_or(nothing, |value| Instruction::Return { value, used }), span);
    }

    fn block(&mut self, body: &[Statement], span: &Span) {
        let (mark, scope) = (self.registers.mark(), self.scope);
        self.statements(body);
        self.scope = scope;
        self.clear_since(mark, span);
        self.registers.free_since(mark);
    }

    fn optional_block(&mut self, body: &[Statement], span: &Span) {
        let before = self.assembler.begin_branch();
        self.block(body, span);
        self.assembler.end_branch(before, span);
    }

    fn enclosed(&mut self, enclosure: Enclosure, body: &[Statement], span: &Span) {
        self.enclosures.push(enclosure);
        self.block(body, span);
        self.leave_enclosures(self.enclosures.len() - 1, span);
        self.enclosures.pop();
    }

    fn clear_since(&mut self, mark: Mark, span: &Span) {
        for instruction in self.registers.clearing_since(mark) {
            self.assembler.emit(instruction, span);
        }
    }

    /// Ends each `IMAGINE` and `TEST` but the outermost `kept` enclosures.
    fn leave_enclosures(&mut self, kept: usize, span: &Span) {
        for index in (kept..self.enclosures.len()).rev() {
            match self.enclosures[index] {
                Enclosure::Loop { .. } => {}
                Enclosure::Imagine => self.emit_command(Command::StopImagining, span),
                Enclosure::Test => self.emit_command(Command::PassTest, span),
            }
        }
    }

    fn leave_round(&mut self, is_break: bool, span: &Span) {
        let innermost =
            self.enclosures.iter().enumerate().rev().find_map(
                |(index, enclosure)| match *enclosure {
                    Enclosure::Loop { next_round, exit, body } => {
                        Some((index, if is_break { exit } else { next_round }, body))
                    }
                    _ => None,
                },
            );
        let (index, label, body) = innermost.expect("the analysis has found its loop");
        self.leave_enclosures(index, span);
        self.clear_since(body, span);
        self.assembler.jump(label, span);
    }

    fn conditional(&mut self, Conditional { branches, otherwise }: &Conditional, span: &Span) {
        let (end, mut later_branches) = (self.assembler.label(), None);
        for (index, (condition, body)) in branches.iter().enumerate() {
            let next = self.assembler.label();
            if index > 0 {
                self.stop(&condition.span);
            }
            self.branch(condition, false, next);
            self.optional_block(body, span);
            if index + 1 < branches.len() || otherwise.is_some() {
                self.assembler.jump(end, span);
            }
            self.assembler.place(next);
            later_branches.get_or_insert_with(|| self.assembler.begin_branch());
        }
        self.block(otherwise.as_deref().unwrap_or_default(), span);
        self.assembler.end_branch(later_branches.unwrap_or(0), span);
        self.assembler.place(end);
    }

    fn test(&mut self, text: &Expr, body: &[Statement], span: &Span) {
        let (mark, end) = (self.registers.mark(), self.assembler.label());
        let start = Command::StartTest { name: self.temporary(text), on_error: end.0 };
        self.assembler.emit_with(Instruction::Command(start), span, [&text.span]);
        self.registers.free_since(mark);
        self.enclosed(Enclosure::Test, body, span);
        self.assembler.place(end);
    }

    fn repetition(&mut self, rounds: &Rounds, statements: &[Statement], span: &Span) {
        let [body, test, exit] = [(); 3].map(|()| self.assembler.label());
        let (labels, mark) = (Loop { body, test, exit }, self.registers.mark());
        match rounds {
            Rounds::Repeat(count) => {
                let state = self.required(count, Requirement::RepeatCount);
                self.assembler.jump(test, span);
                self.assembler.place(body);
                self.round(labels, statements, span);
                self.assembler.emit(Instruction::CountDown { state, target: body.0 }, span);
            }
            Rounds::While(condition) => {
                self.assembler.jump(test, span);
                self.assembler.place(body);
                self.assembler.emit(Instruction::Step, span);
                self.round(labels, statements, span);
                self.branch(condition, true, body);
            }
            Rounds::Each { pattern, list } => {
                return self.each(labels, pattern, list, statements, span);
            }
            Rounds::Range { pattern, first, last, step } => {
                let state = self.required(first, Requirement::Integer);
                self.required(last, Requirement::Integer);
                if let Some(step) = step {
                    self.required(step, Requirement::LoopStep);
                } else {
                    let to = self.registers.temporary();
                    self.assembler.emit(Instruction::Integer { to, value: 1 }, span);
                }
                let variable = self.loop_variable(pattern);
                self.assembler
                    .emit(Instruction::StartRange { state, variable, target: exit.0 }, span);
                self.assembler.place(body);
                self.bind(pattern, variable, &first.span);
                self.round(labels, statements, span);
                let next = match step {
                    Some(_) => Instruction::NextInRange { state, variable, target: body.0 },
                    None => Instruction::NextInteger { state, variable, target: body.0 },
                };
                self.assembler.emit(next, span);
            }
        }
        self.assembler.place(exit);
        self.clear_since(mark, span);
    }

    fn each(
        &mut self,
        labels: Loop,
        pattern: &Pattern,
        list: &Expr,
        statements: &[Statement],
        span: &Span,
    ) {
        let (mark, state) = (self.registers.mark(), self.temporary(list));
        let position = self.registers.temporary();
        self.assembler.emit(Instruction::Integer { to: position, value: 0 }, span);
        let variable = self.loop_variable(pattern);
        self.assembler.jump(labels.test, span);
        self.assembler.place(labels.body);
        self.bind(pattern, variable, &list.span);
        self.round(labels, statements, span);
        let next = Instruction::NextItem { state, variable, target: labels.body.0 };
        self.assembler.emit_with(next, span, [&list.span]);
        self.assembler.place(labels.exit);
        self.assembler
            .emit(Instruction::Clear(Row { first: state, count: variable.0 - state.0 + 1 }), span);
        self.clear_since(mark, span);
    }

    /// Declares the pattern's variables, and gives the register for each round's value.
    fn loop_variable(&mut self, pattern: &Pattern) -> Register {
        self.declare(pattern);
        self.bring_into_scope(pattern.variables());
        self.register_of(pattern).unwrap_or_else(|| self.registers.temporary())
    }

    fn bind(&mut self, pattern: &Pattern, value: Register, source: &Span) {
        if self.register_of(pattern).is_none() {
            self.unpack(pattern, value, source);
        }
    }

    /// The body of a loop, up to its test.
    fn round(&mut self, Loop { test, exit, .. }: Loop, statements: &[Statement], span: &Span) {
        let next_round = self.assembler.label();
        let enclosure = Enclosure::Loop { next_round, exit, body: self.registers.mark() };
        let before = self.assembler.begin_branch();
        self.enclosed(enclosure, statements, span);
        // The round's step pays for the rest.
        self.assembler.uncounted = before;
        self.assembler.place(next_round);
        self.stop(span);
        self.assembler.place(test);
    }
}
