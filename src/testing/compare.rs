//! Compares a script's output with its answer files as it is printed, in bounded memory.
//!
//! The checker applies [`Comparison::Lenient`] one line at a time.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::mem;
use std::path::Path;

use super::discover::TestCase;
use super::mismatch::Mismatch;
use crate::contest::{Comparison, OtherReadings, RightAnswer, lenient_lines};
use crate::diagnostic::{Failure, Palette, SourceFile};
use crate::language::tr;
use crate::report::diff::CONTEXT;
use crate::session::Options;
use crate::source::{
    Decoded, Encoding, Ending, LineReader, Next, has_extension, require_regular_file,
};

/// The most bytes in a line of an answer or of the output.
const LINE_LIMIT: usize = 64 << 20;
/// How many bytes of each text are kept for the diff, from the first difference on.
const EXCERPT_LIMIT: usize = 256 << 10;
/// The most bytes of contest input whose rounding ties and wall rule may be read either way.
const INPUT_LIMIT: u64 = 64 << 20;

/// The other readings are worked out only once a line differs, since that takes a second run.
type LazyReadings<'a> = LazyCell<OtherReadings, Box<dyn FnOnce() -> OtherReadings + 'a>>;

/// Takes the output. Writing fails, which ends the script, once more output would change nothing.
pub(super) struct OutputChecker<'a> {
    answers: Vec<Answer<'a>>,
    other_readings: LazyReadings<'a>,
    unfinished_line: Vec<u8>,
    has_stopped_script: bool,
}

struct Answer<'a> {
    path: &'a Path,
    /// One for each encoding that the file may be in. It is enough that one matches.
    comparisons: Vec<AnswerCheck>,
}

impl<'a> OutputChecker<'a> {
    pub(super) fn new(test: &'a TestCase, options: &'a Options) -> Result<Self, Failure> {
        // An answer that rbc itself has printed is UTF-8, whatever the script's encoding.
        let mut encodings = vec![options.encoding, Encoding::default()];
        encodings.dedup();
        let open = |path: &'a Path| {
            let comparisons =
                encodings.iter().map(|&encoding| AnswerCheck::open(path, options, encoding));
            let comparisons = comparisons.collect::<io::Result<_>>();
            Ok(Answer {
                path,
                comparisons: comparisons.map_err(|error| Failure::unreadable(path, &error))?,
            })
        };
        let answers = test.answers.iter().map(|path| open(path)).collect::<Result<_, Failure>>()?;
        let other_readings: LazyReadings =
            LazyCell::new(Box::new(|| other_readings(&test.script, options).unwrap_or_default()));
        Ok(Self { answers, other_readings, unfinished_line: Vec::new(), has_stopped_script: false })
    }

    pub(super) fn has_stopped_script(&self) -> bool {
        self.has_stopped_script
    }

    /// A diff for each answer that the output does not match. Results always end with a line end.
    pub(super) fn finish(self, palette: Palette) -> Result<String, Failure> {
        let mut diffs = String::new();
        for Answer { path, comparisons } in self.answers {
            let results: Vec<_> =
                comparisons.into_iter().map(|check| check.finish(&self.other_readings)).collect();
            if !results.iter().any(|result| matches!(result, Ok(None)))
                && let Some(result) = results.into_iter().next()
                && let Some(mismatch) = result.map_err(|error| Failure::unreadable(path, &error))?
            {
                diffs += &mismatch.render(path, palette);
            }
        }
        Ok(diffs)
    }
}

/// A script says itself how it rounds, so only contest input has other readings.
fn other_readings(script: &Path, options: &Options) -> Option<OtherReadings> {
    let is_small =
        script.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() <= INPUT_LIMIT);
    let mut input =
        (is_small && has_extension(script, &["in"])).then(|| options.loader.open(script))?.ok()?;
    Some(RightAnswer::of(&mut input, &SourceFile::named("input")).ok()?.other_readings)
}

