use std::io;
use std::sync::Arc;

use super::*;
use crate::analysis::Analysis;
use crate::diagnostic::{BorrowedLine, DiagnosticSink, SourceFile};
use crate::interpreter::value::cost;
use crate::interpreter::{Cases, Detail, Interpreter, NoBots, Outcome, Sink};
use crate::solvers::tournament::Rounding;
use crate::source::Ending;
use crate::syntax::{Dialect, Parser, Reading};

#[derive(Default)]
struct Printed(String);

impl Sink for Printed {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        self.0 += &outcome.to_string();
        Ok(())
    }
}

impl DiagnosticSink for Printed {
    fn report(&mut self, diagnostic: Diagnostic) {
        panic!("{diagnostic}");
    }

    fn revise(&mut self, _: &Span, _: &dyn Fn(Diagnostic) -> Diagnostic) {}
}

/// Runs a script up to its last statement, which is only started.
fn started(script: &str) -> (Machine, Cases) {
    let settings = Settings {
        rounding: Rounding::default(),
        seed: 5,
        max_steps: 0,
        detail: Detail::Results,
        interrupt: Arc::default(),
    };
    let (mut parser, mut analysis) = (Parser::new(Dialect::Script), Analysis::new(false));
    let (mut interpreter, file, sink) =
        (Interpreter::new(&settings), SourceFile::named("test"), &mut Printed::default());
    for (text, number) in script.lines().zip(1..) {
        let line = BorrowedLine::new(&file, number, text.as_bytes());
        if let Reading::Statement(statement) =
            parser.read(&line, Ending::Lf, analysis.context(), &mut Vec::new())
        {
            let (bindings, _) = analysis.statement(&statement, sink);
            if script.ends_with(text) {
                let compiled = interpreter.machine.compile(&statement, bindings);
                interpreter.machine.begin(&compiled);
            } else {
                interpreter.run(&statement, bindings, sink, &mut NoBots).unwrap();
            }
        }
    }
    (interpreter.machine, interpreter.cases)
}

#[test]
fn a_machine_that_is_paused_inside_a_function_can_be_cloned_and_resumed() {
    let (mut machine, mut cases) = started(
        "LET $counts = [0] * 6
        DEF roll($times) {
          REPEAT $times { $counts[random(0, 5)] += 1 }
          RETURN sum($counts)
        }
        DEF report() { RETURN [roll(30000), $counts] }
        PRINT report()",
    );
    let mut printed = [(); 2].map(|()| Printed::default());
    for _ in 0..2 {
        let progress = machine.resume(&mut World {
            cases: &mut cases,
            sink: &mut printed[0],
            bots: &mut NoBots,
        });
        assert_eq!(progress.unwrap(), Progress::Refuelled);
    }
    assert_eq!(machine.state.stack.frames.len(), 2);

    for (mut machine, sink) in [machine.clone(), machine].into_iter().zip(&mut printed) {
        machine.proceed(&mut World { cases: &mut cases, sink, bots: &mut NoBots }).unwrap();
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
        let fault = machine.proceed(&mut World {
            cases: &mut cases,
            sink: &mut Printed::default(),
            bots: &mut NoBots,
        });
        fault.unwrap_err().into_diagnostic().unwrap().code()
    };
    assert_eq!(first_error(4 << 20), "rbc::memory_limit");
    assert_eq!(first_error(12 << 20), "rbc::call_limit");
}

#[test]
fn a_long_block_is_work_only_where_it_runs() {
    let work = |condition| {
        let body = "$n += 1\n".repeat(1000);
        let script = format!("LET $n = 0\nREPEAT 10 {{\nIF {condition} {{\n{body}}}\n}} # last");
        let (mut machine, mut cases) = started(&script);
        machine
            .proceed(&mut World {
                cases: &mut cases,
                sink: &mut Printed::default(),
                bots: &mut NoBots,
            })
            .unwrap();
        machine.state.budget.meter.replace_work(0)
    };
    assert_eq!(work("$n < 0"), 0);
    assert!(work("$n >= 0") >= 9900 * cost::INSTRUCTION as u64);
}
