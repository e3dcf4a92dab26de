//! Walks one top-level statement: binds its names, and checks what each part shows by itself.

mod expressions;
mod variables;

use std::mem;
use std::rc::Rc;

use super::bindings::{Bindings, Signature};
use super::bots;
use super::diagnostics::Diagnostics;
use super::names::{self, Names};
use super::recovery::{Effects, GuessedLine, effects_of, is_guess};
use super::symbols::Symbols;
use super::wording::{self, Misplaced};
use crate::analysis::builtins::Expected;
use crate::cases::{Players, battle_rules};
use crate::diagnostic::{Diagnostic, Locate, Severity, Span};
use crate::syntax::{
    ActionSyntax, Broken, Conditional, Data, Expr, ExprKind, Function, Intent, LineKind, Pattern,
    Rounds, Statement, StatementKind, Variable, check_name, is_keyword, is_operator_word,
};

/// The most top-level variables and functions. Each is kept with its line for as long as the script runs.
const SYMBOL_LIMIT: usize = 1_000_000;

/// What surrounds the code at hand.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
struct Surroundings {
    in_loop: bool,
    in_function: bool,
    in_imagine: bool,
    in_test: bool,
    /// A broken block could be anything, so nothing in it is out of place.
    in_broken_block: bool,
    /// The script may run without ever coming here.
    is_optional: bool,
    /// How many nodes came before the outermost loop.
    loop_start: Option<usize>,
}

/// Whether running goes on after a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Continues,
    Jumps,
}

pub(super) struct Walker<'a> {
    names: &'a mut Names,
    diagnostics: &'a mut Diagnostics,
    bindings: Bindings,
    effects: Effects,
    /// The variables of the open blocks, innermost last.
    scopes: Vec<Symbols<names::VariableFacts>>,
    around: Surroundings,
    guessed_line: GuessedLine,
    /// The innermost loop has a `BREAK`.
    has_break: bool,
}

impl<'a> Walker<'a> {
    /// The effects are those of its blocks and calls. What it does itself, the caller can see.
    pub(super) fn walk(
        statement: &Statement,
        names: &'a mut Names,
        diagnostics: &'a mut Diagnostics,
    ) -> (Bindings, Effects) {
        let mut walker = Self {
            names,
            diagnostics,
            bindings: Bindings::default(),
            effects: Effects::NONE,
            scopes: Vec::new(),
            around: Surroundings::default(),
            guessed_line: GuessedLine::default(),
            has_break: false,
        };
        walker.statement(statement);
        if walker.names.globals.len() + walker.names.functions.len() > SYMBOL_LIMIT {
            walker.diagnostics.report(wording::too_many_names(&statement.span, SYMBOL_LIMIT));
        }
        (walker.bindings, walker.effects)
    }

    /// Reports what the language refuses wherever it stands.
    fn report(&mut self, diagnostic: Diagnostic) {
        self.guessed_line.report(diagnostic, self.diagnostics);
    }

    /// Reports what fails if it runs.
    fn report_failure(&mut self, result: Result<(), Diagnostic>) {
        let severity = if self.around.is_optional { Severity::Warning } else { Severity::Error };
        if let Err(error) = result {
            self.report(error.with_severity(severity));
        }
    }

