//! `rbc fmt`.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rbc::Options;

use crate::script::printed;
use crate::support::{Folder, pipe, seeded};

#[track_caller]
fn formatted(script: &str) -> String {
    pipe(&["fmt", "-"], script).output()
}

#[track_caller]
fn assert_formats(changes: &[(&str, &str)]) {
    for (typed, standard) in changes {
        assert_eq!(formatted(typed), *standard);
        assert_eq!(formatted(standard), *standard);
    }
}

#[test]
fn words_get_their_letter_case_and_symbols_their_blanks() {
    assert_formats(&[
        ("let $a=-1+2*( 3--4 )%[5 ,6][ 0 ]", "LET $a = -1 + 2 * (3 - -4) % [5, 6][0]"),
        ("if not true or 1>=2{print(1)}else{}", "IF NOT TRUE OR 1 >= 2 { PRINT (1) } ELSE { }"),
        ("for $i in 9 to 1 step - 2{f( $i,g( ) )}", "FOR $i IN 9 TO 1 STEP -2 { f($i, g()) }"),
        ("3\tOwl  turn-90 ;shoot", "3 Owl TURN -90; SHOOT"),
        ("Owl,0,0,90", "Owl, 0, 0, 90"),
        ("ann ROCK bo Paper", "ann rock bo paper"),
        ("match $a ROCK (2) $b", "MATCH $a rock (2) $b"),
        ("print（１＋２）", "PRINT (1 + 2)"),
    ]);
}

#[test]
fn maps_patterns_and_tests_are_laid_out() {
    assert_formats(&[
        (
            "let[$a,[$b]]=[x:1,\"y\" :[ : ]] .x[0 to-1]",
            "LET [$a, [$b]] = [x: 1, \"y\": [:]].x[0 TO -1]",
        ),
        ("if true{[ $a,[$b]]=[$b,[$a]]}", "IF TRUE { [$a, [$b]] = [$b, [$a]] }"),
        ("$m .x [ 0 ]*=$f( 1 not in $l,1 .x )", "$m.x[0] *= $f(1 NOT IN $l, 1 .x)"),
        ("test\"a\"{imagine{expect true,why}}", "TEST \"a\" { IMAGINE { EXPECT TRUE, why } }"),
        ("tank $t.name $p[ 0 ] 0 0", "TANK $t.name $p[0] 0 0"),
        ("start crack\nx\nend", "START CRACK\nx\nEND"),
    ]);
}

#[test]
fn lines_in_brackets_are_indented() {
    assert_formats(&[
        (
            "if true{\nprint[#a\n1,max(2,\n      3\n),\n\n\n# b\n[[\n4\n]],\n   ]\n}\n",
            "IF TRUE {\n  PRINT [ #a\n    1, max(2,\n      3\n    ),\n\n    # b\n    [[\n      4\n    ]],\n  ]\n}\n",
        ),
        ("if(true\nor false){\nprint 1\n}", "IF (TRUE\n  OR FALSE) {\n  PRINT 1\n}"),
    ]);
    assert_eq!(pipe(&["fmt", "-"], "print [1,\nprint 2").status, 1);
}

#[test]
fn names_quoted_text_and_message_text_stay() {
    assert_formats(&[
        ("print [ROCK,move,\"a  {1+2}  # b\"]", "PRINT [ROCK, move, \"a  {1+2}  # b\"]"),
        ("1 1\n end 0 0 0\n0 end move\n", "1 1\nend 0 0 0\n0 end MOVE\n"),
        (" start shift 2\n\n\n\tlet  $x=1 \n end\n", "START SHIFT 2\n\n\n\tlet  $x=1 \nEND\n"),
    ]);
}

#[test]
fn blocks_and_open_cases_are_indented() {
    assert_formats(&[
        (
            "BATTLE\nA 0 0 0\nIF TRUE {\n# now\n\tA MOVE\n  } ELSE {\nA STOP\n}\n      END\n PRINT 1\n",
            "BATTLE\n  A 0 0 0\n  IF TRUE {\n    # now\n    A MOVE\n  } ELSE {\n    A STOP\n  }\nEND\nPRINT 1\n",
        ),
        (
            "DEF f() {\nTOURNAMENT\na rock b rock\n}\nf()\nEND\n",
            "DEF f() {\n  TOURNAMENT\n    a rock b rock\n}\nf()\nEND\n",
        ),
    ]);
}

#[test]
fn comments_stay_and_empty_lines_are_merged() {
    assert_formats(&[
        (
            "\n \n  #a  b\n \n\n\t\nPRINT 1#c\nPRINT 2   # d \n\n\n",
            "#a  b\n\nPRINT 1 #c\nPRINT 2   # d\n",
        ),
        ("\n\n1 1\n\n\n0\n", "1 1\n\n0\n"),
        ("", ""),
    ]);
}

#[test]
fn a_line_never_grows_past_the_limit() {
    let line = format!("print\"{}\"", "x".repeat((1 << 20) - 7));
    assert!(formatted(&line) == line);
}

