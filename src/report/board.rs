//! The field as text, at a whole second. With its legend it takes 80 columns and 15 rows.

use std::collections::HashSet;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::diagnostic::{Palette, visible};
use crate::interpreter::BattleCase;
use crate::language::{Prose, msg, tr};
use crate::solvers::battle::{CELL, Crossing, Heading, LAST_LINE, Point, Sixths, Tank};

const CELL_WIDTH: usize = 4;
const LEGEND_WIDTH: usize = 20;
const KEY: [Prose; 3] =
    [msg!(">  still  >> moving"), msg!("*> shot   #  wreck"), msg!("+  several tanks")];
/// The rows beside the field that the key leaves free.
const LISTED_TANKS: usize = LAST_LINE as usize + 1 - KEY.len();

const FAINT: Style = Style::new().dimmed();
const SHOT: Style = AnsiColor::Red.on_default().bold();
const TANK_COLOURS: [AnsiColor; 5] =
    [AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Blue];

/// All that is drawn of a battle, so equal boards look the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    clock: u32,
    pieces: Vec<BoardTank>,
    shots: Vec<(Crossing, Heading)>,
    marks_centre: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct BoardTank {
    /// The tank's name, and that of its bot if it has one.
    name: String,
    /// The tank's initial, or its number where initials would not tell the tanks apart.
    label: String,
    /// A wreck lies on the crossing nearest to where it was hit.
    tank: Tank,
    style: Style,
}

impl Board {
    pub(crate) fn of(battle: &BattleCase) -> Self {
        let pieces = battle.named_tanks().zip(labels(battle)).map(|((name, id), label)| {
            let mut tank = battle.engine.tank(id);
            let mut style = TANK_COLOURS[id.index() % TANK_COLOURS.len()].on_default().bold();
            if let Some(hit) = battle.hits.iter().find(|hit| hit.tank == id) {
                (tank.at, style) = (nearest_crossing(hit.at).unwrap_or(tank.at), FAINT);
            }
            let bot = battle.bot_of(id).and_then(|bot| Path::new(bot).file_stem()?.to_str());
            let name = bot.map_or(name.to_owned(), |bot| format!("{name} ({})", visible(bot)));
            BoardTank { name, label, tank, style }
        });
        let (clock, shots) = (battle.engine.clock(), battle.engine.shots().collect());
        Self { clock, pieces: pieces.collect(), shots, marks_centre: false }
    }

    /// Marks the centre of the field, which may decide a duel.
    pub(crate) fn with_centre(self) -> Self {
        Self { marks_centre: true, ..self }
    }

    /// The lines of the drawing, each with its line end.
    pub(crate) fn draw(&self, palette: Palette) -> String {
        let faint = |text: String| palette.paint(FAINT, text);
        let clock = palette.paint(Style::new().bold(), format!("t = {} s", self.clock));
        let mut lines = vec![format!("{}  {clock}", faint("  y".to_owned()))];
        for (row, legend) in (0..=LAST_LINE).rev().zip(self.legend(palette)) {
            let crossings = (0..=LAST_LINE).filter_map(|column| Crossing::new(column, row));
            let cells = crossings.map(|at| {
                let (text, style) = self.cell(at);
                let text = fitted(&text, CELL_WIDTH);
                palette.paint(style, &text) + &" ".repeat(CELL_WIDTH - text.width())
            });
            let (y, cells) = (faint(format!("{:>3}", row * CELL)), cells.collect::<String>());
            lines.push(format!("{y}  {cells}  {legend}"));
        }
        let xs: Vec<_> = (0..=LAST_LINE).map(|column| format!("{:<3}", column * CELL)).collect();
        lines.push(faint(format!("     {} x", xs.join(" "))));
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    /// Tanks hide shots, and shots hide wrecks.
    fn cell(&self, at: Crossing) -> (String, Style) {
        let (living, wrecks): (Vec<_>, Vec<_>) = self
            .pieces
            .iter()
            .filter(|piece| piece.tank.at == at)
            .partition(|piece| piece.tank.alive);
        let shots = self.shots.iter().filter(|(place, _)| *place == at);
        let arrows: String = shots.map(|&(_, heading)| arrow(heading)).collect();
        match (&living[..], wrecks.first()) {
            ([alone], _) if arrows.is_empty() => (alone.mark(), alone.style),
            ([alone], _) => (alone.mark() + "*", alone.style),
            ([first, second, ..], _) => (format!("{}+{}", first.label, second.label), first.style),
            ([], _) if !arrows.is_empty() => (format!("*{arrows}"), SHOT),
            ([], Some(wreck)) => (wreck.mark(), wreck.style),
            ([], None) if self.marks_centre && [at.column(), at.row()] == [LAST_LINE / 2; 2] => {
                ("o".to_owned(), Style::new())
            }
            ([], None) => (".".to_owned(), FAINT),
        }
    }

    /// One line for each row of the field.
    fn legend(&self, palette: Palette) -> Vec<String> {
        let count = self.pieces.len();
        let listed = if count > LISTED_TANKS { LISTED_TANKS - 1 } else { count };
        let entries = self.pieces[..listed].iter().map(|piece| {
            let (entry, room) = (format!("{:<4} {}", piece.mark(), piece.name), LEGEND_WIDTH - 1);
            let ellipsis = if entry.width() > room { "…" } else { "" };
            palette.paint(piece.style, fitted(&entry, room) + ellipsis)
        });
        let mut lines: Vec<_> = entries.collect();
        lines.extend((listed < count).then(|| tr!("and {count} more", count = count - listed)));
        lines.resize(LISTED_TANKS, String::new());
        lines.extend(KEY.map(|line| palette.paint(FAINT, line)));
        lines
    }
}

impl BoardTank {
    fn mark(&self) -> String {
        let (label, arrow) = (&self.label, arrow(self.tank.heading));
        match self.tank {
            Tank { alive: false, .. } => format!("#{label}"),
            Tank { moving: true, .. } => format!("{label}{arrow}{arrow}"),
            _ => format!("{label}{arrow}"),
        }
    }
}

fn labels(battle: &BattleCase) -> Vec<String> {
    let initials: Vec<_> = battle.names().filter_map(|name| name.chars().next()).collect();
    let is_plain = |initial: &&char| initial.width() == Some(1);
    if initials.iter().filter(is_plain).collect::<HashSet<_>>().len() == initials.len() {
        initials.iter().map(char::to_string).collect()
    } else {
        (1..=initials.len()).map(|number| number.to_string()).collect()
    }
}

fn arrow(heading: Heading) -> char {
    match heading {
        Heading::Right => '>',
        Heading::Up => '^',
        Heading::Left => '<',
        Heading::Down => 'v',
    }
}

fn nearest_crossing(point: Point) -> Option<Crossing> {
    let cell = Sixths::new(CELL.into(), 0).0;
    let line = |along: Sixths| u8::try_from((along.0 + cell / 2) / cell).ok();
    Crossing::new(line(point.x)?, line(point.y)?)
}

/// As much of the text as fits in so many columns.
fn fitted(text: &str, columns: usize) -> String {
    let mut text = text.to_owned();
    while text.width() > columns {
        text.pop();
    }
    text
}
