//! A stress result in words: for each mistake its cause, the input, both answers and the trace.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::result::{SearchTotals, StressFinding, StressResult};
use super::runner::{Evidence, ProgramFault};
use crate::contest::reference;
use crate::diagnostic::{Palette, clipped, explained, grouped, visible, visible_lines};
use crate::language::{tr, trn, wrapped};

const VERDICT: Style = AnsiColor::Red.on_default().bold();
const HEADING: Style = AnsiColor::Cyan.on_default().bold();
/// The most lines of a text that are shown. A longer text shows half as many from each end.
const MAX_LINES: usize = 40;
/// Room for the longest message, and for a line of the trace.
const MAX_CHARACTERS: usize = 250;
/// Sentences are broken into lines of this many characters.
const WIDTH: usize = 80;

/// A result that displays as the whole report.
pub(crate) struct StressReport<'a> {
    pub(crate) result: &'a StressResult,
    pub(crate) palette: Palette,
    /// Where the input of the first finding has been saved.
    pub(crate) saved_to: Option<&'a Path>,
    /// The command that gives the same findings.
    pub(crate) repeat: Option<&'a str>,
}

impl Display for StressReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let StressResult { findings, notes, disagreements, .. } = self.result;
        for disagreement in disagreements {
            self.paragraph(f, tr!("warning"), disagreement)?;
            writeln!(f)?;
        }
        f.write_str(&headline(self.result))?;
        for (index, finding) in findings.iter().enumerate() {
            if findings.len() > 1 {
                let title = tr!(
                    "== mistake {number} of {count} ==",
                    number = index + 1,
                    count = findings.len()
                );
                let gap = if index == 0 { "" } else { "\n" };
                writeln!(f, "{gap}{}", self.palette.paint(HEADING, title))?;
            }
            self.finding(f, finding, index == 0)?;
        }
        for note in notes {
            writeln!(f)?;
            self.paragraph(f, tr!("note"), note)?;
        }
        if let Some(repeat) = self.repeat.filter(|_| !findings.is_empty()) {
            self.heading(f, tr!("to repeat this run"))?;
            writeln!(f, "{}", visible_lines(repeat))?;
        }
        Ok(())
    }
}

impl StressReport<'_> {
    fn finding(
        &self,
        f: &mut Formatter<'_>,
        finding: &StressFinding,
        is_first: bool,
    ) -> fmt::Result {
        let Evidence { input, expected, stdout, stderr, .. } = &finding.evidence;
        let verdict = self.palette.paint(VERDICT, finding.verdict().words());
        writeln!(f, "{}", explained(&verdict, &fault_in_words(self.result, finding)))?;
        let causes = finding.causes.iter().map(|cause| (tr!("cause"), &cause.text));
        let guesses = finding.guesses.iter().map(|guess| (tr!("probably"), &guess.text));
        let notes = finding.notes.iter().map(|note| (tr!("note"), note));
        for (label, text) in causes.chain(guesses).chain(notes) {
            writeln!(f)?;
            self.paragraph(f, label, text)?;
        }
        let lines = input.lines().count();
        let mut remarks: Vec<_> =
            finding.file.iter().map(|file| tr!("from {file}", file)).collect();
        if finding.is_shrunk {
            remarks.push(tr!(
                "shrunk to {lines}",
                lines = trn!(grouped(lines), "{count} line", "{count} lines")
            ));
        }
        remarks.extend((!finding.is_minimal).then(|| tr!("shrinking was stopped early").into()));
        match self.saved_to.filter(|_| is_first) {
            Some(path) => remarks.push(tr!("saved to {path}", path = path.display())),
            None if lines > MAX_LINES && is_first => {
                remarks.push(tr!("`--save` saves all of it").into());
            }
            None => {}
        }
        let title = if remarks.is_empty() {
            tr!("input").into()
        } else {
            tr!("input ({remarks})", remarks = remarks.join(tr!("; ")))
        };
        self.section(f, &title, &printable(input))?;
        self.section(f, tr!("correct answer"), &printable(expected))?;
        self.section(f, tr!("the program's answer"), &printable(stdout))?;
        if !stderr.is_empty() {
            self.section(f, tr!("the program's standard error"), &printable(stderr))?;
        }
        if let Some(case) = finding.failing_case {
            let trace = reference::trace(input, case as u64, self.palette);
            self.section(f, tr!("what should happen"), &trace)?;
        }
        Ok(())
    }

    fn paragraph(&self, f: &mut Formatter<'_>, label: &str, text: &str) -> fmt::Result {
        let label = explained(label, "");
        let text = wrapped(&visible(text), label.width(), WIDTH);
        writeln!(f, "{}{text}", self.palette.paint(HEADING, label))
    }

    fn heading(&self, f: &mut Formatter<'_>, title: &str) -> fmt::Result {
        writeln!(f, "\n{}", self.palette.paint(HEADING, explained(&visible(title), "").trim_end()))
    }

    /// The text is not indented, so that it can be copied.
    fn section(&self, f: &mut Formatter<'_>, title: &str, text: &str) -> fmt::Result {
        self.heading(f, title)?;
        let lines: Vec<_> = text.lines().collect();
        match lines.len() {
            0 => writeln!(f, "{}", tr!("(nothing)")),
            1..=MAX_LINES => writeln!(f, "{}", lines.join("\n")),
            count => {
                let (start, end) = (&lines[..MAX_LINES / 2], &lines[count - MAX_LINES / 2..]);
                let gap =
                    trn!(grouped(count - MAX_LINES), "{count} more line", "{count} more lines");
                writeln!(f, "{}\n… {gap} …\n{}", start.join("\n"), end.join("\n"))
            }
        }
    }
}

