//! What sets a bot's file apart from a script: it has `$me`, and it only drives or throws.

use crate::diagnostic::{Code, Diagnostic, Fix, Locate, Safety, Span};
use crate::language::{Prose, msg, tr};
use crate::syntax::{Data, Statement, StatementKind};

/// The variable that a bot starts with, without its `$`.
pub(crate) const OWN_TANK: &str = "me";
/// The variable in which a task gets the path of a student's file, without its `$`.
pub(crate) const ANSWER: &str = "answer";
/// The help for a bot's file that is run as a script.
pub(super) const HOW_TO_RUN: Prose = msg!(
    "a bot does not run alone: give it a tank with `BOT tank \"file.rbc\"` or `:fight`, \
            or let it play in `rbc league`"
);

/// Whether the variable is the `$answer` of a line such as `BOT Pupil $answer`.
pub(super) fn is_answer(name: &str, span: &Span) -> bool {
    let mut words_before = span.line.text[..span.extent.start].split([' ', '\t', '{']);
    name == ANSWER && words_before.any(|word| word.eq_ignore_ascii_case("BOT"))
}

/// The error for an order to `me`.
pub(super) fn own_tank_without_dollar(
    Statement { span, kind, .. }: &Statement,
) -> Option<Diagnostic> {
    let StatementKind::Data(Data::Order(order)) = kind else { return None };
    let name = (order.tank.value == OWN_TANK).then(|| span.line.span(order.tank.extent))?;
    let fix = Fix::replace(Safety::Safe, name.clone(), "$me");
    Some(
        Diagnostic::error(Code::MissingDollar, name, tr!("a bot's own tank is the variable `$me`"))
            .suggesting(fix),
    )
}

pub(super) fn loop_without_pause(span: &Span) -> Diagnostic {
    Diagnostic::warning(
        Code::StepLimit,
        span.clone(),
        tr!("this loop never ends, and no time passes in it"),
    )
    .with_help(tr!(
        "a bot goes on to the next second with `WAIT 1`, or to the next match with `throw(move)`"
    ))
}

pub(crate) fn cannot_read(span: &Span) -> Diagnostic {
    Diagnostic::error(Code::BotRule, span.clone(), tr!("a bot cannot read a file"))
        .with_help(tr!("a bot is one file; put the data into a variable in it"))
}

/// The error for a statement that no bot may hold, its blocks aside.
pub(super) fn refusal(Statement { span, kind, .. }: &Statement) -> Option<Diagnostic> {
    const NOT_REFEREE: Prose = msg!("only the script or the league that runs the bot can do that");
    let (message, help) = match kind {
        StatementKind::Data(Data::Tank(_)) | StatementKind::Tank(_) => (
            tr!("a bot cannot place a tank"),
            tr!("the bot's tank is on the field already, and its name is in `$me`"),
        ),
        StatementKind::Data(Data::Match(_)) | StatementKind::Match(_) => {
            (tr!("a bot cannot record a match"), tr!("play a match with `throw(move)`"))
        }
        StatementKind::End(_) | StatementKind::Data(Data::Terminator(_)) => {
            (tr!("a bot cannot close a case"), tr!("remove it: a bot ends with its last line"))
        }
        StatementKind::Battle
        | StatementKind::Duel
        | StatementKind::Tournament(_)
        | StatementKind::Start(_)
        | StatementKind::Data(Data::Header(_)) => {
            (tr!("a bot cannot open a case"), NOT_REFEREE.text())
        }
        StatementKind::Bot(..) => {
            (tr!("a bot cannot give a tank to another bot"), NOT_REFEREE.text())
        }
        StatementKind::Include(_) => {
            (tr!("a bot cannot include a file"), tr!("a bot is one file; copy the lines into it"))
        }
        StatementKind::Test(..) => (
            tr!("a bot cannot contain a test"),
            tr!("test the bot from a script that gives it a tank"),
        ),
        _ => return None,
    };
    Some(Diagnostic::error(Code::BotRule, span.clone(), message).with_help(help))
}
