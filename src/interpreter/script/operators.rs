//! What the operators compute. Nothing converts, and nothing wraps around.

use super::errors;
use super::value::Value;
use crate::diagnostic::Diagnostic;
use crate::syntax::{Comparator, Expr, Operator};

/// `None` on overflow or division by zero.
#[inline]
pub(super) fn apply(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => left.checked_div_euclid(right),
        // The remainder is 0 even where the quotient overflows.
        Operator::Remainder => (right != 0).then(|| left.wrapping_rem_euclid(right)),
    }
}

#[inline]
pub(super) fn holds(comparator: Comparator, left: i64, right: i64) -> bool {
    // A bit each for less, equal and greater, so that there is no jump.
    let accepted = match comparator {
        Comparator::Less => 0b001,
        Comparator::Equal => 0b010,
        Comparator::AtMost => 0b011,
        Comparator::Greater => 0b100,
        Comparator::NotEqual => 0b101,
        Comparator::AtLeast => 0b110,
    };
    accepted >> (u8::from(left >= right) + u8::from(left > right)) & 1 == 1
}

pub(super) fn compare(
    comparator: Comparator,
    values: [&Value; 2],
    sides: &[Expr; 2],
) -> Result<bool, Diagnostic> {
    match (comparator, values) {
        (_, [&Value::Integer(left), &Value::Integer(right)]) => Ok(holds(comparator, left, right)),
        (Comparator::Equal, [left, right]) if left.has_type_of(right) => Ok(left == right),
        (Comparator::NotEqual, [left, right]) if left.has_type_of(right) => Ok(left != right),
        _ => Err(errors::incomparable(comparator, sides, values)),
    }
}
