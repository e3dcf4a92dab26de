//! Battles as one self-contained web page.
//!
//! The page has no rules of its own. All that it shows is worked out here from the engine's
//! events, as a [`Scene`], and its script only interpolates between what the scene holds.

mod document;
mod flight;
mod limits;
mod log;
mod lull;
mod quotation;
mod recorder;
mod scene;
#[cfg(test)]
mod tests;
mod track;

pub(crate) use limits::TooLarge;
pub(crate) use recorder::Recorder;

use super::Recording;
use limits::Size;
use scene::Scene;

/// The page's HTML. The error is a message that says why no useful page can be made.
pub(crate) fn replay_page(battles: &[Recording]) -> Result<String, String> {
    if battles.is_empty() {
        return Err("there is no battle to replay".to_owned());
    }
    battles
        .iter()
        .try_fold(Size::default(), Size::with)
        .map_err(|too_large| too_large.to_string())?;
    Ok(document::html(&battles.iter().map(Scene::of).collect::<Vec<_>>()))
}
