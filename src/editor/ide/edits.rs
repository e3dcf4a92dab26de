//! Fixes and rewritten texts as the edits that an editor applies.

use std::time::Duration;

use similar::{DiffTag, TextDiff};

use super::positions::{EditorPosition, EditorRange, Positions, TextEdit};
use super::text::{Place, Position, SourceText};
use crate::diagnostic::{Edit, Fix, Safety, capitalised, clipped};
use crate::language::tr;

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
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    let new_text = SourceText::new(new.to_owned());
    let start_of = |line: usize| {
        let is_past_end = line >= positions.text.line_count();
        if is_past_end {
            positions.write(Position::end_of(line))
        } else {
            EditorPosition { line, character: 0 }
        }
    };
    let edits = diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal).map(|change| {
        let [from, to] = [change.new_range().start, change.new_range().end]
            .map(|index| new_text.whole_line(index).start);
        let range = EditorRange {
            start: start_of(change.old_range().start),
            end: start_of(change.old_range().end),
        };
        TextEdit { range, new_text: new[from..to].to_owned() }
    });
    Some(edits.collect())
}
