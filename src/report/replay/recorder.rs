//! Keeps the battles of a run for a page, and ends the run once they no longer fit on one.

use std::io;

use super::limits::{Size, TooLarge};
use crate::interpreter::{Case, Happening, Outcome};
use crate::report::Recording;
use crate::runner::Report;

#[derive(Default)]
pub(crate) struct Recorder {
    only_case: Option<u64>,
    open: Option<Recording>,
    size_of_closed: Size,
    /// The wanted battles that have closed.
    pub(crate) battles: Vec<Recording>,
    /// The number of the script's latest case, whether kept or not.
    pub(crate) cases: u64,
    /// What the one wanted case is instead of a battle.
    pub(crate) other_kind: Option<&'static str>,
    /// Why the run was ended. The runner sees only an error in writing.
    pub(crate) too_large: Option<TooLarge>,
}

impl Recorder {
    /// It needs [`Detail::Events`](crate::interpreter::Detail).
    pub(crate) fn new(only_case: Option<u64>) -> Self {
        Self { only_case, ..Self::default() }
    }

    fn open(&mut self, case: &Case) {
        let is_wanted = self.only_case.is_none_or(|only| only == case.number());
        self.open = is_wanted.then(|| Recording::new(case.clone()));
    }

    fn close(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.cases = outcome.case().map_or(self.cases, Case::number);
        match outcome {
            Outcome::Battle(_) => {
                self.size_of_closed = self.measure()?;
                if let Some(mut battle) = self.open.take() {
                    battle.note_outcome(outcome);
                    self.battles.push(battle);
                }
            }
            Outcome::Message(_) => self.pass_over("message"),
            Outcome::Tournament(_) => self.pass_over("tournament"),
            Outcome::Print(_) => {}
        }
        Ok(())
    }

    fn pass_over(&mut self, kind: &'static str) {
        if self.only_case == Some(self.cases) {
            self.other_kind = Some(kind);
        }
    }

    /// The size of the page with the open battle on it.
    fn measure(&mut self) -> io::Result<Size> {
        let Some(battle) = &self.open else { return Ok(self.size_of_closed) };
        self.size_of_closed.with(battle).map_err(|too_large| {
            self.too_large = Some(too_large);
            io::ErrorKind::FileTooLarge.into()
        })
    }
}

impl Report for Recorder {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        self.close(&outcome)
    }

    fn happening(&mut self, happening: Happening) -> io::Result<()> {
        match (happening, &mut self.open) {
            (Happening::BattleOpened(case), _) => self.open(case),
            (Happening::ClosedQuietly(outcome), _) => self.close(outcome)?,
            (_, Some(battle)) => battle.note(happening),
            (_, None) => {}
        }
        self.measure().map(drop)
    }
}
