//! Tells which file of judge data catches what.

use std::io::{self, Write};

use serde::Serialize;

use crate::contest::package::{DataLayout, JudgeFiles};
use crate::contest::{DataSet, GeneratedFile};
use crate::diagnostic::{Palette, grouped, listed, ranges};
use crate::language::{tr, trn};
use crate::report::table::{Cell, Column, Table};
use crate::report::write_json_line;

/// How many mistakes a file's row names.
const MAX_NAMED: usize = 2;

/// Hydro takes so many files for a problem, unless its administrator allows more.
const HYDRO_FILE_LIMIT: usize = 100;

/// Hydro also counts the statements, the sample and its own settings, which are at most so many files.
const OTHER_FILES: usize = 10;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "data")]
struct FileObject<'a> {
    input: String,
    answer: String,
    cases: usize,
    unusual: bool,
    catches: Vec<&'a str>,
    time_limit: u64,
}

/// A table of the files, with the mistakes that each is the first to catch.
pub(super) fn description(judge: &JudgeFiles, palette: Palette) -> String {
    let DataSet { files, coverage } = &judge.data;
    let [cases, lines, caught] =
        [tr!("cases"), tr!("lines"), tr!("mistakes caught")].map(Column::Number);
    let [file, first] = [tr!("file"), tr!("first to catch")].map(Column::Text);
    let mut table = Table::new([file, cases, lines, caught, first]);
    for (index, GeneratedFile { input, cases, is_unusual, .. }) in files.iter().enumerate() {
        let caught = coverage.iter().filter(|mistake| mistake.files.contains(&index)).count();
        let [cases, lines, caught] = [*cases, input.lines().count(), caught].map(grouped);
        let [name, _] = judge.names(index);
        let name = if *is_unusual { tr!("{name} (unusual)", name) } else { name };
        let new = coverage.iter().filter(|mistake| mistake.files.first() == Some(&index));
        let mut new: Vec<_> = new.map(|mistake| mistake.cause.id.to_owned()).collect();
        let more = new.drain(new.len().min(MAX_NAMED)..).count();
        let new = if more > 0 {
            tr!("{names} and {more} more", names = new.join(tr!(", ")), more)
        } else {
            listed(new)
        };
        table.push([name, cases, lines, caught, new].map(Cell::from));
    }
    let missed: Vec<_> = coverage.iter().filter(|mistake| mistake.files.is_empty()).collect();
    let caught = coverage.len() - missed.len();
    let is_rest_unusual =
        !missed.is_empty() && missed.iter().all(|mistake| mistake.needs_unusual_input);
    let (inputs, known) = (
        trn!(files.len(), "{count} input", "{count} inputs"),
        trn!(coverage.len(), "{count} known mistake", "{count} known mistakes"),
    );
    let summary = if is_rest_unusual {
        tr!(
            "{inputs} with answers, which catch {caught} of {known}; the others need `--unusual`",
            inputs,
            caught,
            known
        )
    } else {
        tr!("{inputs} with answers, which catch {caught} of {known}", inputs, caught, known)
    };
    format!("{}\n{}{summary}\n", table.to_text(palette), judge_settings(judge))
}

/// What the teacher must know about the judge's limits.
fn judge_settings(judge: &JudgeFiles) -> String {
    let seconds = judge.time_limit().as_secs();
    let mut text = match judge.layout {
        DataLayout::Flat => {
            tr!(
                "set the judge's time limit to {seconds} s for each file, which allows for Java and Python",
                seconds
            )
        }
        DataLayout::Package => {
            tr!("the package sets a time limit of {seconds} s for each file", seconds)
        }
    } + "\n";
    if 2 * judge.data.files.len() + OTHER_FILES > HYDRO_FILE_LIMIT {
        text += &tr!(
            "by default, Hydro takes at most {limit} files for a problem",
            limit = HYDRO_FILE_LIMIT
        );
        text += "\n";
    }
    text
}

/// A table of all the mistakes, with the files that catch each.
pub(super) fn mistakes(judge: &JudgeFiles, palette: Palette) -> String {
    let mut table =
        Table::new([tr!("mistake"), tr!("caught by"), tr!("description")].map(Column::Text));
    for mistake in &judge.data.coverage {
        let files = match &mistake.files[..] {
            [] if mistake.needs_unusual_input => "--unusual".into(),
            [] => tr!("none").into(),
            files => ranges(files.iter().map(|index| index + 1), ", "),
        };
        table.push([mistake.cause.id, &files, &mistake.cause.mistake].map(Cell::from));
    }
    table.to_text(palette)
}

pub(super) fn write_json(judge: &JudgeFiles, out: &mut impl Write) -> io::Result<()> {
    let time_limit = judge.time_limit().as_secs();
    judge.data.files.iter().enumerate().try_for_each(|(index, file)| {
        let caught = judge.data.coverage.iter().filter(|mistake| mistake.files.contains(&index));
        let catches = caught.map(|mistake| mistake.cause.id).collect();
        let ([input, answer], cases, unusual) = (judge.names(index), file.cases, file.is_unusual);
        write_json_line(out, &FileObject { input, answer, cases, unusual, catches, time_limit })
    })
}
