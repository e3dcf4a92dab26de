//! The languages whose sources can be built, and the usual tools for each.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

/// This program checks the syntax of another.
const PYTHON_CHECK: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/// This program prints the interpreter, a file of its library, and its other folders of packages.
const PYTHON_LOCATION: &str = "\
import os, sys
packages = [p for p in sys.path if p.endswith('-packages') and not p.startswith(sys.prefix + os.sep)]
sys.stdout.buffer.write('\\n'.join([sys.executable, os.__file__] + packages + ['']).encode())";

/// GCC for Windows lacks the sanitizers' libraries, so there a finding is only a crash.
const SANITIZERS: [&str; 2] = if cfg!(windows) {
    ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]
} else {
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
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

    /// The first that works is used.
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

    /// Flags to try in turn. Judges differ in their standards, and old ones still have `gets`.
    pub(super) fn dialects(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::C => &[&[], &["-std=gnu99", "-fpermissive"]],
            Self::Cpp => &[&["-std=gnu++17"], &["-std=gnu++11"], &["-std=gnu++2a"]],
            Self::Rust => &[&["--edition=2021"], &["--edition=2024"]],
            Self::Python | Self::Java => &[&[]],
        }
    }

    /// The compiler's arguments. Warnings are off, so that its message starts with an error.
    pub(super) fn arguments<'a>(
        self,
        file: &'a str,
        output: &'a str,
        sanitize: bool,
    ) -> Vec<&'a str> {
        let mut arguments = match self {
            Self::C | Self::Cpp => {
                let language = if self == Self::C { "-xc" } else { "-xc++" };
                vec!["-O2", "-w", "-DONLINE_JUDGE", "-o", output, language, file, "-lm"]
            }
            Self::Python => vec!["-c", PYTHON_CHECK, file],
            Self::Java => {
                vec!["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"]
                    .into_iter()
                    .chain(["-nowarn", "-encoding", "UTF-8", "-d", ".", file])
                    .collect()
            }
            Self::Rust => {
                vec![
                    "-O",
                    "-Awarnings",
                    "--cfg=ONLINE_JUDGE",
                    "--crate-name=main",
                    "-o",
                    output,
                    file,
                ]
            }
        };
        match self {
            Self::C | Self::Cpp if sanitize => {
                arguments.extend(["-O1", "-g", "-D_GLIBCXX_ASSERTIONS"]);
                arguments.extend(SANITIZERS);
            }
            Self::Rust if sanitize => arguments.push("-Cdebug-assertions"),
            _ => {}
        }
        arguments
    }
}
