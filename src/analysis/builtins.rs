//! The built-in functions: their names and what they take. The interpreter has what they do.

use std::ops::RangeInclusive;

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
    ($($variant:ident $usage:literal [$($takes:ident),* $(; $optional:ident)?] $summary:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Builtin {
            $($variant,)*
        }

        impl Builtin {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            /// How a call is written, such as `decode(text[, shift])`.
            pub(crate) fn usage(self) -> &'static str {
                [$($usage,)*][self as usize]
            }

            pub(crate) fn summary(self) -> &'static str {
                [$($summary,)*][self as usize]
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
    Time "time()" [] "the battle's clock";
    Tanks "tanks()" [] "the living tanks, in declared order";
    Shots "shots()" [] "[x, y, facing] of each shot in flight, sorted";
    Alive "alive(tank)" [Tank] "whether the tank is alive";
    X "x(tank)" [Tank] "a living tank's x";
    Y "y(tank)" [Tank] "a living tank's y";
    Facing "facing(tank)" [Tank] "a living tank's facing";
    Moving "moving(tank)" [Tank] "whether a living tank is moving";
    Winner "winner()" [] "the battle's result if no further order came";
    Wins "wins(player)" [Player] "the matches won";
    Losses "losses(player)" [Player] "the matches lost";
    Draws "draws(player)" [Player] "the matches drawn";
    Average "average(player)" [Player] "the win average, as the text that is printed";
    Decode "decode(text[, shift])" [Any; Integer] "letters moved back, by 5 by default";
    Encode "encode(text[, shift])" [Any; Integer] "letters moved on, by 5 by default";
    Len "len(value)" [Any] "the number of items, keys or characters";
    Abs "abs(n)" [Integer] "the integer without its sign";
    Min "min(list or a[, b])" [Any; Integer] "the least item, or the smaller integer";
    Max "max(list or a[, b])" [Any; Integer] "the greatest item, or the larger integer";
    Random "random(low, high)" [Integer, Integer] "a random integer, both ends included";
    Choose "choose(list)" [Any] "a random item";
    Sum "sum(list)" [Any] "the sum of the integers";
    Sort "sort(list[, f])" [Any; Function] "the items in rising order, or in that of f(item)";
    Reverse "reverse(list or text)" [Any] "the items or characters, last first";
    Find "find(list or text, x)" [Any, Any] "the first index of an item or a part, or -1";
    Keys "keys(map)" [Any] "the keys, as a list";
    Values "values(map)" [Any] "the values, as a list";
    Items "items(map)" [Any] "a list of [key, value] pairs";
    Get "get(map, key, default)" [Any, Any, Any] "the key's value, or else the default";
    Remove "remove(map or list, key)" [Any, Any] "a copy without that key or index";
    Split "split(text[, separator])" [Any; Any] "the parts between blanks, or separators";
    Join "join(list[, separator])" [Any; Any] "the items as one text";
    Upper "upper(text)" [Any] "the text in upper case";
    Lower "lower(text)" [Any] "the text in lower case";
    Ord "ord(character)" [Any] "the character's number in Unicode";
    Chr "chr(n)" [Integer] "the character with that number";
    Int "int(text)" [Any] "the integer that the text spells";
    Beats "beats(move)" [Move] "the move that beats it";
    Message "message()" [] "the result of the latest message";
    Crack "crack(text)" [Any] "the likeliest shift for decode, 0 to 25";
    Foes "foes()" [] "in a bot, the other living tanks";
    Throw "throw(move)" [Move] "in a bot, plays one match and gives the opponent's move";
}

impl Builtin {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_named =
            |usage: &str| usage.strip_prefix(name).is_some_and(|rest| rest.starts_with('('));
        Self::ALL.iter().copied().find(|builtin| is_named(builtin.usage()))
    }

    pub(crate) fn name(self) -> &'static str {
        self.usage().split('(').next().unwrap_or_default()
    }
}
