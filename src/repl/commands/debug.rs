//! `:debug` and the debugger's commands.

use std::io;
use std::path::{Path, PathBuf};

use anstyle::Style;

use super::request::{CommandError, Request, require_no_block};
use super::status::{section, variables};
use crate::diagnostic::{Diagnostic, Failure, Span, clipped, grouped, quoted, visible};
use crate::language::{tr, trn};
use crate::repl::commentary::Commentary;
use crate::repl::debugger::{Breakpoint, Debugger, Goal, Reason};
use crate::repl::files::path_from;
use crate::repl::progress::ProgressTracker;
use crate::repl::state::Repl;
use crate::session::{Both, OnDiagnostic, Session};
use crate::source::INTERRUPTED;
use crate::syntax::{Expr, tokens};

/// In characters.
const LONGEST_LINE: usize = 200;

type CommandResult = Result<(), CommandError>;

impl Repl {
    /// Starts as `rbc debug`. If the script has too few cases, the inner error is their number.
    pub(crate) fn start_debugging(
        &mut self,
        path: &Path,
        opponent: Option<&str>,
        case: Option<u64>,
    ) -> Result<Result<(), u64>, Failure> {
        let mut debugger = Debugger::open(path, opponent, &self.options)?;
        if let Some(case) = case
            && let Err(cases) = debugger.go_to_case(case)?
        {
            return Ok(Err(cases));
        }
        self.ends_with_debugger = true;
        begin(self, debugger)?;
        // The field is still that of the case before.
        self.known_view = self.view();
        Ok(Ok(()))
    }
}

pub(super) fn start(repl: &mut Repl, request: &Request) -> CommandResult {
    require_no_block(repl)?;
    let debugger = Debugger::open(&path_from(&request.argument), None, &repl.options)?;
    Ok(begin(repl, debugger)?)
}

fn begin(repl: &mut Repl, debugger: Debugger) -> io::Result<()> {
    repl.debugger = Some(debugger);
    repl.screen
        .note(tr!("Enter runs one statement, `:back` goes back, and `:help` lists the commands"))?;
    show_position(repl, true)
}

pub(super) fn step(repl: &mut Repl, argument: &str) -> CommandResult {
    go_forward(repl, Goal::Steps(count(argument)?))
}

pub(super) fn next(repl: &mut Repl, argument: &str) -> CommandResult {
    let level = debugger(repl).position.level;
    go_forward(repl, Goal::Statements(count(argument)?, level))
}

pub(super) fn proceed(repl: &mut Repl) -> CommandResult {
    go_forward(repl, Goal::End)
}

pub(super) fn back(repl: &mut Repl, argument: &str) -> CommandResult {
    let (steps, number) = (count(argument)?, debugger(repl).position.number);
    if number == 1 {
        return Ok(repl.screen.note(tr!("this is the start"))?);
    }
    go(repl, Goal::Stop(number.saturating_sub(steps).max(1)))
}

pub(super) fn set_breakpoint(repl: &mut Repl, argument: &str) -> CommandResult {
    let (word, rest) = argument.split_once(' ').unwrap_or((argument, ""));
    if argument.eq_ignore_ascii_case("off") {
        debugger(repl).breakpoints.clear();
    } else if word.eq_ignore_ascii_case("off") {
        let debugger = debugger(repl);
        let (path, line) = file_and_line(rest.trim(), debugger)?;
        let unwanted = Breakpoint::new(&path, line, None, &debugger.options)?;
        debugger.breakpoints.retain(|other| !other.has_place_of(&unwanted));
    } else if !argument.is_empty() {
        let start = tokens(argument)
            .into_iter()
            .find(|token| token.is("IF") && argument[..token.start].ends_with(' '));
        let (place, condition) = match start {
            Some(word) => (
                argument[..word.start].trim(),
                Some(condition(repl, argument[word.range().end..].trim())?),
            ),
            None => (argument, None),
        };
        let debugger = debugger(repl);
        let (path, line) = file_and_line(place, debugger)?;
        let breakpoint = Breakpoint::new(&path, line, condition, &debugger.options)?;
        debugger.breakpoints.retain(|other| !other.has_place_of(&breakpoint));
        debugger.breakpoints.push(breakpoint);
    }
    let list =
        section(tr!("breakpoints"), debugger(repl).breakpoints.iter().map(Breakpoint::to_string));
    if list.is_empty() {
        return Ok(repl
            .screen
            .note(tr!("there are no breakpoints; `:break 12` sets one at line 12"))?);
    }
    Ok(repl.screen.lines(&list)?)
}

