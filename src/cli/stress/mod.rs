//! `rbc stress`.

mod command;
mod progress;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::destination::Destination;
use super::failure::{Failure, Status, catch_signals};
use super::flags::{Format, ProblemFlag};
use super::seconds::Seconds;
use crate::contest::Comparison;
use crate::diagnostic::{listed, quoted};
use crate::grading::data;
use crate::grading::program::{BuildError, Builder, Neighbours, Program, ProgramFile, Stop};
use crate::grading::stress::{self, StressReport, StressResult, StressSettings};
use crate::language::tr;
use crate::report::write_json_line;
use crate::source::output_file;
use crate::source::{Encoding, FileSet, OutputKind, SOURCE_EXTENSIONS, is_source};

const DEFAULT_SEED: i64 = StressSettings::DEFAULT_SEED;
const DEFAULT_SECONDS: Seconds = Seconds(StressSettings::DEFAULT_DURATION);
const DEFAULT_TIMEOUT: Seconds = Seconds(StressSettings::DEFAULT_TIMEOUT);

/// Find a small input on which a solution is wrong, and name the mistake
#[derive(Args)]
pub(super) struct StressArgs {
    /// The contest problem that the program solves
    #[arg(ignore_case = true)]
    kind: ProblemFlag,
    /// A C, C++, Java, Python or Rust file to compile and run, or an executable
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Compile C or C++ with the address and undefined-behaviour sanitizers, and Rust with overflow checks
    #[arg(long, conflicts_with = "command")]
    sanitize: bool,
    /// Try this `.in` file, or those in this folder, instead of generated cases
    #[arg(long, value_name = "PATH")]
    input: Option<PathBuf>,
    /// The seed; the same seed gives the same input in one version of rbc
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, allow_negative_numbers = true)]
    seed: i64,
    /// How many seconds to search
    #[arg(long, value_name = "T", default_value_t = DEFAULT_SECONDS, allow_negative_numbers = true)]
    seconds: Seconds,
    /// How many seconds one run of the program may take
    #[arg(long, value_name = "T", default_value_t = DEFAULT_TIMEOUT, allow_negative_numbers = true)]
    timeout: Seconds,
    /// Also compare line endings, trailing spaces and final empty lines
    #[arg(long)]
    exact: bool,
    /// Output format
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write the first input that is found to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// A program and its arguments, instead of a source file; no shell is used
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl StressArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let words = self.words();
        let name = words.first().expect("clap requires a source or a command");
        let mut files_read = command::files_named_by(&words);
        let given =
            self.input.as_ref().map(|path| data::read(path, self.kind.into(), &mut files_read));
        let files = given.transpose()?.unwrap_or_default();
        if let Some(path) = &self.save {
            Destination { path, option: "--save", kind: OutputKind::ContestInput }
                .protect_work(&files_read)?;
        }
        let signals = catch_signals()?;
        let program = if let Some(source) = &self.source {
            let Some(program) = self.build(source, console)? else { return Ok(Status::Wrong) };
            program
        } else {
            command::check_interpreter(name)?;
            Program::new(name.clone(), words[1..].to_vec())
        };
        let bar = progress::new_bar();
        let show = &|step| progress::show(&bar, self.seconds.0, step);
        let result = stress::run(&program, &Vec::from_iter(&files), self.settings(), show);
        drop((bar, program, signals));

        let result = result.map_err(|error| command::cannot_run(name, &error))?;
        if result.is_interrupted && result.findings.is_empty() {
            let tried = stress::tried(result.totals);
            let message = if result.files_passed.contains(&false) {
                tr!("interrupted after {tried}, of which some failed", tried)
            } else {
                tr!("interrupted, with no mistake found in {tried}", tried)
            };
            return Err(Failure::new(message));
        }
        self.present(&result, &files_read, console)
    }

    /// `None` if the compiler rejects the source, which is then shown.
    fn build(&self, source: &Path, console: Console) -> Result<Option<Program>, Failure> {
        let name = quoted(&source.to_string_lossy());
        if self.sanitize && !is_source(source) {
            let message = tr!("`--sanitize` needs a source file, and {name} is not one", name);
            return Err(Failure::usage(message, tr!("name the file that it was built from")));
        }
        let mut builder = Builder::default();
        builder.sanitize = self.sanitize;
        let file = ProgramFile::read(source, Encoding::default(), Neighbours::Users);
        Err(match file.and_then(|file| builder.build(&file)) {
            Ok(program) => return Ok(Some(program)),
            Err(BuildError::Rejected(rejection)) => {
                console
                    .say(console.stderr_palette.error(&tr!("{name} does not compile", name), None));
                console.say(format!("\n{}", rejection.render(console.stderr_palette)));
                return Ok(None);
            }
            Err(BuildError::BrokenToolchain(toolchain)) => Failure::usage(
                tr!("cannot compile {name}: {toolchain}", name, toolchain),
                tr!("install or repair it, or compile the program yourself and name it after `--`"),
            ),
            Err(BuildError::BadInterpreter(reason)) => {
                command::bad_interpreter(source.as_os_str(), &reason)
            }
            Err(BuildError::NotAProgram) => Failure::usage(
                tr!("{name} is neither a source file nor an executable", name),
                tr!(
                    "rbc compiles {extensions} files; name any other command after `--`",
                    extensions =
                        listed(SOURCE_EXTENSIONS.iter().map(|extension| format!("`.{extension}`")))
                ),
            ),
            Err(BuildError::Unreadable(error)) => Failure::unreadable(source, &error),
            Err(BuildError::Stopped(Stop::CannotRun(error))) => {
                Failure::io(&tr!("cannot compile {name}", name), &error)
            }
            Err(BuildError::Stopped(Stop::Interrupted)) => {
                Failure::new(tr!("interrupted while compiling {name}", name))
            }
        })
    }

    /// The source, or the command.
    fn words(&self) -> Vec<OsString> {
        self.source.iter().map(OsString::from).chain(self.command.iter().cloned()).collect()
    }

    /// Neither saving nor showing is given up because the other fails.
    fn present(
        &self,
        result: &StressResult,
        files_read: &FileSet,
        console: Console,
    ) -> Result<Status, Failure> {
        let first = result.findings.first();
        let saved = self.save.as_ref().zip(first).map(|(path, finding)| {
            output_file::write(path, finding.evidence.input.as_bytes(), files_read)
                .map(|()| path.as_path())
                .map_err(|error| Failure::unwritable(path, &error))
        });
        let (saved, repeat) = (saved.transpose(), self.repeat_command());
        let report = StressReport {
            result,
            palette: console.stdout_palette,
            saved_to: saved.as_ref().ok().copied().flatten(),
            repeat: Some(&repeat),
        };
        let shown = match self.format {
            Format::Text => write!(io::stdout(), "{report}"),
            Format::Json => write_json_line(&mut io::stdout(), &stress::json_object(result)),
        };
        saved?;
        let status = if first.is_some() { Status::Wrong } else { Status::Fine };
        shown.or_else(|error| Failure::unless_wrong_anyway(error, status))?;
        Ok(status)
    }

    fn settings(&self) -> StressSettings {
        StressSettings {
            problem: self.kind.into(),
            seed: self.seed,
            duration: self.seconds.0,
            timeout: self.timeout.0,
            comparison: if self.exact { Comparison::Exact } else { Comparison::Lenient },
        }
    }

    fn repeat_command(&self) -> String {
        let dashes = self.source.is_none().then(|| "--".into());
        let words: Vec<_> = dashes.into_iter().chain(self.words()).collect();
        self.settings().command_line(self.input.as_deref(), self.sanitize, &words)
    }
}
