//! Evaluates expressions.

#![expect(clippy::inline_always, reason = "a call costs more than a simple operand does")]

use std::fmt::Write;
use std::rc::Rc;

use smallvec::SmallVec;

use super::machine::Machine;
use super::memory::{self, Weight};
use super::value::{Excess, Limited, List, Value};
use super::{errors, operators};
use crate::diagnostic::Span;
use crate::interpreter::sink::Fault;
use crate::syntax::{Comparator, Expr, ExprKind, NameId, Operator, TEXT_LIMIT, TextPart};

impl Machine<'_> {
    /// Inlined, so that the commonest operands cost no call.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, expression: &Expr) -> Result<Value, Fault> {
        if let Some(integer) = self.simple_integer(expression) {
            return Ok(Value::Integer(integer));
        }
        match &expression.kind {
            ExprKind::Call(call) => self.call(call)?.ok_or_else(|| errors::no_value(call).into()),
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest, None),
            _ => self.other(expression),
        }
    }

    /// The value of `1`, `$n` or `$n - 1`, if it is an integer. This has no effects and no errors,
    /// so what it declines is simply evaluated in full.
    #[inline(always)]
    fn simple_integer(&mut self, expression: &Expr) -> Option<i64> {
        match &expression.kind {
            ExprKind::Arithmetic(first, rest) => {
                let [(operator, second)] = &rest[..] else { return None };
                operators::apply(*operator, self.plain_integer(first)?, self.plain_integer(second)?)
            }
            _ => self.plain_integer(expression),
        }
    }

    #[inline(always)]
    fn plain_integer(&mut self, expression: &Expr) -> Option<i64> {
        match expression.kind {
            ExprKind::Integer(integer) => Some(integer),
            ExprKind::Variable(_, slot) => match *self.slot(slot) {
                Value::Integer(integer) => Some(integer),
                _ => None,
            },
            _ => None,
        }
    }

    #[inline]
    pub(super) fn integer(&mut self, expression: &Expr) -> Result<i64, Fault> {
        match self.evaluate(expression)? {
            Value::Integer(integer) => Ok(integer),
            other => Err(errors::wrong_type(&expression.span, "an integer", &other).into()),
        }
    }

    #[inline(always)]
    pub(super) fn truth(&mut self, condition: &Expr) -> Result<bool, Fault> {
        if let ExprKind::Compare(comparator, sides) = &condition.kind
            && let Some(left) = self.plain_integer(&sides[0])
            && let Some(right) = self.plain_integer(&sides[1])
        {
            return Ok(operators::holds(*comparator, left, right));
        }
        self.any_truth(condition)
    }

    fn any_truth(&mut self, condition: &Expr) -> Result<bool, Fault> {
        match self.evaluate(condition)? {
            Value::True => Ok(true),
            Value::False => Ok(false),
            other => Err(errors::not_a_condition(&condition.span, &other).into()),
        }
    }

    pub(super) fn list(&mut self, expression: &Expr) -> Result<Rc<List>, Fault> {
        match self.evaluate(expression)? {
            Value::List(list) => Ok(list),
            other => Err(errors::wrong_type(&expression.span, "a list", &other).into()),
        }
    }

    #[inline(never)]
    fn other(&mut self, expression: &Expr) -> Result<Value, Fault> {
        let span = &expression.span;
        let within_limits =
            |value: Result<_, _>| value.map_err(|excess| errors::excess(excess, span).into());
        match &expression.kind {
            ExprKind::Boolean(truth) => Ok(Value::from(*truth)),
            ExprKind::Word(word) | ExprKind::Quoted(word) => within_limits(Value::text(&**word)),
            ExprKind::Template(parts) => within_limits(Value::text(self.interpolate(parts, span)?)),
            ExprKind::List(items) => within_limits(Value::list(self.items(items)?)),
            ExprKind::Index(list, indices) => self.index(list, indices),
            ExprKind::Negate(times, operand) => {
                let integer = self.integer(operand)?;
                let negated = integer
                    .checked_neg()
                    .ok_or_else(|| errors::overflow(span, &format!("-({integer})")))?;
                Ok(Value::Integer(if times % 2 == 1 { negated } else { integer }))
            }
            ExprKind::Not(times, operand) => {
                Ok(Value::from(self.truth(operand)? != (times % 2 == 1)))
            }
            ExprKind::Compare(comparator, sides) => {
                self.compare(*comparator, sides).map(Value::from)
            }
            ExprKind::And(operands) => {
                self.any_is(false, operands).map(|found| Value::from(!found))
            }
            ExprKind::Or(operands) => self.any_is(true, operands).map(Value::from),
            ExprKind::Variable(_, slot) => Ok(self.slot(*slot).clone()),
            ExprKind::Integer(_) | ExprKind::Arithmetic(..) | ExprKind::Call(_) => {
                self.evaluate(expression)
            }
        }
    }

    fn items(&mut self, items: &[Expr]) -> Result<SmallVec<[Value; 2]>, Fault> {
        let mut values = SmallVec::with_capacity(items.len());
        for item in items {
            values.push(self.evaluate(item)?);
        }
        Ok(values)
    }

    /// Stops at the first operand with the deciding value.
    fn any_is(&mut self, deciding: bool, operands: &[Expr]) -> Result<bool, Fault> {
        for operand in operands {
            if self.truth(operand)? == deciding {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn compare(&mut self, comparator: Comparator, sides: &[Expr; 2]) -> Result<bool, Fault> {
        let (left, right) = (self.evaluate(&sides[0])?, self.evaluate(&sides[1])?);
        Ok(operators::compare(comparator, [&left, &right], sides)?)
    }

    /// `target` is the variable that the result is about to replace.
    pub(super) fn arithmetic(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
        target: Option<NameId>,
    ) -> Result<Value, Fault> {
        let mut total = match self.evaluate(first)? {
            Value::Integer(integer) => integer,
            other => return self.join(other, first, rest, target),
        };
        for (operator, operand) in rest {
            let span = || first.span.through(&operand.span);
            total = match self.evaluate(operand)? {
                Value::Integer(right) => {
                    operators::apply(*operator, total, right).ok_or_else(|| {
                        errors::arithmetic(&span(), &operand.span, total, *operator, right)
                    })?
                }
                other => {
                    return Err(errors::operands(
                        &span(),
                        &Value::Integer(total),
                        *operator,
                        &other,
                    )
                    .into());
                }
            };
        }
        Ok(Value::Integer(total))
    }

    /// Joins the tail first and then empties the target, so `$l = $l + [$i]` appends in place.
    #[inline(never)]
    fn join(
        &mut self,
        mut head: Value,
        first: &Expr,
        rest: &[(Operator, Expr)],
        target: Option<NameId>,
    ) -> Result<Value, Fault> {
        if let (Value::List(list), [(Operator::Add, Expr { kind: ExprKind::List(items), span })]) =
            (&mut head, rest)
            && let [item] = &items[..]
        {
            // The usual way to append, which need not build a list of one.
            let item = self.evaluate(item)?;
            self.vacate(target);
            Rc::make_mut(list)
                .append([item])
                .map_err(|excess| errors::excess(excess, &first.span.through(span)))?;
            return Ok(head);
        }
        let mut tail: Option<Value> = None;
        for (operator, operand) in rest {
            let (value, span) = (self.evaluate(operand)?, || first.span.through(&operand.span));
            if *operator != Operator::Add
                || !head.has_type_of(&value)
                || matches!(head, Value::True | Value::False)
            {
                return Err(errors::operands(&span(), &head, *operator, &value).into());
            }
            match &mut tail {
                Some(tail) => {
                    tail.join(&value).map_err(|excess| errors::excess(excess, &span()))?;
                }
                None => tail = Some(value),
            }
        }
        self.vacate(target);
        if let (Some(tail), Some((_, last))) = (tail, rest.last()) {
            head.join(&tail)
                .map_err(|excess| errors::excess(excess, &first.span.through(&last.span)))?;
        }
        Ok(head)
    }

    fn vacate(&mut self, slot: Option<NameId>) {
        if let Some(slot) = slot {
            *self.slot(slot) = Value::VACANT;
        }
    }

    fn index(&mut self, list: &Expr, indices: &[Expr]) -> Result<Value, Fault> {
        let mut value = self.evaluate(list)?;
        for index in indices {
            let Value::List(items) = &value else {
                return Err(errors::not_indexable(&list.span.through(&index.span), &value).into());
            };
            let (position, items) = (self.integer(index)?, &items.items);
            let item = usize::try_from(position).ok().and_then(|position| items.get(position));
            value = item
                .ok_or_else(|| errors::out_of_range(&index.span, position, items.len()))?
                .clone();
        }
        Ok(value)
    }

    fn interpolate(&mut self, parts: &[TextPart], span: &Span) -> Result<String, Fault> {
        let mut text = String::new();
        for part in parts {
            let written = match part {
                TextPart::Literal(literal) => {
                    Limited(&mut text, TEXT_LIMIT).write_str(literal).or(Err(Excess::Text))
                }
                TextPart::Value(value) => {
                    // The text so far counts towards the memory limit while calls run.
                    let _held = Weight::of(text.capacity());
                    self.evaluate(value)?.print_to(&mut text)
                }
            };
            written.map_err(|excess| errors::excess(excess, span))?;
            if memory::is_exhausted() {
                return Err(errors::excess(Excess::Memory, span).into());
            }
        }
        Ok(text)
    }
}
