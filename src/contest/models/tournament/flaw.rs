//! The switches of the model solution for tournaments. `mistakes` says what each means.

use crate::solvers::tournament::{Move, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TournamentFlaw {
    Reads(MatchCount),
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

/// How many matches a program takes a tournament to have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MatchCount {
    Meetings,
    Players,
    PlayersTimesMeetings,
    OpponentsTimesMeetings,
    HalfPlayersTimesMeetings,
    Pairs,
    Twice,
    WithSelf,
    HalvesPlayers,
    HalvesOpponents,
    HalvesMeetings,
}

impl MatchCount {
    pub(super) fn of(self, n: usize, k: usize) -> usize {
        match self {
            Self::Meetings => k,
            Self::Players => n,
            Self::PlayersTimesMeetings => n * k,
            Self::OpponentsTimesMeetings => (n - 1) * k,
            Self::HalfPlayersTimesMeetings => n * k / 2,
            Self::Pairs => n * (n - 1) / 2,
            Self::Twice => k * n * (n - 1),
            Self::WithSelf => k * n * (n + 1) / 2,
            Self::HalvesPlayers => n / 2 * (n - 1) * k,
            Self::HalvesOpponents => (n - 1) / 2 * n * k,
            Self::HalvesMeetings => k / 2 * n * (n - 1),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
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
