//! `rbc lsp`.

use std::io::{self, BufWriter, IsTerminal};

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use crate::language::tr;

/// Run the language server for an editor, on standard input and output
#[derive(Args)]
pub(super) struct LspArgs {
    /// Some editors pass this
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn execute(console: Console) -> Result<Status, Failure> {
    if io::stdin().is_terminal() {
        console
            .say(tr!("this command is for editors, and waits for their messages; Ctrl-C ends it"));
    }
    let was_shut_down = crate::editor::lsp::serve(
        io::stdin(),
        BufWriter::new(io::stdout().lock()),
        super::language::chosen().is_none(),
    )?;
    // The protocol asks for this status.
    Ok(if was_shut_down { Status::Fine } else { Status::Wrong })
}
