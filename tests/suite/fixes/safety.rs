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
    "Ann 0 0 90\nIF FALSE { Anna MOVE }\nIF FALSE { Anna STOP }",
    "DEF f($m) {\nPRINT $m\nIF FALSE { MATCH a $m b rock }\n}\nf(rocks)",
];

/// What is typed, and what the safe fixes make of it.
const CLEAR: &[(&str, &str)] = &[
    ("PRINT 9 // the answer", "PRINT 9 # the answer"),
    ("Owl 0 0 90 // scout", "Owl 0 0 90 # scout"),
    ("print('http://a.len()')", "print(\"http://a.len()\")"),
    ("/* One\n   two */\nPRINT 1", "# One\n   # two\nPRINT 1"),
    ("/*\nPRNT 2\n*/\nPRINT 1", "#\n# PRNT 2\nPRINT 1"),
    ("PRINT decode（\"MJQQT\"）\nPRINT 1", "PRINT decode（\"MJQQT\")\nPRINT 1"),
    ("LET $total = 1\n$totl = $total + 1", "LET $total = 1\n$total = $total + 1"),
    ("LET $nubmer = 1\nPRINT $number", "LET $number = 1\nPRINT $number"),
    ("LET $lap = 1 # all laps\nPRINT $laps", "LET $laps = 1 # all laps\nPRINT $laps"),
    ("DEF go($t) { $t MOVE }\nOwl 0 0 0\ngo(Olw)", "DEF go($t) { $t MOVE }\nOwl 0 0 0\ngo(Owl)"),
    ("MATCH a choose([papre]) b rock", "MATCH a choose([paper]) b rock"),
    ("DEF greet($name) { PRINT name }", "DEF greet($name) { PRINT $name }"),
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
        ("FOR $j IN 1..2 {\n}\n", "FOR $j IN 1 TO 2 {\n}\n"),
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
    let meant = scripts.clone().map(|it| it.replace("total", "totl"));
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
    const STATEMENTS: [&str; 14] = [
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
    ];
    let statement = (select(&STATEMENTS[..]), any::<[Index; 2]>()).prop_map(|(form, words)| {
        words.iter().fold(format!("{form}\n"), |it, word| {
            it.replacen('@', WORDS[word.index(WORDS.len())], 1)
        })
    });
    prop::collection::vec(statement, 1..5).prop_map(|it| OPENING.to_owned() + &it.concat())
}

/// The one exception is a forgotten `$`, which these scripts do not have.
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
