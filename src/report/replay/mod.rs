//! Battles as one self-contained web page.
//!
//! The page has no rules of its own. All that it shows is worked out here from the engine's
//! events, as a [`Scene`], and its script only interpolates between what the scene holds.

mod document;
mod flight;
mod idle;
mod log;
mod quotation;
mod scene;
#[cfg(test)]
mod tests;
mod track;
mod waypoint;

use scene::Scene;

use super::recording::Recording;

/// The page's HTML, for one or more battles.
pub(crate) fn replay_page(battles: &[Recording]) -> String {
    document::html(&battles.iter().map(Scene::of).collect::<Vec<_>>())
}
