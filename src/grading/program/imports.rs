//! Which files from beside it a source includes or imports.

use std::path::{Component, Path};

use super::language::SourceLanguage;
use super::tokens::words;
use crate::source::has_extension;

/// Any other file might be test data or an answer.
const C_EXTENSIONS: &[&str] = &["h", "hpp", "hh", "hxx", "inc", "c", "cpp", "cc", "cxx"];

/// The files that the text may mean, of which some may not exist. `name` is its own path, and all
/// paths start at the main file's folder and stay below it.
pub(super) fn candidates(language: SourceLanguage, name: &str, text: &str) -> Vec<String> {
    let words = words(text, language);
    let folder = &name[..name.rfind('/').map_or(0, |end| end + 1)];
    let mut found = Vec::new();
    for start in 0..words.len() {
        match (language, &words[start..]) {
            (SourceLanguage::C | SourceLanguage::Cpp, ["#", "include", path, ..]) => {
                let path = path.trim_matches('"').trim_start_matches("./");
                let is_code = has_extension(Path::new(path), C_EXTENSIONS);
                found.extend(is_code.then(|| format!("{folder}{path}")));
            }
            (SourceLanguage::Python, ["import" | "from", rest @ ..]) => {
                let modules = python_modules(rest, folder).into_iter();
                found.extend(modules.flat_map(|it| [format!("{it}.py"), it + "/__init__.py"]));
            }
            (SourceLanguage::Java, ["import", rest @ ..]) => {
                found.push(format!("{}.java", dotted_path(rest).0));
            }
            (SourceLanguage::Java, [class, ..]) if class.starts_with(char::is_alphabetic) => {
                found.push(format!("{folder}{class}.java"));
            }
            (SourceLanguage::Rust, ["mod", module, ";", ..]) => {
                found.extend([format!("{folder}{module}.rs"), format!("{folder}{module}/mod.rs")]);
            }
            _ => {}
        }
    }
    if language == SourceLanguage::Java {
        // An older copy of a class may lie beside the file that now declares it.
        let declared = words
            .windows(2)
            .filter(|pair| matches!(pair[0], "class" | "enum" | "interface" | "record"));
        let declared: Vec<_> = declared.map(|pair| format!("{folder}{}.java", pair[1])).collect();
        found.retain(|file| !declared.contains(file));
    }
    found.retain(|file| {
        Path::new(file).components().all(|part| matches!(part, Component::Normal(_)))
    });
    found
}

/// Whether the text is a whole program, and no mere helper.
pub(super) fn is_whole_program(language: SourceLanguage, text: &str) -> bool {
    let words = words(text, language);
    match language {
        SourceLanguage::Python => {
            words.iter().any(|word| ["input", "raw_input", "stdin", "open"].contains(word))
        }
        _ => words.windows(2).any(|pair| pair == ["main", "("]),
    }
}

/// Reads what follows `import` or `from`, and gives each module's path with those of its packages.
fn python_modules<'a>(mut words: &'a [&'a str], folder: &str) -> Vec<String> {
    let (mut modules, mut base) = (Vec::new(), String::new());
    if let [".", rest @ ..] = words {
        (base, words) = (folder.to_owned(), rest.strip_prefix(&["import"]).unwrap_or(rest));
    }
    loop {
        let (path, rest) = dotted_path(words);
        let path = format!("{base}{path}");
        modules.extend(path.match_indices('/').map(|(end, _)| path[..end].to_owned()));
        modules.push(path.clone());
        words = match rest {
            ["import", rest @ ..] => {
                base = path + "/";
                rest
            }
            [",", rest @ ..] | ["as", _, ",", rest @ ..] => rest,
            _ => return modules,
        };
    }
}

/// Reads `a.b.c` as `a/b/c`, and gives the words after it.
fn dotted_path<'a>(mut words: &'a [&'a str]) -> (String, &'a [&'a str]) {
    let mut path = String::new();
    while let [name, ".", rest @ ..] = words {
        path.extend([name, "/"]);
        words = rest;
    }
    words.split_first().map_or((String::new(), words), |(name, rest)| (path + name, rest))
}
