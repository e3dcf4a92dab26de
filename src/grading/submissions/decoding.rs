//! Decodes the names of files that were made on Windows, which are not UTF-8.

use std::fmt::Write;
use std::path::{MAIN_SEPARATOR_STR, Path};

use super::place::enclosing_zip;
use crate::source::Encoding;

/// Decodes the names of one class or of one zip.
#[derive(Clone, Copy)]
pub(super) struct NameDecoder {
    /// The encoding of the names which are not UTF-8.
    encoding: Encoding,
    has_foreign_names: bool,
}

impl NameDecoder {
    pub(super) fn new<'a>(mut names: impl Iterator<Item = &'a [u8]>, encoding: Encoding) -> Self {
        Self { encoding, has_foreign_names: names.any(|name| str::from_utf8(name).is_err()) }
    }

    /// The names inside a zip were decoded when it was unpacked.
    pub(super) fn path(self, path: &Path) -> String {
        let on_disk = enclosing_zip(path).unwrap_or(path).as_os_str().as_encoded_bytes();
        let names = on_disk.split(|byte| [*byte] == MAIN_SEPARATOR_STR.as_bytes());
        let decoded =
            names.map(|name| self.name(name)).collect::<Vec<_>>().join(MAIN_SEPARATOR_STR);
        decoded + &String::from_utf8_lossy(&path.as_os_str().as_encoded_bytes()[on_disk.len()..])
    }

    /// Different names stay different: bytes that the encoding forbids are shown in hexadecimal,
    /// after U+FFFD.
    pub(super) fn name(self, name: &[u8]) -> String {
        let text = match str::from_utf8(name) {
            Ok(text) if !self.is_utf8_by_chance(text) => return text.to_owned(),
            _ => self.encoding.text(name),
        };
        if !text.contains(char::REPLACEMENT_CHARACTER) {
            return text;
        }
        let mut escaped = String::new();
        for run in name.chunk_by(|one, next| one.is_ascii() == next.is_ascii()) {
            if run.is_ascii() {
                escaped.extend(run.iter().copied().map(char::from));
            } else {
                escaped.push(char::REPLACEMENT_CHARACTER);
                for byte in run {
                    _ = write!(escaped, "{byte:02X}");
                }
            }
        }
        escaped
    }

    /// One in some dozens of Chinese names in GBK is also valid UTF-8. It then reads as letters of
    /// two bytes each, where Chinese characters have three.
    fn is_utf8_by_chance(self, text: &str) -> bool {
        self.encoding.is_east_asian()
            && text.chars().all(|character| character.len_utf8() <= 2)
            && (self.has_foreign_names || !self.encoding.can_encode(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(names: &[&[u8]], encoding: &str) -> Vec<String> {
        let decoder = NameDecoder::new(names.iter().copied(), encoding.parse().unwrap());
        names.iter().map(|name| decoder.name(name)).collect()
    }

    #[test]
    fn a_name_in_gbk_is_not_taken_for_utf8() {
        let [wei_wei, li_si, mao_ying]: [&[u8]; 3] =
            [b"\xce\xba\xce\xa1", b"\xc0\xee\xcb\xc4", b"\xc3\xab\xd3\xb1"];
        assert_eq!(decoded(&[wei_wei, li_si, "王五".as_bytes()], "gbk"), ["魏巍", "李四", "王五"]);
        assert_eq!(decoded(&[mao_ying], "gbk"), ["毛颖"]);
    }

    #[test]
    fn a_name_in_an_unknown_encoding_is_shown_in_hexadecimal() {
        assert_eq!(decoded(&[b"7\xc0\xee.c"], "utf-8"), ["7\u{fffd}C0EE.c"]);
    }

    #[test]
    fn a_name_in_utf8_stays() {
        assert_eq!(decoded(&["José".as_bytes()], "gbk"), ["José"]);
        assert_eq!(decoded(&["José".as_bytes(), b"Zo\xeb"], "latin1"), ["José", "Zoë"]);
    }
}
