//! Indices, slices, order and the functions on lists.

use super::{assert_errors, assert_values, help};
use crate::script::prints;

#[test]
fn a_negative_index_counts_from_the_end() {
    assert_values(&[("[a, b, c][-1]", "c"), ("[a, b, c][0 - 3]", "a"), ("[[1, 2]][-1][-2]", "1")]);
    assert_errors(&[
        ("[a, b, c][-4]", "index_out_of_range"),
        ("[][-1]", "index_out_of_range"),
        ("[a][-9223372036854775808]", "index_out_of_range"),
        ("[a][b]", "wrong_type"),
        ("[a].b", "wrong_type"),
    ]);
}

#[test]
fn a_slice_has_both_ends_and_is_clipped() {
    assert_values(&[
        ("[a, b, c, d][1 TO 2]", "[b, c]"),
        ("[a, b, c, d][1 TO -1]", "[b, c, d]"),
        ("[a, b, c, d][-2 TO 99]", "[c, d]"),
        ("[a, b, c, d][-99 TO 0]", "[a]"),
        ("[a, b, c, d][2 TO 1]", "[]"),
        ("[a, b, c, d][4 TO 9]", "[]"),
        ("[a, b, c, d][-9 TO -5]", "[]"),
        ("[][0 TO -1]", "[]"),
        ("[a, b][-9223372036854775808 TO 9223372036854775807]", "[a, b]"),
        ("[a, b, c][1 TO 2][1]", "c"),
    ]);
    assert_errors(&[
        ("[a][a TO 1]", "wrong_type"),
        ("[a][0 TO TRUE]", "wrong_type"),
        ("[a: 1][0 TO 1]", "wrong_type"),
        ("(5)[0 TO 1]", "wrong_type"),
    ]);
}

#[test]
fn a_list_is_repeated_by_a_number_on_its_right() {
    assert_values(&[
        ("[0] * 3", "[0, 0, 0]"),
        ("[a, [b]] * 2", "[a, [b], a, [b]]"),
        ("[a] * 0", "[]"),
        ("[] * 9223372036854775807", "[]"),
    ]);
    assert_errors(&[
        ("[a] * -1", "invalid_value"),
        ("[a] * [2]", "wrong_type"),
        ("3 * [0]", "wrong_type"),
        ("[a, b] * 9223372036854775807", "list_too_long"),
    ]);
    assert!(help("PRINT 3 * [0]").contains("`[0] * 3`"));
}

#[test]
fn in_looks_for_an_item_and_binds_as_a_comparison() {
    assert_values(&[
        ("[2 IN [1, 2], 3 IN [1, 2], 3 NOT IN [1, 2], 1 IN []]", "[TRUE, FALSE, TRUE, FALSE]"),
        ("[1 IN [\"1\", TRUE, [1]], [1] IN [a, [1]]]", "[FALSE, TRUE]"),
        ("[a: 1, b: 2] IN [[b: 2, a: 1]]", "TRUE"),
        ("1 + 1 IN [1] + [2]", "TRUE"),
        ("NOT 1 IN [2] AND 1 not in [2]", "TRUE"),
        ("[IN, IN IN [IN]]", "[IN, TRUE]"),
    ]);
    assert_errors(&[("1 IN 1", "wrong_type"), ("1 IN [1] == TRUE", "invalid_syntax")]);
}

#[test]
fn lists_are_ordered_item_by_item() {
    assert_values(&[
        ("[[1, 9] < [2, 0], [1, 2] < [1, 10], [1] < [1, 0], [] < [0]]", "[TRUE, TRUE, TRUE, TRUE]"),
        ("[[1] < [1], [1] <= [1], [1] >= [1], [1] > [1]]", "[FALSE, TRUE, TRUE, FALSE]"),
        ("[[b, 1]] > [[a, 2]]", "TRUE"),
        ("[1, a] < [2, 2]", "TRUE"),
    ]);
    assert_errors(&[
        ("[1, a] < [1, 2]", "wrong_type"),
        ("[FALSE] < [TRUE]", "wrong_type"),
        ("[1] < 2", "wrong_type"),
    ]);
}

