//! What the command line cannot reach: a battle that is still open.

use serde_json::{Value, json};

use super::Scene;
use crate::diagnostic::SourceFile;
use crate::report::{Recorder, Recording, RecordingLimits};
use crate::session::{Options, Session};

/// An error ends the reporting before the end of the script can close the battle.
fn left_open(script: &str) -> Recording {
    let (script, mut latest) =
        (format!("{script}\nEXPECT FALSE"), Recorder::new(None, RecordingLimits::PAGE));
    let file = SourceFile::named("<test>");
    assert!(Session::run(&Options::new(), &file, &mut script.as_bytes(), &mut latest).is_ok());
    latest.battles.pop().expect("a battle was opened")
}

#[test]
fn an_open_battle_is_drawn_up_to_its_clock() {
    let battle = left_open("A 0 0 0\nA MOVE; SHOOT\nWAIT 2");
    let scene = serde_json::to_value(Scene::of(&battle)).unwrap();
    assert_eq!((&scene["end"], &scene["result"]), (&json!(12), &Value::Null));
    assert_eq!(
        scene["tanks"][0]["keyframes"][3],
        json!({"entry": 3, "time": 12, "x": 120, "y": 0, "facing": 0})
    );
    let shot = &scene["shots"][0];
    assert_eq!(
        (&shot["to"], &shot["gone"]),
        (&json!({"time": 12, "x": 240, "y": 0}), &Value::Null)
    );
}
