//! Whatever was typed and taken back, the saved script plays as the REPL did.

use proptest::prelude::*;
use proptest::sample::select;

use super::{converse, typed};
use crate::support::{Folder, seeded};

const PRELUDE: &str = ":board off\nLET $n = 0\nDEF roll() {\n$n = $n + 1\nRETURN random(0, 3)\n}\n";
const LINES: &[&str] = &[
    "A 0 0 90\nB 0 60 0\nC 60 60 180",
    "A 0 0 90\nB 0 60 0\nC 60 60 180",
    "END",
    "END QUIET",
    "ann rock bo paper",
    "MATCH bo choose([rock, paper]) cy rock",
    "START\nMJQQT\nEND",
    "2 1\nA 0 0 0\nB 20 0 0\n1 A SHOOT",
    "2 1\n1 rock 2 paper",
    "$n = $n * 2 + roll()",
    "PRINT \"{$n} {roll()}\"",
    "roll()",
    "(roll())",
    "[roll(), random(1, 6)]",
    "winner()",
    "SEED $n",
    "DEF roll() { RETURN random(0, 1) }",
    "REPEAT 2 {\nPRNT 1\nA TURN 90 * roll(); SHOOT\nWAIT 1\n}",
    "REPEAT 3 { $n = $n + roll() + 1 / 0 }",
    ":load counted.rbc",
    ":load open.rbc",
    "INCLUDE \"counted.rbc\"",
    "INCLUDE \"open.rbc\"",
    ":load broken.rbc",
    ":fight sitter",
    "BOT B hunter",
    "SHOOT; WAIT",
    "turn 90 move wait 40",
    "REPEAT 2 { TURN 90 * roll(); WAIT }",
    "nonsense",
    "$n",
];
/// Shows all the state that there is. A line that does not apply fails, and so is not saved.
const PROBES: &str = "PRINT probes\nPRINT $n\nPRINT random(0, 999999)\nPRINT [time(), tanks(), shots()]\n\
                      PRINT [x(A), y(A), facing(A), moving(A)]\nPRINT [wins(bo), draws(bo)]\n";

fn entry() -> impl Strategy<Value = String> {
    prop_oneof![
        8 => select(LINES).prop_map(str::to_owned),
        6 => "([1-9] )?[ABC] (MOVE|SHOOT|TURN 90|TURN 90 \\* roll\\(\\))(; SHOOT|; TURN 45)?",
        2 => "WAIT [0-2]",
        2 => ":undo( [1-7])?",
        2 => ":rewind [0-3]",
    ]
}

fn results(transcript: &str) -> Vec<&str> {
    let is_result = |line: &&str| {
        let is_aside = [" ", "error", "warning"].iter().any(|start| line.starts_with(start));
        !line.is_empty() && !is_aside && typed(line).is_none()
    };
    transcript.lines().filter(is_result).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_saved_script_gives_the_results_of_the_repl(
        entries in prop::collection::vec(entry(), 0..50),
        seed in -2..3,
    ) {
        let folder = Folder::new()
            .with("counted.rbc", "1 1\nZ 0 0 0\n0 Z MOVE\n")
            .with("open.rbc", "A 0 0 90\nINCLUDE \"more.rbc\"\nA MOVE\n")
            .with("more.rbc", "B 0 60 0\nTANK C (10 + 10 * roll()) 60 180")
            .with("broken.rbc", "$n = roll()\nA SHOOT\nA FLY");
        // An undo may have stopped inside a counted case, which no script may end in.
        let rest_of_case = "A 0 0 0\nB 20 0 0\n1 A SHOOT\n";
        let input = format!("{PRELUDE}{}\n{rest_of_case}{PROBES}:save saved.rbc", entries.join("\n"));
        let transcript = converse(&folder, &[&format!("--seed={seed}")], &input);
        let played = Folder::new().pipe(&["run"], folder.read("saved.rbc")).output();

        let (shown, played) = (results(&transcript), results(&played));
        let from_probes = |lines: &[&str]| lines.iter().rposition(|it| *it == "probes").unwrap();
        prop_assert_eq!(&shown[from_probes(&shown)..], &played[from_probes(&played)..]);
        // Before that the REPL has also shown what was taken back later.
        let mut shown = shown.iter();
        prop_assert!(played.iter().all(|line| shown.any(|it| it == line)), "{transcript}");
    }
}

#[test]
fn a_variable_from_the_command_line_outlasts_undo_and_is_saved() {
    let (folder, flags) = (Folder::new(), ["--set", "n=4", "--set", "t={\"\r"]);
    let input = "$n += 1\n:reset\n$n *= 2\n:undo\n1 / 0\nPRINT [$n, len($t)]\n:save a.rbc";
    assert!(converse(&folder, &flags, input).contains("\n[4, 3]\n"));
    assert_eq!(folder.rbc(&["a.rbc"]).output(), "[4, 3]\n");
}

#[test]
fn a_failed_test_is_dropped_if_it_was_typed_and_kept_with_its_file() {
    let task = "DEF half($n) { RETURN $n / 3 }\nTEST loaded {\nA 0 0 0\nEXPECT half(6) == 3\n}\n";
    let folder = Folder::new().with("task.rbc", task);
    let input = ":status\n:trace\nTEST typed { EXPECT FALSE }\nPRINT half(9)\n:save a.rbc\n:undo 2";
    let shown = converse(&folder, &["task.rbc"], input);
    assert!(shown.contains("no battle or tournament") && shown.contains("\n3\n"), "{shown}");
    assert!(
        folder.read("a.rbc").contains("TEST loaded") && !folder.read("a.rbc").contains("typed")
    );
}
