//! `stress`, `grade`, `test` and the playground agree on whether an output is right.

use crate::playground::check;
use crate::programs::PUPPET;
use crate::stress::AMPLE;
use crate::support::{Folder, json_lines};

/// The tank reaches the wall in the second in which it turns.
const AT_THE_WALL: &str =
    "2 4\nA 10 0 180\nB 0 50 270\n0 A MOVE\n1 A TURN 180\n2 B SHOOT\n2 B STOP\n0 0\n";

/// Both averages are rounding ties: 1/16 and 15/16.
fn with_ties() -> String {
    format!("2 16\n{}1 paper 2 rock\n0\n", "1 rock 2 paper\n".repeat(15))
}

/// Whether each of the four takes the output for right.
fn verdicts(kind: &str, input: &str, lines: &[&str]) -> [bool; 4] {
    let output = lines.join("\n");
    let program: Vec<_> =
        [PUPPET.as_str()].into_iter().chain(lines.iter().flat_map(|line| ["say", line])).collect();
    let folder = (Folder::new().with("data/1.in", input).with("data/1.out", &output))
        .with_program("class/a", &program);
    let quick = ["--seconds", "0.001", "--timeout", AMPLE, "--format", "json"];
    let stress = [&["stress", kind, "--input", "data"], &quick[..], &["--"], &program].concat();
    let grade = [&["grade", kind, "class", "--data", "data", "--no-sandbox"], &quick[..]].concat();
    [
        folder.rbc(&stress).status == 0,
        json_lines(&folder.rbc(&grade).stdout)[0]["passed"] == 1,
        folder.rbc(&["test", "data"]).status == 0,
        check(input, &output).0.starts_with("The output is correct"),
    ]
}

#[test]
fn each_tie_may_go_either_way() {
    for lines in [["0.063", "0.937"], ["0.062 ", "0.937\t"]] {
        assert_eq!(verdicts("tournament", &with_ties(), &lines), [true; 4], "{lines:?}");
    }
    for lines in [["0.061", "0.938"], ["0.063", "0.939"], ["0.062\u{a0}", "0.938"]] {
        assert_eq!(verdicts("tournament", &with_ties(), &lines), [false; 4], "{lines:?}");
    }
}

#[test]
fn the_wall_rule_may_be_read_either_way() {
    for (winner, is_right) in [("NO WINNER!", true), ("B", true), ("A", false)] {
        assert_eq!(verdicts("battle", AT_THE_WALL, &[winner]), [is_right; 4], "{winner}");
    }
}

#[test]
fn a_forgiven_tie_does_not_hide_the_real_mistake() {
    let input = with_ties().replace("\n0\n", "\n2 1\n1 rock 2 paper\n0\n");
    let (summary, details) = check(&input, "0.063\n0.937\n\n0.001\n1.000\n");
    assert!(summary.contains("case 2") && details.contains("line 4 is `0.001`"), "{details}");
}

#[test]
fn a_script_must_print_its_own_rounding() {
    let folder = Folder::new().with("a.rbc", with_ties()).with("a.out", "0.063\n0.938\n");
    assert_eq!(folder.rbc(&["test"]).status, 1);
}
