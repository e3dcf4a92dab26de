//! What is shown of a source that does not compile.

use super::{C, stress};
use crate::support::{Folder, finish, has_sandbox, has_tool, json_lines};

/// The code of each error, without its prefix.
fn codes(complaint: &str) -> Vec<&str> {
    complaint
        .lines()
        .filter_map(|line| line.strip_prefix("error[rbc::")?.strip_suffix(']'))
        .collect()
}

#[test]
fn an_error_is_drawn_under_the_users_own_file_name() {
    for (tool, name, source, parts) in [
        ("gcc", "a.c", "int main() {\n\treturn x;\n}", ["[a.c:2:9]", "check its spelling"]),
        (
            "g++",
            "甲.cpp",
            "int main() {\n int n\n return n; }",
            ["[甲.cpp:3:2]", "`;` is probably"],
        ),
        (
            "g++",
            "a.cpp",
            "int f();\nint main() { int a[1]; for (int x : a) f(); }",
            ["[a.cpp:1:5]", "not defined"],
        ),
        (
            "g++",
            "a.cpp",
            "#include <set>\nstruct T {};\nint main() {\nstd::set<T>().insert(T()); }",
            ["[a.cpp:4:", "operator<"],
        ),
        ("python3", "a.py", "if 1:\nprint(1)", ["[a.py:2:1]", "IndentationError"]),
        (
            "javac",
            "a.java",
            "public class B {\n  int n = x; }",
            ["[a.java:2:11]", "cannot find symbol"],
        ),
        ("rustc", "a.rs", "fn main() { x }", ["[a.rs:1:13]", "cannot find value `x`"]),
    ] {
        if has_tool(tool) {
            let complaint = stress(name, source, &[]).complaint(1);
            assert!(complaint.starts_with(&format!("error: `{name}` does not compile\n")));
            assert_eq!(codes(&complaint), ["compile_error"], "{complaint}");
            assert!(parts.iter().all(|part| complaint.contains(part)), "{complaint}");
        }
    }
}

#[test]
fn a_class_without_main_is_named() {
    if has_tool("javac") {
        assert!(stress("a.java", "class A {}", &[]).complaint(1).contains("no class has a `main`"));
    }
}

#[test]
fn only_the_first_errors_of_the_attempt_that_gets_furthest_are_shown() {
    if has_tool("g++") {
        let source = "int nullptr;\nint a = one;\nint b = two;\nint c = three;\nint d = four;\n";
        let complaint = stress("a.cpp", source, &[]).complaint(1);
        assert_eq!(codes(&complaint).len(), 3, "{complaint}");
        assert!(complaint.contains("'one'") && !complaint.contains("nullptr"), "{complaint}");
    }
}

#[test]
fn each_full_width_character_of_a_printed_listing_is_named_once() {
    if has_tool("g++") {
        let listing = C.replace('[', "［").replace(']', "］").replace("    ", "\u{3000}");
        let listing =
            format!("// 凯撒，密码\n{listing}\nvoid f() {{ if (1) puts(\"＼n，\"); Else {{ }} }}");
        let complaint = stress("book.cpp", listing, &[]).complaint(1);
        assert_eq!(codes(&complaint), [&["full_width_source"; 4][..], &["compile_error"]].concat());
        for part in [
            "U+3000",
            "`［` is not an ASCII character; it occurs 2 times",
            "[book.cpp:7:",
            "with `\\`",
            "write `else`",
        ] {
            assert!(complaint.contains(part), "{part}: {complaint}");
        }
    }
}

#[test]
#[cfg(unix)]
fn the_habits_of_visual_cpp_and_python_2_are_named_together() {
    let visual = "#include \"stdafx.h\"\n#include <conio.h>\nvoid main() {\n__int64 n; scanf_s(\"%I64d\", &n); }";
    for (tool, name, source, habits) in [
        ("g++", "a.cpp", visual, &["stdafx.h", "conio.h", "void main", "__int64", "scanf_s"][..]),
        (
            "gcc",
            "a.c",
            "#include <stdio.h>\nint main() { int n; scanf_s(\"%d\", &n); }",
            &["scanf_s"],
        ),
        ("python3", "a.py", "print 1\nprint 'a'", &["print"]),
    ] {
        if has_tool(tool) {
            let complaint = stress(name, source, &[]).complaint(1);
            assert_eq!(codes(&complaint), vec!["unportable_source"; habits.len()], "{complaint}");
            assert!(
                habits.iter().all(|habit| complaint.contains(&format!("× `{habit}`"))),
                "{complaint}"
            );
        }
    }
}

#[test]
fn a_java_error_is_readable_on_a_chinese_system() {
    if has_tool("javac") {
        let folder =
            Folder::new().with("class/a.java", "class A {\n  void 坦克() { }\n  void 坦克() { } }");
        let sandbox: &[_] = if has_sandbox() { &[] } else { &["--no-sandbox"] };
        for flags in [sandbox, &["--no-sandbox"]] {
            let mut command = folder.command(&["grade", "message", "class", "--format", "json"]);
            command.args(flags).env("LC_ALL", "zh_CN.GBK");
            command.env(
                "JAVA_TOOL_OPTIONS",
                "-Duser.language=zh -Duser.country=CN -Dfile.encoding=GBK",
            );
            let rows = json_lines(&finish(&mut command, b"").stdout);
            assert_eq!(rows[0]["summary"], "line 3: method 坦克() is already defined in class A");
        }
    }
}
