//! A safe fix keeps what a script means, and loses no text.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::Batch;
use crate::script::{errors, printed};
use crate::support::{Folder, pipe, seeded};

/// Each has a mistake with more than one sensible reading.
const IN_DOUBT: &[&str] = &[
    "PRINT 9 // len([1, 2, 3])",
    "LET $n = 2\nPRINT 9 // n",
    "LET $n = 2\nPRINT(9 // n)",
    "LET $n = 2\nPRINT 9 // -$n",
    "PRINT 5!",
    "PRINT 9.0 / 2",
    "PRINT sqrt(4)",
    "EF alive(Owl) {\n}",
    "LET $win = 0\n$wins = 4\nPRINT $win",
    "LET $row = 1\n$rows = 5\nPRINT $row\nPRINT $rows",
    "LET $row = 1\n$rows = $row + 1\nPRINT $rows",
    "DEF show($row) { PRINT $row + $rows }\nLET $rows = 2\nshow($rows)",
    "START\nABC\nAND\nENDOFINPUT",
    "LET $b = 3\nPRINT \"is ${b}\"",
    "LET $rock = 0\nMATCH ann rock bo paper",
    "Ann 0 0 90\nBo 0 60 0\nAnn SHOOT\nEND\nEXPECT winner() != Anna",
    "Tiger 0 0 90\nBo 0 60 0\nTiger SHOOT\nEND\nEXPECT winner() == Tigers",
    "DEF f($m) {\nPRINT $m\nIF FALSE { MATCH a $m b rock }\n}\nf(rocks)",
    // A bare word may be meant as a string.
    "LET $ages = [kim: 9]\nFOR $kim IN 1 TO 2 { PRINT $ages[kim] }",
    "DEF greet($name) { PRINT name }",
    "LET $key = 1\nLET $map = [key: 1]\nEXPECT $map[key] == 2",
    "LET $key = 1\nLET $map = [key: a]\nPRINT $map[key] - 1",
    "DEF first($c, $key) { PRINT $c[key] }\nfirst([key: 1], 0)\nTEST \"t\" { first([1], 0) }",
    // The unknown name is declared, but elsewhere or as a variable.
    "LET $sum = 0\nIF TRUE { LET $sums = 1 }\nPRINT $sums",
    "LET $sorts = abs\nPRINT sorts([1])",
    "LET $heron = Owl\nHeron 0 0 0\nOwl 10 0 0\nheron MOVE",
    "TANK Print 0 0 0\nIF FALSE { Prnt MOVE }",
    // The habits of other languages mean something else there.
    "PRINT \"1\" + 2",
    "PRINT 3 * \"0\"",
    "PRINT 1.000",
    "LET $half = 9.0\nPRINT $half / 2",
    "LET $a = 1\nLET $b = $a = 0",
    "LET $n = 1\nPRINT sort([1], $n => -$n)",
    "LET $a = TRUE\nPRINT $a XOR $a",
    "LET $a = TRUE\nPRINT $a NAND $a",
    "LET $n = 1\nswitch($n) {\n}",
    "DEF ready($n) { RETURN TRUE }\nLET $n = 1\nready($n) {\n}",
    "LET $rows = [[2, 1], [1]]\n$rows[random(0, 1)].sort()",
    // These are statements only after a further guess.
    "it works",
    "paint the wall",
];

/// A declared name, and another name that is like it.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("top_x", "top_y"),
    ("topX", "topY"),
    ("topx", "topy"),
    ("xpos", "ypos"),
    ("pos", "posx"),
    ("rows", "row"),
    ("TOP_X", "TOP_Y"),
    ("step_dx", "step_dy"),
    ("step_x", "step_dx"),
    ("dx", "dy"),
    ("ScoutA", "ScoutB"),
    ("Scout", "ScoutB"),
    ("ScoutAB", "ScoutBA"),
    ("leftAside", "leftBside"),
    ("row1", "row2"),
    ("row", "row2"),
    ("cell1_12", "cell11_2"),
    ("坦克甲", "坦克乙"),
    ("红方坦克", "红方坦克甲"),
    ("min_score", "max_score"),
    ("Tim", "Tom"),
];

