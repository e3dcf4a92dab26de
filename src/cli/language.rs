//! Chooses the language of the command: `--lang`, or else `RBC_LANG`, or else the system's.

use std::env;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::console::early_flag;
use crate::language::Language;

/// The language that the user has asked rbc for. It is known before the arguments are parsed.
pub(super) fn chosen() -> Option<Language> {
    [early_flag("--lang"), env::var("RBC_LANG").ok()]
        .iter()
        .flatten()
        .find_map(|code| Language::of_locale(code))
}

pub(super) fn of_system() -> Language {
    let setting = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(setting);
    #[cfg(windows)]
    let locale = locale.or_else(sys_locale::get_locale);
    locale.and_then(|locale| Language::of_locale(&locale)).unwrap_or_default()
}

/// The value of `--lang`.
#[derive(Clone, Copy)]
pub(super) struct LanguageFlag(Language);

impl ValueEnum for LanguageFlag {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self(Language::English), Self(Language::Chinese)]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let locales = match self.0 {
            Language::English => ["en-US", "en_US", "en-GB"],
            Language::Chinese => ["zh-CN", "zh_CN", "中文"],
        };
        Some(PossibleValue::new(self.0.code()).aliases(locales))
    }
}
