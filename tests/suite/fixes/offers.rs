//! Any fix that is offered, safe or not, removes its diagnostic and adds no error to its line.

use serde_json::Value;

use super::typos::{Typo, typos};
use super::{Batch, newcomers};
use crate::support::with_edits;

fn number(value: &Value) -> usize {
    usize::try_from(value.as_u64().unwrap()).unwrap()
}

fn assert_fixes_hold(scripts: &[String]) {
    let before = Batch::new(scripts).check(&[]);
    let mut offers = Vec::new();
    for (script, found) in scripts.iter().zip(&before) {
        let fixable = found.iter().filter(|it| !it["fix"].is_null());
        offers.extend(fixable.map(|it| (script, found, it, with_edits(script, &it["fix"]))));
    }
    assert!(offers.len() > scripts.len() / 3, "only {} fixes", offers.len());
    let after = Batch::new(offers.iter().map(|(.., edited)| edited)).check(&[]);
    for ((script, before, fixed, edited), after) in offers.into_iter().zip(after) {
        let first = number(&fixed["line"]);
        let lines = first..first + 1 + edited.lines().count() - script.lines().count();
        let others = before.iter().filter(|it| it["line"] == first && *it != fixed);
        let mut others: Vec<_> = others.map(|it| &it["code"]).collect();
        for left in after.iter().filter(|it| lines.contains(&number(&it["line"]))) {
            match others.iter().position(|&code| *code == left["code"]) {
                Some(index) => _ = others.remove(index),
                None => assert!(
                    left["severity"] == "warning" && left["code"] != fixed["code"],
                    "{edited}\nfollows {fixed}\nand has {left}"
                ),
            }
        }
    }
}

#[test]
fn the_fixes_of_typos_hold() {
    assert_fixes_hold(&typos(300).iter().map(Typo::script).collect::<Vec<_>>());
}

#[test]
fn the_fixes_of_what_newcomers_type_hold() {
    assert_fixes_hold(&newcomers::scripts());
}
