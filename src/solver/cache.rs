//! Solvers by goal, for inputs in which each board may bring its own.

use std::sync::{Arc, Mutex};

use super::{Solver, SolverBuilder};
use crate::host::pool::lock;
use crate::{Problem, Result};

type Settings = dyn Fn(SolverBuilder) -> Result<SolverBuilder> + Send + Sync;

/// One solver for each goal, made when it is first asked for. A solver holds its tables open, so
/// only the latest few are kept.
pub(crate) struct Solvers {
    settings: Box<Settings>,
    most: usize,
    /// The latest used comes first.
    kept: Mutex<Vec<Arc<Solver>>>,
}

impl Solvers {
    /// `settings` completes the builder of each goal's solver.
    pub fn new(
        settings: impl Fn(SolverBuilder) -> Result<SolverBuilder> + Send + Sync + 'static,
    ) -> Self {
        Self { settings: Box::new(settings), most: 16, kept: Mutex::default() }
    }

    pub fn keeping(self, most: usize) -> Self {
        Self { most, ..self }
    }

    pub fn of(&self, problem: &Problem) -> Result<Arc<Solver>> {
        let mut kept = lock(&self.kept);
        let solver = match kept.iter().position(|solver| solver.problem() == problem) {
            Some(place) => kept.remove(place),
            None => Arc::new((self.settings)(Solver::for_problem(problem.clone()))?.build()?),
        };
        kept.insert(0, Arc::clone(&solver));
        kept.truncate(self.most);
        Ok(solver)
    }

    /// Lets go of every solver, so that tables are opened afresh.
    pub fn clear(&self) {
        lock(&self.kept).clear();
    }
}
