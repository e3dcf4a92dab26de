//! `rbc gen --out` and `rbc grade`.

mod data;
mod exercises;
mod solutions;

use serde_json::Value;

use crate::support::{Finished, json_lines};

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
