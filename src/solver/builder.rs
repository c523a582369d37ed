//! The settings of a solver.

use super::opening::Opened;
use super::{Mode, Solver};
use crate::{Board, Error, Partition, Result, Store, Tables};

/// The settings of a [`Solver`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SolverBuilder {
    pub(super) goal: Board,
    pub(super) mode: Mode,
    pub(super) store: Option<Store>,
    pub(super) partition: Option<Partition>,
    pub(super) tables: Option<Tables>,
    pub(super) threads: usize,
    pub(super) fallback: bool,
}

impl SolverBuilder {
    /// [`Mode::Shortest`] unless set.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Where tables are found, and built when first needed. A solver with neither a store nor
    /// tables searches on linear conflicts alone.
    pub fn store(self, store: Store) -> Self {
        Self { store: Some(store), ..self }
    }

    /// The store's tables to use. Unless set, they are the shape's default, or a stronger preset
    /// that the store already holds.
    pub fn partition(self, partition: Partition) -> Self {
        Self { partition: Some(partition), ..self }
    }

    /// Tables that are already open, in place of a store.
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables: Some(tables), ..self }
    }

    /// The threads that share one board's search. With the default, 1, node counts repeat exactly.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Whether a board that runs out of budget gets a solution that is not proved shortest.
    pub fn fallback(self, fallback: bool) -> Self {
        Self { fallback, ..self }
    }

    /// Checks the settings. No table is opened or built until a board needs it.
    pub fn build(self) -> Result<Solver> {
        if self.tables.as_ref().is_some_and(|tables| *tables.goal() != self.goal) {
            return Err(Error::input("the tables are for another goal"));
        }
        if let Some(partition) = self.partition.as_ref().filter(|_| self.mode != Mode::Parity) {
            partition.resolve(&self.goal)?;
            if self.store.is_none() && self.tables.is_none() {
                return Err(Error::input("a partition needs a store to hold its tables"));
            }
        }
        Ok(Solver { settings: self, opened: Opened::default() })
    }
}
