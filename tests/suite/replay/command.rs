//! Which battles reach the page, and what is refused.

use super::{DUEL, page_of, scenes_on};
use crate::support::Folder;

const OTHER_CASES: &str = "START\nMN\nEND\nann rock bob paper\nEND QUIET\n";

fn mixed() -> Folder {
    let quiet = DUEL.replace("END", "END QUIET");
    Folder::new().with("a.rbc", format!("{DUEL}{OTHER_CASES}PRINT 1\n{quiet}"))
}

fn cases_on(page: &str) -> Vec<u64> {
    scenes_on(page).iter().map(|scene| scene["case"].as_u64().unwrap()).collect()
}

/// The complaint of a run, which must leave an existing page as it was.
#[track_caller]
fn refusal(folder: Folder, arguments: &[&str], status: i32) -> String {
    let folder = folder.with("a.html", "old");
    let run = folder.rbc(&[&["replay", "a.rbc", "-o", "a.html"], arguments].concat());
    assert_eq!((run.stdout.as_str(), folder.read("a.html").as_str()), ("", "old"));
    run.complaint(status)
}

#[test]
fn every_battle_is_written_quiet_ones_too() {
    let folder = mixed().with("a.html", "old");
    let run = folder.rbc(&["replay", "a.rbc", "-o", "a.html"]);
    assert_eq!(run.stdout, "");
    assert_eq!(run.complaint(0), "wrote 2 battles to `a.html`\n");
    assert_eq!(cases_on(&folder.read("a.html")), [1, 4]);
}

#[test]
fn case_picks_one_battle() {
    assert_eq!(cases_on(&mixed().rbc(&["replay", "a.rbc", "--case=4", "-o-"]).output()), [4]);
}

#[test]
fn a_script_always_gives_the_same_page() {
    assert_eq!(page_of(DUEL), page_of(DUEL));
}

#[test]
fn a_case_out_of_range_is_refused() {
    for case in ["0", "5"] {
        assert_eq!(
            refusal(mixed(), &["--case", case], 2),
            format!(
                "error: there is no case {case}: `a.rbc` has 4 cases\n \
                 help: give `--case` a number from 1 to 4, or leave it out\n"
            )
        );
    }
}

#[test]
fn a_case_of_another_kind_is_refused() {
    for case in ["2", "3"] {
        assert_eq!(
            refusal(mixed(), &["--case", case], 2),
            format!(
                "error: case {case} is not a battle\n \
                 help: only battles can be replayed; `rbc trace` with `--case {case}` explains it\n"
            )
        );
    }
}

#[test]
fn a_script_with_no_battle_is_refused() {
    for script in ["", OTHER_CASES] {
        assert_eq!(
            refusal(Folder::new().with("a.rbc", script), &[], 2),
            "error: `a.rbc` has no battle\n \
             help: only battles can be replayed; `rbc trace` explains messages and tournaments\n"
        );
    }
}

#[test]
fn a_wrong_script_writes_nothing() {
    let folder = Folder::new().with("a.rbc", format!("{DUEL}Ant 0 0 0\nAtn MOVE\n"));
    assert!(refusal(folder, &[], 1).contains("no tank is named `Atn`"));
}

#[test]
fn a_missing_script_writes_nothing() {
    assert!(refusal(Folder::new(), &[], 2).starts_with("error: cannot read `a.rbc`: "));
}

#[test]
fn a_page_that_cannot_be_written_is_named() {
    let complaint = mixed().rbc(&["replay", "a.rbc", "-o", "nowhere/a.html"]).complaint(2);
    assert!(complaint.starts_with("error: cannot write `nowhere/a.html`: "), "{complaint}");
    assert!(!complaint.contains(".tmp"), "{complaint}");
}

#[test]
fn neither_the_script_nor_a_file_that_it_includes_is_overwritten() {
    let folder = Folder::new().with("a.rbc", "INCLUDE \"duel.rbc\"\n").with("duel.rbc", DUEL);
    for page in ["a.rbc", "./a.rbc", "duel.rbc"] {
        let before = folder.read(page);
        assert_eq!(
            folder.rbc(&["replay", "a.rbc", "-o", page]).complaint(2),
            format!(
                "error: `{page}` is a script, which rbc will not overwrite\n \
                 help: give `-o` another name, such as `page.html`\n"
            )
        );
        assert_eq!(folder.read(page), before);
    }
}
