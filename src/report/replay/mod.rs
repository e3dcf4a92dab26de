//! Battles as one self-contained web page.

use super::Recording;

/// The page's HTML. The error is a message that says why no useful page can be made.
pub(crate) fn replay_page(_battles: &[Recording]) -> Result<String, String> {
    Err("the replay is not built yet".to_owned())
}
