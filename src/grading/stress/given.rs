//! A file of input that the user gives, read once for any number of programs.

use super::notes;
use super::runner::{Evidence, Observation, ProgramRunner};
use crate::contest::case::{AmbiguityPolicy, ContestCase, input_of};
use crate::contest::check::{ContestRules, in_judge_form};
use crate::contest::right_answer::RightAnswer;
use crate::contest::rules::Problem;
use crate::diagnostic::{Severity, SourceFile, quoted};
use crate::grading::program::Stop;
use crate::language::tr;
use crate::session::Options;
use crate::source::Encoding;

pub(crate) struct GivenFile {
    pub(crate) name: String,
    /// What programs get: the input as a judge would hold it, however the file was saved.
    pub(crate) bytes: Vec<u8>,
    pub(super) answer: RightAnswer,
    /// The first of the contest's rules that the input breaks, apart from its layout.
    pub(crate) broken_rule: Option<String>,
    /// A warning, if the answer that came with the file differs from rbc's.
    pub(crate) disagreement: Option<String>,
}

impl GivenFile {
    /// `answer` is the name and the contents of the file beside it. An error says why the file is
    /// no input for the problem.
    pub(crate) fn read(
        problem: Problem,
        name: String,
        mut bytes: Vec<u8>,
        answer: Option<(&str, &[u8])>,
    ) -> Result<Self, String> {
        let file = SourceFile::named(&name);
        let first_broken_rule = |bytes: &[u8]| {
            let mut findings = ContestRules::findings(bytes, &file).into_iter();
            let error = findings.find(|finding| finding.severity() == Severity::Error);
            error.map(|error| error.message().to_owned())
        };
        let mut broken_rule = first_broken_rule(&bytes);
        if broken_rule.is_some()
            && let Ok(Some(rewritten)) = in_judge_form(&bytes, &file, &Options::new())
        {
            (broken_rule, bytes) = (first_broken_rule(&rewritten), rewritten);
        }
        let given = Self::in_judge_form(problem, name, bytes)?;
        let disagreement = answer.and_then(|(answer_name, answer)| {
            let difference = given.answer.first_difference(&Encoding::default().text(answer))?;
            Some(tr!(
                "{answer} differs from rbc's answer to {input}, which is used to judge the \
                program: {difference}.",
                answer = quoted(answer_name),
                input = quoted(&given.name),
                difference
            ))
        });
        Ok(Self { broken_rule, disagreement, ..given })
    }

    /// Takes input that needs no check against the contest's rules, as rbc has generated it.
    pub(crate) fn in_judge_form(
        problem: Problem,
        name: String,
        bytes: Vec<u8>,
    ) -> Result<Self, String> {
        let answer = RightAnswer::of(&mut &bytes[..], &SourceFile::named(&name))?;
        let is_lone_player = problem == Problem::Tournament && !answer.input.tournaments.is_empty();
        match answer.input.problem.or(is_lone_player.then_some(problem)) {
            None => Err(tr!("it contains no {kind}", kind = problem.noun())),
            Some(other) if other != problem => {
                Err(tr!("it contains a {kind}", kind = other.noun()))
            }
            Some(_) => Ok(Self { name, bytes, answer, broken_rule: None, disagreement: None }),
        }
    }

    pub(super) fn give_to(&self, runner: &mut ProgramRunner) -> Result<Evidence, Stop> {
        runner.run(&self.bytes, self.answer.text.clone(), &self.answer.other_readings)
    }

    pub(super) fn note_on_pass(&self, evidence: &Evidence) -> Option<String> {
        if !self.answer.is_read_otherwise_in(&evidence.stdout) {
            return evidence.has_extra_empty_line().then(|| notes::EXTRA_EMPTY_LINE.into());
        }
        Some(tr!(
            "On {file}, the program differs from rbc only in cases that depend on the wall rule \
            or on a rounding tie. Correct solutions disagree there, so it counts as passed; \
            `rbc check` shows those places.",
            file = quoted(&self.name)
        ))
    }

    /// A failure on those of the file's `cases` on which all correct solutions agree. The inner
    /// error is a note that says why there is none.
    pub(super) fn shrinkable_failure<C: ContestCase>(
        &self,
        runner: &mut ProgramRunner,
        cases: &[C],
        evidence: &Evidence,
    ) -> Result<Result<Observation<C>, &'static str>, Stop> {
        if self.broken_rule.is_some() {
            return Ok(Err(tr!(
                "The file is not legal contest input, so rbc does not shrink it, and the program \
                may be correct. `rbc check --contest` says what is wrong with the file."
            )));
        }
        let mut fair = cases.to_vec();
        fair.retain(|case| case.is_legal(AmbiguityPolicy::Avoided));
        if input_of(&fair) == evidence.input {
            return Ok(Ok(Observation::new(fair, C::PROBLEM.terminator(), true, evidence.clone())));
        }
        let again = (!fair.is_empty()).then(|| runner.observe(&fair)).transpose()?;
        Ok(again.filter(Observation::fails).ok_or(if fair.len() < cases.len() {
            tr!("The program fails only in cases that depend on the wall rule or on a rounding tie, \
                so rbc does not shrink the file. No interpretation of those rules gives the \
                program's answer.")
        } else {
            notes::DOES_NOT_REPEAT.text()
        }))
    }
}
