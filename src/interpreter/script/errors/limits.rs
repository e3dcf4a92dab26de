//! Scripts that run away.

use crate::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::interpreter::script::calls::CALL_LIMIT;
use crate::interpreter::script::memory::MEMORY_LIMIT;
use crate::interpreter::script::value::{Excess, LIST_LIMIT};
use crate::syntax::{NESTING_LIMIT, TEXT_LIMIT};

#[cold]
pub(crate) fn excess(excess: Excess, span: &Span) -> Diagnostic {
    let (code, message) = match excess {
        Excess::Text => {
            (Code::TextTooLong, format!("this text passes the limit of {} MiB", TEXT_LIMIT >> 20))
        }
        Excess::Items => (
            Code::ListTooLong,
            format!(
                "this list passes the limit of {} items, nested ones counted",
                grouped(LIST_LIMIT)
            ),
        ),
        Excess::Depth => (
            Code::NestedTooDeep,
            format!("lists are nested deeper than the limit of {NESTING_LIMIT}"),
        ),
        Excess::Memory => (
            Code::MemoryLimit,
            format!("the script's values together pass the limit of {} MiB", MEMORY_LIMIT >> 20),
        ),
    };
    Diagnostic::error(code, span.clone(), message)
        .with_help("look for a loop or a call that makes a value grow without end")
}

#[cold]
pub(crate) fn step_limit(span: &Span, limit: u64) -> Diagnostic {
    let message =
        format!("the script passes the limit of {} loop rounds and calls", grouped(limit));
    Diagnostic::error(Code::StepLimit, span.clone(), message)
        .with_help("if the loop is not endless, raise the limit with `--max-steps`; 0 lifts it")
}

#[cold]
pub(crate) fn call_limit(span: &Span) -> Diagnostic {
    let message = format!("calls are nested deeper than the limit of {}", grouped(CALL_LIMIT));
    Diagnostic::error(Code::CallLimit, span.clone(), message)
        .with_help("a function that calls itself needs a case in which it returns without doing so")
}

#[cold]
pub(crate) fn interrupted(span: &Span) -> Diagnostic {
    Diagnostic::error(Code::Interrupted, span.clone(), "interrupted by Ctrl-C")
        .with_label("while running this")
}
