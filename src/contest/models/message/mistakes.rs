//! The mistakes in solutions for messages, in a student's words.

use super::flaw::{Class, Keyword, Match, MessageFlaw, Reaction, ShiftFormula};
use super::shifted;
use crate::contest::models::mistake::{Family, KnownMistake};

type MessageMistakes = Vec<KnownMistake<MessageFlaw>>;

const CIPHER: &str = "Each letter goes 5 back, so F becomes A, and A to E wrap round to V to Z.";
const ONLY_LETTERS: &str =
    "Only A to Z are decoded, and every other character is printed as it is.";
const WHOLE_LINE: &str = "Read the message as one whole line, and keep every character of it.";
const ONE_LINE: &str = "Print one line for each message, and nothing else.";

pub(super) fn all() -> MessageMistakes {
    let mut list = MessageMistakes::new();
    for add in [cipher, other_characters, reading, keywords, printing] {
        add(&mut list);
    }
    list
}

fn cipher(list: &mut MessageMistakes) {
    let mut shifts = Family::new(list, "wrong_shift", "shift the letters wrongly", CIPHER);
    shifts.add("no_shift", [MessageFlaw::Shift(0)], "print the letters as it reads them").add(
        "shifts_forward",
        [MessageFlaw::ForwardUnwrapped, MessageFlaw::Shift(21)],
        "move each letter 5 forward, which encodes it once more",
    );
    for back in (1..26).filter(|back| ![5, 21].contains(back)) {
        let way =
            if back <= 13 { format!("{back} back") } else { format!("{} forward", 26 - back) };
        shifts.add("wrong_shift", [MessageFlaw::Shift(back)], &format!("move each letter {way}"));
    }
    Family::new(list, "wrong_wrap", "go wrong where the alphabet wraps round", CIPHER)
        .add(
            "no_wrap",
            [
                MessageFlaw::OnWrap(Reaction::Crashes),
                MessageFlaw::WrapMirrors,
                MessageFlaw::WrapAdds(0),
                MessageFlaw::WrapAdds(-5),
            ],
            "not wrap A to E round to the end of the alphabet",
        )
        .add(
            "wraps_outside_alphabet",
            [MessageFlaw::OnWrap(Reaction::Garbles)],
            "print other characters for A to E, as when a negative `%` is an index into the alphabet",
        )
        .add("wrap_off_by_one", [20, 22].map(MessageFlaw::WrapAdds), "wrap A to E one letter off")
        .forms([
            MessageFlaw::WrapReverses,
            MessageFlaw::Modulo25,
            MessageFlaw::WrapAdds(26),
            MessageFlaw::WrapAdds(25),
        ])
        .add(
            "wraps_f",
            [MessageFlaw::Letter(b'F', b'['), MessageFlaw::Letter(b'F', b'F')],
            "miss F where it tests which letters wrap",
        )
        .add(
            "misses_e",
            [MessageFlaw::Letter(b'E', b'E'), MessageFlaw::Letter(b'E', b'@')],
            "leave E out of the letters that wrap",
        );
    Family::new(list, "letter_range", "leave out a letter at one end of the alphabet", CIPHER)
        .add(
            "misses_a",
            [MessageFlaw::Letter(b'A', b'A')],
            "leave A as it is, as `>` in the place of `>=` does",
        )
        .add(
            "misses_z",
            [MessageFlaw::Letter(b'Z', b'Z')],
            "leave Z as it is, as `<` in the place of `<=` does",
        );
    let mut table = Family::new(list, "letters_swapped", "have two letters swapped", CIPHER);
    for first in b'A'..=b'Y' {
        let [one, other] = [first, first + 1].map(char::from);
        let does = format!("have the entries for {one} and {other} swapped in its table");
        table.add("letters_swapped", [MessageFlaw::SwapsWithNext(first)], &does);
    }
    let mut table = Family::new(list, "wrong_letter", "decode one letter wrongly", CIPHER);
    for letter in b'A'..=b'Z' {
        for wrong in [4, 6].map(|back| shifted(letter, back)) {
            let does = format!("decode {} as {}", char::from(letter), char::from(wrong));
            table.add("wrong_letter", [MessageFlaw::Letter(letter, wrong)], &does);
        }
    }
    Family::new(list, "loop_bounds", "leave a character at one end of the line as it is", CIPHER)
        .add(
            "first_not_decoded",
            [MessageFlaw::FirstNotDecoded],
            "start decoding at the second character",
        )
        .add(
            "last_not_decoded",
            [MessageFlaw::LastNotDecoded],
            "stop decoding one character early",
        );
}

fn other_characters(list: &mut MessageMistakes) {
    let shifts = |class| {
        [
            ShiftFormula::Modulo,
            ShiftFormula::Remainder,
            ShiftFormula::AddIfBelow,
            ShiftFormula::Subtract,
        ]
        .map(|formula| MessageFlaw::Shifts(class, formula))
    };
    let punctuation = [" ", " ,", " ,.", " ,.!?", " 0123456789"]
        .map(|characters| Class::AllBut(characters.as_bytes()));
    let (all, digits) = (Class::AllBut(b""), Class::Between(b'0', b'9'));
    let near_letters = [(b'[', b'~'), (b'[', b'z'), (b'@', b'['), (b'@', b'@'), (b'[', b'[')];
    Family::new(
        list,
        "shifts_other_characters",
        "shift characters that are not letters",
        ONLY_LETTERS,
    )
    .add("shifts_everything", shifts(all), "shift every character, blanks and punctuation too")
    .add(
        "shifts_punctuation",
        punctuation.into_iter().flat_map(shifts),
        "shift punctuation and other signs as if they were letters",
    )
    .add(
        "shifts_digits",
        [MessageFlaw::Shifts(digits, ShiftFormula::Modulo10)].into_iter().chain(shifts(digits)),
        "shift digits as if they were letters",
    )
    .add(
        "shifts_beyond_letters",
        near_letters.into_iter().flat_map(|(first, last)| shifts(Class::Between(first, last))),
        "take signs that lie next to A to Z in ASCII for letters",
    );
    let classes = || punctuation.into_iter().chain([all, digits]);
    Family::new(
        list,
        "loses_other_characters",
        "lose characters that are not letters",
        ONLY_LETTERS,
    )
    .add(
        "crashes_on_other_characters",
        classes().map(MessageFlaw::CrashesOn),
        "look up characters that are not letters in its alphabet, and crash",
    )
    .add(
        "blanks_other_characters",
        punctuation.map(MessageFlaw::Blanks),
        "print a blank for a sign that is not a letter",
    )
    .add(
        "drops_other_characters",
        classes().map(MessageFlaw::Drops),
        "leave out characters that are not letters",
    );
}

