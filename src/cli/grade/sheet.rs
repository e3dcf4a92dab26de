//! The grades of a class as a table, a sheet or JSON.

use std::io::{self, Write};

use anstyle::AnsiColor;
use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::flags::TableFormat;
use crate::diagnostic::{Palette, clipped};
use crate::grading::grade::{Grade, GradeVerdict, Score};
use crate::grading::stress::StressVerdict;
use crate::grading::submissions::Submission;
use crate::language::{Language, msg, tr};
use crate::report::table::{Cell, Column, SheetFormat, Table};
use crate::report::write_json_line;

/// In characters. The report has the rest.
const LONGEST_SUMMARY: usize = 300;

type Row<'a> = (&'a Submission, Grade);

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

pub(super) fn print(rows: &[Row], format: TableFormat, palette: Palette) -> io::Result<()> {
    let mut out = Console::stdout();
    match format {
        TableFormat::Text => out.write_all(short_table(rows).to_text(palette).as_bytes())?,
        TableFormat::Csv => out.write_all(table(rows, SheetFormat::Csv).to_csv().as_bytes())?,
        TableFormat::Json => rows.iter().try_for_each(|row| write_object(&mut out, row))?,
    }
    out.flush()
}

pub(super) fn table(rows: &[Row], format: SheetFormat) -> Table<7> {
    let [student, verdict, mistake, file] =
        [msg!("student"), msg!("verdict"), msg!("mistake"), msg!("file")]
            .map(|heading| Column::Text(format.heading(heading)));
    let [passed, total, score] = [msg!("passed"), msg!("total"), msg!("score")]
        .map(|heading| Column::Number(format.heading(heading)));
    let mut table = Table::new([student, verdict, passed, total, score, mistake, file]);
    // The ids of the verdicts are English words, which a workbook in another language replaces.
    let has_ids = format == SheetFormat::Csv || Language::current() == Language::English;
    for (Submission { name, shown_path: file, .. }, grade) in rows {
        let numbers = |score: Score| {
            [score.passed, score.total, score.percent()].map(|number| number.to_string())
        };
        let [passed, total, percent] = grade.score.map(numbers).unwrap_or_default();
        let verdict = if has_ids { grade.verdict.id() } else { grade.verdict.words() };
        let summary = &*clipped(&grade.summary, LONGEST_SUMMARY);
        table.push([name, verdict, &passed, &total, &percent, summary, file].map(Cell::from));
    }
    table
}

fn short_table(rows: &[Row]) -> Table<4> {
    let mut table = Table::new([
        Column::Text(tr!("student")),
        Column::Text(tr!("verdict")),
        Column::Number(tr!("score")),
        Column::Text(tr!("mistake")),
    ]);
    for (Submission { name, .. }, grade) in rows {
        let colour = match grade.verdict {
            GradeVerdict::Ran(StressVerdict::Clean) => AnsiColor::Green,
            GradeVerdict::NotGraded => AnsiColor::Yellow,
            _ => AnsiColor::Red,
        };
        let verdict = Cell::styled(grade.verdict.words(), colour.on_default());
        let summary = clipped(&grade.summary, LONGEST_SUMMARY);
        table.push([name.into(), verdict, grade.fraction().into(), summary.into()]);
    }
    table
}

fn write_object(out: &mut impl Write, (submission, grade): &Row) -> io::Result<()> {
    let object = GradeObject {
        kind: "grade",
        student: &submission.name,
        verdict: grade.verdict.id(),
        passed: grade.score.map(|score| score.passed),
        total: grade.score.map(|score| score.total),
        summary: &clipped(&grade.summary, LONGEST_SUMMARY),
        file: &submission.shown_path,
    };
    write_json_line(out, &object)
}
