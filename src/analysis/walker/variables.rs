//! Declares variables in the open scopes, and finds the one that a name means.

use std::collections::HashSet;
use std::rc::Rc;

use super::Walker;
use crate::analysis::bindings::{Binding, Slot};
use crate::analysis::builtins::Expected;
use crate::analysis::symbols::{Misspelling, Symbol, Symbols};
use crate::analysis::{names, wording};
use crate::diagnostic::{Diagnostic, Safety, Span, suggest, typos};
use crate::syntax::{Assignment, Expr, Operator, Pattern, Variable, variables_in};

impl Walker<'_> {
    pub(super) fn assignment(
        &mut self,
        Assignment { variable, keys, operator, value }: &Assignment,
    ) {
        self.expressions(keys, Expected::Any);
        let takes_integer = operator.is_some_and(|sign| sign != Operator::Add);
        self.expression(value, if takes_integer { Expected::Integer } else { Expected::Any });
        if operator.is_none() && keys.is_empty() {
            return self.assign(variable, value, true);
        }
        // To change a value is no use of it.
        let mentioned =
            self.look_up(&variable.name).map_or(0, |(_, local)| local.details.last_mention);
        self.expression(&variable.as_expression(), Expected::Any);
        if let Some((_, symbol)) = self.look_up(&variable.name) {
            symbol.details.last_mention = mentioned;
        }
        self.note_change(variable);
    }

    pub(super) fn unpacking(&mut self, pattern: &Pattern, value: &Expr, span: &Span) {
        self.expression(value, Expected::Any);
        let variables = pattern.variables();
        self.refuse_repeats(&variables);
        let (unwanted, variables): (Vec<_>, Vec<_>) = variables
            .into_iter()
            .partition(|variable| &*variable.name == "_" && self.look_up("_").is_none());
        self.scopes.push(Symbols::default());
        for variable in unwanted {
            self.declare(variable);
        }
        self.scopes.pop();
        if variables.iter().all(|variable| self.look_up(&variable.name).is_none()) {
            return self.missing_let(&variables, Some(span));
        }
        for variable in variables {
            self.assign(variable, value, false);
        }
    }

    fn assign(&mut self, variable: &Variable, value: &Expr, is_alone: bool) {
        if let Some((slot, symbol)) = self.look_up(&variable.name) {
            symbol.declarations += 1;
            self.bindings.bind(variable.id, Binding::Variable(slot));
            self.note_change(variable);
        } else if let Some(error) =
            self.misspelt_variable(&variable.name, &variable.span, Some(value))
        {
            self.report(error);
        } else {
            self.missing_let(&[variable], is_alone.then_some(&variable.span));
        }
    }

    /// Reports assigned variables that are unknown. A `LET` before `start` would declare just them.
    fn missing_let(&mut self, variables: &[&Variable], start: Option<&Span>) {
        // With no variable that is at all like it, the mistake can only be a missing `LET`.
        let is_clear = variables.iter().all(|variable| {
            self.names.count_comparisons(self.visible_variables().count());
            self.names.may_compare()
                && self.visible_variables().all(|(known, _)| typos(&variable.name, known) > 2)
        });
        if let Some(first) = variables.first().filter(|_| !self.names.is_incomplete) {
            self.report(wording::missing_let(first, start, is_clear && self.scopes.is_empty()));
        }
        for variable in variables {
            self.declare(variable);
        }
    }

    fn note_change(&mut self, variable: &Variable) {
        // In a loop, an earlier line may read the new value in the next round.
        let visible_from = self.around.loop_start.unwrap_or(self.bindings.nodes + 1);
        if let Some((Slot::Local(_), symbol)) = self.look_up(&variable.name) {
            symbol.details.last_change = Some((variable.span.clone(), visible_from));
        }
    }

    /// Whether a variable of this name would be new in its block, and hide one from outside.
    pub(super) fn would_hide(&mut self, name: &str) -> bool {
        self.scopes.last().is_some_and(|scope| !scope.contains(name))
            && self.look_up(name).is_some()
    }

    /// The error for a variable that is read, and is like none that is visible.
    pub(super) fn unknown_variable(&mut self, name: &Rc<str>, span: &Span) -> Diagnostic {
        self.names.check_variable_later(name, span);
        let is_of_function = |declaration: &Span| {
            let mut functions =
                self.names.functions.candidates().flat_map(|(_, function)| &function.span);
            functions.any(|function| function.is_on_line_of(declaration))
        };
        match self.names.ended_locals.get(name).filter(|ended| !is_of_function(ended)) {
            Some(declaration) => wording::out_of_scope(name, span, declaration),
            None if self.scopes.is_empty() && !self.names.is_at_prompt => {
                wording::unknown_global(name, span)
            }
            None => wording::unknown_variable(name, span),
        }
    }

    pub(super) fn declare(&mut self, variable: &Variable) -> &mut Symbol<names::VariableFacts> {
        let is_local = !self.scopes.is_empty();
        let scope = self.scopes.last_mut().unwrap_or(&mut self.names.globals);
        let (index, symbol) = scope.declare(&variable.name, &variable.span);
        symbol.details.lacks_dollar |= !variable.span.text().starts_with(['$', '＄']);
        if is_local && symbol.declarations == 1 {
            symbol.details.slot = self.bindings.locals;
            self.bindings.locals += 1;
        }
        let slot = if is_local { Slot::Local(symbol.details.slot) } else { Slot::Global(index) };
        self.bindings.bind(variable.id, Binding::Variable(slot));
        symbol
    }

    /// Reports a name that is repeated among parameters or in a pattern. Only `$_` may repeat.
    pub(super) fn refuse_repeats(&mut self, variables: &[&Variable]) {
        if variables.len() < 2 {
            return;
        }
        let mut names = HashSet::new();
        for variable in variables
            .iter()
            .filter(|variable| !names.insert(&variable.name) && &*variable.name != "_")
        {
            self.report(wording::repeated_variable(variable));
        }
    }

    /// Also notes that the variable may be read here.
    pub(super) fn find(&mut self, name: &str) -> Option<(Slot, &mut Symbol<names::VariableFacts>)> {
        let here = self.bindings.nodes;
        let (slot, symbol) = self.look_up(name)?;
        symbol.details.last_mention = here;
        Some((slot, symbol))
    }

    fn look_up(&mut self, name: &str) -> Option<(Slot, &mut Symbol<names::VariableFacts>)> {
        match self.scopes.iter_mut().rev().find_map(|scope| scope.get_mut(name)) {
            Some((_, symbol)) => Some((Slot::Local(symbol.details.slot), symbol)),
            None => self
                .names
                .globals
                .get_mut(name)
                .map(|(index, symbol)| (Slot::Global(index), symbol)),
        }
    }

    /// In `"$total"` the braces may have been forgotten.
    pub(super) fn note_quoted_variables(&mut self, text: &str, span: &Span) {
        for name in variables_in(text) {
            if let Some((_, symbol)) = self.find(name) {
                symbol.details.quoted_in.get_or_insert_with(|| span.clone());
            }
        }
    }

    /// Innermost first, each with its depth.
    fn visible_variables(&self) -> impl Iterator<Item = (&str, usize)> {
        let scopes = self.scopes.iter().rev().chain([&self.names.globals]).enumerate();
        scopes.flat_map(|(depth, scope)| scope.candidates().map(move |(name, _)| (name, depth)))
    }

    /// `assigned` is the value that the variable is given here.
    pub(super) fn misspelt_variable(
        &mut self,
        name: &str,
        span: &Span,
        assigned: Option<&Expr>,
    ) -> Option<Diagnostic> {
        if self.names.is_incomplete || !self.names.may_compare() {
            return None;
        }
        self.names.count_comparisons(self.visible_variables().count());
        let meant = suggest(name, self.visible_variables())?;
        let error = wording::unknown_variable(name, span).respelling(name, &meant);
        // In `$totl = $total + 1` the value shows which variable is meant.
        let reads_meant =
            |value: &Expr| variables_in(value.span.text()).any(|used| used == meant.text);
        let safety = meant.safety.min(Safety::safe_if(assigned.is_none_or(reads_meant)));
        let misspelling =
            Misspelling { is_assigned: assigned.is_some(), ..Misspelling::new(name, span, safety) };
        let (meant, depth) = (meant.text.to_owned(), meant.item);
        let scope = self.scopes.iter_mut().rev().nth(depth).unwrap_or(&mut self.names.globals);
        scope.note_misspelling(&meant, misspelling);
        Some(error.with_safety(Safety::Unsafe))
    }
}
