//! What the sources of input have in common.

use std::io;

use crate::diagnostic::Failure;
use crate::language::tr;
use crate::repl::state::Repl;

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
    fn read(&mut self, repl: &mut Repl) -> Result<Input, Failure>;

    /// Lets the user call the text up again.
    fn remember(&mut self, _text: &str) {}
}

pub(super) fn unreadable_input(error: impl Into<io::Error>) -> Failure {
    Failure::io(tr!("cannot read the input"), &error.into())
}
