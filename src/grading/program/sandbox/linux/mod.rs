//! Restricts this process with Landlock and seccomp, neither of which needs root.

mod system_calls;

use std::ffi::{CString, OsString};
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use crate::language::tr;

/// The latest version of Landlock that is used. With an earlier one, seccomp denies what it lacks.
const LANDLOCK_VERSION: ABI = ABI::V6;

/// This function returns only if it fails, or if `command` is empty.
pub(super) fn confine_and_execute(
    scratch: &Path,
    readable: &[PathBuf],
    command: &[OsString],
) -> io::Result<()> {
    close_inherited_files()?;
    // If root runs rbc, the program then has no more power than the owner of its files.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    if restrict_files(scratch, readable).map_err(io::Error::other)? == RulesetStatus::NotEnforced {
        return Err(io::Error::other(tr!(
            "the sandbox needs Linux 5.13 or later with Landlock enabled"
        )));
    }
    system_calls::restrict(can_landlock_restrict_signals())?;
    execute(command)
}

/// The standard library's `exec` would hand a file that is no program to the shell.
fn execute(command: &[OsString]) -> io::Result<()> {
    let words = command.iter().map(|word| CString::new(word.as_bytes()));
    let words = words.collect::<Result<Vec<_>, _>>()?;
    let Some(program) = words.first() else { return Ok(()) };
    // Rust ignores this signal, which the program would inherit. It does not inherit a handler.
    signal_hook::flag::register(signal_hook::consts::SIGPIPE, Arc::default())?;
    match nix::unistd::execv(program, &words)? {}
}

/// Landlock does not restrict files that are open already, such as those that a shell passed to rbc.
fn close_inherited_files() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten().map(|entry| entry.file_name());
    let descriptors: Vec<RawFd> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for descriptor in descriptors.into_iter().filter(|&descriptor| descriptor > 2) {
        // One of them was that of the listing, which is closed by now.
        _ = nix::unistd::close(descriptor);
    }
    Ok(())
}

fn restrict_files(scratch: &Path, readable: &[PathBuf]) -> Result<RulesetStatus, RulesetError> {
    let (all, read) = (AccessFs::from_all(LANDLOCK_VERSION), AccessFs::from_read(LANDLOCK_VERSION));
    let status = (Ruleset::default().handle_access(all)?)
        .scope(Scope::from_all(LANDLOCK_VERSION))?
        .create()?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], all))?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(["/proc/self"], read))?
        .restrict_self()?;
    Ok(status.ruleset)
}

fn can_landlock_restrict_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}
