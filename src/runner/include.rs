//! `INCLUDE`: finds the file, guards against cycles, and reads it in place.

use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::options::Options;
use super::reading::Reader;
use super::session::Abort;
use crate::diagnostic::{Code, Diagnostic, SourceFile, Span, did_you_mean, io_reason, quoted};
use crate::interpreter::{Fault, Resolved};
use crate::source::Loader;
use crate::syntax::{Dialect, Expr, NESTING_LIMIT, Parser};

/// The source file at a path, named as the path is written.
pub(crate) fn file_at(path: &Path, included_by: Option<Span>) -> Arc<SourceFile> {
    let (name, identity) = (path.display().to_string(), fs::canonicalize(path).ok());
    Arc::new(SourceFile { name, path: Some(path.to_owned()), identity, included_by })
}

impl Reader<'_, '_> {
    /// After an error the file is still read, for its mistakes and for what it declares.
    pub(super) fn include(&mut self, statement: &Resolved, path: &Expr) -> Result<(), Fault> {
        if self.gate.has_failed() && !path.is_plain_text() {
            self.interpreter.miss_include();
            return Ok(());
        }
        let included = self
            .interpreter
            .run(statement, &mut self.gate)
            .and_then(|()| self.interpreter.evaluate_path(path, &mut self.gate))
            .and_then(|written| self.include_path(&written, &path.span));
        included.inspect_err(|_| self.interpreter.miss_include())
    }

    fn include_path(&mut self, written: &str, span: &Span) -> Result<(), Fault> {
        let folder = span.line.file.path.as_deref().and_then(Path::parent);
        let path = folder.unwrap_or(Path::new("")).join(written);
        let file = file_at(&path, Some(span.clone()));
        check_chain(&file, span)?;
        let input = self.gate.options.loader.open(&path).map_err(Abort::Input);
        input.and_then(|mut input| self.read_included(&file, &mut input)).map_err(|abort| {
            match abort {
                Abort::Input(error) => unreadable(self.gate.options, &path, span, &error).into(),
                Abort::Output(error) => error.into(),
            }
        })
    }

    /// Reads a file whose last case may stay open, if it is of the open form.
    pub(super) fn read_included(
        &mut self,
        file: &Arc<SourceFile>,
        input: &mut dyn Read,
    ) -> Result<(), Abort> {
        let mut parser = Parser::new(Dialect::Script);
        self.read(&mut parser, file, input, self.gate.options.encoding, 0)?;
        self.end_file(&mut parser).map_err(Abort::Output)?;
        let ended = self.interpreter.cases.end_included_file(&mut self.gate);
        self.gate.settle(ended).map_err(Abort::Output)
    }
}

fn check_chain(file: &SourceFile, span: &Span) -> Result<(), Diagnostic> {
    let (code, message, help) = if file.includers().any(|by| by.line.file.is_same_as(file)) {
        let message = format!("{} includes itself, in a cycle", quoted(&file.name));
        (Code::IncludeCycle, message, "move what the files share into a third that both include")
    } else if file.includers().count() > NESTING_LIMIT {
        let message = format!("includes are nested deeper than the limit of {NESTING_LIMIT}");
        (Code::NestedTooDeep, message, "include the files one after another from one script")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(code, span.clone(), message).with_help(help))
}

fn unreadable(options: &Options, path: &Path, span: &Span, error: &io::Error) -> Diagnostic {
    if options.settings.interrupt.load(Ordering::Relaxed) {
        return Diagnostic::error(Code::Interrupted, span.clone(), "interrupted by Ctrl-C");
    }
    if error.kind() == io::ErrorKind::Unsupported && error.raw_os_error().is_none() {
        return Diagnostic::error(Code::IncludeFailed, span.clone(), "`INCLUDE` is turned off")
            .with_help("the program that runs this script does not let it read files");
    }
    let message = format!("cannot read `{}`: {}", path.display(), io_reason(error));
    let is_missing = error.kind() == io::ErrorKind::NotFound;
    let help = is_missing.then(|| similar_file(&*options.loader, path)).flatten();
    Diagnostic::error(Code::IncludeFailed, span.clone(), message)
        .with_help(help.as_deref().unwrap_or("a path is relative to the file that includes it"))
}

fn similar_file(loader: &dyn Loader, path: &Path) -> Option<String> {
    let names = loader.names_in(Path::new(".").join(path).parent()?);
    did_you_mean(path.file_name()?.to_str()?, names.iter().map(String::as_str))
}
