//! Confines a program that the user did not write, and its compiler.
//!
//! A confined command can read the system, its toolchain and its scratch folder, and can write only
//! that folder. It cannot use the network, or act on a process that it did not start.
//!
//! The restrictions cannot be lifted, so rbc does not apply them to itself. It runs itself again
//! with [`HIDDEN_COMMAND`], and that process restricts itself and then executes the command.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux;
mod readable;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod unsupported;

use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use std::{env, fs, io};

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
use linux as system;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
use unsupported as system;

/// The arguments after this one are `TOKEN SCRATCH READABLE… -- [PROGRAM ARGUMENT…]`.
const HIDDEN_COMMAND: &str = "--confine-and-run";
/// The user's other environment variables may hold passwords, and are not passed on.
const INHERITED_VARIABLES: [&str; 6] =
    ["LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LD_LIBRARY_PATH"];

/// The hidden command writes this before the reason why it could not start a program. Programs
/// never see the token, so their own standard error cannot be taken for such a reason.
static FAILURE_TOKEN: LazyLock<String> =
    LazyLock::new(|| format!("{:016x}", RandomState::new().hash_one(HIDDEN_COMMAND)));

pub(super) struct Sandbox {
    rbc: PathBuf,
    /// No program may read these canonical paths, even if they lie in a folder of the system.
    private: Vec<PathBuf>,
}

/// Where a compiler or an interpreter is installed.
#[derive(Default)]
pub(super) struct Installation {
    /// Some of its files, or folders that belong to it entirely. Its commands come first.
    pub(super) paths: Vec<PathBuf>,
    /// Python's folders of packages that lie outside the installation.
    pub(super) packages: Vec<PathBuf>,
}

/// What one program and its compiler may read, and the environment that they get.
#[derive(Clone, Debug)]
pub(super) struct Confinement {
    rbc: PathBuf,
    readable: Vec<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
}

impl Sandbox {
    /// The home folder and the folder for temporary files are private too.
    pub(super) fn new(private: &[&Path]) -> io::Result<Self> {
        let private = private.iter().map(PathBuf::from).chain(env::home_dir());
        let private = private.chain([env::temp_dir()]).flat_map(fs::canonicalize).collect();
        Ok(Self { rbc: env::current_exe()?, private })
    }

    pub(super) fn confinement(&self, installation: &Installation) -> Confinement {
        let readable = readable::paths(installation, &self.private);
        let search_path = readable::search_path(installation, &readable);
        let inherited = INHERITED_VARIABLES.map(|name| Some((name, env::var_os(name)?)));
        let lists = [("PATH", &search_path), ("PYTHONPATH", &installation.packages)]
            .map(|(name, folders)| Some((name, env::join_paths(folders).ok()?)));
        let variables = inherited.into_iter().chain(lists).flatten().collect();
        Confinement { rbc: self.rbc.clone(), readable, variables }
    }
}

impl Confinement {
    /// Lets a program that is not in its scratch folder read its own file.
    pub(super) fn with_file(mut self, file: PathBuf) -> Self {
        self.readable.push(file);
        self
    }

    /// Gives a command to which the program and its arguments are still to be added. Without them
    /// it only tries the restrictions.
    pub(super) fn launcher(&self, scratch: &Path) -> Command {
        let mut command = Command::new(&self.rbc);
        command.args([HIDDEN_COMMAND, &FAILURE_TOKEN]).arg(scratch).args(&self.readable).arg("--");
        command.env_clear().envs(self.variables.iter().cloned()).env("HOME", scratch);
        command
    }
}

/// Why the hidden command could not start its program, if this standard error says so.
pub(super) fn start_failure(stderr: &[u8]) -> Option<io::Error> {
    let reason = String::from_utf8_lossy(stderr.strip_prefix(FAILURE_TOKEN.as_bytes())?);
    Some(reason.parse().map_or_else(|_| io::Error::other(&*reason), io::Error::from_raw_os_error))
}

/// Gives `None` unless this process was started with the hidden command.
pub(crate) fn run_hidden_command() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == HIDDEN_COMMAND)?;
    let (token, scratch) = (arguments.next()?, PathBuf::from(arguments.next()?));
    let readable = arguments.by_ref().take_while(|argument| argument != OsStr::new("--"));
    let readable: Vec<_> = readable.map(PathBuf::from).collect();
    let command: Vec<_> = arguments.collect();
    let Err(error) = system::confine_and_execute(&scratch, &readable, &command) else {
        return Some(ExitCode::SUCCESS);
    };
    let reason = error.raw_os_error().map_or_else(|| error.to_string(), |code| code.to_string());
    eprint!("{}{reason}", token.display());
    Some(ExitCode::FAILURE)
}
