//! Scripts that exceed a limit. A correct script can do so too, so each help says how to stay within it.

use crate::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::interpreter::value::{LIST_LIMIT, LimitExceeded, MEMORY_LIMIT};
use crate::interpreter::vm::stack::CALL_LIMIT;
use crate::language::{Prose, msg, tr};
use crate::source::INTERRUPTED;
use crate::syntax::{NESTING_LIMIT, TEXT_LIMIT};

const TOO_MUCH_WORK: Prose = msg!(
    "the script exceeds the limit on its work with values, long blocks, cases, tests and included files"
);
const SPLIT_TEXT: Prose =
    msg!("the limit is for one string; print the parts one by one, or keep them in a list");
const SPLIT_TABLE: Prose = msg!(
    "the limit is for one value, so a table counts its rows and all their items; keep only the rows \
    that are still needed, or split it between several variables"
);
const FLATTEN_TREE: Prose = msg!(
    "each list or map inside another is one level; for a deeper tree, keep its nodes in one list \
    and link them by their indices"
);
pub(super) const KEEP_LESS: Prose =
    msg!("all variables and running calls count together; keep fewer or smaller values at a time");
/// Editors and the playground show this help too, so it says whose flag this is.
const RAISE_STEPS: Prose = msg!(
    "if the script is not endless, give the `rbc` command a higher `--max-steps`; 0 means no limit"
);

#[cold]
pub(crate) fn limit_exceeded(exceeded: LimitExceeded, span: &Span) -> Diagnostic {
    let (code, message, help) = match exceeded {
        LimitExceeded::Text => (
            Code::TextTooLong,
            tr!("this string exceeds the limit of {limit} MiB", limit = TEXT_LIMIT >> 20),
            SPLIT_TEXT,
        ),
        LimitExceeded::Items => (
            Code::ListTooLong,
            tr!(
                "this list or map exceeds the limit of {limit} items, including nested ones",
                limit = grouped(LIST_LIMIT)
            ),
            SPLIT_TABLE,
        ),
        LimitExceeded::Depth => (
            Code::NestedTooDeep,
            tr!(
                "lists or maps are nested deeper than the limit of {nesting_limit}",
                nesting_limit = NESTING_LIMIT
            ),
            FLATTEN_TREE,
        ),
        LimitExceeded::Memory => (
            Code::MemoryLimit,
            tr!("the script exceeds the memory limit of {limit} MiB", limit = MEMORY_LIMIT >> 20),
            KEEP_LESS,
        ),
        LimitExceeded::Steps | LimitExceeded::Work => {
            (Code::StepLimit, TOO_MUCH_WORK.text().to_owned(), RAISE_STEPS)
        }
        LimitExceeded::Interrupt => {
            return Diagnostic::error(Code::Interrupted, span.clone(), INTERRUPTED.text())
                .with_label(tr!("while running this"));
        }
    };
    Diagnostic::error(code, span.clone(), message).with_help(help)
}

#[cold]
pub(crate) fn step_limit(span: &Span, limit: u64) -> Diagnostic {
    let message =
        tr!("the script exceeds the limit of {limit} iterations and calls", limit = grouped(limit));
    Diagnostic::error(Code::StepLimit, span.clone(), message).with_help(RAISE_STEPS)
}

#[cold]
pub(crate) fn call_limit(span: &Span) -> Diagnostic {
    let message =
        tr!("calls are nested deeper than the limit of {limit}", limit = grouped(CALL_LIMIT));
    Diagnostic::error(Code::CallLimit, span.clone(), message).with_help(tr!(
        "a recursive function needs a base case, in which it returns without calling itself"
    ))
}
