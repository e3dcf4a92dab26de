//! The requests that change text: fixes, formatting and renaming.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};
use similar::{DiffTag, TextDiff};

use super::convert::{LspPosition, LspRange};
use super::diagnostics;
use super::query::{Query, Refusal};
use super::uri::uri_of;
use crate::diagnostic::{Diagnostic, Edit, Fix, Safety, clipped, quoted};
use crate::editing;
use crate::ide::{self, CheckedScript, Place, Position};
use crate::source::editable::EditableFile;
use crate::source::{Encoding, Loader};

pub(super) const QUICK_FIX: &str = "quickfix";
pub(super) const FIX_ALL: &str = "source.fixAll";
/// After so long a diff is finished coarsely.
const DIFF_TIME: Duration = Duration::from_millis(200);
/// Of a fix's title, in characters.
const LONGEST_TITLE: usize = 80;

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
        let edits: Vec<_> = fix.edits.iter().map(|edit| convert_edit(query, edit)).collect();
        actions.push(json!({
            "title": title(fix),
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
    formatted.and_then(|new| edits_towards(query, &new)).into()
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

fn title(fix: &Fix) -> String {
    let described = fix.describe();
    let words = match described.strip_prefix("did you mean ") {
        Some(word) => format!("write {}", word.trim_end_matches('?')),
        None if described.starts_with("`rbc") => "repair the line".to_owned(),
        None => described,
    };
    let guess = if fix.safety == Safety::Safe { "" } else { " (a guess)" };
    format!("{}{}{guess}", words[..1].to_uppercase(), clipped(&words[1..], LONGEST_TITLE))
}

fn convert_edit(query: &Query, edit: &Edit) -> Value {
    let (range, positions) = (Place::of(&edit.span).range, query.positions());
    let line = range.start.line;
    let range = if edit.removes_line {
        Position::start_of(line)..Position::start_of(line + 1)
    } else {
        range
    };
    positions.edit(&range, &edit.text.replace('\n', positions.text.line_end()))
}

fn fix_all(query: &Query) -> Option<Vec<Value>> {
    let (text, file) = (editable(query)?, &query.own.buffer.file);
    let includers: Vec<_> =
        query.includers.iter().filter_map(|it| it.buffer.file.path.clone()).collect();
    let fix = |options| {
        editing::fix(text, file, &includers, &CheckedScript::options(&options), Safety::Safe)
    };
    edits_towards(query, &query.own.briefly(fix).ok()?.0)
}

fn editable(query: &Query) -> Option<EditableFile> {
    EditableFile::read(query.file.text.content().as_bytes(), Encoding::default()).ok()
}

/// Only the lines that differ are replaced, so that cursors and marks stay where they are.
fn edits_towards(query: &Query, new: &[u8]) -> Option<Vec<Value>> {
    let (old, new) = (query.file.text.content(), str::from_utf8(new).ok()?);
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    let (new_text, positions) = (ide::SourceText::new(new.to_owned()), query.positions());
    let start_of = |line: usize| {
        let is_past_end = line >= positions.text.line_count();
        if is_past_end {
            positions.write(Position::end_of(line))
        } else {
            LspPosition { line, character: 0 }
        }
    };
    let edits = diff.ops().iter().filter(|it| it.tag() != DiffTag::Equal).map(|change| {
        let [from, to] = [change.new_range().start, change.new_range().end]
            .map(|it| new_text.whole_line(it).start);
        let range = LspRange {
            start: start_of(change.old_range().start),
            end: start_of(change.old_range().end),
        };
        json!({ "range": range, "newText": &new[from..to] })
    });
    Some(edits.collect())
}
