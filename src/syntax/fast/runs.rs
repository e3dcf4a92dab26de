//! Runs of like lines, read straight from the buffer with no allocation.
//!
//! A run ends at the first line that it declines or that its caller refuses, and near the end of
//! the buffer.

use std::sync::{Arc, LazyLock};

use super::line::data;
use super::sides::SIDES;
use super::window::{Digits, Spacing, WINDOW, Window, Words, after_line_end, unprintable};
use super::word_table::WordTable;
use crate::diagnostic::{BorrowedLine, Locate, SourceFile, Span};
use crate::solvers::battle::{Action, Effect, TankId, Turn};
use crate::solvers::tournament::{Hand, Move};
use crate::source::LINE_LIMIT;
use crate::syntax::{Data, Keywords};

/// The whole lines taken from the start of the input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LinesTaken {
    pub(crate) bytes: usize,
    pub(crate) lines: u64,
}

/// The bytes at hand, from the start of a line.
#[derive(Clone, Copy)]
pub(crate) struct Unread<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) file: &'a Arc<SourceFile>,
    pub(crate) lines_read: u64,
}

impl<'a> Unread<'a> {
    /// Moves past a line that a run has taken, and gives it without its line end.
    pub(crate) fn next_line(&mut self) -> &'a [u8] {
        let end = memchr::memchr(b'\n', self.bytes).expect("the run has taken the line");
        let line = &self.bytes[..end];
        (self.bytes, self.lines_read) = (&self.bytes[end + 1..], self.lines_read + 1);
        line.strip_suffix(b"\r").unwrap_or(line)
    }

    /// Moves past a line that [`order_run`] has taken, and gives the place of its action.
    pub(crate) fn next_action(&mut self) -> Span {
        let (mut words, _) = Words::split(self.bytes).expect("the run has taken the line");
        let first = words.nth(2).expect("the line has an action");
        let action = first.start..words.last().unwrap_or(first).end;
        let line = self.next_line();
        BorrowedLine::new(self.file, self.lines_read, line).span(action.into())
    }

    /// The time of the first order at this second, which is the last second of a run of orders.
    pub(crate) fn first_order_at(self, second: u32, taken: &LinesTaken) -> Span {
        let bytes = &self.bytes[..taken.bytes];
        let line_at = |offset: usize| {
            let start = memchr::memrchr(b'\n', &bytes[..offset]).map_or(0, |at| at + 1);
            start..memchr::memchr(b'\n', &bytes[offset..]).map_or(bytes.len(), |at| offset + at + 1)
        };
        let digits = |line: &[u8]| {
            let start = line.len() - line.trim_ascii_start().len();
            start..start + line[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
        };
        let time = |line: &[u8]| {
            line[digits(line)].iter().fold(0, |time, digit| time * 10 + u32::from(digit - b'0'))
        };
        // The times rise, so a binary search saves reading the orders again.
        let (mut low, mut high) = (0, bytes.len());
        while low < high {
            let middle = line_at(low.midpoint(high));
            if time(&bytes[middle.clone()]) < second {
                low = middle.end;
            } else {
                high = middle.start;
            }
        }
        let line = &bytes[line_at(low)];
        let number = 1 + memchr::memchr_iter(b'\n', &bytes[..low]).count() as u64;
        let end = memchr::memchr2(b'\r', b'\n', line).unwrap_or(line.len());
        BorrowedLine::new(self.file, self.lines_read + number, &line[..end])
            .span(digits(line).into())
    }
}

/// Gives up to `most` lines to `take`, until it refuses one. After its first refusal, that line and
/// the rest are tried as copies with single spaces and no comment.
#[inline]
fn run(input: &[u8], most: u64, mut take: impl FnMut(Window) -> Option<()>) -> LinesTaken {
    let (mut rest, mut left, mut copy) = (input, most, [0; WINDOW]);
    while left > 0
        && let Some((line, after)) = Window::split(rest)
        && take(line).is_some()
    {
        (rest, left) = (after, left - 1);
    }
    while left > 0
        && let Some((line, after)) = Window::respaced(rest, &mut copy)
        && take(line).is_some()
    {
        (rest, left) = (after, left - 1);
    }
    LinesTaken { bytes: input.len() - rest.len(), lines: most - left }
}

/// Takes up to `most` lines such as `37 rock 2 paper`.
#[inline(never)]
pub(crate) fn match_run(
    input: &[u8],
    most: u64,
    mut play: impl FnMut([Hand; 2], Spacing) -> Option<()>,
) -> LinesTaken {
    let sides = &*SIDES;
    run(
        input,
        most,
        #[inline(always)]
        |line| {
            let (first, middle) = sides.read(line.bytes_from(0))?;
            let (second, length) = sides.read(line.bytes_from(middle + 1))?;
            let is_whole = line.bytes_from(middle)[0] == b' ' && middle + 1 + length == line.end;
            is_whole.then(|| play([first, second], line.spacing))?
        },
    )
}

