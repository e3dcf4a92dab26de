//! The catalogue translates every sentence of the product, and no other.

mod extract;

use std::collections::BTreeSet;
use std::path::Path;

use polib::catalog::Catalog;
use polib::message::Message;
use regex::Regex;

use super::catalogue::{CATALOGUE, translation};
use super::{Language, tr, trn};
use extract::Sentences;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/language/zh_CN.po");

/// With `RBC_UPDATE_CATALOGUE` set, this also adds the new sentences and removes the stale ones.
#[test]
fn the_catalogue_has_exactly_the_sentences_of_the_product() {
    let sentences = Sentences::of_project();
    let (mut updated, mut missing) = (Catalog::new(CATALOGUE.metadata.clone()), Vec::new());
    for (english, uses) in &sentences.0 {
        let known = CATALOGUE.messages().find(|message| message.msgid() == english);
        let chinese = known.map_or("", translation).to_owned();
        let files = Vec::from_iter(uses.files.clone()).join("\n");
        let is_current = known.is_some_and(|known| {
            known.source().split_whitespace().eq(files.split_whitespace())
                && known.msgid_plural().ok() == uses.plural.as_deref()
                && !known.is_fuzzy()
        });
        missing.extend((chinese.is_empty() || !is_current).then_some(english));
        let mut message =
            if uses.plural.is_some() { Message::build_plural() } else { Message::build_singular() };
        match &uses.plural {
            Some(plural) => {
                message.with_msgid_plural(plural.clone()).with_msgstr_plural(vec![chinese])
            }
            None => message.with_msgstr(chinese),
        };
        updated.append_or_update(message.with_msgid(english.clone()).with_source(files).done());
    }
    if std::env::var_os("RBC_UPDATE_CATALOGUE").is_some() {
        polib::po_file::write_to_file(&updated, Path::new(PATH)).unwrap();
    }
    let stale = CATALOGUE.messages().map(|message| message.msgid().to_owned());
    let stale: Vec<_> = stale.filter(|english| !sentences.0.contains_key(english)).collect();
    assert!(
        missing.is_empty() && stale.is_empty(),
        "missing or out of date: {missing:#?}\nstale: {stale:#?}\n\
         Run `RBC_UPDATE_CATALOGUE=1 cargo test --lib catalogue`, and translate the empty entries."
    );
}

#[test]
fn a_translation_has_the_arguments_of_its_sentence() {
    let argument = Regex::new(r"\{\{|\}\}|\{\w*\}?|\}").unwrap();
    let arguments = |text: &str| {
        argument.find_iter(text).map(|found| found.as_str().to_owned()).collect::<BTreeSet<_>>()
    };
    for (english, uses) in Sentences::of_project().0.iter().filter(|(_, uses)| uses.has_arguments) {
        let chinese = Language::Chinese.scope(|| super::translate(english));
        assert_eq!(
            arguments(uses.plural.as_ref().unwrap_or(english)),
            arguments(chinese),
            "{chinese}"
        );
    }
}

#[test]
fn no_sentence_in_the_source_is_left_unmarked() {
    assert_eq!(extract::unmarked_sentences(), Vec::<String>::new());
}

#[test]
fn arguments_are_filled_in_once_and_in_either_language() {
    let message = || tr!("no variable is named `${name}`", name = "{name}");
    assert_eq!(message(), "no variable is named `${name}`");
    assert_eq!(Language::Chinese.scope(message), "没有名为 `${name}` 的变量");
    assert_eq!(
        [1, 2].map(|count| trn!(count, "{count} tank", "{count} tanks")),
        ["1 tank", "2 tanks"]
    );
    assert_eq!(super::fill("{{{a}}}", &[("a", &1)]), "{1}");
}
