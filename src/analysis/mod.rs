//! Understands a script without running it: what its names refer to, which case each line belongs
//! to, and every mistake that the text alone shows.
//!
//! The analysis takes one top-level statement at a time and keeps none, so files still stream. It
//! reports an error only where running would fail for certain, or where the language refuses the
//! text outright. What a script may run in spite of is a warning.

mod bindings;
mod bots;
pub(crate) mod builtins;
mod case_check;
mod diagnostics;
mod names;
mod recovery;
mod role;
mod symbols;
mod walker;
mod wording;

pub(crate) use bindings::{Bindings, Callee, Signature, Slot};
pub(crate) use bots::{ANSWER, OWN_TANK, cannot_read};
use case_check::CaseCheck;
pub(crate) use diagnostics::{Diagnostics, ReportPolicy, Tally};
use names::Names;
use recovery::{Effects, GuessedLine};
pub(crate) use role::FileRole;
use walker::Walker;
pub(crate) use wording::{
    Misplaced, hint_at_dollar, test_in_case, unknown_function, wrong_argument_count,
    wrong_builtin_argument_count,
};

use crate::cases::{CaseLine, CaseTracker, CaseTransition};
use crate::diagnostic::{BorrowedLine, Locate, Safety, SourceFile};
use crate::syntax::{Context, Data, Game, KnownNames, LineKind, Spanned, Statement, StatementKind};
use builtins::Builtin;

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    names: Names,
    cases: CaseCheck,
}

impl Analysis {
    /// With `lints` it keeps what it needs for the warnings of [`Self::finish`].
    pub(crate) fn new(lints: bool) -> Self {
        Self { names: Names::new(lints), cases: CaseCheck::default() }
    }

    /// For a bot's file, whose first variable is `$me`, and whose battle is open already.
    pub(crate) fn of_bot(lints: bool) -> Self {
        let span = BorrowedLine::new(&SourceFile::named("<bot>"), 1, b"$me").whole();
        Self { names: Names::of_bot(lints, &span), cases: CaseCheck::within_battle(&span) }
    }

    /// What the file plays, if it was analysed [as a bot's](Self::of_bot) and has turned out to be one.
    pub(crate) fn game_of_bot(&self) -> Option<Game> {
        let calls = |builtin: Builtin| {
            (self.names.functions.get(builtin.name()))
                .is_some_and(|function| function.declarations == 0)
        };
        let has_me = (self.names.globals.get(bots::OWN_TANK))
            .is_some_and(|variable| variable.declarations == 1 && variable.details.uses > 1);
        if self.names.acts_as_script {
            None
        } else if calls(Builtin::Throw) {
            Some(Game::Tournament)
        } else {
            (has_me || calls(Builtin::Foes)).then_some(Game::Battle)
        }
    }

    /// Lets a typed `DEF` replace that of a file, and the other way round.
    pub(crate) fn set_at_prompt(&mut self, is_at_prompt: bool) {
        self.names.is_at_prompt = is_at_prompt;
    }

