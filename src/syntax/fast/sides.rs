//! The 300 ways in which a contest file writes one side of a match, such as `37 rock`.
//!
//! A side's first five bytes tell which it must be, so one comparison then checks all of it.

use std::sync::LazyLock;

use wide::u8x16;

use crate::solvers::tournament::{Hand, Move};

const PLAYERS: u8 = 100;
const SLOTS: usize = 1024;
/// Found by search, to give each side its own slot. The shift drops all but five bytes.
const MULTIPLIER: u64 = 0x42_02CF_111B << 24;

pub(super) static SIDES: LazyLock<Sides> = LazyLock::new(Sides::new);

pub(super) struct Sides {
    spellings: [u8x16; SLOTS],
    meanings: [Meaning; SLOTS],
}

#[derive(Clone, Copy)]
#[repr(align(8))]
struct Meaning {
    /// A bit for each byte of the spelling.
    mask: u16,
    length: u8,
    player: u8,
    shows: Move,
}

impl Sides {
    fn new() -> Self {
        // An empty slot asks for 16 NULs, which no line holds.
        let none = Meaning { mask: u16::MAX, length: 0, player: 0, shows: Move::Rock };
        let mut sides = Self { spellings: [u8x16::splat(0); SLOTS], meanings: [none; SLOTS] };
        for (player, shows) in
            (0..PLAYERS).flat_map(|player| Move::ALL.map(|throw| (player, throw)))
        {
            let (mut spelling, mut length) = ([0; 16], 0);
            for byte in format!("{} {}", player + 1, shows.name()).bytes() {
                spelling[usize::from(length)] = byte;
                length += 1;
            }
            sides.spellings[slot(&spelling)] = u8x16::from_array(spelling);
            sides.meanings[slot(&spelling)] =
                Meaning { mask: (1 << length) - 1, length, player, shows };
        }
        sides
    }

    /// The side that the bytes start with, and its length.
    #[inline]
    pub(super) fn read(&self, bytes: &[u8; 16]) -> Option<(Hand, usize)> {
        let slot = slot(bytes);
        let alike = u8x16::from_array(*bytes).simd_eq(self.spellings[slot]).to_bitmask();
        let Meaning { mask, length, player, shows } = self.meanings[slot];
        let hand = Hand { player: player.into(), shows };
        (u32::from(mask) & !alike == 0).then_some((hand, usize::from(length % 16)))
    }
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the shift leaves less than `SLOTS`")]
fn slot(bytes: &[u8; 16]) -> usize {
    let start = u64::from_le_bytes(bytes.as_chunks().0[0]);
    (start.wrapping_mul(MULTIPLIER) >> (64 - SLOTS.ilog2())) as usize
}
