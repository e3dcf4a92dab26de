//! Decodes many short messages at a time, straight from the read buffer.

use std::cell::Cell;

use super::ast::{CipherChoice, StatementKind};
use super::build::Builder;
use super::fast::{LinesTaken, message_run};
use super::grammar::{Rule, parse};
use super::normalized_line::NormalizedLine;
use crate::solvers::caesar::Cipher;
use crate::source::LINE_LIMIT;

/// A `START` line of more bytes than this goes the ordinary way.
const LONGEST_START: usize = 40;
/// This is enough for each shift in both directions, in two spellings.
const MAX_STARTS: usize = 128;

#[derive(Default)]
pub(crate) struct MessageReader {
    /// What pest has made of each line that starts like `START`, so that it reads each only once.
    starts: foldhash::HashMap<Box<[u8]>, Option<Cipher>>,
    texts: Vec<u8>,
}

impl MessageReader {
    /// Also gives the results of the messages that it has taken, each with a line feed.
    pub(crate) fn take(&mut self, input: &[u8]) -> (LinesTaken, &[u8]) {
        let input = &input[..input.len().min(LINE_LIMIT)];
        let (mut all, mut written) = (LinesTaken::default(), 0);
        while let Some((start, cipher)) = self.start_of(&input[all.bytes..]) {
            self.texts.resize(self.texts.len().max(input.len()), 0);
            let texts = &mut self.texts[written..];
            let (taken, length) = message_run(&input[all.bytes..], start, texts);
            if taken.lines == 0 {
                break;
            }
            cipher.apply_in_place(&mut texts[..length]);
            all = LinesTaken { bytes: all.bytes + taken.bytes, lines: all.lines + taken.lines };
            written += length;
        }
        (all, &self.texts[..written])
    }

    /// The input's first line, if it starts a message with a given cipher.
    fn start_of<'i>(&mut self, input: &'i [u8]) -> Option<(&'i [u8], Cipher)> {
        input.get(.."START".len()).filter(|word| word.eq_ignore_ascii_case(b"START"))?;
        let line =
            &input[..memchr::memchr2(b'\n', b'\r', &input[..input.len().min(LONGEST_START)])?];
        if line == b"START" {
            return Some((line, Cipher::CONTEST));
        }
        if self.starts.len() < MAX_STARTS && !self.starts.contains_key(line) {
            self.starts.insert(line.into(), cipher_in(line));
        }
        Some((line, (*self.starts.get(line)?)?))
    }
}

fn cipher_in(line: &[u8]) -> Option<Cipher> {
    let line = &NormalizedLine::of(str::from_utf8(line).ok()?);
    let pair = parse(Rule::message_boundary, line.text()).ok()??;
    match (Builder { line, names: &Cell::new(0) }).statement(pair).ok()?.kind {
        StatementKind::Start(CipherChoice::Given(cipher)) => Some(cipher),
        _ => None,
    }
}
