//! Where a league's page goes: the value of `--page`.

use std::io::{self, Write};
use std::path::Path;

use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::cli::submissions::is_program;
use crate::diagnostic::visible;
use crate::league::League;
use crate::output_file;
use crate::source::{FileSet, SCRIPT_EXTENSIONS, holds_script};

pub(super) struct PageFile<'a> {
    path: &'a Path,
    bots: FileSet,
}

pub(super) fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

impl<'a> PageFile<'a> {
    /// For before the league is played, which may take long.
    pub(super) fn checked(path: &'a Path, league: &League) -> Result<Self, Failure> {
        let file = Self { path, bots: league.options.loader.opened_files() };
        if is_stdout(path) {
            return Ok(file);
        }
        // In `--page *.py`, the first bot is taken for the page and does not play.
        let could_play =
            holds_script(path, SCRIPT_EXTENSIONS) || path.is_file() && is_program(path);
        if could_play || file.bots.contains(path) {
            let message = format!("the page would overwrite the bot `{}`", path.display());
            return Err(Failure::usage(
                message,
                "give `--page` another name, such as `league.html`",
            ));
        }
        output_file::check(path).map_err(|error| file.failure(&error))?;
        Ok(file)
    }

    pub(super) fn write(&self, page: &str, console: Console) -> Result<(), Failure> {
        if is_stdout(self.path) {
            let mut out = Console::stdout();
            return Ok(out.write_all(page.as_bytes()).and_then(|()| out.flush())?);
        }
        output_file::write(self.path, page.as_bytes(), &self.bots)
            .map_err(|error| self.failure(&error))?;
        console.say(visible(&format!("wrote `{}`; open it in a browser", self.path.display())));
        Ok(())
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::io(&format!("write `{}`", self.path.display()), error)
    }
}
