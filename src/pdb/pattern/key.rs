//! The identity of a table, the same for all turned and mirrored copies of a pattern.

use super::{CellSet, Grid, MAX_CELLS, members};
use crate::Shape;
use crate::puzzle::Symmetry;

/// What decides a table's contents. The blank's region at the goal is part of it: moving the
/// blank to the other side of a wall of tiles changes most distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub shape: Shape,
    /// The goal cells of the pattern's tiles.
    pub cells: CellSet,
    /// The free cells that the blank can reach at the goal.
    pub region: CellSet,
}

impl Key {
    pub fn tiles(self) -> usize {
        self.cells.count_ones() as usize
    }

    /// One cell of the blank's region.
    pub fn blank(self) -> usize {
        self.region.trailing_zeros() as usize
    }
}

/// How a pattern on a board is read from the table that its copies share.
#[derive(Clone, Debug)]
pub struct Placement {
    pub key: Key,
    /// The position in [`Symmetry::all`] of the one that takes the board to the table.
    pub symmetry: u32,
    /// The table's cell for each cell of the board.
    pub map: [u8; MAX_CELLS],
    /// For each of the table's tiles, the goal cell of the board's tile that plays it.
    pub homes: Vec<usize>,
}

impl Placement {
    /// Picks the least key among the images of the pattern whose tiles belong on `cells`.
    pub fn new(shape: Shape, cells: CellSet, blank_home: usize) -> Self {
        let region = Grid::new(shape).region(cells, blank_home);
        let image = |symmetry: Symmetry| {
            let turn =
                |set| members(set).fold(0, |set, cell| set | 1 << symmetry.cell(shape, cell));
            (
                Key { shape: symmetry.shape(shape), cells: turn(cells), region: turn(region) },
                symmetry,
            )
        };
        let least = Symmetry::all().map(image).min_by_key(|&(key, _)| key);
        let (key, symmetry) = least.expect("there are eight symmetries");

        let mut map = [0; MAX_CELLS];
        for (cell, image) in map[..shape.cells()].iter_mut().enumerate() {
            *image = symmetry.cell(shape, cell) as u8;
        }
        let mut homes: Vec<usize> = members(cells).collect();
        homes.sort_by_key(|&home| map[home]);
        let symmetry = Symmetry::all().take_while(|&other| other != symmetry).count() as u32;
        Self { key, symmetry, map, homes }
    }

    /// The goal cells of the pattern's tiles.
    pub fn cells(&self) -> CellSet {
        self.homes.iter().map(|home| 1 << home).sum()
    }
}
