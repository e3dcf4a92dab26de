//! Completion and signatures in a file, from what its text declares.

use std::ops::Range;
use std::path::Path;

use super::check::ScriptFile;
use super::completion::{
    OwnFunction, Scope, choices, open_call, opening_at_end, paths_starting_with, starts_in_any_case,
};
use super::highlight::TokenClass;
use super::names::{NameUse, Symbol};
use super::outline::{Section, SectionKind};
use super::reference::WORDS;
use super::text::Position;
use crate::cases::BuiltInBot;
use crate::solvers::tournament::Move;
use crate::source::Loader;
use crate::syntax::{Game, NormalizedLine, TokenKind, is_operator_word, tokens};

/// Nobody picks from a longer list.
const MAX_NAMES: usize = 1000;
/// How many lines back the start of a statement is looked for.
const MAX_JOINED: usize = 200;

pub(crate) struct Offer {
    /// The word with what must follow it, such as a blank or `(`.
    text: String,
    pub(crate) class: Option<TokenClass>,
    pub(crate) detail: Option<String>,
}

pub(crate) struct CallHelp<'a> {
    pub(crate) usage: &'a str,
    /// Where each parameter is in the usage.
    pub(crate) parameters: Vec<Range<usize>>,
    pub(crate) summary: Option<&'static str>,
    /// The index of the argument that is being typed.
    pub(crate) argument: usize,
}

/// What the text declares around one line.
struct FileScope<'a> {
    document: ScriptFile<'a>,
    line: usize,
    loader: &'a dyn Loader,
    /// The names up to the line, in this file and in those that come before it.
    earlier: &'a [NameUse],
    /// The battle or tournament that the line is in.
    case: Option<&'a Section>,
    /// The top-level statement that the line is in.
    block: Option<&'a Section>,
}

/// What the prompt would offer here, and the text that it replaces.
pub(crate) fn completions(
    document: ScriptFile,
    position: Position,
    loader: &dyn Loader,
) -> (Range<Position>, Vec<Offer>) {
    let scope = FileScope::at(document, position.line, loader);
    let typed = statement_before(document, position);
    let line = typed.text();
    let opening = opening_at_end(&scope, line);
    let message = enclosing(document, position.line, |kind| kind == SectionKind::Message);
    let is_text = message.is_some_and(|section| *section.lines.end() > position.line);
    let choices = if is_text { Vec::new() } else { choices(&scope, &opening, line) };
    let offers = choices.into_iter().take(MAX_NAMES).map(|text| scope.offer(text)).collect();
    let word = typed.extent(opening.start..line.len());
    let column = document.text.before(position).len().saturating_sub(word.end - word.start);
    (Position { column, ..position }..position, offers)
}

/// The signature of the call whose arguments are being typed.
pub(crate) fn signature(document: ScriptFile<'_>, position: Position) -> Option<CallHelp<'_>> {
    let typed = statement_before(document, position);
    let mut code = typed.text();
    // Quoted text that is still open may hold a value.
    if let Some(last) = tokens(code).pop().filter(|token| token.kind == TokenKind::Quoted)
        && let Some((_, value)) = last.text.rsplit_once('{')
        && !value.contains('}')
    {
        code = value;
    }
    let (name, argument) = open_call(&tokens(code))?;
    let (usage, summary) = document.script.outline.names.function_help(name)?;
    let (mut parameters, mut start) = (Vec::new(), name.len());
    for piece in usage[name.len()..].split(['(', ')', '[', ']', ',', ' ']) {
        parameters.extend((!piece.is_empty()).then_some(start..start + piece.len()));
        start += piece.len() + 1;
    }
    Some(CallHelp { usage, parameters, summary, argument })
}

/// The line up to the position, after those of its statement whose bracket is open, as the parser reads them.
fn statement_before(document: ScriptFile, position: Position) -> NormalizedLine {
    let continues = |line: &usize| document.script.outline.continues(document.file, *line);
    let first =
        position.line - (0..=position.line).rev().take(MAX_JOINED).take_while(continues).count();
    let earlier: Vec<_> = (first..position.line).map(|line| document.text.line(line)).collect();
    let gap = if earlier.is_empty() { "" } else { " " };
    let joined = NormalizedLine::of(&(earlier.join("\n") + "\n"));
    NormalizedLine::of(&[joined.text(), gap, document.text.before(position)].concat())
}

/// A section that the line is in, but does not begin. One that ends with the file goes on past it.
fn enclosing(
    document: ScriptFile<'_>,
    line: usize,
    is_wanted: fn(SectionKind) -> bool,
) -> Option<&Section> {
    document.script.outline.sections(document.file).iter().rfind(|section| {
        is_wanted(section.kind)
            && *section.lines.start() < line
            && (section.is_open || line <= *section.lines.end())
    })
}

impl Offer {
    pub(crate) fn label(&self) -> &str {
        self.text.trim_end_matches([' ', '(', ')'])
    }

    /// What follows is left to the user: an editor closes only a bracket that is typed, and many
    /// take an offer on Enter, where a blank would take the place of the new line.
    pub(crate) fn typed(&self) -> &str {
        self.text.trim_end_matches([' ', '('])
    }
}

impl<'a> FileScope<'a> {
    fn at(document: ScriptFile<'a>, line: usize, loader: &'a dyn Loader) -> Self {
        let uses = &document.script.outline.names.uses;
        let later = uses.iter().position(|name| {
            name.place.line() >= line && name.place.file.is_same_as(document.file)
        });
        let earlier = &uses[..later.unwrap_or(uses.len())];
        let case = enclosing(document, line, |kind| matches!(kind, SectionKind::Case { .. }));
        let is_block = |kind| !matches!(kind, SectionKind::Case { .. } | SectionKind::Message);
        Self { document, line, loader, earlier, case, block: enclosing(document, line, is_block) }
    }

    fn offer(&self, text: String) -> Offer {
        let mut offer = Offer { text, class: None, detail: None };
        let label = offer.label();
        let word =
            WORDS.iter().find(|word| word.name == label).map(|word| word.summary.to_string());
        let function = match self.document.script.outline.names.function_help(label) {
            Some((usage, Some(summary))) => Some(format!("{usage}: {summary}")),
            own => own.map(|(usage, _)| usage.to_owned()),
        };
        (offer.class, offer.detail) = match label {
            _ if label.starts_with('$') => (Some(TokenClass::Variable), None),
            _ if offer.text.ends_with(['(', ')']) => (Some(TokenClass::Function), function),
            _ if word.is_some() || is_operator_word(label) => (Some(TokenClass::Keyword), word),
            _ if Move::named(label).is_some() => (Some(TokenClass::Action), None),
            _ if self.has_tank(label) => (Some(TokenClass::Actor), None),
            _ => (None, BuiltInBot::named(label).map(|bot| bot.summary().to_owned())),
        };
        offer
    }

    /// The tanks of the case that the line is in, or else all so far. A function may be for any.
    fn placed(&self) -> impl Iterator<Item = &'a NameUse> {
        let (uses, first) = match self.block {
            Some(block) if block.kind == SectionKind::Function => {
                (&self.document.script.outline.names.uses[..], 0)
            }
            _ => (self.earlier, self.case.map_or(0, |case| *case.lines.start())),
        };
        let file = self.document.file;
        let uses = uses.iter().rev().take_while(move |name_use| {
            name_use.place.line() >= first || !name_use.place.file.is_same_as(file)
        });
        uses.filter(|name_use| {
            name_use.is_declaration && matches!(name_use.symbol, Symbol::Tank(_))
        })
    }
}

