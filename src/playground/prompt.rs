//! The page's requests to the prompt.

use serde::Deserialize;
use serde_json::{Value, json};

use super::files::Files;
use super::transcript::Transcript;
use crate::diagnostic::Palette;
use crate::repl::{Completion, EmbeddedPrompt, Manoeuvre, Screen, Stream};
use crate::solvers::battle::Heading;

pub(super) struct Prompt(EmbeddedPrompt);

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

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Way {
    Right,
    Up,
    Left,
    Down,
}

impl Prompt {
    pub(super) fn new(files: &Files, transcript: &Transcript) -> Self {
        let stream = || Stream { writer: Box::new(transcript.clone()), palette: Palette::Colour };
        let options = files.options();
        let interrupt = options.settings.interrupt.clone();
        let screen = Screen { output: stream(), errors: stream(), interrupt };
        Self(EmbeddedPrompt::new(options, screen, Box::new(files.clone())))
    }

    pub(super) fn answer(&mut self, files: &Files, request: PromptRequest) -> Value {
        let (Self(prompt), heading) = (self, |way| Heading::ALL[way as usize]);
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
}
