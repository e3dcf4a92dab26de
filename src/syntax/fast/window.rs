//! A short line, read a machine word at a time.

use wide::u8x16;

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

/// A word of up to 16 bytes as one number. No two words without a line feed pack alike.
#[inline]
pub(super) fn pack(bytes: [u8; PACKED], length: usize) -> Option<u128> {
    const PADDING: u128 = u128::from_le_bytes([b'\n'; PACKED]);
    Some((u128::from_le_bytes(bytes) ^ PADDING) & FIRST_BYTES.get(length)?)
}

/// The start of the input, whose first line is short and has a line feed.
pub(super) struct Window<'a> {
    bytes: &'a [u8; WINDOW],
    spaces: u32,
    /// The offset of the line's CRLF or LF.
    pub(super) end: usize,
    /// The offset of the next line.
    pub(super) next: usize,
}

impl<'a> Window<'a> {
    #[inline]
    pub(super) fn at_start_of(input: &'a [u8]) -> Option<Self> {
        let bytes: &[u8; WINDOW] = input.first_chunk()?;
        let halves = [load(bytes, 0), load(bytes, 16)].map(u8x16::from_array);
        let places_of = |byte| {
            let [low, high] = halves.map(|half| half.simd_eq(u8x16::splat(byte)).to_bitmask());
            low | high << 16
        };
        let line_feed = std::num::NonZero::new(places_of(b'\n'))?.trailing_zeros() as usize;
        let carriage_return = bytes[line_feed.wrapping_sub(1) % LINE] == b'\r';
        let end = line_feed.wrapping_sub(carriage_return.into());
        Some(Self { bytes, spaces: places_of(b' '), end, next: line_feed + 1 })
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
