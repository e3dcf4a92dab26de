//! Finds the sentences of the product: in Rust, in the help, in the manual and in the web pages.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use indexmap::IndexMap;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use regex::Regex;
use syn::LitStr;

use crate::cases::BuiltInBot;
use crate::contest::Problem;
use crate::diagnostic::Page;
use crate::language::markdown::{Block, blocks};

/// The strings in these calls are for programmers, or are a compiler's words.
const NOT_FOR_USERS: [&str; 7] =
    ["says", "expect", "unreachable", "panic", "assert", "debug_assert", "include_str"];

#[derive(Default)]
pub(super) struct Uses {
    pub(super) files: BTreeSet<String>,
    pub(super) plural: Option<String>,
    pub(super) has_arguments: bool,
}

/// By their English, in the order of the files.
#[derive(Default)]
pub(super) struct Sentences(pub(super) IndexMap<String, Uses>);

impl Sentences {
    pub(super) fn of_project() -> Self {
        let mut sentences = Self::default();
        for (file, tokens) in rust_files() {
            visit_calls(tokens, "", &mut |call, arguments| {
                sentences.add_call(&file, call, arguments);
            });
        }
        sentences.add_help(&crate::cli::definition());
        for page in Page::all() {
            sentences.add_markdown("docs/diagnostics.md", page.body);
        }
        for (title, text) in Problem::ALL.map(Problem::title_and_text) {
            sentences.add("docs/problems.md", title);
            sentences.add_markdown("docs/problems.md", text);
        }
        for bot in BuiltInBot::ALL {
            sentences.add("scripts/bots", bot.summary());
        }
        sentences.add_web_files();
        sentences
    }

    fn add(&mut self, file: &str, english: &str) -> &mut Uses {
        let uses = self.0.entry(english.to_owned()).or_default();
        uses.files.insert(file.to_owned());
        uses
    }

    fn add_call(&mut self, file: &str, call: &str, arguments: &[TokenTree]) {
        let mut strings = arguments.iter().filter_map(string);
        if ["tr", "trn", "msg"].contains(&call)
            && let Some(english) = strings.next()
        {
            let uses = self.add(file, &english);
            uses.has_arguments |= arguments.len() > 2;
            uses.plural = strings.next().filter(|_| call == "trn");
        }
    }

    fn add_help(&mut self, command: &clap::Command) {
        let mut texts = vec![command.get_about().cloned(), command.get_after_help().cloned()];
        for argument in command.get_arguments() {
            texts.push(argument.get_help().cloned());
            texts.push(argument.get_help_heading().map(|heading| heading.to_owned().into()));
            texts.extend(
                argument.get_possible_values().iter().map(|value| value.get_help().cloned()),
            );
        }
        for text in texts.into_iter().flatten() {
            self.add("src/cli", &text.to_string());
        }
        command.get_subcommands().for_each(|command| self.add_help(command));
    }

    fn add_markdown(&mut self, file: &str, markdown: &str) {
        for block in blocks(markdown) {
            if let Block::Paragraph(text) | Block::Item(text) = block {
                self.add(file, &text);
            }
        }
    }

