//! Statements that go on while a bracket is open.

use crate::script::{errors, prints, refuses, warnings};
use crate::support::{Folder, pipe};

prints! {
    a_list_may_hold_comments_and_blank_lines: "PRINT [  # (\n  1,  # \"\n\n  \"]#\"\r\n］" => "[1, ]#]\n";
    brackets_nest: "PRINT max(\n[1,\n2][\n1\n], (3\n- 4\n))" => "2\n";
    words_in_a_list_are_no_statements: "PRINT [\nEND,\nSTART, BREAK\n, PRINT\n]" => "[END, START, BREAK, PRINT]\n";
    a_line_may_start_with_an_operator: "IF (1\nIN [1]\nAND\nNOT FALSE\n) {\nPRINT [a, b][1\nTO 1]\n}" => "[b]\n";
    parameters_and_patterns_go_on_too:
        "DEF f(\n$a,\n$b,\n) {\nLET [\n$c,\n] = [$a + $b]\nRETURN $c\n}\nPRINT f(1,\n2,\n)" => "3\n";
    a_one_line_block_may_hold_brackets: "IF TRUE { PRINT [a:\n1] } ELSE { }" => "[a: 1]\n";
    a_field_may_be_an_item: "LET $p = [[A,\n10]]\nTANK $p[0][0] $p[ 0 ][1] 0 0\n$p[0][0] MOVE\nPRINT x(A)\nEND QUIET" => "10\n";
    a_bracket_in_a_message_is_text: "START SHIFT 0\n(a\nEND" => "(a\n";
}

refuses! {
    an_unclosed_bracket_leaves_the_next_statements: "LET $l = [1,\n2,\n\nPRINT $k\nA 1 0 0" => ["1 unclosed_delimiter", "4 unknown_variable", "5 off_grid"];
    an_unclosed_bracket_leaves_an_assignment: "LET $n = (1 +\n$m = 2" => ["1 unclosed_delimiter", "2 unknown_variable"];
    an_unclosed_bracket_leaves_a_call: "PRINT (1\nnothing()" => ["1 unclosed_delimiter", "2 unknown_function"];
    an_unclosed_bracket_leaves_the_end_of_its_block: "IF TRUE {\n  PRINT len([1,\n}\nPRINT 1" => ["2 unclosed_delimiter"];
    an_unclosed_bracket_leaves_its_own_block: "IF (TRUE {\n  PRINT $k\n}" => ["1 unclosed_delimiter", "2 unknown_variable"];
    an_unclosed_bracket_leaves_the_lines_of_a_case: "A 0 0 0\nWAIT (1\nA SHOT\nEND\nA 0 0 0" => ["2 unclosed_delimiter", "3 unknown_action"];
    an_unclosed_bracket_may_meet_the_end_of_the_file: "PRINT 1\nPRINT [\n  max(1, 2),\n# and" => ["2 unclosed_delimiter"];
    an_inner_bracket_is_the_one_reported: "PRINT [\n  max(1, 2,\n]\nPRINT 1" => ["2 unclosed_delimiter"];
    a_missing_comma_is_one_error: "PRINT [\n  1,\n  2\n  3 4,\n  5\n]" => ["3 invalid_syntax"];
    so_it_is_between_lists: "PRINT [\n[1, 2]\n[3, 4]\n]" => ["2 invalid_syntax"];
    quoted_text_ends_with_its_line: "PRINT [\n  \"a,\n  b\",\n]" => ["2 unclosed_delimiter"];
    a_foreign_comment_ends_with_its_line: "LET $l = [ // (\n  1,\n]\nPRINT [\n  $l, // 2\n]" => ["1 unexpected_character", "5 unexpected_character"];
    a_map_in_braces_is_one_error: "LET $m = {\n  a: 1,\n  b: {c: 2},\n}\nPRINT $m" => ["1 invalid_syntax"];
    an_error_in_running_has_its_own_line: "PRINT [\n  1,\n  abs(\n    [2]),\n]" => ["4 wrong_type"];
    bad_bytes_count_only_outside_comments: b"PRINT [ # \xff\n1]\nPRINT [\n\xff]" => ["4 invalid_encoding"];
}

#[test]
fn a_long_list_has_its_mistake_found_and_its_size_limited() {
    let list = |rows: &str| format!("PRINT [\n{rows}  1\n  2\n]\nPRINT $k");
    assert_eq!(
        errors(list(&"  0,\n".repeat(2000))),
        ["2002 invalid_syntax", "2005 unknown_variable"]
    );
    assert_eq!(errors(list(&"  0\n".repeat(2000))), ["3 invalid_syntax", "2005 unknown_variable"]);
    let row = format!("  0,  # {}\n", "x".repeat(1 << 18));
    assert_eq!(errors(list(&row.repeat(4))), ["1 line_too_long", "9 unknown_variable"]);
}

#[test]
fn a_place_is_shown_and_fixed_on_its_own_line() {
    let script = "LET $total = 1\nPRINT [  # all\n  坦, $totl\n  2,\n]\n";
    let folder = Folder::new().with("a.rbc", script).with("b.rbc", "INCLUDE \"a.rbc\"");
    let shown = folder.rbc(&["check", "b.rbc"]).complaint(1);
    assert!(shown.contains("a.rbc:3:6") && shown.contains("write `坦, $totl,`"), "{shown}");
    folder.rbc(&["check", "--fix", "a.rbc"]).complaint(0);
    assert_eq!(folder.read("a.rbc"), script.replace("$totl", "$total,"));
}

#[test]
fn an_action_is_cited_by_its_own_line() {
    let script = "A 0 0 0\nB 20 0 0\nA TURN (\n0); SHOOT\nEND";
    let trace = pipe(&["trace", "-"], script).output();
    assert!(trace.contains("line 4"), "{trace}");
    assert_eq!(warnings("LET $n = 1\nPRINT [$n,\nn]"), ["3 bare_word"]);
}

#[test]
fn the_prompt_keeps_and_undoes_such_a_statement_whole() {
    let folder = Folder::new();
    let typed = "LET $l = [\n1,\n]\n[random(1, 1), # one\n2]\n$l += [\n2]\n:undo\nPRINT (3\nPRINT $l\n:list\n:save a.rbc";
    let finished = folder.pipe(&["repl"], typed);
    assert!(finished.stdout.contains("...> 2]\n[1, 2]\n"), "{finished:?}");
    assert!(finished.stdout.contains("5 │ 2]"), "{finished:?}");
    assert_eq!(finished.complaint(0).matches("[rbc::").count(), 1);
    assert_eq!(folder.rbc(&["run", "a.rbc"]).output(), "[1]\n");
}
