//! Walks one top-level statement: binds its names, and checks what each part shows by itself.

use std::mem;
use std::rc::Rc;

use super::bindings::{Binding, Bindings, Callee, Signature, Slot};
use super::names::{self, Names};
use super::recovery::{Effects, is_guess};
use super::symbols::{Symbol, Symbols};
use super::wording::{self, Misplaced};
use crate::builtins::{Builtin, Expected};
use crate::cases::{Players, battle_rules, unknown_move};
use crate::diagnostic::{Diagnostic, DiagnosticSink, Locate, Severity, Span, suggest, typos};
use crate::solvers::tournament::Move;
use crate::syntax::{
    ActionSyntax, Broken, Call, Conditional, Data, Expr, ExprKind, Function, Intent, LineKind,
    Operator, Rounds, Statement, StatementKind, TextPart, Variable, check_name, is_keyword,
    is_operator_word,
};

/// The most top-level variables and functions. Each is kept with its line for as long as the script runs.
const SYMBOL_LIMIT: usize = 1_000_000;

/// What surrounds the code at hand.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
struct Surroundings {
    in_loop: bool,
    in_function: bool,
    /// A broken block could be anything, so nothing in it is out of place.
    in_broken_block: bool,
    /// The script may run without ever coming here.
    is_optional: bool,
}

/// Whether running goes on after a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Continues,
    Jumps,
}

pub(super) struct Walker<'a> {
    names: &'a mut Names,
    sink: &'a mut dyn DiagnosticSink,
    bindings: Bindings,
    effects: Effects,
    /// The variables of the open blocks, innermost last.
    scopes: Vec<Symbols<names::Variable>>,
    around: Surroundings,
    /// The line at hand has a syntax error, and its statement is only a guess.
    guessed_line: Option<Span>,
    /// The innermost loop has a `BREAK`.
    has_break: bool,
}

impl<'a> Walker<'a> {
    /// The effects are those of its blocks and calls. What it does itself, the caller can see.
    pub(super) fn walk(
        statement: &Statement,
        names: &'a mut Names,
        sink: &'a mut dyn DiagnosticSink,
    ) -> (Bindings, Effects) {
        let mut walker = Self {
            names,
            sink,
            bindings: Bindings::default(),
            effects: Effects::NONE,
            scopes: Vec::new(),
            around: Surroundings::default(),
            guessed_line: None,
            has_break: false,
        };
        walker.statement(statement);
        if walker.names.globals.len() + walker.names.functions.len() > SYMBOL_LIMIT {
            walker.sink.report(wording::too_many_names(&statement.span, SYMBOL_LIMIT));
        }
        (walker.bindings, walker.effects)
    }

