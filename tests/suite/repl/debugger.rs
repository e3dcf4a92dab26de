//! The debugger shows the run that `rbc run` makes, in both directions.

use proptest::prelude::*;
use proptest::sample::select;

use super::converse;
use crate::support::{Folder, seeded};

/// A battle with bots, random orders and an `IMAGINE`, to which each generated script is added.
const BATTLE: &str = "\
DEF try($tank) {
  IMAGINE {
    $tank SHOOT
    RETURN winner()
  }
}
BATTLE
  A 0 0 0
  B 120 120 180
  C 60 30 90
  BOT B hunter
  REPEAT 3 {
    A TURN 90 * random(0, 3); MOVE
    PRINT try(C)
    WAIT 1
  }
END
";

/// What is shown after each line of the input, once the debugger has started on `a.rbc`.
fn answers(folder: &Folder, lines: &[&str]) -> Vec<String> {
    let input = format!(":board off\n:debug a.rbc\n{}\n", lines.join("\n"));
    let shown = converse(folder, &["--max-steps", "3000"], &input);
    let mut answers = Vec::<String>::new();
    for line in shown.split_inclusive('\n') {
        match super::typed(line) {
            Some(_) => answers.push(String::new()),
            None => answers.last_mut().unwrap().push_str(line),
        }
    }
    answers.split_off(2)
}

fn with_script(script: &str) -> Folder {
    Folder::new().with("a.rbc", script)
}

fn generated_scripts() -> Vec<String> {
    let programs = include_str!("../values/random_programs.txt").split("==== ").skip(1);
    let scripts = programs.map(|it| it.split_once('\n').unwrap().1.split("---- ").next().unwrap());
    scripts
        .enumerate()
        .map(|(index, it)| [if index % 3 == 0 { BATTLE } else { "" }, it].concat())
        .collect()
}

/// A script's own lines, without the debugger's notes, which are indented, and without an error.
fn printed(shown: &str) -> Vec<&str> {
    let lines = shown.lines().take_while(|line| !line.starts_with("error["));
    lines
        .filter(|line| {
            !line.starts_with([' ', '│']) && !line.is_empty() && !line.starts_with("warning[")
        })
        .collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn stepping_and_looking_print_what_a_run_prints(
        script in select(generated_scripts()),
        moves in prop::collection::vec(select(&["", ":step 3", ":next", ":next 2", ":step 11"][..]), 0..40),
    ) {
        let folder = with_script(&script);
        let run = folder.rbc(&["run", "a.rbc", "--max-steps", "3000"]);
        let mut lines: Vec<_> = moves.iter().flat_map(|&it| [it, ":where", "random(1, 9)"]).collect();
        lines.push(":continue");
        let shown: String = answers(&folder, &lines).into_iter().step_by(3).collect();
        let (shown, expected) = (printed(&shown), printed(&run.stdout));
        // The prompt cuts a long output short.
        let shared = shown.len().min(expected.len()).min(100);
        prop_assert_eq!(&shown[..shared], &expected[..shared]);
        prop_assert!(shown.len() == expected.len() || shared == 100);
    }

    #[test]
    fn steps_forward_and_back_lead_to_the_same_state(
        script in select(generated_scripts()),
        start in 1..60_usize,
        steps in 1..60_usize,
    ) {
        let look = [":where", ":status", "random(1, 1000000)"];
        let [start, forward, back] =
            [format!(":step {start}"), format!(":step {steps}"), format!(":back {steps}")];
        let lines = [&[&*start][..], &look, &[&forward, &back], &look].concat();
        let shown = answers(&with_script(&script), &lines);
        let has_ended = |it: &String| it.contains("this is the end") || it.contains("error");
        if !has_ended(&shown[0]) && !has_ended(&shown[4]) {
            prop_assert_eq!(&shown[1..4], &shown[6..9]);
        }
    }
}

#[test]
fn a_variable_shows_its_value_after_its_last_use() {
    let folder = with_script(
        "DEF grow($list) {\n$list += [3]\nRETURN $list\n}\n\
        DEF outer($given) {\nLET $kept = [$given]\nLET $other = grow($given)\nRETURN grow($kept)\n}\n\
        LET $all = [1]\n$all = outer($all)\nPRINT $all\n",
    );
    let shown = answers(
        &folder,
        &[":break 8", ":c", "[$given, $kept, $other, $all]", ":s", "[$list, $all]"],
    );
    assert_eq!([&*shown[2], &shown[4]], ["[[1], [[1]], [1, 3], [1]]\n", "[[[1]], [1]]\n"]);
}

