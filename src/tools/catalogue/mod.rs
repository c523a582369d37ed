//! Finding a good catalogue by measurement on random boards.
//!
//! The result is a pool from which each board takes the views that suit it. So the measure of a
//! table is how often boards pick it, and the search drops the least picked until the rest fit.

mod candidates;
pub mod ranking;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use crate::host::{pool, resources};
use crate::pdb::build::{Buildable, Builder, Watcher};
use crate::pdb::pattern::{CellSet, Placement, covers};
use crate::pdb::table::{PatternLookup, TableId};
use crate::puzzle::random::Random;
use crate::search::tuned::{MAX_VIEWS, Trial, TunedSearch, ViewPool};
use crate::{Board, Error, ErrorKind, Partition, Result, Store, Tables};

/// The nodes for each level and slack in a board's sample, and the words of 64 nodes that views are
/// tried on.
const SAMPLE_SIZE: usize = 60;
const TRIAL_WORDS: usize = 32;
/// The most ways to combine the candidates that are measured.
const MOST_COVERS: usize = 200_000;
/// The most partitions in a result, before their mirror images.
const MOST_PARTITIONS: usize = 160;

/// What to search for.
pub struct CatalogueRequest {
    pub goal: Board,
    /// The catalogue to improve on, which is part of the result. The default is the shape's.
    pub base: Option<Partition>,
    /// Partitions whose pattern sizes are tried. The default is the base.
    pub sizes: Option<Partition>,
    /// About how many tables to build and measure.
    pub candidates: usize,
    /// The most bytes of tables in the result.
    pub memory: u64,
    pub boards: usize,
    pub seed: u64,
}

/// A catalogue and what the samples say of it.
pub struct Catalogue {
    pub partition: Partition,
    /// Its size, and the mean time of a search as a share of the base's, in words.
    pub summary: String,
}

/// Runs on the store's threads. `progress` hears the share of the candidates that are measured.
pub fn find(
    request: &CatalogueRequest,
    store: &Store,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Catalogue> {
    let goal = &request.goal;
    let base = request.base.clone().map_or_else(|| Partition::required_for(goal.shape()), Ok)?;
    let lists = request.sizes.as_ref().unwrap_or(&base).resolve(goal)?;
    let sizes = Vec::from_iter(lists.iter().map(|lists| lists.iter().map(Vec::len).collect()));
    let (tables, cancel) = (store.tables(goal, &base)?, &store.cancel_flag());
    let search = || search(request, &tables, &sizes, &Watcher { cancel, progress });
    let (partition, tables, time_share) = pool::isolated(store.thread_count(), search)?;
    let summary = format!(
        "{} tables, {}; predicted search time {time_share:.2} of that with {base}, on the {} \
         boards that chose them",
        tables.len(),
        resources::size(bytes_of(&tables)),
        request.boards
    );
    Ok(Catalogue { partition, summary })
}

/// The best catalogue, its tables, and its time as a share of the base's.
fn search(
    request: &CatalogueRequest,
    base: &Tables,
    sizes: &[Vec<usize>],
    watcher: &Watcher,
) -> Result<(Partition, BTreeSet<TableId>, f64)> {
    let goal = base.goal();
    let mut random = Random::new(request.seed);
    let cells_of = |lookup: &PatternLookup| lookup.placement.cells();
    let mut patterns = candidates::patterns(goal, sizes, request.candidates, &mut random);
    patterns.extend(base.lookups().iter().map(cells_of));
    let patterns = Vec::from_iter(patterns);
    let id = |&cells: &CellSet| TableId::zero_aware(goal.shape(), cells, goal.blank());
    let ids = Vec::from_iter(patterns.iter().map(id));
    for &id in &ids {
        resources::require_memory("measuring a candidate", id.least_memory(), None)?;
    }

    // The base's views come first.
    let number = |&lookup: &usize| {
        patterns.partition_point(|&cells| cells < cells_of(&base.lookups()[lookup]))
    };
    let mut views: Vec<Vec<usize>> =
        base.views().map(|view| view.iter().map(number).collect()).collect();
    let base_views = Vec::from_iter(0..views.len());
    let most_patterns = sizes.iter().map(Vec::len).max().unwrap_or(0);
    views.extend(covers::covers(goal, &patterns, most_patterns, MOST_COVERS));

    let trials = sample_boards(base, request.boards, &mut random)?;
    let values = measure(goal, &patterns, &ids, &trials, watcher)?;
    let survivors = trials.par_iter().zip(&values).map(|(trial, values)| {
        Vec::from_iter(views.iter().map(|view| trial.survivors(view, values)))
    });
    let contest = Contest {
        pool: ViewPool {
            patterns: &patterns,
            views: &views,
            tiles: goal.shape().cells() - 1,
            longest_partition: most_patterns,
        },
        base: &base_views,
        ids: &ids,
        survivors: survivors.collect(),
    };
    let (winners, time_share) = contest.run(request.memory)?;

    let tables = contest.tables_of(&winners);
    let mut seen = BTreeSet::new();
    let cells = |&view: &usize| BTreeSet::from_iter(views[view].iter().map(|&it| patterns[it]));
    let different = winners.iter().map(cells).filter(|cells| seen.insert(cells.clone()));
    let partition = Partition::of_cells(goal, different);
    Ok((partition, tables, time_share))
}

fn bytes_of(tables: &BTreeSet<TableId>) -> u64 {
    tables.iter().map(|id| id.file_bytes()).sum()
}

/// Samples a late iteration of each of `count` random boards: the one whose bound is a fifth above
/// the estimate, about where their solutions lie.
fn sample_boards(base: &Tables, count: usize, random: &mut Random) -> Result<Vec<Trial>> {
    let engine = TunedSearch::new(base.clone())?;
    let boards = Vec::from_iter((0..count).map(|_| random.board(base.goal())));
    let sample = |board| {
        let start = engine.start(board)?;
        let sample = engine.sample(&start, start.estimate() + start.estimate() / 5, SAMPLE_SIZE)?;
        Ok(Trial::new(&sample, TRIAL_WORDS))
    };
    boards.par_iter().map(sample).collect()
}

/// For each board and pattern, the surpluses at the trial's nodes. Only one table is held at a time.
fn measure(
    goal: &Board,
    patterns: &[CellSet],
    ids: &[TableId],
    trials: &[Trial],
    watcher: &Watcher,
) -> Result<Vec<Vec<Vec<u8>>>> {
    let mut values = vec![vec![Vec::new(); patterns.len()]; trials.len()];
    let tables = BTreeSet::from_iter(ids.iter().copied());
    let (total, mut done, mut builder) = (bytes_of(&tables), 0, Builder::default());
    let mut tables = Vec::from_iter(tables);
    tables.sort_by_key(|id| id.key.tiles());
    for id in tables {
        let table =
            Arc::new(builder.build(id, &Watcher { cancel: watcher.cancel, progress: &|_| () })?);
        for pattern in (0..patterns.len()).filter(|&pattern| ids[pattern] == id) {
            let lookup = PatternLookup {
                placement: Placement::new(goal.shape(), patterns[pattern], goal.blank()),
                table: table.clone(),
            };
            values.par_iter_mut().zip(trials).try_for_each(|(values, trial)| {
                trial.surpluses(&lookup).map(|found| values[pattern] = found)
            })?;
        }
        done += id.file_bytes();
        (watcher.progress)(done as f64 / total as f64);
    }
    Ok(values)
}

/// The candidates and each board's verdict on them.
struct Contest<'a> {
    pool: ViewPool<'a>,
    base: &'a [usize],
    /// Each pattern's table.
    ids: &'a [TableId],
    /// For each board and view, the trial's nodes that survive it.
    survivors: Vec<Vec<Vec<u64>>>,
}

