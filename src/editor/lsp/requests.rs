//! The requests that the server takes, and the answers to those that change nothing.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::actions::{self, FIX_ALL, QUICK_FIX};
use super::query::{Client, Query, Refusal};
use crate::editor::ide::{self, Place, Position, SectionKind, TokenClass};
use crate::editor::ide::{EditorPosition, EditorRange, Units};

pub(super) type Handler = fn(&Query) -> Result<Value, Refusal>;

const TOKEN_TYPES: [(TokenClass, &str); 8] = [
    (TokenClass::Keyword, "keyword"),
    (TokenClass::Action, "enumMember"),
    (TokenClass::Function, "function"),
    (TokenClass::Variable, "variable"),
    (TokenClass::Actor, "class"),
    (TokenClass::Number, "number"),
    (TokenClass::Text, "string"),
    (TokenClass::Comment, "comment"),
];

mod completion_kind {
    pub(super) const FUNCTION: u8 = 3;
    pub(super) const VARIABLE: u8 = 6;
    pub(super) const CLASS: u8 = 7;
    pub(super) const VALUE: u8 = 12;
    pub(super) const KEYWORD: u8 = 14;
    pub(super) const ENUM_MEMBER: u8 = 20;
}

mod symbol_kind {
    pub(super) const MODULE: u8 = 2;
    pub(super) const METHOD: u8 = 6;
    pub(super) const FUNCTION: u8 = 12;
    pub(super) const VARIABLE: u8 = 13;
    pub(super) const STRING: u8 = 15;
}

pub(super) fn handler(method: &str) -> Option<Handler> {
    Some(match method.strip_prefix("textDocument/")? {
        "codeAction" => actions::code_actions,
        "completion" => completion,
        "definition" => definition,
        "documentHighlight" => highlights,
        "documentSymbol" => |query| Ok(symbols(query)),
        "foldingRange" => |query| Ok(folds(query)),
        "formatting" => |query| Ok(actions::formatting(query)),
        "hover" => hover,
        "inlayHint" => hints,
        "prepareRename" => actions::prepare_rename,
        "references" => references,
        "rename" => actions::rename,
        "semanticTokens/full" => |query| Ok(semantic_tokens(query, 0..=usize::MAX)),
        "semanticTokens/range" => |query| Ok(semantic_tokens(query, query.lines()?)),
        "signatureHelp" => signature,
        _ => return None,
    })
}

pub(super) fn capabilities(client: Client) -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": if client.units == Units::Utf8 { "utf-8" } else { "utf-16" },
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
        "codeActionProvider": { "codeActionKinds": [QUICK_FIX, FIX_ALL] },
        "completionProvider": { "triggerCharacters": ["$", ".", "\"", "/"] },
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "semanticTokensProvider": {
            "legend": { "tokenTypes": TOKEN_TYPES.map(|it| it.1), "tokenModifiers": [] },
            "full": true,
            "range": true,
        },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
    })
}

fn hints(query: &Query) -> Result<Value, Refusal> {
    let hints = ide::hints(query.file, query.lines()?).into_iter().map(|(position, label)| {
        json!({ "position": query.positions().write(position), "label": label, "paddingLeft": true })
    });
    Ok(hints.collect())
}

fn hover(query: &Query) -> Result<Value, Refusal> {
    let text_of = |file: &_| query.own.workspace.text(file);
    let Some(it) = ide::hover(query.file, query.position()?, &text_of) else {
        return Ok(Value::Null);
    };
    let parts = [fenced(&it.code), escaped(&it.text), fenced(it.example)];
    let markdown = parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n\n");
    let contents = json!({ "kind": "markdown", "value": markdown });
    Ok(json!({ "contents": contents, "range": query.positions().range(&it.range) }))
}

/// The fence is longer than any in the code.
fn fenced(code: &str) -> String {
    let fence = "`".repeat(3.max(1 + code.matches('`').count()));
    if code.is_empty() { String::new() } else { format!("{fence}rbc\n{code}\n{fence}") }
}

/// A comment may mark code with backticks, but can hold no link, image or HTML.
fn escaped(text: &str) -> String {
    let escape = |line: &str| {
        let has_code = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
        let (mut markdown, mut is_code) = (String::new(), false);
        for character in line.chars() {
            is_code ^= has_code && character == '`';
            let is_markup = "\\*_[]<>&#|~".contains(character) || (character == '`' && !has_code);
            markdown.extend((is_markup && !is_code).then_some('\\').into_iter().chain([character]));
        }
        markdown
    };
    text.lines().map(escape).collect::<Vec<_>>().join("\n")
}