    /// Reports what the language refuses wherever it stands.
    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.guessed_line.as_ref().is_some_and(|line| line.is_on_line_of(diagnostic.span())) {
            self.sink.report(diagnostic);
        }
    }

    /// Reports what fails if it runs.
    fn report_failure(&mut self, result: Result<(), Diagnostic>) {
        let severity = if self.around.is_optional { Severity::Warning } else { Severity::Error };
        if let Err(error) = result {
            self.report(error.with_severity(severity));
        }
    }

    fn statement(&mut self, statement: &Statement) -> Exit {
        let outer = mem::replace(
            &mut self.guessed_line,
            is_guess(statement).then(|| statement.span.clone()),
        );
        if let Some(misplaced) = self.misplaced(&statement.kind) {
            self.report(misplaced.at(&statement.span));
        }
        self.bindings.nodes += 2;
        if self.around.is_optional {
            self.names.is_incomplete |= matches!(statement.kind, StatementKind::Include(_));
            self.effects |= effects_of(&statement.kind);
        }
        let exit = self.statement_parts(statement);
        self.guessed_line = outer;
        exit
    }

    fn statement_parts(&mut self, Statement { span, kind, repair }: &Statement) -> Exit {
        match kind {
            StatementKind::Data(data) if self.around.is_optional => self.nested_data(data, span),
            StatementKind::Tank(fields) => self.tank(fields),
            StatementKind::Match(fields) => {
                for (field, expected) in
                    fields.iter().zip([Expected::Player, Expected::Move].repeat(2))
                {
                    self.expression(field, expected);
                }
            }
            StatementKind::Order(order) => {
                self.expressions(&order.time, Expected::Integer);
                self.expression(&order.tank, Expected::Tank);
                for action in &order.actions {
                    if let ActionSyntax::Turn(angle) = &action.value {
                        self.expression(angle, Expected::Angle);
                    }
                }
            }
            StatementKind::Tournament(players) => self.expressions(players, Expected::Integer),
            StatementKind::Wait(value) | StatementKind::Seed(value) => {
                self.expression(value, Expected::Integer);
            }
            StatementKind::Print(value)
            | StatementKind::Show(value)
            | StatementKind::Include(value) => {
                self.expression(value, Expected::Any);
            }
            StatementKind::Expect(condition) => self.expression(condition, Expected::Truth),
            StatementKind::Let(variable, value) => {
                self.expression(value, Expected::Any);
                // What an included file declares at its top level is there for others to read.
                let is_exported = self.scopes.is_empty() && span.line.file.included_by.is_some();
                self.declare(variable).details.is_from_let = !is_exported && repair.is_none();
            }
            StatementKind::Assign(variable, value) => self.assignment(variable, value),
            StatementKind::If(conditional) => return self.conditional(conditional),
            StatementKind::Loop(rounds, body) => return self.repetition(rounds, body),
            StatementKind::Def(function) => self.function(function),
            StatementKind::Call(call) => self.call(call, Expected::Any),
            StatementKind::Broken(broken) => self.broken(broken),
            StatementKind::Return(value) => {
                self.expressions(value, Expected::Any);
                return Exit::Jumps;
            }
            StatementKind::Break | StatementKind::Continue => {
                self.has_break |= matches!(kind, StatementKind::Break);
                return Exit::Jumps;
            }
            StatementKind::Data(_)
            | StatementKind::Start(_)
            | StatementKind::End(_)
            | StatementKind::Battle => {}
        }
        Exit::Continues
    }

    fn misplaced(&self, kind: &StatementKind) -> Option<Misplaced> {
        let (around, is_nested) = (self.around, !self.scopes.is_empty());
        Some(match kind {
            _ if around.in_broken_block => return None,
            StatementKind::Break if !around.in_loop => Misplaced::OutsideLoop("BREAK"),
            StatementKind::Continue if !around.in_loop => Misplaced::OutsideLoop("CONTINUE"),
            StatementKind::Return(_) if !around.in_function => Misplaced::OutsideFunction,
            StatementKind::Def(_) if is_nested => Misplaced::Nested("DEF"),
            StatementKind::Include(_) if is_nested => Misplaced::Nested("INCLUDE"),
            StatementKind::Start(_) if is_nested => Misplaced::NestedMessage,
            StatementKind::Data(Data::Header(_)) if is_nested => {
                Misplaced::NestedContestLine("a header")
            }
            StatementKind::Data(Data::Terminator(_)) if is_nested => {
                Misplaced::NestedContestLine("a terminator")
            }
            _ => return None,
        })
    }

    /// A data line in a block. Which case it will be part of is not known here.
    fn nested_data(&mut self, data: &Data, span: &Span) {
        let line = &span.line;
        match data {
            Data::Tank(tank) => {
                self.names.declare_tank(&tank.name.value, || line.span(tank.name.extent), 0);
                self.report_failure(battle_rules::placement(tank, line).map(drop));
            }
            Data::Order(order) => {
                self.text(&order.tank.value, &line.span(order.tank.extent), Expected::Tank, true);
                for action in &order.actions {
                    self.report_failure(battle_rules::action(action.value, line).map(drop));
                }
            }
            Data::Match(sides) => self.report_failure(Players::default().check_match(sides, line)),
            Data::Header(_) | Data::Terminator(_) => {}
        }
    }

    fn tank(&mut self, [name, x, y, facing]: &[Expr; 4]) {
        self.expression(name, Expected::Any);
        self.expressions([x, y, facing], Expected::Integer);
        match name.literal_text() {
            Some(text) if self.around.is_optional => {
                _ = self.names.declare_tank(text, || name.span.clone(), 0);
            }
            Some(_) => {}
            None => self.names.has_unseen_tanks = true,
        }
        let line = &name.span.line;
        let checks = [
            name.literal_text().map(|text| check_name(text, &name.span)),
            x.literal_integer().map(|x| battle_rules::grid_line("x", x, line).map(drop)),
            y.literal_integer().map(|y| battle_rules::grid_line("y", y, line).map(drop)),
            facing.literal_integer().map(|facing| battle_rules::facing(facing, line).map(drop)),
        ];
        self.report_failure(checks.into_iter().flatten().collect());
    }

    fn assignment(&mut self, variable: &Variable, value: &Expr) {
        self.expression(value, Expected::Any);
        if let Some((slot, symbol)) = self.find(&variable.name) {
            symbol.declarations += 1;
            self.bindings.bind(variable.id, Binding::Variable(slot));
        } else if let Some(error) = self.misspelt_variable(&variable.name, &variable.span) {
            self.report(error);
        } else {
            // With no variable that is at all like it, the mistake can only be a missing `LET`.
            let is_clear =
                self.visible_variables().all(|(known, _)| typos(&variable.name, known) > 2);
            if !self.names.is_incomplete {
                self.report(wording::missing_let(variable, is_clear && self.scopes.is_empty()));
            }
            self.declare(variable);
        }
    }

    fn conditional(&mut self, conditional: &Conditional) -> Exit {
        let (outer, mut exits) = (self.around, Vec::new());
        for (condition, body) in &conditional.branches {
            self.expression(condition, Expected::Truth);
            self.around.is_optional = true;
            exits.push(self.block(&[], body).0);
        }
        exits.push(
            conditional.otherwise.as_ref().map_or(Exit::Continues, |body| self.block(&[], body).0),
        );
        self.around = outer;
        if exits.contains(&Exit::Continues) { Exit::Continues } else { Exit::Jumps }
    }

    fn repetition(&mut self, rounds: &Rounds, body: &[Statement]) -> Exit {
        let variable = match rounds {
            Rounds::Repeat(count) => {
                self.expression(count, Expected::Integer);
                None
            }
            Rounds::While(condition) => {
                self.expression(condition, Expected::Truth);
                None
            }
            Rounds::Each { variable, list } => {
                self.expression(list, Expected::Any);
                Some(variable)
            }
            Rounds::Range { variable, first, last, step } => {
                self.expressions([first, last].into_iter().chain(step), Expected::Integer);
                Some(variable)
            }
        };
        let outer = (self.around, mem::take(&mut self.has_break));
        (self.around.in_loop, self.around.is_optional) = (true, true);
        let (_, read_as) = self.block(variable.map_or(&[], std::slice::from_ref), body);
        if let (Rounds::Each { list: Expr { kind: ExprKind::List(items), .. }, .. }, [expected]) =
            (rounds, &read_as[..])
        {
            for item in items {
                self.passed_on(item, *expected);
            }
        }
        let is_endless =
            matches!(rounds, Rounds::While(Expr { kind: ExprKind::Boolean(true), .. }))
                && !self.has_break;
        (self.around, self.has_break) = outer;
        if is_endless { Exit::Jumps } else { Exit::Continues }
    }

    fn function(&mut self, function: &Function) {
        let Function { name, span, parameters, body } = function;
        let earlier =
            self.names.signature(name).filter(|it| !it.span.line.file.is_same_as(&span.line.file));
        if let Some(earlier) = earlier {
            self.report(wording::defined_elsewhere(function, &earlier.span));
        } else if is_keyword(name) || is_operator_word(name) {
            self.report(wording::name_taken(function, "a keyword"));
        } else if Builtin::named(name).is_some() {
            self.report(wording::name_taken(function, "a built-in function"));
        }
        let outer = (self.around, mem::take(&mut self.effects));
        self.around =
            Surroundings { in_loop: false, in_function: true, is_optional: true, ..self.around };
        let (_, parameters) = self.block(parameters, body);
        self.names.function_effects |= self.effects;
        (self.around, self.effects) = outer;
        let signature =
            Rc::new(Signature { span: span.clone(), usage: function.signature(), parameters });
        self.bindings.defines = Some((self.names.define(name, signature.clone()), signature));
    }

    /// Also gives what each of the block's `own` variables is read as.
    fn block(&mut self, own: &[Variable], body: &[Statement]) -> (Exit, Vec<Expected>) {
        self.scopes.push(Symbols::default());
        for variable in own {
            if self.declare(variable).declarations > 1 {
                self.report(wording::repeated_parameter(variable));
            }
        }
        let mut exit = Exit::Continues;
        for (index, statement) in body.iter().enumerate() {
            if self.statement(statement) == Exit::Jumps && exit == Exit::Continues {
                exit = Exit::Jumps;
                if let Some(next) = body.get(index + 1).filter(|_| !is_guess(statement)) {
                    self.report(wording::unreachable(&next.span, &statement.span));
                }
            }
        }
        let scope = self.scopes.pop().expect("the block's scope is open");
        self.names.close_scope(&scope, self.sink);
        let read_as = own.iter().filter_map(|it| scope.get(&it.name)).map(|it| it.details.read_as);
        (exit, read_as.collect())
    }

    fn broken(&mut self, broken: &Broken) {
        self.names.is_incomplete |= matches!(broken.intent, Intent::Include | Intent::Several);
        // With no scope of its own, what the block declares stays known even if it never closed.
        for name in &broken.variables {
            match self.find(name) {
                Some((_, symbol)) => symbol.uses += 1,
                None => _ = self.scopes.last_mut().unwrap_or(&mut self.names.globals).mention(name),
            }
        }
        for word in &broken.words {
            match broken.intent {
                _ if self.names.signature(word).is_some() => {
                    self.effects |= self.names.function_effects;
                }
                Intent::Definition | Intent::Block => {
                    self.names.functions.mention(word).1.declarations += 1;
                }
                _ => {}
            }
        }
        self.names.has_unseen_tanks |= broken.intent == Intent::Line(LineKind::Tank);
        let outer = self.around;
        (self.around.in_broken_block, self.around.is_optional) = (true, true);
        broken.body.iter().for_each(|statement| _ = self.statement(statement));
        self.around = outer;
        match broken.intent {
            Intent::Definition => self.names.function_effects |= mem::take(&mut self.effects),
            Intent::Include | Intent::Several => self.effects = Effects::ANY,
            Intent::Wait => self.effects |= Effects::CLOCK,
            _ => {}
        }
    }

    fn declare(&mut self, variable: &Variable) -> &mut Symbol<names::Variable> {
        let is_local = !self.scopes.is_empty();
        let scope = self.scopes.last_mut().unwrap_or(&mut self.names.globals);
        let (index, symbol) = scope.declare(&variable.name, &variable.span);
        symbol.details.lacks_dollar |= !variable.span.text().starts_with(['$', '＄']);
        if is_local && symbol.declarations == 1 {
            symbol.details.slot = self.bindings.frame_size;
            self.bindings.frame_size += 1;
        }
        let slot = if is_local { Slot::Local(symbol.details.slot) } else { Slot::Global(index) };
        self.bindings.bind(variable.id, Binding::Variable(slot));
        symbol
    }

    fn find(&mut self, name: &str) -> Option<(Slot, &mut Symbol<names::Variable>)> {
        match self.scopes.iter_mut().rev().find_map(|scope| scope.get_mut(name)) {
            Some((_, symbol)) => Some((Slot::Local(symbol.details.slot), symbol)),
            None => self
                .names
                .globals
                .get_mut(name)
                .map(|(index, symbol)| (Slot::Global(index), symbol)),
        }
    }

    /// Innermost first, each with its depth.
    fn visible_variables(&self) -> impl Iterator<Item = (&str, usize)> {
        let scopes = self.scopes.iter().rev().chain([&self.names.globals]).enumerate();
        scopes.flat_map(|(depth, scope)| scope.candidates().map(move |(name, _)| (name, depth)))
    }

    fn misspelt_variable(&mut self, name: &str, span: &Span) -> Option<Diagnostic> {
        let meant =
            suggest(name, self.visible_variables()).filter(|_| !self.names.is_incomplete)?;
        let error = wording::unknown_variable(name, span).respelling(name, &meant);
        let (meant, depth) = (meant.text.to_owned(), meant.item);
        let scope = self.scopes.iter_mut().rev().nth(depth).unwrap_or(&mut self.names.globals);
        scope.note_misspelling(&meant, name, span);
        Some(error)
    }

    fn expressions<'e>(
        &mut self,
        expressions: impl IntoIterator<Item = &'e Expr>,
        expected: Expected,
    ) {
        expressions.into_iter().for_each(|expression| self.expression(expression, expected));
    }

    fn expression(&mut self, expression: &Expr, expected: Expected) {
        let span = &expression.span;
        self.bindings.nodes += 1;
        let like = |other: &Expr| match &other.kind {
            ExprKind::Integer(_) => Expected::Integer,
            ExprKind::Call(call) if Builtin::named(&call.name) == Some(Builtin::Winner) => {
                Expected::Tank
            }
            _ => Expected::Any,
        };
        match &expression.kind {
            ExprKind::Integer(value) if expected == Expected::Angle => {
                let turn = ActionSyntax::Turn(expression.field(*value));
                self.report_failure(battle_rules::action(turn, &span.line).map(drop));
            }
            ExprKind::Integer(_) | ExprKind::Boolean(_) => {}
            ExprKind::Word(text) | ExprKind::Quoted(text) => {
                self.text(text, span, expected, matches!(expression.kind, ExprKind::Word(_)));
            }
            ExprKind::Variable(name, id) => match (self.names.is_incomplete, self.find(name)) {
                (_, Some((slot, symbol))) => {
                    symbol.uses += 1;
                    if matches!(expected, Expected::Tank | Expected::Move) {
                        symbol.details.read_as = expected;
                    }
                    self.bindings.bind(*id, Binding::Variable(slot));
                }
                (true, None) => {}
                (false, None) => {
                    let error = self.misspelt_variable(name, span);
                    self.report(error.unwrap_or_else(|| match self.names.ended_locals.get(name) {
                        Some(declaration) => wording::out_of_scope(name, span, declaration),
                        None => wording::unknown_variable(name, span),
                    }));
                }
            },
            ExprKind::Template(parts) => {
                for part in parts {
                    if let TextPart::Value(value) = part {
                        self.expression(value, Expected::Any);
                    }
                }
            }
            ExprKind::List(items) => self.expressions(items, Expected::Any),
            ExprKind::Call(call) => self.call(call, expected),
            ExprKind::Index(list, indices) => {
                self.expression(list, Expected::Any);
                self.expressions(indices, Expected::Integer);
            }
            ExprKind::Negate(_, operand) => self.expression(operand, Expected::Integer),
            ExprKind::Not(_, operand) => self.expression(operand, Expected::Truth),
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                let outer = self.around;
                for operand in operands {
                    self.expression(operand, Expected::Truth);
                    self.around.is_optional = true;
                }
                self.around = outer;
            }
            ExprKind::Arithmetic(first, rest) => {
                let operands = || [&**first].into_iter().chain(rest.iter().map(|(_, it)| it));
                let is_numeric = rest.iter().any(|(operator, _)| *operator != Operator::Add)
                    || operands().any(|it| like(it) == Expected::Integer);
                self.expressions(
                    operands(),
                    if is_numeric { Expected::Integer } else { Expected::Any },
                );
            }
            ExprKind::Compare(_, sides) => {
                for (side, other) in sides.iter().zip(sides.iter().rev()) {
                    let expected = like(other);
                    self.expression(
                        side,
                        if expected == Expected::Tank { Expected::Any } else { expected },
                    );
                    self.passed_on(side, expected);
                }
            }
        }
    }

    /// A word or a quoted text, in a place that takes `expected`.
    fn text(&mut self, text: &str, span: &Span, expected: Expected, is_word: bool) {
        let variable = if is_word { self.find(text).map(|(_, symbol)| symbol) } else { None };
        let needs_no_text =
            matches!(expected, Expected::Integer | Expected::Angle | Expected::Truth);
        match variable {
            Some(symbol) if needs_no_text => {
                symbol.uses += 1;
                self.report_failure(Err(wording::forgotten_dollar(text, span, expected)));
            }
            Some(symbol) => {
                let is_sure = symbol.details.lacks_dollar;
                symbol.details.bare_words.extend((symbol.uses == 0).then(|| span.clone()));
                self.bindings.bare_words.push(span.clone());
                self.report(wording::bare_word(text, span, is_sure));
            }
            None if needs_no_text => {
                self.report_failure(Err(wording::text_for_value(text, span, expected)));
            }
            None if expected == Expected::Tank => self.names.use_tank(text, || span.clone(), true),
            None if expected == Expected::Move && Move::named(text).is_none() => {
                self.report_failure(Err(unknown_move(text, span.clone())));
            }
            None => {}
        }
    }

    /// Looks for a typo in a value that goes on to where a tank or a move is needed. That need not
    /// be its only use, so a text that is like neither passes.
    fn passed_on(&mut self, value: &Expr, expected: Expected) {
        match (&value.kind, expected) {
            (ExprKind::Word(text) | ExprKind::Quoted(text), Expected::Tank) => {
                self.names.use_tank(text, || value.span.clone(), false);
            }
            (ExprKind::Word(text) | ExprKind::Quoted(text), Expected::Move)
                if Move::named(&**text).is_none() =>
            {
                let error = unknown_move(text, value.span.clone());
                if error.fix().is_some() {
                    self.report(error.with_severity(Severity::Warning));
                }
            }
            (ExprKind::Variable(name, _), Expected::Tank | Expected::Move) => {
                self.find(name)
                    .into_iter()
                    .for_each(|(_, symbol)| symbol.details.read_as = expected);
            }
            _ => {}
        }
    }

    fn call(&mut self, call: &Call, expected: Expected) {
        let Call { name, name_span, span, arguments, id } = call;
        if let Some(builtin) = Builtin::named(name) {
            self.bindings.bind(*id, Binding::Function(Callee::Builtin(builtin)));
            let fits = builtin.arity().contains(&arguments.len());
            if !fits {
                self.report(wording::wrong_builtin_argument_count(call, builtin));
            }
            for (index, argument) in arguments.iter().enumerate() {
                self.expression(
                    argument,
                    if fits { builtin.parameters()[index] } else { Expected::Any },
                );
            }
            if let (Builtin::Choose, [Expr { kind: ExprKind::List(items), .. }]) =
                (builtin, &arguments[..])
            {
                for item in items {
                    self.passed_on(item, expected);
                }
            }
            return;
        }
        let (index, symbol) = self.names.functions.mention(name);
        symbol.uses += 1;
        let may_exist = symbol.declarations > 0 || self.names.is_incomplete;
        self.bindings.bind(*id, Binding::Function(Callee::Defined(index)));
        self.effects |= self.names.function_effects;
        self.expressions(arguments, Expected::Any);
        match self.names.signature(name).map(Rc::clone) {
            Some(signature) if signature.parameters.len() == arguments.len() => {
                arguments
                    .iter()
                    .zip(&signature.parameters)
                    .for_each(|(it, expected)| self.passed_on(it, *expected));
            }
            _ if self.guessed_line.as_ref().is_some_and(|line| line.is_on_line_of(span)) => {}
            _ if self.around.is_optional => {
                self.names.check_call_later(name, name_span, span, arguments.len());
            }
            Some(signature) => {
                self.report(wording::wrong_argument_count(name, span, arguments.len(), &signature));
            }
            None if may_exist => {}
            None => {
                let error = self.names.unknown_function(name, name_span, arguments.len());
                if error.fix().is_none() {
                    self.effects = Effects::ANY;
                }
                self.report(error);
            }
        }
    }
}

/// What a statement itself does to the cases, its blocks and calls aside.
fn effects_of(kind: &StatementKind) -> Effects {
    match kind {
        StatementKind::Data(Data::Tank(_)) | StatementKind::Tank(_) => Effects::TANKS,
        StatementKind::Data(Data::Match(_)) | StatementKind::Match(_) => Effects::MATCHES,
        StatementKind::Data(Data::Order(order)) if order.time.is_none() => Effects::NONE,
        StatementKind::Order(order) if order.time.is_none() => Effects::NONE,
        StatementKind::Data(Data::Order(_)) | StatementKind::Order(_) | StatementKind::Wait(_) => {
            Effects::CLOCK
        }
        StatementKind::Broken(Broken {
            intent: Intent::Statement | Intent::Block | Intent::Line(LineKind::Order),
            ..
        }) => Effects::NONE,
        StatementKind::Data(_)
        | StatementKind::Include(_)
        | StatementKind::End(_)
        | StatementKind::Battle
        | StatementKind::Tournament(_)
        | StatementKind::Broken(_) => Effects::ANY,
        _ => Effects::NONE,
    }
}
