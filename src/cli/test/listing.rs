//! Lists tests as they end, and sums them up.

use std::fmt::Display;
use std::io::{self, Write};
use std::mem;
use std::path::Path;
use std::time::Instant;

use anstyle::AnsiColor;
use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::failure::Status;
use crate::cli::flags::Format;
use crate::diagnostic::{Palette, visible};
use crate::language::{tr, trn};
use crate::report::{test_verdict, write_json_line};

/// Past this many bytes of diagnostics and diffs, a failure is only named.
const FAILURES_LIMIT: usize = 16 << 20;

pub(super) struct Listing {
    console: Console,
    format: Format,
    /// The palette for the details of a failure.
    pub(super) palette: Palette,
    pub(super) status: Status,
    pub(super) can_print: bool,
    started: Instant,
    counts: Counts,
    /// The name of the file that is running.
    file: String,
    /// Something of that file has been listed.
    pub(super) has_file_row: bool,
    /// What is shown about the failed tests at the end.
    failures: String,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    passed: usize,
    failed: usize,
    ignored: usize,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Row<'a> {
    Test { file: &'a str, name: Option<&'a str>, passed: bool, details: &'a str },
    Ignored { file: &'a str, reason: &'a str },
    Summary(Counts),
}

impl Listing {
    pub(super) fn begin(console: Console, format: Format, files: usize) -> Self {
        let mut listing = Self {
            console,
            format,
            palette: if format == Format::Json { Palette::Plain } else { console.stdout_palette },
            status: Status::Fine,
            can_print: true,
            started: Instant::now(),
            counts: Counts::default(),
            file: String::new(),
            has_file_row: false,
            failures: String::new(),
        };
        listing.print(trn!(files, "running {count} file", "running {count} files") + "\n", None);
        listing
    }

    /// The name is printed at once, to show which file it is that takes long.
    pub(super) fn begin_file(&mut self, path: &Path) {
        (self.file, self.has_file_row) = (path.to_string_lossy().into_owned(), false);
        self.print(tr!("test {file}", file = visible(&self.file)), None);
    }

    pub(super) fn ignore(&mut self, reason: &str) {
        self.counts.ignored += 1;
        let ignored = self.palette.paint(AnsiColor::Yellow.on_default(), tr!("ignored"));
        let file = &self.file.clone();
        self.print_row(
            format_args!(" ... {}", tr!("{ignored}, {reason}", ignored, reason)),
            &Row::Ignored { file, reason },
        );
    }

    /// A test has passed if there are no `details`. Without a `name` it is the file itself.
    pub(super) fn record(&mut self, name: Option<&str>, details: &str) {
        let (file, passed) = (&self.file.clone(), details.is_empty());
        let suffix = name.map(|name| format!(": {}", visible(name))).unwrap_or_default();
        if passed {
            self.counts.passed += 1;
        } else {
            self.counts.failed += 1;
            self.status = self.status.max(Status::Wrong);
            let has_room = self.failures.len() < FAILURES_LIMIT;
            let details = if has_room { details } else { tr!("run this test alone to see why\n") };
            self.failures.extend(["\n---- ", &visible(file), &suffix, " ----\n", details]);
        }
        let verdict = test_verdict(passed, self.palette);
        let row = Row::Test { file, name, passed, details };
        self.print_row(format_args!("{suffix} ... {verdict}"), &row);
    }

    pub(super) fn has_only_ignored_files(&self) -> bool {
        self.counts.passed + self.counts.failed == 0
    }

    pub(super) fn finish(mut self) -> Status {
        let failures = mem::take(&mut self.failures);
        if !failures.is_empty() {
            self.print(format_args!("\n{}\n{failures}", tr!("failures:")), None);
        }
        let Counts { passed, failed, ignored } = self.counts;
        let summary = tr!(
            "\ntest result: {verdict}. {passed} passed; {failed} failed; {ignored} ignored; \
            finished in {seconds}s\n",
            verdict = test_verdict(self.status == Status::Fine, self.palette),
            passed,
            failed,
            ignored,
            seconds = format!("{:.2}", self.started.elapsed().as_secs_f64())
        );
        self.print(summary, Some(&Row::Summary(self.counts)));
        self.status
    }

    /// As text, `rest` follows the file's name.
    fn print_row(&mut self, rest: impl Display, row: &Row) {
        if mem::replace(&mut self.has_file_row, true) {
            self.print(tr!("test {file}", file = visible(&self.file)), None);
        }
        self.print(format_args!("{rest}\n"), Some(row));
    }

    /// Prints the one of the two that the format asks for.
    fn print(&mut self, text: impl Display, row: Option<&Row>) {
        let mut out = io::stdout();
        let written = match (self.format, row) {
            _ if !self.can_print => return,
            (Format::Text, _) => write!(out, "{text}"),
            (Format::Json, Some(row)) => write_json_line(&mut out, row),
            (Format::Json, None) => return,
        };
        if let Err(error) = written.and_then(|()| out.flush()) {
            self.can_print = false;
            self.status = self.status.max(self.console.fail(&error.into()));
        }
    }
}
