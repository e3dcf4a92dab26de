//! `rbc fmt`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::rewrite::Original;
use super::script::{Script, each_script};
use super::search::expand_folders;
use crate::editing::{FormatError, format};
use crate::runner::{DEFAULT_MAX_ERRORS, Options};
use crate::source::Encoding;

/// Bring scripts into the standard layout
#[derive(Args)]
pub(super) struct FormatArgs {
    /// Files, or folders to search for .rbc files; `-` is a filter; the current folder by default
    #[arg(value_name = "PATH", default_value = ".", hide_default_value = true)]
    paths: Vec<PathBuf>,
    /// Write nothing: show the changes, and exit with status 1 if there are any
    #[arg(long)]
    check: bool,
    /// The encoding of files without a byte-order mark, such as gbk or windows-1252
    #[arg(long, value_name = "NAME", default_value = "utf-8")]
    encoding: Encoding,
}

impl FormatArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let options = Options { encoding: self.encoding, ..Options::new().allow_includes() };
        let (paths, searched) = expand_folders(&self.paths, &["rbc"], console)?;
        Ok(searched
            .max(each_script(&paths, &options, console, |script| self.format(script, console))))
    }

    fn format(&self, script: Script, console: Console) -> Result<Status, Failure> {
        let original = Original::read(script)?;
        let old = original.text.original();
        let (new, status) = match format(&original.text, &original.file, DEFAULT_MAX_ERRORS) {
            Ok(new) if self.check && new != old => (new, Status::Wrong),
            Ok(new) => (new, Status::Fine),
            Err(FormatError::Edit(error)) => return Err(original.cannot_change(error)),
            Err(FormatError::Syntax(errors)) => {
                for error in &errors {
                    console.show(error);
                }
                (old.to_vec(), Status::Wrong)
            }
        };
        let done = if self.check {
            original.show_changes(&new, console).map_err(Failure::from)
        } else {
            original.replace_with(&new)
        };
        Ok(status.max(done.err().map_or(Status::Fine, |failure| console.fail(&failure))))
    }
}
