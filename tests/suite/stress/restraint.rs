//! Several mistakes, bizarre ones that must get no name, and the common traps.

use serde_json::Value;

use super::{PLANTED, causes, examine};
use crate::support::Folder;

/// In the script, `$0` is the planted solution.
fn examine_script(kind: &str, script: &str) -> Value {
    examine(&Folder::new(), kind, &[], &["sh", "-c", script, &PLANTED])
}

#[track_caller]
fn assert_notes(examination: &Value, text: &str) {
    assert!(examination["notes"].to_string().contains(text), "{examination:#}");
}

#[test]
fn two_mistakes_get_an_input_each() {
    let examination = examine_script("message", r#""$0" message ShiftsDigits | sed 's/^ *//'"#);
    let mut found = causes(&examination);
    found.sort();
    assert_eq!(found, ["shifts_digits", "trims_leading_blanks"]);
}

#[test]
fn two_mistakes_get_no_third_that_only_allows_for_failures() {
    let examination = examine_script("battle", r#""$0" battle DeadTanksShoot | tr -d !"#);
    let mut found = causes(&examination);
    found.sort();
    assert_eq!(found, ["dead_tanks_shoot", "no_winner_misspelt"]);
}

#[test]
fn unusual_input_comes_last_and_is_called_so() {
    let script = r#""$0" message StopsAtTerminatorInText | tr A '['"#;
    let examination = examine_script("message", script);
    assert_eq!(causes(&examination), ["wraps_f", "terminator_in_text"]);
    assert_eq!([0, 1].map(|it| &examination["findings"][it]["unusual"]), [false, true]);
    assert_notes(&examination, "a keyword in the text of a message");
}

#[test]
fn a_program_that_misreads_the_format_is_asked_in_its_own() {
    let reads_k_matches = r#"awk '
        left == 0 { if ($1 == 0) exit; if (n) print ""; n = $1; left = $2; split("", w); split("", d); next }
        $2 != $4 { d[$1]++; d[$3]++; w[index("paper rock scissors paper", $2 " " $4) ? $1 : $3]++ }
        --left == 0 { for (p = 1; p <= n; p++) if (d[p]) printf "%.3f\n", w[p] / d[p]; else print "-" }'"#;
    let examination = examine_script("tournament", &format!("LC_ALL=C {reads_k_matches}"));
    assert_eq!(causes(&examination), ["reads_k_matches"]);
    assert!(examination["findings"][0]["input"].as_str().unwrap().starts_with("3 1\n"));
}

#[test]
fn a_bizarre_mistake_gets_an_input_and_what_the_failures_share() {
    let examination = examine_script("message", r#""$0" message | tr L '*'"#);
    assert_eq!(causes(&examination), [""]);
    assert_eq!(examination["findings"][0]["input"], "START\nQ\nEND\nENDOFINPUT\n");
    assert_notes(&examination, "fails only when a message contains `Q`.");
}

#[test]
fn a_bizarre_crash_is_not_put_down_to_a_mistake_that_may_crash() {
    let examination = examine_script("battle", r#""$0" battle | awk '/^B$/ { exit 1 } 1'"#);
    assert_eq!(causes(&examination), [""]);
    assert_eq!(examination["findings"][0]["expected"], "B\n");
}

#[test]
fn a_failure_that_hangs_on_the_place_in_the_file_is_not_put_down_to_kept_state() {
    let script = r#""$0" message | sed '2s/$/!/'"#;
    let examination = examine_script("message", script);
    assert_eq!(causes(&examination), [""]);
    assert_eq!(examination["findings"][0]["got"], "V\nV!\n");
}

#[test]
fn a_bad_exit_status_does_not_hide_a_wrong_answer() {
    let examination = examine_script("message", r#""$0" message; exit 3"#);
    assert_eq!((causes(&examination).len(), &examination["verdict"]), (1, &"crash".into()));
    assert_notes(&examination, "but the exit status is not 0");
    let examination = examine_script("message", r#""$0" message ShiftsDigits; exit 3"#);
    assert!(causes(&examination).contains(&"shifts_digits".into()), "{examination:#}");
}

#[test]
fn the_common_traps_get_a_note_and_no_name() {
    for (script, note) in [
        ("true", "printed nothing"),
        ("kill -FPE $$", "divided by 0"),
        (r#"echo Enter text:; "$0" message"#, "does not accept prompts"),
        (r#"[ -e seen ] && exec "$0" message; : >seen; echo ?"#, "does not repeat"),
    ] {
        let examination = examine_script("message", script);
        assert_eq!(causes(&examination), [""], "{script}");
        assert_notes(&examination, note);
    }
}

#[test]
fn a_clean_run_tells_of_an_extra_empty_line() {
    let command = ["--", "sh", "-c", r#""$0" message; echo"#, &PLANTED];
    let flags = ["stress", "message", "--seconds", "0.001", "--timeout", "300"];
    let report = Folder::new().rbc(&[&flags[..], &command].concat()).output();
    assert!(report.contains("ends with an extra empty line"), "{report}");
}