/// A declared name, and a misspelling of it.
const MISSPELLINGS: &[(&str, &str)] = &[
    ("top_x", "tpo_x"),
    ("ScoutA", "ScuotA"),
    ("ScoutA", "scouta"),
    ("row1", "rwo1"),
    ("best_score", "bestScore"),
    ("counter", "countr"),
    ("counter", "counnter"),
    ("counter", "coumter"),
    ("größe", "gröeß"),
    ("nubmer", "number"),
];

/// Scripts that declare a variable, a function or a tank, and use it under the second name.
fn declarations_and_uses((declared, used): (&str, &str)) -> [String; 4] {
    [
        format!("LET ${declared} = 1\nPRINT ${used}"),
        format!("DEF {declared}() {{ }}\n{used}()"),
        format!("{declared} 0 0 0\n{used} MOVE"),
        format!("{declared} 0 0 0\nIF FALSE {{ {used} MOVE }}"),
    ]
}

#[test]
fn a_name_of_its_own_is_not_taken_for_a_misspelling() {
    let scripts: Vec<_> = OTHER_NAMES.iter().copied().flat_map(declarations_and_uses).collect();
    assert_eq!(Batch::new(&scripts).fixed(), scripts);
}

#[test]
fn a_misspelt_use_follows_its_declaration() {
    let typed = MISSPELLINGS.iter().copied().flat_map(declarations_and_uses);
    let meant = MISSPELLINGS.iter().flat_map(|&(name, _)| declarations_and_uses((name, name)));
    assert_eq!(Batch::new(typed).fixed(), meant.collect::<Vec<_>>());
}

/// What is typed, and what the safe fixes make of it.
const CLEAR: &[(&str, &str)] = &[
    ("PRINT 9 // the answer", "PRINT 9 # the answer"),
    ("Owl 0 0 90 // scout", "Owl 0 0 90 # scout"),
    ("print('http://a.len()')", "print(\"http://a.len()\")"),
    ("/* One\n   two */\nPRINT 1", "# One\n   # two\nPRINT 1"),
    ("/*\nPRNT 2\n*/\nPRINT 1", "#\n# PRNT 2\nPRINT 1"),
    ("PRINT decode（\"MJQQT\"）\nPRINT 1", "PRINT decode（\"MJQQT\")\nPRINT 1"),
    ("LET $total = 1\n$totl = $total + 1", "LET $total = 1\n$total = $total + 1"),
    ("LET $lap = 1 # a lapp\nPRINT $lapp", "LET $lap = 1 # a lapp\nPRINT $lap"),
    ("DEF go($t) { $t MOVE }\nOwl 0 0 0\ngo(Olw)", "DEF go($t) { $t MOVE }\nOwl 0 0 0\ngo(Owl)"),
    ("MATCH a choose([papre]) b rock", "MATCH a choose([paper]) b rock"),
    ("DEF twice($n) { PRINT n + 1 }", "DEF twice($n) { PRINT $n + 1 }"),
    ("LET $n = 0\nPRINT [7][n]", "LET $n = 0\nPRINT [7][$n]"),
    ("SEED \"3\"", "SEED 3"),
    ("Owl 10.0 0 90", "Owl 10 0 90"),
    ("IF 2 = 1 { }", "IF 2 == 1 { }"),
    ("IF 2 => 1 { }", "IF 2 >= 1 { }"),
    ("greet($name) {\n}", "DEF greet($name) {\n}"),
    // Full-width characters stay in what becomes a comment or a string.
    ("// 你好，世界！", "# 你好，世界！"),
    ("/* 甲（一） */", "# 甲（一）"),
    ("TEST 坦克 Ａ {\n}", "TEST \"坦克 Ａ\" {\n}"),
    ("INCLUDE 库（1）.rbc", "INCLUDE \"库（1）.rbc\""),
    ("EF twice($n) {\n}", "DEF twice($n) {\n}"),
    ("PRINT 1 NI [1]", "PRINT 1 IN [1]"),
    ("[$a] = [2]", "LET [$a] = [2]"),
];

