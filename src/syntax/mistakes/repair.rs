//! Finds the likeliest set of small changes after which a line parses.

use super::bad_line::{BadLine, Finding, LONGEST_EXAMINED};
use super::{chinese, data_repairs, list_repairs, statement_repairs, token_repairs};
use crate::syntax::normalized_line::NormalizedLine;
use crate::syntax::tokens::code_tokens;

/// The cheapest guesses that are tried, in every combination of up to [`MAX_GUESSES_AT_ONCE`].
const MAX_GUESSES: usize = 8;
const MAX_GUESSES_AT_ONCE: u32 = 3;

pub(super) struct Repair {
    /// In order of position.
    pub(super) findings: Vec<Finding>,
    pub(super) repaired: NormalizedLine,
}

/// The error holds only the repairs that are certain, which are not enough.
pub(super) fn repair(line: &BadLine) -> Result<Repair, Repair> {
    let mut found = Vec::new();
    if line.folded.text().len() <= LONGEST_EXAMINED {
        list_repairs::find(line, &mut found);
        chinese::find(line, &mut found);
        token_repairs::find(line, &mut found);
        statement_repairs::find(line, &mut found);
        data_repairs::find(line, &mut found);
    } else if line.folded.span(line.whole()).crosses_lines() {
        let tokens = code_tokens(line.folded.text());
        found.extend(list_repairs::missing_commas(&BadLine { tokens, ..*line }));
    }
    // Of certain repairs that overlap the first is kept, since it may quote or comment out the other.
    found.sort_by_key(|finding| (finding.cost, (finding.cost == 0).then(|| finding.reach().start)));
    let (mut certain, mut guesses) = (Vec::new(), Vec::new());
    for finding in found {
        if finding.cost > 0 {
            guesses.push(finding);
        } else if !certain.iter().any(|other| overlap(other, &finding)) {
            certain.push(finding);
        }
    }
    guesses.truncate(MAX_GUESSES);

    let chosen = |set: u32| guesses.iter().zip(0..).filter(move |(_, bit)| set >> bit & 1 == 1);
    let cost = |set| chosen(set).map(|(guess, _)| guess.cost).sum::<usize>();
    let mut sets: Vec<u32> = (0..1 << guesses.len()).collect();
    sets.retain(|set| set.count_ones() <= MAX_GUESSES_AT_ONCE);
    sets.sort_by_key(|&set| (cost(set), set.count_ones()));
    let attempt = |set| {
        let guesses: Vec<_> = chosen(set).map(|(guess, _)| guess).collect();
        apply(line, &certain, &guesses).filter(|attempt| line.parses(attempt.repaired.text()))
    };

    let mut sets = sets.into_iter();
    let Some((set, mut best)) = sets.find_map(|set| Some((set, attempt(set)?))) else {
        // The line is not understood, so they may be wrong after all.
        let certain: Vec<_> =
            certain.iter().map(|finding| finding.clone().safe_if(false)).collect();
        return Err(apply(line, &certain, &[]).expect("certain repairs do not overlap"));
    };
    let mut rivals = sets.take_while(|&other| cost(other) == cost(set)).filter_map(attempt);
    if rivals.any(|rival| rival.repaired.text() != best.repaired.text()) {
        best.findings = best.findings.into_iter().map(|finding| finding.safe_if(false)).collect();
    }
    Ok(best)
}

/// `None` if guesses overlap. A guess takes the place of the certain repairs within it.
fn apply(line: &BadLine, certain: &[Finding], guesses: &[&Finding]) -> Option<Repair> {
    let clashes =
        |finding: &Finding, others: &[&Finding]| others.iter().any(|other| overlap(other, finding));
    if guesses.iter().enumerate().any(|(index, guess)| clashes(guess, &guesses[..index])) {
        return None;
    }
    let kept = certain.iter().filter(|finding| !clashes(finding, guesses));
    let mut findings: Vec<_> = kept.chain(guesses.iter().copied()).cloned().collect();
    findings.sort_by_key(|finding| (finding.reach().start, finding.reach().end));
    let mut replacements: Vec<_> =
        findings.iter().flat_map(|finding| &finding.replacements).collect();
    replacements.sort_by_key(|(range, _)| (range.start, range.end));
    let repaired = line.folded.with(replacements);
    Some(Repair { findings, repaired })
}

fn overlap(one: &Finding, other: &Finding) -> bool {
    let others = other.claims();
    one.claims().iter().any(|one| {
        others.iter().any(|other| one == other || (one.start < other.end && other.start < one.end))
    })
}
