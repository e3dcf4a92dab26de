//! The rules of cases: where a case begins and ends, which fields a tank, an order or a match may
//! have, and what a duel allows.
//!
//! The analysis applies them to the text, and the interpreter to what a script really does. Nothing
//! here recovers from an error; that is the analysis's job.

pub(crate) mod battle_rules;
mod built_in_bots;
mod duel;
mod gun;
mod header;
mod mistake;
mod players;
mod tracker;

pub(crate) use built_in_bots::{BuiltInBot, is_bot_path};
pub(crate) use duel::{Admission, Duel};
pub(crate) use gun::Gun;
pub(crate) use header::Header;
pub(crate) use mistake::CaseMistake;
pub(crate) use players::{PLAYER_LIMIT, Players, too_many_players, unknown_move};
pub(crate) use tracker::{CaseLine, CaseTracker, CaseTransition};
