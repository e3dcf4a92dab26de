//! A stress result in words: for each mistake its cause, the input, both answers and the trace.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use anstyle::{AnsiColor, Style};

use super::result::{SearchTotals, StressFinding, StressResult};
use super::runner::{Evidence, ProgramFault};
use crate::contest::reference;
use crate::diagnostic::{Palette, clipped, counted, grouped, visible, visible_lines};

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
    result: &'a StressResult,
    palette: Palette,
    /// Where the input of the first finding is.
    pub(crate) saved_to: Option<&'a Path>,
    /// The command that gives the same findings.
    pub(crate) repeat: Option<&'a str>,
}

impl<'a> StressReport<'a> {
    pub(crate) fn new(result: &'a StressResult, palette: Palette) -> Self {
        Self { result, palette, saved_to: None, repeat: None }
    }
}

impl Display for StressReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let StressResult { findings, notes, disagreements, totals, files_passed, .. } = self.result;
        for disagreement in disagreements {
            self.paragraph(f, "warning", disagreement)?;
            writeln!(f)?;
        }
        let passed = files_passed.iter().filter(|&&has_passed| has_passed).count();
        match (findings.is_empty(), files_passed.len()) {
            (true, 0) => writeln!(f, "no mistake found in {}", tried(*totals))?,
            (true, files) => {
                writeln!(
                    f,
                    "no mistake found in {} ({})",
                    amount(totals.cases, "case"),
                    amount(files, "file")
                )?;
            }
            (false, 0 | 1) => {}
            (false, files) => writeln!(f, "{passed} of {} passed\n", amount(files, "file"))?,
        }
        for (index, finding) in findings.iter().enumerate() {
            if findings.len() > 1 {
                let title = format!("== mistake {} of {} ==", index + 1, findings.len());
                let gap = if index == 0 { "" } else { "\n" };
                writeln!(f, "{gap}{}", self.palette.paint(HEADING, title))?;
            }
            self.finding(f, finding, index == 0)?;
        }
        for note in notes {
            writeln!(f)?;
            self.paragraph(f, "note", note)?;
        }
        if let Some(repeat) = self.repeat.filter(|_| !findings.is_empty()) {
            self.heading(f, "to repeat this run")?;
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
        let (verdict, detail) = verdict_in_words(self.result, finding);
        writeln!(f, "{}: {detail}", self.palette.paint(VERDICT, verdict))?;
        let causes = finding.causes.iter().map(|cause| ("cause", &cause.text));
        for (label, text) in causes.chain(finding.notes.iter().map(|note| ("note", note))) {
            writeln!(f)?;
            self.paragraph(f, label, text)?;
        }
        let lines = input.lines().count();
        let mut remarks: Vec<_> = finding.file.iter().map(|file| format!("from {file}")).collect();
        if finding.file.is_some() && lines < finding.original_lines {
            remarks.push(format!("shrunk to {}", amount(lines, "line")));
        }
        remarks.extend((!finding.is_minimal).then(|| "shrinking was cut short".into()));
        match self.saved_to.filter(|_| is_first) {
            Some(path) => remarks.push(format!("saved to {}", path.display())),
            None if lines > MAX_LINES && is_first => remarks.push("`--save` keeps it all".into()),
            None => {}
        }
        let title = if remarks.is_empty() {
            "input".into()
        } else {
            format!("input ({})", remarks.join("; "))
        };
        self.section(f, &title, &printable(input))?;
        self.section(f, "right answer", &printable(expected))?;
        self.section(f, "the program's answer", &printable(stdout))?;
        if !stderr.is_empty() {
            self.section(f, "its standard error", &printable(stderr))?;
        }
        finding.failing_case.map_or(Ok(()), |case| {
            self.section(
                f,
                "what should happen",
                &reference::trace(input, case as u64, self.palette),
            )
        })
    }

    fn paragraph(&self, f: &mut Formatter<'_>, label: &str, text: &str) -> fmt::Result {
        write!(f, "{}", self.palette.paint(HEADING, format!("{label}:")))?;
        let indent = label.len() + 1;
        let (mut column, mut is_quoted) = (indent, false);
        let ends_word = |character| {
            is_quoted ^= character == '`';
            character == ' ' && !is_quoted
        };
        for word in visible(text).split(ends_word) {
            let length = word.chars().count() + 1;
            if column + length > WIDTH && column > indent {
                write!(f, "\n{:indent$}", "")?;
                column = indent;
            }
            write!(f, " {word}")?;
            column += length;
        }
        writeln!(f)
    }

    fn heading(&self, f: &mut Formatter<'_>, title: &str) -> fmt::Result {
        writeln!(f, "\n{}", self.palette.paint(HEADING, format!("{}:", visible(title))))
    }

    /// The text is not indented, so that it can be copied.
    fn section(&self, f: &mut Formatter<'_>, title: &str, text: &str) -> fmt::Result {
        self.heading(f, title)?;
        let lines: Vec<_> = text.lines().collect();
        match lines.len() {
            0 => writeln!(f, "(nothing)"),
            1..=MAX_LINES => writeln!(f, "{}", lines.join("\n")),
            count => {
                let (start, end) = (&lines[..MAX_LINES / 2], &lines[count - MAX_LINES / 2..]);
                let gap = amount(count - MAX_LINES, "more line");
                writeln!(f, "{}\n… {gap} …\n{}", start.join("\n"), end.join("\n"))
            }
        }
    }
}

