//! The switches of the model solution for messages. `mistakes` says what each means.

#[derive(Clone, Copy)]
pub(crate) enum MessageFlaw {
    /// Gives what is left of a message once it has been read.
    Reads(fn(&str) -> String),
    Drops(Class),
    /// How many places letters go back.
    Shift(u8),
    /// Decodes each letter.
    Decodes(fn(u8) -> u8),
    /// Decodes the letters A to E.
    Wraps(fn(u8) -> u8),
    /// Decodes the characters of the class, which should stay as they are.
    Shifts(Class, fn(u8) -> u8),
    /// The first letter is decoded as the second.
    Letter(u8, u8),
    SwapsWithNext(u8),
    FirstNotDecoded,
    LastNotDecoded,
    /// Gives what is printed for a decoded line with its line end.
    Prints(fn(String) -> String),
    DecodesTerminator,
    /// The function tells which messages the program cannot handle.
    FailsOn(fn(&str) -> bool, Reaction),
    CrashesOn(Class),
    TakesForKeyword(&'static [&'static str], KeywordTest, Reaction),
    BufferKept,
    AnswerKept,
    OnlyFirstCase,
}

/// Tells whether a program finds a keyword, the second argument, in a text.
pub(super) type KeywordTest = fn(&str, &str) -> bool;

/// Some of the characters that are not letters.
#[derive(Clone, Copy)]
pub(crate) enum Class {
    AllBut(&'static [u8]),
    Between(u8, u8),
}

impl Class {
    pub(super) fn holds(self, byte: u8) -> bool {
        !byte.is_ascii_uppercase()
            && byte != b'\n'
            && match self {
                Self::AllBut(spared) => !spared.contains(&byte),
                Self::Between(first, last) => (first..=last).contains(&byte),
            }
    }
}

/// What a program does with a message that it cannot handle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reaction {
    Skips,
    Quits,
    Garbles,
    GetsLost,
    /// The program takes the message for its end, and the next `START` for a message.
    EndsEarly,
    Crashes,
}

pub(super) fn shifted(letter: u8, back: u8) -> u8 {
    b'A' + (letter - b'A' + 26 - back) % 26
}

pub(super) fn has_letter_that_wraps(text: &str) -> bool {
    text.contains(|character| ('A'..='E').contains(&character))
}
