//! The lines that have run, as they were typed or read, and the one file that plays as they did.

use std::borrow::Cow;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::saved_paths::SavedPaths;
use crate::diagnostic::{BorrowedLine, Diagnostic, Extent, SourceFile, visible};
use crate::language::tr;
use crate::session::{Abort, LineRole, Listener, LoadedFiles, Needs, SeenLine, Session};
use crate::source::LINE_LIMIT;
use crate::syntax::{Data, Dialect, Expr, ExprKind, TokenKind, tokens};

pub(super) const MAX_LINES: usize = 4_000_000;
pub(super) const MAX_BYTES: usize = 128 << 20;

pub(super) struct KeptLine {
    file: Arc<SourceFile>,
    number: u64,
    pub(super) bytes: Box<[u8]>,
    pub(super) kind: KeptLineKind,
    /// The bots and texts that the line's entry has read, so that no file is read twice.
    files: Option<Rc<LoadedFiles>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeptLineKind {
    Blank,
    Header,
    /// A tank, an order or a match.
    Data,
    /// An expression alone, with all its lines, which only the prompt accepts.
    Expression {
        extent: Extent,
        is_call: bool,
    },
    /// The file's lines follow this and [`KeptLineKind::Load`], so that no file is read twice.
    Include,
    Load,
    EndOfFile,
    Other,
}

pub(super) struct KeptScript {
    lines: Vec<KeptLine>,
    bytes: usize,
    /// A line was refused, as it would pass [`MAX_LINES`] or [`MAX_BYTES`].
    has_overflowed: bool,
    /// The flag is raised on overflow, to stop reading a file that may be endless.
    interrupt: Arc<AtomicBool>,
}

impl KeptLine {
    pub(super) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub(super) fn is_typed(&self) -> bool {
        self.file.path.is_none()
    }

    /// Does again what the line did.
    pub(super) fn replay(&self, session: &mut Session, to: &mut dyn Listener) -> io::Result<()> {
        session.replace_files(self.files.clone());
        let mut feed = |dialect, text: &[u8]| {
            session.set_dialect(dialect);
            session.feed(&self.file, self.number - 1, &[text, b"\n"].concat(), to).map(drop)
        };
        match self.kind {
            KeptLineKind::Load => Ok(()),
            KeptLineKind::Include => {
                // Evaluating the path has the effects of the statement, and opens no file.
                let path: String = self.text().trim_start().chars().skip("INCLUDE".len()).collect();
                feed(Dialect::Prompt, path.as_bytes())
            }
            KeptLineKind::Expression { .. } => feed(Dialect::Prompt, &self.bytes),
            KeptLineKind::EndOfFile => {
                (session.load(&self.file, &mut io::empty(), to)).map_err(Abort::into_cause)
            }
            _ => feed(Dialect::Script, &self.bytes),
        }
    }
}

impl KeptScript {
    pub(super) fn new(interrupt: Arc<AtomicBool>) -> Self {
        Self { lines: Vec::new(), bytes: 0, has_overflowed: false, interrupt }
    }

