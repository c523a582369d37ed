//! Single partitions that fit in some memory, ranked by the nodes that they are predicted to take.
//!
//! A catalogue is judged on its base's search trees, since it can only prune those further. A single
//! partition has trees of its own, so each is sampled with its own tables.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::{CatalogueRequest, SAMPLE_SIZE, candidates};
use crate::host::{pool, resources};
use crate::pdb::build::{Buildable, Builder, Watcher, memory_for};
use crate::pdb::pattern::{CellSet, Grid, covers, members, most_tiles, presets_for};
use crate::pdb::table::{Table, TableId, TableKind, TableLayout};
use crate::puzzle::Symmetry;
use crate::puzzle::random::Random;
use crate::report::figures::compact;
use crate::report::rows::{Form, Rows};
use crate::search::tuned::TunedSearch;
use crate::{Board, Budget, Error, ErrorKind, Mode, Partition, Result, Solver, Store, Tables};

/// Small tables serve many partitions, and each partition takes its time to measure.
const PARTITIONS_A_TABLE: usize = 2;
/// The lists of pattern sizes that are tried, unless the request gives them.
const SIZE_LISTS: usize = 3;
/// Tables are kept for later partitions up to this many bytes, or the request's memory.
const KEPT_BYTES: u64 = 1 << 30;

/// One partition, and what the samples say of it.
pub struct Ranked {
    partition: Partition,
    /// Its patterns' sizes, as in `6-6-3`.
    sizes: String,
    /// The preset that it is, if it is one.
    name: Option<String>,
    bytes: u64,
    /// The sum of its patterns' means, each over the entries of its table.
    mean: f64,
    /// The mean of its estimates for the boards, with the mirror.
    estimate: f64,
    /// The geometric mean over the boards, of the nodes of a search's last iteration.
    nodes: f64,
}

