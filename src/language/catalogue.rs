//! The Chinese translations. They are parsed at their first use, so English does not pay for them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashMap;
use polib::catalog::Catalog;
use polib::message::MessageView;

use super::choice::Language;

pub(super) static CATALOGUE: LazyLock<Catalog> = LazyLock::new(|| {
    polib::po_file::parse_from_reader(&include_bytes!("zh_CN.po")[..]).expect("a test parses it")
});

/// The translation of each English text. One with a plural is found by its singular.
static CHINESE: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    CATALOGUE.messages().map(|message| (message.msgid(), translation(message))).collect()
});

/// The English text in the current language.
pub(crate) fn translate(english: &str) -> &str {
    match Language::current() {
        Language::English => english,
        Language::Chinese => CHINESE.get(english).copied().unwrap_or(english),
    }
}

/// The Chinese for the texts that the files in this folder of the project use.
pub(crate) fn translations_for(folder: &str) -> BTreeMap<&'static str, &'static str> {
    let used = CATALOGUE.messages().filter(|message| message.source().contains(folder));
    used.map(|message| (message.msgid(), translation(message))).collect()
}

/// Chinese has the same form for singular and plural.
pub(super) fn translation(message: &dyn MessageView) -> &str {
    let only_form = || Some(message.msgstr_plural().ok()?.first()?.as_str());
    message.msgstr().ok().or_else(only_form).unwrap_or_default()
}
