//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::editor::ide::normalised;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// `None` for any other scheme, such as that of a buffer that has never been saved.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let rest = rest.strip_prefix("//localhost").filter(|it| it.starts_with('/')).unwrap_or(rest);
    // With a host, the two slashes stay, as in a path on a network.
    let rest = rest.strip_prefix("//").filter(|it| it.starts_with('/')).unwrap_or(rest);
    let path = percent_decode_str(rest).decode_utf8().ok()?;
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    Some(PathBuf::from(if has_drive { &path[1..] } else { &path }))
}

pub(super) fn uri_of(path: &Path) -> String {
    let path = normalised(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let start = match path.find(|c| c != '/') {
        Some(0) => "file:///",
        Some(1) => "file://",
        _ => "file:",
    };
    format!("{start}{}", percent_encode(path.as_bytes(), ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(windows)]
    fn a_path_may_have_a_drive_or_a_host() {
        assert_eq!(uri_of(Path::new(r"C:\a b\c.rbc")), "file:///C:/a%20b/c.rbc");
        assert_eq!(path_of("file:///c%3A/a%20b/c.rbc"), Some(r"C:\a b\c.rbc".into()));
        let shared = Path::new(r"\\host\share\a.rbc");
        assert_eq!(uri_of(shared), "file://host/share/a.rbc");
        assert_eq!(path_of("file://host/share/a.rbc").as_deref(), Some(shared));
    }

    #[test]
    #[cfg(unix)]
    fn a_path_comes_back_from_its_uri() {
        let uri = uri_of(Path::new("/a b/c/../坦#%.rbc"));
        assert_eq!(uri, "file:///a%20b/%E5%9D%A6%23%25.rbc");
        assert_eq!(path_of(&uri), Some("/a b/坦#%.rbc".into()));
        assert_eq!(
            ["file:/a", "file://localhost/a"].map(path_of),
            [Some("/a".into()), Some("/a".into())]
        );
        assert_eq!(path_of("untitled:Untitled-1"), None);
    }
}
