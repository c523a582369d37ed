//! Choosing the views that make one board's search fastest.
//!
//! A board's awkward groups of tiles stay awkward deep into its search, so a few views picked for
//! the board prune more than many picked for all boards, and cost fewer lookups.

use rayon::prelude::*;

use super::patterns::Patterns;
use super::sketch::sketch;
use super::view_pool::node_cost;
use super::{Deepening, Start, Trial, TunedSearch};
use crate::control::Stop;
use crate::pdb::pattern::{CellSet, cell_by_home, covers};
use crate::pdb::store::TableSet;
use crate::pdb::table::PatternLookup;
use crate::{Board, Partition, Result};

/// A sample keeps `sqrt(predicted nodes / SAMPLE_DIVISOR)` nodes for each depth and slack. A larger
/// sample costs more to take, and a smaller one picks worse views; the square root balances the
/// two.
const SAMPLE_DIVISOR: f64 = 6000.0;
pub const LEAST_SAMPLE: usize = 16;
const MOST_SAMPLE: usize = 1500;
/// A sample that only sizes a tree is cheaper, and is this many times as large.
const SIZING_FACTOR: usize = 3;
/// The views that stay when the others are chosen anew.
const KEPT_VIEWS: usize = 3;
/// The candidate views for each node that a sample keeps, and in all.
const CANDIDATES_BY_SAMPLE: usize = 16;
const MOST_CANDIDATES: usize = 2048;
/// The candidates for the first view, which is picked without a sample.
const FIRST_CANDIDATES: usize = 64;
/// What a move in a sum at the root counts for, beside the squares of the patterns' sizes.
const ROOT_WEIGHT: usize = 16;

/// Views for one iteration, and what a sample predicts of it.
pub struct ViewChoice {
    pub views: Partition,
    pub nodes: f64,
    /// The time that it takes, in lookups.
    pub cost: f64,
}

impl ViewChoice {
    /// Predicts the search with the views that `start` already has. `predicted_nodes`, a rough
    /// earlier prediction, sets the size of the sample.
    pub fn as_it_is(
        engine: &TunedSearch,
        start: &Start,
        bound: u64,
        predicted_nodes: f64,
    ) -> Result<Self> {
        let (tables, set) = (&engine.tables, &start.view_set);
        let nodes = engine.predict(start, bound, SIZING_FACTOR * sample_size(predicted_nodes))?;
        let read = set.lookups.iter().map(|&lookup| tables.lookups()[lookup].placement.cells());
        let cells = |&view: &usize| tables.listed_cells(view);
        Ok(Self {
            views: Partition::of_cells(tables.goal(), set.views.iter().map(cells)),
            nodes,
            cost: nodes * node_cost(read, start.board.shape().cells() - 1),
        })
    }
}

/// The choice of views for the search from one end.
pub struct Chooser<'a> {
    search: &'a Deepening<'a>,
    from: &'a Board,
    pub to: &'a Board,
    bound: u64,
    patterns: Patterns,
    /// The table of each pattern.
    lookups: Vec<PatternLookup>,
    /// The views chosen so far, the most useful first.
    views: Vec<Vec<usize>>,
}

/// What one choice of views rested on.
pub struct Evidence {
    trial: Trial,
    surpluses: Vec<Vec<u8>>,
    candidates: usize,
    /// The views that the trial was sampled with, and the share of their time that the choice takes.
    base: Vec<Vec<usize>>,
    share: f64,
}

/// Patterns that have no tables yet, the most useful first, and the share of the time that would be
/// left with them.
pub struct Wishes {
    pub patterns: Vec<CellSet>,
    pub share: f64,
}

