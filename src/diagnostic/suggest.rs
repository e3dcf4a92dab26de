//! "Did you mean": the known word nearest to a misspelt one.

use super::fix::Safety;
use super::wording::quoted;

/// Longer words are no misspelling of any name, and would be slow to compare.
const LONGEST_WORD: usize = 256;
/// Two typos in a shorter word make another word too often for a fix to be safe.
const LONG_WORD: usize = 7;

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
    let lengths = [word, candidate].map(|it| it.chars().count());
    let allowed = lengths[0].max(lengths[1]) / 3;
    (word.len() <= LONGEST_WORD && lengths[0].abs_diff(lengths[1]) <= allowed)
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
    // `Tank3` is more likely a tank of its own than a misspelt `Tank1`.
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    let is_clear = typos <= 1 || (typos == 2 && text.chars().count() >= LONG_WORD);
    Some(Suggestion {
        text,
        item,
        safety: Safety::safe_if(is_clear && digits(word) == digits(text)),
    })
}

/// The nearest candidate, if it is near enough.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let near = candidates.into_iter().filter_map(|it| Some((few_typos(word, it)?, it)));
    near.min().map(|(_, candidate)| candidate)
}

/// The help for a misspelt name that has no place in a script.
pub(crate) fn did_you_mean<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    closest(name, candidates).map(|meant| format!("did you mean {}?", quoted(meant)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suggested(word: &str, candidates: &[&'static str]) -> Option<(&'static str, Safety)> {
        suggest(word, candidates.iter().map(|&it| (it, ()))).map(|it| (it.text, it.safety))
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