    pub(super) fn lines(&self) -> &[KeptLine] {
        &self.lines
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Whether the next line may well overflow.
    pub(super) fn is_full(&self) -> bool {
        self.lines.len() == MAX_LINES || self.bytes + LINE_LIMIT > MAX_BYTES
    }

    pub(super) fn push(&mut self, line: &BorrowedLine, kind: KeptLineKind) {
        if self.lines.len() == MAX_LINES || self.bytes + line.bytes.len() > MAX_BYTES {
            self.has_overflowed = true;
            self.interrupt.store(true, Ordering::Relaxed);
        } else {
            let BorrowedLine { file, number, bytes, .. } = *line;
            self.bytes += bytes.len();
            let (file, bytes) = (file.clone(), bytes.into());
            self.lines.push(KeptLine { file, number, bytes, kind, files: None });
        }
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.bytes -= self.lines.drain(length..).map(|line| line.bytes.len()).sum::<usize>();
        self.has_overflowed = false;
    }

    /// Notes that the lines from `first` on have read these files.
    pub(super) fn keep_files(&mut self, first: usize, files: &Rc<LoadedFiles>) {
        for line in &mut self.lines[first..] {
            line.files = Some(files.clone());
        }
    }

    /// What each entry has read.
    pub(super) fn files(&self) -> impl Iterator<Item = &LoadedFiles> {
        let address = |line: &KeptLine| line.files.as_ref().map(Rc::as_ptr);
        let entries = self.lines.chunk_by(move |one, next| address(one) == address(next));
        entries.filter_map(|lines| lines[0].files.as_deref())
    }

    /// Notes that the lines from `first` on are this expression, and keeps them as one.
    pub(super) fn mark_expression(&mut self, first: usize, expression: &Expr) {
        let (span, is_call) = match &expression.kind {
            ExprKind::Call(call) => (&call.span, true),
            _ => (&expression.span, false),
        };
        let text = text_of(&self.lines[first..]);
        self.truncate(first + 1);
        if let Some(line) = self.lines.last_mut() {
            self.bytes += text.len() - line.bytes.len();
            line.bytes = text.into_bytes().into();
            line.kind = KeptLineKind::Expression { extent: span.extent, is_call };
        }
    }

    /// The first `length` lines in a form that is valid in one file. Typed ones have their number.
    pub(super) fn as_file(
        &self,
        length: usize,
        paths: &SavedPaths,
    ) -> Vec<(Option<u64>, Cow<'_, str>)> {
        let (mut rows, mut follows_header) = (Vec::new(), false);
        for line in &self.lines[..length] {
            let number = line.is_typed().then_some(line.number);
            // The edge of a file ends a counted case. Within one file that takes a terminator.
            let terminator = follows_header.then(|| (None, "0".into()));
            let text = line.text();
            match line.kind {
                KeptLineKind::Include | KeptLineKind::Load => {
                    rows.push((number, format!("# {}", visible(text.trim())).into()));
                    rows.extend(terminator);
                    let path = included_path(&text);
                    let has_call = path.split_once('{').is_some_and(|(_, rest)| rest.contains('('));
                    if line.kind == KeptLineKind::Include && has_call {
                        rows.push((None, for_its_effects(path).into()));
                    }
                }
                KeptLineKind::EndOfFile => {
                    rows.extend(terminator);
                    rows.push((None, format!("# {}", tr!("end of that file")).into()));
                }
                KeptLineKind::Expression { extent, is_call } => {
                    let text = &text[extent.range()];
                    let text = if is_call { text.to_owned() } else { for_its_effects(text) };
                    let numbered = text.lines().zip(0..).map(|(row, below)| {
                        (number.map(|first| first + below), row.to_owned().into())
                    });
                    rows.extend(numbered);
                }
                KeptLineKind::Blank
                | KeptLineKind::Header
                | KeptLineKind::Data
                | KeptLineKind::Other => {
                    let edited = paths.edited(&line.file, line.number, &text);
                    rows.push((number, edited.map_or(text, Cow::Owned)));
                }
            }
            follows_header = line.kind == KeptLineKind::Header
                || follows_header && matches!(line.kind, KeptLineKind::Blank | KeptLineKind::Data);
        }
        rows
    }

    /// An `INCLUDE` is heard after the lines of its file, and belongs before them.
    fn push_include(&mut self, line: &BorrowedLine) {
        let depth = line.file.includers().count();
        let is_inner = |kept: &&KeptLine| kept.file.includers().count() > depth;
        let start = self.lines.len() - self.lines.iter().rev().take_while(is_inner).count();
        self.push(line, KeptLineKind::Include);
        if !self.has_overflowed {
            self.lines[start..].rotate_right(1);
        }
        self.push(&BorrowedLine::new(line.file, line.number, b""), KeptLineKind::EndOfFile);
    }
}

impl Listener for KeptScript {
    fn needs(&self) -> Needs {
        Needs::Lines
    }

    fn line(&mut self, &SeenLine { line, role, .. }: &SeenLine, _: &mut Vec<Diagnostic>) {
        let kind = match role {
            LineRole::Include => return self.push_include(line),
            LineRole::Blank => KeptLineKind::Blank,
            LineRole::Data(Data::Header(_)) => KeptLineKind::Header,
            LineRole::Data(Data::Tank(_) | Data::Order(_) | Data::Match(_)) => KeptLineKind::Data,
            _ => KeptLineKind::Other,
        };
        self.push(line, kind);
    }
}

pub(super) fn text_of(lines: &[KeptLine]) -> String {
    lines.iter().map(KeptLine::text).collect::<Vec<_>>().join("\n")
}

/// The quoted text of an `INCLUDE`, whose values may call functions.
fn included_path(line: &str) -> &str {
    tokens(line)
        .into_iter()
        .find(|token| token.kind == TokenKind::Quoted)
        .map_or("", |token| token.text)
}

/// A statement that evaluates the expression, prints nothing and needs no variable.
fn for_its_effects(expression: &str) -> String {
    format!("FOR $_ IN [{expression}] {{ }}  # {}", tr!("run only for its side effects"))
}
