//! The files that a judge imports: test data alone, or a whole problem package.
//!
//! The package is in the "legacy" version of Kattis's format, because Hydro and released versions of
//! `DOMjudge` read only that. It has no place for a time limit, so each judge gets a file of its own.

mod statement;

use std::io::{Cursor, Write as _};
use std::time::Duration;

use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::data_set::DataSet;
use super::rules::{Problem, time_limit};
use crate::language::Language;

/// Runs `rbc check --contest`.
const INPUT_VALIDATOR: &str = include_str!("sources/validate.c");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DataLayout {
    Flat,
    Package,
}

pub(crate) struct JudgeFiles {
    pub(crate) problem: Problem,
    pub(crate) layout: DataLayout,
    pub(crate) data: DataSet,
}

/// A path with `/` between its parts, and the file's text.
pub(crate) type NamedText = (String, String);

impl JudgeFiles {
    pub(crate) fn all(&self) -> Vec<NamedText> {
        let mut files = match self.layout {
            DataLayout::Flat => Vec::new(),
            DataLayout::Package => self.package_files(),
        };
        for (index, file) in self.data.files.iter().enumerate() {
            files.extend(
                self.names(index).into_iter().zip([&file.input, &file.answer].map(String::clone)),
            );
        }
        files
    }

    /// The same files always give the same bytes. Judges look for them at the top of the zip.
    pub(crate) fn to_zip(&self) -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, text) in self.all() {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// The time that each input needs on the judge.
    pub(crate) fn time_limit(&self) -> Duration {
        time_limit(self.data.files.iter().map(|file| file.input.len()).max().unwrap_or(0))
    }

    /// The paths of the input and the answer with this index in the data.
    pub(crate) fn names(&self, index: usize) -> [String; 2] {
        let number = index + 1;
        match self.layout {
            DataLayout::Flat => ["in", "out"].map(|extension| format!("{number}.{extension}")),
            DataLayout::Package => self.package_names("secret", number),
        }
    }

    /// Judges run the files in the order of their names as text, so the numbers have leading zeros.
    fn package_names(&self, group: &str, number: usize) -> [String; 2] {
        let digits = self.data.files.len().to_string().len();
        ["in", "ans"].map(|extension| format!("data/{group}/{number:0digits$}.{extension}"))
    }

    /// The package's files, except the secret data.
    fn package_files(&self) -> Vec<NamedText> {
        let (problem, seconds) = (self.problem, self.time_limit().as_secs());
        let fixed = [
            ("problem.yaml", self.metadata()),
            // DOMjudge reads these three.
            (".timelimit", format!("{seconds}\n")),
            ("domjudge-problem.ini", format!("timelimit = {seconds}\n")),
            ("problem.html", statement::html(problem)),
            // Hydro adds this to the test data. `limits` in problem.yaml would make it write another.
            ("testdata/config.yaml", format!("type: default\ntime: {seconds}s\nmemory: 512m\n")),
            ("input_validators/validate.c", INPUT_VALIDATOR.to_owned()),
            ("submissions/accepted/solution.cpp", accepted_solution(problem).to_owned()),
        ];
        let mut files = Vec::from(fixed.map(|(path, text)| (path.to_owned(), text)));
        for language in Language::ALL {
            let path =
                |extension| format!("problem_statement/problem.{}.{extension}", language.code());
            // Kattis reads LaTeX, and Hydro reads Markdown.
            files.push((path("tex"), language.scope(|| statement::latex(problem))));
            files.push((path("md"), language.scope(|| statement::markdown(problem))));
        }
        files.extend(self.package_names("sample", 1).into_iter().zip(statement::sample(problem)));
        files
    }

    /// Without the two flags, judges would accept the wrong letter case and wrong spacing.
    fn metadata(&self) -> String {
        let title = Language::English.scope(|| self.problem.title_and_text().0);
        let fields = [
            ("name", title),
            ("uuid", &self.uuid()),
            ("license", "permission"),
            ("rights_owner", "rbc"),
            ("validator_flags", "case_sensitive space_change_sensitive"),
        ];
        fields.map(|(key, value)| format!("{key}: {value}\n")).concat()
    }

    /// A UUID of version 8, made from the data.
    fn uuid(&self) -> String {
        let inputs = self.data.files.iter().map(|file| &file.input);
        let mut hash = inputs.fold(Sha256::new(), Sha256::chain_update).finalize();
        hash[6] = 0x80 | hash[6] & 0x0F;
        hash[8] = 0x80 | hash[8] & 0x3F;
        let hex = format!("{:032x}", u128::from_be_bytes(std::array::from_fn(|index| hash[index])));
        [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
    }
}

fn accepted_solution(problem: Problem) -> &'static str {
    match problem {
        Problem::Message => include_str!("sources/message.cpp"),
        Problem::Tournament => include_str!("sources/tournament.cpp"),
        Problem::Battle => include_str!("sources/battle.cpp"),
    }
}
