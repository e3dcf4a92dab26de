//! Runs the real binary, in a folder of its own.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub(crate) const RBC: &str = env!("CARGO_BIN_EXE_rbc");

pub(crate) fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Applies the edits as an editor would, from the last to the first.
pub(crate) fn with_edits(script: &str, fix: &Value) -> String {
    let offset = |line: &Value, column: &Value| {
        let [line, column] =
            [line, column].map(|it| usize::try_from(it.as_u64().unwrap() - 1).unwrap());
        script.split_inclusive('\n').take(line).flat_map(str::chars).count() + column
    };
    let mut text: Vec<_> = script.chars().collect();
    for edit in fix["edits"].as_array().unwrap().iter().rev() {
        let range =
            offset(&edit["line"], &edit["column"])..offset(&edit["end_line"], &edit["end_column"]);
        text.splice(range, edit["text"].as_str().unwrap().chars());
    }
    String::from_iter(text)
}

/// Whether to run a test that needs this tool. With `RBC_TEST_ALL_TOOLS` set, none is skipped.
pub(crate) fn has_tool(name: &str) -> bool {
    env::var_os("RBC_TEST_ALL_TOOLS").is_some()
        || Command::new(name).arg("--version").output().is_ok_and(|it| it.status.success())
}

/// Whether to run a test that needs the sandbox. With `RBC_TEST_ALL_TOOLS` set, none is skipped.
pub(crate) fn has_sandbox() -> bool {
    static HAS_SANDBOX: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    let refuses = || {
        let run = Folder::new().with("a.c", "").rbc(&["league", "battle", "a.c", "--games", "1"]);
        run.stderr.contains("--no-sandbox")
    };
    cfg!(target_os = "linux")
        && *HAS_SANDBOX.get_or_init(|| env::var_os("RBC_TEST_ALL_TOOLS").is_some() || !refuses())
}

/// The program of one of the package's examples, which cargo builds for some test commands only.
///
/// Under Wine there is no compiler, so `RBC_TEST_EXAMPLES` names a folder that has them built.
pub(crate) fn example(name: &str, source: &str) -> String {
    let file = format!("{name}{EXE_SUFFIX}");
    if let Ok(folder) = env::var("RBC_TEST_EXAMPLES") {
        return format!("{folder}/{file}");
    }
    let folder = env!("CARGO_TARGET_TMPDIR");
    let workshop = tempfile::tempdir_in(folder).unwrap();
    let built = workshop.path().join(&file);
    let status = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--edition=2024", "-Copt-level=1", "-o"])
        .args([&built, &project_path(source)])
        .status();
    assert!(status.unwrap().success());
    // Another test process may be running the old one.
    let program = format!("{folder}/{file}");
    fs::rename(built, &program).unwrap();
    program
}

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2729), failure_persistence: None, ..Config::default() }
}

#[derive(Debug)]
pub(crate) struct Finished {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Finished {
    /// The output of a run that must have gone well and said nothing else.
    #[track_caller]
    pub(crate) fn output(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""), "{self:#?}");
        self.stdout
    }

    /// The standard error of a run that must have ended with this status.
    #[track_caller]
    pub(crate) fn complaint(self, status: i32) -> String {
        assert_eq!(self.status, status, "{self:#?}");
        self.stderr
    }
}

pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Adds a file that the system can start, which runs this command.
    pub(crate) fn with_program(self, name: &str, command: &[&str]) -> Self {
        let command = format!("\"{}\"", command.join("\" \""));
        #[cfg(windows)]
        return self.with(&format!("{name}.bat"), format!("@{command}\r\n"));
        #[cfg(unix)]
        return self.with_shell_script(name, &format!("exec {command}"));
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        self.command_of(RBC, arguments)
    }

    fn command_of(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("RBC_LANG", "en")
            .env("RBC_HISTORY", self.path(".history"));
        for setting in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "NO_GRAPHICS"] {
            command.env_remove(setting);
        }
        command
    }

    pub(crate) fn rbc(&self, arguments: &[&str]) -> Finished {
        self.pipe(arguments, "")
    }

    /// The exit status when nobody reads standard output.
    pub(crate) fn status_with_closed_pipe(&self, arguments: &[&str]) -> i32 {
        let (_, writer) = std::io::pipe().unwrap();
        self.command(arguments).stdout(writer).output().unwrap().status.code().unwrap()
    }

    pub(crate) fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Finished {
        finish(&mut self.command(arguments), input.as_ref())
    }
}

#[cfg(unix)]
impl Folder {
    pub(crate) fn with_shell_script(self, name: &str, script: &str) -> Self {
        // A file that this process has had open for writing may be busy for a while.
        let folder = self.with(name, format!("#!/bin/sh\n{script}\n"));
        folder.shell(&format!("cp '{name}' .copy; chmod +x .copy; mv .copy '{name}'")).output();
        folder
    }

    /// Runs shell commands, with `rbc` on the `PATH`.
    pub(crate) fn shell(&self, commands: &str) -> Finished {
        let script = format!("PATH=\"${{0%/*}}:$PATH\"\n{commands}");
        finish(&mut self.command_of("sh", &["-c", &script, RBC]), b"")
    }

    /// Runs the binary as a user whom permissions bind, which root is not.
    pub(crate) fn rbc_unprivileged(&self, arguments: &[&str]) -> Finished {
        use std::os::unix::process::CommandExt;
        const NOBODY: u32 = 65534;
        if !rustix::process::geteuid().is_root() {
            return self.rbc(arguments);
        }
        // That user may have no way into the build folder.
        self.shell(r#"ln -f "$0" .rbc 2>/dev/null || cp "$0" .rbc; chmod a+rx . .rbc"#).output();
        finish(self.command_of(self.path(".rbc"), arguments).uid(NOBODY).gid(NOBODY), b"")
    }
}

/// Runs the binary with this standard input.
pub(crate) fn pipe(arguments: &[&str], input: impl AsRef<[u8]>) -> Finished {
    Folder::new().pipe(arguments, input)
}

pub(crate) fn finish(command: &mut Command, input: &[u8]) -> Finished {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // It may stop reading early, which is its right.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    Finished {
        status: output.status.code().expect("no signal ends it"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[track_caller]
pub(crate) fn wait_for(condition: impl Fn() -> bool) {
    for _ in 0..3000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}

/// The language of a page of the manual.
pub(crate) fn language_of(page: &Path) -> &'static str {
    if page.to_string_lossy().ends_with(".zh.md") { "zh" } else { "en" }
}

/// A page's data, with only the English of each text that it holds in both languages.
pub(crate) fn in_english(data: Value) -> Value {
    match data {
        Value::Object(mut texts) if texts.contains_key("zh") => texts["en"].take(),
        Value::Object(object) => {
            object.into_iter().map(|(key, it)| (key, in_english(it))).collect()
        }
        Value::Array(items) => items.into_iter().map(in_english).collect(),
        _ => data,
    }
}
