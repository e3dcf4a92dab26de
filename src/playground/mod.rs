//! Answers the web page in `web/`, whose `protocol.ts` declares the same shapes.
//!
//! The page hands over its files and asks in JSON. What a request prints comes while it runs, so
//! that a run which the page stops has shown its results so far.

mod answer_check;
#[cfg(feature = "playground")]
mod bindings;
mod bot_league;
mod decoding;
mod editor;
mod files;
mod prompt;
mod result;
mod run;
mod transcript;

use std::rc::Rc;

use editor::{Editor, EditorRequest};
use files::Files;
use prompt::PromptRequest;
use serde::Deserialize;
use serde_json::{Value, json};
use transcript::Transcript;

use crate::language::Language;
use crate::repl::EmbeddedPrompt;

/// One instance of rbc, with files that are only in memory.
pub struct Playground {
    files: Files,
    transcript: Transcript,
    editor: Editor,
    prompt: EmbeddedPrompt,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Request {
    /// Runs the file, or the `task` with the file as its answer.
    Run {
        file: String,
        task: Option<String>,
    },
    CheckAnswer {
        input: String,
        output: Option<String>,
    },
    Decode {
        file: String,
        encoding: Option<String>,
    },
    Encode {
        file: String,
        encoding: String,
    },
    Opponents,
    /// All later answers are in the language of this locale.
    SetLanguage {
        locale: String,
    },
    #[serde(untagged)]
    Editor(EditorRequest),
    #[serde(untagged)]
    Prompt(PromptRequest),
}

impl Playground {
    /// `print` takes each passage of output, as JSON.
    pub fn new(print: impl Fn(&str) + 'static) -> Self {
        let (files, transcript) = (Files::default(), Transcript::new(Rc::new(print)));
        let prompt = EmbeddedPrompt::new(files.options(), &transcript, Box::new(files.clone()));
        Self { files, transcript, editor: Editor::default(), prompt }
    }

    /// Adds, replaces or, given `None`, removes a file.
    pub fn set_file(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        self.files.set(name, bytes);
        self.editor = Editor::default();
    }

    /// Both the request and the answer are JSON.
    ///
    /// # Errors
    ///
    /// If the request has none of the shapes that the page declares.
    pub fn answer(&mut self, request: &str) -> Result<String, String> {
        let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
        let (files, transcript) = (&self.files, &mut self.transcript);
        let answer: Value = match request {
            Request::Run { file, task } => {
                json!(run::run(files, &file, task.as_deref(), transcript))
            }
            Request::CheckAnswer { input, output } => {
                json!(answer_check::check(files, &input, output.as_deref(), transcript))
            }
            Request::Decode { file, encoding } => {
                json!(decoding::decode(&files.bytes(&file), encoding.as_deref()))
            }
            Request::Encode { file, encoding } => {
                json!(decoding::encode(&files.bytes(&file), &encoding))
            }
            Request::SetLanguage { locale } => {
                Language::of_locale(&locale).unwrap_or_default().set_for_thread();
                Value::Null
            }
            Request::Opponents => editor::opponents(files),
            Request::Editor(request) => self.editor.answer(files, request),
            Request::Prompt(request) => prompt::answer(&mut self.prompt, files, request),
        };
        transcript.end_answer();
        Ok(answer.to_string())
    }
}
