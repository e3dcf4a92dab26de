//! What the line editor and the plain terminal have in common.

use crate::repl::state::Repl;
use crate::session::Abort;

pub(super) enum Input {
    /// A line, or the lines of a paste.
    Text(Vec<u8>),
    /// Ctrl-C.
    Cancel,
    /// Ctrl-D.
    End,
}

pub(super) trait Keyboard {
    /// Shows the board, any tip and the prompt, and waits.
    fn read(&mut self, repl: &mut Repl) -> Result<Input, Abort>;

    /// Lets the user call the text up again.
    fn remember(&mut self, _text: &str) {}
}
