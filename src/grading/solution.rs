//! Grades the solutions to a contest problem: stress names the mistakes, and data gives the score.

use std::path::Path;
use std::time::Duration;

use super::grade::{Grade, GradeVerdict, Score};
use super::program::{BuildError, Builder, Program, ProgramFile, Rejection, Stop};
use super::stress::{
    self, GivenFile, StressCommand, StressFinding, StressReport, StressTest, StressVerdict,
};
use crate::contest::{Comparison, Problem, time_limit};
use crate::diagnostic::Palette;
use crate::language::{Prose, msg, tr};
use crate::report::table::{Column, Table};

const SANDBOX_NOTE: Prose = msg!(
    "
note: As on a judge, the program ran in a sandbox, where it cannot use the
      network or files outside its own folder. `rbc stress` has no sandbox.
"
);

pub(crate) struct SolutionGrader {
    pub(crate) problem: Problem,
    pub(crate) data: Vec<GivenFile>,
    pub(crate) builder: Builder,
    pub(crate) duration: Duration,
    pub(crate) timeout: Option<Duration>,
    pub(crate) comparison: Comparison,
}

impl SolutionGrader {
    pub(crate) fn grade(&self, file: Result<ProgramFile, BuildError>, path: &Path) -> Grade {
        let graded = file.and_then(|file| Ok(self.examine(&self.builder.build(&file)?, path)?));
        graded.unwrap_or_else(|error| self.without_run(&error))
    }

    fn without_run(&self, error: &BuildError) -> Grade {
        match error {
            BuildError::Rejected(rejection) => self.build_failed(rejection),
            // The compiler is named once, after the sheet.
            BuildError::BrokenToolchain(toolchain) if !toolchain.is_installed() => {
                Grade::not_graded(tr!("this machine has no compiler for it"))
            }
            BuildError::Stopped(Stop::Interrupted) => Grade::interrupted(),
            _ => Grade::not_graded(&error.to_string()),
        }
    }

    fn build_failed(&self, rejection: &Rejection) -> Grade {
        Grade {
            verdict: GradeVerdict::BuildFailed,
            score: Some(Score { passed: 0, total: self.data.len() }),
            summary: rejection.summary(),
            details: rejection.render(Palette::Plain) + "\n",
        }
    }

    fn examine(&self, program: &Program, path: &Path) -> Result<Grade, Stop> {
        let verdicts = self.data.iter().map(|file| self.test(program, &[file]).verdict_on(file));
        let verdicts = verdicts.collect::<Result<Vec<_>, _>>()?;
        let mut failed: Vec<_> = self
            .data
            .iter()
            .zip(&verdicts)
            .filter(|(_, verdict)| **verdict != StressVerdict::Clean)
            .collect();
        failed.sort_by_key(|(file, _)| file.size());
        let mut result = self.test(program, &[]).run(&mut drop)?;
        let mut repeat = Some(self.stress_command(path).to_string());
        // Data may hold what the search does not try, or leave the program too little time.
        let ordinary = result.findings.iter().filter(|finding| finding.oddity.is_none());
        let shown: Vec<_> = ordinary.map(StressFinding::verdict).collect();
        // The smallest file for each other verdict.
        let (mut known, mut others) = (shown.clone(), Vec::new());
        for &(file, verdict) in &failed {
            if !known.contains(verdict) {
                known.push(*verdict);
                others.push(file);
            }
        }
        if !others.is_empty() && !result.is_interrupted {
            let mut on_files = self.test(program, &others).run(&mut drop)?;
            if shown.is_empty() {
                (result, repeat) = (on_files, None);
            } else {
                on_files.findings.retain(|finding| !shown.contains(&finding.verdict()));
                result.findings.append(&mut on_files.findings);
                result.is_interrupted = on_files.is_interrupted;
            }
        }
        if result.is_interrupted {
            return Err(Stop::Interrupted);
        }
        let (verdict, summary) = match failed.first() {
            _ if !result.findings.is_empty() => (result.verdict(), stress::summary(&result)),
            Some(&(file, &verdict)) => (
                verdict,
                tr!(
                    "the program failed on `{file}`, but passed when it was run again",
                    file = file.name
                ),
            ),
            None => (StressVerdict::Clean, String::new()),
        };
        let mut report = StressReport::new(&result, Palette::Plain);
        report.repeat = repeat.as_deref();
        let mut files = Table::new([tr!("file"), tr!("verdict")].map(Column::Text));
        for (file, &verdict) in self.data.iter().zip(&verdicts) {
            files.push([file.name.as_str().into(), GradeVerdict::from(verdict).words().into()]);
        }
        let total = self.data.len();
        let has_crashed = verdict == StressVerdict::Crash && self.builder.confines();
        let note = if has_crashed { SANDBOX_NOTE.text() } else { "" };
        Ok(Grade {
            verdict: verdict.into(),
            score: Some(Score { passed: total - failed.len(), total }),
            summary,
            details: format!("{}\n{report}{note}", files.to_text(Palette::Plain)),
        })
    }

    /// The test searches as the student's own `rbc stress` does, and never with the data's secret seed.
    fn test<'a>(&self, program: &'a Program, files: &'a [&'a GivenFile]) -> StressTest<'a> {
        let &Self { problem, duration, comparison, .. } = self;
        let bytes = files.iter().map(|file| file.size()).max().unwrap_or(0);
        let timeout = self.timeout.unwrap_or(time_limit(bytes));
        let seed = StressCommand::DEFAULT_SEED;
        StressTest { problem, program, files, seed, duration, timeout, comparison }
    }

    /// For the student, who has the file but not the teacher's folders.
    fn stress_command(&self, path: &Path) -> StressCommand<'static> {
        StressCommand {
            problem: self.problem,
            seed: StressCommand::DEFAULT_SEED,
            duration: StressCommand::DEFAULT_DURATION,
            timeout: self.timeout.unwrap_or(StressCommand::DEFAULT_TIMEOUT),
            input: None,
            comparison: self.comparison,
            sanitize: self.builder.sanitize,
            words: vec![path.file_name().unwrap_or_default().into()],
        }
    }
}
