//! The statements that open and close cases.

use std::{io, mem};

use super::battle::BattleCase;
use super::count::{Count, Header};
use super::tournament::TournamentCase;
use super::{Cases, Form, Game, OpenCase, Site, State, Trust, errors, warnings};
use crate::diagnostic::{Locate, Span};
use crate::interpreter::{Detail, Fault, Happening, MessageOutcome, Outcome, Sink};
use crate::syntax::{Closing, Field, LineKind, Message};

/// What comes between cases.
#[derive(Clone, Copy)]
pub(super) enum Boundary<'a> {
    /// A header or `START`.
    ContestCase(&'a Span),
    /// `BATTLE` or `TOURNAMENT`.
    OpenCase(&'a Span),
    Terminator(&'a Span),
    End(&'a Span, Closing),
    EndOfScript,
}

impl Boundary<'_> {
    fn span(self) -> Option<Span> {
        match self {
            Self::ContestCase(span)
            | Self::OpenCase(span)
            | Self::Terminator(span)
            | Self::End(span, _) => Some(span.clone()),
            Self::EndOfScript => None,
        }
    }
}

impl Cases {
    pub(super) fn header(
        &mut self,
        counts: [Field<u64>; 2],
        site: Site,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let span = site.span();
        let crossed = self.cross(Boundary::ContestCase(&span), sink);
        if counts[0].value == 0 {
            self.state = State::Lost(Trust::Faulty);
            return crossed.and(Err(errors::empty_header(span.line.span(counts[0].extent)).into()));
        }
        self.state = State::Header(Header { span, counts, slack: 0 });
        crossed
    }

    pub(super) fn terminator(&mut self, span: &Span, sink: &mut dyn Sink) -> Result<(), Fault> {
        let crossed = self.cross(Boundary::Terminator(span), sink);
        self.among_battles = false;
        crossed
    }

    pub(crate) fn start_message(&mut self, span: &Span, sink: &mut dyn Sink) -> Result<(), Fault> {
        self.cross(Boundary::ContestCase(span), sink)
    }

    pub(crate) fn close_message(
        &mut self,
        message: Message,
        sink: &mut dyn Sink,
    ) -> io::Result<()> {
        let Message { start, cipher, text: original, closing } = message;
        let (case, text) = (self.begin_case(start), cipher.apply(&original));
        self.deliver(
            Outcome::Message(MessageOutcome { case, cipher, original, text }),
            closing,
            sink,
        )
    }

    pub(crate) fn open_battle(&mut self, span: &Span, sink: &mut dyn Sink) -> Result<(), Fault> {
        let crossed = self.cross(Boundary::OpenCase(span), sink);
        self.open(Game::Battle, Form::Open, span.clone(), sink)?;
        crossed
    }

    pub(crate) fn open_tournament(
        &mut self,
        span: &Span,
        players: Option<Field<i64>>,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let crossed = self.cross(Boundary::OpenCase(span), sink);
        self.open(Game::Tournament, Form::Open, span.clone(), sink)?;
        crossed?;
        let Some(players) = players else { return Ok(()) };
        Ok(self.tournament_mut().fix_players(players.value, span.line.span(players.extent))?)
    }

    pub(crate) fn end(
        &mut self,
        span: &Span,
        closing: Closing,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        self.cross(Boundary::End(span, closing), sink)
    }

    pub(crate) fn end_script(&mut self, sink: &mut dyn Sink) -> Result<(), Fault> {
        self.cross(Boundary::EndOfScript, sink)
    }

    /// Only a case of the open form goes on past the end of an included file.
    pub(crate) fn end_included_file(&mut self, sink: &mut dyn Sink) -> Result<(), Fault> {
        match self.state {
            State::Open(OpenCase { form: Form::Open | Form::Unsure, .. }) | State::Lost(_) => {
                Ok(())
            }
            State::Open(_) => {
                self.end_script(sink).inspect(|()| self.state = State::Lost(Trust::Partial))
            }
            _ => self.end_script(sink),
        }
    }

    /// Ends whatever is open. Even after an error, the next case can begin.
    pub(super) fn cross(&mut self, boundary: Boundary, sink: &mut dyn Sink) -> Result<(), Fault> {
        match (mem::replace(&mut self.state, State::Idle), boundary) {
            (State::Idle, Boundary::End(span, _)) => {
                Err(errors::nothing_to_end(span.clone(), None).into())
            }
            (State::Counted(header, _), Boundary::End(span, _)) => {
                Err(errors::nothing_to_end(span.clone(), Some(&header)).into())
            }
            (
                State::Idle
                | State::Counted(..)
                | State::Lost(_)
                | State::Open(OpenCase { form: Form::Unsure, .. }),
                _,
            ) => Ok(()),
            (State::Header(header), _) => self.end_bare_header(header, boundary, sink),

            (State::Open(OpenCase { form: Form::Counted(count), .. }), _) => {
                if let Some(error) = count.shortfall(boundary.span()) {
                    sink.diagnostic(error);
                }
                Ok(())
            }
            (State::Open(open), Boundary::End(_, closing)) => {
                Ok(self.close(open.game, closing, sink)?)
            }
            (State::Open(open), Boundary::EndOfScript) => {
                Ok(self.close(open.game, Closing::Print, sink)?)
            }
            (State::Open(open), Boundary::Terminator(span)) => {
                let error = errors::misplaced_terminator(
                    span.clone(),
                    open.game,
                    self.standing_of(open.game).0,
                );
                self.state = State::Lost(Trust::Blind);
                Err(error.into())
            }
            (State::Open(open), Boundary::ContestCase(span) | Boundary::OpenCase(span)) => {
                self.state = State::Lost(Trust::Blind);
                Err(errors::already_open(span.clone(), open.game, self.standing_of(open.game).0)
                    .into())
            }
        }
    }

    /// A header with no lines is a tournament without matches, where it can be nothing else.
    fn end_bare_header(
        &mut self,
        header: Header,
        boundary: Boundary,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let is_tournament = header.promised(LineKind::Match) == 0
            && !self.among_battles
            && !matches!(boundary, Boundary::OpenCase(_) | Boundary::End(..));
        if is_tournament {
            self.open_counted(header, Game::Tournament, sink)?;
            self.state = State::Idle;
            self.close(Game::Tournament, Closing::Print, sink)?;
        } else if header.slack == 0 {
            sink.diagnostic(header.nothing_follows());
        }
        Ok(())
    }

    pub(super) fn open_counted(
        &mut self,
        header: Header,
        game: Game,
        sink: &mut dyn Sink,
    ) -> io::Result<()> {
        let (opener, players) = (header.span.clone(), header.counts[0]);
        let players_span = opener.line.span(players.extent);
        self.open(game, Form::Counted(Count::new(header, game)), opener, sink)?;
        self.among_battles = game == Game::Battle;
        if game == Game::Tournament
            && let Err(error) =
                self.tournament_mut().fix_players(players.value.cast_signed(), players_span)
        {
            sink.diagnostic(error);
            self.become_unsure(Trust::Blind);
        }
        Ok(())
    }

    pub(super) fn open(
        &mut self,
        game: Game,
        form: Form,
        opener: Span,
        sink: &mut dyn Sink,
    ) -> io::Result<()> {
        let case = self.begin_case(opener);
        self.state = State::Open(OpenCase { game, form, strayed: false });
        match game {
            Game::Tournament => self.tournament = Some(TournamentCase::new(case, self.rounding)),
            Game::Battle => {
                let battle = self.battle.insert(BattleCase::new(case, self.detail));
                if self.detail == Detail::Events {
                    sink.happening(Happening::BattleOpened(&battle.case))?;
                }
            }
        }
        Ok(())
    }

    /// Gives the case's result, unless it has an error.
    pub(super) fn close(
        &mut self,
        game: Game,
        closing: Closing,
        sink: &mut dyn Sink,
    ) -> io::Result<()> {
        self.hearsay.clear();
        if *self.standing_of(game).1 < Trust::Sound {
            return Ok(());
        }
        let outcome = match game {
            Game::Battle => Outcome::Battle(self.battle_mut().close(sink)?),
            Game::Tournament => {
                let outcome = self.tournament_mut().outcome();
                if self.detail == Detail::Events
                    && let Some(warning) = warnings::rounding_tie(&outcome)
                {
                    sink.diagnostic(warning);
                }
                Outcome::Tournament(outcome)
            }
        };
        self.deliver(outcome, closing, sink)
    }

    fn deliver(&self, outcome: Outcome, closing: Closing, sink: &mut dyn Sink) -> io::Result<()> {
        match (closing, self.detail) {
            (Closing::Print, _) => sink.outcome(outcome),
            (Closing::Quiet, Detail::Events) => sink.happening(Happening::ClosedQuietly(&outcome)),
            (Closing::Quiet, Detail::Results) => Ok(()),
        }
    }
}
