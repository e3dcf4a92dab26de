//! The mistakes in solutions for battles, in a student's words.

use super::flaw::BattleFlaw::{self, All, Has, Schedules, Speeds, Steps, Turns, Wall, Wins};
use super::flaw::{BadAngle, Border, HitRule, NameRule, Quirk, Schedule, WallRule, WinnerRule};
use super::rules::{TICKS, TRUE_COMPASS};
use crate::contest::models::mistake::{Family, KnownMistake};
use crate::language::tr;
use crate::solvers::battle::Heading;

type BattleMistakes = Vec<KnownMistake<BattleFlaw>>;

pub(super) fn all() -> BattleMistakes {
    // This entry comes first, and so is preferred to any mistake that fits no better.
    let mistake = tr!("the program also checks whether a shot hits the tank that fired it");
    let mut list = vec![KnownMistake::habit("no_owner_test", Has(Quirk::NoOwnerTest), mistake)];
    let groups = [
        steps, endings, hits, shots, speeds, directions, turns, walls, orders, times, cases,
        results,
    ];
    for add in groups {
        add(&mut list);
    }
    list
}

fn steps(list: &mut BattleMistakes) {
    let right =
        tr!("Hits happen at halves and thirds of a second. Move all tanks and shots in steps of \
            1/6 s, with positions multiplied by 6 so that they stay integers, and check for \
            hits after each step.");
    let inexact = [10.0 / 6.0, 10.0 * (1.0 / 6.0)].into_iter().flat_map(|stride| {
        [WallRule::Stops, WallRule::Clamps].map(|wall| BattleFlaw::Inexact(stride, wall))
    });
    let own_too = [
        All(&[Has(Quirk::HitsBeforeShotsMove), Has(Quirk::NoOwnerTest)]),
        All(&[Has(Quirk::HitsBetweenMovesToo), Has(Quirk::NoOwnerTest)]),
    ];
    Family::new(list, "wrong_steps", tr!("the program checks for hits at the wrong moments"), right)
        .add("whole_second_steps", [Steps(1)], tr!("the program checks for hits only at whole seconds"))
        .add(
            "half_second_steps",
            [Steps(2)],
            tr!("the program misses the hit when a tank drives towards a shot and they meet after \
            1/3 s, a moment that steps of 1/2, 1/4 or 1/10 s skip"),
        )
        .add("third_second_steps", [Steps(3)], tr!("the program checks for hits only every third of a second"))
        .add(
            "tanks_jump",
            [Has(Quirk::TanksJumpFirst), Has(Quirk::TanksJumpLast)],
            tr!("the program moves tanks a whole second at a time, while shots move in smaller steps"),
        )
        .add(
            "hits_between_moves",
            [Quirk::HitsBeforeTanksMove, Quirk::HitsBeforeShotsMove, Quirk::HitsBetweenMovesToo]
                .map(Has)
                .into_iter()
                .chain(own_too),
            tr!("the program checks for hits when only the tanks or only the shots have moved"),
        )
        .add(
            "inexact_places",
            inexact,
            tr!("the program keeps positions as floating-point numbers, whose rounding errors make `==` fail"),
        );
    let right =
        tr!("Hits come before the orders of the same second, so a tank that is hit at that \
            moment no longer obeys.");
    Family::new(
        list,
        "orders_before_hits",
        tr!("the program carries out a second's orders before checking for hits at that second"),
        right,
    )
    .forms([Has(Quirk::HitsAfterOrders)]);
}

fn endings(list: &mut BattleMistakes) {
    let right =
        tr!("Continue until no shot is left on the field, which can be 6 s after the last order.");
    Family::new(list, "ends_too_early", tr!("the program ends the battle while shots are still flying"), right)
        .add("ends_at_last_order", [BattleFlaw::EndsAfter(0)], tr!("the program ends the battle at its last order"))
        .add(
            "ends_soon_after_last_order",
            [3, 6, 7, 10, 12, 15, 18, 20, 24, 30, 35].map(BattleFlaw::EndsAfter),
            tr!("the program ends the battle too soon after its last order"),
        )
        .add(
            "ends_at_second_30",
            [179, 180, 181].map(BattleFlaw::EndsAt),
            tr!("the program ends the battle at second 30, when the orders end"),
        )
        .add(
            "ends_at_fixed_time",
            [5, 10, 20, 25, 31, 32, 33, 34, 35].map(|second| BattleFlaw::EndsAt(second * TICKS)),
            tr!("the program ends the battle at a fixed time that is too early"),
        )
        .add(
            "ends_at_one_survivor",
            [Quirk::LeavesOrdersUnread, Quirk::EndsAtOneSurvivor, Quirk::EndsSecondAtOneSurvivor]
                .map(Has),
            tr!("the program ends the battle as soon as one tank is left, though a shot may still hit it"),
        );
}

