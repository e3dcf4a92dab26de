//! Maps: their literals, keys, order and functions.

use super::{assert_errors, assert_values, help};
use crate::script::{prints, refuses};

#[test]
fn a_map_prints_in_order_of_insertion() {
    assert_values(&[
        ("[:]", "[:]"),
        ("[y: 10, \"a b\": 2, 1 + 1: TRUE]", "[y: 10, a b: 2, 2: TRUE]"),
        ("[a: 1, b: 2, a: 3]", "[a: 3, b: 2]"),
        ("[a: len(a), b: 2, a: len(abc)]", "[a: 3, b: 2]"),
        ("\"{[a: [b: [:]], c: []]}\"", "[a: [b: [:]], c: []]"),
    ]);
}

#[test]
fn a_key_is_any_value_that_holds_no_map() {
    assert_values(&[
        ("len([1: a, \"1\": b, [1]: c, TRUE: d, \"TRUE\": e, \"\": f, []: g])", "7"),
        ("[[1, [a]]: found][[1, [a]]]", "found"),
        ("[\"more than eight\": 1][\"more than \" + eight]", "1"),
        ("[x: [é: 5]].x.é", "5"),
        ("[[:] IN [a: 1], get([a: 1], [:], none)]", "[FALSE, none]"),
    ]);
    assert_errors(&[
        ("[[:]: 1]", "wrong_type"),
        ("[[1, [[a: 1]]]: 1]", "wrong_type"),
        ("[a: 1][[:]]", "wrong_type"),
        ("[a: 1].A", "missing_key"),
        ("[1: a][\"1\"]", "missing_key"),
        ("[:][0]", "missing_key"),
    ]);
}

#[test]
fn a_missing_key_suggests_the_nearest() {
    assert!(help("PRINT [range: 1, speed: 2].sped").contains("`speed`"));
}

#[test]
fn maps_compare_in_any_order_and_merge_to_the_right() {
    assert_values(&[
        ("[a: 1, b: [c: 2, d: 3]] == [b: [d: 3, c: 2], a: 1]", "TRUE"),
        ("[[a: 1] == [a: 2], [a: 1] == [b: 1], [a: 1] == [a: 1, b: 2]]", "[FALSE, FALSE, FALSE]"),
        ("[[a: 1] != [a: x], [[:]] != [[]]]", "[TRUE, TRUE]"),
        ("[a: 1, b: 2] + [c: 3, a: 4] + [:]", "[a: 4, b: 2, c: 3]"),
    ]);
    assert_errors(&[
        ("[:] == []", "wrong_type"),
        ("[a: 1] < [a: 2]", "wrong_type"),
        ("[a: 1] + [1]", "wrong_type"),
        ("[1] + [a: 1]", "wrong_type"),
        ("[a: 1] * 2", "wrong_type"),
    ]);
}

#[test]
fn the_functions_on_maps() {
    assert_values(&[
        ("[keys([b: 1, a: 2]), values([b: 1, a: 2])]", "[[b, a], [1, 2]]"),
        ("[items([b: 1, a: 2]), items([:])]", "[[[b, 1], [a, 2]], []]"),
        ("[len([:]), len([a: [1, 2]])]", "[0, 1]"),
        ("[get([a: 1], a, 0), get([a: 1], b, 0), get([[1]: 2], [1], 0)]", "[1, 0, 2]"),
        (
            "[remove([a: 1, b: 2], a), remove([a: 1], a), remove([a: 1], b)]",
            "[[b: 2], [:], [a: 1]]",
        ),
        ("[a IN [a: 1], 1 IN [a: 1], b NOT IN [a: 1]]", "[TRUE, FALSE, TRUE]"),
    ]);
    assert_errors(&[
        ("keys([1])", "wrong_type"),
        ("values(a)", "wrong_type"),
        ("items(1)", "wrong_type"),
        ("sum([a: 1])", "wrong_type"),
        ("get([a: 1], a)", "wrong_argument_count"),
    ]);
}

/// Maps change their form at 9 keys, and when half of the keys have been removed.
#[test]
fn keys_of_each_type_are_found_as_a_map_grows_and_shrinks() {
    for key in ["$n", "\"k{$n}\"", "\"a long key, {$n}\"", "[$n, [\"é{$n}\", TRUE]]"] {
        let script = format!(
            "DEF key($n) {{ RETURN {key} }}
             LET $m = [:]
             DEF holds($first, $last) {{
               EXPECT len($m) == $last - $first + 1
               FOR $n IN 0 TO 41 {{
                 IF $n < $first OR $n > $last {{ EXPECT key($n) NOT IN $m }} ELSE {{
                   EXPECT $m[key($n)] == $n AND keys($m)[$n - $first] == key($n)
                 }}
               }}
             }}
             FOR $n IN 1 TO 40 {{
               $m[key($n)] = $n
               holds(1, $n)
             }}
             FOR $n IN 1 TO 40 {{
               $m = remove($m, key($n))
               holds($n + 1, 40)
             }}
             $m[key(7)] = 7
             holds(7, 7)
             PRINT values($m)"
        );
        assert_eq!(crate::script::printed(script), "[7]\n", "{key}");
    }
}

prints! {
    a_bare_key_is_text_and_a_variable_is_its_value: "LET $k = z\nPRINT [\"k\": 1, $k: 2]" => "[k: 1, z: 2]\n";
    a_literal_is_evaluated_from_the_left:
        "DEF say($v) {\nPRINT $v\nRETURN $v\n}\nPRINT [say(a): say(1), say(b): say(2)]" => "a\n1\nb\n2\n[a: 1, b: 2]\n";
    a_changed_key_keeps_its_place_and_a_removed_one_loses_it:
        "LET $m = [a: 1, b: 2, c: 3]\n$m.b = 4\n$m = remove($m, a)\n$m.a = 5\nPRINT $m" => "[b: 4, c: 3, a: 5]\n";
    a_loop_gives_the_keys_and_skips_removed_ones: "FOR $k IN remove([c: 1, a: 2, b: 3], a) { PRINT $k }\nFOR $k IN [:] { PRINT $k }" => "c\nb\n";
    a_removed_key_does_not_count_in_a_comparison:
        "PRINT [remove([a: 1, b: 2, c: 3], b) == [c: 3, a: 1], [x: 0] + remove([a: 1, b: 2, c: 3], a)]" => "[TRUE, [x: 0, b: 2, c: 3]]\n";
    a_key_stays_when_its_variable_changes: "LET $k = [1]\nLET $m = [$k: a]\n$k[0] = 2\n$m[$k] = b\n$k += [3]\nPRINT $m" => "[[1]: a, [2]: b]\n";
    a_later_key_wins_in_a_long_literal:
        format!("LET $n = 0\nLET $m = [{}]\nPRINT [len($m), keys($m)[0], $m.k0]", (0..100).map(|n| format!("k{}: $n + {n}", n % 30)).collect::<Vec<_>>().join(", "))
        => "[30, k0, 90]\n";
}

refuses! {
    a_literal_is_a_list_or_a_map: "PRINT [a: 1, 2]\nPRINT [1, a: 2]" => ["1 invalid_syntax", "2 invalid_syntax"];
    a_map_cannot_be_assigned_as_a_key: "LET $m = [:]\n$m[[$m]] = 1" => ["2 wrong_type"];
}
