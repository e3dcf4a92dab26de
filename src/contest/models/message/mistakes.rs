//! The mistakes in solutions for messages, in a student's words.

use super::flaw::MessageFlaw::{
    self, Decodes, FailsOn, Letter, Prints, Reads, Shift, Shifts, Wraps,
};
use super::flaw::{Class, KeywordTest, Reaction, has_letter_that_wraps, shifted};
use crate::contest::models::mistake::{Family, KnownMistake};
use crate::language::{Prose, msg, tr};

type MessageMistakes = Vec<KnownMistake<MessageFlaw>>;

const CIPHER: Prose =
    msg!("Each letter is shifted back by 5, so F becomes A, and A to E wrap around to V to Z.");
const ONLY_LETTERS: Prose =
    msg!("Only A to Z are decoded, and every other character is printed as it is.");
const WHOLE_LINE: Prose =
    msg!("Read the message as one whole line, and keep every character of it.");
const ONE_LINE: Prose = msg!("Print one line for each message, and nothing else.");

pub(super) fn all() -> MessageMistakes {
    let mut list = MessageMistakes::new();
    for add in [shifting, single_letters, other_characters, reading, keywords, printing] {
        add(&mut list);
    }
    list
}

fn shifting(list: &mut MessageMistakes) {
    let mut shifts = Family::new(
        list,
        "wrong_shift",
        tr!("the program shifts the letters wrongly"),
        CIPHER.text(),
    );
    shifts.add("no_shift", [Shift(0)], tr!("the program prints the letters unchanged")).add(
        "shifts_forward",
        [Decodes(|letter| letter + 5), Shift(21)],
        tr!("the program shifts each letter 5 forward, which encodes it once more"),
    );
    for back in (1..26).filter(|back| ![5, 21].contains(back)) {
        let mistake = if back <= 13 {
            tr!("the program shifts each letter {back} back", back)
        } else {
            tr!("the program shifts each letter {ahead} forward", ahead = 26 - back)
        };
        shifts.add("wrong_shift", [Shift(back)], &mistake);
    }
    Family::new(
        list,
        "wrong_wrap",
        tr!("the program fails where the alphabet wraps around"),
        CIPHER.text(),
    )
    .add(
        "no_wrap",
        [
            FailsOn(has_letter_that_wraps, Reaction::Crashes),
            Wraps(|letter| b'A' + (b'F' - letter)),
            Wraps(|letter| letter),
            Wraps(|letter| letter - 5),
        ],
        tr!("the program does not wrap A to E around to the end of the alphabet"),
    )
    .add(
        "wraps_outside_alphabet",
        [FailsOn(has_letter_that_wraps, Reaction::Garbles)],
        tr!("the program prints other characters for A to E, as when a negative result of `%` is \
            used as an index"),
    )
    .add(
        "wrap_off_by_one",
        [Wraps(|letter| letter + 20), Wraps(|letter| letter + 22)],
        tr!("the program wraps A to E around with an off-by-one error"),
    )
    .forms([
        Wraps(|letter| b'Z' - (letter - b'A')),
        Decodes(|letter| b'A' + (letter - b'A' + 21) % 25),
        Wraps(|letter| letter + 26),
        Wraps(|letter| letter + 25),
    ])
    .add(
        "wraps_f",
        [Letter(b'F', b'['), Letter(b'F', b'F')],
        tr!("the program mishandles F when it tests which letters wrap around"),
    )
    .add(
        "misses_e",
        [Letter(b'E', b'E'), Letter(b'E', b'@')],
        tr!("the program leaves E out of the letters that wrap around"),
    );
}

fn single_letters(list: &mut MessageMistakes) {
    Family::new(
        list,
        "letter_range",
        tr!("the program leaves out a letter at one end of the alphabet"),
        CIPHER.text(),
    )
    .add(
        "misses_a",
        [Letter(b'A', b'A')],
        tr!("the program leaves A unchanged, as when `>` is used instead of `>=`"),
    )
    .add(
        "misses_z",
        [Letter(b'Z', b'Z')],
        tr!("the program leaves Z unchanged, as when `<` is used instead of `<=`"),
    );
    let mut table = Family::new(
        list,
        "letters_swapped",
        tr!("the program has two letters swapped"),
        CIPHER.text(),
    );
    for first in b'A'..=b'Y' {
        let [one, other] = [first, first + 1].map(char::from);
        let mistake = tr!(
            "the program has the entries for {one} and {other} swapped in its table",
            one,
            other
        );
        table.add("letters_swapped", [MessageFlaw::SwapsWithNext(first)], &mistake);
    }
    let mut table = Family::new(
        list,
        "wrong_letter",
        tr!("the program decodes one letter wrongly"),
        CIPHER.text(),
    );
    for letter in b'A'..=b'Z' {
        for wrong in [4, 6].map(|back| shifted(letter, back)) {
            let mistake = tr!(
                "the program decodes {letter} as {wrong}",
                letter = char::from(letter),
                wrong = char::from(wrong)
            );
            table.add("wrong_letter", [Letter(letter, wrong)], &mistake);
        }
    }
    Family::new(
        list,
        "loop_bounds",
        tr!("the program does not decode the character at one end of the line"),
        CIPHER.text(),
    )
    .add(
        "first_not_decoded",
        [MessageFlaw::FirstNotDecoded],
        tr!("the program starts decoding at the second character"),
    )
    .add(
        "last_not_decoded",
        [MessageFlaw::LastNotDecoded],
        tr!("the program stops decoding one character early"),
    );
}

