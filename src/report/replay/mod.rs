//! Battles, or a league, as one self-contained web page.
//!
//! The page has no rules of its own. All that it shows is worked out here from the engine's
//! events, as a [`Scene`], and its script only interpolates between what the scene holds.

mod document;
mod flight;
mod idle;
mod log;
mod paths;
mod quotation;
mod scene;
#[cfg(test)]
mod tests;
mod track;
mod waypoint;

pub(crate) use scene::{Conclusion, Scene};
use serde::Serialize;

use super::recording::Recording;

/// The page's HTML, for one or more battles.
pub(crate) fn replay_page(battles: &[Recording]) -> String {
    document::of_scenes(&battles.iter().map(Scene::of).collect::<Vec<_>>())
}

pub(crate) fn duel_page(duel: Scene) -> String {
    document::of_scenes(&[duel])
}

/// `league` has the shape that `web/replay/league/data.js` declares.
pub(crate) fn league_page(league: &impl Serialize, has_replays: bool) -> String {
    document::of_league(league, has_replays)
}
