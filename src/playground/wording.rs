//! Keeps help that is about the command's flags out of the page, which has none.

use crate::analysis::lacks_answer;
use crate::diagnostic::Diagnostic;

pub(super) fn for_page(diagnostic: Diagnostic) -> Diagnostic {
    let help = if lacks_answer(&diagnostic) {
        Some("a task needs an answer: write a bot in another file, and choose it beside Run")
    } else {
        diagnostic.help().and_then(before_flag)
    };
    match help.map(str::to_owned) {
        Some(help) => diagnostic.with_help(help),
        None => diagnostic,
    }
}

/// The advice that comes before the part with a flag in it.
fn before_flag(help: &str) -> Option<&str> {
    let (start, _) = help.split_once("`--")?;
    Some(&start[..start.rfind(", or ").max(start.rfind("; "))?])
}
