//! Checks a judge's input, and holds a program's output for it against the right one.

use std::io::{self, Write};

use anstyle::Style;

use super::files::Files;
use super::result::RunResult;
use super::run::run_script;
use super::transcript::Transcript;
use crate::diagnostic::{Diagnostic, Palette, Severity, counted};
use crate::interpreter::{Case, Detail, Outcome};
use crate::judge::{Comparison, ContestRules};
use crate::report::{Audience, Recorder, RecordingLimits, TextReport, TraceReport};
use crate::runner::{Listeners, Options, Report, Session};
use crate::solvers::tournament::Rounding;

/// In bytes. Only a script, which no judge takes, prints more.
const LONGEST_ANSWER: usize = 64 << 20;
const HEADING: Style = Style::new().bold();

/// rbc's own output for an input.
struct RightAnswer {
    text: TextReport<Vec<u8>>,
    /// Each case's number and first line, and the length of the text up to its end.
    cases: Vec<(u64, u64, usize)>,
}

/// `input` and `output` are the names of files.
pub(super) fn check(
    files: &Files,
    input: &str,
    output: Option<&str>,
    out: &mut Transcript,
) -> RunResult {
    let findings = contest_findings(files, input);
    let is_legal = findings.iter().all(|it| it.severity() != Severity::Error);
    let show_findings = |out: &mut Transcript| {
        if !findings.is_empty() {
            out.line(HEADING, "About the input:");
        }
        for finding in &findings {
            out.diagnostic(finding);
        }
    };
    let Some(right) = RightAnswer::of(files, input, Rounding::default()) else {
        show_findings(out);
        return RunResult::new(false, "The input is malformed");
    };
    if let Some(output) = output {
        let result = compare(files, input, &right, &files.bytes(output), out);
        show_findings(out);
        let caution = if is_legal { "" } else { ", but a judge would not give this input" };
        return RunResult { summary: result.summary + caution, ..result };
    }
    show_findings(out);
    out.line(HEADING, "The right output:");
    let summary = if is_legal {
        format!("The input is legal, and holds {}", counted(right.cases.len(), "case"))
    } else {
        "A judge would not give this input".to_owned()
    };
    let battles = run_script(files, input, &Options::new(), out).battles;
    RunResult { battles, ..RunResult::new(is_legal, summary) }
}

/// Those of `rbc check --contest`.
fn contest_findings(files: &Files, input: &str) -> Vec<Diagnostic> {
    let options = Options { sorts_diagnostics: true, ..Options::new().with_warnings() };
    let (file, mut findings) = (files.source(input), Vec::new());
    let (auditor, diagnostics) = (&mut ContestRules::new(&file), &mut |it| findings.push(it));
    let listeners = &mut Listeners { report: &mut (), diagnostics, auditor: Some(auditor) };
    _ = Session::run(&options, &file, &mut &*files.bytes(input), listeners);
    findings
}

fn compare(
    files: &Files,
    input: &str,
    right: &RightAnswer,
    output: &[u8],
    out: &mut Transcript,
) -> RunResult {
    let output = String::from_utf8_lossy(output);
    let output = output.trim_start_matches('\u{feff}');
    let difference = |right: &RightAnswer| {
        Comparison::Lenient.first_difference(&String::from_utf8_lossy(right.text.output()), output)
    };
    // Judges differ on rounding ties, so the reading that fits for longer counts.
    let half_up = difference(right).and_then(|_| RightAnswer::of(files, input, Rounding::HalfUp));
    let readings = half_up.iter().chain([right]).map(|it| (it, difference(it)));
    let best = readings.max_by_key(|(_, it)| it.as_ref().map_or(usize::MAX, |it| it.line));
    let Some((right, Some(difference))) = best else {
        if half_up.is_some() {
            out.line(Style::new(), "It rounds ties up, as Java does. C would print another digit.");
        }
        let cases = counted(right.cases.len(), "case");
        return RunResult::new(true, format!("The output is right for {cases}"));
    };
    out.line(Style::new(), &format!("In your output, {difference}.\n"));
    let Some((case, line)) = right.case_of_line(difference.line) else {
        return RunResult::new(false, "The output goes on after the last case");
    };
    out.line(HEADING, "What happens in that case:");
    let mut recorder = Recorder::new(Some(case), RecordingLimits::PAGE);
    run_for(
        files,
        input,
        &Options::new(),
        &mut TraceReport::new(&mut *out, Palette::Colour, Some(case)),
    );
    let is_recorded = run_for(files, input, &Options::new(), &mut recorder);
    _ = writeln!(out);
    RunResult::new(
        false,
        format!("The output is wrong for case {case}, at line {line} of the input"),
    )
    .with_battles(if is_recorded { &recorder.battles } else { &[] })
}

/// Tells whether the input ran to its end.
fn run_for(files: &Files, input: &str, options: &Options, report: &mut dyn Report) -> bool {
    let mut ignore = drop;
    let listeners = &mut Listeners::new(report, &mut ignore);
    Session::run(options, &files.source(input), &mut &*files.bytes(input), listeners)
        .is_ok_and(|tally| tally.errors == 0)
}

impl RightAnswer {
    fn of(files: &Files, input: &str, rounding: Rounding) -> Option<Self> {
        let text = TextReport::new(Vec::new(), Audience::Program);
        let (mut answer, options) = (Self { text, cases: Vec::new() }, Options::new());
        let options = options.rounding(rounding).detail(Detail::Results);
        run_for(files, input, &options, &mut answer).then_some(answer)
    }

    /// The number and the first line of the case that prints this line, which counts from 1.
    fn case_of_line(&self, line: usize) -> Option<(u64, u64)> {
        let end = memchr::memchr_iter(b'\n', self.text.output()).nth(line - 1)?;
        self.cases.iter().find(|it| it.2 > end).map(|&(number, line, _)| (number, line))
    }
}

impl Report for RightAnswer {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        let case = outcome.case().map(|it: &Case| (it.number(), it.line()));
        self.text.outcome(outcome)?;
        let length = self.text.output().len();
        self.cases.extend(case.map(|(number, line)| (number, line, length)));
        if length > LONGEST_ANSWER { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}
