//! A file's outline, and the parts of it that fold.

use std::ops::RangeInclusive;

use super::check::ScriptFile;
use super::outline::{Section, SectionKind};
use crate::syntax::{TokenKind, tokens};

/// Editors show no more than some thousands.
const MAX_LISTED: usize = 5000;

pub(crate) struct Fold {
    /// The first line stays visible.
    pub(crate) lines: RangeInclusive<usize>,
    pub(crate) is_comment: bool,
}

/// The file's functions, top-level variables, tests and cases, in order.
pub(crate) fn sections(document: ScriptFile<'_>) -> Vec<&Section> {
    let all = document.script.outline.sections(document.file).iter();
    let mut sections: Vec<_> =
        all.filter(|section| section.kind != SectionKind::Block).take(MAX_LISTED).collect();
    sections.sort_by_key(|section| *section.lines.start());
    sections
}

/// The parts of the file that fold. A closing bracket or an `END` stays visible.
pub(crate) fn folds(document: ScriptFile) -> Vec<Fold> {
    let (mut folds, mut is_text) = (Vec::new(), vec![false; document.text.line_count()]);
    let mut add = |first: usize, last: usize, is_comment| {
        if first < last && folds.len() < MAX_LISTED {
            folds.push(Fold { lines: first..=last, is_comment });
        }
    };
    for Section { kind, lines, .. } in document.script.outline.sections(document.file) {
        let (first, last) = (*lines.start(), *lines.end());
        let has_end = tokens(document.text.line(last)).first().is_some_and(|token| token.is("END"));
        if matches!(kind, SectionKind::Message | SectionKind::Case { .. }) {
            add(first, last.saturating_sub(has_end.into()), false);
        }
        if *kind == SectionKind::Message {
            is_text.iter_mut().take(last).skip(first + 1).for_each(|flag| *flag = true);
        }
    }
    let (mut open, mut comment_start) = (Vec::new(), None);
    for (index, is_text) in is_text.into_iter().chain([false]).enumerate() {
        let line = if is_text { "" } else { document.text.line(index) };
        if line.trim_start().starts_with('#') {
            comment_start.get_or_insert(index);
        } else if let Some(first) = comment_start.take() {
            add(first, index - 1, true);
        }
        if !line.contains(['{', '}', '[', ']', '(', ')']) {
            continue;
        }
        for token in tokens(line).into_iter().filter(|token| token.kind == TokenKind::Symbol) {
            match token.text {
                "{" | "[" | "(" => open.push(index),
                "}" | "]" | ")" if let Some(first) = open.pop() => {
                    add(first, index.saturating_sub(1), false);
                }
                _ => {}
            }
        }
    }
    folds.sort_by_key(|fold| (*fold.lines.start(), usize::MAX - fold.lines.end()));
    folds.dedup_by_key(|fold| *fold.lines.start());
    folds
}
