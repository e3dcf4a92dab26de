//! Every mistake is reported once, and none follows from another.

use rbc::Options;

use crate::script::{assert_clean, refuses, warnings};
use crate::support::Folder;

refuses! {
    a_rejected_tank_still_declares_its_name: "A 1 0 0\nB 0 0\n1 A MOVE\n1 B MOVE\n1 C MOVE" => ["1 off_grid", "2 missing_field", "5 unknown_tank"];
    a_test_in_an_open_case_is_seen_in_the_text: "PRINT 1 / 0\nA 0 0 0\nTEST \"a\" { }" => ["1 division_by_zero", "3 case_already_open"];
    the_tanks_of_a_test_end_with_it: "PRINT 1 / 0\nTEST \"a\" { B 0 0 0 }\nA 0 0 0\nB MOVE" => ["1 division_by_zero", "4 unknown_tank"];
    a_rejected_line_still_counts: "2 3\n1 rok 2 paper\n1 rock 2\n1 rock 2 paper\n0" => ["2 unknown_move", "3 missing_field"];
    a_rejected_start_still_takes_its_text: "START SHIFT x\nA B C D\nEND\nA 1 0 0" => ["1 invalid_syntax", "4 off_grid"];
    a_misspelt_start_takes_its_text_too: "STRAT\nA B C D\nEND" => ["1 unknown_statement"];
    a_misspelt_end_still_closes: "A 0 0 0\n1 A MOVE\nENND\nA 0 0 0\nEND" => ["3 unknown_statement"];
    a_title_among_counted_lines_does_not_count: "2 1\nRound one\n1 rock 2 paper\n0" => ["2 unknown_statement"];
    a_garbled_counted_line_may_count: "2 2\n???\n1 rock 2 paper\n0" => ["2 unknown_statement"];
    a_broken_header_leaves_its_lines_alone: "1;2\nEND 0 0 0\n1 END MOVE\n2 B STOP\n0 0" => ["1 wrong_separator", "4 unknown_tank"];
    swapped_counts_are_one_mistake: "3 1\nA 0 0 0\n1 A MOVE\n2 A STOP\n3 A SHOOT\n0 0" => ["1 too_few_lines"];
    a_tank_too_many_is_one_mistake: "1 1\nA 0 0 0\nB 10 0 0\n1 B MOVE\n0 0" => ["3 too_many_lines"];
    surplus_lines_are_one_mistake_but_still_checked: "1 1\nA 0 0 0\n1 A MOVE\n2 A STOP\n3 A STOP\n4 A TURN 1\n0 0" => ["4 too_many_lines", "6 invalid_angle"];
    one_time_too_large_is_one_mistake: "A 0 0 0\n50 A MOVE\n6 A STOP\n7 A MOVE\n2 A STOP" => ["3 time_backwards", "5 time_backwards"];
    a_forgotten_end_is_one_mistake: "A 0 0 0\na rock b paper\na rock b rock\nEND" => ["2 wrong_case"];
    orders_without_a_battle_are_one_mistake: "1 A MOVE\n2 A STOP\nEND" => ["1 no_open_case"];
    a_skipped_statement_suspends_its_cases_checks: "A 1 0 0\nREPEAT 1 { B 0 0 0 }\n1 B MOVE\n1 B TURN 1" => ["1 off_grid", "4 invalid_angle"];
    checks_resume_with_the_next_case: "A 1 0 0\nWAIT 1\nEND\nA 0 0 0\n1 B MOVE" => ["1 off_grid", "5 unknown_tank"];
    a_skipped_call_may_have_opened_a_case: "PRINT 1 / 0\nDEF setup() { A 0 0 0 }\nsetup()\n1 A MOVE\nEND" => ["1 division_by_zero"];
    an_unknown_function_may_have_opened_a_case: "setup()\n1 A MOVE\nEND" => ["1 unknown_function"];
    later_statements_are_checked_only_as_text: "PRINT 1 / 0\nPRINT 2 / 0\nPRINT $x" => ["1 division_by_zero", "3 unknown_variable"];
    a_broken_declaration_still_declares: "LET $a = 1 +\nLET b = 2\nPRINT $a + $b" => ["1 invalid_syntax", "2 missing_dollar"];
    a_broken_opener_still_opens: "FOR $i IN 1 TO {\nPRINT $i\nBREAK\nPRINT $j\n}" => ["1 invalid_syntax", "4 unknown_variable"];
    a_missing_brace_is_one_mistake: "REPEAT 2 {\nIF TRUE\nPRINT 1\n}\n}" => ["2 invalid_syntax"];
    a_brace_on_the_next_line_is_one_mistake: "IF TRUE\n{\nPRINT 1\n}" => ["1 invalid_syntax"];
    an_unclosed_block_is_one_mistake: "DEF f() {\nPRINT 1\nDEF g() {\n}\nf()" => ["1 unclosed_block"];
    end_if_still_closes_its_block: "IF TRUE {\nPRINT 1\nEND IF" => ["3 invalid_syntax"];
    a_message_in_a_block_still_takes_its_text: "IF TRUE {\nSTART\n}\nEND\n}" => ["2 misplaced_statement"];
    a_word_for_an_angle_is_a_rejected_data_line: "A 0 0 0\n1 A TURN left\n2 A TURN right\n3 B MOVE" => ["2 wrong_type", "3 wrong_type", "4 unknown_tank"];
    a_mistake_outside_any_case_leaves_the_next_checked: "PRNT 1\nA 0 0 0\n1 B MOVE" => ["1 unknown_statement", "3 unknown_tank"];
    a_failed_call_leaves_what_can_be_seen_checked: "f()\nA 0 0 0\nA 10 0 0\nB MOVE" => ["1 unknown_function", "3 duplicate_tank"];
    a_title_does_not_loosen_the_next_case: "Title\nA 0 0 0\n1 rock 2 paper" => ["1 unknown_statement", "3 wrong_case"];
    a_tank_without_its_name_may_be_any: "2 1\nA 0 0 0\n0 120 180\n1 B MOVE" => ["3 missing_field"];
    a_forgotten_brace_before_else_is_one_mistake: "IF TRUE {\nPRINT 1\nELSE {\nPRINT 2\n}" => ["3 invalid_syntax"];
    two_braces_on_a_line_are_one_mistake: "IF TRUE { IF TRUE {\n}\n}\nIF TRUE {\nIF TRUE {\n} }" => ["1 invalid_syntax", "6 invalid_syntax"];
    a_forgotten_def_still_declares_its_parameters: "f($a) {\nRETURN $a\n}" => ["1 invalid_syntax"];
    a_line_may_have_several_errors: "PRINT $a + $b" => ["1 unknown_variable", "1 unknown_variable"];
    each_step_back_in_time_is_reported_whichever_reader_takes_it: format!("A 0 0 0\n50 A MOVE\n6 A STOP\n50 A MOVE\n7 A STOP\n#{:80}", "") => ["3 time_backwards", "5 time_backwards"];
    several_printed_values_are_no_tank: "PRINT 10, 20, 90\nann rock bo paper" => ["1 invalid_syntax"];
    a_possible_name_ends_with_its_case: "Ghost\n1 0\nA 0 0 0\n0 0\nB 0 0 0\n1 Ghost MOVE\nEND" => ["1 unknown_statement", "6 unknown_tank"];
    a_message_in_a_one_line_block_takes_its_text: "IF TRUE { START }\nNKRRU YMJWJ\nEND\nPRINT 1" => ["1 misplaced_statement"];
    a_message_in_a_one_line_block_need_have_no_text: "IF TRUE { START }\nA 0 0 0\nEND" => ["1 misplaced_statement"];
    an_order_swapped_with_a_tank_is_one_mistake: "2 2\nA 0 0 0\n1 A MOVE\nB 10 0 0\n2 B MOVE\n0 0" => ["1 too_few_lines"];
    an_order_before_every_tank_is_one_mistake: "1 2\n1 A MOVE\nA 0 0 0\n2 A STOP\n0 0" => ["1 too_few_lines"];
    a_case_within_a_case_may_have_its_own_end: "BATTLE\nA 0 0 0\nBATTLE\nB 0 0 0\nEND\nEND" => ["3 case_already_open"];
    a_message_within_a_case_may_have_its_own_end: "BATTLE\nA 0 0 0\nSTART\nNKRRU\nEND\nEND" => ["3 case_already_open"];
    a_battle_may_go_on_after_a_case_within_it: "BATTLE\nA 0 0 0\nSTART\nNKRRU\nEND\n1 A MOVE\nEND" => ["3 case_already_open"];
    a_tank_of_a_function_can_be_a_duplicate: "DEF f() { A 0 0 0 }\nBATTLE\nf()\n1 A MOVE\nA 10 0 0" => ["5 duplicate_tank"];
    a_wait_in_a_function_makes_a_tank_late: "DEF f() { WAIT 1 }\nA 0 0 0\nf()\nB 0 0 0" => ["4 late_tank"];
    a_counted_order_may_end_with_its_time: "1 1\nA 0 0 0\nA STOP 3" => ["3 swapped_fields"];
    a_syntax_error_comes_first_on_its_line: "A 0 0 0\nB MOVE, SHOOT" => ["2 wrong_separator", "2 unknown_tank"];
    an_unknown_tank_comes_before_its_time: "A 0 0 0\n2 A MOVE\n1 B MOVE" => ["3 unknown_tank", "3 time_backwards"];
    a_garbled_first_tank_may_be_named_as_a_keyword: "1 1\nEND 0 zero 90\n1 END MOVE" => ["2 not_an_integer"];
    a_lone_bracket_is_no_separator: "A 0 0 0\nA ( SHOOT" => ["2 unclosed_delimiter"];
    a_lone_word_in_a_block_is_no_statement: "IF TRUE { NKRRU }" => ["1 unknown_statement"];
    a_lone_variable_is_invalid_syntax: "LET $n = 1\n$n" => ["2 invalid_syntax"];
    only_parameters_can_lack_their_dollar: "DEF f() to { a rock b paper }" => ["1 invalid_syntax"];
    a_sum_with_a_bare_variable_is_no_tank: "LET $n = 1\nn + 1" => ["2 missing_dollar"];
}

