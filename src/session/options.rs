//! How a script is run.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::analysis::{Diagnostics, ReportPolicy};
use crate::diagnostic::{BorrowedLine, SourceFile, explained, quoted};
use crate::interpreter::{DEFAULT_MAX_STEPS, Detail, Settings};
use crate::language::{Language, tr};
use crate::solvers::tournament::Rounding;
use crate::source::{DiskLoader, Encoding, LINE_LIMIT, Loader, NoFiles};
use crate::syntax::{as_text, check_name, reads_back};

/// The errors that are reported before reading stops, unless another limit is given.
pub(crate) const DEFAULT_MAX_ERRORS: usize = 20;

/// How a script is run.
///
/// ```
/// let options = rbc::Options::new().seed(7).rounding(rbc::Rounding::HalfUp);
/// assert!(rbc::run("PRINT random(1, 6)", &options).is_ok());
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[expect(clippy::struct_excessive_bools, reason = "they are independent settings")]
pub struct Options {
    pub(crate) settings: Settings,
    pub(crate) encoding: Encoding,
    pub(crate) language: Language,
    pub(crate) loader: Arc<dyn Loader>,
    pub(crate) presets: Vec<Preset>,
    /// They need at least [`Detail::Warnings`].
    pub(crate) warnings: bool,
    /// Also the most warnings. 0 is no limit.
    pub(crate) max_errors: usize,
    /// Diagnostics wait for the end of the script, which may correct them, and come in line order.
    pub(crate) sorts_diagnostics: bool,
    /// The file's role is worked out first. A bot is then analysed as such, and not run.
    pub(crate) recognises_role: bool,
    /// Off only in tests, which compare the fast readers with pest.
    pub(crate) uses_fast_readers: bool,
}

impl Options {
    /// The defaults of `rbc run`, except that `INCLUDE` is off.
    pub fn new() -> Self {
        Self {
            settings: Settings {
                rounding: Rounding::default(),
                seed: 0,
                max_steps: DEFAULT_MAX_STEPS,
                detail: Detail::Events,
                has_stops: false,
                interrupt: Arc::default(),
            },
            encoding: Encoding::default(),
            language: Language::English,
            loader: Arc::new(NoFiles),
            presets: Vec::new(),
            warnings: false,
            max_errors: DEFAULT_MAX_ERRORS,
            sorts_diagnostics: false,
            recognises_role: false,
            uses_fast_readers: true,
        }
    }

    /// The language of diagnostics. It is English unless this is called.
    ///
    /// ```
    /// let options = rbc::Options::new().language(rbc::Language::Chinese);
    /// let output = rbc::run("PRINT $x", &options);
    /// assert_eq!(output.diagnostics()[0].message(), "没有名为 `$x` 的变量");
    /// ```
    pub fn language(mut self, language: Language) -> Self {
        self.language = language;
        self
    }

    /// How win averages are rounded.
    pub fn rounding(mut self, rounding: Rounding) -> Self {
        self.settings.rounding = rounding;
        self
    }

    /// Where the random numbers start.
    pub fn seed(mut self, seed: i64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// The most loop iterations and calls; 0 lifts the limit.
    pub fn max_steps(mut self, steps: u64) -> Self {
        self.settings.max_steps = steps;
        self
    }

    /// The most errors to report before reading stops, and the most warnings; 0 lifts the limit.
    ///
    /// As many failed tests are reported besides, and they never stop the script.
    pub fn max_errors(mut self, errors: usize) -> Self {
        self.max_errors = errors;
        self
    }

    /// Lets the script read files with `INCLUDE`, `BOT` and `read`, starting from the current directory.
    pub fn allow_includes(mut self) -> Self {
        self.loader = Arc::new(DiskLoader::new(self.settings.interrupt.clone()));
        self
    }

    /// Reports warnings as well as errors, as `rbc check` does.
    pub fn with_warnings(mut self) -> Self {
        self.warnings = true;
        self
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.settings.interrupt.load(Ordering::Relaxed)
    }

    pub(super) fn new_diagnostics(&self) -> Diagnostics {
        Diagnostics::new(ReportPolicy {
            warnings: self.warnings,
            max_errors: self.max_errors,
            is_sorted: self.sorts_diagnostics,
            recognises_role: self.recognises_role,
        })
    }

    pub(crate) fn detail(mut self, detail: Detail) -> Self {
        self.settings.detail = detail;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

/// A variable that is declared before the script's first line. It is read from `name=value`.
#[derive(Clone, Debug)]
pub(crate) struct Preset {
    /// Without its `$`.
    pub(crate) name: String,
    pub(super) value: String,
}

impl Preset {
    /// The name must be a valid one.
    pub(crate) fn new(name: &str, value: &str) -> Self {
        Self { name: name.to_owned(), value: value.to_owned() }
    }

    /// The `LET` that declares it: as an integer if it prints back the same, and otherwise as a text.
    pub(crate) fn statement(&self) -> String {
        let Self { name, value } = self;
        if value.parse::<i64>().is_ok_and(|integer| integer.to_string() == *value) {
            return format!("LET ${name} = {value}");
        }
        format!("LET ${name} = {}", as_text(value))
    }
}

impl FromStr for Preset {
    type Err = String;

    fn from_str(argument: &str) -> Result<Self, String> {
        let (name, value) = (argument.split_once('=')).ok_or(tr!(
            "the `=` is missing; write the name and the value as in `--set rounds=10`"
        ))?;
        let name = name.strip_prefix('$').unwrap_or(name);
        if name.is_empty() {
            return Err(tr!(
                "there is no name before the `=`; a shell may have expanded a `$name`"
            )
            .into());
        }
        let place = BorrowedLine::new(&SourceFile::named(""), 1, name.as_bytes()).whole();
        check_name(name, &place)
            .map_err(|error| explained(error.message(), error.help().unwrap_or_default()))?;
        if !reads_back(name) {
            return Err(tr!(
                "{name} contains full-width characters; write it in ASCII",
                name = quoted(name)
            ));
        }
        let preset = Self::new(name, value);
        if preset.statement().len() > LINE_LIMIT {
            return Err(tr!(
                "the value exceeds the limit of {limit} MiB",
                limit = LINE_LIMIT >> 20
            ));
        }
        Ok(preset)
    }
}
