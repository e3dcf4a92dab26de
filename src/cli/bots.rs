//! `rbc bots`.

use std::io::{self, Write};

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use crate::diagnostic::{did_you_mean, quoted};
use crate::report::table::{Cell, Column, Table};
use crate::source::BuiltInBot;

/// List the bots that come with rbc, or print one to learn from
#[derive(Args)]
pub(super) struct BotsArgs {
    /// The bot to print
    name: Option<String>,
}

impl BotsArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let text = match self.name {
            Some(name) => BuiltInBot::named(&name).ok_or_else(|| unknown(&name))?.text.to_owned(),
            None => list().to_text(console.stdout_palette),
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(Status::Fine)
    }
}

fn list() -> Table<3> {
    let mut table = Table::new(["bot", "game", "how it plays"].map(Column::Text));
    for bot in BuiltInBot::ALL {
        let game = if bot.drives_tank { "battle" } else { "tournament" };
        table.push([bot.name, game, bot.summary()].map(Cell::from));
    }
    table
}

fn unknown(name: &str) -> Failure {
    let help = did_you_mean(name, BuiltInBot::ALL.iter().map(|bot| bot.name));
    let help = help.as_deref().unwrap_or("`rbc bots` lists those that do");
    Failure::usage(format!("no bot named {} comes with rbc", quoted(name)), help)
}
