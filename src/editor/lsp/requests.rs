//! The requests that the server takes, and the answers to those that change nothing.

use std::mem;
use std::ops::RangeInclusive;

use gen_lsp_types::{
    BaseSymbolInformation, CompletionItem, CompletionItemKind, CompletionList, DocumentHighlight,
    FoldingRange, FoldingRangeKind, Hover, InlayHint, Location, MarkupContent, MarkupKind,
    ParameterInformation, Range, SemanticToken, SemanticTokenTypes, SemanticTokens, SignatureHelp,
    SignatureInformation, SymbolInformation, SymbolKind, TextEdit,
};
use serde_json::{Value, json};

use super::actions;
use super::convert::narrow;
use super::query::{Query, Refusal};
use crate::editor::ide::{self, Position, SectionKind, TokenClass};

pub(super) type Handler = fn(&Query) -> Result<Value, Refusal>;

pub(super) const TOKEN_TYPES: [(TokenClass, SemanticTokenTypes); 8] = [
    (TokenClass::Keyword, SemanticTokenTypes::Keyword),
    (TokenClass::Action, SemanticTokenTypes::EnumMember),
    (TokenClass::Function, SemanticTokenTypes::Function),
    (TokenClass::Variable, SemanticTokenTypes::Variable),
    (TokenClass::Actor, SemanticTokenTypes::Class),
    (TokenClass::Number, SemanticTokenTypes::Number),
    (TokenClass::Text, SemanticTokenTypes::String),
    (TokenClass::Comment, SemanticTokenTypes::Comment),
];

pub(super) fn handler(method: &str) -> Option<Handler> {
    Some(match method.strip_prefix("textDocument/")? {
        "codeAction" => |query| Ok(actions::offers(query, &query.lines()?)),
        "completion" => |query| Ok(json!(completion(query, query.position()?))),
        "definition" => |query| Ok(json!(definition(query, query.position()?))),
        "documentHighlight" => |query| Ok(json!(highlights(query, query.position()?))),
        "documentSymbol" => |query| Ok(json!(symbols(query))),
        "foldingRange" => |query| Ok(json!(folds(query))),
        "formatting" => |query| Ok(json!(actions::formatting(query))),
        "hover" => |query| Ok(json!(hover(query, query.position()?))),
        "inlayHint" => |query| Ok(json!(hints(query, query.lines()?))),
        "prepareRename" => |query| Ok(json!(actions::prepare_rename(query)?)),
        "references" => |query| Ok(json!(references(query, query.position()?))),
        "rename" => |query| Ok(json!(actions::rename(query)?)),
        "semanticTokens/full" => |query| Ok(json!(semantic_tokens(query, 0..=usize::MAX))),
        "semanticTokens/range" => |query| Ok(json!(semantic_tokens(query, query.lines()?))),
        "signatureHelp" => |query| Ok(json!(signature(query, query.position()?))),
        _ => return None,
    })
}

fn hints(query: &Query, lines: RangeInclusive<usize>) -> Vec<InlayHint> {
    let hints = ide::hints(query.file, lines).into_iter().map(|(position, label)| {
        let (position, padding_left) = (query.positions().write(position).into(), Some(true));
        InlayHint::new(position, label.into(), None, None, None, padding_left, None, None)
    });
    hints.collect()
}

