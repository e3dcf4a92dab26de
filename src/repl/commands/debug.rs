//! `:debug` and the debugger's commands.

use std::io;
use std::path::Path;

use anstyle::Style;

use super::request::{CommandResult, Request, require_no_block};
use super::status::{section, variables};
use crate::diagnostic::{Diagnostic, Failure, Span, clipped, grouped, quoted, visible};
use crate::language::{tr, trn};
use crate::repl::commentary::Commentary;
use crate::repl::debugger::{Breakpoint, Debugger, Goal, Reason};
use crate::repl::files::path_from;
use crate::repl::state::Repl;
use crate::session::{Both, OnDiagnostic, Session};
use crate::source::INTERRUPTED;
use crate::syntax::{Expr, Token, tokens};

/// The most characters that are shown of a statement, and of the text on each side of it.
const LONGEST_LINE: usize = 200;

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

pub(super) fn step(repl: &mut Repl, request: &Request) -> CommandResult {
    go_forward(repl, Goal::Steps(request.count()?))
}

pub(super) fn next(repl: &mut Repl, request: &Request) -> CommandResult {
    let level = debugger(repl).position.level;
    go_forward(repl, Goal::Statements(request.count()?, level))
}

pub(super) fn proceed(repl: &mut Repl, _: &Request) -> CommandResult {
    go_forward(repl, Goal::End)
}

pub(super) fn back(repl: &mut Repl, request: &Request) -> CommandResult {
    let (steps, number) = (request.count()?, debugger(repl).position.number);
    if number == 1 {
        return Ok(repl.screen.note(tr!("this is the start"))?);
    }
    go(repl, Goal::Stop(number.saturating_sub(steps).max(1)))
}

pub(super) fn set_breakpoint(repl: &mut Repl, request: &Request) -> CommandResult {
    let argument = request.argument.as_str();
    let (word, rest) = argument.split_once(' ').unwrap_or((argument, ""));
    if argument.eq_ignore_ascii_case("off") {
        debugger(repl).breakpoints.clear();
    } else if word.eq_ignore_ascii_case("off") {
        let debugger = debugger(repl);
        let unwanted = breakpoint_at(rest.trim(), None, debugger)?;
        debugger.breakpoints.retain(|other| !other.has_place_of(&unwanted));
    } else if !argument.is_empty() {
        let is_if = |token: &Token| token.is("IF") && argument[..token.start].ends_with(' ');
        let (place, condition) = match tokens(argument).into_iter().find(is_if) {
            Some(word) => match condition(repl, argument[word.range().end..].trim())? {
                Some(condition) => (argument[..word.start].trim(), Some(condition)),
                None => return Ok(()),
            },
            None => (argument, None),
        };
        let debugger = debugger(repl);
        let breakpoint = breakpoint_at(place, condition, debugger)?;
        debugger.breakpoints.retain(|other| !other.has_place_of(&breakpoint));
        debugger.breakpoints.push(breakpoint);
    }
    let list =
        section(tr!("breakpoints"), debugger(repl).breakpoints.iter().map(Breakpoint::to_string));
    if list.is_empty() {
        repl.screen.note(tr!("there are no breakpoints; `:break 12` sets one at line 12"))?;
    }
    Ok(repl.screen.lines(&list)?)
}

