//! Admits a tank, match or order to its case, opening and closing the case as need be.

use std::{io, mem};

use super::{Cases, Form, Game, OpenCase, Site, State, Trust, errors};
use crate::diagnostic::{Diagnostic, Locate, Span};
use crate::interpreter::{Detail, Fault, Happening, Sink};
use crate::solvers::battle::TankId;
use crate::syntax::{Closing, Data, Deed, Field, LineKind, Name, OrderLine};

/// The tank that a computed order is for. Its angles may call functions that end the battle.
#[derive(Clone, Copy)]
pub(crate) struct Addressee {
    case: u64,
    tank: Option<TankId>,
}

pub(super) enum Admission {
    Admitted,
    Refused(Diagnostic),
    /// Refused for a reason that has been reported.
    Dropped,
}

impl Cases {
    pub(crate) fn run_data(
        &mut self,
        data: &Data,
        site: Site,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        match data {
            Data::Header(counts) => self.header(*counts, site, sink),
            Data::Terminator(_) => self.terminator(&site.span(), sink),
            Data::Tank(tank) => {
                let placed = self.line(LineKind::Tank, site, sink, |cases, sink| {
                    cases.battle_mut().place(tank, site, sink)
                });
                if placed.is_err() && self.open_game().is_some() {
                    self.hearsay.insert(tank.name.value.to_string());
                }
                placed
            }
            Data::Match(sides) => self.line(LineKind::Match, site, sink, |cases, sink| {
                let verdict = cases.tournament_mut().play(sides, site.line)?;
                if cases.detail == Detail::Events {
                    sink.happening(Happening::MatchPlayed(sides, verdict))?;
                }
                Ok(())
            }),
            Data::Order(order) => {
                self.line(LineKind::Order, site, sink, |cases, sink| cases.order(order, site, sink))
            }
        }
    }

    fn order(&mut self, order: &OrderLine, site: Site, sink: &mut dyn Sink) -> Result<(), Fault> {
        if let (None, State::Open(OpenCase { form: Form::Counted(count), .. })) =
            (order.time, &self.state)
        {
            return Err(
                errors::missing_time(site.line.span(order.tank.extent), &count.header).into()
            );
        }
        let tank = self.find_tank(order.time, &order.tank, site, sink)?;
        let (State::Open(open), Some(battle)) = (&self.state, &mut self.battle) else {
            return Ok(());
        };
        order
            .deeds
            .iter()
            .try_for_each(|&deed| battle.command(tank, deed, site.line, &open.form, sink))
    }

    fn find_tank(
        &mut self,
        time: Option<Field<i64>>,
        name: &Name,
        site: Site,
        sink: &mut dyn Sink,
    ) -> Result<Option<TankId>, Fault> {
        let is_hearsay = !self.hearsay.is_empty() && self.hearsay.contains(&*name.value);
        let battle = self.battle_mut();
        let tank = match battle.find(&name.value) {
            None if !is_hearsay => battle.check_unknown(name, site.line).map(|()| None)?,
            found => found,
        };
        if let Some(time) = time {
            battle.run_to(time, site.line, sink)?;
        }
        Ok(tank)
    }

    /// The first half of a computed order: finds its tank and runs the clock.
    pub(crate) fn address(
        &mut self,
        time: Option<Field<i64>>,
        name: &Name,
        site: Site,
        sink: &mut dyn Sink,
    ) -> Result<Addressee, Fault> {
        let mut tank = None;
        self.line(LineKind::Order, site, sink, |cases, sink| {
            cases.find_tank(time, name, site, sink).map(|found| tank = found)
        })?;
        Ok(Addressee { case: self.begun, tank })
    }

    /// The second half of a computed order, once for each action.
    pub(crate) fn command(
        &mut self,
        to: Addressee,
        deed: Field<Deed<Field<i64>>>,
        line: &dyn Locate,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        match (&self.state, &mut self.battle) {
            (State::Open(open), Some(battle)) if battle.case.number == to.case => {
                battle.command(to.tank, deed, line, &open.form, sink)
            }
            _ => Err(errors::no_battle(line.span(deed.extent)).into()),
        }
    }

    pub(crate) fn wait(
        &mut self,
        seconds: Field<i64>,
        span: &Span,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        if self.open_game() != Some(Game::Battle) {
            return Err(errors::no_battle(span.clone()).into());
        }
        self.battle_mut().wait(seconds, span, sink)
    }

