//! A model solution: a plain program for one problem, with flaws that can be switched on.

use std::mem::discriminant;

use super::mistake::KnownMistake;
use crate::contest::case::ContestCase;
use crate::syntax::Terminator;

/// A problem that has model solutions.
pub(crate) trait Modelled: ContestCase + 'static {
    type Flaw: Copy + 'static;
    /// What a solution may wrongly keep from one case to the next.
    type Memory: Default;

    /// Whether two different mistakes seldom give the same wrong answer.
    const HAS_TELLING_ANSWERS: bool = true;
    /// How much work a line of input is for a model, where a match of a tournament is 1.
    const WORK_OF_A_LINE: usize = 5;

    /// If a mistake has several forms, the one that is hardest to notice comes last.
    fn mistakes() -> &'static [KnownMistake<Self::Flaw>];

    fn reply(&self, solution: &mut Solution<Self>) -> Reply;

    /// What the solution does after the last case.
    fn last_reply(solution: &Solution<Self>, terminator: Terminator) -> Reply;

    /// What is true of the case, each as a clause such as "a hit is head-on".
    fn features(&self) -> Vec<String>;

    fn terminator_expected_by(_: &Solution<Self>) -> Terminator {
        Self::PROBLEM.terminator()
    }

    /// The case as a solution that misreads the format expects it, which may not be legal.
    fn rewritten_for(self, _: &Solution<Self>) -> Self {
        self
    }
}

/// How far the program that a model stands for can be predicted on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outlook {
    /// The program prints the text.
    Exact,
    /// The program reads outside an array or leaves the rules behind, so it may print something else.
    Uncertain,
    /// The program prints something other than the text.
    Garbled,
    /// The program loses its place in the input, and may do anything but go on rightly.
    Lost,
    Crashes,
}

/// What a model does on one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reply {
    /// Where the outlook is not exact, this is what the program would print if all went well.
    pub(crate) text: String,
    pub(crate) outlook: Outlook,
}

impl Reply {
    pub(super) fn exact(text: impl Into<String>) -> Self {
        Self { text: text.into(), outlook: Outlook::Exact }
    }

    /// Whether nothing can be said of the cases that follow.
    pub(crate) fn ends_the_run(&self) -> bool {
        self.outlook >= Outlook::Lost
    }
}

/// A model solution during one run. With no flaws, it is right.
pub(crate) struct Solution<C: Modelled> {
    pub(super) flaws: Vec<C::Flaw>,
    pub(super) memory: C::Memory,
    /// How many cases the solution has answered.
    pub(super) answered: usize,
    pub(super) has_quit: bool,
}

impl<C: Modelled> Solution<C> {
    pub(crate) fn new(flaws: impl IntoIterator<Item = C::Flaw>) -> Self {
        let flaws = flaws.into_iter().collect();
        Self { flaws, memory: C::Memory::default(), answered: 0, has_quit: false }
    }

    /// A reply to each case, and one to the terminator. Blanks that end a line are left out.
    pub(crate) fn replies(
        mut self,
        cases: &[C],
        terminator: Terminator,
    ) -> impl Iterator<Item = Reply> {
        (0..=cases.len()).map(move |index| {
            let mut reply = match cases.get(index) {
                _ if self.has_quit => Reply::exact(""),
                Some(case) => case.reply(&mut self),
                None => C::last_reply(&self, terminator),
            };
            self.answered += 1;
            if reply.text.contains(" \n") {
                reply.text = reply.text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
            }
            reply
        })
    }

    /// Tests for a flaw that holds no value. [`setting!`] finds the others.
    pub(super) fn has(&self, flaw: C::Flaw) -> bool {
        self.flaws.iter().any(|own| discriminant(own) == discriminant(&flaw))
    }
}

/// The value in the first of the flaws that matches the pattern.
macro_rules! setting {
    ($flaws:expr, $pattern:pat => $value:expr) => {
        $flaws.iter().find_map(|flaw| if let $pattern = *flaw { Some($value) } else { None })
    };
}
pub(super) use setting;
