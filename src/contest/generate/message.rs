//! Messages that test both the cipher and the reading of lines.

use std::iter;

use super::{Dice, Generate, Size};
use crate::contest::case::{AmbiguityPolicy, MessageInput};
use crate::contest::rules::{MESSAGE_LENGTH, is_message_byte};

const SMALL_LENGTH: usize = 12;
/// The letters at which the cipher wraps, and the letters' neighbours in ASCII.
const BORDER_CHARACTERS: &[u8] = b"@AEFUVZ[`{";
/// The lines that frame a message, and what decodes to them.
const FRAME_WORDS: [&str; 6] = ["START", "END", "ENDOFINPUT", "XYFWY", "JSI", "JSITKNSUZY"];
/// What means something to `printf`, to a shell or to a tokeniser.
const SPECIAL_TEXTS: [&str; 10] = ["%", "%%", "%S", "\\", "\\N", "\"", "#", "0", ", ", "  "];

impl Generate for MessageInput {
    fn generate(dice: &mut Dice, size: Size, _: AmbiguityPolicy) -> Self {
        let length = match size {
            Size::Mixed if dice.one_in(8) => return Self { text: dice.pick(&FRAME_WORDS).into() },
            Size::Mixed if dice.one_in(2) => dice.favouring_ends(MESSAGE_LENGTH),
            Size::Small | Size::Mixed => dice.within(1..=SMALL_LENGTH),
            Size::Max => *MESSAGE_LENGTH.end(),
        };
        let mut text = text(dice, length);
        if dice.one_in(5) {
            let blanks = dice.favouring_ends(1..=length);
            let start = dice.pick(&[0, length - blanks]);
            text.replace_range(start..start + blanks, &" ".repeat(blanks));
        }
        Self { text }
    }

    fn vary(&mut self, dice: &mut Dice) {
        let at = dice.within(0..=self.text.len());
        // Half of the changes keep the characters that are there, on which a failure may depend.
        let end = if dice.one_in(2) { at } else { self.text.len().min(at + 1) };
        let length = dice.within(1..=2);
        self.text.replace_range(at..end, &text(dice, length));
    }
}

fn text(dice: &mut Dice, length: usize) -> String {
    let mut text = match dice.within(0..=5) {
        0 => ('A'..='Z').cycle().skip(dice.within(0..=25)).take(length).collect(),
        1 => drawn_from(dice, BORDER_CHARACTERS, length),
        2 => {
            let allowed: Vec<_> = (0..=u8::MAX).filter(|&byte| is_message_byte(byte)).collect();
            drawn_from(dice, &allowed, length)
        }
        _ => String::new(),
    };
    while text.len() < length {
        match dice.within(0..=9) {
            0 => text.push_str(dice.pick(&FRAME_WORDS)),
            1 => text.push_str(dice.pick(&SPECIAL_TEXTS)),
            2 | 3 => text.push(' '),
            _ => text.push(dice.within(b'A'..=b'Z').into()),
        }
    }
    text.truncate(length);
    text
}

fn drawn_from(dice: &mut Dice, characters: &[u8], length: usize) -> String {
    iter::repeat_with(|| char::from(dice.pick(characters))).take(length).collect()
}
