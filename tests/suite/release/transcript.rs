//! Runs a stored list of commands. `tests/released/README.md` describes the format.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path};

use super::json::{check_output_agrees, json_output_agrees};
use super::{copy_of, read, stored};
use crate::support::{Folder, RBC};

/// Runs each command of the transcript, in one copy of the release's folder `inputs`.
pub(super) fn assert_transcript(release: &str, transcript: &str, inputs: &str) {
    let folder = copy_of(release, inputs);
    let text = read(stored(release, transcript));
    let commands: Vec<_> = text.split("\n$").skip(1).collect();
    assert!(!commands.is_empty(), "{transcript} has no commands");
    for command in commands {
        assert_as_stored(release, &folder, command);
    }
}

/// Runs one command, which is given without its `$` and with the lines that follow it.
pub(super) fn assert_as_stored(release: &str, folder: &Folder, entry: &str) {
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
            && has_lines_in_order(&run.stdout, marked('='))
            && marked('~').all(shows)
            && !marked('!').any(shows),
        "${entry}\n{run:#?}"
    );
    for file in marked('@') {
        match file.split_once(' ') {
            Some((written, expected)) => {
                let [written, expected] = [folder.path(written), stored(release, expected)];
                assert_eq!(escaped_bytes(&written), escaped_bytes(&expected), "${command}: {file}");
            }
            None => assert!(folder.path(file).is_file(), "${command} did not write {file}"),
        }
    }
}

/// Splits a command line at spaces, except between single quotes.
pub(super) fn words(command: &str) -> Vec<&str> {
    let parts = command.split('\'').enumerate();
    parts
        .flat_map(
            |(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .map(|word| if word == "RBC" { RBC } else { word })
        .collect()
}

fn output_agrees(arguments: &[&str], new: &str, old: &str) -> bool {
    match arguments {
        _ if !arguments.contains(&"json") => new == old,
        ["check", ..] => check_output_agrees(new, old),
        _ => json_output_agrees(new, old),
    }
}

/// Whether each pattern matches a line of the output that comes after the previous match.
fn has_lines_in_order<'a>(output: &str, mut patterns: impl Iterator<Item = &'a str>) -> bool {
    let mut lines = output
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .map(|line| line.replace(MAIN_SEPARATOR, "/"));
    patterns.all(|pattern| lines.any(|line| matches_pattern(&line, pattern)))
}

/// Whether the pattern, in which `*` stands for any text, matches the whole line.
fn matches_pattern(line: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return line == pattern };
    line.strip_prefix(start).is_some_and(|tail| {
        (0..=tail.len()).filter_map(|skip| tail.get(skip..)).any(|end| matches_pattern(end, rest))
    })
}

/// Reads a file in any encoding, in a form that is legible in a failed assertion.
fn escaped_bytes(path: &Path) -> String {
    fs::read(path).unwrap().escape_ascii().to_string()
}

#[test]
fn patterns_match_whole_lines_in_order() {
    let has = |patterns: &[&str]| {
        has_lines_in_order("  1  李明  2 to 3\n  2  ada\n", patterns.iter().copied())
    };
    assert!(has(&["1 * 2 * 3", "2 ada*"]));
    assert!(!has(&["2 ada", "1 *"]));
    assert!(!has(&["1 * 2"]));
    assert!(!has(&["ada"]));
}
