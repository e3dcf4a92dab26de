//! The rules of messages.

use crate::script::{prints, refuses};

prints! {
    letters_move_five_back_and_wrap: "START\nABCDEFZ\nEND" => "VWXYZAU\n";
    case_blanks_and_other_characters_stay: "START\n\t Mn, é 7 # x \nEND" => "\t Hi, é 7 # s \n";
    encode_moves_forward: "START ENCODE\nVeni\nEND" => "Ajsn\n";
    any_integer_is_a_shift: "START SHIFT -27\nA\nEND\nstart encode shift +52\nA\nend" => "B\nA\n";
    the_first_line_is_text_whatever_it_says:
        "START\nENDOFINPUT\nEND\nSTART\nSTART\nEND\nSTART\nend\nEND" => "ZIYJADIKPO\nNOVMO\nziy\n";
    a_later_line_is_text_unless_it_is_a_valid_statement:
        "START SHIFT 0\na\nEND it\nSTART SHIFT x\nENDS\n end # done" => "a\nEND it\nSTART SHIFT x\nENDS\n";
    blank_lines_are_dropped_only_at_the_ends: "START\n \n\nF\n\n G \n\t\nEND" => "A\n\n B \n";
    a_blank_message_prints_its_first_line: "START\n  \n\nEND\nSTART\n\nEND" => "  \n\n";
    text_is_not_folded: "START\nＦ−F\nＥＮＤ" => "Ｆ−A\n";
    a_shift_can_be_found: "start crack\nWkh zhdwkhu lv ilqh wklv pruqlqj\nEND" => "The weather is fine this morning\n";
    start_crack_is_text_in_a_message: "START SHIFT 0\na\nSTART CRACK\nEND" => "a\nSTART CRACK\n";
    a_message_can_end_quietly: "START\nF\nEND QUIET\nPRINT 1" => "1\n";
}

refuses! {
    a_found_shift_takes_no_other_option: "START CRACK SHIFT 3\nF\nEND" => ["1 invalid_syntax"];
    a_message_cannot_be_empty: "START\nEND\nSTART\nF\nEND" => ["1 empty_message"];
    a_message_cannot_run_into_the_terminator: "START\nF\nENDOFINPUT" => ["1 missing_end"];
    a_message_cannot_run_into_the_end_of_the_script: "\nSTART" => ["2 missing_end"];
}
