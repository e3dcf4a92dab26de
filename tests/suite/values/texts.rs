//! Texts: their characters, slices, order and functions.

use super::{assert_errors, assert_values};
use crate::script::{printed, prints, refuses};

#[test]
fn a_text_is_indexed_and_sliced_by_characters() {
    assert_values(&[
        ("[fox[0], fox[-1], \"é坦🦊\"[2], \"\"[0 TO 5] + x]", "[f, x, 🦊, x]"),
        ("[foxes[1 TO -2], foxes[-99 TO 1], len(foxes[3 TO 2])]", "[oxe, fo, 0]"),
        ("[get(fox, -1, none), get(fox, 3, none)]", "[x, none]"),
        ("[ab * 3, len(ab * 0), len(\"\" * 9223372036854775807)]", "[ababab, 0, 0]"),
    ]);
    assert_errors(&[
        ("fox[3]", "index_out_of_range"),
        ("\"é\"[1]", "index_out_of_range"),
        ("\"\"[-1]", "index_out_of_range"),
        ("fox[f]", "wrong_type"),
        ("ab * -1", "invalid_value"),
        ("2 * ab", "wrong_type"),
        ("ab * 9223372036854775807", "text_too_long"),
    ]);
}

/// Texts change their form past 8 bytes, and those beyond ASCII are indexed in runs of 64.
#[test]
fn a_text_is_the_same_however_it_was_made() {
    for alphabet in ["abcdefg", "aé", "坦克x", "🦊éa坦z"] {
        for length in (0..=10).chain([63, 64, 65, 130]) {
            let characters: Vec<_> = alphabet.chars().cycle().take(length).collect();
            let text = String::from_iter(&characters);
            let script = format!(
                r#"LET $t = "{text}"
                   LET $grown = ""
                   FOR $c IN $t {{
                     $grown += $c
                     EXPECT $grown[-1] == $c AND $t[len($grown) - 1] == $c
                     EXPECT $grown == $t[0 TO len($grown) - 1]
                     EXPECT $grown + $t[len($grown) TO -1] == $t
                   }}
                   LET $m = [$t: 1]
                   LET $cut = $t + "and some more"
                   $cut = $cut[0 TO -14]
                   FOR $same IN [$grown, $cut, "{{$t}}", $t * 1, join(split($t, "")), reverse(reverse($t))] {{
                     EXPECT $same == $t AND $same <= $t AND $same < $t + a AND $same IN $m
                   }}
                   PRINT [len($grown), find($t + "!", "!"), reverse($t)]"#
            );
            let reversed: String = characters.iter().rev().collect();
            assert_eq!(printed(script), format!("[{length}, {length}, {reversed}]\n"));
        }
    }
}

#[test]
fn texts_are_ordered_by_code_point() {
    let rising = [
        "",
        "A",
        "Z",
        "a",
        "ab",
        "abcdefgh",
        "abcdefghi",
        "abcdefgi",
        "b",
        "z",
        "é",
        "ÿ",
        "坦",
        "🦊",
    ];
    for (i, left) in rising.iter().enumerate() {
        for (j, right) in rising.iter().enumerate() {
            let script = format!("PRINT [\"{left}\" < \"{right}\", \"{left}\" >= \"{right}\"]");
            let expected = if i < j { "[TRUE, FALSE]\n" } else { "[FALSE, TRUE]\n" };
            assert_eq!(printed(&script), expected, "{script}");
        }
    }
}

#[test]
fn a_part_is_found_in_a_text() {
    assert_values(&[
        ("[ox IN foxes, Ox IN foxes, xo NOT IN foxes, \"\" IN \"\"]", "[TRUE, FALSE, TRUE, TRUE]"),
        (
            "[find(banana, na), find(banana, x), find(\"坦克 tank\", t), find(a, \"\")]",
            "[2, -1, 3, 0]",
        ),
    ]);
    assert_errors(&[("1 IN \"123\"", "wrong_type"), ("find(\"123\", 1)", "wrong_type")]);
}

#[test]
fn split_and_join() {
    assert_values(&[
        (r#"split("  one\ttwo \n three ")"#, "[one, two, three]"),
        (r#"split(",a,,b", ",") == ["", a, "", b]"#, "TRUE"),
        (r#"[split("a--b-c", "--"), split("é坦", "")]"#, "[[a, b-c], [é, 坦]]"),
        (r#"[len(split(" ")), len(split("", "")), len(split("", ","))]"#, "[0, 0, 1]"),
        (r#"[join([a, b]), join([a], "-"), len(join([], "-"))]"#, "[ab, a, 0]"),
        (r#"join([1, TRUE, [a, b], [k: v]], "; ")"#, "1; TRUE; [a, b]; [k: v]"),
    ]);
    assert_errors(&[
        ("split(1)", "wrong_type"),
        ("split(a, 1)", "wrong_type"),
        ("join(abc)", "wrong_type"),
        ("join([a], 1)", "wrong_type"),
    ]);
}

#[test]
fn letter_case_characters_and_numbers() {
    assert_values(&[
        ("[upper(\"a-é ß\"), lower(\"A-É\")]", "[A-É SS, a-é]"),
        ("[ord(A), ord(é), ord(\"🦊\")]", "[65, 233, 129418]"),
        ("[chr(97), chr(233), chr(255) == \"ÿ\", chr(129418)]", "[a, é, TRUE, 🦊]"),
        ("[len(chr(0)), ord(chr(0)), ord(chr(1114111))]", "[1, 0, 1114111]"),
        ("[int(\"42\") + 1, int(\" -007\\n\"), int(\"+5\"), int(6)]", "[43, -7, 5, 6]"),
        ("int(\"-9223372036854775808\")", "-9223372036854775808"),
    ]);
    assert_errors(&[
        ("upper(1)", "wrong_type"),
        ("ord(ab)", "invalid_value"),
        ("ord(\"\")", "invalid_value"),
        ("chr(-1)", "invalid_value"),
        ("chr(55296)", "invalid_value"),
        ("chr(1114112)", "invalid_value"),
        ("chr(a)", "wrong_type"),
        ("int(\"1.5\")", "invalid_value"),
        ("int(\"1 2\")", "invalid_value"),
        ("int(\"\")", "invalid_value"),
        ("int(\"9223372036854775808\")", "overflow"),
        ("int(TRUE)", "wrong_type"),
    ]);
}

prints! {
    a_loop_gives_the_characters: "FOR $c IN \"a é\" { PRINT [$c] }\nFOR $c IN \"\" { PRINT never }" => "[a]\n[ ]\n[é]\n";
    a_text_that_was_cut_and_has_grown_is_indexed_anew:
        "LET $t = é * 200\nPRINT $t[199]\n$t = $t[0 TO 9]\n$t += a * 190 + 坦\nPRINT [$t[9], $t[130], $t[200]]" => "é\n[é, a, 坦]\n";
    a_text_may_hold_many_values: format!("LET $n = 7\nPRINT \"{}\"", "{$n},".repeat(100)) => "7,".repeat(100) + "\n";
}

refuses! {
    a_character_cannot_be_assigned: "LET $t = fox\n$t[0] = b" => ["2 wrong_type"];
    nor_can_one_of_a_text_in_a_list: "LET $l = [\"a long text\"]\n$l[0][0] += b" => ["2 wrong_type"];
    a_lone_quote_that_is_added_to_a_number_is_one_error: "PRINT 1 + \"" => ["1 unclosed_delimiter"];
}