#[test]
fn sort_gives_rising_order() {
    assert_values(&[
        ("sort([3, -1, 10, 3])", "[-1, 3, 3, 10]"),
        ("sort([pear, Plum, \"a long apple\", \"\"])", "[, Plum, a long apple, pear]"),
        ("sort([[2, a], [1, z], [2], [1, b]])", "[[1, b], [1, z], [2], [2, a]]"),
        ("sort([])", "[]"),
        ("sort([ccc, b, aa, a], len)", "[b, a, aa, ccc]"),
    ]);
    assert_errors(&[
        ("sort([1, a])", "wrong_type"),
        ("sort([TRUE, FALSE])", "wrong_type"),
        ("sort([[a: 1], [a: 2]])", "wrong_type"),
        ("sort([[1, a], [1, 2]] * 40)", "wrong_type"),
        ("sort(cba)", "wrong_type"),
        ("sort([1], 5)", "wrong_type"),
        ("sort([1], len)", "wrong_type"),
        ("sort([1], nothing)", "unknown_function"),
        ("sort([1], get)", "wrong_argument_count"),
    ]);
}

#[test]
fn the_functions_on_lists() {
    assert_values(&[
        ("[reverse([1, [2, 3]]), reverse([])]", "[[[2, 3], 1], []]"),
        ("[sum([1, -2, 4]), sum([])]", "[3, 0]"),
        ("[min([3, 1, 2]), max([3, 1, 2])]", "[1, 3]"),
        ("[min([b, a]), max([[1, b], [1, a]])]", "[a, [1, b]]"),
        ("[find([a, b, b], b), find([a], c), find([1, [1]], [1])]", "[1, -1, 1]"),
        ("[remove([a, b, c], 1), remove([a, b], -1), remove([a], 0)]", "[[a, c], [a], []]"),
        ("[get([a, b], 1, x), get([a, b], -2, x), get([a, b], 2, x)]", "[b, a, x]"),
    ]);
    assert_errors(&[
        ("reverse(12)", "wrong_type"),
        ("sum([1, a])", "wrong_type"),
        ("sum([9223372036854775807, 1])", "overflow"),
        ("min([])", "invalid_value"),
        ("max([1, a])", "wrong_type"),
        ("max(1)", "wrong_type"),
        ("min(a, b)", "wrong_type"),
        ("find([a: 1], a)", "wrong_type"),
        ("remove([a], 1)", "index_out_of_range"),
        ("remove([a], a)", "wrong_type"),
        ("remove(abc, 0)", "wrong_type"),
        ("get([a], a, 0)", "wrong_type"),
        ("get(1, 0, 0)", "wrong_type"),
    ]);
}

prints! {
    sort_is_stable_on_long_lists:
        "DEF digit($n) { RETURN $n % 10 }\nLET $l = []\nLET $expected = []\nFOR $n IN 199 TO 0 STEP -1 { $l += [$n] }\n\
         FOR $d IN 0 TO 9 { FOR $n IN 190 TO 0 STEP -10 { $expected += [$n + $d] } }\nPRINT sort($l, digit) == $expected" => "TRUE\n";
    sort_calls_its_function_once_for_each_item_in_order:
        "DEF key($n) {\nPRINT $n\nRETURN -$n\n}\nPRINT sort([1, 3, 2], key)" => "1\n3\n2\n[3, 2, 1]\n";
    the_function_of_sort_may_sort:
        "DEF down($n) { RETURN -$n }\nDEF top($l) { RETURN sort($l, down)[0] }\nPRINT sort([[1, 9], [5, 2], [7]], top)" => "[[5, 2], [7], [1, 9]]\n";
    sort_keeps_its_list_when_the_function_changes_the_variable:
        "LET $l = [2, 1]\nDEF key($n) {\n$l += [$n]\nRETURN $n\n}\nPRINT [sort($l, key), $l]" => "[[1, 2], [2, 1, 2, 1]]\n";
    a_long_literal_keeps_its_order:
        format!("LET $n = 0\nLET $l = [{}]\nPRINT [len($l), $l[23 TO 25], $l[-1]]", (0..300).map(|n| format!("$n + {n}")).collect::<Vec<_>>().join(", "))
        => "[300, [23, 24, 25], 299]\n";
}
