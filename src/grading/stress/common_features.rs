//! Says what the cases on which a program fails have in common, where no model explains them.

use std::collections::BTreeSet;
use std::slice;

use super::hypothesis::{Hypothesis, Mark};
use super::runner::Observation;
use crate::contest::models::Capacities;
use crate::diagnostic::grouped;
use crate::language::tr;

const FEWEST_FAILURES: usize = 4;
const MAX_CASES: usize = 600;
/// A feature is told if all failing cases are less likely than this to have it by chance.
const CHANCE: f64 = 1e-4;

pub(super) fn describe<C: Capacities>(
    hypothesis: &Hypothesis<C>,
    survey: &[Observation<C>],
) -> Option<String> {
    let (mut failing, mut passing) = (Vec::new(), Vec::new());
    for observation in survey {
        let marks = hypothesis.marks(observation);
        // Output that is cut short or too long cannot be matched with the cases.
        if marks.get(observation.cases.len()) == Some(&Mark::Agrees) {
            for (case, mark) in observation.cases.iter().zip(marks) {
                if mark == Mark::Differs { &mut failing } else { &mut passing }.push(case);
            }
        } else if let [case] = &observation.cases[..] {
            failing.push(case);
        }
    }
    failing.truncate(MAX_CASES);
    passing.truncate(MAX_CASES);
    if failing.len() < FEWEST_FAILURES {
        return None;
    }
    let capacities = C::capacities();
    let size = |measure: fn(&[C]) -> usize, case| measure(slice::from_ref(case));
    let least: Vec<_> = capacities
        .iter()
        .map(|capacity| failing.iter().map(|case| size(capacity.measure, *case)).min())
        .collect();
    let features = |&case| -> BTreeSet<_> {
        let sizes = capacities.iter().zip(&least).filter_map(|(capacity, &least)| {
            let (least, things) = (least?, capacity.things);
            (size(capacity.measure, case) >= least)
                .then(|| tr!("there are {size} or more {things}", size = grouped(least), things))
        });
        sizes.chain(C::features(case)).collect()
    };
    let common = failing.iter().map(features).reduce(|all, next| &all & &next)?;
    let mut passing: Vec<_> = passing.iter().map(features).collect();
    let (total, mut clauses) = (passing.len(), Vec::new());
    while clauses.len() < 2 && !passing.is_empty() {
        let count =
            |feature: &String| passing.iter().filter(|features| features.contains(feature)).count();
        let rarest = common.iter().min_by_key(|feature| count(feature))?;
        let share = as_float(count(rarest) + 1) / as_float(passing.len() + 1);
        if share > 0.5 || share.powf(as_float(failing.len())) > CHANCE {
            break;
        }
        passing.retain(|features| features.contains(rarest));
        clauses.push(rarest.as_str());
    }
    (!clauses.is_empty()).then(|| {
        tr!(
            "The program fails only when {conditions}. That is true of all {failing} failing \
            cases, and of {passing} of the {total} that pass.",
            conditions = clauses.join(tr!(", and ")),
            failing = failing.len(),
            passing = passing.len(),
            total
        )
    })
}

fn as_float(count: usize) -> f64 {
    u32::try_from(count).map_or(f64::MAX, f64::from)
}
