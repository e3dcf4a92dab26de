use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Assistant;
use crate::repl::tests::Conversation;

const BATTLE: &str = "Tiger 0 0 90\nTapir 50 0 90\nLynx 0 20 0\nTiger SHOOT\nWAIT 1\n\
                      LET $speed = 1\nDEF aim($me, $at) {\n}";

fn after(script: &str) -> Assistant {
    let mut conversation = Conversation::new();
    conversation.paste(script);
    Assistant::new(&conversation.repl)
}

/// Each case is what is typed, and the lines that Tab offers for it.
#[track_caller]
fn assert_completes(script: &str, cases: &[(&str, &[&str])]) {
    let assistant = after(script);
    for (typed, expected) in cases {
        let completion = assistant.complete(typed);
        let kept = &typed[..completion.start];
        let lines: Vec<_> =
            completion.choices.iter().map(|choice| format!("{kept}{choice}")).collect();
        assert_eq!(lines, *expected, "after `{typed}`");
    }
}

#[test]
fn an_order_completes_field_by_field() {
    assert_completes(
        BATTLE,
        &[
            ("Ti", &["Tiger "]),
            ("ti", &["time()"]),
            ("tA", &["TANK ", "Tapir ", "tanks()"]),
            ("3 ", &["3 Tapir ", "3 Tiger "]),
            ("3 L", &["3 L "]),
            ("Tiger s", &["Tiger SHOOT", "Tiger STOP"]),
            ("3, Tiger, m", &["3, Tiger, MOVE"]),
            ("Tiger MOVE; t", &["Tiger MOVE; TURN "]),
            ("Tiger TURN ", &["Tiger TURN -90", "Tiger TURN 180", "Tiger TURN 90"]),
            ("Tiger TURN -", &["Tiger TURN -90"]),
            ("Tiger MOVE ", &[]),
            ("Ant 10 10 2", &["Ant 10 10 270"]),
            ("choose(tanks()) M", &["choose(tanks()) MOVE"]),
            ("WAIT 1\nTiger M", &["WAIT 1\nTiger MOVE"]),
        ],
    );
}

#[test]
fn a_duel_completes_actions_alone_and_no_tank_of_a_bot() {
    assert_completes(
        ":fight sitter",
        &[
            ("SH", &["SHOOT"]),
            ("turn -", &["turn -90"]),
            ("MOVE; W", &["MOVE; WAIT"]),
            ("3 ", &["3 Player "]),
            ("x(F", &["x(Foe"]),
        ],
    );
}

#[test]
fn a_bot_completes_as_a_name_or_a_path() {
    assert_completes(
        BATTLE,
        &[
            ("BOT Ti", &["BOT Tiger "]),
            ("BOT Tiger hu", &["BOT Tiger hunter"]),
            (":fight si", &[":fight sitter"]),
        ],
    );
    #[cfg(unix)]
    assert_completes(
        BATTLE,
        &[
            (":fight scripts/tour.", &[":fight scripts/tour.rbc"]),
            ("BOT Tiger scr", &["BOT Tiger \"scripts/"]),
            ("BOT Tiger \"scripts/tour.r", &["BOT Tiger \"scripts/tour.rbc"]),
        ],
    );
}

#[test]
fn a_script_completes_its_own_names() {
    assert_completes(
        BATTLE,
        &[
            ("PRINT $s", &["PRINT $speed"]),
            ("ai", &["aim("]),
            ("PRINT 1 + win", &["PRINT 1 + winner()", "PRINT 1 + wins("]),
            ("x(", &["x(Tapir", "x(Tiger"]),
            ("FOR $i i", &["FOR $i IN "]),
            ("FOR $item IN tanks() { $i", &["FOR $item IN tanks() { $item"]),
            ("REPEAT 2 { Tiger SH", &["REPEAT 2 { Tiger SHOOT"]),
            ("END q", &["END QUIET"]),
        ],
    );
    assert_completes(
        "DEF spin($tank) {",
        &[("", &["  "]), ("$t", &["$tank"]), ("$tank T", &["$tank TURN "]), ("} e", &["} ELSE "])],
    );
}

