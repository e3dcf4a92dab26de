//! `--page`, and the data on the page. `tests/browser` tests the page itself.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde_json::{Value, json};

use super::{GAMBLER, WANDERER, league};
use crate::support::Folder;
use crate::support::in_english;

fn data_on(page: &str, id: &str) -> Value {
    let (_, rest) = page.split_once(&format!(r#"json" id="{id}">"#)).unwrap();
    in_english(serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap())
}

pub(super) fn league_data(folder: &Folder, arguments: &str) -> Value {
    data_on(&league(folder, &format!("{arguments} --page -")).stdout, "league")
}

/// Those of the first pair.
pub(super) fn scenes(data: &Value) -> Vec<Value> {
    let replays = data["pairs"][0]["replays"].as_array().unwrap().iter();
    let packed = replays.map(|it| BASE64_STANDARD.decode(it["scene"].as_str().unwrap()).unwrap());
    packed
        .map(|it| {
            in_english(serde_json::from_slice(&decompress_to_vec_zlib(&it).unwrap()).unwrap())
        })
        .collect()
}

fn lone_scene(folder: &Folder, arguments: &str) -> Value {
    data_on(&league(folder, &format!("{arguments} --page -")).stdout, "scenes")[0].take()
}

pub(super) fn prints(scene: &Value) -> Vec<&str> {
    let entries = scene["entries"].as_array().unwrap().iter();
    entries.filter(|it| it["kind"] == "print").map(|it| it["text"].as_str().unwrap()).collect()
}

#[test]
fn the_table_is_the_same_with_a_page_and_the_page_with_any_jobs() {
    let folder = Folder::new().with("a.rbc", WANDERER).with("c.rbc", GAMBLER);
    for bots in ["battle a.rbc hunter sitter --games 4", "tournament c.rbc stone --games 2"] {
        let table = league(&folder, bots).output();
        for jobs in [1, 3] {
            let played = league(&folder, &format!("{bots} --jobs {jobs} --page {jobs}.html"));
            assert_eq!((played.status, &played.stdout), (0, &table));
        }
        assert_eq!(folder.read("1.html"), folder.read("3.html"));
        let data = data_on(&folder.read("1.html"), "league");
        for (row, line) in data["rows"].as_array().unwrap().iter().zip(table.lines().skip(1)) {
            let cells = row["cells"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
            assert!(cells.flat_map(str::split_whitespace).eq(line.split_whitespace()), "{row}");
        }
    }
}

#[test]
fn each_replay_is_the_game_of_that_number_with_the_verdict_that_counted() {
    let folder = Folder::new().with("a.rbc", WANDERER).with("b.rbc", WANDERER);
    let data = league_data(&folder, "battle a.rbc b.rbc --games 6");
    let scenes = scenes(&data);
    assert_eq!(scenes.len(), 6);
    for (scene, number) in scenes.iter().zip(1..) {
        let game = format!("battle a.rbc b.rbc --game {number}");
        assert_eq!(*scene, lone_scene(&folder, &game));
        let [text, reason] = ["text", "reason"].map(|key| scene["result"][key].as_str().unwrap());
        assert!(league(&folder, &game).stdout.ends_with(&format!("result: {text} ({reason})\n")));
    }
    let won = |by: Value| scenes.iter().filter(|it| it["result"]["winner"] == by).count();
    let counts = json!([won(json!("a")), won(json!("b")), won(Value::Null)]);
    assert_eq!(data["pairs"][0]["sides"][0]["counts"], counts);
    assert_eq!(scenes[1]["title"], "b against a, game 2");
    assert_eq!(scenes[1]["tanks"][0]["name"], "b");
}

#[test]
fn a_duel_is_played_up_to_its_fault() {
    let folder = Folder::new().with("a.rbc", "$me MOVE\nWAIT 3\nPRINT 1 / 0");
    let data = league_data(&folder, "battle a.rbc sitter --games 2 --seed 5 --sources");
    let (scene, fault) = (&scenes(&data)[0], &data["rows"][1]["fault"]);
    assert_eq!((&scene["end"], &scene["result"]["winner"]), (&json!(18), &json!("sitter")));
    assert!(scene["result"]["reason"].as_str().unwrap().starts_with("a has a fault: line 3"));
    assert_eq!(fault["heading"], "a has 2 faults, the first in game 1 against sitter");
    assert!(fault["report"].as_str().unwrap().contains("PRINT 1 / 0"));
    assert_eq!(
        fault["command"],
        "rbc league battle sitter a.rbc --game 1 --seed 5 --no-sandbox --page game.html"
    );
}

#[test]
fn a_page_gives_away_no_source_print_or_path_unless_it_is_asked_to() {
    let bot = "0 $me TURN 90; SHOOT # secret\nPRINT \"secret\"\nWAIT 9\nEXPECT FALSE, \"secret\"";
    let folder = Folder::new().with("secret/a.rbc", bot).with("secret/sitter.rbc", "PRINT $secret");
    let bots = "battle secret/a.rbc --against sitter secret/sitter.rbc --games 2";
    for (option, is_shown) in [("", false), (" --sources", true)] {
        let data = league_data(&folder, &format!("{bots}{option}"));
        let lone = lone_scene(&folder, &format!("battle secret/a.rbc sitter --game 1{option}"));
        for part in scenes(&data).iter().chain([&data, &lone]).map(Value::to_string) {
            assert_eq!(part.contains("secret"), is_shown, "{part}");
        }
        assert!(lone.to_string().contains("a TURN 90: now faces"));
    }
    let data = league_data(&folder, bots);
    assert!(
        data.to_string().contains("a: the bot has the error `rbc::expect_failed` in line 4"),
        "{data}"
    );
    assert!(data["pairs"][0]["command"].as_str().unwrap().contains(" a.rbc sitter "), "{data}");
}

#[test]
fn a_pages_command_runs_in_the_bots_folder() {
    let folder = Folder::new().with("class/ann/main.rbc", "").with("class/bob.rbc", "");
    let data = league_data(&folder, "battle class --games 1");
    let words: Vec<_> = data["pairs"][0]["command"].as_str().unwrap().split(' ').skip(1).collect();
    let run = folder.command(&words).current_dir(folder.path("class")).output().unwrap();
    assert!(run.status.success() && folder.path("class/game.html").exists(), "{run:#?}");
}

#[test]
fn the_pairs_share_a_thousand_replays() {
    let folder = (0..34).fold(Folder::new(), |it, bot| it.with(&format!("c/{bot}.rbc"), "1 / 0"));
    for (arguments, each) in [("c --games 2", 1), ("c/0.rbc c/1.rbc c/2.rbc --games 400", 333)] {
        let data = league_data(&folder, &format!("battle {arguments}"));
        for pair in data["pairs"].as_array().unwrap() {
            assert_eq!(pair["replays"].as_array().unwrap().len(), each);
            assert!(pair["command"].as_str().unwrap().contains(&format!("--game {} ", each + 1)));
        }
    }
}

#[test]
fn only_a_page_of_one_game_has_all_that_a_bot_prints() {
    let loud = "WHILE TRUE {\nREPEAT 9 { PRINT \"</script>\" }\nWAIT 1\n}";
    let folder = Folder::new().with("a.rbc", loud).with("b.rbc", "WAIT 30\nPRINT \"last\"");
    let scene = &scenes(&league_data(&folder, "battle a.rbc b.rbc --games 1 --sources"))[0];
    let note = "a prints: (more lines, which the page of this game alone shows)";
    assert_eq!(prints(scene)[99..], ["a prints: </script>", note, "b prints: last"]);
    assert_eq!(
        prints(&lone_scene(&folder, "battle a.rbc b.rbc --game 1 --sources")).len(),
        31 * 9 + 1
    );
}

#[test]
fn a_page_of_tournaments_has_no_player() {
    let folder = Folder::new().with("p.rbc", "WHILE TRUE { throw(paper) }");
    for (option, wins) in [("--games 2", 2000), ("--game 7", 1000)] {
        let page = league(&folder, &format!("tournament p.rbc stone {option} --page -")).output();
        assert!(!page.contains(r#"id="player""#));
        let side = json!({"bot": 1, "score": "1000.0", "counts": [wins, 0, 0], "faults": 0});
        assert_eq!(data_on(&page, "league")["pairs"][0]["sides"][1], side);
    }
}

#[test]
fn a_bad_path_is_refused_before_any_game() {
    let folder = Folder::new().with("a.rbc", "").with("b.rbc", WANDERER).with("c/d.py", "pass");
    for (path, message) in [
        ("a.rbc", "would overwrite `a.rbc`, which the command uses"),
        ("b.rbc", "`b.rbc` is a script"),
        ("c/d.py", "`c/d.py` is a program"),
        ("c", "cannot write `c`"),
        ("new/", "cannot write `new/`"),
        ("new/page.html", "cannot write `new/page.html`"),
    ] {
        // So many games would take days.
        let arguments = format!("battle a.rbc sitter --games 4000000000 --page {path}");
        let complaint = league(&folder, &arguments).complaint(2);
        assert!(complaint.contains(message), "{complaint}");
    }
    assert_eq!(["a.rbc", "b.rbc", "c/d.py"].map(|it| folder.read(it)), ["", WANDERER, "pass"]);
}
