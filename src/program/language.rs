//! The languages whose sources can be built, and the usual tools for each.

use std::path::Path;

/// Checks the syntax, and tells the real interpreter: a version manager's stand-in starts slowly.
const PYTHON_CHECK: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(sys.executable.encode())";

/// GCC for Windows lacks the sanitizers' libraries, so there a finding is only a crash.
const SANITIZERS: [&str; 2] = if cfg!(windows) {
    ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]
} else {
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Python,
    Java,
    Rust,
}

impl Language {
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

    pub(super) fn version_flag(self) -> &'static str {
        if self == Self::Java { "-version" } else { "--version" }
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
            Self::Java => vec!["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn"]
                .into_iter()
                .chain(["-encoding", "UTF-8", "-d", ".", file])
                .collect(),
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
