//! Splits a stream into numbered lines, holding one block of it at a time.

use std::io::{self, Read};

/// The most bytes in a line.
pub(crate) const LINE_LIMIT: usize = 1 << 20;
/// Small scripts and REPL entries should not pay for a whole block.
const FIRST_BLOCK: usize = 4 * 1024;
const BLOCK: usize = 128 * 1024;
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const CTRL_Z: &[u8] = b"\x1a";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Lf,
    /// CR or CRLF. A line is handed on at its CR, without waiting to see what follows.
    Cr,
    EndOfInput,
    /// The line is past [`LINE_LIMIT`], and only its start is given.
    TooLong,
}

impl Ending {
    /// How the line ends that is the first `length` bytes of `onward`.
    #[inline]
    pub(super) fn of(onward: &[u8], length: usize, line_limit: usize) -> Self {
        match onward.get(length) {
            _ if length > line_limit => Self::TooLong,
            Some(b'\n') => Self::Lf,
            Some(_) => Self::Cr,
            None => Self::EndOfInput,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RawLine<'a> {
    pub(crate) number: u64,
    /// Not checked to be UTF-8.
    pub(crate) bytes: &'a [u8],
    pub(crate) ending: Ending,
    /// A byte-order mark or a Ctrl-Z was taken off.
    pub(crate) was_marked: bool,
    /// The line and what has been read beyond it.
    onward: &'a [u8],
}

impl<'a> RawLine<'a> {
    /// The line is the first `length` bytes of `onward`.
    #[inline]
    pub(super) fn new(number: u64, onward: &'a [u8], length: usize, ending: Ending) -> Self {
        let bytes = unmarked(&onward[..length], ending);
        Self { number, bytes, ending, was_marked: bytes.len() < length, onward }
    }

    /// How many bytes of byte-order marks come before [`Self::bytes`].
    pub(super) fn leading_marks(&self) -> usize {
        let chunks = self.onward.chunks(BYTE_ORDER_MARK.len());
        chunks.take_while(|chunk| *chunk == BYTE_ORDER_MARK).map(<[u8]>::len).sum()
    }

    /// Whether it is not blank, and has more than a comment.
    pub(crate) fn has_code(&self) -> bool {
        self.bytes.trim_ascii_start().first().is_some_and(|&first| first != b'#')
    }

    /// Whether the line is not text, and lies among bytes that are not either.
    pub(crate) fn looks_binary(&self) -> bool {
        let is_odd = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        let sample = &self.onward[..self.onward.len().min(FIRST_BLOCK)];
        (self.bytes.iter().any(is_odd) || str::from_utf8(self.bytes).is_err() || self.number == 1)
            && memchr::memchr_iter(0, sample).nth(2).is_some()
    }
}

pub(crate) enum Next<'a> {
    Line(RawLine<'a>),
    /// No whole line is at hand: call [`LineReader::fill`], which may wait.
    Starved,
    End,
}

/// What to drop before the next line begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Skip {
    Nothing,
    LineFeed,
    RestOfLine,
}

pub(crate) struct LineReader<R> {
    input: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// This many bytes from `start` are known to hold no line end.
    searched: usize,
    lines_read: u64,
    skip: Skip,
    exhausted: bool,
    line_limit: usize,
}

impl<R: Read> LineReader<R> {
    /// The first line gets the number after `lines_read`.
    pub(crate) fn new(input: R, lines_read: u64) -> Self {
        let buffer = vec![0; FIRST_BLOCK];
        let skip = Skip::Nothing;
        Self {
            input,
            buffer,
            start: 0,
            end: 0,
            searched: 0,
            lines_read,
            skip,
            exhausted: false,
            line_limit: LINE_LIMIT,
        }
    }

    pub(crate) fn with_line_limit(self, line_limit: usize) -> Self {
        Self { line_limit, ..self }
    }

    pub(crate) fn lines_read(&self) -> u64 {
        self.lines_read
    }

    /// The bytes at hand, from the start of the next line.
    pub(crate) fn unread(&mut self) -> &[u8] {
        self.drop_skipped();
        &self.buffer[self.start..self.end]
    }

