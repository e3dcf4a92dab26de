//! The scratch folder in which one program is built and run.

use std::ffi::OsStr;
use std::path::{self, Path};
use std::process::Command;
use std::{env, io};

use tempfile::TempDir;

use super::sandbox::Confinement;

/// Sources expect the first variable from a judge. Memory leaks harm no contest solution.
const VARIABLES: [(&str, &str); 2] = [("ONLINE_JUDGE", "1"), ("ASAN_OPTIONS", "detect_leaks=0")];

/// Dropping a workspace removes its folder.
#[derive(Debug)]
pub(super) struct Workspace {
    folder: TempDir,
    confinement: Option<Confinement>,
}

impl Workspace {
    pub(super) fn new(confinement: Option<Confinement>) -> io::Result<Self> {
        Ok(Self { folder: scratch_folder()?, confinement })
    }

    /// The path is absolute.
    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn command(&self, program: &OsStr) -> Command {
        let mut command = match &self.confinement {
            Some(confinement) => {
                let mut launcher = confinement.launcher(self.folder());
                launcher.arg(program);
                launcher
            }
            None => Command::new(program),
        };
        command.current_dir(self.folder()).envs(VARIABLES);
        // A compiler that is killed leaves its temporary files, which then go with the folder.
        command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, self.folder());
        command
    }
}

/// Makes a folder for a student's work, which other users of the machine cannot read.
pub(crate) fn scratch_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("rbc-").tempdir_in(path::absolute(env::temp_dir())?)
}
