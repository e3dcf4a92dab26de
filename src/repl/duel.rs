//! The latest duel from the side of the person at the prompt, who has its first tank.

use crate::cases::Duel;
use crate::diagnostic::grouped;
use crate::interpreter::{BattleCase, Cases, Random};
use crate::language::tr;
use crate::report::Narrator;
use crate::solvers::battle::{DUEL_TANKS, DuelResult, DuelStart, LAST_DUEL_SECOND, Tank, TankId};

/// The names that `:fight` gives the tanks.
pub(super) const FIGHT_NAMES: [&str; 2] = ["Player", "Foe"];
const PLAYER: TankId = DUEL_TANKS[0];
const FOE: TankId = DUEL_TANKS[1];

/// The lines that open the duel of this number, with its two tanks at their random places.
pub(super) fn opening_lines(seed: i64, number: u64) -> Vec<String> {
    let start = Random::derived_seed(seed, [number]);
    let DuelStart(places) = DuelStart::numbered((start.cast_unsigned() >> 32) as u32);
    let tanks = FIGHT_NAMES.into_iter().zip(places);
    let tanks = tanks
        .map(|(name, (at, heading))| format!("{name} {} {} {}", at.x(), at.y(), heading.degrees()));
    ["DUEL".to_owned()].into_iter().chain(tanks).collect()
}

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

    /// The second, and the two totals that the centre rule compares.
    pub(super) fn score(self) -> String {
        let (second, [own, other]) = (self.battle.engine.clock(), self.duel.centre.sums);
        let (last, foe) = (LAST_DUEL_SECOND, self.battle.name(FOE));
        tr!(
            "Second {second} of {last}. Total distance from the centre: you {own}, {foe} {other} (lower wins)",
            second,
            last,
            own = grouped(own),
            foe,
            other = grouped(other)
        )
    }
}
