//! `rbc export`.

use proptest::prelude::*;

use crate::support::{Folder, pipe, seeded};

/// Five battles of tanks that act at random.
const RANDOM_BATTLES: &str = r#"
REPEAT 5 {
  FOR $i IN 0 TO random(1, 4) { TANK "T{$i}" (10 * $i) (10 * random(0, 2)) (90 * random(0, 3)) }
  REPEAT random(0, 25) {
    LET $tank = choose([T0, T1] + tanks())
    LET $roll = random(1, 5)
    IF $roll == 1 { $tank MOVE } ELSE IF $roll == 2 { WAIT random(0, 3) }
    IF $roll == 3 { (time() + 1) $tank STOP; SHOOT }
    IF $roll > 3 { $tank TURN 90 * random(-9, 9); SHOOT }
  }
  END
}"#;

/// The JSON of each battle, without the places in the source, and without those of the survivors,
/// who may drive on in a last `WAIT` that contest input cannot hold.
fn battles(json: &str) -> Vec<String> {
    let without_line =
        |part: &str| part.trim_start_matches(|c: char| c.is_ascii_digit()).to_owned();
    let results = json.lines().map(|battle| battle.split_once("\"tanks\":").unwrap().0);
    results.map(|battle| battle.split("\"line\":").map(without_line).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_exported_battle_has_the_same_hits_and_result(seed in 0..i64::MAX) {
        let script = format!("SEED {seed}{RANDOM_BATTLES}");
        let exported = pipe(&["export", "-"], &script);
        prop_assert_eq!(exported.status, 0);
        let [played, replayed] = [&script, &exported.stdout].map(|it| pipe(&["--format", "json"], it).output());
        prop_assert_eq!(battles(&played).len(), 5);
        prop_assert_eq!(battles(&played), battles(&replayed));
    }
}

#[test]
fn quiet_battles_are_exported_as_legal_input_and_nothing_else_is() {
    let script = "PRINT 1\na rock b rock\nEND\nA 0 0 0\nWAIT 2\nA TURN 450; SHOOT\nEND QUIET";
    let exported = pipe(&["export", "-"], script).output();
    assert_eq!(exported, "1 2\nA 0 0 0\n2 A TURN 90\n2 A SHOOT\n0 0\n");
    assert_eq!(pipe(&["check", "--contest"], exported).output(), "");
}

#[test]
fn what_the_contest_would_refuse_is_a_warning() {
    for (script, reason) in [
        ("T1 0 0 0\nT1 MOVE", "1 to 10 ASCII letters"),
        ("A 0 0 0\n31 A MOVE", "not 31"),
        ("A 0 0 0", "orders is from 1 to 1000, not 0"),
        ("A 0 0 0\nB 10 0 0\nA MOVE\n2 A STOP", "contest_tanks_meet"),
    ] {
        let complaint = pipe(&["export", "-"], script).complaint(0);
        assert!(
            complaint
                .split_whitespace()
                .filter(|it| *it != "│")
                .collect::<Vec<_>>()
                .join(" ")
                .contains(reason),
            "{complaint}"
        );
    }
}

#[test]
fn a_meeting_after_the_exported_battle_ends_is_no_warning() {
    let exported = pipe(&["export", "-"], "A 0 0 0\nB 20 0 0\nA MOVE\nWAIT 5").output();
    assert_eq!(pipe(&["check", "--contest"], exported).output(), "");
}

#[test]
fn a_script_without_a_battle_is_refused() {
    assert!(pipe(&["export", "-"], "PRINT 1").complaint(2).contains("has no battle"));
}

#[test]
fn a_name_that_would_be_read_back_as_another_is_refused() {
    let refused = pipe(&["export", "-"], "TANK \"Ｑ\" 0 0 90");
    assert_eq!((refused.status, refused.stdout.as_str()), (2, ""));
    assert!(refused.stderr.starts_with("error: cannot export the tank `Ｑ`"), "{refused:?}");
}

#[test]
fn a_file_is_written_only_if_the_whole_script_runs() {
    let (folder, battle) = (Folder::new().with("judge.in", "old"), "A 0 0 0\nA MOVE\nEND\n");
    let export = |script: &str| folder.pipe(&["export", "-", "-o", "judge.in"], script);
    export(&format!("{battle}PRINT 1 / 0")).complaint(1);
    export("PRINT 1").complaint(2);
    assert_eq!(folder.read("judge.in"), "old");
    assert_eq!(export(battle).complaint(0), "wrote 1 battle to `judge.in`\n");
    assert_eq!(folder.read("judge.in"), "1 1\nA 0 0 0\n0 A MOVE\n0 0\n");
    assert_eq!(pipe(&["export", "-", "-o", "-"], battle).output(), folder.read("judge.in"));
}
