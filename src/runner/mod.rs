//! The read loop: included files, what happens after an error, and a hook for each line.
//!
//! Files, the REPL, every tool and the library all run scripts through a [`Session`].

mod gate;
mod include;
mod library;
mod listeners;
mod options;
mod reading;
mod session;

pub(crate) use gate::Tally;
pub(crate) use include::file_at;
pub use library::{Output, Runner, run};
pub(crate) use listeners::{Auditor, Listeners, Report, Role};
pub(crate) use options::DEFAULT_MAX_ERRORS;
pub use options::Options;
pub(crate) use session::{Abort, Session};
