//! `rbc check --contest`.

use crate::support::pipe;

const MESSAGES: &str = "START\nA, B!\nEND\nSTART\nEND\nEND\nSTART\n \nEND\nENDOFINPUT\n";
const TOURNAMENTS: &str = "1 100\n3 1\n1 rock 2 paper\n3 rock 1 rock\n2 scissors 3 paper\n0\n";
const BATTLES: &str =
    "2 3\nEND 0 0 0\nAbcdefghij 20 0 0\n0 END SHOOT\n0 END TURN -270\n30 Abcdefghij MOVE\n0 0\n";

fn refusals(input: &str) -> Vec<String> {
    let found = pipe(&["check", "--contest", "--format", "short"], input);
    let errors = found.stdout.lines().filter_map(|line| {
        let (place, rest) = line.split_once(": error[rbc::")?;
        Some(format!(
            "{} {}",
            place.split(':').nth(1)?,
            rest.split(']').next()?.trim_start_matches("contest_")
        ))
    });
    let errors: Vec<_> = errors.collect();
    assert_eq!(found.status, i32::from(!errors.is_empty()), "{found:?}");
    errors
}

#[track_caller]
fn assert_refused(legal: &str, changes: &[(&str, &str, &str)]) {
    assert_eq!(refusals(legal), [""; 0]);
    for &(from, to, refusal) in changes {
        let input = legal.replacen(from, to, 1);
        assert_eq!(pipe(&[], &input).status, 0, "it must be a valid script: {input:?}");
        assert_eq!(refusals(&input), [refusal], "{input:?}");
    }
}

#[test]
fn messages() {
    let (longest, too_long) = ("X".repeat(200), "X".repeat(201));
    assert_refused(&MESSAGES.replace("A, B!", &longest), &[(&longest, &too_long, "2 limit")]);
    assert_refused(
        &("START\nA\nEND\n".repeat(100) + "ENDOFINPUT\n"),
        &[("ENDOF", "START\nA\nEND\nENDOF", "301 limit")],
    );
    assert_eq!(refusals("ENDOFINPUT\n"), ["1 limit"]);
    assert_refused(
        MESSAGES,
        &[
            ("A, B!", "", "2 limit"),
            ("B!", "b!", "2 limit"),
            ("B!", "É", "2 limit"),
            ("B!", "\t", "2 limit"),
            ("B!", "B\nC", "3 limit"),
            ("START", "start", "1 format"),
            ("START", "START SHIFT 5", "1 format"),
            ("END", "END # done", "3 format"),
            ("ENDOFINPUT", "EndOfInput", "10 format"),
            ("ENDOFINPUT", "0", "10 structure"),
            ("ENDOFINPUT\n", "", "9 structure"),
        ],
    );
}

#[test]
fn tournaments() {
    assert_refused(
        TOURNAMENTS,
        &[
            ("1 100", "1 101", "1 limit"),
            ("1 100", "5 0", "1 limit"),
            ("3 rock 1", "2 rock 1", "4 pairing"),
            ("rock", "Rock", "3 format"),
            ("1 rock", "01 rock", "3 format"),
            ("1 rock", "+1 rock", "3 format"),
            ("1 rock", "1,rock", "3 format"),
            ("1 rock", "1\trock", "3 format"),
            ("1 rock", "１ rock", "3 format"),
            ("paper\n", "paper \n", "3 format"),
            ("paper\n", "paper\n\n", "4 format"),
            ("paper\n", "paper\r\n", "3 format"),
            ("1 100", "\u{feff}1 100", "1 format"),
            ("\n0\n", "\n0", "6 format"),
            ("\n0\n", "\n0\n\x1a", "7 format"),
            ("\n0\n", "\n0 0\n", "6 structure"),
            ("\n0\n", "\n0\n0\n", "7 structure"),
            ("\n0\n", "\n1 1\nA 0 0 0\n0 A STOP\n0\n", "6 structure"),
            ("\n0\n", "\nPRINT 1\n0\n", "6 structure"),
        ],
    );
    assert_eq!(refusals(&TOURNAMENTS.replace('\n', "\r\n")), ["1 format"]);
    assert_eq!(refusals("1 rock 2 paper\n1 rock 2 paper\n"), ["1 structure"]);
    assert_eq!(refusals(""), ["1 structure"]);
}

