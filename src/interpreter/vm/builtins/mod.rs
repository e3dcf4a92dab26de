//! What the built-in functions do. Their names and arguments are in [`crate::analysis::builtins`].

mod cases;
mod collections;
mod numbers;
mod texts;

pub(super) use collections::sorted;

use super::errors;
use super::execute::{InstructionError, InstructionResult};
use super::random::Random;
use crate::analysis::builtins::Builtin;
use crate::diagnostic::Span;
use crate::interpreter::bytecode::Site;
use crate::interpreter::cases::Cases;
use crate::interpreter::value::{LIST_LIMIT, LimitExceeded, Map, Meter, Text, Value, cost};
use crate::language::tr;
use crate::solvers::caesar::Direction;
use crate::solvers::tournament::Verdict;
use crate::syntax::TEXT_LIMIT;

/// A call of a built-in function, with as many arguments as it takes.
pub(super) struct Invocation<'a> {
    pub(super) builtin: Builtin,
    pub(super) site: &'a Site,
    pub(super) arguments: &'a [&'a Value],
    pub(super) cases: &'a Cases,
    pub(super) random: &'a mut Random,
    pub(super) meter: &'a mut Meter,
}

pub(super) fn run(call: &mut Invocation) -> InstructionResult<Value> {
    match call.builtin {
        Builtin::Time => Ok(Value::count(cases::battle(call)?.engine.clock())),
        Builtin::Tanks => cases::tanks(call),
        Builtin::Foes => cases::foes(call),
        Builtin::Shots => cases::shots(call),
        Builtin::Alive => Ok(cases::tank(call)?.1.alive.into()),
        Builtin::X => Ok(Value::count(cases::living(call)?.at.x())),
        Builtin::Y => Ok(Value::count(cases::living(call)?.at.y())),
        Builtin::Facing => Ok(Value::count(cases::living(call)?.heading.degrees())),
        Builtin::Moving => Ok(cases::living(call)?.moving.into()),
        Builtin::Winner => cases::winner(call),
        Builtin::Wins => cases::count(call, Verdict::Win),
        Builtin::Losses => cases::count(call, Verdict::Loss),
        Builtin::Draws => cases::count(call, Verdict::Draw),
        Builtin::Average => cases::average(call),
        Builtin::Beats => cases::beats(call),
        Builtin::Message => cases::message(call),

        Builtin::Decode => texts::shift(call, Direction::Decode),
        Builtin::Encode => texts::shift(call, Direction::Encode),
        Builtin::Crack => texts::crack(call),
        Builtin::Split => texts::split(call),
        Builtin::Join => texts::join(call),
        Builtin::Upper => texts::convert(call, str::to_uppercase),
        Builtin::Lower => texts::convert(call, str::to_lowercase),
        Builtin::Ord => texts::ord(call),
        Builtin::Chr => texts::chr(call),
        Builtin::Int => texts::int(call),
        Builtin::Trim => texts::trim(call),
        Builtin::Replace => texts::replace(call),
        Builtin::PadLeft => texts::pad(call, |text, spaces| [spaces, text]),
        Builtin::PadRight => texts::pad(call, |text, spaces| [text, spaces]),
        Builtin::Type => texts::type_of(call),

        Builtin::Len => collections::len(call),
        Builtin::Sort => collections::sort(call),
        Builtin::Reverse => collections::reverse(call),
        Builtin::Find => collections::find(call),
        Builtin::Keys => collections::entries(call, |key, _, _| Ok(key.clone())),
        Builtin::Values => collections::entries(call, |_, value, _| Ok(value.clone())),
        Builtin::Items => collections::entries(call, |key, value, meter| {
            meter.spend(3 * cost::ALLOCATION)?;
            Value::list(vec![key.clone(), value.clone()], meter)
        }),
        Builtin::Get => collections::get(call),
        Builtin::Remove | Builtin::Throw | Builtin::Read => {
            unreachable!("the machine runs it itself")
        }

        Builtin::Abs => numbers::abs(call),
        Builtin::Min => numbers::extreme(call, std::cmp::Ordering::Less),
        Builtin::Max => numbers::extreme(call, std::cmp::Ordering::Greater),
        Builtin::Sum => numbers::sum(call),
        Builtin::Random => numbers::random(call),
        Builtin::Choose => numbers::choose(call),
        Builtin::Shuffle => numbers::shuffle(call),
        Builtin::Decimal => numbers::decimal(call),
    }
}

impl<'a> Invocation<'a> {
    fn span(&self, index: usize) -> Span {
        self.site.part(1 + index)
    }

    #[cold]
    fn wrong_type(&self, index: usize, wanted: impl std::fmt::Display) -> InstructionError {
        errors::wrong_type(&self.span(index), wanted, self.arguments[index]).into()
    }

    fn integer(&self, index: usize) -> InstructionResult<i64> {
        match self.arguments[index] {
            &Value::Integer(integer) => Ok(integer),
            other => Err(errors::not_an_integer(&self.span(index), other).into()),
        }
    }

    /// An integer that is not negative. A huge one counts as just past the limit on a text's size.
    fn length(&self, index: usize) -> InstructionResult<usize> {
        match self.integer(index)? {
            ..0 => Err(errors::negative_length(&self.span(index), self.arguments[index]).into()),
            length => Ok(usize::try_from(length).unwrap_or(usize::MAX).min(TEXT_LIMIT + 1)),
        }
    }

    fn text(&self, index: usize) -> InstructionResult<Text<'a>> {
        let value = self.arguments[index];
        value.as_text().ok_or_else(|| errors::not_text(&self.span(index), value).into())
    }

    /// The first argument.
    fn list(&self) -> InstructionResult<&'a [Value]> {
        let Value::List(list) = self.arguments[0] else {
            return Err(self.wrong_type(0, tr!("a list")));
        };
        Ok(list.items())
    }

    /// The first argument.
    fn map(&self) -> InstructionResult<&'a Map> {
        let Value::Map(map) = self.arguments[0] else {
            return Err(self.wrong_type(0, tr!("a map")));
        };
        Ok(map)
    }

    fn new_text(&mut self, text: impl AsRef<str> + Into<String>) -> InstructionResult<Value> {
        Ok(Value::text(text, self.meter)?)
    }

    /// Collects a list, and fails at the first item past the limit.
    fn new_list<T>(
        &mut self,
        sources: impl Iterator<Item = T>,
        item: impl Fn(T, &mut Meter) -> Result<Value, LimitExceeded>,
    ) -> InstructionResult<Value> {
        let items = sources.take(LIST_LIMIT + 1).map(|source| item(source, self.meter));
        let items: Vec<_> = items.collect::<Result<_, _>>()?;
        self.meter.spend(items.len() * 4 * cost::ITEM)?;
        Ok(Value::list(items, self.meter)?)
    }
}
