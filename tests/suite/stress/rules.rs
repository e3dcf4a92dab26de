//! Generated battles are decided by the rules, not by noise.

use std::collections::BTreeSet;

use rbc::{BattleOutcome, Options, Outcome};

use super::{generate, planted};

fn battles(input: &str) -> Vec<BattleOutcome> {
    let output = rbc::run(input, &Options::new());
    let battles = output.outcomes().iter().filter_map(|outcome| match outcome {
        Outcome::Battle(battle) => Some(battle.clone()),
        _ => None,
    });
    battles.collect()
}

fn won_by_a_hit(input: &str) -> Vec<BattleOutcome> {
    let mut battles = battles(input);
    battles.retain(|battle| battle.winner().is_some() && battle.destroyed().next().is_some());
    battles
}

#[test]
fn at_least_a_quarter_of_battles_are_won_by_a_hit() {
    assert!(won_by_a_hit(&generate("battle", "small", 400, 0)).len() >= 100);
    assert!(won_by_a_hit(&generate("battle", "max", 20, 0)).len() >= 5);
}

#[test]
fn winning_hits_fall_at_every_fraction_and_after_the_last_second() {
    let won = won_by_a_hit(&generate("battle", "small", 400, 0));
    let times: Vec<_> = won.iter().flat_map(BattleOutcome::destroyed).map(|it| it.time()).collect();
    let fractions: BTreeSet<_> = times.iter().map(|time| format!("{:.2}", time.fract())).collect();
    assert_eq!(Vec::from_iter(fractions), ["0.00", "0.33", "0.50", "0.67"]);
    assert!(times.iter().any(|&time| time > 35.0));
}

#[test]
fn gen_unlike_stress_lets_the_wall_rule_and_rounding_ties_decide() {
    for (kind, size, cases, reading) in
        [("battle", "small", 2000, "StopsOnArrival"), ("tournament", "mixed", 50, "RoundsHalfUp")]
    {
        let input = generate(kind, size, cases, 0);
        assert_ne!(planted(&[kind], &input).unwrap(), planted(&[kind, reading], &input).unwrap());
    }
}