#[test]
fn a_block_or_message_that_spans_files_is_one_mistake() {
    for (first, rest) in [("IF TRUE {\nPRINT 1", "PRINT 2\n}"), ("START\nNKRRU", "YMJWJ\nEND")] {
        let folder = Folder::new().with("first.rbc", first);
        let script = format!("INCLUDE \"first.rbc\"\n{rest}\nPRINT 3");
        let found = folder.pipe(&["check", "--format", "short"], script).stdout;
        assert!(found.lines().count() == 1 && found.starts_with("first.rbc:1:"), "{found}");
    }
}

#[test]
fn a_block_without_its_end_makes_nothing_unreachable() {
    assert_eq!(warnings("DEF one():\n  RETURN 1\nPRINT 2"), [""; 0]);
}

#[test]
fn results_before_the_first_error_stand_and_none_follow() {
    let output = rbc::run("PRINT 1\nA 0 0 0\nA TURN 1\nEND\nPRINT 2\nB 0 0 0", &Options::new());
    assert_eq!(output.outcomes().iter().map(ToString::to_string).collect::<String>(), "1\n");
}

#[test]
fn a_block_with_an_error_in_its_text_does_not_run() {
    for mistake in ["PRINT $x", "PRINT 1 +", "RETURN", "START\nF\nEND"] {
        let output = rbc::run(format!("REPEAT 1 {{\nPRINT 1\n{mistake}\n}}"), &Options::new());
        assert_eq!((output.outcomes().len(), output.diagnostics().len()), (0, 1), "{mistake}");
    }
}

#[test]
fn a_variable_is_read_by_a_call_a_change_or_an_item() {
    let script = "LET $f = len\nLET $n = 0\nLET $l = [0]\n$n += $f(a)\n$l[0] = 1";
    assert_clean(script);
}

#[test]
fn a_function_may_call_one_that_later_replaces_a_built_in_one() {
    let calls = "DEF f() { RETURN [chr(a), beats(b), sort(c, d)] }\n";
    let own = "DEF chr($a) { }\nDEF beats($a) { }\nDEF sort($a, $b) { }";
    assert_clean(format!("{calls}{own}"));
    assert_eq!(warnings(calls), ["1 wrong_type", "1 unknown_move", "1 unknown_function"]);
}

#[test]
fn a_misspelt_tank_is_found_in_a_test_that_does_not_run() {
    assert_eq!(
        warnings("IF FALSE {\nTEST \"a\" {\nOtter 0 0 0\nOter MOVE\n}\n}"),
        ["4 unknown_tank"]
    );
}
