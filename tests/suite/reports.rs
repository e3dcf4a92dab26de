//! `rbc trace` and `rbc run --format json`.

use crate::support::pipe;

const SCRIPT: &str = "\
START ENCODE SHIFT 1
Hal
END
ann rock 坦克 paper
ann rock cy rock
END
A 0 0 0
B 20 0 180
C 20 110 90
D 60 120 180
0 B MOVE
0 A SHOOT; SHOOT
0 C MOVE; SHOOT
PRINT \"bell \x07\"
2 B STOP
END
E 0 0 0
END QUIET
";

#[test]
fn the_trace_tells_every_kind_of_case_and_event() {
    insta::assert_snapshot!(pipe(&["trace", "-"], SCRIPT).output());
}

#[test]
fn json_has_an_object_for_each_printed_result() {
    insta::assert_snapshot!(pipe(&["--format", "json"], SCRIPT).output());
}

#[test]
fn one_case_can_be_traced_alone() {
    let trace = pipe(&["trace", "-", "--case", "4"], SCRIPT).output();
    assert!(
        trace.starts_with("case 4: battle at <stdin>:17\n") && trace.lines().count() == 3,
        "{trace}"
    );
}

#[test]
fn a_case_out_of_range_says_what_there_is() {
    for case in ["0", "5"] {
        assert!(pipe(&["trace", "-", "--case", case], SCRIPT).complaint(2).contains("from 1 to 4"));
    }
    assert!(pipe(&["trace", "-"], "").complaint(2).contains("has no case"));
}

#[test]
fn a_print_has_its_value_as_json() {
    let script = "PRINT [a: [1, TRUE], b: [:], \"\u{202e}\": [2: x]]";
    assert_eq!(
        pipe(&["run", "--format", "json"], script).output().trim_end(),
        r#"{"kind":"print","text":"[a: [1, TRUE], b: [:], \u202e: [2: x]]","value":{"a":[1,true],"b":{},"\u202e":[[2,"x"]]}}"#
    );
}

#[test]
fn a_survivor_is_where_it_was_when_the_last_shot_was_gone() {
    let script = "Ant 0 0 0\nBee 40 0 0\nCat 10 50 0\nAnt SHOOT\nCat TURN 90; MOVE";
    let line = pipe(&["run", "--format", "json"], script).output();
    let tanks = r#""tanks":[{"tank":"Ant","x":0,"y":0,"facing":0},{"tank":"Cat","x":10,"y":70,"facing":90}]"#;
    assert!(line.contains(tanks), "{line}");
}

#[test]
fn a_shift_that_was_found_is_told() {
    let script = "START CRACK\nTLLA TL HA AOL IYPKNL\nEND";
    assert!(pipe(&["trace", "-"], script).output().contains("cracked with shift 7"));
    let line = pipe(&["run", "--format", "json"], script).output();
    assert!(line.contains(r#""shift":7,"text":"MEET ME AT THE BRIDGE""#), "{line}");
}
