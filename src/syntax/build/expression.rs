//! Builds expressions, and gives the operators their precedence. A level with one operand leaves no node.

use super::{Builder, Built, Parts, too_large};
use crate::syntax::ast::{
    Call, CallTarget, Comparator, Expr, ExprKind, Operator, Selector, TextPart,
};
use crate::syntax::grammar::{Pair, Rule};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Connective {
    Or,
    And,
}

/// A level of precedence in arithmetic.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Sum,
    Product,
}

impl Connective {
    fn of(pair: &Pair) -> Self {
        if pair.as_str().starts_with(['O', 'o']) { Self::Or } else { Self::And }
    }
}

impl Level {
    /// The operator that the pair is, if it is one of this level.
    fn operator(self, pair: &Pair) -> Option<Operator> {
        let symbol = (pair.as_rule() == Rule::operator).then(|| &pair.as_str()[..1])?;
        let operator = Operator::ALL.into_iter().find(|it| it.symbol() == symbol)?;
        let is_sum = matches!(operator, Operator::Add | Operator::Subtract);
        (is_sum == (self == Self::Sum)).then_some(operator)
    }
}

fn is_selector(pair: &Pair) -> bool {
    matches!(pair.as_rule(), Rule::selector | Rule::index | Rule::key)
}

impl Builder<'_> {
    pub(super) fn expression(self, pair: Pair) -> Built<Expr> {
        match pair.as_rule() {
            Rule::expression => self.connected(&mut Parts::of(pair), Connective::Or),
            Rule::member => self.operand(&mut Parts::of(pair)),
            _ => self.primary(pair),
        }
    }

    fn primary(self, pair: Pair) -> Built<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::group => self.expression(Parts::of(pair).required())?.kind,
            Rule::number | Rule::integer => ExprKind::Integer(self.integer(&pair)?),
            Rule::boolean => ExprKind::Boolean(pair.as_str().eq_ignore_ascii_case("TRUE")),
            Rule::word | Rule::bare_field => ExprKind::Word(self.name(&pair)?.into()),
            Rule::variable => self
                .variable(pair)
                .map(|variable| ExprKind::Variable(variable.name, variable.id))?,
            Rule::list => self.list(Parts::of(pair))?,
            Rule::call => ExprKind::Call(Box::new(self.call(pair)?)),
            Rule::text => self.text(Parts::of(pair))?,
            rule => unreachable!("{rule:?} is not an expression"),
        };
        Ok(Expr { span, kind })
    }

    pub(super) fn call(self, pair: Pair) -> Built<Call> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let callee = Parts::of(parts.required()).required();
        let name_span = self.span(&callee);
        let (name, target) = match callee.as_rule() {
            Rule::variable => (Parts::of(callee).required(), CallTarget::Variable),
            _ => (callee, CallTarget::Function),
        };
        let (name, id) = (self.name(&name)?.into(), self.next_name());
        Ok(Call { span, name, name_span, id, target, arguments: self.all(parts)? })
    }

    /// The key of an `[index]` or of a `.name`.
    pub(super) fn key(self, pair: Pair) -> Built<Expr> {
        let inner = Parts::of(pair).required();
        if inner.as_rule() != Rule::name {
            return self.expression(inner);
        }
        Ok(Expr { span: self.span(&inner), kind: ExprKind::Quoted(self.name(&inner)?.into()) })
    }

    fn selector(self, pair: Pair) -> Built<Selector> {
        let last = pair.clone().into_inner().nth(2);
        let first = self.key(pair)?;
        Ok(match last {
            Some(last) => Selector::Slice([first, self.expression(last)?]),
            None => Selector::Item(first),
        })
    }

    fn list(self, parts: Parts) -> Built<ExprKind> {
        if !parts.clone().take(2).any(|part| part.as_rule() == Rule::colon) {
            return self.all(parts).map(ExprKind::List);
        }
        let mut values =
            parts.filter(|part| part.as_rule() != Rule::colon).map(|part| self.expression(part));
        let entries = std::iter::from_fn(|| values.next().zip(values.next()));
        entries.map(|(key, value)| Ok([key?, value?])).collect::<Built<_>>().map(ExprKind::Map)
    }

    fn all(self, parts: Parts) -> Built<Vec<Expr>> {
        parts.map(|part| self.expression(part)).collect()
    }

    /// Reads the conditions between `OR`s, or between `AND`s.
    fn connected(self, parts: &mut Parts, connective: Connective) -> Built<Expr> {
        let item = |parts: &mut Parts| match connective {
            Connective::Or => self.connected(parts, Connective::And),
            Connective::And => self.condition(parts),
        };
        let is_next =
            |next: &Pair| next.as_rule() == Rule::connective && Connective::of(next) == connective;
        let first = item(parts)?;
        if parts.peek().is_none_or(|next| !is_next(next)) {
            return Ok(first);
        }
        let mut items = vec![first];
        while parts.take_when(is_next).is_some() {
            items.push(item(parts)?);
        }
        let span = items[0].span.through(&items[items.len() - 1].span);
        let kind = match connective {
            Connective::Or => ExprKind::Or(items),
            Connective::And => ExprKind::And(items),
        };
        Ok(Expr { span, kind })
    }

    fn condition(self, parts: &mut Parts) -> Built<Expr> {
        let first_not = parts.take_if(Rule::NOT);
        let more_nots = std::iter::from_fn(|| parts.take_if(Rule::NOT)).count();
        let mut operand = self.arithmetic(parts, Level::Sum)?;
        if let Some(symbol) = parts.take_if(Rule::comparator) {
            let comparator =
                match Comparator::ALL.into_iter().find(|it| it.symbol() == symbol.as_str()) {
                    Some(comparator) => comparator,
                    None if symbol.into_inner().is_empty() => Comparator::In,
                    None => Comparator::NotIn,
                };
            let right = self.arithmetic(parts, Level::Sum)?;
            let span = operand.span.through(&right.span);
            operand =
                Expr { span, kind: ExprKind::Compare(comparator, Box::new([operand, right])) };
        }
        let Some(first_not) = first_not else { return Ok(operand) };
        let span = self.span(&first_not).through(&operand.span);
        Ok(Expr { span, kind: ExprKind::Not(1 + more_nots, Box::new(operand)) })
    }

    fn arithmetic(self, parts: &mut Parts, level: Level) -> Built<Expr> {
        let item = |parts: &mut Parts| match level {
            Level::Sum => self.arithmetic(parts, Level::Product),
            Level::Product => self.operand(parts),
        };
        let (first, mut rest) = (item(parts)?, Vec::new());
        while let Some(operator) = parts.peek().and_then(|next| level.operator(next)) {
            parts.required();
            rest.push((operator, item(parts)?));
        }
        let Some((_, last)) = rest.last() else { return Ok(first) };
        let span = first.span.through(&last.span);
        Ok(Expr { span, kind: ExprKind::Arithmetic(Box::new(first), rest) })
    }

    /// Reads a primary with the minus signs before it and the selectors after it.
    fn operand(self, parts: &mut Parts) -> Built<Expr> {
        let Some(first_minus) = parts.take_if(Rule::minus) else {
            let primary = self.primary(parts.required())?;
            return self.with_selectors(primary, parts);
        };
        let minuses = 1 + std::iter::from_fn(|| parts.take_if(Rule::minus)).count();
        let (start, primary) = (self.span(&first_minus), parts.required());
        if minuses == 1
            && primary.as_rule() == Rule::number
            && !parts.peek().is_some_and(is_selector)
        {
            // The most negative integer has no positive twin to be negated.
            let (span, magnitude) =
                (start.through(&self.span(&primary)), primary.as_str().parse().ok());
            return match magnitude.and_then(|magnitude| 0i64.checked_sub_unsigned(magnitude)) {
                Some(negative) => Ok(Expr { span, kind: ExprKind::Integer(negative) }),
                None => Err(too_large(span)),
            };
        }
        let operand = self.with_selectors(self.primary(primary)?, parts)?;
        let span = start.through(&operand.span);
        Ok(Expr { span, kind: ExprKind::Negate(minuses, Box::new(operand)) })
    }

    fn with_selectors(self, primary: Expr, parts: &mut Parts) -> Built<Expr> {
        let (mut selectors, mut end) = (Vec::new(), None);
        while let Some(selector) = parts.take_when(is_selector) {
            end = Some(self.span(&selector));
            selectors.push(self.selector(selector)?);
        }
        let Some(end) = end else { return Ok(primary) };
        let span = primary.span.through(&end);
        Ok(Expr { span, kind: ExprKind::Index(Box::new(primary), selectors) })
    }

    fn text(self, parts: Parts) -> Built<ExprKind> {
        let (mut template, mut literal) = (Vec::new(), String::new());
        for part in parts {
            match (part.as_rule(), part.as_str()) {
                (Rule::interpolation, _) => template.extend([
                    TextPart::Literal(std::mem::take(&mut literal)),
                    TextPart::Value(self.expression(Parts::of(part).required())?),
                ]),
                (Rule::escape, "\\n") => literal.push('\n'),
                (Rule::escape, "\\t") => literal.push('\t'),
                (Rule::escape, escape) => literal.push_str(&escape[1..]),
                (_, characters) => literal.push_str(characters),
            }
        }
        if template.is_empty() {
            return Ok(ExprKind::Quoted(literal.into()));
        }
        template.push(TextPart::Literal(literal));
        Ok(ExprKind::Template(template))
    }
}
