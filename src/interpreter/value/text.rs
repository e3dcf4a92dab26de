//! Texts. Their length is known, and any character is found in constant time.

#![expect(clippy::inline_always, reason = "a call would cost more than the instruction")]

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::{Deref, Range};
use std::rc::Rc;

use super::memory::HEADER;
use super::{LimitExceeded, Meter, Value};
use crate::syntax::TEXT_LIMIT;

/// A text that is not all ASCII remembers its byte offsets, at intervals of so many characters.
const MARK_INTERVAL: usize = 64;
/// Comparing or hashing a text of up to so many bytes is too little work to count.
const BRIEF: usize = 128;

/// Up to eight bytes of UTF-8, lowest first, filled up with 0xFF, which UTF-8 never holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShortText(pub(super) u64);

#[derive(Debug)]
pub(crate) struct LongText {
    string: String,
    characters: usize,
    /// Byte offsets, as far as they have been needed.
    marks: RefCell<Vec<usize>>,
}

/// A text in either form.
#[derive(Clone, Copy)]
// With a small tag, the bytes would lie unaligned and be slow to read back.
#[repr(u64)]
pub(crate) enum Text<'a> {
    Short([u8; 8]),
    Long(&'a LongText),
}

impl ShortText {
    const CAPACITY: usize = 8;

    #[inline]
    pub(crate) fn new(text: &str) -> Option<Self> {
        (text.len() <= Self::CAPACITY).then(|| Self::of_bytes(text.as_bytes()))
    }

    #[inline]
    fn of_bytes(bytes: &[u8]) -> Self {
        Self(bytes.iter().rev().fold(u64::MAX, |word, &byte| word << 8 | u64::from(byte)))
    }

    /// The length in bytes.
    #[inline]
    pub(super) fn len(self) -> usize {
        Self::CAPACITY - self.0.leading_ones() as usize / 8
    }

    /// Orders two texts by their code points.
    #[inline]
    pub(crate) fn order(self, other: Self) -> Ordering {
        // No byte carries, and the filling becomes 0.
        let key = |Self(word)| {
            u64::from_be_bytes(u64::to_le_bytes(word).map(|byte| byte.wrapping_add(1)))
        };
        key(self).cmp(&key(other))
    }

    #[inline]
    pub(super) fn push_to(self, string: &mut String) {
        match self.ascii() {
            Some(byte) => string.push(byte.into()),
            None => string.push_str(&Text::Short(self.0.to_le_bytes())),
        }
    }

    /// The text's only byte, if it is one ASCII character.
    #[inline]
    pub(crate) fn ascii(self) -> Option<u8> {
        u8::try_from(self.0 ^ !0xFF).ok().filter(u8::is_ascii)
    }
}

impl LongText {
    #[inline]
    pub(super) fn is_brief(&self) -> bool {
        self.string.len() <= BRIEF
    }

    #[inline]
    pub(super) fn equals(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.string == other.string
    }

    pub(super) fn capacity(&self) -> usize {
        self.string.capacity()
    }

    /// The offset of a character at or shortly before this one, and its index.
    fn mark_before(&self, index: usize) -> (usize, usize) {
        let (mut marks, wanted) = (self.marks.borrow_mut(), index / MARK_INTERVAL);
        while marks.len() <= wanted {
            let next =
                marks.last().map_or(0, |&at| skip(self.string.as_bytes(), at, MARK_INTERVAL));
            marks.push(next);
        }
        (marks[wanted], wanted * MARK_INTERVAL)
    }
}

impl Text<'_> {
    /// The bytes. This is faster than going through `str`, for which a short text is validated.
    #[inline]
    pub(crate) fn utf8(&self) -> &[u8] {
        match self {
            Self::Short(bytes) => &bytes[..ShortText(u64::from_le_bytes(*bytes)).len()],
            Self::Long(text) => text.string.as_bytes(),
        }
    }

    /// The length in characters.
    #[inline]
    pub(crate) fn length(&self) -> usize {
        match self {
            Self::Short(_) => self.utf8().iter().filter(|&&byte| starts_character(byte)).count(),
            Self::Long(text) => text.characters,
        }
    }

    /// The offset of a character, or of the end.
    #[inline]
    pub(super) fn byte_of(&self, index: usize) -> usize {
        let (offset, passed) = match self {
            Self::Long(text) if text.characters == text.string.len() => return index,
            Self::Long(text) => text.mark_before(index),
            Self::Short(_) => (0, 0),
        };
        skip(self.utf8(), offset, index - passed)
    }

    #[inline]
    pub(super) fn character_at_byte(&self, offset: usize) -> Option<ShortText> {
        let bytes = self.utf8();
        Some(match *bytes.get(offset)? {
            byte if byte.is_ascii() => ShortText::of_bytes(&[byte]),
            byte => ShortText::of_bytes(&bytes[offset..][..byte.leading_ones() as usize]),
        })
    }
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Self::Short(_) => str::from_utf8(self.utf8()).expect("it was made from a `str`"),
            Self::Long(text) => &text.string,
        }
    }
}

