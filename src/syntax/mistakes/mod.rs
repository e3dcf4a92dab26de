//! Words the error for a line that does not parse, and guesses what the line was meant to be.
//!
//! Nothing here can make a line valid: it runs only after the grammar has refused it.

mod bytes;
mod data_line;
mod intent;
mod repairs;
mod script_line;
mod suspect;

pub(crate) use bytes::binary_file;
pub(super) use bytes::{invalid_code, invalid_text, line_too_long};
pub(super) use script_line::unbalanced;
use suspect::Suspect;

use super::ast::{Broken, Intent};
use super::blocks::Braces;
use super::folded::Folded;
use super::grammar::{Context, Keywords, parse_line};
use super::nesting;
use crate::diagnostic::{Diagnostic, Span};

/// Each try reads the line again.
const MOST_BLOCKS_TRIED: usize = 8;

pub(super) enum Failure {
    /// The error is worded already.
    Known(Diagnostic),
    /// pest came this far.
    StuckAt(usize),
}

pub(super) struct Mistake {
    pub(super) error: Diagnostic,
    pub(super) span: Span,
    pub(super) broken: Broken,
    pub(super) braces: Braces,
}

pub(super) fn diagnose(folded: &Folded, context: Context, failure: Failure) -> Mistake {
    let line = Suspect::new(folded, context);
    let (error, intent) = match failure {
        Failure::Known(error) => (error, line.intent()),
        Failure::StuckAt(stuck) => line.repair().unwrap_or_else(|| {
            let intent = line.intent();
            (line.mistake_in_block().unwrap_or_else(|| line.explain(&intent, stuck)), intent)
        }),
    };
    Mistake {
        error,
        span: line.span(line.whole()),
        braces: line.braces(&intent),
        broken: Broken { variables: line.declared_variables(&intent), intent, body: Vec::new() },
    }
}

impl Suspect<'_> {
    /// The mistake of a statement in a one-line block, worded as if it stood alone.
    fn mistake_in_block(&self) -> Option<Diagnostic> {
        let braces: Vec<_> = self.tokens.iter().filter(|it| it.is("{") || it.is("}")).collect();
        let blocks = braces.windows(2).filter(|pair| pair[0].is("{") && pair[1].is("}"));
        blocks.take(MOST_BLOCKS_TRIED).find_map(|pair| {
            let inner = self.folded.only(pair[0].range().end..pair[1].start);
            nesting::check(inner.text(), 0).ok()?;
            let stuck = parse_line(inner.text(), Keywords::Reserved).err()?;
            let context = Context { keywords: Keywords::Reserved, ..self.context };
            Some(diagnose(&inner, context, Failure::StuckAt(stuck)).error)
        })
    }

    fn explain(&self, intent: &Intent, stuck: usize) -> Diagnostic {
        let explained = self.stray_character().or_else(|| match intent {
            Intent::Unknown(_) => Some(self.unknown_statement()),
            Intent::Header => self.check_header(),
            Intent::Line(kind, _) => self.check_delimiters().or_else(|| self.check_fields(*kind)),
            _ => self.check_delimiters(),
        });
        let error = explained.unwrap_or_else(|| self.explain_statement(stuck));
        match error.help().filter(|_| self.may_be_title()) {
            Some(help) => {
                let help = format!("{help}; a title starts with `#`");
                error.with_help(help)
            }
            None => error,
        }
    }

    /// Whether it starts with a keyword spelt as in `Battle 1` or `Match results`.
    fn may_be_title(&self) -> bool {
        let is_capitalised =
            |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
        self.keyword().is_some() && is_capitalised(self.tokens[0].text)
    }
}
