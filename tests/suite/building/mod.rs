//! Sources in each language, built by `rbc stress KIND SOURCE`.

mod errors;
mod judges;

use crate::support::{Finished, Folder, has_tool};

/// Each is a right answer to the messages, as long as `ONLINE_JUDGE` is defined.
const C: &str = r"#include <stdio.h>
int main(void) {
#ifndef ONLINE_JUDGE
    return 1;
#endif
    char line[256];
    while (fgets(line, sizeof line, stdin) && line[0] == 'S') {
        fgets(line, sizeof line, stdin);
        for (char *c = line; *c; c++) putchar(*c >= 'A' && *c <= 'Z' ? (*c - 'A' + 21) % 26 + 'A' : *c);
        fgets(line, sizeof line, stdin);
    }
}";
const PYTHON: &str = "import os, random, sys
assert os.environ['ONLINE_JUDGE'] and random.random() < 1
for line in sys.stdin.read().split('\\n')[1:-2:3]:
    print(''.join(chr((ord(c) - 70) % 26 + 65) if c.isupper() else c for c in line))
";
const JAVA: &str = r#"package school.week1;
public class Caesar {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (Boolean.getBoolean("ONLINE_JUDGE") && in.nextLine().equals("START")) {
            for (char c : in.nextLine().toCharArray())
                System.out.print(Character.isUpperCase(c) ? (char) ((c - 44) % 26 + 65) : c);
            System.out.println();
            in.nextLine();
        }
    }
}"#;
const RUST: &str = r#"#[cfg(ONLINE_JUDGE)]
fn main() {
    for line in std::io::stdin().lines().skip(1).step_by(3) {
        let decode = |c: u8| if c.is_ascii_uppercase() { (c - 44) % 26 + 65 } else { c } as char;
        println!("{}", line.unwrap().bytes().map(decode).collect::<String>());
    }
}"#;

/// The tool, the extension and the source.
pub(crate) const SOLUTIONS: [(&str, &str, &str); 5] = [
    ("gcc", "c", C),
    ("g++", "cpp", C),
    ("javac", "java", JAVA),
    ("python3", "py", PYTHON),
    ("rustc", "rs", RUST),
];

fn stress_in(folder: &Folder, name: &str, flags: &[&str]) -> Finished {
    let arguments = ["stress", "message", "--seconds", "0.001", "--timeout", "300", name];
    folder.rbc(&[&arguments, flags].concat())
}

fn stress(name: &str, source: impl AsRef<[u8]>, flags: &[&str]) -> Finished {
    let folder = Folder::new().with(name, source);
    let run = stress_in(&folder, name, flags);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1, "files were left");
    run
}

#[test]
fn each_language_is_built_whatever_the_file_is_called_and_however_it_is_saved() {
    let gbk_comment = |start: &str| [start.as_bytes(), b" \xcc\xb9\xbf\xcb\n"].concat();
    let utf16 = format!("\u{feff}{C}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (tool, name, source) in [
        ("gcc", "@my answer.c", utf16),
        ("g++", "a.C", format!("namespace cpp {{}}\n{C}").into()),
        ("g++", "张三.cxx", C.into()),
        ("python3", "random.py", [gbk_comment("#"), PYTHON.into()].concat()),
        ("javac", "ann-1.java", [gbk_comment("//"), JAVA.into()].concat()),
        ("rustc", "1 b.v2.rs", RUST.into()),
    ] {
        if has_tool(tool) {
            let output = stress(name, source, &[]).output();
            assert!(output.starts_with("no mistake found in "), "{name}: {output}");
        }
    }
}

#[test]
fn sanitizers_find_an_overflow_and_overlook_a_leak() {
    if has_tool("gcc") {
        let with = |code| C.replace("char line[256];", &format!("char line[256]; {code}"));
        let leak = with("char *volatile p = __builtin_malloc(4); p = 0;");
        assert_eq!(stress("a.c", leak, &["--sanitize"]).status, 0);
        let overflow = with("volatile int big = 2147483647; big = big + 1;");
        let run = stress("a.c", overflow, &["--sanitize"]);
        let finding = if cfg!(windows) { "illegal instruction" } else { "signed integer overflow" };
        assert!(run.stdout.contains(finding), "{run:#?}");
        if cfg!(unix) {
            let bad_index = with(
                "char word[8]; volatile int size = 9; __builtin_memset(word, 0, size); puts(word);",
            );
            let report = stress("a.c", bad_index, &["--sanitize"]).stdout;
            assert!(report.contains("note: The sanitizer has stopped the program"), "{report}");
            assert!(report.contains("'word'") && !report.contains("Shadow byte"), "{report}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_missing_or_broken_compiler_is_not_the_sources_fault() {
    let folder = Folder::new().with("a.cpp", C).with("bin/g++", "#!/bin/sh\necho no >&2; exit 1");
    for path in ["nowhere", "bin"] {
        let command = format!(r#"chmod +x bin/*; PATH="$PWD/{path}" "$0" stress message a.cpp"#);
        let complaint = folder.shell(&command).complaint(2);
        assert!(
            complaint.starts_with("error: cannot compile `a.cpp`: C++ needs `g++`"),
            "{complaint}"
        );
    }
}

#[test]
fn a_file_that_is_no_program_is_refused() {
    let complaint = stress("a.txt", "", &[]).complaint(2);
    assert!(complaint.starts_with("error: `a.txt` is neither a source file nor an executable"));
}

#[test]
fn a_clean_run_is_one_line() {
    if has_tool("gcc") {
        let report = stress("a.c", C, &[]).output();
        assert!(
            report.starts_with("no mistake found in ") && report.lines().count() == 1,
            "{report}"
        );
    }
}
