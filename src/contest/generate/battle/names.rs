//! Tank names, many of which a careless solution takes for each other or for something else.

use std::iter;

use crate::contest::case::KEYWORDS;
use crate::contest::generate::Dice;
use crate::contest::rules::NAME_LENGTH;

const LONGEST: usize = *NAME_LENGTH.end();

/// Different names, all of one family.
pub(super) fn draw(dice: &mut Dice, count: usize) -> Vec<String> {
    let (family, stem) = (dice.within(0..=11), word(dice, LONGEST));
    let mut names = Vec::new();
    while names.len() < count {
        let name = match family {
            0 => stem[..dice.within(NAME_LENGTH)].to_owned(),
            1 => stem.chars().take(4).map(|letter| in_any_case(dice, letter)).collect(),
            2 => [&stem[1..], &word(dice, 1)].concat(),
            3 => [&word(dice, 1), &stem[1..]].concat(),
            4 => anagram(dice),
            5 => dice.pick(&KEYWORDS).to_owned(),
            6 | 7 => {
                let length = dice.favouring_ends(NAME_LENGTH);
                word(dice, length)
            }
            // Few letters, so that the next battle gives the same names to other tanks.
            _ => ('A'..='Z').skip(dice.within(0..=count)).take(1).collect(),
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn word(dice: &mut Dice, length: usize) -> String {
    let letters = iter::repeat_with(|| {
        let letter = dice.within(b'a'..=b'z').into();
        in_any_case(dice, letter)
    });
    letters.take(length).collect()
}

fn in_any_case(dice: &mut Dice, letter: char) -> char {
    dice.pick(&[letter.to_ascii_lowercase(), letter.to_ascii_uppercase()])
}

fn anagram(dice: &mut Dice) -> String {
    let mut letters = ['t', 'a', 'n', 'k'];
    dice.shuffle(&mut letters);
    String::from_iter(letters)
}
