//! One slip of the finger in a valid script.

use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::Batch;
use crate::script::errors;
use crate::support::seeded;

const SCRIPTS: [&str; 5] = [
    include_str!("scripts/club.rbc"),
    include_str!("scripts/contest.rbc"),
    include_str!("scripts/patrol.rbc"),
    include_str!("scripts/primes.rbc"),
    include_str!("scripts/tally.rbc"),
];
/// Players and message text. Any spelling of them is as valid as another.
const FREE_WORDS: [&str; 8] = ["mia", "noor", "omar", "SEE", "YOU", "AT", "NOON", "MJQQT"];

#[derive(Debug)]
pub(super) struct Typo {
    valid: &'static str,
    place: Range<usize>,
    written: String,
}

impl Typo {
    pub(super) fn script(&self) -> String {
        [&self.valid[..self.place.start], &self.written, &self.valid[self.place.end..]].concat()
    }

    /// Whether the script is the valid one, except that some places of the word have the typo. So
    /// it is when the uses of a name follow its misspelt declaration.
    fn is_only_difference_in(&self, script: &str) -> bool {
        let is_separator = |c: char| !c.is_ascii_alphabetic() && c != '_';
        let typo = (&self.valid[self.place.clone()], &*self.written);
        let mut pairs = self.valid.split(is_separator).zip(script.split(is_separator));
        script.matches(is_separator).eq(self.valid.matches(is_separator))
            && pairs.all(|pair| pair.0 == pair.1 || pair == typo)
    }
}

/// Where the keywords, actions, moves and names are.
fn words(script: &str) -> impl Iterator<Item = Range<usize>> {
    let words = script.split(|c: char| !c.is_ascii_alphabetic() && c != '_');
    let places = words.scan(0, |start, word| {
        let place = *start..*start + word.len();
        *start = place.end + 1;
        Some(place)
    });
    places.filter(|place| {
        let (before, word) = (&script[..place.start], &script[place.clone()]);
        let is_text = before.matches('"').count() % 2 == 1 && !before.ends_with(['$', '{']);
        !word.is_empty() && !is_text && !FREE_WORDS.contains(&word)
    })
}

fn typo() -> impl Strategy<Value = Typo> {
    let parts = (select(&SCRIPTS[..]), any::<[Index; 2]>(), 0..5, b'a'..=b'z');
    parts.prop_filter_map("no typo", |(valid, [word, letter], kind, key)| {
        let place = word.get(&words(valid).collect::<Vec<_>>()).clone();
        let word = &valid[place.clone()];
        let (mut letters, at) = (word.as_bytes().to_vec(), letter.index(word.len()));
        let is_keyword = word == word.to_uppercase();
        let key = if is_keyword { key.to_ascii_uppercase() } else { key };
        let is_name = !is_keyword && !["rock", "paper", "scissors"].contains(&word);
        match kind {
            0 => _ = letters.remove(at),
            1 => letters.insert(at, key),
            2 => letters[at] = key,
            3 if at > 0 => letters.swap(at - 1, at),
            4 if is_name && letters[at].is_ascii_alphabetic() => letters[at] ^= b'a' - b'A',
            _ => return None,
        }
        let written = String::from_utf8(letters).unwrap();
        (!written.is_empty() && written != word).then_some(Typo { valid, place, written })
    })
}

pub(super) fn typos(count: u32) -> Vec<Typo> {
    let (mut runner, typo) = (TestRunner::new(seeded(count)), typo());
    (0..count).map(|_| typo.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn most_typos_are_corrected_and_none_becomes_another_word() {
    let typos = typos(500);
    let fixed = Batch::new(typos.iter().map(Typo::script)).fixed();
    for (typo, fixed) in typos.iter().zip(&fixed) {
        assert!(typo.is_only_difference_in(fixed), "`{}` became\n{fixed}", typo.written);
    }
    let working = fixed.iter().filter(|script| errors(script).is_empty()).count();
    assert!(working >= 400, "only {working} of 500 scripts work again");
}

#[test]
fn one_check_reports_sixteen_typos_and_one_fix_removes_them() {
    let valid = [SCRIPTS[2], SCRIPTS[3]].concat();
    let slips = [
        ("$guard MOVE", "$guard MVOE"),
        ("WAIT $seconds", "WAIT $secnds"),
        ("TURN 180", "TUNR 180"),
        ("BATTLE", "BATTEL"),
        ("1 Raider", "1 Raidre"),
        ("REPEAT", "REPEET"),
        ("patrol(Sentry", "patrl(Sentry"),
        ("AND NOT", "ADN NOT"),
        ("Mule TURN", "mule TURN"),
        ("10 Sentry SHOOT", "10 Sentry SHOT"),
        ("RETURN FALSE", "RETRUN FALSE"),
        ("WHILE", "WIHLE"),
        ("CONTINUE", "CONTINEU"),
        ("len(", "lne("),
        ("$total + $prime", "$totla + $prime"),
        ("STEP", "STPE"),
    ];
    let script = slips.iter().fold(valid.clone(), |it, (good, bad)| it.replacen(good, bad, 1));
    let pairs = script.lines().zip(valid.lines()).zip(1u64..);
    let lines: Vec<_> = pairs.filter(|((bad, good), _)| bad != good).map(|it| it.1).collect();
    let batch = Batch::new([script]);
    let reported: Vec<_> = batch.check(&[])[0].iter().map(|it| it["line"].clone()).collect();
    assert_eq!(lines.len(), 16);
    assert_eq!(reported, lines);
    assert_eq!(batch.fixed(), [valid]);
}
