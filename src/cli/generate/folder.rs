//! Writes judge data into a folder, and tells which file catches what.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Serialize;

use crate::cli::failure::Failure;
use crate::contest::{DataSet, GeneratedFile};
use crate::diagnostic::{Palette, grouped, listed};
use crate::language::{tr, trn};
use crate::report::table::{Cell, Column, Table};
use crate::report::write_json_line;
use crate::source::FileSet;
use crate::source::output_file;
use crate::source::search::{entries_below, is_hidden};

/// How many mistakes a file's row names.
const MAX_NAMED: usize = 2;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum DataLayout {
    /// 1.in, 1.out, 2.in…, as Hydro, SYZOJ and HUSTOJ take them
    Flat,
    /// data/sample/ and data/secret/ with .in and .ans, as in a problem package of Kattis or DOMjudge
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    Icpc,
}

pub(super) struct DataFolder<'a> {
    pub(super) path: &'a Path,
    pub(super) layout: DataLayout,
    pub(super) data: DataSet,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "data")]
struct FileObject<'a> {
    input: String,
    answer: String,
    cases: usize,
    unusual: bool,
    catches: Vec<&'a str>,
}

impl DataFolder<'_> {
    /// Nothing is written if the folder holds anything but these very files.
    pub(super) fn write(&self) -> Result<(), Failure> {
        let pairs = self.data.files.iter().enumerate().flat_map(|(index, file)| {
            let [input, answer] = self.names(index).map(|name| self.path.join(name));
            [(input, file.input.as_str()), (answer, file.answer.as_str())]
        });
        let files: Vec<_> = pairs.collect();
        // Until it exists, a path with `..` in it hides the files of the folder that it leads to.
        fs::create_dir_all(self.path)
            .map_err(|error| Failure::cannot_make_folder(self.path, &error))?;
        if let Some(other) = other_file(self.path, &files.iter().cloned().collect())? {
            return Err(Failure::usage(
                tr!(
                    "`{folder}` contains other files, such as `{file}`",
                    folder = self.path.display(),
                    file = other.display()
                ),
                tr!("give `--out` a new or empty folder, so that no file is lost or mixed in"),
            ));
        }
        files.iter().try_for_each(|(path, text)| {
            fs::create_dir_all(path.parent().unwrap_or(self.path))
                .and_then(|()| output_file::write(path, text.as_bytes(), &FileSet::default()))
                .map_err(|error| Failure::unwritable(path, &error))
        })
    }

    /// A table of the files, with the mistakes that each is the first to catch.
    pub(super) fn description(&self, palette: Palette) -> String {
        let DataSet { files, coverage } = &self.data;
        let [cases, lines, caught] =
            [tr!("cases"), tr!("lines"), tr!("mistakes caught")].map(Column::Number);
        let [file, first] = [tr!("file"), tr!("first to catch")].map(Column::Text);
        let mut table = Table::new([file, cases, lines, caught, first]);
        for (index, GeneratedFile { input, cases, is_unusual, .. }) in files.iter().enumerate() {
            let caught = coverage.iter().filter(|mistake| mistake.files.contains(&index)).count();
            let [cases, lines, caught] = [*cases, input.lines().count(), caught].map(grouped);
            let [name, _] = self.names(index);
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
        format!("{}\n{summary}\n", table.to_text(palette))
    }

    /// A table of all the mistakes, with the files that catch each.
    pub(super) fn mistakes(&self, palette: Palette) -> String {
        let mut table =
            Table::new([tr!("mistake"), tr!("caught by"), tr!("description")].map(Column::Text));
        for mistake in &self.data.coverage {
            let files = match &mistake.files[..] {
                [] if mistake.needs_unusual_input => "--unusual".into(),
                [] => tr!("none").into(),
                files => numbers(files),
            };
            table.push([mistake.cause.id, &files, &mistake.cause.mistake].map(Cell::from));
        }
        table.to_text(palette)
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        self.data.files.iter().enumerate().try_for_each(|(index, file)| {
            let caught = self.data.coverage.iter().filter(|mistake| mistake.files.contains(&index));
            let ([input, answer], catches) =
                (self.names(index), caught.map(|mistake| mistake.cause.id).collect());
            let (cases, unusual) = (file.cases, file.is_unusual);
            write_json_line(out, &FileObject { input, answer, cases, unusual, catches })
        })
    }

    /// The paths of a file's input and answer within the folder.
    fn names(&self, index: usize) -> [String; 2] {
        let (number, count) = (index + 1, self.data.files.len());
        match self.layout {
            DataLayout::Flat => ["in", "out"].map(|extension| format!("{number}.{extension}")),
            DataLayout::Icpc => {
                let is_small = self.data.files.get(1).is_some_and(|next| !next.is_unusual);
                let group = if index == 0 && is_small { "sample" } else { "secret" };
                // These judges run the files in the order of their names as text.
                let digits = count.to_string().len();
                ["in", "ans"].map(|extension| format!("data/{group}/{number:0digits$}.{extension}"))
            }
        }
    }
}

/// The first file below `folder` that is neither hidden nor one of `own` with the same contents.
fn other_file(folder: &Path, own: &HashMap<PathBuf, &str>) -> Result<Option<PathBuf>, Failure> {
    for entry in entries_below(folder, is_hidden) {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type());
        let is_own = match own.get(path) {
            Some(text) if kind.is_file() => {
                fs::read(path).map_err(|error| Failure::unreadable(path, &error))?
                    == text.as_bytes()
            }
            _ => kind.is_dir() && own.keys().any(|file| file.starts_with(path) && file != path),
        };
        if !is_own {
            return Ok(Some(entry.into_path()));
        }
    }
    Ok(None)
}

/// The numbers of the files with these indices, as in `2, 4-10`.
fn numbers(indices: &[usize]) -> String {
    let runs = indices.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
