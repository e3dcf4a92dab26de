//! Scripts that include others or name bots, open or on disk.

use serde_json::json;

use super::editor::Editor;
use crate::support::Folder;

const MAIN: &str = "LET $n = 2\nINCLUDE \"lib/twice.rbc\"\nPRINT twice()\n";
const LIBRARY: &str = "# Doubles it.\nDEF twice() { RETURN 2 * $n }\n";

fn editor() -> Editor {
    let mut editor = Editor::start(Folder::new().with("lib/twice.rbc", LIBRARY), "utf-16");
    editor.open("a.rbc", MAIN);
    editor
}

#[test]
fn an_unsaved_buffer_counts_and_is_judged_as_a_part_of_its_includer() {
    let mut editor = editor();
    assert_eq!(editor.hinted("a.rbc"), "PRINT twice() «prints 4»\n");
    assert!(editor.diagnostics("a.rbc").is_empty());
    editor.open("lib/twice.rbc", &LIBRARY.replace("2 *", "3 *"));
    assert!(editor.diagnostics("lib/twice.rbc").is_empty());
    assert_eq!(editor.hinted("a.rbc"), "PRINT twice() «prints 6»\n");
    editor.replace("lib/twice.rbc", "twice", "thrice");
    editor.diagnostics_when("a.rbc", |it| it.len() == 1);
    editor.close("a.rbc");
    editor.diagnostics_when("a.rbc", <[_]>::is_empty);
    assert_eq!(
        editor.diagnostics_when("lib/twice.rbc", |it| it.len() == 1)[0]["code"],
        "rbc::unknown_variable"
    );
}

#[test]
fn an_error_in_a_closed_file_is_shown_there_until_the_file_is_mended() {
    let mut editor = Editor::start(Folder::new().with("bot.rbc", "\u{feff}PRINT 1 / 0"), "utf-16");
    editor.open("a.rbc", "A 0 0 0\nBOT A \"bot.rbc\"\nEND");
    let found = editor.diagnostics_when("bot.rbc", |it| it.len() == 1);
    assert_eq!(found[0]["relatedInformation"][0]["location"]["uri"], editor.uri("a.rbc"));
    assert_eq!(editor.hinted("a.rbc"), "BOT A \"bot.rbc\" «1 error in that file»\n");
    std::fs::write(editor.folder.path("bot.rbc"), "").unwrap();
    editor.notify("workspace/didChangeWatchedFiles", &json!({ "changes": [] }));
    editor.diagnostics_when("bot.rbc", <[_]>::is_empty);
}

#[test]
fn names_and_paths_lead_into_other_files() {
    let mut editor = editor();
    let library = editor.uri("lib/twice.rbc");
    assert_eq!(editor.ask("definition", "PRINT tw|ice")["uri"], library);
    assert_eq!(editor.ask("definition", "tw|ice.rbc")["uri"], library);
    assert_eq!(editor.ask("references", "$|n")[1]["uri"], library);
    assert!(
        editor.ask("hover", "PRINT tw|ice")["contents"]["value"]
            .as_str()
            .unwrap()
            .ends_with("Doubles it.")
    );
    assert_eq!(editor.ask("completion", "lib/t|")["items"][0]["label"], "lib/twice.rbc");
}

#[test]
fn renaming_reaches_the_includer_but_moves_no_file() {
    let mut editor = editor();
    editor.open("lib/twice.rbc", LIBRARY);
    let response =
        editor.respond("rename", "lib/twice.rbc", "DEF t|wice", json!({ "newName": "double" }));
    editor.apply("a.rbc", &response["result"]["changes"][editor.uri("a.rbc")]);
    assert_eq!(editor.text("a.rbc"), MAIN.replace("twice()", "double()"));

    let response = editor.respond("rename", "a.rbc", "tw|ice.rbc", json!({ "newName": "two.rbc" }));
    assert!(response["error"]["message"].as_str().unwrap().contains("functions and tanks"));
}

#[test]
fn a_judges_file_gets_diagnostics() {
    let mut editor = Editor::start(Folder::new(), "utf-16");
    editor.open("1.in", "2 2\n1 rock 2 paper\n1 rock 3 paper\n0\n");
    assert_eq!(editor.diagnostics("1.in"), ["unknown_player 3"]);
}

#[test]
#[cfg(unix)]
fn no_device_is_read() {
    let mut editor = Editor::with("INCLUDE \"/dev/stdin\"");
    assert_eq!(editor.diagnostics("a.rbc"), ["include_failed \"/dev/stdin\""]);
}

#[test]
fn renaming_reaches_another_script_with_the_same_library() {
    let mut editor = editor();
    editor.open("lib/b.rbc", &MAIN.replace("lib/", "../lib/"));
    let response =
        editor.respond("rename", "a.rbc", "PRINT tw|ice", json!({ "newName": "double" }));
    editor.apply("lib/b.rbc", &response["result"]["changes"][editor.uri("lib/b.rbc")]);
    assert!(editor.text("lib/b.rbc").contains("PRINT double()"), "{response}");
}
