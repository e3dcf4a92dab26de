//! Battles, or a league, as one self-contained web page.
//!
//! The page has no rules of its own. All that it shows is worked out here from the engine's
//! events, as a [`Scene`], and its script only interpolates between what the scene holds.

mod document;
mod log;
mod motion;
mod quotation;
mod scene;
#[cfg(test)]
mod tests;

pub(crate) use document::{duel_page, league_page, replay_page};
pub(crate) use scene::{Conclusion, Scene};
