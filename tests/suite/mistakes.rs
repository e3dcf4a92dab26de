//! Each file in `tests/mistakes` holds one mistake, and its snapshot is what the user sees.

use std::fs;

use crate::support::{Folder, project_path};

#[test]
fn each_mistake_is_one_diagnostic_that_matches_its_snapshot() {
    let folder = project_path("tests/mistakes");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        let file = path.file_name().unwrap().to_str().unwrap();
        let Some(name) = file.strip_suffix(".rbc") else { continue };
        let mut arguments = vec!["check", "--deny-warnings", file];
        arguments.extend(name.starts_with("contest").then_some("--contest"));
        let shown = Folder::new().with(file, fs::read(&path).unwrap()).rbc(&arguments).complaint(1);
        assert_eq!(shown.matches("[rbc::").count(), 1, "{shown}");
        insta::assert_snapshot!(name, shown);
    }
}
