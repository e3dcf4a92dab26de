//! How a program ended, in words.

use std::fmt;
use std::process::ExitStatus;

use crate::language::{Prose, msg, tr};

/// The most memory that a program's processes may hold together.
pub(super) const MEMORY_LIMIT: u64 = 1 << 30;
/// The most processes that a program may have at once.
pub(super) const PROCESS_LIMIT: usize = 200;

/// How a program ended. It displays as a clause about the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux tells the use"))]
pub(crate) enum Exit {
    Status(ExitStatus),
    TooMuchMemory,
    TooManyProcesses,
}

/// What a program that crashed has done, as far as its signal or code tells.
#[derive(Clone, Copy)]
pub(crate) enum Crash {
    BadAddress,
    DivisionByZero,
    Abort,
    IllegalInstruction,
}

/// The codes with which Windows ends a program.
const EXCEPTIONS: [(u32, Prose, Option<Crash>); 9] = [
    (0xC000_0005, msg!("an access violation"), Some(Crash::BadAddress)),
    (0xC000_001D, msg!("an illegal instruction"), Some(Crash::IllegalInstruction)),
    (0xC000_0094, msg!("a division by zero"), Some(Crash::DivisionByZero)),
    (0xC000_0095, msg!("an integer overflow"), None),
    (0xC000_00FD, msg!("a stack overflow"), Some(Crash::BadAddress)),
    (0xC000_0135, msg!("a missing DLL"), None),
    (0xC000_0139, msg!("an incompatible DLL"), None),
    (0xC000_0374, msg!("heap corruption"), Some(Crash::Abort)),
    (0xC000_0409, msg!("an abort"), Some(Crash::Abort)),
];

impl Exit {
    pub(crate) fn crash(self) -> Option<Crash> {
        let Self::Status(status) = self else { return None };
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
            return match signal {
                SIGSEGV | SIGBUS => Some(Crash::BadAddress),
                SIGFPE => Some(Crash::DivisionByZero),
                SIGABRT => Some(Crash::Abort),
                SIGILL | SIGTRAP => Some(Crash::IllegalInstruction),
                _ => None,
            };
        }
        match status.code()? {
            // The C library of Windows ends a program so in `abort`.
            3 if cfg!(windows) => Some(Crash::Abort),
            code => exception(code.cast_unsigned()).1,
        }
    }

    /// Whether the program has ended by itself with some status, and has not crashed.
    pub(crate) fn is_own_status(self) -> bool {
        // Only Windows has such codes, and it uses them for crashes.
        let is_exception = |code: i32| code.cast_unsigned() >> 24 == 0xC0;
        matches!(self, Self::Status(status) if status.code().is_some_and(|code| !is_exception(code)))
    }

    pub(crate) fn success(self) -> bool {
        matches!(self, Self::Status(status) if status.success())
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Status(status) => match status.code() {
                Some(code) if self.is_own_status() => {
                    tr!("the program ended with exit status {code}", code)
                }
                Some(code) => tr!(
                    "the program crashed because of {reason} (0x{code})",
                    reason = exception(code.cast_unsigned()).0,
                    code = format!("{code:08X}")
                ),
                None => {
                    let signal = status.to_string().replace(':', "");
                    tr!("the program was ended by {signal}", signal)
                }
            },
            Self::TooMuchMemory => tr!(
                "the program was stopped for using more than {limit} GiB of memory",
                limit = MEMORY_LIMIT >> 30
            ),
            Self::TooManyProcesses => tr!(
                "the program was stopped for running more than {process_limit} processes",
                process_limit = PROCESS_LIMIT
            ),
        })
    }
}

fn exception(code: u32) -> (&'static str, Option<Crash>) {
    let known = EXCEPTIONS.iter().find(|(known, ..)| *known == code);
    known.map_or((tr!("an exception"), None), |&(_, name, crash)| (name.text(), crash))
}
