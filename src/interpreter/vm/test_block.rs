//! Starts and ends a `TEST`. An error in it ends the test, and not the script.

use std::mem;

use super::errors;
use super::state::{RunningTest, State, World};
use crate::analysis::{Misplaced, test_in_case};
use crate::diagnostic::{Diagnostic, clipped, quoted};
use crate::interpreter::bytecode::{Register, Site, Target};
use crate::interpreter::sink::Fault;
use crate::interpreter::value::cost;

/// The most characters of a test's name.
const LONGEST_NAME: usize = 1000;
/// The work of reporting a failure, about.
const REPORT: u64 = 100_000;

pub(super) fn start(
    site: &Site,
    name: Register,
    can_repeat: bool,
    on_error: Target,
    state: &mut State,
    world: &World,
) -> Result<(), Diagnostic> {
    let (span, value) = (site.span.clone(), mem::take(&mut state.stack[name]));
    let text = value.as_text().ok_or_else(|| errors::not_text(&site.part(0), &value))?;
    if let Some(outer) = &state.test {
        return Err(Misplaced::NestedTest
            .at(&span)
            .with_related(outer.span.clone(), "this test is running"));
    }
    if let Some(game) = world.cases.open_game() {
        return Err(test_in_case(&span, game));
    }
    let (on_error, outer_account) =
        (state.stack.unwind_point(on_error, name), state.budget.start_afresh());
    let name = clipped(&text, LONGEST_NAME).into_owned();
    state.test = Some(RunningTest { span, name, can_repeat, on_error, outer_account });
    Ok(())
}

pub(super) fn pass(test: &RunningTest, state: &mut State, world: &mut World) -> Result<(), Fault> {
    world.sink.test(&test.name, None)?;
    end(test, 0, state)
}

pub(super) fn fail(
    test: &RunningTest,
    error: Diagnostic,
    state: &mut State,
    world: &mut World,
) -> Result<(), Fault> {
    state.stack.unwind_to(test.on_error);
    world.cases.abandon();
    let error =
        error.with_related(test.span.clone(), format!("the test {} fails", quoted(&test.name)));
    world.sink.test(&test.name, Some(error))?;
    end(test, REPORT, state)
}

/// Each test has the whole step limit, so a loop of tests is bounded by their work instead.
fn end(test: &RunningTest, more_work: u64, state: &mut State) -> Result<(), Fault> {
    let (steps, work) = state.budget.go_back_to(test.outer_account);
    if !test.can_repeat {
        return Ok(());
    }
    let work =
        usize::try_from(steps * cost::ITEM as u64 + work / 2 + more_work).unwrap_or(usize::MAX);
    Ok(state.budget.meter.spend(work).map_err(|excess| errors::excess(excess, &test.span))?)
}
