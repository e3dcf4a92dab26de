//! What an editor shows and does, as plain functions from a text and a position to plain data.
//!
//! One pass, [`CheckedScript::of`], checks a script as `rbc check` does and notes all that the
//! other functions need. Nothing here knows a protocol, starts a thread or writes a file.

mod check;
pub(crate) mod completion;
mod edits;
mod highlight;
mod hints;
mod hover;
mod names;
mod navigation;
mod outline;
mod positions;
mod reference;
mod run_notes;
mod structure;
mod suggestions;
mod text;

pub(crate) use check::{CheckedScript, QUICK_STEPS, ScriptFile};
pub(crate) use edits::{edits_towards, fix_edits, fix_title};
pub(crate) use highlight::{TokenClass, classified, coloured_ranges};
pub(crate) use hints::hints;
pub(crate) use hover::hover;
pub(crate) use navigation::{check_renaming, definition, references, renamed_range};
pub(crate) use outline::SectionKind;
pub(crate) use positions::{EditorPosition, EditorRange, Positions, TextEdit, Units};
pub(crate) use reference::WORDS;
pub(crate) use structure::{folds, sections};
pub(crate) use suggestions::{completions, signature};
pub(crate) use text::{Place, Position, SourceText, normalised};