fn hits(list: &mut BattleMistakes) {
    let right = tr!("A destroyed tank is gone at once: it obeys no order and stops no shot.");
    Family::new(
        list,
        "dead_tanks_stay",
        tr!("the program keeps destroyed tanks in the battle"),
        right,
    )
    .add(
        "dead_tanks_shoot",
        [Quirk::DeadTanksDrive, Quirk::DeadTanksDoNotTurn, Quirk::DeadTanksShoot].map(Has),
        tr!("the program lets destroyed tanks obey orders and shoot"),
    )
    .add(
        "order_revives_tank",
        [Has(Quirk::OrderRevives)],
        tr!("the program brings a destroyed tank back when it gets an order, as `map[name]` does \
            for a name that was erased"),
    )
    .add(
        "wrecks_block_shots",
        [Has(Quirk::WrecksBlockShots)],
        tr!("the program lets a destroyed tank stop later shots"),
    );
    let mistake = tr!(
        "the program skips an order to a destroyed tank without reading the angle of its `TURN`"
    );
    let right =
        tr!("Read the whole order first, or the angle is read as the time of the next order.");
    Family::new(list, "angle_left_unread", mistake, right)
        .forms([Has(Quirk::LeavesDeadTurnUnread)]);
    let mistake =
        tr!("the program misreads the input after every `TURN`, as when the angle is never read");
    Family::new(list, "angle_never_read", mistake, right).forms([Has(Quirk::LeavesAnglesUnread)]);
    let right =
        tr!("Every shot that reaches a tank explodes, and all the hits at the same moment count.");
    let skips = [
        All(&[Has(Quirk::SpentShotSkipsNext), Has(Quirk::NoOwnerTest)]),
        All(&[Has(Quirk::LostShotSkipsNext), Has(Quirk::NoOwnerTest)]),
        Has(Quirk::SpentShotSkipsNext),
        Has(Quirk::LostShotSkipsNext),
        Has(Quirk::SpentShotSkipsNextCheck),
    ];
    Family::new(list, "wrong_explosions", tr!("the program removes the wrong shots after a hit"), right)
        .add("shots_pierce", [Has(Quirk::ShotsPierce)], tr!("the program does not remove a shot after it hits a tank"))
        .add("only_one_shot_explodes", [Has(Quirk::OnlyOneShotExplodes)], tr!("the program removes only one of the shots that hit a tank together, and lets the others fly on"))
        .add("one_hit_a_step", [Has(Quirk::OneHitAStep)], tr!("the program stops checking for hits after the first one at each moment"))
        .add("removal_skips_next_shot", skips, tr!("the program skips the shot after one that it removes, as when a list is changed in \
            a loop over it"));
    let right =
        tr!("A shot hits a tank, moving or not, when both are at exactly the same position.");
    let near = [10.0, 5.0, 4.9, 2.0]
        .map(HitRule::Within)
        .into_iter()
        .chain([HitRule::SameCell, HitRule::NearestCrossing]);
    Family::new(list, "wrong_hit_test", tr!("the program uses the wrong test for a hit"), right)
        .add(
            "hits_nearby",
            near.map(BattleFlaw::Hits),
            tr!("the program counts a shot as a hit when it is only near a tank"),
        )
        .add(
            "misses_moving_tanks",
            [BattleFlaw::Hits(HitRule::OnlyStanding)],
            tr!("the program lets shots hit only tanks that are not moving"),
        );
    let right = tr!("A shot cannot hit at the moment when it is fired: move it first.");
    Family::new(
        list,
        "hits_own_tank",
        tr!("the program lets a new shot hit the tank that fires it"),
        right,
    )
    .forms([Has(Quirk::HitsOwnTank)]);
    let right = tr!("0 and 120 are inside the field, and a shot disappears only beyond them.");
    Family::new(
        list,
        "no_hits_on_boundary",
        tr!("the program removes a shot on the boundary before it can hit there"),
        right,
    )
    .forms([Border::All, Border::Far, Border::Near, Border::Ahead].map(BattleFlaw::LosesShots));
}

