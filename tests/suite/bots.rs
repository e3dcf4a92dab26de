//! `BOT`: bots in scripts.

use crate::script::{assert_clean, errors, printed, prints, refuses, warnings};
use crate::support::Folder;

/// `Fox` looks up the column in which `Owl` stands, and `bot.rbc` drives `Fox`.
const FIELD: &str = "Fox 20 20 90\nOwl 20 100 0\nBOT Fox \"bot.rbc\"\n";

fn folder(bot: &str, rest: &str) -> Folder {
    Folder::new().with("bot.rbc", bot).with("game.rbc", format!("{FIELD}{rest}"))
}

#[track_caller]
fn played(bot: &str, rest: &str) -> String {
    folder(bot, rest).rbc(&["game.rbc"]).output()
}

/// The first error as `file:line code`.
#[track_caller]
fn fault(bot: &str, rest: &str) -> String {
    let checked = folder(bot, rest).rbc(&["check", "game.rbc", "--format", "short"]);
    assert_eq!((checked.status, checked.stdout.lines().count()), (1, 1), "{checked:#?}");
    let parts: Vec<_> = checked.stdout.split([':', ']']).collect();
    format!("{}:{} {}", parts[0], parts[1], parts[5])
}

/// What the bots print, each line after its second.
#[track_caller]
fn said(folder: &Folder) -> Vec<String> {
    let trace = folder.rbc(&["trace", "game.rbc"]).output();
    let line = |row: &str| {
        let (before, text) = row.split_once(" prints: ")?;
        Some(format!("{} {text}", before.split_whitespace().next()?))
    };
    trace.lines().filter_map(line).collect()
}

#[test]
fn a_bot_is_paused_by_waits_and_by_timed_orders_wherever_they_stand() {
    for bot in [
        "3 $me SHOOT",
        "3 Fox STOP; SHOOT",
        "WAIT 1\nWAIT 0\nWAIT 2\n$me SHOOT",
        "DEF rest($n) {\nIF $n > 0 {\nWAIT 1\nrest($n - 1)\n}\n}\nrest(3)\nFox SHOOT",
        "DEF slow($n) {\nWAIT 1\nRETURN $n\n}\nIF sort([3, 1, 2], slow)[0] == 1 { $me SHOOT }",
        "DEF late() {\nWAIT 3\nRETURN 0\n}\n$me TURN late(); SHOOT",
    ] {
        assert_eq!(played(bot, "END\nPRINT time()"), "Fox\n7\n", "{bot}");
    }
}

#[test]
fn a_bot_sees_its_own_orders_at_once_and_those_of_others_a_second_later() {
    let bot = "REPEAT 2 {\n$me TURN 90\nPRINT [facing($me), facing(Owl), len(shots())]\nWAIT 1\n}";
    let expected = ["2 [180, 0, 0]", "3 [270, 90, 1]"];
    for orders in [
        "2 Owl TURN 90\n2 Owl SHOOT\nBOT Fox \"bot.rbc\"",
        "WAIT 2\nBOT Fox \"bot.rbc\"\nOwl TURN 90; SHOOT",
    ] {
        let game = format!("Fox 20 20 90\nOwl 50 50 0\n{orders}\nEND");
        assert_eq!(said(&Folder::new().with("bot.rbc", bot).with("game.rbc", game)), expected);
    }
}

#[test]
fn the_fast_readers_hide_the_present_second_from_a_bot_too() {
    let orders = "1 Owl TURN 90\n".repeat(40) + "2 Owl TURN 90\n" + &"2 Owl SHOOT\n".repeat(40);
    let game = format!("Fox 20 20 90\nOwl 50 50 0\n{orders}BOT Fox \"bot.rbc\"\nEND QUIET");
    let bot = "EXPECT [time(), facing(Owl), shots()] == [2, 0, []]";
    assert_eq!(
        Folder::new().with("bot.rbc", bot).with("game.rbc", game).rbc(&["game.rbc"]).output(),
        ""
    );
}

