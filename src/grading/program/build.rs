//! Makes programs of files: builds a source in a scratch folder, or takes an executable as it is.
//!
//! A source is blamed only if a trial program builds and runs in the same way.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use super::command::{Limits, Program, ProgramRun, find_program};
use super::error::{BrokenToolchain, BuildError};
use super::file::ProgramFile;
use super::language::SourceLanguage;
use super::process::{Keep, Stop};
use super::sandbox::{Confinement, Installation, Sandbox};
use super::script::{BadInterpreter, interpreter_of, usable_interpreter};
use super::signals::Signals;
use super::source::Source;
use super::toolchain::Toolchain;
use super::workspace::Workspace;
use crate::language::tr;

/// Threads may share a builder. It finds and tries each language's tools only once.
#[derive(Default)]
pub(crate) struct Builder {
    /// Adds the address and undefined-behaviour sanitizers to C and C++, and overflow checks to Rust.
    pub(crate) sanitize: bool,
    sandbox: Option<Sandbox>,
    toolchains: [OnceLock<Result<Toolchain, BrokenToolchain>>; SourceLanguage::COUNT],
}

impl Builder {
    /// Makes a builder whose programs and compilers cannot read `private`, or anything else that is
    /// not a part of the system or of their toolchain. It fails if this system cannot confine them.
    pub(crate) fn confining(private: &[&Path]) -> Result<Self, Stop> {
        let (sandbox, workspace) = (Sandbox::new(private)?, Workspace::new(None)?);
        let trial = sandbox.confinement(&Installation::default()).launcher(workspace.folder());
        let limits = Limits { time: Duration::from_mins(1), output: 1 };
        match ProgramRun::of(trial, &[], limits, Keep::Start)?.status {
            Some(exit) if exit.success() => Ok(Self { sandbox: Some(sandbox), ..Self::default() }),
            _ => Err(std::io::Error::other(tr!("a test of the sandbox failed")).into()),
        }
    }

    /// The program runs in a scratch folder of its own, so the files that it writes disturb nobody.
    pub(crate) fn build(&self, file: &ProgramFile) -> Result<Program, BuildError> {
        let built = match file {
            ProgramFile::Source(source) => self.compile(source),
            ProgramFile::Executable(path) => self.take_executable(path),
        };
        // Ctrl-C also makes a trial fail.
        if Signals::is_interrupted() { Err(Stop::Interrupted.into()) } else { built }
    }

    pub(crate) fn confines(&self) -> bool {
        self.sandbox.is_some()
    }

    /// The languages that were needed so far and do not work.
    pub(crate) fn broken_toolchains(&self) -> impl Iterator<Item = &BrokenToolchain> {
        let broken = self.toolchains.iter().filter_map(|slot| slot.get()?.as_ref().err());
        broken.filter(|_| !Signals::is_interrupted())
    }

    fn compile(&self, source: &Source) -> Result<Program, BuildError> {
        let (language, slot) = (source.language, &self.toolchains[source.language as usize]);
        let is_trial_old = slot.get().is_some();
        let toolchain = slot.get_or_init(|| self.find_toolchain(language)).as_ref();
        let toolchain = toolchain.map_err(|broken| BuildError::BrokenToolchain(broken.clone()))?;
        match toolchain.build(source) {
            // The machine may have changed since that trial, as when its disk has filled up.
            Err(BuildError::Rejected(_))
                if is_trial_old && let Err(failure) = toolchain.try_out() =>
            {
                let trial_failure = Some(failure);
                Err(BuildError::BrokenToolchain(BrokenToolchain { language, trial_failure }))
            }
            built => built,
        }
    }

    fn take_executable(&self, path: &Path) -> Result<Program, BuildError> {
        let interpreter = usable_interpreter(path).map_err(BuildError::BadInterpreter)?;
        let confine = |sandbox| confinement_for(interpreter.as_deref(), sandbox);
        let confinement = self.sandbox.as_ref().map(confine).transpose()?;
        let workspace =
            Workspace::new(confinement.map(|confinement| confinement.with_file(path.into())))?;
        Ok(Program::new(path.into(), Vec::new()).in_workspace(workspace))
    }

    /// Takes the first of the language's compilers that passes the trial.
    fn find_toolchain(&self, language: SourceLanguage) -> Result<Toolchain, BrokenToolchain> {
        let mut trial_failure = None;
        for compiler in language.compilers() {
            let found = Toolchain::find(language, compiler, self.sanitize, self.sandbox.as_ref());
            let failure = match found {
                Ok(None) => continue,
                Ok(Some(toolchain)) => match toolchain.try_out() {
                    Ok(()) => return Ok(toolchain),
                    Err(failure) => failure,
                },
                Err(stop) => stop.to_string(),
            };
            trial_failure.get_or_insert(failure);
        }
        Err(BrokenToolchain { language, trial_failure })
    }
}

/// A script's author chooses its `#!` line. So only the name in it counts, and what becomes
/// readable is the user's own program of that name.
fn confinement_for(
    interpreter: Option<&str>,
    sandbox: &Sandbox,
) -> Result<Confinement, BuildError> {
    let name = interpreter.and_then(|path| Path::new(path).file_name()?.to_str()).unwrap_or("");
    let Some(found) = find_program(name.as_ref()).filter(|_| !name.is_empty()) else {
        return Ok(sandbox.confinement(&Installation::default()));
    };
    let is_python = name
        .trim_end_matches(|character: char| character.is_ascii_digit() || character == '.')
        == "python";
    // A version manager's stand-in is a script that reads the home folder.
    let is_stand_in = interpreter_of(&found).is_some() && !found.starts_with("/usr");
    let confinement = if is_python {
        let python = Toolchain::find(SourceLanguage::Python, name, false, Some(sandbox))?;
        python.and_then(|python| python.confinement)
    } else {
        let installation = Installation { paths: vec![found], packages: Vec::new() };
        (!is_stand_in).then(|| sandbox.confinement(&installation))
    };
    confinement.ok_or_else(|| BuildError::BadInterpreter(BadInterpreter(name.to_owned())))
}
