//! A pattern whose tiles are in a stated order, and the rows of its array.
//!
//! A *row* is the lexicographic rank of the tiles' cells, among all sequences of different cells.

use crate::pdb::build::export::Array;
use crate::pdb::pattern::{MAX_CELLS, MAX_TILES, Placement, most_tiles, set_of};
use crate::pdb::table::{Encoding, TableId};
use crate::{Board, Error, Partition, Result, Shape};

/// The tiles that a header has room for.
const ROOM: usize = 16;
const _: () = assert!(MAX_TILES <= ROOM);

/// The goal cells of a pattern's tiles, in order, and that of the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub shape: Shape,
    blank: u8,
    tiles: u8,
    homes: [u8; ROOM],
}

impl Pattern {
    /// The length of [`Pattern::encode`].
    pub const BYTES: usize = 4 + ROOM;

    /// The pattern of some tiles of `goal`.
    pub fn new(goal: &Board, tiles: &[u32]) -> Result<Self> {
        let listed = Partition::listed(vec![vec![tiles.to_vec()]]);
        listed.resolve(goal)?;
        let cells = goal.cells_by_tile();
        let homes = Vec::from_iter(tiles.iter().map(|&tile| cells[tile as usize]));
        Self::of_cells(goal.shape(), &homes, goal.blank()).ok_or_else(|| {
            let rule = "a pattern has one tile or more, each once, and not the blank (0)";
            Error::input(format!("{tiles:?} is no pattern: {rule}"))
        })
    }

    /// The pattern whose tiles belong on `cells`, if a table could have it.
    pub fn of_cells(shape: Shape, cells: &[usize], blank: usize) -> Option<Self> {
        let is_free = |at: usize| cells[at] != blank && !cells[..at].contains(&cells[at]);
        let is_sound = !shape.is_line()
            && shape.cells() <= MAX_CELLS
            && (1..=most_tiles(shape)).contains(&cells.len())
            && cells.iter().chain([&blank]).all(|&cell| cell < shape.cells())
            && (0..cells.len()).all(is_free);
        let homes = std::array::from_fn(|at| cells.get(at).map_or(0, |&cell| cell as u8));
        is_sound.then_some(Self { shape, blank: blank as u8, tiles: cells.len() as u8, homes })
    }

    pub fn encode(&self) -> Vec<u8> {
        let sides = [self.shape.rows() as u8, self.shape.columns() as u8];
        [&sides[..], &[self.blank, self.tiles], &self.homes].concat()
    }

    pub fn decode(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let (&[rows, columns, blank, tiles], homes) = bytes.split_first_chunk()?;
        let homes = Vec::from_iter(homes.get(..tiles.into())?.iter().map(|&cell| cell.into()));
        Self::of_cells(Shape::new(rows.into(), columns.into()).ok()?, &homes, blank.into())
    }

    pub fn homes(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.homes[..self.tiles.into()].iter().map(|&cell| cell.into())
    }

    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The tiles that `goal` has on the pattern's cells.
    pub fn tiles(&self, goal: &Board) -> Vec<u32> {
        self.homes().map(|cell| goal.tiles()[cell]).collect()
    }

    pub fn placement(&self) -> Placement {
        Placement::new(self.shape, set_of(self.homes()), self.blank())
    }

    /// The table of its true distances.
    pub fn exact(&self, encoding: Encoding) -> TableId {
        TableId { key: self.placement().key, encoding }
    }

    /// The array of its true distances, if memory allows it.
    pub fn array(&self, encoding: Encoding) -> Result<Array> {
        Array::plan(self.placement(), &Vec::from_iter(self.homes()), encoding)
    }

    pub fn rows(&self) -> u64 {
        self.weight(0) * self.shape.cells() as u64
    }

    /// The entries in a row: a zero-aware array has one for each cell of the blank.
    pub fn columns(&self, encoding: Encoding) -> usize {
        if encoding == Encoding::ZeroAware { self.shape.cells() } else { 1 }
    }

    /// The rows that agree in the cells of the tiles up to this one.
    pub fn weight(&self, tile: usize) -> u64 {
        (tile + 1..self.tiles.into()).map(|placed| (self.shape.cells() - placed) as u64).product()
    }

    /// The row in which the tiles stand on `cells`.
    pub fn rank(&self, cells: &[usize]) -> u64 {
        cells.iter().enumerate().fold(0, |row, (placed, &cell)| {
            let taken_below = cells[..placed].iter().filter(|&&other| other < cell).count();
            row * (self.shape.cells() - placed) as u64 + (cell - taken_below) as u64
        })
    }

    /// The cells of the tiles in a row, and then the free cells in rising order.
    pub fn unrank(&self, row: u64) -> Vec<usize> {
        let mut cells = Vec::from_iter(0..self.shape.cells());
        for placed in 0..self.tiles.into() {
            let digit = row / self.weight(placed) % (cells.len() - placed) as u64;
            cells[placed..=placed + digit as usize].rotate_right(1);
        }
        cells
    }
}
