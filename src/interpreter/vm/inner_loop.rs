//! The inner loop: the usual cases of the common instructions, as far as they need no function call.
//!
//! One call here would push the loop's state out of the processor's registers, and slow every
//! instruction. So it neither allocates nor frees, and everything that it uses is inlined. It stops
//! at any other instruction before it has changed anything.

#![expect(clippy::inline_always, reason = "the loop must not call")]

use std::cmp::Ordering::{Equal, Less};
use std::hint::{black_box, cold_path};
use std::mem::{self, ManuallyDrop};

use super::program::{CodeId, Program};
use super::stack::{CALL_LIMIT, Frame, Stack, Window};
use super::state::State;
use crate::analysis::builtins::Builtin;
use crate::interpreter::bytecode::{
    Address, Code, Delivery, Instruction, Operand, QuickGet, QuickSet, Register, Requirement, Root,
    Row, WINDOW,
};
use crate::interpreter::value::{Value, cost};
use crate::syntax::Operator::{self, Add, Divide, Multiply, Remainder, Subtract};

/// Gives a value that must be freed before running goes on, or `None` if the instruction before the
/// next has not been run. `code` is kept as that of the running call.
#[expect(clippy::too_many_lines, reason = "it has an arm for each instruction")]
#[inline(never)]
#[rustfmt::skip]
pub(super) fn run<'p>(program: &'p Program, code: &mut &'p Code, state: &mut State) -> Option<Value> {
    use Instruction as I;
    let State { stack: Stack { registers, position, frames, .. }, globals, budget, latest_callee, .. } = state;
    // Only calls need it, so it is kept in memory.
    let program = &mut { program };
    black_box(&mut *program);
    let (mut next, mut base) = (position.next as usize, position.base);

    'calls: loop {
        let instructions = &code.instructions[..];
        // The length is a power of two, so a mask does for a check of the index.
        let mask = instructions.len().checked_sub(1).expect("there is code");
        let mut window = Window::at(registers, base);

        macro_rules! stop {
            () => {{ cold_path(); break }};
        }
        macro_rules! or_stop {
            ($option:expr) => { match $option { Some(value) => value, None => stop!() } };
        }
        macro_rules! require {
            ($condition:expr) => { if !$condition { stop!() } };
        }
        macro_rules! step {
            () => { budget.fuel = or_stop!(budget.fuel.checked_sub(1)) };
        }
        // Ends the instruction, or else gives the value that was there.
        macro_rules! put {
            ($place:expr, $value:expr) => {{
                let (value, place) = (ManuallyDrop::new($value), &mut $place);
                let is_plain = place.is_plain();
                let old = ManuallyDrop::new(mem::replace(place, ManuallyDrop::into_inner(value)));
                if is_plain { continue }
                cold_path();
                old
            }};
        }
        macro_rules! calculate {
            ($to:expr, $left:expr, $operator:expr, $right:expr) => {{
                let result = or_stop!(apply($operator, or_stop!(window.integer($left.register)), $right));
                put!(window[$to], Value::Integer(result))
            }};
        }
        // Only one value can be given up at a time.
        macro_rules! deliver {
            ($to:expr, $from:expr, $find:expr) => {{
                let is_container_freed = $from.is_last_use && $to != $from.register;
                require!(!is_container_freed || window[$to].is_plain());
                let item = or_stop!($find);
                if is_container_freed {
                    mem::forget(mem::replace(&mut window[$to], item));
                    ManuallyDrop::new(mem::take(&mut window[$from.register]))
                } else {
                    put!(window[$to], item)
                }
            }};
        }
        // Without `black_box` it is a conditional move, which must wait for its condition.
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {{
                if $condition { next = $target as usize } else { black_box(()) }
                continue
            }};
        }
        // `holds` decides as `ordering` does.
        macro_rules! compare {
            ($holds:expr, $test:expr, $ordering:expr, $target:expr) => {{
                if ($holds) != $test.jumps_on($ordering) { black_box(()); continue }
                next = $target as usize;
                if $test.leads_to_step() {
                    black_box(());
                    if budget.fuel == 0 { continue }
                    (budget.fuel, next) = (budget.fuel - 1, next + 1);
                }
                continue
            }};
        }
        macro_rules! integer {
            ($operand:expr) => { or_stop!(window.integer($operand.register)) };
        }
        macro_rules! call {
            ($function:expr, $first:expr, $arguments:expr, $result:expr) => {{
                let callee = or_stop!(program.callable($function, $arguments));
                let new_base = position.base + u32::from($first.0);
                require!(frames.len() < CALL_LIMIT && new_base as usize + WINDOW <= registers.len());
                require!(frames.len() < frames.capacity());
                step!();
                frames.push(Frame { position: position.before(next), result: $result });
                (position.function, position.base) = (CodeId($function), new_base);
                (*code, next, base) = (callee, 0, new_base);
                continue 'calls
            }};
        }
        macro_rules! return_to {
            ($caller:expr) => {
                (position.function, position.base) = ($caller.function, $caller.base);
                (*code, next, base) = (program.code($caller.function), $caller.next as usize, $caller.base);
            };
        }
        // The instruction runs again after each value that it has given up.
        macro_rules! give_up {
            ($register:expr) => {{
                next -= 1;
                ManuallyDrop::new(mem::take(&mut window[$register]))
            }};
        }

        loop {
            let instruction = &instructions[next & mask];
            next += 1;
            let old: ManuallyDrop<Value> = match *instruction {
                I::Integer { to, value } => put!(window[to], Value::Integer(value)),
                I::Boolean { to, value } => put!(window[to], Value::from(value)),
                I::Short { to, text } => put!(window[to], Value::Short(text)),
                I::Constant { to, index } => put!(window[to], code.constants[index as usize].copy()),
                I::Copy { to, from } => put!(window[to], window.fetch(from)),
                I::Require { to, from, requirement } => {
                    require!(meets(requirement, &window[from.register]));
                    put!(window[to], window.fetch(from))
                }
                I::Clear(row) => match window.first_owner(row, Register::LAST) {
                    Some(register) => give_up!(register),
                    None => continue,
                },
                I::Load { to, address } => put!(window[to], or_stop!(global(globals, address)).copy()),
                I::Store { address, from } => {
                    let variable = or_stop!(global(globals, address));
                    put!(*variable, window.fetch(from))
                }
                I::Borrow { to, address } => put!(window[to], mem::take(or_stop!(global(globals, address)))),
                I::GiveBack { address, from } => {
                    let variable = or_stop!(global(globals, address));
                    put!(*variable, mem::take(&mut window[from]))
                }

                I::Add { to, left, right } => calculate!(to, left, Add, integer!(right)),
                I::Subtract { to, left, right } => calculate!(to, left, Subtract, integer!(right)),
                I::Multiply { to, left, right } => calculate!(to, left, Multiply, integer!(right)),
                I::Divide { to, left, right } => calculate!(to, left, Divide, integer!(right)),
                I::Remainder { to, left, right } => calculate!(to, left, Remainder, integer!(right)),
                I::AddInteger { to, left, right } => calculate!(to, left, Add, right),
                I::SubtractInteger { to, left, right } => calculate!(to, left, Subtract, right),
                I::MultiplyInteger { to, left, right } => calculate!(to, left, Multiply, right),
                I::DivideInteger { to, left, right } => calculate!(to, left, Divide, right),
                I::RemainderInteger { to, left, right } => calculate!(to, left, Remainder, right),
                I::IntegerTimes { to, left, right } => calculate!(to, right, Multiply, left),
                I::Negate { to, from, is_odd } => {
                    require!(is_odd);
                    calculate!(to, from.read(), Multiply, -1)
                }
                I::AddLater { head, right, .. } => calculate!(head, head.read(), Add, integer!(right)),

                I::Item { to, from, key } => {
                    require!(window.is_kept_or_plain(key));
                    deliver!(to, from, window[from.register].copy_of_inline_item(&window[key.register]))
                }
                I::ItemAt { to, from, index } => {
                    deliver!(to, from, window[from.register].copy_of_inline_item(&ManuallyDrop::new(Value::Integer(index))))
                }
                I::Field { to, from, key } => {
                    deliver!(to, from, window[from.register].copy_of_inline_item(&ManuallyDrop::new(Value::Short(key))))
                }
                I::SetItem { variable, key, value } => {
                    or_stop!(set(&mut window, &mut [], Root::Register(variable), key, None, value, None));
                    continue;
                }
                I::SetField { variable, key, value } => {
                    let new = ManuallyDrop::new(or_stop!(window[value.register].copy_if_plain()));
                    let position = or_stop!(window[variable].inline_position(&ManuallyDrop::new(Value::Short(key))));
                    or_stop!(overwrite(or_stop!(window[variable].unshared_item(position)), new));
                    continue;
                }
                I::QuickGet(QuickGet { to, root, first, second, skip }) => {
                    let Some(item) = get(&window, globals, root, first, second) else { cold_path(); continue };
                    next += usize::from(skip);
                    put!(window[to], item)
                }
                I::QuickSet(QuickSet { root, first, second, value, addend, skip }) => {
                    match set(&mut window, globals, root, first, second, value, addend) {
                        Some(()) => next += usize::from(skip),
                        None => cold_path(),
                    }
                    continue;
                }

                I::QuickRemainder { left, divisor, remainder, when, target } => {
                    let Some(found) = window.integer(left).and_then(|dividend| apply(Remainder, dividend, divisor.into())) else { cold_path(); continue };
                    next += 2;
                    jump_if!((found == i64::from(remainder)) == when, target)
                }

                I::Jump(target) => jump_if!(true, target),
                I::JumpIf { value, when, target } => {
                    require!(matches!(window[value], Value::False | Value::True));
                    jump_if!(matches!(window[value], Value::True) == when, target)
                }
                I::Less { left, right, test, target } => compare!(integer!(left) < integer!(right), test, Less, target),
                I::AtMost { left, right, test, target } => compare!(integer!(left) <= integer!(right), test, Less, target),
                I::Equal { left, right, test, target } => match (&window[left.register], &window[right.register]) {
                    (Value::Integer(one), Value::Integer(other)) => compare!(one == other, test, Equal, target),
                    (Value::Short(one), Value::Short(other)) => compare!(one == other, test, Equal, target),
                    _ => stop!(),
                },
                I::LessInteger { left, right, test, target } => compare!(integer!(left.read()) < right, test, Less, target),
                I::AtMostInteger { left, right, test, target } => compare!(integer!(left.read()) <= right, test, Less, target),
                I::EqualInteger { left, right, test, target } => compare!(integer!(left.read()) == right, test, Equal, target),
                I::CompareShort { left, right, test, target } => {
                    let Value::Short(left) = window[left.register] else { stop!() };
                    jump_if!(if test.needs_order() { test.jumps_on(left.order(right)) } else { test.jumps_if_equal(left == right) }, target)
                }

                I::Step => {
                    step!();
                    continue;
                }
                I::CountWork(count) => {
                    require!(budget.meter.spend_if_no_check_is_due(count as usize * cost::INSTRUCTION));
                    continue;
                }
                I::CountDown { state, target } => {
                    let Value::Integer(count @ 1..) = &mut window[state] else { cold_path(); continue };
                    step!();
                    (*count, next) = (*count - 1, target as usize);
                    continue;
                }
                I::StartRange { state, variable, target } => {
                    let [first, last, by] = or_stop!(range(&window, state));
                    if !is_in_range(first, last, by) { jump_if!(true, target) }
                    step!();
                    put!(window[variable], Value::Integer(first))
                }
                I::NextInRange { state, variable, target } => {
                    let [number, last, by] = or_stop!(range(&window, state));
                    let Some(number) = number.checked_add(by).filter(|&next| is_in_range(next, last, by)) else { cold_path(); continue };
                    step!();
                    window.overwrite_integer(state, number);
                    next = target as usize;
                    put!(window[variable], Value::Integer(number))
                }
                I::NextInteger { state, variable, target } => {
                    let last = integer!(state.plus(1).read());
                    let Value::Integer(number) = &mut window[state] else { stop!() };
                    if *number >= last { cold_path(); continue }
                    step!();
                    (*number, next) = (*number + 1, target as usize);
                    put!(window[variable], Value::Integer(*number))
                }
                I::NextItem { state, variable, target } => {
                    let position = integer!(state.plus(1).read());
                    if matches!(&window[state], Value::List(list) if list.items().len() as u64 == position.cast_unsigned()) {
                        continue;
                    }
                    require!(budget.fuel > 0 && !matches!(window[state], Value::Map(_)));
                    let item = ManuallyDrop::new(or_stop!(window[state].copy_of_inline_item(&window[state.plus(1)])));
                    (budget.fuel, next) = (budget.fuel - 1, target as usize);
                    window.overwrite_integer(state.plus(1), position + 1);
                    put!(window[variable], ManuallyDrop::into_inner(item))
                }

                I::CheckCall { function, arguments } => {
                    or_stop!(program.callable(function, arguments));
                    continue;
                }
                I::Call { function, first, arguments, result } => call!(function, first, arguments, result),
                I::CallByName { name, first, arguments, result } => match (&window[name.register], *latest_callee) {
                    (&Value::Short(name), Some((latest, function))) if name == latest => call!(function, first, arguments, result),
                    _ => stop!(),
                },
                I::Builtin { builtin, to, count, arguments: [first, second, _] } => {
                    deliver!(to, first, call_builtin(builtin, count, &window[first.register], &window[second.register]))
                }
                I::Return { value, used } => if let Some(register) = window.first_owner(Row { first: Register(0), count: used }, value) { give_up!(register) } else {
                    let frame = or_stop!(frames.pop());
                    let value = ManuallyDrop::new(mem::take(&mut window[value]));
                    return_to!(frame.position);
                    let old = match frame.result {
                        Delivery::Needed(to) | Delivery::IfAny(to) => {
                            let to = &mut registers[base as usize + usize::from(to.0)];
                            ManuallyDrop::new(mem::replace(to, ManuallyDrop::into_inner(value)))
                        }
                        Delivery::Dropped => value,
                    };
                    if old.is_plain() { continue 'calls }
                    *position = position.before(next);
                    return Some(ManuallyDrop::into_inner(old));
                },
                I::ReturnNothing { used } => if let Some(register) = window.first_owner(Row { first: Register(0), count: used }, Register::LAST) { give_up!(register) } else {
                    let frame = or_stop!(frames.pop_if(|top| !matches!(top.result, Delivery::Needed(_))));
                    return_to!(frame.position);
                    continue 'calls;
                },

                I::Spill(_) | I::Unspill(_) | I::OpenSpills { .. } | I::ClearSpills { .. } | I::CloseSpills
                | I::AddItem { .. } | I::List { .. } | I::Map { .. } | I::Record { .. } | I::Format { .. }
                | I::Slice { .. } | I::SetPath { .. } | I::SetPathToSum { .. } | I::ReleaseItem { .. } | I::Contains { .. }
                | I::SortBySpilled { .. } | I::Finish | I::Command(_) | I::Stop(_) => break,
            };
            if let Some(last) = ManuallyDrop::into_inner(old).drop_unless_last() {
                *position = position.before(next);
                return Some(last);
            }
        }
        *position = position.before(next);
        return None;
    }
}

