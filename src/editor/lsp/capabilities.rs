//! What the server tells the editor that it can do.

use gen_lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, ExecuteCommandOptions,
    PositionEncodingKind, RenameOptions, SemanticTokensLegend, SemanticTokensOptions,
    ServerCapabilities, SignatureHelpOptions, TextDocumentSyncKind, TextDocumentSyncOptions,
};

use super::actions::APPLY_EDIT;
use super::query::Client;
use super::requests::TOKEN_TYPES;
use crate::editor::ide::Units;

pub(super) fn capabilities(client: Client) -> ServerCapabilities {
    let strings = |characters: &str| Some(characters.chars().map(String::from).collect());
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let code_action_kinds = Some(vec![CodeActionKind::QuickFix, CodeActionKind::SourceFixAll]);
    let tokens = SemanticTokensOptions {
        legend: SemanticTokensLegend::new(TOKEN_TYPES.map(|(_, kind)| kind.into()).into(), vec![]),
        full: Some(true.into()),
        range: Some(true.into()),
        ..Default::default()
    };
    ServerCapabilities {
        position_encoding: Some(match client.units {
            Units::Utf8 => PositionEncodingKind::UTF8,
            Units::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(if client.takes_action_literals {
            CodeActionOptions { code_action_kinds, ..Default::default() }.into()
        } else {
            true.into()
        }),
        execute_command_provider: (!client.takes_action_literals).then(|| ExecuteCommandOptions {
            commands: vec![APPLY_EDIT.into()],
            ..Default::default()
        }),
        completion_provider: Some(CompletionOptions {
            trigger_characters: strings("$.\"/"),
            ..Default::default()
        }),
        definition_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        document_highlight_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        folding_range_provider: Some(true.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: Some(
            RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
        ),
        semantic_tokens_provider: Some(tokens.into()),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: strings("(,"),
            ..Default::default()
        }),
        ..Default::default()
    }
}
