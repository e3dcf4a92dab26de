//! Makes a program of a file: builds a source in a scratch folder, or takes an executable as it is.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path};
use std::process::Command;
use std::time::Duration;

use super::command::{Limits, Program, ProgramRun, is_executable};
use super::exit::Exit;
use super::java::JavaNames;
use super::language::Language;
use super::process::{Keep, Stop};
use super::script::has_crlf_interpreter;
use crate::source::Encoding;

const BUILD_LIMITS: Limits = Limits { time: Duration::from_mins(1), output: 1 << 20 };
const SOURCE_LIMIT: u64 = 16 << 20;
/// Leaks harm no contest solution.
const VARIABLES: &[(&str, &str)] = &[("ONLINE_JUDGE", "1"), ("ASAN_OPTIONS", "detect_leaks=0")];
/// A quick start, a deep stack, a heap within the memory limit, and a point in decimal numbers.
const JAVA_FLAGS: &[&str] = &[
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xss64m",
    "-Xmx512m",
    "-Duser.language=en",
    "-Duser.country=US",
    "-DONLINE_JUDGE=true",
    "-cp",
    ".",
];

#[derive(Clone, Copy, Default)]
pub(crate) struct BuildOptions {
    /// Adds the address and undefined-behaviour sanitizers to C and C++, and overflow checks to Rust.
    pub(crate) sanitize: bool,
    /// That of a source which is not UTF-8.
    pub(crate) encoding: Encoding,
}

#[derive(Debug)]
pub(crate) enum BuildError {
    /// The source is at fault. This is the start of the compiler's message.
    Rejected(String),
    MissingCompiler(MissingCompiler),
    /// The file is neither a source nor an executable.
    NotAProgram,
    /// It is a script whose `#!` line ends in CRLF.
    CrlfInterpreter,
    Unreadable(io::Error),
    Stopped(Stop),
}

/// It is shown as a whole message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MissingCompiler(Language);

impl fmt::Display for MissingCompiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (language, tool) = (self.0.name(), self.0.compilers()[0]);
        write!(f, "{language} needs `{tool}`, which is not installed or does not work")
    }
}

impl<T: Into<Stop>> From<T> for BuildError {
    fn from(stop: T) -> Self {
        Self::Stopped(stop.into())
    }
}

/// The program runs in a scratch folder of its own, so the files that it writes disturb nobody.
pub(crate) fn prepare(path: &Path, options: BuildOptions) -> Result<Program, BuildError> {
    // Opening a FIFO would block.
    if !fs::metadata(path).map_err(BuildError::Unreadable)?.is_file() {
        return Err(BuildError::NotAProgram);
    }
    let scratch = tempfile::Builder::new().prefix("rbc-").tempdir()?;
    let program = match Language::of(path) {
        Some(language) => {
            let folder = &path::absolute(&scratch)?;
            let mut program = Build { language, folder, options }.run(path)?;
            program.may_hide_bad_index =
                matches!(language, Language::C | Language::Cpp) && !options.sanitize;
            program
        }
        None if !is_executable(path) => return Err(BuildError::NotAProgram),
        None if has_crlf_interpreter(path) => return Err(BuildError::CrlfInterpreter),
        None => Program::new(path::absolute(path)?.into(), Vec::new()),
    };
    Ok(program.in_folder(scratch, VARIABLES))
}

struct Build<'a> {
    language: Language,
    folder: &'a Path,
    options: BuildOptions,
}