#[test]
fn the_order_of_the_bot_lines_changes_nothing() {
    let bot =
        "REPEAT 9 {\n$me TURN 90 * random(0, 3); MOVE; SHOOT\nPRINT facing(foes()[0])\nWAIT 1\n}";
    let export = |first: &str, second: &str| {
        let game =
            format!("A 0 0 0\nB 90 70 0\nBOT {first} \"b.rbc\"\nBOT {second} \"b.rbc\"\nEND");
        let folder = Folder::new().with("b.rbc", bot).with("game.rbc", game);
        let exported = folder.rbc(&["export", "game.rbc"]);
        assert_eq!(exported.status, 0, "{exported:#?}");
        (exported.stdout, said(&folder))
    };
    assert_eq!(export("A", "B"), export("B", "A"));
}

#[test]
fn each_bot_has_random_numbers_of_its_own_which_follow_the_seed() {
    let draws = |seed: i64| {
        let battle = "BATTLE\nA 0 0 0\nB 10 10 0\nBOT A \"b.rbc\"\nBOT B \"b.rbc\"\nEND QUIET\n";
        let game = format!("SEED {seed}\n{battle}{battle}SEED {seed}\n{battle}");
        said(&Folder::new().with("b.rbc", "PRINT random(1, 1000000000)").with("game.rbc", game))
    };
    let (one, two) = (draws(1), draws(2));
    assert_eq!(one[..2], one[4..]);
    let distinct: std::collections::HashSet<_> = one.iter().chain(&two).collect();
    assert_eq!(distinct.len(), 8);
    let own = "PRINT random(1, 1000000000)";
    assert_eq!(printed(format!("A 0 0 0\nBOT A hunter\nEND QUIET\n{own}")), printed(own));
}

#[test]
fn a_bot_shares_no_variable_or_function_with_the_script() {
    let bot = "LET $n = 1\nDEF f() { RETURN 2 }\nPRINT [$n, f()]";
    let game = folder(bot, "LET $n = 3\nDEF f() { RETURN 4 }\nEND QUIET\nPRINT [$n, f()]");
    assert_eq!(said(&game), ["0 [1, 2]"]);
    assert_eq!(game.rbc(&["game.rbc"]).output(), "[3, 4]\n");
    let peeks = folder("PRINT $secret", "END").rbc(&["game.rbc", "--set", "secret=1"]);
    assert!(peeks.complaint(1).contains("no variable is named `$secret`"));
}

#[test]
fn the_functions_of_a_bot_are_defined_in_order_as_in_a_script() {
    let bot = "DEF g() { RETURN sum([1, 2]) }\nPRINT g()\nDEF sum($list) { RETURN 0 }\nPRINT g()";
    assert_eq!(said(&folder(bot, "END")), ["0 3", "0 0"]);
}

#[test]
fn end_plays_on_through_second_30_while_a_bot_runs() {
    let clock = |bot, rest| played(bot, &format!("{rest}\nEND QUIET\nPRINT time()"));
    assert_eq!(clock("WHILE TRUE { WAIT 1 }", ""), "30\n");
    assert_eq!(clock("30 $me SHOOT", ""), "34\n");
    assert_eq!(clock("31 $me SHOOT", ""), "30\n");
    assert_eq!(clock("40 $me SHOOT", "WAIT 41"), "44\n");
    assert_eq!(clock("WAIT 12", ""), "12\n");
    assert_eq!(clock("WHILE TRUE { WAIT 1 }", "WAIT 50"), "50\n");
}

#[test]
fn a_bot_ends_with_its_tank_or_its_last_foe_and_leaves_the_course_as_it_is() {
    let counts = "WHILE TRUE {\nPRINT x(foes()[0])\nWAIT 1\n}";
    assert_eq!(said(&folder(&format!("$me SHOOT\n{counts}"), "WAIT 9")).len(), 4);
    assert_eq!(said(&folder(counts, "Owl TURN -90; SHOOT\nWAIT 9")).len(), 4);
    assert_eq!(played("$me MOVE", "WAIT 5\nPRINT y(Fox)\nEND QUIET"), "70\n");
}

