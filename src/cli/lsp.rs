//! `rbc lsp`.

use std::io::{self, BufWriter, IsTerminal, Read, Write};

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use crate::diagnostic::SourceFile;
use crate::editor::lsp::serve;
use crate::language::tr;
use crate::session::{FileRole, Options};
use crate::syntax::Game;

/// Run the language server for an editor, on standard input and output
#[derive(Args)]
pub(super) struct LspArgs {
    /// Some editors pass this
    #[arg(long, hide = true)]
    stdio: bool,

    /// Only say what the text on standard input is for
    #[arg(long, hide = true)]
    role: bool,
}

impl LspArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        if self.role {
            return print_role();
        }
        if io::stdin().is_terminal() {
            console.say(tr!(
                "this command is for editors, and waits for their messages; Ctrl-C ends it"
            ));
        }
        let follows_editor = super::language::chosen().is_none();
        let was_shut_down =
            serve(io::stdin(), BufWriter::new(io::stdout().lock()), follows_editor)?;
        // The protocol asks for this status.
        Ok(if was_shut_down { Status::Fine } else { Status::Wrong })
    }
}

/// The editors' plugins ask this, so that they need no patterns of their own.
fn print_role() -> Result<Status, Failure> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    let role = match FileRole::of(&SourceFile::named(""), &text, &Options::new()) {
        FileRole::ContestInput => "contest-input",
        FileRole::Bot(Game::Battle) => "battle-bot",
        FileRole::Bot(Game::Tournament) => "tournament-bot",
        FileRole::Script | FileRole::Task | FileRole::ForeignInput => "other",
    };
    writeln!(io::stdout(), "{role}")?;
    Ok(Status::Fine)
}