    /// Runs a line in its case. A line that fails still counts.
    #[inline]
    pub(super) fn line(
        &mut self,
        kind: LineKind,
        site: Site,
        sink: &mut dyn Sink,
        run: impl FnOnce(&mut Self, &mut dyn Sink) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let result = match self.admit(kind, site, sink)? {
            Admission::Admitted => run(self, sink),
            Admission::Refused(error) => Err(error.into()),
            Admission::Dropped => Ok(()),
        };
        if result.is_err() {
            self.distrust(Trust::Faulty);
        }
        if let State::Open(OpenCase { game, form: Form::Counted(count), .. }) = &self.state
            && count.is_complete()
        {
            let game = *game;
            self.state = State::Counted(count.header.clone(), game);
            self.close(game, Closing::Print, sink)?;
        }
        result
    }

    fn admit(&mut self, kind: LineKind, site: Site, sink: &mut dyn Sink) -> io::Result<Admission> {
        let game = Game::of(kind);
        let State::Open(open) = &mut self.state else { return self.open_for(kind, site, sink) };
        match open.form {
            Form::Counted(_) => Ok(self.admit_counted(kind, site, sink)),
            _ if open.game == game => {
                open.strayed = false;
                Ok(Admission::Admitted)
            }
            Form::Unsure => {
                self.state = State::Lost(Trust::Blind);
                self.open_for(kind, site, sink)
            }
            Form::Open if mem::replace(&mut open.strayed, true) => Ok(Admission::Dropped),
            Form::Open => {
                let open = open.game;
                let error = errors::wrong_case(site.span(), kind, open, self.standing_of(open).0);
                let help = format!("close the {} with `END` first", open.noun());
                Ok(Admission::Refused(error.with_help(help)))
            }
        }
    }

    /// Opens the case that the line needs.
    #[cold]
    fn open_for(
        &mut self,
        kind: LineKind,
        site: Site,
        sink: &mut dyn Sink,
    ) -> io::Result<Admission> {
        let game = Game::of(kind);
        let (trust, refusal) = match mem::replace(&mut self.state, State::Idle) {
            State::Header(header) => {
                self.open_counted(header, game, sink)?;
                return self.admit(kind, site, sink);
            }
            State::Counted(header, counted) => {
                let surplus = match counted {
                    Game::Tournament => LineKind::Match,
                    Game::Battle
                        if header.promised(LineKind::Order) == 0 && kind == LineKind::Tank =>
                    {
                        kind
                    }
                    Game::Battle => LineKind::Order,
                };
                (Trust::Blind, Some(header.too_many(surplus, site.span())))
            }
            State::Lost(trust) if kind == LineKind::Order => (trust.min(Trust::Partial), None),
            State::Lost(trust) => (trust, None),
            _ if kind == LineKind::Order => (Trust::Partial, Some(errors::no_battle(site.span()))),
            _ => (Trust::Sound, None),
        };
        self.open(
            game,
            if trust == Trust::Sound { Form::Open } else { Form::Unsure },
            site.span(),
            sink,
        )?;
        self.distrust(trust);
        Ok(refusal.map_or(Admission::Admitted, Admission::Refused))
    }

    fn admit_counted(&mut self, kind: LineKind, site: Site, sink: &mut dyn Sink) -> Admission {
        let State::Open(OpenCase { game, form: Form::Counted(count), .. }) = &mut self.state else {
            return Admission::Admitted;
        };
        let game = *game;
        if Game::of(kind) != game {
            count.count_line();
            let error = errors::wrong_case(site.span(), kind, game, self.standing_of(game).0);
            return Admission::Refused(
                error.with_help("correct the line, or the counts in the header"),
            );
        }
        let lacks_tanks = kind == LineKind::Order && count.tanks_left > 0;
        if lacks_tanks && !count.excuse_tanks() {
            sink.diagnostic(count.header.too_few(
                LineKind::Tank,
                count.tanks_left.into(),
                Some(site.span()),
            ));
            self.become_unsure(Trust::Partial);
            return Admission::Admitted;
        }
        if kind != count.next_line() || count.is_complete() {
            let error = count.header.too_many(kind, site.span());
            self.become_unsure(Trust::Blind);
            return Admission::Refused(error);
        }
        count.count_line();
        if site.is_computed {
            let error = errors::not_a_data_line(site.span(), &count.header);
            self.distrust(Trust::Partial);
            return Admission::Refused(error);
        }
        if lacks_tanks {
            self.distrust(Trust::Partial);
        }
        Admission::Admitted
    }
}