#[test]
fn a_bot_that_is_alone_plays_on() {
    let game = Folder::new()
        .with("b.rbc", "5 $me MOVE")
        .with("game.rbc", "A 0 0 0\nBOT A \"b.rbc\"\nWAIT 7\nPRINT x(A)");
    assert_eq!(game.rbc(&["game.rbc"]).output(), "20\nA\n");
}

#[test]
fn inside_imagine_no_bot_acts_and_any_tank_takes_any_orders() {
    let bot =
        "IMAGINE {\nOwl TURN -90; SHOOT; SHOOT\nWAIT 9\nPRINT [time(), tanks()]\n}\nPRINT time()";
    assert_eq!(said(&folder(bot, "END")), ["0 [9, [Owl]]", "0 0"]);
    let imagined = "IMAGINE {\nFox MOVE\nWAIT 5\nPRINT [y(Fox), alive(Owl)]\n}\nEND";
    assert_eq!(played("$me SHOOT", imagined), "[70, TRUE]\nFox\n");
}

#[test]
fn whatever_else_a_bot_does_is_a_fault_in_its_file() {
    for (line, code) in [
        ("Owl STOP", "bot_rule"),
        ("5 Owl STOP", "bot_rule"),
        ("FOR $me IN foes() { $me STOP }", "bot_rule"),
        ("$me SHOOT; SHOOT", "bot_rule"),
        ("REPEAT 17 { $me STOP }", "bot_rule"),
        ("Elk 0 0 0", "bot_rule"),
        ("IMAGINE { TANK Elk 0 0 0 }", "bot_rule"),
        ("IF FALSE { END }", "bot_rule"),
        ("ENDOFINPUT", "bot_rule"),
        ("BATTLE", "bot_rule"),
        ("TOURNAMENT", "bot_rule"),
        ("2 1", "bot_rule"),
        ("1 rock 2 paper", "bot_rule"),
        ("START\nIFMMP\nEND", "bot_rule"),
        ("INCLUDE \"game.rbc\"", "bot_rule"),
        ("BOT Owl sitter", "bot_rule"),
        ("TEST \"mine\" { }", "bot_rule"),
        ("throw(rock)", "bot_rule"),
        ("0 $me STOP", "time_backwards"),
        ("PRINT 1 / (time() - 1)", "division_by_zero"),
        ("$me SHOTO", "unknown_action"),
        ("WHILE TRUE { }", "step_limit"),
        ("WHILE TRUE { len(upper(\"é\" * 1000000)) }", "step_limit"),
        (
            "LET $l = [a * 15000000, b * 15000000, c * 15000000, d * 15000000, e * 15000000]",
            "memory_limit",
        ),
    ] {
        assert_eq!(fault(&format!("WAIT 1\n{line}"), "END"), format!("bot.rbc:2 {code}"), "{line}");
    }
}

#[test]
fn the_limits_start_afresh_each_second() {
    let bot = "REPEAT 3 {\nREPEAT 900000 { }\nREPEAT 15 { $me STOP }\n$me SHOOT\nWAIT 1\n}";
    assert_eq!(played(bot, "END"), "Fox\n");
}

#[test]
fn a_fault_also_shows_the_bot_line() {
    for bot in ["WAIT 2\nPRINT 1 / 0", "PRINT $nothing"] {
        let shown = folder(bot, "END").rbc(&["game.rbc"]).complaint(1);
        assert!(shown.contains("bot.rbc:") && shown.contains("BOT Fox \"bot.rbc\""), "{shown}");
    }
}

#[test]
fn a_fault_fails_only_its_test_even_if_the_battle_is_left_open() {
    let test = |name| format!("TEST \"{name}\" {{\nA 0 0 0\nBOT A \"{name}.rbc\"\n}}\n");
    let folder = Folder::new().with("bad.rbc", "WAIT 3\nPRINT 1 / 0").with("good.rbc", "");
    let tested = folder.with("t.rbc", test("bad") + &test("good")).rbc(&["test", "t.rbc"]);
    assert!(tested.stdout.contains("1 passed; 1 failed"), "{tested:#?}");
}

