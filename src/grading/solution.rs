//! Grades the solutions to a contest problem: stress names the mistakes, and data gives the score.

use std::path::Path;
use std::time::Duration;

use super::grade::{Grade, GradeVerdict, Score};
use super::program::{BuildError, Builder, Program, ProgramFile, Stop};
use super::stress::{self, GivenFile, StressFinding, StressReport, StressSettings, StressVerdict};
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
        graded.unwrap_or_else(|error| match error {
            BuildError::Rejected(rejection) => Grade {
                verdict: GradeVerdict::BuildFailed,
                score: Some(Score { passed: 0, total: self.data.len() }),
                summary: rejection.summary(),
                details: rejection.render(Palette::Plain) + "\n",
            },
            // The compiler is named once, after the sheet.
            BuildError::BrokenToolchain(toolchain) if !toolchain.is_installed() => {
                Grade::not_graded(tr!("this machine has no compiler for it"))
            }
            BuildError::Stopped(Stop::Interrupted) => Grade::interrupted(),
            _ => Grade::not_graded(&error.to_string()),
        })
    }

    fn examine(&self, program: &Program, path: &Path) -> Result<Grade, Stop> {
        let verdicts =
            self.data.iter().map(|file| stress::verdict_on(program, file, self.settings(&[file])));
        let verdicts = verdicts.collect::<Result<Vec<_>, _>>()?;
        let mut failed: Vec<_> = self.data.iter().zip(&verdicts).collect();
        failed.retain(|(_, verdict)| **verdict != StressVerdict::Clean);
        failed.sort_by_key(|(file, _)| file.bytes.len());
        let mut result = stress::run(program, &[], self.settings(&[]), &drop)?;
        let mut repeat = Some(self.stress_command(path));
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
            let mut on_files = stress::run(program, &others, self.settings(&others), &drop)?;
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
        let (palette, repeat) = (Palette::Plain, repeat.as_deref());
        let report = StressReport { result: &result, palette, saved_to: None, repeat };
        let mut files = Table::new([tr!("file"), tr!("verdict")].map(Column::Text));
        for (file, &verdict) in self.data.iter().zip(&verdicts) {
            files.push([file.name.as_str().into(), verdict.words().into()]);
        }
        let total = self.data.len();
        let has_crashed = verdict == StressVerdict::Crash && self.builder.confines();
        let note = if has_crashed { SANDBOX_NOTE.text() } else { "" };
        Ok(Grade {
            verdict: verdict.into(),
            score: Some(Score { passed: total - failed.len(), total }),
            summary,
            details: format!("{}\n{report}{note}", files.to_text(palette)),
        })
    }

    /// The search goes as the student's own `rbc stress` does, and never uses the data's secret seed.
    fn settings(&self, files: &[&GivenFile]) -> StressSettings {
        let &Self { problem, duration, comparison, .. } = self;
        let bytes = files.iter().map(|file| file.bytes.len()).max().unwrap_or(0);
        let timeout = self.timeout.unwrap_or(time_limit(bytes));
        StressSettings {
            problem,
            seed: StressSettings::DEFAULT_SEED,
            duration,
            timeout,
            comparison,
        }
    }

    /// The command is for the student, who has the file but not the teacher's folders.
    fn stress_command(&self, path: &Path) -> String {
        let settings =
            StressSettings { duration: StressSettings::DEFAULT_DURATION, ..self.settings(&[]) };
        let source = path.file_name().unwrap_or_default().into();
        settings.command_line(None, self.builder.sanitize, &[source])
    }
}