#[test]
fn battles() {
    assert_refused(
        BATTLES,
        &[
            ("30 A", "31 A", "6 limit"),
            ("-270", "-2147483700", "5 limit"),
            ("SHOOT", "shoot", "4 format"),
            ("SHOOT", "SHOOT; STOP", "4 format"),
            ("TURN -270", "TURN-270", "5 format"),
            ("SHOOT\n0 END TURN -270", "MOVE\n5 END STOP", "4 tanks_meet"),
            ("\n0 0\n", "\n1 0\nA 0 0 0\n0 0\n", "7 limit"),
            ("\n0 0\n", "\n", "6 structure"),
        ],
    );
    for name in ["Abcdefghijk", "A1", "A_"] {
        assert_eq!(refusals(&BATTLES.replace("Abcdefghij", name)), ["3 limit"]);
    }
    let crowd = |tanks: u8, orders: usize| {
        let placed = (0..tanks).map(|n| format!("{} {} 0 0\n", char::from(b'A' + n), 10 * n));
        format!(
            "{tanks} {orders}\n{}{}0 0\n",
            placed.collect::<Vec<_>>().concat(),
            "0 A STOP\n".repeat(orders)
        )
    };
    assert_eq!(refusals(&crowd(10, 1000)), [""; 0]);
    assert_eq!(refusals(&crowd(11, 1)), ["1 limit"]);
    assert_eq!(refusals(&crowd(1, 1001)), ["1 limit"]);
}

/// The file after `--fix`, which must leave no error.
#[track_caller]
fn fixed(input: impl AsRef<[u8]>) -> String {
    let fixed = pipe(&["check", "--contest", "--fix"], input);
    assert_eq!(fixed.status, 0, "{fixed:?}");
    fixed.stdout
}

#[test]
fn fix_brings_a_file_into_the_judges_form_with_the_same_results() {
    for legal in [TOURNAMENTS, BATTLES] {
        let without_terminator = legal.trim_end().rsplit_once('\n').unwrap().0;
        for input in [
            legal.replace(' ', " ,\t"),
            legal.replace('\n', "  # é\r\n\r\n "),
            legal.replace("rock", "ROCK").replace("SHOOT", "shoot").replace("1 ", "+01 "),
            format!("\u{feff}{legal}\x1a"),
            format!("{without_terminator}\nENDOFINPUT"),
            without_terminator.to_owned(),
        ] {
            assert_eq!(fixed(&input), legal, "{input:?}");
            assert_eq!(pipe(&[], &input).output(), pipe(&[], legal).output());
        }
    }
    let utf16 =
        "\u{feff}start\r\n A, B \r\n end # one\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(fixed(utf16.collect::<Vec<_>>()), "START\n A, B \nEND\nENDOFINPUT\n");
    assert_eq!(fixed(MESSAGES), MESSAGES);
    assert_eq!(fixed(" 0  0\r\n"), "0 0\n");
    assert_eq!(fixed(BATTLES.replace("-270", "-3600000270")), BATTLES);
}

#[test]
fn fix_gives_each_action_a_line_and_counts_it_in_the_header() {
    let typed = "2 2\nA 0 0 0\nB 0 50 0\n0 A turn 90; shoot\n1 B stop;\n";
    let legal = "2 3\nA 0 0 0\nB 0 50 0\n0 A TURN 90\n0 A SHOOT\n1 B STOP\n";
    assert_eq!(fixed(typed.repeat(2)), legal.repeat(2) + "0 0\n");
}

#[test]
fn fix_drops_no_case_of_a_second_problem() {
    let cases = ["START\n \nEND\n", "2 1\n1 rock 2 paper\n", "1 1\nA 0 0 0\n0 A STOP\n"];
    for (first, second) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
        let input = [cases[first], cases[second]].concat();
        let left = pipe(&["check", "--contest", "--fix"], &input);
        assert!(left.status == 1 && left.stdout.starts_with(&input), "{left:?}");
    }
}

#[test]
fn fix_leaves_what_only_another_result_would_make_legal() {
    for input in [
        "START\nlower case\nEND\nENDOFINPUT\n",
        "START SHIFT 1\nB\nEND\nENDOFINPUT\n",
        "1 1\nA 0 0 0\n31 A MOVE\n0 0\n",
        "A  0 0 0 # no header\n",
        "2 1\n1  rock 2 paper\nPRINT 1\n",
    ] {
        let left = pipe(&["check", "--contest", "--fix"], input);
        assert_eq!((left.status, left.stdout.as_str()), (1, input));
    }
}
