//! Every pair of players meets exactly k times.
//!
//! The header fixes the total, so it is enough that no pair meets more often.

use crate::cases::Header;
use crate::contest::rules::PLAYERS;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::language::{tr, trn};
use crate::solvers::tournament::Hand;
use crate::syntax::{Player, Side};

pub(super) struct Pairings {
    players: usize,
    meetings: u64,
    header: Span,
    /// A square table, of which the half with the lower player first is used.
    met: Vec<u64>,
}

impl Pairings {
    /// `None` for more players than the contest allows.
    pub(super) fn new(header: &Header) -> Option<Self> {
        let [players, meetings] = header.counts.map(|count| count.value);
        let players = usize::try_from(players).ok().filter(|count| PLAYERS.contains(count))?;
        Some(Self {
            players,
            meetings,
            header: header.span.clone(),
            met: vec![0; players * players],
        })
    }

    /// Counts the match only if it is right.
    #[inline]
    pub(super) fn pass(&mut self, [one, other]: [Hand; 2]) -> bool {
        let (low, high) = (one.player.min(other.player), one.player.max(other.player));
        if low == high || high >= self.players {
            return false;
        }
        let met = &mut self.met[low * self.players + high];
        let is_right = *met != self.meetings;
        *met += u64::from(is_right);
        is_right
    }

    pub(super) fn play(
        &mut self,
        sides: &[Side; 2],
        span: impl FnOnce() -> Span,
    ) -> Option<Diagnostic> {
        let [first, second] = sides.each_ref().map(|side| match side.player.value {
            Player::Number(number) => {
                usize::try_from(number).ok().filter(|player| (1..=self.players).contains(player))
            }
            Player::Name(_) => None,
        });
        let (low, high) = (first?.min(second?), first?.max(second?));
        let met = &mut self.met[(low - 1) * self.players + high - 1];
        *met += 1;
        (*met == self.meetings + 1).then(|| {
            let times = trn!(self.meetings, "{count} time", "{count} times");
            Diagnostic::error(
                Code::ContestPairing,
                span(),
                tr!("players {low} and {high} meet more than {times}", low, high, times),
            )
            .with_related(self.header.clone(), tr!("every pair meets exactly {times}", times))
            .with_help(tr!("some other pair has too few matches; change this line to that pair"))
        })
    }
}
