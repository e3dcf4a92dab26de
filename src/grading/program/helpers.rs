//! Tells the programs among a student's sources from the files that only help them.

use std::collections::HashSet;
use std::path::Path;

use super::imports;
use super::java::JavaNames;
use super::language::SourceLanguage;
use super::tokens::words;
use crate::source::{Encoding, read_head};

/// A longer source is not looked into, and counts as a program.
const MAX_LENGTH: u64 = 1 << 20;

/// The sources without `main` beside a program in their language, and the Python modules that
/// another source imports. Where no source has a `main`, the compiler is left to say so.
pub(crate) fn helper_sources<'a>(files: impl Iterator<Item = &'a Path>) -> HashSet<&'a Path> {
    let (mut others, mut languages, mut imported) = (Vec::new(), Vec::new(), HashSet::new());
    for path in files {
        let Some((language, text)) = SourceLanguage::of(path).zip(short_text(path)) else {
            continue;
        };
        // C and C++ are linked together.
        let language = if language == SourceLanguage::C { SourceLanguage::Cpp } else { language };
        if language == SourceLanguage::Python {
            let names = imports::candidates(language, "", &text).into_iter();
            imported.extend(
                names.map(|name| path.with_file_name(name)).filter(|module| module != path),
            );
        }
        if has_main(language, &text) {
            languages.push(language);
        } else {
            others.push((path, language));
        }
    }
    others.retain(|(path, language)| match language {
        SourceLanguage::Python => imported.contains(*path) || path.ends_with("__init__.py"),
        _ => languages.contains(language),
    });
    others.into_iter().map(|(path, _)| path).collect()
}

pub(super) fn has_main(language: SourceLanguage, text: &str) -> bool {
    match language {
        SourceLanguage::C | SourceLanguage::Cpp | SourceLanguage::Rust => {
            words(text, language).iter().any(|word| matches!(*word, "main" | "_tmain"))
        }
        SourceLanguage::Java => JavaNames::of(text).main_class.is_some(),
        SourceLanguage::Python => {
            let is_statement = |line: &str| {
                ["while ", "for ", "main()", "print("].iter().any(|start| line.starts_with(start))
            };
            let reads_input = text.contains("input(") || text.contains("stdin");
            text.contains("__main__") || reads_input && text.lines().any(is_statement)
        }
    }
}

/// The words that matter here are ASCII, so only a byte-order mark decides the encoding.
fn short_text(path: &Path) -> Option<String> {
    if path.is_symlink() {
        return None;
    }
    let bytes = read_head(path, MAX_LENGTH).ok()?;
    ((bytes.len() as u64) < MAX_LENGTH).then(|| Encoding::default().text(&bytes))
}
