//! On any line, the fast path declines or agrees with pest.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::diagnostic::{BorrowedLine, SourceFile};
use crate::solvers::battle::{Action, TankId, Turn};
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::build::{Builder, Piece};
use crate::syntax::data::{ActionSyntax, Data, Player};
use crate::syntax::grammar::{Keywords, Rule, parse, parse_line};
use crate::syntax::message_reader::MessageReader;
use crate::syntax::normalized_line::NormalizedLine;

const LINES: [&str; 24] = [
    "2 4",
    "0",
    "0 0",
    "A 0 120 270",
    "END 10 0 90",
    "1 rock 2 paper",
    "100 scissors 37 scissors",
    "99 paper 100 rock",
    "ann rock bo paper",
    "0 A MOVE",
    "30 Abcdefghij TURN -270",
    "12 rock stop",
    "7 MOVE SHOOT",
    "9999 Paper 0 ROCK",
    "A TURN 90; SHOOT;",
    "\t3, A, turn, +090 # note",
    "WAIT STOP",
    "3 老虎 SHOOT",
    "小明 rock Zoë paper",
    "老虎 0 0 90 # 注",
    "START",
    " end ",
    "END QUIET",
    "ENDOFINPUT",
];
const TANKS: [&str; 5] = ["老虎", "A", "Abcdefghij", "rock", "MOVE"];
const PIECES: [&[u8]; 30] = [
    b"                      ",
    b"aaaaaaaaaaaa",
    b"",
    b" ",
    b"\t",
    b",",
    b";",
    b"#",
    b"-",
    b"+",
    b"0",
    b"9",
    b"/",
    b":",
    b".",
    b"_",
    b"a",
    b"S",
    b"}",
    b"\0",
    b"\x0c",
    b"\xff",
    "é".as_bytes(),
    "虎".as_bytes(),
    "Ａ".as_bytes(),
    "\u{301}".as_bytes(),
    b"\xe8\x99",
    "\u{a0}".as_bytes(),
    "１".as_bytes(),
    b"99999999999999999",
];

fn mutated_line() -> impl Strategy<Value = Vec<u8>> {
    let edit = (any::<Index>(), 0..2usize, select(&PIECES[..]));
    (select(&LINES[..]), prop::collection::vec(edit, 0..3)).prop_map(|(line, edits)| {
        let mut line = line.as_bytes().to_vec();
        for (at, removed, piece) in edits {
            let at = at.index(line.len() + 1);
            line.splice(at..line.len().min(at + removed), piece.iter().copied());
        }
        line
    })
}

fn folded(bytes: &[u8]) -> NormalizedLine {
    NormalizedLine::new(BorrowedLine::new(&SourceFile::named("test"), 1, bytes).owned().clone())
}

fn by_pest(line: &[u8], keywords: Keywords) -> Option<Data<'static>> {
    let folded = folded(line);
    match (Builder { line: &folded, names: &std::cell::Cell::new(0) })
        .line(parse_line(folded.text(), keywords).ok()??)
        .ok()?
        .piece
    {
        Piece::Statement(Statement { kind: StatementKind::Data(data), .. }) => Some(data),
        _ => None,
    }
}

/// The line as a run meets it, with more input after it.
fn buffered(line: &[u8], ending: &str) -> Vec<u8> {
    [line, ending.as_bytes(), &b"1 rock 2 paper\n".repeat(5)].concat()
}

fn check_match_run(line: &[u8], ending: &str) -> bool {
    let run = match_run(&buffered(line, ending), 1, |[first, second], spacing| {
        let Some(Data::Match(sides)) = by_pest(line, Keywords::Reserved) else {
            panic!("no match")
        };
        let taken = [first, second]
            .map(|hand| (Player::Number((hand.player + 1).try_into().unwrap()), hand.shows));
        assert_eq!(taken, sides.map(|side| (side.player.value, side.shows.value)));
        let text = String::from_utf8_lossy(line);
        let words: Vec<_> = text.split('#').next().unwrap().split_whitespace().collect();
        let tidy = if ending == "\n" { Spacing::Contest } else { Spacing::CrLf };
        assert_eq!(spacing, if words.join(" ").as_bytes() == line { tidy } else { Spacing::Loose });
        Some(())
    });
    assert!(run.lines == 0 || run.bytes == line.len() + ending.len());
    run.lines == 1
}

fn check_named_match_run(line: &[u8], ending: &str) -> bool {
    let known = ["ann", "bo", "小明", "Zoë"].map(str::as_bytes);
    let run = named_match_run(&buffered(line, ending), 1, |taken| {
        taken.iter().all(|(name, _)| known.contains(name)).then(|| {
            let Some(Data::Match(sides)) = by_pest(line, Keywords::Reserved) else {
                panic!("no match")
            };
            let taken =
                taken.map(|(name, shows)| (Player::Name(String::from_utf8_lossy(name)), shows));
            assert_eq!(taken, sides.map(|side| (side.player.value, side.shows.value)));
        })
    });
    assert!(run.lines == 0 || run.bytes == line.len() + ending.len());
    run.lines == 1
}

