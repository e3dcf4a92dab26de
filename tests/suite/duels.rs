//! `DUEL`: its rules, its result, and the tools that show it.

use rbc::{Options, Outcome};
use serde_json::json;

use crate::script::{assert_clean, errors, printed, prints, refuses};
use crate::support::{Folder, json_lines, pipe};

/// `Elk` is 60 from the centre and faces it. `Yak` is 40 from the centre, and out of the line of fire.
const APART: &str = "DUEL\nElk 0 60 0\nYak 80 80 90\n";
/// The tanks face each other, and a shot takes two seconds from one to the other.
const FACING: &str = "DUEL\nElk 20 10 0\nYak 60 10 180\n";

prints! {
    the_sole_survivor_wins_wherever_it_stands: format!("{FACING}Elk SHOOT") => "Elk\n";
    two_wrecks_draw: format!("{FACING}Elk SHOOT\n1 Yak SHOOT") => "NO WINNER!\n";
    the_survivor_nearer_to_the_centre_wins: APART => "Yak\n";
    equal_distances_draw: "DUEL\nElk 0 60 0\nYak 90 90 0" => "NO WINNER!\n";
    the_seconds_of_a_long_wait_all_count:
        format!("{APART}25 Elk MOVE\nWAIT 6\nPRINT x(Elk)") => "60\nYak\n";
    end_plays_through_second_30:
        format!("{APART}Yak MOVE\nEND\nPRINT [time(), y(Yak), winner()]") => "Elk\n[30, 120, Elk]\n";
    a_shot_of_second_30_still_lands: format!("{FACING}30 Elk SHOOT") => "Elk\n";
    each_tank_has_a_shot_in_each_second:
        format!("{APART}REPEAT 31 {{\nElk SHOOT\nYak SHOOT\nWAIT 1\n}}") => "Yak\n";
    winner_applies_the_centre_rule_to_what_is_imagined:
        format!("{APART}IMAGINE {{\nElk MOVE\n6 Elk STOP\nPRINT winner()\n}}\nPRINT winner()")
            => "Elk\nYak\nYak\n";
    imagine_is_free_of_the_rules:
        format!("{APART}IMAGINE {{\nOwl 0 0 0\nElk SHOOT; SHOOT\n40 Elk MOVE\nPRINT winner()\n}}\nElk SHOOT")
            => "NO WINNER!\nYak\n";
    the_next_battle_has_no_rules_of_a_duel:
        format!("{APART}END QUIET\nElk 0 60 0\nYak 80 80 90\nElk SHOOT; SHOOT") => "NO WINNER!\n";
    a_function_can_open_a_duel: "DEF open() { duel }\nopen()\nElk 0 60 0\nYak 80 80 90" => "Yak\n";
    duel_is_still_a_name:
        "DEF duel($duel) { RETURN $duel }\nduel 0 0 0\nduel MOVE\nPRINT duel([\nduel\n])\n\
         PRINT (duel IN\nduel\n)" => "[duel]\nTRUE\nduel\n";
    the_survivor_cannot_dodge_after_a_hit:
        format!("{FACING}Elk SHOOT\n1 Yak SHOOT\n2 Elk TURN 90; MOVE") => "NO WINNER!\n";
    a_comment_makes_no_duel: "BATTLE  # a duel\nElk 0 60 0\nYak 80 80 90" => "NO WINNER!\n";
}

refuses! {
    a_third_tank_is_refused: format!("{APART}Owl 0 0 0") => ["4 bot_rule"];
    a_missing_tank_is_reported_at_the_opener: "DUEL\nElk 0 0 0\nEND" => ["1 bot_rule"];
    an_order_needs_both_tanks: "DUEL\nElk 0 0 0\nElk MOVE\nYak 50 50 0" => ["3 bot_rule"];
    a_wait_needs_both_tanks: "DUEL\nElk 0 0 0\nWAIT 1" => ["3 bot_rule"];
    a_second_shot_is_refused: format!("{APART}2 Yak SHOOT\n2 Yak TURN 90\n2 Yak SHOOT") => ["6 bot_rule"];
    an_order_after_second_30_is_refused: format!("{APART}31 Elk MOVE") => ["4 bot_rule"];
    the_clock_stops_at_31: format!("{APART}WAIT 31\nWAIT 1") => ["5 bot_rule"];
    a_duel_cannot_open_inside_a_case: "Elk 0 0 0\nDUEL" => ["2 case_already_open"];
    a_duel_cannot_open_inside_imagine: "Elk 0 0 0\nIMAGINE { DUEL }" => ["2 misplaced_statement"];
}

#[test]
fn an_order_after_a_hit_is_a_warning() {
    let warning = pipe(&["check"], format!("{FACING}Elk SHOOT\n2 Elk MOVE")).complaint(0);
    assert!(warning.starts_with("warning[rbc::order_ignored]"), "{warning}");
}

#[test]
fn the_rules_hold_without_warnings_too() {
    let script = format!("{APART}1 Elk STOP\n2 Elk SHOOT\n2 Elk SHOOT\n3 Elk STOP\n");
    assert!(pipe(&["run", "-"], &script).complaint(1).contains("only once per second"));
    assert_eq!(errors(script), ["6 bot_rule"]);
}

#[test]
fn tanks_may_meet_without_a_warning_about_contest_input() {
    assert_clean(format!("{FACING}Elk MOVE"));
}

