//! The wording of what is legal in a case, but may surprise.

use super::outcome::TournamentOutcome;
use super::sink::BattleView;
use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::solvers::battle::{Event, Hit};
use crate::solvers::tournament::Rounding;

pub(super) fn for_event(
    event: &Event<Span>,
    battle: BattleView,
    hits: &[Hit<Span>],
) -> Option<Diagnostic> {
    let name = |tank| quoted(battle.name(tank));
    Some(match *event {
        Event::Met { time, tanks: [first, second], at, ref order } => {
            let message = format!("{} and {} meet at {at} at {time} s", name(first), name(second));
            Diagnostic::warning(Code::TanksMeet, order.clone(), message)
                .with_label("this sets the course")
                .with_help(
                    "the contest promises that tanks never meet; here they pass through each other",
                )
        }
        Event::DroveOnFromWall { second, tank, at, ref turn } => {
            let message = format!(
                "{} drives on from the wall at {at} at {second} s only because it turns in time",
                name(tank)
            );
            Diagnostic::warning(Code::WallTurn, turn.clone(), message).with_help(
                "a solution that stops tanks on touching the wall has it stand; \
                 add `MOVE` or `STOP` after the turn to leave no doubt",
            )
        }
        Event::Ignored { tank, ref order, .. } => {
            let hit = hits.iter().find(|hit| hit.tank == tank)?;
            let message =
                format!("{} was destroyed at {} s, so this order is ignored", name(tank), hit.time);
            let warning = Diagnostic::warning(Code::OrderIgnored, order.clone(), message)
                .with_help("remove the order, or guard it with `IF alive(…)`");
            warning.with_related(hit.shots.first()?.order.clone(), "this shot hit it")
        }
        _ => return None,
    })
}

pub(super) fn rounding_tie(tournament: &TournamentOutcome) -> Option<Diagnostic> {
    let mut ties = tournament.standings().filter(|standing| standing.record.is_rounding_tie());
    ties.find_map(|standing| {
        let [printf, half_up] =
            [Rounding::Printf, Rounding::HalfUp].map(|rounding| standing.record.average(rounding).to_string());
        let message = format!(
            "player {}'s average of {}/{} is {printf} by printf, but {half_up} when rounded half up",
            standing.player(),
            standing.wins(),
            standing.wins() + standing.losses(),
        );
        (printf != half_up).then(|| {
            Diagnostic::warning(Code::RoundingTie, tournament.case.opener.clone(), message)
                .with_label("in this tournament")
                .with_help("solutions may differ here; `--rounding` chooses which is printed")
                .with_flagless_help("solutions may differ here")
        })
    })
}
