//! A battle's tanks by name.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::solvers::battle::TankId;
use crate::syntax::fast::WordTable;

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// Each tank's name and line, by [`TankId`].
    tanks: Vec<(Arc<str>, Span)>,
    pub(super) short_names: Box<WordTable<TankId>>,
}

impl Roster {
    /// Tanks are added in the order of their ids.
    pub(super) fn add(&mut self, id: TankId, name: Arc<str>, line: Span) {
        self.short_names.insert(&name, id);
        self.tanks.push((name, line));
    }

    pub(super) fn find(&self, name: &str) -> Option<TankId> {
        let by_search =
            || self.names().zip(0..).find(|(it, _)| ***it == *name).map(|(_, id)| TankId(id));
        self.short_names.find(name).or_else(by_search)
    }

    pub(super) fn name(&self, tank: TankId) -> &str {
        &self.tanks[tank.index()].0
    }

    pub(super) fn line(&self, tank: TankId) -> &Span {
        &self.tanks[tank.index()].1
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.tanks.iter().map(|(name, _)| name)
    }
}
