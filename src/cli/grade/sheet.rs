//! A student's grade, and the sheet that holds those of a class.

use std::io::{self, Write};

use anstyle::AnsiColor;
use serde::Serialize;

use crate::cli::flags::TableFormat;
use crate::cli::submissions::Submission;
use crate::diagnostic::{Palette, clipped, io_reason, visible};
use crate::grading::stress::StressVerdict;
use crate::report::table::{Cell, Column, Table};
use crate::report::write_json_line;

/// In characters. The report has the rest.
const LONGEST_SUMMARY: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GradeVerdict {
    Ran(StressVerdict),
    BuildFailed,
    /// Through no fault of the student's.
    NotGraded,
}

impl From<StressVerdict> for GradeVerdict {
    fn from(verdict: StressVerdict) -> Self {
        Self::Ran(verdict)
    }
}

impl GradeVerdict {
    fn id(self) -> &'static str {
        match self {
            Self::Ran(verdict) => verdict.id(),
            Self::BuildFailed => "build_failed",
            Self::NotGraded => "not_graded",
        }
    }

    pub(super) fn words(self) -> String {
        self.id().replace('_', " ")
    }

    fn cell(self) -> Cell {
        let colour = match self {
            Self::Ran(StressVerdict::Clean) => AnsiColor::Green,
            Self::NotGraded => AnsiColor::Yellow,
            _ => AnsiColor::Red,
        };
        Cell::styled(&self.words(), colour.on_default())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub(super) passed: usize,
    /// At least 1.
    pub(super) total: usize,
}

impl Score {
    /// Rounded down, so that only a full score is 100.
    fn percent(self) -> usize {
        100 * self.passed / self.total
    }
}

pub(super) struct Grade {
    pub(super) verdict: GradeVerdict,
    /// `None` if the submission was not graded.
    pub(super) score: Option<Score>,
    /// The mistake in a line.
    pub(super) summary: String,
    /// The body of the student's report, safe to print.
    pub(super) details: String,
}

impl Grade {
    pub(super) fn not_graded(reason: &str) -> Self {
        let details = format!("{}\n", visible(reason));
        Self { verdict: GradeVerdict::NotGraded, score: None, summary: reason.into(), details }
    }

    pub(super) fn interrupted() -> Self {
        Self::not_graded("the grading was interrupted")
    }

    pub(super) fn unreadable(error: &io::Error) -> Self {
        Self::not_graded(&format!("cannot read the file: {}", io_reason(error)))
    }

    /// `7/10`.
    pub(super) fn fraction(&self) -> String {
        self.score.map_or("-".into(), |Score { passed, total }| format!("{passed}/{total}"))
    }
}

#[derive(Serialize)]
struct GradeObject<'a> {
    kind: &'static str,
    student: &'a str,
    verdict: &'static str,
    passed: Option<usize>,
    total: Option<usize>,
    summary: &'a str,
    file: &'a str,
}

pub(super) fn write_sheet(
    out: &mut impl Write,
    rows: &[(&Submission, Grade)],
    format: TableFormat,
    palette: Palette,
) -> io::Result<()> {
    let [student, verdict, mistake] = ["student", "verdict", "mistake"].map(Column::Text);
    let [passed, total, score] = ["passed", "total", "score"].map(Column::Number);
    let mut text = Table::new([student, verdict, score, mistake]);
    let mut csv =
        Table::new([student, verdict, passed, total, score, mistake, Column::Text("file")]);
    for (Submission { name, shown_path: file, .. }, grade) in rows {
        let summary = &*clipped(&grade.summary, LONGEST_SUMMARY);
        let [passed, total, percent] = match grade.score {
            Some(score) => [score.passed, score.total, score.percent()].map(Some),
            None => [None; 3],
        };
        let verdict = grade.verdict.id();
        match format {
            TableFormat::Text => {
                text.push([
                    name.into(),
                    grade.verdict.cell(),
                    grade.fraction().into(),
                    summary.into(),
                ]);
            }
            TableFormat::Csv => {
                let [passed, total, percent] = [passed, total, percent]
                    .map(|number| number.map(|it| it.to_string()).unwrap_or_default());
                csv.push([name, verdict, &passed, &total, &percent, summary, file].map(Cell::from));
            }
            TableFormat::Json => {
                let (kind, student) = ("grade", name);
                write_json_line(
                    out,
                    &GradeObject { kind, student, verdict, passed, total, summary, file },
                )?;
            }
        }
    }
    match format {
        TableFormat::Text => out.write_all(text.to_text(palette).as_bytes())?,
        TableFormat::Csv => out.write_all(csv.to_csv().as_bytes())?,
        TableFormat::Json => {}
    }
    out.flush()
}
