//! Decides whether the evidence for a mistake is enough to name it. A wrong name is worse than none.

use std::mem;

use super::hypothesis::{Hypothesis, Mark, MistakeId};
use super::runner::Observation;
use crate::contest::models::{Cause, Modelled, Outlook};

/// How many fresh cases must turn out as only this mistake predicts.
const FEWEST_FRESH: usize = 5;
/// So many are needed if the mistake predicts no more than that they may go wrong.
const FEWEST_UNCERTAIN: usize = 8;

/// How the cases turned out on which one mistake changes the prediction.
#[derive(Default)]
struct Support {
    exact: usize,
    /// The model predicted a crash, garbage or a lost place, and the run did go wrong.
    broken: usize,
    uncertain: usize,
    /// The program did what it would without the mistake.
    refuted: usize,
    /// The program did something else again.
    otherwise: usize,
}

impl Support {
    fn of<C: Modelled>(
        hypothesis: &Hypothesis<C>,
        mistake: MistakeId,
        observations: &[Observation<C>],
    ) -> Self {
        let (mut support, simpler) = (Self::default(), hypothesis.without(mistake));
        // The words for unusual input still hold if the program copes with some of it.
        let is_strict = !C::mistakes()[mistake].needs_unusual_input;
        for observation in observations {
            let [ours, theirs] = [hypothesis, &simpler]
                .map(|candidate| candidate.forecast(&observation.cases, observation.terminator));
            let is_explained = hypothesis.explains(observation);
            let their_marks = simpler.marks(observation);
            // A run that stops tells of one failure, however many answers it then lacks.
            let (mut is_silent, mut has_stopped) = (false, false);
            let marks = hypothesis.marks(observation);
            for (index, (reply, &mark)) in ours.iter().zip(&marks).enumerate() {
                let was_silent = mem::replace(&mut is_silent, reply.text.trim().is_empty());
                // A failure that the other mistakes allow for as well says nothing of this one.
                let is_own = theirs
                    .get(index)
                    .is_some_and(|simpler_reply| simpler_reply.outlook < reply.outlook);
                match (mark, reply.outlook) {
                    _ if theirs.get(index) == Some(reply) => {}
                    (Mark::Agrees, _) if !is_silent || is_explained && !was_silent => {
                        support.exact += 1;
                    }
                    (Mark::Excused, Outlook::Uncertain) if is_own => support.uncertain += 1,
                    (Mark::Excused, _) if is_own => support.broken += 1,
                    (Mark::Unseen, Outlook::Uncertain) if is_own && !has_stopped => {
                        has_stopped = true;
                        support.broken += 1;
                    }
                    // A lost place may show only in the next case, and at the last case not at all.
                    (Mark::Spared, _)
                        if is_own
                            && is_strict
                            && index + 1 < observation.cases.len()
                            && marks.get(index + 1) != Some(&Mark::Excused) =>
                    {
                        support.refuted += 1;
                    }
                    (Mark::Differs, _) if their_marks.get(index) == Some(&Mark::Agrees) => {
                        support.refuted += 1;
                    }
                    (Mark::Differs, _) => support.otherwise += 1,
                    _ => {}
                }
            }
        }
        support
    }
}

/// `fresh` were made up after the hypothesis was chosen. `survey` were made up with no aim, and
/// so show how much of all that goes wrong the hypothesis leaves open.
pub(super) fn is_confirmed<C: Modelled>(
    hypothesis: &Hypothesis<C>,
    mistake: MistakeId,
    fresh: &[Observation<C>],
    survey: &[Observation<C>],
) -> bool {
    let new = Support::of(hypothesis, mistake, fresh);
    let agreed = new.exact + new.broken + new.uncertain;
    // How many times rarer than the mistake any failure must be that is left unexplained. A
    // wrong answer of a battle is soon met by chance.
    let rarity = if new.exact + new.broken < FEWEST_FRESH {
        30
    } else if C::HAS_TELLING_ANSWERS && new.exact >= FEWEST_FRESH {
        3
    } else {
        10
    };
    let old = Support::of(hypothesis, mistake, survey);
    (new.exact + new.broken >= FEWEST_FRESH || agreed >= FEWEST_UNCERTAIN)
        && new.refuted * 10 <= agreed
        && (new.refuted + new.otherwise) * rarity <= agreed
        && unexplained(hypothesis, survey) * rarity <= old.exact + old.broken + old.uncertain
        && fresh.iter().chain(survey).any(|run| predicts_an_answer(hypothesis, run))
}

/// Mistakes that together let no case through would fit any program that always fails.
fn predicts_an_answer<C: Modelled>(hypothesis: &Hypothesis<C>, run: &Observation<C>) -> bool {
    hypothesis.marks(run).iter().take(run.cases.len()).any(|&mark| mark == Mark::Agrees)
}

/// How many cases did not turn out as predicted.
pub(super) fn unexplained<C: Modelled>(
    hypothesis: &Hypothesis<C>,
    observations: &[Observation<C>],
) -> usize {
    let failed = observations.iter().filter(|observation| !hypothesis.explains(observation));
    failed
        .flat_map(|observation| hypothesis.marks(observation))
        .filter(|&mark| mark == Mark::Differs)
        .count()
}

/// What can be said of the mistake that is also true if one of the rivals is right.
pub(super) fn cause<C: Modelled>(mistake: MistakeId, rivals: &[Hypothesis<C>]) -> Option<Cause> {
    let ours = &C::mistakes()[mistake];
    if rivals.iter().all(|rival| rival.mistakes().any(|mistake| mistake.cause.id == ours.cause.id))
    {
        return Some(ours.cause.clone());
    }
    let is_shared =
        |rival: &Hypothesis<C>| rival.mistakes().any(|mistake| mistake.family == ours.family);
    rivals.iter().all(is_shared).then(|| ours.family.clone())
}
