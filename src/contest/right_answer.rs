//! The right output for an input, with the lines on which correct solutions may differ from it.

use std::io::{self, Read};
use std::sync::Arc;

use super::case::{AmbiguityPolicy, CaseReader, ContestCase};
use super::comparison::{Comparison, Difference, OtherReadings};
use super::models::winners_by_wall_rule;
use super::rules::Problem;
use crate::diagnostic::SourceFile;
use crate::interpreter::{Case, Detail, Outcome};
use crate::language::tr;
use crate::report::{Audience, TextReport};
use crate::session::{Both, Listener, Options, Session};

/// In bytes. Only a script, which no judge takes, prints more.
const LONGEST_ANSWER: usize = 64 << 20;

pub(crate) struct RightAnswer {
    /// What `rbc run` prints.
    pub(crate) text: String,
    pub(crate) other_readings: OtherReadings,
    /// Each case that prints something, with the number of the last line that it prints.
    cases: Vec<(Case, usize)>,
    pub(crate) input: CaseReader,
}

impl RightAnswer {
    /// The error says why the input has no answer.
    pub(crate) fn of(input: &mut dyn Read, file: &Arc<SourceFile>) -> Result<Self, String> {
        let (mut collector, mut cases) = (Collector::new(), CaseReader::default());
        let (options, listener) =
            (Options::new().detail(Detail::Results), &mut Both(&mut collector, &mut cases));
        let findings =
            Session::collect(&options, file, input, listener).map_err(|error| error.to_string())?;
        if let Some(error) = findings.diagnostics.first() {
            return Err(error.to_string());
        }
        let mut answer = Self {
            text: String::from_utf8_lossy(collector.text.output()).into_owned(),
            other_readings: collector.ties,
            cases: collector.cases,
            input: cases,
        };
        answer.allow_other_wall_rules();
        Ok(answer)
    }

    pub(crate) fn first_difference(&self, output: &str) -> Option<Difference> {
        Comparison::Lenient.first_difference(&self.text, output, &self.other_readings)
    }

    /// Whether a right output is right only by another reading of a tie or of the wall rule.
    pub(crate) fn is_read_otherwise_in(&self, output: &str) -> bool {
        !Comparison::Lenient.is_same(&self.text, output)
    }

    pub(crate) fn case_count(&self) -> usize {
        self.cases.len()
    }

    /// The case that prints this line, which counts from 1.
    pub(crate) fn case_of_line(&self, line: usize) -> Option<&Case> {
        self.cases.iter().find(|(_, last_line)| line <= *last_line).map(|(case, _)| case)
    }

    /// The player whose average this line is, if the input has tournaments.
    pub(crate) fn player_of_line(&self, line: usize) -> Option<usize> {
        let lines: Vec<_> = self.text.lines().take(line).collect();
        let players = lines.iter().rev().take_while(|text| !text.is_empty()).count();
        (self.input.problem == Some(Problem::Tournament) && lines.len() == line && players > 0)
            .then_some(players)
    }

    /// In a file of counted battles, each battle prints one line.
    fn allow_other_wall_rules(&mut self) {
        if self.input.battles.len() != self.text.lines().count() {
            return;
        }
        for ((battle, expected), line) in self.input.battles.iter().zip(self.text.lines()).zip(1..)
        {
            if battle.is_within_limits() && !battle.is_legal(AmbiguityPolicy::Avoided) {
                let [by_rbc, others @ ..] = winners_by_wall_rule(battle);
                // If these two differ, the battle has lines that contest input cannot hold.
                if by_rbc == expected {
                    self.other_readings.add(line, others);
                }
            }
        }
    }
}

struct Collector {
    text: TextReport<Vec<u8>>,
    lines: usize,
    ties: OtherReadings,
    cases: Vec<(Case, usize)>,
}

impl Collector {
    fn new() -> Self {
        let text = TextReport::new(Vec::new(), Audience::Program);
        Self { text, lines: 0, ties: OtherReadings::default(), cases: Vec::new() }
    }
}

impl Listener for Collector {
    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        let start = self.text.output().len();
        self.text.outcome(outcome)?;
        self.lines += memchr::memchr_iter(b'\n', &self.text.output()[start..]).count();
        if let Outcome::Tournament(tournament) = outcome {
            let first_line = self.lines + 1 - tournament.standings().count();
            for (standing, line) in tournament.standings().zip(first_line..) {
                let averages = standing.record.averages_at_tie().into_iter().flatten();
                self.ties.add(line, averages.map(|average| average.to_string()));
            }
        }
        self.cases.extend(outcome.case().map(|case| (case.clone(), self.lines)));
        if self.text.output().len() > LONGEST_ANSWER {
            let message = tr!("it prints more than {limit} MiB", limit = LONGEST_ANSWER >> 20);
            return Err(io::Error::other(message));
        }
        Ok(())
    }
}
