//! `rbc gen --out` and `rbc grade`.

mod data;
mod downloads;
mod exercises;
mod fairness;
mod packages;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod sandbox;
mod sheets;
mod solutions;

use serde_json::Value;

use crate::support::{Finished, Folder, json_lines};

const FLAGS: &str = "--format json --seconds 0.001";

/// Two files of data, of which only the second has a letter that wraps round.
fn data() -> Folder {
    (Folder::new().with("data/1.in", "START\nMJQQT\nEND\nENDOFINPUT\n"))
        .with("data/2.in", "START\nBTWQI\nEND\nENDOFINPUT\n")
}

/// The rows of a sheet in JSON.
fn rows(run: &Finished) -> Vec<Value> {
    json_lines(&run.stdout)
}

/// Each as `student verdict passed/total`.
fn grades(run: &Finished) -> Vec<String> {
    let grade = |row: Value| {
        let [student, verdict] = ["student", "verdict"].map(|key| row[key].as_str().unwrap());
        format!("{student} {verdict} {}/{}", row["passed"], row["total"])
    };
    rows(run).into_iter().map(grade).collect()
}
