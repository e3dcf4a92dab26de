//! `rbc stress`.

mod command;
mod progress;
mod report;
mod seconds;
mod shell;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use progress::ProgressLine;
use report::FindingReport;
use seconds::Seconds;

use super::console::Console;
use super::failure::{Failure, Status};
use super::generate::ProblemFlag;
use crate::judge::Problem;
use crate::judge::stress::{
    Comparison, Counterexample, Program, SearchResult, SearchTotals, Signals, StressTest,
};
use crate::output_file;
use crate::source::FileSet;

const DEFAULT_SECONDS: Seconds = Seconds::whole(10);
const DEFAULT_TIMEOUT: Seconds = Seconds::whole(2);

/// Find a small input on which a solution is wrong
#[derive(Args)]
pub(super) struct StressArgs {
    /// The contest problem that the program solves
    kind: ProblemFlag,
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
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl StressArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let (name, arguments) = self.command.split_first().expect("clap requires a command");
        if let Some(path) = self.save.as_ref().filter(|path| self.files_read().contains(path)) {
            return Err(Failure::usage(
                format!("`--save` would overwrite `{}`, which the command uses", path.display()),
                "give `--save` another name, such as `wrong.in`",
            ));
        }
        command::check_line_end(name)?;
        let signals = Signals::catch().map_err(|error| Failure::io("catch Ctrl-C", &error))?;
        let test = StressTest {
            problem: self.kind.into(),
            program: Program::new(name.clone(), arguments.to_vec(), signals),
            seed: self.seed,
            duration: self.seconds.0,
            timeout: self.timeout.0,
            comparison: if self.exact { Comparison::Exact } else { Comparison::Lenient },
        };
        let line = ProgressLine::new(test.duration);
        let result = test.run(&mut |progress| line.show(progress));
        drop((line, test));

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

    fn files_read(&self) -> FileSet {
        command::files_named_by(&self.command)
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
        words.push("--".to_owned());
        words.extend(self.command.iter().map(|word| shell::quote(word)));
        words.join(" ")
    }
}
