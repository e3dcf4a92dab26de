//! Which files from beside it a source includes or imports.

use std::collections::HashSet;
use std::path::{Component, Path};

use super::language::SourceLanguage;
use super::tokens::words;
use crate::source::has_extension;

const HEADER_EXTENSIONS: &[&str] = &["h", "hpp", "hh", "hxx", "inc"];
const C_EXTENSIONS: &[&str] = &["c", "cpp", "cc", "cxx"];
/// No import has more words. The limit bounds the work on an absurd one.
const MAX_WORDS: usize = 100;

/// The files that the text may mean, of which some may not exist. `name` is its own path, and all
/// paths start at the main file's folder and stay below it.
pub(super) fn candidates(language: SourceLanguage, name: &str, text: &str) -> Vec<String> {
    let words = words(text, language);
    let folder = &name[..name.rfind('/').map_or(0, |end| end + 1)];
    let mut found = Vec::new();
    for start in 0..words.len() {
        match (language, &words[start..words.len().min(start + MAX_WORDS)]) {
            (SourceLanguage::C | SourceLanguage::Cpp, ["#", "include", path, ..]) => {
                let path = path.trim_matches('"');
                // Any other file might be test data or an answer.
                let is_code =
                    is_header(path.as_ref()) || has_extension(path.as_ref(), C_EXTENSIONS);
                found.extend(is_code.then(|| format!("{folder}{path}")));
            }
            (SourceLanguage::Python, statement @ ["import" | "from", ..]) => {
                let modules = python_modules(statement, folder).into_iter();
                found.extend(modules.flat_map(|it| [format!("{it}.py"), it + "/__init__.py"]));
            }
            (SourceLanguage::Java, ["import", rest @ ..]) => {
                found.push(format!("{}.java", dotted_path(rest).0));
            }
            (SourceLanguage::Java, [class, ..]) if class.starts_with(char::is_alphabetic) => {
                found.push(format!("{folder}{class}.java"));
            }
            (SourceLanguage::Rust, ["mod", module, ";", ..]) => {
                for folder in [folder, &name.replace(".rs", "/")] {
                    found.extend([
                        format!("{folder}{module}.rs"),
                        format!("{folder}{module}/mod.rs"),
                    ]);
                }
            }
            _ => {}
        }
    }
    if language == SourceLanguage::Java {
        // An older copy of a class may lie beside the file that now declares it.
        let declared = words
            .windows(2)
            .filter(|pair| matches!(pair[0], "class" | "enum" | "interface" | "record"));
        let declared: HashSet<_> =
            declared.map(|pair| format!("{folder}{}.java", pair[1])).collect();
        found.retain(|file| !declared.contains(file));
    }
    found.iter().filter_map(|file| within_folder(file)).collect()
}

pub(crate) fn is_header(path: &Path) -> bool {
    has_extension(path, HEADER_EXTENSIONS)
}

/// The sources that may define what the file of this name declares, if it is a header.
pub(super) fn implementations(name: &str) -> impl Iterator<Item = String> {
    let stem = name.rsplit_once('.').filter(|_| is_header(name.as_ref())).map(|(stem, _)| stem);
    // A compiler would take these characters for the start of a flag.
    let stem = stem.filter(|stem| !stem.starts_with(['-', '@']));
    C_EXTENSIONS.iter().filter_map(move |extension| Some(format!("{}.{extension}", stem?)))
}

/// Resolves each `.` and `..`. Gives `None` for a path that leaves the main file's folder.
fn within_folder(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(name) => parts.push(name.to_str()?),
            Component::CurDir => {}
            Component::ParentDir => _ = parts.pop()?,
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(parts.join("/"))
}

/// Reads an `import` or a `from`, and gives the path of each module that it may mean.
fn python_modules<'a>(statement: &'a [&'a str], folder: &str) -> Vec<String> {
    let (mut base, mut words) = (String::new(), &statement[1..]);
    if statement[0] == "from" {
        let dots = words.iter().take_while(|word| **word == ".").count();
        if dots > 0 {
            base = folder.to_owned() + &"../".repeat(dots - 1);
        }
        words = &words[dots..];
        if words.first() != Some(&"import") {
            let package;
            (package, words) = dotted_path(words);
            base = base + &package + "/";
        }
        words = words.get(1..).unwrap_or_default();
    }
    let mut modules = Vec::new();
    loop {
        let (name, rest) = dotted_path(words.strip_prefix(&["("]).unwrap_or(words));
        let path = format!("{base}{name}/");
        modules.extend(path.match_indices('/').map(|(end, _)| path[..end].to_owned()));
        let ([",", rest @ ..] | ["as", _, ",", rest @ ..]) = rest else { return modules };
        words = rest;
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
