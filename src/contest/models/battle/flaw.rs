//! The switches of the model solution for battles. `mistakes` says what each means.

#[derive(Clone, Copy)]
pub(crate) enum BattleFlaw {
    Has(Quirk),
    /// A form of a mistake that changes several of the rules.
    All(&'static [Self]),
    /// The number of steps in a second.
    Steps(i32),
    /// The distances that tanks and shots move in a second, and the number of steps in a second.
    Speeds(f64, f64, i32),
    /// Places are floating-point numbers, to which a tank adds this much in a step.
    Inexact(f64, WallRule),
    /// Where 0, 90, 180 and 270 lead, in quarter turns from the right: for tanks, and for shots.
    Compass([usize; 4], [usize; 4]),
    /// Gives the new direction from the old one and a turn's angle, all in degrees.
    Turns(fn(i32, i32) -> i32),
    /// The function fails to bring some directions back to between 0 and 359.
    Unwrapped(fn(i32) -> i32, BadAngle),
    Wall(WallRule),
    /// The length of the field's side.
    Side(f64),
    LosesShots(Border),
    Hits(HitRule),
    Schedules(Schedule),
    /// So many sixths of a second after the last order.
    EndsAfter(i32),
    /// In sixths of a second.
    EndsAt(i32),
    Names(NameRule),
    Wins(WinnerRule),
    NoWinnerText(&'static str),
}

/// A flaw that is either there or not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quirk {
    TurnStops,
    TurnDrives,
    ShootStops,
    MoveToggles,
    MoveLastsASecond,
    MoveJumps,
    StopIgnored,
    StopShoots,
    ShootMeansStop,
    CourseFixedByMove,
    NoShotWhileMoving,
    StartsMoving,
    DeadTanksShoot,
    DeadTanksDoNotTurn,
    DeadTanksDrive,
    OrderRevives,
    WrecksBlockShots,
    ShotsPierce,
    OnlyOneShotExplodes,
    OneHitAStep,
    ShotsDieWithTheirTank,
    ShotsCollide,
    ShotsTurnWithTheirTank,
    ShotsGainTankSpeed,
    ShotsStartAhead,
    ShotsWaitASecond,
    ShotsHitAtOnce,
    OneShotASecond,
    NewShotReplacesOld,
    OneShotInFlight,
    HitsOwnTank,
    /// No mistake by itself, since a shot is faster than its tank.
    NoOwnerTest,
    HitsAfterOrders,
    HitsBeforeTanksMove,
    HitsBeforeShotsMove,
    HitsBetweenMovesToo,
    TanksJumpFirst,
    TanksJumpLast,
    LostShotSkipsNext,
    SpentShotSkipsNext,
    SpentShotSkipsNextCheck,
    EndsAtOneSurvivor,
    /// The program counts the survivors only at whole seconds.
    EndsSecondAtOneSurvivor,
    LeavesOrdersUnread,
    LeavesDeadTurnUnread,
    LeavesAnglesUnread,
    /// No mistake by itself, if the speeds are halved.
    TwoMovesAStep,
    ShotsKept,
    LastShotsKept,
    MotionKept,
    MotionKeptAtLastShot,
    /// No mistake by itself.
    DeathStops,
    DeathsKept,
    ClockKept,
    NamesKept,
    LostAtKeywordName,
    LostAtOneTank,
    OnlyFirstCase,
    AnswersTerminator,
    EmptyLineAfter,
    NoLineEnd,
    PrintsNumber,
}

/// What becomes of a tank or shot whose direction is not between 0 and 359.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BadAngle {
    Stands,
    /// The tank or shot stands still, and such a shot hits nothing.
    Vanishes,
    Heads(usize),
    Crashes,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WallRule {
    /// The right rule: a step that would leave the field is not taken, and stops the tank.
    Stops,
    /// As right: the step is cut short.
    Clamps,
    /// The other reading of the rule, and no mistake: it stops as soon as it is there.
    StopsOnArrival,
    /// The same, and also after any order that leaves it facing out.
    StopsFacingOut,
    KeepsEngineOn,
    Missing,
    MissingAtZero,
    MissingAtFarSide,
    /// In quarter turns from the right.
    MissingTowards(usize),
    StopsShort,
    StopsShortOfFarSide,
    StopsBeyond,
    BlocksAlong,
    StopsAfterAStepAlong,
    HoldsForGood,
    Destroys,
    Bounces,
    WrapsRound,
}

/// The parts of the boundary that are taken to be outside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Border {
    All,
    Far,
    Near,
    Ahead,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HitRule {
    Within(f64),
    SameCell,
    NearestCrossing,
    OnlyStanding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Schedule {
    /// Further orders of a second wait for the next ones.
    OneASecond,
    OneAStep,
    /// A second order in a second is never reached, and nor is any after it.
    StuckAtSecondOrder,
    FirstOfSecond,
    LastOfSecond,
    LastOfTankInSecond,
    Reversed,
    SortedAsText,
    ShotsLast,
    ShotsFirst,
    TimesAreWaits,
    /// So many steps pass for each second of an order's time.
    Scaled(i32),
    SecondForEachOrder,
    SkipsSecond(i32),
    StuckAtSecondZero,
    SecondZeroLate,
    LastOrderLost,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameRule {
    IgnoresCase,
    /// How many letters are compared, and whether the last tank that fits is taken.
    First(usize, bool),
    Prefix,
    Sum,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WinnerRule {
    LastToDie,
    FirstSurvivor,
    LastSurvivor,
    AllSurvivors,
    FirstTankIfNone,
    NothingIfNone,
    NothingIfSeveral,
    /// A counter goes down for each shot that hits.
    CountsHits,
    FirstTankAlways,
}
