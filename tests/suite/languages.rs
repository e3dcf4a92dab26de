//! English and Chinese: how one is chosen, what follows it, and what a Chinese keyboard types.

use std::fs;

use rbc::{Language, Options};
use regex::Regex;
use serde_json::Value;

use crate::script::{errors, prints};
use crate::support::{Folder, finish, json_lines, pipe, project_path};

fn has_chinese(text: &str) -> bool {
    text.chars().any(|it| ('\u{4e00}'..='\u{9fff}').contains(&it))
}

/// Three English words in a row, outside code and the examples of commands.
fn english_in(text: &str) -> Option<String> {
    let code = Regex::new(r"(?m)`[^`]*`|\brbc [ -~]*|^ *(\d+ │|-|\+).*|^\w.*> .*").unwrap();
    let prose = Regex::new(r"\b[a-z]+ (the|is|are|not|of|has|to|with|for|and) [a-z]+").unwrap();
    prose.find(&code.replace_all(text, "·")).map(|found| found.as_str().to_owned())
}

/// The JSON without its sentences.
fn without_prose(value: &Value) -> Value {
    let is_prose = |key: &str| ["message", "help", "summary", "reason", "details"].contains(&key);
    match value {
        Value::Object(object) => {
            let keep = |(key, value): (&String, _)| {
                (key.clone(), if is_prose(key) { Value::Null } else { without_prose(value) })
            };
            object.iter().map(keep).collect()
        }
        Value::Array(items) => items.iter().map(without_prose).collect(),
        _ => value.clone(),
    }
}

#[test]
fn the_flag_comes_before_the_variable_and_the_variable_before_the_system() {
    for (flags, variables, is_chinese) in [
        (&[][..], &[("LANG", "zh_CN.UTF-8")][..], true),
        (&[], &[("LANG", "zh_CN.GBK"), ("LC_MESSAGES", "C")], false),
        (&[], &[("LC_MESSAGES", "en_US"), ("LC_ALL", "zh_TW.UTF-8")], true),
        (&[], &[("LC_ALL", ""), ("LANG", "zh_CN.UTF-8")], true),
        (&[], &[("LANG", "fr_FR.UTF-8")], false),
        (&[], &[("LC_ALL", "zh_CN.UTF-8"), ("RBC_LANG", "en")], false),
        (&["--lang", "zh"], &[("RBC_LANG", "en")], true),
        (&["--lang=en"], &[("RBC_LANG", "zh")], false),
    ] {
        let folder = Folder::new();
        let mut command = folder.command(&[&["-e", "PRNT 1"], flags].concat());
        for name in ["RBC_LANG", "LC_ALL", "LC_MESSAGES", "LANG"] {
            command.env_remove(name);
        }
        let complaint = finish(command.envs(variables.iter().copied()), b"").complaint(1);
        assert_eq!(has_chinese(&complaint), is_chinese, "{flags:?} {variables:?}");
    }
}

#[test]
fn every_mistake_is_explained_in_chinese_with_the_same_code_place_and_fix() {
    let (folder, mistakes) = (Folder::new(), project_path("tests/mistakes"));
    let check = |language, format| {
        folder.rbc(&["check", mistakes.to_str().unwrap(), "--lang", language, "--format", format])
    };
    let [english, chinese] = ["en", "zh"].map(|it| json_lines(&check(it, "json").stdout));
    assert!(chinese.len() > 30);
    assert_eq!(without_prose(&english.into()), without_prose(&chinese.clone().into()));
    assert!(chinese.iter().all(|it| has_chinese(it["message"].as_str().unwrap())));
    assert_eq!(english_in(&check("zh", "text").stderr), None);
    assert!(check("zh", "short").stdout.contains(": error[rbc::unknown_tank]: "));
}

#[test]
fn what_a_program_reads_is_the_same_in_both_languages() {
    let folder = Folder::new()
        .with("tour.rbc", fs::read(project_path("scripts/tour.rbc")).unwrap())
        .with("draw.rbc", "A 0 0 0\nB 50 50 0\n");
    for command in [
        "run tour.rbc draw.rbc",
        "run tour.rbc --format json",
        "export tour.rbc",
        "gen battle --cases 2",
        "league battle hunter sitter --format csv",
        "league battle hunter sitter --format json",
    ] {
        let [english, chinese] = ["en", "zh"].map(|language| {
            folder.rbc(&command.split(' ').chain(["--lang", language]).collect::<Vec<_>>()).stdout
        });
        assert!(!english.is_empty() && english == chinese, "{command}");
    }
}

#[test]
fn no_command_shows_an_english_sentence_in_chinese() {
    let folder = Folder::new().with("a.rbc", "A 0 0 90\nB 0 40 0\nB MOVE\nA SHOOT\n");
    let typed =
        ":help\n:help commands\n:help functions\n:fight\nMOVE; WAIT\n:status\n:undo 9\nEND\n";
    let commands =
        "run repl trace replay check fmt test explain stress gen export grade bots league";
    let helps = commands.split(' ').map(|name| format!("{name} --help"));
    let others = [
        "--help",
        "trace a.rbc",
        "replay a.rbc -o a.html",
        "test",
        "explain",
        "explain 2729",
        "explain step_limit",
        "bots",
        "league battle hunter sitter",
        "gen rps -o data --files 2",
        "stress battle",
        "chek",
        "--sed 1",
        "run missing.rbc",
        "repl",
    ];
    for command in helps.chain(others.map(String::from)) {
        let arguments: Vec<_> = command.split(' ').chain(["--lang", "zh"]).collect();
        let run = folder.pipe(&arguments, if command == "repl" { typed } else { "" });
        let shown = run.stdout + &run.stderr;
        assert!(has_chinese(&shown), "{command}: {shown}");
        assert_eq!(english_in(&shown), None, "{command}: {shown}");
    }
}