fn hover(query: &Query, position: Position) -> Option<Hover> {
    let hover = ide::hover(query.file, position, &|file| query.own.workspace.text(file))?;
    let (kind, mut parts) = if query.client.shows_markdown {
        let parts = vec![fenced(&hover.code), escaped(&hover.text), fenced(hover.example)];
        (MarkupKind::Markdown, parts)
    } else {
        (MarkupKind::PlainText, vec![hover.code, hover.text, hover.example.to_owned()])
    };
    parts.retain(|part| !part.is_empty());
    let contents = MarkupContent::new(kind, parts.join("\n\n"));
    Some(Hover::new(contents.into(), Some(query.range(&hover.range))))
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

fn completion(query: &Query, position: Position) -> CompletionList {
    let (range, offers) = ide::completions(query.file, position, &*query.own.workspace);
    let items = offers.iter().map(|offer| CompletionItem {
        label: offer.label().into(),
        kind: Some(match offer.class {
            Some(TokenClass::Function) => CompletionItemKind::Function,
            Some(TokenClass::Variable) => CompletionItemKind::Variable,
            Some(TokenClass::Actor) => CompletionItemKind::Class,
            Some(TokenClass::Keyword) => CompletionItemKind::Keyword,
            Some(TokenClass::Action) => CompletionItemKind::EnumMember,
            _ => CompletionItemKind::Value,
        }),
        detail: offer.detail.clone(),
        text_edit: Some(TextEdit::from(query.positions().edit(&range, offer.typed())).into()),
        ..CompletionItem::default()
    });
    // What fits depends on the letters so far, so the editor must ask again after each.
    CompletionList { is_incomplete: true, items: items.collect(), ..CompletionList::default() }
}

fn signature(query: &Query, position: Position) -> Option<SignatureHelp> {
    let call = ide::signature(query.file, position)?;
    let column = |offset| narrow(query.client.units.length(&call.usage[..offset]));
    // Offsets are better than names, since the name of one may be a part of another's.
    let parameters = call.parameters.into_iter().map(|bytes| {
        let label = if query.client.takes_label_offsets {
            (column(bytes.start), column(bytes.end)).into()
        } else {
            call.usage[bytes].to_owned().into()
        };
        ParameterInformation::new(label, None)
    });
    let signature = SignatureInformation {
        parameters: Some(parameters.collect()),
        label: call.usage.to_owned(),
        documentation: call.summary.map(Into::into),
        active_parameter: None,
    };
    Some(SignatureHelp::new(vec![signature], Some(0), Some(narrow(call.argument).into())))
}

fn definition(query: &Query, position: Position) -> Option<Location> {
    let workspace = &*query.own.workspace;
    workspace.locate(&ide::definition(query.file, position, workspace)?)
}

fn references(query: &Query, position: Position) -> Vec<Location> {
    let with_declarations = query.parameter("/context/includeDeclaration").unwrap_or(true);
    let found = ide::references(query.file, position, &query.other_scripts());
    let wanted = found.iter().filter(|(_, is_declaration)| with_declarations || !is_declaration);
    wanted.filter_map(|(place, _)| query.own.workspace.locate(place)).collect()
}

fn highlights(query: &Query, position: Position) -> Vec<DocumentHighlight> {
    let found = ide::references(query.file, position, &[]).into_iter();
    let here = found.filter(|(place, _)| place.file.is_same_as(query.file.file));
    here.map(|(place, _)| DocumentHighlight::new(query.range(&place.range), None)).collect()
}

/// No symbol has children, so the flat form, which every editor takes, says it all.
fn symbols(query: &Query) -> Vec<SymbolInformation> {
    let symbols = ide::sections(query.file).into_iter().map(|section| {
        let kind = match section.kind {
            SectionKind::Function => SymbolKind::Function,
            SectionKind::Variable => SymbolKind::Variable,
            SectionKind::Test => SymbolKind::Method,
            SectionKind::Message => SymbolKind::String,
            SectionKind::Case { .. } | SectionKind::Block => SymbolKind::Module,
        };
        let whole =
            Position::start_of(*section.lines.start())..Position::end_of(*section.lines.end());
        let location = Location::new(query.own.buffer.uri.clone().into(), query.range(&whole));
        let symbol = BaseSymbolInformation::new(section.title.clone(), kind, None, None);
        SymbolInformation::new(None, location, symbol)
    });
    symbols.collect()
}

fn folds(query: &Query) -> Vec<FoldingRange> {
    let folds = ide::folds(query.file).into_iter().map(|fold| FoldingRange {
        start_line: narrow(*fold.lines.start()),
        end_line: narrow(*fold.lines.end()),
        kind: fold.is_comment.then_some(FoldingRangeKind::Comment),
        ..FoldingRange::default()
    });
    folds.collect()
}

/// The position of each token counts from that of the one before.
fn semantic_tokens(query: &Query, lines: RangeInclusive<usize>) -> SemanticTokens {
    let (types, mut previous) = (TOKEN_TYPES, Range::default().start);
    let tokens = ide::coloured_ranges(query.file, lines).into_iter().map(|(range, class)| {
        let Range { start, end } = query.range(&range);
        let before = mem::replace(&mut previous, start);
        let from = if start.line == before.line { before.character } else { 0 };
        let index = types.iter().position(|(known, _)| *known == class);
        SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - from,
            length: end.character - start.character,
            token_type: narrow(index.expect("each class has a type")),
            token_modifiers_bitset: 0,
        }
    });
    SemanticTokens::new(None, tokens.collect())
}
