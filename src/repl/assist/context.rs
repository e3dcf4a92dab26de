//! The state in which the line that is being typed will run.

use std::rc::Rc;

use crate::editor::ide::completion::{OwnFunction, Scope, paths_starting_with, starts_in_any_case};
use crate::interpreter::Interpreter;
use crate::repl::files::path_from;
use crate::repl::script::text_of;
use crate::repl::shorthand::free_tanks;
use crate::repl::state::Repl;
use crate::session::Session;
use crate::syntax::{Awaiting, Game, TokenKind, tokens};

/// How far back in an unfinished block its variables are looked for.
const RECENT_LINES: usize = 200;
/// Nobody picks from a longer list, and a tournament or a map may have a million.
const MAX_NAMES: usize = 1000;
/// A key of more bytes than this is not offered.
const LONGEST_KEY: usize = 256;

pub(in crate::repl) struct Assistant {
    /// The line editor must own its helper, and a copy of the session for each line would be slow.
    session: Rc<Session>,
    /// What the debugger shows, if it is running.
    pub(super) paused: Option<Rc<Interpreter>>,
    /// The latest lines of the unfinished block, which may declare variables.
    pending: String,
}

impl Assistant {
    /// The result must be dropped before the timeline runs another line.
    pub(in crate::repl) fn new(Repl { timeline, debugger, .. }: &Repl) -> Self {
        let draft = timeline.draft();
        Self {
            session: timeline.session().clone(),
            paused: debugger.as_ref().map(|debugger| debugger.state.clone()),
            pending: text_of(&draft[draft.len().saturating_sub(RECENT_LINES)..]),
        }
    }

    pub(super) fn awaiting(&self) -> Awaiting {
        self.session.awaiting()
    }

    pub(super) fn state(&self) -> &Interpreter {
        self.paused.as_deref().unwrap_or(&self.session.state().interpreter)
    }
}

impl Scope for Assistant {
    fn open_game(&self) -> Option<Game> {
        self.state().cases.open_game()
    }

    fn is_counting(&self) -> bool {
        self.state().cases.is_counting()
    }

    fn is_in_block(&self) -> bool {
        !self.pending.is_empty()
    }

    fn has_tank(&self, name: &str) -> bool {
        self.state().cases.battle().is_some_and(|battle| battle.find(name).is_some())
    }

    /// The living tanks, unless a tournament is open.
    fn tanks(&self) -> Vec<String> {
        let battle = match self.open_game() {
            Some(Game::Battle) | None => self.state().cases.battle(),
            Some(Game::Tournament) => None,
        };
        battle
            .into_iter()
            .flat_map(|battle| battle.engine.living().map(|(id, _)| battle.name(id).into()))
            .collect()
    }

    fn free_tanks(&self) -> Vec<String> {
        let Some(battle) = self.state().cases.open_battle() else { return self.tanks() };
        free_tanks(battle).into_iter().map(str::to_owned).collect()
    }

    fn takes_bare_actions(&self) -> bool {
        self.state().cases.open_battle().is_some_and(|battle| free_tanks(battle).len() == 1)
    }

    fn players(&self) -> Vec<String> {
        let is_open = self.open_game() == Some(Game::Tournament);
        let open = self.state().cases.tournament().filter(|_| is_open);
        let Some(tournament) = open else { return Vec::new() };
        tournament.outcome().standings().take(MAX_NAMES).map(|standing| standing.player()).collect()
    }

    fn functions(&self) -> Vec<OwnFunction> {
        self.state().machine.functions().map(OwnFunction::of).collect()
    }

    /// The variables of the top level, and any that the unfinished block has mentioned.
    fn variables(&self) -> Vec<String> {
        let mentioned =
            self.pending.lines().flat_map(tokens).filter(|token| token.kind == TokenKind::Variable);
        let declared = self.state().machine.variables().map(|(name, _)| format!("${name}"));
        declared.chain(mentioned.map(|token| token.text.into())).collect()
    }

    fn keys(&self, path: &[String], word: &str) -> Vec<String> {
        let variable = self.state().machine.variables().find(|(name, _)| *name == path[0]);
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
        paths_starting_with(typed, path_from, &*self.session.options().loader)
    }
}
