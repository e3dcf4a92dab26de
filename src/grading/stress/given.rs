//! A file of input that the user gives, read once for any number of programs.

use crate::contest::check::{ContestRules, in_judge_form};
use crate::contest::right_answer::RightAnswer;
use crate::contest::rules::Problem;
use crate::diagnostic::{Severity, SourceFile, quoted};
use crate::language::tr;
use crate::session::Options;
use crate::source::Encoding;

pub(crate) struct GivenFile {
    pub(crate) name: String,
    /// What programs get: the input as a judge would hold it, however the file was saved.
    pub(super) bytes: Vec<u8>,
    pub(super) answer: RightAnswer,
    /// The first of the contest's rules that the input breaks, apart from its layout.
    pub(super) broken_rule: Option<String>,
    /// Says so, if the answer that came with the file is another.
    pub(super) disagreement: Option<String>,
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
            Some(tr!("{answer} differs from rbc's answer to {input}, which is used to judge the program: {difference}.", answer = quoted(answer_name), input = quoted(&given.name), difference))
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

    /// The input's length in bytes.
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn broken_rule(&self) -> Option<&str> {
        self.broken_rule.as_deref()
    }

    pub(crate) fn disagreement(&self) -> Option<&str> {
        self.disagreement.as_deref()
    }
}