impl Scope for FileScope<'_> {
    /// Where a block may run is not known, and most drive tanks.
    fn open_game(&self) -> Option<Game> {
        match self.case.map(|case| case.kind) {
            Some(SectionKind::Case { game, .. }) => Some(game),
            _ => (self.is_in_block() || self.document.script.role.is_bot()).then_some(Game::Battle),
        }
    }

    fn is_counting(&self) -> bool {
        matches!(self.case.map(|case| case.kind), Some(SectionKind::Case { is_counted: true, .. }))
    }

    fn is_in_block(&self) -> bool {
        self.block.is_some()
    }

    fn has_tank(&self, name: &str) -> bool {
        self.placed().take(MAX_NAMES).any(|tank| *tank.name == *name)
    }

    fn tanks(&self) -> Vec<String> {
        match self.open_game() {
            Some(Game::Battle) | None => {
                self.placed().take(MAX_NAMES).map(|tank| tank.name.to_string()).collect()
            }
            Some(Game::Tournament) => Vec::new(),
        }
    }

    fn free_tanks(&self) -> Vec<String> {
        if self.document.script.role.is_bot() { vec!["$me".to_owned()] } else { self.tanks() }
    }

    fn players(&self) -> Vec<String> {
        let players =
            self.earlier.iter().rev().filter(|name_use| name_use.symbol == Symbol::Player);
        match self.open_game() {
            Some(Game::Tournament) => {
                players.take(MAX_NAMES).map(|player| player.name.to_string()).collect()
            }
            Some(Game::Battle) | None => Vec::new(),
        }
    }

    fn functions(&self) -> Vec<OwnFunction> {
        self.document.script.outline.names.functions.values().take(MAX_NAMES).cloned().collect()
    }

    fn variables(&self) -> Vec<String> {
        let first = self.block.map_or(self.line, |block| *block.lines.start());
        let is_visible = |NameUse { symbol, place, .. }: &&NameUse| match symbol {
            Symbol::Global(_) => true,
            Symbol::Local(..) => place.line() >= first && place.file.is_same_as(self.document.file),
            _ => false,
        };
        let declared = self.earlier.iter().rev().filter(|name_use| name_use.is_declaration);
        let names = declared.filter(is_visible).take(MAX_NAMES).map(|variable| &*variable.name);
        let own_tank = self.document.script.role.is_bot().then_some("me");
        names.chain(own_tank).map(|name| format!("${name}")).collect()
    }

    /// The text does not tell which map a variable holds, so these are the keys of all.
    fn keys(&self, _: &[String], word: &str) -> Vec<String> {
        let uses = self.document.script.outline.names.uses.iter();
        let keys = uses.filter(|key| key.symbol == Symbol::Key && key.place.line() != self.line);
        let fitting = keys.filter(|key| starts_in_any_case(&key.name, word));
        fitting.take(MAX_NAMES).map(|key| key.name.to_string()).collect()
    }

    fn paths(&self, typed: &str) -> Vec<String> {
        let Some(own) = self.document.file.path.as_deref().and_then(Path::parent) else {
            return Vec::new();
        };
        paths_starting_with(typed, |folder| own.join(folder), self.loader)
    }
}
