//! Notes on the common traps.

use std::time::Duration;

use super::runner::{Evidence, ProgramFault};
use crate::diagnostic::{counted, grouped};
use crate::grading::program::Crash;

pub(super) const EXTRA_EMPTY_LINE: &str = "The output ends in an extra empty line, which strict judges refuse. Print an empty line between two answers if the problem asks for it, and none after the last.";
pub(super) const SILENT: &str = "The program printed nothing, on any input. It must read standard input and write standard output: is a `freopen` left in, or a buffer never flushed?";
pub(super) const DOES_NOT_REPEAT: &str = "The failure does not repeat: on the same input the program does different things. Look for a variable that is never set, or an index outside an array; `--sanitize` finds many of them.";
pub(super) const NEEDS_EARLIER_CASES: &str = "The input needs more than one case. Look for something that is not reset between cases, or for a part of a case that is left unread.";
pub(super) const SANITIZERS: &str = if cfg!(windows) {
    "An index outside an array can go unnoticed here and fail on a judge. For C and C++, give rbc the source with `--sanitize`."
} else {
    "An index outside an array can go unnoticed here and fail on a judge. For C and C++, give rbc the source with `--sanitize`, or build it with `-fsanitize=address,undefined`."
};

/// What one failed run shows by itself.
pub(super) fn on_failure(evidence: &Evidence) -> Vec<String> {
    let is_right = evidence.has_right_output;
    let trap = match &evidence.fault {
        Some(ProgramFault::Crash(_)) if is_right => {
            "The output is right, and only the exit status is not, which judges count as a runtime error. Stop reading at the input's last line, and end `main` with `return 0`."
        }
        Some(ProgramFault::TimeOut) if is_right => {
            "The output is right, but the program does not end. Check that it stops at the input's last line."
        }
        Some(ProgramFault::WrongAnswer(_)) if evidence.has_extra_empty_line() => EXTRA_EMPTY_LINE,
        Some(ProgramFault::EndlessOutput | ProgramFault::WrongAnswer(_))
            if !is_right && evidence.stdout.starts_with(&evidence.expected) =>
        {
            "The output starts with the right answer, and then goes on. Check that the program stops at the input's last line, and prints nothing else."
        }
        Some(ProgramFault::WrongAnswer(_)) if !is_right && holds_answer_among_words(evidence) => {
            "The right answer is there, with other text beside it. A judge takes no prompts, case numbers or debugging output."
        }
        _ => "",
    };
    let crash = match evidence.fault {
        Some(ProgramFault::Crash(exit)) => exit.crash().map(meaning_of),
        _ => None,
    };
    [Some(trap).filter(|text| !text.is_empty()), crash]
        .into_iter()
        .flatten()
        .map(String::from)
        .collect()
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
            "That status means that the program touched memory that is not its own: an index outside an array, a bad pointer or endless recursion."
        }
        Crash::IllegalInstruction if cfg!(windows) => {
            "That status often means that a function which should return a value ends without `return`. With `--sanitize`, it may also be an index outside an array, or an overflow."
        }
        Crash::BadAddress => {
            "That status means that the program touched memory that is not its own: an index outside an array, a bad pointer or endless recursion. `--sanitize` shows the line."
        }
        Crash::DivisionByZero => {
            "That status means that a whole number was divided by 0, with `/` or `%`."
        }
        Crash::Abort => {
            "That status means that the program gave up: an exception that nothing catches, a failed `assert`, or an array that has overflowed."
        }
        Crash::IllegalInstruction => {
            "That status often means that a function which should return a value ends without `return`."
        }
    }
}

pub(super) fn on_no_name(may_hide_bad_index: bool) -> String {
    let hint =
        " In C or C++, an index outside an array can hide one, and `--sanitize` brings it out.";
    format!(
        "No mistake that rbc knows fits all the failures.{}",
        if may_hide_bad_index { hint } else { "" }
    )
}

pub(super) fn on_speed((lines, elapsed): (usize, Duration)) -> String {
    let (lines, seconds) = (counted(grouped(lines), "line"), elapsed.as_secs_f64());
    format!("The largest input had {lines}, and took {seconds:.2} s.")
}

pub(super) fn on_unusual_input(oddity: &str, ordinary: usize, is_alone: bool) -> String {
    let cases = counted(grouped(ordinary), "ordinary case");
    let others = if is_alone { "passed" } else { "showed no such failure" };
    format!(
        "This takes unusual input, which is legal but which few judges hold: {oddity}. {cases} {others}."
    )
}
