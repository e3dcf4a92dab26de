//! What the web page is told. `tests/browser/playground` tests the page itself.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use rbc::Playground;
use serde_json::{Value, json};

/// The answer to the last of the requests, and the text that they have printed.
fn ask(files: &[(&str, &[u8])], requests: &[Value]) -> (Value, String) {
    let printed = Rc::new(RefCell::new(String::new()));
    let text = printed.clone();
    let mut playground = Playground::new(move |passage| {
        let passage: Value = serde_json::from_str(passage).unwrap();
        let pieces = passage["pieces"].as_array().unwrap();
        text.borrow_mut().extend(pieces.iter().map(|piece| piece["text"].as_str().unwrap()));
    });
    for (name, bytes) in files {
        playground.set_file(name, Some(bytes.to_vec()));
    }
    let answers = requests.iter().map(|request| playground.answer(&request.to_string()).unwrap());
    let answer = answers.collect::<Vec<_>>().pop().unwrap();
    (serde_json::from_str(&answer).unwrap(), printed.take())
}

/// The summary and the details.
pub(crate) fn check(input: &str, output: &str) -> (String, String) {
    let request = json!({ "kind": "checkAnswer", "input": "in", "output": "out" });
    let (answer, details) =
        ask(&[("in", input.as_bytes()), ("out", output.as_bytes())], &[request]);
    (answer["summary"].as_str().unwrap().to_owned(), details)
}

#[test]
fn the_first_line_that_differs_leads_to_its_case() {
    let input = "2 1\n1 rock 2 paper\n2 1\n1 rock 2 rock\n0\n";
    for (output, summary, details) in [
        ("\u{feff}0.000 \r\n1.000\r\n\r\n-\r\n-", "is correct for 2 cases", ""),
        ("0.000\n0.000\n\n-\n-\n", "wrong for case 1, at line 1", "line 2 is `0.000`"),
        ("0.000\n1.000\n-\n-\n", "wrong for case 2, at line 3", "but should be empty"),
        ("0.000\n1.000\n\n-\n", "wrong for case 2, at line 3", "line 5 is missing"),
        ("0.000\n1.000\n\n-\n-\n7\n", "continues after the last case", "line 6 is `7`"),
    ] {
        let told = check(input, output);
        assert!(told.0.contains(summary) && told.1.contains(details), "{output:?}: {told:?}");
    }
}

#[test]
fn either_rounding_of_a_tie_is_right() {
    let input = format!("2 16\n1 paper 2 rock\n{}0\n", "1 rock 2 paper\n".repeat(15));
    assert_eq!(check(&input, "0.062\n0.938\n").0, "The output is correct for 1 case");
    let (summary, details) = check(&input, "0.063\n0.938\n");
    assert!(
        summary.contains("is correct") && details.contains("only in rounding ties"),
        "{details}"
    );
    assert!(check(&input, "0.063\n0.9\n").1.contains("line 2 is `0.9`"));
}

#[test]
fn a_malformed_input_is_explained_and_no_output_is_blamed() {
    let (summary, details) = check("1 1\nA 0 0 45\n0 A MOVE\n0 0\n", "B\n");
    assert_eq!(summary, "The input is malformed");
    assert!(details.contains("A 0 0 45") && !details.contains("your output"), "{details}");
}

#[test]
fn a_file_is_never_read_in_a_guessed_encoding() {
    let decode = |bytes: &[u8], encoding: Option<&str>| {
        ask(&[("a", bytes)], &[json!({ "kind": "decode", "file": "a", "encoding": encoding })]).0
    };
    assert_eq!(
        decode(b"\xff\xfeA\0", None),
        json!({ "text": "\u{feff}A", "encoding": "UTF-16LE" })
    );
    assert_eq!(
        decode(b"A\n# \xcc\xb9\xbf\xcb", Some("GBK")),
        json!({ "text": "A\n# 坦克", "encoding": "GBK" })
    );
    let refusal = decode(b"A\n# \xcc\xb9\xbf\xcb", None);
    assert_eq!(refusal["reason"], "line 2 is not valid UTF-8");
    assert_eq!(refusal["readings"][0]["sample"], "坦克");
}

#[test]
fn an_included_file_is_checked_as_a_part_of_its_includer() {
    let files: [(_, &[u8]); 2] =
        [("a/main.rbc", b"LET $n = 1\ninclude \"../part.rbc\""), ("part.rbc", b"PRINT $n + $m")];
    let (answer, _) = ask(&files, &[json!({ "kind": "diagnose", "file": "part.rbc" })]);
    let [error] = &answer["diagnostics"].as_array().unwrap()[..] else { panic!("{answer}") };
    assert!(error["message"].as_str().unwrap().contains("$m"), "{error}");
}

