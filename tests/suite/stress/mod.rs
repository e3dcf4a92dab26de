//! `rbc gen` and `rbc stress`.

mod generate;
mod given;
mod guesses;
mod mistakes;
#[cfg(unix)]
mod processes;
mod report;
#[cfg(unix)]
mod restraint;
mod rules;
mod usage;

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Finished, Folder, example};

const KINDS: [&str; 3] = ["message", "tournament", "battle"];
/// No test waits for a limit of this many seconds, so none depends on the machine's speed.
pub(crate) const AMPLE: &str = "300";

/// The solutions in `planted/`.
pub(crate) static PLANTED: LazyLock<String> =
    LazyLock::new(|| example("planted", "tests/suite/stress/planted/main.rs"));

/// Searches until it finds a mistake.
fn stress(folder: &Folder, kind: &str, flags: &[&str], command: &[&str]) -> Finished {
    let timeout: &[_] = if flags.contains(&"--timeout") { &[] } else { &["--timeout", AMPLE] };
    folder.rbc(&[&["stress", kind, "--seconds", AMPLE], timeout, flags, &["--"], command].concat())
}

/// The same, as JSON.
fn examine(folder: &Folder, kind: &str, flags: &[&str], command: &[&str]) -> Value {
    let flags = [&["--format", "json", "--timeout", AMPLE], flags].concat();
    let run = stress(folder, kind, &flags, command);
    let object: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:#?}"));
    assert_eq!(run.status, i32::from(object["verdict"] != "clean"), "{run:#?}");
    object
}

/// For each finding, the ids of its causes with blanks between them.
fn causes(examination: &Value) -> Vec<String> {
    let ids = |finding: &Value| {
        let causes = finding["causes"].as_array().unwrap().iter();
        causes.map(|cause| cause["id"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    examination["findings"].as_array().unwrap().iter().map(ids).collect()
}

fn generate(kind: &str, size: &str, cases: u32, seed: i64) -> String {
    let (cases, seed) = (cases.to_string(), seed.to_string());
    Folder::new().rbc(&["gen", kind, "--size", size, "--cases", &cases, "--seed", &seed]).output()
}

/// What a planted solution prints; `None` if it crashes.
pub(crate) fn planted(arguments: &[&str], input: &str) -> Option<String> {
    let run = crate::support::finish(Command::new(&*PLANTED).args(arguments), input.as_bytes());
    (run.status == 0).then_some(run.stdout)
}
