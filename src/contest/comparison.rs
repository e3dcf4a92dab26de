//! The one comparison of an output with the right answer, for `stress`, `grade`, `test` and the
//! playground.

use std::collections::BTreeMap;
use std::fmt;

use crate::diagnostic::{clipped, quoted, visible};
use crate::language::tr;

/// So many characters of a line are shown, which is enough for the longest message.
const MAX_CHARACTERS: usize = 250;

/// In bytes. In a longer line, a reader needs the column to find a difference.
const SHORT_LINE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    /// Overlooks the kind of line end, blanks that end a line and empty lines that end the output.
    Lenient,
    Exact,
}

/// What a correct solution may print instead of rbc's answer, by the number of the line.
///
/// Each rounding tie may go either way, and each battle may follow any reading of the wall rule.
#[derive(Debug, Default)]
pub(crate) struct OtherReadings(BTreeMap<usize, Vec<String>>);

impl OtherReadings {
    pub(crate) const NONE: &Self = &Self(BTreeMap::new());

    pub(super) fn add(&mut self, line: usize, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            self.0.entry(line).or_default().push(text);
        }
    }
}

/// The first line that differs, as it was compared. `None` is the end of the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    /// Counts from 1.
    pub(crate) line: usize,
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |line: &str| match line {
            "" => tr!("empty").to_owned(),
            text => format!("`{}`", visible(&clipped(text, MAX_CHARACTERS))),
        };
        let (line, actual) = (self.line, shown(self.actual.as_deref().unwrap_or_default()));
        f.write_str(&match self.expected.as_deref().map(shown) {
            Some(expected) if self.actual.is_none() => {
                tr!("line {line} is missing, and should be {expected}", line, expected)
            }
            Some(expected) => {
                tr!("line {line} is {actual}, but should be {expected}", line, actual, expected)
            }
            None => {
                tr!("line {line} is {actual}, but the output should end before it", line, actual)
            }
        })?;
        self.hard_to_see().map_or(Ok(()), |place| write!(f, "{place}"))
    }
}

impl Difference {
    /// The words for where two lines differ, if they are long or look the same there.
    fn hard_to_see(&self) -> Option<String> {
        let (expected, actual) = (self.expected.as_ref()?, self.actual.as_ref()?);
        let mut pairs = expected.chars().zip(actual.chars()).zip(1..);
        let ((wanted, found), column) = pairs.find(|((one, other), _)| one != other)?;
        let is_odd_space = found.is_whitespace() && !found.is_ascii();
        let found =
            if is_odd_space { format!("<U+{:04X}>", u32::from(found)) } else { found.to_string() };
        (is_odd_space || expected.len() > SHORT_LINE).then(|| {
            tr!(
                "; column {column} has {found} instead of {wanted}",
                column,
                found = quoted(&found),
                wanted = quoted(&wanted.to_string())
            )
        })
    }
}

impl Comparison {
    pub(crate) fn is_same(self, expected: &str, actual: &str) -> bool {
        self.first_difference(expected, actual, OtherReadings::NONE).is_none()
    }

    pub(crate) fn first_difference(
        self,
        expected: &str,
        actual: &str,
        others: &OtherReadings,
    ) -> Option<Difference> {
        let texts = [expected, actual].map(|text| self.lines(text));
        (1..=texts[0].len().max(texts[1].len())).find_map(|line| {
            let [expected, actual] = texts.each_ref().map(|lines| lines.get(line - 1).copied());
            let is_right = expected
                .zip(actual)
                .is_some_and(|(expected, actual)| self.accepts(line, expected, actual, || others));
            let owned = |text: Option<&str>| text.map(str::to_owned);
            (!is_right).then(|| Difference {
                line,
                expected: owned(expected),
                actual: owned(actual),
            })
        })
    }

    /// Compares one line of each text. `others` is called only if the two differ.
    pub(crate) fn accepts<'a>(
        self,
        line: usize,
        expected: &str,
        actual: &str,
        others: impl FnOnce() -> &'a OtherReadings,
    ) -> bool {
        let bare = match self {
            Self::Exact => actual.strip_suffix('\n'),
            Self::Lenient => Some(actual),
        };
        expected == actual
            || others()
                .0
                .get(&line)
                .is_some_and(|texts| texts.iter().any(|text| bare == Some(text)))
    }

    /// The lines of a whole text, as they are compared.
    pub(crate) fn lines(self, text: &str) -> Vec<&str> {
        match self {
            Self::Exact => text.split_inclusive('\n').collect(),
            Self::Lenient => lenient_lines(text.trim_ascii_end()).collect(),
        }
    }
}

/// Splits at any kind of line end, and takes off the spaces and tabs that end a line.
pub(crate) fn lenient_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r')).map(str::trim_ascii_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(comparison: Comparison, actual: &str) -> Option<usize> {
        let difference = comparison.first_difference("A\n\n B\n", actual, OtherReadings::NONE);
        difference.map(|difference| difference.line)
    }

    #[test]
    fn only_an_exact_comparison_sees_how_lines_end() {
        for actual in ["A\n\n B", "A\r\n\r\n B\r\n", "A\r\r B\r", "A \t\n \n B\n", "A\n\n B\n\n \n"]
        {
            assert_eq!(line(Comparison::Lenient, actual), None, "{actual:?}");
            assert!(line(Comparison::Exact, actual).is_some(), "{actual:?}");
        }
        assert_eq!(line(Comparison::Exact, "A\n\n B\n"), None);
    }

    #[test]
    fn leading_blanks_and_inner_empty_lines_always_count() {
        for (actual, first) in [("", 1), ("A\n B\n", 2), ("A\n\nB\n", 3), ("A\n\n B\nC\n", 4)] {
            assert_eq!(line(Comparison::Lenient, actual), Some(first), "{actual:?}");
        }
    }
}
