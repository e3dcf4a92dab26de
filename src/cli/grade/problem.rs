//! Grades the solutions to a contest problem: stress names the mistakes, and data gives the score.

use std::path::Path;
use std::slice;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::sheet::{Grade, GradeVerdict, Score};
use crate::cli::seconds::Seconds;
use crate::cli::stress::{DEFAULT_TIMEOUT, check_line_end, shell};
use crate::diagnostic::{Palette, io_reason, visible_lines};
use crate::judge::stress::{
    self, GivenFile, StressFinding, StressReport, StressTest, StressVerdict,
};
use crate::judge::{Comparison, Problem};
use crate::program::{self, BuildError, BuildOptions, MissingCompiler, Program, Stop};
use crate::report::table::{Column, Table};
use crate::source::is_source;

/// Reports tell it, so it must not be the secret one of the data.
const SEARCH_SEED: i64 = 0;
/// By default a file earns a second more for each so many bytes, which Java and Python need.
const BYTES_A_SECOND: usize = 25_000;
const MOST_EXTRA_SECONDS: usize = 8;

pub(super) struct SolutionGrader {
    pub(super) problem: Problem,
    pub(super) data: Vec<GivenFile>,
    pub(super) build: BuildOptions,
    pub(super) duration: Duration,
    pub(super) timeout: Option<Seconds>,
    pub(super) comparison: Comparison,
    /// Those that the solutions so far have needed.
    pub(super) missing: Mutex<Vec<MissingCompiler>>,
}

impl SolutionGrader {
    pub(super) fn grade(&self, path: &Path) -> Grade {
        if !is_source(path) && check_line_end(Path::new(".").join(path).as_os_str()).is_err() {
            return Grade::not_graded("its `#!` line ends in CRLF, so it cannot be started");
        }
        let graded = program::prepare(path, self.build)
            .and_then(|program| Ok(self.examine(&program, path)?));
        let reason = match graded {
            Ok(grade) => return grade,
            Err(BuildError::Rejected(message)) => {
                return self.build_failed(&message.replace("\r\n", "\n"));
            }
            Err(BuildError::MissingCompiler(compiler)) => {
                let mut missing = self.missing.lock().unwrap_or_else(PoisonError::into_inner);
                if !missing.contains(&compiler) {
                    missing.push(compiler);
                }
                "this machine has no compiler for it".into()
            }
            Err(BuildError::NotAProgram) => "it is neither a source nor an executable".into(),
            Err(BuildError::Unreadable(error)) => return Grade::unreadable(&error),
            Err(BuildError::Stopped(Stop::CannotRun(error))) => {
                format!("cannot run the program: {}", io_reason(&error))
            }
            Err(BuildError::Stopped(Stop::Interrupted)) => "the grading was interrupted".into(),
        };
        Grade::not_graded(&reason)
    }

    fn build_failed(&self, message: &str) -> Grade {
        let says_error =
            |line: &&str| ["error:", "error[", "Error:"].iter().any(|it| line.contains(it));
        let mut lines = message.lines().map(str::trim);
        // A linker tells its reason before the line that says "error".
        let line = lines.clone().find(|it| it.contains("undefined reference") || says_error(it));
        Grade {
            verdict: GradeVerdict::BuildFailed,
            score: Some(Score { passed: 0, total: self.data.len() }),
            summary: line.or(lines.next()).unwrap_or_default().into(),
            details: format!("the compiler's message:\n{}\n", visible_lines(message.trim_end())),
        }
    }

    fn examine(&self, program: &Program, path: &Path) -> Result<Grade, Stop> {
        let &Self { problem, duration, comparison, .. } = self;
        let test = |files| {
            let timeout = self.timeout_for(files);
            StressTest { problem, program, files, seed: SEARCH_SEED, duration, timeout, comparison }
        };
        let verdicts = self.data.iter().map(|file| test(slice::from_ref(file)).verdict_on(file));
        let verdicts = verdicts.collect::<Result<Vec<_>, _>>()?;
        let mut failed: Vec<_> = self
            .data
            .iter()
            .zip(&verdicts)
            .filter(|(_, it)| **it != StressVerdict::Clean)
            .collect();
        failed.sort_by_key(|(file, _)| file.size());
        let mut examination = test(&[]).run(&mut drop)?;
        let mut repeat = Some(self.repeat_command(path));
        // Data may hold what the search does not try, or leave the program too little time.
        let ordinary = examination.findings.iter().filter(|finding| finding.oddity.is_none());
        let mut shown: Vec<_> = ordinary.map(StressFinding::verdict).collect();
        for &(file, verdict) in &failed {
            if shown.contains(verdict) || examination.is_interrupted {
                continue;
            }
            let mut on_file = test(slice::from_ref(file)).run(&mut drop)?;
            if shown.is_empty() {
                (examination, repeat) = (on_file, None);
            } else {
                on_file.findings.retain(|finding| !shown.contains(&finding.verdict()));
                examination.findings.append(&mut on_file.findings);
                examination.is_interrupted = on_file.is_interrupted;
            }
            shown.extend(examination.findings.iter().map(StressFinding::verdict).chain([*verdict]));
        }
        if examination.is_interrupted {
            return Err(Stop::Interrupted);
        }
        let (verdict, summary) = match failed.first() {
            _ if !examination.findings.is_empty() => {
                (examination.verdict(), stress::summary(&examination))
            }
            Some(&(file, &verdict)) => {
                (verdict, format!("failed `{}`, but not when it was tried again", file.name()))
            }
            None => (StressVerdict::Clean, String::new()),
        };
        let mut report = StressReport::new(&examination, Palette::Plain);
        report.repeat = repeat.as_deref();
        let mut files = Table::new(["file", "verdict"].map(Column::Text));
        for (file, &verdict) in self.data.iter().zip(&verdicts) {
            files.push([file.name().into(), GradeVerdict::from(verdict).words().into()]);
        }
        let total = self.data.len();
        Ok(Grade {
            verdict: verdict.into(),
            score: Some(Score { passed: total - failed.len(), total }),
            summary,
            details: format!("{}\n{report}", files.to_text(Palette::Plain)),
        })
    }

    fn timeout_for(&self, files: &[GivenFile]) -> Duration {
        let bytes: usize = files.iter().map(GivenFile::size).sum();
        let extra = (bytes / BYTES_A_SECOND).min(MOST_EXTRA_SECONDS);
        self.timeout.map_or(DEFAULT_TIMEOUT.0 + Duration::from_secs(extra as u64), |it| it.0)
    }

    /// For the student, who has the file but not the teacher's folders.
    fn repeat_command(&self, path: &Path) -> String {
        let file = shell::quote(path.file_name().unwrap_or_default());
        let exact = if self.comparison == Comparison::Exact { " --exact" } else { "" };
        let sanitize = if self.build.sanitize { " --sanitize" } else { "" };
        let timeout = self.timeout.map(|it| format!(" --timeout {it}")).unwrap_or_default();
        format!("rbc stress {}{timeout}{exact}{sanitize} {file}", self.problem.noun())
    }
}
