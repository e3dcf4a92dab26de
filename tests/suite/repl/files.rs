//! Commands that read and write files.

use super::converse;
use crate::support::Folder;

const DUEL: &str = "A 0 0 90\nB 0 60 0\nA SHOOT\n";

#[test]
fn a_file_runs_first_and_its_battle_stays_open() {
    let folder = Folder::new().with("duel.rbc", DUEL);
    let shown = converse(&folder, &["duel.rbc"], "B MOVE\n");
    assert!(shown.contains("battle t=0> B MOVE\n") && shown.ends_with("NO WINNER!\n"), "{shown}");
    let complaint = folder.rbc(&["repl", "missing.rbc"]).complaint(2);
    assert!(complaint.starts_with("error: cannot read `missing.rbc`"));
}

#[test]
fn a_file_with_an_error_leaves_nothing_behind() {
    let folder = Folder::new().with("bad.rbc", format!("{DUEL}C MOVE\n"));
    for line in [":load bad.rbc", "INCLUDE \"bad.rbc\"", ":load .", ":load missing.rbc"] {
        let shown = converse(&folder, &[], &format!("{line}\n:list"));
        assert!(shown.contains("\nerror"), "{shown}");
        assert!(shown.ends_with("rbc> :list\n  no statements have been entered\n"), "{shown}");
    }
}

#[test]
fn going_back_does_not_read_a_file_again() {
    let folder = Folder::new().with("n.rbc", "LET $n = 1");
    let input = format!(":load n.rbc\n{}:save! n.rbc\n:undo 15\n$n", "$n = $n + 1\n".repeat(15));
    assert!(converse(&folder, &[], &input).ends_with("rbc> $n\n1\n"));
}

#[test]
fn save_replaces_only_its_own_file_unless_told_to() {
    let folder = Folder::new().with("theirs.rbc", "precious");
    let shown = converse(
        &folder,
        &[],
        "PRINT 1\n:save theirs.rbc\n:save my own.rbc\nPRINT 2\n:save \"./my own.rbc\"",
    );
    assert!(shown.contains("error: `theirs.rbc` already exists\n"), "{shown}");
    assert_eq!(folder.read("theirs.rbc"), "precious");
    assert_eq!(folder.read("my own.rbc"), "PRINT 1\nPRINT 2\n");

    let shown = converse(&folder, &[], "PRINT 3\n:save! theirs.rbc\n:save no/such/folder.rbc");
    assert_eq!(folder.read("theirs.rbc"), "PRINT 3\n");
    assert!(shown.contains("error: cannot write `no/such/folder.rbc`"), "{shown}");
}

