//! A bot's fault in words, for the terminal and the page.

use super::disclosure::Disclosure;
use super::entrant::BotFault;
use super::schedule::League;
use super::standings::LeagueRow;
use super::tally::FirstFault;
use crate::diagnostic::{Palette, clipped, explained, visible, visible_lines};
use crate::language::trn;

/// So many lines are shown of what a compiler or a program says, and so many characters of each.
const DETAIL_LINES: usize = 12;
const DETAIL_WIDTH: usize = 200;

pub(crate) fn heading(league: &League, row: &LeagueRow, first: &FirstFault) -> String {
    let (bots, game) = (league.pairs[first.game.pair], first.game.number);
    let [name, other] =
        [row.bot, bots[usize::from(bots[0] == row.bot)]].map(|bot| &league.entrants[bot].name);

    visible(&trn!(
        row.faults,
        "{name} has {count} fault, in game {game} against {other}",
        "{name} has {count} faults, the first in game {game} against {other}",
        name,
        game,
        other
    ))
    .into_owned()
}

/// The fault with its details, without a last line end.
pub(crate) fn report(
    name: &str,
    fault: &BotFault,
    disclosure: Disclosure,
    palette: Palette,
) -> String {
    let details = match fault {
        _ if disclosure == Disclosure::Orders => "",
        BotFault::Script(error) => return error.render_in(palette).trim_end().to_owned(),
        BotFault::BadAnswer { details, .. } | BotFault::Other { details, .. } => details,
    };
    let mut report = palette.error(&explained(name, &fault.what(disclosure)), None);
    let lines: Vec<_> = details.lines().collect();
    for line in &lines[lines.len().saturating_sub(DETAIL_LINES)..] {
        report.extend(["\n  ", &visible_lines(&clipped(line, DETAIL_WIDTH))]);
    }
    report
}