#[test]
fn a_legal_contest_file_is_unchanged() {
    for problem in ["message", "tournament", "battle"] {
        let input = pipe(&["gen", problem, "--cases", "12", "--seed", "5"], "").output();
        assert!(formatted(&input) == input, "{problem}");
    }
    let messages = ["END", "START", "ENDOFINPUT", " ", " END ", "#  {"];
    let messages = messages.map(|text| format!("START\n{text}\nEND\n")).concat() + "ENDOFINPUT\n";
    for input in ["2 1\nBATTLE 0 0 0\nrock 10 0 0\n0 BATTLE MOVE\n0 0\n", &messages] {
        pipe(&["check", "--contest"], input).complaint(0);
        assert_eq!(formatted(input), input);
    }
}

#[test]
fn the_encoding_and_the_line_ends_stay() {
    let [typed, standard] = ["let $坦=1 # 克\n\n\nprint $坦", "LET $坦 = 1 # 克\n\nPRINT $坦"];
    for (encoding, save) in crate::fixing::WAYS_TO_SAVE {
        let folder = Folder::new().with("a.rbc", save(typed));
        folder.rbc(&["fmt", "--encoding", encoding, "a.rbc"]).output();
        assert_eq!(fs::read(folder.path("a.rbc")).unwrap(), save(standard));
    }
}

#[test]
#[cfg(unix)]
fn without_a_path_redirected_input_is_filtered_and_otherwise_the_folder_is_meant() {
    let folder = Folder::new().with("a.rbc", "print 1\n");
    assert_eq!(folder.pipe(&["fmt"], "print 2\n").output(), "PRINT 2\n");
    assert_eq!(folder.shell("rbc fmt <a.rbc").output(), "PRINT 1\n");
    assert!(folder.pipe(&["fmt", "--check"], "").complaint(2).contains("`rbc fmt .`"));
    assert_eq!(folder.pipe(&["fmt", "-"], "").output(), "");
    assert_eq!(folder.read("a.rbc"), "print 1\n");
    folder.shell("rbc fmt </dev/null").output();
    assert_eq!(folder.read("a.rbc"), "PRINT 1\n");
}

#[test]
fn folders_are_searched_and_a_file_with_a_syntax_error_is_left() {
    let (typed, broken) = ("print 1\n", "print 1\nIF TRUE {\n");
    let names = ["a.rbc", "sub/B.RBC", "c.in", ".hidden/d.rbc", "named.txt"];
    let folder = names.iter().fold(Folder::new(), |folder, name| folder.with(name, typed));
    let folder = folder.with("0.rbc", broken);
    assert!(folder.rbc(&["fmt", "."]).complaint(1).contains("0.rbc:2"));
    assert_eq!(names.map(|name| folder.read(name) != typed), [true, true, false, false, false]);
    assert_eq!(folder.read("0.rbc"), broken);
    assert!(folder.rbc(&["fmt", "missing.rbc", "named.txt"]).complaint(2).contains("missing.rbc"));
    assert_eq!(folder.read("named.txt"), "PRINT 1\n");

    let filtered = pipe(&["fmt", "-"], broken);
    assert_eq!((filtered.status, filtered.stdout.as_str()), (1, broken));
}

#[test]
fn other_errors_do_not_keep_a_file_from_being_formatted() {
    assert_formats(&[("nobody shoot\nprint $none/0", "nobody SHOOT\nPRINT $none / 0")]);
}

#[test]
fn check_shows_a_diff_and_writes_nothing() {
    let folder = Folder::new().with("a.rbc", "PRINT 1\nprint 2\n").with("b.rbc", "PRINT 3\n");
    let checked = folder.rbc(&["fmt", "--check", "a.rbc", "b.rbc"]);
    assert_eq!(
        checked.stdout,
        "--- a.rbc\n+++ a.rbc\n@@ -1,2 +1,2 @@\n PRINT 1\n-print 2\n+PRINT 2\n"
    );
    assert_eq!((checked.status, folder.read("a.rbc").as_str()), (1, "PRINT 1\nprint 2\n"));
    assert_eq!(folder.rbc(&["fmt", "--check", "b.rbc"]).output(), "");
    assert_eq!(folder.status_with_closed_pipe(&["fmt", "--check", "a.rbc"]), 1);
}