impl Value {
    pub(crate) fn text<S>(text: S, meter: &mut Meter) -> Result<Self, LimitExceeded>
    where
        S: AsRef<str> + Into<String>,
    {
        if let Some(short) = ShortText::new(text.as_ref()) {
            return Ok(Self::Short(short));
        }
        if text.as_ref().len() > TEXT_LIMIT {
            return Err(LimitExceeded::Text);
        }
        let string: String = text.into();
        meter.allocate(HEADER + string.capacity())?;
        let characters = string.chars().count();
        // This also pays for the marks of a text that is not all ASCII.
        meter.spend(string.len() / 2 + (string.len() - characters))?;
        Ok(Self::Long(Rc::new(LongText { string, characters, marks: RefCell::default() })))
    }

    #[inline(always)]
    pub(crate) fn ascii(byte: u8) -> Option<Self> {
        byte.is_ascii().then(|| Self::Short(ShortText(!0xFF | u64::from(byte))))
    }

    /// The character at an index from the start, if this is a long text that is all ASCII.
    #[inline(always)]
    pub(crate) fn ascii_at(&self, index: i64) -> Option<ShortText> {
        let Self::Long(text) = self else { return None };
        let bytes = Some(text.string.as_bytes()).filter(|bytes| bytes.len() == text.characters)?;
        bytes
            .get(usize::try_from(index.cast_unsigned()).ok()?)
            .map(|&byte| ShortText::of_bytes(&[byte]))
    }

    pub(crate) fn character(character: char) -> Self {
        Self::Short(ShortText::of_bytes(character.encode_utf8(&mut [0; 4]).as_bytes()))
    }

    #[inline]
    pub(crate) fn as_text(&self) -> Option<Text<'_>> {
        match self {
            Self::Short(short) => Some(Text::Short(short.0.to_le_bytes())),
            Self::Long(long) => Some(Text::Long(long)),
            _ => None,
        }
    }

    /// Appends a short text to a long one that has one holder and room for it.
    #[inline]
    pub(crate) fn quick_append(&mut self, tail: ShortText) -> Option<()> {
        let Self::Long(text) = self else { return None };
        let has_room = |long: &&mut LongText| {
            long.string.len() + tail.len() <= long.capacity().min(TEXT_LIMIT)
        };
        let text = Rc::get_mut(text).filter(has_room)?;
        tail.push_to(&mut text.string);
        text.characters +=
            tail.ascii().map_or_else(|| Text::Short(tail.0.to_le_bytes()).length(), |_| 1);
        Some(())
    }

    /// Keeps these characters of a text.
    pub(super) fn keep_text(
        &mut self,
        range: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let text = self.as_text().expect("it is a text");
        let bytes = text.byte_of(range.start)..text.byte_of(range.end);
        if let Self::Long(text) = self
            && let Some(text) =
                Rc::get_mut(text).filter(|_| range.start == 0 && bytes.end > ShortText::CAPACITY)
        {
            text.string.truncate(bytes.end);
            text.characters = range.end;
            text.marks.get_mut().truncate(range.end / MARK_INTERVAL);
            return Ok(());
        }
        *self = Self::text(&self.as_text().expect("it is a text")[bytes], meter)?;
        Ok(())
    }

    pub(super) fn append_text(
        &mut self,
        tail: Text,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        match self {
            Self::Short(head) if head.len() + tail.utf8().len() <= ShortText::CAPACITY => {
                let shift = 8 * u32::try_from(head.len()).expect("it is at most 8");
                // Where the head is filled up, the tail replaces it.
                head.0 &= !(!ShortText::of_bytes(tail.utf8()).0).unbounded_shl(shift);
                Ok(())
            }
            _ => self.append_str(&tail, meter),
        }
    }

    /// Appends to this value, which must be a text.
    pub(crate) fn append_str(
        &mut self,
        tail: &str,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        if let Self::Long(text) = self
            && let Some(text) = Rc::get_mut(text)
        {
            if text.string.len() + tail.len() > TEXT_LIMIT {
                return Err(LimitExceeded::Text);
            }
            let capacity = text.capacity();
            text.string.reserve(tail.len());
            meter.allocate(text.capacity() - capacity + tail.len())?;
            text.string.push_str(tail);
            text.characters += tail.chars().count();
            return Ok(());
        }
        *self = Self::text([&*self.as_text().expect("it is a text"), tail].concat(), meter)?;
        Ok(())
    }
}

fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

/// The offset that lies so many characters after another.
fn skip(utf8: &[u8], mut offset: usize, mut characters: usize) -> usize {
    while let Some(&word) = utf8[offset..].first_chunk()
        && let Some(left) = characters.checked_sub(characters_starting_in(word))
    {
        (offset, characters) = (offset + word.len(), left);
    }
    let mut starts = (offset..utf8.len()).filter(|&at| starts_character(utf8[at]));
    starts.nth(characters).unwrap_or(utf8.len())
}

fn characters_starting_in(word: [u8; 8]) -> usize {
    const LOWEST_BITS: u64 = u64::from_ne_bytes([1; 8]);
    let word = u64::from_ne_bytes(word);
    // A byte starts a character unless its highest bits are 10. The product adds up the bytes.
    let starts = (!word >> 7 | word >> 6) & LOWEST_BITS;
    (starts.wrapping_mul(LOWEST_BITS) >> 56) as usize
}