fn shots(list: &mut BattleMistakes) {
    let right =
        tr!("Each `SHOOT` starts a shot at the tank's position, which flies straight until it \
            hits a tank or leaves the field.");
    Family::new(list, "wrong_shots", tr!("the program mishandles how shots start or fly"), right)
        .add(
            "shots_die_with_their_tank",
            [Has(Quirk::ShotsDieWithTheirTank)],
            tr!("the program removes the shots of a tank when it is destroyed"),
        )
        .add(
            "shots_collide",
            [Has(Quirk::ShotsCollide)],
            tr!("the program lets shots that meet destroy each other"),
        )
        .add(
            "shots_turn_with_their_tank",
            [Has(Quirk::ShotsTurnWithTheirTank)],
            tr!("the program turns a flying shot when its tank turns"),
        )
        .add(
            "shots_start_ahead",
            [Has(Quirk::ShotsStartAhead)],
            tr!("the program starts a shot one cell ahead of its tank"),
        )
        .add(
            "shots_start_late",
            [Has(Quirk::ShotsWaitASecond)],
            tr!("the program lets a new shot wait for a second before it flies"),
        )
        .add(
            "shots_hit_at_once",
            [Has(Quirk::ShotsHitAtOnce)],
            tr!("the program lets a shot hit at once, with no time of flight"),
        )
        .add(
            "one_shot_a_tank",
            [Has(Quirk::NewShotReplacesOld), Has(Quirk::OneShotInFlight)],
            tr!("the program keeps only one shot for each tank"),
        )
        .add(
            "one_shot_a_second",
            [Has(Quirk::OneShotASecond)],
            tr!("the program lets a tank fire only once per second"),
        )
        .add(
            "no_shot_while_moving",
            [Has(Quirk::NoShotWhileMoving)],
            tr!("the program does not let a moving tank fire"),
        );
}

fn speeds(list: &mut BattleMistakes) {
    const FAST_SHOTS_IN_FINE_STEPS: BattleFlaw =
        All(&[Has(Quirk::ShotsGainTankSpeed), Has(Quirk::TwoMovesAStep), Speeds(5.0, 10.0, 6)]);
    let scaled = |steps| Schedules(Schedule::Scaled(steps));
    let right = tr!("In one second, a tank moves 10 and a shot moves 20.");
    let mut family = Family::new(
        list,
        "wrong_speed",
        tr!("the program moves tanks or shots at the wrong speed"),
        right,
    );
    family
        .add("half_speed", [Speeds(5.0, 10.0, 1), Speeds(5.0, 10.0, 2), scaled(3), Speeds(5.0, 10.0, 6)], tr!("the program moves everything at half its speed"))
        .add("double_speed", [Speeds(20.0, 40.0, 6), scaled(12)], tr!("the program moves everything at twice its speed"))
        .add("speeds_swapped", [All(&[Speeds(20.0, 10.0, 6), Has(Quirk::NoOwnerTest)]), Speeds(20.0, 10.0, 6)], tr!("the program moves tanks at 20 per second and shots at 10"))
        .add("steps_rounded_down", [Speeds(6.0, 18.0, 6), Speeds(9.0, 18.0, 3)], tr!("the program divides the speeds by the number of steps with integer division, which \
            makes everything too slow"))
        .add("shots_gain_tank_speed", [FAST_SHOTS_IN_FINE_STEPS, Has(Quirk::ShotsGainTankSpeed)], tr!("the program adds a moving tank's speed to that of its shot"))
        .add("wrong_tank_speed", [All(&[Speeds(20.0, 20.0, 6), Has(Quirk::NoOwnerTest)])], &tr!("the program moves tanks at {tank} per second", tank = 20))
        .add("wrong_shot_speed", [All(&[Speeds(10.0, 10.0, 6), Has(Quirk::NoOwnerTest)])], &tr!("the program moves shots at {shot} per second", shot = 10));
    for shot in [10.0, 30.0, 40.0] {
        family.add(
            "wrong_shot_speed",
            [Speeds(10.0, shot, 6)],
            &tr!("the program moves shots at {shot} per second", shot),
        );
    }
    for tank in [5.0, 20.0] {
        family.add(
            "wrong_tank_speed",
            [Speeds(tank, 20.0, 6)],
            &tr!("the program moves tanks at {tank} per second", tank),
        );
    }
    let all_at = |tank: f64| Speeds(tank, 2.0 * tank, 6);
    family
        .add(
            "everything_too_slow",
            [all_at(1.0), all_at(6.0), scaled(2), scaled(5)],
            tr!("the program moves everything too slowly for the times of the orders"),
        )
        .add(
            "everything_too_fast",
            [all_at(30.0), all_at(60.0), scaled(10), scaled(36)],
            tr!("the program moves everything several times too fast for the times of the orders"),
        );
    let right =
        tr!("Times, positions and speeds must all use the same scale: a second has six steps.");
    Family::new(
        list,
        "times_not_scaled",
        tr!("the program uses the time of an order as a number of steps, so everything is six times too slow"),
        right,
    )
    .forms([Schedules(Schedule::Scaled(1))]);
}

