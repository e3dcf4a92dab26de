//! What people type who know only English, Python or C, and the help that they get.

use super::Batch;
use crate::support::pipe;

/// Every line of the table follows these.
const OPENING: &str = "LET $n = 1\nDEF go() { PRINT $n }\nOtter 0 0 0\nHeron 50 0 180\n";
const FORM_OF_A_LINE: &str = "a line starts with a keyword";

/// What is typed, and words of its help.
const ANSWERS: &[(&str, &str)] = &[
    // English
    ("move Otter", "write `Otter MOVE`"),
    ("Otter fire", "did you mean `SHOOT`?"),
    ("Otter turn left", "write `90`"),
    ("Otter left", "write `Otter TURN 90`"),
    ("Otter turn right 90", "write `Otter TURN -90`"),
    ("Otter turn 90 degrees", "write `Otter TURN 90`"),
    ("Otter move 30", "write `Otter MOVE`, `WAIT 3` and `Otter STOP`"),
    ("Otter move back", "the direction that it faces"),
    ("Otter shoot Heron", "the direction that it faces"),
    ("Otter move then shoot", "write `Otter move; shoot`"),
    ("Otter shoot at 3", "write `3 Otter SHOOT`"),
    ("otter stop", "did you mean `Otter`?"),
    ("TURN 90", "the form is `[time] tank action`"),
    ("wait 3 seconds", "write `wait 3`"),
    ("tank Wren at 20,30", "write `tank Wren 20 30 0`"),
    ("create tank Wren at 10 20 facing up", "write `Wren 10 20 90`"),
    ("Wren (10, 10) 90", "write `Wren 10 10 90`"),
    ("END\nann plays rock, bo plays paper", "write `ann rock bo paper`"),
    ("repeat 3 times\n}", "write `repeat 3 {`"),
    ("if $n is 1 { }", "write `if $n == 1 { }`"),
    ("print hello there", "write `print \"hello there\"`"),
    ("PRINT 7 mod 2", "write `PRINT 7 % 2`"),
    ("PRINT 1,000", "the form is `PRINT [value]`"),
    ("what is 2 + 2", FORM_OF_A_LINE),
    ("show board", FORM_OF_A_LINE),
    ("Second round", "if it is a title"),
    ("IMAGIN {\n}", "did you mean `IMAGINE`?"),
    ("END\nTSET \"x\" {\n}", "did you mean `TEST`?"),
    ("END\ntest two words {\n}", "write `test \"two words\" {`"),
    ("END\nTest one", "if it is a title"),
    ("END\nSTART CRAK\nx\nEND", "did you mean `CRACK`?"),
    ("go", "write `go()`"),
    ("END\nSTART NKRRU END", "write `START`, `NKRRU` and `END`"),
    ("END\n1 1 Wren 0 0 0 1 Wren MOVE 0 0", "write `1 1`, `Wren 0 0 0`, `1 Wren MOVE` and `0 0`"),
    // Python
    ("total = 5\nprint(total)", "write `LET $total = 5`"),
    ("print(n)", "write `$n` for the variable"),
    ("print('hi')", "write `print(\"hi\")`"),
    ("print(\"n is\", n)", "write `print \"n is {$n}\"`"),
    ("print(f\"n is {n}\")", "write `print(\"n is {$n}\")`"),
    ("LET $sum = 1\nPRINT \"sum: $sum\"", "put a variable in braces: `{$sum}`"),
    ("for $i in range(3):", "a loop counts with `FOR $i IN first TO last`"),
    ("while True:\n  print(1)", "a `}` closes it"),
    ("IF $n > 0 {\n} ELIF $n < 0 {\n}", "write `} ELSE IF $n < 0 {`"),
    ("Otter.turn(90)", "write `Otter TURN 90`"),
    ("move(Otter)", "an order is `tank action`"),
    ("LET $wren = Tank(0, 0, 90)\nPRINT $wren", "places a tank"),
    ("$n = input()", "a script cannot ask for input"),
    ("sleep(2)", "`WAIT value`"),
    ("LET $ages = {ann: 9}", "write `LET $ages = [ann: 9]`"),
    ("PRINT {}", "write `PRINT [:]`"),
    ("PRINT [a: 1, 2]", "a map is `[a: 1, b: 2]`"),
    ("PRINT [1 2 3]", "write `PRINT [1, 2, 3]`"),
    ("LET $p = (1, 2)", "write `LET $p = [1, 2]`"),
    ("DEF both() { RETURN 1, 2 }", "RETURN [1, 2]"),
    ("LET $l = [1, 2]\nPRINT $l[n]", "`$n`"),
    ("LET $l = [1]\n$l.append(2)", "write `$l += [2]`"),
    ("LET $l = [1]\nl[0] = 2", "did you mean `$l`?"),
    ("LET $l = [1]\nLET $l[0] = 2", "write `$l[0] = 2`"),
    ("for k, v in items([a: 1]) { }", "write `for [$k, $v] in"),
    ("LET $a, $b = [1, 2]", "write `LET [$a, $b] = [1, 2]`"),
    ("LET $m = 2\n$m, $n = $n, $m", "on a separate line"),
    ("LET $h = [1, 2]\n[$h[0], $h[1]] = [$h[1], $h[0]]", "change an item on a separate line"),
    ("DEF f() { RETURN $later }\nLET $later = 1", "move the declaration above"),
    ("DEF f($rounds) { }\nPRINT $rounds", "`--set rounds=…`"),
    ("IMAGINE { Otter MOVE; WAIT 1 }", "each statement needs its own line"),
    ("exit()", "`:quit`"),
    ("PRINT sort([a], len())", "write `PRINT sort([a], len)`"),
    ("PRINT sort([a], lne)", "did you mean `len`?"),
    ("append([], 1)", "`$list += [item]`"),
    ("LET $m = [a: 1]\ndel $m[a]", "`$map = remove($map, key)`"),
    ("LET $m = [a: 1]\nPRINT $m.$n", "`$map[$key]`"),
    ("LET $m = {'a': 1}\nPRINT $m", "write `[` and `]`"),
    ("LET $f = abs\nPRINT f(1)", "`$f(…)` calls the function"),
    ("PRINT $n +", "only inside brackets"),
    ("IMAGINE $n {\n}", "the form is `IMAGINE { … }`"),
    ("n += 1", "did you mean `$n`?"),
    ("total += 1", "did you mean `$total`?"),
    ("PRINT lenght(\"a\")", "`len(…)`"),
    ("$n /= 2", "write `$n = $n / 2`"),
    ("EXPECT $n == 1 \"one\"", "write `EXPECT $n == 1, \"one\"`"),
    ("PRINT 1 < $n < 3", "join two comparisons with `AND`"),
    ("PRINT len $n", "the form is `PRINT [value]`"),
    ("try {\n}", "take a block"),
    // C
    ("int count = 5;\nPRINT $count", "write `LET`"),
    ("DEF twice(int k) { RETURN 2 * $k }", "write `DEF twice($k) {"),
    ("$n++", "write `$n += 1`"),
    ("WHILE $n++ < 3 {\n}", "in a separate statement"),
    ("for (int i = 0; i < 3; i++) {\n}", "write `FOR $i IN first TO last {`"),
    ("if ($n = 1) { }", "write `if ($n == 1) { }`"),
    ("if ($n > 0 && $n < 9) { }", "write `if ($n > 0 AND $n < 9) { }`"),
    ("printf(\"hi\")", "`PRINT value`"),
    ("PRINT $n ? 1 : 2", "the operators are"),
    ("switch ($n) {\n}", "take a block"),
    ("// the end", "write `# the end`"),
    // A misspelt action in a computed order
    ("DEF aim($me, $to) { $me TRUN $to - facing($me) }", "did you mean `TURN`?"),
    ("INCLUDE \"lib\\notes.rbc\"", "`\"lib/notes.rbc\"`"),
];

