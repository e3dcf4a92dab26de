//! A series of rock-paper-scissors in which a debugger follows the first of two bots.

use std::io;
use std::rc::Rc;

use super::bots::BotSource;
use super::options::Options;
use super::state::Session;
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::interpreter::{
    Bot, BotCode, BotOutput, Interpreter, Listener, Outcome, Random, Settings, SharedDebugger,
};
use crate::solvers::tournament::SERIES_MATCHES;
use crate::syntax::{Dialect, Game};

pub(crate) struct PracticeSeries {
    bots: [Result<Rc<BotCode>, Diagnostic>; 2],
    names: [&'static str; 2],
    options: Options,
    debugger: SharedDebugger,
}

impl PracticeSeries {
    pub(crate) fn new(
        bots: &[BotSource; 2],
        names: [&'static str; 2],
        options: Options,
        debugger: SharedDebugger,
    ) -> Self {
        Self { bots: bots.each_ref().map(|bot| bot.compile(&options)), names, options, debugger }
    }

    /// Plays from the first match until a bot ends or fails, and gives the tournament so far.
    pub(crate) fn play(&self, listener: &mut dyn Listener) -> io::Result<Interpreter> {
        let mut session = Session::new(self.options.clone(), Dialect::Script);
        if let Err(error) = self.play_matches(&mut session, listener)? {
            listener.diagnostic(&error);
        } else {
            session.finish(listener)?;
        }
        Ok(session.state().interpreter.clone())
    }

    fn play_matches(
        &self,
        session: &mut Session,
        listener: &mut dyn Listener,
    ) -> io::Result<Result<(), Diagnostic>> {
        let mut bots = match (self.start(0), self.start(1)) {
            (Ok(own), Ok(opponent)) => [own, opponent],
            (Err(error), _) | (_, Err(error)) => return Ok(Err(error)),
        };
        bots[0].attach(self.debugger.clone());
        let (file, mut replies) = (SourceFile::named("<series>"), [None; 2]);
        for played in 0..SERIES_MATCHES {
            let turns = [0, 1].map(|side| bots[side].throw(replies[side]));
            for (output, _) in &turns[0].turn.output {
                if let BotOutput::Print(text) = output {
                    listener.outcome(&Outcome::Print(text.to_string()))?;
                }
            }
            let (own, other) = match turns.map(|turn| turn.next) {
                [Ok(Some(own)), Ok(Some(other))] => (own, other),
                [Err(error), _] | [_, Err(error)] => return Ok(Err(error)),
                _ => break,
            };
            replies = [Some(other), Some(own)];
            let line =
                format!("{} {} {} {}\n", self.names[0], own.name(), self.names[1], other.name());
            session.feed(&file, played, line.as_bytes(), listener)?;
        }
        Ok(Ok(()))
    }

    fn start(&self, side: usize) -> Result<Bot, Diagnostic> {
        let seed = Random::one_way_seed(self.options.settings.seed, &[side as u64]);
        let settings = Settings { seed, ..self.options.settings.clone() };
        Ok(Bot::new(self.bots[side].clone()?, Game::Tournament, self.names[side], &settings))
    }
}