    fn statement(&mut self, statement: &Statement) -> Flow {
        let outer = mem::replace(&mut self.guessed_line, GuessedLine::of(statement));
        if let Some(error) = self.names.is_bot.then(|| bots::refusal(statement)).flatten() {
            // Beginners end their bots with `END`.
            self.names.acts_as_script |= !matches!(statement.kind, StatementKind::End(_));
            self.report(error);
        } else if let Some(error) =
            self.names.is_bot.then(|| bots::own_tank_without_dollar(statement)).flatten()
        {
            self.find(bots::OWN_TANK).into_iter().for_each(|(_, symbol)| symbol.details.uses += 1);
            self.report(error);
        } else if let Some(misplaced) = self.misplaced(&statement.kind) {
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

    fn statement_parts(&mut self, Statement { span, kind, repair }: &Statement) -> Flow {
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
            StatementKind::Bot(tank, bot) => {
                self.expression(tank, Expected::Tank);
                self.expression(bot, Expected::Any);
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
            StatementKind::Expect(condition, text) => {
                self.expression(condition, Expected::Truth);
                let outer = mem::replace(&mut self.around.is_optional, true);
                self.expressions(text, Expected::Any);
                self.around.is_optional = outer;
            }
            StatementKind::Imagine(body) => return self.imagine(body),
            StatementKind::Test(name, body) => self.test(name, body),
            StatementKind::Let(pattern, value) => {
                self.expression(value, Expected::Any);
                // What an included file declares at its top level is there for others to read.
                let is_exported = self.scopes.is_empty() && span.line.file.included_by.is_some();
                let variables = pattern.variables();
                self.refuse_repeats(&variables);
                for variable in &variables {
                    let hides_outer = self.would_hide(&variable.name);
                    // A pattern needs a variable for each item, wanted or not.
                    let is_wanted = variables.len() == 1 || hides_outer;
                    let facts = &mut self.declare(variable).details;
                    facts.is_from_let = !is_exported && repair.is_none() && is_wanted;
                    facts.hides_outer |= hides_outer;
                }
            }
            StatementKind::Assign(assignment) => self.assignment(assignment),
            StatementKind::Unpack(pattern, value) => self.unpacking(pattern, value, span),
            StatementKind::If(conditional) => return self.conditional(conditional),
            StatementKind::Loop(rounds, body) => return self.repetition(rounds, body),
            StatementKind::Def(function) => self.function(function),
            StatementKind::Call(call) => self.call_statement(call),
            StatementKind::Broken(broken) => self.broken(broken, span),
            StatementKind::Return(value) => {
                self.expressions(value, Expected::Any);
                return Flow::Jumps;
            }
            StatementKind::Break | StatementKind::Continue => {
                self.has_break |= matches!(kind, StatementKind::Break);
                return Flow::Jumps;
            }
            StatementKind::Data(_)
            | StatementKind::Start(_)
            | StatementKind::End(_)
            | StatementKind::Battle
            | StatementKind::Duel => {}
        }
        Flow::Continues
    }

    fn misplaced(&self, kind: &StatementKind) -> Option<Misplaced> {
        let (around, is_nested) = (self.around, !self.scopes.is_empty());
        Some(match kind {
            _ if around.in_broken_block => return None,
            StatementKind::Break if !around.in_loop => Misplaced::OutsideLoop("BREAK"),
            StatementKind::Continue if !around.in_loop => Misplaced::OutsideLoop("CONTINUE"),
            StatementKind::Return(_) if !around.in_function => Misplaced::OutsideFunction,
            StatementKind::Test(..) if around.in_test || around.in_imagine => Misplaced::NestedTest,
            StatementKind::End(_)
            | StatementKind::Battle
            | StatementKind::Duel
            | StatementKind::Tournament(_)
                if around.in_imagine =>
            {
                Misplaced::BoundaryInImagine
            }
            StatementKind::Bot(..) if around.in_imagine => Misplaced::BotInImagine,
            StatementKind::Def(_) if is_nested => Misplaced::Nested("DEF"),
            StatementKind::Include(_) if is_nested => Misplaced::Nested("INCLUDE"),
            StatementKind::Start(_) if is_nested => Misplaced::NestedMessage,
            StatementKind::Data(Data::Header(_)) if is_nested => Misplaced::NestedHeader,
            StatementKind::Data(Data::Terminator(_)) if is_nested => Misplaced::NestedTerminator,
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
        match &x.kind {
            ExprKind::Word(word) if word.eq_ignore_ascii_case("at") => {
                self.report_failure(Err(wording::tank_at(&x.span, &y.span, &facing.span)));
                self.expressions([y, facing], Expected::Integer);
            }
            _ => self.expressions([x, y, facing], Expected::Integer),
        }
        match name.literal_text() {
            Some(text) if self.around.is_optional => {
                self.names.declare_tank(text, || name.span.clone(), 0);
            }
            Some(_) => {}
            None => self.names.has_unseen_tanks = true,
        }
        let line = &name.span.line;
        let checks = [
            name.literal_text().map(|text| check_name(text, &name.span)),
            x.literal_integer().map(|x| battle_rules::grid_line("x", x, line).map(drop)),
            y.literal_integer().map(|y| battle_rules::grid_line("y", y, line).map(drop)),
            (facing.literal_integer().filter(|_| x.literal_text().is_none()))
                .map(|facing| battle_rules::facing(facing, line).map(drop)),
        ];
        self.report_failure(checks.into_iter().flatten().collect());
    }

    fn conditional(&mut self, conditional: &Conditional) -> Flow {
        let (outer, mut exits) = (self.around, Vec::new());
        for (condition, body) in &conditional.branches {
            self.expression(condition, Expected::Truth);
            self.around.is_optional = true;
            exits.push(self.block(&[], body).0);
        }
        exits.push(
            conditional.otherwise.as_ref().map_or(Flow::Continues, |body| self.block(&[], body).0),
        );
        self.around = outer;
        if exits.contains(&Flow::Continues) { Flow::Continues } else { Flow::Jumps }
    }

    fn repetition(&mut self, rounds: &Rounds, body: &[Statement]) -> Flow {
        let loop_start = self.around.loop_start.or(Some(self.bindings.nodes));
        let pattern = match rounds {
            Rounds::Repeat(count) => {
                self.expression(count, Expected::Integer);
                None
            }
            Rounds::While(condition) => {
                self.expression(condition, Expected::Truth);
                None
            }
            Rounds::Each { pattern, list } => {
                self.check_for_missing_call(list);
                self.expression(list, Expected::Any);
                Some(pattern)
            }
            Rounds::Range { pattern, first, last, step } => {
                self.expressions([first, last].into_iter().chain(step), Expected::Integer);
                Some(pattern)
            }
        };
        let (outer, effects) =
            ((self.around, mem::take(&mut self.has_break)), mem::take(&mut self.effects));
        self.around = Surroundings { in_loop: true, is_optional: true, loop_start, ..self.around };
        let (_, read_as) = self.block(&pattern.map(Pattern::variables).unwrap_or_default(), body);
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
        // In a function, a `RETURN` may end it, or a call of one that is defined later may wait.
        if let Rounds::While(condition) = rounds
            && is_endless
            && self.names.is_bot
            && !self.around.in_function
            && !self.effects.has(Effects::CLOCK)
        {
            self.report(bots::loop_without_pause(&condition.span));
        }
        self.effects |= effects;
        if is_endless { Flow::Jumps } else { Flow::Continues }
    }

    /// What it does to the battle is dropped afterwards.
    fn imagine(&mut self, body: &[Statement]) -> Flow {
        let outer = (self.around, self.effects);
        (self.around.in_imagine, self.around.is_optional) = (true, true);
        let (exit, _) = self.block(&[], body);
        (self.around, self.effects) = outer;
        exit
    }

    /// No case is open before or after it.
    fn test(&mut self, name: &Expr, body: &[Statement]) {
        self.expression(name, Expected::Any);
        let outer = (self.around, self.effects);
        (self.around.in_test, self.around.is_optional) = (true, true);
        self.block(&[], body);
        (self.around, self.effects) = outer;
    }

    fn function(&mut self, function: &Function) {
        let Function { name, span, parameters, body } = function;
        let is_typed = |span: &Span| self.names.is_at_prompt && span.line.file.path.is_none();
        let earlier = self.names.signature(name).filter(|other| {
            !(other.span.line.file.is_same_as(&span.line.file)
                || is_typed(&other.span)
                || is_typed(span))
        });
        if let Some(earlier) = earlier {
            self.report(wording::defined_elsewhere(function, &earlier.span));
        } else if is_keyword(name) || is_operator_word(name) {
            self.report(wording::keyword_as_function(function));
        }
        let outer = (self.around, mem::take(&mut self.effects));
        self.around =
            Surroundings { in_loop: false, in_function: true, is_optional: true, ..self.around };
        let (_, parameters) = self.block(&parameters.iter().collect::<Vec<_>>(), body);
        self.names.function_effects |= self.effects;
        (self.around, self.effects) = outer;
        let signature =
            Rc::new(Signature { span: span.clone(), usage: function.signature(), parameters });
        self.bindings.defines = Some((self.names.define(name, signature.clone()), signature));
    }

    /// Also gives what each of the block's `own` variables is read as.
    fn block(&mut self, own: &[&Variable], body: &[Statement]) -> (Flow, Vec<Expected>) {
        self.scopes.push(Symbols::default());
        self.refuse_repeats(own);
        for variable in own {
            self.declare(variable);
        }
        let mut exit = Flow::Continues;
        for (index, statement) in body.iter().enumerate() {
            if self.statement(statement) == Flow::Jumps && exit == Flow::Continues {
                exit = Flow::Jumps;
                let is_sure = !is_guess(statement) && !self.around.in_broken_block;
                if let Some(next) = body.get(index + 1).filter(|_| is_sure) {
                    self.report(wording::unreachable(&next.span, &statement.span));
                }
            }
        }
        let scope = self.scopes.pop().expect("the block's scope is open");
        self.names.close_scope(&scope, self.diagnostics);
        let read_as = own
            .iter()
            .filter_map(|variable| scope.get(&variable.name))
            .map(|symbol| symbol.details.read_as);
        (exit, read_as.collect())
    }

    fn broken(&mut self, broken: &Broken, span: &Span) {
        self.names.is_incomplete |= matches!(broken.intent, Intent::Include | Intent::Several);
        // With no scope of its own, what the block declares stays known even if it never closed.
        for name in &broken.variables {
            match self.find(name) {
                Some((_, symbol)) => symbol.details.uses += 1,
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
        for statement in &broken.body {
            if broken.intent == Intent::Block && statement.span.is_on_line_of(span) {
                // The block was never closed, so to add its `{` is not enough.
                self.diagnostics.revise(&span.whole_line(), Diagnostic::without_guess);
            }
            self.statement(statement);
        }
        self.around = outer;
        match broken.intent {
            Intent::Definition => self.names.function_effects |= mem::take(&mut self.effects),
            Intent::Include | Intent::Several => self.effects = Effects::ANY,
            Intent::Wait => self.effects |= Effects::CLOCK,
            _ => {}
        }
    }
}
