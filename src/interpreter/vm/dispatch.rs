//! The outer loop: the usual cases of the common instructions that allocate, hash or free.
//!
//! Like the [inner loop](super::inner_loop), it declines an instruction before it has changed
//! anything, so that the instruction can be run from its start elsewhere.

use std::mem;

use super::inner_loop;
use super::program::Program;
use super::stack::Window;
use super::state::State;
use crate::analysis::builtins::Builtin;
use crate::interpreter::bytecode::{Instruction, JumpTest, Operand, Register, Scope};
use crate::interpreter::value::{LimitExceeded, List, Meter, Search, Value, cost, quick_equal};

/// Why running has stopped, at the instruction before the next one.
pub(super) enum Exit {
    Declined,
    /// The instruction may need a step, and has done nothing.
    OutOfFuel,
    Finished,
    Stop(Scope),
}

pub(super) fn run(program: &Program, state: &mut State) -> Result<Exit, LimitExceeded> {
    use Instruction as I;
    let mut code = program.code(state.stack.position.function);
    loop {
        if let Some(unused) = inner_loop::run(program, &mut code, state) {
            drop(unused);
            continue;
        }
        let State { stack, budget, .. } = state;
        let (window, next) =
            (&mut Window::at(&mut stack.registers, stack.position.base), &mut stack.position.next);
        let meter = &mut budget.meter;
        meter.spend_unchecked(cost::OUTER_INSTRUCTION);
        let done = match code.instructions[*next as usize - 1] {
            I::Add { to, left, right } if to == left.register => match window[right.register] {
                Value::Short(tail) => window[to].quick_append(tail),
                _ => None,
            },
            I::AddItem { to, list, item } if to == list.register && meter.has_room() => {
                push(window, to, item, meter).transpose()?
            }
            I::List { to, items } if meter.has_room() => {
                let list = Value::list(window.take_row(items), meter)?;
                window[to].set(list);
                continue;
            }
            I::Record { to, values, model } if meter.has_room() => {
                let map = code.record(model).with_values(window.take_row(values), meter)?;
                window[to].set(map);
                continue;
            }
            I::Item { to, from, key } => {
                meter.spend_unchecked(window[from.register].work_of_lookup());
                let item = window[from.register].copy_of_unmetered_item(&window[key.register]);
                item.map(|item| deliver(window, to, item, &[from, key]))
            }
            I::ItemAt { to, from, index } => {
                meter.spend_unchecked(window[from.register].work_of_lookup());
                let item = window[from.register].copy_of_unmetered_item(&Value::Integer(index));
                item.map(|item| deliver(window, to, item, &[from]))
            }
            I::Field { to, from, key } => window[from.register]
                .copy_of_unmetered_item(&Value::Short(key))
                .map(|item| deliver(window, to, item, &[from])),
            I::SetItem { variable, key, value } => {
                meter.spend_unchecked(window[variable].work_of_lookup());
                set_path(window, variable, &[key], value, None)
            }
            I::SetPath { variable, path, value } => {
                set_path(window, variable, code.path(path), value, None)
            }
            I::SetPathToSum { variable, path, left, right } => {
                set_path(window, variable, code.path(path), left, Some(right))
            }
            I::Less { left, right, test, target }
            | I::AtMost { left, right, test, target }
            | I::Equal { left, right, test, target } => compare(window, left, right, test)
                .map(|jumps| *next = if jumps { target } else { *next }),
            I::Contains { item, collection, when, target } => {
                meter.spend_unchecked(window[collection.register].work_of_lookup());
                has_key(window, collection, item)
                    .map(|is_there| *next = if is_there == when { target } else { *next })
            }
            I::Builtin { builtin: Builtin::Get, to, arguments, .. } => {
                meter.spend_unchecked(window[arguments[0].register].work_of_lookup());
                get(window, to, arguments)
            }
            I::NextItem { state, variable, target } => match next_item(window, state) {
                None => window[state].length().map(drop),
                Some(_) if budget.fuel == 0 => return Ok(Exit::OutOfFuel),
                Some((item, distance, after)) => {
                    // A map's removed keys are passed over.
                    meter.spend(distance * cost::ITEM)?;
                    (budget.fuel, *next) = (budget.fuel - 1, target);
                    window[state.plus(1)] = Value::count(after);
                    window[variable].set(item);
                    continue;
                }
            },
            I::Step
            | I::CountDown { .. }
            | I::StartRange { .. }
            | I::NextInRange { .. }
            | I::NextInteger { .. }
            | I::Call { .. }
            | I::CallByName { .. }
                if budget.fuel == 0 =>
            {
                return Ok(Exit::OutOfFuel);
            }
            I::Finish => return Ok(Exit::Finished),
            I::Stop(scope) => {
                // Debugging must not bring a script nearer to its limits.
                meter.refund(cost::OUTER_INSTRUCTION);
                return Ok(Exit::Stop(scope));
            }
            _ => None,
        };
        if done.is_none() {
            return Ok(Exit::Declined);
        }
    }
}

