//! The tuned search's tables and constants, and the doors to its four ways of searching.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use twox_hash::XxHash3_64;

use super::{Automaton, Conflicts, Split, beam, depth_first, predict, split};
use crate::control::{Meter, Stop};
use crate::pattern::Place;
use crate::sys::cpu::Avx2;
use crate::table::{Encoding, MAX_DISTANCE, MAX_VIEWS};
use crate::{Board, Error, Move, Result, Tables};

/// Raise this when a change alters which nodes a search visits or how it is split, so that
/// checkpoints and work units from before are not mixed with those from after.
const SEARCH_VERSION: u64 = 1;
/// An index with more sets than this does not stay in the second-level cache.
const CACHED_SETS: usize = 1 << 15;

/// IDA* on the greatest of the views' sums and the linear-conflict estimate.
pub struct Engine {
    pub(super) tables: Tables,
    pub(super) conflicts: Conflicts,
    pub(super) automaton: Arc<Automaton>,
    pub(super) features: Option<Avx2>,
    pub(super) has_large_index: bool,
    /// A bit for each view.
    pub(super) all_views: u32,
    /// For each view and tile, the probe that holds the tile.
    pub(super) owners: [[u8; 32]; MAX_VIEWS],
    /// For each probe, the mask of the views that it is part of.
    pub(super) views_by_probe: Vec<u32>,
    /// What each move adds to the blank's cell.
    pub(super) offsets: [i8; 4],
    /// For each tile, cell of the blank and move: the most that a node's ceiling can rise.
    pub(super) ceiling_rises: Box<[[[u8; 4]; 32]; 32]>,
}

/// A solvable board with its exact table values.
#[derive(Clone)]
pub struct Start {
    pub(super) board: Board,
    pub(super) places: Vec<Place>,
    pub(super) conflicts: u64,
    estimate: u64,
}

impl Start {
    /// The heuristic's value. It has the parity of every solution's length.
    pub fn estimate(&self) -> u64 {
        self.estimate
    }
}

/// How a search within one bound ended. Only `Exhausted` proves anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// A solution no longer than the bound.
    Found(Vec<Move>),
    /// There is no solution within the bound.
    Exhausted,
    /// The search ended without a solution or a proof: it was told to halt, or it was a beam.
    Abandoned,
    Stopped(Stop),
}

/// The end of a search, and its cost.
#[derive(Clone, Debug)]
pub struct Searched {
    pub end: End,
    pub generated: u64,
    pub expanded: u64,
}

/// Calls a function that is generic in the size of a node with the smallest size that fits.
macro_rules! sized {
    ($engine:expr, $module:ident :: $function:ident ($($argument:expr),*)) => {
        match ($engine.tables.width(), $engine.view_count()) {
            (..=4, ..=8) => $module::$function::<4, 1>($engine, $($argument),*),
            (..=8, ..=8) => $module::$function::<8, 1>($engine, $($argument),*),
            (..=16, ..=16) => $module::$function::<16, 2>($engine, $($argument),*),
            (..=32, _) => $module::$function::<32, 4>($engine, $($argument),*),
            _ => $module::$function::<64, 4>($engine, $($argument),*),
        }
    };
}

