//! Each limit can be reached, and past it comes an error. Tests run in debug builds, on small stacks.

use rbc::Options;

use crate::script::{errors, printed, prints, refuses};
use crate::support::Folder;

fn nested(depth: usize, open: &str, middle: &str, close: &str) -> String {
    [open.repeat(depth), middle.to_owned(), close.repeat(depth)].concat()
}

/// The most stack that one level of brackets can take.
fn deepest_expression(innermost: &str) -> String {
    nested(62, "0 + 1 * -[", innermost, "][0]")
}

prints! {
    blocks_nest_64_deep: nested(64, "IF TRUE {\n", "PRINT 1\n", "} ELSE {\n}\n") => "1\n";
    blocks_nest_64_deep_on_one_line: nested(64, "IF TRUE { ", "PRINT 1", " }") => "1\n";
    brackets_nest_64_deep_inside_64_blocks:
        nested(64, "REPEAT 1 {\n", &format!("PRINT {}\n", nested(64, "(", "1", ")")), "}\n") => "1\n";
    texts_nest_64_deep: format!("PRINT {}", nested(64, "\"{", "1", "}\"")) => "1\n";
    lists_nest_64_deep: format!("PRINT len({})", nested(63, "[", "1", "]")) + "\nLET $l = []\nREPEAT 63 { $l = [$l] }" => "1\n";
    long_chains_are_not_nesting:
        format!("PRINT {}0{}\nPRINT {}TRUE", "-".repeat(5000), " + 1".repeat(5000), "NOT ".repeat(5000)) => "5000\nTRUE\n";
    a_long_else_if_chain_is_not_nesting:
        format!("IF FALSE {{\n{}}} ELSE {{ PRINT 1 }}", "} ELSE IF FALSE {\n".repeat(3000)) => "1\n";
    a_name_has_up_to_64_characters: format!("{} 0 0 0\nEND QUIET\nPRINT len(winner())", "é".repeat(64)) => "64\n";
    a_list_has_up_to_a_million_items: "LET $l = []\nFOR $i IN 1 TO 1000000 { $l = $l + [$i] }\nPRINT len($l)" => "1000000\n";
    a_maps_entries_are_items: "LET $m = [a: [0] * 999998]\n$m.b = 0\nPRINT len($m)" => "2\n";
    a_replaced_item_gives_its_room_back: "LET $l = [[[0] * 999998]]\n$l[0][0] = 0\n$l += [0] * 999998\nPRINT len($l)" => "999999\n";
    a_removed_item_gives_its_room_back:
        "LET $big = [0] * 600000\nLET $l = remove([$big], 0) + [0, $big][0 TO 0] + [remove([k: $big], k), remove([$big: 0], $big), $big]\nPRINT len($l)" => "4\n";
    an_assigned_item_may_lie_64_deep: format!("LET $l = [[0]]\n$l[0][0] = {}\nPRINT len(\"{{$l}}\")", nested(62, "[", "", "]")) => "128\n";
    a_replaced_item_gives_its_depth_back: "LET $l = []\nREPEAT 63 { $l = [$l] }\n$l[0] = 0\nREPEAT 63 { $l = [k: $l] }\nPRINT len($l)" => "1\n";
    maps_with_the_same_keys_merge_within_the_limit: "LET $m = [a: [0] * 600000]\nLET $w = [$m]\n$w[0] += $m\nPRINT len($w[0])" => "1\n";
    a_text_has_up_to_16_mib: "LET $t = x\nREPEAT 24 { $t = $t + $t }\nPRINT len($t)" => "16777216\n";
    a_tournament_has_up_to_a_million_players: "1000000 rock 1 paper\nEND QUIET\nPRINT losses(1000000)" => "1\n";
}

