//! `rbc test`.

mod diff;
mod discover;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anstyle::AnsiColor;
use clap::Args;
use discover::TestCase;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::Script;
use crate::diagnostic::{Diagnostic, Palette, counted, visible};
use crate::interpreter::Detail;
use crate::report::{Audience, TextReport};
use crate::runner::{Listeners, Options, Report};
use crate::source::Decoded;

/// Run each .rbc for its EXPECTs, and compare each .rbc or .in with an .out or .ans beside it
#[derive(Args)]
pub(super) struct Test {
    /// Files, or folders to search; the current folder by default
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: ScriptFlags,
}

impl Test {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let tests = discover::tests(&self.paths)?;
        let (options, palette) =
            (self.flags.options().detail(Detail::Results), console.stdout_palette);
        let verdict = |passed| {
            let (colour, word) =
                if passed { (AnsiColor::Green, "ok") } else { (AnsiColor::Red, "FAILED") };
            palette.paint(colour.on_default(), word)
        };
        let (mut out, started) = (io::stdout().lock(), Instant::now());
        let (mut failures, mut ignored, mut status) = (Vec::new(), 0, Status::Fine);
        writeln!(out, "running {}", counted(tests.len(), "test"))?;
        for test in &tests {
            let name = visible(&test.script.to_string_lossy()).into_owned();
            write!(out, "test {name} ... ")?;
            out.flush()?;
            if test.checks_nothing() {
                ignored += 1;
                writeln!(
                    out,
                    "{}, no .out or .ans beside it",
                    palette.paint(AnsiColor::Yellow.on_default(), "ignored")
                )?;
                continue;
            }
            let complaint = complaint(test, &options, palette).unwrap_or_else(|failure| {
                status = Status::Trouble;
                format!("{failure}\n")
            });
            writeln!(out, "{}", verdict(complaint.is_empty()))?;
            failures.extend((!complaint.is_empty()).then_some((name, complaint)));
        }
        if !failures.is_empty() {
            status = status.max(Status::Wrong);
            writeln!(out, "\nfailures:")?;
            failures
                .iter()
                .try_for_each(|(name, complaint)| write!(out, "\n---- {name} ----\n{complaint}"))?;
        }
        let (failed, seconds) = (failures.len(), started.elapsed().as_secs_f64());
        writeln!(
            out,
            "\ntest result: {}. {} passed; {failed} failed; {ignored} ignored; finished in {seconds:.2}s",
            verdict(failed == 0),
            tests.len() - failed - ignored,
        )?;
        Ok(status)
    }
}

/// What is wrong with the test; empty if it passes.
fn complaint(test: &TestCase, options: &Options, palette: Palette) -> Result<String, Failure> {
    let (mut output, mut complaint) = (Vec::new(), String::new());
    let report: &mut dyn Report = if test.answers.is_empty() {
        &mut ()
    } else {
        &mut TextReport::new(&mut output, Audience::Program)
    };
    let mut note = |diagnostic: Diagnostic| complaint.push_str(&diagnostic.render_in(palette));
    let tally =
        Script::open(&test.script, options)?.run_with(&mut Listeners::new(report, &mut note))?;
    for answer in test.answers.iter().filter(|_| tally.errors == 0) {
        let expected = read_answer(answer, options)
            .map_err(|error| Failure::io(&format!("read `{}`", answer.display()), &error))?;
        complaint.extend(diff::between(
            answer,
            &expected,
            &String::from_utf8_lossy(&output),
            palette,
        ));
    }
    Ok(complaint)
}

/// The answer's text, however it was saved.
fn read_answer(path: &Path, options: &Options) -> io::Result<String> {
    let mut bytes = Vec::new();
    Decoded::new(options.loader.open(path)?, options.encoding)?.read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\x1a')
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}
