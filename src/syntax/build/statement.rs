//! Builds statements. A block that is left open is built empty, and filled from later lines.

use std::rc::Rc;

use super::{Builder, Built, Parts};
use crate::diagnostic::Span;
use crate::solvers::caesar::{Cipher, Direction};
use crate::syntax::ast::{
    Assignment, Block, CipherChoice, Closing, Conditional, Expr, ExprKind, Function, Operator,
    Order, Pattern, Rounds, Statement, StatementKind,
};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(in crate::syntax) fn statement(self, pair: Pair) -> Built<Statement> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair.clone());
        let kind = match pair.as_rule() {
            Rule::computed_tank => StatementKind::Tank(self.four_fields(&mut parts)?),
            Rule::computed_match => StatementKind::Match(self.four_fields(&mut parts)?),
            Rule::computed_order => StatementKind::Order(Box::new(self.order(parts)?)),
            Rule::assignment => StatementKind::Assign(Box::new(self.assignment(parts)?)),
            Rule::unpacking => StatementKind::Unpack(
                self.pattern(parts.required())?,
                self.expression(parts.required())?,
            ),
            Rule::call => StatementKind::Call(self.call(pair)?),
            Rule::conditional => StatementKind::If(self.conditional(pair)?),
            Rule::end_of_input
            | Rule::zero
            | Rule::header
            | Rule::tank
            | Rule::rps_match
            | Rule::order => StatementKind::Data(self.data(&pair)?),
            _ => self.keyword_statement(parts.required().as_rule(), parts, &span)?,
        };
        Ok(Statement::new(span, kind))
    }

    fn keyword_statement(
        self,
        opening: Rule,
        mut parts: Parts,
        span: &Span,
    ) -> Built<StatementKind> {
        let optional =
            |mut parts: Parts| parts.next().map(|part| self.expression(part)).transpose();
        Ok(match opening {
            Rule::START => StatementKind::Start(self.cipher(parts)?),
            Rule::END if parts.take_if(Rule::QUIET).is_some() => StatementKind::End(Closing::Quiet),
            Rule::END => StatementKind::End(Closing::Print),
            Rule::BATTLE => StatementKind::Battle,
            Rule::DUEL => StatementKind::Duel,
            Rule::TOURNAMENT => StatementKind::Tournament(optional(parts)?),
            Rule::WAIT => StatementKind::Wait(self.expression(parts.required())?),
            Rule::BOT => StatementKind::Bot(
                self.expression(parts.required())?,
                self.expression(parts.required())?,
            ),
            Rule::LET => StatementKind::Let(
                self.pattern(parts.required())?,
                self.expression(parts.required())?,
            ),
            Rule::REPEAT | Rule::WHILE | Rule::FOR => {
                let rounds = self.rounds(opening, &mut parts)?;
                StatementKind::Loop(Box::new(rounds), self.block(parts.required())?)
            }
            Rule::BREAK => StatementKind::Break,
            Rule::CONTINUE => StatementKind::Continue,
            Rule::DEF => StatementKind::Def(Rc::new(self.function(parts)?)),
            Rule::RETURN => StatementKind::Return(optional(parts)?),
            Rule::PRINT => {
                let empty = || Expr { span: span.clone(), kind: ExprKind::Quoted("".into()) };
                StatementKind::Print(optional(parts)?.unwrap_or_else(empty))
            }
            Rule::EXPECT => {
                StatementKind::Expect(self.expression(parts.required())?, optional(parts)?)
            }
            Rule::IMAGINE => StatementKind::Imagine(self.block(parts.required())?),
            Rule::TEST => StatementKind::Test(
                self.expression(parts.required())?,
                self.block(parts.required())?,
            ),
            Rule::INCLUDE => StatementKind::Include(self.expression(parts.required())?),
            Rule::SEED => StatementKind::Seed(self.expression(parts.required())?),
            rule => unreachable!("{rule:?} starts no statement"),
        })
    }

    fn assignment(self, mut parts: Parts) -> Built<Assignment> {
        let variable = self.variable(parts.required())?;
        let keys =
            std::iter::from_fn(|| parts.take_if(Rule::index).or_else(|| parts.take_if(Rule::key)));
        let keys = keys.map(|key| self.key(key)).collect::<Built<_>>()?;
        let sign = parts.required().as_str().trim_end_matches('=');
        let operator = Operator::ALL.into_iter().find(|operator| operator.symbol() == sign);
        Ok(Assignment { variable, keys, operator, value: self.expression(parts.required())? })
    }

    fn pattern(self, pair: Pair) -> Built<Pattern> {
        if pair.as_rule() == Rule::variable {
            return self.variable(pair).map(Pattern::Variable);
        }
        let span = self.span(&pair);
        Ok(Pattern::List(
            span,
            pair.into_inner().map(|part| self.pattern(part)).collect::<Built<_>>()?,
        ))
    }

    fn cipher(self, mut parts: Parts) -> Built<CipherChoice> {
        if parts.take_if(Rule::CRACK).is_some() {
            return Ok(CipherChoice::Crack);
        }
        let direction =
            parts.take_if(Rule::ENCODE).map_or(Direction::Decode, |_| Direction::Encode);
        let shift = parts.take_after(Rule::SHIFT).map(|shift| self.integer(&shift)).transpose()?;
        Ok(CipherChoice::Given(Cipher { direction, shift: shift.unwrap_or(Cipher::CONTEST.shift) }))
    }

    fn four_fields(self, parts: &mut Parts) -> Built<Box<[Expr; 4]>> {
        let mut next = || self.expression(parts.required());
        Ok(Box::new([next()?, next()?, next()?, next()?]))
    }

    fn order(self, mut parts: Parts) -> Built<Order> {
        let time =
            (parts.clone().count() == 3).then(|| self.expression(parts.required())).transpose()?;
        let tank = self.expression(parts.required())?;
        let actions = parts
            .required()
            .into_inner()
            .map(|action| self.action(&action, |angle| self.expression(angle)));
        Ok(Order { time, tank, actions: actions.collect::<Built<_>>()? })
    }

    fn rounds(self, opening: Rule, parts: &mut Parts) -> Built<Rounds> {
        match opening {
            Rule::REPEAT => return Ok(Rounds::Repeat(self.expression(parts.required())?)),
            Rule::WHILE => return Ok(Rounds::While(self.expression(parts.required())?)),
            _ => {}
        }
        let pattern = self.pattern(parts.required())?;
        parts.take_if(Rule::IN);
        let first = self.expression(parts.required())?;
        let mut after =
            |marker| parts.take_after(marker).map(|part| self.expression(part)).transpose();
        Ok(match after(Rule::TO)? {
            Some(last) => Rounds::Range { pattern, first, last, step: after(Rule::STEP)? },
            None => Rounds::Each { pattern, list: first },
        })
    }

    fn function(self, mut parts: Parts) -> Built<Function> {
        let name = parts.required();
        let parameters = std::iter::from_fn(|| parts.take_if(Rule::variable));
        Ok(Function {
            name: self.name(&name)?.into(),
            span: self.span(&name),
            parameters: parameters
                .map(|parameter| self.variable(parameter))
                .collect::<Built<_>>()?,
            body: self.block(parts.required())?,
        })
    }

    /// The branches of an `IF`, or those that follow a `}`.
    pub(super) fn conditional(self, pair: Pair) -> Built<Conditional> {
        let parts = pair.into_inner().flat_map(|part| match part.as_rule() {
            Rule::else_chain => part.into_inner().collect(),
            _ => vec![part],
        });
        let (mut conditional, mut condition) = (Conditional::default(), None);
        for part in parts {
            match part.as_rule() {
                Rule::expression => condition = Some(self.expression(part)?),
                Rule::block => match condition.take() {
                    Some(condition) => conditional.branches.push((condition, self.block(part)?)),
                    None => conditional.otherwise = Some(self.block(part)?),
                },
                _ => {}
            }
        }
        Ok(conditional)
    }

    fn block(self, pair: Pair) -> Built<Block> {
        let statements = pair.into_inner().filter(|part| part.as_rule() != Rule::left_open);
        statements.map(|statement| self.statement(statement)).collect()
    }
}
