//! `rbc explain`.

use std::io::Write;

use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::Format;
use crate::contest::Problem;
use crate::diagnostic::Page;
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
#[serde(tag = "kind", rename_all = "lowercase")]
enum Explanation {
    Code { code: &'static str, summary: &'static str, text: String },
    Problem { problem: &'static str, text: String },
}

impl ExplainArgs {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        let explanations = match &self.code {
            Some(name) => vec![Explanation::named(name)?],
            None => Page::all().map(Explanation::of_page).collect(),
        };
        let width = Page::all().map(|page| page.code.len()).max().unwrap_or(0);
        let mut out = Console::stdout();
        for explanation in &explanations {
            match explanation {
                _ if self.format == Format::Json => write_json_line(&mut out, explanation),
                Explanation::Code { code, summary, .. } if self.code.is_none() => {
                    writeln!(out, "{code:width$}  {summary}")
                }
                Explanation::Code { text, .. } | Explanation::Problem { text, .. } => {
                    write!(out, "{text}")
                }
            }?;
        }
        out.flush()?;
        Ok(Status::Fine)
    }
}

impl Explanation {
    fn named(name: &str) -> Result<Self, Failure> {
        if let Some(problem) = Problem::named(name) {
            return Ok(Self::Problem { problem: problem.name(), text: problem.statement() });
        }
        Page::find(name).map(Self::of_page)
    }

    fn of_page(page: Page) -> Self {
        Self::Code { code: page.code, summary: page.summary(), text: page.to_string() }
    }
}
