//! The modules of `src` import in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::project_path;

/// The names from the crate's root to a module or an item.
type ItemPath = Vec<String>;

/// What each module imports.
struct Imports(BTreeMap<ItemPath, Vec<ItemPath>>);

impl Imports {
    fn of_crate() -> Self {
        let mut imports = Self(BTreeMap::new());
        imports.read_folder(&project_path("src"), &[]);
        imports
    }

    fn read_folder(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = [parent, &[name.to_owned()]].concat();
            if name == "tests" {
                continue;
            }
            if path.is_dir() {
                self.read_folder(&path, &child);
            } else if path.extension().is_some_and(|it| it == "rs") {
                let module = if matches!(name, "mod" | "lib") { parent } else { &child };
                self.0
                    .insert(module.to_vec(), paths_in(&fs::read_to_string(&path).unwrap(), module));
            }
        }
    }

    /// The module that defines the item, which may be named through a re-export.
    fn home<'a>(&'a self, item: &'a [String]) -> &'a [String] {
        let depth = (0..=item.len()).rfind(|&depth| self.0.contains_key(&item[..depth])).unwrap();
        let (module, rest) = item.split_at(depth);
        let is_reexport = |path: &&ItemPath| {
            path.last() == rest.first() && self.0.contains_key(&path[..path.len().min(depth + 1)])
        };
        let reexport = self.0[module].iter().filter(|it| it.len() > depth).find(is_reexport);
        reexport.map_or(module, |path| self.home(path))
    }

    /// Which file or folder uses which of its siblings.
    fn between_siblings(&self) -> BTreeSet<(String, String)> {
        let mut edges = BTreeSet::new();
        for (from, items) in &self.0 {
            for to in items.iter().map(|item| self.home(item)) {
                if let Some(fork) = from.iter().zip(to).position(|(from, to)| from != to) {
                    edges.insert((from[..=fork].join("/"), to[..=fork].join("/")));
                }
            }
        }
        edges
    }
}

/// The paths after `use`, and others that start at `crate` or `super`, outside unit tests.
fn paths_in(source: &str, module: &[String]) -> Vec<ItemPath> {
    let source = source.replace("\r\n", "\n");
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join(" ").replace("(in crate", "(").replace("::", " :: ");
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_' && c != ':';
    let spaced: String = code
        .chars()
        .flat_map(|c| if is_separator(c) { vec![' ', c, ' '] } else { vec![c] })
        .collect();
    let (mut tokens, mut paths) = (&spaced.split_whitespace().collect::<Vec<_>>()[..], Vec::new());
    loop {
        tokens = match tokens {
            ["use", tree @ ..] | tree @ ["crate" | "super", "::", ..] => {
                expand(tree, module.to_vec(), &mut paths)
            }
            [_, rest @ ..] => rest,
            [] => return paths,
        };
    }
}

/// Adds each path of a tree such as `a::{b, c::d}`, and gives the tokens after it.
fn expand<'a>(tree: &'a [&'a str], mut path: ItemPath, paths: &mut Vec<ItemPath>) -> &'a [&'a str] {
    let [first, after @ ..] = tree else { return tree };
    let mut rest = after;
    match *first {
        "{" => loop {
            rest = match rest {
                ["}", rest @ ..] => return rest,
                [] => return rest,
                [",", rest @ ..] | ["as", _, rest @ ..] => rest,
                branch => expand(branch, path.clone(), paths),
            };
        },
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "self" => {}
        name => path.push(name.to_owned()),
    }
    if let ["::", rest @ ..] = rest {
        return expand(rest, path, paths);
    }
    paths.push(path);
    rest
}

/// Drops the edges that lead into or out of no other, until only cycles are left.
fn cycles(mut edges: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| used.contains(from) && users.contains(to));
        if edges.len() == before {
            return edges;
        }
    }
}

#[test]
fn a_module_imports_only_those_above_it_in_the_manual() {
    let manual = fs::read_to_string(project_path("docs/architecture.md")).unwrap();
    let rows =
        manual.lines().filter_map(|row| row.strip_prefix("| `src/")?.split(['/', '.']).next());
    let rows: Vec<_> = rows.collect();
    let row = |module: &str| {
        rows.iter().position(|it| *it == module).unwrap_or_else(|| panic!("{module} has no row"))
    };
    let edges = Imports::of_crate().between_siblings();
    assert!(edges.contains(&("session".into(), "syntax".into())));
    for (from, to) in edges.iter().filter(|(from, _)| !from.contains('/')) {
        assert!(row(to) < row(from), "{from} imports {to}");
    }
}

#[test]
fn the_files_of_a_folder_import_each_other_in_no_cycle() {
    assert_eq!(cycles(Imports::of_crate().between_siblings()), BTreeSet::new());
}

#[test]
fn a_cycle_is_found_through_groups_and_reexports() {
    let files = [
        ("", ""),
        ("a", "pub use one::One;"),
        ("a/one", "use super::{two::{self, Two}, leaf};"),
        ("a/two", "fn f() { crate::a::One::new() }"),
        ("a/leaf", "// use super::one;"),
    ];
    let imports = files.map(|(name, source)| {
        let module: ItemPath = name.split_terminator('/').map(str::to_owned).collect();
        (module.clone(), paths_in(source, &module))
    });
    let expected = [("a/one".into(), "a/two".into()), ("a/two".into(), "a/one".into())];
    assert_eq!(cycles(Imports(imports.into()).between_siblings()), expected.into());
}
