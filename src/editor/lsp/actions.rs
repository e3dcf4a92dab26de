//! The requests that change text: fixes, formatting and renaming.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::path::Path;

use gen_lsp_types::{
    CodeAction, CodeActionKind, DocumentChange, Location, OptionalVersionedTextDocumentIdentifier,
    Range, RenameFile, TextDocumentEdit, TextDocumentIdentifier, TextEdit, Uri, WorkspaceEdit,
};

use serde_json::{Value, json};

use super::diagnostics;
use super::query::{Query, Refusal};
use super::uri::uri_of;
use crate::diagnostic::{Diagnostic, Fix, Safety, quoted};
use crate::editor::editing;
use crate::editor::ide::{self, CheckedScript, Place};
use crate::language::tr;
use crate::source::editable::EditableFile;
use crate::source::{Encoding, Loader};

/// The command by which an editor without code action literals asks for a fix's edit.
pub(super) const APPLY_EDIT: &str = "rbc.applyEdit";

/// The code actions, in the form that the editor takes.
pub(super) fn offers(query: &Query, lines: &RangeInclusive<usize>) -> Value {
    let offers = code_actions(query, lines).into_iter().map(|action| {
        if query.client.takes_action_literals {
            json!(action)
        } else {
            json!({ "title": action.title, "command": APPLY_EDIT, "arguments": [action.edit] })
        }
    });
    offers.collect()
}

/// The fixes of the diagnostics on these lines, and one action for all the safe fixes.
fn code_actions(query: &Query, lines: &RangeInclusive<usize>) -> Vec<CodeAction> {
    let buffer = &query.own.buffer;
    let only: Option<Vec<String>> = query.parameter("/context/only").ok();
    let is_asked = |kind: &CodeActionKind| {
        only.as_ref().is_none_or(|only| only.iter().any(|asked| kind.as_str().starts_with(asked)))
    };
    let action = |title, kind, edits: Vec<ide::TextEdit>| {
        let edits = edits.into_iter().map(TextEdit::from).collect();
        let changes = Some(HashMap::from([(buffer.uri.clone().into(), edits)]));
        let edit = Some(WorkspaceEdit { changes, ..WorkspaceEdit::default() });
        CodeAction { title, kind: Some(kind), edit, ..CodeAction::default() }
    };
    let all = query.file.script.diagnostics.iter();
    let fixes: Vec<_> = all
        .filter_map(|found| Some((found, found.fix().filter(|fix| fix.is_within(&buffer.file))?)))
        .collect();
    let is_near = |(diagnostic, _): &&(&Diagnostic, &Fix)| {
        diagnostic.span().line.file.is_same_as(&buffer.file)
            && lines.contains(&Place::of(diagnostic.span()).range.start.line)
    };
    let mut actions = Vec::new();
    for (diagnostic, fix) in
        fixes.iter().filter(is_near).filter(|_| is_asked(&CodeActionKind::QuickFix))
    {
        let edits = ide::fix_edits(query.positions(), fix);
        let converted = diagnostics::convert(diagnostic, &query.own.workspace);
        actions.push(CodeAction {
            diagnostics: converted.map(|(_, diagnostic)| vec![diagnostic]),
            is_preferred: Some(fix.safety == Safety::Safe),
            ..action(ide::fix_title(fix), CodeActionKind::QuickFix, edits)
        });
    }
    let safe_fixes = fixes.iter().filter(|(_, fix)| fix.safety == Safety::Safe).count();
    // Editors leave the kind `source` out of the menu of a mistake.
    let is_in_menu = safe_fixes > 1 && !actions.is_empty();
    let kind = if is_in_menu { CodeActionKind::QuickFix } else { CodeActionKind::SourceFixAll };
    if safe_fixes > 0
        && is_asked(&kind)
        && let Some(edits) = fix_all(query)
    {
        actions.push(action(tr!("Apply all safe fixes").into(), kind, edits));
    }
    actions
}

/// A script with a syntax error is left as it is, which its diagnostics explain.
pub(super) fn formatting(query: &Query) -> Option<Vec<TextEdit>> {
    let formatted = editing::format(&editable(query)?, &query.own.buffer.file, 1).ok()?;
    let edits = ide::edits_towards(query.positions(), &formatted)?;
    Some(edits.into_iter().map(TextEdit::from).collect())
}

pub(super) fn prepare_rename(query: &Query) -> Result<Range, Refusal> {
    let range = ide::renamed_range(query.file, query.position()?).map_err(Refusal::failed)?;
    Ok(query.range(&range))
}

/// Renames in every open script that shares the name.
pub(super) fn rename(query: &Query) -> Result<WorkspaceEdit, Refusal> {
    let (new, position): (String, _) = (query.parameter("/newName")?, query.position()?);
    let renaming =
        ide::rename(query.file, position, &new, &query.other_scripts()).map_err(Refusal::failed)?;
    let mut changes = BTreeMap::<_, Vec<_>>::new();
    let locations = renaming.places.iter().filter_map(|place| query.own.workspace.locate(place));
    for Location { uri, range } in locations {
        changes.entry(uri.0).or_default().push(TextEdit::new(range, renaming.name.clone()));
    }
    let changes = changes.into_iter().map(|(uri, edits)| (Uri(uri), edits));
    let Some([from, to]) = renaming.file else {
        return Ok(WorkspaceEdit { changes: Some(changes.collect()), ..WorkspaceEdit::default() });
    };
    if !query.client.renames_files {
        return Err(Refusal::failed(tr!("this editor cannot rename files").to_owned()));
    }
    if query.own.workspace.identity(&to).is_some() {
        return Err(Refusal::failed(tr!("the file {file} already exists", file = quoted(&new))));
    }
    let moving = RenameFile::new(file_uri(&from)?, file_uri(&to)?, None, None);
    let changes = changes.map(document_change).chain([moving.into()]);
    Ok(WorkspaceEdit { document_changes: Some(changes.collect()), ..WorkspaceEdit::default() })
}

fn document_change((uri, edits): (Uri, Vec<TextEdit>)) -> DocumentChange {
    let document =
        OptionalVersionedTextDocumentIdentifier::new(None, TextDocumentIdentifier { uri });
    TextDocumentEdit::new(document, edits.into_iter().map(Into::into).collect()).into()
}

fn file_uri(path: &Path) -> Result<Uri, Refusal> {
    uri_of(path)
        .map(Uri)
        .ok_or_else(|| Refusal::failed(tr!("the file's path has no URI").to_owned()))
}

fn fix_all(query: &Query) -> Option<Vec<ide::TextEdit>> {
    let (text, file) = (editable(query)?, &query.own.buffer.file);
    let includers: Vec<_> =
        query.includers.iter().filter_map(|includer| includer.buffer.file.path.clone()).collect();
    let fix = |options| {
        editing::fix(text, file, &includers, &CheckedScript::options(&options), Safety::Safe)
    };
    ide::edits_towards(query.positions(), &query.own.briefly(fix).ok()?.0)
}

fn editable(query: &Query) -> Option<EditableFile> {
    EditableFile::read(query.file.text.content().as_bytes(), Encoding::default()).ok()
}
