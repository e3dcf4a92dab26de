//! Help and fixes: what `check` offers for a mistake must be right, or absent.

mod newcomers;
mod offers;
mod safety;
mod typos;

use serde_json::Value;

use crate::support::Folder;

/// Many scripts in one folder, so that one run of the binary checks them all.
struct Batch {
    folder: Folder,
    count: usize,
}

impl Batch {
    fn new(scripts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let empty = Self { folder: Folder::new(), count: 0 };
        scripts.into_iter().fold(empty, |Self { folder, count }, script| Self {
            folder: folder.with(&format!("{count}.rbc"), script.as_ref()),
            count: count + 1,
        })
    }

    /// The diagnostics of each script.
    fn check(&self, flags: &[&str]) -> Vec<Vec<Value>> {
        let command = ["check", "--format", "json", "--max-steps", "2000", "."];
        let finished = self.folder.rbc(&[&command, flags].concat());
        assert!(finished.status <= 1, "{finished:?}");
        let mut found = vec![Vec::new(); self.count];
        for line in finished.stdout.lines() {
            let diagnostic: Value = serde_json::from_str(line).unwrap();
            let number =
                diagnostic["file"].as_str().unwrap().trim_matches(|c: char| !c.is_numeric());
            found[number.parse::<usize>().unwrap()].push(diagnostic);
        }
        found
    }

    /// Each script after `check --fix`.
    fn fixed(&self) -> Vec<String> {
        self.check(&["--fix"]);
        (0..self.count).map(|number| self.folder.read(&format!("{number}.rbc"))).collect()
    }
}
