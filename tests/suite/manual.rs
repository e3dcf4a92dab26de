//! The examples in `scripts/`, the README and the docs do what they say.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Finished, Folder, RBC, finish, has_tool, language_of, project_path};

/// A fenced block: the words after its opening fence, and its lines.
pub(crate) struct Fence {
    pub(crate) info: String,
    pub(crate) body: String,
}

pub(crate) fn fences(page: &str) -> Vec<Fence> {
    let blocks = page.split("\n```").skip(1).step_by(2);
    let fences = blocks.map(|block| block.split_once('\n').unwrap_or((block, "")));
    fences.map(|(info, body)| Fence { info: info.to_owned(), body: format!("{body}\n") }).collect()
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([project_path("README.md")])
        .collect()
}

/// `None` where there is no POSIX shell.
fn shell(folder: &Folder, language: &str, commands: &str) -> Option<Finished> {
    let path = format!("{}:{}", Path::new(RBC).parent()?.display(), std::env::var("PATH").ok()?);
    let mut shell = Command::new("sh");
    shell
        .args(["-c", commands])
        .current_dir(folder.path(""))
        .env("PATH", path)
        .env("NO_COLOR", "1")
        .env("RBC_LANG", language);
    cfg!(unix).then(|| finish(&mut shell, b""))
}

#[test]
fn every_script_prints_what_is_stored_beside_it() {
    let summary = Folder::new().rbc(&["test", project_path("scripts").to_str().unwrap()]).output();
    assert!(summary.contains("ok. 8 passed; 0 failed"), "{summary}");
}

/// A `rbc` block runs cleanly and prints the `output` block after it; `rbc NAME` also saves it.
/// In a `console` block, each `$` line prints the lines below it.
#[test]
fn every_example_prints_what_is_shown() {
    let mut examples = 0;
    for page in pages() {
        let (fences, mut folder) = (fences(&fs::read_to_string(&page).unwrap()), Folder::new());
        for (index, Fence { info, body }) in fences.iter().enumerate() {
            match info.split(' ').collect::<Vec<_>>()[..] {
                ["rbc", ref name @ ..] => {
                    let name = name.first().unwrap_or(&"example.rbc");
                    folder = folder.with(name, body);
                    let output = folder.rbc(&["run", name]).output();
                    if let Some(shown) = fences.get(index + 1).filter(|next| next.info == "output")
                    {
                        assert_eq!(output, shown.body, "{}: {body}", page.display());
                    }
                }
                ["text", name] if name.contains('.') => folder = folder.with(name, body),
                ["console"] => {
                    for session in format!("\n{body}").split("\n$ ").skip(1) {
                        let (command, shown) = session.split_once('\n').unwrap_or((session, ""));
                        let Some(ran) = shell(&folder, language_of(&page), command) else {
                            continue;
                        };
                        assert_eq!(
                            (ran.stdout + &ran.stderr).trim_end(),
                            shown.trim_end(),
                            "{}: {command}",
                            page.display()
                        );
                    }
                }
                _ => continue,
            }
            examples += 1;
        }
    }
    assert!(examples > 15, "only {examples} examples were found");
}

#[test]
fn the_scripts_and_the_examples_are_formatted() {
    let mut folder = Folder::new();
    for page in pages() {
        let fences = fences(&fs::read_to_string(&page).unwrap());
        let scripts = fences.iter().filter(|it| it.info.split(' ').next() == Some("rbc"));
        for (index, script) in scripts.enumerate() {
            let name = format!("{}-{index}.rbc", page.file_name().unwrap().display());
            folder = folder.with(&name, &script.body);
        }
    }
    let checked = folder.rbc(&["fmt", "--check", ".", project_path("scripts").to_str().unwrap()]);
    assert!(checked.status == 0, "{}{}", checked.stdout, checked.stderr);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages().into_iter().chain([project_path("CHANGELOG.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || has_anchor(&target, anchor));
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}

fn has_anchor(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap();
    let mut headings = text.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    headings.any(|(_, title)| title.to_lowercase().replace(' ', "-").replace(':', "") == anchor)
}

#[test]
fn every_codes_wrong_example_gives_it_and_its_fix_is_clean() {
    let manual = fs::read_to_string(project_path("docs/diagnostics.md")).unwrap();
    assert!(manual.matches("\n### rbc::").count() > 80);
    for section in manual.split("\n### ").skip(1) {
        let code = section.lines().next().unwrap();
        let check = |fence: &Fence| match fence.info.split(' ').next() {
            Some("sh") => shell(&Folder::new(), "en", &fence.body),
            Some("c") => has_tool("gcc").then(|| {
                let run = Folder::new().with("a.c", &fence.body).rbc(&["stress", "message", "a.c"]);
                // The examples solve nothing, so only the errors of compiling count.
                Finished { status: 0, stdout: String::new(), ..run }
            }),
            _ if code.starts_with("rbc::contest") => {
                Some(Folder::new().pipe(&["check", "--contest"], &fence.body))
            }
            _ => Some(Folder::new().pipe(&["check"], &fence.body)),
        };
        let [wrong, fixed] = &fences(section)[..] else { panic!("{code} needs two examples") };
        // Only Ctrl-C gives the first, and the second takes a minute in a debug build.
        if !["rbc::interrupted", "rbc::name_limit"].contains(&code)
            && let Some(Finished { stderr, .. }) = check(wrong)
        {
            assert!(
                stderr.contains(&format!("[{code}]")) && stderr.matches("[rbc::").count() == 1,
                "{code}: {stderr}"
            );
        }
        assert_eq!(check(fixed).map(Finished::output).unwrap_or_default(), "", "{code}");
        assert!(
            Folder::new()
                .rbc(&["explain", code])
                .output()
                .contains(fixed.body.lines().next().unwrap())
        );
    }
}
