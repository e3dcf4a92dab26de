//! Reads the cases of a file as plain data.

use super::battle::{BattleInput, CaseOrder, CaseTank};
use super::message::MessageInput;
use super::tournament::TournamentInput;
use crate::contest::rules::Problem;
use crate::diagnostic::Diagnostic;
use crate::session::{LineRole, Listener, Needs, SeenLine};
use crate::solvers::battle::{Action, Crossing, Heading, Turn};
use crate::solvers::tournament::Hand;
use crate::syntax::{ActionSyntax, Data, Player};

/// Collects the cases of a file. It passes over what a contest file cannot hold, so its cases
/// stand for the file only if they are legal and have the same answer.
#[derive(Default)]
pub(crate) struct CaseReader {
    /// The problem of the first line that shows one.
    pub(crate) problem: Option<Problem>,
    pub(crate) messages: Vec<MessageInput>,
    pub(crate) tournaments: Vec<TournamentInput>,
    pub(crate) battles: Vec<BattleInput>,
}

impl Listener for CaseReader {
    fn needs(&self) -> Needs {
        Needs::Lines
    }

    fn line(&mut self, seen: &SeenLine, _: &mut Vec<Diagnostic>) {
        match seen.role {
            LineRole::MessageText => {
                self.problem.get_or_insert(Problem::Message);
                let text = String::from_utf8_lossy(seen.line.bytes).into_owned();
                self.messages.push(MessageInput { text });
            }
            LineRole::Data(data) => _ = self.data(data),
            _ => {}
        }
    }
}

impl CaseReader {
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
                let mut circles = 0;
                let action = match order.actions.first()?.value {
                    ActionSyntax::Move => Action::Move,
                    ActionSyntax::Stop => Action::Stop,
                    ActionSyntax::Shoot => Action::Shoot,
                    ActionSyntax::Turn(angle) => {
                        circles = angle.value / 360;
                        Action::Turn(Turn::from_degrees(angle.value)?)
                    }
                };
                case.orders.push(CaseOrder {
                    time: order.time?.value.try_into().ok()?,
                    tank,
                    action,
                    circles,
                });
            }
            Data::Terminator(_) => {}
        }
        Some(())
    }
}