refuses! {
    one_block_too_deep: nested(500, "IF TRUE {\n", "PRINT 1\n", "}\n") => ["65 nested_too_deep"];
    one_bracket_too_deep: format!("PRINT {}", nested(65, "(", "1", ")")) => ["1 nested_too_deep"];
    brackets_without_end: format!("PRINT {}", "([\"{".repeat(100_000)) => ["1 nested_too_deep"];
    one_list_too_deep: "LET $l = []\nREPEAT 64 { $l = [$l] }" => ["2 nested_too_deep"];
    one_map_too_deep: "LET $m = [:]\nREPEAT 64 { $m = [k: $m] }" => ["2 nested_too_deep"];
    an_assigned_item_too_deep: format!("LET $l = [[0]]\n$l[0][0] = {}", nested(63, "[", "", "]")) => ["2 nested_too_deep"];
    an_assigned_item_deepens_its_list: "LET $l = [0]\nREPEAT 63 { $l[0] = $l }\n$l = [$l]" => ["3 nested_too_deep"];
    a_key_too_deep: format!("LET $m = [:]\n$m[[{}]] = 0", nested(62, "[", "", "]")) + "\n$m = [$m]" => ["3 nested_too_deep"];
    one_key_too_many: "LET $m = [a: [0] * 999999]\n$m.b = 0" => ["2 list_too_long"];
    an_assigned_item_too_large: "LET $l = [[0] * 999998, 0]\n$l[1] = [0]" => ["2 list_too_long"];
    an_inner_list_grows_too_large: "LET $m = [a: [0] * 999997, b: []]\n$m.b += [0]\n$m.b += [0]" => ["3 list_too_long"];
    a_repeated_list_too_large: "PRINT len([[0] * 1000] * 1000)" => ["1 list_too_long"];
    a_joined_text_too_long: "PRINT len(join([x * 1000000] * 17))" => ["1 text_too_long"];
    one_call_by_name_too_deep: "DEF f($g) { $g($g) }\nf(f)" => ["1 call_limit"];
    one_sort_too_deep: "DEF f($n) { RETURN sort([$n], f) }\nf(1)" => ["1 call_limit"];
    one_byte_of_text_too_many: "LET $t = x\nREPEAT 24 { $t = $t + $t }\n$t = \"{$t}y\"" => ["3 text_too_long"];
    one_call_too_deep: "DEF f($n) { IF $n > 1 { f($n - 1) } }\nf(1001)" => ["1 call_limit"];
    too_much_memory_found_after_a_call:
        "DEF a_long_name() { }\nLET $f = a_long_name\nLET $big = []\nREPEAT 33 { $big += [x * 16000000] }\nREPEAT 900000 {\nLET $x = [$f]\n$f()\n$big += [$x]\n}" => ["8 memory_limit"];
    large_values_in_many_calls: "LET $t = x\nREPEAT 23 { $t = $t + $t }\nDEF f($u) { f($u + y) }\nf($t)" => ["3 memory_limit"];
    a_line_too_long: format!("PRINT 1\n#{}\nA 1 0 0", "x".repeat(1 << 20)) => ["2 line_too_long", "3 off_grid"];
    a_message_too_long: format!("START\n{}END\nPRINT $x", format!("{}\n", "x".repeat(1 << 20)).repeat(17)) => ["1 text_too_long", "20 unknown_variable"];
}

#[test]
fn a_value_that_is_too_large_is_not_blamed_on_an_endless_loop() {
    for (script, limit, advice) in [
        ("LET $table = [[0] * 2500] * 400", "1,000,000 items", "counts its rows"),
        ("LET $tree = []\nFOR $i IN 1 TO 100 { $tree = [$i, $tree] }", "64", "by their indices"),
        ("LET $text = ab * 9000000", "16 MiB", "one by one"),
    ] {
        let output = rbc::run(script, &Options::new());
        let error = &output.diagnostics()[0];
        assert!(error.message().contains(limit), "{error}");
        assert!(error.help().unwrap().contains(advice), "{script}");
    }
}

