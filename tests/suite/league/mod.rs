//! `rbc league`.

mod built_in;
mod page;
#[cfg(unix)]
mod programs;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::script::printed;
use crate::support::{Finished, Folder, json_lines};

const WANDERER: &str = "WHILE TRUE {\n$me TURN 90 * random(0, 3); MOVE; SHOOT\nWAIT 1\n}";
const GAMBLER: &str = "WHILE TRUE { throw(choose([rock, paper, scissors])) }";

/// The standings by bot.
#[track_caller]
fn table(folder: &Folder, arguments: &str) -> BTreeMap<String, Value> {
    let played = league(folder, &format!("--format json {arguments}"));
    assert_eq!(played.status, 0, "{played:#?}");
    let rows = json_lines(&played.stdout).into_iter();
    rows.map(|row| (row["bot"].as_str().unwrap().to_owned(), row)).collect()
}

/// Wins, losses, draws and faults.
fn counts(row: &Value) -> [u64; 4] {
    ["wins", "losses", "draws", "faults"].map(|key| row[key].as_u64().unwrap())
}

/// The programs of these tests keep logs outside their folders, so they run without the sandbox.
fn league(folder: &Folder, arguments: &str) -> Finished {
    folder.rbc(
        &["league", "--no-sandbox"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(),
    )
}

#[test]
fn every_pair_plays_and_the_table_adds_up() {
    let folder = Folder::new().with("class/one.rbc", WANDERER).with("class/two/bot.rbc", "");
    let rows = table(&folder, "battle class hunter sitter --games 6");
    assert_eq!(rows.keys().collect::<Vec<_>>(), ["hunter", "one", "sitter", "two"]);
    for row in rows.values() {
        let [wins, losses, draws, faults] =
            counts(row).map(|it| f64::from(u32::try_from(it).unwrap()));
        assert_eq!((wins + losses + draws, faults, &row["kind"]), (18.0, 0.0, &json!("standing")));
        assert!((row["score"].as_f64().unwrap() - (wins + draws / 2.0) / 18.0).abs() < 1e-4);
        let better = rows.values().filter(|it| it["score"].as_f64() > row["score"].as_f64());
        assert_eq!(row["rank"], better.count() + 1);
    }
    let total = |index: usize| rows.values().map(|row| counts(row)[index]).sum::<u64>();
    assert_eq!(total(0), total(1));
}

#[test]
fn the_seed_alone_decides_the_table() {
    let folder =
        Folder::new().with("a.rbc", WANDERER).with("b.rbc", WANDERER.replace("MOVE", "STOP"));
    let folder = folder.with("c.rbc", GAMBLER).with("d.rbc", GAMBLER);
    for bots in ["battle a.rbc b.rbc hunter", "tournament c.rbc d.rbc stone"] {
        let with = |more: &str| table(&folder, &format!("{bots} {more}"));
        assert_eq!(with("--jobs 1 --seed 3"), with("--jobs 5 --seed 3"));
        assert_ne!(with("--seed 3"), with("--seed 4"));
    }
    assert_eq!(table(&folder, "battle a.rbc b.rbc"), table(&folder, "battle b.rbc a.rbc"));
}

#[test]
fn a_bot_and_its_copy_are_even() {
    let folder = Folder::new().with("a.rbc", WANDERER).with("c.rbc", GAMBLER);
    assert_eq!(table(&folder, "battle a.rbc a.rbc")["a (2)"]["score"], 0.5);
    let row = &table(&folder, "tournament c.rbc c.rbc")["c"];
    assert!(row["interval"][0].as_f64() < Some(0.0) && row["interval"][1].as_f64() > Some(0.0));
    assert!(counts(row)[2] < 2000, "the two have the same random numbers");
}

#[test]
fn of_two_survivors_the_one_nearer_the_centre_wins() {
    let inward = "IF x($me) < 60 { $me TURN -facing($me) } ELSE { $me TURN 180 - facing($me) }\n$me MOVE\n1 $me STOP";
    let folder = Folder::new().with("inward.rbc", inward).with("idle.rbc", "").with("too.rbc", "");
    assert_eq!(counts(&table(&folder, "battle inward.rbc idle.rbc")["inward"]), [20, 0, 0, 0]);
    assert_eq!(counts(&table(&folder, "battle too.rbc idle.rbc")["idle"]), [0, 0, 20, 0]);
    let told = league(&folder, "battle inward.rbc idle.rbc --game 1").output();
    assert!(told.contains("result: inward wins (both survive; total distance"), "{told}");
}

#[test]
fn opponents_do_not_play_each_other() {
    let folder = Folder::new().with("a.rbc", WANDERER).with("b.rbc", "");
    let rows = table(&folder, "battle a.rbc --games 2 --against b.rbc hunter sitter");
    let games: Vec<_> = rows.values().map(|row| counts(row).iter().sum::<u64>()).collect();
    assert_eq!(games, [6, 2, 2, 2]);
    let alone = table(&folder, "battle a.rbc --games 2");
    assert_eq!(counts(&alone["sitter"]), counts(&rows["sitter"]));
}

#[test]
fn a_fault_loses_its_game_and_nothing_else() {
    let honest = Folder::new().with("class/a.rbc", WANDERER).with("class/b.rbc", "");
    let before = table(&honest, "battle class --games 2");
    let hog = "LET $all = []\nWHILE TRUE { $all += [x * 15000000] }";
    let cheats =
        ["WHILE TRUE { }", hog, "FOR $t IN foes() { $t TURN 90 }", "$me SHOTO", "END", "\0\0\u{1}"];
    let folder = (cheats.iter().enumerate())
        .fold(honest, |folder, (index, bot)| folder.with(&format!("class/cheat{index}.rbc"), bot));
    let after =
        table(&folder.with("class/cheat9.rbc", "#".repeat(2 << 20)), "battle class --games 2");
    for (name, row) in &after {
        let expected = match before.get(name).map(counts) {
            Some([wins, losses, draws, _]) => [wins + 14, losses, draws, 0],
            None => [0, 16, 0, 16],
        };
        assert_eq!(counts(row), expected, "{name}");
    }
}

#[test]
fn a_first_fault_is_shown_with_the_command_that_repeats_it() {
    let bot = "WAIT 1\nPRINT 1 / random(0, 3)";
    let folder = Folder::new().with("my bot.rbc", bot).with("idle.rbc", "");
    let played = folder.rbc(&["league", "battle", "my bot.rbc", "idle.rbc", "--seed", "-5"]);
    assert_eq!((played.status, played.stderr.matches("division_by_zero").count()), (0, 1));
    let command = played.stderr.split("to see that game: ").nth(1).unwrap().trim();
    assert!(command.ends_with("--seed -5"), "{command}");
    #[cfg(unix)]
    assert!(folder.shell(command).stdout.contains("result: idle wins (my bot has a fault: line 2"));
}

#[test]
fn each_game_can_be_played_alone_and_its_export_has_the_same_survivors() {
    let (folder, mut wins) = (Folder::new().with("a.rbc", WANDERER), 0);
    for number in 1..=8 {
        let game = format!("battle hunter a.rbc --game {number}");
        let (told, export) =
            (league(&folder, &game).output(), league(&folder, &format!("{game} --export -")));
        let result = told.lines().last().unwrap();
        wins += u64::from(result.starts_with("result: a wins"));
        let expected =
            match ["a", "hunter"].map(|it| result.contains(&format!("({it} is destroyed"))) {
                [false, false] => "NO WINNER!\n",
                [is_a_hit, _] if is_a_hit == export.stderr.contains("tank A is a,") => "B\n",
                _ => "A\n",
            };
        assert_eq!(printed(&export.stdout), expected, "{told}");
    }
    assert_eq!(table(&folder, "battle a.rbc hunter --games 8")["a"]["wins"], wins);
}

#[test]
fn a_duel_goes_as_it_would_in_a_script() {
    for number in 1..=6 {
        let game = format!("battle hunter sitter --export - --game {number}");
        let export = league(&Folder::new(), &game).stdout;
        assert!(export.starts_with("2 "), "{export}");
        let tanks: String = export.split_inclusive('\n').skip(1).take(2).collect();
        let [a, b] = if number % 2 == 1 { ["hunter", "sitter"] } else { ["sitter", "hunter"] };
        let script = format!("{tanks}BOT A {a}\nBOT B {b}");
        assert_eq!(Folder::new().pipe(&["export", "-"], script).stdout, export);
    }
}

#[test]
fn a_series_counts_matches_and_throw_gives_the_opponents_move() {
    let counter = "LET $last = paper\nWHILE TRUE { $last = throw(beats($last)) }";
    let folder = Folder::new().with("counter.rbc", counter);
    let row = &table(&folder, "tournament counter.rbc stone")["counter"];
    assert_eq!((counts(row), &row["score"]), ([4995, 5, 0, 0], &json!(998.0)));
    let export = league(&folder, "tournament counter.rbc stone --game 2 --export -").stdout;
    assert_eq!(printed(export), "0.999\n0.001\n");
    let told = league(&folder, "tournament counter.rbc stone --game 2").output();
    assert!(
        told.contains("     1  scissors  rock      stone\n     2  paper     rock      counter\n")
    );
}

#[test]
fn one_game_is_told_as_json() {
    let folder = Folder::new().with("b.rbc", "PRINT 7\nWHILE TRUE { throw(paper) }");
    let objects =
        |game| json_lines(&league(&folder, &format!("{game} --game 1 --format json")).output());
    let series = objects("tournament b.rbc stone");
    assert_eq!(series[0], json!({"kind": "bot_print", "number": 1, "bot": "b", "text": "7"}));
    assert_eq!(
        series[1],
        json!({"kind": "match", "number": 1, "moves": ["paper", "rock"], "winner": "b"})
    );
    assert_eq!(
        (&series[1001]["bots"], &series[1001]["text"]),
        (&json!(["b", "stone"]), &json!("b wins"))
    );

    let duel = objects("battle hunter sitter");
    let (game, events) = duel.split_last().unwrap();
    let told = league(&folder, "battle hunter sitter --game 1").output();
    assert_eq!(events.len(), told.lines().count() - 2);
    assert!(events.iter().all(|event| told.contains(event["text"].as_str().unwrap())));
    assert!(told.contains(&format!("result: {} wins", game["winner"].as_str().unwrap())));
}

#[test]
fn a_fault_loses_the_rest_of_its_series() {
    for end in ["", "throw(lizard)", "WHILE TRUE { }", "$me SHOOT", "WAIT 1", "PRINT foes()"] {
        let bot = format!("LET $f = throw\nREPEAT 10 {{ $f(paper) }}\nIF TRUE {{\n{end}\n}}");
        let rows = table(&Folder::new().with("b.rbc", bot), "tournament b.rbc stone --games 2");
        assert_eq!(
            [&rows["b"], &rows["stone"]].map(counts),
            [[20, 1980, 0, 2], [1980, 20, 0, 0]],
            "{end}"
        );
    }
}

#[test]
fn the_order_of_two_bots_with_one_stem_changes_nothing() {
    let folder = Folder::new().with("a/bot.rbc", GAMBLER).with("b/bot.rbc", GAMBLER);
    assert_eq!(
        table(&folder, "tournament a/bot.rbc b/bot.rbc"),
        table(&folder, "tournament b/bot.rbc a/bot.rbc")
    );
    assert_eq!(table(&folder, "tournament . --against a/bot.rbc").len(), 2);
}

#[test]
fn a_script_cannot_drag_out_a_series() {
    let folder = Folder::new().with("slow.rbc", "WHILE TRUE {\nlen(x * 16000000)\nthrow(paper)\n}");
    let row = &table(&folder, "tournament slow.rbc stone --games 1")["slow"];
    assert!(row["first_fault"].as_str().unwrap().contains("in one series"), "{row}");
}

#[test]
fn the_table_as_text_and_as_csv() {
    let folder = Folder::new().with("=坦克.rbc", "WHILE TRUE { throw(paper) }");
    insta::assert_snapshot!(league(&folder, "tournament =坦克.rbc stone --games 2").output(), @r"
    rank  bot      score        95% interval  wins  losses  draws  faults
       1  =坦克   1000.0    1000.0 to 1000.0  2000       0      0       0
       2  stone  -1000.0  -1000.0 to -1000.0     0    2000      0       0

    2 series of 1,000 matches, 2 for each pair. A score is the average of wins minus losses per series.
    ");
    let csv = league(&folder, "tournament =坦克.rbc stone --games 1 --format csv").output();
    assert!(csv.contains("\r\n1,'=坦克,1000.0,,,1000,0,0,0\r\n2,stone,-1000.0,"), "{csv}");
}

#[test]
fn one_class_may_mix_encodings() {
    let folder =
        Folder::new().with("gbk.rbc", b"LET $\xcc\xb9\xbf\xcb = 1").with("utf8.rbc", "LET $坦 = 1");
    let rows = table(&folder, "battle . --encoding gbk");
    assert_eq!(rows.len(), 2);
    assert!(rows.values().all(|row| row["faults"] == 0), "{rows:#?}");
}

#[test]
fn wrong_usage_is_named() {
    let folder =
        Folder::new().with("mine.rbc", "").with("empty/notes.txt", "").with("other.py", "pass");
    for (arguments, cause) in [
        ("battle mine huntr", "did you mean `mine.rbc`?"),
        ("battle mine.rbc huntr", "did you mean `hunter`?"),
        ("battle mine.rbc stone", "bots for a battle are `sitter`"),
        ("battle empty", "expected a bot, but found only `notes.txt`"),
        ("battle mine.rbc empty/notes.txt", "`notes` cannot take part"),
        ("battle mine.rbc hunter sitter --game 1", "`--game` needs two bots"),
        ("battle mine.rbc hunter --game 1 --format csv", "a single game cannot be printed as CSV"),
        ("battle mine.rbc hunter --games 0", "invalid value"),
        ("battle mine.rbc hunter --game 1 --export mine.rbc", "overwrite"),
        ("battle mine.rbc hunter --game 1 --export other.py", "is a program, which rbc will not"),
        ("battle mine.rbc hunter --game 1 --export a.txt --page a.txt", "the same file"),
    ] {
        let complaint = league(&folder, arguments).complaint(2);
        assert!(complaint.contains(cause), "{arguments}: {complaint}");
    }
}

#[test]
fn a_bot_that_comes_with_rbc_can_be_listed_and_copied() {
    let folder = Folder::new();
    assert!(folder.rbc(&["bots"]).output().contains("Never moves"));
    let copy = folder.rbc(&["bots", "hunter"]).output();
    assert_eq!(
        table(&folder.with("copy.rbc", copy), "battle copy.rbc hunter")["copy"]["score"],
        0.5
    );
}

#[test]
fn the_list_of_games_has_each_game_once_and_says_when_it_is_cut() {
    let folder = Folder::new().with("still.rbc", "$me STOP").with("faulty.rbc", "$me TURN 1 / 0");
    let list = |games| {
        league(&folder, &format!("battle still.rbc faulty.rbc --results --games {games}")).stdout
    };
    let [whole, cut] = [1000, 1002].map(list);
    assert!(whole.contains(" 1-1000\n") && !whole.contains("Only the first"), "{whole}");
    assert!(
        cut.contains(" 1-1000\nOnly the first 1,000 games of each pair are listed.\n"),
        "{cut}"
    );
}
