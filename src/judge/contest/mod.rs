//! `check --contest`: everything that a script may hold and a judge's file may not.

mod format;
mod limits;
mod pairings;

use std::sync::Arc;

use format::Format;
use pairings::Pairings;

use super::canonical::Canonical;
use super::rules::{MOST_MESSAGES, Problem};
use crate::diagnostic::{BorrowedLine, Code, Diagnostic, Locate, Severity, SourceFile, Span};
use crate::runner::{Auditor, Role};
use crate::source::RawLine;
use crate::syntax::{Data, Terminator};

pub(crate) struct ContestRules {
    format: Format,
    /// The file's problem, and the first case, which showed it.
    problem: Option<(Problem, Span)>,
    /// A header whose next line will tell its problem.
    header: Option<([u64; 2], Span)>,
    /// The lines that the last header has still to come.
    lines_due: u128,
    pairings: Option<Pairings>,
    messages: u64,
    text_lines: u64,
    terminator: Option<Span>,
    /// The latest line that may turn out to be the file's last.
    last: Span,
    /// A mistake in the file's structure has been reported, and later ones would only repeat it.
    is_misshapen: bool,
}

impl ContestRules {
    pub(crate) fn new(file: &Arc<SourceFile>) -> Self {
        Self {
            format: Format::default(),
            problem: None,
            header: None,
            lines_due: 0,
            pairings: None,
            messages: 0,
            text_lines: 0,
            terminator: None,
            last: BorrowedLine { file, number: 1, bytes: b"" }.whole(),
            is_misshapen: false,
        }
    }

    fn structure(&mut self, span: Span, message: &str, help: &str) -> Option<Diagnostic> {
        let is_first = !std::mem::replace(&mut self.is_misshapen, true);
        is_first.then(|| Diagnostic::error(Code::ContestStructure, span, message).with_help(help))
    }

    fn begin_case(&mut self, problem: Problem, span: Span) -> Option<Diagnostic> {
        let (first, first_span) =
            self.problem.get_or_insert_with(|| (problem, span.clone())).clone();
        if first == problem {
            return None;
        }
        let message = format!("this {} stands in a file of {}s", problem.noun(), first.noun());
        let error = self.structure(span, &message, "a contest file holds one kind of case")?;
        Some(error.with_related(first_span, format!("the first {}", first.noun())))
    }

    /// Checks the header before this line, now that its problem is known.
    fn settle_header(&mut self, role: Role) -> Option<Diagnostic> {
        let problem = match role {
            Role::Blank => return None,
            Role::Data(Data::Tank(_) | Data::Order(_)) => Problem::Battle,
            Role::Broken => self.problem.as_ref().map_or(Problem::Battle, |(problem, _)| *problem),
            _ => Problem::Tournament,
        };
        let (counts, span) = self.header.take()?;
        self.lines_due = limits::lines_promised(problem, counts);
        self.pairings =
            (problem == Problem::Tournament).then(|| Pairings::new(counts, &span)).flatten();
        if matches!(role, Role::Broken) {
            self.is_misshapen = true;
            return None;
        }
        self.begin_case(problem, span.clone()).or_else(|| limits::header(problem, counts, &span))
    }

    fn data(&mut self, data: &Data, line: BorrowedLine) -> Option<Diagnostic> {
        let span = || line.span(data.extent());
        match data {
            Data::Header(counts) => self.header = Some((counts.map(|count| count.value), span())),
            Data::Terminator(terminator) => return self.terminate(terminator.value, span()),
            _ if self.lines_due == 0 => return self.open_form(span()),
            Data::Match(sides) => {
                self.lines_due -= 1;
                return self.pairings.as_mut()?.play(sides, span);
            }
            Data::Tank(_) | Data::Order(_) => self.lines_due -= 1,
        }
        limits::fields(data, &line)
    }

    fn terminate(&mut self, terminator: Terminator, span: Span) -> Option<Diagnostic> {
        self.terminator = Some(span.clone());
        let (problem, _) = self.problem.as_ref().filter(|(it, _)| it.terminator() != terminator)?;
        let message = format!("this is not the terminator of a file of {}s", problem.noun());
        let help = format!("write `{}`", Canonical::Terminator(problem.terminator()));
        self.structure(span, &message, &help)
    }

    fn open_form(&mut self, span: Span) -> Option<Diagnostic> {
        let help = "a contest file holds only counted cases or plain messages; `rbc export` writes a script's battles as one";
        self.structure(span, "this line is not part of a counted case or a plain message", help)
    }

    fn content(&mut self, line: BorrowedLine, role: Role) -> Option<Diagnostic> {
        match role {
            Role::Data(data) => self.data(data, line),
            Role::Start => {
                (self.messages, self.text_lines) = (self.messages + 1, 0);
                let too_many = (self.messages == MOST_MESSAGES + 1)
                    .then(|| limits::too_many_messages(line.whole()));
                self.begin_case(Problem::Message, line.whole()).or(too_many)
            }
            Role::MessageText => {
                self.text_lines += 1;
                limits::message_text(line, self.text_lines)
            }
            Role::Script | Role::Include => self.open_form(line.whole()),
            Role::Broken => {
                self.is_misshapen = true;
                None
            }
            Role::Blank | Role::EndOfMessage => None,
        }
    }
}

impl Auditor for ContestRules {
    fn line(
        &mut self,
        line: BorrowedLine,
        raw: &RawLine,
        role: Role,
        report: &mut dyn FnMut(Diagnostic),
    ) {
        self.settle_header(role).into_iter().for_each(&mut *report);
        if !matches!(role, Role::Blank)
            && let Some(terminator) = self.terminator.take()
        {
            let error = self.structure(
                line.whole(),
                "this line follows the terminator",
                "a solution stops reading at the terminator, so it must come last",
            );
            error
                .map(|it| it.with_related(terminator, "the terminator"))
                .into_iter()
                .for_each(&mut *report);
        }
        let errors = [self.content(line, role), self.format.check(line, raw, role)];
        errors.into_iter().flatten().for_each(report);
        if self.lines_due == 0 && !matches!(role, Role::Blank) {
            self.last = line.whole();
        }
    }

    fn review(&self, warning: Diagnostic) -> Diagnostic {
        match warning.kind() {
            Code::TanksMeet => warning
                .recast(Severity::Error, Code::ContestTanksMeet)
                .with_help("the contest promises that tanks never meet; stop or turn one in time"),
            _ => warning,
        }
    }

    fn end_of_script(&mut self) -> Option<Diagnostic> {
        if self.terminator.is_some() || self.lines_due > 0 {
            return None;
        }
        let help = match &self.problem {
            Some((problem, _)) => {
                format!("add the line `{}`", Canonical::Terminator(problem.terminator()))
            }
            None => "messages end with `ENDOFINPUT`, tournaments with `0` and battles with `0 0`"
                .to_owned(),
        };
        let error =
            self.structure(self.last.clone(), "the file ends without its terminator", &help)?;
        Some(error.with_label("the terminator goes after this line"))
    }
}
