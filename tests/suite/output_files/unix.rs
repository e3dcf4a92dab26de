//! Redirections, symbolic links, owners and permissions.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use super::{PAGE, is_page, with_battle};
use crate::support::Folder;

#[test]
fn a_script_is_not_replaced_under_another_name() {
    let folder = with_battle();
    for command in [
        "rbc replay - -o a.rbc <a.rbc",
        "rbc replay /dev/stdin -o a.rbc <a.rbc",
        "ln -s a.rbc soft && rbc replay soft -o a.rbc",
    ] {
        assert!(folder.shell(command).complaint(2).contains(" overwrite"), "{command}");
        assert_eq!(folder.read("a.rbc"), "A 0 0 0\n");
    }
}

#[test]
fn output_is_not_added_to_a_file_that_the_run_reads() {
    let folder = with_battle().with("b.rbc", "INCLUDE \"a.rbc\"").with("c.rbc", "PRINT 1");
    for (command, status) in [
        ("export a.rbc", 2),
        ("export - <a.rbc", 2),
        ("export b.rbc", 1),
        ("replay a.rbc -o -", 2),
        ("replay a.rbc -o /dev/stdout", 2),
        ("trace a.rbc", 2),
        ("run c.rbc a.rbc", 2),
        ("fmt - <a.rbc", 2),
        ("check --fix <a.rbc", 2),
        ("repl <a.rbc", 2),
    ] {
        let complaint = folder.shell(&format!("rbc {command} >>a.rbc")).complaint(status);
        assert!(complaint.contains("standard output is redirected"), "{command}: {complaint}");
        assert_eq!(folder.read("a.rbc"), "A 0 0 0\n", "{command}");
    }
    assert!(folder.shell("rbc export a.rbc >a.rbc").complaint(2).contains("is redirected"));
}

#[test]
fn a_script_that_the_run_does_not_read_is_spared_too() {
    let folder = with_battle().with("b.RBC", "PRINT 1").with("c.in", "0\n").with("empty.rbc", "");
    symlink("b.RBC", folder.path("link")).unwrap();
    for (command, name) in
        [("replay", "b.RBC"), ("replay", "c.in"), ("replay", "link"), ("export", "b.RBC")]
    {
        let complaint = folder.rbc(&[command, "a.rbc", "-o", name]).complaint(2);
        assert!(complaint.contains("which rbc will not overwrite"), "{complaint}");
    }
    assert_eq!([folder.read("b.RBC"), folder.read("c.in")], ["PRINT 1", "0\n"]);
    for name in ["empty.rbc", "new.rbc", "new.rbc"] {
        folder.rbc(&["replay", "a.rbc", "-o", name]).complaint(0);
        assert!(is_page(&folder.read(name)));
    }
}

#[test]
fn a_solution_is_not_replaced_or_even_run() {
    let solution = "#!/bin/sh\n: >ran\n";
    let folder = Folder::new().with("bin/mine", solution);
    folder.shell("chmod +x bin/mine && ln bin/mine link").output();
    for command in
        ["bin/mine", "mine", "env mine", "sh link", "sh -c 'sh<link|cat'", "true --file=link"]
    {
        let run =
            folder.shell(&format!("PATH=bin:$PATH rbc stress battle --save bin/mine -- {command}"));
        assert!(run.complaint(2).contains("`bin/mine` is a program"), "{command}");
        assert_eq!(folder.read("bin/mine"), solution);
        assert!(!folder.path("ran").exists());
    }
}

#[test]
fn an_open_descriptor_is_written_through() {
    for output in ["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log"] {
        let folder = with_battle().with("log", "earlier\n");
        assert_eq!(folder.shell(&format!("rbc replay a.rbc -o {output}")).status, 0);
        assert!(folder.read("log").to_lowercase().starts_with(&format!("earlier\n{PAGE}")));
    }
    let folder = Folder::new();
    folder.shell("rbc stress message --save /dev/stdout -- true >log").complaint(1);
    assert!(folder.read("log").starts_with("START\nA\nEND\nENDOFINPUT\nwrong answer"));
}

