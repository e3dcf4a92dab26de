//! The built-in functions: their names and what they take. The interpreter has what they do.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::language::msg;

/// What a place in a statement takes, as far as the text can be checked for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Expected {
    #[default]
    Any,
    Integer,
    Angle,
    Truth,
    Tank,
    Player,
    Move,
    /// The name of a function.
    Function,
}

macro_rules! builtins {
    ($($variant:ident $usage:literal [$($takes:ident),* $(; $optional:ident)?] $summary:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Builtin {
            $($variant,)*
        }

        impl Builtin {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            /// How a call is written, such as `decode(text[, shift])`.
            pub(crate) fn usage(self) -> &'static str {
                match self { $(Self::$variant => $usage,)* }
            }

            pub(crate) fn summary(self) -> &'static str {
                [$($summary,)*][self as usize].text()
            }

            /// What each parameter takes, including an optional one.
            pub(crate) fn parameters(self) -> &'static [Expected] {
                match self {
                    $(Self::$variant => &[$(Expected::$takes,)* $(Expected::$optional)?],)*
                }
            }

            pub(crate) fn arity(self) -> RangeInclusive<usize> {
                let required: &[Expected] = match self {
                    $(Self::$variant => &[$(Expected::$takes),*],)*
                };
                required.len()..=self.parameters().len()
            }
        }
    };
}

builtins! {
    Time "time()" [] msg!("the current second of the battle");
    Tanks "tanks()" [] msg!("the living tanks, in the order in which they were placed");
    Shots "shots()" [] msg!("[x, y, facing] of each shot in flight, sorted");
    Alive "alive(tank)" [Tank] msg!("whether the tank is alive");
    X "x(tank)" [Tank] msg!("the x coordinate of a living tank");
    Y "y(tank)" [Tank] msg!("the y coordinate of a living tank");
    Facing "facing(tank)" [Tank] msg!("the direction of a living tank, in degrees");
    Moving "moving(tank)" [Tank] msg!("whether a living tank is moving");
    Winner "winner()" [] msg!("the result of the battle if no more orders are given");
    Wins "wins(player)" [Player] msg!("the number of matches that the player has won");
    Losses "losses(player)" [Player] msg!("the number of matches that the player has lost");
    Draws "draws(player)" [Player] msg!("the number of the player's matches that were draws");
    Average "average(player)" [Player] msg!("the win average, as the string that is printed");
    Decode "decode(text[, shift])" [Any; Integer] msg!("the string with each letter shifted back, by 5 by default");
    Encode "encode(text[, shift])" [Any; Integer] msg!("the string with each letter shifted forward, by 5 by default");
    Len "len(value)" [Any] msg!("the number of items, keys or characters");
    Abs "abs(n)" [Integer] msg!("the absolute value");
    Min "min(list|a[, b])" [Any; Integer] msg!("the smallest item, or the smaller of two integers");
    Max "max(list|a[, b])" [Any; Integer] msg!("the largest item, or the larger of two integers");
    Random "random(low, high)" [Integer, Integer] msg!("a random integer, both ends included");
    Choose "choose(list)" [Any] msg!("a random item");
    Sum "sum(list)" [Any] msg!("the sum of the integers");
    Sort "sort(list[, f])" [Any; Function] msg!("the items in ascending order, or sorted by f(item)");
    Reverse "reverse(list|text)" [Any] msg!("the items or characters in reverse order");
    Find "find(list|text, x)" [Any, Any] msg!("the first index of an item or a substring, or -1");
    Keys "keys(map)" [Any] msg!("the keys, as a list");
    Values "values(map)" [Any] msg!("the values, as a list");
    Items "items(map)" [Any] msg!("a list of [key, value] pairs");
    Get "get(map, key, default)" [Any, Any, Any] msg!("the value for the key, or the default if the key is missing");
    Remove "remove(map|list, key)" [Any, Any] msg!("a copy without that key or index");
    Split "split(text[, separator])" [Any; Any] msg!("the string split at spaces, or at the separator");
    Join "join(list[, separator])" [Any; Any] msg!("the items joined into one string");
    Upper "upper(text)" [Any] msg!("the string in upper case");
    Lower "lower(text)" [Any] msg!("the string in lower case");
    Ord "ord(character)" [Any] msg!("the Unicode number of the character");
    Chr "chr(n)" [Integer] msg!("the character with that number");
    Int "int(text)" [Any] msg!("the string converted to an integer");
    Beats "beats(move)" [Move] msg!("the move that beats the given move");
    Message "message()" [] msg!("the result of the latest message");
    Crack "crack(text)" [Any] msg!("the most likely shift for decode, from 0 to 25");
    Foes "foes()" [] msg!("in a bot, the other living tanks");
    Throw "throw(move)" [Move] msg!("in a bot, plays one match and returns the opponent's move");
    Read "read(path)" [Any] msg!("the text of a file, whose path is relative to the script");
    Trim "trim(text)" [Any] msg!("the string without spaces and line breaks at its ends");
    Replace "replace(text, old, new)" [Any, Any, Any] msg!("the string with each `old` replaced by `new`");
    PadLeft "pad_left(value, width)" [Any, Integer] msg!("the value as a string, with spaces on the left up to that width");
    PadRight "pad_right(value, width)" [Any, Integer] msg!("the value as a string, with spaces on the right up to that width");
    Decimal "decimal(a, b, places)" [Integer, Integer, Integer] msg!("a / b as a string with that many decimal places, with halves rounded away from zero");
    Shuffle "shuffle(list)" [Any] msg!("the items in random order");
    Type "type(value)" [Any] msg!("`integer`, `boolean`, `text`, `list` or `map`");
}

impl Builtin {
    pub(crate) fn named(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<foldhash::HashMap<&str, Builtin>> = LazyLock::new(|| {
            Builtin::ALL.iter().map(|&builtin| (builtin.name(), builtin)).collect()
        });
        BY_NAME.get(name).copied()
    }

    pub(crate) fn name(self) -> &'static str {
        self.usage().split('(').next().unwrap_or_default()
    }
}
