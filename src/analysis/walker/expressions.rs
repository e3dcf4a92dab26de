//! Walks expressions and calls, and holds each literal against what its place takes.

use std::rc::Rc;

use super::Walker;
use crate::analysis::bindings::{Binding, Callee};
use crate::analysis::bots;
use crate::analysis::builtins::{Builtin, Expected};
use crate::analysis::recovery::Effects;
use crate::analysis::wording;
use crate::cases::{battle_rules, unknown_move};
use crate::diagnostic::{Code, Safety, Span};
use crate::solvers::tournament::Move;
use crate::syntax::{
    ActionSyntax, Call, CallTarget, Comparator, Expr, ExprKind, Operator, Selector, TextPart,
};

impl Walker<'_> {
    pub(super) fn expressions<'e>(
        &mut self,
        expressions: impl IntoIterator<Item = &'e Expr>,
        expected: Expected,
    ) {
        expressions.into_iter().for_each(|expression| self.expression(expression, expected));
    }

    pub(super) fn expression(&mut self, expression: &Expr, expected: Expected) {
        let span = &expression.span;
        self.bindings.nodes += 1;
        match &expression.kind {
            ExprKind::Integer(value) if expected == Expected::Angle => {
                let turn = ActionSyntax::Turn(expression.field(*value));
                self.report_failure(battle_rules::action(turn, &span.line).map(drop));
            }
            ExprKind::Integer(_) | ExprKind::Boolean(_) => {}
            ExprKind::Word(text) | ExprKind::Quoted(text) => {
                self.note_quoted_variables(text, span);
                self.text(text, span, expected, matches!(expression.kind, ExprKind::Word(_)));
            }
            ExprKind::Variable(name, id) => match (self.names.is_incomplete, self.find(name)) {
                (_, Some((slot, symbol))) => {
                    symbol.details.uses += 1;
                    if matches!(expected, Expected::Tank | Expected::Move) {
                        symbol.details.read_as = expected;
                    }
                    self.bindings.bind(*id, Binding::Variable(slot));
                }
                (true, None) => {}
                (false, None) => {
                    let error = self.misspelt_variable(name, span, None);
                    let error = error.unwrap_or_else(|| self.unknown_variable(name, span));
                    self.report(error);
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
            ExprKind::Map(entries) => {
                for [key, value] in entries {
                    // A word before `:` is a key, whatever variables there are.
                    self.expressions(
                        Some(key).filter(|key| key.literal_text().is_none()),
                        Expected::Any,
                    );
                    self.expression(value, Expected::Any);
                }
            }
            ExprKind::Index(base, selectors) => {
                self.check_for_missing_call(base);
                self.expression(base, Expected::Any);
                for selector in selectors {
                    match selector {
                        Selector::Item(key) => self.expression(key, Expected::Any),
                        Selector::Slice(ends) => self.expressions(ends, Expected::Integer),
                    }
                }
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
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest),
            ExprKind::Compare(Comparator::In | Comparator::NotIn, sides) => {
                self.expressions(&**sides, Expected::Any);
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

    fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)]) {
        // `*` also repeats a list or a text, and `+` joins them.
        let needs_integers = |(operator, right): &(Operator, Expr)| match operator {
            Operator::Add => like(right) == Expected::Integer,
            _ => *operator != Operator::Multiply,
        };
        let is_numeric = like(first) == Expected::Integer || rest.iter().any(needs_integers);
        let expected = if is_numeric { Expected::Integer } else { Expected::Any };
        self.expression(first, expected);
        for (operator, right) in rest {
            self.expression(
                right,
                if *operator == Operator::Add { expected } else { Expected::Integer },
            );
        }
        // In `"1" + 2` and `3 * "0"`, the quotes may be meant: to join or to repeat a string.
        let operands = || [first].into_iter().chain(rest.iter().map(|(_, right)| right));
        let only_adds = rest.iter().all(|(operator, _)| *operator == Operator::Add);
        for operand in operands() {
            let ExprKind::Quoted(text) = &operand.kind else { continue };
            let is_joined = only_adds && text.parse::<i64>().is_err();
            self.diagnostics.revise(&operand.span, |error| {
                if is_joined {
                    wording::added_to_string(error, &operands().collect::<Vec<_>>())
                } else {
                    error.with_safety(Safety::Unsafe)
                }
            });
        }
    }

    /// A word or a quoted text, in a place that takes `expected`.
    pub(super) fn text(&mut self, text: &str, span: &Span, expected: Expected, is_word: bool) {
        let has_own_meaning = Move::named(text).is_some() || self.names.has_tank(text);
        let variable = if is_word { self.find(text).map(|(_, symbol)| symbol) } else { None };
        // The span of a value takes in its parentheses.
        let span = &span.find(text).filter(|_| variable.is_some()).unwrap_or_else(|| span.clone());
        let needs_no_text =
            matches!(expected, Expected::Integer | Expected::Angle | Expected::Truth);
        match variable {
            Some(symbol) if needs_no_text => {
                symbol.details.uses += 1;
                self.report_failure(Err(wording::forgotten_dollar(text, span, expected)));
            }
            Some(symbol) => {
                symbol.details.has_bare_word |= !has_own_meaning;
                let safety = Safety::safe_if(symbol.details.lacks_dollar && !has_own_meaning);
                self.bindings.bare_words.push(span.clone());
                self.report(wording::bare_word(text, span, safety));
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

    /// Warns of a word such as `foes` where a list is usual, since it would be read letter by letter.
    pub(super) fn check_for_missing_call(&mut self, list: &Expr) {
        if let ExprKind::Word(word) = &list.kind
            && Builtin::named(word).is_some_and(|builtin| builtin.arity().contains(&0))
            && self.find(word).is_none()
        {
            self.report(wording::function_without_call(word, &list.span));
        }
    }

    /// Looks for a typo in a value that goes on to where a tank or a move is needed. That need not
    /// be its only use, so a text that is like neither passes.
    pub(super) fn passed_on(&mut self, value: &Expr, expected: Expected) {
        match (&value.kind, expected) {
            (ExprKind::Word(text) | ExprKind::Quoted(text), Expected::Tank) => {
                self.names.use_tank(text, || value.span.clone(), false);
            }
            (ExprKind::Word(text) | ExprKind::Quoted(text), Expected::Move)
                if Move::named(&**text).is_none() =>
            {
                self.names.check_move_later(text, &value.span);
            }
            (ExprKind::Variable(name, _), Expected::Tank | Expected::Move) => {
                self.find(name)
                    .into_iter()
                    .for_each(|(_, symbol)| symbol.details.read_as = expected);
            }
            _ => {}
        }
    }

    pub(super) fn call_statement(&mut self, call: &Call) {
        self.call(call, Expected::Any);
        let mut calls_another = false;
        for argument in &call.arguments {
            argument.visit(&mut |part| calls_another |= matches!(part.kind, ExprKind::Call(_)));
        }
        let may_have_effects = match Builtin::named(&call.name) {
            // `len([…])` drops a value on purpose.
            None | Some(Builtin::Random | Builtin::Choose | Builtin::Throw | Builtin::Len) => true,
            Some(Builtin::Sort) if call.arguments.len() > 1 => true,
            Some(_) => calls_another || call.target == CallTarget::Variable,
        };
        if !may_have_effects {
            self.names.check_dropped_result_later(call);
        }
    }

    pub(super) fn call(&mut self, call: &Call, expected: Expected) {
        let Call { name, id, target, arguments, .. } = call;
        if *target == CallTarget::Variable {
            self.effects |= self.names.function_effects;
            return self
                .expressions([&call.variable()].into_iter().chain(arguments), Expected::Any);
        }
        let (builtin, (function, _)) = (Builtin::named(name), self.names.functions.mention(name));
        self.bindings.bind(*id, Binding::Function(Callee { function, builtin }));
        // A function's body may call the function itself, or one that is defined later.
        let may_be_shadowed = |builtin: Builtin| {
            self.names.defines(name)
                || (self.around.is_optional || self.names.is_incomplete)
                    && !builtin.arity().contains(&arguments.len())
        };
        match builtin {
            Some(builtin) if !may_be_shadowed(builtin) => {
                self.builtin_call(builtin, call, expected);
            }
            _ => self.defined_call(call),
        }
    }

    fn builtin_call(
        &mut self,
        builtin: Builtin,
        Call { name, span, arguments, .. }: &Call,
        expected: Expected,
    ) {
        if builtin == Builtin::Throw && self.names.is_bot {
            self.effects |= Effects::CLOCK;
        }
        // Only running shows whether a later `DEF` has replaced a function that a body calls.
        if builtin == Builtin::Read && self.names.is_bot && !self.around.in_function {
            self.report(bots::cannot_read(span));
        }
        let fits = builtin.arity().contains(&arguments.len());
        if !fits {
            self.report(wording::wrong_builtin_argument_count(builtin, span, arguments.len()));
        }
        // By the time that a function's body runs, the script may have its own of this name.
        let is_in_doubt = self.around.in_function || self.names.is_incomplete;
        for (index, argument) in arguments.iter().enumerate() {
            let text =
                argument.literal_text().filter(|text| is_in_doubt && self.find(text).is_none());
            match if fits { builtin.parameters()[index] } else { Expected::Any } {
                expected if let Some(text) = text => {
                    self.effects |= self.names.function_effects;
                    self.note_quoted_variables(text, &argument.span);
                    self.names.check_argument_later(name, text, &argument.span, expected);
                }
                Expected::Integer if is_in_doubt => self.expression(argument, Expected::Any),
                Expected::Function => self.function_name(argument),
                expected => self.expression(argument, expected),
            }
        }
        if let (Builtin::Len | Builtin::Choose, [list]) = (builtin, &arguments[..]) {
            self.check_for_missing_call(list);
        }
        if let (Builtin::Choose, [Expr { kind: ExprKind::List(items), .. }]) =
            (builtin, &arguments[..])
        {
            for item in items {
                self.passed_on(item, expected);
            }
        }
    }

    /// The name of a function that will be called with one argument.
    fn function_name(&mut self, argument: &Expr) {
        self.effects |= self.names.function_effects;
        if let ExprKind::Call(call) = &argument.kind
            && call.target == CallTarget::Function
            && call.arguments.is_empty()
        {
            self.expression(argument, Expected::Any);
            return self.diagnostics.revise(&call.span, |error| match error.kind() {
                Code::WrongArgumentCount => wording::called_too_early(error, call),
                _ => error,
            });
        }
        match argument.literal_text() {
            Some(name) if Builtin::named(name).is_some() => {}
            Some(name)
                if self.find(name).is_none()
                    && !self.around.is_optional
                    && !self.names.is_incomplete
                    && !self.names.defines(name) =>
            {
                let error = self.names.unknown_function(name, &argument.span, 1);
                self.report(error);
            }
            Some(name) if self.find(name).is_none() => {
                self.names.functions.mention(name);
                self.names.check_call_later(name, &argument.span, &argument.span, 1);
            }
            _ => self.expression(argument, Expected::Any),
        }
    }

    fn defined_call(&mut self, Call { name, name_span, span, arguments, .. }: &Call) {
        let (_, symbol) = self.names.functions.mention(name);
        let may_exist = symbol.declarations > 0 || self.names.is_incomplete;
        self.effects |= self.names.function_effects;
        self.expressions(arguments, Expected::Any);
        match self.names.signature(name).map(Rc::clone) {
            Some(signature) if signature.parameters.len() == arguments.len() => {
                arguments
                    .iter()
                    .zip(&signature.parameters)
                    .for_each(|(argument, expected)| self.passed_on(argument, *expected));
            }
            _ if self.around.is_optional && self.guessed_line.holds(span) => {}
            _ if self.around.is_optional => {
                self.names.check_call_later(name, name_span, span, arguments.len());
            }
            Some(signature) => {
                self.report(wording::wrong_argument_count(name, span, arguments.len(), &signature));
            }
            None if may_exist => {}
            None if let Some((_, variable)) = self.find(name) => {
                variable.details.uses += 1;
                let error = self.names.unknown_function(name, name_span, arguments.len());
                self.effects = Effects::ANY;
                self.report(wording::called_without_dollar(error, name));
            }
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

/// What a value must be to be compared with this one, or added to it.
fn like(other: &Expr) -> Expected {
    match &other.kind {
        ExprKind::Integer(_) => Expected::Integer,
        ExprKind::Call(call) if Builtin::named(&call.name) == Some(Builtin::Winner) => {
            Expected::Tank
        }
        _ => Expected::Any,
    }
}
