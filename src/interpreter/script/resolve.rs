//! Checks a statement as text, and gives each variable and function its slot.

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use super::builtins::{self, BUILTINS};
use super::environment::Environment;
use super::errors;
use super::value::Value;
use crate::diagnostic::{Locate, Span};
use crate::interpreter::Sink;
use crate::interpreter::cases::Reach;
use crate::syntax::{
    Broken, Call, Callee, Data, Deed, Expr, ExprKind, Function, Intent, Rounds, Slot, Statement,
    StatementKind, TextPart, Variable, is_keyword, is_operator_word,
};

/// Returns the local slots that the statement needs, and its reach.
pub(crate) fn resolve(
    statement: &mut Statement,
    environment: &mut Environment,
    sink: &mut dyn Sink,
) -> (usize, Reach) {
    let mut resolver = Resolver {
        environment,
        sink,
        scopes: Vec::new(),
        frame_size: 0,
        within: Within::default(),
        reach: Reach::ScriptOnly,
        forgotten_dollar: None,
    };
    resolver.statement(statement);
    (resolver.frame_size, resolver.reach)
}

#[derive(Clone, Copy, Default)]
struct Within {
    a_loop: bool,
    a_function: bool,
    /// A broken block could be anything, so nothing in it is out of place.
    a_mistake: bool,
}

struct Resolver<'a> {
    environment: &'a mut Environment,
    sink: &'a mut dyn Sink,
    /// The open blocks' variables, innermost last.
    scopes: Vec<HashMap<Rc<str>, usize>>,
    frame_size: usize,
    within: Within,
    reach: Reach,
    forgotten_dollar: Option<Span>,
}

