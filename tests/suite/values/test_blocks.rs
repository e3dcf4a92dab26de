//! An error in a `TEST` ends that test, and the script goes on.

use rbc::Options;

use crate::script::{prints, refuses};
use crate::support::pipe;

/// What a script prints, and after that a line for each error.
fn transcript(script: &str, options: &Options) -> String {
    let output = rbc::run(script, options);
    let errors = output.diagnostics().iter().map(|it| format!("{} {}\n", it.line(), it.code()));
    let printed = output.outcomes().iter().map(ToString::to_string);
    printed.chain(errors).collect::<String>().replace("rbc::", "")
}

/// Declares a test for each `name: script => its transcript`.
macro_rules! goes_on {
    ($($name:ident: $script:expr => $transcript:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(transcript($script, &Options::new()), $transcript);
        }
    )*};
}

goes_on! {
    a_failure_ends_only_its_test:
        "TEST one {\nPRINT 1\nEXPECT FALSE\nPRINT never\n}\nTEST two { PRINT 2 }\nTEST three { PRINT 1 / 0 }\nA 0 0 0" => "1\n2\nA\n3 expect_failed\n7 division_by_zero\n";
    a_loop_goes_on_after_a_failure: "FOR $n IN [2, 0, 1] {\nTEST \"by {$n}\" { PRINT 4 / $n }\nPRINT $n\n}" => "2\n2\n0\n4\n1\n2 division_by_zero\n";
    a_function_goes_on_after_a_failure:
        "DEF f($l) {\nLET $own = $l + [2]\nTEST t { PRINT $own[9] }\nRETURN $own\n}\nPRINT [a, f([1]), b]" => "[a, [1, 2], b]\n3 index_out_of_range\n";
    a_failure_deep_in_calls_leaves_them_all:
        "DEF down($n) {\nFOR $i IN [1] { RETURN [down($n - 1 / $n)] }\n}\nDEF f() { f() }\nTEST a { down(1) }\nTEST b { f() }\nDEF g($n) { IF $n > 1 { g($n - 1) } }\ng(1000)\nPRINT done"
        => "done\n2 division_by_zero\n4 call_limit\n";
    a_failure_in_the_function_of_sort_leaves_an_outer_sort_whole:
        "DEF inverse($n) { RETURN 6 / $n }\nDEF key($n) {\nTEST t { sort([3, $n], inverse) }\nRETURN -$n\n}\nPRINT sort([1, 0, 2], key)" => "[2, 1, 0]\n1 division_by_zero\n";
    tests_that_fail_in_one_place_are_each_reported: "DEF f() { EXPECT FALSE }\nTEST a { f() }\nTEST b { f() }" => "1 expect_failed\n1 expect_failed\n";
    what_a_failed_test_assigned_stays: "LET $l = [1]\nTEST t {\n$l += [2]\nEXPECT FALSE\n}\nPRINT $l" => "[1, 2]\n4 expect_failed\n";
    a_call_that_fails_leaves_its_argument:
        "DEF push($l) {\n$l += [2]\nRETURN $l[9]\n}\nLET $l = [0] + [1]\nTEST t { $l = push($l) }\nPRINT $l" => "[0, 1]\n3 index_out_of_range\n";
    a_failed_tests_battle_is_dropped: "TEST t {\nA 0 0 0\nWAIT 5\nEXPECT FALSE\n}\nA 0 0 0\nPRINT time()" => "0\nA\n4 expect_failed\n";
    a_failed_tests_tournament_is_dropped: "TEST t {\na rock b paper\nEXPECT FALSE\n}\nc rock d paper" => "c 0.000\nd 1.000\n3 expect_failed\n";
    a_failure_drops_what_was_imagined:
        "TEST t {\nA 0 0 0\nIMAGINE { IMAGINE { EXPECT FALSE } }\n}\nB 0 0 0\nIMAGINE { WAIT 1 }\nEND" => "B\n3 expect_failed\n";
    an_error_after_a_test_stops_the_script: "TEST t { }\nPRINT 1 / 0\nPRINT never" => "2 division_by_zero\n";
    a_test_that_was_left_early_catches_nothing:
        "DEF f() { TEST t { RETURN 1 } }\nREPEAT 2 { TEST t { CONTINUE } }\nREPEAT 2 { TEST t { BREAK } }\nPRINT f()\nPRINT 1 / 0\nPRINT never" => "1\n5 division_by_zero\n";
    a_test_in_a_called_function_fails_the_running_one: "DEF f() { TEST inner { } }\nTEST outer { f() }\nPRINT done" => "done\n1 misplaced_statement\n";
}

