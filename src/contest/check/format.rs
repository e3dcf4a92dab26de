//! Holds each line, byte for byte, against the way a contest file writes it.

use std::fmt::Write;
use std::mem;

use crate::diagnostic::{BorrowedLine, Code, Diagnostic, Edit, Fix, Locate, Safety, Span, quoted};
use crate::language::tr;
use crate::session::{LineRole, SeenLine};
use crate::source::Ending;
use crate::syntax::Canonical;
use crate::syntax::fast::Spacing;

#[derive(Default)]
pub(super) struct FormatCheck {
    /// Line ends are a setting of the whole file, so they are reported once.
    has_carriage_returns: bool,
    canonical: String,
}

impl FormatCheck {
    pub(super) fn check(
        &mut self,
        &SeenLine { line, raw, role, .. }: &SeenLine,
    ) -> Option<Diagnostic> {
        let (message, help) = match raw.ending {
            _ if raw.was_marked => (
                tr!("contest input must not contain a byte-order mark or Ctrl-Z"),
                tr!("save the file as plain ASCII, or run `rbc check --contest --fix`"),
            ),
            Ending::Cr if !mem::replace(&mut self.has_carriage_returns, true) => (
                tr!("the lines of contest input must end with LF, not CRLF or CR"),
                tr!("save the file with Unix line endings, or run `rbc check --contest --fix`"),
            ),
            Ending::EndOfInput => (
                tr!("the last line of contest input must end with a line break too"),
                tr!("add a line break"),
            ),
            _ => return self.check_text(line, role),
        };
        Some(error(line.whole(), message).with_help(help))
    }

    /// Whether there is nothing new to say of a line in the contest's words.
    pub(super) fn passes(&self, spacing: Spacing) -> bool {
        spacing == Spacing::Contest || (spacing == Spacing::CrLf && self.has_carriage_returns)
    }

    fn check_text(&mut self, line: &BorrowedLine, role: LineRole) -> Option<Diagnostic> {
        self.canonical.clear();
        match role {
            LineRole::Blank => {
                let message = if line.bytes.contains(&b'#') {
                    tr!("contest input must not contain comments")
                } else {
                    tr!("contest input must not contain empty lines")
                };
                return Some(
                    error(line.whole(), message)
                        .with_help(tr!("remove the line"))
                        .with_fix(Fix::new(Safety::Safe, Edit::remove(&line.whole()))),
                );
            }
            LineRole::Data(data) => match Canonical::of(data) {
                Some(canonical) => _ = write!(self.canonical, "{canonical}"),
                None if line.bytes.contains(&b';') => {
                    let error = error(
                        line.span(data.extent()),
                        tr!("an order in contest input must have one action and no `;`"),
                    );
                    return Some(
                        error.with_help(tr!("give each action its own line, with its time")),
                    );
                }
                None => return None,
            },
            LineRole::Start { .. } => self.canonical.push_str("START"),
            LineRole::EndOfMessage { .. } => self.canonical.push_str("END"),
            LineRole::MessageText | LineRole::Include | LineRole::Broken | LineRole::Script => {
                return None;
            }
        }
        let error =
            (line.bytes != self.canonical.as_bytes()).then(|| difference(line, &self.canonical))?;
        Some(match role {
            LineRole::Start { is_plain: false } | LineRole::EndOfMessage { is_plain: false } => {
                error
            }
            _ => error
                .with_help(tr!("write {text}", text = quoted(&self.canonical)))
                .with_fix(Fix::replace(Safety::Safe, line.whole(), &self.canonical)),
        })
    }
}

/// Names the first character at which the line leaves its canonical form.
fn difference(line: &BorrowedLine, canonical: &str) -> Diagnostic {
    let line = line.owned();
    let same =
        line.text.bytes().zip(canonical.bytes()).take_while(|(one, other)| one == other).count();
    let rest = &line.text[same..];
    let (found, wanted) = (rest.chars().next().unwrap_or(' '), canonical[same..].chars().next());
    let message = match found {
        _ if !found.is_ascii() => tr!("contest input must contain only ASCII characters"),
        _ if wanted.is_none() && rest.contains('#') => {
            tr!("contest input must not contain comments")
        }
        ',' | ';' => tr!("contest input must not contain commas or semicolons"),
        '+' | '-' | '0' if wanted != Some(' ') => {
            tr!("numbers in contest input must not have a `+` or leading zeros, or be `-0`")
        }
        _ if wanted.is_some_and(|wanted_text| wanted_text.eq_ignore_ascii_case(&found)) => {
            tr!(
                "contest input must have keywords and actions in upper case, and moves in lower case"
            )
        }
        _ if canonical.starts_with(['S', 'E'])
            && !canonical.contains(' ')
            && !rest.trim().is_empty()
            && same > 0 =>
        {
            tr!("contest input must have only a plain `START` and `END`")
        }
        _ => tr!(
            "contest input must have single spaces between fields, and none at the ends of a line"
        ),
    };
    let end = if wanted.is_none() {
        line.text.len()
    } else {
        same + rest.chars().next().map_or(0, char::len_utf8)
    };
    error(line.span((same..end).into()), message)
}

fn error(span: Span, message: &str) -> Diagnostic {
    Diagnostic::error(Code::ContestFormat, span, message)
}
