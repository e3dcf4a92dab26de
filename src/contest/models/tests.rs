use std::iter;

use super::*;
use crate::contest::case::{AmbiguityPolicy, BattleInput, MessageInput, TournamentInput, input_of};
use crate::contest::generate::{Generate, Size};
use crate::contest::reference;

fn cases<C: Generate>(dice: &mut Dice, size: Size, count: usize) -> Vec<C> {
    iter::repeat_with(|| C::generate(dice, size, AmbiguityPolicy::Avoided)).take(count).collect()
}

#[test]
fn without_flaws_the_models_are_right() {
    fn check<C: Generate + Modelled>(count: usize) {
        let cases = cases::<C>(&mut Dice::seeded(1), Size::Mixed, count);
        let answer = reference::answer(&input_of(&cases));
        let right: String = answer.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        assert_eq!(right_output(&cases), right);
        let mut replies = Solution::new([]).replies(&cases, C::PROBLEM.terminator());
        assert!(replies.all(|reply| reply.outlook == Outlook::Exact));
    }
    check::<MessageInput>(100);
    check::<TournamentInput>(30);
    check::<BattleInput>(300);
}

#[test]
fn every_model_is_refuted_by_the_input_that_it_needs() {
    fn survivors<C: Generate + Capacities>() -> Vec<&'static str> {
        let (mut models, dice) = (Model::<C>::all(), &mut Dice::seeded(1));
        models.retain(|model| {
            let Some(cases) = model.filling_input(dice) else { return true };
            let is_fair =
                |case: &C| case.is_legal(AmbiguityPolicy::Avoided) && case.oddity().is_none();
            assert!(cases.iter().all(is_fair), "{}", model.cause.id);
            !model.is_refuted_by(&cases, &right_output(&cases))
        });
        for size in [Size::Small, Size::Mixed].repeat(100) {
            let all = cases::<C>(dice, size, if models.is_empty() { 0 } else { 30 });
            let ordinary: Vec<_> =
                all.iter().filter(|case| case.oddity().is_none()).cloned().collect();
            let (right, all_right) = (right_output(&ordinary), right_output(&all));
            models.retain(|model| {
                let is_refuted = model.is_refuted_by(&ordinary, &right);
                assert!(!(is_refuted && model.needs_unusual_input), "{}", model.cause.id);
                !(is_refuted || model.needs_unusual_input && model.is_refuted_by(&all, &all_right))
            });
        }
        models.iter().map(|model| model.cause.id).collect()
    }
    assert_eq!(survivors::<MessageInput>(), [""; 0]);
    assert_eq!(survivors::<TournamentInput>(), [""; 0]);
    assert_eq!(survivors::<BattleInput>(), [""; 0]);
}

#[test]
fn each_model_of_a_problem_has_its_own_id() {
    fn repeated<C: Capacities>() -> Vec<&'static str> {
        let mut ids: Vec<_> = Model::<C>::all().iter().map(|model| model.cause.id).collect();
        ids.sort_unstable();
        ids.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect()
    }
    assert_eq!(repeated::<MessageInput>(), [""; 0]);
    assert_eq!(repeated::<TournamentInput>(), [""; 0]);
    assert_eq!(repeated::<BattleInput>(), [""; 0]);
}
