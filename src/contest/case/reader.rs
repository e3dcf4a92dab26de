//! Reads the cases of a file as plain data.

use super::battle::{BattleInput, CaseOrder, CaseTank};
use super::message::MessageInput;
use super::tournament::TournamentInput;
use crate::contest::rules::Problem;
use crate::diagnostic::Diagnostic;
use crate::session::{LineRole, Listener, Needs, SeenLine};
use crate::solvers::battle::{Action, Crossing, Heading, Turn};
use crate::solvers::tournament::Hand;
use crate::syntax::{ActionSyntax, Data, Player, Spanned, Terminator};

/// Collects the cases of a file. It passes over what a contest file cannot hold, so its cases
/// stand for the file only if they are legal and have the same answer.
#[derive(Default)]
pub(crate) struct CaseReader {
    /// The problem of the first line that shows one.
    pub(crate) problem: Option<Problem>,
    pub(crate) messages: Vec<MessageInput>,
    pub(crate) tournaments: Vec<TournamentInput>,
    pub(crate) battles: Vec<BattleInput>,
    /// The latest terminator.
    pub(in crate::contest) terminator: Option<Terminator>,
    /// The file has a line, other than a comment, that the cases do not hold.
    pub(in crate::contest) has_other_lines: bool,
}

impl Listener for CaseReader {
    fn needs(&self) -> Needs {
        Needs::Lines
    }

    fn line(&mut self, seen: &SeenLine, _: &mut Vec<Diagnostic>) {
        self.has_other_lines |= self.read(seen).is_none();
    }
}

impl CaseReader {
    /// Gives `None` for a line that no case can hold.
    fn read(&mut self, seen: &SeenLine) -> Option<()> {
        match seen.role {
            LineRole::Blank => {}
            LineRole::Start { is_plain } => {
                self.problem.get_or_insert(Problem::Message);
                self.messages.push(MessageInput { text: String::new() });
                return is_plain.then_some(());
            }
            LineRole::MessageText => {
                let text = &mut self.messages.last_mut()?.text;
                text.extend([&*String::from_utf8_lossy(seen.line.bytes), "\n"]);
            }
            LineRole::EndOfMessage { .. } => {
                let text = &mut self.messages.last_mut()?.text;
                *text = without_blank_ends(text);
            }
            LineRole::Data(data) => {
                self.data(data)?;
                let lacks_header = matches!(seen.transition.opens, Some((_, None)));
                return (!lacks_header).then_some(());
            }
            LineRole::Include | LineRole::Broken | LineRole::Script => return None,
        }
        Some(())
    }

    fn data(&mut self, data: &Data) -> Option<()> {
        match data {
            // Only the next line tells which of the two it opens.
            Data::Header([first, second]) => {
                let (players, meetings) =
                    (first.value.try_into().ok()?, second.value.try_into().ok()?);
                self.tournaments.push(TournamentInput { players, meetings, matches: Vec::new() });
                self.battles.push(BattleInput { tanks: Vec::new(), orders: Vec::new() });
            }
            Data::Match(sides) => {
                self.problem.get_or_insert(Problem::Tournament);
                let case = self.tournaments.last_mut()?;
                let [one, other] = sides.each_ref().map(|side| {
                    let Player::Number(number) = side.player.value else { return None };
                    let player = usize::try_from(number).ok()?.checked_sub(1)?;
                    (player < case.players).then_some(Hand { player, shows: side.shows.value })
                });
                case.matches.push([one?, other?]);
            }
            Data::Tank(tank) => {
                self.problem.get_or_insert(Problem::Battle);
                let [column, row] = [tank.x.value, tank.y.value].map(Crossing::line_at);
                self.battles.last_mut()?.tanks.push(CaseTank {
                    name: tank.name.value.to_string(),
                    at: Crossing::new(column?, row?)?,
                    heading: Heading::from_degrees(tank.facing.value)?,
                });
            }
            Data::Order(order) => {
                let case = self.battles.last_mut()?;
                let tank =
                    case.tank_ids().find(|id| case.tanks[id.index()].name == *order.tank.value)?;
                let time = order.time?.value.try_into().ok()?;
                // Each action of the line becomes an order of its own.
                for action in &order.actions {
                    let (action, circles) = match action.value {
                        ActionSyntax::Move => (Action::Move, 0),
                        ActionSyntax::Stop => (Action::Stop, 0),
                        ActionSyntax::Shoot => (Action::Shoot, 0),
                        ActionSyntax::Turn(Spanned { value: angle, .. }) => {
                            // Solutions read an angle as a 32-bit `int`, so a larger one is reduced.
                            let circles = i32::try_from(angle).unwrap_or(0) / 360;
                            (Action::Turn(Turn::from_degrees(angle)?), circles.into())
                        }
                    };
                    case.orders.push(CaseOrder { time, tank, action, circles });
                }
            }
            Data::Terminator(terminator) => self.terminator = Some(terminator.value),
        }
        Some(())
    }
}

/// Blank lines at either end are no part of a message, unless there is nothing else.
fn without_blank_ends(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').collect();
    let is_visible = |line: &&str| !line.trim().is_empty();
    let first = lines.iter().position(is_visible).unwrap_or(0);
    let last = lines.iter().rposition(is_visible).unwrap_or(0);
    lines[first..=last].join("\n")
}
