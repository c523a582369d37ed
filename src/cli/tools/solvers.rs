//! Shortest-mode solvers for the tools that need true distances.

use std::sync::{Arc, Mutex};

use crate::cli::table_options::TableArgs;
use crate::runs::lock;
use crate::{Board, Result, Solver, Store};

/// A file may give each board a goal of its own, so only the latest solvers are kept.
const KEPT: usize = 8;

/// One solver for each goal, made when it is first asked for.
pub struct Solvers<'a> {
    tables: &'a TableArgs,
    store: Store,
    kept: Mutex<Vec<(Board, Arc<Solver>)>>,
}

impl<'a> Solvers<'a> {
    pub fn new(tables: &'a TableArgs, threads: usize) -> Result<Self> {
        Ok(Self { tables, store: tables.store()?.threads(threads), kept: Mutex::default() })
    }

    pub fn to(&self, goal: &Board) -> Result<Arc<Solver>> {
        let mut kept = lock(&self.kept);
        if let Some((_, solver)) = kept.iter().find(|(known, _)| known == goal) {
            return Ok(Arc::clone(solver));
        }
        let mut builder = Solver::builder(goal.clone()).store(self.store.clone());
        if let Some(partition) = self.tables.partition(goal.shape())? {
            builder = builder.partition(partition);
        }
        let solver = Arc::new(builder.build()?);
        kept.truncate(KEPT - 1);
        kept.insert(0, (goal.clone(), Arc::clone(&solver)));
        Ok(solver)
    }
}
