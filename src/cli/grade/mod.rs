//! `rbc grade`.

mod sheet;

use std::fs;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, ArgMatches, Args, Command, Id, ValueEnum};

use super::console::Console;
use super::failure::{Failure, Status, catch_signals};
use super::flags::{ProblemFlag, ScriptFlags, TableFormat, interruptible};
use super::jobs::JobsFlag;
use super::progress::progress_bar;
use super::sandbox::SandboxFlag;
use super::seconds::Seconds;
use super::sheet::SheetFlag;
use crate::contest::Comparison;
use crate::diagnostic::{did_you_mean, quoted};
use crate::grading::class::{self, GradedClass};
use crate::grading::data;
use crate::grading::exercise::Exercise;
use crate::grading::grade::Grade;
use crate::grading::program::{ProgramFile, Signals};
use crate::grading::reports::is_report;
use crate::grading::solution::SolutionGrader;
use crate::grading::submissions::{
    Submission, SubmissionKind, SubmissionSearch, Submissions, SubmittedFile,
};
use crate::language::tr;
use crate::session::Options;
use crate::source::has_extension;

const DEFAULT_SECONDS: Seconds = Seconds::whole(4);
/// The groups of the flags that only one kind of subject takes.
const FOR_PROBLEM: &str = "for_problem";
const FOR_EXERCISE: &str = "for_exercise";
const NOTES: &str = "\
For a contest problem, --seed picks the data. --encoding is that of the files which are not UTF-8.
Programs and their compilers run in a sandbox, which needs Linux.";

/// Grade a class's solutions to a contest problem, or its answers to an exercise
#[derive(Args)]
#[command(after_help = NOTES)]
#[command(group = ArgGroup::new(FOR_EXERCISE).multiple(true).args(["presets", "rounding", "max_steps", "max_errors"]))]
pub(super) struct GradeArgs {
    /// message, tournament or battle; or the .rbc file of an exercise's task
    #[arg(value_name = "KIND|TASK")]
    subject: PathBuf,
    /// A course site's zip, or a folder, with a file, folder or zip for each student; or single files
    #[arg(value_name = "CLASS", required = true)]
    paths: Vec<PathBuf>,
    /// Output format
    #[arg(long, default_value = "text")]
    format: TableFormat,
    #[command(flatten)]
    sheet: SheetFlag,
    /// Write each student's full report into this folder
    #[arg(long, value_name = "FOLDER")]
    reports: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    sandbox: SandboxFlag,
    #[command(flatten)]
    solutions: SolutionFlags,
    #[command(flatten)]
    script: ScriptFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Options for a contest problem")]
#[group(id = FOR_PROBLEM)]
struct SolutionFlags {
    /// Score by the .in files in this folder; by default, by those that `rbc gen --out` writes
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// How many seconds to search each solution for mistakes [default: 4]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    seconds: Option<Seconds>,
    /// How many seconds one run may take [default: 2, and up to 10 for a large file of data]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    timeout: Option<Seconds>,
    /// Also compare line endings, trailing spaces and final empty lines
    #[arg(long)]
    exact: bool,
    /// Compile C or C++ with the address and undefined-behaviour sanitizers, and Rust with overflow checks
    #[arg(long)]
    sanitize: bool,
}

impl GradeArgs {
    pub(super) fn execute(self, matches: &ArgMatches, console: Console) -> Result<Status, Failure> {
        self.sheet.check()?;
        let (subject, options) = (self.subject.to_string_lossy(), self.script.options());
        self.jobs.pool()?.install(|| match ProblemFlag::from_str(&subject, true) {
            Ok(kind) => self.grade_solutions(kind, matches, &options, console),
            Err(_) if self.subject.is_file() && has_extension(&self.subject, &["rbc"]) => {
                self.grade_answers(matches, options, console)
            }
            Err(_) => Err(self.unknown_subject()),
        })
    }

    fn unknown_subject(&self) -> Failure {
        if let (Err(error), true) =
            (self.subject.metadata(), has_extension(&self.subject, &["rbc"]))
        {
            return Failure::unreadable(&self.subject, &error);
        }
        let subject = self.subject.to_string_lossy();
        let help =
            tr!("the first argument is message, tournament, battle, or a task's `.rbc` file");
        Failure::usage(
            tr!("{subject} is neither a contest problem nor a task", subject = quoted(&subject)),
            did_you_mean(&subject, ["message", "tournament", "battle"]).unwrap_or(help.into()),
        )
    }

