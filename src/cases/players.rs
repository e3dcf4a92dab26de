//! Who may play in a tournament.

use crate::diagnostic::{Code, Diagnostic, Locate, Span, grouped, quoted, suggest};
use crate::language::{tr, trn};
use crate::solvers::tournament::Move;
use crate::syntax::{MOVES_HELP, Player, Side, Spanned};

pub(crate) const PLAYER_LIMIT: usize = 1_000_000;

/// How the players are known, and the place that settled it.
#[derive(Clone, Debug, Default)]
pub(crate) enum Players {
    #[default]
    Unsettled,
    /// From 1 to this count.
    Fixed(usize, Span),
    /// From 1 to the highest that plays.
    Numbered(Span),
    Named(Span),
}

impl Players {
    pub(crate) fn fixed(count: i64, span: Span) -> Result<Self, Diagnostic> {
        match saturated(count) {
            count @ 1..=PLAYER_LIMIT => Ok(Self::Fixed(count, span)),
            0 => {
                let message = tr!("a tournament cannot have {count} players", count);
                Err(Diagnostic::error(Code::InvalidValue, span, message)
                    .with_help(tr!("give at least 1, or leave the number out")))
            }
            _ => Err(too_many_players(span)),
        }
    }

    /// The first match settles whether players have numbers or names.
    #[inline]
    pub(crate) fn check_match(
        &mut self,
        [first, second]: &[Side; 2],
        line: &dyn Locate,
    ) -> Result<(), Diagnostic> {
        self.check(&first.player, line)?;
        self.check(&second.player, line)?;
        if first.player.value != second.player.value {
            return Ok(());
        }
        let message = tr!(
            "player {player} cannot play against itself",
            player = quoted(&second.player.value.to_string())
        );
        Err(Diagnostic::error(Code::SelfMatch, line.span(second.player.extent), message)
            .with_help(tr!("a match needs two different players")))
    }

    #[inline]
    fn check(&mut self, player: &Spanned<Player>, line: &dyn Locate) -> Result<(), Diagnostic> {
        let span = || line.span(player.extent);
        match (&*self, &player.value) {
            (Self::Unsettled, Player::Number(_)) => *self = Self::Numbered(span()),
            (Self::Unsettled, Player::Name(_)) => *self = Self::Named(span()),
            (Self::Named(by), Player::Number(_)) => {
                return Err(mixed_players(span(), by, tr!("the players have names from here on")));
            }
            (Self::Fixed(_, by) | Self::Numbered(by), Player::Name(_)) => {
                return Err(mixed_players(
                    span(),
                    by,
                    tr!("the players have numbers from here on"),
                ));
            }
            _ => {}
        }
        match player.value {
            Player::Number(number) => self.index_of(number, span).map(drop),
            Player::Name(_) => Ok(()),
        }
    }

    /// Counts from 0.
    #[inline]
    pub(crate) fn index_of(
        &self,
        number: i64,
        span: impl FnOnce() -> Span,
    ) -> Result<usize, Diagnostic> {
        let unknown = |span| {
            Diagnostic::error(Code::UnknownPlayer, span, tr!("there is no player {number}", number))
        };
        match (saturated(number), self) {
            (0, _) => Err(unknown(span()).with_help(tr!("players are numbered from 1"))),
            (number, Self::Fixed(count, by)) if number > *count => Err(unknown(span())
                .with_related(
                    by.clone(),
                    trn!(
                        count,
                        "the tournament has {count} player",
                        "the tournament has {count} players"
                    ),
                )
                .with_help(tr!("the players are numbered from 1 to {count}", count))),
            (number, _) if number > PLAYER_LIMIT => Err(too_many_players(span())),
            (number, _) => Ok(number - 1),
        }
    }
}

/// On a 32-bit machine, too, a large number stays too large.
fn saturated(number: i64) -> usize {
    usize::try_from(number.max(0)).unwrap_or(usize::MAX)
}

pub(crate) fn too_many_players(span: Span) -> Diagnostic {
    let message =
        tr!("a tournament cannot have more than {limit} players", limit = grouped(PLAYER_LIMIT));
    Diagnostic::error(Code::TooManyPlayers, span, message)
        .with_help(tr!("number the players from 1, or name them"))
}

pub(crate) fn unknown_move(text: &str, span: Span) -> Diagnostic {
    let error = Diagnostic::error(
        Code::UnknownMove,
        span,
        tr!("{word} is not a move", word = quoted(text)),
    );
    match suggest(text, Move::ALL.map(|throw| (throw.name(), ()))) {
        Some(meant) => error.respelling(text, &meant),
        None => error.with_help(MOVES_HELP),
    }
}

fn mixed_players(span: Span, settled_by: &Span, label: &str) -> Diagnostic {
    let message = tr!("a tournament cannot mix numbered players with named players").to_owned();
    Diagnostic::error(Code::MixedPlayers, span, message)
        .with_related(settled_by.clone(), label)
        .with_help(tr!(
            "use only numbers or only names; names need a tournament without a number of players"
        ))
}
