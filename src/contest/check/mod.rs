//! `check --contest`: everything that a script may hold and a judge's file may not.

mod format;
pub(super) mod limits;
mod pairings;
mod rewrite;

use std::sync::Arc;

use format::FormatCheck;
use pairings::Pairings;
pub(crate) use rewrite::in_judge_form;

use super::rules::{MAX_MESSAGES, Problem};
use crate::cases::{CaseTransition, Header};
use crate::diagnostic::{
    BorrowedLine, Code, Diagnostic, Edit, Fix, Locate, Safety, Severity, SourceFile, Span, quoted,
};
use crate::language::tr;
use crate::session::{LineRole, Listener, Needs, Options, ReportCost, SeenLine, Session};
use crate::syntax::{Canonical, Data, Game, Terminator, fast};

#[derive(Default)]
pub(crate) struct ContestRules {
    format: FormatCheck,
    /// The file's problem, and the first case, which showed it.
    problem: Option<(Problem, Span)>,
    pairings: Option<Pairings>,
    messages: usize,
    text_lines: u64,
    terminator: Option<Span>,
    /// The latest line after which the terminator could come. `None` among counted lines.
    last: Option<Span>,
    /// A mistake in the file's structure has been reported, and later ones would only repeat it.
    has_structure_error: bool,
}

impl ContestRules {
    pub(crate) fn new(file: &Arc<SourceFile>) -> Self {
        Self { last: Some(BorrowedLine::new(file, 1, b"").whole()), ..Self::default() }
    }

    /// What `rbc check --contest` reports for a file that is held in memory.
    pub(crate) fn findings(mut bytes: &[u8], file: &Arc<SourceFile>) -> Vec<Diagnostic> {
        let options = Options { sorts_diagnostics: true, ..Options::new().with_warnings() };
        Session::collect(&options, file, &mut bytes, &mut Self::new(file))
            .expect("reading from memory cannot fail")
            .diagnostics
    }

    fn structure(&mut self, span: Span, message: &str, help: &str) -> Option<Diagnostic> {
        let is_first = !std::mem::replace(&mut self.has_structure_error, true);
        is_first.then(|| Diagnostic::error(Code::ContestStructure, span, message).with_help(help))
    }

    fn begin_case(&mut self, problem: Problem, span: Span) -> Option<Diagnostic> {
        let (first, first_span) =
            self.problem.get_or_insert_with(|| (problem, span.clone())).clone();
        if first == problem {
            return None;
        }
        let message = tr!(
            "this is a {kind}, but the file starts with a {first}",
            kind = problem.noun(),
            first = first.noun()
        );
        let error =
            self.structure(span, &message, tr!("a contest file has only one kind of case"))?;
        Some(
            error.with_related(
                first_span,
                tr!("the file starts with this {kind}", kind = first.noun()),
            ),
        )
    }

    /// Checks a header, once the line after it has shown its kind.
    fn header(&mut self, transition: &CaseTransition) -> Option<Diagnostic> {
        let (game, header): (_, &Header) = match (&transition.empty_tournament, &transition.opens) {
            (Some(header), _) => (Game::Tournament, header),
            (_, Some((game, Some(header)))) => (*game, header),
            _ => return None,
        };
        self.pairings = match game {
            Game::Tournament => Pairings::new(header),
            Game::Battle => None,
        };
        let counts = header.counts.map(|count| count.value);
        self.begin_case(game.into(), header.span.clone())
            .or_else(|| limits::counts(game, counts, &header.span).next())
    }

    fn terminate(&mut self, terminator: Terminator, span: Span) -> Option<Diagnostic> {
        self.terminator = Some(span.clone());
        let Some((problem, _)) = self.problem else {
            let lacks_messages = terminator == Terminator::EndOfInput && !self.has_structure_error;
            return lacks_messages.then(|| limits::no_messages(span));
        };
        if terminator == problem.terminator() {
            return None;
        }
        let message =
            tr!("this is not the terminator of the {problem} problem", problem = problem.noun());
        let right = Canonical::Terminator(problem.terminator()).to_string();
        let fix = Fix::replace(Safety::Safe, span.clone(), &right);
        let help = tr!("write {text}", text = quoted(&right));
        Some(self.structure(span, &message, &help)?.with_fix(fix))
    }