impl Engine {
    pub fn new(tables: Tables) -> Result<Self> {
        let (goal, shape) = (tables.goal(), tables.goal().shape());
        let automaton =
            Automaton::for_shape(shape).filter(|_| tables.encoding() == Encoding::ZeroAware);
        let automaton =
            automaton.ok_or_else(|| Error::input("the tuned search needs zero-aware tables"))?;

        let mut owners = [[0; 32]; MAX_VIEWS];
        let mut views_by_probe = vec![0; tables.width()];
        for (view, probes) in tables.views().enumerate() {
            for &probe in probes {
                views_by_probe[probe] |= 1 << view;
                for &home in &tables.probes()[probe].placement.homes {
                    owners[view][goal.tiles()[home] as usize] = probe as u8;
                }
            }
        }

        let conflicts = Conflicts::new(goal);
        let mut ceiling_rises = Box::new([[[0; 4]; 32]; 32]);
        for (tile, by_blank) in ceiling_rises.iter_mut().enumerate().take(shape.cells()).skip(1) {
            for (blank, by_step) in by_blank.iter_mut().enumerate().take(shape.cells()) {
                for (step, from) in shape.neighbours(blank) {
                    by_step[step as usize] = 2 * u8::from(conflicts.may_rise(tile, from, blank));
                }
            }
        }

        let columns = shape.columns() as i8;
        Ok(Self {
            conflicts,
            automaton,
            features: Avx2::detect(),
            has_large_index: tables
                .tables()
                .iter()
                .any(|table| table.index().blocks.sets() > CACHED_SETS),
            all_views: views_by_probe.iter().fold(0, |all, views| all | views),
            owners,
            views_by_probe,
            offsets: [-columns, -1, 1, columns],
            ceiling_rises,
            tables,
        })
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    pub(super) fn view_count(&self) -> usize {
        self.tables.views().len()
    }

    /// A hash of all that decides the search tree of a board: the goal, the tables, the views and
    /// the automaton. Partial results may be combined only if their fingerprints are equal.
    pub fn fingerprint(&self) -> u64 {
        let mut facts = vec![SEARCH_VERSION, self.automaton.depth() as u64];
        facts.extend(self.tables.goal().tiles().iter().map(|&tile| u64::from(tile)));
        facts.extend(self.tables.probes().iter().map(|probe| probe.table.header().hash()));
        let mut bytes: Vec<u8> = facts.into_iter().flat_map(u64::to_le_bytes).collect();
        bytes.extend(self.owners.as_flattened());
        XxHash3_64::oneshot(&bytes)
    }

    /// Looks up a board. It is an error if the board is unsolvable.
    pub fn start(&self, board: &Board) -> Result<Start> {
        let places = self.tables.places(board)?;
        let conflicts = self.conflicts.estimate(board.tiles());
        let estimate = conflicts.max(self.tables.value(&places).into());
        Ok(Start { board: board.clone(), places, conflicts, estimate })
    }

    /// Searches all paths within `bound` that begin with `prefix`, until one reaches the goal, the
    /// meter stops it, or `halt` is raised.
    pub fn search(
        &self,
        start: &Start,
        prefix: &[Move],
        bound: u64,
        meter: &Meter,
        halt: &AtomicBool,
    ) -> Result<Searched> {
        sized!(self, depth_first::search(start, prefix, narrow(start, bound)?, meter, halt))
    }

    /// Looks for a solution within `bound`, keeping only the `width` best boards at each depth.
    pub fn beam(
        &self,
        start: &Start,
        bound: u64,
        width: usize,
        meter: &Meter,
        halt: &AtomicBool,
    ) -> Result<Searched> {
        sized!(self, beam::search(start, narrow(start, bound)?, width, meter, halt))
    }

    /// Cuts the search within `bound` into about `units` subtrees. The same arguments give the same
    /// units on every machine.
    pub fn split(&self, start: &Start, bound: u64, units: usize) -> Result<Split> {
        sized!(self, split::split(start, narrow(start, bound)?, units))
    }

    /// The nodes that a complete search within `bound` would generate, from `sample` nodes for each
    /// depth and slack.
    pub fn predict(&self, start: &Start, bound: u64, sample: usize) -> Result<f64> {
        sized!(self, predict::nodes(start, narrow(start, bound)?, sample))
    }
}

/// The greatest length up to `bound` that a solution can have, as a byte.
fn narrow(start: &Start, bound: u64) -> Result<u8> {
    if bound > MAX_DISTANCE as u64 {
        return Err(Error::input(format!(
            "tables find solutions of up to {MAX_DISTANCE} moves, not {bound}"
        )));
    }
    Ok(bound.saturating_sub((bound + start.estimate) % 2) as u8)
}
