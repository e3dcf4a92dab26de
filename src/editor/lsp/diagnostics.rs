//! A script's diagnostics as LSP has them, sorted by file.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::workspace::Workspace;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::editor::ide::{CheckedScript, Place};

/// An editor fades the code that has this tag.
const UNNECESSARY: u8 = 1;
/// A recursion may have a thousand calls.
const MAX_RELATED: usize = 20;

/// What the check of one document has found. The keys are URIs.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) by_file: BTreeMap<String, Vec<Value>>,
    /// These files can be judged only as a part of the document.
    pub(super) included: BTreeSet<String>,
}

impl Findings {
    pub(super) fn of(script: &CheckedScript, workspace: &Workspace) -> Self {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for (uri, diagnostic) in script.diagnostics.iter().filter_map(|it| convert(it, workspace)) {
            by_file.entry(uri).or_default().push(diagnostic);
        }
        Self {
            by_file,
            included: script.included_files().filter_map(|it| workspace.uri(it)).collect(),
        }
    }
}

/// With the URI of its file. One in a bot that comes with rbc stands at the line that names the bot.
pub(super) fn convert(diagnostic: &Diagnostic, workspace: &Workspace) -> Option<(String, Value)> {
    let mut places =
        [diagnostic.span()].into_iter().chain(diagnostic.other_places().map(|it| it.0));
    let (uri, range) = places.find_map(|span| workspace.locate(&Place::of(span)))?;
    let related = diagnostic.other_places().take(MAX_RELATED).filter_map(|(span, label)| {
        let (uri, range) = workspace.locate(&Place::of(span))?;
        Some(json!({ "location": { "uri": uri, "range": range }, "message": label }))
    });
    let is_unnecessary =
        matches!(diagnostic.kind(), Code::UnusedVariable | Code::UnreachableStatement);
    let converted = json!({
        "range": range,
        "severity": if diagnostic.severity() == Severity::Error { 1 } else { 2 },
        "code": diagnostic.code(),
        "source": "rbc",
        "message": match diagnostic.help() {
            Some(help) => format!("{}\nhelp: {help}", diagnostic.message()),
            None => diagnostic.message().to_owned(),
        },
        "relatedInformation": related.collect::<Vec<_>>(),
        "tags": Vec::from_iter(is_unnecessary.then_some(UNNECESSARY)),
    });
    Some((uri, converted))
}
