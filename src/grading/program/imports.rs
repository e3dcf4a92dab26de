//! Which files from beside it a source includes or imports.

use std::collections::HashSet;
use std::path::{Component, Path};

use super::language::SourceLanguage;
use super::tokens::words;
use crate::source::has_extension;

const HEADER_EXTENSIONS: &[&str] = &["h", "hpp", "hh", "hxx", "inc"];
pub(super) const C_EXTENSIONS: &[&str] = &["c", "cpp", "cc", "cxx"];
/// No import has more words. The limit bounds the work on an absurd one.
const MAX_WORDS: usize = 100;

/// The files that the text may mean, of which some may not exist. `name` is its own path, and all
/// paths start at the project's folder and stay below it. For C and C++, see [`includes`].
pub(super) fn candidates(language: SourceLanguage, name: &str, text: &str) -> Vec<String> {
    let words = words(text, language);
    let folder = folder_of(name);
    let mut found = Vec::new();
    // A Java class may be in this package, or in one that is imported whole.
    let mut packages = vec![folder.to_owned()];
    let mut classes = Vec::new();
    for start in 0..words.len() {
        match (language, &words[start..words.len().min(start + MAX_WORDS)]) {
            (SourceLanguage::Python, statement @ ["import" | "from", ..]) => {
                let modules = python_modules(statement, folder).into_iter();
                found.extend(
                    modules.flat_map(|module| [format!("{module}.py"), module + "/__init__.py"]),
                );
            }
            (SourceLanguage::Java, ["import", rest @ ..]) => {
                let path = dotted_path(rest.strip_prefix(&["static"]).unwrap_or(rest)).0;
                let package = path.strip_suffix('*').filter(|_| packages.len() < MAX_WORDS);
                packages.extend(package.map(str::to_owned));
                // A static import names a member after the class.
                let class = path.rsplit_once('/').map(|(class, _)| class);
                found
                    .extend([&*path].into_iter().chain(class).map(|class| format!("{class}.java")));
            }
            (SourceLanguage::Java, [class, ..]) if class.starts_with(char::is_alphabetic) => {
                classes.push(*class);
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
        classes.sort_unstable();
        classes.dedup();
        for package in &packages {
            found.extend(classes.iter().map(|class| format!("{package}{class}.java")));
        }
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

/// The paths of code in the text's `#include "…"` lines. Any other file might be test data or an answer.
pub(super) fn includes(text: &str) -> Vec<String> {
    let words = words(text, SourceLanguage::Cpp);
    let lines = words.windows(3).filter(|line| line[..2] == ["#", "include"]);
    let paths = lines.map(|line| line[2].trim_matches('"').to_owned());
    paths
        .filter(|path| is_header(path.as_ref()) || has_extension(path.as_ref(), C_EXTENSIONS))
        .collect()
}

/// With its final `/`. It is empty if the name has no folder.
pub(super) fn folder_of(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |end| end + 1)]
}

/// Resolves each `.` and `..`. Gives `None` for a path that leaves the project's folder.
pub(super) fn within_folder(path: &str) -> Option<String> {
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
