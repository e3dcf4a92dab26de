//! What the server shows of one file.

use std::fs;

use serde_json::{Value, json};

use super::editor::Editor;
use crate::script::printed;
use crate::support::{Folder, project_path};

const AMBUSH: &str = "\
Tiger 20 20 0
Lynx 80 60 270
0 Lynx MOVE # south
1 Tiger STOP; SHOOT; TURN 90
2 Tiger SHOOT
PRINT y(Lynx)
9 Lynx STOP
END
";

const PROGRAM: &str = "\
# Fires so many *shots*,
# one a second. See [this](http://a.example).
DEF volley($tank, $shots) {
  REPEAT $shots {
    $tank SHOOT
    WAIT 1
  }
}
LET $shots = [
  many: 3
]
Fox 0 0 90
volley(Fox, $shots.many)
PRINT \"{$shots} of Fox at {x(Fox)}\"
END
";

fn strings<'a>(items: &'a Value, key: &str) -> Vec<&'a str> {
    items.as_array().unwrap().iter().map(|it| it[key].as_str().unwrap()).collect()
}

fn hover(editor: &mut Editor, cursor: &str) -> String {
    editor.ask("hover", cursor)["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

/// The text after the renaming, or why it is refused.
fn renamed(text: &str, cursor: &str, name: &str) -> String {
    let mut editor = Editor::with(text);
    let response = editor.respond("rename", "a.rbc", cursor, json!({ "newName": name }));
    if let Some(reason) = response["error"]["message"].as_str() {
        return reason.to_owned();
    }
    editor.apply("a.rbc", &response["result"]["changes"][editor.uri("a.rbc")]);
    editor.text("a.rbc").to_owned()
}

#[test]
fn diagnostics_follow_the_typing_and_a_fix_removes_its_own() {
    let mut editor = Editor::with(AMBUSH);
    assert_eq!(editor.diagnostics("a.rbc"), ["order_ignored STOP"]);
    editor.replace("a.rbc", "2 Tiger SHOOT", "2 Tigre SHOOT");
    assert_eq!(editor.diagnostics("a.rbc"), ["unknown_tank Tigre"]);
    let actions = editor.ask("codeAction", "|");
    assert_eq!(strings(&actions, "title"), ["Write `Tiger`", "Apply all safe fixes"]);
    editor.apply("a.rbc", &actions[0]["edit"]["changes"][editor.uri("a.rbc")]);
    assert_eq!(editor.text("a.rbc"), AMBUSH);
}

#[test]
fn the_menu_of_one_mistake_offers_to_fix_the_others_too() {
    let mut editor = Editor::with("PRNIT 1\nPRNIT 2\n");
    assert_eq!(strings(&editor.ask("codeAction", "|"), "kind"), ["quickfix"; 3]);
}

#[test]
fn a_completion_adds_no_blank_or_open_bracket() {
    for (typed, completed) in [("BATTL", "BATTLE"), ("PRINT rando", "random")] {
        let items = Editor::with(typed).ask("completion", &format!("{typed}|"))["items"].take();
        assert_eq!(items[0]["textEdit"]["newText"], completed);
    }
}

#[test]
fn fix_all_and_formatting_keep_the_line_ends() {
    let mut editor = Editor::with("A 0 0 0\r\nA   SHOTO\r\n\r\n\r\nwait 1\r\nPRNIT x(A)");
    let actions =
        editor.respond("codeAction", "a.rbc", "|", json!({ "context": { "only": ["source"] } }));
    assert_eq!(strings(&actions["result"], "kind"), ["source.fixAll"]);
    assert_eq!(editor.ask("formatting", "|"), Value::Null);
    editor.apply("a.rbc", &actions["result"][0]["edit"]["changes"][editor.uri("a.rbc")]);
    let edits = editor.ask("formatting", "|");
    editor.apply("a.rbc", &edits);
    assert_eq!(editor.text("a.rbc").trim_end(), "A 0 0 0\r\nA SHOOT\r\n\r\nWAIT 1\r\nPRINT x(A)");
}

#[test]
fn hints_tell_what_each_order_does() {
    insta::assert_snapshot!(Editor::with(AMBUSH).hinted("a.rbc"), @r"
    0 Lynx MOVE «0 s: moves down from (80, 60)» # south
    1 Tiger STOP; SHOOT; TURN 90 «1 s: a shot is fired right from (20, 20), and hits Lynx at 4 s»
    2 Tiger SHOOT «2 s: a shot is fired up from (20, 20), and misses»
    PRINT y(Lynx) «prints 40»
    9 Lynx STOP «9 s: ignored, because the tank is destroyed»
    END «result: Tiger»
    ");
}

#[test]
fn hints_cover_loops_messages_and_counted_cases() {
    let script = "START\n\nMJQQT\n\nBTWQI\nEND\n2 1\n1 rock 2 paper\nREPEAT 2 {\nA 0 0 90\nB 0 40 0\nA SHOOT\nEND QUIET\n}";
    insta::assert_snapshot!(Editor::with(script).hinted("a.rbc"), @r"
    MJQQT «HELLO»
    BTWQI «WORLD»
    2 1 «result: 0.000, 1.000»
    A SHOOT «2 times, first 0 s: a shot is fired up from (0, 0); 2 hits in all, the first on B at 2 s»
    END QUIET «2 times, first result: A»
    ");
}

#[test]
fn positions_are_right_in_both_encodings() {
    let script = "\u{feff}𠀀坦 0 0 90\r\n𠀀坦　ＳＨＯＯＴ # 😀\rPRINT \"😀{x(𠀀坦)}\" + $𠀀\n";
    for encoding in ["utf-16", "utf-8"] {
        let mut editor = Editor::start(Folder::new(), encoding);
        editor.open("a.rbc", script);
        assert_eq!(editor.diagnostics("a.rbc"), ["unknown_variable $𠀀"]);
        assert!(
            editor
                .hinted("a.rbc")
                .contains("ＳＨＯＯＴ «0 s: a shot is fired up from (0, 0)» # 😀")
        );
        let response = editor.respond("rename", "a.rbc", "x(𠀀|坦", json!({ "newName": "克" }));
        editor.apply("a.rbc", &response["result"]["changes"][editor.uri("a.rbc")]);
        assert_eq!(editor.text("a.rbc"), script.replace("𠀀坦", "克"));
    }
}

#[test]
fn hover_tells_of_tanks_functions_variables_and_keywords() {
    let mut editor = Editor::with(AMBUSH);
    let state = "```rbc\nLynx 80 60 270\n```\n\nat 2 s, Lynx is at (80, 40), moving down";
    assert_eq!(hover(&mut editor, "y(Ly|nx)"), state);
    assert!(hover(&mut editor, "9 L|ynx").ends_with("at 9 s, Lynx is destroyed"));
    assert!(
        hover(&mut editor, "TU|RN")
            .starts_with("```rbc\n[time] tank TURN angle\n```\n\nturns left")
    );
    assert_eq!(
        hover(&mut editor, "|y(Lynx)"),
        "```rbc\ny(tank)\n```\n\nthe y coordinate of a living tank"
    );
    assert_eq!(hover(&mut editor, "sou|th"), "");
    let mut editor = Editor::with(PROGRAM);
    let comment = "Fires so many \\*shots\\*,\none a second. See \\[this\\](http://a.example).";
    assert_eq!(
        hover(&mut editor, "vol|ley(Fox"),
        format!("```rbc\nDEF volley($tank, $shots)\n```\n\n{comment}")
    );
    assert_eq!(hover(&mut editor, "Fox, |$shots"), "```rbc\nLET $shots = [\n```");
}

#[test]
fn completion_offers_what_the_text_has_declared() {
    for (typed, expected) in [
        ("3 F", &["Fox"][..]),
        ("Fox S", &["SHOOT", "STOP"]),
        ("vo", &["volley"]),
        ("PRINT $", &["$shots"]),
        ("PRINT $shots.", &["many"]),
        ("BOT Fox hun", &["hunter"]),
        ("FOR $i IN [1] {\nLET $j = 2\nPRINT $", &["$i", "$j", "$shots"]),
        ("END\nann rock bo paper\nann rock b", &["bo"]),
        ("END\nElk 0 0 0\nPRINT alive(", &["Elk"]),
    ] {
        let mut editor =
            Editor::with(&format!("{}{typed}", PROGRAM.strip_suffix("END\n").unwrap()));
        let offered = editor.ask("completion", &format!("\"\n{typed}|"));
        assert_eq!(strings(&offered["items"], "label"), expected, "{typed}");
    }
    let mut editor = Editor::with("START\nPR\nEND");
    assert_eq!(editor.ask("completion", "PR|")["items"], json!([]));
}

#[test]
fn a_signature_marks_the_argument_that_is_being_typed() {
    let mut editor = Editor::with(&format!("{PROGRAM}PRINT decode([1, 2], "));
    for (cursor, expected) in [
        ("volley(Fox, |", "$shots"),
        ("{x(|", "tank"),
        ("decode([1, |", "text"),
        ("2], |", "shift"),
    ] {
        let help = editor.ask("signatureHelp", cursor);
        let (signature, active) = (
            &help["signatures"][0],
            usize::try_from(help["activeParameter"].as_u64().unwrap()).unwrap(),
        );
        let [start, end]: [usize; 2] =
            serde_json::from_value(signature["parameters"][active]["label"].clone()).unwrap();
        assert_eq!(&signature["label"].as_str().unwrap()[start..end], expected);
    }
}

#[test]
fn a_name_leads_to_its_own_declaration_and_uses() {
    let lines = |found: Value| -> Vec<_> {
        let found = if let Value::Array(all) = found { all } else { vec![found] };
        found.iter().map(|it| it["range"]["start"]["line"].as_u64().unwrap()).collect()
    };
    let mut editor = Editor::with(PROGRAM);
    assert_eq!(lines(editor.ask("definition", "REPEAT $sh|ots")), [2]);
    assert_eq!(lines(editor.ask("references", "{$sh|ots}")), [8, 12, 13]);
    assert_eq!(lines(editor.ask("documentHighlight", "DEF vol|ley")), [2, 12]);
    let mut editor = Editor::with("1 1\nA 0 0 0\n0 A STOP\n1 1\nA 10 0 0\n1 A MOVE\n0 0");
    assert_eq!(lines(editor.ask("references", "1 |A MOVE")), [4, 5]);
}

#[test]
fn renaming_changes_only_what_is_meant() {
    let expected = PROGRAM.replace("Fox 0", "Elk 0").replace("(Fox", "(Elk");
    assert_eq!(renamed(PROGRAM, "F|ox 0", "Elk"), expected);
    let expected =
        PROGRAM.replace("$tank, $shots", "$tank, $n").replace("REPEAT $shots", "REPEAT $n");
    assert_eq!(renamed(PROGRAM, "REPEAT |$shots", "$n"), expected);
    let script = "DEF key($n) { RETURN -$n }\nPRINT key\nPRINT [key: sort([1], key)].key";
    let expected = "DEF down($n) { RETURN -$n }\nPRINT key\nPRINT [key: sort([1], down)].key";
    assert_eq!(renamed(script, "DEF k|ey", "down"), expected);
    for script in [
        "DEF go() { A MOVE }\nA 0 0 0\nEND\nA 0 0 0\nPRINT winner() == (\"A\")",
        "LET $hero = A\nA 0 0 0\n$hero STOP\nEND\nTEST \"t\" { EXPECT winner() == choose([A]) }",
        "IF TRUE {\nA 0 0 0\n}\nA MOVE\nPRINT x(( # a\nA\n))",
    ] {
        assert_eq!(renamed(script, "|A 0", "Q"), script.replace('A', "Q"));
    }
    let plain = "\nPRINT encode(\"A\", 1)\nPRINT [A]\nPRINT [Ax: 1][\"A\" + \"x\"]";
    assert_eq!(renamed(&format!("A 0 0 0{plain}"), "|A 0", "Q"), format!("Q 0 0 0{plain}"));
}

#[test]
fn no_renaming_changes_what_a_script_prints() {
    let mut renamings = 0;
    for name in ["club", "patrol", "primes", "tally"] {
        let script =
            fs::read_to_string(project_path(&format!("tests/suite/fixes/scripts/{name}.rbc")))
                .unwrap();
        let (mut editor, output) = (Editor::with(&script), printed(&script));
        let starts = script.match_indices([' ', '$', '\n', '(']).map(|(at, _)| at + 1);
        for start in starts.filter(|&at| script[at..].starts_with(char::is_alphabetic)) {
            let old = script[start..]
                .split(|it: char| !it.is_alphanumeric() && it != '_')
                .next()
                .unwrap();
            let (document, position) =
                (json!({ "uri": editor.uri("a.rbc") }), editor.position("a.rbc", start));
            let parameters =
                json!({ "textDocument": document, "position": position, "newName": "Zq" });
            let response = editor.request("textDocument/rename", parameters);
            if response["error"].is_null() {
                editor.apply("a.rbc", &response["result"]["changes"][editor.uri("a.rbc")]);
                assert_eq!(printed(editor.text("a.rbc")).replace("Zq", old), output, "{old}");
                editor.open("a.rbc", &script);
                renamings += 1;
            }
        }
    }
    assert!(renamings > 50, "{renamings}");
}

#[test]
fn full_width_lines_and_lines_in_brackets_are_read_as_the_parser_reads_them() {
    let mut editor =
        Editor::with("LET $long = [\n  end,\n  max(1, # one\n    2)\n]\nＰＲＩＮＴ　＄ｌｏ");
    assert_eq!(hover(&mut editor, "e|nd"), "");
    assert_eq!(editor.ask("signatureHelp", "|2)")["activeParameter"], 1);
    assert!(!strings(&editor.ask("completion", "|end")["items"], "label").contains(&"BATTLE"));
    assert!(hover(&mut editor, "Ｐ|Ｒ").contains("PRINT [value]"));
    let edit = editor.ask("completion", "ｌｏ|")["items"][0]["textEdit"].clone();
    assert_eq!(
        (editor.marked("a.rbc", &edit["range"]), &edit["newText"]),
        ("＄ｌｏ", &json!("$long"))
    );
}

#[test]
fn a_hint_tells_of_the_shot_that_hits() {
    let hinted = Editor::with("A 0 0 90\nB 100 0 0\nA SHOOT; TURN -90; SHOOT").hinted("a.rbc");
    assert!(hinted.contains("a shot is fired right from (0, 0), and hits B"), "{hinted}");
}

#[test]
fn renaming_is_refused_where_it_would_change_the_script() {
    for (cursor, name, reason) in [
        ("F|ox 0", "end", "is a reserved word"),
        ("F|ox 0", "rock", "is a reserved word"),
        ("F|ox 0", "two words", "is not a valid name"),
        ("DEF v|olley", "sort", "is already in use"),
        ("$t|ank,", "shots", "is already in use"),
        ("{|x(", "across", "the script's own"),
    ] {
        assert!(renamed(PROGRAM, cursor, name).contains(reason), "{cursor} {name}");
    }
    assert!(
        renamed("LET $a = 1\nPRINT ($a +* 2", "$|a =", "b").contains("line 2 may use the name too")
    );
    assert!(renamed("x 0 0 0\nPRINT [x: 1]", "|x 0", "b").contains("line 2 has a key `x`"));
    assert!(renamed("A 0 0 0\nPRINT winner() == Q", "|A 0", "Q").contains("in use"));
}

#[test]
fn the_outline_and_the_folds() {
    let mut editor = Editor::with(&format!("{PROGRAM}START\n{{\nEND\nTEST \"t\" {{\nPRINT 1\n}}"));
    let names =
        ["volley($tank, $shots)", "$shots", "case 1: battle", "case 2: message", "TEST \"t\""];
    assert_eq!(strings(&editor.ask("documentSymbol", "|"), "name"), names);
    let folds = editor.ask("foldingRange", "|");
    let folds: Vec<_> = folds
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{}-{}", it["startLine"], it["endLine"]))
        .collect();
    assert_eq!(folds, ["0-1", "2-6", "3-5", "8-9", "11-13", "15-16", "18-19"]);
}

#[test]
fn a_word_is_coloured_by_its_place() {
    let mut editor = Editor::with(
        "TEST 0 0 90\nTEST TURN abs(9) # é\nEND\nSTART\nIF 1\nEND\n1 1\nIF 0 0 0\n0 IF STOP",
    );
    let data: Vec<usize> =
        serde_json::from_value(editor.ask("semanticTokens/full", "|")["data"].clone()).unwrap();
    // The initials of keyword, action, function, variable, tank, number, string and comment.
    let classes: String =
        data.chunks(5).map(|it| "\n".repeat(it[0]) + &"kafvtnsc"[it[3]..=it[3]]).collect();
    assert_eq!(classes, "tnnn\ntafnc\nk\nk\ns\nk\nnn\ntnnn\nnta");
}

#[test]
fn a_bot_is_understood_as_one() {
    let mut editor = Editor::with("WHILE len(foes()) > 0 {\n  $me SHOOT\n  WAIT 1\n}\n");
    assert!(editor.diagnostics("a.rbc").is_empty());
    assert!(hover(&mut editor, "$m|e").contains("the bot's own tank"));
    editor.replace("a.rbc", "$me SHOOT", "$me SH");
    assert_eq!(strings(&editor.ask("completion", "SH|")["items"], "label"), ["SHOOT"]);
}

#[test]
fn a_long_run_is_given_up_at_first_and_finished_in_a_pause() {
    let mut editor =
        Editor::with("LET $n = 0\nREPEAT 250000 { $n += 1 }\nPRINT 1 / ($n - 250000)\nPRINT $nn");
    assert_eq!(editor.diagnostics("a.rbc"), ["unknown_variable $nn"]);
    assert_eq!(
        editor.diagnostics_when("a.rbc", |it| it.len() == 2)[0]["code"],
        "rbc::division_by_zero"
    );
    editor.replace("a.rbc", "REPEAT 250000", "WHILE TRUE");
    assert_eq!(
        editor.hinted("a.rbc"),
        "WHILE TRUE { $n += 1 } «the editor stops running the script here»\n"
    );
}
