//! Replays that are too large to be useful. The endless scripts show that recording stops.

use super::{page_of, scenes_on};
use crate::support::pipe;

const PICK_ONE: &str =
    " help: choose one battle with `--case N`; `rbc run --format json` shows their numbers\n";

fn refusal(script: &str) -> String {
    let run = pipe(&["replay", "-", "-o", "-", "--max-steps", "0"], script);
    assert_eq!(run.stdout, "");
    run.complaint(2)
}

fn battles(head: &str, orders: u32) -> String {
    format!("{head} {{\nBATTLE\nA 0 0 0\nREPEAT {orders} {{ A STOP }}\nEND QUIET\n}}\n")
}

#[test]
fn an_endless_battle_is_refused() {
    assert_eq!(
        refusal("A 0 0 0\nWHILE TRUE { A SHOOT }\n"),
        "error: case 1 has more than 10,000 events, too many for a useful replay\n \
         help: `rbc trace` with `--case 1` shows it as text; `--case N` replays another battle\n"
    );
}

#[test]
fn endless_short_battles_are_refused() {
    assert_eq!(
        refusal(&battles("WHILE TRUE", 0)),
        format!(
            "error: there are more than 1,000 battles, too many for a useful replay\n{PICK_ONE}"
        )
    );
}

#[test]
fn endless_long_battles_are_refused() {
    let error = "the battles have more than 100,000 events, too many for a useful replay";
    assert_eq!(refusal(&battles("WHILE TRUE", 9000)), format!("error: {error}\n{PICK_ONE}"));
}

#[test]
fn the_limits_themselves_fit() {
    assert_eq!(scenes_on(&page_of(&battles("REPEAT 1000", 0))).len(), 1000);
    let scenes = scenes_on(&page_of(&battles("REPEAT 1", 9999)));
    assert_eq!(scenes[0]["entries"].as_array().unwrap().len(), 10_000);
}

#[test]
fn battles_that_are_not_picked_do_not_count() {
    let script = battles("REPEAT 1", 20_000) + &battles("REPEAT 2000", 0);
    let page = pipe(&["replay", "-", "-o", "-", "--case", "1500"], script).output();
    assert_eq!(scenes_on(&page)[0]["case"], 1500);
}
