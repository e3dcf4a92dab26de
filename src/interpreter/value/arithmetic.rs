//! Integer arithmetic.

use crate::syntax::Operator::{self, Add, Divide, Multiply, Remainder, Subtract};

/// `None` on overflow or division by zero.
#[inline(always)]
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "the guard has checked both"
)]
pub(crate) fn calculate(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        // Many processors divide these several times as fast.
        Divide | Remainder if u32::try_from(left | right).is_ok() => {
            let (left, right) = (left as u32, right as u32);
            if operator == Divide { left.checked_div(right) } else { left.checked_rem(right) }
                .map(i64::from)
        }
        Add => left.checked_add(right),
        Subtract => left.checked_sub(right),
        Multiply => left.checked_mul(right),
        Divide => left
            .checked_div(right)
            .map(|quotient| if left % right < 0 { quotient - right.signum() } else { quotient }),
        // The remainder is 0 even where the quotient overflows.
        Remainder if right == -1 => Some(0),
        Remainder => left.checked_rem(right).map(|remainder| {
            if remainder < 0 { remainder.wrapping_add(right.wrapping_abs()) } else { remainder }
        }),
    }
}
