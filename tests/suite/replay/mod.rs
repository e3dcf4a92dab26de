//! `rbc replay`: the command, and the data on its page. `tests/browser` tests the page itself.

mod command;
mod limits;
mod scenes;

use serde_json::Value;

use crate::support::{in_english, pipe};

const DUEL: &str = "BATTLE\nAnt 0 0 90\nBee 0 50 0\n1 Ant SHOOT\nEND\n";

/// The battles on a page, as its script reads them.
fn scenes_on(page: &str) -> Vec<Value> {
    let (_, rest) = page.split_once(r#"id="scenes">"#).unwrap();
    let (json, _) = rest.split_once("</script>").unwrap();
    serde_json::from_str::<Vec<Value>>(json).unwrap().into_iter().map(in_english).collect()
}

fn page_of(script: &str) -> String {
    pipe(&["replay", "-", "-o", "-"], script).output()
}
