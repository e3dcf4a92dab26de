//! A request about one document, with all that answering it may need.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use lsp_server::ErrorCode;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::snapshot::Snapshot;
use crate::editor::ide::{CheckedScript, EditorRange, Position, Positions, ScriptFile, Units};
use crate::language::tr;

/// What the editor has said that it can do.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent capabilities")]
pub(super) struct Client {
    pub(super) units: Units,
    pub(super) refreshes_hints: bool,
    pub(super) watches_files: bool,
    pub(super) shows_markdown: bool,
    pub(super) takes_action_literals: bool,
    pub(super) takes_label_offsets: bool,
}

pub(super) struct Query<'a> {
    parameters: &'a Value,
    pub(super) client: Client,
    pub(super) own: &'a Snapshot,
    others: &'a [Arc<Snapshot>],
    /// The open scripts that include the document.
    pub(super) includers: Vec<&'a Snapshot>,
    /// The document as a part of the first of them, or else by itself.
    pub(super) file: ScriptFile<'a>,
}

/// Why a request gets an error for an answer.
pub(super) struct Refusal(pub(super) ErrorCode, pub(super) String);

impl Client {
    pub(super) fn of(capabilities: &Value) -> Self {
        let at = |path| capabilities.pointer(path);
        let lists = |path, item: &str| {
            at(path).and_then(Value::as_array).is_some_and(|items| items.contains(&item.into()))
        };
        let allows = |path| at(path) == Some(&Value::Bool(true));
        let takes_utf8 = lists("/general/positionEncodings", "utf-8");
        Self {
            units: if takes_utf8 { Units::Utf8 } else { Units::Utf16 },
            refreshes_hints: allows("/workspace/inlayHint/refreshSupport"),
            watches_files: allows("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            shows_markdown: lists("/textDocument/hover/contentFormat", "markdown"),
            takes_action_literals: at("/textDocument/codeAction/codeActionLiteralSupport")
                .is_some_and(Value::is_object),
            takes_label_offsets: allows(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
        }
    }
}

impl<'a> Query<'a> {
    /// Waits for the checks that the request needs. `others` are the other open documents.
    pub(super) fn new(
        parameters: &'a Value,
        client: Client,
        own: &'a Snapshot,
        others: &'a [Arc<Snapshot>],
    ) -> Result<Self, Refusal> {
        let (file, text) = (&own.buffer.file, &*own.buffer.text);
        let is_includer = |other: &&Snapshot| {
            other.may_read_files() && other.checked().is_some_and(|script| script.includes(file))
        };
        let includers: Vec<_> = others.iter().map(AsRef::as_ref).filter(is_includer).collect();
        let changed =
            || Refusal(ErrorCode::ContentModified, tr!("the document has changed").to_owned());
        let script = includers.first().unwrap_or(&own).checked().ok_or_else(changed)?;
        let file = ScriptFile { script, file, text };
        Ok(Self { parameters, client, own, others, includers, file })
    }

    /// The checked scripts of the open documents that may share a file with this one.
    pub(super) fn other_scripts(&self) -> Vec<&'a CheckedScript> {
        let related = self.others.iter().filter(|other| other.may_read_files());
        related.filter_map(|other| other.checked()).collect()
    }

    pub(super) fn positions(&self) -> Positions<'a> {
        Positions { text: self.file.text, units: self.client.units }
    }

    pub(super) fn range(&self, range: &Range<Position>) -> gen_lsp_types::Range {
        self.positions().range(range).into()
    }

    pub(super) fn parameter<T: DeserializeOwned>(&self, path: &str) -> Result<T, Refusal> {
        parameter(self.parameters, path)
    }

    pub(super) fn position(&self) -> Result<Position, Refusal> {
        Ok(self.positions().read(self.parameter("/position")?))
    }

    /// The lines that the request's range touches.
    pub(super) fn lines(&self) -> Result<RangeInclusive<usize>, Refusal> {
        self.parameter("/range").map(|EditorRange { start, end }| start.line..=end.line)
    }
}

/// Reads the one parameter at a JSON pointer, so that a flaw in another does not fail the request.
pub(super) fn parameter<T: DeserializeOwned>(parameters: &Value, path: &str) -> Result<T, Refusal> {
    T::deserialize(parameters.pointer(path).unwrap_or(&Value::Null))
        .map_err(|error| Refusal(ErrorCode::InvalidParams, format!("{path}: {error}")))
}

impl Refusal {
    pub(super) fn failed(reason: String) -> Self {
        Self(ErrorCode::RequestFailed, reason)
    }
}
