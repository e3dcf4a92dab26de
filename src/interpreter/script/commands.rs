//! The statements that act on cases: their fields are evaluated, and the cases do the rest.

use super::errors;
use super::machine::Machine;
use super::value::Value;
use crate::diagnostic::Span;
use crate::interpreter::Fault;
use crate::interpreter::cases::Site;
use crate::solvers::tournament::Move;
use crate::syntax::{
    Data, Deed, Expr, Field, Name, Order, Player, Side, Statement, StatementKind, TankLine,
    check_name,
};

impl Machine<'_> {
    pub(super) fn command(
        &mut self,
        Statement { span, kind, .. }: &Statement,
    ) -> Result<(), Fault> {
        let site = Site::computed(span);
        match kind {
            StatementKind::Data(data) => {
                self.cases.run_data(data, Site::plain(&span.line, span.extent), self.sink)
            }
            StatementKind::Start(_) => self.cases.start_message(span, self.sink),
            StatementKind::End(closing) => self.cases.end(span, *closing, self.sink),
            StatementKind::Battle => self.cases.open_battle(span, self.sink),
            StatementKind::Tournament(players) => {
                let players = players.as_ref().map(|players| self.number(players)).transpose()?;
                self.cases.open_tournament(span, players, self.sink)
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
                self.cases.run_data(&Data::Tank(tank), site, self.sink)
            }
            StatementKind::Match(fields) => {
                let sides =
                    [self.side(&fields[0], &fields[1])?, self.side(&fields[2], &fields[3])?];
                self.cases.run_data(&Data::Match(sides), site, self.sink)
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

    fn order(&mut self, order: &Order, span: &Span) -> Result<(), Fault> {
        let time = order.time.as_ref().map(|time| self.number(time)).transpose()?;
        let name = self.name(&order.tank)?;
        let tank = self.cases.address(time, &name, Site::computed(span), self.sink)?;
        for Field { value, extent } in &order.deeds {
            let value = match value {
                Deed::Move => Deed::Move,
                Deed::Stop => Deed::Stop,
                Deed::Shoot => Deed::Shoot,
                Deed::Turn(angle) => Deed::Turn(self.angle(angle)?),
            };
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
                .ok_or_else(|| errors::unknown_move(&shows.span, &text.string))?,
            other => return Err(errors::wrong_type(&shows.span, "a move", &other).into()),
        };
        Ok(Side { player: field(player, who), shows: field(shows, known) })
    }

    fn number(&mut self, expression: &Expr) -> Result<Field<i64>, Fault> {
        Ok(field(expression, self.integer(expression)?))
    }

    fn angle(&mut self, expression: &Expr) -> Result<Field<i64>, Fault> {
        match self.evaluate(expression)? {
            Value::Integer(degrees) => Ok(field(expression, degrees)),
            other => Err(errors::not_an_angle(&expression.span, &other).into()),
        }
    }

    fn name(&mut self, expression: &Expr) -> Result<Name<'static>, Fault> {
        match self.evaluate(expression)? {
            Value::Text(name) => Ok(field(expression, name.string.clone().into())),
            other => Err(errors::wrong_type(&expression.span, "a tank's name", &other).into()),
        }
    }
}

fn field<T>(expression: &Expr, value: T) -> Field<T> {
    Field { value, extent: expression.span.extent }
}
