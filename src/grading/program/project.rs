//! Gathers the files that a source includes, imports or has to be linked with.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{self, Path, PathBuf};

use super::error::BuildError;
use super::helpers::has_main;
use super::imports::{self, C_EXTENSIONS, folder_of, is_header, within_folder};
use super::java::package_of;
use super::language::SourceLanguage;
use super::source::{Source, SourceText};
use super::text::{SOURCE_LIMIT, read_text, too_large};
use crate::source::{Encoding, SOURCE_EXTENSIONS, has_extension};

/// Whose files lie beside a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Neighbours {
    /// They are the user's, so the source may use any of them.
    Users,
    /// They are one student's, so the source may use any but a link. That also holds for so many
    /// folders above its own.
    Students { folders_above: usize },
    /// They are a whole class's, so the source may use only headers that are no classmate's.
    Classmates,
}

/// Each name is a path from the root, with `/` between its parts.
pub(super) struct Project<'a> {
    main: &'a Path,
    root: PathBuf,
    encoding: Encoding,
    neighbours: Neighbours,
    source: Source,
    /// For each name that has been tried, its index in the source if it was taken.
    tried: HashMap<String, Option<usize>>,
}

/// How sure it is that a program needs a file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    /// The text names it.
    Named,
    /// It may define something that is used, unless it is a program itself.
    Guessed,
}

impl<'a> Project<'a> {
    pub(super) fn read(
        main: &'a Path,
        language: SourceLanguage,
        encoding: Encoding,
        neighbours: Neighbours,
    ) -> Result<Source, BuildError> {
        let text = read_text(main, language, encoding)?;
        let folder = path::absolute(main)?.with_file_name("");
        let folders = folders_from_root(&folder, language, &text, neighbours);
        let root =
            folder.ancestors().nth(folders.matches('/').count()).unwrap_or(&folder).to_owned();
        let name = folders + &main.file_name().unwrap_or_default().to_string_lossy();
        let tried = HashMap::from([(name.clone(), Some(0))]);
        let source = Source::of_one_file(language, SourceText { name, text, is_linked: false });
        let mut project = Self { main, root, encoding, neighbours, source, tried };
        let mut done = 0;
        while done < project.source.files.len() {
            project.add_needs_of(done)?;
            done += 1;
        }
        Ok(project.source.without_shared_folder())
    }

    fn add_needs_of(&mut self, index: usize) -> Result<(), BuildError> {
        let (language, SourceText { name, text, .. }) =
            (self.source.language, &self.source.files[index]);
        if matches!(language, SourceLanguage::C | SourceLanguage::Cpp) {
            let folder = folder_of(name).to_owned();
            return imports::includes(text)
                .iter()
                .try_for_each(|header| self.include(&folder, header));
        }
        let need = if language == SourceLanguage::Java { Need::Guessed } else { Need::Named };
        let names = imports::candidates(language, name, text);
        names.iter().try_for_each(|name| self.add(name, need).map(drop))
    }

    /// Follows an `#include` in a file of this folder, as the usual settings of an IDE would.
    fn include(&mut self, folder: &str, written: &str) -> Result<(), BuildError> {
        for (index, folder) in self.usual_folders(folder, "include/").into_iter().enumerate() {
            let Some(name) = within_folder(&format!("{folder}{written}")) else { continue };
            let is_new = !self.tried.contains_key(&name);
            if self.add(&name, Need::Named)? {
                self.source.include_folders.extend((index > 0).then_some(folder));
                return if is_new && is_header(name.as_ref()) {
                    self.link_for(&name)
                } else {
                    Ok(())
                };
            }
        }
        Ok(())
    }

    /// Adds the source that is named like the header, or else all those that include it.
    fn link_for(&mut self, header: &str) -> Result<(), BuildError> {
        let is_named_alike = |name: &str| {
            let [one, other] =
                [name, header].map(|file| Path::new(file).file_stem().unwrap_or_default());
            one.eq_ignore_ascii_case(other)
        };
        let folders = BTreeSet::from(self.usual_folders(folder_of(header), "src/"));
        let mut sources: Vec<_> = folders.iter().flat_map(|folder| self.names_in(folder)).collect();
        // A compiler would take `-` or `@` for the start of a flag.
        sources.retain(|name| {
            has_extension(name.as_ref(), C_EXTENSIONS)
                && !name.rsplit('/').take(2).any(|part| part.starts_with(['-', '@']))
        });
        sources.sort_by_key(|name| SourceLanguage::of(name.as_ref()) != Some(self.source.language));
        for name in sources.iter().filter(|name| is_named_alike(name)) {
            if self.add(name, Need::Guessed)? {
                return Ok(());
            }
        }
        for name in &sources {
            let text = self.find(name).and_then(|path| self.text_of(&path).ok());
            if imports::includes(&text.unwrap_or_default())
                .iter()
                .any(|included| is_named_alike(included))
            {
                self.add(name, Need::Guessed)?;
            }
        }
        Ok(())
    }

