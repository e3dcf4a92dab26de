//! Starts and ends a `TEST`. An error in it ends the test, and not the script.

use std::mem;

use super::errors;
use super::state::{RunningTest, State, World};
use crate::analysis::{Misplaced, test_in_case};
use crate::diagnostic::{Diagnostic, clipped, quoted};
use crate::interpreter::bytecode::{Register, Site, Target};
use crate::interpreter::event::ScriptEvent;
use crate::interpreter::sink::RunError;
use crate::language::tr;

/// The most characters of a test's name.
const LONGEST_NAME: usize = 1000;
/// The work of reporting a test that passes, and a test that fails.
const PASS: u64 = 500;
const FAILURE: u64 = 100_000;
/// The work of each call that a failure cuts short.
const FAILED_CALL: u64 = 1000;
/// The work of a step in a test. An endless test pays more, so that only a few of them can run.
const STEP: u64 = 40;
const STEP_OF_ENDLESS_TEST: u64 = 100;

pub(super) fn start(
    site: &Site,
    name: Register,
    on_error: Target,
    state: &mut State,
    world: &mut World,
) -> Result<(), RunError> {
    let (span, value) = (site.span.clone(), mem::take(&mut state.stack[name]));
    let text = value.as_text().ok_or_else(|| errors::not_text(&site.part(0), &value))?;
    if let Some(outer) = &state.test {
        return Err(Misplaced::NestedTest
            .at(&span)
            .with_related(outer.span.clone(), tr!("this test is running"))
            .into());
    }
    if let Some(game) = world.cases.open_game() {
        return Err(test_in_case(&span, game).into());
    }
    let (on_error, outer_steps) =
        (state.stack.unwind_point(on_error, name), state.budget.steps_left());
    state.budget.set_steps_left(state.budget.max_steps);
    let name = clipped(&text, LONGEST_NAME).into_owned();
    state.test = Some(RunningTest { span, name, on_error, outer_steps });
    Ok(world.sink.event(ScriptEvent::TestBegan)?)
}

pub(super) fn pass(
    test: &RunningTest,
    state: &mut State,
    world: &mut World,
) -> Result<(), RunError> {
    world.sink.test(&test.name, None)?;
    end(test, PASS + state.budget.steps_taken() * STEP, state, world)
}

pub(super) fn fail(
    test: &RunningTest,
    error: Diagnostic,
    state: &mut State,
    world: &mut World,
) -> Result<(), RunError> {
    let report = FAILURE + state.stack.callers.len() as u64 * FAILED_CALL;
    state.stack.unwind_to(test.on_error);
    world.cases.abandon();
    let error = error
        .with_related(test.span.clone(), tr!("the test {name} fails", name = quoted(&test.name)));
    world.sink.test(&test.name, Some(&error))?;
    let step = if state.budget.steps_left() == 0 { STEP_OF_ENDLESS_TEST } else { STEP };
    end(test, report + state.budget.steps_taken() * step, state, world)
}

/// Each test has the whole step limit, so its steps count as the script's work instead.
fn end(
    test: &RunningTest,
    work: u64,
    state: &mut State,
    world: &mut World,
) -> Result<(), RunError> {
    let budget = &mut state.budget;
    budget.set_steps_left(test.outer_steps);
    let spent = budget.meter.spend_large(work + world.take_work());
    Ok(spent.map_err(|exceeded| errors::limit_exceeded(exceeded, &test.span))?)
}
