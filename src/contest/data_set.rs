//! A judge's data: files from small to the limits, on which all correct solutions agree.
//!
//! The early files hold only random cases, so a solution with a rare mistake keeps some of its
//! score. Each of the last few is searched for until it refutes every model.

use std::iter;

use rayon::prelude::*;

use super::case::{AmbiguityPolicy, BattleInput, MessageInput, TournamentInput, input_of};
use super::generate::{Dice, Generate, Size};
use super::models::{Capacities, Cause, Model, right_output};
use super::reference;
use super::rules::Problem;

/// The files before the last few are spread evenly over these plans.
const EARLY_PLANS: [FilePlan; 7] = [
    FilePlan::random(Size::Small, 3, 100),
    FilePlan::random(Size::Small, 6, 200),
    FilePlan::random(Size::Small, 12, 400),
    FilePlan::random(Size::Mixed, 20, 800),
    FilePlan::random(Size::Mixed, 35, 1500),
    FilePlan::random(Size::Mixed, 50, 3000),
    FilePlan::random(Size::Mixed, 75, 5000),
];
const LAST_PLANS: [FilePlan; 3] = [
    FilePlan::random(Size::Mixed, 100, 7000).refuting_all(),
    FilePlan::random(Size::Mixed, 100, 10_000).refuting_all(),
    FilePlan::random(Size::Max, 100, 10_000).refuting_all(),
];
const UNUSUAL_PLANS: [FilePlan; 2] = [
    FilePlan { is_unusual: true, ..FilePlan::random(Size::Mixed, 6, 200) },
    FilePlan { is_unusual: true, ..FilePlan::random(Size::Mixed, 50, 3000).refuting_all() },
];
/// Cases are tried on the models this many at a time, since some mistakes need earlier cases.
const GROUP: usize = 3;
/// Far more groups than any model takes to be refuted.
const MAX_GROUPS: usize = 20_000;

/// Says which data to make. The same recipe always gives the same files.
#[derive(Clone, Copy)]
pub(crate) struct DataRecipe {
    pub(crate) problem: Problem,
    pub(crate) seed: i64,
    /// The number of ordinary files.
    pub(crate) files: usize,
    /// Whether files of unusual input follow the ordinary ones.
    pub(crate) has_unusual: bool,
}

pub(crate) struct DataSet {
    pub(crate) files: Vec<GeneratedFile>,
    /// One entry for each known mistake.
    pub(crate) coverage: Vec<Coverage>,
}

pub(crate) struct GeneratedFile {
    pub(crate) input: String,
    pub(crate) answer: String,
    pub(crate) cases: usize,
    pub(crate) is_unusual: bool,
}

pub(crate) struct Coverage {
    pub(crate) cause: Cause,
    pub(crate) needs_unusual_input: bool,
    /// The indices of the files that catch the mistake.
    pub(crate) files: Vec<usize>,
}

impl DataRecipe {
    pub(crate) const DEFAULT_FILES: u16 = 10;

    pub(crate) fn make(self) -> DataSet {
        match self.problem {
            Problem::Message => self.make_of::<MessageInput>(),
            Problem::Tournament => self.make_of::<TournamentInput>(),
            Problem::Battle => self.make_of::<BattleInput>(),
        }
    }

    fn make_of<C: Generate + Capacities>(self) -> DataSet {
        let mut dice = Dice::seeded(self.seed);
        let seeded: Vec<_> = self.plans().map(|plan| (plan, dice.within(0..=i64::MAX))).collect();
        let made =
            seeded.into_par_iter().map(|(plan, seed)| plan.make::<C>(&mut Dice::seeded(seed)));
        let (files, refuted): (Vec<_>, Vec<_>) = made.unzip();
        let coverage = Model::<C>::all().into_iter().enumerate().map(|(index, model)| Coverage {
            cause: model.cause,
            needs_unusual_input: model.needs_unusual_input,
            files: (0..files.len()).filter(|&file| refuted[file][index]).collect(),
        });
        DataSet { coverage: coverage.collect(), files }
    }