#[test]
fn links_lead_to_the_new_contents() {
    let folder = with_battle().with("short", "old").with("long", "old".repeat(100_000));
    fs::create_dir(folder.path("links")).unwrap();
    symlink("../new", folder.path("links/dangling")).unwrap();
    fs::hard_link(folder.path("short"), folder.path("links/short")).unwrap();
    fs::hard_link(folder.path("long"), folder.path("links/long")).unwrap();
    for (link, target) in
        [("links/dangling", "new"), ("links/short", "short"), ("links/long", "long")]
    {
        folder.rbc(&["replay", "a.rbc", "-o", link]).complaint(0);
        assert!(is_page(&folder.read(target)), "{link}");
    }
    assert!(folder.path("links/dangling").is_symlink());
}

#[test]
fn the_owner_and_permissions_stay() {
    let folder = with_battle().with("mine", "old").with("theirs", "old");
    // Only root may give a file away.
    _ = chown(folder.path("theirs"), Some(4321), Some(4321));
    for name in ["mine", "theirs"] {
        fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o626)).unwrap();
        let attributes =
            || fs::metadata(folder.path(name)).map(|it| (it.uid(), it.mode())).unwrap();
        let before = attributes();
        folder.rbc(&["replay", "a.rbc", "-o", name]).complaint(0);
        assert_eq!(attributes(), before);
        assert!(is_page(&folder.read(name)));
    }
}

#[test]
fn it_is_the_file_that_must_be_writable_and_not_its_folder() {
    let folder = with_battle().with("locked/page", "old").with("open/page", "old");
    folder
        .shell("chmod 666 locked/page; chmod 555 locked; chmod 444 open/page; chmod 777 open")
        .output();
    let written = folder.rbc_unprivileged(&["replay", "a.rbc", "-o", "locked/page"]);
    folder.shell("chmod 755 locked").output();
    written.complaint(0);
    assert!(is_page(&folder.read("locked/page")));
    let refused = folder.rbc_unprivileged(&["replay", "a.rbc", "-o", "open/page"]);
    assert!(refused.complaint(2).contains("permission denied"));
    assert_eq!(folder.read("open/page"), "old");
}

#[test]
fn a_write_that_fails_halfway_leaves_everything_as_it_was() {
    let long = "old".repeat(100_000);
    let folder = with_battle().with("plain", "old").with("short", "old").with("long", &long);
    let listing = folder.shell("ln short link1; ln long link2; ls -A").output();
    for name in ["new", "plain", "short", "long"] {
        let run = folder.shell(&format!("ulimit -f 8; rbc replay a.rbc -o {name}"));
        assert!(run.complaint(2).contains("file too large"), "{name}");
    }
    assert_eq!(["plain", "short", "long"].map(|name| folder.read(name)), ["old", "old", &long]);
    assert_eq!(folder.shell("ls -A").output(), listing);
}

#[test]
fn a_signal_during_a_write_leaves_the_old_file_or_the_new_one() {
    use rustix::process::{Pid, Signal, kill_process};
    let [old, new] = ["PRINT      1\n", "PRINT 1\n"].map(|line| line.repeat(50));
    let names: Vec<_> = (0..200).map(|number| format!("{number:03}.rbc")).collect();
    for (signal, is_linked) in [(Signal::INT, true), (Signal::INT, false), (Signal::TERM, false)] {
        let folder = names.iter().fold(Folder::new(), |folder, name| folder.with(name, &old));
        for name in names.iter().filter(|_| is_linked) {
            fs::hard_link(folder.path(name), folder.path(&format!("{name}.link"))).unwrap();
        }
        let count = || fs::read_dir(folder.path("")).unwrap().count();
        let (files, mut rbc) = (count(), folder.command(&["fmt", "."]).spawn().unwrap());
        // The signal is sent once a write is seen under way, or else once one has been done.
        while count() == files && folder.read(&names[20]) == old {}
        kill_process(Pid::from_child(&rbc), signal).unwrap();
        rbc.wait().unwrap();
        assert_eq!(count(), files, "a temporary file was left");
        assert!(names.iter().all(|name| [&old, &new].contains(&&folder.read(name))));
    }
}
