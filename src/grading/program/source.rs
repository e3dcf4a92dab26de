//! A program's source, held in memory so that nothing that runs later can change it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::imports::folder_of;
use super::language::SourceLanguage;
use super::tokens::{Token, tokens};
use crate::diagnostic::{Line, Locate, SourceFile, Span};

#[derive(Clone)]
pub(crate) struct Source {
    pub(super) language: SourceLanguage,
    /// The main file, and then those that it includes or imports.
    pub(super) files: Vec<SourceText>,
    /// Where the compiler must look for headers, besides the folder of the file that includes them.
    pub(super) include_folders: BTreeSet<String>,
}

#[derive(Clone)]
pub(super) struct SourceText {
    /// The path from the project's folder, with `/` between its parts.
    pub(super) name: String,
    pub(super) text: String,
    /// The compiler must be given this file besides the main one.
    pub(super) is_linked: bool,
}

impl Source {
    pub(super) fn of_one_file(language: SourceLanguage, main: SourceText) -> Self {
        Self { language, files: vec![main], include_folders: BTreeSet::new() }
    }

    /// If all files lie in the main file's folder or below it, their names start there.
    pub(super) fn without_shared_folder(mut self) -> Self {
        let shared = folder_of(&self.main().name).to_owned();
        if self.files.iter().all(|file| file.name.starts_with(&shared)) {
            for file in &mut self.files {
                file.name.drain(..shared.len());
            }
            let folders = self.include_folders.iter();
            self.include_folders = folders
                .filter_map(|folder| Some(folder.strip_prefix(&shared)?.to_owned()))
                .collect();
        }
        self
    }

    pub(super) fn main(&self) -> &SourceText {
        &self.files[0]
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
