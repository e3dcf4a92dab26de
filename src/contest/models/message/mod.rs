//! The model solution for messages.

mod flaw;
mod mistakes;

use std::sync::LazyLock;

use flaw::{Keyword, Match, MessageFlaw, Reaction, ShiftFormula};

use super::mistake::KnownMistake;
use super::solution::{Modelled, Outlook, Reply, Solution, setting};
use crate::contest::case::MessageInput;
use crate::language::{tr, trn};
use crate::syntax::Terminator;

type MessageSolution = Solution<MessageInput>;

/// What the message before has left.
#[derive(Default)]
pub(crate) struct Leftovers {
    answer: String,
    is_a_line_behind: bool,
}

impl Modelled for MessageInput {
    type Flaw = MessageFlaw;
    type Memory = Leftovers;

    fn mistakes() -> &'static [KnownMistake<MessageFlaw>] {
        static ALL: LazyLock<Vec<KnownMistake<MessageFlaw>>> = LazyLock::new(mistakes::all);
        &ALL
    }

    fn reply(&self, solution: &mut MessageSolution) -> Reply {
        solution.has_quit = solution.has(MessageFlaw::OnlyFirstCase);
        let mut line = decode(&read(&self.text, solution), solution);
        if solution.has(MessageFlaw::BufferKept) {
            line += solution.memory.answer.get(line.len()..).unwrap_or("");
        } else if solution.has(MessageFlaw::AnswerKept) {
            line.insert_str(0, &solution.memory.answer);
        }
        solution.memory.answer.clone_from(&line);
        let text = print(line, solution);
        let reaction = solution.flaws.iter().find_map(|&flaw| reaction(flaw, &self.text));
        let was_behind = std::mem::replace(
            &mut solution.memory.is_a_line_behind,
            reaction == Some(Reaction::EndsEarly),
        );
        let start =
            if was_behind { print(decode("START", solution), solution) } else { String::new() };
        match reaction {
            None => Reply::exact(start + &text),
            Some(Reaction::EndsEarly) => Reply::exact(start),
            Some(Reaction::Skips) => Reply::exact(""),
            Some(Reaction::Quits) => {
                solution.has_quit = true;
                Reply::exact("")
            }
            Some(Reaction::Garbles) => Reply { text, outlook: Outlook::Garbled },
            Some(Reaction::GetsLost) => Reply { text, outlook: Outlook::Lost },
            Some(Reaction::Crashes) => Reply { text, outlook: Outlook::Crashes },
        }
    }

    fn last_reply(solution: &MessageSolution, _: Terminator) -> Reply {
        if solution.memory.is_a_line_behind {
            return Reply { text: String::new(), outlook: Outlook::Lost };
        }
        let goes_on = solution.has(MessageFlaw::PrintsDecoded(Keyword::EndOfInput));
        Reply::exact(if goes_on { decode("ENDOFINPUT", solution) + "\n" } else { String::new() })
    }

    fn features(&self) -> Vec<String> {
        let text = &self.text;
        let kinds = [
            (
                text.contains(|character: char| character.is_ascii_uppercase()),
                tr!("a message contains a letter"),
            ),
            (
                text.contains(|character| ('A'..='E').contains(&character)),
                tr!("a letter wraps around"),
            ),
            (
                text.contains(|character: char| character.is_ascii_digit()),
                tr!("a message contains a digit"),
            ),
            (
                text.contains(|character: char| character.is_ascii_punctuation()),
                tr!("a message contains punctuation"),
            ),
            (text.contains(' '), tr!("a message contains a space")),
            (text.contains("  "), tr!("there are two spaces in a row")),
            (text.starts_with(' '), tr!("a message starts with a space")),
            (text.ends_with(' '), tr!("a message ends with a space")),
            (
                text.as_bytes().windows(2).any(|pair| pair[0] == pair[1]),
                tr!("a character is doubled"),
            ),
        ];
        let kinds = kinds.into_iter().filter(|kind| kind.0).map(|kind| kind.1.to_owned());
        let signs = text.chars().filter(|&character| character != ' ');
        kinds
            .chain(signs.map(|sign| tr!("a message contains `{sign}`", sign)))
            .chain([trn!(
                text.len(),
                "a message has exactly {count} character",
                "a message has exactly {count} characters"
            )])
            .collect()
    }
}

fn reaction(flaw: MessageFlaw, text: &str) -> Option<Reaction> {
    let (is_met, reaction) = match flaw {
        MessageFlaw::TakesForKeyword(keywords, how, reaction) => {
            let is_met = keywords.iter().map(|keyword| keyword.word()).any(|word| match how {
                Match::Whole => text == word,
                Match::Trimmed => text.trim() == word,
                Match::Start => text.starts_with(word),
                Match::Word => text.split(' ').any(|part| part == word),
                Match::Anywhere => text.contains(word),
            });
            (is_met, reaction)
        }
        MessageFlaw::Blank(reaction) => (text.trim().is_empty(), reaction),
        MessageFlaw::OnWrap(reaction) => {
            (text.contains(|character| ('A'..='E').contains(&character)), reaction)
        }
        MessageFlaw::CrashesOn(class) => {
            (text.bytes().any(|byte| class.holds(byte)), Reaction::Crashes)
        }
        _ => return None,
    };
    is_met.then_some(reaction)
}

