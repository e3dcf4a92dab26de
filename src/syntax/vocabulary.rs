//! The language's limits, and its words that start no statement.

/// The most characters in a name.
pub(crate) const NAME_LIMIT: usize = 64;
/// The deepest nesting of blocks, expressions, lists or includes.
pub(crate) const NESTING_LIMIT: usize = 64;
/// The most bytes in a message or a text value.
pub(crate) const TEXT_LIMIT: usize = 16 << 20;

pub(crate) const ACTIONS: [&str; 4] = ["MOVE", "STOP", "SHOOT", "TURN"];

/// The words that mean something in an expression, and so are text only in quotes.
pub(crate) const OPERATOR_WORDS: [&str; 5] = ["TRUE", "FALSE", "AND", "OR", "NOT"];

/// The words that may stand between two operands.
pub(super) const INFIX_WORDS: [&str; 6] = ["AND", "OR", "NOT", "IN", "TO", "STEP"];

pub(crate) fn is_action(word: &str) -> bool {
    ACTIONS.iter().any(|action| action.eq_ignore_ascii_case(word))
}

pub(crate) fn is_operator_word(word: &str) -> bool {
    OPERATOR_WORDS.iter().any(|operator| operator.eq_ignore_ascii_case(word))
}