#[inline(always)]
fn global(globals: &mut [Value], address: Address) -> Option<&mut Value> {
    if let Address::Global(index) = address { globals.get_mut(index as usize) } else { None }
}

#[inline(always)]
fn meets(requirement: Requirement, value: &Value) -> bool {
    match (requirement, value) {
        (Requirement::Integer, Value::Integer(_)) => true,
        (Requirement::RepeatCount, &Value::Integer(count)) => count >= 0,
        (Requirement::LoopStep, &Value::Integer(step)) => step != 0,
        (Requirement::Length(length), Value::List(list)) => list.items().len() == length as usize,
        (Requirement::Indexable, _) => value.is_container(),
        _ => false,
    }
}

/// `None` on overflow or division by zero.
#[inline(always)]
fn apply(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Divide | Remainder if right > 0 && right.count_ones() == 1 => Some(if operator == Divide {
            left >> right.trailing_zeros()
        } else {
            left & (right - 1)
        }),
        Divide | Remainder
            if let (Ok(left), Ok(right @ 1..)) = (u32::try_from(left), u32::try_from(right)) =>
        {
            Some(if operator == Divide { left / right } else { left % right }.into())
        }
        Add => left.checked_add(right),
        Subtract => left.checked_sub(right),
        Multiply => left.checked_mul(right),
        Divide => left
            .checked_div(right)
            .map(|quotient| if left % right < 0 { quotient - right.signum() } else { quotient }),
        // The remainder is 0 even where the quotient overflows.
        Remainder if right == -1 => Some(0),
        Remainder => left.checked_rem(right).map(|remainder| {
            if remainder < 0 { remainder.wrapping_add(right.wrapping_abs()) } else { remainder }
        }),
    }
}

