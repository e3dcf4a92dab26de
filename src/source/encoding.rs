//! Text encodings: their names, and conversions of text that is held in memory.

use std::fmt;
use std::str::FromStr;

use encoding_rs::{Decoder, DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

use crate::language::tr;

/// Stands for bytes that the encoding forbids. It is never valid UTF-8, so the line is reported.
const MALFORMED: u8 = 0xFF;
/// More than a decoder writes for one byte, with the bytes that it has held back.
const MAX_GROWTH: usize = 16;

/// The encoding of files that have no byte-order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding of the byte-order mark that starts these bytes, or else this one.
    pub(crate) fn with_bom(self, bytes: &[u8]) -> Self {
        encoding_rs::Encoding::for_bom(bytes).map_or(self, |(marked, _)| Self(marked))
    }

    /// The encoding of a file that may be in this one or in UTF-8, unless it has a byte-order mark.
    pub(crate) fn unless_utf8(self, bytes: &[u8]) -> Self {
        // ASCII text in UTF-16 is valid UTF-8 too, but for its zeros.
        let is_utf8 = str::from_utf8(bytes).is_ok() && !bytes.contains(&0);
        if is_utf8 { Self::default() } else { self.with_bom(bytes) }
    }

    pub(crate) fn is_utf16(self) -> bool {
        self.0 == UTF_16LE || self.0 == UTF_16BE
    }

    /// Whether this is an encoding for Chinese, Japanese or Korean.
    pub(crate) fn is_east_asian(self) -> bool {
        !self.0.is_single_byte() && self.0.output_encoding() != UTF_8
    }

    pub(crate) fn can_encode(self, text: &str) -> bool {
        self.encode(text.as_bytes()).is_some()
    }

    /// `None` for UTF-8, which is left unchecked. A byte-order mark stays in the text.
    pub(super) fn decoder(self) -> Option<Decoder> {
        (self.0 != UTF_8).then(|| self.0.new_decoder_without_bom_handling())
    }

    /// The text in UTF-8 with its byte-order mark, and with an invalid byte for each bad sequence.
    pub(crate) fn decode(self, bytes: &[u8]) -> Vec<u8> {
        self.decoder()
            .map_or_else(|| bytes.to_vec(), |mut decoder| decode_block(&mut decoder, bytes, true))
    }

    /// The text without its byte-order mark, and with U+FFFD for what the encoding forbids.
    pub(crate) fn text(self, bytes: &[u8]) -> String {
        self.0.decode(bytes).0.into_owned()
    }

    /// `None` if the text is not UTF-8, or holds a character that the encoding lacks.
    pub(crate) fn encode(self, text: &[u8]) -> Option<Vec<u8>> {
        if self.0 == UTF_8 {
            return Some(text.to_vec());
        }
        let text = str::from_utf8(text).ok()?;
        // encoding_rs has no encoder for UTF-16.
        if self.is_utf16() {
            let order = if self.0 == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Some(text.encode_utf16().flat_map(order).collect());
        }
        let (bytes, _, has_unmappable) = self.0.encode(text);
        (!has_unmappable).then(|| bytes.into_owned())
    }

    /// Maps ascending offsets in `text` to offsets in the `original` that it was decoded from.
    pub(super) fn original_offsets(
        self,
        original: &[u8],
        text: &[u8],
        offsets: impl Iterator<Item = usize>,
    ) -> Option<Vec<usize>> {
        let Some(mut decoder) = self.decoder() else { return Some(offsets.collect()) };
        let (mut read, mut written) = (0, 0);
        let original_offset = |offset: usize| {
            while written < offset && read < original.len() {
                let end = original.len().min(read + ((offset - written) / MAX_GROWTH).max(1));
                written +=
                    decode_block(&mut decoder, &original[read..end], end == original.len()).len();
                read = end;
            }
            // A malformed sequence shows only together with the character after it.
            read.checked_sub(self.encode(text.get(offset..written)?)?.len())
        };
        offsets.map(original_offset).collect()
    }
}

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    /// Takes a label that browsers know, or a Windows code page such as `cp936` or `936`.
    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let code_page = || label.to_ascii_lowercase().trim_start_matches("cp").parse().ok();
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .or_else(|| codepage::to_encoding_no_replacement(code_page()?))
            .map(Self)
            .ok_or_else(|| {
                tr!("unknown encoding; try utf-8, gbk, big5, shift_jis, windows-1252 or utf-16le")
            })
    }
}

pub(super) fn decode_block(decoder: &mut Decoder, mut block: &[u8], is_last: bool) -> Vec<u8> {
    let (mut text, mut part) = (Vec::new(), [0; 4096]);
    loop {
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(block, &mut part, is_last);
        text.extend_from_slice(&part[..written]);
        block = &block[read..];
        match result {
            DecoderResult::InputEmpty => return text,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => text.push(MALFORMED),
        }
    }
}
