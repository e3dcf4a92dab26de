//! A mistake: the switch that makes a model solution commit it, and the words that name it.

use crate::diagnostic::capitalised;
use crate::language::tr;

/// What a student is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cause {
    /// The id stays the same in later releases.
    pub(crate) id: &'static str,
    /// A sentence, without its full stop, that says what the program does wrong.
    pub(crate) mistake: String,
    /// The mistake, and then what is right.
    pub(crate) text: String,
}

impl Cause {
    pub(crate) fn new(id: &'static str, mistake: &str, right: &str) -> Self {
        let text = tr!("{mistake}. {right}", mistake = capitalised(mistake), right);
        Self { id, mistake: mistake.into(), text }
    }
}

/// One form of a mistake. Several forms share an id where programs differ in what else follows
/// from the same mistake.
pub(crate) struct KnownMistake<F> {
    pub(crate) flaw: F,
    pub(crate) cause: Cause,
    /// What the mistake has in common with those that are most like it.
    pub(crate) family: Cause,
    pub(crate) needs_unusual_input: bool,
    /// The flaw only changes what other mistakes lead to, and is never reported.
    pub(crate) is_harmless: bool,
}

impl<F> KnownMistake<F> {
    /// Something that right solutions do too. Without it, its effects beside a mistake would be
    /// blamed on a second one.
    pub(super) fn habit(id: &'static str, flaw: F, mistake: &str) -> Self {
        let cause = Cause::new(id, mistake, tr!("That is not a mistake."));
        Self { flaw, family: cause.clone(), cause, needs_unusual_input: false, is_harmless: true }
    }
}

/// Builds a problem's list of mistakes, a family at a time.
pub(super) struct Family<'a, F> {
    list: &'a mut Vec<KnownMistake<F>>,
    shared: Cause,
    right: &'static str,
    needs_unusual_input: bool,
}

impl<'a, F> Family<'a, F> {
    pub(super) fn new(
        list: &'a mut Vec<KnownMistake<F>>,
        id: &'static str,
        mistake: &str,
        right: &'static str,
    ) -> Self {
        Self { list, shared: Cause::new(id, mistake, right), right, needs_unusual_input: false }
    }

    /// Only unusual input shows the mistakes that are added from here on.
    pub(super) fn unusual(&mut self) -> &mut Self {
        self.needs_unusual_input = true;
        self
    }

    /// Adds a mistake, with a flaw for each form that it takes.
    pub(super) fn add(
        &mut self,
        id: &'static str,
        flaws: impl IntoIterator<Item = F>,
        mistake: &str,
    ) -> &mut Self {
        let cause = Cause::new(id, mistake, self.right);
        self.push(&cause, flaws)
    }

    /// Adds forms of the mistake that the family's own words describe.
    pub(super) fn forms(&mut self, flaws: impl IntoIterator<Item = F>) -> &mut Self {
        self.push(&self.shared.clone(), flaws)
    }

    fn push(&mut self, cause: &Cause, flaws: impl IntoIterator<Item = F>) -> &mut Self {
        self.list.extend(flaws.into_iter().map(|flaw| KnownMistake {
            flaw,
            cause: cause.clone(),
            family: self.shared.clone(),
            needs_unusual_input: self.needs_unusual_input,
            is_harmless: false,
        }));
        self
    }
}
