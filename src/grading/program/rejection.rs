//! Why a source does not compile, in terms that a beginner can act on.

use super::language::SourceLanguage::{self, C, Cpp, Python};
use super::messages::CompilerMessage;
use super::source::Source;
use super::tokens::Token;
use crate::diagnostic::{Code, Diagnostic, Palette, clipped, explained, visible_lines};
use crate::language::tr;

/// Later errors mostly follow from the first ones.
const MAX_ERRORS: usize = 3;
const MAX_MESSAGE_WIDTH: usize = 300;
/// How much is shown of a compiler's output in which no error was recognised.
const MAX_LINES: usize = 20;
const KEYWORDS: [&str; 12] = [
    "if", "else", "for", "while", "do", "return", "int", "char", "break", "continue", "switch",
    "case",
];

#[derive(Debug)]
pub(crate) enum Rejection {
    /// There is at least one error.
    Errors(Vec<Diagnostic>),
    /// A reason that has no place in the source.
    Other(String),
}

impl Rejection {
    /// `output` is all that the compiler has said, and `errors` are those that were read from it.
    pub(super) fn new(source: &Source, errors: &[CompilerMessage], output: &str) -> Self {
        let mut errors: Vec<_> = errors.iter().map(compile_error).collect();
        let same_line = |one: &Diagnostic, other: &Diagnostic| {
            (one.file(), one.line()) == (other.file(), other.line())
        };
        let habits = habits(source);
        if habits.iter().any(|habit| errors.iter().any(|error| same_line(habit, error))) {
            return Self::Errors(habits);
        }
        errors.dedup_by(|one, other| same_line(one, other));
        errors.truncate(MAX_ERRORS);
        if errors.is_empty() {
            return Self::Other(output.split_inclusive('\n').take(MAX_LINES).collect());
        }
        Self::Errors(errors)
    }

    /// The first error, in one line.
    pub(crate) fn summary(&self) -> String {
        match self {
            Self::Errors(errors) => {
                let first = &errors[0];
                tr!("line {line}: {message}", line = first.line(), message = first.message())
            }
            Self::Other(message) => main_line(message).to_owned(),
        }
    }

    /// The errors without the source's lines.
    pub(crate) fn in_short(&self) -> String {
        let line = |error: &Diagnostic| {
            let help = error.help().map(|help| explained(tr!("help"), help) + "\n");
            format!("{error}\n{}", help.unwrap_or_default())
        };
        match self {
            Self::Errors(errors) => errors.iter().map(line).collect(),
            Self::Other(message) => message.clone(),
        }
    }

    /// The errors with the source's lines, and without a last line break.
    pub(crate) fn render(&self, palette: Palette) -> String {
        let text = match self {
            Self::Errors(errors) => {
                errors.iter().map(|error| error.render_in(palette) + "\n").collect()
            }
            Self::Other(message) => visible_lines(message).into_owned(),
        };
        text.trim_end().to_owned()
    }
}

/// The line of a compiler's or a program's message that says most about its failure.
pub(super) fn main_line(message: &str) -> &str {
    // A linker gives its reason before the line that says "error".
    const MARKS: [&str; 4] = ["undefined reference", "error:", "error[", "Error:"];
    let mut lines = message.lines().map(str::trim);
    let marked = lines.clone().find(|line| MARKS.iter().any(|mark| line.contains(mark)));
    marked.or(lines.next()).unwrap_or_default()
}

fn compile_error(message: &CompilerMessage) -> Diagnostic {
    let CompilerMessage { text, file, range, .. } = message;
    let span = file.span(range.clone());
    let mut words = span.line.text.split(|character: char| !character.is_alphanumeric());
    let keyword = words.find(|word| {
        !KEYWORDS.contains(word) && KEYWORDS.contains(&&*word.to_lowercase()) && text.contains(word)
    });
    let help = match keyword.map(str::to_lowercase) {
        Some(keyword) => Some(tr!("keywords are in lower case: write `{keyword}`", keyword)),
        None => help_for(message).map(String::from),
    };
    let error = Diagnostic::error(Code::CompileError, span, clipped(text, MAX_MESSAGE_WIDTH));
    help.into_iter().fold(error, Diagnostic::with_help)
}

