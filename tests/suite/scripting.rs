//! The scripting language.

use rbc::Options;

use crate::script::{errors, printed, printed_with, prints, refuses, warnings};
use crate::support::Folder;

prints! {
    operators_bind_in_their_order: "PRINT 2 + 3 * -[4][0] < 0 AND NOT 1 == 2 OR FALSE" => "TRUE\n";
    arithmetic_runs_from_the_left: "PRINT [20 - 5 - 3, 100 / 10 / 5, 7 -2, 1 +2, - -3]" => "[12, 2, 5, 3, 3]\n";
    division_is_euclidean: "PRINT [-7 / 2, -7 % 2, 7 / -2, 7 % -2, -7 / -2]" => "[-4, 1, -3, 1, 4]\n";
    the_smallest_integer_is_a_literal: "PRINT [-9223372036854775808, -9223372036854775808 % -1]" => "[-9223372036854775808, 0]\n";
    and_and_or_stop_early: "PRINT [FALSE AND 1 / 0 == 0, TRUE OR 1 / 0 == 0]" => "[FALSE, TRUE]\n";
    a_bare_word_is_text: "PRINT [A == \"A\", A + b, END, true, \"TRUE\" == \"TRUE\"]" => "[TRUE, Ab, END, TRUE, TRUE]\n";
    text_takes_escapes_and_values: r#"PRINT "\"{1 + 1}\"\t\{{"in{[1]}"}\}\\\n# x""# => "\"2\"\t{in[1]}\\\n# x\n";
    lists_join_nest_and_compare: "PRINT [[1] + [] + [[2, 3]], [[5, 6]][0][1], [1, A] == [1, A]]" => "[[1, [2, 3]], 6, TRUE]\n";
    a_list_never_changes_in_place: "LET $a = [1]\nLET $b = $a\n$a = $a + [2]\n$a = $a + $a + [len($a)]\nPRINT [$a, $b]" => "[[1, 2, 1, 2, 2], [1]]\n";
    an_append_sees_the_old_value_in_a_call: "LET $t = a\nDEF f() { RETURN $t }\n$t = $t + b + f()\nPRINT $t" => "aba\n";
    a_second_let_is_the_same_variable: "LET $a = 1\nDEF f() { RETURN $a }\nLET $a = 2\nPRINT f()" => "2\n";
    a_let_in_a_block_may_read_the_outer_variable: "LET $a = 1\nREPEAT 2 {\nLET $a = $a + 1\nPRINT $a\n}\nPRINT $a" => "2\n2\n1\n";
    else_if_takes_the_first_true_branch:
        "FOR $n IN 1 TO 3 {\nIF $n == 1 {\nPRINT a\n} ELSE IF $n < 3 { PRINT b } ELSE {\nPRINT c\n}\n}" => "a\nb\nc\n";
    a_range_includes_both_ends: "FOR $i IN 5 TO 1 STEP -2 { PRINT $i }\nFOR $i IN 1 TO 0 { PRINT never }" => "5\n3\n1\n";
    a_range_may_end_at_the_largest_integer: "FOR $i IN 9223372036854775807 TO 9223372036854775807 { PRINT 1 }" => "1\n";
    assigning_a_loop_variable_does_not_steer_the_loop: "FOR $i IN 1 TO 2 {\nPRINT $i\n$i = 9\n}" => "1\n2\n";
    break_and_continue_act_on_the_inner_loop:
        "REPEAT 2 {\nFOR $i IN [1, 2, 3, 4] {\nIF $i == 1 { CONTINUE }\nIF $i == 3 { BREAK }\nPRINT $i\n}\n}" => "2\n2\n";
    return_leaves_loops: "DEF f() {\nWHILE TRUE { REPEAT 2 { RETURN 7 } }\n}\nPRINT f()" => "7\n";
    a_function_sees_those_defined_by_the_time_of_the_call: "DEF f() { RETURN g() }\nDEF g() { RETURN 1 }\nPRINT f()\nDEF g() { RETURN 2 }\nPRINT f()" => "1\n2\n";
    each_call_has_its_own_variables: "DEF f($n) {\nLET $m = $n\nIF $n > 0 { f($n - 1) }\nPRINT $m\n}\nf(1)" => "0\n1\n";
    an_order_runs_the_clock_before_its_angle: "A 0 0 0\n(1 + 1) \"A\" TURN 90 * time(); TURN facing(A) / 2\nPRINT facing(A)" => "270\nA\n";
    an_angle_may_call_a_function_named_like_an_action: "DEF turn($n) { RETURN 90 * $n }\nLET $t = A\nA 0 0 0\n$t TURN turn(2)\nPRINT facing(A)" => "180\nA\n";
    shots_are_sorted_and_equal_ones_come_once: "A 50 0 90\nB 0 10 90\nA SHOOT; SHOOT; TURN -90; SHOOT\nB SHOOT\nPRINT shots()\nEND QUIET" => "[[0, 10, 90], [50, 0, 0], [50, 0, 90]]\n";
    winner_looks_ahead_without_moving_the_clock: "A 0 0 0\nB 90 0 0\nPRINT winner()\nA SHOOT\nPRINT [winner(), time(), tanks()]\nEND QUIET" => "NO WINNER!\n[A, 0, [A, B]]\n";
    one_who_has_not_played_has_no_record: "MATCH 1 \"Rock\" (1 + 1) paper\nPRINT [losses(1), wins(9), draws(x), average(9)]\nEND QUIET" => "[1, 0, 0, -]\n";
    the_small_functions: "PRINT [len(\"é坦\"), len([[1, 2]]), abs(-2), min(1, 2), max(1, 2), encode(z, 1), decode(F)]" => "[2, 1, 2, 1, 2, a, A]\n";
}

