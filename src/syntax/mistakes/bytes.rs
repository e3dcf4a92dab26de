//! Lines that cannot be read as text.

use crate::diagnostic::{BorrowedLine, Code, Diagnostic, Locate, Span};
use crate::language::tr;
use crate::syntax::normalized_line::NormalizedLine;
use crate::syntax::tokens::{TokenKind, tokens};

/// Enough of an unreadable line to show.
const SAMPLE: usize = 256;

/// Bytes that are not UTF-8, anywhere in a line of message text.
pub(crate) fn invalid_text(line: &BorrowedLine) -> Option<Diagnostic> {
    let start = str::from_utf8(line.bytes).err()?.valid_up_to();
    let span = line.span((start..start + char::REPLACEMENT_CHARACTER.len_utf8()).into());
    let message = tr!("this line contains bytes that are not valid in the file's encoding");
    Some(
        Diagnostic::error(Code::InvalidEncoding, span, message)
            .with_help(
                tr!("save the file as UTF-8, or name its encoding, as in `--encoding gbk` or `--encoding \
            windows-1252`"),
            )
            .with_flagless_help(tr!("save the file as UTF-8")),
    )
}

/// Bytes that are not UTF-8, unless they are in the comment.
pub(in crate::syntax) fn invalid_code(
    line: &BorrowedLine,
    folded: &NormalizedLine,
) -> Option<Diagnostic> {
    let error = invalid_text(line)?;
    let tokens = if folded.text().contains('#') { tokens(folded.text()) } else { Vec::new() };
    let comment = tokens.last().filter(|last| last.kind == TokenKind::Comment);
    let start = comment.map(|comment| folded.extent(comment.range()).start);
    start.is_none_or(|start| error.span().extent.start < start).then_some(error)
}

pub(in crate::syntax) fn line_too_long(line: &BorrowedLine) -> Diagnostic {
    Diagnostic::error(
        Code::LineTooLong,
        first_character(line),
        tr!("this line is longer than the limit of 1 MiB"),
    )
    .with_help(tr!("each statement needs its own line; were the line breaks lost?"))
}

pub(in crate::syntax) fn statement_too_long(start: &Span) -> Diagnostic {
    let message = tr!("the lines of this statement together exceed the limit of 1 MiB");
    Diagnostic::error(Code::LineTooLong, start.whole_line(), message)
        .with_help(tr!("build a long list in several statements, with `+=`"))
}

pub(crate) fn binary_file(line: &BorrowedLine) -> Diagnostic {
    let help =
        tr!("rbc reads plain text, so save the file as text or CSV; UTF-16 without a byte-order \
            mark needs `--encoding utf-16le`");
    let message = tr!("this is a binary file, not a text file");
    Diagnostic::error(Code::BinaryFile, first_character(line), message)
        .with_help(help)
        .with_flagless_help(tr!("rbc reads plain text, so save the file as text or CSV"))
}

fn first_character(line: &BorrowedLine) -> Span {
    let sample = &line.bytes[..line.bytes.len().min(SAMPLE)];
    let sample = BorrowedLine::new(line.file, line.number, sample).whole();
    sample.part(0..sample.text().ceil_char_boundary(1))
}
