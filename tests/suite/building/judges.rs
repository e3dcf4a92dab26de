//! A correct program that a common judge accepts is correct.

use super::{C, JAVA, PYTHON, RUST, stress, stress_in};
use crate::support::{Folder, has_sandbox, has_tool, json_lines};

fn words(report: &str) -> String {
    report.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn cpp_is_built_in_the_standard_that_it_needs_and_with_the_headers_that_it_forgot() {
    for (start, notes) in [
        (
            "#include <iterator>\nusing namespace std;\nint size;\nint f() { return size; }",
            &["as C++14"][..],
        ),
        ("int nullptr, constexpr;", &["as C++98"]),
        ("consteval int one() { return 1; }", &["as C++20"]),
        ("int f() { return strlen(\"a\") + INT_MAX; }", &["<cstring>", "<climits>"]),
        ("int nullptr = strlen(\"a\");", &["as C++98", "<cstring>"]),
    ] {
        if has_tool("g++") {
            let report = words(&stress("a.cpp", format!("{start}\n{C}"), &[]).output());
            assert!(report.starts_with("no mistake found in "), "{start}: {report}");
            assert!(notes.iter().all(|note| report.contains(note)), "{start}: {report}");
            assert_eq!(report.matches("note:").count(), notes.len(), "{start}: {report}");
        }
    }
}

#[test]
#[cfg(not(target_os = "macos"))]
fn a_large_array_fits_on_the_stack() {
    if has_tool("gcc") {
        let array = "char line[256]; volatile char big[50000000]; big[0] = big[49999999] = 1;";
        stress("a.c", C.replace("char line[256];", array), &[]).output();
    }
}

#[test]
fn the_files_that_a_source_uses_come_along() {
    let java = JAVA.replace("package school.week1;", "import util.Letters;");
    for (tool, files) in [
        (
            "g++",
            vec![
                ("a.cpp", format!("#include \"lib/one.h\"\nint n = TWO;\n{C}")),
                ("lib/one.h", "#include \"../two.h\"".into()),
                ("two.h", "#define TWO 2".into()),
            ],
        ),
        (
            "python3",
            vec![
                ("a.py", format!("import math, main as one\nfrom lib import two\n{PYTHON}")),
                ("main.py", "from lib.three import x".into()),
                ("lib/two.py", String::new()),
                ("lib/three.py", "x = 3".into()),
            ],
        ),
        (
            "javac",
            vec![
                ("a.java", java.replace("- 44) % 26", "- Offset.N) % Letters.N")),
                ("Offset.java", "class Offset { static int N = 44; }".into()),
                (
                    "util/Letters.java",
                    "package util; public class Letters { public static int N = 26; }".into(),
                ),
                ("Caesar.java", "an older copy".into()),
                ("c.java", "public class Main { void main() {} }".into()),
            ],
        ),
        ("rustc", vec![("a.rs", format!("mod one;\n{RUST}")), ("one.rs", String::new())]),
    ] {
        if has_tool(tool) {
            let folder = files.iter().fold(Folder::new(), |it, (name, text)| it.with(name, text));
            stress_in(&folder, files[0].0, &[]).output();
        }
    }
}

#[test]
fn a_submission_gets_its_header_but_no_classmates_program_and_no_data() {
    if has_tool("gcc") && has_sandbox() {
        let folder = Folder::new()
            .with("data/1.in", "START\nF\nEND\nENDOFINPUT\n")
            .with("class/own.h", "#define ONE 1")
            .with("class/answer.out", "")
            .with("outside.h", "")
            .with("class/a.c", format!("#include \"own.h\"\nint n = ONE;\n{C}"))
            .with("class/b.c", "#include \"a.c\"")
            .with("class/e/main.c", "#include \"solve.h\"")
            .with("class/e/solve.h", C)
            .with("class/f.c", "#include \"e/solve.h\"")
            .with("class/g.c", "#include \"g.h\"")
            .with("class/g.h", C)
            .with("class/h.c", "#include \"g.h\"")
            .with("class/c.c", format!("#include \"answer.out\"\n{C}"))
            .with("class/d.c", format!("#include \"../outside.h\"\n{C}"));
        let flags = ["--data", "data", "--seconds", "0.001", "--format", "json"];
        let rows =
            json_lines(&folder.rbc(&[&["grade", "message", "class"], &flags[..]].concat()).stdout);
        let built = rows.iter().filter(|row| row["verdict"] != "build_failed");
        let built: Vec<_> = built.map(|row| row["student"].as_str().unwrap()).collect();
        assert_eq!((rows.len(), built), (8, vec!["a", "e", "g"]));
    }
}

#[test]
fn a_habit_that_makes_a_program_fail_is_named_once() {
    let void_main = C.replace("int main", "void main").replace("stdin);\n    }", "stdin);\n    }\nprintf(\"%.0s\", line); __builtin_exit(line[0] + __builtin_strlen(line) + ftell(stdout) % 2);");
    // The bad write makes it crash at once. Otherwise it may fail in any way, also in a slow one.
    let no_return =
        format!("int unused;\nint count(int *n) {{\n  *(volatile int *)0 = *n;\n}}\n{C}")
            .replace("char line[256];", "char line[256]; count(&unused);");
    let python_2 = "while raw_input() == 'START':\n    print(raw_input())\n";
    let backslash = C.replace("putchar(", "if (*c == 10) printf(\"＼n\"); else putchar(");
    for (tool, name, source, note) in [
        ("gcc", "a.c", &*void_main, "`void main` at a.c:2"),
        ("g++", "a.cpp", &no_return, "The function `count` at a.cpp:2"),
        ("python3", "a.py", python_2, "`raw_input` at a.py:1 is Python 2"),
        ("gcc", "a.c", &backslash, "at a.c:9 has the full-width `＼`"),
    ] {
        if has_tool(tool) {
            let run = Folder::new().with(name, source).rbc(&["stress", "message", name]);
            let report = words(&run.stdout);
            assert_eq!((run.status, report.matches(note).count()), (1, 1), "{report}");
            assert!(
                !report.contains("== mistake") && !report.contains("out of bounds, a"),
                "{report}"
            );
        }
    }
}

#[test]
#[cfg(unix)]
fn a_crash_that_the_compiler_explains_is_only_shrunk() {
    if has_tool("g++") {
        // Without the `return` a run may take seconds, so each one counts.
        let source = r#"#include <stdio.h>
            int stop(int *n) { *(volatile int *)0 = *n; }
            int main(int n, char **) { FILE *runs = fopen(RUNS, "a"); fputc(1, runs); fclose(runs); stop(&n); }"#;
        let folder = Folder::new();
        let runs = format!("\"{}\"", folder.path("runs").display());
        let folder = folder.with("a.cpp", source.replace("RUNS", &runs));
        let report = stress_in(&folder, "a.cpp", &[]).stdout;
        assert!(report.contains("The function `stop`"), "{report}");
        assert!(folder.read("runs").len() <= 12);
    }
}

#[test]
fn a_function_without_return_that_never_runs_does_not_hide_the_cause() {
    if has_tool("g++") {
        let source = r#"#include <stdio.h>
            int complain() { puts("too many"); }
            int main() {
                for (int n, k, done = 0; scanf("%d%d", &n, &k) == 2 && n;) {
                    int wins[101] = {}, all[101] = {}, a, b; char x[16], y[16];
                    if (n > 100) complain();
                    if (done++) puts("");
                    for (k = k * n * (n - 1) / 2; k-- && scanf("%d%s%d%s", &a, x, &b, y);)
                        if (*x != *y) all[a]++, all[b]++, wins[(*x == 'r' ? *y == 's' : *x == 'p' ? *y == 'r' : *y == 'p') ? a : b]++;
                    for (int i = 1; i <= n; i++) printf("%.3f\n", wins[i] / all[i] + 1.0 * (wins[i] % all[i]) / all[i]);
                }
            }"#;
        let arguments = ["stress", "tournament", "--seed", "2", "--seconds", "1", "a.cpp"];
        let report = Folder::new().with("a.cpp", source).rbc(&arguments).stdout;
        assert!(report.contains("cause: The program divides by 0"), "{report}");
    }
}

#[test]
#[cfg(unix)]
fn a_pause_is_mentioned_even_where_it_does_no_harm() {
    if has_tool("gcc") {
        let paused = C.replace("char line[256];", "char line[256]; if (!stdin) system(\"pause\");");
        let report = stress("a.c", format!("#include <stdlib.h>\n{paused}"), &[]).output();
        assert!(report.contains("Delete `system(\"pause\")` at a.c:7"), "{report}");
    }
}

#[test]
fn many_imports_are_read_quickly() {
    if has_tool("python3") {
        stress("a.py", "import sys\n".repeat(3000) + PYTHON, &[]).output();
    }
}
