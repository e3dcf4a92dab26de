//! A stress result as one JSON object.

use serde::Serialize;

use super::result::StressResult;
use crate::contest::models::Cause;

#[derive(Serialize)]
struct StressObject<'a> {
    kind: &'static str,
    verdict: &'static str,
    cases: usize,
    findings: Vec<FindingObject<'a>>,
    notes: Vec<&'a String>,
}

#[derive(Serialize)]
struct FindingObject<'a> {
    verdict: &'static str,
    unusual: bool,
    input: &'a str,
    expected: &'a str,
    got: &'a str,
    causes: Vec<CauseObject<'a>>,
    guesses: Vec<CauseObject<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
}

#[derive(Serialize)]
struct CauseObject<'a> {
    id: &'static str,
    text: &'a str,
}

pub(crate) fn object(result: &StressResult) -> impl Serialize {
    let StressResult { findings, notes, disagreements, totals, .. } = result;
    let on_findings = findings.iter().flat_map(|finding| &finding.notes);
    let findings = findings.iter().map(|finding| FindingObject {
        verdict: finding.verdict().id(),
        unusual: finding.oddity.is_some(),
        input: &finding.evidence.input,
        expected: &finding.evidence.expected,
        got: &finding.evidence.stdout,
        causes: cause_objects(&finding.causes),
        guesses: cause_objects(&finding.guesses),
        file: finding.file.as_deref(),
    });
    StressObject {
        kind: "stress",
        verdict: result.verdict().id(),
        cases: totals.cases,
        findings: findings.collect(),
        notes: disagreements.iter().chain(on_findings).chain(notes).collect(),
    }
}

fn cause_objects(causes: &[Cause]) -> Vec<CauseObject<'_>> {
    causes.iter().map(|cause| CauseObject { id: cause.id, text: &cause.text }).collect()
}
