//! Shows the names of files that came from an archive made on Windows, which are not UTF-8.

use std::path::{MAIN_SEPARATOR_STR, Path};

use crate::source::Encoding;

/// Decodes the names of one class.
#[derive(Clone, Copy)]
pub(crate) struct NameDecoder {
    /// The encoding of the names which are not UTF-8.
    encoding: Encoding,
    has_foreign_names: bool,
}

impl NameDecoder {
    pub(crate) fn new<'a>(mut paths: impl Iterator<Item = &'a Path>, encoding: Encoding) -> Self {
        Self { encoding, has_foreign_names: paths.any(|path| path.to_str().is_none()) }
    }

    pub(crate) fn decode(self, path: &Path) -> String {
        let names = path
            .as_os_str()
            .as_encoded_bytes()
            .split(|byte| [*byte] == MAIN_SEPARATOR_STR.as_bytes());
        let names = names.map(|name| match str::from_utf8(name) {
            Ok(text) if !self.is_utf8_by_chance(text) => text.to_owned(),
            _ => self.encoding.text(name),
        });
        names.collect::<Vec<_>>().join(MAIN_SEPARATOR_STR)
    }

    /// One in some dozens of Chinese names in GBK is also valid UTF-8. It then reads as letters of
    /// two bytes each, where Chinese characters have three.
    fn is_utf8_by_chance(self, text: &str) -> bool {
        self.encoding.is_east_asian()
            && text.chars().all(|character| character.len_utf8() <= 2)
            && (self.has_foreign_names || !self.encoding.can_encode(text))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    fn decoded(names: &[&[u8]], encoding: &str) -> Vec<String> {
        let paths = names.iter().map(|name| Path::new(OsStr::from_bytes(name)));
        let decoder = NameDecoder::new(paths.clone(), encoding.parse().unwrap());
        paths.map(|path| decoder.decode(path)).collect()
    }

    #[test]
    fn a_name_in_gbk_is_not_taken_for_utf8() {
        let [wei_wei, li_si, mao_ying]: [&[u8]; 3] =
            [b"\xce\xba\xce\xa1", b"\xc0\xee\xcb\xc4", b"\xc3\xab\xd3\xb1"];
        assert_eq!(decoded(&[wei_wei, li_si, "王五".as_bytes()], "gbk"), ["魏巍", "李四", "王五"]);
        assert_eq!(decoded(&[mao_ying], "gbk"), ["毛颖"]);
    }

    #[test]
    fn a_name_in_utf8_stays() {
        assert_eq!(decoded(&["José".as_bytes()], "gbk"), ["José"]);
        assert_eq!(decoded(&["José".as_bytes(), b"Zo\xeb"], "latin1"), ["José", "Zoë"]);
    }
}