    fn add_web_files(&mut self) {
        let call = Regex::new(r#"\bt\(\s*("(?:[^"\\]|\\.)*")(,\s*\{)?"#).unwrap();
        let untranslated =
            Regex::new(r"(?s)<(pre|style|script|noscript)\b.*?</(pre|style|script|noscript)>|translate=.no.>[^<]*")
                .unwrap();
        let markup =
            Regex::new(r#">([^<>{}]*[A-Za-z][a-z]{2}[^<>{}]*)<|(?:title|aria-label)="([^"]*)""#)
                .unwrap();
        let first_sentence = Regex::new(r"\A# (.+?)\.\s").unwrap();
        for (file, text) in ["web", "editors/vscode", "scripts"].into_iter().flat_map(files_in) {
            match Path::new(&file).extension().and_then(|extension| extension.to_str()) {
                Some("js" | "ts") => {
                    for found in call.captures_iter(&text) {
                        let english: String = serde_json::from_str(&found[1]).unwrap();
                        self.add(&file, &english).has_arguments |= found.get(2).is_some();
                    }
                }
                Some("html") => {
                    for found in markup.captures_iter(&untranslated.replace_all(&text, "")) {
                        let words =
                            found.get(1).or(found.get(2)).unwrap().as_str().split_whitespace();
                        self.add(&file, &words.collect::<Vec<_>>().join(" "));
                    }
                }
                // The playground's menu of examples shows how each script's comment starts.
                Some("rbc") if !file.contains("/exercise/") || file.ends_with("/task.rbc") => {
                    if let Some(found) = first_sentence.captures(&text) {
                        self.add("web/build.ts", &found[1]);
                    }
                }
                Some("json") if file.ends_with("package.nls.json") => {
                    let texts: serde_json::Map<_, _> = serde_json::from_str(&text).unwrap();
                    for english in texts.values() {
                        self.add(&file, english.as_str().unwrap());
                    }
                }
                _ => {}
            }
        }
    }
}

/// The strings in Rust that read as English prose, and that no macro translates.
pub(super) fn unmarked_sentences() -> Vec<String> {
    let prose = Regex::new(r"\b(the|is|are|not|no|of|has|cannot|with|for|and) [a-z`{]").unwrap();
    let (known, mut unmarked) = (Sentences::of_project(), Vec::new());
    for (file, tokens) in rust_files() {
        visit_calls(tokens, "", &mut |call, arguments| {
            let is_marked = |text: &String| call == "trn" || known.0.contains_key(text);
            let strings =
                arguments.iter().filter_map(string).filter(|_| !NOT_FOR_USERS.contains(&call));
            // Other strings are programs, their output, or the examples of the help.
            let strings = strings.filter(|text| {
                prose.is_match(text)
                    && !text.eq_ignore_ascii_case("NO WINNER!")
                    && !text.contains("import ")
                    && !text.contains("PRINT")
                    && !text.contains("EXPECT")
            });
            unmarked.extend(
                strings.filter(|text| !is_marked(text)).map(|text| format!("{file}: {text}")),
            );
        });
    }
    unmarked
}

/// Calls `visit` with the tokens in each pair of brackets, and the name that stands before them.
fn visit_calls(tokens: TokenStream, call: &str, visit: &mut dyn FnMut(&str, &[TokenTree])) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    visit(call, &tokens);
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let name = match &tokens[..index] {
            [.., TokenTree::Punct(hash)] | [.., TokenTree::Punct(hash), TokenTree::Punct(_)]
                if hash.as_char() == '#' && group.delimiter() == Delimiter::Bracket =>
            {
                continue;
            }
            [.., TokenTree::Ident(name)] => name.to_string(),
            [.., TokenTree::Ident(name), TokenTree::Punct(bang)] if bang.as_char() == '!' => {
                name.to_string()
            }
            _ if NOT_FOR_USERS.contains(&call) => call.to_owned(),
            _ => String::new(),
        };
        visit_calls(group.stream(), &name, visit);
    }
}

fn string(token: &TokenTree) -> Option<String> {
    syn::parse2::<LitStr>(token.clone().into()).ok().map(|literal| literal.value())
}

/// The product's code, without its tests.
fn rust_files() -> impl Iterator<Item = (String, TokenStream)> {
    let files = files_in("src").filter(|(file, _)| {
        Path::new(file).extension() == Some("rs".as_ref()) && !file.contains("/tests")
    });
    files.map(|(file, text)| {
        let end = Regex::new(r"(?m)^#\[cfg\((all\()?test.*\nmod tests \{").unwrap().find(&text);
        (file, text[..end.map_or(text.len(), |tests| tests.start())].parse().unwrap())
    })
}

/// Each text file's path in the project, with its text.
fn files_in(folder: &str) -> impl Iterator<Item = (String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = walkdir::WalkDir::new(root.join(folder)).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| {
        entry.file_name() != "node_modules" && entry.file_name() != "generated"
    });
    entries.flatten().filter_map(move |entry| {
        let file = entry.path().strip_prefix(root).ok()?.to_str()?.replace('\\', "/");
        Some((file, fs::read_to_string(entry.path()).ok()?.replace("\r\n", "\n")))
    })
}
