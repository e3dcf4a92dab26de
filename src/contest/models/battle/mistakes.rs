//! The mistakes in solutions for battles, in a student's words.

use super::flaw::BattleFlaw::{self, All, Has, Schedules, Speeds, Steps, Turns, Wall, Wins};
use super::flaw::{
    BadAngle, Border, HitRule, NameRule, Quirk, Remainder, Schedule, TurnRule, WallRule, WinnerRule,
};
use super::rules::{TICKS, TRUE_COMPASS};
use crate::contest::models::mistake::{Family, KnownMistake};
use crate::solvers::battle::Heading;

type BattleMistakes = Vec<KnownMistake<BattleFlaw>>;

pub(super) fn all() -> BattleMistakes {
    // This entry comes first, and so is preferred to any mistake that fits no better.
    let does = "look for hits on the tank that fired, too";
    let mut list = vec![KnownMistake::habit("no_owner_test", Has(Quirk::NoOwnerTest), does)];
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
    let right = "Hits fall at halves and at thirds of a second. Move all tanks and shots by 1/6 s, with places times 6 to keep them whole, and then look for hits.";
    let inexact = [10.0 / 6.0, 10.0 * (1.0 / 6.0)].into_iter().flat_map(|stride| {
        [WallRule::Stops, WallRule::Clamps].map(|wall| BattleFlaw::Inexact(stride, wall))
    });
    let own_too = [
        All(&[Has(Quirk::HitsBeforeShotsMove), Has(Quirk::NoOwnerTest)]),
        All(&[Has(Quirk::HitsBetweenMovesToo), Has(Quirk::NoOwnerTest)]),
    ];
    Family::new(list, "wrong_steps", "look for hits at the wrong moments", right)
        .add("whole_second_steps", [Steps(1)], "look for hits only at whole seconds")
        .add(
            "half_second_steps",
            [Steps(2)],
            "miss the head-on hits at thirds of a second, as steps of 1/2, 1/4 or 1/10 s do",
        )
        .add("third_second_steps", [Steps(3)], "look for hits only every third of a second")
        .add(
            "tanks_jump",
            [Has(Quirk::TanksJumpFirst), Has(Quirk::TanksJumpLast)],
            "move tanks a whole second at a time, while shots move in smaller steps",
        )
        .add(
            "hits_between_moves",
            [Quirk::HitsBeforeTanksMove, Quirk::HitsBeforeShotsMove, Quirk::HitsBetweenMovesToo]
                .map(Has)
                .into_iter()
                .chain(own_too),
            "look for hits when only the tanks or only the shots have made their step",
        )
        .add(
            "inexact_places",
            inexact,
            "add up places as floating-point numbers, whose rounding errors make `==` fail",
        );
    let right = "The hits of a second come first, so a tank that is hit then obeys no more.";
    Family::new(
        list,
        "orders_before_hits",
        "carry out a second's orders before the hits that fall on that second",
        right,
    )
    .forms([Has(Quirk::HitsAfterOrders)]);
}

fn endings(list: &mut BattleMistakes) {
    let right = "Go on until no shot is left on the field, which can be 6 s after the last order.";
    Family::new(list, "ends_too_early", "end the battle while shots are still flying", right)
        .add("ends_at_last_order", [BattleFlaw::EndsAfter(0)], "end the battle at its last order")
        .add(
            "ends_soon_after_last_order",
            [3, 6, 7, 10, 12, 15, 18, 20, 24, 30, 35].map(BattleFlaw::EndsAfter),
            "end the battle too soon after its last order",
        )
        .add(
            "ends_at_second_30",
            [179, 180, 181].map(BattleFlaw::EndsAt),
            "end the battle at second 30, when the orders end",
        )
        .add(
            "ends_at_fixed_time",
            [5, 10, 20, 25, 31, 32, 33, 34, 35].map(|second| BattleFlaw::EndsAt(second * TICKS)),
            "end the battle at a fixed time that is too early",
        )
        .add(
            "ends_at_one_survivor",
            [Quirk::LeavesOrdersUnread, Quirk::EndsAtOneSurvivor, Quirk::EndsSecondAtOneSurvivor]
                .map(Has),
            "end the battle as soon as one tank is left, though a shot may still hit it",
        );
}

