//! The files that a league writes besides its table: the values of `--page` and `--export`.

use std::io::{self, Write};
use std::path::Path;

use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::cli::submissions::is_program;
use crate::diagnostic::visible;
use crate::league::League;
use crate::output_file;
use crate::source::{FileSet, SCRIPT_EXTENSIONS, holds_script};

#[derive(Clone, Copy)]
pub(super) enum Product {
    Page,
    Export,
}

pub(super) struct LeagueOutput<'a> {
    path: &'a Path,
    product: Product,
    bots: FileSet,
}

pub(super) fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

impl<'a> LeagueOutput<'a> {
    /// For before the league is played, which may take long.
    pub(super) fn checked(
        path: &'a Path,
        product: Product,
        league: &League,
    ) -> Result<Self, Failure> {
        let file = Self { path, product, bots: league.options.loader.opened_files() };
        if is_stdout(path) {
            return Ok(file);
        }
        let (noun, spared, example) = match product {
            Product::Page => ("page", SCRIPT_EXTENSIONS, "league.html"),
            Product::Export => ("export", &["rbc"][..], "game.in"),
        };
        // In `--page *.py`, the first bot is taken for the page and does not play.
        let could_play = holds_script(path, spared) || path.is_file() && is_program(path);
        if could_play || file.bots.contains(path) {
            return Err(Failure::usage(
                format!("the {noun} would overwrite the bot `{}`", path.display()),
                format!("give `--{noun}` another name, such as `{example}`"),
            ));
        }
        output_file::check(path).map_err(|error| file.failure(&error))?;
        Ok(file)
    }

    pub(super) fn write(
        &self,
        contents: impl AsRef<[u8]>,
        console: Console,
    ) -> Result<(), Failure> {
        if is_stdout(self.path) {
            let mut out = Console::stdout();
            return Ok(out.write_all(contents.as_ref()).and_then(|()| out.flush())?);
        }
        output_file::write(self.path, contents.as_ref(), &self.bots)
            .map_err(|error| self.failure(&error))?;
        if let Product::Page = self.product {
            console.say(visible(&format!("wrote `{}`; open it in a browser", self.path.display())));
        }
        Ok(())
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::io(&format!("write `{}`", self.path.display()), error)
    }
}
