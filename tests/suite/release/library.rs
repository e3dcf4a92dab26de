//! Every public item of the library, with its types and traits.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;

use rbc::{
    BattleOutcome, Case, Destruction, Diagnostic, MessageOutcome, Options, Outcome, Output,
    Rounding, Runner, Severity, Shooter, Standing, TournamentOutcome,
};

use super::{read, stored};

/// Compiles only if each type has the traits.
macro_rules! implement {
    ([$($type:ty),+]: $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!([
    BattleOutcome, Case, Destruction<'_>, Diagnostic, MessageOutcome, Options, Outcome, Output,
    Rounding, Severity, Shooter<'_>, Standing<'_>, TournamentOutcome
]: Clone + Debug + Send + Sync + Unpin);
implement!([Runner]: Debug + Unpin + 'static);
implement!([Destruction<'_>, Shooter<'_>, Standing<'_>]: Copy);
implement!([Options, Output, Rounding]: Default);
implement!([Rounding]: Copy + Eq);
implement!([Severity]: Copy + Eq + Hash + Display);
implement!([Outcome]: Display);
implement!([Diagnostic]: Error + 'static);

fn results() -> Output {
    rbc::run(read(stored("1", "files/results.rbc")), &Options::default())
}

fn printed(output: &Output) -> String {
    output.outcomes().iter().map(Outcome::to_string).collect()
}

#[test]
fn messages_prints_and_cases() {
    let output = results();
    let [Outcome::Message(message), _, _, _, print @ Outcome::Print(text), ..] = output.outcomes()
    else {
        panic!("{output:?}")
    };
    assert_eq!(MessageOutcome::text(message), "HELLO");
    assert_eq!(String::as_str(text), "[1, é]");
    assert!(print.case().is_none());
    let case: &Case = output.outcomes()[1].case().unwrap();
    assert_eq!((case.number(), case.file(), case.line()), (2_u64, "<script>", 4_u64));
}

#[test]
fn tournaments() {
    let output = results();
    let Outcome::Tournament(tournament) = &output.outcomes()[2] else { panic!("{output:?}") };
    let row = |standing: Standing<'_>| -> (String, [u64; 3], Option<f64>) {
        (
            standing.player(),
            [standing.wins(), standing.losses(), standing.draws()],
            standing.average(),
        )
    };
    assert_eq!(
        tournament.standings().map(row).collect::<Vec<_>>(),
        [
            ("ann".into(), [1, 0, 0], Some(1.0)),
            ("bo".into(), [0, 1, 1], Some(0.0)),
            ("cy".into(), [0, 0, 1], None)
        ]
    );
}

#[test]
fn battles() {
    let output = rbc::run(b"A 0 0 0\nB 50 0 0\n1 A SHOOT", &Options::new());
    let [Outcome::Battle(battle)] = output.outcomes() else { panic!("{output:?}") };
    assert_eq!((battle.winner(), battle.is_duel()), (Some("A"), false));
    assert_eq!(battle.survivors().collect::<Vec<&str>>(), ["A"]);
    // The names and shooters borrow from the battle, and so outlive the `Destruction`.
    let (hit, shooters) = {
        let it: Destruction<'_> = battle.destroyed().next().unwrap();
        ((it.tank(), it.time(), it.place()), it.by())
    };
    assert_eq!(hit, ("B", 3.5_f64, (50.0_f64, 0.0_f64)));
    let shots: Vec<_> = shooters
        .map(|shooter: Shooter<'_>| (shooter.tank(), shooter.fired(), shooter.line()))
        .collect();
    assert_eq!(shots, [("A", 1_u32, 3_u64)]);
}

#[test]
fn a_runner_and_its_diagnostics() {
    let mut runner: Runner = Runner::new("duel.rbc", &Options::new());
    assert_eq!(printed(&runner.feed("PRINT 1\nTiger 0 0 0")), "1\n");
    assert!(runner.feed(Vec::new()).is_ok());
    let output = runner.feed("1 Tigre MOVE");
    assert!(!output.is_ok() && runner.finish().outcomes().is_empty());

    let error: &Diagnostic = &output.diagnostics()[0];
    let (code, columns): (&'static str, Range<usize>) = (error.code(), error.columns());
    assert_eq!((error.severity(), code), (Severity::Error, "rbc::unknown_tank"));
    assert_eq!((error.file(), error.line(), columns), ("duel.rbc", 4_u64, 3..8));
    let (message, help): (&str, Option<&str>) = (error.message(), error.help());
    assert!(message.contains("Tigre") && help.unwrap().contains("Tiger"));
    assert_eq!(error.to_string(), format!("duel.rbc:4:3: error[{code}]: {message}"));
    assert!(String::as_str(&error.render()).contains("1 Tigre MOVE"));
    assert_eq!(Severity::Warning.to_string(), "warning");
}

#[test]
fn options() {
    let new = Options::new;
    let prints = |script: &str, options| printed(&rbc::run(script, &options));
    let gives = |script: &str, options, code| {
        rbc::run(script, &options).diagnostics().iter().any(|diagnostic| diagnostic.code() == code)
    };
    assert_eq!(prints("PRINT random(1, 1000)", new().seed(7_i64)), "488\n");

    let tie = "1 paper 2 rock\nREPEAT 15 { 1 rock 2 paper }";
    assert_eq!(Rounding::default(), Rounding::Printf);
    assert_eq!(prints(tie, new()), "0.062\n0.938\n");
    assert_eq!(prints(tie, new().rounding(Rounding::HalfUp)), "0.063\n0.938\n");
    assert!(gives(tie, new().max_steps(14_u64), "rbc::step_limit"));
    assert!(gives(tie, new().with_warnings(), "rbc::rounding_tie"));
    assert!(!gives(tie, new(), "rbc::rounding_tie"));

    let two_errors = "A 5 0 0\nB 0 0 45";
    assert!(gives(two_errors, new(), "rbc::invalid_angle"));
    assert!(!gives(two_errors, new().max_errors(1_usize), "rbc::invalid_angle"));

    // Cargo runs tests in the project's folder.
    let include = r#"INCLUDE "tests/released/1/files/blank.rbc""#;
    assert_eq!(prints(include, new().allow_includes()), "\n");
    assert!(gives(include, new(), "rbc::include_failed"));
}

#[test]
fn a_bot_file_needs_the_permission_to_include() {
    let script = "Moth 0 0 0\nWasp 20 30 0\nBOT Moth \"tests/released/2/files/camper.rbc\"";
    assert_eq!(printed(&rbc::run(script, &Options::new().allow_includes())), "Moth\n");
    assert!(!rbc::run(script, &Options::new()).is_ok());
}

#[test]
fn a_failed_test_is_an_error_that_does_not_stop_the_script() {
    let script = read(stored("2", "files/tests/blocks.rbc"));
    let output = rbc::run(script, &Options::new().max_errors(1));
    assert!(!output.is_ok());
    assert_eq!(output.diagnostics()[0].code(), "rbc::expect_failed");
    assert_eq!(printed(&output), "1\n");
}
