//! Holds a program's output against the right answer.

use std::fmt;

use crate::diagnostic::{clipped, visible};

/// Room for the longest message.
const MAX_CHARACTERS: usize = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    /// Overlooks the kind of line end, blanks that end a line and empty lines that end the output.
    Lenient,
    Exact,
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
        let [expected, actual] = [&self.expected, &self.actual].map(|line| match line.as_deref() {
            None => "missing".to_owned(),
            Some("") => "empty".to_owned(),
            Some(text) => format!("`{}`", visible(&clipped(text, MAX_CHARACTERS))),
        });
        write!(f, "line {} is {actual}, but should be {expected}", self.line)
    }
}

impl Comparison {
    pub(crate) fn first_difference(self, expected: &str, actual: &str) -> Option<Difference> {
        let [expected, actual] = [expected, actual].map(|text| self.lines(text));
        let index = (0..expected.len().max(actual.len()))
            .find(|&index| expected.get(index) != actual.get(index))?;
        let [expected, actual] =
            [expected, actual].map(|lines| lines.get(index).map(|&line| line.to_owned()));
        Some(Difference { line: index + 1, expected, actual })
    }

    pub(crate) fn lines(self, text: &str) -> Vec<&str> {
        match self {
            Self::Exact => text.split_inclusive('\n').collect(),
            Self::Lenient => {
                let lines = text.trim_ascii_end().lines().flat_map(|line| line.split('\r'));
                lines.map(str::trim_ascii_end).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(comparison: Comparison, actual: &str) -> Option<usize> {
        comparison.first_difference("A\n\n B\n", actual).map(|difference| difference.line)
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
