//! `rbc gen`: legal, repeatable, and at the contest's limits.

use std::collections::BTreeSet;
use std::io::Read;
use std::process::Stdio;

use proptest::prelude::*;

use super::{KINDS, generate, planted};
use crate::support::{Folder, pipe, seeded};

#[track_caller]
fn assert_legal(input: &str) {
    assert_eq!(pipe(&["check", "--contest", "-"], input).status, 0);
}

/// The two numbers of each header, the terminator left out.
fn headers(input: &str) -> Vec<(u32, u32)> {
    let pairs = input.lines().filter_map(|line| line.split_once(' '));
    let numbers = pairs.filter_map(|(one, other)| one.parse().ok().zip(other.parse().ok()));
    numbers.filter(|&header| header != (0, 0)).collect()
}

fn ends<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> (T, T) {
    let values = BTreeSet::from_iter(values);
    (*values.first().unwrap(), *values.last().unwrap())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn input_is_legal_and_another_solution_agrees_on_it(
        kind in prop::sample::select(&KINDS[..]),
        size in prop::sample::select(&["small", "mixed"][..]),
        seed: i64,
    ) {
        let input = generate(kind, size, 20, seed);
        assert_legal(&input);
        prop_assert_eq!(Some(pipe(&[], &input).output()), planted(&[kind], &input));
    }
}

#[test]
fn the_seed_alone_decides_the_input() {
    for kind in KINDS {
        let [first, again, other] = [7, 7, -7].map(|seed| generate(kind, "mixed", 5, seed));
        assert_eq!(first, again);
        assert_ne!(first, other);
    }
}

#[test]
fn max_is_at_every_upper_limit() {
    let battles = generate("battle", "max", 5, 0);
    assert_legal(&battles);
    assert_eq!(headers(&battles), [(10, 1000); 5]);

    let messages = generate("message", "max", 100, 0);
    assert_legal(&messages);
    assert_eq!(messages.lines().filter(|line| line.len() == 200).count(), 100);

    let tournament = generate("tournament", "max", 1, 0);
    assert!(tournament.starts_with("100 100\n"));
    assert_eq!(tournament.lines().count(), 495_002);
}

#[test]
fn mixed_battles_reach_both_ends_of_each_limit() {
    let input = generate("battle", "mixed", 500, 0);
    assert_eq!(ends(headers(&input).iter().map(|header| header.0)), (1, 10));
    assert_eq!(ends(headers(&input).iter().map(|header| header.1)), (1, 1000));

    let lines = input.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    let (orders, tanks): (Vec<_>, Vec<_>) =
        lines.filter(|fields| fields.len() > 2).partition(|it| it[0].parse::<u8>().is_ok());
    let number = |field: &str| field.parse::<i32>().unwrap();
    assert_eq!(ends(orders.iter().map(|order| number(order[0]))), (0, 30));
    assert_eq!(ends(tanks.iter().map(|tank| tank[0].len())), (1, 10));
    assert_eq!(ends(tanks.iter().map(|tank| number(tank[1]))), (0, 120));
    assert_eq!(ends(tanks.iter().map(|tank| number(tank[2]))), (0, 120));
    let angles: BTreeSet<_> =
        orders.iter().filter_map(|it| it.get(3).copied()).map(number).collect();
    let (usual, full): (Vec<_>, Vec<_>) =
        angles.into_iter().partition(|it| (-270..=270).contains(it));
    assert_eq!(usual, [-270, -180, -90, 0, 90, 180, 270]);
    assert!(full.contains(&360) && full.contains(&-810), "{full:?}");
}

#[test]
fn mixed_tournaments_reach_both_ends_of_each_limit() {
    let input = generate("tournament", "mixed", 100, 0);
    assert_eq!(ends(headers(&input).iter().map(|header| header.0)), (1, 100));
    assert_eq!(ends(headers(&input).iter().map(|header| header.1)), (1, 100));
    let answer = pipe(&[], &input).output();
    for average in ["-", "0.000", "1.000"] {
        assert!(answer.lines().any(|line| line == average), "{average}");
    }
}

#[test]
fn mixed_messages_hold_every_character_and_blanks_at_both_ends() {
    let input = generate("message", "mixed", 100, 0);
    let texts: Vec<_> = input.lines().skip(1).step_by(3).collect();
    assert_eq!(ends(texts.iter().map(|text| text.len())), (1, 200));
    let allowed: BTreeSet<_> = (' '..='~').filter(|it| !it.is_ascii_lowercase()).collect();
    assert_eq!(texts.concat().chars().collect::<BTreeSet<_>>(), allowed);
    assert!(texts.iter().any(|text| text.starts_with(' ') && !text.ends_with(' ')));
    assert!(texts.iter().any(|text| text.ends_with(' ') && !text.starts_with(' ')));
    assert!(texts.iter().any(|text| text.trim().is_empty()));
}

#[test]
fn output_is_streamed_and_a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    let mut command = folder.command(&["gen", "battle", "--cases", "1000000000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