fn directions(list: &mut BattleMistakes) {
    let right = tr!("0 is right (+x), 90 up (+y), 180 left and 270 down.");
    let mut family =
        Family::new(list, "wrong_directions", tr!("the program mixes up the directions"), right);
    let for_all = |compass| BattleFlaw::Compass(compass, compass);
    let forms = |compass| {
        [
            for_all(compass),
            BattleFlaw::Compass(TRUE_COMPASS, compass),
            BattleFlaw::Compass(compass, TRUE_COMPASS),
        ]
    };
    family
        .add(
            "up_and_down_swapped",
            forms([0, 3, 2, 1]),
            tr!("the program treats 90 as down and 270 as up"),
        )
        .add(
            "left_and_right_swapped",
            forms([2, 1, 0, 3]),
            tr!("the program treats 0 as left and 180 as right"),
        )
        .add(
            "x_and_y_swapped",
            forms([1, 0, 3, 2]),
            tr!("the program treats 0 as up and 90 as right, as when x and y are swapped"),
        );
    let mut compasses = vec![[1, 2, 3, 0], [3, 0, 1, 2], [2, 3, 0, 1], [3, 2, 1, 0]];
    compasses.extend([[0, 2, 1, 3], [0, 1, 3, 2], [1, 3, 2, 0], [3, 1, 2, 0], [1, 0, 2, 3]]);
    for quarter in 0..4 {
        let mut one_sign_wrong = TRUE_COMPASS;
        one_sign_wrong[quarter] = (quarter + 2) % 4;
        compasses.push(one_sign_wrong);
    }
    for compass in compasses {
        let wrong = (0..4).filter(|&quarter| compass[quarter] != quarter);
        let wrong = wrong.map(|quarter| {
            tr!(
                "{degrees} is {direction}",
                degrees = 90 * quarter,
                direction = Heading::ALL[compass[quarter]].name()
            )
        });
        let mistake = tr!(
            "the program uses these directions: {directions}",
            directions = wrong.collect::<Vec<_>>().join(", ")
        );
        family.add("wrong_directions", [for_all(compass)], &mistake);
    }
}

fn turns(list: &mut BattleMistakes) {
    let right = tr!(
        "`TURN a` adds a to the direction: a positive a turns left, and a negative a turns right."
    );
    Family::new(list, "wrong_turns", tr!("the program turns tanks wrongly"), right)
        .add(
            "turns_clockwise",
            [Turns(|facing, angle| facing - angle)],
            tr!("the program turns tanks in the opposite direction"),
        )
        .add(
            "turn_sets_direction",
            [Turns(|_, angle| angle)],
            tr!("the program uses the angle of a `TURN` as the new direction"),
        )
        .add(
            "turns_are_quarters",
            [Turns(|facing, _| facing + 90), Turns(|facing, angle| facing + 90 * angle.signum())],
            tr!("the program turns by 90 degrees, whatever the angle"),
        )
        .add(
            "turn_sign_dropped",
            [
                Turns(|facing, angle| facing + angle.abs()),
                Turns(|facing, angle| (facing + angle).abs()),
            ],
            tr!("the program drops the minus sign of an angle"),
        )
        .add(
            "negative_turns_ignored",
            [Turns(|facing, angle| facing + angle.max(0))],
            tr!("the program ignores turns by a negative angle"),
        )
        .add("turns_ignored", [Turns(|facing, _| facing)], tr!("the program ignores `TURN`"))
        .add(
            "turn_not_divided",
            [Turns(|facing, angle| facing + 90 * angle)],
            tr!("the program adds degrees to a direction that is stored as 0 to 3"),
        );
    let right =
        tr!("Bring the direction back to between 0 and 359 with `((d + a) % 360 + 360) % 360`.");
    let bad_angles = [
        BadAngle::Unknown,
        BadAngle::Crashes,
        BadAngle::Stands,
        BadAngle::Vanishes,
        BadAngle::Heads(0),
        BadAngle::Heads(3),
    ];
    let forms = |wrap: fn(i32) -> i32| bad_angles.map(|angle| BattleFlaw::Unwrapped(wrap, angle));
    Family::new(
        list,
        "angle_out_of_range",
        tr!("the program fails when a turn takes the direction outside 0 to 359"),
        right,
    )
    .add(
        "negative_direction",
        forms(|sum| sum % 360),
        tr!("the program fails when a turn makes the direction negative, which `%` leaves \
            negative in C and Java"),
    )
    .add(
        "direction_not_wrapped",
        [
            forms(|sum| sum),
            forms(|sum| if sum >= 0 { sum } else { sum.rem_euclid(360) }),
            forms(|sum| if sum == 360 { sum } else { sum.rem_euclid(360) }),
        ]
        .concat(),
        tr!("the program does not take the direction modulo 360 after a turn"),
    )
    .unusual()
    .add(
        "full_turn",
        [
            forms(|sum| sum - 360 * sum.div_euclid(360).signum()),
            forms(|sum| (sum + 360) % 360),
            forms(|sum| (sum + 720) % 360),
        ]
        .concat(),
        tr!("the program fails on a turn by 360 degrees or more, as when it adds or subtracts \
            360 only once"),
    );
}