impl Write for OutputChecker<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let end = memchr::memchr(b'\n', bytes);
        let part = &bytes[..end.map_or(bytes.len(), |end| end + 1)];
        if self.unfinished_line.len() + end.unwrap_or(bytes.len()) > LINE_LIMIT {
            return Err(line_too_long());
        }
        self.unfinished_line.extend_from_slice(part);
        let Some(end) = end else { return Ok(bytes.len()) };
        let mut line = mem::take(&mut self.unfinished_line);
        let text = String::from_utf8_lossy(&line);
        let mut is_decided = true;
        for check in self.answers.iter_mut().flat_map(|answer| &mut answer.comparisons) {
            // Reading an answer takes byte-order marks off.
            for actual in lenient_lines(text.trim_start_matches('\u{feff}')) {
                check.push(actual, &self.other_readings);
            }
            is_decided &= check.is_decided();
        }
        line.clear();
        self.unfinished_line = line;
        if is_decided {
            self.has_stopped_script = true;
            return Err(io::Error::other(tr!("the output is wrong")));
        }
        Ok(end + 1)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The output so far against one decoding of one answer.
struct AnswerCheck {
    answer: LineReader<Decoded<Box<dyn Read>>>,
    equal_lines: usize,
    /// The latest of the equal lines.
    context: VecDeque<String>,
    /// `Ok(None)` while all is equal.
    result: io::Result<Option<Mismatch>>,
}

impl AnswerCheck {
    fn open(path: &Path, options: &Options, encoding: Encoding) -> io::Result<Self> {
        require_regular_file(path)?;
        let answer = LineReader::new(Decoded::new(options.loader.open(path)?, encoding)?, 0);
        let answer = answer.with_line_limit(LINE_LIMIT);
        Ok(Self { answer, equal_lines: 0, context: VecDeque::new(), result: Ok(None) })
    }

    fn is_decided(&self) -> bool {
        match &self.result {
            Ok(mismatch) => {
                mismatch.as_ref().is_some_and(|mismatch| mismatch.actual.len() > EXCERPT_LIMIT)
            }
            Err(_) => true,
        }
    }

    fn push(&mut self, actual: &str, others: &LazyReadings) {
        match &mut self.result {
            Ok(None) => _ = self.compare(actual, others),
            Ok(Some(mismatch)) if mismatch.actual.len() <= EXCERPT_LIMIT => {
                mismatch.actual.extend([actual, "\n"]);
            }
            _ => {}
        }
    }

    /// Compares the next line, and tells whether more of the answer is worth reading.
    fn compare(&mut self, actual: &str, others: &LazyReadings) -> bool {
        let expected = match self.next_expected() {
            Ok(expected) => expected,
            Err(error) => {
                self.result = Err(error);
                return false;
            }
        };
        let (has_line, expected) = (expected.is_some(), expected.unwrap_or_default());
        // The output is rbc's own, so it is the answer file that may follow another reading.
        if !Comparison::Lenient.accepts(self.equal_lines + 1, actual, &expected, || others) {
            let excerpt = |line| {
                self.context
                    .iter()
                    .map(String::as_str)
                    .chain([line, ""])
                    .collect::<Vec<_>>()
                    .join("\n")
            };
            self.result = Ok(Some(Mismatch {
                skipped: self.equal_lines - self.context.len(),
                expected: excerpt(&expected),
                actual: excerpt(actual),
                is_cut: false,
            }));
            return false;
        }
        self.equal_lines += 1;
        self.context.push_back(expected);
        self.context.drain(..self.context.len().saturating_sub(CONTEXT));
        has_line
    }

    fn finish(mut self, others: &LazyReadings) -> io::Result<Option<Mismatch>> {
        // Past its end, a text counts as empty lines.
        while matches!(self.result, Ok(None)) && self.compare("", others) {}
        let Some(mut mismatch) = mem::replace(&mut self.result, Ok(None))? else { return Ok(None) };
        while mismatch.expected.len() <= EXCERPT_LIMIT
            && let Some(line) = self.next_expected()?
        {
            mismatch.expected.extend([&line, "\n"]);
        }
        mismatch.is_cut = mismatch.expected.len().max(mismatch.actual.len()) > EXCERPT_LIMIT;
        Ok(Some(mismatch))
    }

    fn next_expected(&mut self) -> io::Result<Option<String>> {
        loop {
            match self.answer.next() {
                Next::Line(line) if line.ending == Ending::TooLong => return Err(line_too_long()),
                Next::Line(line) => {
                    let text = String::from_utf8_lossy(line.bytes);
                    return Ok(Some(lenient_lines(&text).collect()));
                }
                Next::Starved => self.answer.fill()?,
                Next::End => return Ok(None),
            }
        }
    }
}

fn line_too_long() -> io::Error {
    io::Error::other(tr!(
        "a line is longer than the limit of {limit} MiB",
        limit = LINE_LIMIT >> 20
    ))
}
