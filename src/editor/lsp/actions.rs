//! The requests that change text: fixes, formatting and renaming.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use gen_lsp_types::{CodeAction, CodeActionKind, Location, Range, TextEdit, WorkspaceEdit};
use serde_json::{Value, json};

use super::diagnostics;
use super::query::{Query, Refusal};
use crate::diagnostic::{Diagnostic, Fix, Safety};
use crate::editor::editing;
use crate::editor::ide::{self, CheckedScript, Place};
use crate::language::tr;
use crate::source::Encoding;
use crate::source::editable::EditableFile;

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
    let others = query.other_scripts();
    let new = ide::check_renaming(query.file, position, &new, &others).map_err(Refusal::failed)?;
    let mut changes = HashMap::<_, Vec<_>>::new();
    for (place, _) in ide::references(query.file, position, &others) {
        if let Some(Location { uri, range }) = query.own.workspace.locate(&place) {
            changes.entry(uri).or_default().push(TextEdit::new(range, new.to_owned()));
        }
    }
    Ok(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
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
