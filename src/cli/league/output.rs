//! The files that a league writes besides its table: the values of `--page` and `--export`.

use std::path::Path;

use crate::cli::console::Console;
use crate::cli::destination::Destination;
use crate::cli::failure::Failure;
use crate::cli::flags::is_standard_stream;
use crate::diagnostic::visible;
use crate::language::tr;
use crate::league::League;
use crate::source::{FileSet, OutputKind};

pub(super) struct LeagueOutput<'a> {
    destination: Destination<'a>,
    bots: FileSet,
}

impl<'a> LeagueOutput<'a> {
    /// For before the league is played, which may take long.
    pub(super) fn checked(
        path: &'a Path,
        kind: OutputKind,
        league: &League,
    ) -> Result<Self, Failure> {
        let option = match kind {
            OutputKind::Page => "--page",
            OutputKind::ContestInput => "--export",
            OutputKind::Sheet => "-o",
        };
        let (destination, bots) =
            (Destination { path, option, kind }, league.options.loader.opened_files());
        destination.check(&bots).map(|()| Self { destination, bots })
    }

    pub(super) fn write(
        &self,
        contents: impl AsRef<[u8]>,
        console: Console,
    ) -> Result<(), Failure> {
        self.destination.write(contents.as_ref(), &self.bots)?;
        let Destination { path, kind, .. } = self.destination;
        if kind == OutputKind::Page && !is_standard_stream(path) {
            console
                .say(visible(&tr!("wrote `{path}`; open it in a browser", path = path.display())));
        }
        Ok(())
    }
}
