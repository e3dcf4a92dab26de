//! Compiles one source as any common judge would: in its standard, and with its implied headers.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::time::Duration;
use std::{fs, io, iter, thread};

use super::command::{Limits, ProgramRun};
use super::dialect::{dialects, forgotten_headers};
use super::error::BuildError;
use super::exit::Exit;
use super::full_width;
use super::language::SourceLanguage;
use super::messages::{self, CompilerMessage};
use super::process::Keep;
use super::rejection::Rejection;
use super::remarks::{self, Remark};
use super::source::Source;
use super::workspace::Workspace;
use crate::diagnostic::Diagnostic;
use crate::language::tr;

pub(super) const BUILD_LIMITS: Limits = Limits { time: Duration::from_mins(1), output: 1 << 20 };

pub(super) struct Compilation<'a> {
    compiler: &'a Path,
    sanitize: bool,
    source: &'a Source,
    /// The names of the source's files in the workspace.
    names: Vec<&'a str>,
    workspace: &'a Workspace,
}

pub(super) struct Compiled {
    /// The executable's name in the workspace, if the language has executables.
    pub(super) executable: String,
    pub(super) remarks: Vec<Remark>,
}

/// What one run of the compiler has given.
struct Attempt<'a> {
    /// An index into the language's dialects.
    dialect: usize,
    is_accepted: bool,
    output: String,
    errors: Vec<CompilerMessage<'a>>,
    warnings: Vec<CompilerMessage<'a>>,
}

impl Attempt<'_> {
    /// The most promising attempt is accepted, or else gets furthest before its first error.
    fn progress(&self) -> (bool, bool, Option<usize>) {
        let has_reached_linker =
            ["ld returned", "linker command"].iter().any(|phrase| self.output.contains(phrase));
        (self.is_accepted, has_reached_linker, self.errors.first().map(|error| error.range.start))
    }
}

