//! `rbc explain`.

use std::io::Write;

use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::Format;
use crate::diagnostic::{Page, quoted};
use crate::report::write_json_line;

/// Show a diagnostic's page, or list the codes
#[derive(Args)]
pub(super) struct ExplainArgs {
    /// A code such as `rbc::unknown_tank`; the prefix may be left out
    code: Option<String>,
    /// How to print it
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

impl ExplainArgs {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        let find = |code: String| {
            Page::find(&code).map_err(|help| {
                Failure::usage(format!("no diagnostic has the code {}", quoted(&code)), help)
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
}