#[test]
fn a_failure_keeps_everything_and_can_be_left_backwards() {
    let folder = with_script(
        "DEF share($sum, $count) {\n  RETURN $sum / $count\n}\n\
        FOR $n IN 2 TO 0 STEP -1 {\n  PRINT share(6, $n)\n}\n",
    );
    let shown = answers(&folder, &[":continue", ":where", ":step", ":back 2", "$n"]);
    assert!(shown[0].starts_with("3\n6\nerror[rbc::division_by_zero]"), "{}", shown[0]);
    assert!(shown[1].contains("a.rbc:2 in share(6, 0)\n") && shown[1].contains("$count"));
    assert!(shown[2].contains("cannot go on"));
    assert_eq!([&*shown[3], &shown[4]], ["  a.rbc:5 │ PRINT share(6, $n)\n", "0\n"]);
    let complaint = folder.rbc(&["run", "a.rbc"]).stderr;
    assert!(complaint.contains("share(6, 0)"), "{complaint}");
    assert!(converse(&folder, &[], ":load a.rbc").contains(":debug a.rbc"));
}

#[test]
fn a_breakpoint_may_have_a_condition_and_be_in_an_included_file_or_a_bot() {
    let folder =
        with_script("INCLUDE \"lib.rbc\"\nA 0 0 0\nB 50 50 0\nBOT A \"bot.rbc\"\nWAIT 5\n")
            .with("lib.rbc", "FOR $n IN 1 TO 9 {\n  LET $m = $n\n}\n")
            .with("bot.rbc", "WHILE TRUE {\n  $me TURN 90\n  WAIT 1\n}\n");
    let shown = answers(
        &folder,
        &[
            ":break lib.rbc:2 IF $n == 7",
            ":break bot.rbc:3 IF time() == 2",
            ":c",
            "$n",
            ":c",
            "[$me, facing($me)]",
            ":break off",
            ":c",
        ],
    );
    assert!(shown[2].ends_with("lib.rbc:2 │ LET $m = $n\n") && shown[3] == "7\n", "{shown:?}");
    assert!(
        shown[4].contains("in the bot of `A`, at 2 s") && shown[5] == "[A, 270]\n",
        "{shown:?}"
    );
    assert!(shown[7].contains("NO WINNER!") && shown[7].contains("this is the end"), "{shown:?}");
}

#[test]
fn the_command_starts_at_a_case_or_lets_a_bot_play() {
    let folder = Folder::new()
        .with("a.in", "2 1\nA 0 0 0\nB 50 0 0\n0 A SHOOT\n2 1\nC 0 0 0\nD 50 0 0\n0 D STOP\n0 0\n")
        .with("bot.rbc", "$me SHOOT\n");
    let shown = folder.pipe(&["debug", "a.in", "--case", "2"], ":step 3\n").output();
    assert!(shown.contains("a.in:5 │ 2 1\n") && shown.contains("a.in:8 │ 0 D STOP\n"), "{shown}");
    assert!(folder.pipe(&["debug", "a.in", "--case", "3"], "").complaint(2).contains('2'));
    let shown = folder.pipe(&["debug", "bot.rbc", "--against", "hunter"], "foes()\n").output();
    assert!(shown.contains("bot.rbc:1 │ $me SHOOT\n") && shown.contains("[Foe]\n"), "{shown}");
}

#[test]
fn a_breakpoint_moves_to_where_it_can_be_met() {
    let folder = with_script(
        "DEF f($a) {\n  RETURN $a + 1\n}\nLET $l = [1,\n  2]\nFOR $n IN $l {\n  PRINT f($n)\n}\nPRINT f(x)\n",
    );
    let lines =
        [":break 5", ":break off 6", ":break 6 IF $n == 2", ":c", ":s", ":where", "a", ":c"];
    let shown = answers(&folder, &lines);
    assert!(shown[0].contains("a.rbc:6\n") && shown[1].contains("no breakpoints"), "{shown:?}");
    assert!(shown[3].starts_with("2\n") && shown[3].contains("a.rbc:7 │"), "{shown:?}");
    assert!(shown[5].contains("a.rbc:7\n    $n = 2\n"), "{shown:?}");
    assert!(shown[6].contains("did you mean `$a`?") && shown[7].contains("f(\"x\")"), "{shown:?}");
}
