//! Outcomes and events as text, JSON, a trace and a web page. Nothing here parses or decides.

mod board;
mod diagnostics;
mod json;
mod narrative;
mod recording;
mod replay;
mod text;
mod trace;

pub(crate) use board::Board;
pub(crate) use diagnostics::diagnostic_as_json;
pub(crate) use json::JsonReport;
pub(crate) use narrative::Narrator;
pub(crate) use recording::Recording;
pub(crate) use replay::{Recorder, TooLarge, replay_page};
pub(crate) use text::{Audience, TextReport};
pub(crate) use trace::{TraceReport, write_standings};
