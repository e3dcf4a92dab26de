//! A short line, read a machine word at a time.

use std::num::NonZero;

use wide::{i8x16, u8x16};

/// A line must end within this many bytes.
const LINE: usize = 32;
/// Room for a whole word to be loaded from any place in the line.
const WINDOW: usize = 2 * LINE;
/// The most bytes that [`Window::packed`] takes.
pub(super) const PACKED: usize = 16;

/// A word of up to 16 bytes as two numbers. No two words without a NUL pack alike.
pub(super) type Packed = [u64; 2];

/// Masks for the first 0 to 16 bytes.
const FIRST_BYTES: [Packed; PACKED + 1] = {
    let mut masks = [[0; 2]; PACKED + 1];
    let mut last = 0;
    while last < PACKED {
        masks[last + 1] = masks[last];
        masks[last + 1][last / 8] |= 0xFF << (8 * (last % 8));
        last += 1;
    }
    masks
};

#[inline]
pub(super) fn pack(bytes: &[u8; PACKED], length: usize) -> Option<Packed> {
    let (masks, halves) = (FIRST_BYTES.get(length)?, bytes.as_chunks().0);
    Some([0, 1].map(|half| u64::from_le_bytes(halves[half]) & masks[half]))
}

/// A bit for each of the 16 bytes that is a control character or beyond ASCII.
#[inline]
pub(super) fn unprintable(bytes: [u8; 16]) -> u32 {
    // As signed bytes, those beyond ASCII are below the space too.
    i8x16::from_array(bytes.map(u8::cast_signed)).simd_lt(i8x16::splat(0x20)).to_bitmask()
}

/// A short line of printable ASCII, with the bytes that follow it.
pub(super) struct Window<'a> {
    bytes: &'a [u8; WINDOW],
    /// The offset of the line's CRLF or LF.
    pub(super) end: usize,
}

impl<'a> Window<'a> {
    /// The first line of the input, and the input after it.
    #[inline]
    pub(super) fn split(input: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let bytes: &[u8; WINDOW] = input.first_chunk()?;
        let ends = unprintable(*load(bytes, 0)) | unprintable(*load(bytes, 16)) << 16;
        let end = NonZero::new(ends)?.trailing_zeros() as usize;
        let next = match load(bytes, end) {
            [b'\n', _] => end + 1,
            b"\r\n" => end + 2,
            _ => return None,
        };
        Some((Self { bytes, end }, &input[next..]))
    }

    #[inline]
    pub(super) fn bytes_from(&self, start: usize) -> &[u8; PACKED] {
        load(self.bytes, start)
    }

    /// The offsets of two spaces among the first 16 bytes, which may lie beyond the line.
    #[inline]
    pub(super) fn first_spaces(&self) -> Option<[usize; 2]> {
        let spaces =
            u8x16::from_array(*self.bytes_from(0)).simd_eq(u8x16::splat(b' ')).to_bitmask();
        let later = NonZero::new(spaces & spaces.wrapping_sub(1))?;
        Some([spaces.trailing_zeros() as usize, later.trailing_zeros() as usize])
    }

    /// The line's first one to four bytes, if that is their count, as digits with zeros before them.
    #[inline]
    pub(super) fn digits(&self, count: usize) -> Option<Digits> {
        let missing = Some(4usize.wrapping_sub(count)).filter(|&missing| missing < 4)?;
        Some(Digits((u32::from_le_bytes(*load(self.bytes, 0)) ^ 0x3030_3030) << (8 * missing)))
    }

    #[inline]
    pub(super) fn packed(&self, start: usize, end: usize) -> Option<Packed> {
        pack(self.bytes_from(start), end.wrapping_sub(start))
    }
}

/// Four bytes less `'0'` each, not yet known to be digits. The default is the number 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Digits(u32);

impl Digits {
    pub(super) fn value(self) -> Option<u32> {
        // A byte above 9 has its top bit set already, or gets it by the addition.
        let are_digits = (self.0 | self.0.wrapping_add(0x7676_7676)) & 0x8080_8080 == 0;
        let pairs = (self.0.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF;
        are_digits.then_some(pairs.wrapping_mul(100 << 16 | 1) >> 16)
    }
}

#[inline]
fn load<const N: usize>(bytes: &[u8; WINDOW], start: usize) -> &[u8; N] {
    bytes[start..].first_chunk().expect("the window reaches a word beyond the line")
}
