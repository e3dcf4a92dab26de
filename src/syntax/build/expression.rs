//! Builds expressions, and gives the operators their precedence. A level with one operand leaves no node.

use super::{Builder, Built, Parts, too_large};
use crate::syntax::ast::{
    Call, CallTarget, Comparator, Expr, ExprKind, Operator, Selector, TextPart,
};
use crate::syntax::grammar::{Pair, Rule};

/// Takes the next part if it is an arithmetic operator.
fn take_operator(parts: &mut Parts) -> Option<Operator> {
    let symbol = parts.take_if(Rule::operator)?.as_str();
    Operator::ALL.into_iter().find(|operator| operator.symbol() == symbol)
}

/// Joins operands that have one precedence.
fn chain(first: Expr, rest: Vec<(Operator, Expr)>) -> Expr {
    let Some((_, last)) = rest.last() else { return first };
    Expr { span: first.span.through(&last.span), kind: ExprKind::Arithmetic(Box::new(first), rest) }
}

/// Joins one or more conditions.
fn connect(mut conditions: Vec<Expr>, kind: fn(Vec<Expr>) -> ExprKind) -> Expr {
    match &conditions[..] {
        [first, .., last] => Expr { span: first.span.through(&last.span), kind: kind(conditions) },
        _ => conditions.swap_remove(0),
    }
}

fn is_selector(pair: &Pair) -> bool {
    matches!(pair.as_rule(), Rule::selector | Rule::index | Rule::key)
}

impl Builder<'_> {
    pub(super) fn expression(self, pair: Pair) -> Built<Expr> {
        match pair.as_rule() {
            Rule::expression => self.row(&mut Parts::of(pair)),
            Rule::member => self.operand(&mut Parts::of(pair)),
            _ => self.primary(pair),
        }
    }

    fn primary(self, pair: Pair) -> Built<Expr> {
        let span = self.exact_span(pair.as_span());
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
        let span = self.exact_span(pair.as_span());
        let mut parts = Parts::of(pair);
        let callee = Parts::of(parts.required()).required();
        let name_span = self.exact_span(callee.as_span());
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

    /// Reads conditions and the connectives between them. `AND` binds more tightly than `OR`.
    fn row(self, parts: &mut Parts) -> Built<Expr> {
        let first = self.condition(parts);
        if parts.peek().is_none() {
            return first;
        }
        let (mut alternatives, mut conditions) = (Vec::new(), vec![first?]);
        while let Some(connective) = parts.next() {
            if connective.as_str().starts_with(['O', 'o']) {
                alternatives.push(connect(std::mem::take(&mut conditions), ExprKind::And));
            }
            conditions.push(self.condition(parts)?);
        }
        alternatives.push(connect(conditions, ExprKind::And));
        Ok(connect(alternatives, ExprKind::Or))
    }

    fn condition(self, parts: &mut Parts) -> Built<Expr> {
        let first_not = parts.take_if(Rule::NOT);
        let more_nots = std::iter::from_fn(|| parts.take_if(Rule::NOT)).count();
        let mut operand = self.sum(parts)?;
        if let Some(symbol) = parts.take_if(Rule::comparator) {
            let comparator =
                match Comparator::ALL.into_iter().find(|known| known.symbol() == symbol.as_str()) {
                    Some(comparator) => comparator,
                    None if symbol.into_inner().is_empty() => Comparator::In,
                    None => Comparator::NotIn,
                };
            let right = self.sum(parts)?;
            let span = operand.span.through(&right.span);
            operand =
                Expr { span, kind: ExprKind::Compare(comparator, Box::new([operand, right])) };
        }
        let Some(first_not) = first_not else { return Ok(operand) };
        let span = self.span(&first_not).through(&operand.span);
        Ok(Expr { span, kind: ExprKind::Not(1 + more_nots, Box::new(operand)) })
    }

    fn sum(self, parts: &mut Parts) -> Built<Expr> {
        let ((first, mut next), mut rest) = (self.product(parts)?, Vec::new());
        while let Some(operator) = next {
            let term;
            (term, next) = self.product(parts)?;
            rest.push((operator, term));
        }
        Ok(chain(first, rest))
    }

    /// Also gives the `+` or `-` that ends the product.
    fn product(self, parts: &mut Parts) -> Built<(Expr, Option<Operator>)> {
        let (first, mut rest) = (self.operand(parts)?, Vec::new());
        loop {
            match take_operator(parts) {
                next @ (None | Some(Operator::Add | Operator::Subtract)) => {
                    return Ok((chain(first, rest), next));
                }
                Some(operator) => rest.push((operator, self.operand(parts)?)),
            }
        }
    }

    /// Reads a primary with the minus signs before it and the selectors after it.
    fn operand(self, parts: &mut Parts) -> Built<Expr> {
        let Some(first_minus) = parts.take_if(Rule::minus) else {
            let primary = self.primary(parts.required());
            return if parts.peek().is_some_and(is_selector) {
                self.with_selectors(primary?, parts)
            } else {
                primary
            };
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