fn walls(list: &mut BattleMistakes) {
    let right =
        tr!("A tank that would leave the field stops on the boundary until its next `MOVE`. It \
            may move along the boundary.");
    let missing = (0..4).map(WallRule::MissingTowards).chain([
        WallRule::Missing,
        WallRule::MissingAtZero,
        WallRule::MissingAtFarSide,
    ]);
    Family::new(list, "wrong_wall", tr!("the program mishandles a tank at the wall"), right)
        .add("wall_keeps_engine_on", [Wall(WallRule::KeepsEngineOn)], tr!("the program holds a tank at the wall without stopping it, so it moves again after a later `TURN`"))
        .add("no_wall", missing.map(Wall), tr!("the program lets tanks leave the field"))
        .add("boundary_is_outside", [WallRule::StopsShort, WallRule::StopsShortOfFarSide].map(Wall), tr!("the program keeps tanks off the boundary, as `<` instead of `<=` does"))
        .add("stops_beyond_wall", [Wall(WallRule::StopsBeyond)], tr!("the program stops a tank only when it is a step outside the field"))
        .add("no_driving_along_wall", [WallRule::HoldsForGood, WallRule::StopsAfterAStepAlong, WallRule::BlocksAlong].map(Wall), tr!("the program stops any tank that is on the boundary, even if it is not facing out of the field"))
        .add("wall_destroys", [Wall(WallRule::Destroys)], tr!("the program removes a tank that reaches the wall"))
        .add("wall_bounces", [Wall(WallRule::Bounces)], tr!("the program turns a tank around at the wall"))
        .add("field_wraps_round", [Wall(WallRule::WrapsRound)], tr!("the program lets a tank that leaves the field come in on the other side"));
    let mut family = Family::new(
        list,
        "wrong_field_size",
        tr!("the program has a field of the wrong size"),
        tr!("Both x and y are from 0 to 120."),
    );
    for side in [12.0, 20.0, 100.0, 110.0, 130.0] {
        family.add(
            "wrong_field_size",
            [BattleFlaw::Side(side)],
            &tr!("the program ends the field at {side}", side),
        );
    }
}

