//! The Hardest Problem Ever.

variants! {
    wrong: NoWrapAround WrapsOneTooMany ShiftsBracket ShiftsDigits SkipsLeadingBlanks
        SqueezesBlanks LineOf199 RoomFor99Messages StopsAtTerminatorInText SkipsTextWithEnd
        TextAsFormat TableSlip DigitsWrapRound NegativeIndex;
    right:
}

fn solve(input: &str, variant: Variant) -> String {
    let mut output = String::new();
    let texts = input.lines().skip(1).step_by(3);
    for (index, text) in texts.enumerate() {
        let text = match variant {
            Variant::RoomFor99Messages if index == 99 => break,
            Variant::StopsAtTerminatorInText if text == "ENDOFINPUT" => break,
            Variant::SkipsTextWithEnd if text.starts_with("END") => continue,
            Variant::SkipsLeadingBlanks => text.trim_start().to_owned(),
            Variant::SqueezesBlanks => text.replace("  ", " "),
            Variant::LineOf199 => text.chars().take(199).collect(),
            Variant::TextAsFormat => text.replace("%%", "%"),
            _ => text.to_owned(),
        };
        output.extend(text.bytes().map(|byte| char::from(decode(byte, variant))));
        output.push('\n');
    }
    output
}

fn decode(byte: u8, variant: Variant) -> u8 {
    match (byte, variant) {
        (b'A'..=b'E', Variant::NoWrapAround)
        | (b'[', Variant::ShiftsBracket)
        | (b'0'..=b'9', Variant::ShiftsDigits) => byte - 5,
        // Whatever lies before the alphabet in memory.
        (b'A'..=b'E', Variant::NegativeIndex) => b"\x7f\0\0k\0"[usize::from(byte - b'A')],
        (b'M', Variant::TableSlip) => b'I',
        (b'0'..=b'9', Variant::DigitsWrapRound) => b'0' + (byte - b'0' + 5) % 10,
        (b'F', Variant::WrapsOneTooMany) | (b'A'..=b'E', _) => byte + 21,
        (b'F'..=b'Z', _) => byte - 5,
        _ => byte,
    }
}
