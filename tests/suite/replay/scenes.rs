//! The data on the page. Times and coordinates are in sixths.

use serde_json::{Value, json};

use super::{DUEL, page_of, scenes_on};
use crate::support::Folder;

fn scene_of(script: &str) -> Value {
    scenes_on(&page_of(script)).remove(0)
}

#[test]
fn a_duel_is_told_in_full() {
    let quotation = |line: u8, before: &str, marked: &str| {
        json!({
            "file": "<stdin>", "line": line, "place": format!("line {line}"),
            "before": before, "marked": marked, "after": "", "whole": null,
        })
    };
    assert_eq!(
        scene_of(DUEL),
        json!({
            "case": 1, "label": "Case 1 · Ant wins · Ant against Bee", "hasFailedTest": false, "title": "<stdin>:1", "end": 24, "idle": [], "lines": [],
            "tanks": [
                {"name": "Ant", "hit": null, "keyframes": [
                    {"entry": 0, "time": 0, "x": 0, "y": 0, "facing": 90},
                    {"entry": 2, "time": 6, "x": 0, "y": 0, "facing": 90},
                    {"entry": 4, "time": 24, "x": 0, "y": 0, "facing": 90},
                ]},
                {"name": "Bee", "hit": 3, "keyframes": [
                    {"entry": 0, "time": 0, "x": 0, "y": 300, "facing": 0},
                    {"entry": 3, "time": 21, "x": 0, "y": 300, "facing": 0},
                ]},
            ],
            "shots": [{
                "tank": 0, "facing": 90, "fired": 2, "gone": 3,
                "from": {"time": 6, "x": 0, "y": 0}, "to": {"time": 21, "x": 0, "y": 300},
            }],
            "entries": [
                {"time": 0, "kind": "start", "tank": 0, "quotation": 0,
                 "text": "Ant starts at (0, 0) facing up"},
                {"time": 0, "kind": "start", "tank": 1, "quotation": 1,
                 "text": "Bee starts at (0, 50) facing right"},
                {"time": 6, "kind": "order", "tank": 0, "quotation": 2,
                 "text": "Ant SHOOT: a shot is fired up from (0, 0)"},
                {"time": 21, "kind": "hit", "tank": 1, "quotation": null,
                 "text": "Bee is hit at (0, 50) by Ant's shot of 1 s (line 4)"},
            ],
            "quotations": [
                quotation(2, "", "Ant 0 0 90"),
                quotation(3, "", "Bee 0 50 0"),
                quotation(4, "1 Ant ", "SHOOT"),
            ],
            "result": {"winner": "Ant", "text": "Ant", "reason": "Ant is the only tank alive"},
        })
    );
}

#[test]
fn an_idle_period_begins_a_second_after_the_last_motion() {
    let scene = scene_of("A 0 0 0\n3 A MOVE\n20 A TURN 90\n1000000000 A STOP\n");
    // The wall stops the tank at 15 s, and the wait until 20 s is too short to skip.
    assert_eq!(scene["idle"], json!([{"from": 126, "to": 6_000_000_000_u64}]));
}

#[test]
fn a_loop_in_an_included_file_is_quoted_once_with_its_name() {
    let folder = Folder::new()
        .with("bots.rbc", "DEF spin($me) {\n\tREPEAT 4 { $me TURN 90 }\n}\n")
        .with("a.rbc", "INCLUDE \"bots.rbc\"\nA 0 0 0\nspin(A)\n");
    let scene = scenes_on(&folder.rbc(&["replay", "a.rbc", "-o", "-"]).output()).remove(0);
    assert_eq!(scene["entries"].as_array().unwrap().len(), 5);
    assert_eq!(
        scene["quotations"].as_array().unwrap()[1..],
        [json!({
            "file": "bots.rbc", "line": 2, "place": "bots.rbc:2", "whole": null,
            "before": "REPEAT 4 { $me ", "marked": "TURN 90", "after": " }",
        })]
    );
}

#[test]
fn a_long_line_is_clipped_around_its_action() {
    let stops = "STOP;".repeat(100);
    let scene = scene_of(&format!("A 0 0 0\nA {stops}MOVE # {}\n", "坦".repeat(1000)));
    let quotation = scene["quotations"].as_array().unwrap().last().unwrap();
    assert_eq!(quotation["before"], format!("…{}", "STOP;".repeat(16)));
    assert_eq!(quotation["after"], format!(" # {}…", "坦".repeat(77)));
    assert_eq!(quotation["whole"], 0);
    assert_eq!(scene["lines"], json!([format!("A {stops}MOVE # {}", "坦".repeat(1000))]));
}

#[test]
fn a_whole_line_has_a_limit_too() {
    let scene = scene_of(&format!("A 0 0 0 #{}\n", "x".repeat(5000)));
    assert_eq!(scene["lines"], json!([format!("A 0 0 0 #{}…", "x".repeat(1991))]));
}

#[test]
fn a_path_is_cut_to_what_tells_it_from_the_others() {
    let paths = ["lib/deep/gun.rbc", "lib/red/bot.rbc", "lib/blue/bot.rbc"];
    let folder = paths.iter().fold(Folder::new(), |folder, path| folder.with(path, "A SHOOT\n"));
    let includes = paths.map(|path| format!("INCLUDE \"{path}\"\n")).concat();
    let folder = folder.with("a.rbc", format!("A 0 0 0\nB 20 0 0\n{includes}"));
    let scene = scenes_on(&folder.rbc(&["replay", "a.rbc", "-o", "-"]).output()).remove(0);
    let quotations = &scene["quotations"].as_array().unwrap()[2..];
    let all = |key: &str| quotations.iter().map(|it| it[key].clone()).collect::<Vec<_>>();
    assert_eq!(all("file"), paths);
    assert_eq!(all("place"), ["gun.rbc:1", "red/bot.rbc:1", "blue/bot.rbc:1"]);
    assert_eq!(
        scene["entries"][5]["text"],
        "B is hit at (20, 0) by A's shot of 0 s (gun.rbc:1), A's shot of 0 s (red/bot.rbc:1) \
         and A's shot of 0 s (blue/bot.rbc:1)"
    );
}

#[test]
fn markup_and_hidden_characters_stay_text() {
    let page = page_of("A 0 0 0\nA STOP # </script><!-- \u{2028}\u{202e}\n");
    assert_eq!(scenes_on(&page)[0]["quotations"][1]["after"], " # </script><!-- <U+2028><U+202E>");
    assert_eq!(page.matches("</script").count(), page.matches("<script").count());
    assert!(!page.contains("<!--"));
}
