//! Programs with several mistakes at once, of which rbc knows only some.

use serde_json::Value;

use super::{AMPLE, causes};
use crate::support::{Folder, has_tool};

/// A correct solution. Each test replaces some of its parts.
const BATTLE: &str = r#"#include <stdio.h>
#include <string.h>
struct Body { char name[16]; int x, y, way, moves, gone; } tank[10], shot[1000];
int tanks, orders, shots, tick, dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
int inside(int x, int y) { return x >= 0 && y >= 0 && x <= 720 && y <= 720; }
void step(void) {
    for (struct Body *t = tank; t < tank + tanks; t++) {
        int x = t->x + 10 * dx[t->way], y = t->y + 10 * dy[t->way];
        if (t->moves && inside(x, y)) t->x = x, t->y = y; else t->moves = 0;
    }
    for (struct Body *s = shot; s < shot + shots; s++) s->x += 20 * dx[s->way], s->y += 20 * dy[s->way];
    for (struct Body *t = tank; t < tank + tanks; t++) if (!t->gone)
        for (struct Body *s = shot; s < shot + shots; s++)
            if (!s->gone && s->x == t->x && s->y == t->y) s->gone = t->gone = 1;
    tick++;
}
int main(void) {
    while (scanf("%d%d", &tanks, &orders) == 2 && tanks > 0 && tanks <= 10) {
        shots = tick = 0;
        for (struct Body *t = tank; t < tank + tanks; t++) {
            scanf("%15s%d%d%d", t->name, &t->x, &t->y, &t->way);
            t->x *= 6, t->y *= 6, t->way = t->way / 90 & 3, t->moves = t->gone = 0;
        }
        for (int i = 0; i < orders && i < 1000; i++) {
            char name[16] = "", act[16] = ""; int time = 0, angle = 0;
            scanf("%d%15s%15s", &time, name, act);
            if (*act == 'T') scanf("%d", &angle);
            while (tick < 6 * time) step();
            for (struct Body *t = tank; t < tank + tanks; t++) {
                if (strcmp(t->name, name) || t->gone) continue;
                if (*act == 'T') t->way = (t->way + angle / 90) & 3;
                else if (act[1] == 'H') shot[shots++] = *t;
                else t->moves = *act == 'M';
            }
        }
        for (int i = 0; i < 40; i++) step();
        int alive = 0, last = 0;
        for (int i = 0; i < tanks; i++) if (!tank[i].gone) alive++, last = i;
        puts(alive == 1 ? tank[last].name : "NO WINNER!");
    }
}"#;
const CLOCKWISE: (&str, &str) = ("+ angle / 90", "- angle / 90");
const WRECKS_OBEY: (&str, &str) = (" || t->gone) continue", ") continue");

fn examine(kind: &str, name: &str, source: &str) -> Value {
    let folder = Folder::new().with(name, source);
    let run = folder.rbc(&["stress", kind, name, "--seconds", AMPLE, "--format", "json"]);
    serde_json::from_str(&run.stdout).unwrap()
}

fn examine_battle(changes: &[(&str, &str)]) -> Value {
    let change = |source: String, (old, new): &(&str, &str)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    };
    examine("battle", "a.c", &changes.iter().fold(BATTLE.to_owned(), change))
}

/// The ids of all causes and guesses.
fn named(examination: &Value) -> Vec<&str> {
    let findings = examination["findings"].as_array().unwrap().iter();
    let lists =
        findings.flat_map(|it| ["causes", "guesses"].map(|key| it[key].as_array().unwrap()));
    lists.flatten().map(|cause| cause["id"].as_str().unwrap()).collect()
}

fn assert_names_only(examination: &Value, real: &[&str]) {
    let named = named(examination);
    assert!(!named.is_empty() && named.iter().all(|id| real.contains(id)), "{examination:#}");
}

#[test]
fn a_first_attempt_with_unknown_mistakes_still_gets_a_right_guess() {
    if has_tool("gcc") {
        let examination = examine_battle(&[
            CLOCKWISE,
            WRECKS_OBEY,
            ("s->gone = t->gone = 1", "t->gone = 1"),
            (
                "while (tick < 6 * time) step()",
                "for (int j = 0; j < 6 && tick < 6 * time; j++) step()",
            ),
        ]);
        assert_names_only(&examination, &["turns_clockwise", "dead_tanks_shoot", "shots_pierce"]);
        assert!(causes(&examination).iter().all(String::is_empty), "{examination:#}");
    }
}

#[test]
fn four_known_mistakes_are_not_blamed_on_a_fifth() {
    if has_tool("gcc") {
        let slower = [("10 * d", "5 * d"), ("20 * d", "10 * d"), ("i < 40", "i < 12")];
        let examination = examine_battle(&[&slower[..], &[CLOCKWISE, WRECKS_OBEY]].concat());
        let real =
            ["half_speed", "turns_clockwise", "dead_tanks_shoot", "ends_soon_after_last_order"];
        assert_names_only(&examination, &real);
    }
}

