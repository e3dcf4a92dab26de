//! What the text of a script shows: its names, its cases and its top-level statements.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::names::{NameIndex, Symbol};
use super::text::{ByFile, Place, line_index};
use crate::analysis::Bindings;
use crate::diagnostic::{Diagnostic, SourceFile, clipped};
use crate::language::tr;
use crate::session::{LineRole, Listener, Needs, SeenLine};
use crate::syntax::{Game, Statement, StatementKind};

/// The greatest length of a section's title, in characters.
const LONGEST_TITLE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SectionKind {
    Function,
    Variable,
    Test,
    Message,
    Case {
        game: Game,
        is_counted: bool,
    },
    /// Any other statement of several lines.
    Block,
}

/// A case, or a top-level statement.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub(crate) kind: SectionKind,
    pub(crate) title: String,
    pub(crate) lines: RangeInclusive<usize>,
    /// Nothing has closed it before the end of the file.
    pub(super) is_open: bool,
}

#[derive(Default)]
pub(super) struct FileOutline {
    /// In the order of their first lines, but for a case that opens with its first statement.
    sections: Vec<Section>,
    /// The lines before which a bracket is open.
    continued: HashSet<usize>,
    /// The sections that reach to the latest line: a case or a message, and a statement.
    open_case: Option<usize>,
    open_statement: Option<usize>,
    latest_line: usize,
}

#[derive(Default)]
pub(super) struct Outline {
    pub(super) files: ByFile<FileOutline>,
    pub(super) names: NameIndex,
    cases: usize,
    /// The first of the names of the statement that has just been taken.
    first_new_name: Option<usize>,
    /// That statement has a block, so the battle may have changed since the names in it were used.
    has_block: bool,
}

impl Outline {
    pub(super) fn sections(&self, file: &SourceFile) -> &[Section] {
        self.files.get(file).map_or(&[], |outline| &outline.sections)
    }

    /// Whether the line goes on with a statement whose bracket is open.
    pub(super) fn continues(&self, file: &SourceFile, line: usize) -> bool {
        self.files.get(file).is_some_and(|outline| outline.continued.contains(&line))
    }

    /// `None` while a file is read for a second time.
    fn file_mut(&mut self, file: &Arc<SourceFile>) -> Option<&mut FileOutline> {
        let is_repeated =
            self.files.files().any(|known| !Arc::ptr_eq(known, file) && known.is_same_as(file));
        (!is_repeated).then(|| self.files.get_or_default(file))
    }

    /// Tells whether the line is in a counted case.
    fn note_cases(&mut self, seen: &SeenLine) -> bool {
        let SeenLine { line, role, transition, is_counting, is_in_brackets, .. } = *seen;
        let (index, is_message) = (line_index(line.number), matches!(role, LineRole::Start { .. }));
        self.cases += usize::from(is_message || transition.opens.is_some());
        let number = self.cases;
        let Some(file) = self.file_mut(line.file) else { return false };
        file.latest_line = index;
        file.continued.extend(is_in_brackets.then_some(index + 1));
        if let Some(statement) = file.open_statement.take() {
            file.extend(statement, index);
            file.sections[statement].is_open = false;
        }
        if let Some((game, header)) = &transition.opens {
            let kind = SectionKind::Case { game: *game, is_counted: header.is_some() };
            let first = header.as_ref().map_or(index, |counts| line_index(counts.span.line.number));
            file.begin_case(kind, tr!("case {number}: {game}", number, game = game.noun()), first);
        } else if is_message {
            file.begin_case(SectionKind::Message, tr!("case {number}: message", number), index);
        }
        let Some(case) = file.open_case else { return false };
        let is_counted =
            matches!(file.sections[case].kind, SectionKind::Case { is_counted: true, .. });
        file.extend(case, index);
        if transition.closes.is_some()
            || matches!(role, LineRole::EndOfMessage { .. })
            || (is_counted && !is_counting)
        {
            file.close_case();
        }
        is_counted
    }
}

impl FileOutline {
    fn add(&mut self, kind: SectionKind, title: String, first: usize) -> usize {
        let lines = first..=first.max(self.latest_line);
        self.sections.push(Section { kind, title, lines, is_open: true });
        self.sections.len() - 1
    }

    fn begin_case(&mut self, kind: SectionKind, title: String, first: usize) {
        self.close_case();
        self.open_case = Some(self.add(kind, title, first));
    }

    fn close_case(&mut self) {
        if let Some(case) = self.open_case.take() {
            self.sections[case].is_open = false;
        }
    }

    fn extend(&mut self, section: usize, last: usize) {
        let lines = &mut self.sections[section].lines;
        *lines = *lines.start()..=last;
    }
}

impl Listener for Outline {
    fn needs(&self) -> Needs {
        Needs::Lines
    }

    fn statement(&mut self, statement: &Statement, bindings: &Bindings) {
        let Statement { span, kind, .. } = statement;
        let has_block = matches!(
            kind,
            StatementKind::If(_)
                | StatementKind::Loop(..)
                | StatementKind::Imagine(_)
                | StatementKind::Test(..)
        );
        let (first, start) = (line_index(span.line.number), self.names.uses.len());
        let Some(file) = self.file_mut(&span.line.file) else { return };
        let (kind, title) = match kind {
            StatementKind::Def(function) => (SectionKind::Function, function.signature()),
            StatementKind::Let(pattern, _) => {
                let names: Vec<_> = pattern
                    .variables()
                    .iter()
                    .map(|variable| format!("${}", variable.name))
                    .collect();
                (SectionKind::Variable, names.join(", "))
            }
            StatementKind::Test(name, _) => {
                (SectionKind::Test, format!("TEST {}", name.span.text()))
            }
            _ => (SectionKind::Block, String::new()),
        };
        // Its last line has not been seen yet.
        if kind != SectionKind::Block || first <= file.latest_line {
            file.open_statement =
                Some(file.add(kind, clipped(&title, LONGEST_TITLE).into(), first));
        }
        self.names.add_statement(statement, bindings);
        (self.first_new_name, self.has_block) = (Some(start), has_block);
    }

    fn line(&mut self, seen: &SeenLine, _: &mut Vec<Diagnostic>) {
        let SeenLine { line, role, battle, .. } = *seen;
        let counted_case = self.note_cases(seen).then_some(self.cases);
        let (known, is_first_reading) = (self.names.uses.len(), self.file_mut(line.file).is_some());
        if let (LineRole::Data(data), None, true) = (role, self.first_new_name, is_first_reading) {
            self.names.add_data(data, |extent| Place::on_line(line.file, line.number, extent));
        }
        let start = self.first_new_name.take().unwrap_or(known);
        let has_block = std::mem::take(&mut self.has_block);
        let battle = battle.filter(|_| !has_block);
        for name in &mut self.names.uses[start..] {
            match &mut name.symbol {
                Symbol::Tank(case) => *case = counted_case,
                Symbol::Text { .. } => {}
                _ => continue,
            }
            name.state = battle.and_then(|(view, field)| {
                Some((field.clock(), field.tank(view.find(&name.name)?)))
            });
        }
    }
}