#[test]
fn a_mistake_with_two_readings_is_left_alone() {
    assert_eq!(Batch::new(IN_DOUBT).fixed(), IN_DOUBT);
}

#[test]
fn a_mistake_with_one_reading_is_fixed() {
    let (typed, meant): (Vec<_>, Vec<_>) = CLEAR.iter().copied().unzip();
    assert_eq!(Batch::new(typed).fixed(), meant);
}

#[test]
fn guesses_are_what_was_likeliest_meant() {
    for (typed, meant) in [
        ("PRINT(9 // len([1]))\n", "PRINT(9 / len([1]))\n"),
        ("LET $b = 3\nPRINT \"is ${b}\"\n", "LET $b = 3\nPRINT \"is {$b}\"\n"),
        ("LET $b = 3\nPRINT b\n", "LET $b = 3\nPRINT $b\n"),
        ("LET $top_x = 3\nPRINT $top_y\n", "LET $top_x = 3\nPRINT $top_x\n"),
        ("REPEAT 2 {\n  BRAKE\n}\n", "REPEAT 2 {\n  BRAKE\n}\n"),
    ] {
        assert_eq!(pipe(&["check", "--fix", "--unsafe-fixes"], typed).stdout, meant);
    }
}

#[test]
fn guesses_never_leave_more_errors() {
    let blocks = ["if TRUE:", "while FALSE:", "for $i in [1]:", "def f():", "else:", "elif TRUE:"];
    let pairs = blocks.iter().flat_map(|one| blocks.map(|other| (one, other)));
    let batch =
        Batch::new(pairs.map(|(one, other)| format!("{one}\n  print(1)\n{other}\n  go()\n")));
    let count = |flags| {
        let found = batch.check(flags).into_iter();
        found.map(|it| it.iter().filter(|it| it["severity"] == "error").count()).collect::<Vec<_>>()
    };
    let (before, after) = (count(&["--fix"]), count(&["--fix", "--unsafe-fixes"]));
    assert!(after.iter().zip(&before).all(|(after, before)| after <= before), "{after:?}");
}

#[test]
fn no_limit_makes_a_guess_safe() {
    let (early, late) = ("LET $row = 1\nPRINT $row\n", "LET $rows = 2\nPRINT $rows\n");
    let [reads, typos, misspelt] =
        [("PRINT $rows\n", 150), ("PRINT $z\n", 2100), ("PRINT $totl\n", 150)]
            .map(|(line, count)| line.repeat(count));
    let scripts = [
        format!("{early}{reads}{late}"),
        format!("{early}PRINT $rows\n{typos}{late}"),
        format!("LET $total = 1\n{misspelt}"),
    ];
    let meant = scripts.clone().map(|it| it.replace("totl", "total"));
    assert_eq!(Batch::new(scripts).fixed(), meant);
}

#[test]
fn a_file_in_another_encoding_has_one_error_and_is_not_changed() {
    let script = encoding_rs::GBK.encode("PRNT 1\n坦克 0 0 0\n坦克 MOVE\n坦克 STOP\n").0;
    let folder = Folder::new().with("a.rbc", &script);
    let complaint = folder.rbc(&["check", "--fix", "a.rbc"]).complaint(1);
    assert_eq!(complaint.matches("invalid_encoding").count(), 1, "{complaint}");
    assert_eq!(std::fs::read(folder.path("a.rbc")).unwrap(), &*script);
}

