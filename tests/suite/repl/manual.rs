//! The transcripts in the documentation are real.

use super::{assert_fresh, retype, typed};
use crate::manual::{Fence, fences};
use crate::support::{Folder, language_of, project_path};

const FENCE: &str = "```repl\n";

#[test]
fn every_transcript_in_the_manual_is_what_the_repl_prints() {
    let mut transcripts = 0;
    for page in ["README.md", "docs/README.zh.md", "docs/students.md", "docs/students.zh.md"] {
        let path = project_path(page);
        assert_fresh(&path, |text| {
            transcripts += text.matches(FENCE).count();
            let mut folder = Folder::new();
            for Fence { info, body } in fences(text) {
                if let Some(("text" | "rbc", name)) = info.split_once(' ') {
                    folder = folder.with(name, body);
                }
            }
            let mut parts: Vec<_> = text.split(FENCE).map(str::to_owned).collect();
            for part in &mut parts[1..] {
                let (transcript, prose) = part.split_at(part.find("```").unwrap());
                *part = retype_without_closing(&folder, language_of(&path), transcript) + prose;
            }
            parts.join(FENCE)
        });
    }
    assert!(transcripts > 0);
}

/// A transcript starts afresh, and does not show the result of a case that it leaves open.
fn retype_without_closing(folder: &Folder, language: &str, transcript: &str) -> String {
    let shown =
        retype(folder, &["--lang", language], &format!("{transcript}rbc> :quit\nrbc> :quit\n"));
    shown.split_inclusive('\n').take_while(|line| typed(line) != Some(":quit\n")).collect()
}