fn orders(list: &mut BattleMistakes) {
    let right =
        tr!("A tank stays still until `MOVE`, and then moves in the direction that it faces \
            until `STOP` or the wall.");
    Family::new(
        list,
        "wrong_motion",
        tr!("the program starts or stops tanks at the wrong time"),
        right,
    )
    .add("turn_stops", [Has(Quirk::TurnStops)], tr!("the program stops a tank when it turns"))
    .add("turn_drives", [Has(Quirk::TurnDrives)], tr!("the program starts a tank when it turns"))
    .add("shoot_stops", [Has(Quirk::ShootStops)], tr!("the program stops a tank when it fires"))
    .add(
        "move_toggles",
        [Has(Quirk::MoveToggles)],
        tr!("the program stops a moving tank when it gets another `MOVE`"),
    )
    .add(
        "move_goes_one_cell",
        [Has(Quirk::MoveJumps), Has(Quirk::MoveLastsASecond)],
        tr!("the program moves a tank only one cell for each `MOVE`"),
    )
    .add("stop_ignored", [Has(Quirk::StopIgnored)], tr!("the program ignores `STOP`"))
    .add(
        "course_fixed_by_move",
        [Has(Quirk::CourseFixedByMove)],
        tr!("the program lets a moving tank keep its old direction after a `TURN`"),
    )
    .add(
        "starts_moving",
        [Has(Quirk::StartsMoving)],
        tr!("the program lets tanks move from the start"),
    );
    Family::new(
        list,
        "stop_and_shoot_confused",
        tr!("the program confuses `STOP` with `SHOOT`"),
        tr!("Both start with S, so compare the whole word."),
    )
    .forms([Has(Quirk::ShootMeansStop), Has(Quirk::StopShoots)]);
    let first = |count| [false, true].map(|last| BattleFlaw::Names(NameRule::First(count, last)));
    Family::new(
        list,
        "names_confused",
        tr!("the program gives orders to a tank with a similar name"),
        tr!("Compare whole names, which have up to 10 letters and are case-sensitive."),
    )
    .add(
        "names_by_first_letter",
        first(1),
        tr!("the program compares only the first letter of names"),
    )
    .add(
        "names_ignore_case",
        [BattleFlaw::Names(NameRule::IgnoresCase)],
        tr!("the program ignores letter case in names"),
    )
    .add(
        "names_by_prefix",
        [BattleFlaw::Names(NameRule::Prefix)],
        tr!("the program confuses a name with a longer one that starts with it"),
    )
    .add(
        "names_cut_short",
        [2, 3, 5, 8, 9].into_iter().flat_map(first),
        tr!("the program compares only the start of long names"),
    )
    .add(
        "names_by_sum",
        [BattleFlaw::Names(NameRule::Sum)],
        tr!("the program compares names by the sum of their letters"),
    );
    Family::new(
        list,
        "keyword_as_name",
        tr!("the program mishandles a tank whose name is also a keyword"),
        tr!("A word's position in the line says what it is."),
    )
    .unusual()
    .forms([Has(Quirk::LostAtKeywordName)]);
}

fn times(list: &mut BattleMistakes) {
    let right =
        tr!("Carry out every order at its own second, 0 to 30, and those of the same second in \
            the order of the input.");
    let one = [
        Schedule::StuckAtSecondOrder,
        Schedule::FirstOfSecond,
        Schedule::LastOfSecond,
        Schedule::LastOfTankInSecond,
        Schedule::OneASecond,
        Schedule::OneAStep,
    ];
    let reordered =
        [Schedule::Reversed, Schedule::SortedAsText, Schedule::ShotsFirst, Schedule::ShotsLast];
    let zero = [Schedule::StuckAtSecondZero, Schedule::SkipsSecond(0), Schedule::SecondZeroLate];
    Family::new(
        list,
        "wrong_order_times",
        tr!("the program carries out orders at the wrong time"),
        right,
    )
    .add(
        "one_order_a_second",
        one.map(Schedules),
        tr!("the program carries out only one order at a time when several have the same second"),
    )
    .add(
        "orders_reordered",
        reordered.map(Schedules),
        tr!("the program changes the sequence of the orders within a second"),
    )
    .add(
        "times_are_waits",
        [Schedules(Schedule::TimesAreWaits)],
        tr!("the program treats an order's time as the delay since the previous order"),
    )
    .add(
        "times_ignored",
        [Schedules(Schedule::SecondForEachOrder)],
        tr!("the program lets one second pass for each order, whatever its time"),
    )
    .add(
        "misses_second_0",
        zero.map(Schedules),
        tr!("the program starts at second 1, and misses the orders of second 0"),
    )
    .add(
        "misses_second_30",
        [Schedules(Schedule::SkipsSecond(30))],
        tr!("the program misses the orders of second 30"),
    )
    .add(
        "misses_last_order",
        [Schedules(Schedule::LastOrderLost)],
        tr!("the program leaves out the last order"),
    );
}

