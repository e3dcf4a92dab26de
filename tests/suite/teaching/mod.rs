//! `rbc gen --out` and `rbc grade`.

mod data;
mod exercises;
mod solutions;

use serde_json::Value;

use crate::support::Finished;

/// The rows of a sheet in JSON.
fn rows(run: &Finished) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each as `student verdict passed/total`.
fn grades(run: &Finished) -> Vec<String> {
    let grade = |row: Value| {
        let [student, verdict] = ["student", "verdict"].map(|key| row[key].as_str().unwrap());
        format!("{student} {verdict} {}/{}", row["passed"], row["total"])
    };
    rows(run).into_iter().map(grade).collect()
}
