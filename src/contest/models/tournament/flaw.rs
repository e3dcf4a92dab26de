//! The switches of the model solution for tournaments. `mistakes` says what each means.

use crate::solvers::tournament::{Move, Verdict};

#[derive(Clone, Copy)]
pub(crate) enum TournamentFlaw {
    /// Gives the number of matches that are read, from n and k.
    Reads(fn(usize, usize) -> usize),
    ReadsOneDigit,
    OnlyFirstCase,
    NeedsTwoZeros,
    QuitsAtOnePlayer,
    LostAtOnePlayer,
    /// The first player's verdict for these moves, in this order.
    Judges(Move, Move, Verdict),
    /// The verdict of the first move against the second, whoever shows them.
    JudgesBothWays(Move, Move, Verdict),
    /// The first player's verdict in every match.
    Always(Verdict),
    Reversed,
    Alphabetical,
    /// What a draw adds to the wins and losses of the first player, and of the second.
    Draw([[u32; 2]; 2]),
    /// A verdict of the first (0) or second (1) player of a match that is not counted.
    Uncounted(usize, Verdict),
    /// The same, only where the two show these moves.
    UncountedFor(Move, Move, usize),
    OnlyFirstCounted,
    LastMeetingOnly,
    ByteCounters,
    /// Whether wins, and whether losses, stay for the next case.
    Kept([bool; 2]),
    LastPlayerKept,
    DividesByMeetings,
    DividesByLosses,
    IntegerDivision,
    /// What is printed for a player with neither wins nor losses.
    Undefined(&'static str),
    CrashesOnUndefined,
    DashWithoutWins,
    DashWithoutLosses,
    Prints(Notation),
    /// The first player that is printed, and how many more than n.
    Players(usize, isize),
    SortedAsText,
    InOrderOfAppearance,
    /// What stands before the first tournament, and before each later one.
    Gaps(&'static str, &'static str),
    OneGapOnly,
    NoFirstGap,
    EmptyLineAfterPlayer,
}

#[derive(Clone, Copy)]
pub(crate) enum Notation {
    Truncated,
    RoundedUp,
    /// To four decimals first.
    RoundedTwice,
    Decimals(usize),
    /// As C++ streams print without `fixed`.
    Significant(usize),
    /// Rounded rightly, with no zeros at the end; what follows a whole number.
    Shortest(&'static str),
    Unrounded,
    NoLeadingZero,
    /// Thousandths printed with `%d`.
    Unpadded,
    Percent,
    Comma,
}
