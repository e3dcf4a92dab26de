//! Which language is in use. The process has one, and a thread may override it.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Serialize, Serializer};

/// The language of the process, as an index into [`Language::ALL`].
static OF_PROCESS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static OF_THREAD: Cell<Option<Language>> = const { Cell::new(None) };
}

/// A language for messages. Keywords, results and codes are the same in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Chinese];

    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// Takes a code or a locale, such as `zh`, `zh-Hans` or `en_US.UTF-8`.
    pub(crate) fn of_locale(locale: &str) -> Option<Self> {
        if locale == "中文" {
            return Some(Self::Chinese);
        }
        let code = locale.split(['-', '_', '.']).next()?;
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub(crate) fn current() -> Self {
        OF_THREAD.get().unwrap_or_else(|| Self::ALL[OF_PROCESS.load(Ordering::Relaxed)])
    }

    pub(crate) fn set_for_process(self) {
        OF_PROCESS.store(self as usize, Ordering::Relaxed);
    }

    pub(crate) fn set_for_thread(self) {
        OF_THREAD.set(Some(self));
    }

    /// Uses this language on the current thread while `run` runs.
    pub(crate) fn scope<T>(self, run: impl FnOnce() -> T) -> T {
        let outer = OF_THREAD.replace(Some(self));
        let result = run();
        OF_THREAD.set(outer);
        result
    }
}

/// Text for a web page, whose reader chooses the language. In JSON it is `{"en": …, "zh": …}`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct InEachLanguage<T>([T; Language::ALL.len()]);

impl<T> InEachLanguage<T> {
    pub(crate) fn new(make: impl Fn() -> T) -> Self {
        Self(Language::ALL.map(|language| language.scope(&make)))
    }

    pub(crate) fn current(&self) -> &T {
        &self.0[Language::current() as usize]
    }
}

impl<T: Serialize> Serialize for InEachLanguage<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Language::ALL.map(Language::code).iter().zip(&self.0))
    }
}