fn check_order_run(line: &[u8], ending: &str) -> bool {
    let mut tanks = WordTable::default();
    TANKS.iter().zip(0..).for_each(|(name, id)| tanks.insert(name, TankId(id)));
    let (bytes, file) = (&buffered(line, ending), &SourceFile::named("test"));
    let run = order_run(bytes, 1, &tanks, &ACTIONS, |time, tank, action| {
        let Some(Data::Order(order)) = by_pest(line, Keywords::Reserved) else {
            panic!("no order")
        };
        let actions = order.actions.iter().map(|action| match action.value {
            ActionSyntax::Move => Action::Move,
            ActionSyntax::Stop => Action::Stop,
            ActionSyntax::Shoot => Action::Shoot,
            ActionSyntax::Turn(angle) => Action::Turn(Turn::from_degrees(angle.value).unwrap()),
        });
        assert_eq!(actions.collect::<Vec<_>>(), [action]);
        assert_eq!(
            Unread { bytes, file, lines_read: 0 }.next_action().extent,
            order.actions[0].extent
        );
        assert_eq!(order.time.map(|time| time.value), Some(time.into()));
        assert_eq!(order.tank.value, TANKS[tank.index()]);
        Some(())
    });
    assert!(run.lines == 0 || run.bytes == line.len() + ending.len());
    run.lines == 1
}

proptest! {
    #![proptest_config(Config {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(2654),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_line_is_declined_or_read_as_pest_reads_it(line in mutated_line()) {
        for keywords in [Keywords::Reserved, Keywords::Free, Keywords::Either] {
            if let Some(fast) = data(&line, keywords) {
                prop_assert_eq!(Some(fast), by_pest(&line, keywords));
            }
        }
        for ending in ["\n", "\r\n"] {
            check_match_run(&line, ending);
            check_named_match_run(&line, ending);
            check_order_run(&line, ending);
        }
        let folded = folded(&line);
        let boundary = parse(Rule::message_boundary, folded.text()).ok().flatten().map(|pair| pair.as_rule());
        prop_assert!(!is_plainly_text(&line) || boundary.is_none());
        prop_assert!(!is_bare_word(&line, "START") || boundary == Some(Rule::start));
        prop_assert!(!is_bare_word(&line, "END") || boundary == Some(Rule::end));
        prop_assert!(!is_plain_name(folded.text()) || parse(Rule::whole_name, folded.text()).is_ok());
    }
}

#[test]
fn plain_lines_are_accepted() {
    for line in &LINES[..20] {
        assert!(data(line.as_bytes(), Keywords::Free).is_some(), "{line}");
    }
    for ending in ["\n", "\r\n"] {
        assert!(LINES[5..8].iter().all(|line| check_match_run(line.as_bytes(), ending)));
        assert!(LINES[9..13].iter().all(|line| check_order_run(line.as_bytes(), ending)));
        assert!(check_order_run(LINES[17].as_bytes(), ending));
        assert!(
            [LINES[8], LINES[18]].iter().all(|line| check_named_match_run(line.as_bytes(), ending))
        );
    }
}

#[test]
fn runs_accept_tabs_further_blanks_and_comments() {
    for (before, between, after) in
        [("", "\t", ""), ("    ", " ", ""), ("\t", " \t  ", " "), ("", " ", " # a note")]
    {
        let respaced = |line: &str| [before, &line.replace(' ', between), after].concat();
        for ending in ["\n", "\r\n"] {
            assert!(
                LINES[5..8].iter().all(|line| check_match_run(respaced(line).as_bytes(), ending))
            );
            assert!(
                LINES[9..13].iter().all(|line| check_order_run(respaced(line).as_bytes(), ending))
            );
        }
    }
}

#[test]
fn every_side_that_a_contest_has_is_accepted() {
    for player in 1..=100 {
        for shows in ["rock", "paper", "scissors"] {
            assert!(check_match_run(format!("{player} {shows} {player} {shows}").as_bytes(), "\n"));
        }
    }
}

#[test]
fn a_run_of_messages_stops_before_one_that_is_not_plain() {
    let plain = "START\nEND\nEND\nstart shift 1\r\n B C \r\nend\r\n";
    for other in
        ["START\nA\nB\nEND\n", "START\né\nEND\n", "START\nA\nEND QUIET\n", "START\nA\rEND\n"]
    {
        let (input, mut reader) =
            ([plain, other, &" ".repeat(200)].concat(), MessageReader::default());
        let expected = (LinesTaken { bytes: plain.len(), lines: 6 }, &b"ZIY\n A B \n"[..]);
        assert_eq!(reader.take(input.as_bytes()), expected);
    }
}
