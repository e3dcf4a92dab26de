//! The languages whose sources can be built, and the usual tools for each.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

/// This program checks the syntax of others, and reports an error as GCC would.
const PYTHON_CHECK: &str = "\
import sys
for name in sys.argv[1:]:
    try:
        compile(open(name, 'rb').read(), name, 'exec')
    except (SyntaxError, ValueError) as e:
        line, column = getattr(e, 'lineno', 0) or 1, getattr(e, 'offset', 0) or 1
        text = '%s:%d:%d: error: %s: %s' % (name, line, column, type(e).__name__, e.args[0])
        sys.stderr.buffer.write(text.encode())
        sys.exit(1)";
/// This program prints the interpreter, a file of its library, and its other folders of packages.
const PYTHON_LOCATION: &str = "\
import os, sys
packages = [p for p in sys.path if p.endswith('-packages') and not p.startswith(sys.prefix + os.sep)]
sys.stdout.buffer.write('\\n'.join([sys.executable, os.__file__] + packages + ['']).encode())";

/// The warnings that may explain why a program fails.
const WARNINGS: &[&str] = &["-Wreturn-type", "-Wformat", "-Wuninitialized", "-Warray-bounds"];
/// `javac` starts quickly with these flags, and writes its messages in English and UTF-8.
const JAVAC_FLAGS: &[&str] = &[
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-J-XX:-UsePerfData",
    "-J-Duser.language=en",
    "-J-Dfile.encoding=UTF-8",
    "-J-Dstderr.encoding=UTF-8",
    "-J-Dsun.stderr.encoding=UTF-8",
];
/// On Windows, the size of the stack is set in the executable.
const STACK_FLAGS: &[&str] = if cfg!(windows) { &["-Wl,--stack,268435456"] } else { &[] };

/// GCC for Windows lacks the sanitizers' libraries, so there a finding is only a crash.
const SANITIZERS: &[&str] = if cfg!(windows) {
    &[
        "-O1",
        "-g",
        "-D_GLIBCXX_ASSERTIONS",
        "-fsanitize=undefined",
        "-fsanitize-undefined-trap-on-error",
    ]
} else {
    &[
        "-O1",
        "-g",
        "-D_GLIBCXX_ASSERTIONS",
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SourceLanguage {
    C,
    Cpp,
    Python,
    Java,
    Rust,
}

/// What a tool says of its own installation.
#[derive(Default)]
pub(super) struct Location {
    /// The real program, which may not be the one that `PATH` finds.
    pub(super) command: Option<PathBuf>,
    pub(super) other_paths: Vec<PathBuf>,
    pub(super) packages: Vec<PathBuf>,
}

impl SourceLanguage {
    pub(super) const COUNT: usize = 5;

    pub(super) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Some(match extension.to_ascii_lowercase().to_str()? {
            "c" if extension == "C" => Self::Cpp,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "py" => Self::Python,
            "java" => Self::Java,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Rust => "Rust",
        }
    }

    /// The names of the language's compilers. The first that works is used.
    pub(super) fn compilers(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gcc", "cc", "clang"],
            Self::Cpp => &["g++", "c++", "clang++"],
            Self::Python => &["python3", "python", "py"],
            Self::Java => &["javac"],
            Self::Rust => &["rustc"],
        }
    }

    /// The arguments that make one of the language's tools say where it is installed.
    pub(super) fn location_query(self, tool: &str) -> &'static [&'static str] {
        match self {
            Self::C | Self::Cpp => &["-v"],
            Self::Python => &["-c", PYTHON_LOCATION],
            Self::Java if tool == "javac" => &["-J-XshowSettings:properties", "-version"],
            Self::Java => &["-XshowSettings:properties", "-version"],
            Self::Rust => &["--print=sysroot"],
        }
    }

    /// Reads the tool's answer to [`Self::location_query`].
    pub(super) fn location(self, tool: &str, answer: &str) -> Location {
        let mut paths = answer.lines().map(PathBuf::from);
        let after = |label| answer.lines().find_map(|line| line.trim().strip_prefix(label));
        let tool_in = |folder: &Path| folder.join(format!("{tool}{EXE_SUFFIX}"));
        match self {
            // A wrapper around these compilers may add flags that they need, so it stays in use.
            Self::C | Self::Cpp => {
                let gcc = after("COLLECT_LTO_WRAPPER=").map(PathBuf::from);
                let clang = after("InstalledDir: ").map(|folder| Path::new(folder).join("clang"));
                Location {
                    other_paths: gcc.into_iter().chain(clang).collect(),
                    ..Location::default()
                }
            }
            Self::Python => Location {
                command: paths.next(),
                other_paths: paths.next().into_iter().collect(),
                packages: paths.filter(|folder| folder.is_absolute() && folder.is_dir()).collect(),
            },
            Self::Java => {
                let home = after("java.home = ").map(PathBuf::from);
                let command = home.as_ref().map(|home| tool_in(&home.join("bin")));
                Location { command, other_paths: home.into_iter().collect(), ..Location::default() }
            }
            Self::Rust => {
                let command = paths.next().map(|sysroot| tool_in(&sysroot.join("bin")));
                Location { command, ..Location::default() }
            }
        }
    }

    /// The file name and the source of a program that prints `ok`.
    pub(super) fn trial_program(self) -> (&'static str, &'static str) {
        match self {
            Self::C => {
                ("trial.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }")
            }
            Self::Cpp => (
                "trial.cpp",
                "#include <cstdio>\n#include <new>\nint main() { delete new int(puts(\"ok\")); }",
            ),
            Self::Python => ("trial.py", "import math, random\nprint('ok')"),
            Self::Java => (
                "Main.java",
                "class Main { public static void main(String[] a) { System.out.println(\"ok\"); } }",
            ),
            Self::Rust => ("trial.rs", "fn main() { println!(\"ok\") }"),
        }
    }

    /// The compiler's arguments. The first of the `files` is the main one.
    pub(super) fn arguments<'a>(
        self,
        files: &[&'a str],
        output: &'a str,
        sanitize: bool,
    ) -> Vec<&'a str> {
        match self {
            Self::C | Self::Cpp => {
                let language = if self == Self::C { "-xc" } else { "-xc++" };
                let flags = ["-O2", "-DONLINE_JUDGE", "-ftabstop=1", "-o", output, language];
                let checks = if sanitize { SANITIZERS } else { &[] };
                [&flags, WARNINGS, STACK_FLAGS, files, &["-lm"], checks].concat()
            }
            Self::Python => [&["-c", PYTHON_CHECK], files].concat(),
            Self::Java => {
                [JAVAC_FLAGS, &["-nowarn", "-encoding", "UTF-8", "-d", "."], files].concat()
            }
            Self::Rust => {
                let flags = ["-O", "-Awarnings", "--error-format=short", "--cfg=ONLINE_JUDGE"];
                let checks: &[_] = if sanitize { &["-Cdebug-assertions"] } else { &[] };
                [&flags, checks, &["--crate-name=main", "-o", output, files[0]]].concat()
            }
        }
    }
}
