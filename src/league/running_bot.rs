//! An entrant during one game.

use std::rc::Rc;

use super::entrant::{BotFault, NoTurn};
#[cfg(feature = "terminal")]
use super::program_bot::ProgramBot;
use super::stop::check_interrupt;
use crate::diagnostic::grouped;
use crate::interpreter::{
    BattleCase, Bot, BotCode, BotTurn, Driver, PlayedTurn, Random, Settings, WORK_OF_STEP,
};
use crate::language::tr;
use crate::solvers::battle::TankId;
use crate::solvers::tournament::Move;
use crate::syntax::Game;

/// The name of each side. The bots are not told whom they meet.
pub(super) const SIDE_NAMES: [&str; 2] = ["A", "B"];
/// Without it, a bot that takes nearly all the steps of each match would hold a league up for hours.
const SERIES_STEPS: u64 = 50_000_000;

pub(super) enum RunningBot {
    Script {
        bot: Box<Bot>,
        /// The bot's work in a series so far.
        work: u64,
    },
    #[cfg(feature = "terminal")]
    Program(Box<ProgramBot>),
    /// A bot that could not be started. It gives the reason in its first turn, which is its last.
    Broken(Option<NoTurn>),
}

impl Driver for RunningBot {
    type Error = NoTurn;

    fn drive(
        &mut self,
        battle: &BattleCase,
        tank: TankId,
        memory_limit: usize,
    ) -> PlayedTurn<u32, NoTurn> {
        let (turn, work, next) = match self {
            Self::Script { bot, .. } => {
                let PlayedTurn { turn, work, next } = bot.drive(battle, tank, memory_limit);
                (turn, work, next.map_err(NoTurn::from))
            }
            #[cfg(feature = "terminal")]
            Self::Program(program) => {
                let mut turn = BotTurn::default();
                let answered = program.drive(battle.second_start(), tank, &mut turn);
                (turn, 0, answered.map(|()| Some(battle.engine.clock() + 1)))
            }
            Self::Broken(reason) => {
                (BotTurn::default(), 0, Err(reason.take().expect("it has only one turn")))
            }
        };
        PlayedTurn { turn, work, next: check_interrupt().map_err(NoTurn::Stop).and(next) }
    }
}

impl RunningBot {
    pub(super) fn script(code: Rc<BotCode>, game: Game, side: usize, settings: &Settings) -> Self {
        let seed = Random::one_way_seed(settings.seed, &[side as u64]);
        let bot = Bot::new(code, game, SIDE_NAMES[side], &Settings { seed, ..settings.clone() });
        Self::Script { bot: Box::new(bot), work: 0 }
    }

    /// Gives the bot's next move, or `None` if it has ended. `reply` is the opponent's latest.
    pub(super) fn throw(
        &mut self,
        reply: Option<Move>,
        turn: &mut BotTurn,
    ) -> Result<Option<Move>, NoTurn> {
        match self {
            Self::Script { bot, work } => {
                let played = bot.throw(reply);
                (*turn, *work) = (played.turn, *work + played.work as u64);
                let thrown = played.next?;
                if *work > SERIES_STEPS * WORK_OF_STEP {
                    let limit = grouped(SERIES_STEPS);
                    let what = tr!(
                        "the bot did more work in one series than {limit} iterations and calls",
                        limit
                    );
                    return Err(BotFault::plain(what).into());
                }
                Ok(thrown)
            }
            #[cfg(feature = "terminal")]
            Self::Program(program) => program.throw(reply, turn).map(Some),
            Self::Broken(reason) => Err(reason.take().expect("it has only one turn")),
        }
    }

    /// Lets a program end by itself, where dropping it would end it at once.
    #[cfg_attr(not(feature = "terminal"), expect(unused_variables, clippy::unused_self))]
    pub(super) fn finish(self, reply: Option<Move>) {
        #[cfg(feature = "terminal")]
        if let Self::Program(program) = self {
            program.finish(reply);
        }
    }
}