fn cases(list: &mut BattleMistakes) {
    let right = tr!("Reset the tanks, their names, the shots and the clock before each battle.");
    Family::new(
        list,
        "state_kept",
        tr!("the program keeps something from the previous battle"),
        right,
    )
    .add(
        "shots_kept",
        [
            All(&[Has(Quirk::ShotsKept), Has(Quirk::NoOwnerTest)]),
            Has(Quirk::ShotsKept),
            Has(Quirk::LastShotsKept),
        ],
        tr!("the program keeps the shots of the previous battle"),
    )
    .add(
        "motion_kept",
        [
            All(&[Has(Quirk::MotionKeptAtLastShot), Has(Quirk::DeathStops)]),
            Has(Quirk::MotionKeptAtLastShot),
            Has(Quirk::MotionKept),
        ],
        tr!("the program does not reset whether a tank is moving before a new battle"),
    )
    .add(
        "deaths_kept",
        [Has(Quirk::DeathsKept)],
        tr!("the program does not reset whether a tank is destroyed before a new battle"),
    )
    .add(
        "clock_kept",
        [Has(Quirk::ClockKept)],
        tr!("the program does not set the clock back to 0 for a new battle"),
    )
    .add(
        "names_kept",
        [Has(Quirk::NamesKept)],
        tr!("the program keeps the names of earlier battles"),
    );
    Family::new(
        list,
        "wrong_end_of_input",
        tr!("the program stops reading at the wrong place"),
        tr!("Answer every battle, and stop at the line `0 0`."),
    )
    .add(
        "only_first_case",
        [Has(Quirk::OnlyFirstCase)],
        tr!("the program stops after the first battle"),
    )
    .add(
        "answers_terminator",
        [Has(Quirk::AnswersTerminator)],
        tr!("the program treats the final `0 0` as a battle"),
    );
    Family::new(
        list,
        "one_tank",
        tr!("the program mishandles a battle of one tank"),
        tr!("That tank wins."),
    )
    .unusual()
    .forms([Has(Quirk::LostAtOneTank)]);
}

fn results(list: &mut BattleMistakes) {
    let right =
        tr!("Print the name if exactly one tank is left at the end, and otherwise `NO WINNER!`.");
    let several = [WinnerRule::FirstSurvivor, WinnerRule::LastSurvivor, WinnerRule::AllSurvivors];
    let texts = [
        "NO WINNER",
        "No Winner!",
        "No winner!",
        "no winner!",
        "No Winner",
        "No winner",
        "NO WINNER.",
        "NO WINNER!!",
        "NO WINNER !",
        "NO WINNERS!",
        "NOWINNER!",
        "NO WINER!",
        "NO WINNER！",
    ];
    let mut family =
        Family::new(list, "wrong_result", tr!("the program names the wrong winner"), right);
    family
        .add(
            "winner_among_several",
            several.map(Wins),
            tr!("the program names a winner when several tanks survive"),
        )
        .add(
            "last_to_die_wins",
            [Wins(WinnerRule::LastToDie)],
            tr!("the program lets the tank that is destroyed last win when none survives"),
        )
        .add(
            "winner_among_none",
            [Wins(WinnerRule::FirstTankIfNone)],
            tr!("the program names the first tank when none survives"),
        )
        .add(
            "names_first_tank",
            [Wins(WinnerRule::FirstTankAlways)],
            tr!("the program names the first tank, whichever has won"),
        )
        .add(
            "no_line_for_no_winner",
            [WinnerRule::NothingIfSeveral, WinnerRule::NothingIfNone].map(Wins),
            tr!("the program prints nothing for some battles without a winner"),
        )
        .add(
            "tank_destroyed_twice",
            [Wins(WinnerRule::CountsHits)],
            tr!("the program counts a tank as destroyed once for each shot that hits it"),
        )
        .add(
            "prints_number",
            [Has(Quirk::PrintsNumber)],
            tr!("the program prints the winner's number instead of its name"),
        );
    for text in texts {
        family.add(
            "no_winner_misspelt",
            [BattleFlaw::NoWinnerText(text)],
            &tr!("the program prints `{text}` when there is no winner", text),
        );
    }
    Family::new(
        list,
        "wrong_layout",
        tr!("the program prints something besides the answers, or lacks a line break"),
        tr!("Print one line for each battle, and nothing else."),
    )
    .add(
        "extra_empty_lines",
        [Has(Quirk::EmptyLineAfter)],
        tr!("the program prints an empty line between battles"),
    )
    .add(
        "no_line_end",
        [Has(Quirk::NoLineEnd)],
        tr!("the program prints no line break after an answer"),
    );
}
