//! What sets a bot's file apart from a script: it has `$me`, and it only drives or throws.

use crate::diagnostic::{Code, Diagnostic, Fix, Locate, Safety, Span};
use crate::syntax::{Data, Statement, StatementKind};

/// The variable that a bot starts with, without its `$`.
pub(super) const OWN_TANK: &str = "me";
/// The variable in which a task gets the path of a student's file, without its `$`.
pub(crate) const ANSWER: &str = "answer";
/// The help for a bot's file that is run as a script.
pub(super) const HOW_TO_RUN: &str = "a bot does not run alone: hand it a tank with \
    `BOT tank \"file.rbc\"` or `:fight`, or let it play in `rbc league`";

/// The error for an order to `me`.
pub(super) fn own_tank_without_dollar(
    Statement { span, kind, .. }: &Statement,
) -> Option<Diagnostic> {
    let StatementKind::Data(Data::Order(order)) = kind else { return None };
    let name = (order.tank.value == OWN_TANK).then(|| span.line.span(order.tank.extent))?;
    let fix = Fix::replace(Safety::Safe, name.clone(), "$me");
    Some(
        Diagnostic::error(Code::MissingDollar, name, "a bot's own tank is the variable `$me`")
            .suggesting(fix),
    )
}

pub(super) fn loop_without_pause(span: &Span) -> Diagnostic {
    Diagnostic::warning(
        Code::StepLimit,
        span.clone(),
        "this loop has no end, and lets no time pass",
    )
    .with_help(
        "a bot goes on to the next second with `WAIT 1`, or to the next match with `throw(move)`",
    )
}

/// The error for a statement that no bot may hold, its blocks aside.
pub(super) fn refusal(Statement { span, kind, .. }: &Statement) -> Option<Diagnostic> {
    const NOT_REFEREE: &str = "the script or the league that runs the bot does that";
    let (action, help) = match kind {
        StatementKind::Data(Data::Tank(_)) | StatementKind::Tank(_) => {
            ("place a tank", "its tank is on the field already, and is named by `$me`")
        }
        StatementKind::Data(Data::Match(_)) | StatementKind::Match(_) => {
            ("record a match", "`throw(move)` plays one")
        }
        StatementKind::End(_) | StatementKind::Data(Data::Terminator(_)) => {
            ("close a case", "remove it: a bot ends with its last line")
        }
        StatementKind::Battle
        | StatementKind::Duel
        | StatementKind::Tournament(_)
        | StatementKind::Start(_)
        | StatementKind::Data(Data::Header(_)) => ("open a case", NOT_REFEREE),
        StatementKind::Bot(..) => ("hand a tank to a bot", NOT_REFEREE),
        StatementKind::Include(_) => {
            ("include a file", "a bot is one file; copy the lines into it")
        }
        StatementKind::Test(..) => ("hold a test", "test it from a script that hands it a tank"),
        _ => return None,
    };
    Some(
        Diagnostic::error(Code::BotRule, span.clone(), format!("a bot cannot {action}"))
            .with_help(help),
    )
}
