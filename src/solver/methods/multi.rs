//! The default search and fast mode in the multi-tile metric, where tables of lines apply.

use super::{Job, Search, Setup, classes};
use crate::pdb::build;
use crate::pdb::classes::ClassId;
#[cfg(feature = "cli")]
use crate::pdb::classes::Plan;
use crate::search::Finding;
use crate::search::multi::{Guide, MultiSearch};
use crate::solver::Lazy;
use crate::solver::completion::quick_solution;
use crate::{Board, Budget, Cancel, Problem, Result, Store};

struct Multi {
    problem: Problem,
    ids: Vec<ClassId>,
    /// Without one, the tables are built in memory.
    store: Option<Store>,
    threads: usize,
    guide: Lazy<Guide>,
    /// The search for as long as the tables are not open.
    unguided: Box<dyn Search>,
    /// Fast mode builds no tables, and always has a solution.
    is_fast: bool,
}

/// The search for any problem that is not classic.
pub(super) fn prepare(setup: &Setup, is_fast: bool) -> Result<Box<dyn Search>> {
    let unguided = classes::prepare(setup, is_fast)?;
    let (problem, ids) = (setup.problem.clone(), Guide::tables(setup.problem));
    if ids.is_empty() {
        return Ok(unguided);
    }
    let (store, threads) = (setup.source.store.clone(), setup.threads);
    Ok(Box::new(Multi { problem, ids, store, threads, guide: Lazy::new(), unguided, is_fast }))
}

/// The tables that the default search reads for such a problem.
#[cfg(feature = "cli")]
pub(crate) fn class_tables(problem: &Problem) -> Vec<ClassId> {
    let ids = Guide::tables(problem);
    if ids.is_empty() { Plan::new(problem).ids() } else { ids }
}

impl Multi {
    fn lacks_tables(&self) -> bool {
        let lacks = |store: &Store| !store.missing(&self.ids).is_empty();
        self.guide.get().is_none() && self.store.as_ref().is_none_or(lacks)
    }

    /// Without a time limit, fast mode gives the same answer whatever the folder holds.
    fn guide_for(&self, budget: &Budget) -> Option<&Guide> {
        self.guide.get().filter(|_| !self.is_fast || budget.time.is_some())
    }

    fn open_guide(&self, cancel: &Cancel) -> Result<Guide> {
        let tables = match self.store.clone().map(|store| store.cancel(cancel.clone())) {
            Some(store) => {
                store.build_missing(&self.ids)?;
                self.ids.iter().map(|&id| store.open_table(id)).collect()
            }
            None => self
                .ids
                .iter()
                .map(|&id| build::unkept(id, self.threads, cancel))
                .collect::<Result<_>>(),
        };
        Ok(Guide::new(self.problem.goal(), tables?))
    }
}

impl Search for Multi {
    fn would_build_unasked(&self) -> bool {
        !self.is_fast && self.lacks_tables()
    }

    fn open(&self, budget: &Budget) -> Result<()> {
        let is_wanted = !self.is_fast || budget.time.is_some() && !self.lacks_tables();
        if is_wanted && self.guide.get().is_none() {
            let open = || self.open_guide(&budget.cancel);
            budget.while_building(|| self.guide.get_or_try(&budget.cancel, open))?;
        }
        Ok(())
    }

    fn run(&self, job: Job) -> Result<Finding> {
        let Budget { time, nodes, max_length, .. } = *job.meter.budget();
        let Some(guide) = self.guide_for(job.meter.budget()) else { return self.unguided.run(job) };
        let search = MultiSearch::new(guide, job.problem, job.board)?;
        let mut known = Finding::default();
        let may_stop = time.is_some() || nodes.is_some() || max_length.is_some();
        if self.is_fast || job.wants_any_solution && may_stop {
            let meter = job.fallback_meter();
            known.moves = quick_solution(job)?;
            search.shorten(&mut known, &meter)?;
        }
        search.prove(known, job.meter, self.threads)
    }

    fn estimate(&self, board: &Board) -> Option<Result<u64>> {
        let Some(guide) = self.guide.get() else { return self.unguided.estimate(board) };
        Some(MultiSearch::new(guide, &self.problem, board).map(|search| search.estimate()))
    }

    fn reads_tables(&self, budget: &Budget) -> bool {
        self.guide_for(budget).is_some()
    }

    fn table_bytes(&self) -> u64 {
        self.guide.get().map_or(0, |_| self.ids.iter().map(|id| id.payload_bytes()).sum())
    }
}
