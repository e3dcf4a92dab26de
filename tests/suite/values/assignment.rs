//! Assignments to items, `+=` and its like, and patterns.

use super::in_each_place;
use crate::script::{assert_clean, printed, prints, refuses, warnings};

const SAY: &str = "DEF say($v) {\nPRINT $v\nRETURN $v\n}\n";

prints! {
    an_item_changes_at_any_depth:
        "LET $v = [[1, 2], [k: [3]]]\n$v[0][-1] = a\n$v[1].k[0] = b\n$v[1][new] = [:]\n$v[-1].new.x = c\nPRINT $v" => "[[1, a], [k: [b], new: [x: c]]]\n";
    an_item_may_change_its_type: "LET $l = [1, [2]]\n$l[0] = [a: 1]\n$l[1] = 2\nPRINT $l" => "[[a: 1], 2]\n";
    a_variable_is_updated: "LET $n = 5\n$n += 2\n$n -= 1 - 4\n$n *= 1 + 2\nPRINT $n" => "30\n";
    an_item_is_updated: "LET $m = [n: [5]]\n$m.n[0] += 2\n$m.n[0] -= 1 - 4\n$m.n[0] *= 1 + 2\nPRINT $m" => "[n: [30]]\n";
    an_update_takes_what_its_operator_takes:
        "LET $v = [a, [1], [k: 1]]\n$v[0] += b\n$v[0] *= 2\n$v[1] += [2]\n$v[1] *= 2\n$v[2] += [j: 2]\n$v += [0]\nPRINT $v" => "[abab, [1, 2, 1, 2], [k: 1, j: 2], 0]\n";
    the_keys_are_evaluated_once_and_before_the_value:
        format!("{SAY}LET $g = [[5, 6]]\n$g[say(0)][say(1)] += say(2)\n$g[say(-1)][say(0)] = say(3)\nPRINT $g") => "0\n1\n2\n-1\n0\n3\n[[3, 8]]\n";
    an_update_reads_the_variable_before_the_value: "LET $n = 1\nDEF f() {\n$n = 100\nRETURN 2\n}\n$n += f()\nPRINT $n" => "3\n";
    an_update_reads_the_item_after_the_keys_and_before_the_value:
        "LET $l = [1, 1]\nDEF set($n) {\n$l = [$n, $n]\nRETURN 0\n}\n$l[set(10)] += set(20) + 1\nPRINT $l" => "[11, 20]\n";
    a_key_is_read_before_the_value_changes_it: "LET $i = 0\nDEF next() {\n$i += 1\nRETURN x\n}\nLET $l = [a, b]\n$l[$i] = next()\nPRINT $l" => "[x, b]\n";
    a_key_may_read_the_same_variable: "LET $l = [1, 0]\n$l[$l[0]] = $l[$l[1]] + 5\nPRINT $l" => "[1, 6]\n";

    a_pattern_takes_a_list_apart: "LET [$a, [$b, $c], $_, $_] = [1, [2, [3]], 4, 5]\nPRINT [$a, $b, $c]" => "[1, 2, [3]]\n";
    a_pattern_swaps: "LET [$a, $b] = [1, 2]\nLET [$a, $b] = [$b, $a]\nPRINT [$a, $b]" => "[2, 1]\n";
    a_pattern_may_assign_the_list_that_it_takes_apart:
        "DEF f($l) {\nLET [$l, $last] = $l\nRETURN [$last, $l]\n}\nPRINT f([[1], 2])" => "[2, [1]]\n";
    a_pattern_in_a_block_hides_outer_variables: "LET [$a, $b] = [1, 2]\nIF TRUE {\nLET [$a, $b] = [$b, $a]\nPRINT [$a, $b]\n}\nPRINT [$a, $b]" => "[2, 1]\n[1, 2]\n";
    a_pattern_assigns_over_several_lines: "LET [$a, $b] = [1, 2]\n[\n  $a, # first\n  $b,\n] = [\n  $b,\n  $a,\n]\nPRINT [$a, $b]" => "[2, 1]\n";
    an_unwanted_item_needs_no_variable: "LET $a = 0\n[$_, [$a, $_]] = [[1], [2, 3]]\nLET $b = 4\nPRINT [$a, $b]" => "[2, 4]\n";
    a_function_sees_the_variables_of_a_pattern: "LET [$a, $b] = [1, 2]\nDEF f() { RETURN $a + $b }\nPRINT f()" => "3\n";
    a_loop_takes_each_item_apart: "FOR [$k, [$x, $_]] IN items([a: [1, 2], b: [3, 4]]) { PRINT \"{$k}{$x}\" }" => "a1\nb3\n";
    a_loop_takes_the_shots_apart: "A 10 20 90\nA SHOOT\nFOR [$x, $y, $way] IN shots() { PRINT $x + $y + $way }\nEND QUIET" => "120\n";
    a_function_may_have_hundreds_of_variables: {
        let names = (0..400).map(|n| format!("$v{n}")).collect::<Vec<_>>().join(", ");
        format!("DEF f() {{\nLET [{names}] = [[1]] * 400\n$v399[0] += 1\n$v398 += $v399\nRETURN [{names}][-3 TO -1]\n}}\nPRINT f()")
    } => "[[1], [1, 2], [2]]\n";
}

