//! The page's requests about the text in its editor. Positions count UTF-16 units.

use std::collections::BTreeSet;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memchr::memmem;
use serde::Deserialize;
use serde_json::{Value, json};

use super::files::Files;
use crate::analysis::ANSWER;
use crate::cases::BuiltInBot;
use crate::diagnostic::{Diagnostic, Safety, Severity, SourceFile, Span, visible};
use crate::editor::editing::{self, FormatError, Inclusions};
use crate::editor::ide::{
    self, CheckedScript, EditorPosition, Place, Positions, QUICK_STEPS, ScriptFile, SourceText,
    Units,
};
use crate::language::tr;
use crate::session::{FileRole, Options};
use crate::source::Encoding;
use crate::source::editable::EditableFile;
use crate::syntax::{Game, TokenKind, tokens};

/// A file of more bytes is not read at each key to see whether it includes or tests this one.
const LONGEST_RELATIVE: usize = 256 << 10;

/// The editor's latest check, which must be replaced when a file changes.
#[derive(Default)]
pub(super) struct Editor(Option<Document>);

#[derive(Deserialize)]
pub(super) struct EditorRequest {
    file: String,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Question {
    Diagnose,
    /// The colours and the hints of these lines, which count from 0.
    Decorate {
        first: usize,
        last: usize,
    },
    Complete {
        position: EditorPosition,
    },
    Hover {
        position: EditorPosition,
    },
    Format,
    FixAll,
    /// The files that it needs, itself included.
    Needs,
}

struct Document {
    file: Arc<SourceFile>,
    text: Arc<SourceText>,
    /// The scripts that include it.
    includers: Vec<PathBuf>,
    /// The check of the first includer, or else of the file by itself.
    script: CheckedScript,
}

impl Editor {
    pub(super) fn answer(&mut self, files: &Files, request: EditorRequest) -> Value {
        let EditorRequest { file, question } = request;
        self.0.take_if(|document| document.file.name != file);
        let document = self.0.get_or_insert_with(|| Document::check(files, &file));
        let (script, positions) = (document.as_script_file(), document.positions());
        match question {
            Question::Diagnose => document.diagnose(files),
            Question::Decorate { first, last } => {
                let colours = ide::coloured_ranges(script, first..=last).into_iter();
                let colours = colours.map(|(range, class)| (positions.range(&range), class));
                let hints = ide::hints(script, first..=last).into_iter();
                let hints = hints.map(|(position, text)| (positions.write(position), text));
                json!({ "colours": colours.collect::<Vec<_>>(), "hints": hints.collect::<Vec<_>>() })
            }
            Question::Complete { position } => {
                let (range, offers) = ide::completions(script, positions.read(position), files);
                let offers = offers.iter().map(
                    |offer| json!({ "label": offer.label(), "text": offer.typed(), "detail": offer.detail }),
                );
                json!({ "range": positions.range(&range), "offers": offers.collect::<Value>() })
            }
            Question::Hover { position } => {
                let text_of = |file: &SourceFile| Some(text_of(files, file.path.as_ref()?));
                let explained = ide::hover(script, positions.read(position), &text_of).map(|hover| {
                    let range = positions.range(&hover.range);
                    json!({ "range": range, "code": hover.code, "text": hover.text, "example": hover.example })
                });
                json!(explained)
            }
            Question::Needs => json!(needed_files(files, file.as_ref())),
            Question::Format => document.rewritten(|text| {
                editing::format(&text, &document.file, 1).map_err(why_not_formatted)
            }),
            Question::FixAll => document.rewritten(|text| {
                let options = CheckedScript::options(&quick_options(files));
                editing::fix(text, &document.file, &document.includers, &options, Safety::Safe)
                    .map(|(fixed, _)| fixed)
                    .map_err(|error| error.to_string())
            }),
        }
    }
}

impl Document {
    fn check(files: &Files, name: &str) -> Self {
        let mut scripts = short_files_with(files, "include");
        scripts.retain(|script| script != Path::new(name));
        scripts.push(name.into());
        let (file, inclusions) =
            (files.source(name), Inclusions::among(&scripts, &quick_options(files)));
        let includers = inclusions.includers_of(&file).to_vec();
        let script = checked(files, includers.first().map_or(name.as_ref(), PathBuf::as_path));
        Self { file, text: text_of(files, name.as_ref()), includers, script }
    }

    fn as_script_file(&self) -> ScriptFile<'_> {
        ScriptFile { script: &self.script, file: &self.file, text: &self.text }
    }

