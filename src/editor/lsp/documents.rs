//! The open documents: their texts, which of them must be checked again, and what the client shows.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use gen_lsp_types::{Diagnostic, PublishDiagnosticsParams};
use serde::Deserialize;

use super::diagnostics::Findings;
use super::snapshot::Snapshot;
use super::workspace::{Buffer, Workspace};
use crate::editor::ide::{EditorRange, Positions, SourceText, Units};

#[derive(Default)]
pub(super) struct Documents {
    pub(super) units: Units,
    /// The open documents, by URI.
    open: BTreeMap<String, Document>,
    /// The latest diagnostics sent for each file. `None` if it has been opened since.
    published: BTreeMap<String, Option<PublishDiagnosticsParams>>,
}

struct Document {
    snapshot: Arc<Snapshot>,
    version: Option<i32>,
    /// Whether a thread has been started to check the snapshot.
    is_started: bool,
    /// While `is_pending`, the findings are those of an earlier snapshot.
    findings: Findings,
    is_pending: bool,
}

/// An edit from the client. The protocol crate's type would take a change with a malformed range
/// for a new text of the whole document.
#[derive(Deserialize)]
pub(super) struct TextChange {
    /// Without a range, the whole text is replaced.
    range: Option<EditorRange>,
    text: String,
}

impl Documents {
    pub(super) fn is_any_pending(&self) -> bool {
        self.open.values().any(|document| document.is_pending)
    }

    /// The snapshot of this document, and those of all others.
    pub(super) fn snapshots(&self, uri: &str) -> Option<(Arc<Snapshot>, Vec<Arc<Snapshot>>)> {
        let others = self.others(uri).cloned().collect();
        Some((self.open.get(uri)?.snapshot.clone(), others))
    }

    pub(super) fn open(&mut self, uri: &str, version: Option<i32>, text: &str) {
        self.published.insert(uri.to_owned(), None);
        self.replace(Buffer::new(uri.to_owned(), text.to_owned()), version);
    }

    pub(super) fn change(&mut self, uri: &str, version: Option<i32>, changes: &[TextChange]) {
        let Some(Buffer { uri, file, text }) =
            self.open.get(uri).map(|open| &*open.snapshot.buffer)
        else {
            return;
        };
        let (mut text, mut changes) = (text.clone(), changes);
        while !changes.is_empty() {
            let positions = Positions { text: &text, units: self.units };
            text = Arc::new(apply_leading_changes(positions, &mut changes));
        }
        self.replace(Buffer { uri: uri.clone(), file: file.clone(), text }, version);
    }

    pub(super) fn close(&mut self, uri: &str) {
        self.remove(uri);
        self.renew(None);
    }

    /// Takes new snapshots of the other documents that may depend on this buffer or, given `None`, on any file.
    pub(super) fn renew(&mut self, changed: Option<&Buffer>) {
        let others = self.open.values().map(|open| &open.snapshot).filter(|other| {
            changed.is_none_or(|changed| changed.uri != other.buffer.uri)
                && other.may_depend_on(changed)
        });
        for snapshot in others.map(|other| self.snapshot(&other.buffer)).collect::<Vec<_>>() {
            let document = self.open.get_mut(&snapshot.buffer.uri).expect("it is open");
            mem::replace(&mut document.snapshot, snapshot).outdate();
            (document.is_started, document.is_pending) = (false, true);
        }
    }

    /// The snapshots that no thread checks yet. The caller starts one for each.
    pub(super) fn take_unchecked(&mut self) -> impl Iterator<Item = Arc<Snapshot>> {
        self.open.values_mut().filter(|document| !document.is_started).map(|document| {
            document.is_started = true;
            document.snapshot.clone()
        })
    }

    /// Tells whether the findings may bring hints that the client would not ask for by itself, as it does after an edit.
    pub(super) fn take_findings(&mut self, snapshot: &Snapshot, findings: Findings) -> bool {
        let document = self.open.get_mut(&snapshot.buffer.uri).filter(|_| !snapshot.is_outdated());
        let Some(document) = document else { return false };
        document.findings = findings;
        !mem::take(&mut document.is_pending) || snapshot.workspace.has_wanted(None)
    }

