//! A diagnostic as plain data, its codes, and the one adapter to miette.
//!
//! Every text in a [`Diagnostic`] is safe to print: control characters are already visible.

mod code;
mod columns;
mod excerpt;
mod failure;
mod fix;
mod pages;
mod palette;
mod render;
pub(crate) mod shell;
mod span;
mod suggest;
mod wording;

use std::fmt;

use crate::language::{Language, tr};

pub(crate) use code::Code;
pub(crate) use columns::{ColumnIndex, ColumnUnit};
pub(crate) use failure::Failure;
pub(crate) use fix::{Edit, Fix, Safety};
pub(crate) use pages::Page;
pub(crate) use palette::Palette;
pub(crate) use span::{BorrowedLine, Extent, Line, Locate, SourceFile, Span};
pub(crate) use suggest::{LONGEST_WORD, Suggestion, closest, did_you_mean, suggest, typos};
pub(crate) use wording::{
    capitalised, clipped, explained, grouped, io_reason, listed, quoted, ranges, visible,
    visible_lines,
};

/// Whether a diagnostic stops the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The script is wrong, and no result follows.
    Error,
    /// The script runs, but perhaps not as meant.
    Warning,
}

impl Severity {
    /// The word for it in prose. It displays as the English word, which programs read.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Error => tr!("error"),
            Self::Warning => tr!("warning"),
        }
    }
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
/// A diagnostic displays as `file:line:column: error[code]: message`.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    severity: Severity,
    code: Code,
    message: String,
    primary: Label,
    /// Other places that bear on it, such as the cause.
    related: Vec<Label>,
    /// The calls that led here, innermost first.
    calls: Vec<Label>,
    help: Option<String>,
    /// The help without the words that describe the fix.
    rule: Option<String>,
    /// The help for a reader who has no command line, if the usual help names a flag.
    flagless_help: Option<String>,
    fix: Option<Fix>,
    /// A shorter message for a place that already says what kind of error it is.
    gist: Option<String>,
    circumstance: Option<Circumstance>,
    /// The language of its sentences, in which it is also drawn.
    language: Language,
}

/// What sets an error apart from an ordinary mistake in a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Circumstance {
    /// The error has failed a `TEST`, and the script went on.
    FailedTest,
    /// The script is a task, and has not been given its `$answer`.
    TaskWithoutAnswer,
    /// The script uses `$me`, so it is probably a bot.
    BotRunAlone,
}

#[derive(Clone, Debug)]
struct Label {
    span: Span,
    text: Option<String>,
}

impl Label {
    fn new(span: Span, text: impl AsRef<str>) -> Self {
        Self { span, text: Some(visible(text.as_ref()).into_owned()) }
    }
}

