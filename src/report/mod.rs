//! Outcomes and events as text, JSON, a trace and a web page. Nothing here parses or decides.

mod board;
mod diagnostics;
pub(crate) mod diff;
mod event_facts;
mod json;
mod json_trace;
mod narrative;
mod recorder;
mod recording;
mod replay;
mod short_paths;
pub(crate) mod table;
mod text;
mod trace;

pub(crate) use board::Board;
pub(crate) use diagnostics::DiagnosticObject;
pub(crate) use json::{JsonReport, write_json_line};
pub(crate) use json_trace::JsonTrace;
pub(crate) use narrative::Narrator;
pub(crate) use recorder::{Recorder, RecordingLimits, TooLarge};
pub(crate) use recording::Recording;
pub(crate) use replay::{Conclusion, Scene, duel_page, league_page, replay_page};
pub(crate) use text::{Audience, TextReport};
pub(crate) use trace::{TraceReport, test_line, test_verdict, write_standings};