#[test]
fn printing_without_end_loses_no_game() {
    let lines = said(&folder("REPEAT 1000 { PRINT x * 1000 }\n$me SHOOT", "END"));
    assert_eq!(lines.len(), 51);
    assert!(lines[0].len() < 600 && lines[50].contains("not shown"));
}

#[test]
fn a_sleeping_bot_costs_nothing() {
    assert_eq!(played("999999990 $me SHOOT", "WAIT 1000000000"), "Fox\n");
}

#[test]
fn the_export_has_the_orders_of_the_bots_and_the_same_result() {
    let game = Folder::new().with("g.rbc", "A 10 20 0\nB 110 100 180\nBOT A hunter\nBOT B sitter");
    let export = game.rbc(&["export", "g.rbc"]).output();
    assert!(export.contains("0 B SHOOT\n"));
    assert_eq!(printed(export), game.rbc(&["g.rbc"]).output());
}

#[test]
fn the_trace_and_the_replay_cite_the_lines_of_the_bot() {
    let game = folder("PRINT \"<b>\"\n$me SHOOT", "END");
    let trace = game.rbc(&["trace", "game.rbc"]).output();
    assert!(trace.contains("line 3      Fox is driven by the bot bot.rbc"), "{trace}");
    assert!(trace.contains("by Fox's shot of 0 s (bot.rbc:2)"), "{trace}");
    game.rbc(&["replay", "game.rbc", "-o", "page.html"]);
    let page = game.read("page.html");
    assert!(page.contains("bot.rbc:2") && page.contains("Fox prints: ") && !page.contains("<b>"));
}

#[test]
fn a_path_is_found_from_the_script_unless_the_command_line_gives_it() {
    let game = "A 0 0 90\nB 0 60 0\nBOT A $bot\nBOT B \"b.rbc\"";
    let folder = Folder::new().with("task/game.rbc", game).with("task/b.rbc", "");
    let folder = folder.with("a.rbc", "$me SHOOT").with("task/a.rbc", "").with("b.rbc", "$me MOVE");
    assert_eq!(folder.rbc(&["task/game.rbc", "--set", "bot=a.rbc"]).output(), "A\n");
}

#[test]
fn an_answer_cannot_take_the_place_of_a_bot_of_the_task_by_its_name() {
    let task = "LET $foe = \"foe.rbc\"\nA 0 0 90\nB 0 60 270\nBOT A $answer\nBOT B $foe";
    let folder = Folder::new()
        .with("task/t.rbc", task)
        .with("task/foe.rbc", "$me SHOOT")
        .with("foe.rbc", "");
    assert_eq!(folder.rbc(&["task/t.rbc", "--set", "answer=foe.rbc"]).output(), "B\n");
}

#[test]
fn check_knows_a_bot_and_fixes_it() {
    let folder =
        Folder::new().with("bot.rbc", "WHILE len(foes()) > 0 {\n  $me SHOTO\n  WAIT 1\n}\n");
    assert_eq!(folder.rbc(&["check", "--fix", "bot.rbc"]).status, 0);
    assert!(folder.read("bot.rbc").contains("$me SHOOT"));
    assert_eq!(folder.pipe(&["check"], "WHILE TRUE { throw(beats(throw(rock))) }").output(), "");
    assert!(folder.pipe(&["check"], "$me MOVE\nEND").complaint(1).contains("a bot cannot close"));
    assert!(folder.pipe(&["check"], "A 0 0 0\n$me MOVE").complaint(1).contains("unknown_variable"));
    assert!(folder.pipe(&["check"], "LET $me = A\n$me MOVE").complaint(1).contains("no_open_case"));
    assert!(folder.rbc(&["test", "bot.rbc"]).stdout.contains("ignored, a bot does not run"));
    assert!(folder.rbc(&["bot.rbc"]).complaint(1).contains("a bot does not run alone"));
}

