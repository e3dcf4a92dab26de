//! Recognises a program whose output does not depend on its input. Models would only misname it.

use super::runner::{Observation, ProgramRunner};
use super::supply::CaseSupply;
use crate::contest::generate::Generate;
use crate::contest::models::{Capacities, Cause};
use crate::grading::program::Stop;
use crate::language::tr;

/// How many pairs of cases each run gets. A battle's answer may only seldom differ from the usual one.
const RUNS: [usize; 8] = [1, 4, 50, 40, 50, 30, 50, 50];

/// Whether the program prints the same text for every input, or the same line for every case.
pub(super) fn ignores_input<C: Generate + Capacities>(
    runner: &mut ProgramRunner,
    failure: &Observation<C>,
    seed: i64,
) -> Result<bool, Stop> {
    let mut supply = CaseSupply::<C>::new(!seed);
    let first_line = failure.output.lines().next();
    let repeats_line = |run: &Observation<C>| {
        let mut lines = run.output.lines().filter(|line| !line.is_empty()).peekable();
        lines.peek().is_some() && lines.all(|line| Some(line) == first_line)
    };
    let (mut is_same_text, mut is_same_line) = (true, repeats_line(failure));
    for pairs in RUNS.into_iter().filter(|_| !failure.is_cut_short) {
        let mut cases: Vec<_> = (0..pairs).flat_map(|_| supply.pair()).collect();
        supply.trim(&mut cases);
        let run = runner.observe(&cases)?;
        is_same_text &= run.output == failure.output;
        is_same_line &= repeats_line(&run);
        if run.is_cut_short || !is_same_text && !is_same_line {
            return Ok(false);
        }
    }
    Ok(!failure.is_cut_short)
}

pub(super) fn cause() -> Cause {
    Cause::new(
        "constant_output",
        tr!("the program always prints the same, whatever the input"),
        tr!(
            "Check that it reads the input, and that its answer really depends on what it has read."
        ),
    )
}
