//! The line protocol by which a program plays one game.

use std::fmt::Write;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::entrant::{BotFault, NoTurn};
use crate::cases::battle_rules;
use crate::diagnostic::{Diagnostic, Extent, Line, Locate, SourceFile};
use crate::grading::program::{Dialogue, NoLine, Program, Stop};
use crate::interpreter::BotTurn;
use crate::language::tr;
use crate::solvers::battle::{Battle, TankId};
use crate::solvers::tournament::Move;
use crate::syntax::actions_in;

/// What the first answer may take besides, for the program to start.
const TIME_TO_START: Duration = Duration::from_secs(1);
/// All the answers of a game may take as long as this many, so that a series takes no hours.
const ANSWERS_PER_GAME: u32 = 60;
/// The number of the error that a file is not a program for this system.
const NOT_A_PROGRAM: i32 = if cfg!(windows) { 193 } else { 8 };

pub(super) struct ProgramBot {
    dialogue: Dialogue,
    timeout: Duration,
    /// The program's output, as traces cite it.
    output: Arc<SourceFile>,
    answers: u64,
}

impl ProgramBot {
    pub(super) fn start(program: &Program, timeout: Duration) -> Result<Self, NoTurn> {
        let dialogue = Dialogue::start(program).map_err(failure_to_run)?;
        Ok(Self { dialogue, timeout, output: SourceFile::named("answer"), answers: 0 })
    }

    /// Shows the program the field, which must not hold this second's orders yet.
    pub(super) fn drive(
        &mut self,
        field: &Battle,
        own: TankId,
        turn: &mut BotTurn,
    ) -> Result<(), NoTurn> {
        self.dialogue.send(&description(field, own));
        let line = self.answer(turn)?;
        let Some(actions) = actions_in(&line) else {
            return Err(
                self.wrong(&line, tr!("that is not a line of actions such as `TURN 90; MOVE`"))
            );
        };
        let given = actions.iter().try_for_each(|written| {
            turn.order(battle_rules::action(written.value, &line)?, line.span(written.extent))
        });
        given.map_err(|error: Diagnostic| self.wrong(&line, error.message()))
    }

    /// `reply` is the opponent's move in the match before.
    pub(super) fn throw(
        &mut self,
        reply: Option<Move>,
        turn: &mut BotTurn,
    ) -> Result<Move, NoTurn> {
        if let Some(reply) = reply {
            self.dialogue.send(reply.name());
        }
        let line = self.answer(turn)?;
        Move::named(line.text.trim())
            .ok_or_else(|| self.wrong(&line, tr!("that is not `rock`, `paper` or `scissors`")))
    }

    /// Ends the program's input, after the opponent's last move if there is one.
    pub(super) fn finish(mut self, reply: Option<Move>) {
        if let Some(reply) = reply {
            self.dialogue.send(reply.name());
        }
        self.dialogue.finish();
    }

    /// Reads a line. What the program writes to standard error meanwhile is its `PRINT`.
    fn answer(&mut self, turn: &mut BotTurn) -> Result<Arc<Line>, NoTurn> {
        let time = if self.answers == 0 { self.timeout + TIME_TO_START } else { self.timeout };
        let text = self.dialogue.receive(time).map_err(|reason| match reason {
            NoLine::Stopped(stop) => failure_to_run(stop),
            NoLine::Late(_) if self.answers == 0 => self.fault(tr!("{reason}; it must flush its output after each line, and in a tournament write before it reads", reason)),
            NoLine::Late(_) => self.fault(tr!("{reason}; `--timeout` gives it more time", reason)),
            _ => self.fault(reason.to_string()),
        })?;
        let allowance = self.timeout * ANSWERS_PER_GAME;
        if self.dialogue.waited > allowance + TIME_TO_START {
            let seconds = allowance.as_secs_f64();
            return Err(self.fault(tr!(
                "the program took more than {seconds} s for the answers of one game",
                seconds
            )));
        }
        self.answers += 1;
        let text = text.trim_start_matches('\u{feff}').to_owned();
        let line = Arc::new(Line::new(self.output.clone(), self.answers, text));
        for printed in self.dialogue.take_stderr().lines() {
            turn.print(printed, &line.span(Extent::default()));
        }
        Ok(line)
    }

    fn wrong(&mut self, answer: &Line, objection: &str) -> NoTurn {
        let (answer, objection) = (answer.text.clone(), objection.to_owned());
        BotFault::BadAnswer { answer, objection, details: self.dialogue.take_stderr() }.into()
    }

    fn fault(&mut self, what: String) -> NoTurn {
        NoTurn::Fault(BotFault::Other { what, details: self.dialogue.take_stderr() })
    }
}

/// A bot is to blame only if its own file cannot be started. Anything else ends the league.
fn failure_to_run(stop: Stop) -> NoTurn {
    use io::ErrorKind::{NotFound, PermissionDenied};
    match &stop {
        Stop::CannotRun(error)
            if matches!(error.kind(), NotFound | PermissionDenied)
                || error.raw_os_error() == Some(NOT_A_PROGRAM) =>
        {
            BotFault::plain(NoLine::Stopped(stop).to_string()).into()
        }
        _ => NoTurn::Stop(stop),
    }
}

/// The field as a program reads it, without the last line end.
fn description(field: &Battle, own: TankId) -> String {
    let (mut tanks, shots): (Vec<_>, Vec<_>) = (field.living().collect(), field.shots().collect());
    tanks.sort_by_key(|&(id, _)| id != own);
    let mut text = format!("{} {} {}", field.clock(), tanks.len(), shots.len());
    for (_, tank) in tanks {
        let (at, moving) = (tank.at, u8::from(tank.moving));
        _ = write!(text, "\n{} {} {} {moving}", at.x(), at.y(), tank.heading.degrees());
    }
    for (at, heading) in shots {
        _ = write!(text, "\n{} {} {}", at.x(), at.y(), heading.degrees());
    }
    text
}