/// What comes before the findings: the good news, or how many of several files passed.
fn headline(StressResult { findings, totals, files_passed, .. }: &StressResult) -> String {
    let passed = files_passed.iter().filter(|&&has_passed| has_passed).count();
    let cases = trn!(grouped(totals.cases), "{count} case", "{count} cases");
    let files = trn!(grouped(files_passed.len()), "{count} file", "{count} files");
    match (findings.is_empty(), files_passed.len()) {
        (true, 0) => tr!("no mistake found in {cases}", cases = tried(*totals)) + "\n",
        (true, _) => tr!("no mistake found in {cases} ({files})", cases, files) + "\n",
        (false, 0 | 1) => String::new(),
        (false, _) => tr!("{passed} of {files} passed", passed, files) + "\n\n",
    }
}

/// The findings in one line: what the program seems to do, or else how it fails.
pub(crate) fn summary(result: &StressResult) -> String {
    let of_finding = |finding: &StressFinding| {
        let guesses =
            finding.guesses.iter().map(|guess| explained(tr!("probably"), &guess.mistake));
        let causes: Vec<_> =
            finding.causes.iter().map(|cause| cause.mistake.clone()).chain(guesses).collect();
        let detail = fault_in_words(result, finding);
        let text = match finding.evidence.fault {
            _ if !causes.is_empty() => causes.join(tr!("; ")),
            Some(ProgramFault::Crash(_)) if finding.evidence.has_right_output => {
                tr!("the output is correct, but {detail}", detail)
            }
            Some(ProgramFault::WrongAnswer(_)) if finding.evidence.stdout.is_empty() => {
                tr!("the program prints nothing").into()
            }
            Some(ProgramFault::WrongAnswer(_)) => {
                tr!("a mistake that rbc does not recognise").into()
            }
            _ => explained(finding.verdict().words(), &detail),
        };
        if finding.oddity.is_some() { tr!("{text} (unusual input)", text) } else { text }
    };
    result.findings.iter().map(of_finding).collect::<Vec<_>>().join(tr!("; "))
}

fn fault_in_words(result: &StressResult, finding: &StressFinding) -> String {
    let seconds = result.timeout.as_secs_f64();
    match finding.evidence.fault.as_ref().expect("a finding is a run that failed") {
        ProgramFault::WrongAnswer(difference) => difference.to_string(),
        ProgramFault::Crash(exit) => exit.to_string(),
        ProgramFault::TimeOut => tr!("the program was still running after {seconds} s", seconds),
        ProgramFault::EndlessOutput => tr!("the program was stopped after more than 1 MiB").into(),
    }
}

/// The totals in words, such as `1,200 cases (7 runs)`.
pub(crate) fn tried(totals: SearchTotals) -> String {
    tr!(
        "{result} ({reason})",
        result = trn!(grouped(totals.cases), "{count} case", "{count} cases"),
        reason = trn!(grouped(totals.runs), "{count} run", "{count} runs")
    )
}

/// Text with nothing left in it that a terminal would obey or drown in.
fn printable(output: &str) -> String {
    output
        .lines()
        .map(|line| visible_lines(&clipped(line, MAX_CHARACTERS)).into_owned() + "\n")
        .collect()
}
