//! What is shown of the latest battle when the input pauses: its board, and how a duel stands.

use anstyle::{AnsiColor, Style};

use super::duel::PlayerDuel;
use super::screen::Screen;
use crate::cases::BuiltInBot;
use crate::diagnostic::explained;
use crate::interpreter::Cases;
use crate::language::tr;
use crate::report::Board;
use crate::solvers::battle::{Tank, Turn};
use crate::solvers::tournament::Verdict;

#[derive(Default)]
pub(super) struct View {
    board: Option<Board>,
    /// The lines under the board of a duel.
    duel: Vec<(Style, String)>,
}

impl View {
    pub(super) fn of(cases: &Cases, duel: Option<PlayerDuel>) -> Self {
        let board = cases.battle().map(Board::of);
        let Some(duel) = duel else { return Self { board, duel: Vec::new() } };
        let lines = if duel.is_open { standing(duel) } else { verdict(duel) };
        Self { board: board.map(Board::with_centre), duel: lines }
    }

    /// `None` if there is no battle.
    pub(super) fn draw(&self, screen: &Screen) -> Option<String> {
        Some(self.board.as_ref()?.draw(screen.palette()) + &self.draw_duel(screen))
    }

    pub(super) fn changes_since(&self, known: &Self, draws_board: bool, screen: &Screen) -> String {
        if draws_board && self.board != known.board {
            self.draw(screen).unwrap_or_default()
        } else if self.duel != known.duel {
            self.draw_duel(screen)
        } else {
            String::new()
        }
    }

    fn draw_duel(&self, screen: &Screen) -> String {
        self.duel.iter().map(|(style, line)| screen.as_remark(*style, line)).collect()
    }
}

/// How a duel stands or has ended, without advice on what to type.
pub(super) fn headlines(duel: PlayerDuel) -> Vec<String> {
    if !duel.is_open {
        return vec![ending(duel).1];
    }
    [duel.score()].into_iter().chain(danger(duel)).collect()
}

fn standing(duel: PlayerDuel) -> Vec<(Style, String)> {
    let danger = danger(duel).map(|warning| (AnsiColor::Red.on_default().bold(), warning));
    let lines = [duel.score(), course(duel.player())].map(|line| (Style::new(), line));
    lines.into_iter().chain(danger).collect()
}

fn danger(duel: PlayerDuel) -> Option<String> {
    let warning = tr!("a shot will hit you, unless you get out of its way");
    duel.is_player_in_danger().then(|| warning.to_owned())
}

fn ending(duel: PlayerDuel) -> (Style, String) {
    let (colour, words) = match duel.result().verdict() {
        Verdict::Win => (AnsiColor::Green, tr!("you win")),
        Verdict::Draw => (AnsiColor::Yellow, tr!("a draw")),
        Verdict::Loss => (AnsiColor::Red, tr!("you lose")),
    };
    (colour.on_default().bold(), explained(words, &duel.reason()))
}

fn verdict(duel: PlayerDuel) -> Vec<(Style, String)> {
    let mut stronger = BuiltInBot::tank_names().skip_while(|&bot| Some(bot) != duel.bot()).skip(1);
    let next = match (duel.result().verdict(), stronger.next()) {
        (Verdict::Win, Some(bot)) => {
            tr!("`:fight` starts a rematch, and `:fight {bot}` plays a stronger bot", bot)
        }
        (Verdict::Win, None) => {
            tr!("`:fight` starts a rematch, and `:save FILE` saves the duel").to_owned()
        }
        _ => tr!("`:fight` starts a rematch, and `:undo` or `:rewind T` lets you try again")
            .to_owned(),
    };
    let faint = Style::new().dimmed();
    vec![
        ending(duel),
        (faint, next),
        (faint, tr!("`:replay duel.html` saves the duel as a web page").to_owned()),
    ]
}

/// Turns are counted from the tank's own facing, which is easy to get wrong.
fn course(Tank { heading, moving, .. }: Tank) -> String {
    let turns = [90, -90, 180].map(|degrees| {
        let turn = Turn::from_degrees(degrees).expect("it is a multiple of 90");
        tr!("TURN {degrees} faces {direction}", degrees, direction = heading.turned(turn).name())
    });
    let (direction, turns) = (heading.name(), turns.join(tr!(", ")));
    if moving {
        tr!("you are moving {direction}; {turns}", direction, turns)
    } else {
        tr!("you are stopped, facing {direction}; {turns}", direction, turns)
    }
}