fn hits(list: &mut BattleMistakes) {
    let right = "A destroyed tank is gone at once: it obeys no order and stops no shot.";
    Family::new(list, "dead_tanks_stay", "keep destroyed tanks in the battle", right)
        .add(
            "dead_tanks_shoot",
            [Quirk::DeadTanksDrive, Quirk::DeadTanksDoNotTurn, Quirk::DeadTanksShoot].map(Has),
            "let destroyed tanks obey orders and shoot",
        )
        .add(
            "wrecks_block_shots",
            [Has(Quirk::WrecksBlockShots)],
            "let a destroyed tank stop later shots",
        );
    let does = "skip an order to a destroyed tank before it has read the angle of its `TURN`";
    let right = "Read the whole order first, or the angle is taken for the time of the next.";
    Family::new(list, "angle_left_unread", does, right).forms([Has(Quirk::LeavesDeadTurnUnread)]);
    let does = "lose its place in the input at every `TURN`, as when the angle is never read";
    Family::new(list, "angle_never_read", does, right).forms([Has(Quirk::LeavesAnglesUnread)]);
    let right = "Every shot that reaches a tank explodes, and all the hits of an instant count.";
    let skips = [
        All(&[Has(Quirk::SpentShotSkipsNext), Has(Quirk::NoOwnerTest)]),
        All(&[Has(Quirk::LostShotSkipsNext), Has(Quirk::NoOwnerTest)]),
        Has(Quirk::SpentShotSkipsNext),
        Has(Quirk::LostShotSkipsNext),
        Has(Quirk::SpentShotSkipsNextCheck),
    ];
    Family::new(list, "wrong_explosions", "go wrong on which shots explode", right)
        .add("shots_pierce", [Has(Quirk::ShotsPierce)], "let a shot fly on after it has hit")
        .add("only_one_shot_explodes", [Has(Quirk::OnlyOneShotExplodes)], "remove only one of the shots that hit a tank together, and let the others fly on")
        .add("one_hit_a_step", [Has(Quirk::OneHitAStep)], "stop looking for hits after the first of an instant")
        .add("removal_skips_next_shot", skips, "pass over the shot after one that it removes, as when a list is changed in a loop over it");
    let right = "A shot hits a tank, moving or not, when both are at exactly the same place.";
    let near = [10.0, 5.0, 4.9, 2.0]
        .map(HitRule::Within)
        .into_iter()
        .chain([HitRule::SameCell, HitRule::NearestCrossing]);
    Family::new(list, "wrong_hit_test", "test wrongly whether a shot hits", right)
        .add(
            "hits_nearby",
            near.map(BattleFlaw::Hits),
            "count a shot as a hit when it is only near a tank",
        )
        .add(
            "misses_moving_tanks",
            [BattleFlaw::Hits(HitRule::OnlyStanding)],
            "let shots hit only tanks that stand",
        );
    let right = "A shot cannot hit in the instant it is fired: move it first.";
    Family::new(list, "hits_own_tank", "let a new shot hit the tank that fires it", right)
        .forms([Has(Quirk::HitsOwnTank)]);
    let right = "0 and 120 belong to the field, and a shot is lost only beyond them.";
    Family::new(
        list,
        "no_hits_on_boundary",
        "remove a shot on the boundary before it can hit there",
        right,
    )
    .forms([Border::All, Border::Far, Border::Near, Border::Ahead].map(BattleFlaw::LosesShots));
}

