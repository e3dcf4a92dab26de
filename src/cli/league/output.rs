//! The files that a league writes besides its table: the values of `--page` and `--export`.

use std::path::Path;

use crate::cli::console::Console;
use crate::cli::destination;
use crate::cli::failure::Failure;
use crate::cli::flags::is_standard_stream;
use crate::cli::submissions::is_program;
use crate::diagnostic::visible;
use crate::league::League;
use crate::output_file;
use crate::source::{FileSet, SCRIPT_EXTENSIONS, holds_script};

#[derive(Clone, Copy)]
pub(super) enum OutputKind {
    Page,
    Export,
}

pub(super) struct LeagueOutput<'a> {
    path: &'a Path,
    kind: OutputKind,
    bots: FileSet,
}

impl<'a> LeagueOutput<'a> {
    /// For before the league is played, which may take long.
    pub(super) fn checked(
        path: &'a Path,
        kind: OutputKind,
        league: &League,
    ) -> Result<Self, Failure> {
        let file = Self { path, kind, bots: league.options.loader.opened_files() };
        if is_standard_stream(path) {
            return Ok(file);
        }
        let (noun, spared, example) = match kind {
            OutputKind::Page => ("page", SCRIPT_EXTENSIONS, "league.html"),
            OutputKind::Export => ("export", &["rbc"][..], "game.in"),
        };
        // In `--page *.py`, the first bot is taken for the page and does not play.
        let could_play = holds_script(path, spared) || path.is_file() && is_program(path);
        if could_play || file.bots.contains(path) {
            return Err(Failure::usage(
                format!("the {noun} would overwrite the bot `{}`", path.display()),
                format!("give `--{noun}` another name, such as `{example}`"),
            ));
        }
        output_file::check(path).map_err(|error| Failure::unwritable(path, &error))?;
        Ok(file)
    }

    pub(super) fn write(
        &self,
        contents: impl AsRef<[u8]>,
        console: Console,
    ) -> Result<(), Failure> {
        destination::write(self.path, contents.as_ref(), &self.bots)?;
        if matches!(self.kind, OutputKind::Page) && !is_standard_stream(self.path) {
            console.say(visible(&format!("wrote `{}`; open it in a browser", self.path.display())));
        }
        Ok(())
    }
}
