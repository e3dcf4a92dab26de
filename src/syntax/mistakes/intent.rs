//! Guesses what a broken line was meant to be, so that the lines after it are judged fairly.

use std::rc::Rc;

use super::suspect::{Chunk, Suspect};
use crate::syntax::ast::Intent;
use crate::syntax::blocks::{Braces, Opens};
use crate::syntax::data::LineKind;
use crate::syntax::grammar::Keywords;
use crate::syntax::tokens::TokenKind;
use crate::syntax::vocabulary::keyword;

pub(super) const BLOCK_KEYWORDS: [&str; 6] = ["IF", "ELSE", "REPEAT", "WHILE", "FOR", "DEF"];

impl<'a> Suspect<'a> {
    pub(super) fn intent(&self) -> Intent {
        let Some(first) = self.tokens.first() else { return Intent::Unknown(None) };
        let is_assignment = ["=", "+=", "-=", "*=", "++"].iter().any(|sign| self.token_is(1, sign));
        match self.keyword() {
            Some("START") if self.tokens.last().is_some_and(|last| last.is("END")) => {
                Intent::OtherStatement
            }
            Some("START") => Intent::Start,
            Some("END") if self.ends_block_in_words() => Intent::OtherStatement,
            Some("END") => Intent::End,
            Some("ENDOFINPUT") => Intent::Terminator,
            Some("BATTLE") => Intent::Battle,
            Some("TOURNAMENT") => Intent::Tournament,
            Some("MATCH") => Intent::Line(LineKind::Match, None),
            Some("TANK") => Intent::Line(LineKind::Tank, self.name_at(1)),
            Some(keyword) if BLOCK_KEYWORDS.contains(&keyword) => Intent::Block,
            Some("LET") => Intent::Declaration,
            Some("INCLUDE") => Intent::Include,
            Some(_) => Intent::OtherStatement,
            None if first.is("{") || first.is("}") || self.ends_with_brace() => Intent::Block,
            None if is_assignment && first.kind == TokenKind::Word => Intent::Declaration,
            None if is_assignment => Intent::OtherStatement,
            None => self.data_intent(),
        }
    }