/// Syntax of other languages that has no fix, and the words with which its error names it.
const UNSUPPORTED: &[(&str, &str)] = &[
    ("PRINT [$i for $i in [1]]", "list comprehensions"),
    ("PRINT sort([1], lambda k: -k)", "lambdas"),
    ("PRINT sort([a], key=len)", "named arguments"),
    ("DEF f($k = 1) { }", "default values"),
    ("PRINT \"abcd\"[1:3]", "a slice is written"),
    ("PRINT \"abcd\"[::-1]", "has no step"),
    ("PRINT \"abcd\"[0 TO -1 STEP 2]", "has no step"),
    ("PRINT \"a\".upper()", "no methods"),
    ("LET $l = [1]\n$l.sort()", "no methods"),
    ("LET $l = [1]\nl.append(2)", "no methods"),
    ("LET $l = [1]\n$l.append(2, 3)", "no methods"),
    ("LET $l = [1]\n$l.append(2) + abs(3)", "no methods"),
    ("PRINT [a = 1, b = 2]", "separates a key from its value"),
    ("FOR $i IN 1..3 {\n}", "counting loop"),
];

/// The likeliest repair of each of these lines would only give another error.
const WITHOUT_A_FIX: &[&str] = &[
    "Wren 12a 20 270",
    "go(10",
    "$missing",
    "Nobody turn 90 degrees",
    "while $n < 3:\n  print($n)",
    "DEF one() { RETURN go() 0",
];

