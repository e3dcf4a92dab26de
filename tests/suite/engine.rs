//! The engine agrees with the naive simulator.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rbc::{Options, Outcome};

use crate::naive::{Action, Hit, Scenario};
use crate::support::{pipe, seeded};

/// Tanks crowd a small square, often in a corner, so that they meet, hit and reach walls.
fn scenario() -> impl Strategy<Value = Scenario> {
    let square =
        (select(&[2i64, 3, 5, 13][..]), select(&[0i64, 5, 12][..]), select(&[0i64, 5, 12][..]));
    let places = square.prop_flat_map(|(side, left, bottom)| {
        let (left, bottom) = (left.min(13 - side), bottom.min(13 - side));
        let all: Vec<_> =
            (0..side * side).map(|n| [10 * (left + n / side), 10 * (bottom + n % side)]).collect();
        let most = all.len().min(12);
        subsequence(all, 1..=most).prop_shuffle()
    });
    let action = prop_oneof![
        3 => Just(Action::Move),
        1 => Just(Action::Stop),
        3 => Just(Action::Shoot),
        3 => (-5..=5i64).prop_map(|quarters| Action::Turn(90 * quarters)),
    ];
    let pause = select(&[0i64, 0, 0, 0, 0, 1, 1, 2, 7][..]);
    let orders = prop::collection::vec((pause, any::<Index>(), action), 0..40);
    (places, prop::array::uniform12(0..4i64), orders).prop_map(|(places, facings, orders)| {
        let mut second = 0;
        let orders = orders.into_iter().map(|(pause, tank, action)| {
            second += pause;
            (second, tank.index(places.len()), action)
        });
        let orders = orders.collect();
        Scenario {
            tanks: places.iter().zip(facings).map(|(&[x, y], it)| [x, y, 90 * it]).collect(),
            orders,
        }
    })
}

#[expect(clippy::cast_possible_truncation, reason = "the values are small whole numbers")]
fn sixths(value: f64) -> i64 {
    (value * 6.0).round() as i64
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn survivors_and_each_hits_time_place_and_shooters_agree(scenario in scenario()) {
        let output = rbc::run(scenario.script(), &Options::new());
        let [Outcome::Battle(battle)] = output.outcomes() else { panic!("{output:?}") };
        let hits = battle.destroyed().map(|hit| Hit {
            sixth: sixths(hit.time()),
            tank: hit.tank().to_owned(),
            place: [sixths(hit.place().0), sixths(hit.place().1)],
            by: hit.by().map(|it| (it.tank().to_owned(), it.fired().into(), it.line().try_into().unwrap())).collect(),
        });
        prop_assert_eq!((battle.survivors().map(str::to_owned).collect(), hits.collect()), scenario.play());
    }
}

/// `rbc run` plays battles unobserved, and takes their orders in runs.
#[test]
fn the_fast_path_leaves_the_same_survivors() {
    let mut runner = TestRunner::new(seeded(1));
    let (mut script, mut expected) = (String::new(), Vec::new());
    for _ in 0..1500 {
        let scenario = scenario().new_tree(&mut runner).unwrap().current();
        script.extend([&scenario.script(), "PRINT tanks()\n"]);
        expected.push(format!("[{}]", scenario.play().0.join(", ")));
    }
    let output = pipe(&[], script).output();
    assert_eq!(output.lines().skip(1).step_by(2).collect::<Vec<_>>(), expected);
}
