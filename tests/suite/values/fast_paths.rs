//! The machine's shortcuts give what the general way gives, also where they stop applying.

use super::{assert_errors, assert_values, in_each_place};
use crate::script::{errors, printed, prints};

#[track_caller]
fn assert_prints_in_each_place(variables: &[(&str, &str)], statements: &str, expected: &str) {
    for script in in_each_place(variables, statements) {
        assert_eq!(printed(&script), expected, "{script}");
    }
}

prints! {
    a_call_may_read_the_variable_that_gets_its_value:
        "DEF both($a, $b) { RETURN [$a, $b] }\nDEF f() {\nLET $x = 1\n$x = both(2, $x)\nRETURN $x\n}\nPRINT f()" => "[2, 1]\n";
    a_call_without_arguments_gives_its_value: "DEF one() { RETURN 1 }\nLET $n = one()\nPRINT [$n, one(), one() + one()]" => "[1, 1, 2]\n";
    one_call_by_name_reaches_each_function:
        "DEF up($n) { RETURN $n + 1 }\nDEF a_long_name($n) { RETURN 0 }\nDEF down($n) { RETURN $n - 1 }\nFOR $f IN [up, down, abs, a_long_name, up] { PRINT $f(-5) }" => "-4\n-6\n5\n0\n-4\n";
}

#[test]
fn one_instruction_finds_a_field_wherever_each_record_has_it() {
    let records =
        "[[x: 1, direction: 2], [direction: 3, x: 4], [\"direc\" + \"tion\": 5, y: 0, x: 6]]";
    let statements = "FOR $i IN [0, 0, 1, 2, 1] {\n$r[$i].x += $r[$i].direction\n}\nFOR $one IN $r { PRINT $one.x }";
    assert_prints_in_each_place(&[("$r", records)], statements, "5\n10\n11\n");
}

#[test]
fn a_removed_key_is_not_found_where_it_last_was() {
    let statements = "FOR $i IN 1 TO 40 { $m[$i] = $i }\nFOR $i IN 1 TO 30 {\nIF $i IN $m { $m = remove($m, $i) }\nIF $i IN $m { PRINT $i }\n}\nPRINT $m[31]";
    assert_prints_in_each_place(&[("$m", "[:]")], statements, "31\n");
}

#[test]
fn setting_an_item_to_a_list_leaves_a_copy_unchanged() {
    let statements = "LET $copy = $l\n$l[0] = $l\n$l[-1] = [$l[0]]\nPRINT [$copy, $l]";
    assert_prints_in_each_place(&[("$l", "[1, 2]")], statements, "[[1, 2], [[1, 2], [[1, 2]]]]\n");
}

#[test]
fn a_pattern_reads_all_its_values_before_it_assigns_any() {
    let variables = [("$a", "[1]"), ("$b", "[2]"), ("$c", "[3]")];
    let statements = "[$a, $b, $c] = [$c, $a, $c + $b + $a]\nPRINT [$a, $b, $c]";
    assert_prints_in_each_place(&variables, statements, "[[3], [1], [3, 2, 1]]\n");
}

#[test]
fn arithmetic_on_literals_gives_the_values_and_errors_of_any_other() {
    assert_values(&[("(2 + 3) * 4 - -7 / 2", "24"), ("[1 + 1: 7 % -4]", "[2: 3]")]);
    assert_errors(&[
        ("1 + 2 / (3 - 3)", "division_by_zero"),
        ("2 * 9223372036854775807", "overflow"),
    ]);
    assert_eq!(errors("IF FALSE { PRINT 1 / (1 - 1) }"), [""; 0]);
}

/// The machine runs a limited number of instructions in one go, and these end at every possible place.
#[test]
fn a_loop_body_may_have_any_length() {
    for length in 0..140 {
        let body = "$n += 1\n".repeat(length);
        let statements = format!(
            "WHILE $i < 4 {{\n$i += 1\nIF $i % 2 == 0 {{\n{body}}}\n{body}$g[0][0] += $i\n}}\nPRINT [$n, $g]"
        );
        let variables = [("$n", "0"), ("$i", "0"), ("$g", "[[0]]")];
        assert_prints_in_each_place(
            &variables,
            &statements,
            &format!("[{}, [[10]]]\n", 6 * length),
        );
    }
}

#[test]
fn comparing_a_text_with_itself_does_not_make_the_next_append_copy_it() {
    let script = "DEF same($a) { RETURN $a }\nLET $s = \"\"\nREPEAT 400000 {\nIF same($s) == $s { $s += x }\n}\nPRINT len($s)";
    assert_eq!(printed(script), "400000\n");
}
