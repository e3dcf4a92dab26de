//! One battle as the page's script reads it; `web/replay/script/scene.js` declares the same shapes.
//!
//! Times and coordinates are whole numbers of sixths. What an event changes is marked with its
//! `entry` in the log, so the page can also show the field between two orders of one second.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::Serialize;

use super::log::Log;
use super::motion::Motion;
use crate::diagnostic::{capitalised, quoted, visible};
use crate::interpreter::BattleOutcome;
use crate::language::{InEachLanguage, tr, trn};
use crate::report::narrative::Narrator;
use crate::report::recording::Recording;

/// Compression level, from 0 to 10. Higher levels take much longer and save little.
const COMPRESSION_LEVEL: u8 = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Scene<'a> {
    case: u64,
    title: InEachLanguage<String>,
    /// The battle's entry in a list of battles.
    label: InEachLanguage<String>,
    has_failed_test: bool,
    #[serde(flatten)]
    motion: Motion<'a>,
    #[serde(flatten)]
    log: Log,
    /// `None` while the battle is open.
    result: Option<InEachLanguage<Conclusion>>,
}

impl<'a> Scene<'a> {
    pub(crate) fn of(battle: &'a Recording) -> Self {
        Self {
            case: battle.case.number(),
            title: InEachLanguage::new(|| {
                format!("{}:{}", visible(battle.case.file()), battle.case.line())
            }),
            label: InEachLanguage::new(|| Self::label_of(battle)),
            has_failed_test: battle.failure.is_some(),
            motion: Motion::of(battle),
            log: Log::of(battle),
            result: match (&battle.outcome, &battle.failure) {
                (Some(outcome), _) => Some(InEachLanguage::new(|| Conclusion::of(outcome))),
                (None, Some(failure)) => {
                    Some(InEachLanguage::new(|| Conclusion::of_failed_test(&failure.message)))
                }
                (None, None) => None,
            },
        }
    }

    pub(crate) fn label_of(battle: &Recording) -> String {
        let result = match battle.outcome.as_ref().map(BattleOutcome::winner) {
            _ if let Some(test) = &battle.failure => {
                tr!("the test {name} fails", name = quoted(&test.name))
            }
            Some(Some(name)) => tr!("{name} wins", name),
            Some(None) => tr!("no winner").to_owned(),
            None => tr!("not finished").to_owned(),
        };
        let tanks = match &battle.names[..] {
            [first, second] => tr!("{first} against {second}", first, second),
            names => trn!(names.len(), "{count} tank", "{count} tanks"),
        };
        let number = battle.case.number();
        visible(&tr!("Case {number} · {result} · {tanks}", number, result, tanks)).into_owned()
    }

    pub(crate) fn with_title(self, title: impl Fn() -> String) -> Self {
        Self { title: InEachLanguage::new(title), ..self }
    }

    /// Replaces the result, for a league's duel, which a fault can decide too.
    pub(crate) fn with_result(self, result: impl Fn() -> Conclusion) -> Self {
        Self { result: Some(InEachLanguage::new(result)), ..self }
    }

    /// The scene as JSON, compressed with zlib, in Base64. So a page can hold a thousand scenes, and unpack
    /// only the one on show.
    pub(crate) fn packed(&self) -> String {
        let json = serde_json::to_vec(self).expect("a scene holds only what JSON can");
        BASE64_STANDARD.encode(compress_to_vec_zlib(&json, COMPRESSION_LEVEL))
    }
}

/// Who has won, and why.
#[derive(Serialize)]
pub(crate) struct Conclusion {
    pub(crate) winner: Option<String>,
    /// The result as the command prints it.
    pub(crate) text: String,
    pub(crate) reason: String,
}

impl Conclusion {
    fn of_failed_test(error: &str) -> Self {
        Self {
            winner: None,
            text: capitalised(tr!("the test failed")),
            reason: visible(error).into_owned(),
        }
    }

    fn of(outcome: &BattleOutcome) -> Self {
        Self {
            winner: outcome.winner().map(str::to_owned),
            text: outcome.result().to_owned(),
            reason: Narrator::reason(outcome),
        }
    }
}