refuses! {
    a_function_sees_only_variables_above_it: "DEF f() { RETURN $a }\nLET $a = 1" => ["1 unknown_variable"];
    a_function_does_not_see_its_callers_variables: "DEF f() { RETURN $i }\nFOR $i IN [1] { f() }" => ["1 unknown_variable"];
    a_value_does_not_leak_out_of_an_earlier_call: "DEF one() { RETURN 1 }\nDEF none() { one() }\nPRINT none()" => ["3 no_value"];
    a_field_is_not_read_as_two: "TANK A 10+20 0" => ["1 computed_field"];
    a_computed_name_is_a_name: "TANK \"a b\" 0 0 0" => ["1 invalid_name"];
    an_angle_cannot_end_its_own_battle: "DEF f() {\nEND QUIET\nBATTLE\nRETURN 90\n}\nA 0 0 0\nA TURN f()" => ["7 no_open_case"];
    include_is_off_in_the_library: "INCLUDE \"Cargo.toml\"" => ["1 include_failed"];
}

#[test]
fn nothing_converts_or_wraps_silently() {
    for (expression, code) in [
        ("1 == A", "wrong_type"),
        ("A < 1", "wrong_type"),
        ("TRUE + TRUE", "wrong_type"),
        ("[1] + 1", "wrong_type"),
        ("NOT 1", "wrong_type"),
        ("TRUE AND 1", "wrong_type"),
        ("TRUE[0]", "wrong_type"),
        ("[1][-2]", "index_out_of_range"),
        ("1 % 0", "division_by_zero"),
        ("-9223372036854775808 / -1", "overflow"),
        ("-(-9223372036854775808)", "overflow"),
        ("abs(-9223372036854775808)", "overflow"),
        ("choose([])", "invalid_value"),
        ("time()", "no_open_case"),
        ("1 < 2 < 3", "invalid_syntax"),
    ] {
        assert_eq!(errors(format!("PRINT {expression}")), [format!("1 {code}")], "{expression}");
    }
}

