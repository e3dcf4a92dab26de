//! What the built-in functions do. Their names and arguments are in [`crate::analysis::builtins`].

mod cases;
mod collections;
mod numbers;
mod texts;

pub(super) use collections::sorted;

use super::errors;
use super::execute::{Done, InstructionError};
use super::random::Random;
use crate::analysis::builtins::Builtin;
use crate::diagnostic::Span;
use crate::interpreter::bytecode::Site;
use crate::interpreter::cases::Cases;
use crate::interpreter::value::{Excess, LIST_LIMIT, Map, Meter, Text, Value, cost};
use crate::solvers::caesar::Direction;
use crate::solvers::tournament::Verdict;

/// A call of a built-in function, with as many arguments as it takes.
pub(super) struct Invocation<'a> {
    pub(super) builtin: Builtin,
    pub(super) site: &'a Site,
    pub(super) arguments: &'a [&'a Value],
    pub(super) cases: &'a Cases,
    pub(super) random: &'a mut Random,
    pub(super) meter: &'a mut Meter,
}

pub(super) fn run(it: &mut Invocation) -> Done<Value> {
    match it.builtin {
        Builtin::Time => Ok(Value::count(cases::battle(it)?.engine.clock())),
        Builtin::Tanks => cases::tanks(it),
        Builtin::Foes => cases::foes(it),
        Builtin::Shots => cases::shots(it),
        Builtin::Alive => Ok(cases::tank(it)?.1.alive.into()),
        Builtin::X => Ok(Value::count(cases::living(it)?.at.x())),
        Builtin::Y => Ok(Value::count(cases::living(it)?.at.y())),
        Builtin::Facing => Ok(Value::count(cases::living(it)?.heading.degrees())),
        Builtin::Moving => Ok(cases::living(it)?.moving.into()),
        Builtin::Winner => cases::winner(it),
        Builtin::Wins => cases::count(it, Verdict::Win),
        Builtin::Losses => cases::count(it, Verdict::Loss),
        Builtin::Draws => cases::count(it, Verdict::Draw),
        Builtin::Average => cases::average(it),
        Builtin::Beats => cases::beats(it),
        Builtin::Message => cases::message(it),

        Builtin::Decode => texts::shift(it, Direction::Decode),
        Builtin::Encode => texts::shift(it, Direction::Encode),
        Builtin::Crack => texts::crack(it),
        Builtin::Split => texts::split(it),
        Builtin::Join => texts::join(it),
        Builtin::Upper => texts::convert(it, str::to_uppercase),
        Builtin::Lower => texts::convert(it, str::to_lowercase),
        Builtin::Ord => texts::ord(it),
        Builtin::Chr => texts::chr(it),
        Builtin::Int => texts::int(it),

        Builtin::Len => collections::len(it),
        Builtin::Sort => collections::sort(it),
        Builtin::Reverse => collections::reverse(it),
        Builtin::Find => collections::find(it),
        Builtin::Keys => collections::entries(it, |key, _, _| Ok(key.clone())),
        Builtin::Values => collections::entries(it, |_, value, _| Ok(value.clone())),
        Builtin::Items => collections::entries(it, |key, value, meter| {
            meter.spend(3 * cost::ALLOCATION)?;
            Value::list(vec![key.clone(), value.clone()], meter)
        }),
        Builtin::Get => collections::get(it),
        Builtin::Remove | Builtin::Throw => unreachable!("it changes the machine, which runs it"),

        Builtin::Abs => numbers::abs(it),
        Builtin::Min => numbers::extreme(it, std::cmp::Ordering::Less),
        Builtin::Max => numbers::extreme(it, std::cmp::Ordering::Greater),
        Builtin::Sum => numbers::sum(it),
        Builtin::Random => numbers::random(it),
        Builtin::Choose => numbers::choose(it),
    }
}

impl<'a> Invocation<'a> {
    fn span(&self, index: usize) -> Span {
        self.site.part(1 + index)
    }

    #[cold]
    fn wrong_type(&self, index: usize, wanted: &str) -> InstructionError {
        errors::wrong_type(&self.span(index), wanted, self.arguments[index]).into()
    }

    fn integer(&self, index: usize) -> Done<i64> {
        match self.arguments[index] {
            &Value::Integer(integer) => Ok(integer),
            other => Err(errors::not_an_integer(&self.span(index), other).into()),
        }
    }

    fn text(&self, index: usize) -> Done<Text<'a>> {
        let value = self.arguments[index];
        value.as_text().ok_or_else(|| errors::not_text(&self.span(index), value).into())
    }

    /// The first argument.
    fn list(&self) -> Done<&'a [Value]> {
        let Value::List(list) = self.arguments[0] else { return Err(self.wrong_type(0, "a list")) };
        Ok(list.items())
    }

    /// The first argument.
    fn map(&self) -> Done<&'a Map> {
        let Value::Map(map) = self.arguments[0] else { return Err(self.wrong_type(0, "a map")) };
        Ok(map)
    }

    fn new_text(&mut self, text: impl AsRef<str> + Into<String>) -> Done<Value> {
        Ok(Value::text(text, self.meter)?)
    }

    /// It stops at the first item past the limit.
    fn new_list<T>(
        &mut self,
        sources: impl Iterator<Item = T>,
        item: impl Fn(T, &mut Meter) -> Result<Value, Excess>,
    ) -> Done<Value> {
        let items = sources.take(LIST_LIMIT + 1).map(|source| item(source, self.meter));
        let items: Vec<_> = items.collect::<Result<_, _>>()?;
        self.meter.spend(items.len() * 4 * cost::ITEM)?;
        Ok(Value::list(items, self.meter)?)
    }
}
