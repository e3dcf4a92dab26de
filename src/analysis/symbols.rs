//! A table of declared names of one kind, with how often each is used and misspelt.

use std::rc::Rc;

use indexmap::IndexMap;

use super::wording;
use crate::diagnostic::{DiagnosticSink, Span, Suggestion, suggest};

/// A misspelt name is compared with only this many of a table's latest names.
const MOST_CANDIDATES: usize = 1000;
/// The misspellings that are kept of one name.
const MOST_MISSPELLINGS: usize = 100;

#[derive(Clone, Debug)]
pub(super) struct Symbol<T> {
    /// Its name where it is first declared. `None` if it is only mentioned, or is in a broken line.
    pub(super) span: Option<Span>,
    pub(super) declarations: usize,
    pub(super) uses: usize,
    /// The unknown names that were taken for this one.
    misspellings: Vec<(Rc<str>, Span)>,
    pub(super) details: T,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Symbols<T>(IndexMap<Rc<str>, Symbol<T>, foldhash::fast::RandomState>);

impl<T: Default> Symbols<T> {
    pub(super) fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.keys().map(AsRef::as_ref)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Symbol<T>> {
        self.0.get(name)
    }

    /// The symbol and its index, which never changes.
    pub(super) fn get_mut(&mut self, name: &str) -> Option<(usize, &mut Symbol<T>)> {
        self.0.get_full_mut(name).map(|(index, _, symbol)| (index, symbol))
    }

    pub(super) fn at(&mut self, index: usize) -> &mut Symbol<T> {
        &mut self.0[index]
    }

    /// Gives the name a place, without declaring it.
    pub(super) fn mention(&mut self, name: &Rc<str>) -> (usize, &mut Symbol<T>) {
        let entry = self.0.entry(name.clone());
        let new = || Symbol {
            span: None,
            declarations: 0,
            uses: 0,
            misspellings: Vec::new(),
            details: T::default(),
        };
        (entry.index(), entry.or_insert_with(new))
    }

    pub(super) fn declare(&mut self, name: &Rc<str>, span: &Span) -> (usize, &mut Symbol<T>) {
        let (index, symbol) = self.mention(name);
        symbol.span.get_or_insert_with(|| span.clone());
        symbol.declarations += 1;
        (index, symbol)
    }

    /// The declared names that a misspelt one is compared with.
    pub(super) fn candidates(&self) -> impl Iterator<Item = (&str, &Symbol<T>)> {
        let latest = self.0.iter().rev().take(MOST_CANDIDATES);
        latest.filter(|(_, symbol)| symbol.span.is_some()).map(|(name, symbol)| (&**name, symbol))
    }

    pub(super) fn suggest(&self, name: &str) -> Option<Suggestion<'_, ()>> {
        suggest(name, self.candidates().map(|(name, _)| (name, ())))
    }

    pub(super) fn note_misspelling(&mut self, meant: &str, written: &str, span: &Span) {
        if let Some(symbol) =
            self.0.get_mut(meant).filter(|it| it.misspellings.len() < MOST_MISSPELLINGS)
        {
            symbol.misspellings.push((written.into(), span.clone()));
        }
    }

    /// The names that are declared, but neither used nor misspelt.
    pub(super) fn unused(&self) -> impl Iterator<Item = (&str, &Span, &T)> {
        let unused = self.0.iter().filter(|(_, it)| it.uses == 0 && it.misspellings.is_empty());
        unused.filter_map(|(name, it)| Some((&**name, it.span.as_ref()?, &it.details)))
    }

    /// Looks again at each "did you mean", now that all uses and declarations are known.
    ///
    /// `is_rival` tells whether two symbols exist at the same time, and `is_declared_elsewhere`
    /// whether a name is declared in a place that does not see this table.
    pub(super) fn review_misspellings(
        &self,
        is_rival: impl Fn(&T, &T) -> bool,
        is_declared_elsewhere: impl Fn(&str) -> bool,
        sink: &mut dyn DiagnosticSink,
    ) {
        for (meant, symbol) in &self.0 {
            for (written, place) in &symbol.misspellings {
                let other = self
                    .get(written)
                    .and_then(|it| it.span.as_ref().map(|span| (span, &it.details)));
                let is_a_name = other.is_some() || is_declared_elsewhere(written);
                let repeats = symbol.misspellings.iter().filter(|(it, _)| it == written).count();
                let is_only_spelling = symbol.uses == 0 && symbol.declarations == 1;
                match (other, &symbol.span) {
                    (Some((later, details)), _) if is_rival(details, &symbol.details) => {
                        sink.revise(place, &|error| wording::declared_too_late(error, later));
                    }
                    (_, Some(declaration)) if is_only_spelling && (repeats > 1 || is_a_name) => {
                        let revision = |error| {
                            wording::declaration_misspelt(error, declaration, meant, written)
                        };
                        sink.revise(place, &revision);
                    }
                    _ if is_a_name => sink.revise(place, &wording::only_a_guess),
                    _ => {}
                }
            }
        }
    }
}
