//! A table of declared names of one kind, with the places where each is misspelt.

use std::rc::Rc;

use indexmap::IndexMap;

use super::diagnostics::Diagnostics;
use super::wording;
use crate::diagnostic::{Safety, Span, Suggestion, suggest};

/// A misspelt name is compared with only this many of a table's latest names.
const MAX_CANDIDATES: usize = 1000;
/// The misspellings that are kept of one name.
const MAX_MISSPELLINGS: usize = 100;

/// An unknown name that was taken for a known one. Its fix is unsafe until the whole script has
/// been seen, and stays so if a limit keeps it from being looked at again.
#[derive(Clone, Debug)]
pub(super) struct Misspelling {
    pub(super) written: Rc<str>,
    pub(super) place: Span,
    /// The safety of the fix, unless something later in the script lowers it.
    pub(super) safety: Safety,
    /// The name is given a value here, so it may be a new variable that lacks its `LET`.
    pub(super) is_assigned: bool,
}

impl Misspelling {
    pub(super) fn new(written: &str, place: &Span, safety: Safety) -> Self {
        Self { written: written.into(), place: place.clone(), safety, is_assigned: false }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Symbol<T> {
    /// The name in its first declaration. `None` if it is only mentioned, or is in a broken line.
    pub(super) span: Option<Span>,
    pub(super) declarations: usize,
    misspellings: Vec<Misspelling>,
    pub(super) details: T,
}

impl<T> Symbol<T> {
    pub(super) fn is_misspelt(&self) -> bool {
        !self.misspellings.is_empty()
    }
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

    /// Gives the name a place, without declaring it.
    pub(super) fn mention(&mut self, name: &Rc<str>) -> (usize, &mut Symbol<T>) {
        let entry = self.0.entry(name.clone());
        let new = || Symbol {
            span: None,
            declarations: 0,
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
        let latest = self.0.iter().rev().take(MAX_CANDIDATES);
        latest.filter(|(_, symbol)| symbol.span.is_some()).map(|(name, symbol)| (&**name, symbol))
    }

    pub(super) fn suggest(&self, name: &str) -> Option<Suggestion<'_, ()>> {
        suggest(name, self.candidates().map(|(name, _)| (name, ())))
    }

    pub(super) fn note_misspelling(&mut self, meant: &str, misspelling: Misspelling) {
        let (_, symbol) = self.mention(&meant.into());
        if symbol.misspellings.len() < MAX_MISSPELLINGS {
            symbol.misspellings.push(misspelling);
        }
    }

    pub(super) fn has_misspellings(&self) -> bool {
        self.0.values().any(Symbol::is_misspelt)
    }

    /// The declared names that no unknown name was taken for.
    pub(super) fn never_misspelt(&self) -> impl Iterator<Item = (&str, &Span, &T)> {
        let symbols = self.0.iter().filter(|(_, symbol)| !symbol.is_misspelt());
        symbols.filter_map(|(name, symbol)| Some((&**name, symbol.span.as_ref()?, &symbol.details)))
    }

    /// Looks again at each "did you mean", now that all declarations are known.
    ///
    /// `is_rival` tells whether two symbols exist at the same time. A fix stays unsafe if the
    /// misspelt name is declared anywhere: in this table, or as a variable.
    pub(super) fn review_misspellings(
        &self,
        is_rival: impl Fn(&T, &T) -> bool,
        is_variable: impl Fn(&str) -> bool,
        diagnostics: &mut Diagnostics,
    ) {
        for (meant, symbol) in &self.0 {
            for misspelling @ Misspelling { written, place, safety, .. } in &symbol.misspellings {
                let other = self
                    .get(written)
                    .and_then(|found| Some((found.span.as_ref()?, &found.details)));
                if let Some((later, _)) =
                    other.filter(|(_, rival)| is_rival(rival, &symbol.details))
                {
                    diagnostics.revise(place, |error| wording::declared_too_late(error, later));
                    continue;
                }
                let alike = || {
                    symbol.misspellings.iter().filter(|misspelling| misspelling.written == *written)
                };
                let (first, repeats) = (alike().next().unwrap_or(misspelling), alike().count());
                if first.is_assigned && (repeats > 1 || first.safety == Safety::Unsafe) {
                    diagnostics.revise(&first.place, |error| wording::may_lack_let(error, meant));
                } else if other.is_none() && !is_variable(written) {
                    diagnostics.revise(place, |error| wording::surely_meant(error, meant, *safety));
                }
            }
        }
    }
}
