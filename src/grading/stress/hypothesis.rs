//! A guess at a program's mistakes, and how well it predicts what the program did.

use std::cell::LazyCell;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use super::runner::{Observation, filled_lines};
use crate::contest::comparison::Comparison;
use crate::contest::models::{KnownMistake, Modelled, Outlook, Reply, Solution};
use crate::syntax::Terminator;

/// An index into the problem's list of mistakes.
pub(super) type MistakeId = usize;

/// The models that have the same cause as this one, itself included.
pub(super) fn forms_of<C: Modelled>(mistake: MistakeId) -> impl Iterator<Item = MistakeId> {
    let all = C::mistakes();
    (0..all.len()).filter(move |&id| all[id].cause == all[mistake].cause)
}

/// A set of mistakes that a program may have. The empty set says that the program is right.
#[derive(Clone)]
pub(super) struct Hypothesis<C> {
    /// The ids are in ascending order.
    mistakes: Vec<MistakeId>,
    problem: PhantomData<C>,
}

/// How the prediction for one case, or for the terminator, turned out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Agrees,
    /// The program was right where the model says that it may go wrong.
    Doubted,
    /// The program went wrong where the model says that it will or may, but not how.
    Excused,
    /// The model loses its place, and yet the program went on rightly.
    Spared,
    Differs,
    /// The program was cut short before it had printed this.
    Unseen,
    /// All of the output is as predicted, but the program did not end well.
    BadEnd,
}

impl<C> PartialEq for Hypothesis<C> {
    fn eq(&self, other: &Self) -> bool {
        self.mistakes == other.mistakes
    }
}

impl<C: Modelled> Hypothesis<C> {
    pub(super) fn of(mistakes: impl IntoIterator<Item = MistakeId>) -> Self {
        let mut mistakes: Vec<_> = mistakes.into_iter().collect();
        mistakes.sort_unstable();
        mistakes.dedup();
        Self { mistakes, problem: PhantomData }
    }

    pub(super) fn ids(&self) -> &[MistakeId] {
        &self.mistakes
    }

    pub(super) fn mistakes(&self) -> impl Iterator<Item = &'static KnownMistake<C::Flaw>> {
        self.mistakes.iter().map(|&id| &C::mistakes()[id])
    }

    pub(super) fn with(&self, mistake: MistakeId) -> Self {
        Self::of(self.mistakes.iter().copied().chain([mistake]))
    }

    pub(super) fn without(&self, mistake: MistakeId) -> Self {
        Self::of(self.mistakes.iter().copied().filter(|&other| other != mistake))
    }

    fn solution(&self) -> Solution<C> {
        Solution::new(self.mistakes().map(|mistake| mistake.flaw))
    }

    /// The terminator that such a program needs, which may not be the legal one.
    pub(super) fn terminator(&self) -> Terminator {
        C::terminator_expected_by(&self.solution())
    }

    /// The case as such a program needs it, which may not be legal.
    pub(super) fn rewrite(&self, case: C) -> C {
        case.rewritten_for(&self.solution())
    }

    /// The replies up to the first after which nothing can be predicted.
    pub(super) fn forecast(&self, cases: &[C], terminator: Terminator) -> Vec<Reply> {
        let mut is_over = false;
        let replies = self.solution().replies(cases, terminator);
        replies.take_while(|reply| !std::mem::replace(&mut is_over, reply.ends_the_run())).collect()
    }

    pub(super) fn explains(&self, observation: &Observation<C>) -> bool {
        if self.mistakes.is_empty() && observation.is_legal {
            return !observation.fails();
        }
        let stop_at_miss = |mark| match mark {
            Mark::Differs | Mark::BadEnd => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        self.mark(observation, stop_at_miss).is_continue()
    }

    /// Whether the hypothesis accounts for a failure without having said what the program would print.
    pub(super) fn excuses_any(&self, observations: &[Observation<C>]) -> bool {
        observations.iter().any(|observation| self.marks(observation).contains(&Mark::Excused))
    }

    /// Whether the program is wrong somewhere, and not as predicted. A right answer where a wrong
    /// one was predicted is only a fault of the model.
    pub(super) fn leaves_a_failure_open(&self, observation: &Observation<C>) -> bool {
        let is_open =
            |marks| matches!(marks, (Mark::Differs | Mark::BadEnd, right) if right != Mark::Agrees);
        !self.explains(observation)
            && (self.mistakes.is_empty()
                || self
                    .marks(observation)
                    .into_iter()
                    .zip(Self::of([]).marks(observation))
                    .any(is_open))
    }

    pub(super) fn marks(&self, observation: &Observation<C>) -> Vec<Mark> {
        let mut marks = Vec::new();
        _ = self.mark(observation, |mark| {
            marks.push(mark);
            ControlFlow::Continue(())
        });
        marks
    }

    /// Marks each reply in turn, as far as the model goes, and then the lines that are left over.
    pub(super) fn mark(
        &self,
        observation: &Observation<C>,
        mut take: impl FnMut(Mark) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let &Observation { ref cases, terminator, ref output, is_cut_short, .. } = observation;
        let (mut rest, mut is_complete, mut may_crash) = (output.as_str(), true, false);
        let is_in_step = LazyCell::new(|| self.is_in_step(observation));
        for (index, reply) in self.solution().replies(cases, terminator).enumerate() {
            let is_last = index == cases.len();
            let has_stopped = is_cut_short && reply.text.starts_with(rest);
            let agrees = consume(&mut rest, &reply.text) && (!is_last || rest.is_empty());
            is_complete &= agrees || !has_stopped;
            may_crash |= reply.outlook == Outlook::Uncertain && !agrees;
            take(match reply.outlook {
                Outlook::Crashes if has_stopped => return take(Mark::Excused),
                Outlook::Crashes => Mark::Differs,
                Outlook::Garbled if agrees => Mark::Differs,
                Outlook::Garbled if !is_cut_short && *is_in_step => Mark::Excused,
                Outlook::Garbled if !is_cut_short => return take(Mark::Excused),
                Outlook::Lost if !*is_in_step => return take(Mark::Excused),
                Outlook::Lost if agrees => Mark::Spared,
                Outlook::Lost if index + 1 == cases.len() => Mark::Excused,
                _ if is_last && is_cut_short && may_crash => Mark::Excused,
                _ if is_last && is_cut_short && is_complete && agrees => Mark::BadEnd,
                _ if is_last && is_cut_short => Mark::Differs,
                Outlook::Uncertain if agrees => Mark::Doubted,
                _ if agrees => Mark::Agrees,
                _ if has_stopped => Mark::Unseen,
                Outlook::Uncertain => Mark::Excused,
                Outlook::Exact | Outlook::Garbled | Outlook::Lost => Mark::Differs,
            })?;
        }
        // Without this, a model that prints nothing would be wrong only once in a run.
        rest.lines().take(cases.len()).skip(1).try_for_each(|_| take(Mark::Differs))
    }

    /// Whether the program printed a line for each that is due, as one that is lost would not.
    fn is_in_step(&self, observation: &Observation<C>) -> bool {
        // By its own count alone, a model that miscounts the lines would excuse whatever follows.
        if !observation.may_be_out_of_step {
            return !observation.is_cut_short;
        }
        let replies = self.solution().replies(&observation.cases, observation.terminator);
        filled_lines(&observation.output)
            == replies.map(|reply| filled_lines(&reply.text)).sum::<usize>()
    }
}

