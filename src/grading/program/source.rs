//! A program's source, held in memory so that nothing that runs later can change it.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::imports;
use super::language::SourceLanguage;
use super::tokens::{Token, tokens};
use crate::diagnostic::{Line, Locate, SourceFile, Span};

#[derive(Clone)]
pub(crate) struct Source {
    pub(super) language: SourceLanguage,
    /// The main file, and then those that it includes or imports.
    pub(super) files: Vec<SourceText>,
}

#[derive(Clone)]
pub(super) struct SourceText {
    /// The path from the main file's folder, with `/` between its parts.
    pub(super) name: String,
    pub(super) text: String,
}

impl Source {
    pub(super) fn main(&self) -> &SourceText {
        &self.files[0]
    }

    /// The names of the files that the compiler must be given besides the main one.
    pub(super) fn other_inputs(&self) -> Vec<&str> {
        let others = self.files[1..].iter().map(|file| file.name.as_str());
        match self.language {
            SourceLanguage::Java | SourceLanguage::Python => others.collect(),
            SourceLanguage::Rust => Vec::new(),
            SourceLanguage::C | SourceLanguage::Cpp => {
                let included: HashSet<_> = (self.files.iter())
                    .flat_map(|file| imports::candidates(self.language, &file.name, &file.text))
                    .collect();
                others.filter(|name| !included.contains(*name)).collect()
            }
        }
    }

    /// Each file with its tokens.
    pub(super) fn tokens(&self) -> impl Iterator<Item = (&SourceText, Vec<Token<'_>>)> {
        self.files.iter().map(|file| (file, tokens(&file.text, self.language)))
    }
}

impl SourceText {
    /// The span of these bytes, as far as they are on one line.
    pub(super) fn span(&self, range: Range<usize>) -> Span {
        let start = self.text[..range.start].rfind('\n').map_or(0, |end| end + 1);
        let text = self.text[start..].lines().next().unwrap_or_default();
        let number = memchr::memchr_iter(b'\n', &self.text.as_bytes()[..start]).count() as u64 + 1;
        let line = Arc::new(Line::new(SourceFile::named(&self.name), number, text.to_owned()));
        let [from, to] = [range.start, range.end].map(|offset| (offset - start).min(text.len()));
        line.span((from..to).into())
    }

    /// The file and the line, as in `a.cpp:7`.
    pub(super) fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.name, self.span(offset..offset).line_number())
    }

    /// Where the line of this number starts, and its text.
    pub(super) fn line(&self, number: usize) -> Option<(usize, &str)> {
        let mut lines = self.text.split_inclusive('\n');
        let start = lines.by_ref().take(number.checked_sub(1)?).map(str::len).sum();
        Some((start, lines.next()?.trim_end_matches(['\r', '\n'])))
    }
}