/// The partitions, from the fewest nodes. `progress` hears the share of them that are measured.
pub fn rank(
    request: &CatalogueRequest,
    store: &Store,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Ranked>> {
    let (goal, cancel) = (&request.goal, &store.cancel_flag());
    let mut random = Random::new(request.seed);
    let boards = Vec::from_iter((0..request.boards).map(|_| random.board(goal)));
    let entrants = entrants(request, &mut random)?;
    for entrant in &entrants {
        let building = entrant.ids.iter().map(|&id| memory_for(id) - id.file_bytes()).max();
        let needed = entrant.bytes() + building.unwrap_or(0);
        resources::require_memory("measuring a partition", needed, None)?;
    }
    pool::isolated(store.thread_count(), || {
        // All partitions get one bound for a board: about its shortest length.
        let fast = Solver::builder(goal.clone()).mode(Mode::Fast).threads(1).build()?;
        let bounded = |board: &Board| {
            let outcome = fast.solve(board, &Budget::unlimited().cancel(cancel.clone()))?;
            cancel.check()?;
            Ok((board.clone(), outcome.length().unwrap_or(0)))
        };
        let boards = boards.iter().map(bounded).collect::<Result<Vec<_>>>()?;

        let (mut kept, mut builder) = (BTreeMap::<TableId, Arc<Table>>::new(), Builder::default());
        let mut ranking = Vec::new();
        for (done, entrant) in entrants.iter().enumerate() {
            cancel.check()?;
            kept.retain(|id, _| entrants[done..].iter().any(|later| later.ids.contains(id)));
            let all = BTreeSet::from_iter(kept.keys().chain(&entrant.ids).copied());
            if super::bytes_of(&all) > request.memory.max(KEPT_BYTES) {
                kept.retain(|id, _| entrant.ids.contains(id));
            }
            let layout = TableLayout::new(goal, &entrant.partition, TableKind::default())?;
            let tables = layout.open(None, |id| {
                let table = match kept.get(&id) {
                    Some(table) => Arc::clone(table),
                    None => Arc::new(builder.build(id, &Watcher { cancel, progress: &|_| () })?),
                };
                kept.insert(id, Arc::clone(&table));
                Ok(table)
            })?;
            ranking.push(entrant.measure(&tables, &boards)?);
            progress((done + 1) as f64 / entrants.len() as f64);
        }
        ranking.sort_by(|one, other| one.nodes.total_cmp(&other.nodes));
        Ok(ranking)
    })
}

/// The ranking as text, JSON or CSV.
pub fn sheet(ranking: &[Ranked], form: Form) -> Vec<u8> {
    let mut rows = Rows::new(form, &[4, 9, 7, 9, 6, 8, 6, 0]);
    let row = |(place, it): (usize, &Ranked)| {
        let figure =
            |number: Value, text: String| if form == Form::Text { text.into() } else { number };
        rows.write(&[
            ("rank", json!(place + 1)),
            ("sizes", json!(it.sizes)),
            ("name", json!(it.name)),
            ("bytes", figure(json!(it.bytes), resources::size(it.bytes))),
            ("mean", figure(json!(it.mean), format!("{:.2}", it.mean))),
            ("estimate", figure(json!(it.estimate), format!("{:.2}", it.estimate))),
            ("nodes", figure(json!(it.nodes.round()), compact(it.nodes))),
            ("partition", json!(it.partition.to_string())),
        ])
    };
    ranking.iter().enumerate().flat_map(row).collect()
}

/// A partition to measure.
struct Entrant {
    partition: Partition,
    name: Option<String>,
    patterns: Vec<CellSet>,
    ids: BTreeSet<TableId>,
}

impl Entrant {
    fn new(goal: &Board, patterns: Vec<CellSet>, name: Option<String>) -> Self {
        let ids = patterns
            .iter()
            .map(|&cells| TableId::zero_aware(goal.shape(), cells, goal.blank()))
            .collect();
        Self { partition: Partition::of_cells(goal, [patterns.clone()]), name, patterns, ids }
    }

    fn bytes(&self) -> u64 {
        super::bytes_of(&self.ids)
    }

    /// Its patterns in a form that its mirror images share, since a search reads those too.
    fn identity(&self, goal: &Board) -> Option<BTreeSet<CellSet>> {
        let (shape, blank) = (goal.shape(), goal.blank());
        let image = |turn: Symmetry| {
            let turned = |&cells| members(cells).map(|cell| 1 << turn.cell(shape, cell)).sum();
            self.patterns.iter().map(turned).collect()
        };
        Symmetry::fixing(shape, blank).map(image).min()
    }

    fn measure(&self, tables: &Tables, boards: &[(Board, u64)]) -> Result<Ranked> {
        let engine = TunedSearch::new(tables.clone())?;
        let sample = |(board, bound): &(Board, u64)| {
            let nodes = engine.predict(&engine.start(board)?, *bound, SAMPLE_SIZE)?;
            Ok([tables.estimate(board)? as f64, nodes.max(1.0).ln()])
        };
        let samples = boards.par_iter().map(sample).collect::<Result<Vec<_>>>()?;
        let [estimate, logarithm] =
            [0, 1].map(|at| samples.iter().map(|it| it[at]).sum::<f64>() / boards.len() as f64);
        let means = tables.view(0).iter().map(|&it| tables.lookups()[it].table.header().mean());
        let mut sizes = Vec::from_iter(self.patterns.iter().map(|cells| cells.count_ones()));
        sizes.sort_by(|one, other| other.cmp(one));
        Ok(Ranked {
            partition: self.partition.clone(),
            sizes: Vec::from_iter(sizes.iter().map(u32::to_string)).join("-"),
            name: self.name.clone(),
            bytes: self.bytes(),
            mean: means.sum(),
            estimate,
            nodes: logarithm.exp(),
        })
    }
}

/// Whether a table could fit, told without making its index, which can itself be large.
fn may_fit(id: TableId, memory: u64) -> bool {
    id.least_memory() / 2 <= memory
}

/// The user's partitions, the shape's presets that fit, and then the most compact others that do.
fn entrants(request: &CatalogueRequest, random: &mut Random) -> Result<Vec<Entrant>> {
    let CatalogueRequest { goal, memory, .. } = request;
    Partition::required_for(goal.shape())?;
    let homes = goal.cells_by_tile();
    let listed = |partition: &Partition| -> Result<Vec<Vec<CellSet>>> {
        let cells = |tiles: &Vec<u32>| tiles.iter().map(|&it| 1 << homes[it as usize]).sum();
        Ok(partition.resolve(goal)?.iter().map(|it| it.iter().map(cells).collect()).collect())
    };
    let fits =
        |it: &Entrant| it.ids.iter().all(|&id| may_fit(id, *memory)) && it.bytes() <= *memory;
    let too_large = |what: String| {
        let why = format!("{what} in {}; raise `memory`", resources::size(*memory));
        Error::new(ErrorKind::Resources, why)
    };
    let mut entrants = Vec::new();
    for preset in presets_for(goal.shape()) {
        if let [patterns] = &listed(&preset)?[..] {
            entrants.push(Entrant::new(goal, patterns.clone(), Some(preset.to_string())));
        }
    }
    entrants.retain(fits);
    for patterns in request.base.as_ref().map(listed).transpose()?.unwrap_or_default() {
        let own = Entrant::new(goal, patterns, None);
        if !fits(&own) {
            return Err(too_large(format!("the partition {} does not fit", own.partition)));
        }
        entrants.push(own);
    }
    let mut seen = BTreeSet::new();
    entrants.retain(|entrant| seen.insert(entrant.identity(goal)));

    let sizes: Vec<Vec<usize>> = match &request.sizes {
        Some(sizes) => {
            sizes.resolve(goal)?.iter().map(|it| it.iter().map(Vec::len).collect()).collect()
        }
        None => sizes_within(goal, *memory),
    };
    let compact = |sizes: &Vec<usize>| {
        let found = candidates::compact_partitions(goal, Grid::new(goal.shape()), sizes, random);
        found.into_iter().map(|patterns| Entrant::new(goal, patterns, None)).filter(fits)
    };
    let mut lists = Vec::from_iter(sizes.iter().map(compact));
    let (mut tables, most) =
        (BTreeSet::new(), entrants.len() + PARTITIONS_A_TABLE * request.candidates);
    while tables.len() < request.candidates && entrants.len() < most {
        // Each list of sizes takes a turn, since they are not equally compact.
        let round = lists.iter_mut().filter_map(|it| it.find(|it| seen.insert(it.identity(goal))));
        let round = Vec::from_iter(round);
        if round.is_empty() {
            break;
        }
        tables.extend(round.iter().flat_map(|entrant| entrant.ids.clone()));
        entrants.extend(round);
    }
    if entrants.is_empty() {
        return Err(too_large("no partition fits".to_owned()));
    }
    Ok(entrants)
}

/// The most promising lists of pattern sizes whose tables fit in `memory`: those with the fewest
/// patterns, and of those the ones that keep the most pairs of tiles together.
///
/// Patterns of one size may be images of each other and share a table. Lists that fit only by such
/// luck are tried as well as those that are sure to.
fn sizes_within(goal: &Board, memory: u64) -> Vec<Vec<usize>> {
    let cells = Vec::from_iter(members(covers::all_tiles(goal)));
    let ids = (1..=most_tiles(goal.shape()).min(cells.len()))
        .map(|size| cells[..size].iter().map(|cell| 1 << cell).sum())
        .map(|cells| TableId::zero_aware(goal.shape(), cells, goal.blank()));
    let bytes = Vec::from_iter(ids.take_while(|&id| may_fit(id, memory)).map(TableId::file_bytes));
    let best = |sharers: usize| {
        let size = |same: &[usize]| same.len().div_ceil(sharers) as u64 * bytes[same[0] - 1];
        let mut fitting = (1..=cells.len()).map(|patterns| {
            let mut lists = Vec::new();
            extend_sizes(&mut Vec::new(), (cells.len(), bytes.len(), patterns), &mut lists);
            lists.retain(|sizes| sizes.chunk_by(usize::eq).map(size).sum::<u64>() <= memory);
            lists
        });
        let mut lists = fitting.find(|lists| !lists.is_empty()).unwrap_or_default();
        lists.sort_by_key(|sizes| Reverse(sizes.iter().map(|it| it * it).sum::<usize>()));
        lists.into_iter().take(SIZE_LISTS)
    };
    Vec::from_iter(BTreeSet::from_iter(best(1).chain(best(2))))
}

/// Adds each way to go on from `sizes` with `tiles` more, in up to `most` falling sizes from
/// `largest` down.
fn extend_sizes(
    sizes: &mut Vec<usize>,
    (tiles, largest, most): (usize, usize, usize),
    lists: &mut Vec<Vec<usize>>,
) {
    if tiles == 0 {
        return lists.push(sizes.clone());
    }
    for size in (1..=largest.min(tiles)).filter(|size| size * most >= tiles) {
        sizes.push(size);
        extend_sizes(sizes, (tiles - size, size, most - 1), lists);
        sizes.pop();
    }
}
