//! The inner loop. It runs the usual cases of the common instructions, and declines the rest.
//!
//! It declines before it has changed anything, so [`Execution`](super::Execution) can run the
//! instruction from its start. All steps are taken here.

#![expect(clippy::inline_always, reason = "a call would cost more than the instruction")]

use std::mem;

use super::program::{CodeId, Program};
use super::stack::{CALL_LIMIT, Frame, Position, Stack, Window};
use super::{State, builtins, operators};
use crate::interpreter::bytecode::{
    Address, Delivery, Instruction, Operand, Register, Requirement, Row, WINDOW,
};
use crate::interpreter::value::{Excess, List, Value, cost};
use crate::syntax::Operator::{self, Add, Divide, Multiply, Remainder, Subtract};

/// Why the loop has stopped, at the instruction before the next one.
pub(super) enum Exit {
    Declined,
    /// The instruction needs a step, and has done nothing.
    OutOfFuel,
    Finished,
}

#[expect(
    clippy::too_many_lines,
    reason = "one function keeps its state in the processor's registers"
)]
#[inline(never)]
pub(super) fn run(program: &Program, state: &mut State) -> Result<Exit, Excess> {
    let State { stack: Stack { registers, position, frames, .. }, globals, budget, .. } = state;
    let mut instructions = &program.code(position.function).instructions[..];
    let mut next = position.next as usize;
    let mut window = Window::at(registers, position.base).expect("a call has its registers");

    let exit = loop {
        macro_rules! or_decline {
            ($option:expr) => {
                match $option {
                    Some(value) => value,
                    None => break Ok(Exit::Declined),
                }
            };
        }
        macro_rules! or_fail {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(excess) => break Err(excess),
                }
            };
        }
        macro_rules! step {
            () => {
                match budget.fuel.checked_sub(1) {
                    Some(fuel) => budget.fuel = fuel,
                    None => break Ok(Exit::OutOfFuel),
                }
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    next = $target as usize;
                } else {
                    // As a conditional move, the jump would have to wait for its condition.
                    std::hint::black_box(());
                }
            };
        }
        macro_rules! return_to {
            ($frame:expr) => {
                *position = $frame.position;
                (instructions, next) =
                    (&program.code(position.function).instructions, position.next as usize);
                window = Window::at(registers, position.base).expect("a call has its registers");
            };
        }

        let instruction = &instructions[next];
        next += 1;
        match *instruction {
            Instruction::Integer { to, value } => window[to].set(Value::Integer(value)),
            Instruction::Boolean { to, value } => window[to].set(value.into()),
            Instruction::Short { to, text } => window[to].set(Value::Short(text)),
            Instruction::Constant { to, index } => {
                window[to].set(program.code(position.function).constants[index as usize].clone());
            }
            Instruction::Copy { to, from } => window.copy(to, from),
            Instruction::Require { to, from, requirement } => {
                or_decline!(is_plainly_met(requirement, &window[from.register]).then_some(()));
                window.copy(to, from);
            }
            Instruction::Clear(row) => window.clear(row),
            Instruction::Load { to, address: Address::Global(index) } => {
                window[to].set(globals[index as usize].clone());
            }
            Instruction::Store { address: Address::Global(index), from } => {
                globals[index as usize].set(window.fetch(from));
            }
            Instruction::Borrow { to: register, address: Address::Global(index) }
            | Instruction::GiveBack { address: Address::Global(index), from: register } => {
                mem::swap(&mut window[register], &mut globals[index as usize]);
            }

            Instruction::Add { to, left, right } => {
                or_decline!(window.calculate(to, left, Add, right));
            }
            Instruction::Subtract { to, left, right } => {
                or_decline!(window.calculate(to, left, Subtract, right));
            }
            Instruction::Multiply { to, left, right } => {
                or_decline!(window.calculate(to, left, Multiply, right));
            }
            Instruction::Divide { to, left, right } => {
                or_decline!(window.calculate(to, left, Divide, right));
            }
            Instruction::Remainder { to, left, right } => {
                or_decline!(window.calculate(to, left, Remainder, right));
            }
            Instruction::AddInteger { to, left, right } => {
                or_decline!(window.apply(to, left, Add, right));
            }
            Instruction::SubtractInteger { to, left, right } => {
                or_decline!(window.apply(to, left, Subtract, right));
            }
            Instruction::MultiplyInteger { to, left, right }
            | Instruction::IntegerTimes { to, left: right, right: left } => {
                or_decline!(window.apply(to, left, Multiply, right));
            }
            Instruction::DivideInteger { to, left, right } => {
                or_decline!(window.apply(to, left, Divide, right));
            }
            Instruction::RemainderInteger { to, left, right } => {
                or_decline!(window.apply(to, left, Remainder, right));
            }
            Instruction::Negate { to, from, is_odd: true } => {
                or_decline!(window.apply(to, from.read(), Multiply, -1));
            }
            Instruction::AddLater { head, right, .. } => {
                or_decline!(window.calculate(head, head.read(), Add, right));
            }
            Instruction::AddItem { to, list, item } => {
                or_decline!((to == list.register && budget.meter.has_room()).then_some(()));
                let value = window[item.register].clone();
                let Value::List(list) = &mut window[to] else { break Ok(Exit::Declined) };
                or_fail!(List::push(list, value, &mut budget.meter));
                window.release(item);
            }

            Instruction::List { to, items } => {
                or_decline!(budget.meter.has_room().then_some(()));
                let list = or_fail!(Value::list(window.take_row(items), &mut budget.meter));
                window[to].set(list);
            }
            Instruction::Record { to, values, model } => {
                or_decline!(budget.meter.has_room().then_some(()));
                let model = program.code(position.function).record(model);
                let map = or_fail!(model.with_values(window.take_row(values), &mut budget.meter));
                window[to].set(map);
            }
            Instruction::Item { to, from, key } => {
                let item = or_decline!(window[from.register].quick_item(&window[key.register]));
                window.deliver(to, item, from);
            }
            Instruction::ItemAt { to, from, index } => {
                let item = or_decline!(window[from.register].quick_item(&Value::Integer(index)));
                window.deliver(to, item, from);
            }
            Instruction::Field { to, from, key } => {
                let item = or_decline!(window[from.register].quick_item(&Value::Short(key)));
                window.deliver(to, item, from);
            }
            Instruction::SetItem { variable, key, value } => {
                or_decline!(window.set_item(variable, &or_decline!(window.simple_key(key)), value));
            }
            Instruction::SetField { variable, key, value } => {
                or_decline!(window.set_item(variable, &Value::Short(key), value));
            }
            Instruction::SetPath { variable, path, value } => {
                let new =
                    or_decline!(Some(&window[value.register]).filter(|it| !it.is_container()))
                        .clone();
                or_decline!(window.set_path(
                    variable,
                    program.code(position.function).path(path),
                    new
                ));
                window.release(value);
            }
            Instruction::SetPathToSum { variable, path, left, right } => {
                let (left, right) =
                    or_decline!(window.integer(left.register).zip(window.integer(right.register)));
                let sum = Value::Integer(or_decline!(left.checked_add(right)));
                or_decline!(window.set_path(
                    variable,
                    program.code(position.function).path(path),
                    sum
                ));
            }

            Instruction::Jump(target) => next = target as usize,
            Instruction::JumpIf { value, when, target } => match window[value] {
                Value::True => jump_if!(when, target),
                Value::False => jump_if!(!when, target),
                _ => break Ok(Exit::Declined),
            },
            Instruction::Compare { left, right, test, target } => {
                match (&window[left.register], &window[right.register]) {
                    (Value::Integer(left), Value::Integer(right)) => {
                        jump_if!(test.jumps_on(left.cmp(right)), target);
                    }
                    (Value::Short(left), Value::Short(right)) if !test.needs_order() => {
                        jump_if!(test.jumps_if_equal(left == right), target);
                    }
                    _ => break Ok(Exit::Declined),
                }
            }
            Instruction::CompareInteger { left, right, test, target } => {
                jump_if!(test.jumps_on(or_decline!(window.integer(left)).cmp(&right)), target);
            }
            Instruction::CompareShort { left, right, test, target } => {
                let Value::Short(left) = window[left.register] else { break Ok(Exit::Declined) };
                jump_if!(test.jumps_if_equal(left == right), target);
            }

            Instruction::Step => step!(),
            Instruction::CountDown { state, target } => {
                if let Value::Integer(count @ 1..) = &mut window[state] {
                    step!();
                    (*count, next) = (*count - 1, target as usize);
                }
            }
            Instruction::StartRange { state, variable, target } => {
                let [first, last, by] = or_decline!(window.range(state));
                if is_in_range(first, last, by) {
                    step!();
                    window[variable].set(Value::Integer(first));
                } else {
                    next = target as usize;
                }
            }
            Instruction::NextInRange { state, variable, target } => {
                let [number, last, by] = or_decline!(window.range(state));
                if let Some(number) = number.checked_add(by).filter(|&it| is_in_range(it, last, by))
                {
                    step!();
                    window.count_to(number, state, variable);
                    next = target as usize;
                }
            }
            Instruction::NextInteger { state, variable, target } => {
                let (number, last) =
                    or_decline!(window.integer(state).zip(window.integer(state.plus(1))));
                if number < last {
                    step!();
                    window.count_to(number + 1, state, variable);
                    next = target as usize;
                }
            }
            Instruction::NextItem { state, variable, target } => {
                let from = or_decline!(
                    window.integer(state.plus(1)).and_then(|it| usize::try_from(it).ok())
                );
                if let Some((item, after)) = window[state].item_from(from) {
                    step!();
                    // A map's removed keys are passed over.
                    if after - from > size_of::<char>() {
                        or_fail!(budget.meter.spend((after - from) * cost::ITEM));
                    }
                    window[state.plus(1)].set(Value::count(after));
                    window[variable].set(item);
                    next = target as usize;
                } else {
                    or_decline!(window[state].length());
                }
            }

            Instruction::CheckCall { function, arguments } => {
                _ = or_decline!(program.callable(function, arguments));
            }
            Instruction::Call { function, first, arguments, result } => {
                let callee = or_decline!(program.callable(function, arguments));
                let base = position.base + u32::from(first.0);
                if budget.fuel == 0 {
                    break Ok(Exit::OutOfFuel);
                }
                or_decline!(
                    (frames.len() < CALL_LIMIT && base as usize + WINDOW <= registers.len())
                        .then_some(())
                );
                budget.fuel -= 1;
                frames.push(Frame {
                    position: Position { next: target_of(next), ..*position },
                    result,
                });
                (position.function, position.base) = (CodeId(function), base);
                (instructions, next) = (&callee.instructions, 0);
                window = Window::at(registers, base).expect("there is room");
            }
            Instruction::CallByName { .. } if budget.fuel == 0 => break Ok(Exit::OutOfFuel),
            Instruction::Builtin { builtin, to, count, ref arguments } => {
                let values = arguments.each_ref().map(|argument| &window[argument.register]);
                let value = or_decline!(builtins::quick(builtin, count, values));
                for &argument in arguments {
                    window.release(argument);
                }
                window[to].set(value);
            }
            Instruction::Return { value, used } => {
                let (value, frame) =
                    (window.fetch(value), frames.pop().expect("a function has a caller"));
                window.clear(Row { first: Register(0), count: used });
                return_to!(frame);
                if let Delivery::Needed(to) | Delivery::IfAny(to) = frame.result {
                    window[to].set(value);
                }
            }
            Instruction::ReturnNothing { used } => {
                let frame =
                    or_decline!(frames.pop_if(|it| !matches!(it.result, Delivery::Needed(_))));
                window.clear(Row { first: Register(0), count: used });
                return_to!(frame);
            }
            Instruction::Finish => break Ok(Exit::Finished),
            _ => break Ok(Exit::Declined),
        }
    };
    position.next = target_of(next);
    exit
}

