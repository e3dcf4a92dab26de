//! The names that outlive a statement: top-level variables, functions and tanks.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::bindings::Signature;
use super::bots::OWN_TANK;
use super::builtins::{Builtin, Expected};
use super::diagnostics::Diagnostics;
use super::recovery::Effects;
use super::symbols::{Misspelling, Symbols};
use super::wording;
use crate::cases::{battle_rules, unknown_move};
use crate::diagnostic::{Diagnostic, Safety, Severity, Span, suggest};
use crate::solvers::tournament::Move;
use crate::syntax::{Call, is_keyword, is_operator_word};

/// Past this many tank names or open questions, a script is no longer checked for them as a whole.
const MAX_REMEMBERED: usize = 2000;
/// The most comparisons of names that one script's "did you mean" may take.
const MAX_COMPARISONS: usize = 2_000_000;

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(super) struct VariableFacts {
    /// The variable's place in the frame, if it is local.
    pub(super) slot: usize,
    /// How many places read it.
    pub(super) uses: usize,
    /// What the places that read it take. A parameter passes this on to its arguments.
    pub(super) read_as: Expected,
    /// A parameter or a loop's variable must be declared even if it is not needed.
    pub(super) is_from_let: bool,
    pub(super) hides_outer: bool,
    /// The latest place that may read it, counted in the nodes of the top-level statement.
    pub(super) last_mention: usize,
    /// The latest assignment to a local one, and the first place that could read the new value.
    pub(super) last_change: Option<(Span, usize)>,
    /// The declaration lacks its `$`, so the uses will too.
    pub(super) lacks_dollar: bool,
    /// A bare word may have been meant to read it, and has a warning of its own.
    pub(super) has_bare_word: bool,
    /// A quoted text that names it without braces.
    pub(super) quoted_in: Option<Span>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct FunctionFacts {
    /// The signature of the function's latest `DEF`.
    signature: Option<Rc<Signature>>,
    /// The numbers of parameters of all its `DEF`s.
    arities: HashSet<usize>,
}

/// A use of a name that is not declared yet, but may be by the time it runs.
#[derive(Clone, Debug)]
enum OpenQuestion {
    Call {
        name: Rc<str>,
        name_span: Span,
        span: Span,
        arguments: usize,
    },
    /// A text that is given to a built-in function, unless the script defines its own.
    Argument {
        function: Rc<str>,
        text: Rc<str>,
        span: Span,
        expected: Expected,
    },
    /// `is_surely_tank` is false for an argument that the function may use in other ways too.
    Tank {
        name: Rc<str>,
        span: Span,
        is_surely_tank: bool,
    },
    /// A call of a built-in function for nothing, unless the script defines its own.
    DroppedResult {
        function: Rc<str>,
        span: Span,
    },
    /// An unknown variable that has been reported, and whose later declaration may tell more.
    Variable {
        name: Rc<str>,
        span: Span,
    },
    /// An argument that is no move, though the function may use it as one.
    Move {
        text: Rc<str>,
        span: Span,
    },
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(super) struct Names {
    lints: bool,
    /// The lines that are in no file are typed at the prompt.
    pub(super) is_at_prompt: bool,
    pub(super) is_bot: bool,
    /// The supposed bot has a statement that only a script would have.
    pub(super) acts_as_script: bool,
    /// Some text that may declare names could not be read.
    pub(super) is_incomplete: bool,
    pub(super) globals: Symbols<VariableFacts>,
    /// The variables of blocks that have ended, each with its latest declaration.
    pub(super) ended_locals: HashMap<Rc<str>, Span>,
    /// The ended blocks that have a variable whose name was misspelt.
    misspelt_scopes: Vec<Symbols<VariableFacts>>,
    pub(super) functions: Symbols<FunctionFacts>,
    /// All that any function so far may do. Calls are bound late, so each may do all of it.
    pub(super) function_effects: Effects,
    /// The tanks of all battles, each with the number of its latest case.
    tanks: Symbols<u64>,
    /// Some tanks have names that the text does not show.
    pub(super) has_unseen_tanks: bool,
    open_questions: Vec<OpenQuestion>,
    comparisons: usize,
}

impl Names {
    pub(super) fn new(lints: bool) -> Self {
        Self { lints, ..Self::default() }
    }

    pub(super) fn of_bot(lints: bool, own_tank: &Span) -> Self {
        let mut names = Self { is_bot: true, has_unseen_tanks: true, ..Self::new(lints) };
        names.globals.declare(&OWN_TANK.into(), own_tank).1.details.uses = 1;
        names
    }

    pub(super) fn signature(&self, name: &str) -> Option<&Rc<Signature>> {
        self.functions.get(name)?.details.signature.as_ref()
    }

    /// Whether the script so far has a `DEF` of this name, even one with a mistake.
    pub(super) fn defines(&self, name: &str) -> bool {
        self.functions.get(name).is_some_and(|function| function.declarations > 0)
    }

    /// Gives the function's index.
    pub(super) fn define(&mut self, name: &Rc<str>, signature: Rc<Signature>) -> usize {
        let (index, symbol) = self.functions.declare(name, &signature.span);
        symbol.details.arities.insert(signature.parameters.len());
        symbol.details.signature = Some(signature);
        index
    }

    /// Leaves a call that does not fit its function now to be checked at the end.
    pub(super) fn check_call_later(
        &mut self,
        name: &Rc<str>,
        name_span: &Span,
        span: &Span,
        arguments: usize,
    ) {
        self.ask(OpenQuestion::Call {
            name: name.clone(),
            name_span: name_span.clone(),
            span: span.clone(),
            arguments,
        });
    }

    pub(super) fn check_argument_later(
        &mut self,
        function: &Rc<str>,
        text: &Rc<str>,
        span: &Span,
        expected: Expected,
    ) {
        if expected == Expected::Function {
            self.functions.mention(text);
        }
        if !matches!(expected, Expected::Any | Expected::Player) {
            let (function, text, span) = (function.clone(), text.clone(), span.clone());
            self.ask(OpenQuestion::Argument { function, text, span, expected });
        }
    }

    pub(super) fn check_move_later(&mut self, text: &Rc<str>, span: &Span) {
        self.ask(OpenQuestion::Move { text: text.clone(), span: span.clone() });
    }

    pub(super) fn check_dropped_result_later(&mut self, Call { name, span, .. }: &Call) {
        self.ask(OpenQuestion::DroppedResult { function: name.clone(), span: span.clone() });
    }

    pub(super) fn check_variable_later(&mut self, name: &Rc<str>, span: &Span) {
        self.ask(OpenQuestion::Variable { name: name.clone(), span: span.clone() });
    }

    pub(super) fn has_tank(&self, name: &str) -> bool {
        self.tanks.contains(name)
    }

    /// Whether a misspelt name may still be compared with others.
    pub(super) fn may_compare(&self) -> bool {
        self.comparisons < MAX_COMPARISONS
    }

    pub(super) fn count_comparisons(&mut self, candidates: usize) {
        self.comparisons += candidates;
    }

    /// The error for a call of a name that no function has.
    pub(super) fn unknown_function(
        &mut self,
        name: &str,
        span: &Span,
        arguments: usize,
    ) -> Diagnostic {
        let count = if self.may_compare() { self.functions.candidates().count() } else { 0 };
        self.count_comparisons(count);
        let defined = self.functions.candidates().take(count);
        let defined =
            defined.filter_map(|(name, symbol)| Some((name, symbol.details.signature.as_deref()?)));
        let (error, meant) = wording::unknown_function(name, span, arguments, defined);
        if let Some(meant) = meant {
            let safety = error.fix().map_or(Safety::Unsafe, |fix| fix.safety);
            self.functions.note_misspelling(&meant, Misspelling::new(name, span, safety));
        }
        error.with_safety(Safety::Unsafe)
    }

    pub(super) fn declare_tank(&mut self, name: &str, span: impl FnOnce() -> Span, case: u64) {
        if !self.lints || (self.tanks.len() == MAX_REMEMBERED && !self.tanks.contains(name)) {
            self.has_unseen_tanks = true;
        } else {
            self.tanks.declare(&name.into(), &span()).1.details = case;
        }
    }

    /// Notes a tank's name in code that may run in any battle.
    pub(super) fn use_tank(
        &mut self,
        name: &str,
        span: impl FnOnce() -> Span,
        is_surely_tank: bool,
    ) {
        if !self.has_unseen_tanks && !self.tanks.contains(name) {
            self.ask(OpenQuestion::Tank { name: name.into(), span: span(), is_surely_tank });
        }
    }

    pub(super) fn unknown_tank(&mut self, name: &str, span: Span, known: &[&str]) -> Diagnostic {
        let meant = suggest(name, known.iter().map(|&tank| (tank, ())));
        if let Some(meant) = meant.filter(|meant| self.tanks.contains(meant.text)) {
            // Without quotes, a name such as `Print` or `Not` would change how the line parses.
            let is_reserved = is_keyword(meant.text) || is_operator_word(meant.text);
            let safety = meant.safety.min(Safety::safe_if(!is_reserved));
            self.tanks.note_misspelling(meant.text, Misspelling::new(name, &span, safety));
        }
        battle_rules::unknown_tank(name, span, known)
    }

    /// Ends a block.
    pub(super) fn close_scope(
        &mut self,
        scope: &Symbols<VariableFacts>,
        diagnostics: &mut Diagnostics,
    ) {
        let room = MAX_REMEMBERED.saturating_sub(self.ended_locals.len());
        let declared = scope
            .candidates()
            .filter_map(|(name, symbol)| Some((name.into(), symbol.span.clone()?)));
        self.ended_locals.extend(declared.take(room));
        if self.lints && scope.has_misspellings() && self.misspelt_scopes.len() < MAX_REMEMBERED {
            self.misspelt_scopes.push(scope.clone());
        }
        self.report_unused(scope, diagnostics);
    }

    fn report_unused(&self, scope: &Symbols<VariableFacts>, diagnostics: &mut Diagnostics) {
        if !self.lints || self.is_incomplete {
            return;
        }
        for (name, span, variable) in scope.never_misspelt() {
            let is_unused = variable.uses == 0 && !variable.has_bare_word;
            if is_unused && variable.is_from_let && !name.starts_with('_') {
                diagnostics.report(wording::unused_variable(
                    name,
                    span,
                    variable.quoted_in.as_ref(),
                    variable.hides_outer,
                ));
            }
        }
        for (name, symbol) in scope.candidates().filter(|(name, _)| !name.starts_with('_')) {
            let variable = &symbol.details;
            let is_reported = variable.uses == 0 && variable.is_from_let;
            if let Some((change, visible_from)) = &variable.last_change
                && variable.last_mention < *visible_from
                && !is_reported
                && !symbol.is_misspelt()
            {
                diagnostics.report(wording::unused_change(name, change));
            }
        }
    }

    pub(super) fn finish(&mut self, diagnostics: &mut Diagnostics) {
        if self.is_incomplete {
            return;
        }
        for question in std::mem::take(&mut self.open_questions) {
            if let Some(mistake) = self.answer(question, diagnostics) {
                diagnostics.report(mistake.with_severity(Severity::Warning));
            }
        }
        let is_variable =
            |name: &str| self.globals.contains(name) || self.ended_locals.contains_key(name);
        self.functions.review_misspellings(|_, _| true, is_variable, diagnostics);
        self.tanks.review_misspellings(|case, other| case == other, is_variable, diagnostics);
        for scope in self.misspelt_scopes.iter().chain([&self.globals]) {
            scope.review_misspellings(|_, _| true, is_variable, diagnostics);
        }
        self.report_unused(&self.globals, diagnostics);
        (self.globals, self.misspelt_scopes) = Default::default();
    }

    fn ask(&mut self, question: OpenQuestion) {
        if self.lints && self.open_questions.len() < MAX_REMEMBERED {
            self.open_questions.push(question);
        }
    }

    fn answer(
        &mut self,
        question: OpenQuestion,
        diagnostics: &mut Diagnostics,
    ) -> Option<Diagnostic> {
        match question {
            OpenQuestion::Call { name, name_span, span, arguments } => {
                let symbol = self.functions.get(&name)?;
                match &symbol.details.signature {
                    _ if symbol.details.arities.contains(&arguments) => None,
                    Some(signature) => {
                        Some(wording::wrong_argument_count(&name, &span, arguments, signature))
                    }
                    None if symbol.declarations > 0 => None,
                    None => match Builtin::named(&name) {
                        Some(builtin) if builtin.arity().contains(&arguments) => None,
                        Some(builtin) => {
                            Some(wording::wrong_builtin_argument_count(builtin, &span, arguments))
                        }
                        None => Some(self.unknown_function(&name, &name_span, arguments)),
                    },
                }
            }
            OpenQuestion::Argument { function, text, span, expected } => match expected {
                _ if self.defines(&function) => None,
                Expected::Tank => self.answer(
                    OpenQuestion::Tank { name: text, span, is_surely_tank: true },
                    diagnostics,
                ),
                Expected::Function => self.answer(
                    OpenQuestion::Call { name: text, name_span: span.clone(), span, arguments: 1 },
                    diagnostics,
                ),
                Expected::Move => Move::named(&*text).is_none().then(|| unknown_move(&text, span)),
                _ => Some(wording::text_for_value(&text, &span, expected)),
            },
            OpenQuestion::DroppedResult { function, span } => {
                (!self.defines(&function)).then(|| wording::unused_result(&function, &span))
            }
            OpenQuestion::Variable { name, span } => {
                let later = self.globals.get(&name)?.span.as_ref()?;
                if !later.is_on_line_of(&span) {
                    diagnostics.revise(&span, |error| wording::declared_too_late(error, later));
                }
                None
            }
            OpenQuestion::Move { text, span } => {
                let mistake =
                    Some(unknown_move(&text, span)).filter(|error| error.fix().is_some())?;
                let is_sure = diagnostics.has_failed_with(&mistake);
                Some(if is_sure { mistake } else { mistake.with_safety(Safety::Unsafe) })
            }
            OpenQuestion::Tank { name, span, is_surely_tank } => {
                if self.tanks.contains(&name) {
                    return None;
                }
                // A file of functions may be meant for a script that has the tanks.
                let known: Vec<_> = self.tanks.names().map(str::to_owned).collect();
                let known: Vec<_> = known.iter().map(String::as_str).collect();
                if self.has_unseen_tanks || known.is_empty() {
                    return None;
                }
                let mistake = battle_rules::unknown_tank(&name, span.clone(), &known);
                if is_surely_tank || diagnostics.has_failed_with(&mistake) {
                    Some(self.unknown_tank(&name, span, &known))
                } else {
                    self.tanks.suggest(&name).map(|_| mistake)
                }
            }
        }
    }
}
