//! "Did you mean": the known word nearest to a misspelt one.

use super::fix::Safety;
use super::wording::quoted;
use crate::language::tr;

/// Longer words are no misspelling of any name, and would be slow to compare.
pub(crate) const LONGEST_WORD: usize = 256;
/// A shorter part of a name is a label, like the `dx` of `max_dx`, and is never taken for a typo.
const SHORTEST_MISSPELT_PART: usize = 3;

/// The one candidate that a word is nearest to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Suggestion<'a, T> {
    pub(crate) text: &'a str,
    pub(crate) item: T,
    pub(crate) safety: Safety,
}

/// The letters to add, drop, change or swap, whatever their case.
pub(crate) fn typos(word: &str, candidate: &str) -> usize {
    strsim::osa_distance(&word.to_lowercase(), &candidate.to_lowercase())
}

/// The typos between two words, if they are few enough: about one in three letters.
fn few_typos(word: &str, candidate: &str) -> Option<usize> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let lengths = [word, candidate].map(|text| text.chars().count());
    let allowed = lengths[0].max(lengths[1]) / 3;
    (lengths[0].abs_diff(lengths[1]) <= allowed)
        .then(|| typos(word, candidate))
        .filter(|&typos| typos <= allowed)
}

/// `None` if no candidate is near, or if two are equally near.
pub(crate) fn suggest<'a, T>(
    word: &str,
    candidates: impl IntoIterator<Item = (&'a str, T)>,
) -> Option<Suggestion<'a, T>> {
    let mut near: Vec<_> = (candidates.into_iter())
        .filter_map(|(text, item)| Some((few_typos(word, text)?, text, item)))
        .collect();
    // Stable, so that of two candidates with one name the first is kept.
    near.sort_by_key(|&(typos, text, _)| (typos, text));
    near.dedup_by_key(|(_, text, _)| *text);
    let mut near = near.into_iter();
    let (typos, text, item) = near.next()?;
    if near.next().is_some_and(|(next, ..)| next == typos) {
        return None;
    }
    Some(Suggestion { text, item, safety: Safety::safe_if(is_misspelling(word, text)) })
}

/// Whether the word is surely the name, misspelt, and not a name of its own.
///
/// The two may differ in letter case and underscores, or else by one typo in one part.
fn is_misspelling(word: &str, name: &str) -> bool {
    let (written, meant) = (parts(word), parts(name));
    let is_number = |part: &&String| part.starts_with(char::is_numeric);
    if !written.iter().filter(is_number).eq(meant.iter().filter(is_number)) {
        return false;
    }
    let differing: Vec<_> =
        written.iter().zip(&meant).filter(|(one, other)| one != other).collect();
    match differing[..] {
        [(one, other)] if written.len() == meant.len() => is_typo(one, other),
        _ => written.concat() == meant.concat(),
    }
}

/// The words, numbers and single letters that make up a name, in lower case.
///
/// `maxSpeed_X2` has the parts `max`, `speed`, `x` and `2`. Each Chinese character is a part.
fn parts(name: &str) -> Vec<String> {
    let is_all_capitals = !name.contains(char::is_lowercase);
    let is_same_part = |&before: &char, &after: &char| match after {
        _ if after.is_numeric() => before.is_numeric(),
        _ if after.is_lowercase() => before.is_lowercase() || before.is_uppercase(),
        _ => is_all_capitals && after.is_uppercase() && before.is_uppercase(),
    };
    let characters: Vec<_> = name.chars().collect();
    let parts = characters.chunk_by(is_same_part).filter(|&part| part != ['_']);
    parts.map(|part| String::from_iter(part).to_lowercase()).collect()
}

/// Whether two parts of names differ by one added, dropped, swapped or replaced letter.
///
/// A replaced letter too often makes another name if it is the first or the last, as in `xpos` and
/// `ypos`, or if the part is short, as in `Tim` and `Tom`. So does the letter of a plural or of an
/// axis, as in `rows` and `posx`.
fn is_typo(one: &str, other: &str) -> bool {
    let length = one.chars().count().min(other.chars().count());
    let is_replacement = strsim::hamming(one, other) == Ok(1);
    let has_same_ends =
        one.chars().next() == other.chars().next() && one.chars().last() == other.chars().last();
    let has_added_mark = |long: &str, short| {
        long.strip_suffix(['s', 'x', 'y']) == Some(short)
            || long.strip_prefix(['x', 'y']) == Some(short)
    };
    typos(one, other) == 1
        && !has_added_mark(one, other)
        && !has_added_mark(other, one)
        && length >= SHORTEST_MISSPELT_PART
        && (!is_replacement || (has_same_ends && length > SHORTEST_MISSPELT_PART))
}

/// The nearest candidate, if it is near enough.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let near = candidates
        .into_iter()
        .filter_map(|candidate| Some((few_typos(word, candidate)?, candidate)));
    near.min().map(|(_, candidate)| candidate)
}

/// The help for a misspelt name that has no place in a script.
pub(crate) fn did_you_mean<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    closest(name, candidates).map(|meant| tr!("did you mean {name}?", name = quoted(meant)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suggested(word: &str, candidates: &[&'static str]) -> Option<(&'static str, Safety)> {
        suggest(word, candidates.iter().map(|&candidate| (candidate, ())))
            .map(|suggestion| (suggestion.text, suggestion.safety))
    }

    #[test]
    fn the_allowance_grows_with_the_word() {
        assert_eq!(closest("C", ["A", "B"]), None);
        assert_eq!(closest("a", ["A", "B"]), Some("A"));
        assert_eq!(closest("Tigre", ["Tiger", "Lion"]), Some("Tiger"));
        assert_eq!(closest("sisors", ["scissors"]), Some("scissors"));
        assert_eq!(closest("lizard", ["scissors", "paper"]), None);
    }

    #[test]
    fn only_one_clear_candidate_is_safe() {
        assert_eq!(suggested("Tigre", &["Tiger", "Tiger"]), Some(("Tiger", Safety::Safe)));
        assert_eq!(suggested("Ant3", &["Ant1"]), Some(("Ant1", Safety::Unsafe)));
        assert_eq!(suggested("Badgor", &["Bodger"]), Some(("Bodger", Safety::Unsafe)));
        assert_eq!(suggested("Bat", &["Cat", "Rat"]), None);
    }
}
