//! A diagnostic as plain data, its codes, and the one adapter to miette.
//!
//! Every text in a [`Diagnostic`] is safe to print: control characters are already visible.

mod code;
mod excerpt;
mod pages;
mod palette;
mod render;
mod span;
mod suggest;
mod wording;

use std::fmt;

pub(crate) use code::Code;
pub(crate) use pages::Page;
pub(crate) use palette::Palette;
pub(crate) use span::{BorrowedLine, Extent, Line, Locate, SourceFile, Span};
pub(crate) use suggest::{closest, did_you_mean};
pub(crate) use wording::{clipped, counted, grouped, io_reason, quoted, visible, visible_lines};

/// Whether a diagnostic stops the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The script is wrong, and no result follows.
    Error,
    /// The script runs, but perhaps not as meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// An error or a warning about a part of one line.
///
/// It displays as `file:line:column: error[code]: message`.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    severity: Severity,
    code: Code,
    message: String,
    span: Span,
    label: Option<String>,
    /// Other places that bear on it, such as the cause or the calls that led here.
    related: Vec<(Span, String)>,
    help: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(code: Code, span: Span, message: impl AsRef<str>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            message: visible(message.as_ref()).into_owned(),
            span,
            label: None,
            related: Vec::new(),
            help: None,
        }))
    }

    pub(crate) fn warning(code: Code, span: Span, message: impl AsRef<str>) -> Self {
        Self::error(code, span, message).recast(Severity::Warning, code)
    }

    pub(crate) fn recast(mut self, severity: Severity, code: Code) -> Self {
        (self.0.severity, self.0.code) = (severity, code);
        self
    }

    pub(crate) fn with_label(mut self, label: impl AsRef<str>) -> Self {
        self.0.label = Some(visible(label.as_ref()).into_owned());
        self
    }

    pub(crate) fn with_related(mut self, span: Span, label: impl AsRef<str>) -> Self {
        self.0.related.push((span, visible(label.as_ref()).into_owned()));
        self
    }

    pub(crate) fn with_help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(visible(help.as_ref()).into_owned());
        self
    }

    pub(crate) fn kind(&self) -> Code {
        self.0.code
    }

    pub(crate) fn span(&self) -> &Span {
        &self.0.span
    }

    /// Whether it stands on the span's line, or points to a place there that holds the span.
    pub(crate) fn concerns(&self, span: &Span) -> bool {
        let holds = |outer: &Span| {
            outer.is_on_line_of(span) && outer.extent.range().contains(&span.extent.start)
        };
        self.0.span.is_on_line_of(span) || self.0.related.iter().any(|(related, _)| holds(related))
    }

    /// Whether it is an error or a warning.
    #[must_use]
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The stable code, such as `rbc::unknown_tank`.
    #[must_use]
    pub fn code(&self) -> &'static str {
        self.0.code.as_str()
    }

    /// What is wrong, in a sentence that makes sense alone.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to type instead, where there is a fix.
    #[must_use]
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the script or included file.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.0.span.line.file.name
    }

    /// The line, counted from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.0.span.line.number
    }

    /// The columns, counted in characters from 1.
    #[must_use]
    pub fn columns(&self) -> std::ops::Range<usize> {
        self.0.span.columns()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, line, column) = (visible(self.file()), self.line(), self.columns().start);
        write!(
            f,
            "{file}:{line}:{column}: {}[{}]: {}",
            self.severity(),
            self.code(),
            self.message()
        )
    }
}

impl std::error::Error for Diagnostic {}