impl<'a> Chooser<'a> {
    /// Begins with the view that has the greatest sum at `from`, if the tables serve any.
    pub fn new(
        search: &'a Deepening,
        set: &TableSet,
        [from, to]: [&'a Board; 2],
        bound: u64,
    ) -> Result<Option<Self>> {
        let (lookups, own) = (set.lookups_for(to), &search.engine.tables);
        let cells = lookups.iter().map(|lookup| lookup.placement.cells()).collect();
        let lengths = (0..own.views().len()).map(|view| own.listed_cells(view).count());
        let patterns = Patterns::new(to, cells, lengths.max().unwrap_or(0));

        let cell_by_home = cell_by_home(to, from);
        let weight = |lookup: &PatternLookup| {
            let homes = &lookup.placement.homes;
            let distance = |&home: &usize| to.shape().distance(home, cell_by_home[home].into());
            let value = usize::from(lookup.start(&cell_by_home, from.blank())?.value);
            let excess = value.saturating_sub(homes.iter().map(distance).sum());
            // Of views with about equal sums, that with the largest patterns will do best.
            Ok((ROOT_WEIGHT * excess + homes.len().pow(2)) as u64)
        };
        let weights = lookups.iter().map(weight).collect::<Result<Vec<_>>>()?;
        let first = patterns.heaviest(&weights, FIRST_CANDIDATES).into_iter().next();
        Ok(first.map(|view| Self { search, from, to, bound, patterns, lookups, views: vec![view] }))
    }

    /// Chooses anew, with the care that an iteration of `nodes` deserves. The inner error says that
    /// the budget ended.
    ///
    /// A sample can judge only views that are added to those it was taken with. So the best few
    /// stay, and each choice does better than the one before.
    pub fn choose(&mut self, set: &mut TableSet, nodes: f64) -> Result<Result<Evidence, Stop>> {
        self.views.truncate(KEPT_VIEWS);
        let (engine, size) = (self.engine(set)?, sample_size(nodes));
        let trial = Trial::new(&engine.sample(&engine.start(self.from)?, self.bound, size)?, size);
        let Deepening { meter, pool, .. } = *self.search;
        let measure = |lookup| meter.charge(0).map(|()| trial.surpluses(lookup));
        let surpluses: Result<Vec<_>, Stop> = match pool {
            Some(pool) => pool.install(|| self.lookups.par_iter().map(measure).collect()),
            None => self.lookups.iter().map(measure).collect(),
        };
        let surpluses: Vec<_> = match surpluses {
            Ok(surpluses) => surpluses.into_iter().collect::<Result<_>>()?,
            Err(stop) => return Ok(Err(stop)),
        };
        let candidates = (CANDIDATES_BY_SAMPLE * size).min(MOST_CANDIDATES);
        let base = self.views.clone();
        let share = self.patterns.add_views(&mut self.views, &trial, &surpluses, candidates);
        Ok(Ok(Evidence { trial, surpluses, candidates, base, share }))
    }

    /// Makes a choice again as if every connected pattern of so many tiles had a table.
    pub fn wish(&self, evidence: &Evidence, tiles: usize) -> Wishes {
        let Evidence { trial, surpluses, candidates, base, share } = evidence;
        let mut views = base.clone();
        let known = &self.patterns.cells;
        let mut unknown = covers::connected(self.to, tiles);
        unknown.retain(|cells| !known.contains(cells));
        let sketches = unknown.iter().map(|&cells| sketch(cells, known, surpluses));
        let surpluses = Vec::from_iter(surpluses.iter().cloned().chain(sketches));
        let cells = known.iter().copied().chain(unknown).collect();
        let all = Patterns::new(self.to, cells, self.patterns.longest_partition);
        let share = all.add_views(&mut views, trial, &surpluses, *candidates) / share;
        let wanted = views.into_iter().flatten().filter(|&pattern| pattern >= known.len());
        Wishes { patterns: wanted.map(|pattern| all.cells[pattern]).collect(), share }
    }

    /// The views as they stand. `nodes` sets the size of the sample that predicts their search.
    pub fn choice(&self, set: &mut TableSet, nodes: f64) -> Result<ViewChoice> {
        let engine = self.engine(set)?;
        ViewChoice::as_it_is(&engine, &engine.start(self.from)?, self.bound, nodes)
    }

    fn engine(&self, set: &mut TableSet) -> Result<TunedSearch> {
        let views = self.views.iter().map(|view| view.iter().map(|&it| self.patterns.cells[it]));
        TunedSearch::new(set.tables(self.to, &Partition::of_cells(self.to, views))?)
    }
}

fn sample_size(nodes: f64) -> usize {
    ((nodes / SAMPLE_DIVISOR).sqrt() as usize).clamp(LEAST_SAMPLE, MOST_SAMPLE)
}
