//! The stable codes. A released code keeps its name and its meaning.

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// Each code has a page in `docs/diagnostics.md`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Code {
            $($variant,)*
        }

        impl Code {
            #[cfg(test)]
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!("rbc::", $name),)*
                }
            }
        }
    };
}

codes! {
    InvalidEncoding = "invalid_encoding",
    BinaryFile = "binary_file",
    LineTooLong = "line_too_long",

    UnknownStatement = "unknown_statement",
    UnexpectedCharacter = "unexpected_character",
    MissingField = "missing_field",
    ExtraField = "extra_field",
    SwappedFields = "swapped_fields",
    WrongSeparator = "wrong_separator",
    NotAnInteger = "not_an_integer",
    NumberTooLarge = "number_too_large",
    InvalidName = "invalid_name",
    NameTooLong = "name_too_long",
    KeywordAsName = "keyword_as_name",
    UnknownAction = "unknown_action",
    UnknownMove = "unknown_move",
    ComputedField = "computed_field",

    MissingEnd = "missing_end",
    EmptyMessage = "empty_message",

    InvalidHeader = "invalid_header",
    TooFewLines = "too_few_lines",
    TooManyLines = "too_many_lines",
    NotADataLine = "not_a_data_line",
    MissingTime = "missing_time",
    CaseAlreadyOpen = "case_already_open",
    NoOpenCase = "no_open_case",
    WrongCase = "wrong_case",
    MisplacedTerminator = "misplaced_terminator",

    UnknownPlayer = "unknown_player",
    SelfMatch = "self_match",
    MixedPlayers = "mixed_players",
    TooManyPlayers = "too_many_players",

    OffGrid = "off_grid",
    InvalidAngle = "invalid_angle",
    DuplicateTank = "duplicate_tank",
    PlaceTaken = "place_taken",
    LateTank = "late_tank",
    UnknownTank = "unknown_tank",
    TimeBackwards = "time_backwards",
    ClockLimit = "clock_limit",

    UnknownBot = "unknown_bot",
    TankHasBot = "tank_has_bot",
    BotRule = "bot_rule",

    InvalidSyntax = "invalid_syntax",
    UnclosedDelimiter = "unclosed_delimiter",
    InvalidEscape = "invalid_escape",
    UnclosedBlock = "unclosed_block",
    UnmatchedBrace = "unmatched_brace",
    MisplacedStatement = "misplaced_statement",
    MissingDollar = "missing_dollar",
    UnknownVariable = "unknown_variable",
    UnknownFunction = "unknown_function",
    NameTaken = "name_taken",
    WrongArgumentCount = "wrong_argument_count",
    WrongType = "wrong_type",
    NoValue = "no_value",
    Overflow = "overflow",
    DivisionByZero = "division_by_zero",
    IndexOutOfRange = "index_out_of_range",
    MissingKey = "missing_key",
    InvalidValue = "invalid_value",
    DestroyedTank = "destroyed_tank",
    ExpectFailed = "expect_failed",
    IncludeFailed = "include_failed",
    IncludeCycle = "include_cycle",
    Interrupted = "interrupted",

    NestedTooDeep = "nested_too_deep",
    TextTooLong = "text_too_long",
    ListTooLong = "list_too_long",
    MemoryLimit = "memory_limit",
    StepLimit = "step_limit",
    CallLimit = "call_limit",
    BlockTooLong = "block_too_long",
    ShotLimit = "shot_limit",
    NameLimit = "name_limit",

    TanksMeet = "tanks_meet",
    WallTurn = "wall_turn",
    RoundingTie = "rounding_tie",
    BareWord = "bare_word",
    OrderIgnored = "order_ignored",
    UnusedVariable = "unused_variable",
    UnusedResult = "unused_result",
    UnreachableStatement = "unreachable_statement",

    ContestFormat = "contest_format",
    ContestStructure = "contest_structure",
    ContestLimit = "contest_limit",
    ContestPairing = "contest_pairing",
    ContestTanksMeet = "contest_tanks_meet",

    CompileError = "compile_error",
    FullWidthSource = "full_width_source",
    UnportableSource = "unportable_source",
}