#[test]
fn a_bot_sees_no_centre_rule_and_gets_no_second_shot() {
    let script = format!("{APART}Elk SHOOT\nBOT Elk \"bot.rbc\"\n");
    let folder = Folder::new().with("bot.rbc", "PRINT winner()\n$me SHOOT").with("a.rbc", script);
    let trace = folder.rbc(&["trace", "a.rbc"]).output();
    assert!(trace.contains("Elk prints: NO WINNER!"), "{trace}");
    assert_eq!(trace.matches("Elk SHOOT").count(), 1, "{trace}");
}

#[test]
fn a_duel_of_bots_ends_as_it_does_in_a_league() {
    for (number, [first, second]) in [("1", ["hunter", "sitter"]), ("2", ["sitter", "hunter"])] {
        let game = ["league", "battle", "hunter", "sitter", "--game", number];
        let export = pipe(&[&game[..], &["--export", "-"]].concat(), "").stdout;
        let tanks: String = export.split_inclusive('\n').skip(1).take(2).collect();
        let tanks = tanks.replace('A', first).replace('B', second);
        let winner = printed(format!("DUEL\n{tanks}BOT hunter hunter\nBOT sitter sitter"));
        let told = pipe(&game, "").output();
        assert!(told.contains(&format!("result: {} wins", winner.trim())), "{winner}{told}");
    }
}

#[test]
fn a_league_warns_when_its_export_loses_the_winner() {
    let folder = Folder::new().with("still.rbc", "PRINT $me").with("away.rbc", "$me MOVE");
    let game = ["league", "battle", "still.rbc", "away.rbc", "--game", "1"];
    assert!(folder.rbc(&game).output().contains(" wins (both survive"));
    let export = folder.rbc(&[&game[..], &["--export", "-"]].concat());
    assert!(export.stderr.contains("warning: contest input has no centre rule"), "{export:?}");
}

#[test]
fn the_library_and_json_mark_a_duel() {
    let script = format!("{APART}END\nOwl 0 0 0");
    let output = rbc::run(&script, &Options::new());
    let [Outcome::Battle(duel), Outcome::Battle(battle)] = output.outcomes() else {
        panic!("{output:?}");
    };
    assert_eq!((duel.is_duel(), duel.winner(), duel.survivors().count()), (true, Some("Yak"), 2));
    assert!(!battle.is_duel());

    let objects = json_lines(&pipe(&["run", "--format", "json", "-"], script).output());
    let fields = ["kind", "duel", "winner"].map(|key| objects[0][key].clone());
    assert_eq!(fields, [json!("battle"), json!(true), json!("Yak")]);
    assert_eq!(objects[1].get("duel"), None);
}

#[test]
fn the_trace_and_the_replay_give_the_reason() {
    let reason = "both survive; total distance from the centre: Elk 1,800, Yak 1,200 (lower wins)";
    let folder = Folder::new().with("a.rbc", APART);
    let trace = folder.rbc(&["trace", "a.rbc"]).output();
    assert!(trace.starts_with("case 1: duel at a.rbc:1\n"), "{trace}");
    assert!(trace.ends_with(&format!("result: Yak ({reason})\n")), "{trace}");
    folder.rbc(&["replay", "a.rbc", "-o", "a.html"]).complaint(0);
    assert!(folder.read("a.html").contains(reason));
}

#[test]
fn export_warns_only_if_the_centre_decides() {
    let warnings = |script: String| pipe(&["export", "-"], script).stderr;
    assert!(warnings(format!("{APART}Elk STOP")).contains("contest input has no centre rule"));
    assert_eq!(warnings(format!("{FACING}Elk SHOOT")), "");
}

#[test]
fn fmt_indents_a_duel_and_leaves_a_tank_of_that_name() {
    let formatted = pipe(&["fmt", "-"], "duel\nduel 0 0 0\nYak 50 50 0\nduel move\nend\n").output();
    assert_eq!(formatted, "DUEL\n  duel 0 0 0\n  Yak 50 50 0\n  duel MOVE\nEND\n");
}

#[test]
fn a_saved_duel_that_the_centre_decided_runs_to_the_same_winner() {
    let folder = Folder::new().with("still.rbc", "$me STOP");
    let typed = ":fight still.rbc\nTURN 90; MOVE; WAIT 4\nSTOP; WAIT 99\n:save saved.rbc\n";
    let shown = folder.pipe(&["repl"], typed).output();
    assert!(shown.contains("\nPlayer\n") && shown.contains("you win: both survive"), "{shown}");
    assert!(folder.read("saved.rbc").starts_with("DUEL\n"));
    assert_eq!(folder.rbc(&["saved.rbc"]).output(), "Player\n");
}

#[test]
fn load_reads_the_saved_comment_as_duel_except_in_a_message() {
    let message = "START SHIFT 0\nBATTLE  # a duel\nEND\n";
    let file = format!("{message}{}", APART.replace("DUEL", "BATTLE  # a duel"));
    let folder = Folder::new().with("old.rbc", file.replace('\n', "\r\n"));
    let typed = "WAIT 3\n:undo\nEND\n:save new.rbc\n";
    assert!(folder.pipe(&["repl", "old.rbc"], typed).output().contains("\nYak\n"));
    assert!(folder.read("new.rbc").contains(&format!("{message}{APART}")));
    assert_eq!(folder.rbc(&["new.rbc"]).output(), "BATTLE  # a duel\nYak\n");
}
