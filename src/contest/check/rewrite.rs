//! Writes a file's lines again in the judge's form.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::sync::Arc;

use crate::contest::rules::Problem;
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::report::{Audience, TextReport};
use crate::session::{Abort, Both, LineRole, Listener, Needs, Options, SeenLine, Session};
use crate::source::Encoding;
use crate::syntax::Canonical;
use crate::syntax::{ActionSyntax, Data, Terminator};

/// The file in the judge's form, if it holds only contest cases and that changes no result.
pub(crate) fn in_judge_form(
    bytes: &[u8],
    file: &Arc<SourceFile>,
    options: &Options,
) -> io::Result<Option<Vec<u8>>> {
    let results = |bytes: &[u8], options: &Options, listener: &mut dyn Listener| {
        let mut printed = Digest::default();
        let report = &mut TextReport::new(&mut printed, Audience::Program);
        let tally = Session::run(options, file, &mut { bytes }, &mut Both(report, listener))
            .map_err(Abort::into_cause)?;
        io::Result::Ok((tally.errors == 0).then(|| printed.0.finish()))
    };
    let mut form = ContestForm::default();
    // A script could print without end, and is no contest input anyway.
    let options = options.clone().max_steps(1);
    let before = results(bytes, &options, &mut form)?;
    let (Some(before), Some(rewritten)) = (before, form.finish()) else { return Ok(None) };
    let after =
        results(&rewritten, &Options { encoding: Encoding::default(), ..options }, &mut ())?;
    Ok((after == Some(before)).then_some(rewritten))
}

/// Keeps only a hash of what is written, however that is cut into pieces.
#[derive(Default)]
struct Digest(DefaultHasher);

impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The caller must check that the results stay the same.
#[derive(Default)]
struct ContestForm {
    written: Vec<u8>,
    /// The latest header and its place. It is written last, as its count of orders may grow.
    header: Option<(usize, [u64; 2])>,
    /// The lines of the open message.
    message: Vec<Vec<u8>>,
    problem: Option<Problem>,
    /// The latest one read, which is kept if the file holds no case.
    terminator: Option<Terminator>,
    /// The file has statements, open cases or several problems, so that it is better left as it is.
    is_script: bool,
}

impl ContestForm {
    fn finish(mut self) -> Option<Vec<u8>> {
        self.end_counted_case();
        // The last line may be a header without matches.
        let problem = self.problem.or((!self.written.is_empty()).then_some(Problem::Tournament));
        let terminator = problem.map(Problem::terminator).or(self.terminator)?;
        _ = writeln!(self.written, "{}", Canonical::Terminator(terminator));
        (!self.is_script).then_some(self.written)
    }

    fn push(&mut self, line: &[u8]) {
        self.written.extend(line.iter().chain(b"\n"));
    }

    /// Each action of an order gets a line of its own.
    fn data(&mut self, data: &Data) {
        let mut lines = 0;
        for line in Canonical::lines_of(data).map(with_readable_angle) {
            _ = writeln!(self.written, "{line}");
            lines += 1;
        }
        match &mut self.header {
            Some((_, [_, orders])) if lines > 0 => *orders = orders.saturating_add(lines - 1),
            _ => self.is_script = true,
        }
    }

    fn end_counted_case(&mut self) {
        if let Some((at, [first, second])) = self.header.take() {
            let line = format!("{}\n", Canonical::Header(first, second));
            self.written.splice(at..at, line.bytes());
        }
    }

    fn note_problem(&mut self, problem: Problem) {
        self.is_script |= *self.problem.get_or_insert(problem) != problem;
    }

    /// Blank lines at either end are no part of the text, unless there is nothing else.
    fn end_message(&mut self) {
        let lines = std::mem::take(&mut self.message);
        let is_visible = |line: &Vec<u8>| !String::from_utf8_lossy(line).trim().is_empty();
        let first = lines.iter().position(is_visible).unwrap_or(0);
        let last = lines.iter().rposition(is_visible).unwrap_or(0);
        lines.iter().take(last + 1).skip(first).for_each(|line| self.push(line));
        self.push(b"END");
    }
}

impl Listener for ContestForm {
    fn needs(&self) -> Needs {
        Needs::Lines
    }

    fn line(
        &mut self,
        &SeenLine { line, role, transition, .. }: &SeenLine,
        _: &mut Vec<Diagnostic>,
    ) {
        if let Some((game, header)) = &transition.opens {
            self.note_problem((*game).into());
            self.is_script |= header.is_none();
        }
        match role {
            LineRole::Blank => {}
            LineRole::Data(Data::Terminator(terminator)) => {
                self.terminator = Some(terminator.value);
            }
            LineRole::Data(Data::Header([first, second])) => {
                self.end_counted_case();
                self.header = Some((self.written.len(), [first.value, second.value]));
            }
            LineRole::Data(data) => self.data(data),
            LineRole::Start { is_plain } => {
                self.note_problem(Problem::Message);
                self.push(if is_plain { b"START" } else { line.bytes });
            }
            LineRole::MessageText => self.message.push(line.bytes.to_vec()),
            LineRole::EndOfMessage { .. } => self.end_message(),
            LineRole::Include | LineRole::Broken | LineRole::Script => self.is_script = true,
        }
    }
}

/// A solution reads an angle as a 32-bit `int`.
fn with_readable_angle(mut line: Canonical) -> Canonical {
    if let Canonical::Order { action: ActionSyntax::Turn(angle), .. } = &mut line
        && i32::try_from(*angle).is_err()
    {
        *angle %= 360;
    }
    line
}
