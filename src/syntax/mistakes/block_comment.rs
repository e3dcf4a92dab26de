//! A comment of another language, from a line that starts with `/*` to a later one with `*/`.

use super::mistake::Mistake;
use crate::diagnostic::{BorrowedLine, Diagnostic, Edit, Fix, Safety, Span};
use crate::language::tr;

/// A comment of more lines than this is taken to be never closed.
const MAX_LINES: usize = 200;

#[derive(Debug)]
pub(in crate::syntax) struct BlockComment {
    opener: Span,
    /// The edits that turn the lines so far into comments.
    edits: Vec<Edit>,
}

impl BlockComment {
    pub(in crate::syntax) fn begin(line: &BorrowedLine) -> Option<Self> {
        line.bytes.trim_ascii_start().strip_prefix(b"/*")?;
        let opener = line.whole().find("/*").filter(|_| line.whole().find("*/").is_none())?;
        Some(Self { edits: vec![Edit::replace(opener.clone(), "#")], opener })
    }

    /// Gives the error if the comment ends with this line.
    pub(in crate::syntax) fn add(&mut self, line: &BorrowedLine) -> Option<Diagnostic> {
        let line = line.whole();
        let text = line.text();
        let indent = text.len() - text.trim_start().len();
        let Some((words, code)) = text.split_once("*/") else {
            self.edits.push(Edit::replace(line.part(indent..indent), "# "));
            return (self.edits.len() > MAX_LINES).then(|| self.error());
        };
        let words = words.trim_end();
        if !words.is_empty() {
            self.edits.push(Edit::replace(line.part(indent..indent), "# "));
        }
        self.edits.push(Edit::remove(&line.part(words.len()..text.len())));
        let fix = Fix { edits: std::mem::take(&mut self.edits), safety: Safety::Safe };
        Some(self.error().with_fix(code.trim().is_empty().then_some(fix)))
    }

    pub(in crate::syntax) fn error(&self) -> Diagnostic {
        Mistake::ForeignComment
            .at(&self.opener, false)
            .with_help(tr!("each line of a comment starts with `#`"))
    }
}