/// `:where`.
pub(super) fn show_calls(repl: &mut Repl) -> CommandResult {
    let debugger = debugger(repl);
    debugger.complete()?;
    let (calls, shown) = (&debugger.position.inspection.calls, debugger.shown_calls());
    let has_ended = matches!(debugger.position.reason, Reason::End);
    let mut rows = Vec::new();
    for &depth in shown.iter().rev().filter(|_| !has_ended) {
        let (call, hidden) = (&calls[depth], calls.len() - shown.len());
        if depth == 0 && hidden > 0 {
            rows.push(trn!(grouped(hidden), "{count} more call", "{count} more calls"));
        }
        rows.push(match call.written() {
            Some(written) => tr!("{place} in {call}", place = place_of(&call.span), call = written),
            None => place_of(&call.span),
        });
        // The paused call's own variables are listed below.
        let callers = call.locals().filter(|_| depth + 1 < calls.len());
        rows.extend(callers.map(|(name, value)| format!("  ${name} = {}", value.preview())));
    }
    let includes = calls[0].span.line.file.includers();
    rows.extend(includes.map(|span| tr!("{place} includes that file", place = place_of(span))));
    rows.extend(bot_note(debugger));
    let text = section(tr!("running"), rows.into_iter()) + &variables(&debugger.state);
    if text.is_empty() {
        return Ok(repl.screen.note(end_note())?);
    }
    Ok(repl.screen.lines(&text)?)
}

pub(super) fn show_value(repl: &mut Repl, line: &[u8]) -> CommandResult {
    let word = String::from_utf8_lossy(line.trim_ascii());
    if debugger(repl).state.machine.variables().any(|(name, _)| *name == *word) {
        let name = quoted(&format!("${word}"));
        return Err(CommandError::new(
            tr!("a variable's name starts with `$`"),
            tr!("did you mean {name}?", name),
        ));
    }
    let expression = expression(repl, line)?;
    debugger(repl).complete()?;
    match debugger(repl).value_of(&expression) {
        Ok(value) => Ok(repl.screen.lines(&format!("{}\n", value.printed()))?),
        Err(error) => show_error(repl, &error).and(Err(CommandError::Shown)),
    }
}

fn debugger(repl: &mut Repl) -> &mut Debugger {
    repl.debugger.as_mut().expect("the command works only in the debugger")
}

fn count(argument: &str) -> Result<usize, CommandError> {
    let count = if argument.is_empty() {
        Some(1)
    } else {
        argument.parse().ok().filter(|&count| count > 0)
    };
    count.ok_or_else(|| {
        let message = tr!("{word} is not a number of steps", word = quoted(argument));
        CommandError::new(message, tr!("expected a whole number, 1 or more"))
    })
}

fn condition(repl: &mut Repl, text: &str) -> Result<Expr, CommandError> {
    if tokens(text).iter().any(|token| token.is("=")) {
        return Err(CommandError::new(
            tr!("a condition cannot assign"),
            tr!("compare with `==`, as in `:break 12 IF $n == 3`"),
        ));
    }
    expression(repl, text.as_bytes())
}

fn expression(repl: &mut Repl, line: &[u8]) -> Result<Expr, CommandError> {
    match Session::expression(&repl.source, line) {
        Ok(expression) => Ok(expression),
        Err(Some(error)) => show_error(repl, &error).and(Err(CommandError::Shown)),
        Err(None) => Err(CommandError::new(
            tr!("the debugger shows values, and runs no statements of yours"),
            tr!("type an expression such as `$n + 1`, or `:help` for the commands"),
        )),
    }
}

/// Reads `LINE` or `FILE:LINE`. A file is looked for beside the present one too.
fn file_and_line(place: &str, debugger: &Debugger) -> Result<(PathBuf, u64), CommandError> {
    let (file, line) = place.rsplit_once([':', '：']).unwrap_or(("", place));
    let line = line.trim().parse().map_err(|_| {
        let message = tr!("{word} is not a line number", word = quoted(line));
        CommandError::new(
            message,
            tr!("write `:break 12`, `:break bot.rbc:12` or `:break 12 IF $n > 3`"),
        )
    })?;
    let present = debugger.present_file();
    if file.is_empty() {
        return Ok((present, line));
    }
    let (path, exists) =
        (path_from(file), |path: &Path| debugger.options.loader.identity(path).is_some());
    let beside = present.with_file_name(&path);
    Ok((if !exists(&path) && exists(&beside) { beside } else { path }, line))
}

