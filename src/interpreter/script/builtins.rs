//! The built-in functions.

use super::errors;
use super::random::Random;
use super::value::{Excess, Value};
use crate::builtins::Builtin;
use crate::diagnostic::{Diagnostic, Span};
use crate::interpreter::battle::BattleCase;
use crate::interpreter::cases::Cases;
use crate::interpreter::outcome::NO_WINNER;
use crate::interpreter::tournament::TournamentCase;
use crate::solvers::battle::{Tank, TankId};
use crate::solvers::caesar::{Cipher, Direction};
use crate::solvers::tournament::{Record, Verdict};
use crate::syntax::{Call, Player};

type Returned = Result<Value, Diagnostic>;

pub(super) fn run(builtin: Builtin, it: &mut Invocation) -> Returned {
    match builtin {
        Builtin::Time => Ok(integer(it.battle()?.engine.clock())),
        Builtin::Tanks => tanks(it),
        Builtin::Shots => shots(it),
        Builtin::Alive => Ok(Value::from(it.tank()?.1.alive)),
        Builtin::X => Ok(integer(it.living()?.at.x())),
        Builtin::Y => Ok(integer(it.living()?.at.y())),
        Builtin::Facing => Ok(integer(it.living()?.heading.degrees())),
        Builtin::Moving => Ok(Value::from(it.living()?.moving)),
        Builtin::Winner => winner(it),
        Builtin::Wins => count(it, Verdict::Win),
        Builtin::Losses => count(it, Verdict::Loss),
        Builtin::Draws => count(it, Verdict::Draw),
        Builtin::Average => average(it),
        Builtin::Decode => shift(it, Direction::Decode),
        Builtin::Encode => shift(it, Direction::Encode),
        Builtin::Len => len(it),
        Builtin::Abs => abs(it),
        Builtin::Min => Ok(integer(it.integer(0)?.min(it.integer(1)?))),
        Builtin::Max => Ok(integer(it.integer(0)?.max(it.integer(1)?))),
        Builtin::Random => random(it),
        Builtin::Choose => choose(it),
    }
}

/// A call of a built-in function, with as many arguments as it takes.
pub(super) struct Invocation<'a> {
    pub(super) call: &'a Call,
    pub(super) arguments: &'a [Value],
    pub(super) cases: &'a Cases,
    pub(super) random: &'a mut Random,
}

impl<'a> Invocation<'a> {
    fn span(&self, index: usize) -> &Span {
        &self.call.arguments[index].span
    }

    fn wrong_type(&self, index: usize, wanted: &str) -> Diagnostic {
        errors::wrong_type(self.span(index), wanted, &self.arguments[index])
    }

    fn integer(&self, index: usize) -> Result<i64, Diagnostic> {
        match self.arguments[index] {
            Value::Integer(integer) => Ok(integer),
            _ => Err(self.wrong_type(index, "an integer")),
        }
    }

    /// The first argument, which must be text.
    fn text(&self, wanted: &str) -> Result<&'a str, Diagnostic> {
        match &self.arguments[0] {
            Value::Text(text) => Ok(&text.string),
            _ => Err(self.wrong_type(0, wanted)),
        }
    }

    fn battle(&self) -> Result<&'a BattleCase, Diagnostic> {
        self.cases.battle().ok_or_else(|| errors::nothing_played(self.call, "battle"))
    }

    fn tank(&self) -> Result<(TankId, Tank), Diagnostic> {
        let (battle, name) = (self.battle()?, self.text("a tank's name")?);
        let id = battle.tank_named(name, || self.span(0).clone())?;
        Ok((id, battle.engine.tank(id)))
    }

    fn living(&self) -> Result<Tank, Diagnostic> {
        match self.tank()? {
            (_, tank) if tank.alive => Ok(tank),
            (id, _) => Err(errors::destroyed_tank(self.call, self.battle()?.name(id))),
        }
    }

    fn record(&self) -> Result<(&'a TournamentCase, Record), Diagnostic> {
        let tournament = self
            .cases
            .tournament()
            .ok_or_else(|| errors::nothing_played(self.call, "tournament"))?;
        let player = match self.arguments[0] {
            Value::Integer(number) => Player::Number(number),
            _ => Player::Name(self.text("a player's number or name")?.into()),
        };
        Ok((tournament, tournament.record(&player, self.span(0))?))
    }

    fn within_limits(&self, value: Result<Value, Excess>) -> Returned {
        value.map_err(|excess| errors::excess(excess, &self.call.span))
    }

    fn list(&self, items: impl Iterator<Item = Result<Value, Excess>>) -> Returned {
        self.within_limits(items.collect::<Result<Vec<_>, _>>().and_then(Value::list))
    }
}

/// Counts and lengths stay far below where this saturates.
fn integer(number: impl TryInto<i64>) -> Value {
    Value::Integer(number.try_into().unwrap_or(i64::MAX))
}

fn tanks(it: &mut Invocation) -> Returned {
    let battle = it.battle()?;
    it.list(battle.engine.living().map(|(id, _)| Value::text(battle.name(id))))
}

fn shots(it: &mut Invocation) -> Returned {
    it.list(it.battle()?.engine.shots().map(|(at, heading)| {
        Value::list([integer(at.x()), integer(at.y()), integer(heading.degrees())])
    }))
}

fn winner(it: &mut Invocation) -> Returned {
    let battle = it.battle()?;
    it.within_limits(Value::text(battle.engine.winner().map_or(NO_WINNER, |id| battle.name(id))))
}

fn count(it: &mut Invocation, verdict: Verdict) -> Returned {
    Ok(integer(it.record()?.1.count(verdict)))
}

fn average(it: &mut Invocation) -> Returned {
    let (tournament, record) = it.record()?;
    it.within_limits(Value::text(tournament.average(record).to_string()))
}

fn shift(it: &mut Invocation, direction: Direction) -> Returned {
    let text = it.text("text")?;
    let shift = if it.arguments.len() > 1 { it.integer(1)? } else { Cipher::CONTEST.shift };
    it.within_limits(Value::text(Cipher { direction, shift }.apply(text)))
}

fn len(it: &mut Invocation) -> Returned {
    match &it.arguments[0] {
        Value::List(list) => Ok(integer(list.items.len())),
        _ => Ok(integer(it.text("a list or text")?.chars().count())),
    }
}

fn abs(it: &mut Invocation) -> Returned {
    let number = it.integer(0)?;
    number
        .checked_abs()
        .map(integer)
        .ok_or_else(|| errors::overflow(&it.call.span, &format!("abs({number})")))
}

fn random(it: &mut Invocation) -> Returned {
    let (low, high) = (it.integer(0)?, it.integer(1)?);
    if low > high {
        return Err(errors::empty_range(it.call, low, high));
    }
    Ok(integer(low.wrapping_add_unsigned(it.random.up_to(high.abs_diff(low)))))
}

fn choose(it: &mut Invocation) -> Returned {
    let Value::List(list) = &it.arguments[0] else { return Err(it.wrong_type(0, "a list")) };
    let most =
        list.items.len().checked_sub(1).ok_or_else(|| errors::nothing_to_choose(it.span(0)))?;
    let index = usize::try_from(it.random.up_to(most as u64)).expect("it is an index");
    Ok(list.items[index].clone())
}
