//! Calls by name, and a script's own functions in place of built-in ones.

use super::{assert_errors, assert_values};
use crate::script::{printed, prints, refuses};

#[test]
fn beats_gives_the_winning_move() {
    assert_values(&[("[beats(rock), beats(Paper), beats(SCISSORS)]", "[paper, scissors, rock]")]);
    assert_errors(&[("beats(stone)", "unknown_move"), ("beats(1)", "wrong_type")]);
}

#[test]
fn a_script_may_define_any_built_in_function() {
    let names = "sort reverse sum find keys values items get remove split join upper lower ord chr \
                 int beats message crack time tanks shots alive x y facing moving winner wins \
                 losses draws average decode encode len abs min max random choose foes throw";
    for name in names.split(' ') {
        for (parameters, arguments) in [("", ""), ("$a", "[1]"), ("$a, $b", "[1], 0")] {
            let script = format!(
                "DEF earlier() {{ RETURN {name}({arguments}) }}\nDEF {name}({parameters}) {{ RETURN own }}\n\
                 LET $f = {name}\nPRINT [earlier(), {name}({arguments}), $f({arguments})]"
            );
            assert_eq!(printed(&script), "[own, own, own]\n", "{script}");
        }
    }
}

prints! {
    a_variable_names_a_defined_or_a_built_in_function:
        "DEF add($a, $b) { RETURN $a + $b }\nFOR $f IN [add, max, \"mi\" + n] { PRINT $f(2, 3) }" => "5\n3\n2\n";
    a_call_by_name_is_a_statement: "DEF greet() { PRINT hello }\nLET $f = greet\n$f()\n$f = len\n$f(abc)" => "hello\n";
    a_call_by_name_finds_the_latest_definition: "LET $f = g\nDEF g() { RETURN 1 }\nPRINT $f()\nDEF g() { RETURN 2 }\nPRINT $f()" => "1\n2\n";
    a_call_by_name_may_be_assigned_to_its_variable: "DEF go($f) {\n$f = $f($f)\nRETURN $f\n}\nPRINT go(upper)" => "UPPER\n";
    sort_may_be_called_by_name: "LET $f = sort\nLET $by = abs\nPRINT [$f([3, -4, 1]), $f([3, -4, 1], $by)]" => "[[-4, 1, 3], [1, 3, -4]]\n";
    remove_by_name_leaves_its_argument: "LET [$f, $l] = [remove, [1, 2]]\nPRINT [$f($l, 0), $l]" => "[[2], [1, 2]]\n";
    a_built_in_function_serves_until_the_definition:
        "DEF total() { RETURN sum([1, 2]) }\nPRINT total()\nDEF sum($l) { RETURN own }\nPRINT total()" => "3\nown\n";
    a_list_is_read_before_a_shadowing_function_in_its_index_runs:
        "LET $l = [old]\nDEF first() { RETURN $l[abs(0)] }\nDEF abs($n) {\n$l = [new]\nRETURN $n\n}\nPRINT first()" => "old\n";
    sort_uses_the_scripts_own_function: "DEF ord($c) { RETURN find(cab, $c) }\nPRINT sort([a, b, c], ord)" => "[c, a, b]\n";
    message_gives_the_latest_result: "START\nF\nEND\nSTART SHIFT 1\nb\nc\nEND\nPRINT split(message(), \"\\n\")" => "A\na\nb\n[a, b]\n";
    test_imagine_and_bot_may_name_tanks: "TEST 0 0 0\nIMAGINE 20 0 0\nBOT 0 50 0\nIMAGINE MOVE\nTEST SHOOT\nWAIT 3\nPRINT tanks()\nEND QUIET" => "[TEST, BOT]\n";
}

refuses! {
    a_name_must_be_a_functions: "LET $f = nothing\n$f()" => ["2 unknown_function"];
    a_name_must_be_text: "LET $f = [len]\nPRINT $f(a)" => ["2 wrong_type"];
    a_call_by_name_needs_its_variable: "$f()" => ["1 unknown_variable"];
    a_call_by_name_counts_its_arguments: "DEF g($a) { }\nLET $f = g\n$f(1, 2)" => ["3 wrong_argument_count"];
    a_built_in_function_called_by_name_counts_its_arguments: "LET $f = len\nPRINT $f(a, b, c, d)" => ["2 wrong_argument_count"];
    a_call_by_name_may_give_no_value: "DEF g() { }\nLET $f = g\nPRINT $f()" => ["3 no_value"];
    the_function_of_sort_must_give_a_value: "DEF g($a) { }\nPRINT sort([1], g)" => ["2 no_value"];
    an_error_in_the_function_of_sort_is_shown_there: "DEF g($a) { RETURN 1 / $a }\nPRINT sort([1, 0], g)" => ["1 division_by_zero"];
    message_needs_a_message: "PRINT message()" => ["1 no_open_case"];
}
