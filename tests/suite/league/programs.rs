//! Programs as bots, here in the shell's language.

use super::page::{league_data, prints, scenes};
use super::{counts, league, table};
use crate::support::Folder;

/// Reads one second's field into `$second`, and adds it to `$LOG`.
const READ_FIELD: &str = r#"
read_field() {
  read second tanks shots || exit 0
  echo "$second $tanks $shots" >>"$LOG"
  left=$((tanks + shots))
  while [ $left -gt 0 ]; do read line; echo "$line" >>"$LOG"; left=$((left - 1)); done
}"#;

fn with_program(folder: Folder, name: &str, body: &str) -> Folder {
    let log = folder.path(&format!("{name}.log"));
    folder.with_shell_script(name, &format!("LOG='{}'{READ_FIELD}\n{body}", log.display()))
}

#[test]
fn a_program_reads_the_field_with_its_own_tank_first() {
    let body =
        "while read_field; do [ $second = 0 ] && printf 'turn 90; SHOOT'; printf '\\r\\n'; done";
    let folder = with_program(Folder::new(), "z", body).with("a.rbc", "$me MOVE");
    let export = league(&folder, "battle z a.rbc --game 1 --export - --timeout 30").stdout;
    let start = |line: usize| export.lines().nth(line).unwrap()[2..].to_owned();
    assert!(export.contains("\n0 A MOVE\n0 B TURN 90\n0 B SHOOT\n"), "{export}");
    let log = folder.read("z.log");
    assert!(log.starts_with(&format!("0 2 0\n{} 0\n{} 0\n1 2 ", start(2), start(1))), "{log}");
    assert!(log.contains("\n30 2 0\n") && !log.contains("\n31 2"), "{log}");
}

#[test]
fn a_program_plays_as_the_same_script_does() {
    let folder =
        with_program(Folder::new(), "x", "while read_field; do echo 'TURN 90; SHOOT'; done");
    let as_program = table(&folder, "battle x hunter --games 4 --timeout 30");
    let folder = folder.with("x.rbc", "WHILE TRUE {\n$me TURN 90; SHOOT\nWAIT 1\n}");
    assert_eq!(as_program, table(&folder, "battle x.rbc hunter --games 4"));
}

#[test]
fn in_a_series_a_program_writes_first_and_is_told_every_move() {
    let body = r#"while echo ' Paper'; read move; do echo $move >>"$LOG"; done"#;
    let folder = with_program(Folder::new(), "p", body);
    let rows = table(&folder, "tournament p stone --games 1 --timeout 30");
    assert_eq!(counts(&rows["p"]), [1000, 0, 0, 0]);
    assert!(folder.read("p.log").starts_with(&"rock\n".repeat(999)));
}

#[test]
fn what_a_program_writes_to_standard_error_is_in_the_trace() {
    let folder =
        with_program(Folder::new(), "p", "while read_field; do echo at $second >&2; echo; done");
    let told = league(&folder, "battle p sitter --game 1 --timeout 30").output();
    assert!(told.contains("p prints: at 0\n"), "{told}");
}

#[test]
fn a_program_that_misbehaves_loses_only_its_own_games() {
    for (body, timeout, cause) in [
        ("sleep 100", "0.05", "wrote no line within 1.05 s"),
        ("while :; do :; done", "0.05", "wrote no line"),
        ("yes oops >&2", "0.05", "wrote no line"),
        ("echo gone >&2; exit 3", "30", "ended with exit status 3 before it answered\n  gone"),
        ("kill -SEGV $$", "30", "SIGSEGV"),
        ("yes | tr -d '\\n'", "30", "wrote a line of more than 4,096 bytes"),
        ("printf '\\033[2J\\n'", "30", "answered `<U+001B>[2J`, but that is not a line of actions"),
        ("echo B MOVE", "30", "that is not a line of actions"),
        ("echo 'SHOOT; SHOOT'", "30", "but a bot can shoot only once per second"),
        ("echo TURN 45", "30", "but a turn must be a multiple of 90"),
    ] {
        let folder = with_program(Folder::new(), "bad", body);
        let played = league(
            &folder,
            &format!("battle bad sitter --games 1 --format csv --timeout {timeout}"),
        );
        assert!(played.stderr.contains(cause), "{body}: {played:#?}");
        assert!(played.stdout.contains(",1,0,0,0\r\n2,bad,"), "{body}: {played:#?}");
    }
}

#[test]
fn a_program_that_cannot_be_started_has_a_fault() {
    let folder = Folder::new();
    folder.shell(r"printf '\177ELF' >bad; chmod +x bad").output();
    assert_eq!(counts(&table(&folder, "battle bad sitter")["bad"]), [0, 20, 0, 20]);
}

#[test]
fn a_program_cannot_drag_out_a_series() {
    let folder =
        with_program(Folder::new(), "slow", "while echo rock; read move; do sleep 0.05; done");
    let row = &table(&folder, "tournament slow stone --games 1 --timeout 0.5")["slow"];
    assert_eq!(row["faults"], 1);
    assert!(row["first_fault"].as_str().unwrap().contains("for the answers of one game"), "{row}");
}

#[test]
fn no_process_is_left_behind() {
    let body = r#"sleep 1000 & echo $! >>"$LOG"; echo $$ >>"$LOG"; trap '' TERM HUP; yes ''"#;
    let folder = with_program(Folder::new(), "p", body);
    assert_eq!(table(&folder, "battle p sitter --games 2 --timeout 30")["p"]["faults"], 0);
    let alive = "for pid in $(cat p.log); do ps -o stat= -p $pid | grep -v Z; done; wc -l <p.log";
    assert_eq!(folder.shell(alive).stdout.trim(), "4");
}

#[test]
fn a_page_has_the_games_that_counted_and_no_others_are_played() {
    let body = r#"echo >>"$LOG.n"; read_field; echo "start $(($(wc -l <"$LOG.n")))" >&2; echo
while read_field; do echo; done"#;
    let folder = with_program(Folder::new(), "z", body);
    let data = league_data(&folder, "battle z sitter --games 2 --jobs 1 --timeout 60 --sources");
    let printed: Vec<_> = scenes(&data).iter().map(|it| prints(it).concat()).collect();
    assert_eq!(printed, ["z prints: start 1", "z prints: start 2"]);
    assert_eq!(folder.read("z.log.n"), "\n\n");
}

#[test]
fn a_page_has_nothing_that_a_program_says() {
    let folder = with_program(Folder::new(), "p", "echo secret >&2; echo; echo secret; exit 1");
    for (option, is_shown) in [("", false), (" --sources", true)] {
        let data = league_data(&folder, &format!("battle p sitter --games 1 --timeout 60{option}"));
        assert_eq!(data.to_string().contains("secret"), is_shown);
        assert_eq!(scenes(&data)[0].to_string().contains("secret"), is_shown);
    }
}
