//! The fast readers are only a short cut: a script gives the same with and without them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{Both, Listener, Options, Session};
use crate::contest::ContestRules;
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::interpreter::Detail;
use crate::report::{Audience, JsonReport, TextReport};

/// The fast readers leave the last bytes of their buffer alone, so they need some after the script.
const PADDING: &str =
    "# ..............................................................................\n";

const CASES: [&str; 8] = [
    "START\nNKRRU, YMJWJ\nEND\nSTART\nFLFNS\nEND\nENDOFINPUT",
    "3 1\n1 rock 2 paper\n2 scissors 3 rock\n3 paper 1 paper\n0",
    "3 2\r\n1 rock 2 paper\r\n2 rock 1 rock\r\n2 paper 3 rock\r\n3 rock 2 rock\r\n1 rock 3 paper\r\n3 paper 1 rock\r\n0\r",
    "2 2\n1 rock 2 rock\n2 paper 1 rock\n2 1\n1 paper 2 rock\n0",
    "2 5\nA 0 0 0\nB 60 0 180\n0 A MOVE\n1 A SHOOT\n2 B TURN 90\n2 B MOVE\n9 B STOP\n0 0",
    "A 0 0 90\nB 0 50 270\n1 A MOVE\n1 A MOVE\n3 B SHOOT\nWAIT 2\n7 A STOP\n8 B TURN -90\nEND",
    "ann rock bo paper\nbo rock cy rock\ncy paper ann scissors\nEND",
    "DEF pause() { WAIT 3 }\nBATTLE\nA 0 0 0\n1 A MOVE\npause()\n5 A STOP\n6 A SHOOT\nEND",
];
const WORDS: [&str; 18] = [
    "",
    "0",
    "1",
    "3",
    "50",
    "-1",
    "45",
    "99999999999",
    "A",
    "C",
    "END",
    "START",
    "MOVE",
    "STOP",
    "rock",
    "PRINT",
    "?",
    "é",
];

/// Some cases, with up to three lines dropped, copied, swapped, spaced otherwise or given another word.
fn script() -> impl Strategy<Value = String> {
    let cases = prop::collection::vec(select(&CASES[..]), 1..4);
    let edits = prop::collection::vec((0..8, any::<[Index; 2]>(), select(&WORDS[..])), 0..4);
    (cases, edits).prop_map(|(cases, edits)| {
        let mut lines: Vec<_> = cases.join("\n").lines().map(str::to_owned).collect();
        for (kind, [line, other], word) in edits {
            let (at, other_line) = (line.index(lines.len()), other.index(lines.len()));
            match kind {
                0 => _ = lines.remove(at),
                1 => lines.insert(at, lines[other_line].clone()),
                2 => lines.swap(at, other_line),
                3 => lines[at] = format!("  {} ", lines[at].replace(' ', "\t")),
                4 => lines[at].push('\r'),
                _ => {
                    let mut words: Vec<_> = lines[at].split(' ').collect();
                    *other.get_mut(&mut words) = word;
                    lines[at] = words.join(" ");
                }
            }
        }
        lines.join("\n") + "\n" + PADDING
    })
}

/// What is printed, and the diagnostics.
fn shown(script: &str, options: &Options, is_contest: bool) -> (String, Vec<String>) {
    let (mut printed, file) = (Vec::new(), SourceFile::named("script"));
    let report = &mut TextReport::new(&mut printed, Audience::Program);
    let rules: &mut dyn Listener = if is_contest { &mut ContestRules::new(&file) } else { &mut () };
    let findings =
        Session::collect(options, &file, &mut script.as_bytes(), &mut Both(report, rules)).unwrap();
    (
        String::from_utf8(printed).unwrap(),
        findings.diagnostics.iter().map(Diagnostic::render).collect(),
    )
}

fn as_json(script: &str, detail: Detail) -> String {
    let (mut report, options) = (JsonReport(Vec::new()), Options::new().detail(detail));
    let file = SourceFile::named("script");
    assert!(Session::run(&options, &file, &mut script.as_bytes(), &mut report).is_ok());
    String::from_utf8(report.0).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(2729),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_fast_readers_change_nothing(
        script in script(),
        warnings: bool,
        has_events: bool,
        is_contest: bool,
    ) {
        let detail = if has_events { Detail::Events } else if warnings { Detail::Warnings } else { Detail::Results };
        let fast = Options { warnings, ..Options::new().detail(detail) };
        let slow = Options { uses_fast_readers: false, ..fast.clone() };
        let [fast, slow] = [fast, slow].map(|options| shown(&script, &options, is_contest));
        prop_assert_eq!(fast, slow, "{}", script);
    }

    #[test]
    fn hits_are_the_same_without_the_other_events(script in script()) {
        let [hits, events] = [Detail::Hits, Detail::Events].map(|detail| as_json(&script, detail));
        prop_assert_eq!(hits, events, "{}", script);
    }
}