impl Window<'_> {
    #[inline(always)]
    fn copy(&mut self, to: Register, from: Operand) {
        let value = self.fetch(from);
        self[to].set(value);
    }

    #[inline(always)]
    fn deliver(&mut self, to: Register, item: Value, container: Operand) {
        self.release(container);
        self[to].set(item);
    }

    #[inline(always)]
    fn calculate(
        &mut self,
        to: Register,
        left: Operand,
        operator: Operator,
        right: Operand,
    ) -> Option<()> {
        self.apply(to, left, operator, self.integer(right.register)?)
    }

    #[inline(always)]
    fn apply(&mut self, to: Register, left: Operand, operator: Operator, right: i64) -> Option<()> {
        let result = operators::apply(operator, self.integer(left.register)?, right)?;
        self[to].set(Value::Integer(result));
        Some(())
    }

    #[inline(always)]
    fn range(&self, state: Register) -> Option<[i64; 3]> {
        Some([self.integer(state)?, self.integer(state.plus(1))?, self.integer(state.plus(2))?])
    }

    #[inline(always)]
    fn count_to(&mut self, number: i64, state: Register, variable: Register) {
        self[state].set(Value::Integer(number));
        self[variable].set(Value::Integer(number));
    }

    #[inline(always)]
    fn simple_key(&self, key: Operand) -> Option<Value> {
        match self[key.register] {
            Value::Integer(index) => Some(Value::Integer(index)),
            Value::Short(text) => Some(Value::Short(text)),
            _ => None,
        }
    }

    #[inline(always)]
    fn set_item(&mut self, variable: Register, key: &Value, value: Operand) -> Option<()> {
        let new = Some(&self[value.register]).filter(|it| !it.is_container())?.clone();
        self[variable].quick_item_mut(key).filter(|old| !old.is_container())?.set(new);
        self.release(value);
        Some(())
    }

    /// The new value is no container.
    #[inline(always)]
    fn set_path(&mut self, variable: Register, keys: &[Operand], new: Value) -> Option<()> {
        let mut root = mem::take(&mut self[variable]);
        let item =
            keys.iter().try_fold(&mut root, |it, key| it.quick_item_mut(&self[key.register]));
        let done = item.filter(|old| !old.is_container()).map(|old| old.set(new));
        self[variable].set(root);
        done
    }
}

#[inline(always)]
fn is_plainly_met(requirement: Requirement, value: &Value) -> bool {
    match (requirement, value) {
        (Requirement::Integer, Value::Integer(_)) => true,
        (Requirement::RepeatCount | Requirement::LoopStep, &Value::Integer(integer)) => integer > 0,
        (Requirement::Length(length), Value::List(list)) => list.items().len() == length as usize,
        (Requirement::Indexable, _) => value.is_container(),
        _ => false,
    }
}

#[inline(always)]
fn is_in_range(number: i64, last: i64, by: i64) -> bool {
    if by > 0 { number <= last } else { number >= last }
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the compiler has numbered every instruction")]
fn target_of(index: usize) -> u32 {
    index as u32
}