#[test]
fn a_dot_completes_the_keys_of_a_map() {
    assert_completes(
        "Ant 0 0 0\nLET $m = [tank: Ant, at: [x: 1, y: 2], \"a b\": 3, 4: 5]",
        &[
            ("$m.", &["$m.at", "$m.tank"]),
            ("PRINT abs(1 + $m.at.", &["PRINT abs(1 + $m.at.x", "PRINT abs(1 + $m.at.y"]),
            ("$m.t", &["$m.tank"]),
            ("PRINT \"it is {$m.t", &["PRINT \"it is {$m.tank"]),
            ("PRINT \"{$m.tank} é {fac", &["PRINT \"{$m.tank} é {facing("]),
            ("PRINT \"\\{$m.t", &["PRINT \"\\{$m.t "]),
            ("$m.tank M", &["$m.tank MOVE"]),
            ("$m.tank.", &[]),
            ("$m[at].", &[]),
            ("$other.", &[]),
        ],
    );
}

#[test]
fn a_function_is_completed_as_a_name_where_a_name_is_wanted() {
    assert_completes(
        "DEF level($a) { RETURN 1 }\nDEF less($a, $b) { RETURN 1 }",
        &[
            ("sort([a, b], le", &["sort([a, b], len", "sort([a, b], level"]),
            ("sort([a, lev", &["sort([a, level("]),
            ("sort(rev", &["sort(reverse("]),
            ("IMA", &["IMAGINE "]),
            ("START C", &["START CRACK"]),
        ],
    );
}

#[test]
fn a_match_completes_players_and_moves() {
    assert_completes("", &[("ann r", &["ann rock "]), ("1 rock 2 p", &["1 rock 2 paper "])]);
    assert_completes(
        "ann rock bo paper",
        &[("bo rock a", &["bo rock ann "]), ("MATCH bo s", &["MATCH bo scissors "])],
    );
}

#[test]
fn commands_complete_their_arguments() {
    assert_completes(
        BATTLE,
        &[
            (":re", &[":replay ", ":reset ", ":rewind "]),
            (":board of", &[":board off"]),
            (":help ai", &[":help aim"]),
            (":explain unknown_t", &[":explain unknown_tank"]),
            (":undo 1", &[]),
        ],
    );
}

#[test]
fn paths_complete_in_commands_and_includes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my bots.rbc"), "").unwrap();
    std::fs::write(folder.path().join(".hidden"), "").unwrap();
    for start in [":load ", ":save! ", "INCLUDE \""] {
        let typed = format!("{start}{}/", folder.path().display());
        assert_completes("", &[(&typed, &[&format!("{typed}my bots.rbc")])]);
    }
}

#[test]
fn a_tab_in_a_message_is_text() {
    assert_completes("START", &[("EN", &["EN\t"])]);
}

#[test]
fn hints_tell_what_comes_next() {
    let assistant = after(BATTLE);
    for (typed, hint) in [
        ("", None),
        ("Ant ", Some("x y facing")),
        ("Ant 0 0 ", Some("facing")),
        ("Tiger ", Some("MOVE | STOP | SHOOT | TURN angle")),
        ("Tiger SH", Some("OOT")),
        ("Tiger S", None),
        ("wait ", Some("seconds")),
        ("TANK A 0 ", Some("y facing")),
        ("PRINT aim(", Some("$me, $at)")),
        (":rewind ", Some("T")),
        ("PRINT \"Tiger SH", None),
    ] {
        assert_eq!(assistant.hint(typed).as_deref(), hint, "after `{typed}`");
    }
}

#[test]
fn a_keyword_is_coloured_only_where_it_is_one() {
    let keyword = "\x1b[1m\x1b[35mEND\x1b[0m";
    assert_eq!(after("").highlight("END"), keyword);
    assert!(!after("").highlight("3 END MOVE").contains(keyword));
    assert!(!after("1 1").highlight("END 0 0 90").contains(keyword));
    assert_eq!(after("START").highlight("END 5"), "END 5");
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(2729),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_is_helped_without_being_changed(
        text in r#"(:|:help |:load |\.|sort|Tiger|TURN|FOR|TANK|INCLUDE|rock|\$s|9|坦|İ|　| |[-(){}\[\]";,#\n]){0,9}"#,
    ) {
        let assistant = after(BATTLE);
        let coloured = assistant.highlight(&text);
        prop_assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), text.as_str());
        prop_assert!(text.is_char_boundary(assistant.complete(&text).start));
        prop_assert!(assistant.hint(&text).is_none_or(|hint| !hint.contains('\n')));
    }
}
