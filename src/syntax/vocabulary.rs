//! The language's words and limits, for the code that must know them without parsing.

/// The most characters in a name.
pub(crate) const NAME_LIMIT: usize = 64;
/// The deepest nesting of blocks, expressions, lists or includes.
pub(crate) const NESTING_LIMIT: usize = 64;
/// The most bytes in a message or a text value.
pub(crate) const TEXT_LIMIT: usize = 16 << 20;

/// Each keyword, with the form of its statement.
pub(crate) const KEYWORDS: [(&str, &str); 22] = [
    ("START", "START [ENCODE] [SHIFT n]"),
    ("END", "END [QUIET]"),
    ("ENDOFINPUT", "ENDOFINPUT"),
    ("BATTLE", "BATTLE"),
    ("TOURNAMENT", "TOURNAMENT [players]"),
    ("TANK", "TANK name x y facing"),
    ("MATCH", "MATCH player move player move"),
    ("WAIT", "WAIT seconds"),
    ("LET", "LET $name = value"),
    ("IF", "IF condition { … } ELSE { … }"),
    ("ELSE", "} ELSE [IF condition] {"),
    ("REPEAT", "REPEAT count { … }"),
    ("WHILE", "WHILE condition { … }"),
    ("FOR", "FOR $name IN first TO last [STEP n] { … }"),
    ("BREAK", "BREAK"),
    ("CONTINUE", "CONTINUE"),
    ("DEF", "DEF name($a, $b) { … }"),
    ("RETURN", "RETURN [value]"),
    ("PRINT", "PRINT value"),
    ("EXPECT", "EXPECT condition"),
    ("INCLUDE", "INCLUDE \"path\""),
    ("SEED", "SEED number"),
];

pub(crate) const ACTIONS: [&str; 4] = ["MOVE", "STOP", "SHOOT", "TURN"];

/// The words that mean something in an expression, and so are text only in quotes.
pub(crate) const OPERATOR_WORDS: [&str; 5] = ["TRUE", "FALSE", "AND", "OR", "NOT"];

/// The keyword that the word spells in any letter case, with the form of its statement.
pub(crate) fn keyword(word: &str) -> Option<(&'static str, &'static str)> {
    let initial = word.bytes().next()?.to_ascii_uppercase();
    let is_it =
        |keyword: &str| keyword.as_bytes()[0] == initial && keyword.eq_ignore_ascii_case(word);
    KEYWORDS.iter().find(|(keyword, _)| is_it(keyword)).copied()
}

pub(crate) fn is_keyword(word: &str) -> bool {
    keyword(word).is_some()
}

pub(crate) fn is_action(word: &str) -> bool {
    ACTIONS.iter().any(|action| action.eq_ignore_ascii_case(word))
}

pub(crate) fn is_operator_word(word: &str) -> bool {
    OPERATOR_WORDS.iter().any(|operator| operator.eq_ignore_ascii_case(word))
}