    /// Passes over whole lines of [`Self::unread`] that the caller has dealt with.
    pub(crate) fn consume(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.searched = self.searched.saturating_sub(bytes);
        self.lines_read += lines;
    }

    pub(crate) fn next(&mut self) -> Next<'_> {
        self.drop_skipped();
        let onward = &self.buffer[self.start..self.end];
        let found = memchr::memchr2(b'\n', b'\r', &onward[self.searched..]);
        let length = found.map_or(onward.len(), |at| self.searched + at);
        let ending = Ending::of(onward, length, self.line_limit);
        let (taken, skip) = match ending {
            Ending::TooLong => (length, Skip::RestOfLine),
            Ending::Lf => (length + 1, Skip::Nothing),
            Ending::Cr => (length + 1, Skip::LineFeed),
            Ending::EndOfInput if !self.exhausted => {
                self.searched = length;
                return Next::Starved;
            }
            Ending::EndOfInput if length == 0 => return Next::End,
            Ending::EndOfInput => (length, Skip::Nothing),
        };
        (self.start, self.searched, self.skip) = (self.start + taken, 0, skip);
        self.lines_read += 1;
        Next::Line(RawLine::new(self.lines_read, onward, length, ending))
    }

    /// Reads once, so that a pipe is answered as soon as it has sent a line.
    pub(crate) fn fill(&mut self) -> io::Result<()> {
        let was_full = self.end == self.buffer.len();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if was_full && (self.buffer.len() < BLOCK || self.end == self.buffer.len()) {
            self.buffer.resize((self.buffer.len() * 2).max(BLOCK), 0);
        }
        let read = loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += read;
        self.exhausted = read == 0;
        Ok(())
    }

    #[inline]
    fn drop_skipped(&mut self) {
        while self.skip != Skip::Nothing && self.start < self.end {
            let unread = &self.buffer[self.start..self.end];
            let (dropped, skip) = match self.skip {
                Skip::RestOfLine => match memchr::memchr2(b'\n', b'\r', unread) {
                    Some(at) if unread[at] == b'\r' => (at + 1, Skip::LineFeed),
                    Some(at) => (at + 1, Skip::Nothing),
                    None => (unread.len(), Skip::RestOfLine),
                },
                _ => (usize::from(unread[0] == b'\n'), Skip::Nothing),
            };
            (self.start, self.skip) = (self.start + dropped, skip);
        }
    }
}

/// A mark may start any line, since files get concatenated.
fn unmarked(mut line: &[u8], ending: Ending) -> &[u8] {
    while let Some(rest) = line.strip_prefix(BYTE_ORDER_MARK) {
        line = rest;
    }
    if ending == Ending::EndOfInput { line.strip_suffix(CTRL_Z).unwrap_or(line) } else { line }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, as a slow pipe might.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn lines(input: impl Read) -> Vec<(u64, usize, Ending)> {
        let (mut reader, mut lines) = (LineReader::new(input, 0), Vec::new());
        loop {
            match reader.next() {
                Next::Line(line) => lines.push((line.number, line.bytes.len(), line.ending)),
                Next::Starved => reader.fill().unwrap(),
                Next::End => return lines,
            }
        }
    }

    #[test]
    fn line_ends_are_found_wherever_a_read_stops() {
        let input = b"a\r\nbb\r\rccc\n\xef\xbb\xbfd\x1a";
        let expected = [
            (1, 1, Ending::Cr),
            (2, 2, Ending::Cr),
            (3, 0, Ending::Cr),
            (4, 3, Ending::Lf),
            (5, 1, Ending::EndOfInput),
        ];
        assert_eq!(lines(&input[..]), expected);
        assert_eq!(lines(Trickle(input)), expected);
    }

    #[test]
    fn reading_goes_on_after_a_line_past_the_limit() {
        let input = ["x".repeat(LINE_LIMIT), "y".repeat(3 * LINE_LIMIT), "z".into()].join("\r\n");
        let endings: Vec<_> = lines(input.as_bytes()).iter().map(|line| line.2).collect();
        assert_eq!(endings, [Ending::Cr, Ending::TooLong, Ending::EndOfInput]);
    }
}
