//! "Did you mean": the known word nearest to a misspelt one.

use super::wording::quoted;

/// Longer words are no misspelling of any name, and would be slow to compare.
const LONGEST_WORD: usize = 256;

/// The nearest candidate, if it is near enough: about one slip in three letters, in any case.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let lower = word.to_lowercase();
    let length = word.chars().count();
    let near = candidates.into_iter().filter_map(|candidate| {
        let slips = strsim::osa_distance(&lower, &candidate.to_lowercase());
        let allowed = length.max(candidate.chars().count()) / 3;
        (slips <= allowed).then_some((slips, candidate))
    });
    near.min().map(|(_, candidate)| candidate)
}

/// The help for a misspelt case-sensitive name.
pub(crate) fn did_you_mean<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let meant = closest(name, candidates)?;
    let only_case_differs = meant.to_lowercase() == name.to_lowercase();
    let reason = if only_case_differs { " Letter case matters in a name" } else { "" };
    Some(format!("did you mean {}?{reason}", quoted(meant)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allowance_grows_with_the_word() {
        assert_eq!(closest("C", ["A", "B"]), None);
        assert_eq!(closest("a", ["A", "B"]), Some("A"));
        assert_eq!(closest("Tigre", ["Tiger", "Lion"]), Some("Tiger"));
        assert_eq!(closest("sisors", ["scissors"]), Some("scissors"));
        assert_eq!(closest("lizard", ["scissors", "paper"]), None);
    }
}
