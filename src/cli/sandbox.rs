//! `--no-sandbox`, which the commands take that run other people's programs.

use std::path::Path;

use clap::Args;

use super::failure::Failure;
use crate::diagnostic::io_reason;
use crate::grading::program::{Builder, Stop};
use crate::language::tr;
use crate::source::INTERRUPTED;

#[derive(Args)]
pub(super) struct SandboxFlag {
    /// Run the programs with your own permissions, so they can read and change all your files
    #[arg(long)]
    pub(super) no_sandbox: bool,
}

impl SandboxFlag {
    /// `private` has the paths that the command was given.
    pub(super) fn builder<'a>(
        &self,
        private: impl Iterator<Item = &'a Path>,
    ) -> Result<Builder, Failure> {
        if self.no_sandbox {
            return Ok(Builder::default());
        }
        Builder::confining(&private.collect::<Vec<_>>()).map_err(|stop| match stop {
            Stop::Interrupted => Failure::new(INTERRUPTED),
            Stop::CannotRun(error) => Failure::usage(
                tr!("cannot run the programs in a sandbox: {reason}", reason = io_reason(&error)),
                tr!("`--no-sandbox` runs them with your own permissions, so they can read and change all \
            your files; use it only for programs that you trust, or in a virtual machine"),
            ),
        })
    }
}