refuses! {
    an_assignment_does_not_lengthen_a_list: "LET $l = [1]\n$l[1] = 2" => ["2 index_out_of_range"];
    only_the_last_key_may_be_new: "LET $m = [:]\n$m.a.b = 1" => ["2 missing_key"];
    an_update_needs_the_key: "LET $m = [:]\n$m.a += 1" => ["2 missing_key"];
    an_integer_has_no_items: "LET $l = [1]\n$l[0][0] = 1" => ["2 wrong_type"];
    a_list_has_no_fields: "LET $l = [1]\n$l.x = 1" => ["2 wrong_type"];
    a_slice_cannot_be_assigned: "LET $l = [1]\n$l[0 TO 0] = [2]" => ["2 invalid_syntax"];
    an_update_needs_a_declared_variable: "$n += 1\n$l[0] = 1" => ["1 unknown_variable", "2 unknown_variable"];
    an_update_does_not_convert: "LET $l = [[1]]\n$l[0] += 1" => ["2 wrong_type"];
    an_update_does_not_wrap: "LET $l = [9223372036854775807]\n$l[0] += $l[0]" => ["2 overflow"];

    a_pattern_needs_enough_items: "LET [$a, $b] = [1]" => ["1 invalid_value"];
    a_pattern_leaves_no_item_over: "LET [$a, [$b]] = [1, [2, 3]]" => ["1 invalid_value"];
    a_pattern_does_not_take_a_text: "LET [$a, $b] = xy" => ["1 wrong_type"];
    a_pattern_does_not_take_a_map: "LET [$a] = [0: 1]" => ["1 wrong_type"];
    a_pattern_is_checked_in_each_round: "FOR [$a] IN [[1], [1, 2]] { }" => ["1 invalid_value"];
    a_patterns_variables_differ: "LET [$a, [$a]] = [1, [2]]" => ["1 name_taken"];
    an_assigned_pattern_needs_declared_variables: "LET $a = 1\n[$a, $other] = [1, 2]" => ["2 unknown_variable"];
    an_assigned_pattern_needs_enough_items: "LET [$a, $b] = [1, 2]\n[$a, $b] = [1]" => ["2 invalid_value"];
    an_assigned_patterns_variables_differ: "LET $a = 1\n[$a, $a] = [1, 2]" => ["2 name_taken"];
    a_loop_needs_something_with_items: "FOR $i IN 5 { }" => ["1 wrong_type"];
}

#[test]
fn a_pattern_without_let_assigns_to_outer_variables() {
    let statements =
        "REPEAT 10 { [$a, [$b, $_], $l] = [$b, [$a + $b, $l], $l + [0]] }\nPRINT [$a, len($l)]";
    for script in in_each_place(&[("$a", "0"), ("$b", "1"), ("$l", "[]")], statements) {
        assert_eq!(printed(&script), "[55, 10]\n", "{script}");
    }
}

#[test]
fn a_change_that_is_thrown_away_is_a_warning() {
    for (script, warning) in [
        ("DEF add($l) { $l += [1] }", "1 unused_variable"),
        ("DEF fill($l) {\nPRINT $l\nREPEAT 2 { $l[0] = 1 }\n}", "3 unused_variable"),
        ("FOR $n IN [1] { $n += 1 }", "1 unused_variable"),
        ("LET $a = 1\nREPEAT 2 { LET [$a, $_] = [$a + 1, 0] }", "2 unused_variable"),
        ("LET $l = [1]\nsort($l)", "2 unused_result"),
        ("DEF shout($t) { upper($t) }", "1 unused_result"),
    ] {
        assert_eq!(warnings(script), [warning], "{script}");
    }
}

#[test]
fn a_change_that_may_count_is_no_warning() {
    for script in [
        "DEF add($l) {\n$l += [1]\nRETURN $l\n}",
        "DEF down($n) { WHILE $n > 0 { $n -= 1 } }",
        "DEF up($n) {\nREPEAT 2 {\nPRINT $n\nREPEAT 2 { $n += 1 }\n}\n}",
        "LET $n = 0\nDEF count() { $n += 1 }",
        "len([1])\nrandom(1, 6)\nabs(random(1, 6))",
        "DEF go() { sort([1]) }\nDEF sort($l) { PRINT $l }",
    ] {
        assert_clean(script);
    }
}