#[test]
fn each_manoeuvre_is_entered_as_the_line_that_one_would_type() {
    let duel = "DUEL\nPlayer 60 60 90\nFoe 0 0 0\nBOT Foe sitter";
    let steps = [
        ("shoot", "right", "TURN -90; SHOOT; WAIT"),
        ("drive", "right", "MOVE; WAIT"),
        ("shoot", "up", "TURN 90; SHOOT; TURN -90; WAIT"),
        ("drive", "left", "TURN 180; WAIT"),
        ("stop", "", "STOP; WAIT"),
    ];
    let mut requests = vec![json!({ "kind": "wait" }), json!({ "kind": "enter", "text": duel })];
    requests.extend(steps.map(|(kind, way, _)| json!({ "kind": kind, "way": way })));
    let (_, transcript) = ask(&[], &requests);
    assert!(transcript.starts_with("rbc> DUEL"), "{transcript}");
    for (second, (_, _, line)) in steps.iter().enumerate() {
        assert!(transcript.contains(&format!("battle t={second}> {line}\n")), "{transcript}");
    }
}

#[test]
fn output_past_the_limit_is_cut_between_characters() {
    let script = "LET $t = \"坦\"\nREPEAT 20 { $t += $t }\nPRINT $t\nPRINT never";
    let (answer, output) =
        ask(&[("a", script.as_bytes())], &[json!({ "kind": "run", "file": "a" })]);
    assert_eq!(answer["isFine"], false);
    assert_eq!(
        output.trim_start_matches('坦'),
        "… the page shows no more than 20,000 lines or 1 MiB\n"
    );
}

#[test]
fn a_request_of_no_known_shape_is_refused() {
    for request in ["", "{}", r#"{"kind":"run"}"#, r#"{"kind":"hover","file":"a"}"#] {
        assert!(Playground::new(|_| ()).answer(request).is_err(), "{request}");
    }
}

fn enter(lines: &[&str]) -> Vec<Value> {
    lines.iter().map(|text| json!({ "kind": "enter", "text": text })).collect()
}

#[test]
fn a_mistake_in_an_included_file_stands_at_the_include() {
    let files: [(_, &[u8]); 2] = [("a", b"PRINT 1\nINCLUDE \"b\""), ("b", b"PRINT 1 / 0")];
    let (answer, _) = ask(&files, &[json!({ "kind": "diagnose", "file": "a" })]);
    let error = &answer["diagnostics"][0];
    assert_eq!(error["range"]["start"]["line"], 1);
    assert!(error["message"].as_str().unwrap().starts_with("b:1: "), "{error}");
}

#[test]
fn a_script_needs_what_it_reads_or_names_and_no_namesake() {
    let script =
        b"LET $n = part\nINCLUDE \"{$n}.rbc\"\nPRINT 1 / 0\nA 0 0 0\nBOT A \"../b/mine.rbc\"";
    let others = ["a/part.rbc", "b/mine.rbc", "c/mine.rbc"].map(|name| (name, &b"# empty"[..]));
    let files = [&[("a/main.rbc", &script[..])], &others[..]].concat();
    let (answer, _) = ask(&files, &[json!({ "kind": "needs", "file": "a/main.rbc" })]);
    let needed: Vec<PathBuf> = serde_json::from_value(answer).unwrap();
    assert_eq!(needed, ["a/main.rbc", "a/part.rbc", "b/mine.rbc"].map(PathBuf::from));
}

#[test]
fn a_saved_duel_spares_its_bot_and_finds_it_from_another_folder() {
    let files: [(_, &[u8]); 1] = [("b.rbc", b"$me STOP")];
    let (answer, shown) = ask(&files, &enter(&[":fight b.rbc", ":save! ./b.rbc"]));
    assert!(answer["written"] == json!([]) && shown.contains("reads that file"), "{shown}");
    let (answer, _) = ask(&files, &enter(&[":fight b.rbc", ":save sub/duel.rbc"]));
    assert!(answer["written"][0]["text"].as_str().unwrap().contains("\"../b.rbc\""), "{answer}");
}

#[test]
fn a_duel_that_the_centre_decides_has_one_verdict() {
    let lines = ["DUEL\nPlayer 60 60 90\nFoe 0 0 0\nBOT Foe sitter", "END"];
    let (_, shown) = ask(&[], &enter(&lines));
    assert!(shown.contains("you win: both survive") && !shown.contains("NO WINNER!"), "{shown}");
}

#[test]
fn tests_are_listed_with_the_reasons_of_those_that_fail() {
    let script = b"TEST \"one\" { EXPECT FALSE, \"too bad\" }\nTEST \"two\" { EXPECT TRUE }";
    let (answer, _) = ask(&[("a", script)], &[json!({ "kind": "run", "file": "a" })]);
    let points = json!([
        { "isFine": false, "name": "one", "detail": "expectation failed: too bad" },
        { "isFine": true, "name": "two", "detail": "" },
    ]);
    assert_eq!(answer["points"], points);
}

#[test]
fn a_bot_with_a_mistake_plays_no_game_and_help_names_no_flag() {
    let (answer, shown) = ask(&[("a", b"$me TURN $way")], &[json!({ "kind": "run", "file": "a" })]);
    assert_eq!((&answer["summary"], &answer["battles"]), (&json!("1 error"), &json!([])));
    assert!(shown.contains("LET $way") && !shown.contains("--set"), "{shown}");
}

#[test]
fn a_task_that_is_run_alone_says_how_to_choose_an_answer() {
    let task = b"Pupil 0 0 0\nBOT Pupil $answer\nEND";
    let (_, shown) = ask(&[("a", task)], &[json!({ "kind": "run", "file": "a" })]);
    assert!(shown.contains("write a bot in another file") && !shown.contains("--set"), "{shown}");
}
