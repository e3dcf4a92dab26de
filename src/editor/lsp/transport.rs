//! Reads messages. `lsp_server`'s own reader would end at the first malformed one.

use std::io::{self, BufRead, Read};

use lsp_server::Message;

const LENGTH_HEADER: &str = "content-length:";
/// In bytes. No editor sends more, so a greater length is garbage, and is not waited for.
const LONGEST_MESSAGE: u64 = 1 << 30;
const LONGEST_HEADER: u64 = 4096;

/// `None` at the end of the input. The inner error is that of a message that is skipped.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<serde_json::Result<Message>>> {
    let (mut length, mut line) = (None, Vec::new());
    let length = loop {
        line.clear();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&line).trim_end().to_ascii_lowercase();
        // The rest of a message whose length was wrong may stand before the header.
        if let Some((_, value)) = header.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse().ok().filter(|&bytes| bytes <= LONGEST_MESSAGE);
        } else if let Some(length) = length.filter(|_| header.is_empty()) {
            break length;
        }
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    let parse = |text: &str| serde_json::from_str(text);
    let text = String::from_utf8_lossy(&body);
    Ok(Some(parse(&text).or_else(|_| parse(&without_lone_surrogates(&text)))))
}

/// An editor's text may hold half a character, which JSON allows and Rust's strings do not. Its
/// stand-in is as long in UTF-16.
fn without_lone_surrogates(json: &str) -> String {
    let unit_at =
        |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut mended, mut at) = (json.to_owned(), 0);
    while let Some(offset) = json.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest))
    {
        at += offset;
        at += match (unit_at(at), unit_at(at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 12,
            (Some(0xD800..=0xDFFF), _) => {
                mended.replace_range(at..at + 6, "\\ufffd");
                6
            }
            _ => 2,
        };
    }
    mended
}
