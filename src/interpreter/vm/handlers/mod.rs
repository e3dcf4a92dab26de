//! The usual cases of the common instructions, as [threaded code](super::threaded).
//!
//! A handler either finishes its instruction, or declines it before it has changed anything. An
//! instruction may have several. The first ones call no function, which makes them the fastest.

#![expect(clippy::inline_always, reason = "a call would cost more than the instruction")]

mod calls;
mod collections;
mod fast_path;
mod items;
mod loops;
mod scalars;

use std::mem;

use fast_path::{Flow, decline, handle};
use items::NewItem;

use super::stack::Window;
use super::threaded::{ChainEnd, Context, Handler, Operation, Routine};
use crate::analysis::builtins::Builtin;
use crate::interpreter::bytecode::Root::{Global, Register};
use crate::interpreter::bytecode::{Address, Code, Instruction as I, QuickGet, QuickSet};
use crate::interpreter::value::Lookup::{Anything, Index, IndexOrField};
use crate::interpreter::value::Value::{self, Integer};
use crate::interpreter::value::cost;
use crate::syntax::Comparator::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::syntax::Operator::{Add, Divide, Multiply, Remainder, Subtract};

/// Gives each instruction its handlers.
pub(super) fn link(code: Code) -> Routine {
    Routine::new(code, select)
}

/// A `match` that gives a [`Handler`]. An arm has an expression for each of the instruction's
/// handlers, in the order in which they are tried. Its guard is tested only here, and not by them.
macro_rules! handlers {
    ($instruction:expr, $vm:ident; $($pattern:pat $(if $guard:expr)? => $($attempt:expr),+;)*) => {
        match $instruction {
            $($pattern $(if $guard)? => handlers!(@define $vm, $pattern, $($attempt),+),)*
            _ => decline,
        }
    };
    (@define $vm:ident, $pattern:pat, $attempt:expr $(, $later:expr)*) => {{
        #[inline(never)]
        fn handler(chain: &[Operation], window: Window, context: &mut Context) -> ChainEnd {
            let fallback = handlers!(@define $vm, $pattern $(, $later)*);
            handle(chain, window, context, fallback, |$vm| {
                let $pattern = $vm.operation.instruction else { return None };
                $attempt
            })
        }
        handler as Handler
    }};
    (@define $vm:ident, $pattern:pat) => { decline };
}

