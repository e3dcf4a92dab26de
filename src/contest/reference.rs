//! What rbc itself makes of an input: the right answer, and its trace.

use crate::diagnostic::{Palette, SourceFile};
use crate::interpreter::Detail;
use crate::report::{Audience, TextReport, TraceReport};
use crate::session::{Listener, Options, Session};

pub(crate) fn answer(input: &str) -> String {
    let mut answer = Vec::new();
    run(input, Detail::Results, &mut TextReport::new(&mut answer, Audience::Program));
    String::from_utf8_lossy(&answer).into_owned()
}

/// `case` counts from 1.
pub(crate) fn trace(input: &str, case: u64, palette: Palette) -> String {
    let mut trace = Vec::new();
    run(input, Detail::Events, &mut TraceReport::new(&mut trace, palette, Some(case)));
    String::from_utf8_lossy(&trace).into_owned()
}

fn run(input: &str, detail: Detail, report: &mut dyn Listener) {
    let (options, file) = (Options::new().detail(detail), SourceFile::named("input"));
    let findings = Session::collect(&options, &file, &mut input.as_bytes(), report)
        .expect("reading from memory and writing to it cannot fail");
    if let Some(error) = findings.diagnostics.first() {
        unreachable!("legal input is refused: {error}");
    }
}