impl Build<'_> {
    fn run(&self, path: &Path) -> Result<Program, BuildError> {
        let source = self.read(path)?;
        let compile_as = |file: &str| {
            fs::write(self.folder.join(file), &source)?;
            self.compile(file)
        };
        match self.language {
            Language::C | Language::Cpp | Language::Rust => {
                compile_as(&name_for_compiler(path))?;
                Ok(Program::new(self.folder.join(executable()).into(), Vec::new()))
            }
            Language::Python => {
                // Under its own name, a `random.py` would import itself.
                let interpreter = compile_as("main.py")?;
                Ok(Program::new(interpreter.into(), vec!["main.py".into()]))
            }
            Language::Java => {
                let names = JavaNames::of(&String::from_utf8_lossy(&source));
                let stem = names.file_stem.as_str();
                if stem.len() > 200 {
                    return Err(BuildError::Rejected("the class's name is too long".into()));
                }
                compile_as(&format!("{stem}.java"))?;
                let no_main = || BuildError::Rejected("no class has a `main` method".into());
                let main_class = names.main_class.ok_or_else(no_main)?;
                let flags = JAVA_FLAGS.iter().map(OsString::from);
                Ok(Program::new("java".into(), flags.chain([main_class.into()]).collect()))
            }
        }
    }

    /// The source in UTF-8. Bytes that fit no encoding are replaced, since most stand in comments.
    fn read(&self, path: &Path) -> Result<Vec<u8>, BuildError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(SOURCE_LIMIT + 1).read_to_end(&mut bytes))
            .map_err(BuildError::Unreadable)?;
        if bytes.len() as u64 > SOURCE_LIMIT {
            let message = format!("the source is larger than {} MiB", SOURCE_LIMIT >> 20);
            return Err(BuildError::Rejected(message));
        }
        let mut first_lines = bytes.split(|&byte| byte == b'\n').take(2);
        let names_its_encoding =
            first_lines.any(|it| it.starts_with(b"#") && it.windows(6).any(|it| it == b"coding"));
        if self.language == Language::Python && names_its_encoding {
            return Ok(bytes);
        }
        let text = self.options.encoding.unless_utf8(&bytes).decode(&bytes);
        Ok(String::from_utf8_lossy(&text).trim_start_matches('\u{feff}').into())
    }

    /// Gives the compiler's standard output.
    fn compile(&self, file: &str) -> Result<String, BuildError> {
        let output = executable();
        let arguments = self.language.arguments(file, &output, self.options.sanitize);
        for compiler in self.language.compilers() {
            let mut first_message = None;
            for dialect in self.language.dialects() {
                let Some(run) = self.call(compiler, &[dialect, &arguments[..]].concat())? else {
                    break;
                };
                let message = match run.status {
                    Some(exit) if exit.success() => {
                        return Ok(String::from_utf8_lossy(&run.stdout).into_owned());
                    }
                    Some(Exit::Status(_)) if !run.stderr.is_empty() => {
                        first_message.get_or_insert(run.stderr);
                        continue;
                    }
                    Some(exit) => format!("the compiler {exit}"),
                    None => format!("the build took over {} s", BUILD_LIMITS.time.as_secs()),
                };
                first_message.get_or_insert(message.into());
                break;
            }
            // A version manager's stand-in for a tool fails whatever the source is.
            if let Some(message) = first_message
                && let Some(check) = self.call(compiler, &[self.language.version_flag()])?
                && check.status.is_some_and(Exit::success)
            {
                // It quotes the source, whose line ends may be CRLF.
                let message = String::from_utf8_lossy(&message).replace("\r\n", "\n");
                return Err(BuildError::Rejected(message));
            }
        }
        Err(BuildError::MissingCompiler(MissingCompiler(self.language)))
    }

    /// `None` if there is no such tool.
    fn call(&self, tool: &str, arguments: &[&str]) -> Result<Option<ProgramRun>, Stop> {
        let mut command = Command::new(tool);
        command.args(arguments).current_dir(self.folder).envs(VARIABLES.iter().copied());
        // A compiler that is killed leaves its temporary files.
        command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, self.folder);
        match ProgramRun::of(command, &[], BUILD_LIMITS, Keep::Start) {
            Err(Stop::CannotRun(error))
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied
                ) =>
            {
                Ok(None)
            }
            run => run.map(Some),
        }
    }
}

/// The source's own name as far as possible, since the compiler's messages show it.
fn name_for_compiler(source: &Path) -> String {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    // These would start a flag.
    let name = name.trim_start_matches(['-', '@']);
    // GCC for Windows gets its arguments in the system's code page.
    name.replace(|it: char| cfg!(windows) && !it.is_ascii(), "_")
}

fn executable() -> String {
    format!("solution{EXE_SUFFIX}")
}
