//! A battle that is played by the rules of a league's duel.
//!
//! Its first line marks it as one, so a duel that is saved and loaded goes on as a duel.

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::interpreter::ScriptEvent;
use crate::solvers::battle::{Action, Battle, CentreRule, Event, LAST_DUEL_SECOND, Tank, TankId};
use crate::solvers::tournament::Verdict;

pub(super) const DUEL_OPENER: &str = "BATTLE  # a duel";
/// The tank of the person at the prompt.
const PLAYER: TankId = TankId(0);

#[derive(Clone, Default)]
pub(super) struct Duel {
    /// It takes the same orders as the real battle, whose clock may jump over seconds.
    field: Battle,
    centre: CentreRule,
    names: Vec<Arc<str>>,
    bot: Option<Arc<str>>,
    /// The second of the player's latest shot.
    latest_shot: Option<u32>,
    pub(super) is_closed: bool,
}

/// A line that a battle would take, and a duel does not.
#[derive(Clone)]
pub(super) enum Foul {
    At(Diagnostic),
    PastLastSecond,
}

impl Duel {
    pub(super) fn follow(&mut self, event: ScriptEvent) -> Result<(), Foul> {
        match event {
            ScriptEvent::TankPlaced { line, .. } if self.has_tanks() => {
                return Err(foul(line, "a duel has only two tanks", "`END` plays it out"));
            }
            ScriptEvent::TankPlaced { name, tank, .. } => {
                self.field.place(tank.at, tank.heading).expect("the real battle has placed it");
                self.names.push(name.clone());
            }
            ScriptEvent::Battle(_, Event::Obeyed { order, .. }) if !self.has_tanks() => {
                return Err(foul(
                    order,
                    "a duel takes no order before it has both tanks",
                    "place the second one first",
                ));
            }
            _ if !self.has_tanks() => {}
            ScriptEvent::ClockRan(second) if second > LAST_DUEL_SECOND + 1 => {
                return Err(Foul::PastLastSecond);
            }
            ScriptEvent::ClockRan(second) => self.play_to(second),
            ScriptEvent::Battle(_, Event::Obeyed { tank, action, order, .. }) => {
                self.order(*tank, *action, order)?;
            }
            // From here on the rules of a bot hold for the tank.
            ScriptEvent::Battle(_, Event::HandedOver { tank: PLAYER, .. }) => {
                self.latest_shot = None;
            }
            ScriptEvent::Battle(_, Event::HandedOver { bot, .. }) => self.bot = Some(bot.clone()),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn has_tanks(&self) -> bool {
        self.names.len() == 2
    }

    /// The opponent, as its `BOT` line names it.
    pub(super) fn bot(&self) -> Option<&str> {
        self.bot.as_deref()
    }

    /// The longest `WAIT` that it takes, which ends it.
    pub(super) fn seconds_left(&self) -> u32 {
        LAST_DUEL_SECOND + 1 - self.field.clock()
    }

    /// Whether it is open, but takes no more orders.
    pub(super) fn is_due_to_close(&self) -> bool {
        !self.is_closed && (self.seconds_left() == 0 || self.field.living().count() < 2)
    }

    /// The player's verdict if no further order came, and the reason for it.
    pub(super) fn result(&self) -> (Verdict, String) {
        let Self { field, centre, names, .. } = self.played_out();
        let verdict = centre.verdict(&field);
        let winner = usize::from(verdict == Verdict::Loss);
        let (name, own, other) = (&names[winner], centre.sums[winner], centre.sums[1 - winner]);
        let reason = match (field.living().count(), verdict) {
            (0, _) => "both tanks are destroyed".to_owned(),
            (1, _) => format!("{name} is the only tank alive"),
            (_, Verdict::Draw) => format!("no hit, and both kept as near the centre: {own} each"),
            _ => format!("no hit, and {name} kept nearer the centre: {own} to {other}"),
        };
        (verdict, reason)
    }

    /// How the centre rule stands.
    pub(super) fn score(&self) -> String {
        let (second, [own, other]) = (self.field.clock(), self.centre.sums);
        let lead = match own.abs_diff(other) {
            0 => "level".to_owned(),
            by => format!("you {} by {by}", if own < other { "lead" } else { "trail" }),
        };
        let time = if second == LAST_DUEL_SECOND {
            "the last second".to_owned()
        } else {
            format!("second {second} of {LAST_DUEL_SECOND}")
        };
        format!("{time}; summed distance from the centre: {own} to {other}, {lead}")
    }

    /// What to say of a living foe that has changed nothing.
    pub(super) fn course_of_foe(&self) -> Option<String> {
        let (name, Tank { at, heading, moving, alive }) =
            (&self.names[1], self.field.tank(TankId(1)));
        (alive && !self.is_closed && !self.is_due_to_close()).then(|| match heading.name() {
            way if moving => format!("{name} keeps driving {way}, and is at {at}"),
            way => format!("{name} still stands at {at}, facing {way}"),
        })
    }

    pub(super) fn player(&self) -> Tank {
        self.field.tank(PLAYER)
    }

    /// Whether a shot would hit the player if no further order came.
    pub(super) fn is_player_in_danger(&self) -> bool {
        !self.played_out().player().alive
    }

    fn order(&mut self, tank: TankId, action: Action, span: &Span) -> Result<(), Foul> {
        let second = self.field.clock();
        if second > LAST_DUEL_SECOND {
            return Err(Foul::PastLastSecond);
        }
        if self.field.living().count() < 2 {
            let message = "a tank is destroyed by then, and the duel takes no more orders";
            return Err(foul(span, message, "leave this order out; the survivor keeps its course"));
        }
        if (tank, action) == (PLAYER, Action::Shoot)
            && self.latest_shot.replace(second) == Some(second)
        {
            let message = "in a duel a tank can shoot only once in a second";
            return Err(foul(span, message, "`WAIT` goes on to the next second"));
        }
        self.field.order(tank, action);
        Ok(())
    }

    fn play_to(&mut self, end: u32) {
        for second in self.field.clock() + 1..=end {
            self.field.run_to(second.into(), &mut ()).expect("a duel is short");
            self.centre.add_second(&self.field);
        }
    }

    fn played_out(&self) -> Self {
        let mut duel = self.clone();
        duel.play_to(LAST_DUEL_SECOND);
        duel.field.close(&mut ());
        duel
    }
}

fn foul(span: &Span, message: &str, help: &str) -> Foul {
    Foul::At(Diagnostic::error(Code::BotRule, span.clone(), message).with_help(help))
}
