//! `rbc stress`.

mod command;
mod progress;
mod report;
pub(super) mod shell;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use progress::ProgressLine;
use report::FindingReport;

use super::console::Console;
use super::failure::{Failure, Status};
use super::generate::ProblemFlag;
use super::seconds::Seconds;
use crate::diagnostic::{listed, quoted, visible_lines};
use crate::judge::Problem;
use crate::judge::stress::{Comparison, Counterexample, SearchResult, SearchTotals, StressTest};
use crate::output_file;
use crate::program::{self, BuildError, BuildOptions, Program, SOURCE_EXTENSIONS, Signals, Stop};
use crate::source::FileSet;

const DEFAULT_SECONDS: Seconds = Seconds::whole(10);
const DEFAULT_TIMEOUT: Seconds = Seconds::whole(2);

/// Find a small input on which a solution is wrong
#[derive(Args)]
pub(super) struct StressArgs {
    /// The contest problem that the program solves
    kind: ProblemFlag,
    /// A C, C++, Java, Python or Rust file to build and run, or an executable
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Build C or C++ with the address and undefined-behaviour sanitizers, and Rust with overflow checks
    #[arg(long, conflicts_with = "command")]
    sanitize: bool,
    /// The same seed tries the same input, within one release
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// How long to search
    #[arg(long, value_name = "T", default_value_t = DEFAULT_SECONDS, allow_negative_numbers = true)]
    seconds: Seconds,
    /// How many seconds one run of the program may take
    #[arg(long, value_name = "T", default_value_t = DEFAULT_TIMEOUT, allow_negative_numbers = true)]
    timeout: Seconds,
    /// Compare line ends, trailing blanks and final empty lines too
    #[arg(long)]
    exact: bool,
    /// Write the input that is found to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Instead of a source, a program and its arguments; no shell reads them
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl StressArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let words = self.words();
        let name = words.first().expect("clap requires a source or a command");
        if let Some(path) = self.save.as_ref().filter(|path| self.files_read().contains(path)) {
            return Err(Failure::usage(
                format!("`--save` would overwrite `{}`, which the command uses", path.display()),
                "give `--save` another name, such as `wrong.in`",
            ));
        }
        let signals = Signals::catch().map_err(|error| Failure::io("catch Ctrl-C", &error))?;
        let program = if let Some(source) = &self.source {
            let Some(program) = self.build(source, console)? else { return Ok(Status::Wrong) };
            program
        } else {
            command::check_line_end(name)?;
            Program::new(name.clone(), words[1..].to_vec())
        };
        let test = StressTest {
            problem: self.kind.into(),
            program,
            seed: self.seed,
            duration: self.seconds.0,
            timeout: self.timeout.0,
            comparison: if self.exact { Comparison::Exact } else { Comparison::Lenient },
        };
        let line = ProgressLine::new(test.duration);
        let result = test.run(&mut |progress| line.show(progress));
        drop((line, test, signals));

        let (conclusion, totals) = result.map_err(|error| command::cannot_run(name, &error))?;
        let tried = report::tried(totals);
        match conclusion {
            SearchResult::Found(finding) => self.present(&finding, totals, console),
            SearchResult::NothingFound => {
                writeln!(io::stdout(), "no mistake found in {tried}")?;
                Ok(Status::Fine)
            }
            SearchResult::Interrupted => {
                let message = format!("interrupted, with no mistake found in {tried}");
                Err(Failure::Trouble { message, help: None })
            }
        }
    }

    /// `None` if the compiler rejects the source, which is then shown.
    fn build(&self, source: &Path, console: Console) -> Result<Option<Program>, Failure> {
        let name = quoted(&source.to_string_lossy());
        if !program::is_source(source) {
            command::check_line_end(source.as_os_str())?;
            if self.sanitize {
                let message = format!("`--sanitize` needs a source, which {name} is not");
                return Err(Failure::usage(message, "name the file that it was built from"));
            }
        }
        let options = BuildOptions { sanitize: self.sanitize, ..BuildOptions::default() };
        Err(match program::prepare(source, options) {
            Ok(program) => return Ok(Some(program)),
            Err(BuildError::Rejected(message)) => {
                console.say(console.stderr_palette.error(&format!("{name} does not build"), None));
                console.say(visible_lines(message.replace("\r\n", "\n").trim_end()));
                return Ok(None);
            }
            Err(BuildError::MissingCompiler(missing)) => Failure::usage(
                format!("cannot build {name}: {missing}"),
                "install it, or build the program yourself and name it after `--`",
            ),
            Err(BuildError::NotAProgram) => Failure::usage(
                format!("{name} is neither a source nor an executable"),
                format!(
                    "rbc builds {} files; name any other command after `--`",
                    listed(SOURCE_EXTENSIONS.iter().map(|it| format!("`.{it}`")))
                ),
            ),
            Err(BuildError::Unreadable(error)) => Failure::unreadable(source, &error),
            Err(BuildError::Stopped(Stop::CannotRun(error))) => {
                Failure::io(&format!("build {name}"), &error)
            }
            Err(BuildError::Stopped(Stop::Interrupted)) => Failure::Trouble {
                message: format!("interrupted while building {name}"),
                help: None,
            },
        })
    }

    /// The source, or the command.
    fn words(&self) -> Vec<OsString> {
        self.source.iter().map(OsString::from).chain(self.command.iter().cloned()).collect()
    }

    fn files_read(&self) -> FileSet {
        command::files_named_by(&self.words())
    }

    /// Neither saving nor showing is given up because the other fails.
    fn present(
        &self,
        finding: &Counterexample,
        totals: SearchTotals,
        console: Console,
    ) -> Result<Status, Failure> {
        let saved = self.save.as_ref().map(|path| {
            output_file::write(path, finding.input.as_bytes(), &self.files_read())
                .map(|()| path.as_path())
                .map_err(|error| Failure::io(&format!("write `{}`", path.display()), &error))
        });
        let saved = saved.transpose();
        let report = FindingReport {
            finding,
            totals,
            timeout: self.timeout,
            saved_to: saved.as_ref().ok().copied().flatten(),
            repeat: &self.repeat_command(),
            palette: console.stdout_palette,
        };
        let shown = write!(io::stdout(), "{report}").map_err(Failure::from);
        saved?;
        match shown {
            Ok(()) | Err(Failure::ClosedPipe) => Ok(Status::Wrong),
            Err(failure) => Err(failure),
        }
    }

    fn repeat_command(&self) -> String {
        let kind = Problem::from(self.kind).noun();
        let mut words = vec![format!("rbc stress {kind} --seed {}", self.seed)];
        words.extend(
            (self.seconds != DEFAULT_SECONDS).then(|| format!("--seconds {}", self.seconds)),
        );
        words.extend(
            (self.timeout != DEFAULT_TIMEOUT).then(|| format!("--timeout {}", self.timeout)),
        );
        words.extend(self.exact.then(|| "--exact".to_owned()));
        words.extend(self.sanitize.then(|| "--sanitize".to_owned()));
        words.extend(self.source.is_none().then(|| "--".to_owned()));
        words.extend(self.words().iter().map(|word| shell::quote(word)));
        words.join(" ")
    }
}
