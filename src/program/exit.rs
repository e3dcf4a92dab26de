//! How a program ended, in words.

use std::fmt;
use std::process::ExitStatus;

/// The most memory that a program's processes may hold together.
pub(super) const MEMORY_LIMIT: u64 = 1 << 30;
/// The most processes that a program may have at once.
pub(super) const PROCESS_LIMIT: usize = 200;

/// It is shown as the rest of a sentence that starts with "the program".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux tells the use"))]
pub(crate) enum Exit {
    Status(ExitStatus),
    TooMuchMemory,
    TooManyProcesses,
}

impl Exit {
    pub(crate) fn success(self) -> bool {
        matches!(self, Self::Status(status) if status.success())
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => match status.code() {
                // Only Windows has such codes, and it uses them for crashes.
                Some(code) if code.cast_unsigned() >> 24 == 0xC0 => {
                    let code = code.cast_unsigned();
                    write!(f, "was ended by {} (0x{code:08X})", exception_name(code))
                }
                Some(code) => write!(f, "ended with exit status {code}"),
                None => write!(f, "was ended by {}", status.to_string().replace(':', "")),
            },
            Self::TooMuchMemory => {
                write!(f, "was ended for using more than {} GiB of memory", MEMORY_LIMIT >> 30)
            }
            Self::TooManyProcesses => {
                write!(f, "was ended for running more than {PROCESS_LIMIT} processes")
            }
        }
    }
}

fn exception_name(code: u32) -> &'static str {
    match code {
        0xC000_0005 => "an access violation",
        0xC000_001D => "an illegal instruction",
        0xC000_0094 => "a division by zero",
        0xC000_0095 => "an integer overflow",
        0xC000_00FD => "a stack overflow",
        0xC000_0135 | 0xC000_0139 => "a DLL that is missing or does not fit",
        0xC000_0374 => "a damaged heap",
        0xC000_0409 => "an abort",
        _ => "an exception",
    }
}
