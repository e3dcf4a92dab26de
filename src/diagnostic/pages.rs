//! The page of each code, cut from `docs/diagnostics.md` so that the two cannot differ.

use std::fmt;

use super::{Failure, did_you_mean, quoted};
use crate::language::{plain_text, tr, translate};

const MANUAL: &str = include_str!("../../docs/diagnostics.md");

/// A code's page in the manual, which displays as plain text for a terminal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Page {
    pub(crate) code: &'static str,
    pub(crate) body: &'static str,
}

impl Page {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        MANUAL.split("\n### ").skip(1).filter_map(|section| {
            let (code, rest) = section.split_once('\n')?;
            Some(Self { code: code.trim(), body: rest.split("\n## ").next()?.trim() })
        })
    }

    /// Takes the code with or without `rbc::`.
    pub(crate) fn find(code: &str) -> Result<Self, Failure> {
        let wanted = code.strip_prefix("rbc::").unwrap_or(code).replace('-', "_");
        Self::all().find(|page| page.name().eq_ignore_ascii_case(&wanted)).ok_or_else(|| {
            let help = did_you_mean(&wanted, Self::all().map(Self::name))
                .unwrap_or_else(|| tr!("`rbc explain` lists the codes").to_owned());
            Failure::usage(
                tr!("no error or warning has the code {code}", code = quoted(code)),
                help,
            )
        })
    }

    /// The page's first line, which is a sentence.
    pub(crate) fn summary(self) -> &'static str {
        translate(self.body.lines().next().unwrap_or_default())
    }

    fn name(self) -> &'static str {
        self.code.trim_start_matches("rbc::")
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}", self.code, plain_text(self.body))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Code;
    use super::*;

    #[test]
    fn the_pages_are_the_codes() {
        let pages: Vec<_> = Page::all().map(|page| page.code).collect();
        let codes: Vec<_> = Code::ALL.iter().map(|code| code.as_str()).collect();
        assert_eq!(pages, codes);
    }
}
