//! Builds expressions. A level of precedence with one operand leaves no node.

use super::{Builder, Built, Parts, range, too_large};
use crate::syntax::ast::{
    Call, CallTarget, Comparator, Expr, ExprKind, Operator, Selector, TextPart,
};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn expression(self, pair: Pair) -> Built<Expr> {
        let pair = innermost(pair);
        let span = self.span(&pair);
        let mut parts = Parts::of(pair.clone());
        let kind = match pair.as_rule() {
            Rule::expression => ExprKind::Or(self.operands(parts)?),
            Rule::conjunction => ExprKind::And(self.operands(parts)?),
            Rule::negation => self.negation(parts)?,
            Rule::sum | Rule::product => self.arithmetic(parts)?,
            Rule::operand | Rule::member => self.operand(&pair, parts)?,
            Rule::group => self.expression(parts.take())?.kind,
            Rule::number | Rule::integer => ExprKind::Integer(self.integer(&pair)?),
            Rule::boolean => ExprKind::Boolean(pair.as_str().eq_ignore_ascii_case("TRUE")),
            Rule::word | Rule::bare_field => ExprKind::Word(self.name(&pair)?.into()),
            Rule::variable => self
                .variable(pair)
                .map(|variable| ExprKind::Variable(variable.name, variable.id))?,
            Rule::list => self.list(parts)?,
            Rule::call => ExprKind::Call(Box::new(self.call(pair)?)),
            Rule::text => self.text(parts)?,
            rule => unreachable!("{rule:?} is not an expression"),
        };
        Ok(Expr { span, kind })
    }

    pub(super) fn call(self, pair: Pair) -> Built<Call> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let callee = Parts::of(parts.take()).take();
        let name_span = self.span(&callee);
        let (name, target) = match callee.as_rule() {
            Rule::variable => (Parts::of(callee).take(), CallTarget::Variable),
            _ => (callee, CallTarget::Function),
        };
        let (name, id) = (self.name(&name)?.into(), self.next_name());
        Ok(Call { span, name, name_span, id, target, arguments: self.all(parts)? })
    }

    /// The key of an `[index]` or of a `.name`.
    pub(super) fn key(self, pair: Pair) -> Built<Expr> {
        let inner = Parts::of(pair).take();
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
        if !parts.0.clone().take(2).any(|part| part.as_rule() == Rule::colon) {
            return self.all(parts).map(ExprKind::List);
        }
        let mut values =
            parts.0.filter(|part| part.as_rule() != Rule::colon).map(|part| self.expression(part));
        let entries = std::iter::from_fn(|| values.next().zip(values.next()));
        entries.map(|(key, value)| Ok([key?, value?])).collect::<Built<_>>().map(ExprKind::Map)
    }

    fn all(self, parts: Parts) -> Built<Vec<Expr>> {
        parts.0.map(|part| self.expression(part)).collect()
    }

    /// The operands between `AND`s or `OR`s.
    fn operands(self, parts: Parts) -> Built<Vec<Expr>> {
        parts.0.step_by(2).map(|operand| self.expression(operand)).collect()
    }

    fn negation(self, mut parts: Parts) -> Built<ExprKind> {
        let nots = std::iter::from_fn(|| parts.take_if(Rule::NOT)).count();
        let mut operand = self.expression(parts.take())?;
        if let Some(symbol) = parts.take_if(Rule::comparator) {
            let comparator = match Comparator::ALL
                .into_iter()
                .find(|comparator| comparator.symbol() == symbol.as_str())
            {
                Some(comparator) => comparator,
                None if symbol.into_inner().len() == 1 => Comparator::In,
                None => Comparator::NotIn,
            };
            let right = self.expression(parts.take())?;
            let span = operand.span.through(&right.span);
            operand =
                Expr { span, kind: ExprKind::Compare(comparator, Box::new([operand, right])) };
        }
        Ok(if nots == 0 { operand.kind } else { ExprKind::Not(nots, Box::new(operand)) })
    }

    fn arithmetic(self, mut parts: Parts) -> Built<ExprKind> {
        let first = Box::new(self.expression(parts.take())?);
        let mut rest = Vec::new();
        while let Some(symbol) = parts.0.next() {
            let operator =
                Operator::ALL.into_iter().find(|operator| operator.symbol() == symbol.as_str());
            let operator = operator.expect("the grammar lists the operators");
            rest.push((operator, self.expression(parts.take())?));
        }
        Ok(ExprKind::Arithmetic(first, rest))
    }

    fn operand(self, whole: &Pair, mut parts: Parts) -> Built<ExprKind> {
        let minuses = std::iter::from_fn(|| parts.take_if(Rule::minus)).count();
        let primary = parts.take();
        if minuses == 1 && primary.as_rule() == Rule::number && parts.0.peek().is_none() {
            // The most negative integer has no positive twin to be negated.
            let magnitude = primary.as_str().parse().ok();
            let negative = magnitude.and_then(|magnitude| 0i64.checked_sub_unsigned(magnitude));
            return negative.map(ExprKind::Integer).ok_or_else(|| too_large(self.span(whole)));
        }
        let span = self.line.span(range(&primary).start..range(whole).end);
        let mut operand = self.expression(primary)?;
        if parts.0.peek().is_some() {
            let indices = parts.0.map(|selector| self.selector(selector));
            let kind = ExprKind::Index(Box::new(operand), indices.collect::<Built<_>>()?);
            operand = Expr { span, kind };
        }
        Ok(if minuses == 0 { operand.kind } else { ExprKind::Negate(minuses, Box::new(operand)) })
    }

    fn text(self, parts: Parts) -> Built<ExprKind> {
        let (mut template, mut literal) = (Vec::new(), String::new());
        for part in parts.0 {
            match (part.as_rule(), part.as_str()) {
                (Rule::interpolation, _) => template.extend([
                    TextPart::Literal(std::mem::take(&mut literal)),
                    TextPart::Value(self.expression(Parts::of(part).take())?),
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

/// Passes down through the levels of precedence that hold no operator.
fn innermost(mut pair: Pair) -> Pair {
    use Rule::{conjunction, expression, negation, operand, product, sum};
    while [expression, conjunction, negation, sum, product, operand].contains(&pair.as_rule()) {
        let mut parts = Parts::of(pair.clone());
        if parts.0.len() > 1 {
            break;
        }
        pair = parts.take();
    }
    pair
}
