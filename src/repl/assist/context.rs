//! The state in which the line that is being typed will run.

use std::ops::Deref;
use std::rc::Rc;

use crate::editor::ide::completion::{OwnFunction, Scope, paths_starting_with, starts_in_any_case};
use crate::interpreter::{Interpreter, TournamentOutcome};
use crate::repl::files::path_from;
use crate::repl::script::KeptLine;
use crate::repl::shorthand::free_tanks;
use crate::repl::state::Repl;
use crate::session::Session;
use crate::syntax::{Awaiting, Game, TokenKind, tokens};

/// How far back in an unfinished block its variables are looked for.
const RECENT_LINES: usize = 200;
/// Nobody picks from a longer list, and a tournament or a map may have a million.
const MAX_NAMES: usize = 1000;
/// In bytes.
const LONGEST_KEY: usize = 256;

pub(super) struct PromptContext {
    pub(super) state: SharedState,
    pub(super) awaiting: Awaiting,
    /// The latest lines of the unfinished block, which may declare variables.
    pending: String,
}

impl PromptContext {
    pub(super) fn of(Repl { timeline, debugger, .. }: &Repl) -> Self {
        let recent = timeline.draft().iter().rev().take(RECENT_LINES).rev();
        let pending = recent.map(KeptLine::text).collect::<Vec<_>>().join("\n");
        Self {
            state: SharedState {
                session: timeline.session().clone(),
                paused: debugger.as_ref().map(|debugger| debugger.state.clone()),
            },
            awaiting: timeline.awaiting(),
            pending,
        }
    }
}

impl Scope for PromptContext {
    fn open_game(&self) -> Option<Game> {
        self.state.cases.open_game()
    }

    fn is_counting(&self) -> bool {
        self.state.cases.is_counting()
    }

    fn is_in_block(&self) -> bool {
        !self.pending.is_empty()
    }

    fn has_tank(&self, name: &str) -> bool {
        self.state.cases.battle().is_some_and(|battle| battle.find(name).is_some())
    }

    /// The living ones, unless a tournament is open.
    fn tanks(&self) -> Vec<String> {
        let battle = match self.open_game() {
            Some(Game::Battle) | None => self.state.cases.battle(),
            Some(Game::Tournament) => None,
        };
        battle
            .into_iter()
            .flat_map(|battle| battle.engine.living().map(|(id, _)| battle.name(id).into()))
            .collect()
    }

    fn free_tanks(&self) -> Vec<String> {
        let battle = self.state.cases.battle().filter(|_| self.open_game().is_some());
        let is_free =
            |name: &String| battle.and_then(|battle| battle.bot_of(battle.find(name)?)).is_none();
        self.tanks().into_iter().filter(is_free).collect()
    }

    fn takes_bare_actions(&self) -> bool {
        self.state.cases.open_battle().is_some_and(|battle| free_tanks(battle).len() == 1)
    }

    fn players(&self) -> Vec<String> {
        let open = match self.open_game() {
            Some(Game::Tournament) => self.state.cases.tournament(),
            Some(Game::Battle) | None => None,
        };
        let names = |outcome: TournamentOutcome| {
            outcome.standings().take(MAX_NAMES).map(|standing| standing.player()).collect()
        };
        open.map(|tournament| names(tournament.outcome())).unwrap_or_default()
    }

    fn functions(&self) -> Vec<OwnFunction> {
        self.state.machine.functions().map(OwnFunction::of).collect()
    }

    /// The variables of the top level, and any that the unfinished block has mentioned.
    fn variables(&self) -> Vec<String> {
        let mentioned =
            self.pending.lines().flat_map(tokens).filter(|token| token.kind == TokenKind::Variable);
        let declared = self.state.machine.variables().map(|(name, _)| format!("${name}"));
        declared.chain(mentioned.map(|token| token.text.into())).collect()
    }

    fn keys(&self, path: &[String], word: &str) -> Vec<String> {
        let variable = self.state.machine.variables().find(|(name, _)| *name == path[0]);
        let map = variable.and_then(|(_, value)| {
            path[1..].iter().try_fold(value, |map, step| {
                Some(map.members().find(|(key, _)| **key == **step)?.1)
            })
        });
        let Some(map) = map else { return Vec::new() };
        let keys = map.members().map(|(key, _)| key);
        let keys = keys.filter(|key| starts_in_any_case(key, word)).take(MAX_NAMES);
        keys.filter(|key| key.len() <= LONGEST_KEY).map(|key| key.to_string()).collect()
    }

    fn paths(&self, typed: &str) -> Vec<String> {
        paths_starting_with(typed, path_from, &*self.state.session.options().loader)
    }
}

/// The line editor must own its helper, and a copy of the state for each line would be slow.
pub(super) struct SharedState {
    session: Rc<Session>,
    /// What the debugger shows, if it is running.
    pub(super) paused: Option<Rc<Interpreter>>,
}

impl Deref for SharedState {
    type Target = Interpreter;

    fn deref(&self) -> &Interpreter {
        self.paused.as_deref().unwrap_or(&self.session.state().interpreter)
    }
}
