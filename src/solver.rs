//! The front door: parity first, then the chosen mode, then the check of the answer.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use rayon::ThreadPool;

use crate::control::{Meter, Stop};
use crate::diagnosis::Parity;
use crate::outcome::Finding;
use crate::puzzle::parity;
use crate::search::{Deepening, Engine, Ledger, plain};
use crate::sys::pool;
use crate::{Board, Budget, Error, ErrorKind, Outcome, Partition, Result, Store, Tables, staged};

/// Boards of up to this many cells are solved in moments, once they have their tables.
const SMALL_CELLS: usize = 16;
/// The nodes, a fraction of a second, in which a larger board may prove to be shallow.
const SHALLOW_NODES: u64 = 2_000_000;
/// How long beam searches may look for a fallback solution, and how wide they may get.
const FALLBACK_TIME: Duration = Duration::from_millis(1500);
const FALLBACK_WIDTH: usize = 20_000;
/// The widest beam of fast mode. Time beyond that goes to a proof.
const FAST_WIDTH: usize = 500_000;
/// The nodes for each depth and slack that a prediction samples.
const PREDICTION_SAMPLE: usize = 300;

/// What a [`Solver`] is to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// A shortest solution, with the proof that it is one.
    #[default]
    Shortest,
    /// A good solution, at once. With a time limit it is improved until then.
    Fast,
    /// Only whether a solution exists.
    Parity,
}

/// The settings of a [`Solver`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SolverBuilder {
    goal: Board,
    mode: Mode,
    store: Option<Store>,
    partition: Option<Partition>,
    tables: Option<Tables>,
    threads: usize,
    fallback: bool,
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
        Ok(Solver {
            settings: self,
            engine: OnceLock::new(),
            opening: Mutex::new(()),
            pool: OnceLock::new(),
        })
    }
}

/// Solves boards for one goal. Threads may share one.
///
/// ```
/// use loyd::{Board, Budget, Shape, Solver, Status, Store};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let shape = Shape::new(3, 3)?;
/// let solver = Solver::builder(Board::blank_last(shape)).store(Store::open(&folder)).build()?;
/// let board = Board::new(shape, vec![8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let outcome = solver.solve(&board, &Budget::unlimited())?;
/// assert_eq!((outcome.status(), outcome.length()), (Status::Optimal, Some(31)));
/// # Ok::<(), loyd::Error>(())
/// ```
pub struct Solver {
    settings: SolverBuilder,
    engine: OnceLock<Option<Engine>>,
    opening: Mutex<()>,
    pool: OnceLock<Result<ThreadPool>>,
}

impl Solver {
    /// The settings for a solver that takes boards to `goal`.
    pub fn builder(goal: Board) -> SolverBuilder {
        let mode = Mode::default();
        SolverBuilder {
            goal,
            mode,
            store: None,
            partition: None,
            tables: None,
            threads: 1,
            fallback: false,
        }
    }

    /// Solves one board. An unsolvable board and a spent budget are outcomes; a board of another
    /// shape than the goal and a damaged table are errors.
    pub fn solve(&self, board: &Board, budget: &Budget) -> Result<Outcome> {
        self.solve_resumably(board, budget, None)
    }

    /// As [`Solver::solve`]. A long search resumes from `ledger`, and saves to it as it goes.
    pub(crate) fn solve_resumably(
        &self,
        board: &Board,
        budget: &Budget,
        ledger: Option<&dyn Ledger>,
    ) -> Result<Outcome> {
        let goal = &self.settings.goal;
        board.check_shape(goal)?;
        if !parity::is_solvable(board, goal) {
            return Ok(Outcome::unsolvable(Parity::of(board, goal).summary()));
        }
        let finding = match self.settings.mode {
            Mode::Parity => return Ok(Outcome::solvable()),
            Mode::Fast => self.fast(board, budget),
            Mode::Shortest => self.shortest(board, budget, ledger),
        };
        let finding = finding.or_else(|error| match error.kind() {
            ErrorKind::Cancelled => {
                Ok(Finding { stop: Some(Stop::Cancelled), ..Finding::default() })
            }
            _ => Err(error),
        });
        Outcome::certify(board, goal, finding?)
    }

    /// The nodes that the iteration with this bound would generate if it ran to its end.
    pub(crate) fn predict(&self, board: &Board, bound: u64) -> Result<f64> {
        let engine = self.required_engine()?;
        let start = engine.start(board)?;
        let fitted = engine.fit(&start, bound, &Meter::start(&Budget::unlimited()))?;
        engine.predict(&fitted.unwrap_or(start), bound, PREDICTION_SAMPLE)
    }

    /// The tuned search, with its tables built if need be. It is an error if there can be none.
    pub(crate) fn required_engine(&self) -> Result<&Engine> {
        Partition::required_for(self.settings.goal.shape())?;
        let cancel = self.settings.store.as_ref().map(Store::cancel_flag).unwrap_or_default();
        self.engine(&Budget::unlimited().cancel(cancel))?
            .ok_or_else(|| Error::input("this needs tables"))
    }

