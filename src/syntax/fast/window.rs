//! A short line, read a machine word at a time.

use std::num::NonZero;
use std::ops::Range;

use wide::{i8x16, u8x16};

/// A line must end within this many bytes.
const LINE: usize = 32;
/// Room for a whole word to be loaded from any place in the line.
pub(super) const WINDOW: usize = 2 * LINE;
/// With its further blanks, a line must end within this many bytes.
const LOOSE_LINE: usize = 48;
/// A comment of more bytes than this goes the slower way, where the length of a line is checked.
const LONGEST_COMMENT: usize = 1000;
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

/// A bit for each of the 16 bytes that is a control character.
#[inline]
fn control(bytes: [u8; 16]) -> u32 {
    let bytes = u8x16::from_array(bytes);
    bytes.min(u8x16::splat(0x1F)).simd_eq(bytes).to_bitmask()
}

#[inline]
fn comment_sign(bytes: [u8; 16]) -> u32 {
    u8x16::from_array(bytes).simd_eq(u8x16::splat(b'#')).to_bitmask()
}

/// A bit for each of the 16 bytes that is a space or a tab.
#[inline]
fn blank(bytes: [u8; 16]) -> u32 {
    let [spaces, tabs] = b" \t".map(|blank| u8x16::from_array(bytes).simd_eq(u8x16::splat(blank)));
    (spaces | tabs).to_bitmask()
}

#[inline]
pub(super) fn after_line_end(input: &[u8]) -> Option<&[u8]> {
    match input {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// How a line is written, apart from its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// Single spaces between the words, and LF.
    Contest,
    /// The same, with CRLF.
    CrLf,
    /// The line may have tabs, further blanks and a comment.
    Loose,
}

/// A short line without control characters, with the bytes that follow it.
pub(super) struct Window<'a> {
    bytes: &'a [u8; WINDOW],
    /// The line's length.
    pub(super) end: usize,
    /// The spacing is valid only if the line is then read with one space between its words.
    pub(super) spacing: Spacing,
}

impl<'a> Window<'a> {
    /// The first line of the input, and the input after it.
    #[inline]
    pub(super) fn split(input: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let bytes: &[u8; WINDOW] = input.first_chunk()?;
        let ends = control(*load(bytes, 0)) | control(*load(bytes, 16)) << 16;
        let end = NonZero::new(ends)?.trailing_zeros() as usize;
        let (next, spacing) = match load(bytes, end) {
            [b'\n', _] => (end + 1, Spacing::Contest),
            b"\r\n" => (end + 2, Spacing::CrLf),
            _ => return None,
        };
        Some((Self { bytes, end, spacing }, &input[next..]))
    }

    /// The same for a line with any blanks, or a comment. Its words are put into `copy`, with single spaces.
    #[inline]
    pub(super) fn respaced<'i>(
        input: &'i [u8],
        copy: &'a mut [u8; WINDOW],
    ) -> Option<(Self, &'i [u8])> {
        let (words, after) = Words::split(input)?;
        let mut written = 0;
        for word in words {
            let length = word.len();
            if length > PACKED || written + length >= LINE {
                return None;
            }
            copy[written..][..PACKED]
                .copy_from_slice(load::<PACKED>(input.first_chunk()?, word.start));
            copy[written + length] = b' ';
            written += length + 1;
        }
        Some((Self { bytes: copy, end: written.checked_sub(1)?, spacing: Spacing::Loose }, after))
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

/// The places of the words in a short line, before its comment. It has a bit for each of their bytes.
pub(super) struct Words(u64);

impl Words {
    /// Also gives the input after the line.
    #[inline]
    pub(super) fn split(input: &[u8]) -> Option<(Self, &[u8])> {
        let bytes: &[u8; WINDOW] = input.first_chunk()?;
        let bits = |of: fn([u8; 16]) -> u32| {
            let parts = bytes[..LOOSE_LINE].as_chunks().0.iter().rev();
            parts.fold(0, |bits, &part| bits << 16 | u64::from(of(part)))
        };
        let blanks = bits(blank);
        let end =
            NonZero::new(bits(control) & !blanks | bits(comment_sign))?.trailing_zeros() as usize;
        let mut rest = &input[end..];
        if rest[0] == b'#' {
            rest =
                &rest[memchr::memchr2(b'\n', b'\r', &rest[..rest.len().min(LONGEST_COMMENT)])?..];
        }
        Some((Self(!blanks & ((1 << end) - 1)), after_line_end(rest)?))
    }
}

impl Iterator for Words {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        let start = NonZero::new(self.0)?.trailing_zeros();
        // The carry runs through the word, and stops just after it.
        let carried = self.0 + (1 << start);
        self.0 &= carried;
        Some(start as usize..carried.trailing_zeros() as usize)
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