    fn open_form(&mut self, span: Span) -> Option<Diagnostic> {
        let help =
            tr!("a contest file has only cases with a header, or plain messages; `rbc export` \
            converts a script's battles to one");
        self.structure(
            span,
            tr!("this line is not part of a case with a header, or of a plain message"),
            help,
        )
    }

    fn content(
        &mut self,
        &SeenLine { line, role, transition, .. }: &SeenLine,
    ) -> Option<Diagnostic> {
        match role {
            LineRole::Data(Data::Terminator(terminator)) => {
                self.terminate(terminator.value, line.span(terminator.extent))
            }
            LineRole::Data(data) if matches!(transition.opens, Some((_, None))) => {
                self.open_form(line.span(data.extent()))
            }
            LineRole::Data(data @ Data::Match(sides)) => {
                self.pairings.as_mut()?.play(sides, || line.span(data.extent()))
            }
            LineRole::Data(data) => limits::fields(data, line),
            LineRole::Start { .. } => {
                (self.messages, self.text_lines) = (self.messages + 1, 0);
                let too_many = (self.messages == MAX_MESSAGES + 1)
                    .then(|| limits::too_many_messages(line.whole()));
                self.begin_case(Problem::Message, line.whole()).or(too_many)
            }
            LineRole::MessageText => {
                self.text_lines += 1;
                limits::message_text(line, self.text_lines)
            }
            LineRole::Script | LineRole::Include => self.open_form(line.whole()),
            LineRole::Broken => {
                self.has_structure_error = true;
                None
            }
            LineRole::Blank | LineRole::EndOfMessage { .. } => None,
        }
    }
}

impl Listener for ContestRules {
    fn needs(&self) -> Needs {
        Needs::Lines
    }

    fn cost(&self) -> ReportCost {
        ReportCost::NONE
    }

    fn line(&mut self, seen: &SeenLine, errors: &mut Vec<Diagnostic>) {
        let &SeenLine { line, role, transition, is_counting, .. } = seen;
        errors.extend(self.header(transition));
        if !matches!(role, LineRole::Blank) {
            if let Some(terminator) = self.terminator.take() {
                let help = tr!("a solution stops reading at the terminator, so it must come last");
                let error =
                    self.structure(line.whole(), tr!("this line follows the terminator"), help);
                errors.extend(
                    error.map(|error| error.with_related(terminator, tr!("the terminator"))),
                );
            }
            let is_header = matches!(role, LineRole::Data(Data::Header(_)));
            self.last = (!is_counting || is_header).then(|| line.whole());
        }
        errors.extend(self.content(seen));
        errors.extend(self.format.check(seen));
    }

    fn accept_plain_lines(&mut self, unread: &[u8], most: u64) -> u64 {
        let Self { pairings: Some(pairings), last: None, terminator: None, format, .. } = self
        else {
            return 0;
        };
        let pass = |hands, spacing| (format.passes(spacing) && pairings.pass(hands)).then_some(());
        fast::match_run(unread, most, pass).lines
    }

    fn review(&self, warning: Diagnostic) -> Diagnostic {
        match warning.kind() {
            Code::TanksMeet => (warning
                .with_severity(Severity::Error)
                .with_code(Code::ContestTanksMeet))
            .with_help(tr!("the contest promises that tanks never meet; stop or turn one in time")),
            _ => warning,
        }
    }

    fn end_of_script(&mut self) -> Option<Diagnostic> {
        let last = self.last.clone().filter(|_| self.terminator.is_none())?;
        let terminator = self
            .problem
            .as_ref()
            .map(|(problem, _)| Canonical::Terminator(problem.terminator()).to_string());
        let help = terminator.as_ref().map_or_else(
            || {
                tr!("messages end with `ENDOFINPUT`, tournaments with `0` and battles with `0 0`")
                    .to_owned()
            },
            |terminator| tr!("add the line `{terminator}`", terminator),
        );
        let fix = terminator.map(|text| Fix::new(Safety::Safe, Edit::append_line(&last, &text)));
        let error = self.structure(last, tr!("the file ends without its terminator"), &help)?;
        Some(error.with_label(tr!("the terminator goes after this line")).with_fix(fix))
    }
}
