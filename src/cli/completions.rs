//! `rbc completions`.

use std::io::{self, Write};

use clap::Args;
use clap_complete::Shell;

use super::failure::{Failure, Status};

/// Print the completion script for a shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  rbc completions bash > ~/.local/share/bash-completion/completions/rbc"
)]
pub(super) struct CompletionsArgs {
    shell: Shell,
}

impl CompletionsArgs {
    pub(super) fn execute(self, mut definition: clap::Command) -> Result<Status, Failure> {
        // Given standard output itself, the generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "rbc", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Fine)
    }
}