/// One line: what the program seems to do, or else how it fails.
pub(crate) fn summary(result: &StressResult) -> String {
    let of_finding = |finding: &StressFinding| {
        let causes: Vec<_> =
            finding.causes.iter().map(|cause| format!("seems to {}", cause.does)).collect();
        let (verdict, detail) = verdict_in_words(result, finding);
        let text = match finding.evidence.fault {
            _ if !causes.is_empty() => causes.join("; "),
            Some(ProgramFault::Crash(_)) if finding.evidence.has_right_output => {
                format!("right output, but {detail}")
            }
            Some(ProgramFault::WrongAnswer(_)) if finding.evidence.stdout.is_empty() => {
                "prints nothing".into()
            }
            Some(ProgramFault::WrongAnswer(_)) => "a mistake that rbc has no name for".into(),
            _ => format!("{verdict}: {detail}"),
        };
        text + if finding.oddity.is_some() { " (unusual input)" } else { "" }
    };
    let findings: Vec<_> = result.findings.iter().map(of_finding).collect();
    if findings.is_empty() {
        return format!("no mistake found in {}", amount(result.totals.cases, "case"));
    }
    findings.join("; ")
}

fn verdict_in_words(result: &StressResult, finding: &StressFinding) -> (&'static str, String) {
    match finding.evidence.fault.as_ref().expect("a finding is a run that failed") {
        ProgramFault::WrongAnswer(difference) => ("wrong answer", difference.to_string()),
        ProgramFault::Crash(exit) => ("crash", format!("the program {exit}")),
        ProgramFault::TimeOut => {
            ("time-out", format!("still running after {} s", result.timeout.as_secs_f64()))
        }
        ProgramFault::EndlessOutput => ("endless output", "stopped after more than 1 MiB".into()),
    }
}

/// `1,200 cases (7 runs)`.
pub(crate) fn tried(totals: SearchTotals) -> String {
    format!("{} ({})", amount(totals.cases, "case"), amount(totals.runs, "run"))
}

/// `1 line`, `1,200 lines`.
pub(crate) fn amount(count: usize, noun: &str) -> String {
    counted(grouped(count), noun)
}

/// Text with nothing left in it that a terminal would obey or drown in.
fn printable(output: &str) -> String {
    output
        .lines()
        .map(|line| visible_lines(&clipped(line, MAX_CHARACTERS)).into_owned() + "\n")
        .collect()
}
