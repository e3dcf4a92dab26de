//! Finds the file that `INCLUDE`, `BOT` or `read` names, and words why it cannot be read.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::{Options, Preset};
use crate::diagnostic::{
    Code, Diagnostic, Fix, Safety, SourceFile, Span, did_you_mean, io_reason, quoted,
};
use crate::language::tr;
use crate::source::{INTERRUPTED, Loader, RawLine};
use crate::syntax::{NESTING_LIMIT, ParsedLine, variables_in};

// Files may include each other many times over, so reading them counts against the limit on work.
pub(super) const WORK_OF_PLAIN_BYTE: usize = 20;

pub(super) fn work_of_line(line: &RawLine, reading: &ParsedLine) -> usize {
    let is_parsed_quickly =
        matches!(reading, ParsedLine::Data(_) | ParsedLine::Text | ParsedLine::Blank);
    (1 + line.bytes.len()) * if is_parsed_quickly { 200 } else { 5000 }
}

/// The source file at a path, named as the path is written.
pub(crate) fn file_at(
    path: &Path,
    included_by: Option<Span>,
    loader: &dyn Loader,
) -> Arc<SourceFile> {
    let (name, identity) = (path.display().to_string(), loader.identity(path));
    Arc::new(SourceFile { name, path: Some(path.to_owned()), identity, included_by })
}

/// A path that the command line has given is relative to the current folder. Where it has come
/// through another variable, it may as well be one of the script's own that is spelt the same.
pub(super) fn locate(path: &str, span: &Span, options: &Options) -> PathBuf {
    let (beside, written) = (resolve(path, span), span.text());
    let is_given = |preset: &Preset| {
        preset.value == path
            && written.contains('$')
            && (variables_in(written).any(|name| name == preset.name)
                || options.loader.identity(&beside).is_none())
    };
    if options.presets.iter().any(is_given) { path.into() } else { beside }
}

/// A path is relative to the file that names it.
pub(crate) fn resolve(written: &str, span: &Span) -> PathBuf {
    span.line.file.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(written)
}

pub(super) fn check_chain(file: &SourceFile, span: &Span) -> Result<(), Diagnostic> {
    let (code, message, help) = if file.includers().any(|by| by.line.file.is_same_as(file)) {
        let message = tr!("{file} includes itself, in a cycle", file = quoted(&file.name));
        (
            Code::IncludeCycle,
            message,
            tr!("move what the files share into a third file that both include"),
        )
    } else if file.includers().count() > NESTING_LIMIT {
        let message = tr!(
            "includes are nested deeper than the limit of {nesting_limit}",
            nesting_limit = NESTING_LIMIT
        );
        (Code::NestedTooDeep, message, tr!("include the files one after another from one script"))
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(code, span.clone(), message).with_help(help))
}

/// `code` tells an included file from a bot's.
pub(super) fn unreadable(
    code: Code,
    options: &Options,
    path: &Path,
    span: &Span,
    error: &io::Error,
) -> Diagnostic {
    if options.is_interrupted() {
        return Diagnostic::error(Code::Interrupted, span.clone(), INTERRUPTED);
    }
    if error.kind() == io::ErrorKind::Unsupported && error.raw_os_error().is_none() {
        let message = if code == Code::IncludeFailed {
            tr!("`INCLUDE` and `read` are turned off")
        } else {
            tr!("reading a bot's file is turned off")
        };
        return Diagnostic::error(code, span.clone(), message)
            .with_help(tr!("the program that runs this script does not let it read files"));
    }
    let message =
        tr!("cannot read `{path}`: {reason}", path = path.display(), reason = io_reason(error));
    let unreadable = Diagnostic::error(code, span.clone(), message);
    if span.text().contains('\\')
        && !path.ends_with(span.text().trim_matches('"').replace('\\', "/"))
    {
        let slashed = span.text().replace("\\\\", "/").replace('\\', "/");
        let exists = options.loader.identity(&resolve(slashed.trim_matches('"'), span)).is_some();
        let fix = exists.then(|| Fix::replace(Safety::Safe, span.clone(), &slashed));
        let help = tr!(
            "in a string, `\\` starts an escape sequence; use `/` in paths on every system, as in {path}",
            path = quoted(&slashed)
        );
        return unreadable.with_help(help).with_fix(fix);
    }
    let is_missing = error.kind() == io::ErrorKind::NotFound;
    let help = is_missing.then(|| similar_file(&*options.loader, path)).flatten();
    unreadable
        .with_help(help.as_deref().unwrap_or(tr!("a path is relative to the file that names it")))
}

fn similar_file(loader: &dyn Loader, path: &Path) -> Option<String> {
    let names = loader.names_in(Path::new(".").join(path).parent()?);
    did_you_mean(path.file_name()?.to_str()?, names.iter().map(String::as_str))
}
