//! The Caesar cipher: ASCII letters move along the alphabet, and all else stays.

const LETTERS: u8 = 26;

/// Whether letters move back (decode) or forward (encode).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Decode,
    Encode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cipher {
    pub(crate) direction: Direction,
    pub(crate) shift: i64,
}

impl Cipher {
    /// The contest's cipher.
    pub(crate) const CONTEST: Self = Self { direction: Direction::Decode, shift: 5 };

    pub(crate) fn apply(self, text: &str) -> String {
        let mut bytes = text.as_bytes().to_vec();
        self.apply_in_place(&mut bytes);
        String::from_utf8(bytes).expect("swapping ASCII letters keeps UTF-8 valid")
    }

    /// Has no branches, so that the compiler turns it into vector code.
    pub(crate) fn apply_in_place(self, bytes: &mut [u8]) {
        let forward = self.places_forward();
        // With A as the least signed byte, each range of letters takes one comparison.
        let first_letters = |count: u8| i8::MIN.wrapping_add_unsigned(count);
        let (letters, unwrapped) = (first_letters(LETTERS), first_letters(LETTERS - forward));
        for byte in bytes {
            let letter = (*byte | 0x20).wrapping_add(0x80 - b'a').cast_signed();
            let wrapping_step = if letter < letters { forward.wrapping_sub(LETTERS) } else { 0 };
            let correction = if letter < unwrapped { LETTERS } else { 0 };
            *byte = byte.wrapping_add(wrapping_step).wrapping_add(correction);
        }
    }

    fn places_forward(self) -> u8 {
        let shift = u8::try_from(self.shift.rem_euclid(LETTERS.into())).expect("below 26");
        match self.direction {
            Direction::Encode => shift,
            Direction::Decode => (LETTERS - shift) % LETTERS,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shift_moves_letters_and_nothing_else() {
        for shift in 0..26 {
            let mut bytes: Vec<u8> = (0..=255).collect();
            Cipher { direction: Direction::Encode, shift: shift.into() }.apply_in_place(&mut bytes);
            for (before, after) in (0..=255u8).zip(bytes) {
                let expected = match before {
                    b'a'..=b'z' => b'a' + (before - b'a' + shift) % 26,
                    b'A'..=b'Z' => b'A' + (before - b'A' + shift) % 26,
                    other => other,
                };
                assert_eq!(after, expected, "byte {before}, shift {shift}");
            }
        }
    }

    #[test]
    fn decoding_undoes_encoding_at_the_ends_of_the_range() {
        for shift in [i64::MIN, -27, 0, 26, i64::MAX] {
            let secret = Cipher { direction: Direction::Encode, shift }.apply("Zebra é");
            assert_eq!(Cipher { direction: Direction::Decode, shift }.apply(&secret), "Zebra é");
        }
    }
}
