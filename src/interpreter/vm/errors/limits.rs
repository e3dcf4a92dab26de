//! Scripts that run away.

use crate::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::interpreter::value::{LIST_LIMIT, LimitExceeded, MEMORY_LIMIT};
use crate::interpreter::vm::stack::CALL_LIMIT;
use crate::language::{Prose, msg, tr};
use crate::source::INTERRUPTED;
use crate::syntax::{NESTING_LIMIT, TEXT_LIMIT};

/// Editors and the playground show it too, so it says whose flag this is.
const RAISE_STEPS: Prose = msg!(
    "if the script is not endless, give the `rbc` command a higher `--max-steps`; 0 means no limit"
);

#[cold]
pub(crate) fn limit_exceeded(exceeded: LimitExceeded, span: &Span) -> Diagnostic {
    let error = |code, message: &str| Diagnostic::error(code, span.clone(), message);
    let too_large = |code, message: String| {
        error(code, &message)
            .with_help(tr!("look for a loop or a call that makes a value grow forever"))
    };
    match exceeded {
        LimitExceeded::Text => too_large(Code::TextTooLong, tr!("this string exceeds the limit of {limit} MiB", limit = TEXT_LIMIT >> 20)),
        LimitExceeded::Items => too_large(
            Code::ListTooLong,
            tr!("this list or map exceeds the limit of {limit} items, including nested ones", limit = grouped(LIST_LIMIT)),
        ),
        LimitExceeded::Depth => too_large(Code::NestedTooDeep, tr!("lists or maps are nested deeper than the limit of {nesting_limit}", nesting_limit = NESTING_LIMIT)),
        LimitExceeded::Memory => too_large(
            Code::MemoryLimit,
            tr!("the script exceeds the memory limit of {limit} MiB", limit = MEMORY_LIMIT >> 20),
        ),
        LimitExceeded::Steps | LimitExceeded::Work => {
            error(Code::StepLimit, tr!("the script exceeds the limit on its work with values, long blocks, cases, tests and \
            included files"))
                .with_help(RAISE_STEPS)
        }
        LimitExceeded::Interrupt => error(Code::Interrupted, INTERRUPTED.text()).with_label(tr!("while running this")),
    }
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
