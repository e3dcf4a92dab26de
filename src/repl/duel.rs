//! The latest duel from the side of the person at the prompt, who has its first tank.

use crate::cases::Duel;
use crate::interpreter::{BattleCase, Cases};
use crate::report::Narrator;
use crate::solvers::battle::{DUEL_TANKS, DuelResult, LAST_DUEL_SECOND, Tank, TankId};

/// The names that `:fight` gives the tanks.
pub(super) const FIGHT_NAMES: [&str; 2] = ["Player", "Foe"];
const PLAYER: TankId = DUEL_TANKS[0];
const FOE: TankId = DUEL_TANKS[1];

#[derive(Clone, Copy)]
pub(super) struct PlayerDuel<'a> {
    battle: &'a BattleCase,
    duel: Duel,
    pub(super) is_open: bool,
}

impl<'a> PlayerDuel<'a> {
    /// `None` unless the latest battle is a duel that has both its tanks.
    pub(super) fn of(cases: &'a Cases) -> Option<Self> {
        let battle = cases.battle()?;
        Some(Self { battle, duel: battle.duel()?, is_open: cases.open_battle().is_some() })
    }

    pub(super) fn names(self) -> [&'a str; 2] {
        DUEL_TANKS.map(|tank| self.battle.name(tank))
    }

    pub(super) fn player(self) -> Tank {
        self.battle.engine.tank(PLAYER)
    }

    /// The opponent, as its `BOT` line names it.
    pub(super) fn bot(self) -> Option<&'a str> {
        self.battle.bot_of(FOE)
    }

    /// The longest `WAIT` that the duel allows, which ends it.
    pub(super) fn seconds_left(self) -> u32 {
        Duel::END.saturating_sub(self.battle.engine.clock())
    }

    /// Whether the duel is open, but takes no more orders.
    pub(super) fn is_due_to_close(self) -> bool {
        self.is_open && (self.seconds_left() == 0 || self.battle.is_over_for(PLAYER))
    }

    /// The result if no further order came.
    pub(super) fn result(self) -> DuelResult {
        self.duel.forecast(&self.battle.engine)
    }

    /// The reason for that result.
    pub(super) fn reason(self) -> String {
        Narrator::duel_reason(self.result(), self.names())
    }

    /// Whether a shot would hit the player if no further order came.
    pub(super) fn is_player_in_danger(self) -> bool {
        !self.result().survived[PLAYER.index()]
    }

    /// How the centre rule stands.
    pub(super) fn score(self) -> String {
        let (second, [own, other]) = (self.battle.engine.clock(), self.duel.centre.sums);
        let lead = match own.abs_diff(other) {
            0 => "level".to_owned(),
            by if own < other => format!("you lead by {by}"),
            by => format!("you trail by {by}"),
        };
        let time = if second == LAST_DUEL_SECOND {
            "the last second".to_owned()
        } else {
            format!("second {second} of {LAST_DUEL_SECOND}")
        };
        format!("{time}; summed distance from the centre: {own} to {other}, {lead}")
    }

    /// What to say of a foe whose bot has changed nothing, while the duel goes on.
    pub(super) fn course_of_foe(self) -> Option<String> {
        let (name, Tank { at, heading, moving, .. }) =
            (self.battle.name(FOE), self.battle.engine.tank(FOE));
        let goes_on = self.is_open && !self.is_due_to_close();
        (goes_on && self.bot().is_some()).then(|| match heading.name() {
            way if moving => format!("{name} keeps driving {way}, and is at {at}"),
            way => format!("{name} still stands at {at}, facing {way}"),
        })
    }
}