impl Diagnostic {
    pub(crate) fn error(code: Code, span: Span, message: impl AsRef<str>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            message: visible(message.as_ref()).into_owned(),
            primary: Label { span, text: None },
            related: Vec::new(),
            calls: Vec::new(),
            help: None,
            rule: None,
            flagless_help: None,
            fix: None,
            gist: None,
            circumstance: None,
            language: Language::current(),
        }))
    }

    pub(crate) fn warning(code: Code, span: Span, message: impl AsRef<str>) -> Self {
        Self::error(code, span, message).with_severity(Severity::Warning)
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn with_code(mut self, code: Code) -> Self {
        self.0.code = code;
        self
    }

    pub(crate) fn with_gist(mut self, gist: &str) -> Self {
        self.0.gist = Some(visible(gist).into_owned());
        self
    }

    pub(crate) fn with_circumstance(mut self, circumstance: Circumstance) -> Self {
        self.0.circumstance = Some(circumstance);
        self
    }

    pub(crate) fn with_label(mut self, label: impl AsRef<str>) -> Self {
        self.0.primary = Label::new(self.0.primary.span, label);
        self
    }

    pub(crate) fn with_related(mut self, span: Span, label: impl AsRef<str>) -> Self {
        self.0.related.push(Label::new(span, label));
        self
    }

    /// Adds the next call outward. `function` is its name with its arguments.
    pub(crate) fn within_call(mut self, call: Span, function: &str) -> Self {
        self.0.calls.push(Label::new(call, tr!("in this call of `{function}`", function)));
        self
    }

    pub(crate) fn with_help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(visible(help.as_ref()).into_owned());
        self.0.rule.clone_from(&self.0.help);
        self.0.flagless_help = None;
        self
    }

    /// Gives the help that was just set an alternative for readers who have no command line.
    pub(crate) fn with_flagless_help(mut self, help: impl Into<String>) -> Self {
        self.0.flagless_help = Some(help.into());
        self
    }

    /// The diagnostic for a reader who has no command line, as in the playground.
    pub(crate) fn without_flags(mut self) -> Self {
        match self.0.flagless_help.take() {
            Some(help) => self.with_help(help),
            None => self,
        }
    }

    /// Sets a fix that the help describes already.
    pub(crate) fn with_fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.0.fix = fix.into().filter(Fix::keeps_lines_apart);
        self
    }

    /// Sets a fix, and ends the help with what it does.
    pub(crate) fn suggesting(self, fix: Fix) -> Self {
        self.offer(fix, Fix::describe)
    }

    /// Like [`Self::suggesting`], for a line with other mistakes, which the help must not repeat.
    pub(crate) fn suggesting_in_part(self, fix: Fix) -> Self {
        self.offer(fix, Fix::describe_edits)
    }

    /// Suggests another name for the one at its place. That is a fix if the name is written there,
    /// and not computed.
    pub(crate) fn respelling<T>(self, name: &str, meant: &Suggestion<T>) -> Self {
        let (span, text) = (self.span(), self.span().text());
        let sigil = if self.kind() == Code::UnknownVariable { "$" } else { "" };
        let start =
            usize::from(text.starts_with('"') || (text.starts_with('$') && !sigil.is_empty()));
        let is_written = text[start..].trim_end_matches('"') == name;
        let fix = is_written
            .then(|| Fix::replace(meant.safety, span.part(start..start + name.len()), meant.text));
        let is_only_case = meant.text.to_lowercase() == name.to_lowercase();
        let name = format!("`{sigil}{}`", meant.text);
        let help = if is_only_case {
            tr!("did you mean {name}? Names are case-sensitive", name)
        } else {
            tr!("did you mean {name}?", name)
        };
        self.with_help(help).with_fix(fix)
    }

    pub(crate) fn with_safety(mut self, safety: Safety) -> Self {
        self.0.fix.iter_mut().for_each(|fix| fix.safety = safety);
        self
    }

    /// Takes back an unsafe fix that was suggested, since it leads to another error.
    pub(crate) fn without_guess(mut self) -> Self {
        if self.0.fix.take_if(|fix| fix.safety == Safety::Unsafe).is_some() {
            self.0.help = self.0.rule.take();
        }
        self
    }

    fn offer(mut self, fix: Fix, describe: fn(&Fix) -> String) -> Self {
        if !fix.keeps_lines_apart() {
            return self;
        }
        let (rule, more) = (self.0.help.take(), describe(&fix));
        self = self
            .with_help(rule.as_ref().map_or(more.clone(), |rule_text| explained(rule_text, &more)));
        self.0.rule = rule;
        self.with_fix(fix)
    }

    pub(crate) fn kind(&self) -> Code {
        self.0.code
    }

    pub(crate) fn gist(&self) -> &str {
        self.0.gist.as_ref().unwrap_or(&self.0.message)
    }

    pub(crate) fn circumstance(&self) -> Option<Circumstance> {
        self.0.circumstance
    }

    pub(crate) fn span(&self) -> &Span {
        &self.0.primary.span
    }

    pub(crate) fn fix(&self) -> Option<&Fix> {
        self.0.fix.as_ref()
    }

    /// The other places with their labels: the related ones, and then the calls that led to the error.
    pub(crate) fn other_places(&self) -> impl Iterator<Item = (&Span, &str)> {
        let labels = self.0.related.iter().chain(&self.0.calls);
        labels.map(|label| (&label.span, label.text.as_deref().unwrap_or_default()))
    }

    pub(crate) fn cites(&self, span: &Span) -> bool {
        self.0.related.iter().any(|label| label.span.is_same_as(span))
    }

    /// Whether the span is on its line, or within a call that led there.
    pub(crate) fn concerns(&self, span: &Span) -> bool {
        self.span().is_on_line_of(span) || self.0.calls.iter().any(|call| call.span.overlaps(span))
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
        &self.span().line.file.name
    }

    /// The line, counted from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.span().line_number()
    }

    /// The columns, counted in characters from 1.
    #[must_use]
    pub fn columns(&self) -> std::ops::Range<usize> {
        self.span().columns()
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