    /// The parameters of `publishDiagnostics` for each file whose version or diagnostics have changed.
    pub(super) fn publications(&mut self) -> Vec<PublishDiagnosticsParams> {
        let found = self.open.values().flat_map(|document| document.findings.by_file.keys());
        let uris: BTreeSet<_> = self.published.keys().chain(found).cloned().collect();
        let mut publications = Vec::new();
        for uri in uris {
            let Some(diagnostics) = self.diagnostics(&uri) else { continue };
            let (is_clean, document) = (diagnostics.is_empty(), self.open.get(&uri));
            let version = document.and_then(|document| document.version);
            let publication =
                PublishDiagnosticsParams::new(uri.clone().into(), version, diagnostics);
            if self.published.remove(&uri).flatten().is_none_or(|earlier| earlier != publication) {
                publications.push(publication.clone());
            }
            if document.is_some() || !is_clean {
                self.published.insert(uri, Some(publication));
            }
        }
        publications
    }

    /// `None` while a check is running. A file that an open script includes gets only what that
    /// script finds in it, since it may use the script's names.
    fn diagnostics(&self, uri: &str) -> Option<Vec<Diagnostic>> {
        let is_part = |of: &Document| of.findings.included.contains(uri);
        let is_included = self.open.iter().any(|(key, document)| key != uri && is_part(document));
        let sources = self.open.iter().filter(|&(key, document)| {
            if key == uri {
                !is_included
            } else {
                is_part(document) || document.findings.by_file.contains_key(uri)
            }
        });
        let mut all = Vec::new();
        for (_, source) in sources {
            let found = (!source.is_pending).then(|| source.findings.by_file.get(uri))?;
            let earlier = all.len();
            for new in found.into_iter().flatten() {
                let is_same =
                    |old: &Diagnostic| old.range == new.range && old.message == new.message;
                all.extend((!all[..earlier].iter().any(is_same)).then(|| new.clone()));
            }
        }
        Some(all)
    }

    fn replace(&mut self, buffer: Buffer, version: Option<i32>) {
        let buffer = Arc::new(buffer);
        let findings = self.remove(&buffer.uri).map(|old| old.findings).unwrap_or_default();
        let snapshot = self.snapshot(&buffer);
        let document =
            Document { snapshot, version, is_started: false, findings, is_pending: true };
        self.open.insert(buffer.uri.clone(), document);
        self.renew(Some(&buffer));
    }

    fn remove(&mut self, uri: &str) -> Option<Document> {
        self.open.remove(uri).inspect(|document| document.snapshot.outdate())
    }

    fn others(&self, uri: &str) -> impl Iterator<Item = &Arc<Snapshot>> {
        self.open.iter().filter(move |(key, _)| *key != uri).map(|(_, other)| &other.snapshot)
    }

    fn snapshot(&self, buffer: &Arc<Buffer>) -> Arc<Snapshot> {
        let others = self.others(&buffer.uri).map(|other| &other.buffer);
        let buffers = [buffer].into_iter().chain(others).cloned().collect();
        Arc::new(Snapshot::new(buffer.clone(), Workspace::new(buffers, self.units)))
    }
}

impl TextChange {
    /// The bytes that the change replaces.
    fn bytes(&self, positions: Positions) -> Range<usize> {
        let Some(EditorRange { start, end }) = self.range else {
            return 0..positions.text.content().len();
        };
        let [start, end] = [start, end].map(|position| positions.offset(position));
        start.min(end)..start.max(end)
    }
}

/// Applies and removes the first change, and each further one that lies before the previous one.
///
/// Such changes do not move each other, so the text is copied once for all of them. Editors send
/// the changes of a rename in that order.
fn apply_leading_changes(positions: Positions, changes: &mut &[TextChange]) -> SourceText {
    let (mut unchanged, mut pieces) = (positions.text.content(), Vec::new());
    while let Some((change, later)) = changes.split_first() {
        let bytes = change.bytes(positions);
        if !pieces.is_empty() && bytes.end >= unchanged.len() {
            break;
        }
        pieces.extend([&unchanged[bytes.end..], &change.text]);
        (unchanged, *changes) = (&unchanged[..bytes.start], later);
    }
    SourceText::new([unchanged].into_iter().chain(pieces.into_iter().rev()).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn changes_from_the_end_to_the_start_are_applied_together() {
        let change = |line: usize, start: usize, end: usize, text: &str| {
            let [start, end] = [start, end].map(|at| json!({ "line": line, "character": at }));
            let change = json!({ "range": { "start": start, "end": end }, "text": text });
            TextChange::deserialize(change).unwrap()
        };
        let all = [
            change(1, 0, 1, "z"),
            change(0, 4, 5, "y\n"),
            change(0, 0, 1, "x"),
            change(1, 0, 0, "!"),
        ];
        let (text, mut changes) = (SourceText::new("车 + 车\n车".to_owned()), &all[..]);
        let positions = Positions { text: &text, units: Units::Utf16 };
        assert_eq!(apply_leading_changes(positions, &mut changes).content(), "x + y\n\nz");
        assert_eq!(changes.len(), 1);
    }
}
