//! Wrong usage of `gen` and `stress`.

use super::{PLANTED, stress};
use crate::support::Folder;

#[test]
fn more_messages_than_the_contest_allows() {
    assert_eq!(
        Folder::new().rbc(&["gen", "message", "--cases", "101"]).complaint(2),
        "error: the contest allows at most 100 cases in a file, not 101\n \
         help: for more, make several files with different seeds\n"
    );
}

#[test]
fn bad_arguments_are_named() {
    for (arguments, complaint) in [
        ("gen battle --cases 0", "expected a whole number, 1 or more"),
        ("gen battle --cases -1", "expected a whole number, 1 or more"),
        ("gen battles", "did you mean `battle`?"),
        ("stress battle", "<SOURCE>"),
        ("stress battle ./a.out", "cannot read `./a.out`"),
        ("stress battle --sanitize ./a.out", "`--sanitize` needs a source"),
        ("stress battle --seconds -1 -- a", "expected a number of seconds"),
        ("stress battle --seconds 1e99 -- a", "expected a number of seconds"),
        ("stress battle --timeout 0 -- a", "expected a number of seconds"),
        ("stress battle --timeout NaN -- a", "expected a number of seconds"),
    ] {
        let stderr = Folder::new().rbc(&arguments.split(' ').collect::<Vec<_>>()).complaint(2);
        assert!(stderr.contains(complaint), "{arguments}: {stderr}");
    }
}

#[test]
#[cfg(unix)]
fn a_command_that_cannot_be_started() {
    let folder = Folder::new()
        .with("solution.cpp", "")
        .with("bin/crlf", "#!/bin/sh\r\n")
        .with("bin/env", "#!/usr/bin/env sh\r\n")
        .with("bin/unknown", "#!/usr/bin/env no-such-tool\n")
        .with("bin/bare", "#!sh\n")
        .with("bin/options", "#!/usr/bin/env -S -u HOME sh\n")
        .with("bin/lost", "#! /no/such/shell -e\n");
    folder.shell("chmod +x bin/*").output();
    for (command, complaint) in [
        ("./missing", "no such file or directory\n"),
        ("solution.cpp", "help: for the file in this folder, write `./solution.cpp`\n"),
        ("./solution.cpp", "permission denied\n help: compile a source file first"),
        ("bin", "it is a folder"),
        ("./bin", "it is a folder"),
        ("bin/crlf", "its `#!` line ends in CRLF"),
        ("bin/env", "its `#!` line ends in CRLF"),
        ("bin/bare", "its `#!` line names `sh`"),
        ("bin/lost", "its `#!` line names `/no/such/shell`"),
        ("bin/unknown", "its `#!` line names `no-such-tool`"),
        ("python3 a.py", "help: the command is not run by a shell"),
    ] {
        let stderr = stress(&folder, "battle", &[], &[command]).complaint(2);
        assert!(stderr.starts_with(&format!("error: cannot run `{command}`: ")), "{stderr}");
        assert!(stderr.contains(complaint), "{stderr}");
    }
    assert_eq!(stress(&folder, "message", &[], &["bin/options"]).status, 1);
}

#[test]
fn a_finding_that_cannot_be_saved_is_still_shown() {
    let command = [&PLANTED, "message", "NoWrapAround"];
    let run = stress(&Folder::new(), "message", &["--save", "no/such.in"], &command);
    assert!(run.stdout.contains("input:\nSTART\nA\nEND\n"), "{run:#?}");
    assert!(run.complaint(2).starts_with("error: cannot write `no/such.in`: "));
}
