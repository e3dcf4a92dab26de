//! The page's requests to the prompt.

use serde::Deserialize;
use serde_json::{Value, json};

use super::files::Files;
use crate::repl::{Completion, EmbeddedPrompt, Manoeuvre};
use crate::solvers::battle::Heading;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum PromptRequest {
    Enter {
        text: String,
    },
    Cancel,
    Fight {
        opponent: String,
    },
    Drive {
        way: Way,
    },
    Shoot {
        way: Way,
    },
    Stop,
    Wait,
    /// What the prompt and the field now show.
    Look,
    /// What Tab does after this text.
    CompleteLine {
        before: String,
    },
}

/// The variants are in the order of [`Heading::ALL`].
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Way {
    Right,
    Up,
    Left,
    Down,
}

pub(super) fn answer(prompt: &mut EmbeddedPrompt, files: &Files, request: PromptRequest) -> Value {
    let heading = |way| Heading::ALL[way as usize];
    files.take_accesses();
    let written = match request {
        PromptRequest::Enter { text } => prompt.enter(&text),
        PromptRequest::Cancel => prompt.cancel(),
        // Inside an unfinished message the command would be text.
        PromptRequest::Fight { opponent } => {
            prompt.cancel().and_then(|()| prompt.enter(&format!(":fight {opponent}")))
        }
        PromptRequest::Drive { way } => prompt.steer(Manoeuvre::Drive(heading(way))),
        PromptRequest::Shoot { way } => prompt.steer(Manoeuvre::Shoot(heading(way))),
        PromptRequest::Stop => prompt.steer(Manoeuvre::Stop),
        PromptRequest::Wait => prompt.steer(Manoeuvre::Wait),
        PromptRequest::Look => {
            return json!({
                "prompt": prompt.prompt(),
                "scene": prompt.packed_scene(),
                "canSteer": prompt.can_steer(),
                "standing": prompt.standing(),
            });
        }
        PromptRequest::CompleteLine { before } => {
            let Completion { start, choices } = prompt.complete(&before);
            return json!({ "kept": before[..start], "choices": choices });
        }
    };
    written.expect("writing to the transcript never fails");
    json!(files.take_accesses())
}
