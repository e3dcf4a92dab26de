//! What beginners type at the prompt by mistake, or with a Chinese keyboard.

use super::converse;
use crate::support::Folder;

fn in_duel(typed: &str) -> String {
    converse(&Folder::new(), &[], &format!(":fight sitter\n{typed}\n"))
}

#[test]
fn full_width_characters_do_not_change_what_short_orders_mean() {
    let script =
        |typed| in_duel(&format!("{typed}\n:list")).split_once(":list").unwrap().1.to_owned();
    for (wide, plain) in [
        ("TURN 90；MOVE；WAIT", "TURN 90;MOVE;WAIT"),
        ("ＭＯＶＥ，ＷＡＩＴ", "MOVE,WAIT"),
        ("ＷＡＩＴ", "WAIT"),
        ("WAIT ９９", "WAIT 99"),
    ] {
        assert!(script(plain).contains("WAIT"), "{plain}");
        assert_eq!(script(wide), script(plain));
    }
}

#[test]
fn a_misspelt_action_without_its_tank_gets_the_right_word() {
    for (typed, meant) in
        [("SHOTO", "SHOOT"), ("TRUN -90", "TURN"), ("move; wiat", "WAIT"), ("2 MVOE", "MOVE")]
    {
        let shown = in_duel(typed);
        assert!(shown.contains(&format!("did you mean `{meant}`?")), "{shown}");
    }
}

#[test]
fn a_tank_may_have_a_name_like_an_action() {
    let shown = converse(&Folder::new(), &[], "A 0 0 0\nShot 9 9\nShot 10 10 0\nShot MOVE\nShot\n");
    assert!(shown.contains("Shot MOVE: moves") && !shown.contains("not an action"), "{shown}");
}

#[test]
fn explain_takes_the_first_error_of_the_last_entry() {
    let script = "LET $z = 0\nPRINT 1 / $z\nIF TRUE {\nLET $u = 1\n}\n";
    let shown = converse(&Folder::new().with("a.rbc", script), &[], ":load a.rbc\n:explain\n");
    let (_, explained) = shown.rsplit_once(":explain\n").unwrap();
    assert!(explained.contains("division_by_zero"), "{shown}");
}

#[test]
fn a_chinese_command_does_not_become_an_item_of_an_open_list() {
    let shown = converse(&Folder::new(), &[], "LET $l = [1,\n撤销\n]\n$l\n");
    assert!(shown.contains("\n[1]\n"), "{shown}");
}
