//! The model solution for messages.

mod flaw;
mod mistakes;

use std::sync::LazyLock;

use flaw::{MessageFlaw, Reaction, has_letter_that_wraps, shifted};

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
        let goes_on = solution.has(MessageFlaw::DecodesTerminator);
        Reply::exact(if goes_on { decode("ENDOFINPUT", solution) + "\n" } else { String::new() })
    }

    fn features(&self) -> Vec<String> {
        let text = &self.text;
        let has = |is_kind: fn(&u8) -> bool| text.as_bytes().iter().any(is_kind);
        let kinds = [
            (has(u8::is_ascii_uppercase), tr!("a message contains a letter")),
            (has_letter_that_wraps(text), tr!("a letter wraps around")),
            (has(u8::is_ascii_digit), tr!("a message contains a digit")),
            (has(u8::is_ascii_punctuation), tr!("a message contains punctuation")),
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
    match flaw {
        MessageFlaw::TakesForKeyword(keywords, finds, reaction) => {
            keywords.iter().any(|keyword| finds(text, keyword)).then_some(reaction)
        }
        MessageFlaw::FailsOn(is_met, reaction) => is_met(text).then_some(reaction),
        MessageFlaw::CrashesOn(class) => {
            text.bytes().any(|byte| class.holds(byte)).then_some(Reaction::Crashes)
        }
        _ => None,
    }
}

fn read(text: &str, solution: &MessageSolution) -> String {
    solution.flaws.iter().fold(text.to_owned(), |text, flaw| match flaw {
        MessageFlaw::Reads(read) => read(&text),
        MessageFlaw::Drops(class) => {
            text.bytes().filter(|&byte| !class.holds(byte)).map(char::from).collect()
        }
        _ => text,
    })
}

fn decode(text: &str, solution: &MessageSolution) -> String {
    let skips_first = solution.has(MessageFlaw::FirstNotDecoded);
    let skips_last = solution.has(MessageFlaw::LastNotDecoded);
    let shift = setting!(solution.flaws, MessageFlaw::Shift(shift) => shift).unwrap_or(5);
    let plain = text.bytes().enumerate().map(|(place, byte)| {
        match solution.flaws.iter().find_map(|flaw| decode_wrongly(byte, flaw)) {
            _ if skips_first && place == 0 || skips_last && place + 1 == text.len() => byte,
            Some(wrong) => wrong,
            None if byte.is_ascii_uppercase() => shifted(byte, shift),
            None => byte,
        }
    });
    plain.map(char::from).collect()
}

fn decode_wrongly(byte: u8, flaw: &MessageFlaw) -> Option<u8> {
    Some(match (*flaw, byte) {
        (MessageFlaw::Wraps(decode), b'A'..=b'E') | (MessageFlaw::Decodes(decode), b'A'..=b'Z') => {
            decode(byte)
        }
        (MessageFlaw::Shifts(class, decode), _) if class.holds(byte) => decode(byte),
        (MessageFlaw::Letter(from, to), _) if byte == from => to,
        (MessageFlaw::SwapsWithNext(first), _) if byte == first => shifted(byte + 1, 5),
        (MessageFlaw::SwapsWithNext(first), _) if byte == first + 1 => shifted(first, 5),
        _ => return None,
    })
}

fn print(line: String, solution: &MessageSolution) -> String {
    solution.flaws.iter().fold(line + "\n", |text, flaw| match flaw {
        MessageFlaw::Prints(print) => print(text),
        _ => text,
    })
}
