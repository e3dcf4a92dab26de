//! Each mistake in how cases open and close as data, and its wording.

use std::rc::Rc;

use super::header::Header;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Safety, Span};
use crate::language::{tr, trn};
use crate::syntax::{Game, LineKind};

/// `line` is the line that is refused, and `opener` the one that opened the case.
#[derive(Debug)]
pub(crate) enum CaseMistake {
    /// The span is that of the first count.
    EmptyHeader(Span),
    NoLines(Rc<Header>),
    /// `next` is the line that came instead, if the file goes on.
    TooFewLines {
        header: Rc<Header>,
        kind: LineKind,
        missing: u128,
        next: Option<Span>,
    },
    TooManyLines {
        line: Span,
        kind: LineKind,
        header: Rc<Header>,
    },
    /// `missing` counts the lines that the case would need to be over before this one.
    NotADataLine {
        line: Span,
        header: Rc<Header>,
        missing: u128,
    },
    MissingTime {
        line: Span,
        header: Rc<Header>,
    },
    AlreadyOpen {
        line: Span,
        opener: Span,
        game: Game,
    },
    MisplacedTerminator {
        line: Span,
        opener: Span,
        game: Game,
    },
    /// `header` is that of a counted case which has just closed.
    NothingToEnd {
        line: Span,
        header: Option<Rc<Header>>,
    },
    NoBattle(Span),
    WrongCase {
        line: Span,
        kind: LineKind,
        opener: Span,
        game: Game,
        is_counted: bool,
    },
}

impl From<CaseMistake> for Diagnostic {
    fn from(mistake: CaseMistake) -> Self {
        use CaseMistake as M;
        match mistake {
            M::EmptyHeader(count) => Self::error(
                Code::InvalidHeader,
                count,
                tr!("a case needs at least one tank or player"),
            )
            .with_help(tr!("the terminator is `0 0`, or `0` alone")),
            M::NoLines(header) => no_lines(&header),
            M::TooFewLines { header, kind, missing, next } => too_few(&header, kind, missing, next),
            M::TooManyLines { line, kind, header } => {
                let promise = promise(&header, kind);
                let message =
                    tr!("the header promises {promise}, so this line is one too many", promise);
                Self::error(Code::TooManyLines, line, message)
                    .with_related(header.span_of(kind), tr!("this promises {promise}", promise))
                    .with_help(count_help(&header, kind))
            }
            M::NotADataLine { line, header, .. } => {
                let message =
                    tr!("only plain data lines can be among the lines that a header counts");
                Self::error(Code::NotADataLine, line, message)
                    .with_related(header.span.clone(), tr!("the header"))
                    .with_help(tr!("to use statements in a case, open it with `BATTLE` or `TOURNAMENT` and close it with `END`"))
            }
            M::MissingTime { line, header } => Self::error(
                Code::MissingTime,
                line,
                tr!("an order needs a time in a battle that has a header"),
            )
            .with_label(tr!("the time goes before this"))
            .with_related(header.span.clone(), tr!("the header of this battle"))
            .with_help(tr!("start the line with the second at which the order is given")),
            M::AlreadyOpen { line, opener, game } => {
                let message = tr!("a case cannot begin while a {game} is open", game = game.noun());
                end_first(Self::error(Code::CaseAlreadyOpen, line, message), game)
                    .with_related(opener, tr!("opened here"))
            }
            M::MisplacedTerminator { line, opener, game } => {
                let message =
                    tr!("a terminator cannot be inside an open {game}", game = game.noun());
                end_first(Self::error(Code::MisplacedTerminator, line, message), game)
                    .with_related(opener, tr!("opened here, with no header"))
                    .with_help(tr!(
                        "close it with `END`, or give it a header that counts its lines"
                    ))
            }
            M::NothingToEnd { line, header } => {
                let fix = Fix::new(Safety::Unsafe, Edit::remove(&line));
                let error = Self::error(
                    Code::NoOpenCase,
                    line,
                    tr!("there is no open case for this `END` to close"),
                );
                match header {
                    Some(header) => error
                        .with_related(
                            header.span.clone(),
                            tr!("this case ended with its last line"),
                        )
                        .with_help(tr!("a case with a header needs no `END`; remove it")),
                    None => error.with_help(tr!("remove it; a block closes with `}`")),
                }
                .with_fix(fix)
            }
            M::NoBattle(line) => Self::error(Code::NoOpenCase, line, tr!("no battle is open"))
                .with_help(tr!("place a tank first, as in `A 0 0 90`")),
            M::WrongCase { line, kind, opener, game, is_counted } => {
                let name = game.noun();
                let message = match kind {
                    LineKind::Tank => tr!("a tank cannot be inside a {game}", game = name),
                    LineKind::Order => tr!("an order cannot be inside a {game}", game = name),
                    LineKind::Match => tr!("a match cannot be inside a {game}", game = name),
                };
                let error = Self::error(Code::WrongCase, line, message)
                    .with_related(opener, tr!("the {game} starts here", game = game.noun()));
                match kind {
                    _ if is_counted => {
                        error.with_help(tr!("correct the line, or the counts in the header"))
                    }
                    LineKind::Order => {
                        error.with_help(tr!("close the tournament with `END`, and place a tank"))
                    }
                    _ => end_first(error, game),
                }
            }
        }
    }
}

