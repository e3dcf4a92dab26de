//! Flags, exit statuses, JSON keys and diagnostic codes.

use serde_json::{Value, json};

use super::{RELEASES, copy_of, read, stored};
use crate::support::{Folder, RBC, json_lines, pipe};

/// Splits at blanks, except between single quotes.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('\'').enumerate();
    parts
        .flat_map(
            |(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .map(|word| if word == "RBC" { RBC } else { word })
        .collect()
}

/// Whether `new` has every key and value of `old`, apart from the wording of diagnostics.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            new.get(key).is_some_and(|new| match key.as_str() {
                "message" => new.is_string(),
                "help" => new.is_string() || new.is_null(),
                _ => extends(new, old),
            })
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

fn output_agrees(arguments: &[&str], new: &str, old: &str) -> bool {
    if !arguments.contains(&"json") {
        return new == old;
    }
    let (mut new, old) = (json_lines(new), json_lines(old));
    if arguments[0] == "check" {
        return old.iter().all(|old| new.iter().any(|new| extends(new, old)));
    }
    new.retain(|object| object["kind"] != "error");
    extends(&new.into(), &old.into())
}

/// Runs one command of `commands.txt`, which is given without its `$`.
fn assert_as_stored(folder: &Folder, entry: &str) {
    let (command, rest) = entry.split_once('\n').unwrap_or((entry, ""));
    let marked = |mark: char| {
        let lines = rest.lines().filter_map(move |line| line.strip_prefix(mark));
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line))
    };
    let [input, output]: [String; 2] =
        ['<', '>'].map(|mark| marked(mark).flat_map(|line| [line, "\n"]).collect());
    let arguments = words(command);
    let run = folder.pipe(&arguments, input);
    let shows = |text: &str| run.stdout.contains(text) || run.stderr.contains(text);
    assert!(
        run.status.to_string() == marked('?').next().unwrap_or("0")
            && (output.is_empty() || output_agrees(&arguments, &run.stdout, &output))
            && marked('~').all(shows)
            && !marked('!').any(shows),
        "${entry}\n{run:#?}"
    );
}

#[test]
fn commands_give_the_same_output_and_status() {
    for release in RELEASES {
        let folder = copy_of(release, "files");
        for entry in read(stored(release, "commands.txt")).split("\n$").skip(1) {
            assert_as_stored(&folder, entry);
        }
    }
}

#[test]
fn every_command_that_runs_scripts_heeds_the_shared_options() {
    const NEEDED: &str = "options.rbc --seed 7 --rounding half-up --encoding gbk";
    let folder = copy_of("1", "files");
    for command in ["", "run", "repl", "check", "test", "trace", "replay -o -", "export"] {
        let failed = i32::from(command != "repl"); // The prompt goes on after an error.
        for entry in [
            format!("{NEEDED} --max-steps 15 --color auto\n! error[rbc::\n! \x1b"),
            format!("{NEEDED} --max-steps 14 --color never\n~ step_limit\n! \x1b\n? {failed}"),
            format!("two_errors.rbc --max-errors 1\n~ off_grid\n! invalid_angle\n? {failed}"),
            format!("two_errors.rbc --max-errors 0 --color always\n~ off_grid\n~ \x1b\n? {failed}"),
        ] {
            assert_as_stored(&folder, &format!("{command} {entry}"));
        }
    }
}

#[test]
fn each_code_is_still_given_and_explained() {
    for release in RELEASES {
        let folder = copy_of(release, "files");
        for row in read(stored(release, "diagnostics.txt")).lines().skip(1) {
            let cells: Vec<_> = row.splitn(5, '|').map(str::trim).collect();
            let [code, severity, line, arguments, input] = cells[..] else { panic!("{row}") };
            let (code, line) = (format!("rbc::{code}"), line.parse::<u64>().unwrap());
            let wanted = json!({ "code": code, "severity": severity, "line": line });
            let command = format!("check --format json {arguments}");
            let run = folder.pipe(&words(&command), input.replace('⏎', "\n") + "\n");
            assert!(
                json_lines(&run.stdout).iter().any(|it| extends(it, &wanted)),
                "{row}\n{run:#?}"
            );
            assert_eq!(run.status, i32::from(severity == "error"), "{row}");
            assert!(folder.rbc(&["explain", &code]).output().contains(&code));
        }
    }
}

/// One input is too large to store, and the other is a key, which `terminal.rs` presses.
#[test]
fn the_codes_without_a_stored_input_remain() {
    let long_line = "PRINT 1 ".repeat(200_000);
    assert!(pipe(&["check"], long_line).complaint(1).contains("rbc::line_too_long"));
    for code in ["rbc::line_too_long", "rbc::interrupted"] {
        assert!(pipe(&["explain", code], "").output().contains(code));
    }
}
