//! The switches of the model solution for messages. `mistakes` says what each means.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MessageFlaw {
    /// How many places letters go back.
    Shift(u8),
    ForwardUnwrapped,
    /// What is added to the letters A to E, in the place of 21.
    WrapAdds(i8),
    WrapMirrors,
    WrapReverses,
    Modulo25,
    /// What becomes of a message with a letter that wraps.
    OnWrap(Reaction),
    /// The first is decoded as the second.
    Letter(u8, u8),
    SwapsWithNext(u8),
    FirstNotDecoded,
    LastNotDecoded,
    Shifts(Class, ShiftFormula),
    Drops(Class),
    Blanks(Class),
    CrashesOn(Class),
    TrimsStart,
    /// What it puts between words.
    JoinsWords(&'static str),
    HalvesBlanks,
    FirstWordOnly,
    LosesFirst,
    LosesLast,
    LosesAll,
    TakesForKeyword(&'static [Keyword], Match, Reaction),
    Blank(Reaction),
    BufferKept,
    AnswerKept,
    OnlyFirstCase,
    LowerCase,
    TextAsFormat,
    NoLineEnd,
    EmptyLineAfter,
    EmptyLineBefore,
    PrintsDecoded(Keyword),
    PrintsFrame,
}

/// Some of the characters that are not letters.
#[derive(Clone, Copy, PartialEq, Eq)]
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

/// Ways to write the shift, which agree on letters only.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShiftFormula {
    Subtract,
    AddIfBelow,
    /// C's `%`.
    Remainder,
    /// Python's `%`.
    Modulo,
    /// Digits wrap round among themselves.
    Modulo10,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keyword {
    Start,
    End,
    EndOfInput,
}

impl Keyword {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Start => "START",
            Self::End => "END",
            Self::EndOfInput => "ENDOFINPUT",
        }
    }
}

/// Where in the text a keyword is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Match {
    Whole,
    Trimmed,
    Start,
    Word,
    Anywhere,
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
