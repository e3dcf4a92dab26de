//! Any encoding to UTF-8, as a stream.

use std::io::{self, Cursor, Read};
use std::str::FromStr;

use encoding_rs::{Decoder, DecoderResult, UTF_8};

const BLOCK: usize = 32 * 1024;
/// Stands for bytes that the encoding forbids. It is never valid UTF-8, so the line is reported.
const MALFORMED: u8 = 0xFF;

/// The encoding of files that have no byte-order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or("no such encoding; try utf-8, gbk, big5, shift_jis, windows-1252 or utf-16le")
    }
}

/// A reader of UTF-8. Input that is UTF-8 already passes through uncopied and unchecked.
pub(crate) struct Decoded<R> {
    input: io::Chain<Cursor<Vec<u8>>, R>,
    decoder: Option<Decoder>,
    ready: Cursor<Vec<u8>>,
    finished: bool,
}

impl<R: Read> Decoded<R> {
    /// A byte-order mark overrules `encoding`, and stays in the text.
    pub(crate) fn new(mut input: R, encoding: Encoding) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(1).read_to_end(&mut start)?;
        // Asking for more than a mark needs would stall a pipe that has sent one short line.
        let rest_of_mark = match start[..] {
            [0xEF] => 2,
            [0xFE | 0xFF] => 1,
            _ => 0,
        };
        input.by_ref().take(rest_of_mark).read_to_end(&mut start)?;
        let encoding =
            encoding_rs::Encoding::for_bom(&start).map_or(encoding.0, |(found, _)| found);
        Ok(Self {
            finished: start.is_empty(),
            input: Cursor::new(start).chain(input),
            decoder: (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling()),
            ready: Cursor::default(),
        })
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let served = self.ready.read(buffer)?;
            if served > 0 || self.finished {
                return Ok(served);
            }
            let Some(decoder) = &mut self.decoder else { return self.input.read(buffer) };
            let mut block = vec![0; BLOCK];
            let length = self.input.read(&mut block)?;
            self.finished = length == 0;
            self.ready = Cursor::new(decode(decoder, &block[..length]));
        }
    }
}

/// An empty block is the end of the input.
fn decode(decoder: &mut Decoder, mut block: &[u8]) -> Vec<u8> {
    let last = block.is_empty();
    let (mut text, mut part) = (Vec::new(), [0; 4096]);
    loop {
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(block, &mut part, last);
        text.extend_from_slice(&part[..written]);
        block = &block[read..];
        match result {
            DecoderResult::InputEmpty => return text,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => text.push(MALFORMED),
        }
    }
}
