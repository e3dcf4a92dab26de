//! Checks a judge's input, and holds a program's output for it against the right one.

use std::io::Write;

use anstyle::Style;

use super::files::Files;
use super::result::RunResult;
use super::run::run_script;
use super::transcript::Transcript;
use crate::contest::{ContestRules, RightAnswer};
use crate::diagnostic::{Palette, Severity, counted};
use crate::report::{Recorder, RecordingLimits, TraceReport};
use crate::session::{Listener, Options, Session};
use crate::source::Encoding;

const HEADING: Style = Style::new().bold();

/// `input` and `output` are the names of files.
pub(super) fn check(
    files: &Files,
    input: &str,
    output: Option<&str>,
    out: &mut Transcript,
) -> RunResult {
    let findings = ContestRules::findings(&files.bytes(input), &files.source(input));
    let is_legal = findings.iter().all(|finding| finding.severity() != Severity::Error);
    let show_findings = |out: &mut Transcript| {
        if !findings.is_empty() {
            out.line(HEADING, "About the input:");
        }
        for finding in &findings {
            out.diagnostic(finding);
        }
    };
    let Ok(right) = RightAnswer::of(&mut &*files.bytes(input), &files.source(input)) else {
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
        format!("The input is legal, and holds {}", counted(right.case_count(), "case"))
    } else {
        "A judge would not give this input".to_owned()
    };
    let battles = run_script(files, input, &Options::new(), out).battles;
    RunResult { battles, ..RunResult::new(is_legal, summary) }
}

fn compare(
    files: &Files,
    input: &str,
    right: &RightAnswer,
    output: &[u8],
    out: &mut Transcript,
) -> RunResult {
    let output = Encoding::default().text(output);
    let Some(difference) = right.first_difference(&output) else {
        if right.is_read_otherwise_in(&output) {
            let note = "It differs from rbc's output only in rounding ties or in how the wall rule \
                is read. Correct solutions disagree there.";
            out.line(Style::new(), note);
        }
        let cases = counted(right.case_count(), "case");
        return RunResult::new(true, format!("The output is right for {cases}"));
    };
    out.line(Style::new(), &format!("In your output, {difference}.\n"));
    let case = right.case_of_line(difference.line).map(|case| (case.number(), case.line()));
    let Some((case, line)) = case else {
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
fn run_for(files: &Files, input: &str, options: &Options, report: &mut dyn Listener) -> bool {
    Session::run(options, &files.source(input), &mut &*files.bytes(input), report)
        .is_ok_and(|tally| tally.errors == 0)
}
