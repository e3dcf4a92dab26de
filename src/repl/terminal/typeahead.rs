//! Input that the terminal has sent and nobody has read.

#[cfg(unix)]
pub(super) fn is_waiting() -> bool {
    rustix::io::ioctl_fionread(std::io::stdin()).is_ok_and(|bytes| bytes > 0)
}

/// Drops the rest of a paste.
///
/// The paste ends at its closing bracket or at a pause: the bracket may be among the bytes that
/// rustyline dropped with its error, and some terminals send none.
#[cfg(unix)]
pub(super) fn discard_paste() -> std::io::Result<()> {
    use rustix::termios::{OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
    const END_OF_PASTE: [u8; 6] = *b"\x1b[201~";
    /// In tenths of a second. Most often nothing is left, and the user is waiting.
    const FIRST_PAUSE: u8 = 4;
    const PAUSE: u8 = 10;

    let terminal = std::io::stdin();
    let original = tcgetattr(&terminal)?;
    let read_within = |tenths| {
        let (mut raw, mut byte) = (original.clone(), [0]);
        raw.make_raw();
        raw.special_codes[SpecialCodeIndex::VMIN] = 0;
        raw.special_codes[SpecialCodeIndex::VTIME] = tenths;
        tcsetattr(&terminal, OptionalActions::Now, &raw).ok()?;
        (rustix::io::read(&terminal, &mut byte) == Ok(1)).then_some(byte[0])
    };
    let (mut latest, mut next) = ([0; END_OF_PASTE.len()], read_within(FIRST_PAUSE));
    while let Some(byte) = next {
        latest.rotate_left(1);
        latest[END_OF_PASTE.len() - 1] = byte;
        next = if latest == END_OF_PASTE { None } else { read_within(PAUSE) };
    }
    Ok(tcsetattr(&terminal, OptionalActions::Now, &original)?)
}

#[cfg(not(unix))]
pub(super) fn is_waiting() -> bool {
    false
}

/// The Windows console delivers characters rather than bytes, and rustyline holds none back.
#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "it can fail on Unix")]
pub(super) fn discard_paste() -> std::io::Result<()> {
    Ok(())
}
