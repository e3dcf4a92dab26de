//! `rbc check`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, ValueEnum};

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::rewrite::Original;
use super::script::{Script, each_script};
use super::search::expand_folders;
use crate::contest::{ContestRules, in_judge_form};
use crate::diagnostic::{Diagnostic, Safety, explained, listed, visible};
use crate::editor::editing::{Inclusions, fix};
use crate::interpreter::Detail;
use crate::language::{Prose, msg, tr, trn};
use crate::report::{Audience, DiagnosticObject, write_json_line};
use crate::session::{Both, FileRole, Listener, OnDiagnostic, Options, Tally, file_at};
use crate::source::{Encoding, has_extension, is_source};

const FOR_PROGRAMS: Prose = msg!("`rbc stress` tests a solution, and `rbc league` plays a bot");

/// Find every mistake in scripts or contest files, and fix them if asked
#[derive(Args)]
#[command(group = ArgGroup::new("fixing").args(["fix", "diff"]).multiple(true))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct CheckArgs {
    /// Files, or folders to search for .rbc and .in files; `-` or none is standard input
    #[arg(value_name = "PATH")]
    files: Vec<PathBuf>,
    /// Check this text instead of a file; repeat the option for more lines
    #[arg(
        short = 'e',
        long = "eval",
        value_name = "TEXT",
        conflicts_with = "files",
        allow_hyphen_values = true
    )]
    lines: Vec<String>,
    /// Also report everything that is not allowed in contest input
    #[arg(long)]
    contest: bool,
    /// Apply the safe fixes to the files, and report what remains
    #[arg(long)]
    fix: bool,
    /// Also apply fixes that guess a number or delete text
    #[arg(long, requires = "fixing")]
    unsafe_fixes: bool,
    /// Show what --fix would change, and write nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,
    /// Exit with status 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// Output format
    #[arg(long, default_value = "text")]
    format: CheckFormat,
    #[command(flatten)]
    flags: ScriptFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum CheckFormat {
    /// With the source lines, on standard error
    #[value(alias = "human")]
    Text,
    /// One per line, on standard output
    Short,
    /// One object per line, on standard output
    Json,
}

