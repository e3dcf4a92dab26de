//! The header of a counted case.

use crate::diagnostic::{Locate, Span};
use crate::solvers::tournament::matches_in_round_robin;
use crate::syntax::{LineKind, Spanned};

#[derive(Debug)]
pub(crate) struct Header {
    pub(crate) span: Span,
    pub(crate) counts: [Spanned<u64>; 2],
}

impl Header {
    /// The lines of this kind that it promises.
    pub(crate) fn promised(&self, kind: LineKind) -> u128 {
        let [first, second] = self.counts.map(|count| count.value);
        match kind {
            LineKind::Tank => first.into(),
            LineKind::Order => second.into(),
            LineKind::Match => matches_in_round_robin(first, second),
        }
    }

    /// The part of it that counts these lines.
    pub(crate) fn span_of(&self, kind: LineKind) -> Span {
        match kind {
            LineKind::Tank => self.span.line.span(self.counts[0].extent),
            LineKind::Order => self.span.line.span(self.counts[1].extent),
            LineKind::Match => self.span.clone(),
        }
    }
}
