//! A short line, read a machine word at a time.

use std::num::NonZero;

use wide::{i8x16, u8x16};

/// A line must end within this many bytes.
const LINE: usize = 32;
/// Room for a whole word to be loaded from any place in the line.
const WINDOW: usize = 2 * LINE;
/// The most bytes that [`Window::packed`] takes.
pub(super) const PACKED: usize = 16;

/// Masks for the first 0 to 16 bytes of a little-endian word.
const FIRST_BYTES: [u128; PACKED + 1] = {
    let mut masks = [u128::MAX; PACKED + 1];
    let mut length = 0;
    while length < PACKED {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// A word of up to 16 bytes as one number. No two words without a NUL pack alike.
#[inline]
pub(super) fn pack(bytes: [u8; PACKED], length: usize) -> Option<u128> {
    Some(u128::from_le_bytes(bytes) & FIRST_BYTES.get(length)?)
}

/// A bit for each of the 16 bytes that is a control character or beyond ASCII.
#[inline]
pub(super) fn unprintable(bytes: [u8; 16]) -> u32 {
    // As signed bytes, those beyond ASCII are below the space too.
    i8x16::from_array(bytes.map(u8::cast_signed)).simd_lt(i8x16::splat(0x20)).to_bitmask()
}

/// The input after the LF or CRLF that it starts with.
#[inline]
pub(super) fn after_line_end(input: &[u8]) -> Option<&[u8]> {
    match input {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// A short line of printable ASCII, with the bytes that follow it.
pub(super) struct Window<'a> {
    bytes: &'a [u8; WINDOW],
    spaces: u32,
    /// The offset of the line's CRLF or LF.
    pub(super) end: usize,
}

impl<'a> Window<'a> {
    /// The first line of the input, and the input after it.
    #[inline]
    pub(super) fn split(input: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let bytes: &[u8; WINDOW] = input.first_chunk()?;
        let places = |find: fn([u8; 16]) -> u32| find(load(bytes, 0)) | find(load(bytes, 16)) << 16;
        let end = NonZero::new(places(unprintable))?.trailing_zeros() as usize;
        let spaces =
            places(|half| u8x16::from_array(half).simd_eq(u8x16::splat(b' ')).to_bitmask());
        Some((Self { bytes, spaces, end }, after_line_end(&input[end..])?))
    }

    /// The offset of the next space, which lies beyond the line if the line has no more.
    #[inline]
    pub(super) fn next_space(&mut self) -> usize {
        let space = self.spaces.trailing_zeros();
        self.spaces &= self.spaces.wrapping_sub(1);
        space as usize
    }

    /// The value of the one to four digits between the offsets.
    #[inline]
    pub(super) fn number(&self, start: usize, end: usize) -> Option<u32> {
        let missing = (start + 4).wrapping_sub(end);
        if missing >= 4 {
            return None;
        }
        let digits = (u32::from_le_bytes(load(self.bytes, start)) ^ 0x3030_3030) << (8 * missing);
        // A byte above 9 has its top bit set already, or gets it by the addition.
        if (digits | digits.wrapping_add(0x7676_7676)) & 0x8080_8080 != 0 {
            return None;
        }
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF;
        Some(pairs.wrapping_mul(100 << 16 | 1) >> 16)
    }

    #[inline]
    pub(super) fn packed(&self, start: usize, end: usize) -> Option<u128> {
        pack(load(self.bytes, start), end.wrapping_sub(start))
    }

    /// The eight bytes from the offset, with letters in lower case.
    #[inline]
    pub(super) fn lower_case(&self, start: usize) -> u64 {
        u64::from_le_bytes(load(self.bytes, start)) | u64::from_le_bytes([0x20; 8])
    }
}

#[inline]
fn load<const N: usize>(bytes: &[u8; WINDOW], start: usize) -> [u8; N] {
    *bytes[start..].first_chunk().expect("the window reaches a word beyond the line")
}
