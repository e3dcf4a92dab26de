//! `rbc explain`.

use std::io::Write;

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use crate::diagnostic::{Page, quoted};

/// Show a diagnostic's page, or list the codes
#[derive(Args)]
pub(super) struct ExplainArgs {
    /// A code such as `rbc::unknown_tank`; the prefix may be left out
    code: Option<String>,
}

impl ExplainArgs {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        let mut out = Console::stdout();
        if let Some(code) = self.code {
            let page = Page::find(&code).map_err(|help| {
                Failure::usage(format!("no diagnostic has the code {}", quoted(&code)), help)
            })?;
            write!(out, "{page}")?;
        } else {
            let width = Page::all().map(|page| page.code.len()).max().unwrap_or(0);
            Page::all()
                .try_for_each(|page| writeln!(out, "{:width$}  {}", page.code, page.summary()))?;
        }
        out.flush()?;
        Ok(Status::Fine)
    }
}
