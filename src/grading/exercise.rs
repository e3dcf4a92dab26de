//! Grades the answers to an exercise: runs its task once for each, with the path in `$answer`.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::grade::{Grade, GradeVerdict, Score};
use super::stress::StressVerdict::{Clean, Crash, TimeOut, WrongAnswer};
use crate::analysis::ANSWER;
use crate::diagnostic::{
    Circumstance, Code, Diagnostic, Failure, Palette, SourceFile, explained, quoted, shell, visible,
};
use crate::interpreter::{Detail, ScriptEvent};
use crate::language::{Prose, msg, tr};
use crate::report::test_line;
use crate::session::{BotSource, Both, Listener, Needs, Options, SeenLine, Session};
use crate::source::{BYTE_ORDER_MARK, Loader, read_head};

/// The most bytes that are read of an answer. A bot may have fewer, so `BOT` refuses a longer one.
const MAX_BYTES: u64 = 16 << 20;
const TOO_MUCH_WORK: Prose = msg!("the answer does too much work");
/// Errors that an empty answer cannot be the cause of.
const UNKNOWN_NAMES: [Code; 7] = [
    Code::UnknownStatement,
    Code::UnknownAction,
    Code::UnknownMove,
    Code::UnknownTank,
    Code::UnknownBot,
    Code::UnknownVariable,
    Code::UnknownFunction,
];

pub(crate) struct Exercise {
    task: Arc<SourceFile>,
    /// The text is UTF-8 with a byte-order mark, since `options` has the encoding of the answers.
    text: Vec<u8>,
    options: Options,
    /// How many tests run for an empty answer. An answer that cuts the task short misses the rest.
    tests: usize,
}

impl Exercise {
    /// Tries the task with an empty answer, so that no student is blamed for a mistake in it.
    ///
    /// An answer that the task includes has all of the task's powers, and needs `trusts_answers`.
    pub(crate) fn load(
        path: &Path,
        options: Options,
        trusts_answers: bool,
    ) -> Result<Self, Failure> {
        if options.presets.iter().any(|preset| preset.name == ANSWER) {
            let message = tr!(
                "`--set answer` cannot be used here, because each student's file is the answer"
            );
            return Err(Failure::usage(message, tr!("give the students' files after the task")));
        }
        let bytes = fs::read(path).map_err(|error| Failure::unreadable(path, &error))?;
        let text = options.encoding.unless_utf8(&bytes).decode(&bytes);
        let text = [BYTE_ORDER_MARK, text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text)].concat();
        // The students read the errors, and need not learn where the teacher keeps the files.
        let name = path.file_name().unwrap_or_default().display().to_string();
        let identity = options.loader.identity(path);
        let task =
            Arc::new(SourceFile { name, path: Some(path.into()), identity, included_by: None });
        let options = options.detail(Detail::Results);
        let exercise = Self { task, text, options, tests: 0 };
        let empty = exercise.answer(Path::new("empty.rbc"), b"\n".into());
        let mut inclusion = InclusionCheck { path: &empty.path, is_included: false };
        let results = exercise.run(&empty, &mut inclusion)?;
        let name = quoted(&path.to_string_lossy());
        let unknown_name =
            || results.all_errors().find(|error| UNKNOWN_NAMES.contains(&error.kind()));
        if let Some(error) = results.errors.first().or_else(unknown_name) {
            return Err(Failure::usage(
                tr!("the task {name} itself has an error: {error}", name, error),
                tr!("`rbc check {path} --set answer=sitter` shows more", path = path.display()),
            ));
        }
        if results.tests.is_empty() || !empty.is_opened.load(Ordering::Relaxed) {
            return Err(Failure::usage(
                tr!("{name} is not a task: it has no `TEST` that uses the answer", name),
                tr!("a task's `TEST`s give a tank to the answer, as in `BOT Pupil $answer`"),
            ));
        }
        if inclusion.is_included && !trusts_answers {
            return Err(Failure::usage(
                tr!(
                    "the task includes the answer, which could then read your files and change the tests"
                ),
                tr!(
                    "give the answer a tank with `BOT Pupil $answer`, or add `--no-sandbox` if you trust \
            all the answers"
                ),
            ));
        }
        Ok(Self { tests: results.tests.len(), ..exercise })
    }

    pub(crate) fn grade(&self, path: &Path) -> Grade {
        let answer = match read_head(path, MAX_BYTES) {
            Ok(bytes) => self.answer(path, bytes),
            Err(error) => return Grade::unreadable(&error),
        };
        if self.options.is_interrupted() {
            return Grade::interrupted();
        }
        let results = match self.run(&answer, &mut ()) {
            _ if self.options.is_interrupted() => return Grade::interrupted(),
            Ok(results) => results,
            Err(failure) => return Grade::not_graded(&failure.to_string()),
        };
        let passed = results.tests.iter().filter(|test| test.error.is_none()).count();
        let total = self.tests.max(results.tests.len());
        let first_failure = results.tests.iter().find(|test| test.error.is_some());
        // An answer that uses up the work of the whole task is too slow, whatever else is wrong.
        let is_stopped = results.errors.iter().any(|error| error.kind() == Code::StepLimit);
        let (verdict, summary) = match results.all_errors().next() {
            Some(error) if is_stopped && error.kind() != Code::StepLimit => {
                (TimeOut.into(), TOO_MUCH_WORK.into())
            }
            Some(error) => self.blame(&answer, error, first_failure),
            None if passed < total => {
                (WrongAnswer.into(), tr!("the task skipped some tests").into())
            }
            None => (Clean.into(), String::new()),
        };
        let mut details = results.details();
        if verdict == WrongAnswer.into() {
            let [task, answer] = [Path::new(&*self.task.name), path]
                .map(|file| shell::quote(file.file_name().unwrap_or_default()));
            let command = format!("rbc replay {task} --set answer={answer} -o battles.html");
            _ = write!(details, "\n{}\n{}\n", tr!("to watch the battles:"), visible(&command));
        }
        Grade { verdict, score: Some(Score { passed, total }), summary, details }
    }

    /// The verdict and the summary for an answer's first error.
    fn blame(
        &self,
        answer: &AnswerLoader,
        error: &Diagnostic,
        test: Option<&TestResult>,
    ) -> (GradeVerdict, String) {
        if error.span().line.file.path.as_ref() != Some(&answer.path) {
            let in_test =
                |text: &str| test.map_or_else(|| text.into(), |test| explained(&test.name, text));
            return match error.kind() {
                Code::UnknownBot => (GradeVerdict::BuildFailed, error.message().into()),
                Code::StepLimit => (TimeOut.into(), in_test(TOO_MUCH_WORK.text())),
                _ => (WrongAnswer.into(), in_test(error.gist())),
            };
        }
        let source = BotSource::read(SourceFile::named(""), &answer.bytes[..]);
        let verdict = match error.kind() {
            _ if !source.is_ok_and(|bot| bot.compile(&self.options).is_ok()) => {
                GradeVerdict::BuildFailed
            }
            Code::StepLimit => TimeOut.into(),
            _ => Crash.into(),
        };
        (verdict, tr!("line {line}: {message}", line = error.line(), message = error.message()))
    }

    fn answer(&self, path: &Path, bytes: Vec<u8>) -> Arc<AnswerLoader> {
        // No real file has this path, so it hides none of the task's own bots.
        let name = path.file_name().unwrap_or_default().display();
        let path = PathBuf::from(format!("<answer>/{name}"));
        let others = self.options.loader.clone();
        Arc::new(AnswerLoader { path, bytes, is_opened: AtomicBool::new(false), others })
    }

    fn run(
        &self,
        answer: &Arc<AnswerLoader>,
        listener: &mut dyn Listener,
    ) -> Result<TaskResults, Failure> {
        let mut options = Options { loader: answer.clone(), ..self.options.clone() }.max_errors(0);
        let preset = format!("{ANSWER}={}", answer.path.display()).parse();
        options.presets.push(preset.map_err(Failure::new)?);
        let mut results = TaskResults::default();
        Session::run(&options, &self.task, &mut &self.text[..], &mut Both(&mut results, listener))
            .map_err(|abort| Failure::io(tr!("cannot run the task"), &abort.into_cause()))?;
        Ok(results)
    }
}

