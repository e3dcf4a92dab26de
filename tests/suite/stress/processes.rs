//! Programs that crash, hang, flood, dawdle or leave others behind.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use super::{AMPLE, PLANTED, stress};
use crate::support::{Finished, Folder, RBC, wait_for};

/// Stresses a shell script, in which `$0` is the planted solution.
fn stress_script(folder: &Folder, flags: &[&str], script: &str) -> Finished {
    stress(folder, "message", flags, &["sh", "-c", script, &PLANTED])
}

#[track_caller]
fn report_on(timeout: &str, script: &str) -> String {
    let run = stress_script(&Folder::new(), &["--timeout", timeout], script);
    assert_eq!((run.status, run.stderr.as_str()), (1, ""), "{run:#?}");
    run.stdout
}

#[track_caller]
fn assert_passes(folder: &Folder, flags: &[&str], script: &str) {
    let command = ["--", "sh", "-c", script, &PLANTED];
    let output = folder.rbc(&[&["stress", "message"], flags, &command].concat()).output();
    assert!(output.starts_with("no mistake found in "), "{output}");
}

/// Every process whose id stands in the file `pids` must be gone.
#[track_caller]
fn assert_none_left(folder: &Folder) {
    let pids = folder.read("pids");
    assert!(!pids.is_empty());
    for pid in pids.split_whitespace() {
        let pid = Pid::from_raw(pid.parse().unwrap()).unwrap();
        wait_for(|| test_kill_process(pid).is_err());
    }
}

/// Starts rbc on a script, and signals it once the script has written `pids`.
fn interrupt(folder: &Folder, script: &str, signal: Signal) -> (Option<i32>, String) {
    let arguments = ["stress", "message", "--timeout", AMPLE, "--", "sh", "-c", script];
    let (mut output, writer) = std::io::pipe().unwrap();
    let mut rbc = (folder.command(&arguments).stdin(Stdio::null()))
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    wait_for(|| fs::read_to_string(folder.path("pids")).is_ok_and(|it| it.ends_with('\n')));
    kill_process(Pid::from_child(&rbc), signal).unwrap();
    let mut text = String::new();
    output.read_to_string(&mut text).unwrap();
    (rbc.wait().unwrap().code(), text)
}

