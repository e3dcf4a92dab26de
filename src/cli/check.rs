//! `rbc check`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::{Script, each_script};
use crate::diagnostic::{Diagnostic, counted, visible};
use crate::judge::ContestRules;
use crate::report::{Audience, diagnostic_as_json};
use crate::runner::{Auditor, Listeners};
use crate::source::Encoding;

/// Run scripts without their results, and report errors and warnings
#[derive(Args)]
pub(super) struct Check {
    /// The scripts; `-` or none is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also refuse whatever a judge's file may not hold
    #[arg(long)]
    contest: bool,
    /// Exit with status 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// How diagnostics are printed
    #[arg(long, default_value = "human")]
    format: CheckFormat,
    #[command(flatten)]
    flags: ScriptFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum CheckFormat {
    /// With their source lines, on standard error
    Human,
    /// One a line, on standard output
    Short,
    /// One object a line, on standard output
    Json,
}

impl Check {
    pub(super) fn execute(self, console: Console) -> Status {
        let mut options = self.flags.options().with_warnings();
        if self.contest {
            // It is the bytes themselves that must be ASCII.
            options.encoding = Encoding::default();
        }
        each_script(&self.files, &options, console, |script| self.check(script, console))
    }

    fn check(&self, script: Script, console: Console) -> Result<Status, Failure> {
        let (file, mut out, mut written) = (script.file.clone(), std::io::stdout(), Ok(()));
        let mut rules = self.contest.then(|| ContestRules::new(&file));
        let mut show = |diagnostic: Diagnostic| match self.format {
            CheckFormat::Human => console.show(&diagnostic),
            _ if written.is_err() => {}
            CheckFormat::Short => written = writeln!(out, "{diagnostic}"),
            CheckFormat::Json => written = writeln!(out, "{}", diagnostic_as_json(&diagnostic)),
        };
        let auditor = rules.as_mut().map(|rules| rules as &mut dyn Auditor);
        let mut listeners = Listeners { report: &mut (), diagnostics: &mut show, auditor };
        let tally = script.run_with(&mut listeners)?;
        // A closed pipe does not make a wrong file right.
        let trouble = written.err().map_or(Status::Fine, |error| console.fail(&error.into()));
        let status = console.sum_up(tally).max(trouble);
        if self.format == CheckFormat::Human && console.audience == Audience::Terminal {
            let verdict = match (tally.errors, tally.warnings) {
                (0, 0) if self.contest => "legal contest input".to_owned(),
                (0, 0) => "no errors or warnings".to_owned(),
                (errors, warnings) => {
                    format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))
                }
            };
            console.say(format!("{}: {verdict}", visible(&file.name)));
        }
        Ok(if self.deny_warnings && tally.warnings > 0 {
            status.max(Status::Wrong)
        } else {
            status
        })
    }
}
