//! One data line, a byte at a time.

use pest::unicode::{XID_CONTINUE, XID_START};
use smallvec::SmallVec;

use crate::solvers::tournament::Move;
use crate::syntax::data::{
    ActionSyntax, Data, Name, OrderLine, Player, Side, Spanned, TankLine, Terminator,
};
use crate::syntax::forms::is_keyword;
use crate::syntax::grammar::Keywords;
use crate::syntax::normalized_line::ascii_for;
use crate::syntax::vocabulary::NAME_LIMIT;

/// Any number of this many digits fits an `i64`.
const SAFE_DIGITS: usize = 18;

pub(in crate::syntax) fn data(line: &[u8], keywords: Keywords) -> Option<Data<'_>> {
    let mut scanner = Scanner { text: line, at: 0 };
    scanner.skip(is_blank);
    if let Some(number) = scanner.integer() {
        return after_number(number, scanner);
    }
    let name = scanner.name()?;
    if keywords != Keywords::Free && is_keyword(&name.value) {
        return None;
    }
    scanner.gap()?;
    if let Some(x) = scanner.integer() {
        let (y, facing) = (scanner.gap()?.integer()?, scanner.gap()?.integer()?);
        return scanner.is_done().then_some(Data::Tank(TankLine { name, x, y, facing }));
    }
    let player = Spanned { value: Player::Name(name.value.clone()), extent: name.extent };
    scanner.rest_of_match(player).or_else(|| scanner.rest_of_order(None, name))
}

fn after_number(number: Spanned<i64>, mut scanner: Scanner) -> Option<Data> {
    let Spanned { value, extent } = number;
    if value == 0 && scanner.is_done() {
        return scanner
            .count(number)
            .map(|_| Data::Terminator(Spanned { value: Terminator::Zero, extent }));
    }
    scanner.gap()?;
    if let Some(second) = scanner.integer() {
        let counts = [scanner.count(number)?, scanner.count(second)?];
        return scanner.is_done().then(|| Data::pair(counts));
    }
    scanner.rest_of_match(Spanned { value: Player::Number(value), extent }).or_else(|| {
        let tank = scanner.name()?;
        scanner.gap()?.rest_of_order(Some(number), tank)
    })
}

/// Whether the line is this word in any letter case, with only blanks around it.
pub(in crate::syntax) fn is_bare_word(line: &[u8], word: &str) -> bool {
    line.trim_ascii().eq_ignore_ascii_case(word.as_bytes())
}

/// Whether the line's first letter shows that it is not `START`, `END` or `ENDOFINPUT`.
pub(in crate::syntax) fn is_plainly_text(line: &[u8]) -> bool {
    let first = line.trim_ascii_start().first();
    first.is_none_or(|byte| byte.is_ascii_graphic() && !b"SsEe".contains(byte))
}