fn shots(list: &mut BattleMistakes) {
    let right = "Each `SHOOT` starts a shot at the tank's place, which flies straight on until it hits a tank or leaves the field.";
    Family::new(list, "wrong_shots", "go wrong on how shots start or fly", right)
        .add(
            "shots_die_with_their_tank",
            [Has(Quirk::ShotsDieWithTheirTank)],
            "remove the shots of a tank when it is destroyed",
        )
        .add("shots_collide", [Has(Quirk::ShotsCollide)], "let shots that meet destroy each other")
        .add(
            "shots_turn_with_their_tank",
            [Has(Quirk::ShotsTurnWithTheirTank)],
            "turn a flying shot when its tank turns",
        )
        .add(
            "shots_start_ahead",
            [Has(Quirk::ShotsStartAhead)],
            "start a shot one cell ahead of its tank",
        )
        .add(
            "shots_start_late",
            [Has(Quirk::ShotsWaitASecond)],
            "let a new shot wait for a second before it flies",
        )
        .add(
            "shots_hit_at_once",
            [Has(Quirk::ShotsHitAtOnce)],
            "let a shot hit at once, with no time of flight",
        )
        .add(
            "one_shot_a_tank",
            [Has(Quirk::NewShotReplacesOld), Has(Quirk::OneShotInFlight)],
            "keep only one shot for each tank",
        )
        .add(
            "one_shot_a_second",
            [Has(Quirk::OneShotASecond)],
            "let a tank fire only once in a second",
        )
        .add("no_shot_while_moving", [Has(Quirk::NoShotWhileMoving)], "not let a moving tank fire");
}

fn speeds(list: &mut BattleMistakes) {
    const FAST_SHOTS_IN_FINE_STEPS: BattleFlaw =
        All(&[Has(Quirk::ShotsGainTankSpeed), Has(Quirk::TwoMovesAStep), Speeds(5.0, 10.0, 6)]);
    let scaled = |steps| Schedules(Schedule::Scaled(steps));
    let right = "In one second of the orders' clock a tank goes 10, and a shot 20.";
    let mut family =
        Family::new(list, "wrong_speed", "move tanks or shots at the wrong speed", right);
    family
        .add("half_speed", [Speeds(5.0, 10.0, 1), Speeds(5.0, 10.0, 2), scaled(3), Speeds(5.0, 10.0, 6)], "move everything at half its speed")
        .add("double_speed", [Speeds(20.0, 40.0, 6), scaled(12)], "move everything at twice its speed")
        .add("speeds_swapped", [All(&[Speeds(20.0, 10.0, 6), Has(Quirk::NoOwnerTest)]), Speeds(20.0, 10.0, 6)], "move tanks at 20 a second and shots at 10")
        .add("steps_rounded_down", [Speeds(6.0, 18.0, 6), Speeds(9.0, 18.0, 3)], "divide the speeds by the number of steps as whole numbers, which makes everything too slow")
        .add("shots_gain_tank_speed", [FAST_SHOTS_IN_FINE_STEPS, Has(Quirk::ShotsGainTankSpeed)], "add a moving tank's speed to that of its shot")
        .add("wrong_tank_speed", [All(&[Speeds(20.0, 20.0, 6), Has(Quirk::NoOwnerTest)])], "move tanks at 20 a second")
        .add("wrong_shot_speed", [All(&[Speeds(10.0, 10.0, 6), Has(Quirk::NoOwnerTest)])], "move shots at 10 a second");
    for shot in [10.0, 30.0, 40.0] {
        family.add(
            "wrong_shot_speed",
            [Speeds(10.0, shot, 6)],
            &format!("move shots at {shot} a second"),
        );
    }
    for tank in [5.0, 20.0] {
        family.add(
            "wrong_tank_speed",
            [Speeds(tank, 20.0, 6)],
            &format!("move tanks at {tank} a second"),
        );
    }
    let all_at = |tank: f64| Speeds(tank, 2.0 * tank, 6);
    family
        .add(
            "everything_too_slow",
            [all_at(1.0), all_at(6.0), scaled(2), scaled(5)],
            "move everything too slowly for the times of the orders",
        )
        .add(
            "everything_too_fast",
            [all_at(30.0), all_at(60.0), scaled(10), scaled(36)],
            "move everything several times too fast for the times of the orders",
        );
    let right = "Times, places and speeds must all be scaled alike: a second has six steps.";
    Family::new(
        list,
        "times_not_scaled",
        "take the time of an order for a number of steps, so that everything is six times too slow",
        right,
    )
    .forms([Schedules(Schedule::Scaled(1))]);
}