fn other_characters(list: &mut MessageMistakes) {
    // These agree on letters only. The first has Python's `%`, and the second that of C.
    let formulas: [fn(u8) -> u8; 4] = [
        |byte| b'A' + (byte + 8) % 26,
        |byte| b'A'.wrapping_add_signed((byte.cast_signed() - 44) % 26),
        |byte| if byte < b'F' { byte + 21 } else { byte - 5 },
        |byte| byte - 5,
    ];
    let shifts = |class| formulas.map(|formula| Shifts(class, formula));
    let punctuation = [" ", " ,", " ,.", " ,.!?", " 0123456789"]
        .map(|characters| Class::AllBut(characters.as_bytes()));
    let (all, digits) = (Class::AllBut(b""), Class::Between(b'0', b'9'));
    let near_letters = [(b'[', b'~'), (b'[', b'z'), (b'@', b'['), (b'@', b'@'), (b'[', b'[')];
    Family::new(
        list,
        "shifts_other_characters",
        tr!("the program shifts characters that are not letters"),
        ONLY_LETTERS.text(),
    )
    .add(
        "shifts_everything",
        shifts(all),
        tr!("the program shifts every character, spaces and punctuation too"),
    )
    .add(
        "shifts_punctuation",
        punctuation.into_iter().flat_map(shifts),
        tr!("the program shifts punctuation and other symbols as if they were letters"),
    )
    .add(
        "shifts_digits",
        [Shifts(digits, |digit| b'0' + (digit + 7) % 10)].into_iter().chain(shifts(digits)),
        tr!("the program shifts digits as if they were letters"),
    )
    .add(
        "shifts_beyond_letters",
        near_letters.into_iter().flat_map(|(first, last)| shifts(Class::Between(first, last))),
        tr!("the program treats the symbols next to A to Z in ASCII as letters"),
    );
    let classes = || punctuation.into_iter().chain([all, digits]);
    Family::new(
        list,
        "loses_other_characters",
        tr!("the program loses characters that are not letters"),
        ONLY_LETTERS.text(),
    )
    .add(
        "crashes_on_other_characters",
        classes().map(MessageFlaw::CrashesOn),
        tr!("the program looks up characters that are not letters in its alphabet, and crashes"),
    )
    .add(
        "blanks_other_characters",
        punctuation.map(|class| Shifts(class, |_| b' ')),
        tr!("the program prints a space instead of a character that is not a letter"),
    )
    .add(
        "drops_other_characters",
        classes().map(MessageFlaw::Drops),
        tr!("the program leaves out characters that are not letters"),
    );
}

fn reading(list: &mut MessageMistakes) {
    Family::new(list, "loses_blanks", tr!("the program loses spaces of the message"), WHOLE_LINE.text())
        .add(
            "first_word_only",
            [Reads(|text| text.split_whitespace().take(1).collect())],
            tr!("the program reads only the first word, as `cin >>` and `%s` do"),
        )
        .add(
            "word_per_line",
            [Reads(|text| join_words(text, "\n"))],
            tr!("the program reads word by word, and prints each word on its own line"),
        )
        .add(
            "drops_blanks",
            [Reads(|text| join_words(text, ""))],
            tr!("the program leaves out the spaces between words"),
        )
        .add(
            "squeezes_blanks",
            [Reads(|text| join_words(text, " ")), Reads(|text| text.replace("  ", " "))],
            tr!("the program prints fewer spaces where there are several in a row, as when it reads word by word"),
        )
        .add(
            "trims_leading_blanks",
            [Reads(|text| text.trim_start().into())],
            tr!("the program drops the spaces at the start of a message, as `strip`, `trim`, `ws` \
            and a space or `\\n` in a `scanf` format do"),
        );
    Family::new(list, "loses_characters", tr!("the program loses a part of each message"), WHOLE_LINE.text())
        .add(
            "loses_first_character",
            [Reads(|text| text.chars().skip(1).collect())],
            tr!("the program loses the first character of each message"),
        )
        .add(
            "loses_last_character",
            [Reads(|text| text.chars().take(text.len().saturating_sub(1)).collect())],
            tr!("the program loses the last character of each message"),
        )
        .add(
            "reads_empty_line",
            [Reads(|_| String::new())],
            tr!("the program reads the rest of the `START` line as the message, as `getline` does after `cin >>`"),
        );
    Family::new(
        list,
        "state_kept",
        tr!("the program keeps text from the previous message"),
        tr!("Start each message with an empty answer."),
    )
    .add(
        "buffer_kept",
        [MessageFlaw::BufferKept],
        tr!("the program prints the end of an earlier, longer message, as when a C string has no final `\\0`"),
    )
    .add("answer_kept", [MessageFlaw::AnswerKept], tr!("the program appends each answer to the earlier ones"));
    Family::new(
        list,
        "only_first_case",
        tr!("the program stops after the first message"),
        tr!("Continue until `ENDOFINPUT`."),
    )
    .forms([MessageFlaw::OnlyFirstCase]);
}