impl CheckArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let detail = if self.contest { Detail::Events } else { Detail::Warnings };
        let mut options = Options {
            sorts_diagnostics: true,
            recognises_role: !self.contest,
            ..self.flags.options().with_warnings().detail(detail)
        };
        // In contest input it is the bytes themselves that must be ASCII.
        if self.contest || !self.lines.is_empty() {
            options.encoding = Encoding::default();
        }
        if !self.lines.is_empty() {
            let script = Script::text(self.lines.join("\n") + "\n", &options);
            return self.take(script, &Inclusions::default(), console);
        }
        let extensions: &[_] = if self.contest { &["in"] } else { &["rbc", "in"] };
        let (mut paths, searched) = expand_folders(&self.files, extensions, console)?;
        // With `--contest` the user says that all are a judge's files, so none passes unchecked.
        if !self.contest {
            self.skip_foreign(&mut paths, &options, console)?;
        }
        let inclusions = Inclusions::among(if self.contest { &[] } else { &paths }, &options);
        // An included file is fixed before its includer reports what remains in it.
        paths.sort_by_cached_key(|path| {
            inclusions.includers_of(&file_at(path, None, &*options.loader)).is_empty()
        });
        let take = |script: Script| self.take(script, &inclusions, console);
        Ok(searched.max(each_script(&paths, &options, console, take)))
    }

    fn is_fixing(&self) -> bool {
        self.fix || self.diff
    }

    fn skip_foreign(
        &self,
        paths: &mut Vec<PathBuf>,
        options: &Options,
        console: Console,
    ) -> Result<(), Failure> {
        let foreign = paths.extract_if(.., |path| self.is_foreign(path, options));
        let files = listed(foreign.map(|path| format!("`{}`", path.display())));
        if files.is_empty() {
            return Ok(());
        }
        let warning =
            tr!("skipped because they are not input for one of the three problems: {files}", files);
        console.warn(&warning);
        if paths.is_empty() {
            return Err(Failure::usage(
                tr!("no scripts were found"),
                tr!("name a file to check it"),
            ));
        }
        Ok(())
    }

    /// Whether the file was only found in a folder, and is not rbc's.
    fn is_foreign(&self, path: &Path, options: &Options) -> bool {
        has_extension(path, &["in"])
            && !self.files.iter().any(|named| named == path)
            && FileRole::at(path, options) == FileRole::ForeignInput
    }

    /// Fixes the script if that is wanted, and reports the mistakes that remain.
    fn take(
        &self,
        script: Script,
        inclusions: &Inclusions,
        console: Console,
    ) -> Result<Status, Failure> {
        let path = script.file.path.as_deref();
        if path.is_some_and(is_source) {
            let path = &script.file.name;
            let message = tr!("`{path}` is a program in another language, not an rbc script", path);
            console.fail(&Failure::usage(message, FOR_PROGRAMS));
            return Ok(if self.is_fixing() { Status::Trouble } else { Status::Wrong });
        }
        if !self.is_fixing() || path.is_some_and(|path| self.is_foreign(path, script.options)) {
            return self.check(script, inclusions, console);
        }
        if path.is_none() && self.format != CheckFormat::Text {
            return Err(Failure::usage(
                tr!("the fixed script and the diagnostics would both go to standard output"),
                tr!("give a file name, or leave out `--format`"),
            ));
        }
        let original = Original::read(script)?;
        let (new, status) =
            self.fix(&original, inclusions.includers_of(&original.file), console)?;
        let fixed = Script::in_memory(original.file, new, original.options);
        Ok(status.max(self.check(fixed, inclusions, console)?))
    }

    /// Writes or shows the fixed text, and gives it.
    fn fix(
        &self,
        original: &Original,
        includers: &[PathBuf],
        console: Console,
    ) -> Result<(Vec<u8>, Status), Failure> {
        let Original { file, text, options } = original;
        let least = if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
        let cannot_fix = |error: io::Error| original.cannot_change(error);
        let (mut new, fixes) =
            fix(text.clone(), file, includers, options, least).map_err(cannot_fix)?;
        let mut changes = Vec::new();
        if fixes > 0 {
            changes.push(trn!(fixes, "{count} mistake", "{count} mistakes"));
        }
        if self.contest
            && let Some(rewritten) = in_judge_form(&new, file, options).map_err(cannot_fix)?
            && rewritten != new
        {
            new = rewritten;
            changes.push(tr!("the layout for the judge").to_owned());
        }
        original.require_own(&new)?;
        let written = if self.diff {
            original.show_changes(&new, console)
        } else {
            original.replace_with(&new)
        };
        if let Err(failure @ Failure::Trouble { .. }) = written {
            return Err(failure);
        }
        let (file, changes) = (visible(&file.name), listed(changes));
        if changes.is_empty() {
            Ok((new, Status::Fine))
        } else if self.diff {
            console.say(tr!("{file}: would fix {changes}", file, changes));
            Ok((new, Status::Wrong))
        } else {
            console.say(tr!("{file}: fixed {changes}", file, changes));
            Ok((new, Status::Fine))
        }
    }

    fn check(
        &self,
        script: Script,
        inclusions: &Inclusions,
        console: Console,
    ) -> Result<Status, Failure> {
        if !inclusions.includers_of(&script.file).is_empty() {
            return Ok(Status::Fine);
        }
        let (file, mut out, mut written) = (script.file.clone(), io::stdout(), Ok(()));
        let mut fixable = 0;
        // The included files that have safe fixes, and were not given.
        let mut left_out = BTreeSet::new();
        let show = |diagnostic: &Diagnostic| {
            let safe_fix = diagnostic.fix().filter(|fix| fix.safety == Safety::Safe);
            match safe_fix.and_then(|fix| fix.edits.first()).map(|edit| &edit.span.line.file) {
                Some(fixed)
                    if fixed.is_same_as(&file) || !inclusions.includers_of(fixed).is_empty() =>
                {
                    fixable += 1;
                }
                other => left_out.extend(other.map(|other_file| other_file.name.clone())),
            }
            match self.format {
                CheckFormat::Text => console.show(diagnostic),
                _ if written.is_err() => {}
                CheckFormat::Short => written = writeln!(out, "{diagnostic}"),
                CheckFormat::Json => {
                    written = write_json_line(&mut out, &DiagnosticObject::of(diagnostic));
                }
            }
        };
        let rules: &mut dyn Listener =
            if self.contest { &mut ContestRules::new(&file) } else { &mut () };
        let tally = script.run_with(&mut Both(rules, &mut OnDiagnostic(show)))?;

        // A closed pipe does not make a wrong file right.
        let trouble = written.err().map_or(Status::Fine, |error| console.fail(&error.into()));
        let status = console.sum_up(tally).max(trouble);
        let is_read_by_person =
            self.format == CheckFormat::Text && console.audience == Audience::Terminal;
        if is_read_by_person {
            console.say(explained(&visible(&file.name), &self.summary(tally, fixable)));
        }
        if is_read_by_person || self.is_fixing() {
            for file in left_out.iter().map(|name| visible(name)) {
                console.say(tr!(
                    "{file}: `--fix` changes this included file only if you name it too",
                    file
                ));
            }
        }
        let is_denied = self.deny_warnings && tally.warnings > 0;
        Ok(if is_denied { status.max(Status::Wrong) } else { status })
    }

    fn summary(&self, tally: Tally, fixable: usize) -> String {
        let errors = trn!(tally.errors, "{count} error", "{count} errors");
        let warnings = trn!(tally.warnings, "{count} warning", "{count} warnings");
        let tests = trn!(tally.failed_tests, "{count} failed test", "{count} failed tests");
        let summary = match (tally.errors + tally.warnings, tally.failed_tests) {
            (0, 0) if self.contest => tr!("legal contest input").to_owned(),
            (0, 0) => tr!("no errors or warnings").to_owned(),
            (_, 0) => tr!("{errors}, {warnings}", errors, warnings),
            _ => tr!("{errors}, {warnings}, {tests}", errors, warnings, tests),
        };
        if fixable > 0 && !self.is_fixing() {
            return tr!("{summary}; `--fix` can fix {fixable}", summary, fixable);
        }
        summary
    }
}
