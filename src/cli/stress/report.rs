//! Shows a mistake: the input, both answers, the trace and how to see it again.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use anstyle::{AnsiColor, Style};

use crate::cli::seconds::Seconds;
use crate::diagnostic::{Palette, clipped, counted, grouped, visible, visible_lines};
use crate::judge::stress::{Counterexample, Difference, ProgramFault, SearchTotals};

const VERDICT: Style = AnsiColor::Red.on_default().bold();
const HEADING: Style = AnsiColor::Cyan.on_default().bold();
/// Of a longer text, half as many lines are shown from each end.
const MOST_LINES: usize = 40;
/// Room for the longest message, and for a line of the trace.
const MOST_CHARACTERS: usize = 250;

pub(super) struct FindingReport<'a> {
    pub(super) finding: &'a Counterexample,
    pub(super) totals: SearchTotals,
    pub(super) timeout: Seconds,
    pub(super) saved_to: Option<&'a Path>,
    pub(super) repeat: &'a str,
    pub(super) palette: Palette,
}

impl Display for FindingReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Counterexample { input, evidence, .. } = self.finding;
        self.summary(f)?;
        let title = match self.saved_to {
            Some(path) => format!("input (saved to {})", path.display()),
            None if input.lines().count() > MOST_LINES => "input (`--save` keeps it all)".into(),
            None => "input".into(),
        };
        self.section(f, &title, input)?;
        self.section(f, "right answer", &evidence.expected)?;
        self.section(f, "the program's answer", &harmless(&evidence.stdout))?;
        if !evidence.stderr.is_empty() {
            self.section(f, "its standard error", &harmless(&evidence.stderr))?;
        }
        self.section(f, "what should happen", &self.finding.trace(self.palette))?;
        self.heading(f, "to repeat this run")?;
        writeln!(f, "{}", visible_lines(self.repeat))
    }
}

impl FindingReport<'_> {
    fn summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (verdict, detail) = match &self.finding.evidence.fault {
            ProgramFault::WrongAnswer(difference) => {
                ("wrong answer", describe_difference(difference))
            }
            ProgramFault::Crash(exit) => ("crash", format!("the program {exit}")),
            ProgramFault::TimeOut => {
                ("time-out", format!("still running after {} s", self.timeout))
            }
            ProgramFault::EndlessOutput => {
                ("endless output", "stopped after more than 1 MiB".into())
            }
        };
        writeln!(f, "{}: {detail}", self.palette.paint(VERDICT, verdict))?;
        write!(f, "found within {}", tried(self.totals))?;
        let (before, after) = (self.finding.original_lines, self.finding.input.lines().count());
        if after < before {
            write!(f, ", and shrunk from {} to {}", amount(before, "line"), grouped(after))?;
        }
        writeln!(f, "{}", if self.finding.is_minimal { "" } else { "; shrinking was cut short" })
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
            1..=MOST_LINES => writeln!(f, "{}", lines.join("\n")),
            count => {
                let (start, end) = (&lines[..MOST_LINES / 2], &lines[count - MOST_LINES / 2..]);
                let gap = amount(count - MOST_LINES, "more line");
                writeln!(f, "{}\n… {gap} …\n{}", start.join("\n"), end.join("\n"))
            }
        }
    }
}

/// `1,200 cases (7 runs)`.
pub(super) fn tried(totals: SearchTotals) -> String {
    format!("{} ({})", amount(totals.cases, "case"), amount(totals.runs, "run"))
}

/// `1 line`, `1,200 lines`.
pub(super) fn amount(count: usize, noun: &str) -> String {
    counted(grouped(count), noun)
}

/// A program's output, with nothing left in it that a terminal would obey or drown in.
fn harmless(output: &str) -> String {
    output
        .lines()
        .map(|line| visible_lines(&clipped(line, MOST_CHARACTERS)).into_owned() + "\n")
        .collect()
}

fn describe_difference(Difference { line, expected, actual }: &Difference) -> String {
    let [expected, actual] = [expected, actual].map(|line| match line.as_deref() {
        None => "missing".to_owned(),
        Some("") => "empty".to_owned(),
        Some(text) => format!("`{}`", visible(&clipped(text, MOST_CHARACTERS))),
    });
    format!("line {line} is {actual}, but should be {expected}")
}
