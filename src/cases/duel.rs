//! The rules that a duel adds to those of a battle, and the errors for breaking them.

use super::gun::Gun;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::language::{msg, tr};
use crate::solvers::battle::{
    Action, Battle, CentreRule, DUEL_TANKS, DuelResult, LAST_DUEL_SECOND, TankId,
};

/// What a duel must remember besides its field.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Duel {
    pub(crate) centre: CentreRule,
    /// The gun of each tank, by [`TankId`].
    guns: [Gun; 2],
}

/// What becomes of an order that breaks no rule.
pub(crate) enum Admission {
    Admitted,
    /// The duel is decided. The order is dropped, with this warning.
    TooLate(Diagnostic),
}

impl Duel {
    /// The second at which the last orders have been played. The clock cannot be set past it.
    pub(crate) const END: u32 = LAST_DUEL_SECOND + 1;

    /// Checks that one more tank may be placed.
    pub(crate) fn check_new_tank(field: &Battle, span: &Span) -> Result<(), Diagnostic> {
        if field.tank_count() < DUEL_TANKS.len() {
            return Ok(());
        }
        Err(broken_rule(span.clone(), tr!("a duel has only two tanks"))
            .with_help(tr!("remove this tank, or open the case with `BATTLE` instead")))
    }

    /// Checks that the clock may be set to `second`.
    pub(crate) fn check_time(field: &Battle, second: u32, span: Span) -> Result<(), Diagnostic> {
        if field.tank_count() < DUEL_TANKS.len() {
            return Err(not_ready(span));
        }
        if second > Self::END {
            return Err(out_of_time(span));
        }
        Ok(())
    }

    /// Checks an order for the present second, and notes a shot. An order to a destroyed tank is
    /// ignored, as in any battle.
    pub(crate) fn admit_order(
        &mut self,
        field: &Battle,
        tank: TankId,
        action: Action,
        span: impl FnOnce() -> Span,
    ) -> Result<Admission, Diagnostic> {
        if field.tank_count() < DUEL_TANKS.len() {
            return Err(not_ready(span()));
        }
        if field.clock() > LAST_DUEL_SECOND {
            return Err(out_of_time(span()));
        }
        if !field.tank(tank).alive {
            return Ok(Admission::Admitted);
        }
        if field.living().count() < DUEL_TANKS.len() {
            let message = tr!("this order is ignored, because the other tank is already destroyed");
            let help =
                tr!("after a hit, a duel takes no more orders, and the shots in flight still land");
            return Ok(Admission::TooLate(
                Diagnostic::warning(Code::OrderIgnored, span(), message).with_help(help),
            ));
        }
        if action == Action::Shoot {
            self.guns[tank.index()]
                .fire(msg!("a tank in a duel can shoot only once per second"), &span())?;
        }
        Ok(Admission::Admitted)
    }

    /// Checks that the duel which began at `opener` may be closed.
    pub(crate) fn check_end(field: &Battle, opener: &Span) -> Result<(), Diagnostic> {
        if field.tank_count() == DUEL_TANKS.len() {
            return Ok(());
        }

        let message =
            tr!("a duel needs two tanks, but this one has {count}", count = field.tank_count());
        Err(broken_rule(opener.clone(), message)
            .with_help(tr!("place two tanks, or open the case with `BATTLE` instead")))
    }

    /// Whether the tank has used its shot of the present second.
    pub(crate) fn has_fired(&self, tank: TankId) -> bool {
        self.guns[tank.index()].has_fired()
    }

    /// Gives each tank its shot for a new second.
    pub(crate) fn reload(&mut self) {
        self.guns = Default::default();
    }

    /// The result if no further order came.
    pub(crate) fn forecast(mut self, field: &Battle) -> DuelResult {
        self.centre.play_out(&mut field.clone(), &mut ())
    }
}

fn not_ready(span: Span) -> Diagnostic {
    broken_rule(span, tr!("a duel cannot start before it has both tanks"))
        .with_help(tr!("place both tanks first, each with `name x y facing`"))
}

fn out_of_time(span: Span) -> Diagnostic {
    broken_rule(
        span,
        tr!(
            "a duel cannot go on after second {last_duel_second}",
            last_duel_second = LAST_DUEL_SECOND
        ),
    )
    .with_help(tr!("`time()` gives the current second, and `END` finishes the duel"))
}

fn broken_rule(span: Span, message: impl AsRef<str>) -> Diagnostic {
    Diagnostic::error(Code::BotRule, span, message)
}
