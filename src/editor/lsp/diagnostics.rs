//! A script's diagnostics as LSP has them, sorted by file.

use std::collections::{BTreeMap, BTreeSet};

use gen_lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location,
};

use super::workspace::Workspace;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::editor::ide::{CheckedScript, Place};
use crate::language::tr;

/// A recursion may have a thousand calls.
const MAX_RELATED: usize = 20;

/// What the check of one document has found. The keys are URIs.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) by_file: BTreeMap<String, Vec<lsp::Diagnostic>>,
    /// These files can be judged only as a part of the document.
    pub(super) included: BTreeSet<String>,
}

impl Findings {
    pub(super) fn of(script: &CheckedScript, workspace: &Workspace) -> Self {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        let converted = script.diagnostics.iter().filter_map(|found| convert(found, workspace));
        for (uri, diagnostic) in converted {
            by_file.entry(uri).or_default().push(diagnostic);
        }
        let included = script.included_files().filter_map(|file| workspace.uri(file)).collect();
        Self { by_file, included }
    }
}

/// Also gives the URI of the diagnostic's file. A mistake in a bot that comes with rbc is placed at
/// the line that names the bot.
pub(super) fn convert(
    diagnostic: &Diagnostic,
    workspace: &Workspace,
) -> Option<(String, lsp::Diagnostic)> {
    let mut places =
        [diagnostic.span()].into_iter().chain(diagnostic.other_places().map(|(span, _)| span));
    let Location { uri, range } = places.find_map(|span| workspace.locate(&Place::of(span)))?;
    let related = diagnostic.other_places().take(MAX_RELATED).filter_map(|(span, label)| {
        Some(DiagnosticRelatedInformation::new(workspace.locate(&Place::of(span))?, label.into()))
    });
    let is_unnecessary =
        matches!(diagnostic.kind(), Code::UnusedVariable | Code::UnreachableStatement);
    let converted = lsp::Diagnostic {
        range,
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
        }),
        code: Some(diagnostic.code().into()),
        source: Some("rbc".into()),
        message: match diagnostic.help() {
            Some(help) => {
                tr!("{message}\nhelp: {help}", message = diagnostic.message(), help).into()
            }
            None => diagnostic.message().into(),
        },
        related_information: Some(related.collect()),
        tags: Some(Vec::from_iter(is_unnecessary.then_some(DiagnosticTag::Unnecessary))),
        ..lsp::Diagnostic::default()
    };
    Some((uri.0, converted))
}
