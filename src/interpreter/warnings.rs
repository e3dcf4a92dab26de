//! The wording of what is legal in a case, but may surprise.

use super::event::BattleView;
use super::outcome::TournamentOutcome;
use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::language::tr;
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
            let message = tr!(
                "{first} and {second} meet at {at} at {time} s",
                first = name(first),
                second = name(second),
                at,
                time
            );
            Diagnostic::warning(Code::TanksMeet, order.clone(), message)
                .with_label(tr!("this order sets the course"))
                .with_help(tr!(
                    "the contest promises that tanks never meet; here they pass through each other"
                ))
        }
        Event::DroveOnFromWall { second, tank, at, ref turn } => {
            let message = tr!(
                "{tank} reaches the wall at {at} at {second} s, and keeps moving only because it \
            turns in that second",
                tank = name(tank),
                at,
                second
            );
            Diagnostic::warning(Code::WallTurn, turn.clone(), message).with_help(tr!(
                "some solutions stop a tank as soon as it touches the wall; add `MOVE` or `STOP` \
            after the turn so that all solutions agree"
            ))
        }
        Event::Ignored { tank, ref order, .. } => {
            let hit = hits.iter().find(|hit| hit.tank == tank)?;
            let message = tr!(
                "{tank} was destroyed at {time} s, so this order is ignored",
                tank = name(tank),
                time = hit.time
            );
            let warning = Diagnostic::warning(Code::OrderIgnored, order.clone(), message)
                .with_help(tr!("remove the order, or guard it with `IF alive(…)`"));
            warning.with_related(hit.shots.first()?.order.clone(), tr!("this shot hit it"))
        }
        _ => return None,
    })
}

pub(super) fn rounding_tie(tournament: &TournamentOutcome) -> Option<Diagnostic> {
    let mut ties = tournament.standings().filter(|standing| standing.record.is_rounding_tie());
    ties.find_map(|standing| {
        let [printf, half_up] = [Rounding::Printf, Rounding::HalfUp]
            .map(|rounding| standing.record.average(rounding).to_string());
        let message = tr!(
            "player {player}'s average of {wins}/{decided} is {printf} by printf, but {half_up} \
            when rounded half up",
            player = standing.player(),
            wins = standing.wins(),
            decided = standing.wins() + standing.losses(),
            printf,
            half_up
        );
        (printf != half_up).then(|| {
            Diagnostic::warning(Code::RoundingTie, tournament.case.opener.clone(), message)
                .with_label(tr!("in this tournament"))
                .with_help(tr!("solutions may differ here; `--rounding` chooses which is printed"))
                .with_flagless_help(tr!("solutions may differ here"))
        })
    })
}
