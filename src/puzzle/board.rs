//! An arrangement of tiles.

use std::fmt;

use super::{Move, Shape};
use crate::{Error, Result};

/// Each tile from 0 (the blank) to `cells - 1`, once, row by row. A goal is a board too.
///
/// ```
/// use loyd::{Board, Move, Shape};
///
/// let shape = Shape::new(2, 3)?;
/// let board = Board::new(shape, vec![1, 2, 3, 4, 0, 5])?;
/// assert_eq!(board.to_string(), "1 2 3/4 0 5");
/// assert_eq!(board.replay(&[Move::Right])?, Board::blank_last(shape));
/// # Ok::<(), loyd::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    tiles: Vec<u32>,
    blank: usize,
}

impl Board {
    /// Checks that `tiles` holds each tile once; the error names those repeated and missing.
    pub fn new(shape: Shape, tiles: Vec<u32>) -> Result<Self> {
        let cells = shape.cells();
        if tiles.len() != cells {
            let found = tiles.len();
            return Err(Error::input(format!("a {shape} board has {cells} cells, not {found}")));
        }
        let mut counts = vec![0_u32; cells];
        for &tile in &tiles {
            *counts.get_mut(tile as usize).ok_or_else(|| {
                Error::input(format!("a {shape} board has tiles 0 to {}, not {tile}", cells - 1))
            })? += 1;
        }
        if counts.contains(&0) {
            return Err(Error::input(describe_miscounts(&counts)));
        }
        Ok(Self::from_permutation(shape, tiles))
    }

    /// For callers that have made each tile once by construction.
    pub(crate) fn from_permutation(shape: Shape, tiles: Vec<u32>) -> Self {
        debug_assert_eq!(tiles.len(), shape.cells());
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a permutation holds 0");
        Self { shape, tiles, blank }
    }

    /// Rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tile on each cell, row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The blank's cell, as an index into [`Board::tiles`].
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The board after `moves`. The error names the first move that leaves the board.
    pub fn replay(&self, moves: &[Move]) -> Result<Self> {
        let mut board = self.clone();
        for (number, &step) in (1_u64..).zip(moves) {
            board.slide(step).ok_or_else(|| {
                Error::input(format!(
                    "move {number} ({}) takes the blank off the board",
                    step.letter()
                ))
            })?;
        }
        Ok(board)
    }

    /// Makes one move and returns the tile that slid, or does nothing if it leaves the board.
    pub(crate) fn slide(&mut self, step: Move) -> Option<u32> {
        let from = self.shape.step(self.blank, step)?;
        let tile = self.tiles[from];
        self.tiles.swap(self.blank, from);
        self.blank = from;
        Some(tile)
    }

    /// The board with the contents of two cells exchanged.
    pub(crate) fn swapped(&self, first: usize, second: usize) -> Self {
        let mut tiles = self.tiles.clone();
        tiles.swap(first, second);
        Self::from_permutation(self.shape, tiles)
    }

    /// The cell of each tile.
    pub(crate) fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[tile as usize] = cell;
        }
        cells
    }

    /// For each cell, the cell where its tile (or the blank) stands in `goal`.
    pub(crate) fn homes(&self, goal: &Self) -> Vec<usize> {
        let home = goal.cells_by_tile();
        self.tiles.iter().map(|&tile| home[tile as usize]).collect()
    }

    /// The sum of the tiles' distances from their cells in `goal`. It is a lower bound on the
    /// length of a solution, and has the same parity.
    pub(crate) fn manhattan(&self, goal: &Self) -> u64 {
        let homes = self.homes(goal).into_iter().enumerate();
        let tiles = homes.filter(|&(cell, _)| cell != self.blank);
        tiles.map(|(cell, home)| self.shape.distance(cell, home) as u64).sum()
    }

    /// Refuses a goal of another shape.
    pub(crate) fn check_shape(&self, goal: &Self) -> Result<()> {
        if self.shape == goal.shape {
            return Ok(());
        }
        Err(Error::input(format!("the board is {}, but the goal is {}", self.shape, goal.shape)))
    }
}

/// Writes `1 2 3/4 0 5`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles.iter().enumerate() {
            let gap = match cell {
                0 => "",
                _ if cell.is_multiple_of(self.shape.columns()) => "/",
                _ => " ",
            };
            write!(f, "{gap}{tile}")?;
        }
        Ok(())
    }
}

/// "7 appears twice, 12 is missing", cut short for a board with many faults.
fn describe_miscounts(counts: &[u32]) -> String {
    const SHOWN: usize = 5;
    let name = |tile: usize| if tile == 0 { "the blank".to_owned() } else { tile.to_string() };
    let tiles = || counts.iter().copied().enumerate();
    let repeated = tiles().filter(|&(_, count)| count > 1).map(|(tile, count)| match count {
        2 => format!("{} appears twice", name(tile)),
        _ => format!("{} appears {count} times", name(tile)),
    });
    let missing = tiles().filter(|&(_, count)| count == 0);
    let missing = missing.map(|(tile, _)| format!("{} is missing", name(tile)));
    let mut faults: Vec<String> = repeated.take(SHOWN).chain(missing.take(SHOWN)).collect();
    let unnamed = counts.iter().filter(|&&count| count != 1).count() - faults.len();
    if unnamed > 0 {
        faults.push(format!("and {unnamed} more"));
    }
    faults.join(", ")
}
