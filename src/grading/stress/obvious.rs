//! Recognises the failures that need no model of a mistake, and that models would only misname.

use super::runner::{Observation, ProgramRunner};
use super::supply::CaseSupply;
use crate::contest::generate::Generate;
use crate::contest::models::{Capacities, Cause};
use crate::grading::program::{Relevance, Stop};
use crate::language::tr;

/// How many pairs of cases each run gets. A battle's answer may only seldom differ from the usual one.
const RUNS: [usize; 8] = [1, 4, 50, 40, 50, 30, 50, 50];

/// How many single cases a program must crash on before the compiler's warning explains it.
const SINGLE_RUNS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ObviousFailure {
    /// The program prints the same text for every input, or the same line for every case.
    ConstantOutput,
    /// The program crashes or hangs before its first answer, and its compiler has said why. Each
    /// such run may take seconds, since it may fill the whole stack.
    ExplainedByCompiler,
}

impl ObviousFailure {
    /// `failure` is the program's first.
    pub(super) fn of<C: Generate + Capacities>(
        failure: &Observation<C>,
        runner: &mut ProgramRunner,
    ) -> Result<Option<Self>, Stop> {
        let mut supply = CaseSupply::<C>::new(!runner.settings.seed);
        if failure.is_cut_short {
            return Self::of_crash(&mut supply, runner);
        }
        let first_line = failure.output.lines().next();
        let repeats_line = |run: &Observation<C>| {
            let mut lines = run.output.lines().filter(|line| !line.is_empty()).peekable();
            lines.peek().is_some() && lines.all(|line| Some(line) == first_line)
        };
        let (mut is_same_text, mut is_same_line) = (true, repeats_line(failure));
        for pairs in RUNS {
            let mut cases: Vec<_> = (0..pairs).flat_map(|_| supply.pair()).collect();
            supply.trim(&mut cases);
            let run = runner.observe(&cases)?;
            is_same_text &= run.output == failure.output;
            is_same_line &= repeats_line(&run);
            if run.is_cut_short || !is_same_text && !is_same_line {
                return Ok(None);
            }
        }
        Ok(Some(Self::ConstantOutput))
    }

    /// The compiler may have warned of code that never runs, so single cases must fail too.
    fn of_crash<C: Generate + Capacities>(
        supply: &mut CaseSupply<C>,
        runner: &mut ProgramRunner,
    ) -> Result<Option<Self>, Stop> {
        if runner.program.remarks_for(Relevance::Crash).next().is_none() {
            return Ok(None);
        }
        for _ in 0..SINGLE_RUNS {
            if !runner.observe(&supply.pair()[..1])?.is_cut_short || runner.has_printed {
                return Ok(None);
            }
        }
        Ok(Some(Self::ExplainedByCompiler))
    }
}

pub(super) fn constant_output() -> Cause {
    Cause::new(
        "constant_output",
        tr!("the program always prints the same, whatever the input"),
        tr!(
            "Check that it reads the input, and that its answer really depends on what it has read."
        ),
    )
}
