//! The bots in `scripts/bots`.

use std::fs;

use super::{counts, table};
use crate::support::{Folder, has_tool, project_path};

/// As `rbc bots` lists them.
const TANKS: [&str; 5] = ["sitter", "wanderer", "hunter", "sniper", "oracle"];
const THROWERS: [&str; 5] = ["stone", "copycat", "counter", "learner", "reader"];

/// Keeps as far from its foe as it can without being hit.
const FLEEING: &str = "
DEF safety($way) {
  LET $foe = foes()[0]
  IMAGINE {
    REPEAT 4 { $foe TURN 90; SHOOT }
    $me TURN $way - facing($me); MOVE
    WAIT 1
    IF len(tanks()) < 2 { RETURN -1 }
    RETURN abs(x($me) - x($foe)) + abs(y($me) - y($foe))
  }
}
WHILE TRUE {
  $me TURN sort([0, 90, 180, 270], safety)[-1] - facing($me); MOVE
  WAIT 1
}";

#[test]
fn every_file_is_listed_from_the_weakest_to_the_strongest() {
    let listing = Folder::new().rbc(&["bots"]).output();
    for (game, bots) in [("battle", TANKS), ("tournament", THROWERS)] {
        let listed: Vec<_> = listing.split_whitespace().filter(|it| bots.contains(it)).collect();
        assert_eq!(listed, bots);
        let files = fs::read_dir(project_path("scripts/bots").join(game)).unwrap();
        assert_eq!(files.count(), bots.len());
    }
}

#[test]
fn each_beats_the_one_before_it_without_a_fault() {
    for (game, games, bots) in [("battle", 40, TANKS), ("tournament", 1, THROWERS)] {
        for [weaker, stronger] in bots.array_windows() {
            let rows =
                table(&Folder::new(), &format!("{game} {weaker} {stronger} --games {games}"));
            let [wins, losses, _, faults] = counts(&rows[*stronger]);
            assert!(wins > losses && faults + counts(&rows[*weaker])[3] == 0, "{rows:#?}");
        }
    }
}

#[test]
fn oracle_scores_at_least_85_percent_against_each_other_tank_and_one_that_flees() {
    let folder = Folder::new().with("fleeing.rbc", FLEEING);
    let others = TANKS[..4].join(" ");
    let mut rows =
        table(&folder, &format!("battle oracle --games 8 --against fleeing.rbc {others}"));
    rows.remove("oracle");
    assert_eq!(rows.len(), 5);
    for row in rows.values() {
        assert!(row["score"].as_f64().unwrap() <= 0.15 && row["faults"] == 0, "{row}");
    }
}

#[test]
fn the_tanks_play_alone_in_a_crowd_and_on_one_crossing() {
    let script = "
FOR $places IN [[[0, 0]], [[0, 0], [120, 10], [50, 120], [60, 60]], [[50, 60], [70, 60]]] {
  BATTLE
  FOR [$x, $y] IN $places { TANK \"T{$x}\" $x $y 0 }
  IF len($places) == 2 {
    T50 MOVE
    T70 TURN 180; MOVE
    WAIT 1
  }
  FOR $tank IN tanks() { BOT $tank $bot }
  END QUIET
}";
    for bot in TANKS {
        assert_eq!(
            Folder::new().pipe(&["run", "--set", &format!("bot={bot}")], script).output(),
            ""
        );
    }
}

#[test]
fn check_has_nothing_to_say_of_them() {
    let bots = project_path("scripts/bots");
    Folder::new().rbc(&["check", "--deny-warnings", bots.to_str().unwrap()]).output();
}

#[test]
fn the_python_bots_beat_the_weakest_of_their_games() {
    if !has_tool("python3") {
        return;
    }
    for (name, arguments, expected) in [
        ("gunner", "battle gunner.py sitter --games 2", [2, 0, 0, 0]),
        ("follower", "tournament follower.py stone --games 1", [1000, 0, 0, 0]),
    ] {
        let source = fs::read(project_path(&format!("scripts/bots/python/{name}.py"))).unwrap();
        let folder = Folder::new().with(&format!("{name}.py"), source);
        assert_eq!(counts(&table(&folder, &format!("{arguments} --timeout 30"))[name]), expected);
    }
}