/// Compilers speak English, so the commonest errors get a help in the user's language.
fn help_for(error: &CompilerMessage) -> Option<&'static str> {
    Some(
        if error.says(&["expected ';'", "';' expected", "or ';' before", "expected initializer"]) {
            tr!("a `;` is probably missing here, or at the end of the line before")
        } else if error.says(&[
            "was not declared",
            "undeclared",
            "cannot find symbol",
            "cannot find value",
        ]) {
            tr!("this name is unknown: check its spelling, and declare it before you use it")
        } else if error.says(&["at end of input", "reached end of file"]) {
            tr!("a closing brace is probably missing somewhere above")
        } else if error.says(&["No such file", "file not found"]) {
            tr!("this header was not found; check its spelling")
        } else if error.says(&["undefined reference"]) {
            tr!("this function is not defined anywhere; check its spelling")
        } else if error.says(&["IndentationError", "TabError"]) {
            tr!("indent the lines of a block equally, and do not mix tabs with spaces")
        } else {
            return None;
        },
    )
}

/// What only another compiler or an older version of the language accepts, once for each kind.
fn habits(source: &Source) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    for (file, tokens) in source.tokens() {
        for pair in tokens.windows(2) {
            // A dot follows a header's name, but also that of a variable.
            let is_member = pair[1].text == "." && !file.text[pair[1].start..].starts_with(".h>");
            if let Some((message, help)) = habit(source.language, pair[0], pair[1])
                && !is_member
                && found.iter().all(|known| known.message() != message)
            {
                let span = file.span(pair[0].range());
                found
                    .push(Diagnostic::error(Code::UnportableSource, span, message).with_help(help));
            }
        }
    }
    found
}

/// The message and the help.
fn habit(language: SourceLanguage, token: Token, next: Token) -> Option<(String, String)> {
    let only_visual = |name: &str| tr!("`{name}` works only in Visual C++", name);
    let write = |code: &str| tr!("write `{code}` instead", code);
    Some(match (language, token.text, next.text) {
        (C | Cpp, "\"stdafx.h\"" | "\"StdAfx.h\"" | "\"pch.h\"", _) => {
            (only_visual(token.text.trim_matches('"')), tr!("delete this line").into())
        }
        (C | Cpp, "conio" | "windows" | "Windows" | "tchar", ".") => (
            tr!("`{name}.h` exists only on Windows", name = token.text),
            tr!("delete this line, and calls such as `getch()` or `Sleep()`").into(),
        ),
        (C | Cpp, "gets_s", "(") => (only_visual("gets_s"), write("fgets(text, size, stdin)")),
        (C | Cpp, "scanf_s" | "sscanf_s" | "printf_s" | "strcpy_s" | "strcat_s", "(") => (
            only_visual(token.text),
            tr!(
                "write `{name}`, without the arguments for sizes",
                name = token.text.trim_end_matches("_s")
            ),
        ),
        (C | Cpp, "__int64", _) => {
            (only_visual("__int64"), tr!("write `long long`, and `%lld` instead of `%I64d`").into())
        }
        (Cpp, "void", "main") => (only_visual("void main"), write("int main")),
        (Cpp, "iostream", ".") => (only_visual("iostream.h"), write("#include <iostream>")),
        (C, "iostream" | "cstdio" | "bits", ">" | "/") => (
            tr!("this is a C++ header, but the file's name ends in `.c`").into(),
            tr!("rename the file so that it ends in `.cpp`").into(),
        ),
        (Python, "print", _)
            if next.start == token.range().end + 1 && (next.is_word() || next.is_literal()) =>
        {
            (
                tr!("`print` without parentheses is Python 2").into(),
                tr!("rbc runs Python 3: write `print(…)`, and `input()` instead of `raw_input()`")
                    .into(),
            )
        }
        _ => return None,
    })
}
