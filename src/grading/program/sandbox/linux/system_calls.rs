//! The seccomp filter, which denies the system calls that would get around Landlock.

use std::collections::BTreeMap;
use std::{env, io, process};

use nix::libc;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// The calls from this number on came with Linux 5.1 or later, and seem to be missing. Libraries
/// then use older ones, so the filter need not know of each new call.
const FIRST_HIDDEN_CALL: u32 = 424;
/// The bits of `open`'s flags that ask to read or write. musl's `O_ACCMODE` has a further one.
const ACCESS_MODE: i32 = 0b11;
/// The `fcntl` command that libc's crate does not name on every target.
const F_SETOWN_EX: i32 = 15;
/// The `ioctl` requests that do to a socket what `F_SETOWN` does.
const FIOSETOWN: i32 = 0x8901;
const SIOCSPGRP: i32 = 0x8902;

const ALWAYS_DENIED: &[&[libc::c_long]] = &[
    // The network, and local services.
    &[libc::SYS_socket, libc::SYS_connect, libc::SYS_bind],
    // Changes to a file that Landlock does not restrict, or not in every version.
    &[libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat],
    &[libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, libc::SYS_utimensat],
    &[libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr, libc::SYS_truncate],
    #[cfg(target_arch = "x86_64")]
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown],
    #[cfg(target_arch = "x86_64")]
    &[libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat],
    // Watching a folder tells the names in it.
    &[libc::SYS_inotify_add_watch, libc::SYS_fanotify_init],
    // The user's keys, and memory that is shared with other processes or counted for none.
    &[libc::SYS_keyctl, libc::SYS_add_key, libc::SYS_request_key, libc::SYS_memfd_create],
    &[libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_mq_open, libc::SYS_mq_unlink],
    &[libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl],
    &[libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl],
    // Slowing another process down, or leaving the process group by which rbc ends the program.
    &[libc::SYS_setpriority, libc::SYS_ioprio_set, libc::SYS_sched_setaffinity],
    &[libc::SYS_sched_setscheduler, libc::SYS_sched_setparam, libc::SYS_sched_setattr],
    &[libc::SYS_setsid, libc::SYS_setpgid],
];

/// A call is denied if its arguments meet all the conditions.
struct Denial(libc::c_long, Vec<Condition>);

/// The index of an argument, a comparison and a value.
struct Condition(u8, SeccompCmpOp, i32);

pub(super) fn restrict(are_signals_restricted: bool) -> io::Result<()> {
    let mut denials = denials_by_argument();
    if !are_signals_restricted {
        denials.extend(denials_of_signals());
    }
    let filter = compile(denials).map_err(io::Error::other)?;
    seccompiler::apply_filter(&[&hiding_newer_calls(), &filter[..]].concat())
        .map_err(io::Error::other)
}

fn denials_by_argument() -> Vec<Denial> {
    let masked = |index, mask: i32, value| Condition(index, MaskedEq(widened(mask)), value);
    let mut denials = vec![
        // The limits of other processes.
        Denial(libc::SYS_prlimit64, vec![Condition(0, Ne, 0)]),
        // Such a process would be rbc's child, and its memory would not be counted.
        Denial(libc::SYS_clone, vec![masked(0, libc::CLONE_PARENT, libc::CLONE_PARENT)]),
        // A pair of datagram or raw sockets can also send to any socket that has a name.
        Denial(libc::SYS_socketpair, vec![masked(1, 0b1110, libc::SOCK_DGRAM)]),
    ];
    // Before Linux 6.2, Landlock lets `O_TRUNC` empty a file that is not opened for writing.
    for mode in [libc::O_RDONLY, ACCESS_MODE] {
        let truncates = |index| masked(index, ACCESS_MODE | libc::O_TRUNC, mode | libc::O_TRUNC);
        denials.push(Denial(libc::SYS_openat, vec![truncates(2)]));
        #[cfg(target_arch = "x86_64")]
        denials.push(Denial(libc::SYS_open, vec![truncates(1)]));
    }
    denials
}

/// Before Linux 6.12, Landlock does not restrict signals. A filter cannot tell whose a process is,
/// so the program may then signal only its first process, or its whole group.
fn denials_of_signals() -> Vec<Denial> {
    let own = process::id().cast_signed();
    let mut denials =
        vec![Denial(libc::SYS_kill, [own, -own, 0].map(|id| Condition(0, Ne, id)).into())];
    for call in
        [libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo]
    {
        denials.push(Denial(call, vec![Condition(0, Ne, own)]));
    }
    // These requests choose the process that gets a signal when a file has input.
    for (call, requests) in [
        (libc::SYS_fcntl, [libc::F_SETOWN, F_SETOWN_EX]),
        (libc::SYS_ioctl, [FIOSETOWN, SIOCSPGRP]),
    ] {
        denials.extend(requests.map(|request| Denial(call, vec![Condition(1, Eq, request)])));
    }
    denials
}

fn compile(denials: Vec<Denial>) -> Result<BpfProgram, seccompiler::BackendError> {
    let mut rules: BTreeMap<_, _> =
        ALWAYS_DENIED.concat().into_iter().map(|call| (call, Vec::new())).collect();
    for Denial(call, conditions) in denials {
        let conditions = conditions.into_iter().map(|Condition(index, comparison, value)| {
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, widened(value))
        });
        let rule = SeccompRule::new(conditions.collect::<Result<_, _>>()?)?;
        rules.entry(call).or_default().push(rule);
    }
    let denied = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    SeccompFilter::new(rules, SeccompAction::Allow, denied, env::consts::ARCH.try_into()?)?
        .try_into()
}

/// The start of the filter, written in BPF because seccompiler has no ranges of calls. It also
/// hides the calls of the x32 interface, whose numbers are higher still.
fn hiding_newer_calls() -> [sock_filter; 3] {
    let instruction = |code: u32, k, skipped_if_false| sock_filter {
        code: code.try_into().expect("a BPF code has 16 bits"),
        jt: 0,
        jf: skipped_if_false,
        k,
    };
    let missing = libc::SECCOMP_RET_ERRNO | libc::ENOSYS.cast_unsigned();
    [
        // The number of the call is at offset 0.
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        instruction(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, FIRST_HIDDEN_CALL, 1),
        instruction(libc::BPF_RET | libc::BPF_K, missing, 0),
    ]
}

fn widened(argument: i32) -> u64 {
    argument.cast_unsigned().into()
}

#[cfg(test)]
mod tests {
    use rustix::fs::{Mode, OFlags, open};
    use rustix::io::Errno;
    use rustix::process::{Pid, getpid, test_kill_process};

    use super::*;

    #[test]
    fn the_filter_covers_what_an_old_landlock_lacks() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut other = process::Command::new("sleep").arg("100").spawn().unwrap();
        let other_id = Pid::from_child(&other);
        // A filter applies only to the thread that installs it.
        let attempts = std::thread::spawn(move || {
            restrict(false).unwrap();
            let truncate = open(file.path(), OFlags::RDONLY | OFlags::TRUNC, Mode::empty());
            [test_kill_process(getpid()), test_kill_process(other_id), truncate.map(drop)]
        });
        let results = attempts.join();
        other.kill().and_then(|()| other.wait()).unwrap();
        assert_eq!(results.unwrap(), [Ok(()), Err(Errno::PERM), Err(Errno::PERM)]);
    }
}
