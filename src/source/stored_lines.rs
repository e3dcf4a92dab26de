//! A whole file in memory, whose lines can be read in any order.

use std::io::{self, Read};

use super::decode::Decoded;
use super::encoding::Encoding;
use super::lines::{Ending, LineReader, Next, RawLine};
use crate::language::tr;

pub(crate) struct StoredLines {
    /// The lines without their line breaks.
    bytes: Vec<u8>,
    /// Where each line ends in `bytes`, and how.
    ends: Vec<(usize, Ending)>,
}

impl StoredLines {
    pub(crate) fn new(bytes: &[u8], encoding: Encoding, line_limit: usize) -> io::Result<Self> {
        let mut reader =
            LineReader::new(Decoded::new(bytes, encoding)?, 0).with_line_limit(line_limit);
        let mut stored = Self { bytes: Vec::with_capacity(bytes.len()), ends: Vec::new() };
        loop {
            match reader.next() {
                Next::Line(line) => {
                    stored.bytes.extend(line.bytes);
                    stored.ends.push((stored.bytes.len(), line.ending));
                }
                Next::Starved => reader.fill()?,
                Next::End => return Ok(stored),
            }
        }
    }

    pub(crate) fn count(&self) -> u64 {
        self.ends.len() as u64
    }

    /// The lines are numbered from 1.
    pub(crate) fn get(&self, number: u64) -> Option<RawLine<'_>> {
        let index = usize::try_from(number.checked_sub(1)?).ok()?;
        let &(end, ending) = self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before].0);
        Some(RawLine::new(number, &self.bytes[start..], end - start, ending))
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
