//! On Windows a program in text mode writes CRLF for each line end, which is no mistake of its own.

/// What a program has written, with the line ends that it meant.
pub(super) fn as_meant(output: Vec<u8>) -> Vec<u8> {
    if cfg!(windows) { crlf_to_lf(&output) } else { output }
}

fn crlf_to_lf(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for &byte in text {
        if byte == b'\n' && plain.last() == Some(&b'\r') {
            plain.pop();
        }
        plain.push(byte);
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_return_that_the_program_itself_wrote_stays() {
        assert_eq!(crlf_to_lf(b"a\r\n\r\nb\r\r\n\nc\rd\r"), b"a\n\nb\r\n\nc\rd\r");
    }
}
