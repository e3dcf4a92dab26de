//! A change to one variable never shows in another, although values are changed in place.

use super::in_each_place;
use crate::script::{printed, prints};

/// A value, a change to `$v`, and the value after it.
const CHANGES: [(&str, &str, &str); 19] = [
    ("[1, 2]", "$v[0] = 9", "[9, 2]"),
    ("[1, 2]", "$v += [3]", "[1, 2, 3]"),
    ("[1, 2]", "$v = $v + [3] + $v", "[1, 2, 3, 1, 2]"),
    ("[1, 2]", "$v += [$v]", "[1, 2, [1, 2]]"),
    ("[1, 2]", "$v[1] = $v", "[1, [1, 2]]"),
    ("[1, 2]", "$v = remove($v, -1)", "[1]"),
    ("[1, 2]", "$v = $v[0 TO -2]", "[1]"),
    ("[1, 2]", "$v = push($v, len($v))", "[1, 2, 2]"),
    ("[1, 2]", "$v = push($v, 3)", "[1, 2, 3]"),
    ("[[1], [2]]", "$v[1][0] *= 5", "[[1], [10]]"),
    ("[[1], [2]]", "$v[0] = $v[1] + [3]", "[[2, 3], [2]]"),
    ("[a: [1]]", "$v.a += [2]", "[a: [1, 2]]"),
    ("[a: [1]]", "$v.a += $v.a", "[a: [1, 1]]"),
    ("[a: [1]]", "$v.b = $v", "[a: [1], b: [a: [1]]]"),
    ("[a: [1]]", "$v += [a: 2, b: 3]", "[a: 2, b: 3]"),
    ("[a: 1, b: 2]", "$v = remove($v, a)", "[b: 2]"),
    ("abcdefghi", "$v += $v", "abcdefghiabcdefghi"),
    ("abcdefghi", "$v = \"{$v}-{len($v)}\"", "abcdefghi-9"),
    ("abcdefghij", "$v = $v[0 TO -2]", "abcdefghi"),
];

const FUNCTIONS: &str = "DEF push($l, $x) { RETURN $l + [$x] }\nDEF same($v) { RETURN $v }\n";

fn assert_prints_in_each_place(value: &str, statements: &str, expected: &str) {
    for script in in_each_place(&[("$v", value), ("$copy", "0")], statements) {
        assert_eq!(printed(format!("{FUNCTIONS}{script}")), expected, "{script}");
    }
}

#[test]
fn a_copy_keeps_its_value() {
    for (before, change, after) in CHANGES {
        // A computed value has no holder but its variable, while a literal has one in the code.
        let fresh = if before.contains(':') { "[:] + $v" } else { "reverse(reverse($v))" };
        for (keep, read) in [
            ("$copy = $v", "$copy"),
            ("$copy = same($v)", "$copy"),
            ("$copy = [k: [$v]]", "$copy.k[0]"),
            ("$copy = [$v] * 2\n$v = $copy[0]", "$copy[1]"),
        ] {
            let statements = format!("$v = {fresh}\n{keep}\n{change}\nPRINT [{read}, $v]");
            assert_prints_in_each_place(before, &statements, &format!("[{before}, {after}]\n"));
        }
    }
}

#[test]
fn a_literal_is_the_same_in_each_round() {
    for (before, change, after) in CHANGES {
        let statements = format!("REPEAT 2 {{\n$v = {before}\n{change}\nPRINT $v\n}}");
        assert_prints_in_each_place("0", &statements, &format!("{after}\n{after}\n"));
    }
}

#[test]
fn a_function_changes_its_own_copy_of_an_argument() {
    for (before, change, after) in CHANGES {
        for script in in_each_place(&[("$w", before)], "PRINT [$w, changed($w), $w]") {
            let script =
                format!("{FUNCTIONS}DEF changed($v) {{\n{change}\nRETURN $v\n}}\n{script}");
            assert_eq!(printed(&script), format!("[{before}, {after}, {before}]\n"), "{script}");
        }
    }
}

#[test]
fn a_value_that_was_read_stays_when_a_function_changes_its_variable() {
    for (before, change, after) in CHANGES {
        let script = format!(
            "{FUNCTIONS}LET $v = {before}\nDEF change() {{\n{change}\nRETURN 0\n}}\nPRINT [$v, change(), $v]"
        );
        assert_eq!(printed(&script), format!("[{before}, 0, {after}]\n"), "{script}");
    }
}

#[test]
fn a_loop_goes_through_the_value_that_it_began_with() {
    for (value, body, expected) in [
        ("[1, 2]", "$v[1] = 9\n$v += [$item]", "1\n2\n[1, 9, 1, 2]\n"),
        ("[a: 1, b: 2]", "$v = remove($v, b)\n$v[$item + x] = 0", "a\nb\n[a: 1, ax: 0, bx: 0]\n"),
        ("ab", "$v += $item", "a\nb\nabab\n"),
        ("[[1]]", "$item[0] = 9", "[9]\n[[1]]\n"),
    ] {
        let statements = format!("FOR $item IN $v {{\n{body}\nPRINT $item\n}}\nPRINT $v");
        assert_prints_in_each_place(value, &statements, expected);
    }
}

prints! {
    // While an item changes in place, FALSE stands in for it. A key that saw that would be [FALSE].
    a_key_sees_the_item_that_it_is_removed_from: "LET $l = [[[FALSE]: 1]]\n$l[0] = remove($l[0], $l)\nPRINT $l" => "[[[FALSE]: 1]]\n";
    the_rows_of_a_repeated_list_are_apart: "LET $g = [[0] * 2] * 2\n$g[0][1] = 1\nPRINT $g" => "[[0, 1], [0, 0]]\n";
    the_maps_of_one_literal_are_apart:
        "DEF at($x) { RETURN [x: $x, y: 0] }\nLET [$a, $b] = [at(1), at(2)]\n$a.z = 3\n$b = remove($b, x)\nPRINT [$a, $b, at(4)]"
        => "[[x: 1, y: 0, z: 3], [y: 0], [x: 4, y: 0]]\n";
    a_function_sees_the_variable_that_is_passed_to_it_and_assigned:
        "LET $l = [1]\nDEF grow($m) {\n$m += [2]\nRETURN $m + $l\n}\n$l = grow($l)\nPRINT $l" => "[1, 2, 1]\n";
    so_does_a_function_that_is_defined_later_and_called_by_name:
        "LET $l = [1]\nDEF call($f, $m) { RETURN $f($m) }\n$l = call(reverse, $l)\nDEF grow($m) { RETURN $m + $l }\n$l = call(grow, $l)\nPRINT $l" => "[1, 1]\n";
    each_level_of_a_recursion_keeps_its_list:
        "DEF walk($path) {\nIF len($path) == 2 { RETURN [join($path)] }\nRETURN walk($path + [a]) + walk($path + [b])\n}\nPRINT walk([])" => "[aa, ab, ba, bb]\n";
}