impl Resolver<'_> {
    fn statement(&mut self, statement: &mut Statement) {
        self.check_place(statement);
        self.reach = self.reach.max(reach_of(&statement.kind));
        let outer = self.forgotten_dollar.take();
        match &mut statement.kind {
            StatementKind::Data(Data::Order(order)) if !self.scopes.is_empty() => {
                self.bare_word(&order.tank.value, &statement.span.line.span(order.tank.extent));
            }
            StatementKind::Tank(fields) | StatementKind::Match(fields) => {
                self.expressions(&mut fields[..]);
            }
            StatementKind::Order(order) => {
                let angles = order.deeds.iter_mut().filter_map(|deed| match &mut deed.value {
                    Deed::Turn(angle) => Some(angle),
                    _ => None,
                });
                self.expressions(order.time.iter_mut().chain([&mut order.tank]).chain(angles));
            }
            StatementKind::Tournament(value) | StatementKind::Return(value) => {
                self.expressions(value);
            }
            StatementKind::Wait(value)
            | StatementKind::Print(value)
            | StatementKind::Show(value)
            | StatementKind::Expect(value)
            | StatementKind::Include(value)
            | StatementKind::Seed(value) => self.expression(value),
            StatementKind::Let(variable, value) => {
                self.expression(value);
                variable.slot = self.declare(&variable.name);
            }
            StatementKind::Assign(variable, value) => {
                variable.slot = self.look_up(&variable.name, &variable.span);
                self.expression(value);
                if variable.slot == Slot::UNRESOLVED {
                    // The mistake may be the missing `LET`, which later uses should not pay for.
                    self.declare(&variable.name);
                }
            }
            StatementKind::If(conditional) => {
                for (condition, body) in &mut conditional.branches {
                    self.expression(condition);
                    self.block(self.within, &mut [], body);
                }
                self.block(
                    self.within,
                    &mut [],
                    conditional.otherwise.as_deref_mut().unwrap_or_default(),
                );
            }
            StatementKind::Loop(rounds, body) => self.a_loop(rounds, body),
            StatementKind::Def(function) => {
                self.function(
                    Rc::get_mut(function).expect("a function is shared only once it runs"),
                );
            }
            StatementKind::Call(call) => self.call(call),
            StatementKind::Broken(broken) => self.broken(broken),
            StatementKind::Data(_)
            | StatementKind::Start(_)
            | StatementKind::End(_)
            | StatementKind::Battle
            | StatementKind::Break
            | StatementKind::Continue => {}
        }
        statement.forgotten_dollar = mem::replace(&mut self.forgotten_dollar, outer);
    }

    fn check_place(&mut self, Statement { span, kind, .. }: &Statement) {
        let (nested, within) = (!self.scopes.is_empty(), self.within);
        let error = match kind {
            _ if within.a_mistake => return,
            StatementKind::Break if !within.a_loop => errors::outside(span, "BREAK", "a loop"),
            StatementKind::Continue if !within.a_loop => {
                errors::outside(span, "CONTINUE", "a loop")
            }
            StatementKind::Return(_) if !within.a_function => {
                errors::outside(span, "RETURN", "a function")
            }
            StatementKind::Def(_) if nested => errors::nested(span, "`DEF`"),
            StatementKind::Include(_) if nested => errors::nested(span, "`INCLUDE`"),
            StatementKind::Start(_) if nested => errors::nested(span, "a message"),
            StatementKind::Data(Data::Header(_)) if nested => errors::nested(span, "a header"),
            StatementKind::Data(Data::Terminator(_)) if nested => {
                errors::nested(span, "a terminator")
            }
            _ => return,
        };
        self.sink.diagnostic(error);
    }

    fn block(&mut self, within: Within, own: &mut [Variable], body: &mut [Statement]) {
        let outer = mem::replace(&mut self.within, within);
        self.scopes.push(HashMap::new());
        for variable in own {
            if self.scopes.last().is_some_and(|scope| scope.contains_key(&variable.name)) {
                self.sink.diagnostic(errors::repeated_parameter(variable));
            }
            variable.slot = self.declare(&variable.name);
        }
        for statement in body {
            self.statement(statement);
        }
        self.scopes.pop();
        self.within = outer;
    }

    fn a_loop(&mut self, rounds: &mut Rounds, body: &mut [Statement]) {
        let own = match rounds {
            Rounds::Repeat(value) | Rounds::While(value) => {
                self.expression(value);
                &mut []
            }
            Rounds::Each { variable, list } => {
                self.expression(list);
                std::slice::from_mut(variable)
            }
            Rounds::Range { variable, first, last, step } => {
                self.expressions([first, last].into_iter().chain(step));
                std::slice::from_mut(variable)
            }
        };
        self.block(Within { a_loop: true, ..self.within }, own, body);
    }

    fn function(&mut self, function: &mut Function) {
        let name = &function.name;
        if is_keyword(name) || is_operator_word(name) {
            self.sink.diagnostic(errors::reserved_name(function, "a keyword"));
        } else if builtins::position(name).is_some() {
            self.sink.diagnostic(errors::reserved_name(function, "a built-in function"));
        }
        let outer = (mem::take(&mut self.frame_size), self.reach);
        let within = Within { a_loop: false, a_function: true, ..self.within };
        self.block(within, &mut function.parameters, &mut function.body);
        function.frame_size = self.frame_size;
        (self.frame_size, self.reach) = outer;
    }

    fn broken(&mut self, broken: &mut Broken) {
        let outer = mem::replace(&mut self.within.a_mistake, true);
        self.environment.checks_variables &= broken.intent != Intent::Include;
        // With no scope of its own, what the block declares stays known even if it never closed.
        for name in &broken.variables {
            self.declare(name);
        }
        for statement in &mut broken.body {
            self.statement(statement);
        }
        self.within.a_mistake = outer;
    }

    fn declare(&mut self, name: &Rc<str>) -> Slot {
        let Some(scope) = self.scopes.last_mut() else {
            let entry = self.environment.globals.entry(name.clone());
            let slot = Slot::Global(entry.index());
            entry.or_insert(Value::VACANT);
            return slot;
        };
        Slot::Local(*scope.entry(name.clone()).or_insert_with(|| {
            self.frame_size += 1;
            self.frame_size - 1
        }))
    }

    fn find(&self, name: &str) -> Option<Slot> {
        let local = self.scopes.iter().rev().find_map(|scope| scope.get(name));
        local
            .map(|&slot| Slot::Local(slot))
            .or_else(|| self.environment.globals.get_index_of(name).map(Slot::Global))
    }

    fn look_up(&mut self, name: &str, span: &Span) -> Slot {
        self.find(name).unwrap_or_else(|| {
            if self.environment.checks_variables && self.sink.has_room_for(span) {
                let known = self
                    .scopes
                    .iter()
                    .flat_map(HashMap::keys)
                    .chain(self.environment.globals.keys());
                self.sink.diagnostic(errors::unknown_variable(
                    name,
                    span,
                    known.map(AsRef::as_ref),
                ));
            }
            Slot::UNRESOLVED
        })
    }

    fn bare_word(&mut self, word: &str, span: &Span) {
        if self.find(word).is_some() {
            self.sink.diagnostic(errors::bare_word(word, span));
            self.forgotten_dollar.get_or_insert_with(|| span.clone());
        }
    }

    fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e mut Expr>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }

    fn expression(&mut self, Expr { span, kind }: &mut Expr) {
        match kind {
            ExprKind::Integer(_) | ExprKind::Boolean(_) => {}
            ExprKind::Word(word) => self.bare_word(word, span),
            ExprKind::Variable(name, slot) => *slot = self.look_up(name, span),
            ExprKind::Text(parts) => {
                self.expressions(parts.iter_mut().filter_map(|part| match part {
                    TextPart::Value(value) => Some(value),
                    TextPart::Literal(_) => None,
                }));
            }
            ExprKind::List(items) | ExprKind::And(items) | ExprKind::Or(items) => {
                self.expressions(items);
            }
            ExprKind::Call(call) => self.call(call),
            ExprKind::Index(list, indices) => {
                self.expressions([&mut **list].into_iter().chain(indices));
            }
            ExprKind::Negate(_, operand) | ExprKind::Not(_, operand) => self.expression(operand),
            ExprKind::Arithmetic(first, rest) => {
                self.expressions(
                    [&mut **first].into_iter().chain(rest.iter_mut().map(|(_, it)| it)),
                );
            }
            ExprKind::Compare(_, sides) => self.expressions(&mut sides[..]),
        }
    }

    fn call(&mut self, call: &mut Call) {
        call.callee = if let Some(index) = builtins::position(&call.name) {
            let builtin = &BUILTINS[index];
            if !builtin.arity.contains(&call.arguments.len()) {
                self.sink.diagnostic(errors::wrong_argument_count(
                    call,
                    &builtin.arity,
                    builtin.usage,
                ));
            }
            Callee::Builtin(index)
        } else {
            self.reach = Reach::Boundaries;
            let entry = self.environment.functions.entry(call.name.clone());
            let callee = Callee::Defined(entry.index());
            entry.or_default();
            callee
        };
        self.expressions(&mut call.arguments);
    }
}

fn reach_of(kind: &StatementKind) -> Reach {
    match kind {
        StatementKind::Data(_)
        | StatementKind::Tank(_)
        | StatementKind::Match(_)
        | StatementKind::Order(_)
        | StatementKind::Wait(_) => Reach::Lines,
        StatementKind::End(_) | StatementKind::Battle | StatementKind::Tournament(_) => {
            Reach::Boundaries
        }
        StatementKind::Broken(Broken {
            intent: Intent::Declaration | Intent::OtherStatement,
            ..
        }) => Reach::ScriptOnly,
        StatementKind::Broken(_) => Reach::Boundaries,
        _ => Reach::ScriptOnly,
    }
}
