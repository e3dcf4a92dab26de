//! What the command line cannot reach: a battle that is still open, and a caller with no recorder.

use std::io;

use serde_json::{Value, json};

use super::{Recording, Scene, replay_page};
use crate::diagnostic::SourceFile;
use crate::interpreter::{Happening, Outcome};
use crate::runner::{Listeners, Options, Report, Session};

struct Latest(Option<Recording>);

impl Report for Latest {
    fn outcome(&mut self, _: Outcome) -> io::Result<()> {
        Ok(())
    }

    fn happening(&mut self, happening: Happening) -> io::Result<()> {
        match (happening, &mut self.0) {
            (Happening::BattleOpened(case), _) => self.0 = Some(Recording::new(case.clone())),
            (_, Some(battle)) => battle.note(happening),
            (_, None) => {}
        }
        Ok(())
    }
}

/// An error ends the reporting before the end of the script can close the battle.
fn left_open(script: &str) -> Recording {
    let (script, mut latest) = (format!("{script}\nEXPECT FALSE"), Latest(None));
    let (file, ignore) = (SourceFile::named("<test>"), &mut drop);
    let listeners = &mut Listeners::new(&mut latest, ignore);
    assert!(Session::run(&Options::new(), &file, &mut script.as_bytes(), listeners).is_ok());
    latest.0.expect("a battle was opened")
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

#[test]
fn the_limits_hold_without_a_recorder() {
    assert_eq!(
        replay_page(&[left_open("A 0 0 0\nREPEAT 10000 { A STOP }")]).unwrap_err(),
        "case 1 has more than 10,000 events, too many for a useful replay"
    );
    assert_eq!(replay_page(&[]).unwrap_err(), "there is no battle to replay");
}
