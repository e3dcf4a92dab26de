//! The grammars in `editors/` know every word of the language. `.ci/editors` tests how they colour.

use std::collections::BTreeSet;
use std::fs;

use crate::support::project_path;

/// Each grammar, and what starts a comment in it.
const GRAMMARS: [(&str, &str); 2] =
    [("editors/vscode/src/grammar.ts", "/"), ("editors/vim/syntax/rbc.vim", "\"")];

fn read(path: &str) -> String {
    fs::read_to_string(project_path(path)).unwrap()
}

fn words(text: &str) -> BTreeSet<&str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').collect()
}

fn assert_has_all(path: &str, text: &str, wanted: &BTreeSet<&str>) {
    let known = words(text);
    let missing: Vec<_> = wanted.difference(&known).collect();
    assert!(missing.is_empty(), "{path} lacks {missing:?}");
}

#[test]
fn the_grammars_know_every_keyword_action_move_and_operator_word() {
    let pest = read("grammar/rbc.pest");
    let wanted: BTreeSet<_> =
        pest.split("^\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(["WHILE", "IMAGINE", "SHOOT", "rock", "NOT"].iter().all(|it| wanted.contains(it)));
    for (path, comment) in GRAMMARS {
        let grammar = read(path);
        let code = grammar.lines().filter(|line| !line.trim_start().starts_with(comment));

        assert_has_all(path, &code.collect::<Vec<_>>().join("\n"), &wanted);
    }
}

#[test]
fn the_grammars_know_every_built_in_function() {
    let source = read("src/analysis/builtins.rs");
    let table = source.split("\nbuiltins! {").nth(1).unwrap().split("\n}").next().unwrap();
    let wanted: BTreeSet<_> =
        table.lines().filter_map(|row| row.split(['"', '(']).nth(1)).collect();
    assert!(["time", "x", "throw"].iter().all(|it| wanted.contains(it)));
    for (path, _) in GRAMMARS {
        // Only their own list counts, as names such as `message` also stand elsewhere.
        let grammar = read(path);
        let list = grammar.split("\n\n").find(|paragraph| words(paragraph).contains("abs"));
        assert_has_all(path, list.unwrap(), &wanted);
    }
}
