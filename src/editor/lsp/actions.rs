//! The requests that change text: fixes, formatting and renaming.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::diagnostics;
use super::query::{Query, Refusal};
use super::uri::uri_of;
use crate::diagnostic::{Diagnostic, Fix, Safety, quoted};
use crate::editor::editing;
use crate::editor::ide::{self, CheckedScript, Place, TextEdit};
use crate::source::editable::EditableFile;
use crate::source::{Encoding, Loader};

pub(super) const QUICK_FIX: &str = "quickfix";
pub(super) const FIX_ALL: &str = "source.fixAll";

/// The fixes of the diagnostics on the lines of the range, and one action for all the safe ones.
pub(super) fn code_actions(query: &Query) -> Result<Value, Refusal> {
    let (lines, buffer) = (query.lines()?, &query.own.buffer);
    let only: Option<Vec<String>> = query.parameter("/context/only").ok();
    let is_asked =
        |kind: &str| only.as_ref().map(|only| only.iter().any(|it| kind.starts_with(it.as_str())));
    let all = query.file.script.diagnostics.iter();
    let fixes: Vec<_> = all
        .filter_map(|it| Some((it, it.fix().filter(|fix| fix.is_within(&buffer.file))?)))
        .collect();
    let is_near = |(it, _): &&(&Diagnostic, &Fix)| {
        it.span().line.file.is_same_as(&buffer.file)
            && lines.contains(&Place::of(it.span()).range.start.line)
    };
    let mut actions = Vec::new();
    for (diagnostic, fix) in
        fixes.iter().filter(is_near).filter(|_| is_asked(QUICK_FIX) != Some(false))
    {
        let edits = ide::fix_edits(query.positions(), fix);
        actions.push(json!({
            "title": ide::fix_title(fix),
            "kind": QUICK_FIX,
            "diagnostics": Vec::from_iter(diagnostics::convert(diagnostic, &query.own.workspace).map(|it| it.1)),
            "isPreferred": fix.safety == Safety::Safe,
            "edit": { "changes": { &buffer.uri: edits } },
        }));
    }
    let safe_fixes = fixes.iter().filter(|(_, fix)| fix.safety == Safety::Safe).count();
    // Editors leave the kind `source` out of the menu of a mistake.
    let kind = if safe_fixes > 1 && !actions.is_empty() { QUICK_FIX } else { FIX_ALL };
    if safe_fixes > 0
        && is_asked(kind).unwrap_or(true)
        && let Some(edits) = fix_all(query)
    {
        let edit = json!({ "changes": { &buffer.uri: edits } });
        actions.push(json!({ "title": "Fix all clear mistakes", "kind": kind, "edit": edit }));
    }
    Ok(actions.into())
}

/// A script with a syntax error is left as it is, which its diagnostics explain.
pub(super) fn formatting(query: &Query) -> Value {
    let formatted =
        editable(query).and_then(|text| editing::format(&text, &query.own.buffer.file, 1).ok());
    json!(formatted.and_then(|new| ide::edits_towards(query.positions(), &new)))
}

pub(super) fn prepare_rename(query: &Query) -> Result<Value, Refusal> {
    let range = ide::renamed_range(query.file, query.position()?).map_err(Refusal::failed)?;
    Ok(json!(query.positions().range(&range)))
}

/// It renames in every open script that shares the name.
pub(super) fn rename(query: &Query) -> Result<Value, Refusal> {
    let (new, position): (String, _) = (query.parameter("/newName")?, query.position()?);
    let renaming =
        ide::rename(query.file, position, &new, &query.other_scripts()).map_err(Refusal::failed)?;
    let mut changes = BTreeMap::<_, Vec<_>>::new();
    for (uri, range) in renaming.places.iter().filter_map(|it| query.own.workspace.locate(it)) {
        changes.entry(uri).or_default().push(json!({ "range": range, "newText": renaming.name }));
    }
    let Some([from, to]) = renaming.file else {
        return Ok(json!({ "changes": changes }));
    };
    if !query.client.renames_files {
        return Err(Refusal::failed("this editor cannot rename files".to_owned()));
    }
    if query.own.workspace.identity(&to).is_some() {
        return Err(Refusal::failed(format!("the file {} is there already", quoted(&new))));
    }
    let edits = changes.into_iter().map(
        |(uri, edits)| json!({ "textDocument": { "uri": uri, "version": null }, "edits": edits }),
    );
    let moving = json!({ "kind": "rename", "oldUri": uri_of(&from), "newUri": uri_of(&to) });
    Ok(json!({ "documentChanges": edits.chain([moving]).collect::<Value>() }))
}

fn fix_all(query: &Query) -> Option<Vec<TextEdit>> {
    let (text, file) = (editable(query)?, &query.own.buffer.file);
    let includers: Vec<_> =
        query.includers.iter().filter_map(|it| it.buffer.file.path.clone()).collect();
    let fix = |options| {
        editing::fix(text, file, &includers, &CheckedScript::options(&options), Safety::Safe)
    };
    ide::edits_towards(query.positions(), &query.own.briefly(fix).ok()?.0)
}

fn editable(query: &Query) -> Option<EditableFile> {
    EditableFile::read(query.file.text.content().as_bytes(), Encoding::default()).ok()
}
