//! Runs of contest lines, read straight from the buffer with no allocation.
//!
//! A run ends at the first line that it declines or that its caller refuses, and near the end of
//! the buffer.

use std::ops::Range;
use std::sync::LazyLock;

use super::window::{Window, after_line_end, unprintable};
use super::word_table::WordTable;
use crate::solvers::battle::{Action, TankId, Turn};
use crate::solvers::tournament::{Hand, Move};
use crate::source::LINE_LIMIT;

/// The whole lines taken from the start of the input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) bytes: usize,
    pub(crate) lines: u64,
}

impl Run {
    /// Where the last line lies in the input, without its line end.
    pub(crate) fn last_line(&self, input: &[u8]) -> Range<usize> {
        let end = input[..self.bytes].trim_ascii_end().len();
        memchr::memrchr(b'\n', &input[..end]).map_or(0, |line_feed| line_feed + 1)..end
    }
}

#[inline]
fn run(input: &[u8], most: u64, mut take: impl FnMut(Window) -> Option<()>) -> Run {
    let (mut rest, mut left) = (input, most);
    while left > 0
        && let Some((line, after)) = Window::split(rest)
        && take(line).is_some()
    {
        (rest, left) = (after, left - 1);
    }
    Run { bytes: input.len() - rest.len(), lines: most - left }
}

/// Takes up to `most` lines such as `37 rock 2 paper`.
#[inline]
pub(crate) fn match_run(
    input: &[u8],
    most: u64,
    mut play: impl FnMut(Hand, Hand) -> Option<()>,
) -> Run {
    run(input, most, |mut line| {
        let [first, second, third] = std::array::from_fn(|_| line.next_space());
        play(hand(&line, [0, first, second])?, hand(&line, [second + 1, third, line.end])?)
    })
}

/// Player 0 comes out as a player that no tournament has.
#[inline(always)]
// As a call it takes twice as long.
fn hand(line: &Window, [start, space, end]: [usize; 3]) -> Option<Hand> {
    /// The moves differ in length, so the length says which letters to expect, and their mask.
    const BY_LENGTH: [(u64, u64, Move); 9] = {
        let mut table = [(1, 0, Move::Rock); 9];
        let mut index = 0;
        while index < Move::ALL.len() {
            let (name, mut letters) = (Move::ALL[index].name().as_bytes(), [0; 8]);
            letters.split_at_mut(name.len()).0.copy_from_slice(name);
            let mask = u64::MAX >> (64 - 8 * name.len());
            table[name.len()] = (u64::from_le_bytes(letters), mask, Move::ALL[index]);
            index += 1;
        }
        table
    };
    let player = (line.number(start, space)? as usize).wrapping_sub(1);
    let &(letters, mask, shows) = BY_LENGTH.get(end.wrapping_sub(space + 1))?;
    (line.lower_case(space + 1) & mask == letters).then_some(Hand { player, shows })
}

/// Takes up to `most` lines such as `12 Tiger TURN -90`, for the tanks in the table.
#[inline]
pub(crate) fn order_run(
    input: &[u8],
    most: u64,
    tanks: &WordTable<TankId>,
    mut obey: impl FnMut(u32, TankId, Action) -> Option<()>,
) -> Run {
    static ACTIONS: LazyLock<WordTable<Action>> = LazyLock::new(|| {
        let turns = (-3..=3).filter_map(|quarters| Turn::from_degrees(90 * quarters));
        let mut table = WordTable::default();
        for action in
            [Action::Move, Action::Stop, Action::Shoot].into_iter().chain(turns.map(Action::Turn))
        {
            table.insert(&action.to_string(), action);
            table.insert(&action.to_string().to_lowercase(), action);
        }
        table
    });
    let actions = &*ACTIONS;
    run(input, most, |mut line| {
        let [first, second] = std::array::from_fn(|_| line.next_space());
        let action = actions.get(line.packed(second + 1, line.end)?)?;
        obey(line.number(0, first)?, tanks.get(line.packed(first + 1, second)?)?, action)
    })
}

/// Takes messages of one printable ASCII line between a plain `START` and `END`.
///
/// Also returns their texts, each with a line feed, gathered in `scratch`.
pub(crate) fn message_run<'s>(input: &[u8], scratch: &'s mut Vec<u8>) -> (Run, &'s mut [u8]) {
    let input = &input[..input.len().min(LINE_LIMIT)];
    let (mut rest, mut written, mut lines) = (input, 0, 0);
    if scratch.len() < input.len() && input.starts_with(b"START") {
        scratch.resize(input.len(), 0);
    }
    while let Some(text) = rest.strip_prefix(b"START").and_then(after_line_end)
        && let Some(length) = copy_printable(text, &mut scratch[written..])
        && let Some(end) = after_line_end(&text[length..])
        && let Some(next) = end.strip_prefix(b"END").and_then(after_line_end)
    {
        scratch[written + length] = b'\n';
        (rest, written, lines) = (next, written + length + 1, lines + 3);
    }
    (Run { bytes: input.len() - rest.len(), lines }, &mut scratch[..written])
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
