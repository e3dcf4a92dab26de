//! Runs statements: variables, branches and loops.

use std::rc::Rc;
use std::sync::atomic::Ordering;

use super::environment::Environment;
use super::random::Random;
use super::value::Value;
use super::{errors, operators};
use crate::analysis::{Bindings, Slot, hint_at_dollar};
use crate::diagnostic::Span;
use crate::interpreter::cases::Cases;
use crate::interpreter::outcome::Outcome;
use crate::interpreter::sink::{Fault, Sink};
use crate::syntax::{Conditional, Expr, ExprKind, NameId, Rounds, Statement, StatementKind};

/// Where running goes on after a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Break,
    Continue,
    /// The value, if any, is in [`Machine::returned`].
    Return,
}

/// The state of one top-level statement while it runs.
pub(crate) struct Machine<'a> {
    pub(super) environment: &'a mut Environment,
    pub(super) cases: &'a mut Cases,
    pub(super) sink: &'a mut dyn Sink,
    /// Those of the running function, or else of the statement.
    pub(super) bindings: Rc<Bindings>,
    /// The local variables of every active call.
    pub(super) locals: Vec<Value>,
    /// Where the running function's locals begin.
    pub(super) frame: usize,
    pub(super) calls: usize,
    pub(super) returned: Option<Value>,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(
        environment: &'a mut Environment,
        cases: &'a mut Cases,
        bindings: Bindings,
        sink: &'a mut dyn Sink,
    ) -> Self {
        let bindings = Rc::new(bindings);
        Self {
            environment,
            cases,
            sink,
            bindings,
            locals: Vec::new(),
            frame: 0,
            calls: 0,
            returned: None,
        }
    }

    pub(crate) fn run(mut self, statement: &Statement) -> Result<(), Fault> {
        if let StatementKind::Let(variable, _) = &statement.kind {
            self.environment.globals.entry(variable.name.clone()).or_insert(Value::VACANT);
        }
        self.locals.resize(self.bindings.frame_size, Value::VACANT);
        self.body(std::slice::from_ref(statement))
    }

    /// Runs all the code that the bindings are for.
    #[inline]
    pub(super) fn body(&mut self, body: &[Statement]) -> Result<(), Fault> {
        let flow = self.block(body);
        flow.map(drop)
            .map_err(|fault| fault.amend(|error| hint_at_dollar(error, &self.bindings.bare_words)))
    }

    pub(crate) fn path(mut self, path: &Expr) -> Result<String, Fault> {
        self.heed_interrupt(&path.span)?;
        Ok(self.evaluate(path)?.to_string())
    }

    pub(super) fn block(&mut self, block: &[Statement]) -> Result<Flow, Fault> {
        for statement in block {
            match self.statement(statement)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    #[inline]
    fn statement(&mut self, statement: &Statement) -> Result<Flow, Fault> {
        match &statement.kind {
            StatementKind::Let(variable, value) | StatementKind::Assign(variable, value) => {
                let value = match &value.kind {
                    ExprKind::Arithmetic(first, rest) => {
                        self.arithmetic(first, rest, Some(variable.id))?
                    }
                    _ => self.evaluate(value)?,
                };
                *self.slot(variable.id) = value;
            }
            StatementKind::If(conditional) => return self.conditional(conditional),
            StatementKind::Loop(rounds, body) => return self.repeat(rounds, body, &statement.span),
            StatementKind::Break => return Ok(Flow::Break),
            StatementKind::Continue => return Ok(Flow::Continue),
            StatementKind::Return(value) => {
                self.returned = value.as_ref().map(|value| self.evaluate(value)).transpose()?;
                return Ok(Flow::Return);
            }
            StatementKind::Call(call) => drop(self.call(call)?),
            _ => self.effect(statement)?,
        }
        Ok(Flow::Next)
    }

    /// The statements that are seldom a loop's whole work, kept apart to keep the others fast.
    #[inline(never)]
    fn effect(&mut self, statement: &Statement) -> Result<(), Fault> {
        match &statement.kind {
            StatementKind::Def(function) => self.define(function)?,
            StatementKind::Show(Expr { kind: ExprKind::Call(call), span }) => {
                if let Some(value) = self.call(call)? {
                    self.print(&value, span)?;
                }
            }
            StatementKind::Print(expression) | StatementKind::Show(expression) => {
                let value = self.evaluate(expression)?;
                self.print(&value, &expression.span)?;
            }
            StatementKind::Expect(condition) => self.expect(condition)?,
            StatementKind::Seed(seed) => {
                self.environment.random = Random::seeded(self.integer(seed)?);
            }
            _ => self.command(statement)?,
        }
        Ok(())
    }

    #[inline]
    pub(super) fn slot(&mut self, variable: NameId) -> &mut Value {
        match self.bindings.slot(variable) {
            Slot::Global(index) => &mut self.environment.globals[index],
            Slot::Local(index) => &mut self.locals[self.frame + index],
        }
    }

    /// Counts a loop round or a call, which is also when an interrupt is noticed.
    #[inline]
    pub(super) fn step(&mut self, span: &Span) -> Result<(), Fault> {
        self.heed_interrupt(span)?;
        let environment = &mut *self.environment;
        let left = environment.steps_left.checked_sub(1);
        environment.steps_left =
            left.ok_or_else(|| errors::step_limit(span, environment.max_steps))?;
        Ok(())
    }

    #[inline]
    fn heed_interrupt(&self, span: &Span) -> Result<(), Fault> {
        if self.environment.interrupt.load(Ordering::Relaxed) {
            return Err(errors::interrupted(span).into());
        }
        Ok(())
    }

    fn conditional(&mut self, conditional: &Conditional) -> Result<Flow, Fault> {
        for (condition, body) in &conditional.branches {
            if self.truth(condition)? {
                return self.block(body);
            }
        }
        conditional.otherwise.as_ref().map_or(Ok(Flow::Next), |body| self.block(body))
    }

    #[inline(never)]
    fn repeat(&mut self, rounds: &Rounds, body: &[Statement], span: &Span) -> Result<Flow, Fault> {
        match rounds {
            Rounds::Repeat(count) => {
                let times = self.integer(count)?;
                if times < 0 {
                    return Err(errors::negative_repeat(&count.span, times).into());
                }
                let mut left = 0..times;
                self.rounds(body, span, |_| Ok(left.next().is_some()))
            }
            Rounds::While(condition) => self.rounds(body, span, |machine| machine.truth(condition)),
            Rounds::Each { variable, list } => {
                let list = self.list(list)?;
                self.each(variable.id, list.items.iter().cloned(), body, span)
            }
            Rounds::Range { variable, first, last, step } => {
                let (first, last) = (self.integer(first)?, self.integer(last)?);
                let by = step.as_ref().map_or(Ok(1), |step| self.integer(step))?;
                if let (0, Some(step)) = (by, step) {
                    return Err(errors::zero_step(&step.span).into());
                }
                let numbers = std::iter::successors(Some(first), |number| number.checked_add(by))
                    .take_while(|&number| if by > 0 { number <= last } else { number >= last });
                self.each(variable.id, numbers.map(Value::Integer), body, span)
            }
        }
    }

    fn each(
        &mut self,
        slot: NameId,
        mut values: impl Iterator<Item = Value>,
        body: &[Statement],
        span: &Span,
    ) -> Result<Flow, Fault> {
        self.rounds(body, span, |machine| {
            Ok(values.next().map(|value| *machine.slot(slot) = value).is_some())
        })
    }

    fn rounds(
        &mut self,
        body: &[Statement],
        span: &Span,
        mut begin_round: impl FnMut(&mut Self) -> Result<bool, Fault>,
    ) -> Result<Flow, Fault> {
        while begin_round(self)? {
            self.step(span)?;
            match self.block(body)? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => break,
                Flow::Return => return Ok(Flow::Return),
            }
        }
        Ok(Flow::Next)
    }

    fn print(&mut self, value: &Value, span: &Span) -> Result<(), Fault> {
        let mut text = String::new();
        value.print_to(&mut text).map_err(|excess| errors::excess(excess, span))?;
        Ok(self.sink.outcome(Outcome::Print(text))?)
    }

    fn expect(&mut self, condition: &Expr) -> Result<(), Fault> {
        match &condition.kind {
            ExprKind::Compare(comparator, sides) => {
                let values = [self.evaluate(&sides[0])?, self.evaluate(&sides[1])?];
                if operators::compare(*comparator, [&values[0], &values[1]], sides)? {
                    return Ok(());
                }
                Err(errors::comparison_failed(*comparator, sides, &values).into())
            }
            ExprKind::And(parts) => parts.iter().try_for_each(|part| self.expect(part)),
            _ if self.truth(condition)? => Ok(()),
            _ => Err(errors::expectation_failed(&condition.span).into()),
        }
    }
}
