//! `IMAGINE` plays on a copy of the battle.

use crate::script::{assert_clean, prints, refuses, warnings};
use crate::support::pipe;

const FIELD: &str = "A 0 0 0\nB 40 0 90\n";

fn on_the_field(statements: &str) -> String {
    format!("{FIELD}{statements}\nPRINT [time(), tanks(), shots(), moving(B)]\nEND QUIET")
}

const UNTOUCHED: &str = "[0, [A, B], [], FALSE]\n";

prints! {
    the_copy_is_dropped_and_variables_stay:
        on_the_field("LET $seen = []\nIMAGINE {\nA SHOOT\nWAIT 2\n$seen = [time(), tanks()]\n}\nPRINT $seen") => format!("[2, [A]]\n{UNTOUCHED}");
    the_copy_has_the_shots_and_the_motion_of_the_battle:
        on_the_field("A SHOOT\nB MOVE\nIMAGINE {\nWAIT 1\nPRINT [shots(), y(B)]\n}") => "[[[20, 0, 0]], 10]\n[0, [A, B], [[0, 0, 0]], TRUE]\n";
    an_inner_copy_starts_from_the_outer_one:
        on_the_field("IMAGINE {\nA SHOOT\nIMAGINE {\nB MOVE\nWAIT 1\nPRINT winner()\n}\nPRINT [time(), winner()]\n}") => format!("NO WINNER!\n[0, A]\n{UNTOUCHED}");
    break_drops_the_copies: on_the_field("REPEAT 2 {\nIMAGINE {\nB MOVE\nIMAGINE {\nWAIT 1\nBREAK\n}\n}\n}") => UNTOUCHED;
    continue_drops_the_copy: on_the_field("REPEAT 2 {\nIMAGINE {\nWAIT 1\nPRINT time()\nCONTINUE\n}\n}") => format!("1\n1\n{UNTOUCHED}");
    leaving_an_inner_loop_keeps_the_copy: on_the_field("IMAGINE {\nWAIT 1\nREPEAT 2 { BREAK }\nPRINT time()\n}") => format!("1\n{UNTOUCHED}");
    return_takes_its_value_from_the_copy:
        on_the_field("DEF later() {\nIMAGINE {\nWAIT 3\nREPEAT 2 { IMAGINE { RETURN time() } }\n}\n}\nPRINT later()") => format!("3\n{UNTOUCHED}");
    a_function_acts_on_its_callers_copy:
        on_the_field("DEF fire() {\nA SHOOT\nRETURN\n}\nIMAGINE {\nfire()\nPRINT winner()\n}") => format!("A\n{UNTOUCHED}");
    copies_nest_through_recursion:
        on_the_field("DEF dive($n) {\nIF $n == 0 { RETURN time() }\nIMAGINE {\nWAIT 1\nRETURN dive($n - 1)\n}\n}\nPRINT dive(200)") => format!("200\n{UNTOUCHED}");
    a_tank_may_be_placed_in_the_copy:
        on_the_field("REPEAT 2 {\nIMAGINE {\nC 90 90 0\nPRINT tanks()\n}\n}") => format!("[A, B, C]\n[A, B, C]\n{UNTOUCHED}");
    an_imagined_tank_leaves_its_name_and_place_free: on_the_field("IMAGINE { C 90 90 0 }\nC 90 90 0") => "[0, [A, B, C], [], FALSE]\n";
    an_imagined_time_may_come_again: on_the_field("IMAGINE { 9 B MOVE }\n1 B STOP") => "[1, [A, B], [], FALSE]\n";
    the_random_numbers_go_on: on_the_field("LET $first = 0\nIMAGINE { $first = random(1, 1000000) }\nPRINT $first == random(1, 1000000)") => format!("FALSE\n{UNTOUCHED}");
}

refuses! {
    imagine_needs_a_battle: "IMAGINE { }" => ["1 no_open_case"];
    a_closed_battle_cannot_be_imagined: "A 0 0 0\nEND\nIMAGINE { }" => ["3 no_open_case"];
    a_tournament_cannot_be_imagined: "a rock b paper\nIMAGINE { }" => ["2 no_open_case"];
    no_case_closes_in_it: "A 0 0 0\nIMAGINE { END }" => ["2 misplaced_statement"];
    no_case_closes_in_a_function_that_it_calls: "DEF f() { END }\nA 0 0 0\nIMAGINE { f() }" => ["1 misplaced_statement"];
    no_case_opens_in_a_function_that_it_calls: "DEF f() { TOURNAMENT }\nA 0 0 0\nIMAGINE { f() }" => ["1 misplaced_statement"];
    an_imagined_tank_is_gone_afterwards: "A 0 0 0\nIMAGINE { B 10 0 0 }\nB MOVE" => ["3 unknown_tank"];
    an_imagined_tank_cannot_come_late: "A 0 0 0\nIMAGINE {\nWAIT 1\nB 10 0 0\n}" => ["4 late_tank"];
    an_error_in_it_leaves_the_battle_open_for_the_lines_after: "A 0 0 0\nIMAGINE { PRINT 1 / 0 }\nA MOVE\nEND" => ["2 division_by_zero"];
}

/// Tanks meet, one turns at the wall, and a destroyed one is ordered.
const EVENTFUL: &str = "A MOVE\n12 A TURN 180\n13 A STOP; SHOOT\n30 B MOVE";

#[test]
fn nothing_imagined_is_warned_of() {
    assert_eq!(warnings(format!("{FIELD}{EVENTFUL}")).len(), 3);
    assert_clean(format!("{FIELD}IMAGINE {{\n{EVENTFUL}\n}}"));
}

#[test]
fn nothing_imagined_shows_in_results_traces_or_exports() {
    let imagined = format!("IMAGINE {{\nC 90 90 0\n{EVENTFUL}\n}}\n");
    let blank = "\n".repeat(imagined.lines().count());
    for command in [&["run", "--format", "json"][..], &["trace", "-"], &["export", "-"]] {
        let [with, without] =
            [&imagined, &blank].map(|lines| pipe(command, format!("{FIELD}{lines}1 A SHOOT\n")));
        assert_eq!(with.output(), without.output(), "{command:?}");
    }
}
