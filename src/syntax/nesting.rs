//! One pass over a line's brackets and quotes. It runs before pest, whose recursion it bounds.

use super::vocabulary::NESTING_LIMIT;

/// Native stack for one statement at the deepest nesting, and for parsing it.
const STATEMENT_STACK: usize = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };

/// Runs code that parses or walks statements, with room for the deepest.
pub(crate) fn with_stack<T>(run: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STATEMENT_STACK, 2 * STATEMENT_STACK, run)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NestingError {
    DeepExpression,
    DeepBlock,
    Unclosed,
    /// A `{` in quoted text has no `}`.
    UnclosedValue,
    Unopened,
    Escape,
}

/// Most lines are too short to exceed the limit on nesting, and so need no [`check`].
pub(super) fn may_be_too_deep(text: &str, blocks: usize) -> bool {
    blocks + text.len() > NESTING_LIMIT
}

/// The worst flaw and its offset, for a line that stands inside `blocks` open blocks.
pub(super) fn check(text: &str, mut blocks: usize) -> Result<(), (NestingError, usize)> {
    let mut open: Vec<(u8, usize)> = Vec::new();
    let (mut depth, mut first_flaw) = (0, None);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        let innermost = open.last().map(|&(opener, _)| opener);
        match (innermost, byte) {
            (Some(b'"'), b'\\') => {
                let is_known =
                    bytes.next().is_some_and(|(_, escaped)| b"\"\\{}nt".contains(&escaped));
                first_flaw = first_flaw.or((!is_known).then_some((NestingError::Escape, at)));
            }
            (Some(b'"'), b'"') => _ = open.pop(),
            (Some(b'"'), _) if byte != b'{' => {}
            (_, b'"') => open.push((byte, at)),
            (None, b'#') => break,
            (None, b'{') if blocks >= NESTING_LIMIT => return Err((NestingError::DeepBlock, at)),
            (None, b'{') => blocks += 1,
            (None, b'}') => blocks = blocks.saturating_sub(1),
            (Some(b'"'), b'{') | (_, b'(' | b'[') => {
                open.push((byte, at));
                depth += 1;
                if depth > NESTING_LIMIT {
                    return Err((NestingError::DeepExpression, at));
                }
            }
            (Some(b'('), b')') | (Some(b'['), b']') | (Some(b'{'), b'}') => {
                open.pop();
                depth -= 1;
            }
            (None | Some(b'{'), b')' | b']') => {
                _ = first_flaw.get_or_insert((NestingError::Unopened, at));
            }
            _ => {}
        }
    }
    let unclosed = match open[..] {
        // The quote that was meant to end the text began another inside the braces.
        [.., (b'{', at), (b'"', _)] | [.., (b'{', at)] => Some((NestingError::UnclosedValue, at)),
        [.., (b'(' | b'[', at), (b'"', _)] if open.len() > 2 => Some((NestingError::Unclosed, at)),
        [.., (_, at)] => Some((NestingError::Unclosed, at)),
        [] => None,
    };
    first_flaw.or(unclosed).map_or(Ok(()), Err)
}
