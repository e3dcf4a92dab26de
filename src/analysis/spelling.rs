//! Which of two spellings of one name is the right one, if the declaration has one and the uses
//! have the other.

use std::collections::HashSet;

use crate::solvers::crack::strangeness;

/// The most words that are kept of comments and quoted text.
const MAX_WORDS: usize = 2000;
const LONGEST_WORD: usize = 40;

// Evidence is in the unit of `strangeness`: two points double the odds.
/// Each other place that has the spelling.
const OCCURRENCE: i64 = 20;
const ODD_LETTER_CASE: i64 = 10;
/// The lead with which a use is changed to the declared spelling.
const CLEAR_LEAD: i64 = 5;
/// The lead with which the declaration is changed, which surprises more if it is wrong.
const WIDE_LEAD: i64 = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Right {
    Declaration,
    Use,
}

#[derive(Clone, Copy)]
pub(super) struct Spelling<'a> {
    pub(super) text: &'a str,
    /// How often the code has it.
    pub(super) occurrences: usize,
}

/// The words of a script's comments and quoted sentences, in lower case.
#[derive(Clone, Debug, Default)]
pub(super) struct Prose(HashSet<String>);

impl Prose {
    pub(super) fn add_line(&mut self, line: &[u8]) {
        if self.0.len() >= MAX_WORDS || memchr::memchr2(b'#', b'"', line).is_none() {
            return;
        }
        let line = String::from_utf8_lossy(line).to_lowercase();
        let (code, comment) = line.split_once('#').unwrap_or((&line, ""));
        // A quoted word alone, or what stands in braces, may be the very use that is in doubt.
        let sentences = code.split('"').skip(1).step_by(2).filter(|text| text.contains(' '));
        let texts = sentences.flat_map(|text| text.split(['{', '}']).step_by(2)).chain([comment]);
        let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
        self.0.extend(words.filter(|it| it.len() <= LONGEST_WORD).take(MAX_WORDS).map(Into::into));
    }

    /// `None` if neither is clearly right. By custom only a tank's name starts with a capital.
    pub(super) fn judge(&self, declared: Spelling, used: Spelling, is_tank: bool) -> Option<Right> {
        let evidence = |Spelling { text, occurrences }| {
            let places = occurrences + usize::from(self.0.contains(&text.to_lowercase()));
            let mut letters = text.chars().enumerate().filter(|(_, it)| it.is_ascii_alphabetic());
            let has_odd_case = text.contains(char::is_lowercase)
                && letters.any(|(at, it)| it.is_uppercase() != (is_tank && at == 0));
            i64::try_from(places).unwrap_or_default() * OCCURRENCE
                - i64::from(has_odd_case) * ODD_LETTER_CASE
                - strangeness(text)
        };
        match evidence(declared) - evidence(used) {
            CLEAR_LEAD.. => Some(Right::Declaration),
            lead if lead <= -WIDE_LEAD => Some(Right::Use),
            // With the same letters they are surely one name, and the declaration has the say.
            lead => (lead > -CLEAR_LEAD && letters(declared.text) == letters(used.text))
                .then_some(Right::Declaration),
        }
    }
}

fn letters(name: &str) -> Vec<char> {
    let mut letters: Vec<_> = name.to_lowercase().chars().collect();
    letters.sort_unstable();
    letters
}
