//! The one pass over a script from which every feature is answered.

use std::io::Read;
use std::sync::Arc;

use super::names::{NameUse, Symbol};
use super::outline::Outline;
use super::run_notes::RunNotes;
use super::text::{Place, Position, SourceText};
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::interpreter::DEFAULT_MAX_STEPS;
use crate::session::{Listeners, Options, Session};
use crate::syntax::Game;

/// A run of so many steps is short enough not to be felt while typing.
pub(crate) const QUICK_STEPS: u64 = 200_000;
/// An editor has room for more than a terminal.
const MAX_ERRORS: usize = 200;

pub(crate) struct CheckedScript {
    /// The diagnostics of `rbc check`, as far as the script has run.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Where running was given up, through no mistake of the script.
    pub(crate) stopped_at: Option<Place>,
    /// All of it has been analysed.
    pub(super) is_complete: bool,
    pub(super) is_bot: bool,
    pub(super) outline: Outline,
    pub(super) notes: RunNotes,
}

/// The script's own file, or one that it includes.
#[derive(Clone, Copy)]
pub(crate) struct ScriptFile<'a> {
    pub(crate) script: &'a CheckedScript,
    pub(crate) file: &'a Arc<SourceFile>,
    pub(crate) text: &'a SourceText,
}

impl CheckedScript {
    /// `None` if the input fails. Running stops at the step limit or the interrupt of the options,
    /// which is a mistake only if it is the usual limit.
    pub(crate) fn of(
        file: &Arc<SourceFile>,
        input: &mut dyn Read,
        options: &Options,
    ) -> Option<Self> {
        let options = Self::options(options);
        let (mut outline, mut notes, mut diagnostics) = <(Outline, RunNotes, Vec<_>)>::default();
        let mut keep = |diagnostic: Diagnostic| diagnostics.push(diagnostic);
        let listeners = &mut Listeners {
            report: &mut notes,
            diagnostics: &mut keep,
            auditor: Some(&mut outline),
        };
        let tally = Session::run(&options, file, input, listeners).ok()?;
        let is_stop = |diagnostic: &mut Diagnostic| match diagnostic.kind() {
            Code::StepLimit => options.settings.max_steps != DEFAULT_MAX_STEPS,
            code => code == Code::Interrupted,
        };
        let stops: Vec<_> = diagnostics.extract_if(.., is_stop).collect();
        let stopped_at = stops.first().map(|stop| Place::of(stop.span()));
        outline.names.resolve();
        Some(Self {
            diagnostics,
            stopped_at,
            is_complete: !tally.has_more_errors,
            is_bot: tally.is_bot,
            outline,
            notes,
        })
    }

    /// As `rbc check` has them.
    pub(crate) fn options(options: &Options) -> Options {
        let options = options.clone().with_warnings().max_errors(MAX_ERRORS);
        Options { sorts_diagnostics: true, recognises_bots: true, ..options }
    }

    /// What it plays, if it is a bot.
    pub(crate) fn game_of_bot(&self) -> Option<Game> {
        let is_throw = |name_use: &NameUse| {
            matches!(name_use.symbol, Symbol::Function) && &*name_use.name == "throw"
        };
        let throws = self.outline.names.uses.iter().any(is_throw);
        self.is_bot.then_some(if throws { Game::Tournament } else { Game::Battle })
    }

    pub(crate) fn includes(&self, file: &SourceFile) -> bool {
        self.included_files().any(|included| included.is_same_as(file))
    }

    pub(crate) fn included_files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.outline
            .files
            .iter()
            .map(|outline| &outline.file)
            .filter(|source| source.included_by.is_some())
    }
}

impl<'a> ScriptFile<'a> {
    /// The position may also be just after the name, or on its `$`.
    pub(super) fn name_at(self, mut position: Position) -> Option<&'a NameUse> {
        let rest = &self.text.line(position.line)[self.text.before(position).len()..];
        position.column = self.text.before(position).len() + rest.len()
            - rest.trim_start_matches(['$', '＄']).len();
        let uses = self.script.outline.names.uses.iter();
        uses.filter(|name_use| name_use.place.holds(self.file, position))
            .max_by_key(|name_use| name_use.place.range.start)
    }
}
