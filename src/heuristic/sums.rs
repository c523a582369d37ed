//! Sums of single tables, followed move by move.
//!
//! Each view has one [`Place`] for the tiles that its patterns leave out, whose `word` is their
//! Manhattan distance, and then one for each pattern.

use std::sync::Arc;

use super::table_sum::distinct;
use crate::pdb::pattern::{CellSet, Place};
use crate::pdb::table::{Encoding, PatternLookup, TableFile};
use crate::pdb::values::{Entries, Pattern, PatternTable, Values};
use crate::puzzle::Symmetry;
use crate::{Board, Result};

/// The greatest of some sums, for one goal.
#[derive(Default)]
pub(crate) struct Sums {
    /// The partition of each heuristic that they came from, as it was named or listed.
    pub names: Vec<String>,
    /// The tables of each sum.
    pub tables: Vec<Vec<PatternTable>>,
    views: Vec<View>,
    width: usize,
}

/// A sum, or its mirror image.
struct View {
    lookups: Vec<Lookup>,
    /// By tile: the lookup that has it.
    owners: Vec<Option<usize>>,
    /// The lookups whose values any move of the blank may change.
    by_blank: Vec<usize>,
}

enum Lookup {
    Exact(PatternLookup),
    Values(RowLookup),
}

/// One pattern on a board, with its table of values. Its place holds the row in `set` and `word`,
/// and the tiles' Manhattan distance in `bit`.
struct RowLookup {
    values: Values,
    tiles: Vec<u32>,
    /// By tile: its [`Pattern::weight`], or 0 outside the pattern. Earlier tiles weigh more.
    weights: Vec<isize>,
    /// The table's cell for each cell of the board, and the reverse.
    to_table: Vec<usize>,
    to_board: Vec<usize>,
}

/// A tile that has just slid.
#[derive(Clone, Copy)]
pub(super) struct Slid {
    pub tile: u32,
    pub from: usize,
    pub to: usize,
    /// What that added to the Manhattan distance.
    pub change: i8,
}

impl Sums {
    /// Adds a sum of tables of disjoint patterns, which are all for `goal`.
    pub fn add(&mut self, goal: &Board, tables: Vec<PatternTable>, with_mirror: bool) {
        let shape = goal.shape();
        let turns = Vec::from_iter(Symmetry::fixing(shape, goal.blank()));
        let cells = |turn: Symmetry| {
            let bit = |home| -> CellSet { 1 << turn.cell(shape, home) };
            Vec::from_iter(tables.iter().map(|it| it.pattern().homes().map(bit).sum::<CellSet>()))
        };
        let plain = cells(turns[0]);
        let differs = turns.iter().find(|&&turn| cells(turn).iter().any(|it| !plain.contains(it)));
        // Where the patterns are their own image, other values than the exact ones may still not be.
        let is_changed = !tables.iter().all(PatternTable::is_exact);
        let mirror = differs.or(turns.get(1).filter(|_| is_changed)).filter(|_| with_mirror);
        for &turn in [&turns[0]].into_iter().chain(mirror) {
            self.views.push(View::new(goal, &tables, turn));
            self.width += 1 + tables.len();
        }
        self.tables.push(tables);
    }

    pub fn is_empty(&self) -> bool {
        self.views.is_empty()
    }