fn after_opening(typed: &str) -> String {
    format!("{OPENING}{typed}\n")
}

pub(super) fn scripts() -> Vec<String> {
    ANSWERS.iter().map(|(typed, _)| after_opening(typed)).collect()
}

#[test]
fn the_help_says_what_to_write() {
    let mut wrong = Vec::new();
    for ((typed, expected), found) in ANSWERS.iter().zip(Batch::new(scripts()).check(&[])) {
        let help: String =
            found.iter().filter_map(|diagnostic| diagnostic["help"].as_str()).collect();
        wrong.extend((!help.contains(expected)).then(|| format!("{typed:?} gets {help:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn unsupported_syntax_is_named_and_not_repaired() {
    let batch = Batch::new(UNSUPPORTED.iter().map(|(typed, _)| after_opening(typed)));
    for ((typed, name), found) in UNSUPPORTED.iter().zip(batch.check(&[])) {
        let errors: Vec<_> = found.iter().filter(|found| found["severity"] == "error").collect();
        let [error] = errors[..] else { panic!("{typed}: {found:?}") };
        let message = error["message"].as_str().unwrap();
        assert!(message.contains(name) && error["fix"].is_null(), "{typed}: {error}");
    }
}

#[test]
fn a_guess_that_leads_to_another_error_is_not_offered() {
    let batch = Batch::new(WITHOUT_A_FIX.iter().map(|typed| after_opening(typed)));
    for (typed, found) in WITHOUT_A_FIX.iter().zip(batch.check(&[])) {
        let [error] = &found[..] else { panic!("{typed}: {found:?}") };
        let help = error["help"].as_str().unwrap_or_default();
        assert!(error["fix"].is_null() && !help.contains("write `"), "{typed}: {error}");
    }
}

#[test]
fn prose_is_never_fixed_into_an_order() {
    let prose = [
        "lets go\n",
        "DEF go() { }\ncall go\n",
        "Otter 0 0 0\nshoot Otter\n",
        "Otter 0 0 0\nmove forward\n2 turn fire\n",
        "Otter 0 0 0\nstop moving\n2 shoot left\nmove sotp\n",
        "REPEAT 1 {\n  TANK Stop 0 0 0\n  Stop SHOTO\n}\n",
    ];
    assert_eq!(Batch::new(prose).fixed(), prose);
}

#[test]
fn at_the_prompt_an_expression_may_start_with_a_word() {
    let answered = pipe(&["repl"], "[a: 1]\nab * 2\na IN abc\nPRNT -1\n");
    assert!(
        ["\n[a: 1]\n", "\nabab\n", "\nTRUE\n"].iter().all(|line| answered.stdout.contains(line))
    );
    assert!(answered.stderr.contains("did you mean `PRINT`?"), "{answered:?}");
}

#[test]
fn at_the_prompt_a_bad_expression_gets_the_error_of_an_expression() {
    for (typed, message) in [
        ("2 ** 3", "`**` is not an operator"),
        ("7 // 2", "`//` is not an operator"),
        ("'a'", "double quotes"),
        ("1.5", "`1.5` is not a whole number"),
    ] {
        let answered = pipe(&["repl"], format!("{typed}\n"));
        assert!(answered.stderr.contains(message), "{answered:?}");
    }
}
