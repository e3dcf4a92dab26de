//! Tries a program on one given file.

use super::examiner::{Evidence, Examiner, Observation};
use super::given::GivenFile;
use super::notes;
use super::result::{StressFinding, StressVerdict};
use crate::diagnostic::quoted;
use crate::judge::case::{AmbiguityPolicy, input_of};
use crate::judge::models::Modelled;
use crate::judge::reference;
use crate::program::Stop;

pub(super) enum FileResult<C> {
    /// With a note on it, if there is one.
    Passed(Option<String>),
    /// Its cases fail in the contest's own form too, and so can be shrunk.
    Failed(Observation<C>),
    FailedAsItIs(StressFinding),
}

impl<C> FileResult<C> {
    pub(super) fn verdict(&self) -> StressVerdict {
        match self {
            Self::Passed(_) => StressVerdict::Clean,
            Self::Failed(observation) => StressVerdict::of(&observation.evidence),
            Self::FailedAsItIs(finding) => finding.verdict(),
        }
    }
}

/// `cases` are those that were read from the file.
pub(super) fn try_file<C: Modelled>(
    examiner: &mut Examiner,
    file: &GivenFile,
    cases: &[C],
) -> Result<FileResult<C>, Stop> {
    let lines = memchr::memchr_iter(b'\n', &file.bytes).count();
    let evidence = examiner.run(&file.bytes, lines, file.expected.clone())?;
    if evidence.fault.is_none() {
        let note = evidence.has_extra_empty_line().then(|| notes::EXTRA_EMPTY_LINE.into());
        return Ok(FileResult::Passed(note));
    }
    let as_it_is = |evidence: Evidence, note: &str| {
        let mut notes = notes::on_failure(&evidence);
        notes.push(note.into());
        Ok(FileResult::FailedAsItIs(StressFinding {
            evidence,
            causes: Vec::new(),
            notes,
            oddity: None,
            file: Some(file.name.clone()),
            original_lines: 0,
            is_minimal: true,
            failing_case: None,
        }))
    };
    let is_legal =
        !cases.is_empty() && cases.iter().all(|it| it.is_legal(AmbiguityPolicy::Allowed));
    if !is_legal || reference::answer(&input_of(cases)) != file.expected {
        let note = "The file is not legal contest input, so it is not shrunk, and the program may not be to blame. `rbc check --contest` says why.";
        return as_it_is(evidence, note);
    }
    let mut fair = cases.to_vec();
    fair.retain(|case| case.is_legal(AmbiguityPolicy::Avoided));
    if input_of(&fair) == evidence.input {
        return Ok(FileResult::Failed(Observation::new(
            fair,
            C::PROBLEM.terminator(),
            true,
            evidence,
        )));
    }
    let again = (!fair.is_empty()).then(|| examiner.observe(&fair)).transpose()?;
    if let Some(observation) = again.filter(Observation::fails) {
        return Ok(FileResult::Failed(observation));
    }
    let whole = (fair.len() < cases.len()).then(|| examiner.observe(cases)).transpose()?;
    if whole.as_ref().is_some_and(reads_rules_otherwise) {
        return Ok(FileResult::Passed(Some(format!(
            "On {} the program differs from rbc only in cases that hang on the wall rule or on a rounding tie. Correct solutions disagree there, so it counts as passed; `rbc check` shows the places.",
            quoted(&file.name)
        ))));
    }
    if whole.is_some_and(|it| it.fails()) {
        return as_it_is(
            evidence,
            "It fails only in cases that hang on the wall rule or on a rounding tie, so the file is not shrunk. No reading of those gives its answer.",
        );
    }
    if file.cases.has_full_turn {
        return as_it_is(
            evidence,
            "The program passes the same cases in the contest's own form, and with each `TURN` by less than 360 degrees. If `rbc check --contest` finds nothing in the file, it trips over a larger angle: `((d + a) % 360 + 360) % 360` is right for any angle.",
        );
    }
    as_it_is(
        evidence,
        "The program passes the same cases in the contest's own form, so it trips over the file's line ends, spacing or last line. `rbc check --contest` shows what differs.",
    )
}

/// Whether the output differs from rbc's, but only as that of a correct solution may.
fn reads_rules_otherwise<C: Modelled>(run: &Observation<C>) -> bool {
    let [expected, actual] =
        [&run.evidence.expected, &run.output].map(|text| text.lines().collect::<Vec<_>>());
    run.is_wrong_answer()
        && expected.len() == actual.len()
        && expected.iter().zip(actual).enumerate().all(|(index, (&expected, actual))| {
            expected == actual || C::is_other_reading(&run.cases, index, expected, actual)
        })
}
