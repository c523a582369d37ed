//! The table of algorithms. Help text, comparisons, the JSON API and the page all read it.
//!
//! To add one, describe it in an [`Algorithm`] in a file of its own, and list it in [`ALL`].

mod best_first;
mod bidirectional;
pub(super) mod by_hand;
mod classes;
mod fast;
mod multi;
mod rules;
mod textbook;
mod tuned;

pub(crate) use by_hand::BY_HAND;
pub(crate) use fast::STAGED;
#[cfg(feature = "cli")]
pub(crate) use multi::class_tables;
pub(crate) use textbook::TEXTBOOK;
pub(super) use tuned::FALLBACK_TIME;
pub(crate) use tuned::TUNED;
#[cfg(feature = "cli")]
pub(super) use tuned::with_tables;

use super::Method;
use super::switch::{self, Switch};
use crate::control::Meter;
use crate::heuristic::{Estimator, TableSource};
use crate::host::pool::ThreadPool;
use crate::puzzle::Problem;
use crate::search::tuned::{SnapshotStore, TunedSearch};
use crate::search::{Finding, Weight};
use crate::{Board, Budget, Error, Result, Store};

pub(crate) static ALL: &[&Algorithm] = &[
    &TUNED,
    &TEXTBOOK,
    &best_first::ASTAR,
    &bidirectional::MM,
    &bidirectional::NBS,
    &bidirectional::BAE,
    &best_first::WEIGHTED,
    &best_first::BATCH_ASTAR,
    &textbook::WEIGHTED_IDA,
    &best_first::FOCAL,
    &best_first::EES,
    &best_first::ANYTIME,
    &best_first::BEAM,
    &best_first::GREEDY,
    &best_first::BREADTH_FIRST,
    &STAGED,
    &BY_HAND,
    &rules::TILE_BY_TILE,
    &rules::FIVE_PUZZLE,
    &rules::AGENTS,
    &rules::REAL_TIME,
];

/// What an algorithm supports, and how to make it ready for a goal.
pub(crate) struct Algorithm {
    /// Its name, and then its other spellings.
    pub names: &'static [&'static str],
    /// A heading for people.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub title: &'static str,
    pub takes_heuristic: bool,
    pub switches: &'static [&'static Switch],
    /// Whether it could show that no solution is within a length limit.
    pub is_exhaustive: bool,
    pub tables: TableUse,
    pub scope: Scope,
    /// The forms in which the JSON API and the page offer it.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub offers: &'static [Offer],
    pub(super) prepare: fn(&Setup) -> Result<Box<dyn Search>>,
}

/// What an algorithm does with the default search's tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TableUse {
    Never,
    /// With a time limit, it improves its solution by those that are already built.
    ToImprove,
    /// They are built for it, where the shape has any.
    Always,
}

/// The problems that an algorithm takes.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// Those for which this holds.
    Only(fn(&Problem) -> bool),
    /// Any, by way of a classic one: it heads for a whole board that meets the goal, and its moves
    /// are cut where they first meet it. Its bounds are then dropped.
    ByCompletion,
}

impl Scope {
    pub const ANY: Self = Self::Only(|_| true);
}

/// A method that the JSON API knows by name.
#[cfg_attr(not(feature = "api"), expect(dead_code))]
pub(crate) struct Offer {
    pub name: &'static str,
    /// The heuristic's name, if the algorithm takes one.
    pub heuristic: &'static str,
    /// What guides it, in words for people.
    pub guide: &'static str,
}

impl Algorithm {
    pub fn named(text: &str) -> Result<&'static Self> {
        let lower = text.trim().to_ascii_lowercase();
        ALL.iter().copied().find(|it| it.names.contains(&lower.as_str())).ok_or_else(|| {
            let names = Vec::from_iter(ALL.iter().map(|it| it.name())).join(", ");
            Error::input(format!("{text:?} is not an algorithm; choose from {names}"))
        })
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    #[cfg(feature = "api")]
    pub fn is(&self, other: &Self) -> bool {
        self.name() == other.name()
    }

    pub fn takes(&self, problem: &Problem) -> bool {
        match self.scope {
            Scope::Only(takes) => takes(problem),
            Scope::ByCompletion => true,
        }
    }