    fn plans(self) -> impl Iterator<Item = FilePlan> {
        let last = (self.files / 2).clamp(1, LAST_PLANS.len());
        let early = self.files - last;
        let early = (0..early).map(move |file| EARLY_PLANS[file * EARLY_PLANS.len() / early]);
        let unusual = UNUSUAL_PLANS.into_iter().filter(move |_| self.has_unusual);
        early.chain(LAST_PLANS.into_iter().skip(LAST_PLANS.len() - last)).chain(unusual)
    }
}

#[derive(Clone, Copy)]
struct FilePlan {
    size: Size,
    /// Random cases are added until the file has this many, or they have taken up `lines`.
    cases: usize,
    lines: usize,
    refutes_all: bool,
    is_unusual: bool,
}

impl FilePlan {
    const fn random(size: Size, cases: usize, lines: usize) -> Self {
        Self { size, cases, lines, refutes_all: false, is_unusual: false }
    }

    const fn refuting_all(self) -> Self {
        Self { refutes_all: true, ..self }
    }

    /// The file, and for each model whether the file refutes it.
    fn make<C: Generate + Capacities>(self, dice: &mut Dice) -> (GeneratedFile, Vec<bool>) {
        let (models, mut cases) = (Model::<C>::all(), Vec::new());
        if self.refutes_all {
            cases = self.refutations(&models, dice);
        }
        self.fill(&mut cases, dice);
        let (input, is_unusual) = (input_of(&cases), self.is_unusual);
        let answer = reference::answer(&input);
        let right = right_output(&cases);
        let refuted = models.iter().map(|model| model.is_refuted_by(&cases, &right)).collect();
        (GeneratedFile { input, answer, cases: cases.len(), is_unusual }, refuted)
    }

    /// Cases that refute the models which need this file's kind of input.
    fn refutations<C: Generate + Capacities>(self, models: &[Model<C>], dice: &mut Dice) -> Vec<C> {
        let mut pending = Vec::from_iter(models);
        pending.retain(|model| model.needs_unusual_input == self.is_unusual);
        // The arrays are filled below.
        pending.retain(|model| model.filling_input(dice).is_none());
        let mut cases = Vec::new();
        for size in [Size::Small, Size::Mixed].into_iter().cycle().take(MAX_GROUPS) {
            if pending.is_empty() {
                break;
            }
            let group: Vec<_> = (0..GROUP).map(|index| self.case(dice, size, index)).collect();
            let right = right_output(&group);
            if pending.extract_if(.., |model| model.is_refuted_by(&group, &right)).count() > 0 {
                cases.extend(group);
            }
        }
        // Random cases seldom fill an array, except one that holds the cases themselves.
        for capacity in C::capacities().iter().filter(|_| !self.is_unusual) {
            let filling = (capacity.fill)(dice, *capacity.sizes.end());
            cases.extend(filling.into_iter().take(GROUP));
        }
        cases
    }

    /// Except at the limits, no one case takes up most of the file.
    fn fill<C: Generate>(self, cases: &mut Vec<C>, dice: &mut Dice) {
        let mut room = self.lines;
        while cases.len() < self.cases && room > 0 {
            let case: C = self.case(dice, self.size, cases.len());
            if case.lines() <= self.lines / 2 || self.size == Size::Max {
                room = room.saturating_sub(case.lines());
                cases.push(case);
            }
        }
    }

    /// In a file of unusual input every other case is ordinary, so that a program which stops shows.
    fn case<C: Generate>(self, dice: &mut Dice, size: Size, index: usize) -> C {
        let is_unusual = self.is_unusual && index % 2 == 1;
        let mut cases = iter::repeat_with(|| C::generate(dice, size, AmbiguityPolicy::Avoided));
        cases.find(|case| case.oddity().is_some() == is_unusual).expect("the cases never end")
    }
}