fn directions(list: &mut BattleMistakes) {
    let right = "0 is right (+x), 90 up (+y), 180 left and 270 down.";
    let mut family = Family::new(list, "wrong_directions", "mix up the directions", right);
    let for_all = |compass| BattleFlaw::Compass(compass, compass);
    let forms = |compass| {
        [
            for_all(compass),
            BattleFlaw::Compass(TRUE_COMPASS, compass),
            BattleFlaw::Compass(compass, TRUE_COMPASS),
        ]
    };
    family
        .add("up_and_down_swapped", forms([0, 3, 2, 1]), "take 90 for down and 270 for up")
        .add("left_and_right_swapped", forms([2, 1, 0, 3]), "take 0 for left and 180 for right")
        .add(
            "x_and_y_swapped",
            forms([1, 0, 3, 2]),
            "take 0 for up and 90 for right, as when x and y are swapped",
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
            format!("{} for {}", 90 * quarter, Heading::ALL[compass[quarter]].name())
        });
        let does = format!("take {}", wrong.collect::<Vec<_>>().join(", "));
        family.add("wrong_directions", [for_all(compass)], &does);
    }
}

fn turns(list: &mut BattleMistakes) {
    let right =
        "`TURN a` adds a to the direction: to the left if a is positive, else to the right.";
    Family::new(list, "wrong_turns", "turn tanks wrongly", right)
        .add("turns_clockwise", [Turns(TurnRule::Clockwise)], "turn tanks the wrong way round")
        .add(
            "turn_sets_direction",
            [Turns(TurnRule::Absolute)],
            "take the angle of a `TURN` for the new direction",
        )
        .add(
            "turns_are_quarters",
            [TurnRule::QuarterLeft, TurnRule::QuarterBySign].map(Turns),
            "turn by 90 degrees, whatever the angle",
        )
        .add(
            "turn_sign_dropped",
            [TurnRule::SignDropped, TurnRule::SignOfSumDropped].map(Turns),
            "drop the minus sign of an angle",
        )
        .add(
            "negative_turns_ignored",
            [Turns(TurnRule::NegativeIgnored)],
            "ignore turns by a negative angle",
        )
        .add("turns_ignored", [Turns(TurnRule::Ignored)], "ignore `TURN`")
        .add(
            "turn_not_divided",
            [Turns(TurnRule::Undivided)],
            "add degrees to a direction that counts quarter turns",
        );
    let right = "Bring it back to between 0 and 359 with `((d + a) % 360 + 360) % 360`.";
    let forms = |remainder| {
        let known = [
            BadAngle::Crashes,
            BadAngle::Stands,
            BadAngle::Vanishes,
            BadAngle::Heads(0),
            BadAngle::Heads(3),
        ];
        [BadAngle::Unknown]
            .into_iter()
            .chain(known)
            .map(move |reading| BattleFlaw::Unwrapped(remainder, reading))
    };
    Family::new(list, "angle_out_of_range", "go wrong when a turn takes the direction out of 0 to 359", right)
        .add("negative_direction", forms(Remainder::Negative), "go wrong when a turn makes the direction negative, which `%` leaves negative in C and Java")
        .add("direction_not_wrapped", [Remainder::Both, Remainder::Large, Remainder::FullCircle].into_iter().flat_map(forms), "not wrap the direction round after a turn");
}

