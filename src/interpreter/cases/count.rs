//! What a header promises, and how much of it is still to come.

use super::Game;
use crate::diagnostic::{Code, Diagnostic, Locate, Span, counted};
use crate::solvers::tournament::matches_in_round_robin;
use crate::syntax::{Field, LineKind};

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub(super) span: Span,
    pub(super) counts: [Field<u64>; 2],
    /// Lines after it that were garbled or titles, and so may or may not count.
    pub(super) slack: u64,
}

impl Header {
    /// The lines of this kind that it promises.
    pub(super) fn promised(&self, kind: LineKind) -> u128 {
        let [first, second] = self.counts.map(|count| count.value);
        match kind {
            LineKind::Tank => first.into(),
            LineKind::Order => second.into(),
            LineKind::Match => matches_in_round_robin(first, second),
        }
    }

    pub(super) fn span_of(&self, kind: LineKind) -> Span {
        match kind {
            LineKind::Tank => self.span.line.span(self.counts[0].extent),
            LineKind::Order => self.span.line.span(self.counts[1].extent),
            LineKind::Match => self.span.clone(),
        }
    }

    fn promise(&self, kind: LineKind) -> String {
        counted(self.promised(kind), kind.noun())
    }

    fn help(&self, kind: LineKind, remedy: &str) -> String {
        let [n, k] = self.counts.map(|count| count.value);

        match kind {
            LineKind::Match => format!(
                "each pair of the n = {n} players meets k = {}, which makes \
                 k·n·(n−1)/2 = {k}·{n}·{}/2 = {}; {remedy}",
                counted(k, "time"),
                n - 1,
                self.promise(kind),
            ),
            _ => format!("a battle's header is `tanks orders`; {remedy}"),
        }
    }

    /// `next` is the line that came instead, if the file goes on.
    pub(super) fn too_few(&self, kind: LineKind, missing: u128, next: Option<Span>) -> Diagnostic {
        let found = self.promised(kind) - missing;
        let shortfall = match (found, &next) {
            (0, None) => "the input ends before any".to_owned(),
            (_, None) => format!("the input ends after {found}"),
            (0, _) => "none follow".to_owned(),
            (1, _) => "only 1 follows".to_owned(),
            _ => format!("only {found} follow"),
        };
        let message = format!("the header promises {}, but {shortfall}", self.promise(kind));
        let error = Diagnostic::error(Code::TooFewLines, self.span_of(kind), message)
            .with_help(self.help(kind, "correct it, or add the missing lines"));
        next.into_iter().fold(error, |error, next| {
            error.with_related(next, format!("{missing} more should come before this"))
        })
    }

    pub(super) fn nothing_follows(&self) -> Diagnostic {
        let [first, second] = self.counts.map(|count| count.value);
        let (tanks, orders) = (counted(first, "tank"), counted(second, "order"));
        let help = match self.promised(LineKind::Match) {
            0 => format!(
                "as a battle it needs {tanks} and {orders}; as a tournament without matches it must \
                 not directly follow a battle, and a header, `START` or `0` must come next"
            ),
            _ => format!(
                "as a battle it needs {tanks} and {orders}, and as a tournament {}",
                self.promise(LineKind::Match)
            ),
        };
        Diagnostic::error(
            Code::TooFewLines,
            self.span.clone(),
            "no tank or match follows this header",
        )
        .with_help(help)
    }

    pub(super) fn too_many(&self, kind: LineKind, line: Span) -> Diagnostic {
        let message =
            format!("the header promises {}, so this line is one too many", self.promise(kind));
        Diagnostic::error(Code::TooManyLines, line, message)
            .with_related(self.span_of(kind), format!("promises {}", self.promise(kind)))
            .with_help(self.help(kind, "correct it, or remove the line"))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Count {
    pub(super) header: Header,
    /// The kind of the lines after any tanks.
    pub(super) body: LineKind,
    pub(super) tanks_left: u64,
    pub(super) lines_left: u128,
}

impl Count {
    pub(super) fn new(header: Header, game: Game) -> Self {
        let (body, tanks_left) = match game {
            Game::Battle => (LineKind::Order, header.counts[0].value),
            Game::Tournament => (LineKind::Match, 0),
        };
        Self { lines_left: header.promised(body), header, body, tanks_left }
    }

    pub(super) fn next_line(&self) -> LineKind {
        if self.tanks_left > 0 { LineKind::Tank } else { self.body }
    }

    pub(super) fn count_line(&mut self) {
        match self.tanks_left {
            0 => self.lines_left = self.lines_left.saturating_sub(1),
            _ => self.tanks_left -= 1,
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.tanks_left == 0 && self.lines_left == 0
    }

    /// Takes doubtful lines for the missing tanks, if there are enough of them.
    pub(super) fn excuse_tanks(&mut self) -> bool {
        let Some(slack) = self.header.slack.checked_sub(self.tanks_left) else { return false };
        (self.header.slack, self.tanks_left) = (slack, 0);
        true
    }

    /// The error for a case that stops here, unless doubtful lines may have made up the count.
    pub(super) fn shortfall(mut self, next: Option<Span>) -> Option<Diagnostic> {
        if !self.excuse_tanks() {
            return Some(self.header.too_few(LineKind::Tank, self.tanks_left.into(), next));
        }
        let is_short = self.lines_left > self.header.slack.into();
        is_short.then(|| self.header.too_few(self.body, self.lines_left, next))
    }
}
