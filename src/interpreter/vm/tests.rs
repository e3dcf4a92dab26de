use std::cell::RefCell;
use std::io;
use std::sync::Arc;

use super::*;
use crate::analysis::Analysis;
use crate::diagnostic::{BorrowedLine, SourceFile};
use crate::interpreter::value::cost;
use crate::interpreter::{Cases, Detail, Interpreter, Listener, NoScriptFiles, Outcome, Sink};
use crate::solvers::tournament::Rounding;
use crate::source::Ending;
use crate::syntax::{Dialect, ParsedLine, Parser};

#[derive(Default)]
struct Printed(String);

impl Listener for Printed {
    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.0 += &outcome.to_string();
        Ok(())
    }
}

/// Runs a script up to its last statement, which is only started.
fn started(script: &str) -> (Machine, Cases) {
    started_with_stops(script, false)
}

fn started_with_stops(script: &str, has_stops: bool) -> (Machine, Cases) {
    let settings = Settings {
        rounding: Rounding::default(),
        seed: 5,
        max_steps: 0,
        detail: Detail::Results,
        has_stops,
        interrupt: Arc::default(),
    };
    let (mut parser, mut analysis) = (Parser::new(Dialect::Script), Analysis::new(false));
    let (mut interpreter, file, sink) =
        (Interpreter::new(&settings), SourceFile::named("test"), &mut Sink::silent());
    for (text, number) in script.lines().zip(1..) {
        let line = BorrowedLine::new(&file, number, text.as_bytes());
        match parser.read(&line, Ending::Lf, analysis.context(), &mut Vec::new()) {
            ParsedLine::Statement(statement) => {
                let (bindings, _) = analysis.statement(&statement, &mut sink.diagnostics);
                if script.ends_with(text) {
                    let compiled = interpreter.machine.compile(&statement, bindings);
                    interpreter.machine.begin(&compiled);
                } else {
                    interpreter.run(&statement, bindings, sink, &mut NoScriptFiles).unwrap();
                }
            }
            ParsedLine::Data(data) => {
                analysis.data(&data, &line, &mut sink.diagnostics);
                interpreter.cases.data(&data, &line, data.extent(), sink).unwrap();
            }
            _ => {}
        }
    }
    assert!(!sink.diagnostics.has_failed());
    (interpreter.machine, interpreter.cases)
}

#[test]
fn a_machine_that_is_paused_inside_a_function_can_be_cloned_and_resumed() {
    struct PauseOnce(usize);

    impl StopHandler for PauseOnce {
        fn stop(&mut self, _: &Stop) -> StopReply {
            self.0 += 1;
            StopReply { number: self.0, pauses: self.0 == 20_000 }
        }
    }

    let (mut machine, mut cases) = started_with_stops(
        "LET $counts = [0] * 6
        DEF roll($times) {
          REPEAT $times { $counts[random(0, 5)] += 1 }
          RETURN sum($counts)
        }
        DEF report() { RETURN [roll(30000), $counts] }
        PRINT report()",
        true,
    );
    machine.attach(Rc::new(RefCell::new(PauseOnce(0))));
    let mut printed = [(); 2].map(|()| Printed::default());
    let world =
        &mut World { cases: &mut cases, sink: &mut Sink::silent(), files: &mut NoScriptFiles };
    assert_eq!(machine.proceed(world).unwrap(), Some(Pause::Stop));
    assert_eq!(machine.state.stack.callers.len(), 2);

    for (mut machine, printed) in [machine.clone(), machine].into_iter().zip(&mut printed) {
        let sink = &mut Sink::for_events(printed);
        machine.proceed(&mut World { cases: &mut cases, sink, files: &mut NoScriptFiles }).unwrap();
    }
    assert!(printed[0].0.starts_with("[30000, ["), "{}", printed[0].0);
    assert_eq!(printed[0].0, printed[1].0);
}

#[test]
fn each_machine_counts_its_own_memory_and_its_call_frames() {
    let locals = (0..500).map(|n| format!("LET $v{n} = {n}\n")).collect::<Vec<_>>().concat();
    let recursion = format!("DEF dive() {{\n{locals}dive() # again\n}}\nPRINT dive()");
    let _other = started("LET $large = x * 16000000\nPRINT 1");
    let first_error = |limit| {
        let (mut machine, mut cases) = started(&recursion);
        machine.set_memory_limit(limit);
        machine.state.budget.meter.set_room(0);
        let stop = machine.proceed(&mut World {
            cases: &mut cases,
            sink: &mut Sink::silent(),
            files: &mut NoScriptFiles,
        });
        stop.unwrap_err().into_diagnostic().unwrap().code()
    };
    assert_eq!(first_error(4 << 20), "rbc::memory_limit");
    assert_eq!(first_error(12 << 20), "rbc::call_limit");
}

/// The work of a script's last statement.
fn work_of(script: &str) -> u64 {
    let (mut machine, mut cases) = started(script);
    machine.state.budget.meter.take_work();
    cases.take_work();
    machine
        .proceed(&mut World {
            cases: &mut cases,
            sink: &mut Sink::silent(),
            files: &mut NoScriptFiles,
        })
        .unwrap();
    machine.state.budget.meter.take_work()
}