fn walls(list: &mut BattleMistakes) {
    let right = "A tank that would leave the field stops on the boundary until its next `MOVE`. It may drive along the boundary.";
    let missing = (0..4).map(WallRule::MissingTowards).chain([
        WallRule::Missing,
        WallRule::MissingAtZero,
        WallRule::MissingAtFarSide,
    ]);
    Family::new(list, "wrong_wall", "go wrong when a tank is at the wall", right)
        .add("wall_keeps_engine_on", [Wall(WallRule::KeepsEngineOn)], "hold a tank at the wall without stopping it, so that it drives on after a later `TURN`")
        .add("no_wall", missing.map(Wall), "let tanks drive off the field")
        .add("boundary_is_outside", [WallRule::StopsShort, WallRule::StopsShortOfFarSide].map(Wall), "keep tanks off the boundary, as `<` in the place of `<=` does")
        .add("stops_beyond_wall", [Wall(WallRule::StopsBeyond)], "stop a tank only when it is a step outside the field")
        .add("no_driving_along_wall", [WallRule::HoldsForGood, WallRule::StopsAfterAStepAlong, WallRule::BlocksAlong].map(Wall), "stop any tank that is on the boundary, even one that does not face out")
        .add("wall_destroys", [Wall(WallRule::Destroys)], "remove a tank that drives into the wall")
        .add("wall_bounces", [Wall(WallRule::Bounces)], "turn a tank round at the wall")
        .add("field_wraps_round", [Wall(WallRule::WrapsRound)], "let a tank that leaves the field come in on the other side");
    let mut family = Family::new(
        list,
        "wrong_field_size",
        "have a field of the wrong size",
        "It runs from 0 to 120 both ways.",
    );
    for side in [12.0, 20.0, 100.0, 110.0, 130.0] {
        family.add(
            "wrong_field_size",
            [BattleFlaw::Side(side)],
            &format!("end the field at {side}"),
        );
    }
}

fn orders(list: &mut BattleMistakes) {
    let right =
        "A tank stands until `MOVE`, and then drives the way it faces until `STOP` or the wall.";
    Family::new(list, "wrong_motion", "go wrong on when a tank drives", right)
        .add("turn_stops", [Has(Quirk::TurnStops)], "stop a tank when it turns")
        .add("turn_drives", [Has(Quirk::TurnDrives)], "start a tank when it turns")
        .add("shoot_stops", [Has(Quirk::ShootStops)], "stop a tank when it fires")
        .add("move_toggles", [Has(Quirk::MoveToggles)], "stop a moving tank at a second `MOVE`")
        .add(
            "move_goes_one_cell",
            [Has(Quirk::MoveJumps), Has(Quirk::MoveLastsASecond)],
            "move a tank only one cell for each `MOVE`",
        )
        .add("stop_ignored", [Has(Quirk::StopIgnored)], "ignore `STOP`")
        .add(
            "course_fixed_by_move",
            [Has(Quirk::CourseFixedByMove)],
            "let a moving tank keep its old course after a `TURN`",
        )
        .add("starts_moving", [Has(Quirk::StartsMoving)], "let tanks drive from the start");
    Family::new(
        list,
        "stop_and_shoot_confused",
        "not tell `STOP` from `SHOOT`",
        "Both start with S, so compare the whole word.",
    )
    .forms([Has(Quirk::ShootMeansStop), Has(Quirk::StopShoots)]);
    let first = |count| [false, true].map(|last| BattleFlaw::Names(NameRule::First(count, last)));
    Family::new(
        list,
        "names_confused",
        "give orders to a tank with a similar name",
        "Compare whole names, of up to 10 letters, in which case counts.",
    )
    .add("names_by_first_letter", first(1), "tell tanks apart by the first letter of their names")
    .add(
        "names_ignore_case",
        [BattleFlaw::Names(NameRule::IgnoresCase)],
        "take names that differ in case for the same",
    )
    .add(
        "names_by_prefix",
        [BattleFlaw::Names(NameRule::Prefix)],
        "take a name for any that starts with it",
    )
    .add(
        "names_cut_short",
        [2, 3, 5, 8, 9].into_iter().flat_map(first),
        "compare only the start of long names",
    )
    .add(
        "names_by_sum",
        [BattleFlaw::Names(NameRule::Sum)],
        "tell names apart by the sum of their letters",
    );
    Family::new(
        list,
        "keyword_as_name",
        "go wrong on a tank whose name is also a keyword",
        "A word's place in the line says what it is.",
    )
    .unusual()
    .forms([Has(Quirk::LostAtKeywordName)]);
}

