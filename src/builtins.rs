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
}

macro_rules! builtins {
    ($($variant:ident $usage:literal [$($takes:ident),* $(; $optional:ident)?] $summary:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Builtin {
            $($variant,)*
        }

        impl Builtin {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Such as `decode(text[, shift])`.
            pub(crate) fn usage(self) -> &'static str {
                [$($usage,)*][self as usize]
            }

            pub(crate) fn summary(self) -> &'static str {
                [$($summary,)*][self as usize]
            }

            /// Optional ones too.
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
    Len "len(list or text)" [Any] "the number of items or characters";
    Abs "abs(n)" [Integer] "the integer without its sign";
    Min "min(a, b)" [Integer, Integer] "the smaller integer";
    Max "max(a, b)" [Integer, Integer] "the larger integer";
    Random "random(low, high)" [Integer, Integer] "a random integer, both ends included";
    Choose "choose(list)" [Any] "a random item";
}

impl Builtin {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_it =
            |usage: &str| usage.strip_prefix(name).is_some_and(|rest| rest.starts_with('('));
        Self::ALL.iter().copied().find(|builtin| is_it(builtin.usage()))
    }

    pub(crate) fn name(self) -> &'static str {
        self.usage().split('(').next().unwrap_or_default()
    }
}