/// This script prints 5.
fn a_thousand_calls_of_the_deepest_code() -> String {
    let body = format!("RETURN {}\n", deepest_expression("f($n - 1)"));
    format!(
        "DEF f($n) {{\nIF $n == 1 {{ RETURN 5 }}\n{}}}\nPRINT f(1000)\n",
        nested(63, "FOR $i IN [1] {\n", &body, "}\n")
    )
}

#[test]
fn a_thousand_calls_of_the_deepest_code_fit() {
    assert_eq!(printed(a_thousand_calls_of_the_deepest_code()), "5\n");
}

/// Windows gives no more, and `.ci/windows` links the binary so.
#[test]
fn every_command_makes_do_with_a_main_stack_of_1_mib() {
    let values = "LET $l = []\nREPEAT 63 { $l = [$l] }\nPRINT $l\nA 0 0 0\nEND\n";
    let script = a_thousand_calls_of_the_deepest_code() + values;
    let folder = Folder::new().with("a.rbc", script);
    for command in [
        "run a.rbc",
        "run --format json a.rbc",
        "check --fix a.rbc",
        "fmt a.rbc",
        "repl a.rbc",
        "test a.rbc",
        "trace a.rbc",
        "replay a.rbc -o -",
        "export a.rbc",
    ] {
        #[cfg(unix)]
        let run = folder.shell(&format!("ulimit -s 1024; rbc {command}"));
        #[cfg(windows)]
        let run = folder.rbc(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(run.status, 0, "{command}: {}", run.stderr);
    }
}

#[test]
fn loop_rounds_and_calls_are_steps() {
    let script = "DEF f() { }\nREPEAT 5 { f() }";
    assert!(rbc::run(script, &Options::new().max_steps(10)).is_ok());
    assert!(rbc::run(script, &Options::new().max_steps(0)).is_ok());
    assert_eq!(
        rbc::run(script, &Options::new().max_steps(9)).diagnostics()[0].code(),
        "rbc::step_limit"
    );
}

#[test]
fn work_on_large_values_is_bounded_although_it_takes_few_steps() {
    let script = "LET $t = x * 16000000\nREPEAT 100000 { LET $_ = $t + y }";
    let output = rbc::run(script, &Options::new().max_steps(100_000));
    assert_eq!(output.diagnostics()[0].code(), "rbc::step_limit");
}

/// With a copy in each round, any of these would exceed the limit on work.
#[test]
fn a_value_with_one_holder_changes_in_place() {
    for (value, change) in [
        ("[0] * 900000", "$v[$i] = 1"),
        ("[0] * 900000", "$v += [$i]"),
        ("[0] * 900000", "$v = push($v, $i)"),
        ("[0] * 900000", "$v = remove($v, -1)"),
        ("[0] * 900000", "$v = $v[0 TO -2]"),
        ("[k: [[0] * 900000]]", "$v.k[0][$i] += 1"),
        ("[k: [0] * 900000]", "$v.k += [$i]"),
        ("[k: [0] * 900000]", "$v.k = remove($v.k, -1)"),
        ("[k: [0] * 900000]", "$v.k = $v.k[0 TO -2]"),
        ("[k: x * 16000000]", "$v.k = $v.k + y + z"),
        ("[k: x * 16000000]", "$v.k = \"{$v.k}y\""),
        ("[0] * 900000", "IF TRUE { LET $copy = $v }\n$v += [$i]"),
        ("[0] * 900000", "FOR $item IN $v { BREAK }\n$v += [$i]"),
        ("x * 16000000", "$v = $v[0 TO -2]"),
        ("é * 8000000", "$v = $v + $v[len($v) - $i] + y"),
        ("x * 16000000", "$v = \"{$v}y\""),
        ("x * 16000000", "$v += $v[$i]"),
    ] {
        let statements = format!("LET $v = {value}\nFOR $i IN 1 TO 10000 {{\n{change}\n}}");
        for script in [
            format!("DEF f() {{\n{statements}\n}}\nTEST t {{ f() }}"),
            format!("DEF f() {{\n{statements}\n}}\nf()"),
            statements,
        ] {
            let script = format!("DEF push($l, $x) {{ RETURN $l + [$x] }}\n{script}");
            assert!(rbc::run(&script, &Options::new().max_steps(30_000)).is_ok(), "{script}");
        }
    }
}

#[test]
fn every_error_of_a_statement_is_reported_in_order_however_many_there_are() {
    let names: Vec<_> = (0..2500).map(|number| format!("$v{number}")).collect();
    let script = format!("PRINT [\n{}\n]", names.join(",\n"));
    let output = rbc::run(script, &Options::new().max_errors(0));
    assert!(output.diagnostics().iter().map(rbc::Diagnostic::line).eq(2..2502));
}

#[test]
fn files_that_each_include_the_next_twice_exceed_the_limit_on_work() {
    let folder = (0..40).fold(Folder::new().with("40.rbc", ""), |folder, n| {
        folder.with(&format!("{n}.rbc"), format!("INCLUDE \"{}.rbc\"\n", n + 1).repeat(2))
    });
    let complaint = folder.rbc(&["run", "--max-steps", "1", "0.rbc"]).complaint(1);
    assert!(
        complaint.contains("step_limit") && complaint.matches("[rbc::").count() == 1,
        "{complaint}"
    );
}

#[test]
fn includes_nest_64_deep() {
    let folder = (0..65).fold(Folder::new(), |folder, n| {
        folder.with(&format!("{n}.rbc"), format!("INCLUDE \"{}.rbc\"", n + 1))
    });
    let folder = folder.with("65.rbc", "PRINT deep");
    assert_eq!(folder.rbc(&["1.rbc"]).output(), "deep\n");
    let complaint = folder.rbc(&["0.rbc"]).complaint(1);
    assert!(complaint.contains("nested_too_deep") && complaint.lines().count() < 40, "{complaint}");
}

#[test]
fn reading_stops_after_twenty_errors() {
    assert_eq!(errors("?\n".repeat(100_000)).len(), 20);
    assert_eq!(rbc::run("?\n".repeat(50), &Options::new().max_errors(0)).diagnostics().len(), 50);
}

/// What a command says, on either stream, with 2 GB of address space.
#[cfg(target_os = "linux")]
fn in_limited_memory(command: &str, script: &str) -> String {
    let commands = format!("ulimit -v 2000000; rbc {command} <script.rbc 2>&1 | tail -n 40");
    Folder::new().with("script.rbc", script).shell(&commands).output()
}

#[test]
#[cfg(target_os = "linux")]
fn endless_shooting_asks_for_a_wait_in_every_command_that_records_it() {
    let script = "Owl 0 0 90\nFox 50 50 0\nWHILE alive(Fox) { Owl SHOOT; SHOOT; SHOOT; SHOOT }\n";
    for command in ["check", "export -", "run --format json", "trace --case 2 -", "repl"] {
        let said = in_limited_memory(command, script);
        assert!(said.contains("shot_limit") && said.contains("`WAIT`"), "{command}: {said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_orders_of_a_long_line_share_its_text() {
    let script = format!("Owl 0 0 90\nOwl {}STOP\nEND\n", "SHOOT; ".repeat(30_000));
    for (command, end) in [
        ("check", ""),
        ("export -", "\n0 0\n"),
        ("run --format json", "\"facing\":90}]}\n"),
        ("trace -", "(Owl is the only tank alive)\n"),
    ] {
        let said = in_limited_memory(command, &script);
        assert!(said.ends_with(end) && said.is_empty() == end.is_empty(), "{command}: {said}");
    }
}

#[test]
fn a_block_that_is_too_large_to_hold_is_one_error() {
    let comments = format!("#{}\n", "x".repeat(1 << 19)).repeat(33);
    assert_eq!(
        errors(format!("REPEAT 2 {{\n{comments}}}\nA 1 0 0")),
        ["1 block_too_long", "36 off_grid"]
    );
    assert_eq!(errors(format!("REPEAT 2 {{\n{comments}")), ["1 unclosed_block"]);
}