#[inline(always)]
fn get(
    window: &Window,
    globals: &[Value],
    root: Root,
    first: Operand,
    second: Option<Operand>,
) -> Option<Value> {
    let key = |key: Operand| window.is_kept_or_plain(key).then(|| &window[key.register]);
    let root = match root {
        Root::Register(register) => &window[register],
        Root::Global(index) => globals.get(usize::from(index))?,
    };
    match second {
        None => root.copy_of_inline_item(key(first)?),
        Some(second) => root.inline_item(key(first)?)?.copy_of_inline_item(key(second)?),
    }
}

/// Puts a plain value, or a sum, in place of another.
#[inline(always)]
fn set(
    window: &mut Window,
    globals: &mut [Value],
    root: Root,
    first: Operand,
    second: Option<Operand>,
    value: Operand,
    addend: Option<Operand>,
) -> Option<()> {
    let key = |key: Operand| window.is_kept_or_plain(key).then(|| &window[key.register]);
    let outer = match root {
        Root::Register(register) => &window[register],
        Root::Global(index) => globals.get(usize::from(index))?,
    };
    let position = outer.inline_position(key(first)?)?;
    let inner = match second {
        Some(second) => Some(outer.items()?.get(position)?.inline_position(key(second)?)?),
        None => None,
    };
    let new = ManuallyDrop::new(match addend {
        Some(addend) => Value::Integer(
            window.integer(value.register)?.checked_add(window.integer(addend.register)?)?,
        ),
        None => window[value.register].copy_if_plain()?,
    });
    let item = match root {
        Root::Register(register) => window[register].unshared_item(position)?,
        Root::Global(index) => globals.get_mut(usize::from(index))?.unshared_item(position)?,
    };
    overwrite(if let Some(inner) = inner { item.unshared_item(inner)? } else { item }, new)
}

