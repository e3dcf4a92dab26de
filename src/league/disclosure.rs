//! How much of the bots a page gives away.

use crate::diagnostic::Span;
use crate::report::Recording;
use crate::solvers::battle::Event;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Disclosure {
    /// What the tanks did, and the kind of each fault. Everyone in a class may see this.
    Orders,
    /// Also the bots' files and lines, what they print, and what they and their compilers say.
    Sources,
}

impl Disclosure {
    /// Leaves out of a duel what may not be shown.
    pub(super) fn apply(self, duel: &mut Recording) {
        if self == Self::Sources {
            return;
        }
        // The league itself has opened the duel, so this span is in no file.
        let nowhere = duel.case.opener.clone();
        let hide = |span: &mut Span| span.clone_from(&nowhere);
        duel.events.retain_mut(|event| {
            match event {
                Event::Printed { .. } | Event::HandedOver { .. } => return false,
                Event::Obeyed { order, .. }
                | Event::Ignored { order, .. }
                | Event::DroveOnFromWall { turn: order, .. }
                | Event::Met { order, .. } => hide(order),
                Event::ShotLeft { shot, .. } => hide(&mut shot.order),
                Event::Hit(hit) => hit.shots.iter_mut().for_each(|shot| hide(&mut shot.order)),
                Event::StoppedAtWall { .. } => {}
            }
            true
        });
    }
}