fn completion(query: &Query) -> Result<Value, Refusal> {
    let (range, suggestions) =
        ide::completions(query.file, query.position()?, &*query.own.workspace);
    let items = suggestions.iter().map(|it| {
        let kind = match it.class {
            Some(TokenClass::Function) => completion_kind::FUNCTION,
            Some(TokenClass::Variable) => completion_kind::VARIABLE,
            Some(TokenClass::Actor) => completion_kind::CLASS,
            Some(TokenClass::Keyword) => completion_kind::KEYWORD,
            Some(TokenClass::Action) => completion_kind::ENUM_MEMBER,
            _ => completion_kind::VALUE,
        };
        let edit = query.positions().edit(&range, it.typed());
        json!({ "label": it.label(), "kind": kind, "detail": it.detail, "textEdit": edit })
    });
    // What fits depends on the letters so far, so the editor must ask again after each.
    Ok(json!({ "isIncomplete": true, "items": items.collect::<Value>() }))
}

fn signature(query: &Query) -> Result<Value, Refusal> {
    let Some(it) = ide::signature(query.file, query.position()?) else { return Ok(Value::Null) };
    let mut from = it.usage.find('(').unwrap_or_default();
    // As offsets, since the name of one parameter may be a part of another's.
    let parameters = it.parameters.iter().filter_map(|parameter| {
        let start = from + it.usage[from..].find(parameter)?;
        from = start + parameter.len();
        Some(json!({ "label": ([start, from].map(|at| query.client.units.length(&it.usage[..at]))) }))
    });
    let parameters: Value = parameters.collect();
    let signature =
        json!({ "label": it.usage, "documentation": it.summary, "parameters": parameters });
    Ok(json!({ "signatures": [signature], "activeSignature": 0, "activeParameter": it.argument }))
}

fn definition(query: &Query) -> Result<Value, Refusal> {
    let place = ide::definition(query.file, query.position()?, &*query.own.workspace);
    Ok(place.and_then(|it| location(query, &it)).into())
}

fn references(query: &Query) -> Result<Value, Refusal> {
    let (position, with_declarations) =
        (query.position()?, query.parameter("/context/includeDeclaration").unwrap_or(true));
    let found = ide::references(query.file, position, &query.other_scripts());
    let wanted = found.iter().filter(|(_, is_declaration)| with_declarations || !is_declaration);
    Ok(wanted.filter_map(|(place, _)| location(query, place)).collect())
}

fn highlights(query: &Query) -> Result<Value, Refusal> {
    let found = ide::references(query.file, query.position()?, &[]).into_iter();
    let here = found.filter(|(place, _)| place.file.is_same_as(query.file.file));
    Ok(here.map(|(place, _)| json!({ "range": query.positions().range(&place.range) })).collect())
}

fn location(query: &Query, place: &Place) -> Option<Value> {
    query.own.workspace.locate(place).map(|(uri, range)| json!({ "uri": uri, "range": range }))
}

fn symbols(query: &Query) -> Value {
    let symbols = ide::sections(query.file).into_iter().map(|section| {
        let kind = match section.kind {
            SectionKind::Function => symbol_kind::FUNCTION,
            SectionKind::Variable => symbol_kind::VARIABLE,
            SectionKind::Test => symbol_kind::METHOD,
            SectionKind::Message => symbol_kind::STRING,
            SectionKind::Case { .. } | SectionKind::Block => symbol_kind::MODULE,
        };
        let (first, last) = (*section.lines.start(), *section.lines.end());
        let through = |line| query.positions().range(&(Position::start_of(first)..Position::end_of(line)));
        json!({ "name": section.title, "kind": kind, "range": through(last), "selectionRange": through(first) })
    });
    symbols.collect()
}

fn folds(query: &Query) -> Value {
    let folds = ide::folds(query.file).into_iter().map(|fold| {
        let mut range = json!({ "startLine": fold.lines.start(), "endLine": fold.lines.end() });
        if fold.is_comment {
            range["kind"] = "comment".into();
        }
        range
    });
    folds.collect()
}

/// Five numbers for each token, whose position counts from that of the one before.
fn semantic_tokens(query: &Query, lines: RangeInclusive<usize>) -> Value {
    let (mut data, mut previous) = (Vec::new(), EditorPosition { line: 0, character: 0 });
    for (range, class) in ide::coloured_ranges(query.file, lines) {
        let EditorRange { start, end } = query.positions().range(&range);
        let from = if start.line == previous.line { previous.character } else { 0 };
        let kind = TOKEN_TYPES.iter().position(|it| it.0 == class).expect("each class has a type");
        data.extend([
            start.line - previous.line,
            start.character - from,
            end.character - start.character,
            kind,
            0,
        ]);
        previous = start;
    }
    json!({ "data": data })
}
