//! Pairs each test with its answer files.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::search::has_extension;

pub(super) const TEST_EXTENSIONS: &[&str] = &["rbc", "in"];
const ANSWER_EXTENSIONS: &[&str] = &["out", "ans"];

pub(super) struct TestCase {
    pub(super) script: PathBuf,
    /// The files beside it that hold its right output.
    pub(super) answers: Vec<PathBuf>,
}

impl TestCase {
    /// Contest input has no `EXPECT`s, so without an answer it has nothing to be tested against.
    pub(super) fn checks_nothing(&self) -> bool {
        self.answers.is_empty() && has_extension(&self.script, &["in"])
    }
}

pub(super) fn with_answers(scripts: Vec<PathBuf>) -> Vec<TestCase> {
    let mut folders = HashMap::new();
    let test = |script: PathBuf| {
        let folder = script.parent().unwrap_or(&script);
        let listing = folders.entry(folder.to_owned()).or_insert_with(|| files_by_stem(folder));
        let answers = match listing.get(&lower_case_stem(&script)) {
            Some(namesakes) => answers_among(namesakes, &script),
            // The files of a folder that cannot be listed may still be readable.
            None => answers_among(&usual_answers(&script), &script),
        };
        TestCase { script, answers }
    };
    scripts.into_iter().map(test).collect()
}

/// Letter case is free, except that `A.out` belongs to `A.rbc` alone if there is an `a.rbc` too.
fn answers_among(namesakes: &[PathBuf], script: &Path) -> Vec<PathBuf> {
    let is_for = |answer: &Path, test: &Path| answer.file_stem() == test.file_stem();
    // Where the file system ignores letter case, the script may be listed in another one.
    let is_listed = namesakes.iter().any(|it| it.file_name() == script.file_name());
    let has_own_test = |answer: &Path| {
        is_listed
            && namesakes
                .iter()
                .any(|test| has_extension(test, TEST_EXTENSIONS) && is_for(answer, test))
    };
    let mut answers = namesakes.to_vec();
    answers.retain(|it| has_extension(it, ANSWER_EXTENSIONS) && it != script);
    answers.retain(|it| is_for(it, script) || !has_own_test(it));
    answers.sort();
    answers
}

fn usual_answers(script: &Path) -> Vec<PathBuf> {
    let paths = ANSWER_EXTENSIONS.iter().map(|extension| script.with_extension(extension));
    paths.filter(|path| path.symlink_metadata().is_ok()).collect()
}

fn files_by_stem(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut files = HashMap::<_, Vec<_>>::new();
    for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        let path = folder.join(entry.file_name());
        files.entry(lower_case_stem(&path)).or_default().push(path);
    }
    files
}

fn lower_case_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
