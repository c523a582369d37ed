//! Takahashi's inversion distance, for any width.
//!
//! Read the tiles line by line, and count the pairs that stand in the opposite order to the
//! goal's. A move along a line keeps the count. A move between lines of `w` cells carries one tile
//! past `w - 1` others, so it changes the count by at most `w - 1`, and by a number of that parity.

use super::Axis;
use crate::Board;

/// The reading order of one axis.
pub(super) struct Inversions {
    /// The cells, in reading order.
    cells: Vec<usize>,
    /// Each cell's place in that order.
    places: Vec<usize>,
    /// Each tile's place in the goal.
    ranks: Vec<usize>,
    /// The tiles that a move passes.
    passed: u32,
}

impl Inversions {
    pub fn new(goal: &Board, axis: Axis) -> Self {
        let shape = goal.shape();
        let (_, width) = axis.lines(shape);
        let place = |cell| {
            let (line, along) = axis.locate(shape, cell);
            line * width + along
        };
        let mut cells: Vec<usize> = (0..shape.cells()).collect();
        cells.sort_by_key(|&cell| place(cell));
        Self {
            cells,
            places: (0..shape.cells()).map(place).collect(),
            ranks: goal.cells_by_tile().into_iter().map(place).collect(),
            passed: width as u32 - 1,
        }
    }

    pub fn count(&self, tiles: &[u32]) -> u32 {
        let read = self.cells.iter().map(|&cell| tiles[cell]).filter(|&tile| tile != 0);
        let ranks: Vec<usize> = read.map(|tile| self.ranks[tile as usize]).collect();
        let later_and_lower =
            |(place, rank): (usize, &usize)| ranks[place..].iter().filter(|&r| r < rank).count();
        ranks.iter().enumerate().map(later_and_lower).sum::<usize>() as u32
    }

    /// The change in the count when the tile on `from` slides along this axis to `to`.
    pub fn change(&self, tiles: &[u32], from: usize, to: usize) -> i32 {
        let rank = |cell: usize| self.ranks[tiles[cell] as usize];
        let (start, end) = (self.places[from], self.places[to]);
        let between = &self.cells[start.min(end) + 1..start.max(end)];
        let higher = between.iter().filter(|&&cell| rank(cell) > rank(from)).count() as i32;
        let forwards = 2 * higher - self.passed as i32;
        if start < end { forwards } else { -forwards }
    }

    /// The fewest moves along this axis that could remove `count` inversions.
    pub fn moves(&self, count: u32) -> u32 {
        let moves = count.div_ceil(self.passed.max(1));
        moves + (self.passed & (moves ^ count) & 1)
    }
}