pub(in crate::syntax) fn is_plain_name(text: &str) -> bool {
    Scanner { text: text.as_bytes(), at: 0 }
        .word()
        .is_some_and(|word| word.value.len() == text.len())
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_name_part(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The length of the character that the text starts with, if a name may have it there as it is.
fn wide_name_part(text: &[u8], is_first: bool) -> Option<usize> {
    let length = text[0].leading_ones() as usize;
    let character = str::from_utf8(text.get(..length)?).ok()?.chars().next()?;
    let is_allowed = if is_first { XID_START(character) } else { XID_CONTINUE(character) };
    (is_allowed && ascii_for(character) == character).then_some(length)
}

/// A field need not be seen to end: a gap or the end of the line must follow it anyway.
#[derive(Clone, Copy)]
struct Scanner<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Scanner<'a> {
    fn rest_of_match(mut self, player: Spanned<Player<'a>>) -> Option<Data<'a>> {
        let first = Side { player, shows: self.rps_move()? };
        let second = Side { player: self.gap()?.player()?, shows: self.gap()?.rps_move()? };
        self.is_done().then_some(Data::Match([first, second]))
    }

    fn rest_of_order(mut self, time: Option<Spanned<i64>>, tank: Name<'a>) -> Option<Data<'a>> {
        let mut actions = SmallVec::new();
        loop {
            actions.push(self.action()?);
            if self.is_done() {
                return Some(Data::Order(OrderLine { time, tank, actions }));
            }
            self.skip(is_blank);
            (self.peek()? == b';').then(|| self.at += 1)?;
            self.skip(is_blank);
        }
    }

    fn action(&mut self) -> Option<Spanned<ActionSyntax<Spanned<i64>>>> {
        let Spanned { value: word, extent } = self.word()?;
        if word.eq_ignore_ascii_case(b"TURN") {
            self.gap();
            let angle = self.integer()?;
            return Some(Spanned {
                value: ActionSyntax::Turn(angle),
                extent: extent.through(angle.extent),
            });
        }
        Some(Spanned { value: ActionSyntax::named(word)?, extent })
    }

    fn player(&mut self) -> Option<Spanned<Player<'a>>> {
        match self.integer() {
            Some(Spanned { value, extent }) => {
                Some(Spanned { value: Player::Number(value), extent })
            }
            None => self
                .name()
                .map(|name| Spanned { value: Player::Name(name.value), extent: name.extent }),
        }
    }

    fn rps_move(&mut self) -> Option<Spanned<Move>> {
        let Spanned { value, extent } = self.word()?;
        Some(Spanned { value: Move::named(value)?, extent })
    }

    fn name(&mut self) -> Option<Name<'a>> {
        let Spanned { value, extent } = self.word()?;
        let name = str::from_utf8(value).ok().filter(|name| name.len() <= NAME_LIMIT)?;
        Some(Spanned { value: name.into(), extent })
    }

    fn word(&mut self) -> Option<Spanned<&'a [u8]>> {
        let start = self.at;
        if self.peek()?.is_ascii_digit() {
            return None;
        }
        self.skip(is_name_part);
        while self.peek().is_some_and(|byte| !byte.is_ascii()) {
            self.at += wide_name_part(&self.text[self.at..], self.at == start)?;
            self.skip(is_name_part);
        }
        if self.at == start {
            return None;
        }
        Some(Spanned { value: &self.text[start..self.at], extent: (start..self.at).into() })
    }

    /// Does not move unless it finds one.
    #[inline]
    fn integer(&mut self) -> Option<Spanned<i64>> {
        let (start, first) = (self.at, self.peek().filter(|byte| !byte.is_ascii_alphabetic())?);
        let mut ahead = Self { at: start + usize::from(matches!(first, b'+' | b'-')), ..*self };
        let length = ahead.skip(|byte| byte.is_ascii_digit());
        if !(1..=SAFE_DIGITS).contains(&length) {
            return None;
        }
        *self = ahead;
        let digits = &self.text[self.at - length..self.at];
        let size = digits.iter().fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
        Some(Spanned {
            value: if first == b'-' { -size } else { size },
            extent: (start..self.at).into(),
        })
    }

    /// A count has no minus sign, not even `-0`.
    fn count(self, Spanned { value, extent }: Spanned<i64>) -> Option<Spanned<u64>> {
        (self.text[extent.start] != b'-').then_some(Spanned { value: value.unsigned_abs(), extent })
    }

    fn gap(&mut self) -> Option<&mut Self> {
        (self.skip(|byte| is_blank(byte) || byte == b',') > 0).then_some(self)
    }

    fn is_done(mut self) -> bool {
        self.skip(|byte| is_blank(byte) || matches!(byte, b',' | b';'));
        self.peek().is_none_or(|byte| byte == b'#')
    }

    fn peek(self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        let length = self.text[self.at..].iter().take_while(|&&byte| wanted(byte)).count();
        self.at += length;
        length
    }
}
