//! Fixes and rewritten texts as the edits that an editor applies.

use std::time::Duration;

use similar::{DiffTag, DiffableStr};

use super::positions::{EditorPosition, EditorRange, Positions, TextEdit};
use super::text::{Place, Position};
use crate::diagnostic::{Edit, Fix, Safety, capitalised, clipped};
use crate::language::tr;
use crate::report::diff;

/// After so long a diff is finished coarsely.
const DIFF_TIME: Duration = Duration::from_millis(200);
/// The greatest length of a fix's title, in characters.
const LONGEST_TITLE: usize = 80;

pub(crate) fn fix_title(fix: &Fix) -> String {
    let title = capitalised(&clipped(&fix.title(), LONGEST_TITLE));
    match fix.safety {
        Safety::Safe => title,
        Safety::Unsafe => tr!("{title} (a guess)", title),
    }
}

pub(crate) fn fix_edits(positions: Positions, fix: &Fix) -> Vec<TextEdit> {
    let convert = |edit: &Edit| {
        let range = Place::of(&edit.span).range;
        let line = range.start.line;
        let whole_line = Position::start_of(line)..Position::start_of(line + 1);
        let range = if edit.removes_line { whole_line } else { range };
        positions.edit(&range, &edit.text.replace('\n', positions.text.line_end()))
    };
    fix.edits.iter().map(convert).collect()
}

/// Only the lines that differ are replaced, so that cursors and marks stay where they are.
pub(crate) fn edits_towards(positions: Positions, new: &[u8]) -> Option<Vec<TextEdit>> {
    let (old, new) = (positions.text.content(), str::from_utf8(new).ok()?);
    let [old, new] = [old, new].map(DiffableStr::tokenize_lines);
    let [old_bytes, new_bytes] =
        [&old, &new].map(|lines| lines.iter().map(|line| line.as_bytes()).collect::<Vec<_>>());
    let operations = diff::operations(&old_bytes, &new_bytes, DIFF_TIME);
    let start_of = |line: usize| {
        if line < positions.text.line_count() {
            EditorPosition { line, character: 0 }
        } else {
            positions.write(Position::end_of(line))
        }
    };
    let edits = operations.iter().filter(|hunk| hunk.tag() != DiffTag::Equal).map(|hunk| {
        let replaced = hunk.old_range();
        let range = EditorRange { start: start_of(replaced.start), end: start_of(replaced.end) };
        TextEdit { range, new_text: new[hunk.new_range()].concat() }
    });
    Some(edits.collect())
}