impl<'a> Compilation<'a> {
    /// Writes the source into the workspace, with its main file under the name `main`.
    pub(super) fn new(
        compiler: &'a Path,
        sanitize: bool,
        source: &'a Source,
        main: &'a str,
        workspace: &'a Workspace,
    ) -> io::Result<Self> {
        let others = source.files[1..].iter().map(|file| file.name.as_str());
        let names: Vec<_> = iter::once(main).chain(others).collect();
        // The main file is written last, in case another has its name.
        for (name, file) in names.iter().zip(&source.files).rev() {
            let path = workspace.folder().join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, &file.text)?;
        }
        Ok(Self { compiler, sanitize, source, names, workspace })
    }

    pub(super) fn run(&self) -> Result<Compiled, BuildError> {
        let usual = self.attempt(0, &[])?;
        let is_full_width = |error: &CompilerMessage| {
            full_width::is_on_line(self.source, error.file, error.range.start)
        };
        let strays =
            usual.errors.iter().any(is_full_width).then(|| full_width::errors(self.source));
        if let Some(errors) = strays.filter(|errors| !errors.is_empty()) {
            return Err(self.reject_full_width(errors));
        }
        self.in_any_dialect(usual)
    }

    /// The other errors are those of the corrected source, so that one report has them all.
    fn reject_full_width(&self, mut errors: Vec<Diagnostic>) -> BuildError {
        let Self { compiler, sanitize, source, workspace, .. } = *self;
        let corrected = full_width::corrected(source);
        let again = Compilation::new(compiler, sanitize, &corrected, self.names[0], workspace);
        let again = again
            .map_err(BuildError::from)
            .and_then(|again| again.in_any_dialect(again.attempt(0, &[])?));
        if let Err(BuildError::Rejected(Rejection::Errors(others))) = again {
            errors.extend(others);
        }
        BuildError::Rejected(Rejection::Errors(errors))
    }

    fn in_any_dialect(&self, usual: Attempt<'a>) -> Result<Compiled, BuildError> {
        if usual.is_accepted {
            return Ok(self.compiled(&usual, None));
        }
        let mut headers = forgotten_headers(self.source, &usual.errors);
        let others = usize::from(headers.is_empty())..dialects(self.source.language).len();
        let mut attempts = thread::scope(|scope| {
            let headers = &headers;
            let threads: Vec<_> =
                others.map(|dialect| scope.spawn(move || self.attempt(dialect, headers))).collect();
            let results =
                threads.into_iter().map(|thread| thread.join().expect("an attempt does not panic"));
            // A compiler that fails in one dialect says nothing about the others.
            results
                .filter(|result| !matches!(result, Err(BuildError::Rejected(_))))
                .collect::<Result<Vec<_>, _>>()
        })?;
        // A compiler that does not know the usual standard has said nothing about the source.
        let is_usual_refused = !usual.errors.is_empty();
        attempts.insert(0, usual);
        let mut best =
            attempts.into_iter().rev().max_by_key(Attempt::progress).expect("one was inserted");
        let mut more = forgotten_headers(self.source, &best.errors);
        more.retain(|header| !headers.contains(header));
        if !more.is_empty() {
            headers.extend(more);
            best = self.attempt(best.dialect, &headers)?;
        }
        if !best.is_accepted {
            let rejection = Rejection::new(self.source, &best.errors, &best.output);
            return Err(BuildError::Rejected(rejection));
        }
        let mut compiled = self.compiled(&best, is_usual_refused.then_some(best.dialect));
        compiled.remarks.extend(headers.into_iter().map(remarks::on_header));
        Ok(compiled)
    }

    /// `needed` is the dialect that the source has been found to need.
    fn compiled(&self, attempt: &Attempt, needed: Option<usize>) -> Compiled {
        let language = self.source.language;
        let standard =
            needed.filter(|&dialect| dialect > 0).map(|dialect| dialects(language)[dialect].name);
        let remarks = (remarks::on_source(self.source).into_iter())
            .chain(remarks::on_warnings(language, &attempt.warnings))
            .chain(standard.map(remarks::on_standard));
        Compiled { executable: executable(attempt.dialect), remarks: remarks.collect() }
    }

    fn attempt(&self, dialect: usize, headers: &[&str]) -> Result<Attempt<'a>, BuildError> {
        let (language, executable) = (self.source.language, executable(dialect));
        let mut command = self.workspace.command(self.compiler.as_ref());
        command.args(dialects(language)[dialect].flags);
        command.args(headers.iter().flat_map(|header| ["-include", header]));
        for folder in &self.source.include_folders {
            command.arg(format!("-iquote./{folder}"));
        }
        let linked = self.source.files.iter().filter(|file| file.is_linked).map(|file| &*file.name);
        let inputs: Vec<_> = iter::once(self.names[0]).chain(linked).collect();
        command.args(language.arguments(&inputs, &executable, self.sanitize));
        if matches!(language, SourceLanguage::C | SourceLanguage::Cpp) {
            // Translated messages could not be read, and might not be UTF-8.
            command.env("LC_ALL", "C");
        }
        let run = ProgramRun::of(command, &[], BUILD_LIMITS, Keep::Start)?;
        let is_accepted = match run.status {
            Some(exit) if exit.success() => true,
            Some(Exit::Status(_)) if !run.stderr.is_empty() => false,
            Some(exit) => {
                return Err(BuildError::rejected(tr!("the compiler did not finish: {exit}", exit)));
            }
            None => {
                let seconds = BUILD_LIMITS.time.as_secs();
                let reason = tr!("compiling took more than {seconds} s", seconds);
                return Err(BuildError::rejected(reason));
            }
        };
        // The output quotes the source, whose line endings may be CRLF.
        let output = run.stderr.replace("\r\n", "\n");
        let messages = messages::parse(&output, self.source, &self.names);
        let (errors, warnings) = messages.into_iter().partition(|message| message.is_error);
        Ok(Attempt { dialect, is_accepted, output, errors, warnings })
    }
}

/// Attempts run at the same time, so each has a file of its own.
fn executable(dialect: usize) -> String {
    format!("solution{dialect}{EXE_SUFFIX}")
}