fn end_first(error: Diagnostic, game: Game) -> Diagnostic {
    let line = error.span().whole_line();
    let is_alone = line.text().trim_start().starts_with(error.span().text());
    let fix = is_alone.then(|| Fix::new(Safety::Unsafe, Edit::insert_before(&line, "END\n")));
    error.with_help(tr!("close the {game} with `END` first", game = game.noun())).with_fix(fix)
}

fn no_lines(header: &Header) -> Diagnostic {
    let [tanks, orders, matches] =
        [LineKind::Tank, LineKind::Order, LineKind::Match].map(|kind| promise(header, kind));
    let help = if header.promised(LineKind::Match) == 0 {
        tr!(
            "a battle would need {tanks} and {orders}; a tournament without matches must not \
            directly follow a battle, and must be followed by a header, `START` or `0`",
            tanks,
            orders
        )
    } else {
        tr!(
            "a battle would need {tanks} and {orders}, and a tournament would need {matches}",
            tanks,
            orders,
            matches
        )
    };
    Diagnostic::error(
        Code::TooFewLines,
        header.span.clone(),
        tr!("no tank or match follows this header"),
    )
    .with_help(help)
}

fn too_few(header: &Header, kind: LineKind, missing: u128, next: Option<Span>) -> Diagnostic {
    let found = header.promised(kind) - missing;
    let promise = promise(header, kind);
    let message = match (found, &next) {
        (0, None) => {
            tr!("the header promises {promise}, but the input ends before the first", promise)
        }
        (_, None) => {
            tr!("the header promises {promise}, but the input ends after {found}", promise, found)
        }
        (0, _) => tr!("the header promises {promise}, but none follow", promise),
        _ => trn!(
            found,
            "the header promises {promise}, but only {count} follows",
            "the header promises {promise}, but only {count} follow",
            promise
        ),
    };
    let recount = Fix::replace(Safety::Unsafe, header.span_of(kind), found.to_string());
    let error = Diagnostic::error(Code::TooFewLines, header.span_of(kind), message)
        .with_help(count_help(header, kind))
        .with_fix((kind == LineKind::Order).then_some(recount));
    next.into_iter().fold(error, |error, next| {
        error.with_related(next, tr!("{missing} more should come before this", missing))
    })
}

fn promise(header: &Header, kind: LineKind) -> String {
    let count = header.promised(kind);
    match kind {
        LineKind::Tank => trn!(count, "{count} tank", "{count} tanks"),
        LineKind::Order => trn!(count, "{count} order", "{count} orders"),
        LineKind::Match => trn!(count, "{count} match", "{count} matches"),
    }
}

fn count_help(header: &Header, kind: LineKind) -> String {
    let [n, k] = header.counts.map(|count| count.value);
    match kind {
        LineKind::Match => tr!(
            "n = {n} and k = {k}, so there are k·n·(n−1)/2 = {k}·{n}·{others}/2 = {matches}; \
            correct the header or the lines",
            n,
            k,
            others = n.saturating_sub(1),
            matches = promise(header, kind)
        ),
        _ => tr!(
            "a battle's header gives the number of tanks and the number of orders; correct the \
            header or the lines"
        )
        .to_owned(),
    }
}