#[test]
fn a_crash_shows_its_status_and_standard_error() {
    let report = report_on(AMPLE, r#""$0" message; echo oops >&2; exit 3"#);
    assert!(report.starts_with("crash: the program ended with exit status 3\n"), "{report}");
    assert!(report.contains("\nthe program's standard error:\noops\n"), "{report}");
    let report = report_on(AMPLE, "kill -KILL $$");
    assert!(report.starts_with("crash: the program was ended by signal 9 (SIGKILL)\n"), "{report}");
}

#[test]
fn shrinking_does_not_trade_one_fault_for_another() {
    let report = report_on(AMPLE, r"sed -n 2p | grep -q .. && exit 3; echo wrong");
    assert!(report.starts_with("== mistake 1 of 2 ==\ncrash: "), "{report}");
    assert!(report.contains("\ninput:\nSTART\nAA\nEND\nENDOFINPUT\n"), "{report}");
}

#[test]
fn every_input_is_legal_and_unambiguous_while_shrinking_too() {
    let script = r#"cat >in; "$0" check --contest --deny-warnings in 2>>faults || echo $? >>statuses
        exec "$@" <in"#;
    for (kind, mistake) in [("battle", "WallKeepsEngineOn"), ("tournament", "ReadsOneDigit")] {
        let folder = Folder::new().with("statuses", "");
        let command = ["sh", "-c", script, RBC, &PLANTED, kind, mistake];
        assert_eq!(stress(&folder, kind, &["--timeout", AMPLE], &command).status, 1);
        assert_eq!(folder.read("statuses"), "", "{}", folder.read("faults"));
    }
}

#[test]
fn a_hang_is_a_time_out_and_is_shrunk() {
    let report = report_on("0.3", "sleep 1000");
    assert!(report.starts_with("timeout: the program was still running after 0.3 s\n"), "{report}");
    assert!(report.contains("\ninput:\nSTART\nA\nEND\nENDOFINPUT\n"), "{report}");
}

#[test]
fn a_hang_on_one_case_of_many_is_traced_to_it() {
    let script = r#"cat >in; grep -q % in && sleep 1000; "$0" message <in"#;
    let report = report_on("2", script);
    assert!(report.starts_with("timeout: "), "{report}");
    assert!(report.contains("\ninput:\nSTART\n%\nEND\nENDOFINPUT\n"), "{report}");
}

#[test]
fn a_slow_program_is_given_fewer_cases_at_a_time() {
    // The fourth batch, of 64 messages, would take it over three seconds.
    let script = r#"cat >in; n=$(grep -c ^START in); echo $n >>counts
        sleep $((n / 20)).$((n % 20 / 2)); "$0" message <in"#;
    let folder = Folder::new();
    assert_passes(&folder, &["--seconds", "6"], script);
    let counts = folder.read("counts");
    assert!(counts.lines().filter(|it| it.parse::<u32>().unwrap() > 40).count() <= 1, "{counts}");
}

#[test]
fn endless_output_is_cut_off() {
    for script in ["yes", r"yes | tr -d '\n'"] {
        let report = report_on(AMPLE, script);
        assert!(report.starts_with("endless output: "), "{report}");
        assert!(report.len() < 2000, "{report}");
    }
}

#[test]
fn a_flood_on_standard_error_is_no_fault() {
    let script = r#"yes | head -n 500000 >&2; "$0" message"#;
    assert_passes(&Folder::new(), &["--seconds", "0.1", "--timeout", AMPLE], script);
}

#[test]
fn a_program_need_not_read_its_input() {
    // It is right until it meets a long input, and then leaves more unread than a pipe holds.
    let script = r#"[ -e quit ] || head -c 20000 >in
        [ $(wc -c <in) -lt 20000 ] && exec "$0" tournament <in; : >quit; exit 3"#;
    let command = ["sh", "-c", script, &PLANTED];
    let run = stress(&Folder::new(), "tournament", &["--timeout", AMPLE], &command);
    assert!(run.stdout.starts_with("crash: the program ended with exit status 3\n"), "{run:#?}");
}

#[test]
fn children_that_hold_the_pipes_are_ended() {
    let folder = Folder::new();
    let script = r#"sleep 1000 & echo $! >>pids; "$0" message"#;
    assert_passes(&folder, &["--seconds", "0.1", "--timeout", AMPLE], script);
    assert_none_left(&folder);
}

#[test]
#[cfg(target_os = "linux")]
fn children_that_leave_the_process_group_are_ended() {
    let folder = Folder::new();
    let script = r#"setsid sh -c 'sleep 1000 & echo $$ $! >>pids; wait' &
        until [ -s pids ]; do sleep 0.01; done; "$0" message"#;
    assert_passes(&folder, &["--seconds", "0.001", "--timeout", AMPLE], script);
    assert_none_left(&folder);
}

#[test]
fn a_signal_ends_the_search_and_the_program() {
    // If the tests run under `nohup`, rbc rightly ignores a hang-up.
    let hangs_up =
        Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().code().is_none();
    for signal in [Signal::INT, Signal::TERM].into_iter().chain(hangs_up.then_some(Signal::HUP)) {
        let folder = Folder::new();
        let (status, output) = interrupt(&folder, "sleep 1000 & echo $$ $! >pids; wait", signal);
        assert_eq!(output, "error: interrupted, with no mistake found in 0 cases (0 runs)\n");
        assert_eq!(status, Some(2));
        assert_none_left(&folder);
    }
}

#[test]
fn a_signal_during_shrinking_shows_what_has_been_found() {
    let folder = Folder::new();
    let script = "[ -e seen ] && echo $$ >pids && sleep 1000; : >seen";
    let (status, output) = interrupt(&folder, script, Signal::INT);
    assert!(output.contains("\ninput (shrinking was stopped early):\nSTART\n"), "{output}");
    assert_eq!(status, Some(1));
    assert_none_left(&folder);
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_hang_up_stays_ignored() {
    let script = "trap '' HUP; rbc stress message --seconds 0.001 --timeout 300 -- \
                  sh -c 'kill -HUP $PPID; exec rbc'";
    assert!(Folder::new().shell(script).output().starts_with("no mistake found in "));
}

#[test]
#[cfg(target_os = "linux")]
fn the_session_may_have_begun_outside_the_container() {
    // There the ids of the group and of the session are 0. Not every system lets users make one.
    let script = "contain='unshare --map-root-user --pid --fork --mount-proc'
        $contain true 2>/dev/null || contain=
        $contain rbc stress message --seconds 0.001 --timeout 300 -- rbc";
    assert!(Folder::new().shell(script).output().starts_with("no mistake found in "));
}

#[test]
fn exit_statuses_arrive_even_if_sigchld_was_ignored() {
    // Some shells refuse to pass this on, and only GNU `env` has the option.
    let script = "command='rbc stress message --timeout 300 -- false'
        env --ignore-signal=CHLD true 2>/dev/null && exec env --ignore-signal=CHLD $command
        trap '' CHLD; exec $command";
    let run = Folder::new().shell(script);
    assert!(run.stdout.starts_with("crash: the program ended with exit status 1"), "{run:#?}");
}

#[test]
#[cfg(target_os = "linux")]
fn suspending_stops_the_program_and_its_clock() {
    use std::os::unix::process::CommandExt;
    let is_stopped = |pid: &str| {
        fs::read_to_string(format!("/proc/{pid}/status")).unwrap().contains("State:\tT")
    };
    let folder = Folder::new();
    let script = r#"setsid sleep 1000 & echo $$ $! >pids; read go <gate; exec "$0""#;
    folder.shell("mkfifo gate").output();
    let flags = ["stress", "message", "--seconds", "0.001", "--timeout", "4", "--"];
    let mut command = folder.command(&[&flags[..], &["sh", "-c", script, RBC]].concat());
    let rbc = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    wait_for(|| fs::read_to_string(folder.path("pids")).is_ok_and(|it| it.ends_with('\n')));

    kill_process(Pid::from_child(&rbc), Signal::TSTP).unwrap();
    let pids = format!("{} {}", rbc.id(), folder.read("pids"));
    wait_for(|| pids.split_whitespace().all(is_stopped));
    std::thread::sleep(std::time::Duration::from_millis(4100));
    kill_process(Pid::from_child(&rbc), Signal::CONT).unwrap();
    fs::write(folder.path("gate"), "go\n").unwrap();

    let output = rbc.wait_with_output().unwrap();
    assert!(output.stdout.starts_with(b"no mistake found in 1 case (1 run)\n"));
}
