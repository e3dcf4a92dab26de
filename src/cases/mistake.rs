//! Each mistake in how cases open and close as data, and its wording.

use std::rc::Rc;

use super::header::Header;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Safety, Span, counted};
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
            M::EmptyHeader(count) => {
                Self::error(Code::InvalidHeader, count, "a case needs at least one tank or player")
                    .with_help("the terminator is `0 0`, or `0` alone")
            }
            M::NoLines(header) => no_lines(&header),
            M::TooFewLines { header, kind, missing, next } => too_few(&header, kind, missing, next),
            M::TooManyLines { line, kind, header } => {
                let promise = promise(&header, kind);
                let message =
                    format!("the header promises {promise}, so this line is one too many");
                Self::error(Code::TooManyLines, line, message)
                    .with_related(header.span_of(kind), format!("promises {promise}"))
                    .with_help(count_help(&header, kind, "correct it, or remove the line"))
            }
            M::NotADataLine { line, header, .. } => {
                let message =
                    "only plain data lines may stand among the lines that a header counts";
                Self::error(Code::NotADataLine, line, message)
                    .with_related(header.span.clone(), "the header")
                    .with_help("for a scripted case, open it with `BATTLE` or `TOURNAMENT` and close it with `END`")
            }
            M::MissingTime { line, header } => {
                Self::error(Code::MissingTime, line, "an order in a counted battle needs a time")
                    .with_label("the time goes before this")
                    .with_related(header.span.clone(), "this header makes the battle counted")
                    .with_help("start the line with the second at which the order is given")
            }
            M::AlreadyOpen { line, opener, game } => {
                let message = format!("a case cannot begin while a {} is open", game.noun());
                end_first(Self::error(Code::CaseAlreadyOpen, line, message), game)
                    .with_related(opener, "opened here")
            }
            M::MisplacedTerminator { line, opener, game } => {
                let message = format!("a terminator cannot stand inside an open {}", game.noun());
                end_first(Self::error(Code::MisplacedTerminator, line, message), game)
                    .with_related(opener, "opened here, with no header")
                    .with_help("close it with `END`, or give it a header that counts its lines")
            }
            M::NothingToEnd { line, header } => {
                let fix = Fix::new(Safety::Unsafe, Edit::remove(&line));
                let error =
                    Self::error(Code::NoOpenCase, line, "no case is open for this `END` to close");
                match header {
                    Some(header) => error
                        .with_related(header.span.clone(), "this case closed on its last line")
                        .with_help("a case with a header needs no `END`; remove it"),
                    None => error.with_help("remove it; a block closes with `}`"),
                }
                .with_fix(fix)
            }
            M::NoBattle(line) => Self::error(Code::NoOpenCase, line, "no battle is open")
                .with_help("place a tank first, as in `A 0 0 90`"),
            M::WrongCase { line, kind, opener, game, is_counted } => {
                let article = if kind == LineKind::Order { "an" } else { "a" };
                let message =
                    format!("{article} {} cannot stand inside a {}", kind.noun(), game.noun());
                let error = Self::error(Code::WrongCase, line, message)
                    .with_related(opener, format!("the {} opened here", game.noun()));
                match kind {
                    _ if is_counted => {
                        error.with_help("correct the line, or the counts in the header")
                    }
                    LineKind::Order => {
                        error.with_help("close the tournament with `END`, and place a tank")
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
    error.with_help(format!("close the {} with `END` first", game.noun())).with_fix(fix)
}

fn no_lines(header: &Header) -> Diagnostic {
    let [tanks, orders, matches] =
        [LineKind::Tank, LineKind::Order, LineKind::Match].map(|kind| promise(header, kind));
    let help = match header.promised(LineKind::Match) {
        0 => format!(
            "as a battle it needs {tanks} and {orders}; as a tournament without matches it must \
             not directly follow a battle, and a header, `START` or `0` must come next"
        ),
        _ => format!("as a battle it needs {tanks} and {orders}, and as a tournament {matches}"),
    };
    Diagnostic::error(
        Code::TooFewLines,
        header.span.clone(),
        "no tank or match follows this header",
    )
    .with_help(help)
}

fn too_few(header: &Header, kind: LineKind, missing: u128, next: Option<Span>) -> Diagnostic {
    let found = header.promised(kind) - missing;
    let shortfall = match (found, &next) {
        (0, None) => "the input ends before any".to_owned(),
        (_, None) => format!("the input ends after {found}"),
        (0, _) => "none follow".to_owned(),
        (1, _) => "only 1 follows".to_owned(),
        _ => format!("only {found} follow"),
    };
    let message = format!("the header promises {}, but {shortfall}", promise(header, kind));
    let recount = Fix::replace(Safety::Unsafe, header.span_of(kind), found.to_string());
    let error = Diagnostic::error(Code::TooFewLines, header.span_of(kind), message)
        .with_help(count_help(header, kind, "correct it, or add the missing lines"))
        .with_fix((kind == LineKind::Order).then_some(recount));
    next.into_iter().fold(error, |error, next| {
        error.with_related(next, format!("{missing} more should come before this"))
    })
}

fn promise(header: &Header, kind: LineKind) -> String {
    counted(header.promised(kind), kind.noun())
}

fn count_help(header: &Header, kind: LineKind, remedy: &str) -> String {
    let [n, k] = header.counts.map(|count| count.value);
    match kind {
        LineKind::Match => format!(
            "each pair of the n = {n} players meets k = {}, which makes \
             k·n·(n−1)/2 = {k}·{n}·{}/2 = {}; {remedy}",
            counted(k, "time"),
            n.saturating_sub(1),
            promise(header, kind),
        ),
        _ => format!("a battle's header is `tanks orders`; {remedy}"),
    }
}