#[expect(clippy::too_many_lines, reason = "it has an arm for each instruction")]
#[expect(unused_variables, reason = "a guard and a handler use different parts of a pattern")]
fn select(instruction: &I) -> Handler {
    /// A shortcut that does not apply leaves the work to the instructions after it.
    const PASS: Option<Flow> = Some(Flow::Next);
    handlers! { *instruction, vm;
        // Loading and storing.
        I::Integer { to, value } => vm.put(to, Integer(value));
        I::Boolean { to, value } => vm.put(to, value.into());
        I::Short { to, text } => vm.put(to, Value::Short(text));
        I::Constant { to, index } =>
            vm.put(to, vm.context.routine.code.constants.get(index as usize)?.copy());
        I::Copy { to, from } => vm.copy(to, from);
        I::Require { to, from, requirement } => vm.require(to, from, requirement);
        I::Clear(row) =>
            vm.window.is_plain(row).then_some(Flow::Next),
            { vm.window.clear(row); Some(Flow::Next) };
        I::Load { to, address } => vm.read_global(to, address, |variable| variable.copy());
        I::Borrow { to, address } => vm.read_global(to, address, mem::take);
        I::Store { address: Address::Global(index), from } => vm.store(index, from);
        I::GiveBack { address: Address::Global(index), from } => vm.store(index, from.take());

        // Arithmetic.
        I::Calculate { operator, to, left, right } if operator == Add =>
            vm.calculate(to, left, Add, vm.integer(right)?), vm.append(to, left, right);
        I::Calculate { operator, to, left, right } if operator == Subtract =>
            vm.calculate(to, left, Subtract, vm.integer(right)?);
        I::Calculate { operator, to, left, right } if operator == Multiply =>
            vm.calculate(to, left, Multiply, vm.integer(right)?);
        I::Calculate { operator, to, left, right } if operator == Divide =>
            vm.calculate(to, left, Divide, vm.integer(right)?);
        I::Calculate { operator, to, left, right } if operator == Remainder =>
            vm.calculate(to, left, Remainder, vm.integer(right)?);
        I::CalculateInteger { operator, to, left, right }
            if operator == Divide && is_power_of_two(right) =>
            vm.put(to, Integer(vm.integer(left)?.wrapping_shr(right.trailing_zeros())));
        I::CalculateInteger { operator, to, left, right }
            if operator == Remainder && is_power_of_two(right) =>
            vm.put(to, Integer(vm.integer(left)? & (right - 1)));
        I::CalculateInteger { operator, to, left, right } if operator == Add =>
            vm.calculate(to, left, Add, right);
        I::CalculateInteger { operator, to, left, right } if operator == Subtract =>
            vm.calculate(to, left, Subtract, right);
        I::CalculateInteger { operator, to, left, right } if operator == Multiply =>
            vm.calculate(to, left, Multiply, right);
        I::CalculateInteger { operator, to, left, right } if operator == Divide =>
            vm.calculate(to, left, Divide, right);
        I::CalculateInteger { operator, to, left, right } if operator == Remainder =>
            vm.calculate(to, left, Remainder, right);
        I::IntegerTimes { to, left, right } => vm.calculate(to, right, Multiply, left);
        I::Negate { to, from, is_odd } if is_odd => vm.calculate(to, from.read(), Multiply, -1);
        I::AddLater { head, right, .. } => vm.calculate(head, head.read(), Add, vm.integer(right)?);
        I::AddItem { to, list, item } if to == list.register => vm.push(to, item);

        // Lists, maps and texts.
        I::List { to, items } => vm.list(to, items);
        I::Record { to, values, model } => vm.record(to, values, model);
        I::Item { to, from, key } if from.is_last_use => vm.any_item(to, from, key);
        I::Item { to, from, key } =>
            vm.item(to, from, key, Index),
            vm.character(to, from, key),
            vm.item(to, from, key, IndexOrField),
            vm.any_item(to, from, key);
        I::ItemAt { to, from, index } if from.is_last_use => vm.any_item(to, from, index);
        I::ItemAt { to, from, index } => vm.item(to, from, index, Index), vm.any_item(to, from, index);
        I::Field { to, from, key } if from.is_last_use => vm.any_item(to, from, key);
        I::Field { to, from, key } => vm.item(to, from, key, IndexOrField), vm.any_item(to, from, key);
        I::SetItem { variable, key, value, addend } =>
            vm.set_item(variable, key, NewItem { value, addend }, Index),
            vm.set_item(variable, key, NewItem { value, addend }, Anything),
            vm.set_any_item(Register(variable), key, NewItem { value, addend });
        I::SetField { variable, key, value } =>
            vm.set_item(variable, key, NewItem { value, addend: None }, IndexOrField),
            vm.set_item(variable, key, NewItem { value, addend: None }, Anything);
        I::SetPath { variable, path, value } =>
            vm.set_path(variable, path, NewItem { value, addend: None });
        I::SetPathToSum { variable, path, left, right } =>
            vm.set_path(variable, path, NewItem { value: left, addend: Some(right) });

        // Shortcuts.
        I::QuickGet(ref get @ QuickGet { root: Global(index), .. }) if get.second.is_none() =>
            vm.quick_get(Global(index), get, Index, None),
            vm.quick_get(Global(index), get, IndexOrField, None),
            vm.quick_get(Global(index), get, Anything, None).or(PASS);
        I::QuickGet(ref get) =>
            vm.quick_get(get.root, get, Index, Some(IndexOrField)),
            vm.quick_get(get.root, get, IndexOrField, Some(IndexOrField)),
            vm.quick_get(get.root, get, Anything, Some(Anything)).or(PASS);
        I::QuickSet(ref set @ QuickSet { root: Global(index), .. }) if set.second.is_none() =>
            vm.quick_set(Global(index), set, Index, None),
            vm.quick_set(Global(index), set, Anything, None),
            vm.quick_set_any(set).or(PASS);
        I::QuickSet(ref set @ QuickSet { root: Global(index), .. }) =>
            vm.quick_set(Global(index), set, Index, Some(IndexOrField)),
            vm.quick_set(Global(index), set, Anything, Some(Anything)).or(PASS);
        I::QuickSet(ref set @ QuickSet { root: Register(variable), .. }) =>
            vm.quick_set(Register(variable), set, Index, Some(IndexOrField)),
            vm.quick_set(Register(variable), set, Anything, Some(Anything)).or(PASS);
        I::QuickRemainder { left, divisor, remainder, when, target } if when =>
            Some(if vm.leaves(left, divisor, remainder)? { Flow::Jump(target) } else { Flow::Skip(2) }),
            PASS;
        I::QuickRemainder { left, divisor, remainder, target, .. } =>
            Some(if vm.leaves(left, divisor, remainder)? { Flow::Skip(2) } else { Flow::Jump(target) }),
            PASS;

        // Jumps.
        I::Jump(target) => Some(Flow::Jump(target));
        I::JumpIf { value, when, target } if when => Flow::jump_if(vm.window[value].truth()?, target);
        I::JumpIf { value, target, .. } => Flow::jump_if(!vm.window[value].truth()?, target);
        I::Compare { left, right, test, target } if test.jumps_on() == Less =>
            vm.compare(left.register, Less, vm.integer(right)?, target),
            vm.compare_short(left, right, test, target);
        I::Compare { left, right, test, target } if test.jumps_on() == AtMost =>
            vm.compare(left.register, AtMost, vm.integer(right)?, target),
            vm.compare_short(left, right, test, target);
        I::Compare { left, right, test, target } if test.jumps_on() == Greater =>
            vm.compare(left.register, Greater, vm.integer(right)?, target),
            vm.compare_short(left, right, test, target);
        I::Compare { left, right, test, target } if test.jumps_on() == AtLeast =>
            vm.compare(left.register, AtLeast, vm.integer(right)?, target),
            vm.compare_short(left, right, test, target);
        I::Compare { left, right, test, target } if test.jumps_on() == Equal =>
            vm.compare(left.register, Equal, vm.integer(right)?, target),
            Flow::jump_if(vm.are_same_name(left, right)?, target),
            Flow::jump_if(vm.are_equal(left, right)?, target);
        I::Compare { left, right, test, target } if test.jumps_on() == NotEqual =>
            vm.compare(left.register, NotEqual, vm.integer(right)?, target),
            Flow::jump_if(!vm.are_same_name(left, right)?, target),
            Flow::jump_if(!vm.are_equal(left, right)?, target);
        I::CompareInteger { left, right, test, target } if test.jumps_on() == Less =>
            vm.compare(left, Less, right, target);
        I::CompareInteger { left, right, test, target } if test.jumps_on() == AtMost =>
            vm.compare(left, AtMost, right, target);
        I::CompareInteger { left, right, test, target } if test.jumps_on() == Greater =>
            vm.compare(left, Greater, right, target);
        I::CompareInteger { left, right, test, target } if test.jumps_on() == AtLeast =>
            vm.compare(left, AtLeast, right, target);
        I::CompareInteger { left, right, test, target } if test.jumps_on() == Equal =>
            vm.compare(left, Equal, right, target);
        I::CompareInteger { left, right, test, target } if test.jumps_on() == NotEqual =>
            vm.compare(left, NotEqual, right, target);
        I::CompareShort { left, right, test, target } if test.jumps_on() == Equal =>
            Flow::jump_if(vm.short_text(left)? == right, target);
        I::CompareShort { left, right, test, target } if test.jumps_on() == NotEqual =>
            Flow::jump_if(vm.short_text(left)? != right, target);
        I::CompareShort { left, right, test, target } =>
            Flow::jump_if(test.is_met_by(vm.short_text(left)?.order(right)), target);
        I::Contains { item, collection, when, target } =>
            Flow::jump_if(vm.contains(collection, item)? == when, target);

        // Loops.
        I::Step => if vm.context.take_step() { Some(Flow::Next) } else { Flow::OUT_OF_FUEL };
        I::CountDown { state, target } => vm.count_down(state, target);
        I::StartRange { state, variable, target } => vm.start_range(state, variable, target);
        I::NextInRange { state, variable, target } => vm.next_in_range(state, variable, target);
        I::NextInteger { state, variable, target } => vm.next_integer(state, variable, target);
        I::NextItem { state, variable, target } =>
            vm.next_of_list(state, variable, target),
            vm.next_of_text(state, variable, target),
            vm.next_of_any(state, variable, target);
        I::CountWork(count) => {
            let work = count as usize * cost::INSTRUCTION;
            vm.context.meter.spend_if_no_check_is_due(work).then_some(Flow::Next)
        };

        // Calls.
        I::CheckCall { function, arguments } =>
            vm.context.routines.callable(function, arguments).and(Some(Flow::Next));
        I::Call { function, first, arguments, .. } => vm.call(function, first, arguments);
        I::CallByName { name, first, arguments, .. } =>
            vm.call(vm.function_named(name)?, first, arguments);
        I::Return { value, used } => vm.return_plainly(value, used), vm.return_value(value, used);
        I::ReturnNothing { used } => vm.return_nothing(used);
        I::Builtin { builtin: Builtin::Len, to, arguments: [of, ..], .. } if of.is_last_use =>
            vm.deliver(to, Value::count(vm.window[of.register].length()?), [of]);
        I::Builtin { builtin: Builtin::Len, to, arguments: [of, ..], .. } =>
            vm.put(to, Value::count(vm.window[of.register].stored_length()?));
        I::Builtin { builtin: Builtin::Abs, to, arguments: [number, ..], .. } =>
            vm.put(to, Integer(vm.integer(number)?.checked_abs()?));
        I::Builtin { builtin: Builtin::Min, to, count: 2, arguments: [one, other, _] } =>
            vm.put(to, Integer(vm.integer(one)?.min(vm.integer(other)?)));
        I::Builtin { builtin: Builtin::Max, to, count: 2, arguments: [one, other, _] } =>
            vm.put(to, Integer(vm.integer(one)?.max(vm.integer(other)?)));
        I::Builtin { builtin: Builtin::Ord, to, arguments: [text, ..], .. } =>
            vm.put(to, Integer(vm.short_text(text)?.ascii()?.into()));
        I::Builtin { builtin: Builtin::Chr, to, arguments: [code, ..], .. } =>
            vm.put(to, Value::ascii(vm.integer(code)?.try_into().ok()?)?);
        I::Builtin { builtin: Builtin::Remove, to, arguments: [list, index, _], .. } =>
            vm.remove(to, list, index);
        I::Builtin { builtin: Builtin::Get, to, arguments: [map, key, default], .. } =>
            vm.get(to, map, key, default);
    }
}

fn is_power_of_two(number: i64) -> bool {
    u64::try_from(number).is_ok_and(u64::is_power_of_two)
}
