//! The installed tools of one language, and how they build a source.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use super::command::{Program, ProgramRun, find_program};
use super::compilation::{BUILD_LIMITS, Compilation};
use super::error::BuildError;
use super::exit::Exit;
use super::imports::folder_of;
use super::java::JavaNames;
use super::language::SourceLanguage;
use super::process::{Keep, Stop};
use super::rejection::main_line;
use super::sandbox::{Confinement, Installation, Sandbox};
use super::source::{Source, SourceText};
use super::workspace::Workspace;
use crate::language::tr;

/// A quick start, a deep stack, a heap within the memory limit, a point in decimal numbers, and UTF-8.
const JAVA_FLAGS: &[&str] = &[
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xss64m",
    "-Xmx512m",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Djava.io.tmpdir=.",
    "-DONLINE_JUDGE=true",
    "-cp",
    ".",
];

pub(super) struct Toolchain {
    language: SourceLanguage,
    compiler: PathBuf,
    /// The `java` that runs the classes. Other languages have `None`.
    runtime: Option<PathBuf>,
    sanitize: bool,
    pub(super) confinement: Option<Confinement>,
}

impl Toolchain {
    /// Gives `None` if there is no such compiler, or only a version manager's stand-in for it.
    pub(super) fn find(
        language: SourceLanguage,
        compiler: &str,
        sanitize: bool,
        sandbox: Option<&Sandbox>,
    ) -> Result<Option<Self>, Stop> {
        let mut installation = Installation::default();
        let Some(compiler) = locate(language, compiler, &mut installation)? else {
            return Ok(None);
        };
        let runtime = match language {
            SourceLanguage::Java => {
                // A `java` that does not answer is used all the same, so that the trial shows why.
                let java = locate(language, "java", &mut installation)?;
                let java = java.or_else(|| find_program("java".as_ref())).unwrap_or("java".into());
                installation.paths.push(java.clone());
                Some(java)
            }
            SourceLanguage::C | SourceLanguage::Cpp | SourceLanguage::Python => None,
            SourceLanguage::Rust => {
                // rustc links with `cc`.
                locate(SourceLanguage::C, "cc", &mut installation)?;
                None
            }
        };
        let confinement = sandbox.map(|sandbox| sandbox.confinement(&installation));
        Ok(Some(Self { language, compiler, runtime, sanitize, confinement }))
    }

    /// Builds and runs a program that is known to be right. The error says how that failed.
    pub(super) fn try_out(&self) -> Result<(), String> {
        let (file_name, text) = self.language.trial_program();
        let main = SourceText { name: file_name.into(), text: text.into(), is_linked: false };
        let source = Source::of_one_file(self.language, main);
        let run = self.build(&source).and_then(|program| Ok(program.run("", BUILD_LIMITS)?));
        let run = run.map_err(|error| main_line(&error.to_string()).to_owned())?;
        // Java writes some of its failures to standard output.
        let message = run.stderr + &run.stdout;
        match run.status {
            Some(exit) if exit.success() && message.lines().any(|line| line == "ok") => Ok(()),
            _ if !message.trim().is_empty() => Err(main_line(&message).to_owned()),
            Some(exit) => Err(tr!("it printed nothing, and {exit}", exit)),
            None => Err(tr!("it did not end").to_owned()),
        }
    }

    pub(super) fn build(&self, source: &Source) -> Result<Program, BuildError> {
        let workspace = Workspace::new(self.confinement.clone())?;
        let compile_as = |main: &str| {
            Compilation::new(&self.compiler, self.sanitize, source, main, &workspace)?.run()
        };
        let (name, arguments, compiled) = match self.language {
            SourceLanguage::C | SourceLanguage::Cpp | SourceLanguage::Rust => {
                let main = &source.main().name;
                let (folder, file) = main.split_at(folder_of(main).len());
                let compiled = compile_as(&(folder.to_owned() + &name_for_compiler(file)))?;
                let executable = workspace.folder().join(&compiled.executable);
                // A confined linker may not change permissions.
                #[cfg(unix)]
                std::fs::set_permissions(
                    &executable,
                    std::os::unix::fs::PermissionsExt::from_mode(0o700),
                )?;
                (executable, Vec::new(), compiled)
            }
            SourceLanguage::Python => {
                // Under its own name, a `random.py` would import itself.
                let has_main = source.files[1..].iter().any(|file| file.name == "main.py");
                let main = if has_main { "__main__.py" } else { "main.py" };
                (self.compiler.clone(), vec![main.into()], compile_as(main)?)
            }
            SourceLanguage::Java => {
                let JavaNames { file_stem, main_class } = JavaNames::of(&source.main().text);
                if file_stem.len() > 200 {
                    return Err(BuildError::rejected(tr!("the class's name is too long")));
                }
                let compiled = compile_as(&format!("{file_stem}.java"))?;
                let no_main = || BuildError::rejected(tr!("no class has a `main` method"));
                let main_class = main_class.ok_or_else(no_main)?;
                let arguments = JAVA_FLAGS.iter().map(OsString::from).chain([main_class.into()]);
                (self.runtime.clone().unwrap_or_default(), arguments.collect(), compiled)
            }
        };
        let mut program = Program::new(name.into(), arguments).in_workspace(workspace);
        program.may_hide_bad_index =
            matches!(self.language, SourceLanguage::C | SourceLanguage::Cpp) && !self.sanitize;
        program.remarks = compiled.remarks;
        Ok(program)
    }
}

/// Asks a tool where it is installed, and gives the command that runs it.
///
/// The tool gets nobody's source here, so it is not confined. That is needed because what `PATH`
/// finds is often the stand-in of a version manager, which reads the home folder and starts slowly.
fn locate(
    language: SourceLanguage,
    tool: &str,
    installation: &mut Installation,
) -> Result<Option<PathBuf>, Stop> {
    let workspace = Workspace::new(None)?;
    let mut query = workspace.command(tool.as_ref());
    query.args(language.location_query(tool));
    let run = match ProgramRun::of(query, &[], BUILD_LIMITS, Keep::Start) {
        Ok(run) if run.status.is_some_and(Exit::success) => run,
        Err(stop) if !is_missing_program(&stop) => return Err(stop),
        _ => return Ok(None),
    };
    let location = language.location(tool, &(run.stdout + &run.stderr));
    let command = (location.command.filter(|command| command.is_file()))
        .or_else(|| find_program(tool.as_ref()).and_then(|found| std::path::absolute(found).ok()))
        .unwrap_or_else(|| tool.into());
    installation.paths.extend([command.clone()].into_iter().chain(location.other_paths));
    installation.packages.extend(location.packages);
    Ok(Some(command))
}

fn is_missing_program(stop: &Stop) -> bool {
    use io::ErrorKind::{NotFound, PermissionDenied};
    matches!(stop, Stop::CannotRun(error) if matches!(error.kind(), NotFound | PermissionDenied))
}

/// The source's own name as far as possible, since the compiler's messages show it.
fn name_for_compiler(file_name: &str) -> String {
    // These characters would start a flag.
    let name = file_name.trim_start_matches(['-', '@']);
    // GCC for Windows gets its arguments in the system's code page.
    name.replace(|character: char| cfg!(windows) && !character.is_ascii(), "_")
}
