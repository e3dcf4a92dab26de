//! How cases open and close.

use crate::script::{prints, refuses};

prints! {
    no_word_is_reserved_in_a_counted_case: "2 1\nSTART 0 0 0\nIF 10 0 0\n0 START SHOOT" => "START\n";
    the_line_after_a_header_tells_its_kind: "2 1\n1 rock 2 paper\n1 1\nA 0 0 0\n0 A STOP" => "0.000\n1.000\nA\n";
    a_battle_may_have_no_orders: "1 0\nA 0 0 0" => "A\n";
    a_header_alone_is_a_tournament_without_matches: "1 9\n2 0\nSTART\nF\nEND\n1 1" => "-\n-\n-\nA\n-\n";
    a_terminator_lets_such_a_tournament_follow_a_battle: "1 0\nA 0 0 0\n0 0\n1 1\n0" => "A\n-\n";
    the_script_goes_on_after_any_terminator: "0\n0 0\nendofinput\n00\nPRINT 1" => "1\n";
    comments_may_stand_among_counted_lines: "2 1\n# one\n\n1 rock 2 paper # two" => "0.000\n1.000\n";
    a_statement_parts_a_counted_case_from_a_new_one: "1 0\nA 0 0 0\nPRINT 1\nB 0 0 0" => "A\n1\nB\n";
    functions_read_the_last_closed_case: "A 0 0 0\nEND QUIET\na rock b paper\nPRINT [winner(), wins(b)]\nEND QUIET" => "[A, 1]\n";
}

refuses! {
    a_bare_header_after_a_battle_lacks_its_lines: "1 0\nA 0 0 0\n1 1\n0 0" => ["3 too_few_lines"];
    a_bare_header_cannot_stand_before_the_open_form: "1 1\nBATTLE" => ["1 too_few_lines"];
    a_tournament_without_matches_takes_none: "1 1\n1 rock 2 paper" => ["2 too_many_lines"];
    a_computed_line_cannot_follow_a_counted_case: "1 0\nA 0 0 0\nTANK B 0 0 0" => ["3 too_many_lines"];
    a_counted_case_takes_no_computed_line: "1 1\nTANK A 0 0 0\n0 A MOVE" => ["2 not_a_data_line"];
    a_counted_case_takes_no_end: "2 1\n1 rock 2 paper\nEND" => ["3 no_open_case"];
    a_counted_order_needs_its_time: "1 2\nA 0 0 0\nA MOVE\n1 A STOP" => ["3 missing_time"];
    one_case_is_open_at_a_time: "BATTLE\nBATTLE\nSTART\nF\nEND" => ["2 case_already_open", "3 case_already_open"];
    a_terminator_cannot_close_the_open_form: "a rock b paper\n0" => ["2 misplaced_terminator"];
    a_keyword_starts_its_statement_in_the_open_form: "BATTLE\nWAIT 0 0 0" => ["2 keyword_as_name"];
    huge_counts_do_not_overflow: "1000000 9223372036854775807\n1 rock 2 paper" => ["1 too_few_lines"];
}
