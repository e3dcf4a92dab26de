//! What each problem asks for, cut from `docs/problems.md` so that the two cannot differ.

use super::rules::Problem;
use crate::language::{plain_text, translate};

const MANUAL: &str = include_str!("../../docs/problems.md");

impl Problem {
    /// The title of its statement in the current language, and the rest as English Markdown.
    pub(crate) fn title_and_text(self) -> (&'static str, &'static str) {
        let section =
            MANUAL.split("\n## ").nth(1 + self as usize).and_then(|text| text.split_once('\n'));
        let (title, text) = section.expect("the manual has a section for each problem");
        (translate(title), text)
    }

    /// The statement as plain text for a terminal.
    pub(crate) fn statement(self) -> String {
        let (title, text) = self.title_and_text();
        format!("{title}\n\n{}", plain_text(text))
    }
}