    /// The number of places that describe a board.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn is_admissible(&self) -> bool {
        self.tables.iter().flatten().all(PatternTable::is_admissible)
    }

    /// The tiles of each pattern of each sum.
    pub fn partitions(&self) -> impl Iterator<Item = Vec<Vec<u32>>> {
        self.tables.iter().map(|tables| tables.iter().map(PatternTable::tiles).collect())
    }

    pub fn bytes(&self) -> u64 {
        distinct(self.tables.iter().flatten()).iter().map(|table| table.bytes()).sum()
    }

    pub fn files(&self) -> Vec<TableFile> {
        distinct(self.tables.iter().flatten()).iter().map(|table| table.file()).collect()
    }

    pub fn confirm(&self) -> Result<()> {
        self.tables.iter().flatten().try_for_each(PatternTable::confirm)
    }

    /// Fills the last [`Sums::width`] places for a solvable board, and gives the greatest sum.
    pub(super) fn start(&self, goal: &Board, board: &Board, places: &mut [Place]) -> Result<u32> {
        if self.is_empty() {
            return Ok(0);
        }
        let (cells, homes) = (board.cells_by_tile(), goal.cells_by_tile());
        let steps = |tile: usize| goal.shape().distance(cells[tile], homes[tile]);
        let cell_by_home = Vec::from_iter(goal.homes(board).into_iter().map(|cell| cell as u8));
        self.greatest(places, |view, left_out, places| {
            let others = (1..cells.len()).filter(|&tile| view.owners[tile].is_none());
            left_out.word = others.map(steps).sum::<usize>() as u16;
            for (lookup, place) in view.lookups.iter().zip(places) {
                *place = match lookup {
                    Lookup::Exact(lookup) => lookup.start(&cell_by_home, board.blank())?,
                    Lookup::Values(lookup) => {
                        let tiles = lookup.tiles.iter().map(|&tile| tile as usize);
                        let at = Vec::from_iter(tiles.clone().map(|it| lookup.to_table[cells[it]]));
                        let row = lookup.values.table().header().id.pattern.rank(&at) as usize;
                        lookup.place(row, tiles.map(steps).sum::<usize>() as u8, board.blank())
                    }
                };
            }
            Ok(())
        })
    }

    /// Brings those places up to date with `board`, and gives the greatest sum.
    #[inline]
    pub(super) fn slide(&self, board: &Board, slid: Slid, places: &mut [Place]) -> Result<u32> {
        self.greatest(places, |view, left_out, places| {
            let owner = view.owners[slid.tile as usize];
            match owner.map(|at| (&view.lookups[at], &mut places[at])) {
                None => left_out.word = left_out.word.wrapping_add_signed(slid.change.into()),
                Some((Lookup::Exact(it), place)) => {
                    *place = it.slide(*place, slid.from, slid.to)?
                }
                Some((Lookup::Values(it), place)) => *place = it.slide(*place, board, slid),
            }
            for &at in view.by_blank.iter().filter(|&&at| Some(at) != owner) {
                if let Lookup::Values(lookup) = &view.lookups[at] {
                    places[at] = lookup.place(row(places[at]), places[at].bit, slid.from);
                }
            }
            Ok(())
        })
    }

    /// The greatest sum, after `update` has had each view's places.
    #[inline(always)]
    fn greatest(
        &self,
        places: &mut [Place],
        mut update: impl FnMut(&View, &mut Place, &mut [Place]) -> Result<()>,
    ) -> Result<u32> {
        let (mut first, mut greatest) = (places.len() - self.width, 0);
        for view in &self.views {
            let (left_out, own) = places[first..][..=view.lookups.len()].split_at_mut(1);
            update(view, &mut left_out[0], own)?;
            let mut sum = u32::from(left_out[0].word);
            for place in &*own {
                sum += u32::from(place.value);
            }
            (first, greatest) = (first + 1 + own.len(), greatest.max(sum));
        }
        Ok(greatest)
    }
}

impl View {
    /// Each table serves the tiles that belong where `turn` takes its pattern.
    fn new(goal: &Board, tables: &[PatternTable], turn: Symmetry) -> Self {
        let (shape, count) = (goal.shape(), goal.shape().cells());
        let to_board = Vec::from_iter((0..count).map(|cell| turn.cell(shape, cell)));
        let mut to_table = vec![0; count];
        (0..count).for_each(|cell| to_table[to_board[cell]] = cell);
        let mut view = Self { lookups: vec![], owners: vec![None; count], by_blank: vec![] };
        for (at, table) in tables.iter().enumerate() {
            let homes = Vec::from_iter(table.pattern().homes().map(|home| to_board[home]));
            let pattern =
                Pattern::of_cells(shape, &homes, goal.blank()).expect("it is only turned");
            let (tiles, mut weights) = (pattern.tiles(goal), vec![0; count]);
            for (placed, &tile) in tiles.iter().enumerate() {
                view.owners[tile as usize] = Some(at);
                weights[tile as usize] = pattern.weight(placed) as isize;
            }
            view.lookups.push(match table.entries() {
                Entries::Exact(exact) => {
                    let (placement, table) = (pattern.placement(), Arc::clone(exact));
                    Lookup::Exact(PatternLookup { placement, table })
                }
                Entries::Values(values) => {
                    view.by_blank.extend((table.encoding() == Encoding::ZeroAware).then_some(at));
                    let (to_table, to_board) = (to_table.clone(), to_board.clone());
                    let values = values.clone();
                    Lookup::Values(RowLookup { values, tiles, weights, to_table, to_board })
                }
            });
        }
        view
    }
}

impl RowLookup {
    #[inline]
    fn place(&self, row: usize, manhattan: u8, blank: usize) -> Place {
        let value = self.values.get(row as u64, manhattan, self.to_table[blank]);
        Place { set: (row >> 16) as CellSet, word: row as u16, bit: manhattan, value }
    }

    /// A tile's digit in the row is its cell, less the earlier tiles on lower cells. So a slide to
    /// a higher cell raises its own digit by the cells that it passes, except those of earlier
    /// tiles, and raises the digit of each later tile that it passes.
    #[inline]
    fn slide(&self, place: Place, board: &Board, slid: Slid) -> Place {
        let (from, to) = (self.to_table[slid.from], self.to_table[slid.to]);
        let weight = self.weights[slid.tile as usize];
        let mut rise = weight;
        for &cell in &self.to_board[from.min(to) + 1..from.max(to)] {
            let other = self.weights[board.tiles()[cell] as usize];
            rise += if other > weight { 0 } else { weight + other };
        }
        let row = row(place).wrapping_add_signed(if to > from { rise } else { -rise });
        self.place(row, place.bit.wrapping_add_signed(slid.change), slid.from)
    }
}

#[inline]
fn row(place: Place) -> usize {
    (place.set as usize) << 16 | usize::from(place.word)
}
