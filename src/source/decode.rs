//! Any encoding to UTF-8, as a stream.

use std::io::{self, Cursor, Read};

use encoding_rs::Decoder;

use super::encoding::{Encoding, decode_block};

const BLOCK: usize = 32 * 1024;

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
        Ok(Self {
            finished: start.is_empty(),
            decoder: encoding.with_bom(&start).decoder(),
            input: Cursor::new(start).chain(input),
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
            self.ready = Cursor::new(decode_block(decoder, &block[..length], self.finished));
        }
    }
}