#[inline(always)]
fn overwrite(old: &mut Value, new: ManuallyDrop<Value>) -> Option<()> {
    old.is_plain().then(|| mem::forget(mem::replace(old, ManuallyDrop::into_inner(new))))
}

#[inline(always)]
fn range(window: &Window, state: Register) -> Option<[i64; 3]> {
    Some([window.integer(state)?, window.integer(state.plus(1))?, window.integer(state.plus(2))?])
}

#[inline(always)]
fn is_in_range(number: i64, last: i64, by: i64) -> bool {
    if by > 0 { number <= last } else { number >= last }
}

#[inline(always)]
fn call_builtin(builtin: Builtin, count: u8, first: &Value, second: &Value) -> Option<Value> {
    let integer = match (builtin, first, second) {
        (Builtin::Len, Value::List(_) | Value::Map(_) | Value::Long(_), _) => {
            return first.length().map(Value::count);
        }
        (Builtin::Abs, Value::Integer(number), _) => number.checked_abs()?,
        (Builtin::Min, &Value::Integer(a), &Value::Integer(b)) if count == 2 => a.min(b),
        (Builtin::Max, &Value::Integer(a), &Value::Integer(b)) if count == 2 => a.max(b),
        (Builtin::Ord, Value::Short(text), _) => text.ascii()?.into(),
        (Builtin::Chr, &Value::Integer(code), _) => return Value::ascii(code.try_into().ok()?),
        _ => return None,
    };
    Some(Value::Integer(integer))
}