/// Parts of a script. `~` stands for optional blanks, `_` for needed ones, `^` for a word in any
/// letter case, `@` for an expression, and `¶` for a line end, perhaps with comments.
const PARTS: [&str; 15] = [
    "^LET~[~$a~,¶$m~]~=~[¶@~,¶[~k~:~@~,¶2~:~[~:~]~]¶]¶$m.k~+=~$a¶^PRINT_$m¶",
    "^FOR~[~$k~,~$v~]~^IN_items(~[~a~:~@~]~)~{¶^PRINT~(~$k¶^NOT_^IN_abc[~1_^TO~-~1~]¶)¶}¶",
    "^TEST~\"t\"~{¶^BATTLE¶Owl_0_0_0¶^IMAGINE~{~Owl_^MOVE~}¶^EXPECT_@~<~999999~,~\"big\"¶}¶",
    "^LET_$f~=~twice¶^IF_$f(¶@¶)~>~0~{¶$n~-=~1¶}¶",
    "^LET_$n~=~@¶",
    "^PRINT_[~@~,~ROCK~,~\"a  #{~@~}\"~]¶",
    "^IF_@~<=~@_^AND_^NOT_^FALSE~{¶^PRINT_1¶}~^ELSE_^IF_^TRUE~{~^PRINT_@~}¶",
    "^FOR_$i_^IN_1_^TO_3_^STEP_2~{¶^REPEAT_2~{~$n~=~$i~*~@~%~9~}¶}¶",
    "^BATTLE¶Owl_0,0_90¶^TANK_\"fox\"_(~0~)_40_+0¶Owl_^TURN~-~360~*~(~@~)~;~^SHOOT¶^WAIT_1¶^END¶",
    "^BATTLE¶Owl_0_0_0¶move_0_30_0¶1_Owl_^TURN_90~;~^SHOOT~;¶(~9~)_move_^MOVE¶^END_^QUIET¶^PRINT_winner(~)¶",
    "^TOURNAMENT¶Rock_^rock_b_^paper¶^MATCH_\"b\"_^scissors_c_choose(~[~ROCK~]~)¶^END¶",
    "2_1¶1_^rock_2_^paper¶",
    "2_1¶end_0_0_0¶Print_20_0_0¶0_end_^SHOOT¶",
    "^START_^SHIFT_-3¶~end  of  it # text~\n\n\n~B\n~^END¶",
    "^WHILE_^TRUE~{¶^IF_^FALSE~{¶^CONTINUE¶}~^ELSE~{¶^BREAK¶}¶}¶",
];

const EXPRESSIONS: [&str; 6] =
    ["7", "$n", "-~-~2~-~-~$n", "(~1~+~2~)~*~3", "[~4~,~5~,~]~[~1~]", "twice(~len(~abc~)~)"];

/// Makes each choice that the template leaves open.
fn typed(template: &str, choices: &mut dyn Iterator<Item = &Index>) -> String {
    let (mut text, mut recase) = (String::new(), None);
    for c in template.chars() {
        recase = recase.filter(|_| c.is_ascii_alphabetic());
        let mut pick = |options: &[&'static str]| *choices.next().unwrap().get(options);
        match c {
            '~' => text += pick(&["", "", " ", " \t"]),
            '_' => text += pick(&[" ", "   ", "\t", "\u{3000}"]),
            '^' => recase = Some(pick(&["upper", "lower"])),
            '@' => text += &typed(pick(&EXPRESSIONS), choices),
            '¶' => text += pick(&["\n", " \r\n\t", "\n\n \n", "#<a  {>\n ", "\n  # <end \">\n"]),
            _ if recase == Some("lower") => text.push(c.to_ascii_lowercase()),
            _ if recase == Some("upper") => text.push(c.to_ascii_uppercase()),
            _ => text.push(c),
        }
    }
    text
}

fn script() -> impl Strategy<Value = String> {
    let parts = prop::collection::vec(select(&PARTS[..]), 1..8);
    (parts, prop::collection::vec(any::<Index>(), 101)).prop_map(|(parts, choices)| {
        let start = "^LET_$n~=~1¶^DEF_twice~(~$x~)~{¶^RETURN_2~*~$x¶}¶";
        typed(&format!("{start}{}", parts.concat()), &mut choices.iter().cycle())
    })
}

/// Each generated comment ends in `>`, unlike a `#` in text.
fn comments(script: &str) -> Vec<&str> {
    script
        .lines()
        .filter_map(|line| Some(&line[line.rfind('#')?..]))
        .filter(|it| it.ends_with('>'))
        .collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn formatting_is_idempotent_and_keeps_comments_and_results(script in script()) {
        let once = formatted(&script);
        prop_assert_eq!(&formatted(&once), &once);
        prop_assert_eq!(comments(&once), comments(&script));
        prop_assert_eq!(printed(&once), printed(&script));
    }

    #[test]
    fn a_damaged_script_is_left_alone_or_behaves_as_before(script in script(), at: Index) {
        let mut characters: Vec<_> = script.chars().collect();
        characters.remove(at.index(characters.len()));
        let script = String::from_iter(characters);
        let result = pipe(&["fmt", "-"], &script);
        let behaviour = |script: &str| {
            let output = rbc::run(script, &Options::new().max_steps(100));
            let results: Vec<_> = output.outcomes().iter().map(ToString::to_string).collect();
            (results, output.diagnostics().first().map(|it| it.code().to_owned()))
        };
        prop_assert!(result.status == 0 || (result.status, &result.stdout) == (1, &script));
        prop_assert_eq!(behaviour(&result.stdout), behaviour(&script));
    }
}
