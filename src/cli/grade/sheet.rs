//! Prints the grades of a class as a table, CSV or JSON.

use std::io::{self, Write};

use anstyle::AnsiColor;
use serde::Serialize;

use crate::cli::flags::TableFormat;
use crate::diagnostic::{Palette, clipped};
use crate::grading::grade::{Grade, GradeVerdict};
use crate::grading::stress::StressVerdict;
use crate::grading::submissions::Submission;
use crate::language::tr;
use crate::report::table::{Cell, Column, Table};
use crate::report::write_json_line;

/// In characters. The report has the rest.
const LONGEST_SUMMARY: usize = 300;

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
    let mut text = Table::new([
        Column::Text(tr!("student")),
        Column::Text(tr!("verdict")),
        Column::Number(tr!("score")),
        Column::Text(tr!("mistake")),
    ]);
    // Programs read the headings of CSV, so they are not translated.
    let [student, verdict, mistake, file] =
        ["student", "verdict", "mistake", "file"].map(Column::Text);
    let [passed, total, score] = ["passed", "total", "score"].map(Column::Number);
    let mut csv = Table::new([student, verdict, passed, total, score, mistake, file]);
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
                    verdict_cell(grade.verdict),
                    grade.fraction().into(),
                    summary.into(),
                ]);
            }
            TableFormat::Csv => {
                let [passed, total, percent] = [passed, total, percent]
                    .map(|number| number.map(|count| count.to_string()).unwrap_or_default());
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

fn verdict_cell(verdict: GradeVerdict) -> Cell {
    let colour = match verdict {
        GradeVerdict::Ran(StressVerdict::Clean) => AnsiColor::Green,
        GradeVerdict::NotGraded => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    Cell::styled(verdict.words(), colour.on_default())
}
