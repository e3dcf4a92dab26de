use std::time::Duration;

use super::{Dialogue, Limits, NoLine, Program};

/// No test waits for this, so none depends on the machine's speed.
const AMPLE: Duration = Duration::from_mins(5);
const LIMITS: Limits = Limits { time: AMPLE, output: 1 << 20 };

fn shell(script: &str) -> Program {
    Program::new("sh".into(), vec!["-c".into(), script.into()])
}

fn talk_to(script: &str) -> Dialogue {
    Dialogue::start(&shell(script)).unwrap()
}

#[test]
fn a_dialogue_goes_to_and_fro() {
    let mut dialogue = talk_to(r#"while read line; do printf '%s!\r\n' "$line"; done"#);
    for round in 0..200 {
        dialogue.send(&round.to_string());
        assert_eq!(dialogue.receive(AMPLE).unwrap(), format!("{round}!"));
    }
    dialogue.finish();
}

#[test]
fn lines_written_before_the_end_count() {
    let mut dialogue = talk_to(r"printf 'a\n\nb'");
    for line in ["a", "", "b"] {
        assert_eq!(dialogue.receive(AMPLE).unwrap(), line);
    }
    assert!(matches!(dialogue.receive(AMPLE), Err(NoLine::Ended(exit)) if exit.success()));
}

#[test]
fn a_missing_line_is_explained() {
    let moment = Duration::from_millis(50);
    for (script, timeout, reason) in [
        ("printf rock; sleep 1000", moment, "wrote no line within 0.05 s"),
        ("exec >&-; sleep 1000", moment, "wrote no line within 0.05 s"),
        ("yes >&2", moment, "wrote no line within 0.05 s"),
        (r"yes | tr -d '\n'", AMPLE, "wrote a line of more than 4,096 bytes"),
        ("sleep 1000 & exit 3", AMPLE, "ended with exit status 3 before it answered"),
        ("kill -KILL $$", AMPLE, "was ended by signal 9 (SIGKILL) before it answered"),
    ] {
        assert_eq!(
            talk_to(script).receive(timeout).unwrap_err().to_string(),
            format!("the program {reason}"),
            "{script}"
        );
    }
}

#[test]
fn the_end_of_standard_error_is_kept() {
    let mut dialogue = talk_to("yes | head -n 100000 >&2; echo oops >&2; exit 1");
    dialogue.receive(AMPLE).unwrap_err();
    assert!(dialogue.take_stderr().ends_with("y\noops\n") && dialogue.take_stderr().len() < 20_000);
}

#[test]
fn a_program_that_never_reads_blocks_nothing() {
    let mut dialogue = talk_to("yes rock");
    for _ in 0..1000 {
        dialogue.send(&"paper".repeat(100));
        assert_eq!(dialogue.receive(AMPLE).unwrap(), "rock");
    }
    dialogue.finish();
}

#[test]
fn input_and_output_may_both_be_larger_than_a_pipe() {
    let input = "0123456789".repeat(50_000);
    assert!(shell("cat").run(&input, LIMITS).unwrap().stdout == input);
}

#[test]
#[cfg(target_os = "linux")]
fn the_end_of_one_run_spares_the_processes_of_another() {
    let is_alive = |pid: &str| std::path::Path::new("/proc").join(pid).exists();
    // One orphan stays in the process group, and one leaves it.
    let mut dialogue = talk_to(
        "exec 3<&0; (sleep 1000 & echo $!); (setsid sh -c 'echo $$; read line' <&3 &); sleep 1000",
    );
    let orphans = [(); 2].map(|()| dialogue.receive(AMPLE).unwrap());
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let run = shell("setsid sleep 1000 & echo $!").run("", LIMITS).unwrap();
                assert!(run.status.unwrap().success());
                assert!(!is_alive(run.stdout.trim()));
            });
        }
    });
    assert!(orphans.iter().all(|pid| is_alive(pid)));
    drop(dialogue);
    assert!(!orphans.iter().any(|pid| is_alive(pid)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_uses_too_much_is_ended() {
    for (script, end) in [
        (
            "dd if=/dev/zero bs=1200M count=1 | sleep 1000",
            "the program was stopped for using more than 1 GiB of memory",
        ),
        (
            "for n in $(seq 250); do sleep 1000 & done; wait",
            "the program was stopped for running more than 200 processes",
        ),
    ] {
        assert_eq!(shell(script).run("", LIMITS).unwrap().status.unwrap().to_string(), end);
    }
}