fn read(text: &str, solution: &MessageSolution) -> String {
    let words = |text: &str, gap| text.split_whitespace().collect::<Vec<_>>().join(gap);
    solution.flaws.iter().fold(text.to_owned(), |text, flaw| match flaw {
        MessageFlaw::TrimsStart => text.trim_start().into(),
        MessageFlaw::JoinsWords(gap) => words(&text, gap),
        MessageFlaw::HalvesBlanks => text.replace("  ", " "),
        MessageFlaw::FirstWordOnly => text.split_whitespace().take(1).collect(),
        MessageFlaw::LosesFirst => text.chars().skip(1).collect(),
        MessageFlaw::LosesLast => text.chars().take(text.len().saturating_sub(1)).collect(),
        MessageFlaw::LosesAll => String::new(),
        MessageFlaw::Drops(class) => {
            text.bytes().filter(|&byte| !class.holds(byte)).map(char::from).collect()
        }
        _ => text,
    })
}

fn decode(text: &str, solution: &MessageSolution) -> String {
    let plain = text.bytes().enumerate().map(|(place, byte)| {
        let is_skipped = solution.has(MessageFlaw::FirstNotDecoded) && place == 0
            || solution.has(MessageFlaw::LastNotDecoded) && place + 1 == text.len();
        let odd = solution.flaws.iter().find_map(|&flaw| decode_wrongly(byte, flaw));
        let shift = setting!(solution.flaws, MessageFlaw::Shift(shift) => shift).unwrap_or(5);
        match odd {
            _ if is_skipped => byte,
            Some(odd) => odd,
            None if byte.is_ascii_uppercase() => shifted(byte, shift),
            None => byte,
        }
    });
    plain.map(char::from).collect()
}

fn shifted(letter: u8, back: u8) -> u8 {
    b'A' + (letter - b'A' + 26 - back) % 26
}

fn decode_wrongly(byte: u8, flaw: MessageFlaw) -> Option<u8> {
    Some(match (flaw, byte) {
        (MessageFlaw::WrapAdds(amount), b'A'..=b'E') => byte.wrapping_add_signed(amount),
        (MessageFlaw::WrapMirrors, b'A'..=b'E') => b'A' + (b'F' - byte),
        (MessageFlaw::WrapReverses, b'A'..=b'E') => b'Z' - (byte - b'A'),
        (MessageFlaw::Modulo25, b'A'..=b'Z') => b'A' + (byte - b'A' + 21) % 25,
        (MessageFlaw::ForwardUnwrapped, b'A'..=b'Z') => byte + 5,
        (MessageFlaw::Letter(from, to), _) if byte == from => to,
        (MessageFlaw::SwapsWithNext(first), _) if byte == first => shifted(byte + 1, 5),
        (MessageFlaw::SwapsWithNext(first), _) if byte == first + 1 => shifted(first, 5),
        (MessageFlaw::Blanks(class), _) if class.holds(byte) => b' ',
        (MessageFlaw::Shifts(class, formula), _) if class.holds(byte) => match formula {
            ShiftFormula::AddIfBelow if byte < b'F' => byte + 21,
            ShiftFormula::AddIfBelow | ShiftFormula::Subtract => byte - 5,
            ShiftFormula::Remainder => b'A'.wrapping_add_signed((byte.cast_signed() - 44) % 26),
            ShiftFormula::Modulo10 => b'0' + (byte + 7) % 10,
            ShiftFormula::Modulo => b'A' + (byte + 8) % 26,
        },
        _ => return None,
    })
}

fn print(line: String, solution: &MessageSolution) -> String {
    solution.flaws.iter().fold(line + "\n", |text, flaw| match flaw {
        MessageFlaw::LowerCase => text.to_ascii_lowercase(),
        MessageFlaw::TextAsFormat => text.replace("%%", "%"),
        MessageFlaw::NoLineEnd => text.trim_end_matches('\n').into(),
        MessageFlaw::EmptyLineAfter => text + "\n",
        MessageFlaw::EmptyLineBefore => format!("\n{text}"),
        MessageFlaw::PrintsDecoded(Keyword::Start) => format!("NOVMO\n{text}"),
        MessageFlaw::PrintsDecoded(Keyword::End) => text + "ZIY\n",
        MessageFlaw::PrintsFrame => format!("START\n{text}END\n"),
        _ => text,
    })
}