#[test]
fn a_saved_script_holds_its_seed_its_flags_and_the_files_that_it_read() {
    let folder = Folder::new()
        .with("lib/outer.rbc", "INCLUDE \"inner.rbc\"\nA 0 0 90\n")
        .with("lib/inner.rbc", b"1 0 # caf\xe9\nZ 0 0 0")
        .with("1.rbc", "");
    let input = ":load lib/outer.rbc\nx(A)\nrandom(1, 6)\n1 + random(1, 6) # two\n\
                 INCLUDE \"{random(1, 1)}.rbc\"\n:save all.rbc";
    converse(&folder, &["--seed=-7", "--rounding=half-up", "--max-steps=50"], input);
    let expected = "\
# run with --rounding half-up --max-steps 50
SEED -7
# :load lib/outer.rbc
# INCLUDE \"inner.rbc\"
1 0 # caf\u{fffd}
Z 0 0 0
0
# end of that file
A 0 0 90
# end of that file
random(1, 6)
FOR $_ IN [1 + random(1, 6)] { }  # run only for its side effects
# INCLUDE \"{random(1, 1)}.rbc\"
FOR $_ IN [\"{random(1, 1)}.rbc\"] { }  # run only for its side effects
# end of that file
";
    assert_eq!(folder.read("all.rbc"), expected);
    assert_eq!(folder.rbc(&["all.rbc"]).output(), "Z\nA\n");
}

#[test]
fn replay_writes_the_page_of_the_battle_and_spares_other_files() {
    let folder = Folder::new().with("index.html", "precious");
    let input =
        format!("Earlier 0 0 0\nEND\nTiger 90 90 0\n{DUEL}:replay duel.html\n:replay index.html");
    let shown = converse(&folder, &[], &input);
    assert!(shown.contains("overwrite it with `:replay! index.html`"), "{shown}");
    assert_eq!(folder.read("index.html"), "precious");
    let page = folder.read("duel.html");
    assert!(page.contains("<html") && page.contains("Tiger") && !page.contains("Earlier"));
}

#[test]
fn the_file_on_the_command_line_is_undone_by_statements() {
    let game = "# a duel\nA 0 0 90\nINCLUDE \"b.rbc\"\n1 A SHOOT\n\nREPEAT 2 {\nWAIT 1\n}\n# end\n";
    let folder = Folder::new().with("game.rbc", game).with("b.rbc", "B 0 100 0\nB MOVE\n");
    let shown = converse(&folder, &["game.rbc"], ":undo\n:undo 2\n:undo\n:undo");
    let notes: Vec<_> =
        shown.lines().filter(|it| it.contains("undone") || it.contains("error")).collect();
    let expected = [
        "  undone: `REPEAT 2 {`",
        "  undone: 2 entries, from `INCLUDE \"b.rbc\"` to `1 A SHOOT`",
        "  undone: `A 0 0 90`",
        "error: there is nothing to undo",
    ];
    assert_eq!(notes, expected);

    converse(&folder, &["game.rbc"], ":rewind 1\n:save! game.rbc");
    assert!(folder.read("game.rbc").ends_with("B MOVE\n# end of that file\nWAIT 1\n"));
}

#[test]
fn only_save_may_replace_a_loaded_script() {
    let folder = Folder::new().with("duel.rbc", DUEL);
    let shown = converse(&folder, &[], ":load duel.rbc\n:replay! duel.rbc");
    assert!(shown.contains("error: `duel.rbc` is a script"), "{shown}");
    assert_eq!(folder.read("duel.rbc"), DUEL);
    converse(&folder, &[], ":load duel.rbc\nB MOVE\n:save! duel.rbc");
    assert_eq!(folder.rbc(&["duel.rbc"]).output(), "NO WINNER!\n");
}

#[test]
fn save_spares_the_file_that_is_being_typed_from() {
    let folder = Folder::new().with("keys", "PRINT 1\n:save! keys\n");
    let keys = std::fs::File::open(folder.path("keys")).unwrap();
    let output = folder.command(&["repl"]).stdin(keys).output().unwrap();
    assert!(output.stderr.starts_with(b"error: cannot write `keys`"), "{output:?}");
    assert_eq!(folder.read("keys"), "PRINT 1\n:save! keys\n");
}

#[test]
fn a_page_and_a_script_do_not_replace_each_other() {
    let folder = Folder::new();
    let commands =
        ":save g.rbc\n:replay g.rbc\n:replay! g.rbc\n:save g\n:replay g\n:replay p\n:save p";
    let shown = converse(&folder, &[], &format!("{DUEL}{commands}"));
    assert_eq!(shown.matches("\nerror: ").count(), 4, "{shown}");
    assert!(!shown.contains("with `:replay! g.rbc`"), "{shown}");
    assert_eq!([folder.read("g.rbc"), folder.read("g")], [DUEL, DUEL]);
    assert!(folder.read("p").contains("<html"));
}

#[test]
fn save_spares_the_only_copy_of_what_was_forgotten() {
    let saved_after = |lines: &str| {
        let folder = Folder::new();
        converse(&folder, &[], &format!("PRINT 1\n:save k.rbc\n{lines} k.rbc"));
        folder.read("k.rbc")
    };
    for lines in [":reset\n:save!", ":undo\n:save", ":reset\nPRINT 2\n:save"] {
        assert_eq!(saved_after(lines), "PRINT 1\n", "{lines}");
    }
    assert_eq!(saved_after(":reset\nPRINT 2\n:save!"), "PRINT 2\n");
    assert_eq!(saved_after(":undo\nPRINT 2\n:save"), "PRINT 2\n");
}

#[test]
fn two_readings_of_a_file_get_a_frame_each() {
    let input = "A 0 0 90\n:save g.rbc\n:reset\n:load g.rbc\n:save! g.rbc\n:load g.rbc";
    let shown = converse(&Folder::new(), &[], input);
    assert!(shown.contains("[g.rbc:2:1]") && shown.contains("[g.rbc:1:1]"), "{shown}");
}

#[test]
fn a_typed_function_and_a_loaded_one_replace_each_other() {
    let define = |value| format!("DEF f() {{ RETURN {value} }}\n");
    let folder = Folder::new().with("f.rbc", define(2)).with("other.rbc", define(4));
    let (first, last) = (define(1), define(3));
    let input =
        format!("{first}:load f.rbc\nPRINT f()\n{last}:undo\n{last}PRINT f()\n:save all.rbc\n");
    let shown = converse(&folder, &[], &input);
    assert!(!shown.contains("error"), "{shown}");
    assert_eq!(folder.rbc(&["all.rbc"]).output(), "2\n3\n");
    assert!(converse(&folder, &[], ":load f.rbc\n:load other.rbc\n").contains("name_taken"));
}

#[test]
fn undo_keeps_the_text_that_was_read_and_save_keeps_its_path() {
    let folder = Folder::new().with("n.rbc", "7").with("sub/.keep", "");
    let input = "LET $n = read(\"n.rbc\")\n:save sub/a.rbc\nPRINT 1\n:save! n.rbc\n:undo\n$n";
    assert!(converse(&folder, &[], input).ends_with("rbc> $n\n7\n"));
    assert_eq!(folder.read("sub/a.rbc"), "LET $n = read(\"../n.rbc\")\n");
}