/// Whether a judge could tell the two hypotheses apart on this input.
pub(super) fn differ<C: Modelled>(one: &Hypothesis<C>, other: &Hypothesis<C>, cases: &[C]) -> bool {
    let [one, other] =
        [one, other].map(|candidate| candidate.forecast(cases, C::PROBLEM.terminator()));
    let doubt =
        |replies: &[Reply]| replies.iter().position(|reply| reply.outlook != Outlook::Exact);
    let text =
        |replies: &[Reply]| replies.iter().map(|reply| reply.text.as_str()).collect::<String>();
    one != other
        && (doubt(&one) != doubt(&other)
            || !Comparison::Lenient.is_same(&text(&one), &text(&other)))
}

/// Takes as many lines off the front of the output as the text has, and tells whether they match.
fn consume(output: &mut &str, text: &str) -> bool {
    if let Some(rest) = output.strip_prefix(text) {
        *output = rest;
        return true;
    }
    let is_the_end = *output == text.trim_end();
    for _ in text.lines() {
        *output = output.split_once('\n').map_or("", |(_, rest)| rest);
    }
    is_the_end
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::case::{AmbiguityPolicy, BattleInput, input_of};
    use crate::contest::generate::{Dice, Generate, Size};
    use crate::contest::reference;
    use crate::grading::stress::runner::Evidence;

    #[test]
    fn a_model_that_miscounts_the_lines_does_not_take_the_program_for_lost() {
        let dice = &mut Dice::seeded(1);
        let battle = || BattleInput::generate(dice, Size::Small, AmbiguityPolicy::Avoided);
        let cases: Vec<_> = std::iter::repeat_with(battle).take(50).collect();
        let input = input_of(&cases);
        let (expected, stdout) = (reference::answer(&input), reference::answer(&input));
        let evidence = Evidence {
            input,
            expected,
            stdout,
            stderr: String::new(),
            fault: None,
            has_right_output: true,
        };
        let run = Observation::new(cases, Terminator::TwoZeros, true, evidence);
        let ids = ["angle_left_unread", "no_line_for_no_winner"].map(|id| {
            BattleInput::mistakes().iter().position(|mistake| mistake.cause.id == id).unwrap()
        });
        assert!(Hypothesis::of(ids).is_in_step(&run));
    }
}