fn join_words(text: &str, gap: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(gap)
}

fn keywords(list: &mut MessageMistakes) {
    let right = tr!("The line after `START` is always the message, whatever it says.");
    let mut family = Family::new(
        list,
        "keyword_in_text",
        tr!("the program treats the text of a message as a keyword"),
        right,
    );
    family.unusual();
    let sets: [(&str, &'static [&str], &str); 7] = [
        ("keyword_in_text", &["START", "END", "ENDOFINPUT"], tr!("`START`, `END` or `ENDOFINPUT`")),
        ("keyword_in_text", &["START", "END"], tr!("`START` or `END`")),
        ("keyword_in_text", &["END", "ENDOFINPUT"], tr!("`END` or `ENDOFINPUT`")),
        ("keyword_in_text", &["START", "ENDOFINPUT"], tr!("`START` or `ENDOFINPUT`")),
        ("start_in_text", &["START"], "`START`"),
        ("end_in_text", &["END"], "`END`"),
        ("terminator_in_text", &["ENDOFINPUT"], "`ENDOFINPUT`"),
    ];
    let tests: [KeywordTest; 5] = [
        |text, keyword| text.contains(keyword),
        |text, keyword| text.split(' ').any(|word| word == keyword),
        |text, keyword| text.starts_with(keyword),
        |text, keyword| text.trim() == keyword,
        |text, keyword| text == keyword,
    ];
    for (id, keywords, words) in sets {
        for test in tests {
            let flaws = [Reaction::GetsLost, Reaction::Quits, Reaction::Skips]
                .into_iter()
                .chain((keywords == ["END"]).then_some(Reaction::EndsEarly))
                .map(|reaction| MessageFlaw::TakesForKeyword(keywords, test, reaction));
            family.add(
                id,
                flaws,
                &tr!("the program treats {words} in the text of a message as the keyword", words),
            );
        }
    }
    let on_blank = |reaction| FailsOn(|text| text.trim().is_empty(), reaction);
    let right = tr!("Such a message is a line like any other, and is printed.");
    Family::new(
        list,
        "blank_message",
        tr!("the program skips a message that has only spaces"),
        right,
    )
    .unusual()
    .forms([Reaction::GetsLost, Reaction::Skips].map(on_blank));
}

fn printing(list: &mut MessageMistakes) {
    Family::new(
        list,
        "lower_case",
        tr!("the program prints lower-case letters"),
        tr!("The answer is in upper case."),
    )
    .forms([Prints(|text| text.to_ascii_lowercase())]);
    let right = tr!("Print it with `puts(text)` or `printf(\"%s\", text)`.");
    Family::new(
        list,
        "text_as_format",
        tr!("the program uses the message as the format of `printf`, where `%` is special"),
        right,
    )
    .forms([Prints(|text| text.replace("%%", "%"))]);
    Family::new(
        list,
        "wrong_layout",
        tr!("the program prints something besides the answers, or lacks a line break"),
        ONE_LINE.text(),
    )
    .add(
        "no_line_end",
        [Prints(|text| text.trim_end_matches('\n').into())],
        tr!("the program prints no line break after a message"),
    )
    .add(
        "extra_empty_lines",
        [Prints(|text| format!("\n{text}")), Prints(|text| text + "\n")],
        tr!("the program prints an empty line with each message"),
    )
    .add(
        "prints_keywords",
        [Prints(|text| format!("START\n{text}END\n"))],
        tr!("the program prints the `START` and `END` lines too"),
    )
    .add(
        "decodes_keywords",
        [
            Prints(|text| format!("NOVMO\n{text}")),
            Prints(|text| text + "ZIY\n"),
            MessageFlaw::DecodesTerminator,
        ],
        tr!("the program misses a keyword and decodes it as a message, as when the line still \
            has its line break"),
    );
}