prints! {
    a_case_that_a_test_closes_prints: "TEST t {\nA 0 0 0\nEND\n}" => "A\n";
    a_case_that_a_test_leaves_open_closes_quietly: "TEST t {\nA 0 0 0\nB 20 0 0\nA SHOOT\n}\nPRINT tanks()\nC 0 0 0" => "[A]\nC\n";
    the_text_of_expect_is_evaluated_only_on_failure: "EXPECT TRUE, \"{1 / 0}\"\nPRINT done" => "done\n";
}

refuses! {
    tests_do_not_nest: "TEST a { TEST b { } }" => ["1 misplaced_statement"];
    a_test_cannot_stand_in_an_open_case: "A 0 0 0\nTEST t { }" => ["2 case_already_open"];
    a_tests_name_is_text: "TEST 1 { }" => ["1 wrong_type"];
    a_tests_variables_end_with_it: "TEST t { LET $n = 1 }\nPRINT $n" => ["2 unknown_variable"];
}

#[test]
fn a_failure_shows_the_tests_name_and_the_text_of_expect() {
    let ran = pipe(&["run"], "TEST \"sum {1}\" { EXPECT 1 + 1 == 3, \"off by {1}\" }\nPRINT done");
    assert_eq!((ran.status, &*ran.stdout), (1, "done\n"));
    assert!(ran.stderr.contains("sum 1") && ran.stderr.contains("off by 1"), "{}", ran.stderr);
}

#[test]
fn each_test_has_the_whole_step_limit_and_takes_none_of_the_scripts() {
    let script = "REPEAT 60 { }\nTEST a { REPEAT 100 { } }\nTEST b { REPEAT 101 { } }\n\
                  TEST c { REPEAT 100 { } }\nREPEAT 40 { }\nPRINT done\nREPEAT 1 { }";
    let expected = "done\n3 step_limit\n7 step_limit\n";
    assert_eq!(transcript(script, &Options::new().max_steps(100)), expected);
}

#[test]
fn a_change_that_fails_leaves_its_variable_as_it_was() {
    let prelude = "LET $deep = []\nREPEAT 63 { $deep = [$deep] }\nLET $half = [0] * 500000\n\
                   LET $full = x * 16777216\nDEF push($l, $x) { RETURN $l + [$x] }\n";
    let (mut script, mut expected) = (prelude.to_owned(), Vec::new());
    for (value, change, code) in [
        ("[1] + [2]", "$v += 3", "wrong_type"),
        ("[1] + [2]", "$v = $v + [3] + 4", "wrong_type"),
        ("[1] + [2]", "$v = $v + [3] + [1 / 0]", "division_by_zero"),
        ("[1] + [2]", "$v = push($v, 3) + 4", "wrong_type"),
        ("[1] + [2]", "$v += [$deep]", "nested_too_deep"),
        ("[1] + [2]", "$v = $v + $half + $half", "list_too_long"),
        ("[1] + [2]", "$v *= -1", "invalid_value"),
        ("[1] + [2]", "$v = remove($v, 2)", "index_out_of_range"),
        ("[1] + [2]", "$v = $v[0 TO x]", "wrong_type"),
        ("[1] + [2]", "$v[2] = 3", "index_out_of_range"),
        ("[1] + [2]", "$v[0] = $deep", "nested_too_deep"),
        ("[k: [1] + [2]]", "$v.k += x", "wrong_type"),
        ("[k: [1] + [2]]", "$v.k += $deep", "nested_too_deep"),
        ("[k: [1] + [2]]", "$v.k[0] -= x", "wrong_type"),
        ("[k: [1] + [2]]", "$v.new = $deep", "nested_too_deep"),
        ("[k: [1] + [2]]", "$v += [a: $half, b: $half[0 TO -4]]", "list_too_long"),
        ("[k: abc * 3]", "$v.k += $full", "text_too_long"),
        ("abc * 3", "$v += $full", "text_too_long"),
        ("abc * 3", "$v = \"{$v}{$full}\"", "text_too_long"),
        ("9223372036854775807", "$v += 1", "overflow"),
    ] {
        // Each form has a variable of its own, since a function that mentions one changes its code.
        for form in [
            "LET $v = VALUE\nTEST t { CHANGE }\nEXPECT $v == VALUE\n",
            "IF TRUE {\nLET $v = VALUE\nTEST t { CHANGE }\nEXPECT $v == VALUE\n}\n",
            "LET $v = VALUE\nDEF f() { CHANGE }\nTEST t { f() }\nEXPECT $v == VALUE\n",
        ] {
            let lines = form.replace("VALUE", value).replace("CHANGE", change);
            script += &lines.replace("$v", &format!("$v{}", expected.len()));
            expected.push(format!("rbc::{code}"));
        }
    }
    let output = rbc::run(script, &Options::new().max_errors(0));
    let found = output.diagnostics();
    for (error, code) in found.iter().zip(&expected) {
        assert_eq!(error.code(), code, "{}", error.render());
    }
    assert_eq!(found.len(), expected.len());
}
