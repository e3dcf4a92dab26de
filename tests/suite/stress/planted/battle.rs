//! Robocode: reading, orders and the result.

use crate::Words;
use crate::field::{Body, Field, SCALE, TICKS};

variants! {
    wrong: WholeSeconds HalfSeconds ThirdSeconds DeadTanksShoot WrecksBlockShots ShotsPierce
        OnlyOneShotExplodes ShotsDieWithTheirTank ShotsCollide NoHitsOnBoundary HitsNearby
        OrdersBeforeHits WallKeepsEngineOn NoWall NoDrivingAlongWall TurnStops ShootStops
        MoveToggles NoNegativeTurns TurnsAreQuarters OneShotASecond EndsAtLastOrder
        EndsFiveSecondsLater EndsAtSecond30 EndsAtOneSurvivor LastToDieWins ShotsKept
        MotionKept NamesKept RoomFor9Tanks RoomFor100Shots RoomFor500Shots RingOf256Shots
        RoomFor999Orders NamesIgnoreCase NamesOf9Letters NamesMatchByPrefix NamesBySum
        AngleLeftUnread AngleNeverRead NegativeDirectionStands OneOrderASecond
        EndsSecondAtOneSurvivor AddsOneCircle;
    right: StopsOnArrival StopsWheneverFacingWall
}

/// Well after the last order, unless orders are put off.
const LAST_SECOND: i32 = 50;

fn solve(input: &str, variant: Variant) -> String {
    let mut words = Words(input.split_ascii_whitespace());
    let mut field = Field::new(variant);
    let (mut names, mut output) = (Vec::new(), String::new());
    loop {
        let (tanks, orders): (usize, usize) = (words.number(), words.number());
        if tanks == 0 {
            return output;
        }
        if tanks > 9 && variant == Variant::RoomFor9Tanks {
            std::process::exit(1);
        }
        let previous = std::mem::replace(&mut field, Field::new(variant));
        if variant != Variant::NamesKept {
            names.clear();
        }
        for index in 0..tanks {
            names.push((words.word(), index));
            let place = [(); 2].map(|()| words.number::<i32>() * SCALE);
            let was_moving = previous.tanks.get(index).is_some_and(|tank| tank.moving);
            let moving = was_moving && variant == Variant::MotionKept;
            let facing = words.number();
            field.tanks.push(Body { place, facing, moving, alive: true, owner: index });
        }
        if variant == Variant::ShotsKept {
            field.shots.extend(previous.fired_last);
        }
        let mut next_second = 0;
        for index in 0..orders {
            let (time, name, action) = (words.number::<i32>(), words.word(), words.word());
            let tank = names.iter().find(|(known, _)| is_named(known, name, variant)).unwrap().1;
            let is_queued = variant == Variant::OneOrderASecond;
            let time = if is_queued { time.max(next_second) } else { time };
            next_second = time + 1;
            field.run_to(time.min(LAST_SECOND) * TICKS);
            if variant == Variant::AngleLeftUnread && !field.tanks[tank].alive {
                // Its next read fails, as that of a C++ stream does, and it prints no more.
                if action == "TURN" {
                    return output;
                }
                continue;
            }
            // An angle that is left spoils the next order, and a number then fails to parse.
            let reads_angle = action == "TURN" && variant != Variant::AngleNeverRead;
            let angle = if reads_angle { words.number() } else { 90 };
            let has_room = index < 999 || variant != Variant::RoomFor999Orders;
            if tank < tanks && has_room && time < LAST_SECOND {
                obey(&mut field, tank, action, angle);
            }
        }
        field.run_to(last_tick(field.tick, variant));
        let names = &names[names.len() - tanks..];
        output.push_str(winner(&field).map_or("NO WINNER!", |tank| names[tank].0));
        output.push('\n');
    }
}

fn is_named(known: &str, name: &str, variant: Variant) -> bool {
    let sum = |name: &str| name.bytes().map(u32::from).sum::<u32>();
    match variant {
        Variant::NamesIgnoreCase => known.eq_ignore_ascii_case(name),
        Variant::NamesOf9Letters => known.bytes().take(9).eq(name.bytes().take(9)),
        Variant::NamesMatchByPrefix => known.starts_with(name),
        Variant::NamesBySum => sum(known) == sum(name),
        _ => known == name,
    }
}

fn obey(field: &mut Field, index: usize, action: &str, angle: i32) {
    let (variant, tank) = (field.variant, &mut field.tanks[index]);
    if !tank.alive && variant != Variant::DeadTanksShoot {
        return;
    }
    match (action, variant) {
        ("MOVE", Variant::MoveToggles) => tank.moving = !tank.moving,
        ("MOVE", _) => tank.moving = true,
        ("STOP", _) => tank.moving = false,
        ("TURN", Variant::NoNegativeTurns) => tank.facing = (tank.facing + angle).abs() % 360,
        ("TURN", Variant::NegativeDirectionStands) => tank.facing = (tank.facing + angle) % 360,
        ("TURN", Variant::AddsOneCircle) => tank.facing = (tank.facing + angle + 360) % 360,
        ("TURN", Variant::TurnsAreQuarters) => {
            tank.facing = (tank.facing + 360 + 90 * angle.signum()) % 360;
        }
        ("TURN", _) => tank.facing = (tank.facing + angle).rem_euclid(360),
        _ => field.fire(index),
    }
    let tank = &mut field.tanks[index];
    tank.moving &= match variant {
        Variant::TurnStops => action != "TURN",
        Variant::ShootStops => action != "SHOOT",
        Variant::StopsWheneverFacingWall => !tank.faces_wall(),
        _ => true,
    };
}

fn last_tick(last_order: i32, variant: Variant) -> i32 {
    match variant {
        Variant::EndsAtLastOrder => last_order,
        Variant::EndsFiveSecondsLater => last_order + 5 * TICKS,
        Variant::EndsAtSecond30 => 30 * TICKS,
        _ => last_order + 15 * TICKS,
    }
}

fn winner(field: &Field) -> Option<usize> {
    match field.living()[..] {
        [only] => Some(only),
        [] if field.variant == Variant::LastToDieWins => field.last_destroyed,
        _ => None,
    }
}