#[test]
fn an_included_file_is_fixed_as_a_part_of_its_includer() {
    let main = "LET $limits = 2\nDEF areas($n) { RETURN 100 }\nINCLUDE \"part.rbc\"\nPRINT go()\n";
    let part =
        "LET $limit = 1\nDEF area($n) { RETURN $limit }\nDEF go() { RETURN areas($limits) }\n";
    let folder = Folder::new().with("main.rbc", main).with("part.rbc", format!("{part}PRNT 1\n"));
    let alone = folder.rbc(&["check", "--fix", "main.rbc"]).complaint(1);
    assert!(alone.contains("part.rbc: `--fix` changes this included file only if"), "{alone}");
    assert_eq!(folder.rbc(&["check", "."]).complaint(1).matches("[rbc::").count(), 1);
    assert_eq!(folder.rbc(&["check", "--fix", "."]).complaint(0), "part.rbc: fixed 1 mistake\n");
    assert_eq!(folder.read("part.rbc"), format!("{part}PRINT 1\n"));
}

#[test]
fn files_that_include_each_other_are_still_checked() {
    let folder =
        Folder::new().with("a.rbc", "INCLUDE \"b.rbc\"").with("b.rbc", "INCLUDE \"a.rbc\"");
    assert!(folder.rbc(&["check", "."]).complaint(1).contains("include_cycle"));
}

/// A battle, and statements in which each `@` is one of several words that are alike.
fn script_of_similar_names() -> impl Strategy<Value = String> {
    const OPENING: &str = "DEF order($t) { IF $t == winner() { $t STOP } }\n\
        DEF play($m) {\nPRINT $m\nIF FALSE { MATCH a $m b rock }\n}\n\
        Ann 0 0 90\nBob 0 60 0\n";
    const WORDS: [&str; 9] = ["Ann", "Anna", "ann", "Nan", "Bob", "Bobo", "rock", "rocks", "papre"];
    const STATEMENTS: [&str; 21] = [
        "@ SHOOT",
        "IF FALSE { @ MOVE }",
        "IF FALSE { PRINT alive(@) }",
        "PRINT winner() == @",
        "PRINT \"@\" != winner()",
        "order(@)",
        "play(@)",
        "FOR $t IN [@, @] { PRINT $t == winner() }",
        "DEF @($x) { RETURN \"@\" }",
        "IF FALSE { PRINT @(1) }",
        "PRINT sort([1, 2], @)",
        "LET $f = @\nPRINT $f",
        "LET $b = 1\nPRINT \"${b} @\"",
        "PRINT [@: 1] # @",
        "LET $@ = 1\nPRINT @",
        "LET $@ = Bob\n@ SHOOT",
        "FOR $@ IN 1 TO 2 { PRINT get([Ann: 1, rock: 2], @, 0) }",
        "FOR $ann IN 1 TO 2 { PRINT [ann: @][ann] }",
        "DEF show($@) { PRINT \"{@}\" }\nshow(1)",
        "LET $@ = 1\nIF FALSE { PRINT @ + 1 }",
        "IF FALSE { WAIT \"1\" }\nPRINT \"1\" * 2 + @",
    ];
    let statement = (select(&STATEMENTS[..]), any::<[Index; 2]>()).prop_map(|(form, words)| {
        words.iter().fold(format!("{form}\n"), |it, word| {
            it.replacen('@', WORDS[word.index(WORDS.len())], 1)
        })
    });
    prop::collection::vec(statement, 1..5).prop_map(|it| OPENING.to_owned() + &it.concat())
}

#[test]
fn safe_fixes_never_change_the_output_of_a_script_that_runs() {
    let (mut runner, script) = (TestRunner::new(seeded(1)), script_of_similar_names());
    let scripts = std::iter::repeat_with(|| script.new_tree(&mut runner).unwrap().current());
    let scripts: Vec<_> = scripts.filter(|it| errors(it).is_empty()).take(150).collect();
    let fixed = Batch::new(&scripts).fixed();
    let changed: Vec<_> = scripts.iter().zip(&fixed).filter(|(old, new)| old != new).collect();
    assert!(changed.len() > 5, "only {} scripts had a fix", changed.len());
    for (old, new) in changed {
        assert_eq!(printed(old), printed(new), "{old}\nbecame\n{new}");
    }
}
