//! Fresh input on which a hypothesis and its alternatives predict different things.

use std::slice;

use super::hypothesis::Hypothesis;
use super::supply::CaseSupply;
use crate::contest::case::lines_of;
use crate::contest::generate::Generate;
use crate::contest::models::{Capacities, Outlook, Reply};
use crate::grading::shrink::{Shrink, simplest};

/// How many pairs of cases are sought for a mistake, and how many will do for a rare one.
const PAIRS: usize = 36;
const FEWEST_PAIRS: usize = 8;
/// How many pairs are sought to tell two hypotheses apart.
const RIVAL_PAIRS: usize = 3;
/// After so many lines have been made up, only rare mistakes are still looked for.
const SHORT_SEARCH: usize = 40_000;
const LONG_SEARCH: usize = 400_000;
/// Some mistakes show only once in a run, so the cases are spread over this many.
const RUNS: usize = 6;
/// A pair that ends the run needs one for itself, and so counts for this many.
const OWN_RUN_WEIGHT: usize = 4;
const MAX_OWN_RUNS: usize = 24;
const PLAIN_RUNS: usize = 3;

/// The cases for each run. `simpler` are `best` less one mistake each.
pub(super) fn make_up<C: Generate + Capacities + Shrink>(
    best: &Hypothesis<C>,
    simpler: &[Hypothesis<C>],
    rivals: &[Hypothesis<C>],
    supply: &mut CaseSupply<C>,
) -> Vec<Vec<C>> {
    let (terminator, mut lines) = (best.terminator(), 0);
    let mut counts = vec![0; simpler.len() + rivals.len()];
    let (mut shared_runs, mut own_runs) = (vec![Vec::new(); 2 * RUNS], Vec::new());
    let mut taken = [0; 2];
    while lines < LONG_SEARCH {
        let wanted = |index: usize| match (index < simpler.len(), lines < SHORT_SEARCH) {
            (true, true) => PAIRS,
            // One that is not on course to reach that many is given up.
            (true, false) if (counts[index] + 2) * LONG_SEARCH >= lines * FEWEST_PAIRS => {
                FEWEST_PAIRS
            }
            (false, true) => RIVAL_PAIRS,
            (_, false) => 0,
        };
        let others = simpler.iter().chain(rivals).enumerate();
        let open: Vec<_> = others.filter(|&(index, _)| counts[index] < wanted(index)).collect();
        if open.is_empty() {
            break;
        }
        let pair = supply.pair().map(|case| best.rewrite(case));
        lines += lines_of(&pair);
        let forecast = best.forecast(&pair, terminator);
        let ends_run = forecast.last().is_some_and(Reply::ends_the_run);
        if ends_run && own_runs.len() == MAX_OWN_RUNS {
            continue;
        }
        let mut is_useful = false;
        for (index, other) in open {
            let theirs = other.forecast(&pair, terminator);
            let fork = forecast.iter().zip(&theirs).position(|(ours, theirs)| ours != theirs);
            // A run that goes wrong cannot decide between two that both allow for it.
            let is_exact = |replies: &[Reply], at: usize| replies[at].outlook == Outlook::Exact;
            let fork =
                fork.filter(|&at| !ends_run || is_exact(&forecast, at) || is_exact(&theirs, at));
            // What a program prints before it crashes may never be seen.
            if fork.is_some_and(|fork| !ends_run || fork + 1 == forecast.len()) {
                counts[index] += if ends_run && index < simpler.len() { OWN_RUN_WEIGHT } else { 1 };
                is_useful = true;
            }
        }
        if is_useful && ends_run {
            own_runs.push(pair.into());
        } else if is_useful {
            // A pair that may end the run must not hide those that cannot.
            let group = usize::from(forecast.iter().any(|reply| reply.outlook != Outlook::Exact));
            shared_runs[group * RUNS + taken[group] % RUNS].extend(pair);
            taken[group] += 1;
        }
    }
    shared_runs.retain(|run| !run.is_empty());
    for run in &mut shared_runs {
        supply.trim(run);
    }
    let cases = own_runs.iter().chain(&shared_runs).flatten();
    let plain = cases.filter_map(|case| plainest(case, best, simpler));
    // A lost place may show only in the next case.
    let plain_runs: Vec<_> = plain.take(PLAIN_RUNS).map(|case| vec![case; 2]).collect();
    shared_runs.into_iter().chain(own_runs).chain(plain_runs).collect()
}

/// If a new mistake lets no answer follow this case, the plainest case of which that is true. A
/// random one holds much else, at which a program with some other mistake could stop as well.
fn plainest<C: Capacities + Shrink>(
    case: &C,
    best: &Hypothesis<C>,
    simpler: &[Hypothesis<C>],
) -> Option<C> {
    let ends = |candidate: &Hypothesis<C>, case: &C| {
        let forecast = candidate.forecast(&[case.clone(), case.clone()], best.terminator());
        forecast[0].ends_the_run() || forecast[1].text.is_empty()
    };
    let shows =
        |case: &C| ends(best, case) && simpler.iter().any(|candidate| !ends(candidate, case));
    shows(case).then(|| simplest(slice::from_ref(case), |cases| shows(&cases[0])).remove(0))
}