    /// What the parser should know about the next line.
    pub(crate) fn context(&self) -> Context<'_> {
        Context { keywords: self.cases.keywords(), likely: self.cases.likely_line(), names: self }
    }

    /// The cases as the text shows them.
    pub(crate) fn tracker(&self) -> &CaseTracker {
        &self.cases.tracker
    }

    /// Whether all that has happened in the current case can be seen in its text.
    pub(crate) fn knows_case(&self) -> bool {
        self.cases.is_certain()
    }

    /// Takes a data line at the top level.
    pub(crate) fn data(
        &mut self,
        data: &Data,
        line: &dyn Locate,
        diagnostics: &mut Diagnostics,
    ) -> CaseTransition {
        let transition = self.cases.data(data, line, &mut self.names);
        diagnostics.extend(self.cases.mistakes.drain(..));
        transition
    }

    /// Takes a top-level statement. For an `INCLUDE`, the lines of its file come next.
    pub(crate) fn statement(
        &mut self,
        statement: &Statement,
        diagnostics: &mut Diagnostics,
    ) -> (Bindings, CaseTransition) {
        let Statement { span, kind, .. } = statement;
        let (bindings, effects) = Walker::walk(statement, &mut self.names, diagnostics);
        if self.names.is_bot && bots::refusal(statement).is_some() {
            return (bindings, CaseTransition::default());
        }

        let (cases, names) = (&mut self.cases, &mut self.names);
        // A call in a field runs before the statement acts, or while it does.
        cases.invalidate(effects);
        let mut advance = |line| cases.step(line, &|| span.clone());
        let transition = match kind {
            StatementKind::Data(data) => cases.data(data, &span.line, names),
            StatementKind::Broken(broken) => cases.broken(broken, span),
            StatementKind::Start(_) => advance(CaseLine::Start),
            StatementKind::End(_) => advance(CaseLine::End),
            StatementKind::Battle => advance(CaseLine::Open(Game::Battle)),
            StatementKind::Duel => advance(CaseLine::OpenDuel),
            StatementKind::Tournament(players) => cases.tournament(span, players.as_ref()),
            StatementKind::Tank(fields) => cases.computed_tank(span, fields, names),
            StatementKind::Match(_) => advance(CaseLine::Computed(LineKind::Match)),
            StatementKind::Order(order) => cases.computed_order(span, order.time.as_ref()),
            StatementKind::Wait(seconds) => cases.wait(span, seconds),
            StatementKind::Bot(..) => advance(CaseLine::InBattle),
            StatementKind::Test(..) => cases.test(span),
            _ => advance(CaseLine::OtherStatement),
        };
        cases.invalidate(effects);
        if statement.repair == Some(Safety::Unsafe) {
            cases.invalidate_boundaries(&transition);
        }
        let guessed_line = GuessedLine::of(statement);
        cases.mistakes.drain(..).for_each(|mistake| guessed_line.report(mistake, diagnostics));
        (bindings, transition)
    }

    /// Notes that a file was not read, so nothing that it may have declared is reported as unknown.
    pub(crate) fn miss_include(&mut self) {
        self.names.is_incomplete = true;
        self.cases.invalidate(Effects::ANY);
    }

    /// Takes the end of an included file, or of the script.
    pub(crate) fn end_of_input(
        &mut self,
        end: CaseLine,
        diagnostics: &mut Diagnostics,
    ) -> CaseTransition {
        let transition =
            self.cases.step(end, &|| unreachable!("the end of the input has no place"));
        diagnostics.extend(self.cases.mistakes.drain(..));
        transition
    }

    /// Reports what only the whole script shows, such as a variable that is never read.
    pub(crate) fn finish(&mut self, diagnostics: &mut Diagnostics) {
        self.names.finish(diagnostics);
    }

    /// How many lines the fast path may give straight to the interpreter. They are matches or timed
    /// orders that it accepts, so they have no mistake.
    pub(crate) fn plain_lines_ahead(&self) -> u64 {
        self.cases.plain_lines_ahead()
    }

    /// Takes note of such lines, and of the time to which one of them ran the clock.
    pub(crate) fn skip_plain_lines(
        &mut self,
        lines: u64,
        time: Option<(Spanned<i64>, &dyn Locate)>,
    ) {
        self.cases.skip_plain_lines(lines, time);
    }

    /// Takes note of whole messages that the fast path has read.
    pub(crate) fn skip_messages(&mut self) {
        self.cases.forget_case();
    }
}

impl KnownNames for Analysis {
    fn is_tank(&self, name: &str) -> bool {
        self.cases.has_tank(name)
    }

    fn is_function(&self, name: &str) -> bool {
        self.names.signature(name).is_some()
    }

    fn is_callable(&self, name: &str) -> bool {
        self.is_function(name) || Builtin::named(name).is_some()
    }

    fn is_variable(&self, name: &str) -> bool {
        self.names.globals.contains(name)
    }
}
