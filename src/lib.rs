//! An interpreter for three classic simulation problems: Caesar messages, rock-paper-scissors
//! tournaments and Robocode tank battles. This is the library behind the `rbc` command.
//!
//! [`run`] plays a whole script, and a [`Runner`] takes one line by line.
//!
//! ```
//! use rbc::{Options, Outcome};
//!
//! let script = "
//!     Tiger 0 0 90
//!     Lynx 0 50 0
//!     1 Tiger SHOOT
//! ";
//! let output = rbc::run(script, &Options::new());
//! let [Outcome::Battle(battle)] = output.outcomes() else { panic!("one battle was played") };
//! assert_eq!(battle.winner(), Some("Tiger"));
//! assert_eq!(battle.destroyed().next().map(|lynx| lynx.time()), Some(3.5));
//!
//! let output = rbc::run("Tiger 0 0 90\nTigre MOVE", &Options::new());
//! assert_eq!(output.diagnostics()[0].code(), "rbc::unknown_tank");
//! assert_eq!(output.diagnostics()[0].help(), Some("did you mean `Tiger`?"));
//! ```
//!
//! The default feature `terminal` builds the `rbc` command. The library does not need it.

// Much of the core has no caller but the command. The default build checks for unused code.
#![cfg_attr(not(feature = "terminal"), allow(dead_code, unused_imports))]

mod analysis;
mod cases;
#[cfg(feature = "terminal")]
mod cli;
mod contest;
mod diagnostic;
mod editor;
#[cfg(feature = "terminal")]
mod grading;
mod interpreter;
mod language;
mod league;
mod playground;
mod repl;
mod report;
mod session;
mod solvers;
mod source;
mod syntax;
#[cfg(feature = "terminal")]
mod testing;

/// The `rbc` command. It is public only for the binary's sake, and is not part of the library.
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use diagnostic::{Diagnostic, Severity};
pub use interpreter::{
    BattleOutcome, Case, Destruction, MessageOutcome, Outcome, Shooter, Standing, TournamentOutcome,
};
pub use language::Language;
/// What the web page asks. It is public only for that and its tests, and is not part of the library.
#[doc(hidden)]
pub use playground::Playground;
pub use session::{Options, Output, Runner, run};
pub use solvers::tournament::Rounding;
