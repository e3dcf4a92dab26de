//! A whole file in memory, whose lines can be read in any order.

use std::io::{self, Read};

use super::decode::Decoded;
use super::encoding::Encoding;
use super::lines::{Ending, RawLine};
use crate::language::tr;

/// The lines are those that a [`LineReader`](super::LineReader) would give, numbered from 1.
#[derive(Clone, Debug)]
pub(crate) struct StoredLines {
    /// The decoded file, with its marks and its line ends.
    pub(super) text: Vec<u8>,
    /// Where each line starts in `text`.
    starts: Vec<usize>,
    line_limit: usize,
}

impl StoredLines {
    pub(crate) fn new(bytes: &[u8], encoding: Encoding, line_limit: usize) -> io::Result<Self> {
        let mut text = Vec::with_capacity(bytes.len());
        Decoded::new(bytes, encoding)?.read_to_end(&mut text)?;
        Ok(Self::of_text(text, line_limit, usize::MAX))
    }

    /// Finds only the first `most_lines` lines of a decoded file.
    pub(super) fn of_text(text: Vec<u8>, line_limit: usize, most_lines: usize) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', &text)
            .filter(|&at| !matches!(text[at..], [b'\r', b'\n', ..]));
        let starts = std::iter::once(0).chain(ends.map(|at| at + 1));
        let starts = starts.filter(|&start| start < text.len()).take(most_lines).collect();
        Self { text, starts, line_limit }
    }

    pub(crate) fn count(&self) -> u64 {
        self.starts.len() as u64
    }

    pub(crate) fn get(&self, number: u64) -> Option<RawLine<'_>> {
        let onward = &self.text[self.start_of(number)?..];
        let length = memchr::memchr2(b'\n', b'\r', onward).unwrap_or(onward.len());
        Some(RawLine::new(number, onward, length, Ending::of(onward, length, self.line_limit)))
    }

    pub(super) fn start_of(&self, number: u64) -> Option<usize> {
        self.starts.get(usize::try_from(number.checked_sub(1)?).ok()?).copied()
    }
}

/// Reads to the end, but fails after `limit` bytes, since a device may have no end.
pub(crate) fn read_limited(input: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let message = tr!("it is larger than the limit of {limit} MiB", limit = limit >> 20);
        return Err(io::Error::other(message));
    }
    Ok(bytes)
}