#[test]
fn the_prompt_changes_its_language_and_takes_chinese_words() {
    let typed = "甲 0 0 90\n:lang zh\n右转；前进；等待\n开炮\n撤销\n:list\n退出\nPRINT 12345\n";
    let shown = pipe(&["repl"], typed).stdout;
    let (before, after) = shown.split_once(":lang zh").unwrap();
    assert!(before.contains("甲 starts at") && english_in(after).is_none(), "{shown}");
    let (_, listed) = after.split_once(":list").unwrap();
    assert!(listed.contains("甲 TURN -90") && listed.contains("WAIT 1"), "{shown}");
    assert!(!listed.contains("SHOOT") && !listed.contains("12345"), "{shown}");
}

#[test]
fn the_library_speaks_english_unless_it_is_told_otherwise() {
    let message =
        |options: Options| rbc::run("A SHOOT", &options).diagnostics()[0].message().to_owned();
    let chinese = Options::new().language(Language::Chinese);
    assert!(has_chinese(&message(chinese)) && !has_chinese(&message(Options::default())));
}

#[test]
fn a_problem_has_a_statement_under_each_of_its_names() {
    for names in [
        ["message", "caesar", "1298"],
        ["tournament", "RPS", "2654"],
        ["battle", "robocode", "2729"],
    ] {
        let [statement, others @ ..] = names.map(|name| pipe(&["explain", name], "").output());
        assert!(statement.contains("Sample output:") && others.iter().all(|it| *it == statement));
        let [input, others @ ..] = names.map(|name| pipe(&["gen", name], "").output());
        assert!(others.iter().all(|it| *it == input), "{names:?}");
    }
}

#[test]
fn a_turn_with_two_directions_or_a_computed_angle_is_not_guessed() {
    for order in ["甲 右转 -90", "甲 左转 -90", "甲 右转 90+90"] {
        let script = format!("甲 0 0 0\n{order}\n");
        let fixed = pipe(&["check", "--fix"], &script);
        assert_eq!((fixed.status, &fixed.stdout), (1, &script));
        assert!(pipe(&["repl"], script).stderr.contains("error"), "{order}");
    }
}

#[test]
fn at_the_prompt_a_chinese_action_in_an_expression_stays_a_string() {
    let typed = "甲 0 0 0\nLET $x = 停止\nIF FALSE {\n} ELSE IF $x == 停止 {\nPRINT 6 * 7\n}\n";
    assert!(pipe(&["repl"], typed).stdout.contains("\n42\n"));
}

prints! {
    a_double_dash_is_one_minus: "甲 0 0 0\n甲 TURN ——90\nPRINT facing(甲)" => "270\n甲\n";
    chinese_punctuation_is_read_as_ascii:
        "LET ￥p ＝ 【x： 【4，5】】\nPRINT ￥p。x【—1】" => "5\n";
    a_full_width_semicolon_joins_actions: "甲 0 0 0\n乙 0 40 0\n甲 TURN 90；SHOOT" => "甲\n";
}

#[test]
fn chinese_words_and_missing_spaces_are_fixed() {
    for (typed, fixed) in [
        ("老虎 射击", "老虎 SHOOT"),
        ("2 老虎 左转；前进", "2 老虎 TURN 90；MOVE"),
        ("老虎 右转 180 度", "老虎 TURN -180"),
        ("老虎 转向 -90", "老虎 TURN -90"),
        ("等待", "WAIT 1"),
        ("等待 2 秒", "WAIT 2"),
        ("等待3秒", "WAIT 3"),
        ("老虎停止", "老虎 STOP"),
        ("老虎SHOOT", "老虎 SHOOT"),
        ("4老虎 MOVE", "4 老虎 MOVE"),
        ("PRINT “你好”", "PRINT \"你好\""),
        ("END\n1 布 2 剪子", "END\n1 paper 2 scissors"),
    ] {
        let run = pipe(&["check", "--fix"], format!("老虎 0 0 0\n{typed}\n"));
        assert_eq!((run.status, run.stdout), (0, format!("老虎 0 0 0\n{fixed}\n")));
    }
}

#[test]
fn a_beginners_slip_gets_one_error_that_says_what_to_write() {
    for (name, script, advice) in [
        ("a.rbc", "PRINT \"total: \" + 1", "\"total: {1}\""),
        ("a.rbc", "PRINT frobnicate(1)", ":help functions"),
        ("a.py", "import sys\nfor line in sys.stdin:\n    print(line)\n", "rbc stress"),
    ] {
        let run = Folder::new().with(name, script).rbc(&["check", name]);
        assert!(run.stderr.contains(advice), "{run:#?}");
        assert_eq!(run.stderr.lines().filter(|line| line.starts_with("error")).count(), 1);
    }
    assert_eq!(errors("PRINT sort([], nosuch)"), ["1 unknown_function"]);
    let bot = pipe(&["run"], "$me MOVE\nWAIT 1\n$me SHOOT\n").complaint(1);
    assert_eq!(bot.matches("error[").count(), 1, "{bot}");
}