fn times(list: &mut BattleMistakes) {
    let right = "Carry out every order at its own second, 0 to 30, and those of one second in the sequence of the input.";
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
    Family::new(list, "wrong_order_times", "carry out orders at the wrong time", right)
        .add(
            "one_order_a_second",
            one.map(Schedules),
            "carry out only one order at a time, where several have the same second",
        )
        .add(
            "orders_reordered",
            reordered.map(Schedules),
            "change the sequence of the orders within a second",
        )
        .add(
            "times_are_waits",
            [Schedules(Schedule::TimesAreWaits)],
            "take an order's time for the wait since the order before",
        )
        .add(
            "times_ignored",
            [Schedules(Schedule::SecondForEachOrder)],
            "let one second pass for each order, whatever its time",
        )
        .add(
            "misses_second_0",
            zero.map(Schedules),
            "start at second 1, and miss the orders of second 0",
        )
        .add(
            "misses_second_30",
            [Schedules(Schedule::SkipsSecond(30))],
            "miss the orders of second 30",
        )
        .add("misses_last_order", [Schedules(Schedule::LastOrderLost)], "leave out the last order");
}

fn cases(list: &mut BattleMistakes) {
    let right = "Reset the tanks, their names, the shots and the clock before each battle.";
    Family::new(list, "state_kept", "keep something from the battle before", right)
        .add(
            "shots_kept",
            [
                All(&[Has(Quirk::ShotsKept), Has(Quirk::NoOwnerTest)]),
                Has(Quirk::ShotsKept),
                Has(Quirk::LastShotsKept),
            ],
            "keep shots of the battle before",
        )
        .add(
            "motion_kept",
            [
                All(&[Has(Quirk::MotionKeptAtLastShot), Has(Quirk::DeathStops)]),
                Has(Quirk::MotionKeptAtLastShot),
                Has(Quirk::MotionKept),
            ],
            "let a tank start moving if one was in the battle before",
        )
        .add(
            "deaths_kept",
            [Has(Quirk::DeathsKept)],
            "let a tank start destroyed if one was in a battle before",
        )
        .add("clock_kept", [Has(Quirk::ClockKept)], "not set the clock back to 0 for a new battle")
        .add("names_kept", [Has(Quirk::NamesKept)], "keep the names of the battles before");
    Family::new(
        list,
        "wrong_end_of_input",
        "stop at the wrong place",
        "Answer every battle, and stop at the line `0 0`.",
    )
    .add("only_first_case", [Has(Quirk::OnlyFirstCase)], "stop after the first battle")
    .add(
        "answers_terminator",
        [Has(Quirk::AnswersTerminator)],
        "answer the closing `0 0` as a battle",
    );
    Family::new(list, "one_tank", "go wrong on a battle of one tank", "That tank wins.")
        .unusual()
        .forms([Has(Quirk::LostAtOneTank)]);
}

fn results(list: &mut BattleMistakes) {
    let right =
        "Print the name if exactly one tank is left in the end, and otherwise `NO WINNER!`.";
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
    let mut family = Family::new(list, "wrong_result", "name the wrong winner", right);
    family
        .add("winner_among_several", several.map(Wins), "name a winner when several tanks survive")
        .add(
            "last_to_die_wins",
            [Wins(WinnerRule::LastToDie)],
            "let the tank that is destroyed last win when none survives",
        )
        .add(
            "winner_among_none",
            [Wins(WinnerRule::FirstTankIfNone)],
            "name the first tank when none survives",
        )
        .add(
            "names_first_tank",
            [Wins(WinnerRule::FirstTankAlways)],
            "name the first tank, whichever has won",
        )
        .add(
            "no_line_for_no_winner",
            [WinnerRule::NothingIfSeveral, WinnerRule::NothingIfNone].map(Wins),
            "print nothing for some battles without a winner",
        )
        .add(
            "tank_destroyed_twice",
            [Wins(WinnerRule::CountsHits)],
            "count a tank as destroyed once for each shot that hits it",
        )
        .add("prints_number", [Has(Quirk::PrintsNumber)], "print the winner's number");
    for text in texts {
        family.add(
            "no_winner_misspelt",
            [BattleFlaw::NoWinnerText(text)],
            &format!("print `{text}` where there is no winner"),
        );
    }
    Family::new(
        list,
        "wrong_layout",
        "print other lines than the answers",
        "Print one line for each battle, and nothing else.",
    )
    .add("extra_empty_lines", [Has(Quirk::EmptyLineAfter)], "print an empty line between battles")
    .add("no_line_end", [Has(Quirk::NoLineEnd)], "print no line end after an answer");
}