    /// This folder, the main file's, and the subfolder of that name in that one and in the root.
    fn usual_folders(&self, first: &str, subfolder: &str) -> [String; 4] {
        let main = folder_of(&self.source.main().name);
        [first.into(), main.into(), format!("{main}{subfolder}"), subfolder.into()]
    }

    /// Gives whether the source has the file now.
    fn add(&mut self, name: &str, need: Need) -> Result<bool, BuildError> {
        let language = self.source.language;
        if let Some(&taken) =
            self.tried.get(name).filter(|file| file.is_some() || need == Need::Guessed)
        {
            if let Some(index) = taken.filter(|_| need == Need::Named) {
                self.source.files[index].is_linked &= language == SourceLanguage::Python;
            }
            return Ok(taken.is_some());
        }
        let text = self.find(name).map(|path| self.text_of(&path)).transpose()?;
        let text = text.filter(|text| need == Need::Named || !has_main(language, text));
        self.tried.insert(name.to_owned(), text.as_ref().map(|_| self.source.files.len()));
        let Some(text) = text else { return Ok(false) };
        let is_linked = need == Need::Guessed || language == SourceLanguage::Python;
        self.source.files.push(SourceText { name: name.to_owned(), text, is_linked });
        let size: usize = self.source.files.iter().map(|file| file.text.len()).sum();
        if size as u64 > SOURCE_LIMIT { Err(too_large()) } else { Ok(true) }
    }

    /// The file of this name, if it may be used. On Windows, a header's name may be in any letter case.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let name = if self.root.join(name).is_file() || !is_header(name.as_ref()) {
            name.to_owned()
        } else {
            self.names_in(folder_of(name))
                .into_iter()
                .find(|found| found.eq_ignore_ascii_case(name))?
        };
        let file = self.root.join(&name);
        let mut parts = Path::new(&name).ancestors().filter(|part| *part != Path::new(""));
        let is_link = parts.any(|part| self.root.join(part).is_symlink());
        let is_classmates =
            |source: PathBuf| source.file_name() != self.main.file_name() && source.exists();
        let is_allowed = match self.neighbours {
            Neighbours::Users => true,
            Neighbours::Students { .. } => !is_link,
            Neighbours::Classmates => {
                !is_link
                    && !name.contains(path::is_separator)
                    && is_header(&file)
                    && !SOURCE_EXTENSIONS
                        .iter()
                        .any(|extension| is_classmates(file.with_extension(extension)))
            }
        };
        (is_allowed && file.is_file()).then_some(file)
    }

    fn names_in(&self, folder: &str) -> BTreeSet<String> {
        let entries = fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten();
        entries
            .filter_map(|entry| Some(format!("{folder}{}", entry.file_name().to_str()?)))
            .collect()
    }

    fn text_of(&self, path: &Path) -> Result<String, BuildError> {
        read_text(path, self.source.language, self.encoding)
    }
}

/// The way from the project's root to the main file's `folder`: a Java package, or for C the one
/// folder, such as `src/`, beside which the headers may lie.
fn folders_from_root(
    folder: &Path,
    language: SourceLanguage,
    text: &str,
    neighbours: Neighbours,
) -> String {
    let is_plain = |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let names = match language {
        SourceLanguage::Java => package_of(text),
        SourceLanguage::C | SourceLanguage::Cpp => {
            folder.file_name().and_then(|name| name.to_str()).filter(is_plain).into_iter().collect()
        }
        SourceLanguage::Python | SourceLanguage::Rust => Vec::new(),
    };
    let is_allowed = match neighbours {
        Neighbours::Users => true,
        Neighbours::Students { folders_above } => names.len() <= folders_above,
        Neighbours::Classmates => false,
    };
    let folders: String = names.iter().flat_map(|name| [name, "/"]).collect();
    if is_allowed && folder.ends_with(&folders) { folders } else { String::new() }
}
