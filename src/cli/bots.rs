//! `rbc bots`.

use std::io::{self, Write};
use std::slice;

use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::Format;
use crate::cases::BuiltInBot;
use crate::diagnostic::{did_you_mean, quoted};
use crate::language::tr;
use crate::report::table::{Cell, Column, Table};
use crate::report::write_json_line;

/// List the built-in bots, or print the source of one
#[derive(Args)]
pub(super) struct BotsArgs {
    /// The bot to print
    name: Option<String>,
    /// Output format
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "bot")]
struct BotObject {
    bot: &'static str,
    game: &'static str,
    summary: &'static str,
    text: &'static str,
}

impl BotsArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let chosen = self.name.map(|name| BuiltInBot::named(&name).ok_or_else(|| unknown(&name)));
        let (chosen, mut out) = (chosen.transpose()?, io::stdout());
        let mut bots = chosen.map_or(BuiltInBot::ALL, slice::from_ref).iter().map(BotObject::of);
        match (self.format, chosen) {
            (Format::Json, _) => bots.try_for_each(|bot| write_json_line(&mut out, &bot)),
            (Format::Text, Some(bot)) => write!(out, "{}", bot.text),
            (Format::Text, None) => write!(out, "{}", list(bots).to_text(console.stdout_palette)),
        }?;
        Ok(Status::Fine)
    }
}

impl BotObject {
    fn of(bot: &BuiltInBot) -> Self {
        Self { bot: bot.name, game: bot.game.name(), summary: bot.summary(), text: bot.text }
    }
}

fn list(bots: impl Iterator<Item = BotObject>) -> Table<3> {
    let mut table = Table::new([tr!("bot"), tr!("game"), tr!("how it plays")].map(Column::Text));
    for BotObject { bot, game, summary, .. } in bots {
        table.push([bot, game, summary].map(Cell::from));
    }
    table
}

fn unknown(name: &str) -> Failure {
    let help = did_you_mean(name, BuiltInBot::ALL.iter().map(|bot| bot.name));
    let help = help.as_deref().unwrap_or(tr!("`rbc bots` lists the built-in bots"));
    Failure::usage(tr!("there is no built-in bot named {name}", name = quoted(name)), help)
}
