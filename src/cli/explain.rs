//! `rbc explain`.

use std::io::Write;

use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::Format;
use crate::contest::Problem;
use crate::diagnostic::{Page, quoted};
use crate::language::tr;
use crate::report::write_json_line;

/// Show the statement of a problem, or explain an error code
#[derive(Args)]
pub(super) struct ExplainArgs {
    /// A problem (message, tournament or battle), or a code such as `unknown_tank`. With none, the codes are listed
    #[arg(value_name = "PROBLEM|CODE")]
    code: Option<String>,
    /// Output format
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "code")]
struct PageObject {
    code: &'static str,
    summary: &'static str,
    text: String,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "problem")]
struct ProblemObject {
    problem: &'static str,
    text: String,
}

impl ExplainArgs {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        if let Some(problem) = self.code.as_deref().and_then(Problem::named) {
            return self.show_statement(problem);
        }
        let find = |code: String| {
            Page::find(&code).map_err(|help| {
                Failure::usage(
                    tr!("no error or warning has the code {code}", code = quoted(&code)),
                    help,
                )
            })
        };
        let (chosen, mut out) = (self.code.map(find).transpose()?, Console::stdout());
        let width = Page::all().map(|page| page.code.len()).max().unwrap_or(0);
        for page in Page::all()
            .filter(|page| chosen.is_none_or(|chosen_page| chosen_page.code == page.code))
        {
            let (code, summary, text) = (page.code, page.summary(), page.to_string());
            match self.format {
                Format::Json => write_json_line(&mut out, &PageObject { code, summary, text }),
                Format::Text if chosen.is_some() => write!(out, "{text}"),
                Format::Text => writeln!(out, "{code:width$}  {summary}"),
            }?;
        }
        out.flush()?;
        Ok(Status::Fine)
    }

    fn show_statement(self, problem: Problem) -> Result<Status, Failure> {
        let (mut out, text) = (Console::stdout(), problem.statement());
        match self.format {
            Format::Json => {
                write_json_line(&mut out, &ProblemObject { problem: problem.name(), text })
            }
            Format::Text => write!(out, "{text}"),
        }?;
        out.flush()?;
        Ok(Status::Fine)
    }
}