#[test]
fn a_long_block_is_work_only_where_it_runs() {
    let work = |condition| {
        let body = "$n += 1\n".repeat(1000);
        work_of(&format!("LET $n = 0\nREPEAT 10 {{\nIF {condition} {{\n{body}}}\n}} # last"))
    };
    assert!(work("$n < 0") < 100 * cost::INSTRUCTION as u64);
    assert!(work("$n >= 0") >= 9900 * cost::INSTRUCTION as u64);
}

#[test]
fn each_costly_instruction_is_work() {
    for statement in ["LET $n = $m[1]", "$m[1] = 2", "random(1, 6)", "LET $n = e IN aeiou"] {
        let work = work_of(&format!("LET $m = [1: 1]\nREPEAT 100 {{ {statement} }}"));
        assert!(work >= 100 * cost::COSTLY_INSTRUCTION as u64, "{statement}");
    }
}

#[test]
fn finding_a_field_by_a_computed_long_name_is_work() {
    let work = work_of(
        "LET $r = [direction: 1]\nLET $name = lower(DIRECTION)\nREPEAT 100 { LET $n = $r[$name] }",
    );
    assert!(work >= 100 * cost::COSTLY_INSTRUCTION as u64);
}

#[test]
fn the_work_of_finding_a_field_does_not_depend_on_the_hint() {
    for key in ["b", "direction", "b * 200"] {
        // The hint is right from the start for the first key, and never for keys that take turns.
        let work = |order: &str| {
            work_of(&format!(
                "LET $k = {key}\nLET $one = [[$k: 1, a: 1]]\nLET $other = [[a: 1, $k: 1]]\n\
                LET $all = {order}\nFOR $i IN 0 TO 99 {{ LET $n = $all[$i % 2][$k] }}"
            ))
        };
        assert_eq!(work("$one + $one"), work("$one + $other"), "{key}");
    }
}

#[test]
fn work_grows_with_the_size_of_what_a_statement_uses() {
    let keys = "LET $m = [:]\nFOR $i IN 1 TO $size { $m[\"key {$i}\"] = 0 }";
    let tanks = "FOR $i IN 1 TO $size { TANK \"T{$i}\" ($i % 13 * 10) ($i / 13 * 10) 0 }\nT1 MOVE";
    let calls = "DEF dive($n) { RETURN 1 / $n + dive($n - 1) }";
    for (setup, statement) in [
        (tanks, "IMAGINE { WAIT 9 }"),
        (tanks, "winner()"),
        (tanks, "alive(T1)"),
        (tanks, "REPEAT 1 { T1 STOP }"),
        ("a rock b paper\nLET $name = x * 100 * $size", "wins($name)"),
        (keys, "TEST t { PRINT $m.key }"),
        (calls, "TEST t { dive(6 * $size) }"),
        ("", "TEST t { REPEAT 10 * $size { } }"),
        ("DEF f() {\nTOURNAMENT 1000 * $size\nEXPECT FALSE\n}", "TEST t { f() }"),
    ] {
        let [small, large] =
            [2, 160].map(|size| work_of(&format!("LET $size = {size}\n{setup}\n{statement}")));
        assert!(large > 2 * small, "{statement}: {small} and {large}");
    }
}

#[test]
fn a_search_costs_much_only_where_the_text_nearly_matches() {
    let [quick, slow] =
        ["xy", "ab"].map(|text| work_of(&format!("LET $t = {text} * 10000\nfind($t, ababaa)")));
    assert!(quick < 25_000 && slow > 10 * quick, "{quick} and {slow}");
}

#[test]
fn the_work_of_a_test_counts_for_the_script() {
    let [plain, in_test] = ["REPEAT 1", "TEST t"]
        .map(|block| work_of(&format!("LET $l = [0] * 10000\n{block} {{ reverse($l) }}")));
    assert!(in_test >= plain, "{plain} and {in_test}");
}

#[test]
fn only_a_few_endless_tests_can_run() {
    const STEPS: u64 = 10_000;
    let (mut machine, mut cases) = started(
        "LET $count = 0\nDEF f() { WHILE TRUE { } }\nWHILE TRUE {\n$count += 1\nTEST t { f() }\n} # last",
    );
    // The default limits have this ratio.
    machine.state.budget = Budget::new(STEPS, Meter::with_allowance(450 * STEPS, Arc::default()));
    let stop = machine.proceed(&mut World {
        cases: &mut cases,
        sink: &mut Sink::silent(),
        files: &mut NoScriptFiles,
    });
    assert_eq!(stop.unwrap_err().into_diagnostic().unwrap().code(), "rbc::step_limit");
    assert_eq!(machine.state.globals[0].to_string(), "5");
}

#[test]
fn the_plain_lines_of_a_case_are_no_work_so_that_input_may_have_any_size() {
    let [none, many] = [0, 10].map(|battles| {
        let (mut machine, _) =
            started(&("A 0 0 0\nA MOVE\nWAIT 5\nEND\n".repeat(battles) + "PRINT 1"));
        machine.state.budget.meter.take_work()
    });
    assert_eq!(many, none);
}
