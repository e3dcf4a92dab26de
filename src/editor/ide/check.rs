//! The one pass over a script from which every feature is answered.

use std::io::Read;
use std::sync::Arc;

use super::names::NameUse;
use super::outline::Outline;
use super::run_notes::RunNotes;
use super::text::{Place, Position, SourceText};
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::interpreter::DEFAULT_MAX_STEPS;
use crate::session::{Both, FileRole, Findings, Options, Session};

/// A run of so many steps is short enough not to be felt while typing.
pub(crate) const QUICK_STEPS: u64 = 200_000;
/// An editor has room for more than a terminal.
const MAX_ERRORS: usize = 200;

pub(crate) struct CheckedScript {
    /// The diagnostics of `rbc check`, as far as the script has run.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Where running was given up, through no mistake of the script.
    pub(crate) stopped_at: Option<Place>,
    /// Whether the whole script has been analysed.
    pub(super) is_complete: bool,
    pub(crate) role: FileRole,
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
        let (mut outline, mut notes) = <(Outline, RunNotes)>::default();
        let listener = &mut Both(&mut notes, &mut outline);
        let Findings { mut diagnostics, tally } =
            Session::collect(&options, file, input, listener).ok()?;
        let is_stop = |diagnostic: &mut Diagnostic| match diagnostic.kind() {
            Code::StepLimit => options.settings.max_steps != DEFAULT_MAX_STEPS,
            code => code == Code::Interrupted,
        };
        let stops: Vec<_> = diagnostics.extract_if(.., is_stop).collect();
        let stopped_at = stops.first().map(|stop| Place::of(stop.span()));
        outline.names.resolve();
        let is_complete = !tally.has_more_errors;
        Some(Self { diagnostics, stopped_at, is_complete, role: tally.role, outline, notes })
    }

    /// The options with those of `rbc check` added.
    pub(crate) fn options(options: &Options) -> Options {
        let options = options.clone().with_warnings().max_errors(MAX_ERRORS);
        Options { sorts_diagnostics: true, recognises_role: true, ..options }
    }

    pub(crate) fn includes(&self, file: &SourceFile) -> bool {
        self.included_files().any(|included| included.is_same_as(file))
    }

    pub(crate) fn included_files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.outline.files.files().filter(|file| file.included_by.is_some())
    }
}

impl<'a> ScriptFile<'a> {
    /// The position may also be just after the name, or on its `$`.
    pub(super) fn name_at(self, mut position: Position) -> Option<&'a NameUse> {
        let line = self.text.line(position.line);
        let rest = &line[self.text.before(position).len()..];
        position.column = line.len() - rest.trim_start_matches(['$', '＄']).len();
        let uses = self.script.outline.names.uses.iter();
        uses.filter(|name_use| name_use.place.holds(self.file, position))
            .max_by_key(|name_use| name_use.place.range.start)
    }
}
