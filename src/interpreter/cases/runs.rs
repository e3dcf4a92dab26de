//! Feeds runs of contest lines from the fast path to the solvers.
//!
//! A run never opens or closes a case and never fails. It stops before any line that would, and
//! that line then goes the ordinary way.

use std::sync::Arc;

use super::{Cases, Form, Game, OpenCase, State, TournamentCase, Trust};
use crate::diagnostic::{BorrowedLine, Locate, SourceFile};
use crate::solvers::caesar::Cipher;
use crate::syntax::Data;
use crate::syntax::fast::{self, Run};

impl Cases {
    /// Plays the matches or orders at the start of `input`, which follows line `lines_read`.
    pub(crate) fn run_lines(
        &mut self,
        input: &[u8],
        file: &Arc<SourceFile>,
        lines_read: u64,
    ) -> Run {
        let State::Open(OpenCase { game, form, strayed: false }) = &mut self.state else {
            return Run::default();
        };
        let most = match form {
            Form::Counted(count) if count.tanks_left > 0 => return Run::default(),
            Form::Counted(count) => {
                count.lines_left.saturating_sub(1).try_into().unwrap_or(u64::MAX)
            }
            Form::Open | Form::Unsure => u64::MAX,
        };
        let run = match (game, &mut self.battle, &mut self.tournament) {
            (Game::Tournament, _, Some(tournament)) => {
                run_matches(tournament, input, most, file, lines_read)
            }
            (Game::Battle, Some(battle), _)
                if battle.witness.is_none() && battle.trust > Trust::Blind =>
            {
                let engine = &mut battle.engine;
                let run = fast::order_run(
                    input,
                    most,
                    &battle.roster.short_names,
                    |time, tank, action| {
                        engine
                            .run_to(time.into(), &mut ())
                            .ok()
                            .map(|()| engine.order(tank, action))
                    },
                );
                if run.lines > 0 {
                    let bytes = &input[run.last_line(input)];
                    let last = BorrowedLine { file, number: lines_read + run.lines, bytes };
                    let time = 0..memchr::memchr(b' ', bytes).unwrap_or(0);
                    battle.note_time(last.span(time.into()));
                }
                run
            }
            _ => Run::default(),
        };
        if let Form::Counted(count) = form {
            count.lines_left -= u128::from(run.lines);
        }
        run
    }

    /// Decodes the messages at the start of `input`, and also returns their lines of text.
    pub(crate) fn run_messages<'s>(
        &mut self,
        input: &[u8],
        scratch: &'s mut Vec<u8>,
    ) -> (Run, &'s [u8]) {
        if !matches!(self.state, State::Idle) {
            return (Run::default(), &[]);
        }
        let (run, text) = fast::message_run(input, scratch);
        Cipher::CONTEST.apply_in_place(text);
        self.begun += run.lines / 3;
        self.among_battles &= run.lines == 0;
        (run, text)
    }
}

fn run_matches(
    tournament: &mut TournamentCase,
    input: &[u8],
    most: u64,
    file: &Arc<SourceFile>,
    mut number: u64,
) -> Run {
    /// After this many loose lines, the faster run is tried again.
    const LOOSE_LINES: u64 = 256;
    let tight = tournament.numbered_table().map(|table| {
        fast::match_run(input, most, |first, second| table.play(first, second).ok().map(drop))
    });
    tight.filter(|run| run.lines > 0).unwrap_or_else(|| {
        fast::loose_run(input, most.min(LOOSE_LINES), |data, bytes| {
            let Data::Match(sides) = data else { return None };
            number += 1;
            tournament.play(sides, &BorrowedLine { file, number, bytes }).ok().map(drop)
        })
    })
}
