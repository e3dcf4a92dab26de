//! Notes on the common traps.

use std::time::Duration;

use super::runner::{Evidence, ProgramFault};
use crate::diagnostic::grouped;
use crate::grading::program::Crash;
use crate::language::{Prose, msg, tr, trn};

pub(super) const EXTRA_EMPTY_LINE: Prose = msg!(
    "The output ends with an extra empty line, which strict judges reject. Print an \
            empty line between two answers if the problem asks for it, and none after the last."
);
pub(super) const SILENT: Prose = msg!(
    "The program printed nothing on any input. It must read standard input and write \
            standard output: is there still a `freopen`, or a buffer that is never flushed?"
);
pub(super) const DOES_NOT_REPEAT: Prose = msg!(
    "The failure does not repeat: the program behaves differently on the same input. \
            Look for an uninitialised variable, or an array index out of bounds; `--sanitize` \
            finds many of these."
);
pub(super) const NEEDS_EARLIER_CASES: Prose = msg!(
    "The failure needs more than one case. Look for something that is not reset between \
            cases, or for a part of a case that is not read."
);

/// What one failed run shows by itself.
pub(super) fn on_failure(evidence: &Evidence) -> Vec<String> {
    let is_right = evidence.has_right_output;
    let trap = match &evidence.fault {
        Some(ProgramFault::Crash(_)) if is_right => {
            tr!("The output is correct, but the exit status is not 0, which judges count as a \
            runtime error. Stop reading at the input's last line, and end `main` with `return \
            0`.")
        }
        Some(ProgramFault::TimeOut) if is_right => {
            tr!("The output is correct, but the program does not end. Check that it stops at the \
            input's last line.")
        }
        Some(ProgramFault::WrongAnswer(_)) if evidence.has_extra_empty_line() => {
            EXTRA_EMPTY_LINE.text()
        }
        Some(ProgramFault::EndlessOutput | ProgramFault::WrongAnswer(_))
            if !is_right && evidence.stdout.starts_with(&evidence.expected) =>
        {
            tr!("The output starts with the correct answer, but has more after it. Check that the \
            program stops at the input's last line, and prints nothing else.")
        }
        Some(ProgramFault::WrongAnswer(_)) if !is_right && holds_answer_among_words(evidence) => {
            tr!("The output has the correct answer, but also other text. A judge does not accept \
            prompts, case numbers or debugging output.")
        }
        _ => "",
    };
    let crash = match evidence.fault {
        Some(ProgramFault::Crash(_)) if has_sanitizer_report(&evidence.stderr) => {
            tr!("The sanitizer has stopped the program at an invalid operation, such as an array \
            index out of bounds or an integer overflow. Its report, in the standard error below, \
            names the line.")
        }
        Some(ProgramFault::Crash(exit)) => exit.crash().map_or("", meaning_of),
        _ => "",
    };
    [trap, crash].into_iter().filter(|note| !note.is_empty()).map(String::from).collect()
}

fn has_sanitizer_report(stderr: &str) -> bool {
    stderr.contains("ERROR: AddressSanitizer") || stderr.contains(": runtime error: ")
}

fn holds_answer_among_words(Evidence { expected, stdout, .. }: &Evidence) -> bool {
    let mut printed = stdout.split_whitespace();
    stdout.len() > expected.len() + 3
        && stdout.split_whitespace().count() > expected.split_whitespace().count()
        && stdout.contains(|character: char| {
            character.is_lowercase() || character == ':' || character == '='
        })
        && expected
            .split_whitespace()
            .all(|word| printed.any(|printed_word| printed_word.ends_with(word)))
}

fn meaning_of(crash: Crash) -> &'static str {
    match crash {
        // There `--sanitize` only ends the program, and shows no line.
        Crash::BadAddress if cfg!(windows) => {
            tr!(
                "This means that the program accessed invalid memory: an array index out of bounds, \
            a bad pointer or endless recursion."
            )
        }
        Crash::IllegalInstruction if cfg!(windows) => {
            tr!(
                "This often means that a function which should return a value ends without `return`. \
            With `--sanitize`, it may also be an array index out of bounds, or an overflow."
            )
        }
        Crash::BadAddress => {
            tr!(
                "This means that the program accessed invalid memory: an array index out of bounds, \
            a bad pointer or endless recursion. `--sanitize` shows the line."
            )
        }
        Crash::DivisionByZero => {
            tr!("This means that an integer was divided by 0, with `/` or `%`.")
        }
        Crash::Abort => {
            tr!(
                "This means that the program aborted: an uncaught exception, a failed `assert`, or \
            an array overflow."
            )
        }
        Crash::IllegalInstruction => {
            tr!(
                "This often means that a function which should return a value ends without `return`."
            )
        }
    }
}

pub(super) fn on_no_name(may_hide_bad_index: bool) -> String {
    if may_hide_bad_index {
        tr!("rbc could not find the cause. In C or C++, try `--sanitize`, which finds array \
            indices that are out of bounds.")
    } else {
        tr!("rbc could not find the cause.")
    }
    .to_owned()
}

pub(super) fn on_speed((lines, elapsed): (usize, Duration)) -> String {
    let (lines, seconds) =
        (trn!(grouped(lines), "{count} line", "{count} lines"), elapsed.as_secs_f64());
    tr!(
        "The program may be too slow for a judge: the largest input had {lines}, and took {seconds} s.",
        lines,
        seconds = format!("{seconds:.2}")
    )
}

pub(super) fn on_unusual_input(oddity: &str, ordinary: usize, is_alone: bool) -> String {
    let cases = trn!(grouped(ordinary), "{count} ordinary case", "{count} ordinary cases");
    if is_alone {
        tr!(
            "This needs unusual input, which is legal but which few judges use: {oddity}. {cases} passed.",
            oddity,
            cases
        )
    } else {
        tr!(
            "This needs unusual input, which is legal but which few judges use: {oddity}. \
            {cases} showed no such failure.",
            oddity,
            cases
        )
    }
}