    fn positions(&self) -> Positions<'_> {
        Positions { text: &self.text, units: Units::Utf16 }
    }

    fn diagnose(&self, files: &Files) -> Value {
        let diagnostics = self.script.diagnostics.iter();
        let diagnostics =
            diagnostics.filter_map(|found| self.convert(&found.clone().without_flags()));
        let (role, partners) = match self.script.role {
            FileRole::Bot(_) => ("bot", tasks(files)),
            FileRole::Task => ("task", files_where(files, FileRole::is_bot)),
            FileRole::Script | FileRole::ContestInput | FileRole::ForeignInput => {
                ("script", Vec::new())
            }
        };
        json!({ "diagnostics": diagnostics.collect::<Value>(), "role": role, "partners": partners })
    }

    /// A diagnostic in an included file is placed at the `INCLUDE`. One in any other file gives `None`.
    fn convert(&self, diagnostic: &Diagnostic) -> Option<Value> {
        let (span, is_own) =
            (diagnostic.span(), |span: &&Span| span.line.file.is_same_as(&self.file));
        let place = iter::once(span).chain(span.line.file.includers()).find(is_own)?;
        let message = if is_own(&span) {
            diagnostic.message().to_owned()
        } else {
            let (file, line) = (visible(diagnostic.file()), diagnostic.line());
            format!("{file}:{line}: {}", diagnostic.message())
        };
        let fix = diagnostic.fix().filter(|fix| fix.is_within(&self.file)).map(|fix| {
            json!({
                "title": ide::fix_title(fix),
                "edits": ide::fix_edits(self.positions(), fix),
                "isSafe": fix.safety == Safety::Safe,
            })
        });
        Some(json!({
            "range": self.positions().range(&Place::of(place).range),
            "isError": diagnostic.severity() == Severity::Error,
            "code": diagnostic.code(),
            "message": message,
            "help": diagnostic.help(),
            "fix": fix,
        }))
    }

    /// The edits that lead to a new text, or the reason why there is none.
    fn rewritten(&self, rewrite: impl FnOnce(EditableFile) -> Result<Vec<u8>, String>) -> Value {
        let text = EditableFile::read(self.text.content().as_bytes(), Encoding::default());
        match text.map_err(|error| error.to_string()).and_then(rewrite) {
            Ok(new) => {
                json!({ "edits": ide::edits_towards(self.positions(), &new).unwrap_or_default() })
            }
            Err(reason) => json!({ "reason": visible(&reason) }),
        }
    }
}

fn why_not_formatted(error: FormatError) -> String {
    let describe = |error: &Diagnostic| {
        tr!("line {line}: {message}", line = error.line(), message = error.message())
    };
    match error {
        FormatError::Syntax(errors) => errors.first().map(describe).unwrap_or_default(),
        FormatError::Edit(error) => error.to_string(),
    }
}

/// What `:fight` takes: the tank bots that come with rbc, and then the user's.
pub(super) fn opponents(files: &Files) -> Value {
    let own = files_where(files, |role| role == FileRole::Bot(Game::Battle));
    json!({ "builtIn": BuiltInBot::tank_names().collect::<Vec<_>>(), "own": own })
}

/// The files that a check reads, and those named in quotes, which a mistake may keep it from reading.
fn needed_files(files: &Files, path: &Path) -> BTreeSet<PathBuf> {
    files.take_accesses();
    checked(files, path);
    let text = text_of(files, path);
    for token in
        text.content().lines().flat_map(tokens).filter(|token| token.kind == TokenKind::Quoted)
    {
        files.bytes(path.with_file_name(token.text.trim_matches('"')));
    }
    files.take_accesses().read
}

fn files_where(files: &Files, is_wanted: impl Fn(FileRole) -> bool) -> Vec<PathBuf> {
    let mut paths = short_files_with(files, "");
    paths.retain(|path| is_wanted(FileRole::at(path, &files.options())));
    paths
}

fn tasks(files: &Files) -> Vec<PathBuf> {
    let mut tasks = short_files_with(files, &format!("${ANSWER}"));
    tasks.retain(|path| checked(files, path).role == FileRole::Task);
    tasks
}

fn quick_options(files: &Files) -> Options {
    files.options().max_steps(QUICK_STEPS)
}

fn checked(files: &Files, path: &Path) -> CheckedScript {
    files.check(path, &quick_options(files))
}

fn text_of(files: &Files, path: &Path) -> Arc<SourceText> {
    Arc::new(SourceText::new(String::from_utf8_lossy(&files.bytes(path)).into_owned()))
}

/// The short files that contain `word` in any letter case. It must be given in lower case.
fn short_files_with(files: &Files, word: &str) -> Vec<PathBuf> {
    files.paths_where(|bytes| {
        bytes.len() <= LONGEST_RELATIVE
            && memmem::find(&bytes.to_ascii_lowercase(), word.as_bytes()).is_some()
    })
}