    fn grade_solutions(
        &self,
        kind: ProblemFlag,
        matches: &ArgMatches,
        options: &Options,
        console: Console,
    ) -> Result<Status, Failure> {
        if let Some(flag) = first_given(FOR_EXERCISE, matches) {
            return Err(Failure::usage(
                tr!("`--{flag}` is for an exercise, not for a contest problem", flag),
                tr!("a solution is judged by the contest's rules, and may round ties either way"),
            ));
        }
        let (problem, flags, seed) = (kind.into(), &self.solutions, options.settings.seed);

        let data = match &flags.data {
            Some(folder) => data::read_for_grading(folder, problem)?,
            None => data::generate(problem, seed),
        };
        for disagreement in data.iter().filter_map(|file| file.disagreement.as_ref()) {
            console.warn(disagreement);
        }
        let _signals = catch_signals()?;
        let (class, status) = self.find_class(SubmissionKind::Solution, options, console)?;
        let files = class.found.iter().flat_map(|submission| &submission.file);
        let private = (self.paths.iter().chain(&flags.data).chain(&self.reports))
            .chain(files.map(|file| &file.path));
        let mut builder = self.sandbox.builder(private.map(PathBuf::as_path))?;
        builder.sanitize = flags.sanitize;
        let grader = SolutionGrader {
            problem,
            data,
            builder,
            duration: flags.seconds.unwrap_or(DEFAULT_SECONDS).0,
            timeout: flags.timeout.map(|seconds| seconds.0),
            comparison: if flags.exact { Comparison::Exact } else { Comparison::Lenient },
        };
        let read =
            |file: &SubmittedFile| ProgramFile::read(&file.path, options.encoding, file.neighbours);
        let sheet_status =
            self.grade_all(&class.found, read, |file, path| grader.grade(file, path), console)?;
        for toolchain in grader.builder.broken_toolchains() {
            let help = if toolchain.is_installed() {
                tr!("correct that, and grade those solutions again")
            } else {
                tr!("install it, and grade those solutions again")
            };
            console.fail(&Failure::usage(toolchain.to_string(), help));
        }
        Ok(status.max(sheet_status))
    }

    fn grade_answers(
        &self,
        matches: &ArgMatches,
        options: Options,
        console: Console,
    ) -> Result<Status, Failure> {
        if let Some(flag) = first_given(FOR_PROBLEM, matches) {
            return Err(Failure::usage(
                tr!("`--{flag}` is for a contest problem, not for an exercise", flag),
                tr!("an answer is scored by the task's `TEST`s, within the limits of a bot"),
            ));
        }
        let options = interruptible(options, Signals::interrupt_flag());
        let exercise = Exercise::load(&self.subject, options.clone(), self.sandbox.no_sandbox)?;
        let _signals = catch_signals()?;
        let (class, status) = self.find_class(SubmissionKind::Answer, &options, console)?;
        // An answer cannot change a file, so each is read only when its turn comes.
        let grade = |(), path: &Path| exercise.grade(path);
        Ok(status.max(self.grade_all(&class.found, |_| (), grade, console)?))
    }

    fn find_class(
        &self,
        kind: SubmissionKind,
        options: &Options,
        console: Console,
    ) -> Result<(Submissions, Status), Failure> {
        let mut own_files = self.sheet.own_files();
        own_files.insert(&self.subject);
        // A student may hand the task back with the answer.
        let task = fs::read(&self.subject).ok().filter(|_| kind == SubmissionKind::Answer);
        let is_task = move |path: &Path| {
            task.as_ref().is_some_and(|task| {
                path.metadata().is_ok_and(|file| file.is_file() && file.len() == task.len() as u64)
                    && fs::read(path).is_ok_and(|bytes| bytes == *task)
            })
        };
        let teachers_folders = self.reports.iter().chain(&self.solutions.data).cloned().collect();
        let is_teachers_file = Box::new(move |path: &Path| {
            own_files.contains(path) || is_report(path) || is_task(path)
        });
        let search = SubmissionSearch {
            kind,
            encoding: options.encoding,
            is_teachers_file,
            teachers_folders,
        };
        let class = search.run(&self.paths)?;
        for warning in &class.warnings {
            console.warn(warning);
        }
        let status = console.fail_all(&class.failures);
        if class.found.is_empty() {
            let help = tr!("a submission must be {wanted}", wanted = kind.description());
            return Err(Failure::usage(tr!("there is nothing to grade"), help));
        }
        Ok((class, status))
    }

    fn grade_all<T: Send>(
        &self,
        class: &[Submission],
        read: impl Fn(&SubmittedFile) -> T,
        grade: impl Fn(T, &Path) -> Grade + Sync,
        console: Console,
    ) -> Result<Status, Failure> {
        let bar = progress_bar(class.len() as u64, tr!("graded"));
        let GradedClass { rows, failures } =
            class::grade_all(class, self.reports.as_deref(), read, grade, &|| bar.inc(1))?;
        drop(bar);
        let shown = if self.sheet.is_printed() {
            Ok(())
        } else {
            sheet::print(&rows, self.format, console.stdout_palette).map_err(Failure::from)
        };
        let saved = self.sheet.write(|format| sheet::table(&rows, format), console);
        Ok(console.fail_all([shown.err(), saved.err()].iter().flatten().chain(&failures)))
    }
}

/// The name of a flag of the group. Whether clap may accept it depends on the subject's value.
fn first_given(group: &str, matches: &ArgMatches) -> Option<String> {
    let id = matches.subcommand()?.1.get_one::<Id>(group)?;
    let definition = GradeArgs::augment_args(Command::new("grade"));
    let argument = definition.get_arguments().find(|argument| argument.get_id() == id)?;
    argument.get_long().map(String::from)
}
