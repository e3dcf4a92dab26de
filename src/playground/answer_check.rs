//! Checks a judge's input, and compares a program's output for it with the right one.

use std::io::Write;

use anstyle::Style;

use super::files::Files;
use super::result::RunResult;
use super::run::run_script;
use super::transcript::Transcript;
use crate::contest::{ContestRules, RightAnswer};
use crate::diagnostic::{Diagnostic, Palette, Severity};
use crate::interpreter::Detail;
use crate::language::{tr, trn};
use crate::report::{Recorder, RecordingLimits, TraceReport};
use crate::session::{Options, Session};
use crate::source::Encoding;

/// This is less than the limit on errors, so the note that there are more also covers that limit.
const SHOWN_FINDINGS: usize = 10;
const HEADING: Style = Style::new().bold();

/// `input` and `output` are the names of files.
pub(super) fn check(
    files: &Files,
    input: &str,
    output: Option<&str>,
    out: &mut Transcript,
) -> RunResult {
    let findings = findings(files, input);
    let is_legal = findings.iter().all(|finding| finding.severity() != Severity::Error);
    let show_findings = |out: &mut Transcript| {
        if !findings.is_empty() {
            out.line(HEADING, tr!("About the input:"));
        }
        for finding in findings.iter().take(SHOWN_FINDINGS) {
            out.diagnostic(finding);
        }
        if findings.len() > SHOWN_FINDINGS {
            out.line(Style::new().dimmed(), tr!("There are more. Correct these, and check again."));
        }
    };
    let Ok(right) = RightAnswer::of(&mut &*files.bytes(input), &files.source(input)) else {
        show_findings(out);
        return RunResult::new(false, tr!("The input is malformed"));
    };
    if let Some(output) = output {
        let result = compare(files, input, &right, &files.bytes(output), out);
        show_findings(out);
        let summary = if is_legal {
            result.summary
        } else {
            tr!("{verdict}, but a judge would not give this input", verdict = result.summary)
        };
        return RunResult { summary, ..result };
    }
    show_findings(out);
    out.line(HEADING, tr!("The correct output:"));
    let summary = if is_legal {
        trn!(
            right.case_count(),
            "The input is legal, and has {count} case",
            "The input is legal, and has {count} cases"
        )
    } else {
        tr!("A judge would not give this input").to_owned()
    };
    let battles = run_script(files, input, &Options::new(), out).battles;
    RunResult { battles, ..RunResult::new(is_legal, summary) }
}

/// First come the mistakes that keep the input from running, then the other errors, and then the warnings.
fn findings(files: &Files, input: &str) -> Vec<Diagnostic> {
    let (bytes, file) = (files.bytes(input), files.source(input));
    let plain =
        Session::collect(&Options::new().detail(Detail::Results), &file, &mut &*bytes, &mut ());
    let mut findings = plain.expect("reading from memory cannot fail").diagnostics;
    let mut others = ContestRules::findings(&bytes, &file);
    others.retain(|other| findings.iter().all(|first| first.line() != other.line()));
    others.sort_by_key(|other| other.severity() != Severity::Error);
    findings.append(&mut others);
    findings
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
            let note = tr!(
                "It differs from rbc's output only in rounding ties or in the interpretation of the \
            wall rule. Correct solutions disagree there."
            );
            out.line(Style::new(), note);
        }
        return RunResult::new(
            true,
            trn!(
                right.case_count(),
                "The output is correct for {count} case",
                "The output is correct for {count} cases"
            ),
        );
    };
    out.line(Style::new(), &tr!("Your output differs: {difference}", difference));
    if let Some(player) = right.player_of_line(difference.line) {
        out.line(Style::new(), &tr!("That line is the average of player {player}.", player));
    }
    _ = writeln!(out);
    let case = right.case_of_line(difference.line).map(|case| (case.number(), case.line()));
    let Some((case, line)) = case else {
        return RunResult::new(false, tr!("The output continues after the last case"));
    };
    out.line(HEADING, tr!("What happens in that case:"));
    let mut recorder = Recorder::new(Some(case), RecordingLimits::PAGE);
    let options = &Options::new();
    _ = files.run(input, options, &mut TraceReport::new(&mut *out, Palette::Colour, Some(case)));
    let is_recorded = files.run(input, options, &mut recorder).is_ok_and(|tally| tally.errors == 0);
    _ = writeln!(out);
    RunResult::new(
        false,
        tr!("The output is wrong for case {case}, at line {line} of the input", case, line),
    )
    .with_battles(if is_recorded { &recorder.battles } else { &[] })
}
