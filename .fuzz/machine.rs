//! A program prints the same when each operand goes through a function that returns its argument.
//!
//! The compiler has short cuts for constants, variables and changes in place. The call turns them
//! off, so the two runs check each other.

#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;

/// A program is grown by replacing each `#symbol#` with one of its forms, of which the first leads
/// to an end. `‹` and `›` enclose an operand.
const FORMS: [(&str, &[&str]); 7] = [
    (
        "statement",
        &[
            "PRINT #int#",
            "#statement#\n#statement#",
            "#statement#\n#statement#\n#statement#",
            "PRINT #list#",
            "PRINT #truth#",
            "PRINT #text#",
            "$a = #int#",
            "$b += #int#",
            "$a -= #int#",
            "$b *= #int#",
            "LET $a = #int#",
            "LET $l = #list#",
            "$l = #list#",
            "$k = #list#",
            "$l += #list#",
            "$l[#int#] = #int#",
            "$k[#int#] += #int#",
            "$m[#int#] = #list#",
            "$m[1] += #list#",
            "$m[1][#int#] -= #int#",
            "$m = remove(‹$m›, #int#)",
            "$l = remove(‹$l›, #int#)",
            "$l = push(‹$l›, #int#)",
            "$t = #text#",
            "$t += #text#",
            "[$a, $b] = [#int#, #int#]",
            "[$l, $k] = [#list#, #list#]",
            "IF #truth# {\n#statement#\n}",
            "IF #truth# {\n#statement#\n} ELSE IF #truth# {\n#statement#\n} ELSE {\n#statement#\n}",
            "REPEAT #int# % 4 {\n#body#\n}",
            "FOR $b IN #int# TO #int# STEP #int# {\n#body#\n}",
            "FOR $a IN #list# {\n#body#\n}",
            "WHILE #truth# {\n$a += 1\n#body#\n}",
            "FOR [$b, $k] IN items(‹$m›) {\n#body#\n}",
        ],
    ),
    (
        "body",
        &[
            "#statement#",
            "#statement#\nIF #truth# { BREAK }\n#statement#",
            "#statement#\nIF #truth# { CONTINUE }\n#statement#",
        ],
    ),
    (
        "int",
        &[
            "‹1›",
            "‹$a›",
            "‹$b›",
            "‹0›",
            "‹2›",
            "‹-1›",
            "‹7›",
            "‹4294967296›",
            "‹9223372036854775807›",
            "(#int# + #int#)",
            "(#int# - #int#)",
            "(#int# * #int#)",
            "(#int# / #int#)",
            "(#int# % #int#)",
            "(-(#int#))",
            "‹$l›[#int#]",
            "‹$m›[1][#int#]",
            "len(#list#)",
            "len(#text#)",
            "abs(#int#)",
            "min(#int#, #int#)",
            "get(#list#, #int#, #int#)",
            "change(#int#)",
        ],
    ),
    (
        "truth",
        &[
            "#int# < #int#",
            "#int# <= #int#",
            "#int# == #int#",
            "#int# != #int#",
            "#int# > #int#",
            "#int# >= #int#",
            "#list# == #list#",
            "#text# < #text#",
            "#int# IN #list#",
            "#int# NOT IN ‹$m›",
            "‹TRUE›",
            "‹FALSE›",
            "NOT (#truth#)",
            "(#truth# AND #truth#)",
            "(#truth# OR #truth#)",
        ],
    ),
    (
        "list",
        &[
            "‹$l›",
            "‹$k›",
            "‹[]›",
            "[#int#]",
            "[#int#, #int#]",
            "(#list# + #list#)",
            "‹$l›[#int# TO #int#]",
            "‹$m›[#int#]",
            "push(#list#, #int#)",
            "sort(#list#)",
            "reverse(#list#)",
            "remove(#list#, #int#)",
            "keys(‹$m›)",
        ],
    ),
    (
        "text",
        &[
            "‹$t›",
            "‹é›",
            "(#text# + #text#)",
            "‹$t›[#int#]",
            "‹$t›[#int# TO #int#]",
            "\"{‹$t›}{#int#}\"",
        ],
    ),
    (
        "main",
        &[
            "#statement#",
            "DEF main() {\n#statement#\n}\nmain()",
            "DEF main($a, $l) {\n#statement#\nPRINT [$a, $l]\n}\nmain(#int#, #list#)",
        ],
    ),
];
const PROGRAM: &str = "\
LET [$a, $b, $l, $k, $m, $t] = [3, 1, [1, 2, 3], [0, 5], [1: [4, 6]], ab]
DEF same($x) { RETURN $x }
DEF push($list, $x) { RETURN ‹$list› + [$x] }
DEF change($x) {
[$a, $l] = [$x, $l + [$x]]
RETURN $b
}
#main#
PRINT [$a, $b, $l, $k, $m, $t]
";
const MOST_DEPTH: usize = 7;
const STEPS: u64 = 300;

libfuzzer_sys::fuzz_target!(|choices: &[u8]| {
    let mut program = String::new();
    grow(PROGRAM, &mut Unstructured::new(choices), 0, &mut program);
    let direct = program.replace(['‹', '›'], "");
    let through_calls = program.replace('‹', "same(").replace('›', ")");
    // The calls take steps too, so this run is the first to reach the limit.
    if let Some(expected) = results(&through_calls) {
        assert_eq!(results(&direct), Some(expected), "{direct}");
    }
});

fn grow(form: &str, choices: &mut Unstructured, depth: usize, program: &mut String) {
    for part in form.split('#') {
        let Some((_, forms)) = FORMS.iter().find(|(symbol, _)| *symbol == part) else {
            program.push_str(part);
            continue;
        };
        let chosen = choices.choose(forms).ok().filter(|_| depth < MOST_DEPTH);
        grow(chosen.unwrap_or(&forms[0]), choices, depth + 1, program);
    }
}

/// What it prints, and the code and line of its error. `None` if it runs out of steps.
fn results(program: &str) -> Option<(String, Vec<(&'static str, u64)>)> {
    let output = rbc::run(program, &rbc::Options::new().max_steps(STEPS));
    let errors: Vec<_> = output.diagnostics().iter().map(|it| (it.code(), it.line())).collect();
    let has_ended = errors.iter().all(|(code, _)| *code != "rbc::step_limit");
    has_ended.then(|| (format!("{:?}", output.outcomes()), errors))
}
