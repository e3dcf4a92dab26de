//! A table of declared names of one kind, with how often each is used and misspelt.

use std::rc::Rc;

use indexmap::IndexMap;

use super::spelling::{Right, Spelling};
use super::wording;
use crate::diagnostic::{DiagnosticSink, Safety, Span, Suggestion, suggest};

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
    /// That of its fix, if nothing else in the script speaks against it.
    pub(super) safety: Safety,
    /// It is given a value here, so it may be a new variable that lacks its `LET`.
    pub(super) is_assigned: bool,
}

impl Misspelling {
    pub(super) fn new(written: &str, place: &Span, safety: Safety) -> Self {
        Self { written: written.into(), place: place.clone(), safety, is_assigned: false }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Symbol<T> {
    /// Its name where it is first declared. `None` if it is only mentioned, or is in a broken line.
    pub(super) span: Option<Span>,
    pub(super) declarations: usize,
    pub(super) uses: usize,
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

    /// Leaves as guesses the misspellings that are names in the other table.
    pub(super) fn doubt_names_of(&mut self, other: &Self) {
        for misspelling in self.0.values_mut().flat_map(|symbol| &mut symbol.misspellings) {
            if other.contains(&misspelling.written) {
                misspelling.safety = Safety::Unsafe;
            }
        }
    }

    /// The names that are declared, but neither used nor misspelt.
    pub(super) fn unused(&self) -> impl Iterator<Item = (&str, &Span, &T)> {
        let unused = self.0.iter().filter(|(_, it)| it.uses == 0 && !it.is_misspelt());
        unused.filter_map(|(name, it)| Some((&**name, it.span.as_ref()?, &it.details)))
    }

    /// Looks again at each "did you mean", now that all uses and declarations are known.
    ///
    /// `is_rival` tells whether two symbols exist at the same time, and `elsewhere` where a name is
    /// declared in a place that does not see this table.
    pub(super) fn review_misspellings<'a>(
        &self,
        is_rival: impl Fn(&T, &T) -> bool,
        elsewhere: impl Fn(&str) -> Option<&'a Span>,
        judge: impl Fn(Spelling, Spelling) -> Option<Right>,
        sink: &mut dyn DiagnosticSink,
    ) {
        for (meant, symbol) in &self.0 {
            for misspelling @ Misspelling { written, place, safety, .. } in &symbol.misspellings {
                let other = self.get(written).and_then(|it| Some((it.span.as_ref()?, &it.details)));
                if let Some((later, _)) = other.filter(|(_, it)| is_rival(it, &symbol.details)) {
                    sink.revise(place, &|error| wording::declared_too_late(error, later));
                    continue;
                }
                let alike = || symbol.misspellings.iter().filter(|it| it.written == *written);
                let (first, repeats) = (alike().next().unwrap_or(misspelling), alike().count());
                if first.is_assigned && (repeats > 1 || first.safety == Safety::Unsafe) {
                    sink.revise(&first.place, &|error| wording::may_lack_let(error, meant));
                    continue;
                }
                let is_a_name = other.is_some() || elsewhere(written).is_some();
                let is_unconfirmed = symbol.uses == 0 && symbol.declarations == 1;
                let declaration = symbol.span.as_ref().filter(|_| is_unconfirmed);
                let right = declaration.map_or((!is_a_name).then_some(Right::Declaration), |own| {
                    let has_namesake = elsewhere(meant).is_some_and(|it| !it.is_same_as(own));
                    judge(
                        Spelling { text: meant, occurrences: 1 + usize::from(has_namesake) },
                        Spelling { text: written, occurrences: repeats + usize::from(is_a_name) },
                    )
                });
                sink.revise(place, &|error| match (right, declaration) {
                    (Some(Right::Use), Some(declaration)) => {
                        wording::declaration_misspelt(error, declaration, meant, written, *safety)
                    }
                    (Some(_), _) => wording::surely_meant(error, meant, *safety),
                    (None, _) => error,
                });
            }
        }
    }
}