fn reading(list: &mut MessageMistakes) {
    Family::new(list, "loses_blanks", "lose blanks of the message", WHOLE_LINE)
        .add("first_word_only", [MessageFlaw::FirstWordOnly], "read only the first word, as `cin >>` and `%s` do")
        .add("word_per_line", [MessageFlaw::JoinsWords("\n")], "read word by word, and print each on its own line")
        .add("drops_blanks", [MessageFlaw::JoinsWords("")], "leave out the blanks between words")
        .add("squeezes_blanks", [MessageFlaw::JoinsWords(" "), MessageFlaw::HalvesBlanks], "print fewer blanks where several stand together, as when it reads word by word")
        .add("trims_leading_blanks", [MessageFlaw::TrimsStart], "drop the blanks that start a message, as `strip`, `trim`, `ws` and a blank or `\\n` in a `scanf` format do");
    Family::new(list, "loses_characters", "lose a part of each message", WHOLE_LINE)
        .add(
            "loses_first_character",
            [MessageFlaw::LosesFirst],
            "lose the first character of each message",
        )
        .add(
            "loses_last_character",
            [MessageFlaw::LosesLast],
            "lose the last character of each message",
        )
        .add(
            "reads_empty_line",
            [MessageFlaw::LosesAll],
            "read the rest of the `START` line as the message, as `getline` does after `cin >>`",
        );
    Family::new(
        list,
        "state_kept",
        "keep text from the message before",
        "Start each message with an empty answer.",
    )
    .add(
        "buffer_kept",
        [MessageFlaw::BufferKept],
        "print the end of an earlier, longer message, as when a C string gets no closing zero",
    )
    .add("answer_kept", [MessageFlaw::AnswerKept], "add each answer to those before it");
    Family::new(
        list,
        "only_first_case",
        "stop after the first message",
        "Go on until `ENDOFINPUT`.",
    )
    .forms([MessageFlaw::OnlyFirstCase]);
}

fn keywords(list: &mut MessageMistakes) {
    use Keyword::{End, EndOfInput, Start};
    let right = "The line after `START` is always the message, whatever it says.";
    let mut family =
        Family::new(list, "keyword_in_text", "take the text of a message for a keyword", right);
    family.unusual();
    let sets: [(&str, &'static [Keyword], &str); 7] = [
        ("keyword_in_text", &[Start, End, EndOfInput], "`START`, `END` or `ENDOFINPUT`"),
        ("keyword_in_text", &[Start, End], "`START` or `END`"),
        ("keyword_in_text", &[End, EndOfInput], "`END` or `ENDOFINPUT`"),
        ("keyword_in_text", &[Start, EndOfInput], "`START` or `ENDOFINPUT`"),
        ("start_in_text", &[Start], "`START`"),
        ("end_in_text", &[End], "`END`"),
        ("terminator_in_text", &[EndOfInput], "`ENDOFINPUT`"),
    ];
    for (id, keywords, words) in sets {
        for how in [Match::Anywhere, Match::Word, Match::Start, Match::Trimmed, Match::Whole] {
            let flaws = [Reaction::GetsLost, Reaction::Quits, Reaction::Skips]
                .map(|reaction| MessageFlaw::TakesForKeyword(keywords, how, reaction));
            family.add(
                id,
                flaws,
                &format!("take {words} in the text of a message for the keyword"),
            );
        }
    }
    let right = "Such a message is a line like any other, and is printed.";
    Family::new(list, "blank_message", "pass over a message that has only blanks", right)
        .unusual()
        .forms([Reaction::GetsLost, Reaction::Skips].map(MessageFlaw::Blank));
}

fn printing(list: &mut MessageMistakes) {
    Family::new(list, "lower_case", "print lower-case letters", "The answer is in capitals.")
        .forms([MessageFlaw::LowerCase]);
    let right = "Print it with `puts(text)` or `printf(\"%s\", text)`.";
    Family::new(
        list,
        "text_as_format",
        "use the message as the format of `printf`, where `%` has a meaning",
        right,
    )
    .forms([MessageFlaw::TextAsFormat]);
    Family::new(list, "wrong_layout", "print other lines than the answers", ONE_LINE)
        .add("no_line_end", [MessageFlaw::NoLineEnd], "print no line end after a message")
        .add(
            "extra_empty_lines",
            [MessageFlaw::EmptyLineBefore, MessageFlaw::EmptyLineAfter],
            "print an empty line with each message",
        )
        .add("prints_keywords", [MessageFlaw::PrintsFrame], "print the `START` and `END` lines too")
        .add(
            "decodes_keywords",
            [Keyword::Start, Keyword::End, Keyword::EndOfInput].map(MessageFlaw::PrintsDecoded),
            "miss a keyword and decode it as a message, as when the line end is still on it",
        );
}