    /// Refuses a problem that it does not take, and names the algorithms that do.
    pub fn check(&self, problem: &Problem) -> Result<()> {
        if self.takes(problem) {
            return Ok(());
        }
        let (name, metric, takers) =
            (self.name(), problem.metric(), listed(|it| it.takes(problem)));
        let goal =
            if problem.target().is_whole() { "" } else { " to a goal with gaps or alike tiles" };
        Err(Error::input(format!(
            "{name} does not search in the metric {metric}{goal}; {takers} do"
        )))
    }

    pub fn stores_boards(&self) -> bool {
        self.switches.contains(&&switch::MAX_STORED)
    }
}

/// The names of some algorithms, as "a, b and c".
pub(super) fn listed(is_wanted: impl Fn(&Algorithm) -> bool) -> String {
    switch::listed(ALL.iter().filter(|it| is_wanted(it)).map(|it| it.name()), "and")
}

/// What a switch is for, in words.
pub(crate) fn takers(switch: &Switch) -> String {
    if switch.is_for_databases() {
        return "the heuristic pdb".to_owned();
    }
    let names = listed(|it| it.switches.contains(&switch));
    if switch.needs_databases() {
        return format!("{names} with the heuristic pdb");
    }
    if names.contains(' ') { names } else { format!("the algorithm {names}") }
}

/// What an algorithm is made ready from.
pub(super) struct Setup<'a> {
    pub problem: &'a Problem,
    pub method: &'a Method,
    pub source: &'a TableSource,
    /// The threads that may work on one board.
    pub threads: usize,
}

impl Setup<'_> {
    fn weight(&self) -> Weight {
        Weight::new(self.method.number(&switch::WEIGHT))
    }

    /// The method's heuristic, with any missing tables built. With none it estimates 0.
    fn estimator(&self) -> Result<Estimator> {
        let Self { problem, method, source, .. } = self;
        match method.heuristic() {
            Some(recipe) => Estimator::new(&recipe, problem, source, method.table_kind()),
            None => Estimator::zero(problem),
        }
    }
}

/// One solvable board, and all that a search may use on it.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub problem: &'a Problem,
    pub board: &'a Board,
    pub meter: &'a Meter,
    /// As the algorithm's [`TableUse`] asks, with the threads that share its long iterations.
    pub engine: Option<&'a TunedSearch>,
    pub pool: Option<&'a ThreadPool>,
    /// Where the tuned search may find or build extra tables.
    pub store: Option<&'a Store>,
    pub snapshots: Option<&'a dyn SnapshotStore>,
    /// Set for a trial without tables: the nodes after which it gives up as hopeless.
    pub most_nodes: Option<u64>,
    /// Whether a solution that is not proved shortest is better than none.
    pub wants_any_solution: bool,
}

impl Job<'_> {
    /// A meter of half the time, for a solution to fall back on. A limit on nodes or on length is
    /// for the proof alone.
    fn fallback_meter(&self) -> Meter {
        self.meter.aside(self.meter.budget().time.map(|time| time / 2))
    }
}

/// An algorithm that is ready for one goal.
pub(super) trait Search: Send + Sync {
    fn run(&self, job: Job) -> Result<Finding>;

    /// Whether [`Search::open`] would build tables that the user has not asked for by name. A
    /// shallow board then gets a trial without them first.
    fn would_build_unasked(&self) -> bool {
        false
    }

    /// Opens tables of its own, and builds those that are missing, before the clock starts.
    fn open(&self, _budget: &Budget) -> Result<()> {
        Ok(())
    }

    /// Its heuristic, if it takes a choice of one.
    fn estimator(&self) -> Option<&Estimator> {
        None
    }

    /// Its estimate for a solvable board, unless that is the classic default search's.
    fn estimate(&self, board: &Board) -> Option<Result<u64>> {
        self.estimator().map(|estimator| estimator.estimate(board))
    }

    /// The size of the tables that [`Search::open`] opened.
    fn table_bytes(&self) -> u64 {
        0
    }

    /// Whether a run under `budget` would read tables of its own.
    fn reads_tables(&self, _budget: &Budget) -> bool {
        self.table_bytes() > 0 || self.estimator().is_some_and(|it| it.table_bytes() > 0)
    }

    /// The nodes that a whole iteration would generate.
    fn predict(&self, _job: Job, _bound: u64) -> Result<f64> {
        Err(Error::input("only tuned and textbook have iterations to predict"))
    }
}

/// For algorithms that need nothing made ready.
impl<F: Fn(Job) -> Result<Finding> + Send + Sync> Search for F {
    fn run(&self, job: Job) -> Result<Finding> {
        self(job)
    }
}