fn go_forward(repl: &mut Repl, goal: Goal) -> CommandResult {
    match debugger(repl).position.reason {
        Reason::End => repl.screen.note(end_note())?,
        Reason::Failure { is_final: true, .. } => repl.screen.note(failure_note())?,
        _ => go(repl, goal)?,
    }
    // Reading the files again would slow each step down, and only a result can mislead.
    let Debugger { position, files, .. } = debugger(repl);
    if matches!(position.reason, Reason::End | Reason::Failure { .. }) && files.is_out_of_date() {
        repl.screen.note(tr!(
            "a file has changed, but this run has its old text; `:debug FILE` starts again"
        ))?;
    }
    Ok(())
}

fn go(repl: &mut Repl, goal: Goal) -> CommandResult {
    let debugger = repl.debugger.as_mut().expect("the command works only in the debugger");
    let number = debugger.position.number;
    let (before, tracker) = (debugger.position.level, ProgressTracker::default());
    let mut commentary =
        Commentary::new(&mut repl.screen, &mut repl.allowance, &debugger.state.cases, tracker);
    let mut warnings = Vec::new();
    let keep = &mut OnDiagnostic(|warning: &Diagnostic| warnings.push(warning.clone()));
    let has_moved = debugger.go(goal, &mut Both(&mut commentary, keep))?;
    commentary.finish(None)?;
    let after = debugger.position.level;
    let is_stuck = debugger.position.number == number
        && matches!(debugger.position.reason, Reason::Failure { .. });
    for warning in &warnings {
        if repl.allowance.warnings.admit() {
            show_error(repl, warning)?;
        }
    }
    if !has_moved {
        return Err(CommandError::plain(INTERRUPTED));
    }
    repl.show_omissions()?;
    if is_stuck {
        return Ok(repl.screen.note(failure_note())?);
    }
    Ok(show_position(repl, (before.is_in_bot, before.tank) != (after.is_in_bot, after.tank))?)
}

/// `is_elsewhere` says that the stop before was in the script or in another bot.
fn show_position(repl: &mut Repl, is_elsewhere: bool) -> io::Result<()> {
    let Repl { debugger: Some(debugger), screen, latest_code, .. } = repl else { return Ok(()) };
    let errors = match &debugger.position.reason {
        Reason::End => return screen.note(end_note()),
        Reason::Failure { errors, .. } => &errors[..],
        Reason::BadCondition(_, error) => std::slice::from_ref(error),
        Reason::Goal | Reason::Breakpoint | Reason::Interrupt => &[],
    };
    for error in errors {
        *latest_code = Some(error.kind());
        screen.diagnostic(error)?;
    }
    let note = match debugger.position.reason {
        Reason::Failure { .. } => {
            Some(tr!("paused at the error: `:where` shows the variables, and `:back` goes back"))
        }
        Reason::BadCondition(..) => {
            Some(tr!("paused, because the breakpoint's condition has an error"))
        }
        Reason::Breakpoint => Some(tr!("paused at a breakpoint")),
        Reason::Interrupt => Some(tr!("paused by Ctrl-C")),
        Reason::Goal | Reason::End => None,
    };
    let bot = bot_note(debugger).filter(|_| is_elsewhere || note.is_some());
    note.into_iter().chain(bot.as_deref()).try_for_each(|note| screen.note(note))?;
    let span = debugger.position.span().on_first_line();
    let (text, range) = (&span.line.text, span.extent.range());
    let [before, statement, after] =
        [text[..range.start].trim_start(), &text[range.clone()], &text[range.end..]]
            .map(|part| visible(&clipped(&part.replace('\t', " "), LONGEST_LINE)).into_owned());
    let statement = screen.palette().paint(
        Style::new().bold(),
        if before.is_empty() { statement.trim_start() } else { &statement },
    );
    screen.show(&format!("  {} │ {before}{statement}{after}\n", visible(&place_of(&span))))
}

fn show_error(repl: &mut Repl, error: &Diagnostic) -> CommandResult {
    repl.latest_code = Some(error.kind());
    Ok(repl.screen.diagnostic(error)?)
}

fn place_of(span: &Span) -> String {
    format!("{}:{}", span.line.file.name, span.line_number())
}

fn bot_note(debugger: &Debugger) -> Option<String> {
    let (battle, tank) = debugger.state.cases.battle().zip(debugger.position.level.tank)?;
    let (tank, second) = (quoted(battle.name(tank)), battle.engine.clock());
    Some(tr!("in the bot of {tank}, at {second} s", tank, second))
}

fn end_note() -> &'static str {
    tr!("this is the end: `:back` goes back, and `:quit` leaves the debugger")
}

fn failure_note() -> &'static str {
    tr!("the script cannot go on after this error; `:back` goes back")
}
