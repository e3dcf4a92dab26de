//! A bot: a script with a machine of its own, which is paused whenever it lets time pass or throws.
//!
//! A bot acts on a copy of the battle, so it can reach nothing but its own output.

use std::rc::Rc;

use super::Settings;
use super::battle::BattleCase;
use super::cases::Cases;
use super::drivers::{ScriptDriver, ScriptFiles};
use super::scheduler::{BOT_MEMORY_LIMIT, Driver, PlayedTurn};
use super::sink::Sink;
use super::vm::{Compiled, Machine, Pause, SharedDebugger, World};
use crate::analysis::Bindings;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::language::tr;
use crate::solvers::battle::TankId;
use crate::solvers::tournament::Move;
use crate::syntax::{Game, Statement};

/// A bot's file, compiled once for all of its games.
#[derive(Clone, Debug)]
pub(crate) struct BotCode {
    statements: Vec<Compiled>,
    /// A machine that knows the functions and variables of the statements, and never runs.
    compiler: Machine,
}

#[derive(Clone, Debug)]
pub(crate) struct Bot {
    code: Rc<BotCode>,
    /// How many statements have begun.
    begun: usize,
    /// Why the latest of them is not finished.
    pause: Option<Pause>,
    machine: Machine,
    cases: Cases,
}

impl BotCode {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self { statements: Vec::new(), compiler: Machine::compiler_of_bot(settings) }
    }

    /// Takes a top-level statement in which the analysis has found no error.
    pub(crate) fn add(&mut self, statement: &Statement, bindings: Bindings) {
        self.statements.push(self.compiler.compile(statement, bindings));
    }
}

impl Bot {
    /// The bot's random numbers start from the seed of `settings`.
    pub(crate) fn new(code: Rc<BotCode>, game: Game, me: &str, settings: &Settings) -> Self {
        let machine = Machine::of_bot(settings, game, me, code.compiler.variable_count());
        Self { code, begun: 0, pause: None, machine, cases: Cases::of_bot(settings) }
    }

    /// Lets the debugger stop the bot, whose code must have been compiled for that.
    pub(crate) fn attach(&mut self, debugger: SharedDebugger) {
        self.machine.attach(debugger);
        self.machine.copy_names_from(&self.code.compiler);
    }

    /// `reply` is the opponent's move in the match before.
    pub(crate) fn throw(&mut self, reply: Option<Move>) -> PlayedTurn<Move, Diagnostic> {
        if let (Some(Pause::Throw(_, to)), Some(reply)) = (self.pause, reply) {
            self.machine.deliver(to, reply);
        }
        let thrown =
            match self.play_turn(BOT_MEMORY_LIMIT) {
                Ok(Some(Pause::Throw(shown, _))) => Ok(Some(shown)),
                Ok(_) => Ok(None),
                Err(error) if error.kind() == Code::NoOpenCase => Err(error
                    .with_help(tr!("here the bot plays rock-paper-scissors, with `throw(move)`"))),
                Err(error) => Err(error),
            };
        PlayedTurn { turn: self.cases.take_turn(), work: self.machine.end_turn(), next: thrown }
    }

    /// Runs to the next pause, or else to the end of the file.
    fn play_turn(&mut self, memory_limit: usize) -> Result<Option<Pause>, Diagnostic> {
        self.machine.begin_turn(memory_limit);
        let sink = &mut Sink::silent();
        let world = &mut World { cases: &mut self.cases, sink, files: &mut NoScriptFiles };
        loop {
            if self.pause.take().is_none() {
                let Some(statement) = self.code.statements.get(self.begun) else { return Ok(None) };
                self.begun += 1;
                if !self.machine.begin(statement) {
                    continue;
                }
            }
            let pause = self.machine.proceed(world);
            self.pause =
                pause.map_err(|fault| fault.into_diagnostic().expect("nothing is written"))?;
            if self.pause.is_some() {
                return Ok(self.pause);
            }
        }
    }
}

impl Driver for Bot {
    type Error = Diagnostic;

    fn drive(
        &mut self,
        battle: &BattleCase,
        tank: TankId,
        memory_limit: usize,
    ) -> PlayedTurn<u32, Diagnostic> {
        self.cases.copy_field(battle, tank);
        let next = self.play_turn(memory_limit).map(|pause| pause.and(self.cases.awaited_second()));
        PlayedTurn { turn: self.cases.take_turn(), work: self.machine.end_turn(), next }
    }
}

impl ScriptDriver for Bot {
    fn boxed_clone(&self) -> Box<dyn ScriptDriver> {
        Box::new(self.clone())
    }
}

/// For the code of a bot.
pub(crate) struct NoScriptFiles;

impl ScriptFiles for NoScriptFiles {
    fn start_bot(
        &mut self,
        _: &str,
        _: &Span,
        _: &str,
        _: i64,
    ) -> Result<Box<dyn ScriptDriver>, Diagnostic> {
        unreachable!("the analysis refuses `BOT` in a bot")
    }

    fn read_text(&mut self, _: &str, _: &Span) -> Result<Rc<str>, Diagnostic> {
        unreachable!("a bot's machine refuses `read`")
    }
}