/// The first line is the published output of the generator for seed 0, moved to signed integers.
#[test]
fn the_random_stream_is_pinned() {
    let any = "PRINT random(-9223372036854775808, 9223372036854775807)";
    assert_eq!(
        printed(any),
        format!("{}\n", i64::MIN.wrapping_add_unsigned(0xE220_A839_7B1D_CDAF))
    );
    let dice = "PRINT [random(1, 6), random(1, 6), random(-50, 50), choose([a, b, c])]";
    assert_eq!(printed_with(dice, &Options::new().seed(42)), "[2, 2, -7, a]\n");
    assert_eq!(printed(format!("SEED 42\n{dice}")), "[2, 2, -7, a]\n");
}

#[test]
fn a_function_without_its_brackets_is_a_warning_where_a_list_is_usual() {
    let script = "PRINT len(tanks)\nPRINT shots[0]\nFOR $tank IN tanks { PRINT $tank }";
    assert_eq!(warnings(script), ["1 bare_word", "2 bare_word", "3 bare_word"]);
    assert_eq!(warnings("PRINT [tanks, len(\"tanks\"), len(max), [time: 1][time]]"), [""; 0]);
}

#[test]
fn a_forgotten_dollar_is_a_warning_unless_it_is_an_error() {
    assert_eq!(warnings("LET $n = 1\nREPEAT 3 { PRINT n }\nPRINT \"n\""), ["2 bare_word"]);
    assert_eq!(warnings("LET $n = 1\nPRINT n + 1"), [""; 0]);
}

#[test]
fn a_dollar_forgotten_in_an_argument_is_named_in_the_callees_error() {
    let output = rbc::run("LET $n = 1\nDEF f($a) { RETURN $a + 1 }\nPRINT f(n)", &Options::new());
    assert!(output.diagnostics()[0].help().unwrap().contains("`$n`"));
}

#[test]
fn a_mistake_in_a_file_included_twice_is_reported_once() {
    let folder = Folder::new().with("bad.rbc", "?");
    let found =
        folder.pipe(&["check", "--format", "short"], "INCLUDE \"bad.rbc\"\nINCLUDE \"./bad.rbc\"");
    assert_eq!(found.stdout.lines().count(), 1);
}

#[test]
fn an_include_is_found_beside_its_file_and_shares_an_open_case() {
    let folder = Folder::new()
        .with("a/main.rbc", "LET $x = 30\nA 0 0 0\nINCLUDE \"lib/more.rbc\"\nfire()\nPRINT $y")
        .with(
            "a/lib/more.rbc",
            "TANK B $x 0 0\nLET $y = 2\nINCLUDE \"gun.rbc\"\nINCLUDE \"./gun.rbc\"",
        )
        .with("a/lib/gun.rbc", "DEF fire() { A SHOOT }");
    assert_eq!(folder.rbc(&["a/main.rbc"]).output(), "2\nA\n");
}

#[test]
fn nothing_but_an_open_case_spans_files() {
    for (included, rest, code) in [
        ("REPEAT 2 {", "", "unclosed_block"),
        ("START\nF", "", "missing_end"),
        ("2 1", "", "too_few_lines"),
        ("DEF f() { }", "DEF f() { }", "name_taken"),
        ("INCLUDE \"main.rbc\"", "", "include_cycle"),
    ] {
        let folder = Folder::new()
            .with("lib.rbc", included)
            .with("main.rbc", format!("INCLUDE \"lib.rbc\"\n{rest}"));
        let found = folder.rbc(&["check", "--format", "short", "main.rbc"]).stdout;
        assert!(found.lines().count() == 1 && found.contains(code), "{found}");
    }
}

#[test]
fn an_error_shows_its_file_and_the_way_there() {
    let folder = Folder::new()
        .with("main.rbc", "INCLUDE \"lib.rbc\"")
        .with("lib.rbc", "DEF half($n) { RETURN 10 / $n }\nDEF go() { PRINT half(0) }\ngo()");
    insta::assert_snapshot!(folder.rbc(&["main.rbc"]).complaint(1));
}
