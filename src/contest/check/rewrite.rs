//! Writes a file's lines again in the judge's form.

use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::sync::Arc;

use crate::contest::case::{CaseReader, input_ended_by, input_of};
use crate::contest::rules::Problem;
use crate::diagnostic::SourceFile;
use crate::report::{Audience, TextReport};
use crate::session::{Abort, Both, Listener, Options, Session};
use crate::source::Encoding;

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
    let mut cases = CaseReader::default();
    // A script could print without end, and is no contest input anyway.
    let options = options.clone().max_steps(1);
    let before = results(bytes, &options, &mut cases)?;
    let (Some(before), Some(rewritten)) = (before, written_out(&cases)) else { return Ok(None) };
    let after =
        results(&rewritten, &Options { encoding: Encoding::default(), ..options }, &mut ())?;
    Ok((after == Some(before)).then_some(rewritten))
}

/// Writes only the cases of the file's first problem. If there are others, the results differ.
fn written_out(cases: &CaseReader) -> Option<Vec<u8>> {
    let CaseReader { messages, tournaments, battles, .. } = cases;
    if cases.has_other_lines {
        return None;
    }
    let input = match cases.problem {
        Some(Problem::Message) => input_of(messages),
        Some(Problem::Battle) => input_of(battles),
        None if tournaments.is_empty() => input_ended_by(tournaments, cases.terminator?),
        Some(Problem::Tournament) | None => input_of(tournaments),
    };
    Some(input.into_bytes())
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
