//! Declares variables in the open scopes, and finds the one that a name means.

use std::collections::HashSet;

use super::Walker;
use crate::analysis::bindings::{Binding, Slot};
use crate::analysis::symbols::{Misspelling, Symbol};
use crate::analysis::{names, wording};
use crate::builtins::Expected;
use crate::diagnostic::{Diagnostic, Safety, Span, suggest, typos};
use crate::syntax::{Assignment, Expr, Operator, Variable};

impl Walker<'_> {
    pub(super) fn assignment(
        &mut self,
        Assignment { variable, keys, operator, value }: &Assignment,
    ) {
        self.expressions(keys, Expected::Any);
        let takes_integer = operator.is_some_and(|it| it != Operator::Add);
        self.expression(value, if takes_integer { Expected::Integer } else { Expected::Any });
        if operator.is_some() || !keys.is_empty() {
            return self.expression(&variable.as_expression(), Expected::Any);
        }
        if let Some((slot, symbol)) = self.find(&variable.name) {
            symbol.declarations += 1;
            self.bindings.bind(variable.id, Binding::Variable(slot));
        } else if let Some(error) =
            self.misspelt_variable(&variable.name, &variable.span, Some(value))
        {
            self.report(error);
        } else {
            // With no variable that is at all like it, the mistake can only be a missing `LET`.
            let is_clear = self.names.may_compare()
                && self.visible_variables().all(|(known, _)| typos(&variable.name, known) > 2);
            if !self.names.is_incomplete {
                self.report(wording::missing_let(variable, is_clear && self.scopes.is_empty()));
            }
            self.declare(variable);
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

    /// Of parameters, or of the variables of a pattern, where any number may be named `$_`.
    pub(super) fn refuse_repeats(&mut self, variables: &[&Variable]) {
        let mut names = HashSet::new();
        for variable in variables.iter().filter(|it| !names.insert(&it.name) && &*it.name != "_") {
            self.report(wording::repeated_variable(variable));
        }
    }

    pub(super) fn find(&mut self, name: &str) -> Option<(Slot, &mut Symbol<names::VariableFacts>)> {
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
        let reads_meant = |value: &Expr| variables_in(value.span.text()).any(|it| it == meant.text);
        let safety = meant.safety.min(Safety::safe_if(assigned.is_none_or(reads_meant)));
        let misspelling =
            Misspelling { is_assigned: assigned.is_some(), ..Misspelling::new(name, span, safety) };
        let (meant, depth) = (meant.text.to_owned(), meant.item);
        let scope = self.scopes.iter_mut().rev().nth(depth).unwrap_or(&mut self.names.globals);
        scope.note_misspelling(&meant, misspelling);
        Some(error.with_safety(Safety::Unsafe))
    }
}

/// The names that follow a `$`.
fn variables_in(text: &str) -> impl Iterator<Item = &str> {
    let is_boundary = |c: char| !c.is_alphanumeric() && c != '_';
    text.split('$').skip(1).filter_map(move |rest| rest.split(is_boundary).next())
}