    /// The keyword that starts the line, unless it seems to name a tank.
    pub(super) fn keyword(&self) -> Option<&'static str> {
        let (keyword, _) = keyword(self.tokens.first()?.text)?;
        let tank_like = self.context.keywords == Keywords::Free
            && self.context.likely == Some(LineKind::Tank)
            && self.chunks.len() > 2
            && self.chunk_is(1, Chunk::is_numeric);
        (!tank_like).then_some(keyword)
    }

    /// Whether it is `END IF` or the like.
    pub(super) fn ends_block_in_words(&self) -> bool {
        self.token_is(0, "END") && BLOCK_KEYWORDS.iter().any(|keyword| self.token_is(1, keyword))
    }

    /// Whether the numbers from this chunk on could be a place and a facing.
    fn is_on_grid_from(&self, first: usize) -> bool {
        self.chunks[first..].iter().all(|chunk| chunk.is_integer() && chunk.text.ends_with('0'))
    }

    fn data_intent(&self) -> Intent {
        let (chunks, likely) = (&self.chunks[..], self.context.likely);
        let any_at = |places: &[usize], test: fn(Chunk<'a>) -> bool| {
            places.iter().any(|&place| self.chunk_is(place, test))
        };
        let numbers = chunks.iter().filter(|chunk| chunk.is_numeric()).count();
        let values = chunks.iter().skip(1).filter(|it| it.is_numeric() || it.is_computed()).count();
        let starts_with_number = self.chunk_is(0, Chunk::is_numeric);
        let line = |kind| Intent::Line(kind, self.tank_name().filter(|_| kind == LineKind::Tank));

        if any_at(&[1, 2], Chunk::is_action) || (any_at(&[0], Chunk::is_action) && values < 2) {
            line(LineKind::Order)
        } else if any_at(&[1, 2, 3], Chunk::is_move) {
            line(LineKind::Match)
        } else if numbers == chunks.len() {
            match (numbers, likely) {
                (3.., Some(LineKind::Match)) => line(LineKind::Match),
                (4.., _) | (3, Some(LineKind::Tank)) => line(LineKind::Tank),
                (3, _) if self.is_on_grid_from(0) => Intent::Line(LineKind::Tank, None),
                (1, Some(kind)) if self.context.keywords == Keywords::Free => line(kind),
                (1, None) if self.context.keywords == Keywords::Free => Intent::Unknown(None),
                _ => Intent::Header,
            }
        } else if self.tokens[0].kind == TokenKind::Variable
            && self.chunk_is(1, |it| it.text.len() == 1 && it.is_computed())
        {
            Intent::OtherStatement
        } else if !starts_with_number && values >= 2 && chunks.len() - values <= 3 {
            line(LineKind::Tank)
        } else if chunks.len() <= 4 && any_at(&[1, 2], |it| it.likely_action().is_some()) {
            line(LineKind::Order)
        } else if starts_with_number {
            match likely {
                _ if self.chunk_is(2, Chunk::is_numeric) && chunks.len() == 4 => {
                    line(LineKind::Match)
                }
                Some(LineKind::Match) => line(LineKind::Match),
                Some(_) => line(LineKind::Order),
                None if chunks.len() == 2 => Intent::Header,
                None => Intent::Unknown(None),
            }
        } else {
            self.wordy_intent().map_or_else(|| self.other_intent(), line)
        }
    }

    /// For a line of words, which only an open case makes likely to be data.
    fn wordy_intent(&self) -> Option<LineKind> {
        let only_words = self.chunks.iter().all(|it| it.is_name() || it.is_computed_field());
        let has_move = [1, 3].iter().any(|&at| self.chunk_is(at, |it| it.likely_move().is_some()));
        let is_order =
            self.context.likely == Some(LineKind::Order) || self.chunk_is(0, Chunk::is_computed);
        match self.chunks.len() {
            4 if only_words && (has_move || self.context.likely == Some(LineKind::Match)) => {
                Some(LineKind::Match)
            }
            2 | 3 if only_words && is_order => Some(LineKind::Order),
            3 if is_order
                && self.chunk_is(1, Chunk::is_name)
                && self.chunk_is(2, Chunk::is_numeric) =>
            {
                Some(LineKind::Order)
            }
            2 if (self.context.likely == Some(LineKind::Tank) || self.is_on_grid_from(1))
                && self.chunk_is(0, Chunk::is_name)
                && self.chunk_is(1, Chunk::is_integer) =>
            {
                Some(LineKind::Tank)
            }
            _ => None,
        }
    }

    fn other_intent(&self) -> Intent {
        let is_call = self.token_is(1, "(") && self.chunk_is(0, |first| first.text.contains('('));
        if is_call {
            Intent::Call
        } else if self.tokens[0].kind == TokenKind::Variable {
            Intent::OtherStatement
        } else {
            Intent::Unknown(self.name_at(0))
        }
    }

    /// `None` where the name is missing, or may have run into the x after it.
    fn tank_name(&self) -> Option<String> {
        let is_whole =
            |first: Chunk| self.chunks.len() > 3 || !first.text.ends_with(char::is_numeric);
        self.name_at(0).filter(|_| self.chunk_is(0, |first| first.is_name() && is_whole(first)))
    }

    fn name_at(&self, index: usize) -> Option<String> {
        self.chunks.get(index).map(|chunk| chunk.text.trim_matches(['"', ':']).to_owned())
    }

    pub(super) fn braces(&self, intent: &Intent) -> Braces {
        let count = |brace| self.tokens.iter().filter(|token| token.is(brace)).count();
        let leading = usize::from(self.token_is(0, "}"));
        let (opened, closed) = (count("{"), count("}") - leading);
        let lacks_brace = *intent == Intent::Block
            && opened == 0
            && (leading == 0 || self.tokens.len() > 2 || self.has("ELSE"));
        // Before a lone `ELSE`, it may be the `}` that is missing.
        let opens = if self.ends_with_brace() && !self.token_is(0, "ELSE") {
            Opens::Yes
        } else if opened > closed || lacks_brace || self.is_cut_short() {
            Opens::Perhaps
        } else {
            Opens::No
        };
        Braces {
            closes: leading == 1 || closed > opened || self.ends_block_in_words(),
            opens,
            are_many: opened.abs_diff(closed + leading) > 1,
        }
    }

    fn ends_with_brace(&self) -> bool {
        self.tokens.last().is_some_and(|last| last.is("{"))
    }

    /// Whether the tokens stop before a `{` at the end, as they do where nesting is too deep.
    fn is_cut_short(&self) -> bool {
        self.folded.text()[self.whole().end..].trim() == "{"
    }

    pub(super) fn declared_variables(&self, intent: &Intent) -> Vec<Rc<str>> {
        let declares_all = *intent == Intent::Block && !self.has("IF") && !self.has("WHILE");
        let declared = self.tokens.iter().enumerate().filter(|&(index, token)| {
            matches!(token.kind, TokenKind::Variable | TokenKind::Word)
                && ((declares_all && index > 0)
                    || self.token_is(index + 1, "=")
                    || (*intent == Intent::Declaration && index == 1))
        });
        declared.map(|(_, token)| token.text.trim_start_matches('$').into()).collect()
    }
}
