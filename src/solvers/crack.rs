//! Finds the shift of a Caesar message from how often one letter follows another in English.

const LETTERS: u8 = 26;
/// The symbol after the letters. It stands for a run of anything else, and for the start of a text.
const GAP: u8 = LETTERS;
const SYMBOLS: usize = LETTERS as usize + 1;

/// How unlikely it is that a row's symbol is followed by a column's, from `a` (certain) to `z`.
///
/// Counted from Ambrose Bierce's *The Devil's Dictionary* (1911, public domain): all of the file
/// `devil.dict.dz` in Debian's package `dict-devil` 1.0-13.1, unpacked and in lower case. Each count
/// starts at 1 and takes the pairs of that text twice, with its gaps and without them, because many
/// messages have no blanks. An entry is the letter that is `2 * log2(row's total / count)` places
/// after `a`, rounded, and at most `z`.
const COSTS: [&[u8; SYMBOLS]; SYMBOLS] = [
    b"ukjjtnlqktnhkfvlyhhgmlntltj", // a
    b"imvrewzvinzfsshxziknhuuzgzo", // b
    b"gvkufvxgizjkvvfusjohjzuznzm", // c
    b"ilomfnnmgntmnoioyljjlomzmze", // d
    b"inkhklnnlurjkhmlrghjqlmnnxf", // e
    b"hpophjqmhtwknqfowhnhktozpye", // f
    b"ipqpgpnghrwknjhozhkjjvozoyf", // g
    b"fqsscsuqgxzrqqhsympkmyqznzi", // h
    b"knikjlkvvyqjjeioukggslutzqn", // i
    b"gqoofqpmksrpqpeoupqqesquuug", // j
    b"jpssdqrofwrlpglrusilotmymwg", // k
    b"gqpjfmrqgxqgpqhoyrkklppzhyh", // l
    b"fkssepsrhyxrkmgizplmkvpzkzi", // m
    b"iqjghngojronpniptrigopoynyg", // n
    b"nmmlognpnwojifklwgjihmjwpzi", // o
    b"huvuftxjiyyhrtfjxfmkjwszpzl", // p
    b"ssqqssssssssssssspssasssssp", // q
    b"homkeonogunmllhnxmiilnozkzh", // r
    b"inkognqjiupmmnhktpjfktmzpze", // s
    b"iqprhqsdgyvmqqhqzkkklvmzlyg", // t
    b"kljkjojskyrhjgpjzgggzusuwvm", // u
    b"hzzxczzxexzzzxjxzzxoszwzpzn", // v
    b"gqsqgqvefxuoriguzllnuzryrzj", // w
    b"hsgpgsulgusqrpkeursgorourui", // x
    b"illmjmomjtrmllglvmiiqrlxrud", // y
    b"frrpcprrgrpmoriprroorrorlkk", // z
    b"gjjklkljippljkhjtlifnoiyowz", // gap
];

/// The shift, 0 to 25, with which decoding most probably gives English; of equals, the least.
///
/// The shift that makes the text most like English. It is right for 99% of 12-letter pieces of
/// other prose, and for 98% if they have no blanks.
pub(crate) fn likeliest_shift(text: &str) -> u8 {
    let mut costs = [0; LETTERS as usize];
    for (first, row) in (0..).zip(&count_pairs(text)) {
        for (second, &count) in (0..).zip(row).filter(|(_, count)| **count > 0) {
            for (shift, cost) in (0..).zip(&mut costs) {
                let entry = COSTS[decoded(first, shift)][decoded(second, shift)];
                *cost += count * u64::from(entry - b'a');
            }
        }
    }
    (0..LETTERS).min_by_key(|&shift| costs[usize::from(shift)]).unwrap_or_default()
}

/// The most entries of tables that [`likeliest_shift`] looks at, after its one pass over the text.
pub(crate) fn most_lookups(text: &str) -> usize {
    let pairs = SYMBOLS * SYMBOLS;
    pairs + text.len().min(pairs) * usize::from(LETTERS)
}

fn count_pairs(text: &str) -> [[u64; SYMBOLS]; SYMBOLS] {
    let (mut counts, mut previous) = ([[0; SYMBOLS]; SYMBOLS], GAP);
    for symbol in text.bytes().map(symbol) {
        counts[usize::from(previous)][usize::from(symbol)] += 1;
        previous = symbol;
    }
    counts
}

fn symbol(byte: u8) -> u8 {
    byte.to_ascii_lowercase().wrapping_sub(b'a').min(GAP)
}

/// A gap is the same under every shift, so a longer one favours none of them.
fn decoded(symbol: u8, shift: u8) -> usize {
    usize::from(if symbol == GAP { GAP } else { (symbol + LETTERS - shift) % LETTERS })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::caesar::{Cipher, Direction};

    const PARAGRAPH: &str = "The ferry left before sunrise, so we carried our bicycles down to the \
        harbour in the dark. Nobody had thought to bring a lamp. My sister counted the islands as \
        they came out of the fog, and an old woman who was travelling with two goats told us which \
        of them had wells, which had only birds, and where the best plums grew. By noon the wind had \
        turned against us. We shared bread and cheese with the crew, played cards on a coil of rope, \
        and reached the lighthouse just as the keeper was climbing the stairs for the night.";

    fn is_cracked(plain: &str, shift: u8) -> bool {
        let secret = Cipher { direction: Direction::Encode, shift: shift.into() }.apply(plain);
        likeliest_shift(&secret) == shift
    }

    #[test]
    fn every_shift_of_a_paragraph_is_found() {
        assert!((0..LETTERS).all(|shift| is_cracked(PARAGRAPH, shift)));
    }

    #[test]
    fn twelve_letters_are_nearly_always_enough() {
        for text in [PARAGRAPH.to_owned(), PARAGRAPH.to_uppercase().replace([' ', ',', '.'], "")] {
            let letters: Vec<_> =
                text.match_indices(char::is_alphabetic).map(|letter| letter.0).collect();
            let pieces = letters.windows(12).map(|places| &text[places[0]..=places[11]]);
            let (all, shifts) = (pieces.len(), (0..LETTERS).cycle());
            let found =
                pieces.zip(shifts).filter(|&(piece, shift)| is_cracked(piece, shift)).count();
            assert!(found * 100 >= all * 97, "{found} of {all}");
        }
    }

    #[test]
    fn a_text_without_letters_has_no_shift() {
        assert_eq!(["", "12 + 3", "@[`{", "密码 é"].map(likeliest_shift), [0; 4]);
    }
}