/// Serves the answer from memory, since a script cannot name a path that is not UTF-8.
#[derive(Debug)]
struct AnswerLoader {
    path: PathBuf,
    bytes: Vec<u8>,
    is_opened: AtomicBool,
    others: Arc<dyn Loader>,
}

impl Loader for AnswerLoader {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        if path != self.path {
            return self.others.open(path);
        }
        self.is_opened.store(true, Ordering::Relaxed);
        Ok(Box::new(Cursor::new(self.bytes.clone())))
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.others.identity(path)
    }
}

/// Notices a line of the file at `path`. A bot's lines are not seen, so that file is included.
struct InclusionCheck<'a> {
    path: &'a Path,
    is_included: bool,
}

impl Listener for InclusionCheck<'_> {
    fn needs(&self) -> Needs {
        Needs::Lines
    }

    fn line(&mut self, seen: &SeenLine, _: &mut Vec<Diagnostic>) {
        self.is_included |= seen.line.file.path.as_deref() == Some(self.path);
    }
}

#[derive(Default)]
struct TaskResults {
    tests: Vec<TestResult>,
    /// The errors outside the tests.
    errors: Vec<Diagnostic>,
}

struct TestResult {
    name: String,
    error: Option<Diagnostic>,
}

impl TaskResults {
    fn all_errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.tests.iter().flat_map(|test| &test.error).chain(&self.errors)
    }

    /// Each test, and then each error. A mistake in the answer may fail many tests alike.
    fn details(&self) -> String {
        let mut text = String::new();
        for TestResult { name, error } in &self.tests {
            text += &test_line(name, error.is_none(), Palette::Plain);
        }
        let mut shown = HashSet::new();
        for error in self.all_errors() {
            if shown.insert(error.to_string()) {
                _ = write!(text, "\n{}", error.render());
            }
        }
        text
    }
}

impl Listener for TaskResults {
    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        if let ScriptEvent::TestEnded { name, error, .. } = event {
            self.tests.push(TestResult { name: name.into(), error: error.cloned() });
        }
        Ok(())
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        if diagnostic.circumstance() != Some(Circumstance::FailedTest) {
            self.errors.push(diagnostic.clone());
        }
    }
}