impl Contest<'_> {
    fn tables_of(&self, views: &[usize]) -> BTreeSet<TableId> {
        views
            .iter()
            .flat_map(|&view| &self.pool.views[view])
            .map(|&pattern| self.ids[pattern])
            .collect()
    }

    /// The base and the views that boards pick most, within `memory`, and their mean time.
    fn run(&self, memory: u64) -> Result<(Vec<usize>, f64)> {
        let required = self.tables_of(self.base);
        let mut allowed = BTreeSet::from_iter(self.ids.iter().copied());
        loop {
            let is_usable = |view: usize| {
                self.pool.views[view].iter().all(|&pattern| allowed.contains(&self.ids[pattern]))
            };
            let choices: Vec<_> = self
                .survivors
                .par_iter()
                .map(|board| self.pool.choose(self.base, MAX_VIEWS, board, is_usable))
                .collect();
            // A board's first pick does the most for it.
            let mut votes = BTreeMap::<usize, f64>::new();
            for (rank, &view) in choices.iter().flat_map(|(views, _)| (1..).zip(views)) {
                *votes.entry(view).or_default() += 1.0 / f64::from(rank);
            }
            let mut winners = Vec::from_iter(votes.keys().copied());
            winners.sort_by(|a, b| votes[b].total_cmp(&votes[a]));
            let winners =
                Vec::from_iter(self.base.iter().copied().chain(winners).take(MOST_PARTITIONS));
            let used = self.tables_of(&winners);
            if bytes_of(&used) <= memory {
                let mean =
                    choices.iter().map(|(_, share)| share).sum::<f64>() / choices.len() as f64;
                return Ok((winners, mean));
            }

            let worth = |id: TableId| {
                let uses = |view: &usize| {
                    self.pool.views[*view].iter().any(|&pattern| self.ids[pattern] == id)
                };
                votes.iter().filter(|(view, _)| uses(view)).map(|(_, votes)| votes).sum::<f64>()
                    / id.file_bytes() as f64
            };
            let worst = used.difference(&required).min_by(|&&a, &&b| worth(a).total_cmp(&worth(b)));
            allowed.remove(worst.ok_or_else(|| {
                let (needed, memory) =
                    (resources::size(bytes_of(&required)), resources::size(memory));
                let cause = format!("the base alone takes {needed}, more than {memory}");
                Error::new(ErrorKind::Resources, format!("{cause}; name a smaller `partition`"))
            })?);
        }
    }
}
