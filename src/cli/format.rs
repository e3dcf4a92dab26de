//! `rbc fmt`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::console::{Console, is_stdin_redirected};
use super::failure::{Failure, Status};
use super::flags::{Format, file_options};
use super::rewrite::Original;
use super::script::{Script, each_script};
use super::search::expand_folders;
use crate::editor::editing::{FormatError, format};
use crate::language::tr;
use crate::report::{DiagnosticObject, write_json_line};
use crate::session::DEFAULT_MAX_ERRORS;
use crate::source::Encoding;

/// Format scripts in the standard layout
#[derive(Args)]
pub(super) struct FormatArgs {
    /// Files, or folders to search for .rbc files; `-` is standard input. By default piped input, or else the current folder
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing: show the changes, and exit with status 1 if there are any
    #[arg(long, alias = "diff")]
    check: bool,
    /// Output format of --check
    #[arg(long, default_value = "text", requires = "check")]
    format: Format,
    /// The encoding of files without a byte-order mark, such as gbk or windows-1252
    #[arg(long, value_name = "NAME", default_value = "utf-8")]
    encoding: Encoding,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "file")]
struct FileObject<'a> {
    file: &'a str,
    formatted: bool,
    errors: Vec<DiagnosticObject<'a>>,
}

impl FormatArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let options = file_options(self.encoding);
        let here = [PathBuf::from(".")];
        let paths =
            if self.paths.is_empty() && !is_stdin_redirected() { &here } else { &self.paths[..] };
        let (paths, searched) = expand_folders(paths, &["rbc"], console)?;
        let status = each_script(&paths, &options, console, |script| self.format(script, console));
        Ok(status.max(searched))
    }

    fn format(&self, script: Script, console: Console) -> Result<Status, Failure> {
        let original = Original::read(script)?;
        let old = original.text.original();
        // Some programs give an empty pipe to all that they start, and no file must pass unseen.
        if old.is_empty() && self.paths.is_empty() && original.file.path.is_none() {
            return Err(Failure::usage(
                tr!("no path is given, and standard input is empty"),
                tr!("write `rbc fmt .` for the current folder, or `rbc fmt -` for standard input"),
            ));
        }
        let (new, errors) = match format(&original.text, &original.file, DEFAULT_MAX_ERRORS) {
            Ok(new) => (new, Vec::new()),
            Err(FormatError::Edit(error)) => return Err(original.cannot_change(error)),
            Err(FormatError::Syntax(errors)) => (old.to_vec(), errors),
        };
        original.require_own(&new)?;
        let is_fine = errors.is_empty() && (!self.check || new == old);
        let status = if is_fine { Status::Fine } else { Status::Wrong };
        let done = if self.format == Format::Json {
            let errors = errors.iter().map(DiagnosticObject::of).collect();
            let object = FileObject { file: &original.file.name, formatted: is_fine, errors };
            write_json_line(&mut io::stdout(), &object).map_err(Failure::from)
        } else {
            for error in &errors {
                console.show(error);
            }
            if self.check {
                original.show_changes(&new, console)
            } else {
                original.replace_with(&new)
            }
        };
        Ok(status.max(done.err().map_or(Status::Fine, |failure| console.fail(&failure))))
    }
}
