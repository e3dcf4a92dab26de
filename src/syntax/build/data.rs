//! Builds the data lines.

use super::{Builder, Built, Parts};
use crate::solvers::tournament::Move;
use crate::syntax::data::{
    ActionSyntax, Data, Name, OrderLine, Player, Side, Spanned, TankLine, Terminator,
};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn data(self, pair: &Pair) -> Built<Data<'static>> {
        let mut parts = Parts::of(pair.clone());
        Ok(match pair.as_rule() {
            Rule::end_of_input => Data::Terminator(self.field(pair, Terminator::EndOfInput)),
            Rule::zero => Data::Terminator(self.field(pair, Terminator::Zero)),
            Rule::header => {
                Data::pair([self.count(&parts.required())?, self.count(&parts.required())?])
            }
            Rule::tank => Data::Tank(TankLine {
                name: self.name_field(&parts.required())?,
                x: self.integer_field(&parts.required())?,
                y: self.integer_field(&parts.required())?,
                facing: self.integer_field(&parts.required())?,
            }),
            Rule::rps_match => Data::Match([self.side(&mut parts)?, self.side(&mut parts)?]),
            Rule::order => Data::Order(OrderLine {
                time: parts
                    .take_if(Rule::integer)
                    .map(|time| self.integer_field(&time))
                    .transpose()?,
                tank: self.name_field(&parts.required())?,
                actions: parts.map(|action| self.plain_action(&action)).collect::<Built<_>>()?,
            }),
            rule => unreachable!("{rule:?} is not a data line"),
        })
    }

    pub(in crate::syntax) fn plain_action(
        self,
        pair: &Pair,
    ) -> Built<Spanned<ActionSyntax<Spanned<i64>>>> {
        self.action(pair, |angle| self.integer_field(&angle))
    }

    pub(super) fn action<'p, Angle>(
        self,
        pair: &Pair<'p>,
        angle: impl FnOnce(Pair<'p>) -> Built<Angle>,
    ) -> Built<Spanned<ActionSyntax<Angle>>> {
        let action = match ActionSyntax::named(pair.as_str().as_bytes()) {
            Some(plain) => plain,
            None => ActionSyntax::Turn(angle(Parts::of(pair.clone()).required())?),
        };
        Ok(self.field(pair, action))
    }

    fn side(self, parts: &mut Parts) -> Built<Side<'static>> {
        let (player, shows) = (parts.required(), parts.required());
        let value = match player.as_rule() {
            Rule::integer => Player::Number(self.integer(&player)?),
            _ => Player::Name(self.name(&player)?.to_owned().into()),
        };
        let known = Move::named(shows.as_str()).expect("the grammar lists the moves");
        Ok(Side { player: self.field(&player, value), shows: self.field(&shows, known) })
    }

    fn count(self, pair: &Pair) -> Built<Spanned<u64>> {
        Ok(self.field(pair, self.integer(pair)?.unsigned_abs()))
    }

    fn integer_field(self, pair: &Pair) -> Built<Spanned<i64>> {
        Ok(self.field(pair, self.integer(pair)?))
    }

    fn name_field(self, pair: &Pair) -> Built<Name<'static>> {
        Ok(self.field(pair, self.name(pair)?.to_owned().into()))
    }
}
