//! Duels, actions without a tank, and bots in saved scripts.

use std::collections::HashSet;
use std::fs;

use super::converse;
use crate::support::Folder;

/// A bot that stands until second 3, and then drives ahead.
const LATE: &str = "WAIT 3\n$me MOVE\n";
/// `Player` faces `Foe` from six cells away, and is in the row of the centre.
const FACING: &str = ":board off\nDUEL\nPlayer 0 60 0\nFoe 60 60 180\n";

fn folder() -> Folder {
    let folder = Folder::new().with("idle.rbc", "PRINT $me\n").with("gun.rbc", "$me SHOOT\n");
    for name in ["lib", "out/deep"] {
        fs::create_dir_all(folder.path(name)).unwrap();
    }
    folder.with("lib/late.rbc", LATE)
}

#[test]
fn a_duel_ends_by_a_hit_or_by_the_centre() {
    for (bot, orders, verdict) in [
        ("idle", "SHOOT; WAIT 3", "you win: Foe is destroyed"),
        ("gun", "WAIT 3", "you lose: Player is destroyed"),
        ("gun", "SHOOT\nWAIT\nWAIT\nWAIT", "a draw: both tanks are destroyed"),
        // It arrives after 50 + 40 + 30 + 20 + 10, although no bot makes the clock stop.
        (
            "idle",
            "MOVE; WAIT 6\nSTOP; WAIT 99",
            "you lose: both survive; total distance from the centre: Player 150, Foe 0",
        ),
        (
            "idle",
            "END",
            "you lose: both survive; total distance from the centre: Player 1,800, Foe 0",
        ),
        ("idle", "WAIT 30\nSHOOT\nWAIT", "you win: Foe is destroyed"),
        ("idle", "DEF play() { SHOOT; WAIT 3 }\nplay()", "you win: Foe is destroyed"),
    ] {
        let shown = converse(&folder(), &[], &format!("{FACING}BOT Foe \"{bot}.rbc\"\n{orders}"));
        assert!(shown.contains(verdict) && !shown.contains("error"), "{shown}");
    }
}

#[test]
fn a_line_that_breaks_a_rule_of_the_duel_changes_nothing() {
    for (line, complaint) in [
        ("SHOOT; TURN 90; SHOOT", "only once per second"),
        ("WHILE TRUE { Player SHOOT }", "only once per second"),
        ("WHILE TRUE { WAIT }", "after second 30"),
        ("31 MOVE", "after second 30"),
        ("Third 0 0 0", "only two tanks"),
    ] {
        let input = format!("{FACING}BOT Foe \"idle.rbc\"\n{line}\nPRINT [time(), shots()]\nSHOOT");
        let shown = converse(&folder(), &[], &input);
        assert!(shown.contains(complaint) && shown.contains("\n[0, []]\n"), "{shown}");
        assert_eq!(shown.matches("\nerror").count(), 1, "{shown}");
    }
}

#[test]
fn each_duel_has_a_new_start_which_follows_from_the_seed() {
    let starts = |seed| {
        let shown = converse(&folder(), &["--seed", seed], &":fight\n:undo\n".repeat(5));
        shown
            .lines()
            .filter(|line| line.contains("Player starts"))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert_eq!(starts("1").iter().collect::<HashSet<_>>().len(), 5);
    assert_eq!(starts("1"), starts("1"));
    assert_ne!(starts("1"), starts("2"));
}

#[test]
fn a_saved_duel_goes_on_as_a_duel() {
    let folder = folder();
    converse(&folder, &[], ":fight idle\nWAIT 2\nSHOOT\n:save duel.rbc");
    let shown = converse(&folder, &["duel.rbc"], "SHOOT\n:rewind 1\nSHOOT");
    assert!(shown.contains("Second 2 of 30") && shown.contains("Second 1 of 30"), "{shown}");
    assert_eq!(shown.matches("only once per second").count(), 1, "{shown}");
    let edited = folder.read("duel.rbc") + "Player SHOOT\n";
    let shown = converse(&folder.with("edited.rbc", edited), &["edited.rbc"], "SHOOT");
    assert!(
        shown.contains("only once per second") && shown.contains("nothing from the file was kept"),
        "{shown}"
    );
}

#[test]
fn a_script_saved_in_another_folder_finds_its_bots() {
    let folder = folder().with("lib/setup.rbc", "C 50 50 0\nBOT C \"late.rbc\"\n");
    let input = "A 0 0 0\nB 0 20 0\nD 0 40 0\nE 0 90 0\nF 0 100 0\n:load lib/setup.rbc\n\
                 BOT A \"lib/late.rbc\"  # typed\nLET $name = late\n\
                 IF TRUE { BOT B \"lib/{$name}.rbc\" }\nBOT D $given\nBOT E sitter\nWAIT 5\n\
                 PRINT [x(A), x(B), x(C), x(D)]\n:save out/deep/a.rbc\n:save lib/b.rbc\n:save c.rbc";
    let shown = converse(&folder, &["--set", "given=lib/late.rbc"], input);
    assert!(shown.contains("\n[20, 20, 70, 20]\n") && !shown.contains("warning"), "{shown}");
    for script in ["out/deep/a.rbc", "lib/b.rbc", "c.rbc"] {
        assert!(folder.rbc(&["run", script]).output().starts_with("[20, 20, 70, 20]\n"));
    }
    assert!(folder.read("out/deep/a.rbc").contains("BOT A \"../../lib/late.rbc\"  # typed\n"));
}

#[test]
fn save_warns_of_a_line_whose_paths_it_cannot_rewrite() {
    let input = "A 0 0 0\nB 50 50 0\nDEF give($tank, $bot) { BOT $tank $bot }\n\
                 give(A, sitter)\ngive(B, \"idle.rbc\")\n:save here.rbc\n:save out/there.rbc";
    let shown = converse(&folder(), &[], input);
    let (here, there) = shown.split_once(":save out").unwrap();
    assert!(!here.contains("warning") && there.contains("`$bot` gives in line 3"), "{shown}");
}

#[test]
fn fight_takes_back_nothing_but_orders_after_a_fault() {
    let folder = folder().with("bad.rbc", "PRINT 1 / time()\nPRINT $me\n");
    let input =
        "A 0 0 0\nB 50 50 0\nBOT B \"bad.rbc\"\nLET $n = 7\nWAIT\n:fight\n$n\n:load bad.rbc";
    let shown = converse(&folder, &[], input);
    for expected in ["before its `BOT` line", "`:undo 4` undoes it", "\n7\n", "`:fight bad.rbc`"] {
        assert!(shown.contains(expected), "{shown}");
    }
}

#[test]
fn a_duel_takes_orders_only_from_its_second_tank_to_its_first_hit() {
    let folder = Folder::new().with("late.rbc", "2 $me SHOOT");
    let typed = "DUEL\nA 0 0 90\nA SHOOT\nB 0 100 270\nBOT B \"late.rbc\"\nSHOOT\n\
        WAIT 5; TURN -90; MOVE\nWAIT 5\n";
    let session = folder.pipe(&["repl"], typed);
    let said = session.stdout + &session.stderr;
    for part in ["before it has both tanks", "ignored", "both tanks are destroyed"] {
        assert!(said.contains(part), "{said}");
    }
}