/// Shows the running calls and the variables, for `:where`.
pub(super) fn show_calls(repl: &mut Repl, _: &Request) -> CommandResult {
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

/// Takes a line that is no command as an expression.
pub(in crate::repl) fn show_value(repl: &mut Repl, line: &[u8]) -> CommandResult {
    let word = String::from_utf8_lossy(line.trim_ascii());
    if debugger(repl).state.machine.variables().any(|(name, _)| *name == *word) {
        let name = quoted(&format!("${word}"));
        return Err(Failure::usage(
            tr!("a variable's name starts with `$`"),
            tr!("did you mean {name}?", name),
        ));
    }
    let Some(expression) = expression(repl, line)? else { return Ok(()) };
    debugger(repl).complete()?;
    match debugger(repl).value_of(&expression) {
        Ok(value) => Ok(repl.screen.lines(&format!("{}\n", value.printed()))?),
        Err(error) => Ok(repl.screen.diagnostic(&error)?),
    }
}

fn debugger(repl: &mut Repl) -> &mut Debugger {
    repl.debugger.as_mut().expect("the command works only in the debugger")
}

fn condition(repl: &mut Repl, text: &str) -> Result<Option<Expr>, Failure> {
    if tokens(text).iter().any(|token| token.is("=")) {
        return Err(Failure::usage(
            tr!("a condition cannot assign"),
            tr!("compare with `==`, as in `:break 12 IF $n == 3`"),
        ));
    }
    expression(repl, text.as_bytes())
}

/// Gives `None` after it has shown a syntax error.
fn expression(repl: &mut Repl, line: &[u8]) -> Result<Option<Expr>, Failure> {
    match Session::expression(&repl.source, line) {
        Ok(expression) => Ok(Some(expression)),
        Err(Some(error)) => Ok(repl.screen.diagnostic(&error).map(|()| None)?),
        Err(None) => Err(Failure::usage(
            tr!("the debugger shows values, and runs no statements of yours"),
            tr!("type an expression such as `$n + 1`, or `:help` for the commands"),
        )),
    }
}

/// Reads `LINE` or `FILE:LINE`. A file is looked for beside the present one too.
fn breakpoint_at(
    place: &str,
    condition: Option<Expr>,
    debugger: &Debugger,
) -> Result<Breakpoint, Failure> {
    let (file, line) = place.rsplit_once([':', '：']).unwrap_or(("", place));
    let line = line.trim().parse().map_err(|_| {
        let message = tr!("{word} is not a line number", word = quoted(line));
        Failure::usage(
            message,
            tr!("write `:break 12`, `:break bot.rbc:12` or `:break 12 IF $n > 3`"),
        )
    })?;
    let (named, present) = (path_from(file), debugger.present_file());
    let beside = present.with_file_name(&named);
    let exists = |path: &Path| debugger.options.loader.identity(path).is_some();
    let path = match file {
        "" => present,
        _ if !exists(&named) && exists(&beside) => beside,
        _ => named,
    };
    Breakpoint::new(&path, line, condition, &debugger.options)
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
    let (number, before) = (debugger.position.number, debugger.position.level);
    let mut commentary =
        Commentary::new(&mut repl.screen, &mut repl.allowance, &debugger.state.cases);
    let mut warnings = Vec::new();
    let keep = &mut OnDiagnostic(|warning: &Diagnostic| warnings.push(warning.clone()));
    let has_moved = debugger.go(goal, &mut Both(&mut commentary, keep))?;
    commentary.show_remarks()?;
    let after = debugger.position.level;
    let is_stuck = debugger.position.number == number
        && matches!(debugger.position.reason, Reason::Failure { .. });
    repl.show_diagnostics(&warnings)?;
    if !has_moved {
        return Err(Failure::new(INTERRUPTED));
    }
    repl.show_omissions()?;
    if is_stuck {
        return Ok(repl.screen.note(failure_note())?);
    }
    Ok(show_position(repl, (before.is_in_bot, before.tank) != (after.is_in_bot, after.tank))?)
}

/// `is_elsewhere` says that the stop before was in the script or in another bot.
fn show_position(repl: &mut Repl, is_elsewhere: bool) -> io::Result<()> {
    let Repl { debugger: Some(debugger), screen, .. } = repl else { return Ok(()) };
    let errors = match &debugger.position.reason {
        Reason::End => return screen.note(end_note()),
        Reason::Failure { errors, .. } => &errors[..],
        Reason::BadCondition(_, error) => std::slice::from_ref(error),
        Reason::Goal | Reason::Breakpoint | Reason::Interrupt => &[],
    };
    errors.iter().try_for_each(|error| screen.uncounted_diagnostic(error))?;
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