#[test]
fn a_program_that_always_prints_the_same_is_told_just_that() {
    if has_tool("gcc") {
        let for_each_case = examine_battle(&[("alive == 1", "0")]);
        let once = examine(
            "tournament",
            "a.c",
            "int puts(const char *); int main() { puts(\"0.333\\n0.667\"); }",
        );
        assert_eq!([named(&for_each_case), named(&once)], [["constant_output"]; 2]);
    }
}

#[test]
fn an_unread_angle_is_named_and_the_case_that_has_it_is_traced() {
    if has_tool("gcc") {
        let source = BATTLE
            .replace("if (*act == 'T') scanf(\"%d\", &angle);", "")
            .replace("t->way = (t->way +", "scanf(\"%d\", &angle), t->way = (t->way +");
        let report = Folder::new().with("a.c", source).rbc(&["stress", "battle", "a.c"]).stdout;
        assert!(
            report.contains("\ncause: The program skips an order to a destroyed tank"),
            "{report}"
        );
        assert!(report.contains(" TURN ") && report.contains("ignored, because"), "{report}");
    }
}

#[test]
fn a_message_that_is_taken_for_its_own_end_is_named() {
    let source = "import sys
lines = iter(sys.stdin.read().split('\\n'))
while next(lines) != 'ENDOFINPUT':
    for line in iter(lambda: next(lines), 'END'):
        print(''.join(chr((ord(c) - 70) % 26 + 65) if c.isupper() else c for c in line))";
    if has_tool("python3") {
        assert_eq!(causes(&examine("message", "a.py", source)), ["end_in_text"]);
    }
}

#[test]
fn a_known_mistake_is_found_behind_an_unknown_one_that_shows_first() {
    let source = r#"#include <stdio.h>
int main(void) {
    int n, k;
    while (scanf("%d%d", &n, &k) == 2) {
        int wins[101] = {0}, all = 0, a, b; char x[16], y[16];
        for (int i = 0; i < k * n * (n - 1) / 2; i++) {
            scanf("%d%s%d%s", &a, x, &b, y);
            if (*x != *y) all++, wins[(*x == 'r' ? *y == 's' : *x == 'p' ? *y == 'r' : *y == 'p') ? a : b]++;
        }
        if (!all) puts("none");
        for (int i = 1; all && i <= n; i++) printf("%.3f\n", 1.0 * wins[i] / all);
    }
}"#;
    if has_tool("gcc") {
        let report = Folder::new().with("a.c", source).rbc(&["stress", "tournament", "a.c"]).stdout;
        assert!(report.contains("\nprobably: The program prints no empty line"), "{report}");
    }
}

#[test]
fn a_program_that_always_crashes_gets_no_guess() {
    if has_tool("gcc") {
        assert_eq!(named(&examine("message", "a.c", "int main() { return 1; }")), [""; 0]);
    }
}

#[test]
fn mistakes_that_together_would_crash_on_every_case_are_not_named() {
    // It reads k matches, expects `0 0`, and prints two decimals and no dash.
    let source = r#"#include <stdio.h>
int main(void) {
    for (int n, k, done = 0; scanf("%d%d", &n, &k) == 2 ? n : *(volatile int *)0;) {
        int wins[101] = {0}, all[101] = {0}, a, b; char x[16], y[16];
        if (done++) puts("");
        while (k-- > 0 && scanf("%d%15s%d%15s", &a, x, &b, y) == 4 && a > 0 && a < 101 && b > 0 && b < 101)
            if (*x != *y) all[a]++, all[b]++, wins[(*x == 'r' ? *y == 's' : *x == 'p' ? *y == 'r' : *y == 'p') ? a : b]++;
        for (int i = 1; i <= n && i < 101; i++) printf(all[i] ? "%.2f\n" : "0.000\n", 1.0 * wins[i] / all[i]);
    }
}"#;
    if has_tool("gcc") {
        let examination = examine("tournament", "a.c", source);
        assert!(!named(&examination).contains(&"divides_by_zero"), "{examination:#}");
    }
}

#[test]
fn an_order_that_revives_a_tank_is_named() {
    if has_tool("gcc") {
        let revives = ") continue; if (t->gone) t->gone = t->x = t->y = t->way = t->moves = 0";
        assert_eq!(named(&examine_battle(&[(WRECKS_OBEY.0, revives)])), ["order_revives_tank"]);
    }
}

#[test]
fn a_crash_from_ten_players_on_is_not_blamed_on_the_matches() {
    let source = r#"#include <stdio.h>
int main(void) {
    for (int n, k, done = 0; scanf("%d%d", &n, &k) == 2 && (!done++ || puts(""));) {
        int wins[10] = {0}, all[10] = {0}, a, b; char x[16], y[16];
        if (n > 9) return 1;
        for (int i = 0; i < k * n * (n - 1) / 2; i++) {
            scanf("%d%s%d%s", &a, x, &b, y);
            if (*x != *y) all[a]++, all[b]++, wins[(*x == 'r' ? *y == 's' : *x == 'p' ? *y == 'r' : *y == 'p') ? a : b]++;
        }
        for (int i = 1; i <= n; i++) printf(all[i] ? "%.3f\n" : "-\n", 1.0 * wins[i] / all[i]);
    }
}"#;
    if has_tool("gcc") {
        assert!(!named(&examine("tournament", "a.c", source)).contains(&"too_few_matches"));
    }
}