/// Takes up to `most` lines such as `ann rock bo paper`. `play` must know each name to be valid.
#[inline(never)]
pub(crate) fn named_match_run(
    input: &[u8],
    most: u64,
    mut play: impl FnMut([(&[u8], Move); 2]) -> Option<()>,
) -> LinesTaken {
    let (mut rest, mut lines) = (input, 0);
    while lines < most
        && let Some((mut words, after)) = Words::split(rest)
        && let Some(first) = named_side(rest, &mut words)
        && let Some(second) = named_side(rest, &mut words)
        && words.next().is_none()
        && play([first, second]).is_some()
    {
        (rest, lines) = (after, lines + 1);
    }
    LinesTaken { bytes: input.len() - rest.len(), lines }
}

#[inline]
fn named_side<'a>(line: &'a [u8], words: &mut Words) -> Option<(&'a [u8], Move)> {
    Some((&line[words.next()?], Move::named(&line[words.next()?])?))
}

/// The actions as contest files write them, also in lower case.
pub(crate) static ACTIONS: LazyLock<WordTable<Action>> = LazyLock::new(action_table);
/// The same for a caller that only feeds the engine.
pub(crate) static EFFECTS: LazyLock<WordTable<Effect>> = LazyLock::new(action_table);

fn action_table<Meaning: Copy + From<Action>>() -> WordTable<Meaning> {
    let turns = (-3..=3).filter_map(|quarters| Turn::from_degrees(90 * quarters));
    let mut table = WordTable::default();
    for action in
        [Action::Move, Action::Stop, Action::Shoot].into_iter().chain(turns.map(Action::Turn))
    {
        table.insert(&action.to_string(), action.into());
        table.insert(&action.to_string().to_lowercase(), action.into());
    }
    table
}

/// Takes up to `most` lines such as `12 Tiger TURN -90`, for the tanks and actions in the tables.
#[inline(never)]
pub(crate) fn order_run<Meaning: Copy>(
    input: &[u8],
    most: u64,
    tanks: &WordTable<TankId>,
    actions: &WordTable<Meaning>,
    mut obey: impl FnMut(u32, TankId, Meaning) -> Option<()>,
) -> LinesTaken {
    // Most orders have the time of the one before.
    let (mut spelling, mut time) = (Digits::default(), 0);
    run(
        input,
        most,
        #[inline(always)]
        |line| {
            let [first, second] = line.first_spaces()?;
            let action = actions.get(line.packed(second + 1, line.end)?)?;
            let digits = line.digits(first)?;
            if digits != spelling {
                (spelling, time) = (digits, digits.value()?);
            }
            obey(time, tanks.get(line.packed(first + 1, second)?)?, action)
        },
    )
}

/// Takes up to `most` data lines of any form. `take` is also given each line's bytes.
#[inline(never)]
pub(crate) fn loose_run(
    input: &[u8],
    most: u64,
    mut take: impl FnMut(&Data, &[u8]) -> Option<()>,
) -> LinesTaken {
    let input = &input[..input.len().min(LINE_LIMIT)];
    let (mut rest, mut lines) = (input, 0);
    while lines < most
        && let Some(end) = memchr::memchr2(b'\n', b'\r', rest)
        && let Some(after) = after_line_end(&rest[end..])
        && let Some(data) = &data(&rest[..end], Keywords::Reserved)
        && take(data, &rest[..end]).is_some()
    {
        (rest, lines) = (after, lines + 1);
    }
    LinesTaken { bytes: input.len() - rest.len(), lines }
}

/// Takes messages of one printable ASCII line, between the line `start` and a plain `END`.
///
/// Also returns the length of their texts, which it puts into `texts`, each with a line feed.
pub(crate) fn message_run(input: &[u8], start: &[u8], texts: &mut [u8]) -> (LinesTaken, usize) {
    // The usual line is compared without a call.
    if start == b"START" {
        messages_after(input, b"START", texts)
    } else {
        messages_after(input, start, texts)
    }
}

#[inline(always)]
#[expect(clippy::inline_always, reason = "one caller has a constant `start`")]
fn messages_after(input: &[u8], start: &[u8], texts: &mut [u8]) -> (LinesTaken, usize) {
    let (mut rest, mut written, mut lines) = (input, 0, 0);
    while let Some(text) = rest.strip_prefix(start).and_then(after_line_end)
        && let Some(length) = copy_printable(text, &mut texts[written..])
        && let Some((b"END" | b"end", end)) =
            after_line_end(&text[length..]).and_then(<[u8]>::split_first_chunk)
        && let Some(next) = after_line_end(end)
    {
        texts[written + length] = b'\n';
        (rest, written, lines) = (next, written + length + 1, lines + 3);
    }
    (LinesTaken { bytes: input.len() - rest.len(), lines }, written)
}

/// Copies whole blocks through the first control or non-ASCII byte, and returns that byte's offset.
#[inline]
fn copy_printable(from: &[u8], to: &mut [u8]) -> Option<usize> {
    const BLOCK: usize = 64;
    let blocks = from.as_chunks::<BLOCK>().0.iter().zip(to.as_chunks_mut::<BLOCK>().0);
    for (index, (block, copy)) in blocks.enumerate() {
        *copy = *block;
        let parts = block.as_chunks::<16>().0.iter().rev();
        let stops = parts.fold(0, |stops, &part| stops << 16 | u64::from(unprintable(part)));
        if stops != 0 {
            return Some(index * BLOCK + stops.trailing_zeros() as usize);
        }
    }
    None
}
