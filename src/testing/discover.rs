//! Pairs each test with its answer files.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::diagnostic::Failure;
use crate::language::tr;
use crate::source::{ANSWER_EXTENSIONS, SCRIPT_EXTENSIONS, has_extension};

pub(crate) struct TestCase {
    pub(crate) script: PathBuf,
    /// The files beside it that hold its right output.
    pub(crate) answers: Vec<PathBuf>,
}

impl TestCase {
    /// Contest input has no `EXPECT`s, so without an answer it has nothing to be tested against.
    pub(crate) fn checks_nothing(&self) -> bool {
        self.answers.is_empty() && has_extension(&self.script, &["in"])
    }
}

/// An answer among the files stands for the scripts that it belongs to.
pub(crate) fn tests_among(files: Vec<PathBuf>, failures: &mut Vec<Failure>) -> Vec<TestCase> {
    let (answers, scripts): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| has_extension(file, ANSWER_EXTENSIONS));
    let mut folders = Folders::default();
    let mut tests: Vec<_> = scripts.into_iter().map(|script| folders.test(script)).collect();
    let mut covered: HashSet<_> = tests.iter().flat_map(|test| test.answers.clone()).collect();
    for answer in answers {
        let answer = answer.strip_prefix(".").unwrap_or(&answer);
        if covered.contains(answer) || covered.contains(&Path::new(".").join(answer)) {
            continue;
        }
        let owners = folders.tests_of(answer);
        if owners.is_empty() {
            failures.push(Failure::usage(
                tr!("`{path}` is an answer file without a script", path = answer.display()),
                tr!("an answer file belongs to the `.rbc` or `.in` file of the same name in its folder"),
            ));
        }
        covered.extend(owners.iter().flat_map(|test| test.answers.clone()));
        tests.extend(owners);
    }
    tests
}

/// The files of each folder by their stem in lower case, listed once.
#[derive(Default)]
struct Folders(HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>);

impl Folders {
    fn test(&mut self, script: PathBuf) -> TestCase {
        let answers = match self.namesakes(&script) {
            Some(namesakes) => answers_among(namesakes, &script),
            // The files of a folder that cannot be listed may still be readable.
            None => answers_among(&usual_answers(&script), &script),
        };
        TestCase { script, answers }
    }

    fn tests_of(&mut self, answer: &Path) -> Vec<TestCase> {
        let mut scripts = self.namesakes(answer).cloned().unwrap_or_default();
        scripts.retain(|path| has_extension(path, SCRIPT_EXTENSIONS));
        scripts.sort();
        let tests = scripts.into_iter().map(|script| self.test(script));
        tests.filter(|test| test.answers.iter().any(|other| other == answer)).collect()
    }

    fn namesakes(&mut self, file: &Path) -> Option<&Vec<PathBuf>> {
        let folder = file.parent().unwrap_or(file);
        let listing = self.0.entry(folder.to_owned()).or_insert_with(|| files_by_stem(folder));
        listing.get(&lower_case_stem(file))
    }
}

/// Letter case is free, except that `A.out` belongs to `A.rbc` alone if there is an `a.rbc` too.
fn answers_among(namesakes: &[PathBuf], script: &Path) -> Vec<PathBuf> {
    let is_for = |answer: &Path, test: &Path| answer.file_stem() == test.file_stem();
    // Where the file system ignores letter case, the script may be listed in another one.
    let is_listed = namesakes.iter().any(|other| other.file_name() == script.file_name());
    let has_own_test = |answer: &Path| {
        is_listed
            && namesakes
                .iter()
                .any(|test| has_extension(test, SCRIPT_EXTENSIONS) && is_for(answer, test))
    };
    let mut answers = namesakes.to_vec();
    answers.retain(|file| has_extension(file, ANSWER_EXTENSIONS) && file != script);
    answers.retain(|file| is_for(file, script) || !has_own_test(file));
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