    fn shortest(
        &self,
        board: &Board,
        budget: &Budget,
        ledger: Option<&dyn Ledger>,
    ) -> Result<Finding> {
        let (goal, shape) = (&self.settings.goal, board.shape());
        let is_large = shape.cells() > SMALL_CELLS;
        let mut finding = Finding::default();
        if is_large
            && self.settings.partition.is_none()
            && self.can_have_tables()
            && !self.has_tables()
        {
            // Tables for a large board take seconds to build, and a shallow board can do without.
            finding = self.without_tables(board, budget, SHALLOW_NODES)?;
            if finding.stop != Some(Stop::Hopeless) {
                return Ok(finding);
            }
            finding = Finding { moves: finding.moves, ..Finding::default() };
        }
        let Some(engine) = self.engine(budget)? else {
            let is_limited = budget.time.is_some() || budget.nodes.is_some();
            return self.without_tables(
                board,
                budget,
                if is_limited || !is_large { u64::MAX } else { plain::patience(shape) },
            );
        };

        let meter = Meter::start(budget);
        let start = engine.start(board)?;
        let search = Deepening { engine, start: &start, meter: &meter, pool: self.pool()?, ledger };
        if self.settings.fallback && is_large {
            // The fallback comes out of the time limit, so it is found before the long search.
            let glance = Meter::start(
                &budget
                    .clone()
                    .nodes(budget.nodes.map_or(SHALLOW_NODES, |nodes| nodes.min(SHALLOW_NODES)))
                    .time(budget.time.map_or(FALLBACK_TIME, |time| time / 8)),
            );
            finding = Deepening { meter: &glance, ledger: None, ..search }.run(finding)?;
            if finding.stop.is_some() {
                let time =
                    budget.time.map_or(FALLBACK_TIME, |time| FALLBACK_TIME.min(time / 4 * 3));
                let beams =
                    Meter::start(&Budget::unlimited().time(time).cancel(budget.cancel.clone()));
                Deepening { meter: &beams, ..search }.shorten(&mut finding, FALLBACK_WIDTH)?;
            }
            // The main search is told below if that has spent the budget.
            let _ = meter.charge(glance.generated());
        }
        finding = search.run(finding)?;
        if self.settings.fallback && finding.moves.is_none() {
            finding.moves = quick_solution(board, goal, budget)?;
        }
        Ok(timed(finding, &meter))
    }

    fn without_tables(&self, board: &Board, budget: &Budget, most_nodes: u64) -> Result<Finding> {
        let (goal, meter) = (&self.settings.goal, Meter::start(budget));
        // On a large board this takes a while, so it comes out of the time limit.
        let fallback =
            self.settings.fallback.then(|| quick_solution(board, goal, budget)).transpose()?;
        let mut finding = plain::solve(board, goal, &meter, most_nodes);
        finding.moves = finding.moves.or(fallback.flatten());
        Ok(timed(finding, &meter))
    }

    fn fast(&self, board: &Board, budget: &Budget) -> Result<Finding> {
        let goal = &self.settings.goal;
        staged::check_size(board.shape())?;
        if budget.max_length.is_some() {
            return Err(Error::input(
                "fast mode cannot keep to a greatest length; use shortest mode",
            ));
        }
        let engine =
            if budget.time.is_some() && self.has_tables() { self.engine(budget)? } else { None };
        let meter = Meter::start(budget);
        let Some(engine) = engine else {
            return Ok(timed(staged::solve(board, goal, &meter), &meter));
        };

        let start = engine.start(board)?;
        let search =
            Deepening { engine, start: &start, meter: &meter, pool: self.pool()?, ledger: None };
        let mut finding =
            Finding { moves: quick_solution(board, goal, budget)?, ..Finding::default() };
        if board.shape().cells() > SMALL_CELLS {
            search.shorten(&mut finding, FAST_WIDTH)?;
        }
        Ok(timed(search.run(finding)?, &meter))
    }

    fn can_have_tables(&self) -> bool {
        self.settings.tables.is_some() || self.source().is_some()
    }

    /// Whether the tables can be had without a build.
    fn has_tables(&self) -> bool {
        self.settings.tables.is_some()
            || self.engine.get().is_some_and(Option::is_some)
            || self
                .source()
                .is_some_and(|(store, partition)| store.has(&self.settings.goal, &partition))
    }

    fn source(&self) -> Option<(&Store, Partition)> {
        let SolverBuilder { goal, store, partition, .. } = &self.settings;
        let store = store.as_ref()?;
        Some((store, partition.clone().or_else(|| store.usual_partition(goal))?))
    }

    /// Opens the tables on the first call. A failure is not kept, so a later call tries again.
    fn engine(&self, budget: &Budget) -> Result<Option<&Engine>> {
        loop {
            if let Some(engine) = self.engine.get() {
                return Ok(engine.as_ref());
            }
            match self.opening.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_micros(200)),
                _opening if self.engine.get().is_none() => {
                    let engine = self.open_tables(budget)?.map(Engine::new).transpose()?;
                    self.engine.get_or_init(|| engine);
                    continue;
                }
                _ => continue,
            }
            budget.cancel.check()?;
        }
    }

    fn open_tables(&self, budget: &Budget) -> Result<Option<Tables>> {
        if self.settings.tables.is_some() {
            return Ok(self.settings.tables.clone());
        }
        let open = |(store, partition): (&Store, _)| {
            store.clone().cancel(budget.cancel.clone()).tables(&self.settings.goal, &partition)
        };
        self.source().map(open).transpose()
    }

    fn pool(&self) -> Result<Option<&ThreadPool>> {
        let threads = self.settings.threads;
        let pool = (threads > 1).then(|| self.pool.get_or_init(|| pool::new(threads)));
        pool.map(|pool| pool.as_ref().map_err(Error::clone)).transpose()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Solver").field(&self.settings).finish()
    }
}

/// Fast mode's solution at its default effort. Only a cancel stops it.
fn quick_solution(
    board: &Board,
    goal: &Board,
    budget: &Budget,
) -> Result<Option<Vec<crate::Move>>> {
    staged::check_size(board.shape())?;
    Ok(staged::solve(
        board,
        goal,
        &Meter::start(&Budget::unlimited().cancel(budget.cancel.clone())),
    )
    .moves)
}

fn timed(mut finding: Finding, meter: &Meter) -> Finding {
    finding.stats.elapsed = meter.elapsed();
    finding
}
