//! The statements that act on cases: their fields are evaluated, and the cases do the rest.

use super::errors;
use super::machine::Machine;
use super::value::Value;
use crate::cases::{CaseLine, unknown_move};
use crate::diagnostic::Span;
use crate::interpreter::sink::Fault;
use crate::solvers::tournament::Move;
use crate::syntax::{
    Data, Expr, Field, Game, Name, Order, Player, Side, Statement, StatementKind, TankLine,
    check_name,
};

impl Machine<'_> {
    pub(super) fn command(
        &mut self,
        Statement { span, kind, .. }: &Statement,
    ) -> Result<(), Fault> {
        match kind {
            StatementKind::Data(data) => self.data(data, span),
            StatementKind::Start(_) => self.cases.statement(CaseLine::Start, span, self.sink),
            StatementKind::End(closing) => self.cases.end(*closing, span, self.sink),
            StatementKind::Battle => {
                self.cases.statement(CaseLine::Open(Game::Battle), span, self.sink)
            }
            StatementKind::Tournament(players) => {
                let players = players.as_ref().map(|players| self.number(players)).transpose()?;
                self.cases.open_tournament(players, span, self.sink)
            }
            StatementKind::Tank(fields) => {
                let [name, x, y, facing] = &**fields;
                let name = self.name(name)?;
                // It must be a name that could have been typed, or it could not be exported.
                check_name(&name.value, &fields[0].span)?;
                let tank = TankLine {
                    name,
                    x: self.number(x)?,
                    y: self.number(y)?,
                    facing: self.number(facing)?,
                };
                self.data(&Data::Tank(tank), span)
            }
            StatementKind::Match(fields) => {
                let sides =
                    [self.side(&fields[0], &fields[1])?, self.side(&fields[2], &fields[3])?];
                self.data(&Data::Match(sides), span)
            }
            StatementKind::Order(order) => self.order(order, span),
            StatementKind::Wait(seconds) => {
                let seconds = self.number(seconds)?;
                self.cases.wait(seconds, span, self.sink)
            }
            // The runner reads an `INCLUDE`'s file, and the other statements are the machine's own.
            _ => Ok(()),
        }
    }

    fn data(&mut self, data: &Data, span: &Span) -> Result<(), Fault> {
        self.cases.data(data, &span.line, span.extent, self.sink)
    }

    fn order(&mut self, order: &Order, span: &Span) -> Result<(), Fault> {
        let time = order.time.as_ref().map(|time| self.number(time)).transpose()?;
        let name = self.name(&order.tank)?;
        let tank = self.cases.address(time, &name, span, self.sink)?;
        for Field { value, extent } in &order.actions {
            let value = value.try_map(|angle| self.angle(angle))?;
            self.cases.command(tank, Field { value, extent: *extent }, &span.line, self.sink)?;
        }
        Ok(())
    }

    fn side(&mut self, player: &Expr, shows: &Expr) -> Result<Side<'static>, Fault> {
        let who = match self.evaluate(player)? {
            Value::Integer(number) => Player::Number(number),
            Value::Text(name) => check_name(&name.string, &player.span)
                .map(|()| Player::Name(name.string.clone().into()))?,
            other => {
                return Err(
                    errors::wrong_type(&player.span, "a player's number or name", &other).into()
                );
            }
        };
        let known = match self.evaluate(shows)? {
            Value::Text(text) => Move::named(&text.string)
                .ok_or_else(|| unknown_move(&text.string, shows.span.clone()))?,
            other => return Err(errors::wrong_type(&shows.span, "a move", &other).into()),
        };
        Ok(Side { player: player.field(who), shows: shows.field(known) })
    }

    fn number(&mut self, expression: &Expr) -> Result<Field<i64>, Fault> {
        Ok(expression.field(self.integer(expression)?))
    }

    fn angle(&mut self, expression: &Expr) -> Result<Field<i64>, Fault> {
        match self.evaluate(expression)? {
            Value::Integer(degrees) => Ok(expression.field(degrees)),
            other => Err(errors::not_an_angle(&expression.span, &other).into()),
        }
    }

    fn name(&mut self, expression: &Expr) -> Result<Name<'static>, Fault> {
        match self.evaluate(expression)? {
            Value::Text(name) => Ok(expression.field(name.string.clone().into())),
            other => Err(errors::wrong_type(&expression.span, "a tank's name", &other).into()),
        }
    }
}
