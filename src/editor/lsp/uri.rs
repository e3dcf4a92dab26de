//! Between `file:` URIs and paths.

use std::path::{self, Path, PathBuf};

use url::Url;

use crate::editor::ide::normalised;

/// `None` for any other scheme, such as that of a buffer that has never been saved.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub(super) fn uri_of(path: &Path) -> Option<String> {
    Url::from_file_path(normalised(&path::absolute(path).ok()?)).ok().map(String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(windows)]
    fn a_path_may_have_a_drive_or_a_host() {
        assert_eq!(uri_of(Path::new(r"C:\a b\c.rbc")).unwrap(), "file:///C:/a%20b/c.rbc");
        assert_eq!(path_of("file:///c%3A/a%20b/c.rbc"), Some(r"C:\a b\c.rbc".into()));
        let shared = Path::new(r"\\host\share\a.rbc");
        assert_eq!(uri_of(shared).unwrap(), "file://host/share/a.rbc");
        assert_eq!(path_of("file://host/share/a.rbc").as_deref(), Some(shared));
    }

    #[test]
    #[cfg(unix)]
    fn a_path_comes_back_from_its_uri() {
        let uri = uri_of(Path::new("/a b/c/../坦#%.rbc")).unwrap();
        assert_eq!(uri, "file:///a%20b/%E5%9D%A6%23%25.rbc");
        assert_eq!(path_of(&uri), Some("/a b/坦#%.rbc".into()));
        assert_eq!(
            ["file:/a", "file://localhost/a"].map(path_of),
            [Some("/a".into()), Some("/a".into())]
        );
        assert_eq!(path_of("untitled:Untitled-1"), None);
    }
}
