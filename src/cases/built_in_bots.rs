//! The bots that come with rbc. They are the files in `scripts/bots`.

use crate::language::translate;
use crate::syntax::Game;

#[derive(Debug)]
pub(crate) struct BuiltInBot {
    pub(crate) name: &'static str,
    pub(crate) game: Game,
    pub(crate) text: &'static str,
}

macro_rules! bots {
    ($($folder:literal $game:ident: $($name:literal)*;)*) => {
        &[$($(BuiltInBot {
            name: $name,
            game: Game::$game,
            text: include_str!(concat!("../../scripts/bots/", $folder, "/", $name, ".rbc")),
        },)*)*]
    };
}

impl BuiltInBot {
    /// The bots of each game, from the weakest to the strongest.
    pub(crate) const ALL: &[Self] = bots! {
        "battle" Battle: "sitter" "wanderer" "hunter" "sniper" "oracle";
        "tournament" Tournament: "stone" "copycat" "counter" "learner" "reader";
    };

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|bot| bot.name == name)
    }

    pub(crate) fn of_game(game: Game) -> impl Iterator<Item = &'static Self> {
        Self::ALL.iter().filter(move |bot| bot.game == game)
    }

    pub(crate) fn tank_names() -> impl Iterator<Item = &'static str> {
        Self::of_game(Game::Battle).map(|bot| bot.name)
    }

    /// The comment that its file starts with.
    pub(crate) fn summary(&self) -> &'static str {
        translate(self.text.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']))
    }
}

/// Whether a `BOT` line that gives this text means a file.
pub(crate) fn is_bot_path(source: &str) -> bool {
    source.contains(['.', '/', '\\'])
}
