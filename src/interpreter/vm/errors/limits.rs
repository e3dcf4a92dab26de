//! Scripts that run away.

use crate::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::interpreter::value::{LIST_LIMIT, LimitExceeded, MEMORY_LIMIT};
use crate::interpreter::vm::stack::CALL_LIMIT;
use crate::source::INTERRUPTED;
use crate::syntax::{NESTING_LIMIT, TEXT_LIMIT};

/// Editors and the playground show it too, so it says whose flag this is.
const RAISE_STEPS: &str =
    "if it is not endless, give the `rbc` command a higher `--max-steps`; 0 lifts the limit";

#[cold]
pub(crate) fn limit_exceeded(exceeded: LimitExceeded, span: &Span) -> Diagnostic {
    let error = |code, message: &str| Diagnostic::error(code, span.clone(), message);
    let too_large = |code, message: String| {
        error(code, &message)
            .with_help("look for a loop or a call that makes a value grow without end")
    };
    match exceeded {
        LimitExceeded::Text => too_large(Code::TextTooLong, format!("this text passes the limit of {} MiB", TEXT_LIMIT >> 20)),
        LimitExceeded::Items => too_large(
            Code::ListTooLong,
            format!("this list or map passes the limit of {} items, nested ones counted", grouped(LIST_LIMIT)),
        ),
        LimitExceeded::Depth => too_large(Code::NestedTooDeep, format!("lists or maps are nested deeper than the limit of {NESTING_LIMIT}")),
        LimitExceeded::Memory => too_large(
            Code::MemoryLimit,
            format!("the script's values and calls together pass the limit of {} MiB", MEMORY_LIMIT >> 20),
        ),
        LimitExceeded::Steps | LimitExceeded::Work => {
            error(Code::StepLimit, "the script exceeds the limit on its work with values, long blocks, cases, tests and included files")
                .with_help(RAISE_STEPS)
        }
        LimitExceeded::Interrupt => error(Code::Interrupted, INTERRUPTED).with_label("while running this"),
    }
}

#[cold]
pub(crate) fn step_limit(span: &Span, limit: u64) -> Diagnostic {
    let message =
        format!("the script passes the limit of {} loop rounds and calls", grouped(limit));
    Diagnostic::error(Code::StepLimit, span.clone(), message).with_help(RAISE_STEPS)
}

#[cold]
pub(crate) fn call_limit(span: &Span) -> Diagnostic {
    let message = format!("calls are nested deeper than the limit of {}", grouped(CALL_LIMIT));
    Diagnostic::error(Code::CallLimit, span.clone(), message)
        .with_help("a function that calls itself needs a case in which it returns without doing so")
}