#[inline]
fn deliver(window: &mut Window, to: Register, result: Value, operands: &[Operand]) {
    for &operand in operands {
        window.release(operand);
    }
    window[to].set(result);
}

#[inline]
fn push(
    window: &mut Window,
    variable: Register,
    item: Operand,
    meter: &mut Meter,
) -> Option<Result<(), LimitExceeded>> {
    let item = matches!(window[variable], Value::List(_)).then(|| window.fetch(item))?;
    let Value::List(list) = &mut window[variable] else { return None };
    Some(List::push(list, item, meter))
}

/// Puts a value or a sum in place of an item. Neither may be a list or a map, whose size counts.
#[inline]
fn set_path(
    window: &mut Window,
    variable: Register,
    keys: &[Operand],
    value: Operand,
    addend: Option<Operand>,
) -> Option<()> {
    let new = match (&window[value.register], addend) {
        (Value::Integer(value), Some(addend)) => {
            Value::Integer(value.checked_add(window.integer(addend.register)?)?)
        }
        (Value::List(_) | Value::Map(_), _) | (_, Some(_)) => return None,
        (value, None) => value.copy(),
    };
    // The variable is taken out, so that the keys can be read beside it.
    let mut root = mem::take(&mut window[variable]);
    let old =
        keys.iter().try_fold(&mut root, |item, key| item.unmetered_item_mut(&window[key.register]));
    let done = old.filter(|old| !old.is_container()).map(|old| old.set(new));
    window[variable].set(root);
    done.map(|()| keys.iter().chain([&value]).for_each(|&operand| window.release(operand)))
}

/// Whether to jump.
#[inline]
fn compare(window: &mut Window, left: Operand, right: Operand, test: JumpTest) -> Option<bool> {
    let jumps = match (&window[left.register], &window[right.register]) {
        (one, other) if !test.needs_order() => test.jumps_if_equal(quick_equal(one, other)?),
        (Value::Short(one), Value::Short(other)) => test.jumps_on(one.order(*other)),
        _ => return None,
    };
    window.release(left);
    window.release(right);
    Some(jumps)
}

#[inline]
fn has_key(window: &mut Window, map: Operand, key: Operand) -> Option<bool> {
    let Value::Map(entries) = &window[map.register] else { return None };
    let Search::Done(position) = entries.quick_find(&window[key.register]) else { return None };
    window.release(key);
    window.release(map);
    Some(position.is_some())
}

#[inline]
fn get(
    window: &mut Window,
    to: Register,
    arguments @ [map, key, default]: [Operand; 3],
) -> Option<()> {
    let Value::Map(entries) = &window[map.register] else { return None };
    let Search::Done(position) = entries.quick_find(&window[key.register]) else { return None };
    let value = position.map_or(&window[default.register], |found| entries.value_at(found)).copy();
    deliver(window, to, value, &arguments);
    Some(())
}

/// The item of a `FOR` loop, how far away it was, and the position after it.
#[inline]
fn next_item(window: &Window, state: Register) -> Option<(Value, usize, usize)> {
    let position = window.integer(state.plus(1))?.try_into().ok()?;
    window[state].item_from(position).map(|(item, after)| (item, after - position, after))
}