#[test]
fn a_beginners_bot_is_led_to_me_and_to_wait() {
    let checked = |bot: &str| Folder::new().pipe(&["check"], bot).stderr;
    assert!(
        checked("while true {\nme shoot\nwait 1\n}").contains("own tank is the variable `$me`")
    );
    assert!(checked("WHILE TRUE { $me SHOOT }").contains("no time passes in it"));
    assert_eq!(checked("DEF rest() { WAIT 1 }\nWHILE TRUE {\n$me SHOOT\nrest()\n}"), "");
    for (bot, help) in [("MOVE", "`$me MOVE`"), ("Player SHOOT", "own tank is `$me`")] {
        assert!(folder(bot, "END").rbc(&["game.rbc"]).complaint(1).contains(help), "{bot}");
    }
}

#[test]
fn a_program_is_neither_fixed_nor_read_as_a_bot() {
    let folder = Folder::new().with("p.py", "m='rock'\n");
    assert!(
        folder
            .rbc(&["check", "--fix", "p.py"])
            .complaint(2)
            .contains("is a program in another language")
    );
    assert_eq!(folder.read("p.py"), "m='rock'\n");
    assert!(folder.pipe(&[], "A 0 0 0\nBOT A \"p.py\"").complaint(1).contains("programs play in"));
}

#[test]
fn a_file_name_without_its_quotes_or_its_ending_is_fixed() {
    for written in ["mine.rbc", "mine", "\"mine\""] {
        let folder =
            Folder::new().with("mine.rbc", "").with("g.rbc", format!("A 0 0 0\nBOT A {written}\n"));
        folder.rbc(&["check", "--fix", "g.rbc"]);
        assert_eq!(folder.read("g.rbc"), "A 0 0 0\nBOT A \"mine.rbc\"\n");
    }
}

#[test]
fn tanks_that_bots_drive_may_meet_without_a_warning() {
    let script = "A 0 0 0\nB 20 0 180\nC 50 70 0\nA MOVE\nB MOVE\nWAIT 2";
    assert_eq!(warnings(script), ["5 tanks_meet"]);
    assert_clean(script.replace("WAIT", "BOT C sitter\nWAIT"));
}

#[test]
fn the_library_reads_no_bot_from_a_file_unless_it_is_allowed_to() {
    assert_eq!(errors("A 0 0 0\nBOT A \"scripts/bots/battle/sitter.rbc\""), ["2 unknown_bot"]);
}

prints! {
    bot_is_no_reserved_word: "BOT 0 0 90\nbot 0 60 0\nBOT SHOOT\nbot BOT sitter\nEND" => "BOT\n";
    both_fields_may_be_computed:
        "A 0 0 0\nB 0 60 0\nLET $duel = [tank: A]\nBOT $duel.tank (lower(SITTER))\nEND" => "A\n";
}

refuses! {
    a_bot_needs_a_battle: "BOT A sitter" => ["1 no_open_case"];
    a_bot_needs_a_tank: "A 0 0 0\nBOT B sitter" => ["2 unknown_tank"];
    a_bot_must_exist: "A 0 0 0\nBOT A huntre" => ["2 unknown_bot"];
    a_bot_must_drive_tanks: "A 0 0 0\nBOT A stone" => ["2 unknown_bot"];
    a_bot_is_named_by_a_text: "A 0 0 0\nBOT A (1)" => ["2 wrong_type"];
    a_tank_has_one_bot: "A 0 0 0\nBOT A sitter\nBOT A hunter" => ["3 tank_has_bot"];
    a_script_cannot_order_it: "A 0 0 0\nBOT A sitter\n0 A STOP\n" => ["3 tank_has_bot"];
    a_bot_started_in_an_angle_refuses_that_order:
        "DEF f() {\nBOT A sitter\nRETURN 0\n}\nA 0 0 0\nA TURN f()" => ["6 tank_has_bot"];
    no_bot_starts_inside_imagine: "A 0 0 0\nIMAGINE { BOT A sitter }" => ["2 misplaced_statement"];
    no_bot_starts_in_a_call_inside_imagine:
        "DEF f() { BOT A sitter }\nA 0 0 0\nIMAGINE { f() }" => ["1 misplaced_statement"];
    a_counted_battle_has_no_bots: "1 1\nA 0 0 0\nBOT A sitter\n0 A STOP" => ["3 not_a_data_line"];
    a_script_has_no_foes: "A 0 0 0\nPRINT foes()" => ["2 bot_rule"];
}
