//! The usual cases of the common instructions, as [threaded code](super::threaded).
//!
//! A row of the table has one or more attempts at its instruction, which are tried in order. Those
//! in its first brackets call no function, and those after `else` may. An attempt either finishes the
//! instruction, or gives `None` before it has changed any value. It also gives `None` for an error,
//! which [`Execution`](super::execute::Execution) then explains. A guard is tested only once, when
//! the code is linked.

#![expect(clippy::inline_always, reason = "a call would cost more than the instruction")]

mod calls;
mod collections;
mod fast_path;
mod items;
mod loops;
mod macros;
mod scalars;

use std::mem;

use fast_path::Flow;
use macros::handlers;

use crate::analysis::builtins::Builtin;
use crate::interpreter::bytecode::{Address, Instruction as I, NewItem, QuickGet, QuickSet, Root};
use crate::interpreter::value::Lookup::{Anywhere, InList, InListOrRecord};
use crate::interpreter::value::Value::{self, Integer};
use crate::syntax::Comparator::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::syntax::Operator::{Add, Divide, Multiply, Remainder, Subtract};

/// A shortcut that does not apply leaves the work to the instructions after it.
const PASS: Option<Flow> = Some(Flow::Next);

handlers! { vm;
    // Loading and storing.
    Integer: I::Integer { to, value } => [vm.put(to, Integer(value))];
    Boolean: I::Boolean { to, value } => [vm.put(to, value.into())];
    Short: I::Short { to, text } => [vm.put(to, Value::Short(text))];
    Constant: I::Constant { to, index } =>
        [vm.put(to, vm.context.routine.code.constants.get(index as usize)?.copy())];
    Copy: I::Copy { to, from } => [vm.copy(to, from)];
    Require: I::Require { to, from, requirement } => [vm.require(to, from, requirement)];
    Clear: I::Clear(row) => [vm.window.is_plain(row).then_some(Flow::Next)] else [vm.clear(row)];
    Load: I::Load { to, address: Address::Global(index) } =>
        [vm.read_global(to, index, |variable| variable.copy())];
    Borrow: I::Borrow { to, address: Address::Global(index) } =>
        [vm.read_global(to, index, mem::take)];
    Store: I::Store { address: Address::Global(index), from } => [vm.store(index, from)];

    // Arithmetic.
    Add: I::Calculate { operator, to, left, right } if operator == Add =>
        [vm.calculate(to, left, Add, vm.integer(right)?)] else [vm.append(to, left, right)];
    Subtract: I::Calculate { operator, to, left, right } if operator == Subtract =>
        [vm.calculate(to, left, Subtract, vm.integer(right)?)];
    Multiply: I::Calculate { operator, to, left, right } if operator == Multiply =>
        [vm.calculate(to, left, Multiply, vm.integer(right)?)];
    Divide: I::Calculate { operator, to, left, right } if operator == Divide =>
        [vm.calculate(to, left, Divide, vm.integer(right)?)];
    Remainder: I::Calculate { operator, to, left, right } if operator == Remainder =>
        [vm.calculate(to, left, Remainder, vm.integer(right)?)];
    Shift: I::CalculateInteger { operator, to, left, right }
        if operator == Divide && is_power_of_two(right) =>
        [vm.put(to, Integer(vm.integer(left)?.wrapping_shr(right.trailing_zeros())))];
    Mask: I::CalculateInteger { operator, to, left, right }
        if operator == Remainder && is_power_of_two(right) =>
        [vm.put(to, Integer(vm.integer(left)? & (right - 1)))];
    AddInteger: I::CalculateInteger { operator, to, left, right } if operator == Add =>
        [vm.calculate(to, left, Add, right)];
    SubtractInteger: I::CalculateInteger { operator, to, left, right } if operator == Subtract =>
        [vm.calculate(to, left, Subtract, right)];
    MultiplyInteger: I::CalculateInteger { operator, to, left, right } if operator == Multiply =>
        [vm.calculate(to, left, Multiply, right)];
    DivideInteger: I::CalculateInteger { operator, to, left, right } if operator == Divide =>
        [vm.calculate(to, left, Divide, right)];
    RemainderInteger: I::CalculateInteger { operator, to, left, right } if operator == Remainder =>
        [vm.calculate(to, left, Remainder, right)];
    IntegerTimes: I::IntegerTimes { to, left, right } => [vm.calculate(to, right, Multiply, left)];
    Negate: I::Negate { to, from } => [vm.calculate(to, from.read(), Multiply, -1)];
    AddLater: I::AddLater { head, right, .. } =>
        [vm.calculate(head, head.read(), Add, vm.integer(right)?)];
    AddItem: I::AddItem { to, list, item } if to == list.register => else [vm.push(to, item)];

    // Lists, maps and texts.
    List: I::List { to, items } => else [vm.list(to, items)];
    Record: I::Record { to, values, model } => else [vm.record(to, values, model)];
    TakeItem: I::Item { to, from, key } if from.is_last_use => else [vm.any_item(to, from, key)];
    Item: I::Item { to, from, key } =>
        [
            vm.item(to, from, key, InList),
            vm.character(to, from, key),
            vm.item(to, from, key, InListOrRecord),
        ]
        else [vm.any_item(to, from, key)];
    TakeItemAt: I::ItemAt { to, from, index } if from.is_last_use =>
        else [vm.any_item(to, from, index)];
    ItemAt: I::ItemAt { to, from, index } =>
        [vm.item(to, from, index, InList)] else [vm.any_item(to, from, index)];
    TakeField: I::Field { to, from, key } if from.is_last_use => else [vm.any_item(to, from, key)];
    Field: I::Field { to, from, key } =>
        [vm.item(to, from, key, InListOrRecord)] else [vm.any_item(to, from, key)];
    SetItem: I::SetItem { variable, key, new } if new.addend.is_none() =>
        [vm.set_item(variable, key, new.value.into(), InList)]
        else [
            vm.set_item(variable, key, new.value.into(), Anywhere),
            vm.set_any_item(Root::Register(variable), key, new.value.into()),
        ];
    SetItemToSum: I::SetItem { variable, key, new: NewItem { value, addend } } =>
        [vm.set_item(variable, key, NewItem { value, addend }, InList)]
        else [
            vm.set_item(variable, key, NewItem { value, addend }, Anywhere),
            vm.set_any_item(Root::Register(variable), key, NewItem { value, addend }),
        ];
    SetField: I::SetField { variable, key, value } =>
        [vm.set_item(variable, key, value.into(), InListOrRecord)]
        else [
            vm.set_item(variable, key, value.into(), Anywhere),
            vm.set_any_item(Root::Register(variable), key, value.into()),
        ];
    SetPath: I::SetPath { variable, path, new } => else [vm.set_path(variable, path, new)];

    // Shortcuts.
    GetGlobal: I::QuickGet(ref get @ QuickGet { root: Root::Global(index), .. })
        if get.second.is_none() =>
        [
            vm.quick_get(Root::Global(index), get, InList, None),
            vm.quick_get(Root::Global(index), get, InListOrRecord, None),
        ]
        else [vm.quick_get(Root::Global(index), get, Anywhere, None).or(PASS)];
    GetNested: I::QuickGet(ref get) =>
        [
            vm.quick_get(get.root, get, InList, Some(InListOrRecord)),
            vm.quick_get(get.root, get, InListOrRecord, Some(InListOrRecord)),
        ]
        else [vm.quick_get(get.root, get, Anywhere, Some(Anywhere)).or(PASS)];
    SetGlobal: I::QuickSet(ref set @ QuickSet { root: Root::Global(index), .. })
        if set.second.is_none() =>
        [vm.quick_set(Root::Global(index), set, InList, None)]
        else [vm.quick_set(Root::Global(index), set, Anywhere, None), vm.quick_set_any(set).or(PASS)];
    SetNestedGlobal: I::QuickSet(ref set @ QuickSet { root: Root::Global(index), .. }) =>
        [vm.quick_set(Root::Global(index), set, InList, Some(InListOrRecord))]
        else [vm.quick_set(Root::Global(index), set, Anywhere, Some(Anywhere)).or(PASS)];
    SetNested: I::QuickSet(ref set @ QuickSet { root: Root::Register(variable), .. }) =>
        [vm.quick_set(Root::Register(variable), set, InList, Some(InListOrRecord))]
        else [vm.quick_set(Root::Register(variable), set, Anywhere, Some(Anywhere)).or(PASS)];
    IfRemainder: I::QuickRemainder { left, divisor, remainder, when, target } if when =>
        [vm.test_remainder(left, divisor, remainder, true, target), PASS];
    UnlessRemainder: I::QuickRemainder { left, divisor, remainder, target, .. } =>
        [vm.test_remainder(left, divisor, remainder, false, target), PASS];

    // Jumps.
    Jump: I::Jump(target) => [Some(Flow::Jump(target))];
    If: I::JumpIf { value, when, target } if when =>
        [Flow::jump_if(vm.window[value].truth()?, target)];
    Unless: I::JumpIf { value, target, .. } => [Flow::jump_if(!vm.window[value].truth()?, target)];
    Less: I::Compare { left, right, test, target } if test.jumps_on() == Less =>
        [
            vm.compare(left.register, Less, vm.integer(right)?, target),
            vm.compare_short(left, right, test, target),
        ];
    AtMost: I::Compare { left, right, test, target } if test.jumps_on() == AtMost =>
        [
            vm.compare(left.register, AtMost, vm.integer(right)?, target),
            vm.compare_short(left, right, test, target),
        ];
    Greater: I::Compare { left, right, test, target } if test.jumps_on() == Greater =>
        [
            vm.compare(left.register, Greater, vm.integer(right)?, target),
            vm.compare_short(left, right, test, target),
        ];
    AtLeast: I::Compare { left, right, test, target } if test.jumps_on() == AtLeast =>
        [
            vm.compare(left.register, AtLeast, vm.integer(right)?, target),
            vm.compare_short(left, right, test, target),
        ];
    Equal: I::Compare { left, right, test, target } if test.jumps_on() == Equal =>
        [
            vm.compare(left.register, Equal, vm.integer(right)?, target),
            Flow::jump_if(vm.are_equal_texts(left, right)?, target),
        ]
        else [Flow::jump_if(vm.are_equal(left, right)?, target)];
    NotEqual: I::Compare { left, right, test, target } if test.jumps_on() == NotEqual =>
        [
            vm.compare(left.register, NotEqual, vm.integer(right)?, target),
            Flow::jump_if(!vm.are_equal_texts(left, right)?, target),
        ]
        else [Flow::jump_if(!vm.are_equal(left, right)?, target)];
    LessInteger: I::CompareInteger { left, right, test, target } if test.jumps_on() == Less =>
        [vm.compare(left, Less, right, target)];
    AtMostInteger: I::CompareInteger { left, right, test, target } if test.jumps_on() == AtMost =>
        [vm.compare(left, AtMost, right, target)];
    GreaterInteger: I::CompareInteger { left, right, test, target } if test.jumps_on() == Greater =>
        [vm.compare(left, Greater, right, target)];
    AtLeastInteger: I::CompareInteger { left, right, test, target } if test.jumps_on() == AtLeast =>
        [vm.compare(left, AtLeast, right, target)];
    EqualInteger: I::CompareInteger { left, right, test, target } if test.jumps_on() == Equal =>
        [vm.compare(left, Equal, right, target)];
    NotEqualInteger: I::CompareInteger { left, right, test, target }
        if test.jumps_on() == NotEqual =>
        [vm.compare(left, NotEqual, right, target)];
    EqualShort: I::CompareShort { left, right, test, target } if test.jumps_on() == Equal =>
        [Flow::jump_if(vm.short_text(left)? == right, target)];
    NotEqualShort: I::CompareShort { left, right, test, target } if test.jumps_on() == NotEqual =>
        [Flow::jump_if(vm.short_text(left)? != right, target)];
    OrderShort: I::CompareShort { left, right, test, target } =>
        [Flow::jump_if(test.is_met_by(vm.short_text(left)?.order(right)), target)];
    Contains: I::Contains { item, collection, when, target } =>
        else [vm.contains(item, collection, when, target)];

    // Loops.
    Step: I::Step => [if vm.context.take_step() { Some(Flow::Next) } else { Flow::OUT_OF_FUEL }];
    CountDown: I::CountDown { state, target } => [vm.count_down(state, target)];
    StartRange: I::StartRange { state, variable, target } =>
        [vm.start_range(state, variable, target)];
    NextInRange: I::NextInRange { state, variable, target } => [
        vm.next_in_range(state, variable, target, true),
        vm.next_in_range(state, variable, target, false),
    ];
    NextInteger: I::NextInteger { state, variable, target } =>
        [vm.next_integer(state, variable, target)];
    NextItem: I::NextItem { state, variable, target } =>
        [vm.next_of_list(state, variable, target), vm.next_of_text(state, variable, target)]
        else [vm.next_of_any(state, variable, target)];
    CountWork: I::CountWork(count) => [vm.count_work(count)];

    // Calls.
    Call: I::Call { function, first, arguments, .. } => [vm.call(function, first, arguments)];
    CallByName: I::CallByName { name, first, arguments, .. } =>
        [vm.call(vm.hinted_function(name)?, first, arguments)]
        else [vm.call(vm.function_named(name)?, first, arguments)];
    Return: I::Return { value, used } =>
        [vm.return_plainly(value, used)] else [vm.return_value(value, used)];
    ReturnNothing: I::ReturnNothing { used } => else [vm.return_nothing(used)];
    TakeLen: I::Builtin { builtin: Builtin::Len, to, arguments: [of, ..], .. } if of.is_last_use =>
        else [vm.deliver(to, Value::count(vm.window[of.register].length()?), [of])];
    Len: I::Builtin { builtin: Builtin::Len, to, arguments: [of, ..], .. } =>
        [vm.put(to, Value::count(vm.window[of.register].stored_length()?))];
    Abs: I::Builtin { builtin: Builtin::Abs, to, arguments: [number, ..], .. } =>
        [vm.put(to, Integer(vm.integer(number)?.checked_abs()?))];
    Min: I::Builtin { builtin: Builtin::Min, to, count: 2, arguments: [one, other, _] } =>
        [vm.put(to, Integer(vm.integer(one)?.min(vm.integer(other)?)))];
    Max: I::Builtin { builtin: Builtin::Max, to, count: 2, arguments: [one, other, _] } =>
        [vm.put(to, Integer(vm.integer(one)?.max(vm.integer(other)?)))];
    Ord: I::Builtin { builtin: Builtin::Ord, to, arguments: [text, ..], .. } =>
        [vm.put(to, Integer(vm.short_text(text)?.ascii()?.into()))];
    Chr: I::Builtin { builtin: Builtin::Chr, to, arguments: [code, ..], .. } =>
        [vm.put(to, Value::ascii(vm.integer(code)?.try_into().ok()?)?)];
    Remove: I::Builtin { builtin: Builtin::Remove, to, arguments: [list, index, _], .. } =>
        else [vm.remove(to, list, index)];
    Get: I::Builtin { builtin: Builtin::Get, to, arguments: [map, key, default], .. } =>
        else [vm.get(to, map, key, default)];
}

fn is_power_of_two(number: i64) -> bool {
    u64::try_from(number).is_ok_and(u64::is_power_of_two)
}
