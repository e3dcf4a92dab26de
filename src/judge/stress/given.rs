//! A file of input that the user gives, read once for any number of programs.

use crate::diagnostic::{Diagnostic, Severity, SourceFile, quoted};
use crate::interpreter::Detail;
use crate::judge::case::{BattleInput, CaseOrder, CaseTank, MessageInput, TournamentInput};
use crate::judge::comparison::Comparison;
use crate::judge::rules::Problem;
use crate::report::{Audience, TextReport};
use crate::runner::{AuditedLine, Auditor, Listeners, Options, Role, Session};
use crate::solvers::battle::{Action, Crossing, Heading, Turn};
use crate::solvers::tournament::Hand;
use crate::syntax::{ActionSyntax, Data, Player};

pub(crate) struct GivenFile {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
    /// rbc's answer, by which programs are judged.
    pub(super) expected: String,
    /// Says so, if the answer that came with the file is another.
    pub(super) disagreement: Option<String>,
    pub(super) cases: CaseReader,
}

impl GivenFile {
    /// `answer` is the name and the contents of the file beside it. An error says why the file is
    /// no input for the problem.
    pub(crate) fn new(
        problem: Problem,
        name: String,
        bytes: Vec<u8>,
        answer: Option<(&str, &[u8])>,
    ) -> Result<Self, String> {
        let (mut expected, mut cases, mut error) = (Vec::new(), CaseReader::default(), None);
        let (options, file) = (Options::new().detail(Detail::Results), SourceFile::named(&name));
        let report = &mut TextReport::new(&mut expected, Audience::Program);
        let refuse = &mut |diagnostic: Diagnostic| {
            if diagnostic.severity() == Severity::Error {
                error.get_or_insert(diagnostic);
            }
        };
        let mut listeners = Listeners::new(report, refuse);
        listeners.auditor = Some(&mut cases);
        Session::run(&options, &file, &mut &bytes[..], &mut listeners)
            .map_err(|abort| abort.into_cause().to_string())?;
        if let Some(error) = error {
            return Err(error.to_string());
        }
        let is_lone_player = problem == Problem::Tournament && !cases.tournaments.is_empty();
        match cases.problem.or(is_lone_player.then_some(problem)) {
            None => return Err(format!("it holds no {}", problem.noun())),
            Some(other) if other != problem => return Err(format!("it holds a {}", other.noun())),
            Some(_) => {}
        }
        let expected = String::from_utf8_lossy(&expected).into_owned();
        let disagreement = answer.and_then(|(answer_name, answer)| {
            let answer = String::from_utf8_lossy(answer);
            let answer = answer.trim_start_matches('\u{feff}');
            let difference = Comparison::Lenient.first_difference(&expected, answer)?;
            Some(format!(
                "{} differs from rbc's answer to {}, by which the program is judged: {difference}.",
                quoted(answer_name),
                quoted(&name),
            ))
        });
        Ok(Self { name, bytes, expected, disagreement, cases })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// In bytes.
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn disagreement(&self) -> Option<&str> {
        self.disagreement.as_deref()
    }
}

/// Collects the cases of a file. It passes over what a contest file cannot hold, so its cases
/// stand for the file only if they are legal and have the same answer.
#[derive(Default)]
pub(super) struct CaseReader {
    problem: Option<Problem>,
    pub(super) messages: Vec<MessageInput>,
    pub(super) tournaments: Vec<TournamentInput>,
    pub(super) battles: Vec<BattleInput>,
    /// An angle was 360 degrees or more either way, and the battles hold its remainder.
    pub(super) has_full_turn: bool,
}

impl Auditor for CaseReader {
    fn line(&mut self, audited: &AuditedLine, _: &mut Vec<Diagnostic>) {
        match audited.role {
            Role::MessageText => {
                self.problem.get_or_insert(Problem::Message);
                let text = String::from_utf8_lossy(audited.line.bytes).into_owned();
                self.messages.push(MessageInput { text });
            }
            Role::Data(data) => _ = self.data(data),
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
                let action = match order.actions.first()?.value {
                    ActionSyntax::Move => Action::Move,
                    ActionSyntax::Stop => Action::Stop,
                    ActionSyntax::Shoot => Action::Shoot,
                    ActionSyntax::Turn(angle) => {
                        self.has_full_turn |= angle.value.unsigned_abs() >= 360;
                        Action::Turn(Turn::from_degrees(angle.value)?)
                    }
                };
                case.orders.push(CaseOrder {
                    time: order.time?.value.try_into().ok()?,
                    tank,
                    action,
                });
            }
            Data::Terminator(_) => {}
        }
        Some(())
    }
}
